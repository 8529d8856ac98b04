//! A lesson's prose. It may come from anyone's link, and is only ever text nodes.

use vplan_engine::{Id, definition_of};
use vplan_lesson::{Block, Name, Span};
use yew::prelude::*;

use crate::components::tokens::data_id;
use crate::state::State;

pub fn prose(state: &State, blocks: &[Block]) -> Html {
    let find = |code: &str| Name::Plain(code.to_owned()).find(state.frame()?, state.graph()?);
    prose_with(blocks, &find)
}

/// `find` gives what a piece of code names in the graph.
pub fn prose_with(blocks: &[Block], find: &dyn Fn(&str) -> Option<Id>) -> Html {
    let spans = |spans: &[Span]| spans.iter().map(|it| span(it, find)).collect::<Html>();
    let block = |block: &Block| match block {
        Block::Paragraph(text) => html! { <p>{spans(text)}</p> },
        Block::List { is_numbered, items } => html! {
            <@{if *is_numbered { "ol" } else { "ul" }} class="prose-list">{for items.iter().map(|it| html! { <li>{spans(it)}</li> })}</@>
        },
        Block::Code(code) => html! { <pre class="code prose-code" tabindex="0">{code}</pre> },
    };
    blocks.iter().map(block).collect()
}

/// A name of something in the graph selects it, and a term shows its definition.
pub fn span(span: &Span, find: &dyn Fn(&str) -> Option<Id>) -> Html {
    let term = |text: &String| definition_of(text).map(|_| text.clone());
    match span {
        Span::Text(text) => Html::from(text),
        Span::Code(code) => {
            html! { <code data-id={data_id(find(code))} data-term={term(code)}>{code}</code> }
        }
        Span::Link { text, address } => {
            html! { <a class="link" href={address.clone()} target="_blank" rel="noopener noreferrer">{text}</a> }
        }
        Span::Emphasis(text) if term(text).is_some() => {
            html! { <em class="term" tabindex="0" aria-describedby="definition" data-term={term(text)}>{text}</em> }
        }
        Span::Emphasis(text) => html! { <em>{text}</em> },
    }
}
