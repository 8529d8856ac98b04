//! The engine's lines and tokens, as HTML. Their text is only ever a text node.

use vplan_engine::{Change, Frame, Id, Line, Token, TokenKind, define};
use yew::prelude::*;

use crate::state::{Highlights, Side};

/// static/styles/base/masks.css has this many of each. They share no factor, so a pair repeats only after 35 masks.
const MASK_COLOURS: u32 = 7;
const MASK_SIGNS: u32 = 5;

/// What gives tokens their colours.
#[derive(Clone, Copy)]
pub struct Ink<'a> {
    pub frame: Option<&'a Frame>,
    pub highlights: &'a Highlights,
}

/// The classes that give a mask its colour and its sign.
pub fn mask_classes(colour: u32) -> Classes {
    classes!("mask", format!("colour-{}", colour % MASK_COLOURS), format!("sign-{}", mask_sign(colour)))
}

pub fn mask_sign(colour: u32) -> usize {
    (colour % MASK_SIGNS) as usize
}

pub fn change_class(change: Option<Change>) -> Option<&'static str> {
    change.map(|change| match change {
        Change::Added => "is-added",
        Change::Removed => "is-removed",
        _ => "is-changed",
    })
}

pub fn token_class(token: &Token) -> Option<&'static str> {
    Some(match token.kind {
        TokenKind::Recipe => "tok-recipe",
        TokenKind::Opcode => "tok-opcode",
        TokenKind::Def => "tok-def",
        TokenKind::Use => "tok-use",
        TokenKind::Constant => "tok-constant",
        TokenKind::Label => "tok-label",
        TokenKind::Comment => "tok-comment",
        _ => return None,
    })
}

/// The token's text, if the glossary has it.
pub fn term(token: &Token) -> Option<String> {
    let is_word = matches!(token.kind, TokenKind::Recipe | TokenKind::Opcode | TokenKind::Comment);
    (is_word && define(&token.text).is_some()).then(|| token.text.clone())
}

/// A sentence of the engine's, with what it has in backticks set as code.
pub fn prose(text: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 0 {
            piece.into()
        } else {
            html! { <code>{piece}</code> }
        }
    };
    if text.matches('`').count().is_multiple_of(2) {
        text.split('`').enumerate().map(piece).collect()
    } else {
        text.into()
    }
}

pub fn data_id(id: Option<Id>) -> Option<String> {
    id.map(|id| id.to_string())
}

impl<'a> Ink<'a> {
    pub fn of(side: &'a Side) -> Self {
        Self { frame: side.report.frame.as_ref(), highlights: &side.highlights }
    }

    pub fn line(self, line: &Line) -> Html {
        let class = classes!(
            "line",
            change_class(line.change),
            line.is_pending.then_some("is-pending"),
            self.highlights.classes(line.id)
        );
        html! {
            <div {class} data-id={data_id(line.id)}>
                <span class="indent">{str::repeat(" ", line.indent as usize)}</span>
                <span>{self.tokens(&line.tokens)}</span>
            </div>
        }
    }

    pub fn tokens(self, tokens: &[Token]) -> Html {
        tokens.iter().map(|token| self.token(token)).collect()
    }

    /// A button that names something and selects it.
    pub fn chip(self, id: Id) -> Html {
        let name = self.frame.and_then(|frame| frame.entities.get(&id)).map_or("…", |entity| &entity.name);
        html! { <button type="button" class={classes!("chip", self.mask(Some(id)))} data-id={id.to_string()}>{name}</button> }
    }

    fn token(self, token: &Token) -> Html {
        let Some(kind) = token_class(token) else { return Html::from(&token.text) };
        let is_related = token.id.is_some_and(|id| self.highlights.related.contains(&id));
        let class = classes!(kind, self.mask(token.id), is_related.then_some("is-related"));
        html! { <span {class} data-id={data_id(token.id)} data-term={term(token)}>{&token.text}</span> }
    }

    fn mask(self, id: Option<Id>) -> Option<Classes> {
        self.frame?.entities.get(&id?)?.colour.map(mask_classes)
    }
}
