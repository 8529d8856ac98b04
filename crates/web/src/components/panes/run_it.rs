//! Run it. All but this frame is in glue/run-it/, which is fetched on demand.

use itertools::Itertools;
use vplan_engine::TargetName;
use yew::prelude::*;

use crate::browser::glue;
use crate::components::toolbar::{set_target, setter};
use crate::extra_question::ExtraQuestion;
use crate::state::{Side, SideName};
use crate::store::use_store;

#[component]
pub fn RunItPane() -> Html {
    let store = use_store();
    let was_asked = use_state(|| false);
    let is_for_wasm = |side: &&Side| side.query.target() == TargetName::Wasm;
    if let Some(side) = store.main.as_ref().filter(is_for_wasm) {
        return html! { <Mounted side={side.clone()} starts={*was_asked} /> };
    }
    let onclick = setter(&store, SideName::Main, set_target).reform(move |_| {
        was_asked.set(true);
        TargetName::Wasm.name().to_owned()
    });
    html! {
        <div class="pane-body run-it" role="region" aria-label="Run it" tabindex="0">
            <p>
                {"Is it faster? The page can time the scalar and the vector loop, but only for the target "}<b>{"wasm"}</b>
                {". To time another target on your own processor, use "}<code>{"vplan bench"}</code>{"."}
            </p>
            <button class="button is-primary" type="button" {onclick}>{"Switch to wasm and run"}</button>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    side: Side,
    starts: bool,
}

#[component]
fn Mounted(Props { side, starts }: &Props) -> Html {
    let node = use_node_ref();
    let pane = use_mut_ref(|| None::<glue::RunIt>);
    let parent = node.clone();
    let starts = *starts;
    let shown = pane.clone();
    use_effect_with(side.query.for_all_steps(), move |query| {
        let question = postcard::to_allocvec(&ExtraQuestion::Bench(query.request()));
        if let (Some(parent), Ok(question)) = (parent.cast(), question) {
            shown
                .borrow_mut()
                .get_or_insert_with(|| glue::RunIt::new(&parent, starts))
                .show(question);
        }
    });
    use_effect_with(side.output_highlights.clone(), move |highlights| {
        let ids = highlights.related.iter().join(" ");
        pane.borrow().iter().for_each(|pane| pane.light(&ids));
    });
    html! { <div ref={node} class="pane-body run-it lab" role="region" aria-label="Run it" tabindex="0" data-testid="run-it" /> }
}
