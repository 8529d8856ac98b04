use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::tokens::prose;
use crate::browser::dom::{self, use_document_event};

const GAP: f64 = 6.0;

/// Defines the `data-term` that is under the pointer or has the focus.
#[component]
pub fn Tooltip() -> Html {
    let anchor = use_state_eq(|| None::<Element>);
    let node = use_node_ref();
    let setter = anchor.setter();
    let follow = move |event: &Event| setter.set(dom::closest(event, "[data-term]"));
    use_document_event("pointerover", follow.clone());
    use_document_event("focusin", follow);
    let setter = anchor.setter();
    let hide = move |_: &Event| setter.set(None);
    use_document_event("keydown", hide.clone());
    use_document_event("wheel", hide);

    let tip = node.clone();
    use_effect_with((*anchor).clone(), move |anchor| {
        anchor.iter().zip(tip.cast()).for_each(place)
    });
    let term = anchor
        .as_ref()
        .and_then(|anchor| anchor.get_attribute("data-term"));
    let Some((definition, term)) = term
        .as_deref()
        .and_then(vplan_engine::definition_of)
        .zip(term)
    else {
        return Html::default();
    };
    html! { <div ref={node} id="definition" class="tooltip" role="tooltip"><b>{term}</b>{prose(definition)}</div> }
}

/// Below the anchor if there is room, and within the window.
fn place((anchor, tip): (&Element, HtmlElement)) {
    let rect = anchor.get_bounding_client_rect();
    let window = gloo::utils::document_element();
    let width = f64::from(tip.offset_width());
    let height = f64::from(tip.offset_height());
    let left = rect
        .left()
        .min(f64::from(window.client_width()) - width - GAP)
        .max(GAP);
    let fits_below = rect.bottom() + height + 2.0 * GAP < window.client_height().into();
    let top = if fits_below {
        rect.bottom() + GAP
    } else {
        rect.top() - height - GAP
    };
    dom::set_style(&tip, "translate", &format!("{left}px {top}px"));
}
