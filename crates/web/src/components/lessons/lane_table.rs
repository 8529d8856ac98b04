//! A table with a column for each lane, which is broken into as many pieces as it takes to fit.

use web_sys::Element;
use yew::prelude::*;

use crate::browser::dom;

#[derive(PartialEq)]
pub struct Row {
    pub label: AttrValue,
    pub class: Option<&'static str>,
    /// A `<td>` for each lane.
    pub cells: Vec<Html>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lanes: usize,
    pub rows: Vec<Row>,
}

#[component]
pub fn LaneTable(Props { lanes, rows }: &Props) -> Html {
    let node = use_node_ref();
    let room = (dom::use_size(&node).width as u32, *lanes);
    // What has been found to fit, and in which room.
    let fit = use_state_eq(|| (room, *lanes));
    let columns = if fit.0 == room { fit.1 } else { *lanes }.max(1);
    let measured = node.clone();
    use_effect(move || {
        let overflows = measured
            .cast()
            .is_some_and(|it: Element| it.scroll_width() > it.client_width());
        if overflows {
            fit.set((room, columns.div_ceil(2)));
        }
    });

    let piece = |first: usize| {
        let lanes = first..(first + columns).min(*lanes);
        let row = |Row {
                       label,
                       class,
                       cells,
                   }: &Row| {
            html! { <tr class={*class}><th scope="row">{label}</th>{for cells[lanes.clone()].iter().cloned()}</tr> }
        };
        html! {
            <tbody>
                <tr><th scope="row">{"lane"}</th>{for lanes.clone().map(|lane| html! { <th scope="col">{lane}</th> })}</tr>
                {for rows.iter().map(row)}
            </tbody>
        }
    };
    html! { <div ref={node} class="lane-table"><table>{for (0..*lanes).step_by(columns).map(piece)}</table></div> }
}
