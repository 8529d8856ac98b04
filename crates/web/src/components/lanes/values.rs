//! The lanes table: a row for each recipe of the loop, and a column for each lane.

use std::ops::Range;

use itertools::Itertools;
use vplan_engine::data::{Block, Change, Line, TokenKind};
use vplan_engine::lanes::{IterationKind, Lane, Run};
use vplan_engine::{Frame, Id};
use yew::prelude::*;

use super::cells::{lane_classes, lane_state, lane_text, lane_words};
use super::roving;
use crate::browser::dom;
use crate::components::tokens::{Ink, data_id, mask_classes};
use crate::state::Side;
use crate::state::lanes::{Lit, Spread};

/// A larger table shows the page that has the picked lane, and the rows around the selection.
const MAX_COLUMNS: u32 = 64;
const MAX_ROWS: usize = 120;

enum Row<'a> {
    Block(&'a Block),
    Line(&'a Line),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: Side,
}

#[component]
pub fn Values(Props { side }: &Props) -> Html {
    let node = use_node_ref();
    let ink = Ink::of(side);
    let lit = &side.highlights.lanes;
    let scroller = node.clone();
    let step = side.frame().map(|frame| frame.index);
    use_effect_with((side.highlights.selected, lit.lane, step), move |_| {
        // The columns' heads stay in view, and so do the rows', so each of these scrolls one way only.
        for selector in [
            "thead .in-lane",
            "tr.is-related > th",
            "tr.is-selected > th",
        ] {
            scroller
                .cast()
                .inspect(|scroller| dom::reveal(scroller, selector));
        }
    });
    let (Some(frame), Some(run), Some(iteration)) = (ink.frame, &lit.run, lit.iteration()) else {
        return html! { <div ref={node} class="lanes-body"><p class="empty">{"No iteration runs."}</p></div> };
    };

    let start = lit.lane.unwrap_or(0) / MAX_COLUMNS * MAX_COLUMNS;
    let columns = start..iteration.lanes.min(start + MAX_COLUMNS);
    let heads = columns.clone().map(|lane| {
        html! {
            <th scope="col" class={lane_classes(lit, lane)} data-column={lane.to_string()}>
                <button type="button" data-lane={lane.to_string()} aria-label={format!("Lane {lane}")} aria-pressed={(lit.lane == Some(lane)).to_string()}
                    tabindex={if lane == lit.lane.unwrap_or(0) { "0" } else { "-1" }}>{lane}</button>
            </th>
        }
    });
    let pages = (0..iteration.lanes)
        .step_by(MAX_COLUMNS as usize)
        .filter(|&first| first != start);
    let pages = pages.map(|first| html! { <button class="link" type="button" data-lane={first.to_string()}>{format!("{first}…")}</button> });

    let rows = rows(frame, run);
    let selected = rows.iter().position(|row| {
        row.id()
            .is_some_and(|id| side.highlights.related.contains(&id))
    });
    let skipped = selected
        .unwrap_or(0)
        .saturating_sub(MAX_ROWS / 2)
        .min(rows.len().saturating_sub(MAX_ROWS));
    let shown = rows
        .iter()
        .skip(skipped)
        .take(MAX_ROWS)
        .map(|row| match row {
            Row::Block(block) => block_row(ink, run, block, &columns),
            Row::Line(line) => line_row(ink, line, &columns),
        });
    html! {
        <div ref={node} class="lanes-body" role="region" aria-label="Lanes" tabindex="0" onkeydown={roving::on_key}>
            if iteration.kind == IterationKind::VectorEpilogue {
                <p class="note">{"The vector epilogue has no plan of its own here. Each lane shows the scalar iteration that it covers."}</p>
            }
            <table class={classes!("lanes-table", (columns.len() > 16).then_some("is-wide"))} data-testid="lanes-table">
                <thead><tr><th scope="row">{for pages}{"lane"}</th>{for heads}</tr></thead>
                <tbody>{for shown}</tbody>
            </table>
            if rows.len() > MAX_ROWS {
                <p class="empty">{format!("These are {MAX_ROWS} of {} rows. Select a recipe to see those around it.", rows.len())}</p>
            }
        </div>
    }
}

impl Row<'_> {
    fn id(&self) -> Option<Id> {
        match self {
            Self::Block(block) => Some(block.id),
            Self::Line(line) => line.id,
        }
    }
}

