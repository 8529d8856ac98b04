//! Lays the picture out, and draws it as SVG. Its text is monospaced, and measured by counting characters.

use vplan_engine::Frame;
use vplan_engine::lanes::{Divergence, Iteration, Rounds, Row, Run};
use yew::prelude::*;

use super::label::{Label, label};
use crate::components::lanes::{iteration_name, lane_classes, percent};
use crate::components::tokens::mask_classes;
use crate::diagram::Size;
use crate::state::{Highlights, Side};

const MARGIN: f64 = 18.0;
/// The width of one, at the 13 pixels of static/styles/divergence.css.
const CHARACTER: f64 = 7.8;
const GAP: f64 = 14.0;
const ROW: f64 = 24.0;
/// From the top of a row to the baseline of its text.
const BASELINE: f64 = 16.5;
const HEAD: f64 = MARGIN + 46.0;
const FOOT: f64 = 60.0 + MARGIN;
const LEAST_TEXT: usize = 30;
const MAX_LABEL: usize = 46;
const MAX_INDENT: usize = 12;
const MAX_LANES: usize = 64;

pub struct Sheet<'a> {
    run: &'a Run,
    iteration: &'a Iteration,
    divergence: &'a Divergence,
    highlights: &'a Highlights,
    entries: Vec<Entry<'a>>,
    columns: Columns,
}

/// A row, with its texts.
struct Entry<'a> {
    row: &'a Row,
    lines: String,
    label: Label,
    rounds: String,
}

/// Where each column is, from the left.
struct Columns {
    lines_end: f64,
    labels: f64,
    cells: f64,
    /// From one lane to the next.
    pitch: f64,
    lanes: usize,
    cells_end: f64,
    counts_end: f64,
}

impl<'a> Sheet<'a> {
    /// `None` if no iteration is run. Without `code`, rows go by the names of their blocks.
    pub fn new(side: &'a Side, code: Option<&str>) -> Option<Self> {
        Self::of_run(&side.highlights, Some(side.frame()?), code)
    }

    /// Hand-written code has no frame.
    pub fn of_run(
        highlights: &'a Highlights,
        frame: Option<&Frame>,
        code: Option<&str>,
    ) -> Option<Self> {
        let run = highlights.lanes.run.as_ref()?;
        let iteration = run.iterations.get(run.current)?;
        let divergence = run.divergence.as_ref()?;
        let code: Vec<_> = code.unwrap_or_default().lines().collect();

        // Hand-written code stands beside its picture, which has less room.
        let most = if frame.is_some() {
            MAX_LABEL
        } else {
            LEAST_TEXT
        };
        let mut entries = Vec::<Entry>::new();
        for row in &divergence.rows {
            let in_code = row
                .place
                .and_then(|place| Some(label(code.get(place.line as usize - 1)?, &place, most)));
            let block = || Label {
                indent: 0,
                text: frame
                    .and_then(|frame| frame.entities.get(&row.block))
                    .map(|it| it.name.clone())
                    .unwrap_or_default(),
            };
            let starts_round = entries
                .last()
                .is_none_or(|last| last.row.rounds != row.rounds);
            entries.push(Entry {
                row,
                lines: row
                    .place
                    .map(|place| span(place.line, place.last_line))
                    .unwrap_or_default(),
                label: in_code.unwrap_or_else(block),
                rounds: row
                    .rounds
                    .filter(|_| starts_round)
                    .map(rounds_text)
                    .unwrap_or_default(),
            });
        }
        let outermost = entries
            .iter()
            .map(|entry| entry.label.indent)
            .min()
            .unwrap_or(0);
        for entry in &mut entries {
            entry.label.indent = (entry.label.indent - outermost).min(MAX_INDENT);
        }
        let columns = Columns::new(&entries, iteration.lanes as usize);
        Some(Self {
            run,
            iteration,
            divergence,
            highlights,
            entries,
            columns,
        })
    }

    pub fn size(&self) -> Size {
        Size {
            width: self.columns.counts_end + MARGIN,
            height: self.bottom() + FOOT,
        }
    }

