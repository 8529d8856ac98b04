use std::ops::Range;

use vplan_engine::Id;
use vplan_engine::data::{Change, Line};
use web_sys::Element;
use yew::prelude::*;

use super::tokens::{Ink, line_keys, side_class};
use crate::browser::dom;
use crate::same::Same;
use crate::state::{Highlights, Side, SideName};

/// A listing of more chunks than `RICH_CHUNKS` is plain text, which costs little, but for those around the view.
const CHUNK: usize = 20;
const RICH_CHUNKS: usize = 10;

/// Where a listing's lines are.
#[derive(Clone, PartialEq)]
pub enum Lines {
    Plan,
    Diff,
    Output,
    Pseudocode,
    /// The diff of a comparison, in which the lines with this change are those of this second side.
    Compared(Same<Vec<Line>>, Box<Side>, Change),
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub side: Side,
    pub lines: Lines,
    pub label: AttrValue,
    #[prop_or_default]
    pub test_id: Option<AttrValue>,
    #[prop_or_default]
    pub hidden: bool,
}

impl Props {
    fn lines(&self) -> &[Line] {
        match (&self.lines, &self.side.report.frame) {
            (Lines::Compared(lines, ..), _) => lines,
            (Lines::Pseudocode, _) => self
                .side
                .highlights
                .lanes
                .run
                .as_ref()
                .map_or(&[], |run| &run.pseudocode),
            (Lines::Plan, Some(frame)) => &frame.text,
            (Lines::Diff, Some(frame)) => &frame.diff,
            (Lines::Output, Some(frame)) => {
                frame.output.as_ref().map_or(&[], |output| &output.lines)
            }
            (_, None) => &[],
        }
    }

    /// The side whose ids a line has.
    fn owner(&self, line: &Line) -> (SideName, &Side) {
        match &self.lines {
            Lines::Compared(_, second, change) if line.change == Some(*change) => {
                (SideName::Other, second)
            }
            _ => (SideName::Main, &self.side),
        }
    }

    fn is_lit_like(&self, other: &Self) -> bool {
        let seconds_are_alike = match (&self.lines, &other.lines) {
            (Lines::Compared(_, this, _), Lines::Compared(_, that, _)) => {
                this.highlights.mark_alike(&that.highlights)
            }
            _ => true,
        };
        seconds_are_alike && self.side.highlights.mark_alike(&other.side.highlights)
    }

    /// The line to bring into view: the selection, else what the step has changed or generated, else the loop.
    fn attention(&self) -> Option<usize> {
        let frame = self.side.frame()?;
        let first = |test: &dyn Fn(&Line) -> bool| self.lines().iter().position(test);
        let first_lit = |test: fn(&Highlights, Id) -> bool| {
            first(&|line| {
                line.id
                    .is_some_and(|id| test(&self.owner(line).1.highlights, id))
            })
        };
        let graph = match self.lines {
            Lines::Output => &frame.output.as_ref()?.graph,
            _ => frame.graph(),
        };
        let header = graph
            .blocks
            .iter()
            .find(|block| block.in_loop)
            .map(|block| block.id);
        // What is generated last is only the way into the scalar remainder.
        let has_news = !frame.is_finished || matches!(self.lines, Lines::Compared(..));
        first_lit(|lit, id| lit.selected == Some(id))
            .or_else(|| first_lit(|lit, id| lit.related.contains(&id)))
            .or_else(|| first_lit(|lit, id| lit.holders.contains(&id)))
            .or_else(|| first(&|line| has_news && line.change.is_some()))
            .or_else(|| first(&|line| line.is_pending))
            .or_else(|| first(&|line| line.id.is_some() && line.id == header))
    }
}

/// Some lines of a listing. Two are equal if they look the same, so an edit redraws only what it changes.
#[derive(Properties)]
struct Stretch {
    listing: Props,
    range: Range<usize>,
    /// The line to bring into view, if it is one of these.
    marked: Option<usize>,
    is_plain: bool,
}

