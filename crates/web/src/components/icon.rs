//! Icons, as strokes on a grid of 16 by 16.

use yew::prelude::*;

pub const CHEVRON: &str = "M4.5 6.5 8 10l3.5-3.5";
pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
pub const FIRST: &str = "M4 3.5v9M11.5 3.5 7 8l4.5 4.5";
pub const PREVIOUS: &str = "M10 3.5 5.5 8 10 12.5";
pub const NEXT: &str = "M6 3.5 10.5 8 6 12.5";
pub const LAST: &str = "M12 3.5v9M4.5 3.5 9 8l-4.5 4.5";
pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
pub const MINUS: &str = "M3.5 8h9";
pub const FIT: &str = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
pub const SIDEBAR: &str = "M2 3h12v10H2zM6 3v10";
pub const SEARCH: &str = "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3";
pub const HELP: &str = "M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.6 8 9.1 8 10M8 12.6v.1";
pub const COPY: &str = "M6 6h7.5v7.5H6zM10 4V2.5H2.5V10H4";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub path: &'static str,
    pub label: AttrValue,
    pub onclick: Callback<MouseEvent>,
    /// Such a button keeps the focus, which one that is `disabled` would drop.
    #[prop_or_default]
    pub is_idle: bool,
}

#[component]
pub fn IconButton(props: &Props) -> Html {
    html! {
        <button class="button icon-button" type="button" title={&props.label} aria-label={&props.label}
            aria-disabled={props.is_idle.then_some("true")} onclick={&props.onclick}>
            {icon(props.path)}
        </button>
    }
}
