use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::icon::{self, IconButton};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub class: Classes,
    pub onclose: Callback<Event>,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered.
#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    let opened = node.clone();
    use_effect_with((), move |()| {
        drop(
            opened
                .cast::<HtmlDialogElement>()
                .map(|dialog| dialog.show_modal()),
        )
    });
    // Closing it so, and not by removing it, gives the focus back.
    let closed = node.clone();
    let close = move |_| {
        closed
            .cast::<HtmlDialogElement>()
            .into_iter()
            .for_each(|dialog| dialog.close())
    };
    html! {
        <dialog ref={node} class={classes!("dialog", props.class.clone())} aria-label={&props.title} onclose={&props.onclose}>
            <header>
                <h2>{&props.title}</h2>
                <IconButton path={icon::CLOSE} label="Close" onclick={close} />
            </header>
            <div class="dialog-body" tabindex="0">{props.children.clone()}</div>
        </dialog>
    }
}
