//! The memory strip: a row for each array, with what the current iteration reads, writes and skips.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use vplan_engine::lanes::{Array, Cell, Mark, Run};
use vplan_engine::order::Ordered;
use yew::prelude::*;

use super::cells::lane_classes;
use super::field::Field;
use super::roving;
use crate::browser::dom;
use crate::state::lanes::{Lit, Refusal};

const ROW_OFFER: &str =
    "\nTo fill the row from here, type 3, -1, 0 or 0..15 or uniform(-5, 5) or 30% 1 else 0.";

/// An index, and the position within that element, which may be a struct.
type Column = (i64, usize);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lit: Lit,
    pub edits: BTreeMap<String, String>,
    pub refusal: Option<Refusal>,
    pub onedit: Callback<(String, String)>,
}

#[component]
pub fn Memory(props: &Props) -> Html {
    let node = use_node_ref();
    let lit = &props.lit;
    let scroller = node.clone();
    use_effect_with((lit.iteration().copied(), lit.lane), move |_| {
        for selector in ["th.is-last", "th.is-touched", "td.in-lane"] {
            scroller
                .cast()
                .inspect(|scroller| dom::reveal(scroller, selector));
        }
    });
    let Some(run) = &lit.run else {
        return Html::default();
    };

    let rows = run
        .memory
        .iter()
        .map(|array| (array, by_column(array)))
        .collect_vec();
    let cells = || rows.iter().flat_map(|(_, cells)| cells);
    let touched: BTreeSet<_> = cells()
        .filter(|(_, cell)| !cell.marks.is_empty())
        .map(|(&column, _)| column)
        .collect();
    let columns = cells()
        .map(|(&column, _)| column)
        .ordered()
        .dedup()
        .collect_vec();
    let follows_gap =
        |at: usize| (at > 0 && columns[at].0 - columns[at - 1].0 > 1).then_some("follows-gap");
    let heads = columns.iter().enumerate().map(|(at, column)| {
        let marks = [touched.contains(column).then_some("is-touched"), (touched.last() == Some(column)).then_some("is-last")];
        html! { <th scope="col" class={classes!(marks[0], marks[1], follows_gap(at))}>{(column.1 == 0).then_some(column.0)}</th> }
    });
    let row = |(array, cells): &(&Array, BTreeMap<Column, &Cell>)| {
        let editable = || array.cells.iter().filter(|cell| cell.is_editable);
        let tab_stop = editable()
            .find(|cell| !cell.marks.is_empty())
            .or(editable().next());
        let cells = columns.iter().enumerate().map(|(at, column)| {
            let found = cells.get(column).copied();
            let lanes = found.iter().flat_map(|cell| &cell.marks).map(|mark| lane_classes(lit, mark.lane));
            html! {
                <td key={format!("{column:?}")} class={classes!(lanes.collect_vec(), follows_gap(at))} data-column={at.to_string()}>
                    {found.map(|found| cell(props, run, found, tab_stop == Some(found)))}
                </td>
            }
        });
        html! {
            <tr>
                <th scope="row" title={array.label.clone()}>{&array.label}{" "}<span class="tok-type">{&array.ty}</span></th>
                {for cells}
                <td class="more">{(array.hidden > 0).then(|| format!("and {} more", array.hidden))}</td>
            </tr>
        }
    };
    html! {
        <div ref={node} class="lanes-body" role="region" aria-label="Memory" tabindex="0" onkeydown={roving::on_key}>
            if rows.is_empty() {
                <p class="empty">{"The loop uses no memory on these inputs."}</p>
            } else {
                <table class="memory" data-testid="memory">
                    <thead><tr><th scope="row">{"index"}</th>{for heads}</tr></thead>
                    <tbody>{for rows.iter().map(row)}</tbody>
                </table>
            }
        </div>
    }
}

fn by_column(array: &Array) -> BTreeMap<Column, &Cell> {
    let elements = array.cells.chunk_by(|a, b| a.index == b.index);
    elements
        .flat_map(|cells| {
            cells
                .iter()
                .enumerate()
                .map(|(at, cell)| ((cell.index, at), cell))
        })
        .collect()
}

/// The field holds what the cell starts with. Once that has been overwritten, the new value stands over it.
fn cell(props: &Props, run: &Run, cell: &Cell, is_tab_stop: bool) -> Html {
    let name = cell.name.clone();
    let refused = props
        .refusal
        .as_ref()
        .filter(|refusal| refusal.name == name)
        .map(|refusal| &refusal.text);
    let is_rejected = refused.is_some() || run.rejected_edits.contains_key(&name);
    let typed = props.edits.get(&name);
    let overwritten = cell.value.as_ref().filter(|_| cell.value != cell.initial);
    let class = classes!(
        "memory-cell",
        cell.initial.is_none().then_some("is-outside"),
        overwritten.map(|_| "is-overwritten"),
        typed.map(|_| "is-edited"),
    );
    let access = cell
        .marks
        .iter()
        .max_by_key(|mark| (!mark.is_skipped, mark.is_write))
        .map(access);
    html! {
        <label {class} data-cell={name.clone()} data-access={access} title={description(cell)}>
            if let Some(initial) = cell.initial.as_ref().filter(|_| cell.is_editable) {
                <Field {name} value={refused.or(typed).unwrap_or(initial).clone()} onedit={&props.onedit} {is_rejected} {is_tab_stop} />
            } else {
                <span class="field">{cell.initial.as_deref().unwrap_or("×")}</span>
            }
            {overwritten.map(|value| html! { <b>{value}</b> })}
        </label>
    }
}

fn access(mark: &Mark) -> &'static str {
    match (mark.is_skipped, mark.is_write) {
        (true, _) => "skipped",
        (false, true) => "written",
        (false, false) => "read",
    }
}

fn description(cell: &Cell) -> String {
    let contents = match (&cell.initial, &cell.value) {
        (Some(initial), Some(value)) if initial != value => {
            format!("started as {initial}, and is now {value}")
        }
        (Some(initial), _) => format!("is {initial}"),
        (None, _) => "is outside the array".to_owned(),
    };
    let marks = cell
        .marks
        .iter()
        .map(|mark| format!("; {} by lane {}", access(mark), mark.lane))
        .unique()
        .take(8);
    let offer = if cell.is_editable { ROW_OFFER } else { "" };
    format!("{} {contents}{}{offer}", cell.name, marks.format(""))
}