impl Stretch {
    fn lines(&self) -> &[Line] {
        &self.listing.lines()[self.range.clone()]
    }

    fn colours(&self) -> impl Iterator<Item = Option<u32>> {
        self.lines().iter().flat_map(|line| {
            let ink = Ink::of(self.listing.owner(line).1);
            line.tokens.iter().map(move |token| ink.colour(token.id))
        })
    }
}

impl PartialEq for Stretch {
    fn eq(&self, other: &Self) -> bool {
        let is_lit_alike =
            || self.listing.is_lit_like(&other.listing) && self.marked == other.marked;
        self.is_plain == other.is_plain
            && self.lines() == other.lines()
            && (self.is_plain || (is_lit_alike() && self.colours().eq(other.colours())))
    }
}

#[component]
fn Chunk(stretch: &Stretch) -> Html {
    let lines = stretch.lines();
    if stretch.is_plain {
        return html! { <div class="plain">{vplan_engine::data::to_text(lines)}</div> };
    }
    let keyed = lines.iter().zip(line_keys(lines.iter())).enumerate();
    let drawn = keyed.map(|(at, (line, key))| {
        let (name, side) = stretch.listing.owner(line);
        let attention = (stretch.marked == Some(at)).then_some("attention");
        Ink::of(side).keyed_line(line, Some(key), [attention, side_class(name)])
    });
    html! { <div>{for drawn}</div> }
}

/// Each with its key. A short listing has one for each block, so that a new line moves no others to the next chunk.
fn chunks(lines: &[Line], is_long: bool) -> Vec<(u64, Range<usize>)> {
    let starts_block =
        |&at: &usize| at == 0 || matches!(lines[at].id, Some(Id::Block(_) | Id::IrBlock(_)));
    let (starts, keys): (Vec<_>, Vec<_>) = match is_long {
        true => (0..lines.len()).step_by(CHUNK).zip(0..).unzip(),
        false => (0..)
            .zip(line_keys(lines.iter()))
            .filter(|(at, _)| starts_block(at))
            .unzip(),
    };
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    keys.into_iter()
        .zip(starts.iter().zip(ends).map(|(&start, end)| start..end))
        .collect()
}

/// Lines of a plan or of IR.
#[component]
pub fn Listing(props: &Props) -> Html {
    let lines = props.lines();
    let node = use_node_ref();
    let is_long = lines.len() > CHUNK * RICH_CHUNKS;
    let scrolled_to = use_state_eq(|| 0);
    let attention = props.attention();

    // What follows a line matters too, unless the user has just clicked it.
    let scroller = node.clone();
    let below = if props.side.highlights.selected.is_some() {
        0.0
    } else {
        0.3
    };
    let step = props.side.frame().map(|frame| frame.index);
    use_effect_with((attention, props.hidden, step), move |_| {
        scroller
            .cast()
            .inspect(|scroller| dom::reveal_above(scroller, ".attention", below));
    });
    let onscroll = {
        let scrolled_to = scrolled_to.setter();
        let count = if is_long { lines.len() } else { 0 };
        move |event: Event| {
            let scroller: Element = event.target_unchecked_into();
            let middle =
                f64::from(scroller.scroll_top()) + f64::from(scroller.client_height()) / 2.0;
            scrolled_to.set(
                (middle / f64::from(scroller.scroll_height()) * count as f64) as usize / CHUNK,
            );
        }
    };

    let chunks = chunks(lines, is_long).into_iter().enumerate().map(|(index, (key, range))| {
        let marked = attention.filter(|line| range.contains(line)).map(|line| line - range.start);
        let is_near = !is_long || marked.is_some() || index.abs_diff(*scrolled_to) <= 2;
        html! { <Chunk {key} listing={props.clone()} {range} {marked} is_plain={props.hidden || !is_near} /> }
    });
    html! {
        <div ref={node} class={classes!("listing", "code", is_long.then_some("is-long"))} role="region" tabindex="0"
            aria-label={&props.label} data-testid={&props.test_id} hidden={props.hidden} {onscroll}>
            {for chunks}
        </div>
    }
}
