//! A lesson's prose. It may come from anyone's link, and is only ever text nodes.

use vplan_engine::{Frame, definition_of};
use vplan_lesson::{Name, Paragraph, Span};
use yew::prelude::*;

use crate::components::tokens::data_id;
use crate::state::State;

pub fn prose(state: &State, paragraphs: &[Paragraph]) -> Html {
    let paragraph =
        |spans: &Paragraph| html! { <p>{for spans.iter().map(|it| span(state, it))}</p> };
    paragraphs.iter().map(paragraph).collect()
}

/// A name of something in the graph selects it, and a term shows its definition.
fn span(state: &State, span: &Span) -> Html {
    let term = |text: &String| definition_of(text).map(|_| text.clone());
    match span {
        Span::Text(text) => Html::from(text),
        Span::Code(code) => {
            let find = |frame: &Frame| Name::Plain(code.clone()).find(frame, state.graph()?);
            html! { <code data-id={data_id(state.frame().and_then(find))} data-term={term(code)}>{code}</code> }
        }
        Span::Emphasis(text) if term(text).is_some() => {
            html! { <em class="term" tabindex="0" aria-describedby="definition" data-term={term(text)}>{text}</em> }
        }
        Span::Emphasis(text) => html! { <em>{text}</em> },
    }
}
