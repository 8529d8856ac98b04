use web_sys::Element;
use yew::prelude::*;

use super::icon::{self, icon};
use crate::browser::dom::{self, use_document_event};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    /// How many of the settings in it are in force.
    #[prop_or_default]
    pub badge: usize,
    /// A component here is built only while the menu is open.
    pub children: Html,
}

/// A button that opens a panel. Escape closes it, and so does a click outside it or on a `.menu-item`.
#[component]
pub fn Menu(props: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let root = use_node_ref();
    let button = use_node_ref();
    let close_if_outside = {
        let is_open = is_open.clone();
        let root = root.clone();
        move |event: &Event| {
            let is_inside =
                |root: Element| root.contains(event.target_dyn_into::<web_sys::Node>().as_ref());
            if !root.cast().is_some_and(is_inside) {
                is_open.set(false);
            }
        }
    };
    use_document_event("pointerdown", close_if_outside.clone());
    use_document_event("focusin", close_if_outside);

    let close = {
        let is_open = is_open.clone();
        let button = button.clone();
        Callback::from(move |()| {
            is_open.set(false);
            dom::focus(button.cast());
        })
    };
    let was_open = *is_open;
    let onkeydown = close.filter_reform(move |event: KeyboardEvent| {
        (was_open && event.key() == "Escape").then(|| event.prevent_default())
    });
    let onclick =
        close.filter_reform(|event: MouseEvent| dom::closest(&event, ".menu-item").map(drop));
    html! {
        <div ref={root} class={classes!("menu", props.class.clone())} onkeydown={move |event| { onkeydown.emit(event); }}>
            <button ref={button} class="button" type="button" aria-expanded={was_open.to_string()}
                onclick={move |_| is_open.set(!was_open)}>
                {&props.label}
                if props.badge > 0 {
                    <span class="badge" aria-hidden="true">{props.badge}</span>
                }
                {icon(icon::CHEVRON)}
            </button>
            if was_open {
                <div class="menu-panel" onclick={move |event| { onclick.emit(event); }}>{props.children.clone()}</div>
            }
        </div>
    }
}

pub fn menu_item(
    label: &str,
    detail: &str,
    onclick: Callback<MouseEvent>,
    is_enabled: bool,
) -> Html {
    html! {
        <button class="menu-item" type="button" disabled={!is_enabled} {onclick}>
            <span>{label}</span>
            <small>{detail}</small>
        </button>
    }
}

pub fn menu_heading(text: &str) -> Html {
    html! { <h2 class="caption">{text}</h2> }
}

pub fn checkbox(label: &str, is_on: bool, onchange: Callback<Event>) -> Html {
    html! { <label class="checkbox"><input type="checkbox" checked={is_on} {onchange} />{label}</label> }
}