/// Of the plan's loop, or of the scalar loop if this iteration is one of its.
fn rows<'a>(frame: &'a Frame, run: &Run) -> Vec<Row<'a>> {
    let has_run = |line: &Line| line.id.is_some_and(|id| run.values.contains_key(&id));
    let blocks_of =
        |graph: &'a vplan_engine::data::Graph| graph.blocks.iter().filter(|block| block.in_loop);
    let plan = frame
        .plan
        .as_ref()
        .filter(|plan| blocks_of(plan).flat_map(|block| &block.lines).any(has_run));
    let rows = blocks_of(plan.unwrap_or(&frame.scalar)).flat_map(|block| {
        let lines = block
            .lines
            .iter()
            .filter(|line| line.id.is_some() && line.change != Some(Change::Removed));
        // Where a branch sends each lane shows in the rows of the blocks.
        let is_branch = |line: &Line| line.id.is_some_and(|id| run.branches.contains(&id));
        let lines = lines.filter(move |line| has_run(line) || !is_branch(line));
        [Row::Block(block)].into_iter().chain(lines.map(Row::Line))
    });
    rows.collect()
}

fn block_row(ink: Ink, run: &Run, block: &Block, columns: &Range<u32>) -> Html {
    let works = |lane: u32| match run.blocks.get(&block.id) {
        Some(lanes) => lanes.get(lane as usize) == Some(&true),
        None => run
            .paths
            .get(lane as usize)
            .is_some_and(|path| path.contains(&block.id)),
    };
    let cells = columns.clone().map(|lane| {
        let (class, text) = if works(lane) { ("works", "works here") } else { ("rests", "does not work here") };
        html! { <td class={lane_classes(&ink.highlights.lanes, lane)}><i {class} role="img" aria-label={text} /></td> }
    });
    let mask = block.mask.as_ref().and_then(|mask| mask.value);
    html! {
        <tr class={classes!("block-row", colour(ink, mask))} data-id={block.id.to_string()}>
            <th scope="row">{&block.name}</th>
            {for cells}
        </tr>
    }
}

fn line_row(ink: Ink, line: &Line, columns: &Range<u32>) -> Html {
    let lit = &ink.highlights.lanes;
    // What has no result only tells in which lanes it ran.
    let has_result = line.tokens.iter().any(|token| token.kind == TokenKind::Def);
    let shown = |lane: &Lane| {
        if has_result || *lane != Lane::Bit(true) {
            lane.clone()
        } else {
            Lane::Value("•".into())
        }
    };
    let cells = match line.id.and_then(|id| lit.spread(id)) {
        Some(Spread::Uniform(lane)) => {
            html! { <td class="uniform" colspan={columns.len().to_string()}>{cell_contents(&shown(lane))}</td> }
        }
        Some(Spread::From(first, lanes)) => {
            let own = |lane: u32| lanes.get(lane.checked_sub(first)? as usize).map(shown);
            columns
                .clone()
                .map(|lane| cell(lit, lane, own(lane)))
                .collect()
        }
        None => columns
            .clone()
            .map(|lane| cell(lit, lane, Some(Lane::Inactive)))
            .collect(),
    };
    let tokens = line
        .tokens
        .iter()
        .filter(|token| token.kind != TokenKind::Comment);
    html! {
        <tr class={classes!(colour(ink, line.id), ink.highlights.classes(line.id))} data-id={data_id(line.id)}>
            <th scope="row" title={line.to_string()}>{ink.tokens(&tokens.cloned().collect_vec())}</th>
            {cells}
        </tr>
    }
}

fn colour(ink: Ink, id: Option<Id>) -> Option<Classes> {
    ink.frame?.entities.get(&id?)?.colour.map(mask_classes)
}

fn cell(lit: &Lit, number: u32, lane: Option<Lane>) -> Html {
    html! { <td class={lane_classes(lit, number)} data-lane={number.to_string()}>{lane.as_ref().map(cell_contents)}</td> }
}

fn cell_contents(lane: &Lane) -> Html {
    let words = matches!(lane, Lane::Inactive | Lane::Poison).then(|| lane_words(lane).to_owned());
    html! {
        <span class="lane" data-testid="lane" data-state={lane_state(lane)} role={words.as_ref().map(|_| "img")} aria-label={words.clone()} title={words}>
            {lane_text(lane)}
        </span>
    }
}
