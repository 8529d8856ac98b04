use vplan_engine::lanes::RowEdit;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::Action;
use crate::state::lanes::LaneAction;
use crate::store::Store;

/// What is longer scrolls inside its field.
const MAX_CHARACTERS: usize = 20;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub value: AttrValue,
    /// Gets the name and the text, on Enter or when the field is left.
    pub onedit: Callback<(String, String)>,
    #[prop_or_default]
    pub is_rejected: bool,
    #[prop_or(true)]
    pub is_tab_stop: bool,
}

/// A short value to edit.
#[component]
pub fn Field(props: &Props) -> Html {
    let node = use_node_ref();
    // As a property, the value would be put back by every render, in the middle of typing.
    let field = node.clone();
    use_effect_with(
        (props.name.clone(), props.value.clone()),
        move |(_, value)| {
            field
                .cast::<HtmlInputElement>()
                .inspect(|field| field.set_value(value));
        },
    );

    let name = props.name.clone();
    let value = props.value.clone();
    let onchange = props.onedit.reform(move |event: Event| {
        let field: HtmlInputElement = event.target_unchecked_into();
        let text = field.value();
        // The first cell of a row may keep its value, and then no render would put that back.
        if text.trim().is_empty()
            || RowEdit::parse(&text).is_ok_and(|_| RowEdit::is_meant(&text) && name.ends_with(']'))
        {
            field.set_value(&value);
        }
        (name.to_string(), text)
    });
    let value = props.value.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            let field: HtmlInputElement = event.target_unchecked_into();
            field.set_value(&value);
            field.select();
        }
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <input ref={node} class="field" type="text" aria-label={&props.name} aria-invalid={props.is_rejected.then_some("true")}
            size={props.value.chars().count().clamp(1, MAX_CHARACTERS).to_string()} tabindex={(!props.is_tab_stop).then_some("-1")}
            autocomplete="off" spellcheck="false" {onchange} {onkeydown} {onfocus} />
    }
}

/// For the fields of arguments and cells.
pub fn edits(store: &Store) -> Callback<(String, String)> {
    store.on(|(name, text)| Action::Lanes(LaneAction::Edit(name, text)))
}
