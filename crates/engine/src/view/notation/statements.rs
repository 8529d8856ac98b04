//! The lines that a plan and the scalar loop have in common.

use crate::Id;
use crate::data::{Line, TokenKind};
use crate::order::Order;
use crate::source::{BlockTitle, Phrase, Term, Words};

/// A word of the notation, which the glossary explains.
pub fn keyword(word: &str) -> Phrase {
    Phrase::token(TokenKind::Opcode, word, None)
}

pub fn label(title: &str, block: Id) -> Phrase {
    Phrase::token(TokenKind::Label, title, Some(block))
}

pub fn line(id: Id, phrase: Phrase) -> Line {
    Line::new(Some(id), phrase.tokens)
}

pub fn definition(name: &str, id: Id) -> Phrase {
    Phrase::token(TokenKind::Def, name, Some(id))
}

pub fn assignment(name: &str, id: Id, value: Phrase) -> Phrase {
    definition(name, id).text(" = ").then(value)
}

/// One token for a whole expression, which stands for the value of another line.
pub fn as_name(phrase: &Phrase, id: Id) -> Phrase {
    Phrase::name(phrase, Some(id)).binding(phrase.binding)
}

/// One way into a phi.
pub struct Arrival {
    pub value: Phrase,
    pub from: Phrase,
    pub is_backedge: bool,
}

/// `0 at first, then the last sum`, or `x₁ (from then, line 7) or x₂ (from else, line 9)`.
pub fn phi(mut arrivals: Vec<Arrival>) -> Phrase {
    arrivals.order_by_key(|arrival| arrival.is_backedge);
    match &arrivals[..] {
        [only] => only.value.clone(),
        [start, next] if next.is_backedge && !start.is_backedge => {
            let is_name = matches!(&next.value.tokens[..], [only] if only.kind == TokenKind::Use);
            let words = if is_name {
                ", then the last "
            } else {
                ", then "
            };
            start
                .value
                .clone()
                .text(" ")
                .then(keyword("at first"))
                .text(words)
                .then(next.value.clone())
        }
        _ => {
            let ways = arrivals.into_iter().map(|it| {
                it.value
                    .text(" (")
                    .then(keyword("from"))
                    .text(" ")
                    .then(it.from)
                    .text(")")
            });
            ways.reduce(|all, way| all.text(" or ").then(way))
                .unwrap_or_default()
        }
    }
}

/// How a two-way branch is put, so that it reads as the user's statement does.
#[derive(Clone, Copy)]
pub struct Fork {
    /// The target that is taken if the condition, as it is written, holds.
    positive: usize,
    repeats: bool,
}

impl Fork {
    /// `backedge` is the target that goes round a loop. The optimizer may have swapped the arms of an `if`.
    pub fn new(backedge: Option<usize>, targets: [Option<BlockTitle>; 2]) -> Self {
        let [first, second] = targets.map(|it| it.map_or("", |title| title.role));
        let is_taken = |role| {
            matches!(
                role,
                "then" | "right of &&" | "loop body" | "before the loop"
            )
        };
        let is_swapped = (is_taken(second) && !is_taken(first)) || first == "right of ||";
        Self {
            positive: backedge.unwrap_or(usize::from(is_swapped)),
            repeats: backedge.is_some(),
        }
    }

    pub fn statement(self, words: &Words, condition: &Term) -> Phrase {
        let test = if self.positive == 0 {
            words.spell(condition)
        } else {
            words.spell_negation(condition)
        };
        keyword(if self.repeats { "repeat while" } else { "if" })
            .text(" (")
            .then(test)
            .text(")")
    }

    pub fn is_swapped(self) -> bool {
        self.positive != 0
    }

    pub fn label(self, target: usize) -> String {
        (target == self.positive).to_string()
    }
}

pub fn switch(value: Phrase) -> Phrase {
    keyword("switch").text(" (").then(value).text(")")
}
