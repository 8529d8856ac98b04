//! The engine's lines and tokens, as HTML. Their text is only ever a text node.

use std::collections::BTreeMap;

use vplan_engine::data::{Change, Line, Token, TokenKind};
use vplan_engine::{Frame, Id, definition_of};
use yew::prelude::*;
use yew::virtual_dom::{AttributeOrProperty, Attributes, VTag};

use crate::state::{Highlights, Side, SideName};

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
    classes!(
        "mask",
        format!("colour-{}", colour % MASK_COLOURS),
        format!("sign-{}", mask_sign(colour))
    )
}

pub fn mask_sign(colour: u32) -> usize {
    (colour % MASK_SIGNS) as usize
}

/// Marks what has the ids of a comparison's second side.
pub fn side_class(side: SideName) -> Option<&'static str> {
    (side == SideName::Other).then_some("is-other")
}

pub fn change_class(change: Option<Change>) -> Option<&'static str> {
    change.map(|change| match change {
        Change::Added => "is-added",
        Change::Removed => "is-removed",
        _ => "is-changed",
    })
}

fn token_class(token: &Token) -> Option<&'static str> {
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

/// A step draws thousands of these, so they do without `Classes`, which hashes each name.
pub fn token_element(
    tag: &'static str,
    token: &Token,
    id: Option<Id>,
    colour: Option<u32>,
    lit: &Highlights,
) -> Html {
    let Some(kind) = token_class(token) else {
        return Html::from(&token.text);
    };
    let related = if token.id.is_some_and(|id| lit.related.contains(&id)) {
        " is-related"
    } else {
        ""
    };
    let class: AttrValue = match colour {
        None if related.is_empty() => kind.into(),
        None => [kind, related].concat().into(),
        Some(colour) => format!(
            "{kind} mask colour-{} sign-{}{related}",
            colour % MASK_COLOURS,
            mask_sign(colour)
        )
        .into(),
    };
    let values = [
        Some(class),
        data_id(id).map(Into::into),
        term(token).map(Into::into),
    ];
    let mut element = VTag::new(tag);
    element.set_attributes(Attributes::Dynamic {
        keys: &["class", "data-id", "data-term"],
        values: values
            .map(|value| value.map(AttributeOrProperty::Attribute))
            .into(),
    });
    *element.children_mut().expect("it is no input") = Html::from(&token.text);
    element.into()
}

/// Keys that stay with their lines from step to step, so that only what has changed is drawn again.
pub fn line_keys<'a>(lines: impl Iterator<Item = &'a Line>) -> impl Iterator<Item = u64> {
    let mut last = 0;
    let mut seen = BTreeMap::<u64, u64>::new();
    lines.map(move |line| {
        last = match line.id {
            Some(Id::Value(number) | Id::Inst(number)) => 2 * u64::from(number) + 1,
            Some(Id::Block(number) | Id::IrBlock(number)) => 2 * u64::from(number) + 2,
            _ => last,
        };
        let count = seen.entry(last).or_default();
        *count += 1;
        *count << 34 | last
    })
}

/// The token's text, if the glossary has it.
pub fn term(token: &Token) -> Option<String> {
    let is_word = matches!(
        token.kind,
        TokenKind::Recipe | TokenKind::Opcode | TokenKind::Comment
    );
    (is_word && definition_of(&token.text).is_some()).then(|| token.text.clone())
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
        Self {
            frame: side.report.frame.as_ref(),
            highlights: &side.highlights,
        }
    }

    pub fn line(self, line: &Line) -> Html {
        self.keyed_line(line, None, [None; 2])
    }

    pub fn keyed_line(
        self,
        line: &Line,
        key: Option<u64>,
        marks: [Option<&'static str>; 2],
    ) -> Html {
        let class = classes!(
            "line",
            marks,
            change_class(line.change),
            line.is_pending.then_some("is-pending"),
            self.highlights.classes(line.id)
        );
        let mut html = html! {
            <div {class} data-id={data_id(line.id)} data-indent={(line.indent > 0).then(|| line.indent.min(8).to_string())}>
                {str::repeat(" ", line.indent as usize)}{self.tokens(&line.tokens)}
            </div>
        };
        if let Html::VTag(element) = &mut html {
            std::rc::Rc::make_mut(element).key = key.map(Into::into);
        }
        html
    }

    pub fn tokens(self, tokens: &[Token]) -> Html {
        tokens.iter().map(|token| self.token(token)).collect()
    }

    /// A button that names something and selects it.
    pub fn chip(self, id: Id) -> Html {
        let name = self
            .frame
            .and_then(|frame| frame.entities.get(&id))
            .map_or("…", |entity| &entity.name);
        html! { <button type="button" class={classes!("chip", self.colour(Some(id)).map(mask_classes))} data-id={id.to_string()}>{name}</button> }
    }

    fn token(self, token: &Token) -> Html {
        token_element(
            "span",
            token,
            token.id,
            self.colour(token.id),
            self.highlights,
        )
    }

    pub fn colour(self, id: Option<Id>) -> Option<u32> {
        self.frame?.entities.get(&id?)?.colour
    }
}
