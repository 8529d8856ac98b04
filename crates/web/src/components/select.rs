use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// Each value, with its text.
    pub choices: Vec<(String, String)>,
    pub value: AttrValue,
    pub onchange: Callback<String>,
    #[prop_or_default]
    pub test_id: Option<AttrValue>,
}

#[component]
pub fn Select(props: &Props) -> Html {
    let node = use_node_ref();
    // Once the user has chosen, a select no longer follows the `selected` attributes of its options.
    let shown = node.clone();
    let value = props.value.clone();
    use_effect(move || {
        shown
            .cast::<HtmlSelectElement>()
            .into_iter()
            .filter(|it| it.value() != *value)
            .for_each(|it| it.set_value(&value))
    });

    let onchange = props
        .onchange
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    let options = props
        .choices
        .iter()
        .map(|(value, text)| html! { <option value={value.clone()}>{text}</option> });
    html! {
        <label class="select">
            <span>{&props.label}</span>
            <select ref={node} aria-label={&props.label} data-testid={&props.test_id} {onchange}>{for options}</select>
        </label>
    }
}
