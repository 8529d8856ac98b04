use yew::prelude::*;

use crate::components::listing::{Lines, Listing};
use crate::state::Side;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: Side,
}

/// The plan's loop in the manner of C.
#[component]
pub fn Pseudocode(Props { side }: &Props) -> Html {
    if side
        .highlights
        .lanes
        .run
        .as_ref()
        .is_some_and(|run| !run.pseudocode.is_empty())
    {
        html! { <Listing side={side.clone()} lines={Lines::Pseudocode} label="The loop as pseudocode" test_id="pseudocode" /> }
    } else {
        html! { <p class="empty">{"There is pseudocode once a plan has been built and run."}</p> }
    }
}