    /// For those who do not see it.
    pub fn description(&self) -> String {
        let row = |entry: &Entry| {
            format!(
                "{} {}: {}.",
                entry.rounds,
                entry.label.text,
                self.count(entry.row)
            )
        };
        let rows: Vec<_> = self.entries.iter().map(row).collect();
        format!("{}. The lanes that work: {}", self.title(), rows.join(" "))
    }

    /// `round` is the one that the user has picked.
    pub fn draw(&self, round: Option<u32>) -> Html {
        let rows = self.entries.iter().enumerate();
        html! {
            <>
                {self.head()}
                <>{for rows.map(|(index, entry)| self.row(HEAD + index as f64 * ROW, entry, round))}</>
                {self.foot()}
            </>
        }
    }

    /// Uncovers the rows in their order, anew in each iteration.
    pub fn curtain(&self) -> Html {
        let Columns {
            cells, counts_end, ..
        } = self.columns;
        html! {
            <g>{for [html! { <rect key={self.run.current} class="curtain" x={px(cells - 2.0)} y={px(HEAD)}
                width={px(counts_end - cells + 4.0)} height={px(self.bottom() - HEAD)} /> }]}</g>
        }
    }

    fn bottom(&self) -> f64 {
        HEAD + self.entries.len() as f64 * ROW
    }

    fn title(&self) -> String {
        let (kind, place) = iteration_name(&self.run.iterations, self.run.current);
        format!("{kind} {place}")
    }

    fn count(&self, row: &Row) -> String {
        let working = row.lanes.on.iter().filter(|&&is_on| is_on).count();
        format!("{working}/{}", self.iteration.lanes)
    }

    fn head(&self) -> Html {
        let Columns {
            cells,
            pitch,
            lanes,
            cells_end,
            ..
        } = self.columns;
        let y = HEAD - 8.0;
        // Narrow cells have no room for a number each.
        let every = if pitch < 18.0 { 4 } else { 1 };
        let number = |lane: usize| {
            text(
                "note is-centred",
                cells + (lane as f64 + 0.5) * pitch,
                y,
                &lane.to_string(),
            )
        };
        let Iteration { first, count, .. } = *self.iteration;
        let covered = match count {
            0 | 1 => String::new(),
            _ => format!("iterations {} of the loop", span(first, first + count - 1)),
        };
        let caption = if lanes < self.iteration.lanes as usize {
            "the first lanes"
        } else {
            "lanes"
        };
        html! {
            <g>
                {text("title", MARGIN, MARGIN + 14.0, &self.title())}
                {text("note", MARGIN, MARGIN + 32.0, &covered)}
                {text("note is-centred", (cells + cells_end) / 2.0, y - 17.0, if lanes > 1 { caption } else { "lane" })}
                <>{for (0..lanes).step_by(every).map(number)}</>
            </g>
        }
    }

    fn row(&self, y: f64, entry: &Entry, round: Option<u32>) -> Html {
        let Columns {
            lines_end,
            labels,
            cells,
            pitch,
            lanes,
            counts_end,
            ..
        } = self.columns;
        let row = entry.row;
        let inset = (pitch / 14.0).min(1.5);
        let cell = |(lane, &is_on): (usize, &bool)| {
            html! {
                <rect class={classes!("cell", lane_classes(&self.highlights.lanes, lane as u32))} data-testid="lane" data-lane={lane.to_string()}
                    data-state={if is_on { "on" } else { "off" }} x={px(cells + lane as f64 * pitch + inset)} y={px(y + 1.5)}
                    width={px(pitch - 2.0 * inset)} height={px(ROW - 3.0)} rx={px(2.0 * inset)} />
            }
        };
        let has_round =
            |(it, round): (Rounds, u32)| (it.overall..it.overall + it.count).contains(&round);
        let is_lit = match row.rounds.zip(round) {
            Some(rounds) => has_round(rounds),
            None => self.highlights.related.contains(&row.block),
        };
        let class = classes!(
            "row",
            row.lanes.colour.map(mask_classes),
            is_lit.then_some("is-lit"),
            (!row.lanes.on.contains(&true)).then_some("is-idle")
        );
        let baseline = y + BASELINE;
        html! {
            <g {class} data-testid="statement" data-id={row.block.to_string()} data-round={row.rounds.map(|it| it.overall.to_string())}>
                <rect class="band" x={px(MARGIN - 6.0)} y={px(y)} width={px(counts_end - MARGIN + 12.0)} height={px(ROW)} rx="4" />
                {text("line is-right", lines_end, baseline, &entry.lines)}
                {text("statement", labels + entry.label.indent as f64 * CHARACTER, baseline, &entry.label.text)}
                {text("note is-right", cells - GAP / 2.0, baseline, &entry.rounds)}
                <>{for row.lanes.on.iter().take(lanes).enumerate().map(cell)}</>
                {text("note is-right", counts_end, baseline, &self.count(row))}
            </g>
        }
    }

    fn foot(&self) -> Html {
        let Columns {
            cells,
            cells_end,
            counts_end,
            ..
        } = self.columns;
        let Divergence {
            working,
            slots,
            is_cut,
            ..
        } = *self.divergence;
        let share = working as f64 / slots.max(1) as f64;
        let y = self.bottom() + 10.0;
        let bar = |class: &'static str, share: f64| {
            html! { <rect {class} x={px(cells + 1.0)} y={px(y + 12.0)} width={px((cells_end - cells - 2.0) * share)} height="10" rx="3" /> }
        };
        let whole_run = self
            .run
            .utilization
            .overall
            .map(|overall| format!(" The whole run, by instructions: {}.", percent(overall)));
        let note = match is_cut {
            true => {
                format!("{working} of {slots} cells work. The iteration goes on past these rows.")
            }
            false => format!(
                "{working} of {slots} cells work.{}",
                whole_run.unwrap_or_default()
            ),
        };
        html! {
            <g data-testid="divergence-total">
                <path class="rule" d={format!("M{MARGIN} {}H{}", px(y), px(counts_end))} />
                {text("title", MARGIN, y + 22.0, "Utilization")}
                {bar("track", 1.0)}{bar("share", share)}
                {text("title is-right", counts_end, y + 22.0, &percent(share))}
                {text("note", MARGIN, y + 44.0, &note)}
            </g>
        }
    }
}

impl Columns {
    fn new(entries: &[Entry], lanes: usize) -> Self {
        let length = |text: &str| text.chars().count();
        let widest =
            |measure: &dyn Fn(&Entry) -> usize| entries.iter().map(measure).max().unwrap_or(0);
        let numbers = widest(&|entry| length(&entry.lines));
        let words = widest(&|entry| {
            entry.label.indent + length(&entry.label.text) + length(&entry.rounds) + 1
        });
        let lines_end = MARGIN + numbers as f64 * CHARACTER;
        let labels = if numbers == 0 {
            MARGIN
        } else {
            lines_end + GAP
        };
        let cells = labels + words.max(LEAST_TEXT) as f64 * CHARACTER + GAP;
        let pitch = match lanes {
            1 => 96.0,
            2..=4 => 36.0,
            5..=8 => 27.0,
            9..=16 => 19.0,
            17..=32 => 11.0,
            _ => 7.0,
        };
        let lanes = lanes.min(MAX_LANES);
        let cells_end = cells + lanes as f64 * pitch;
        Self {
            lines_end,
            labels,
            cells,
            pitch,
            lanes,
            cells_end,
            counts_end: cells_end + 48.0,
        }
    }
}

fn rounds_text(Rounds { first, count, .. }: Rounds) -> String {
    let noun = if count == 1 { "round" } else { "rounds" };
    format!("{noun} {}", span(first, first + count - 1))
}

fn span(first: u32, last: u32) -> String {
    if first == last {
        first.to_string()
    } else {
        format!("{first}–{last}")
    }
}

fn text(class: &'static str, x: f64, y: f64, words: &str) -> Html {
    html! {
        if !words.is_empty() {
            <text {class} x={px(x)} y={px(y)}>{words}</text>
        }
    }
}

fn px(length: f64) -> String {
    format!("{length:.1}")
}
