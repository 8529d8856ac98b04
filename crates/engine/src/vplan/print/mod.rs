//! Prints a plan as LLVM does.
//!
//! A plan becomes rows of pieces, in which values are still ids. Text, graph and DOT are all made from those, and
//! two rows are equal even if the numbering of `vp<%N>` has moved between them.

mod class;
mod listing;
mod names;
mod recipe;

use std::fmt;

pub use class::class_of;
pub use listing::{block_rows, listing, listing_with, live_in_rows};
pub use names::{Names, stands_for_source};
pub use recipe::{PACKED, REPEATS_IF_TRUE, recipe_rows};

use super::{BlockId, Plan, RegionId, ValueId};
use crate::ir::Function;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(String),
    /// Such as `WIDEN`.
    Recipe(&'static str),
    Opcode(String),
    Def(ValueId),
    Use(ValueId),
    Block(BlockId),
    Region(RegionId),
}

/// What a row defines or opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Value(ValueId),
    Block(BlockId),
    Region(RegionId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row {
    pub subject: Option<Subject>,
    pub indent: u32,
    pub pieces: Vec<Piece>,
}

impl Row {
    fn about(subject: Subject) -> Self {
        Self {
            subject: Some(subject),
            ..Self::default()
        }
    }

    fn with(mut self, piece: Piece) -> Self {
        self.pieces.push(piece);
        self
    }

    fn text(mut self, text: impl fmt::Display) -> Self {
        let text = text.to_string();
        match self.pieces.last_mut() {
            Some(Piece::Text(last)) => last.push_str(&text),
            _ if text.is_empty() => {}
            _ => self.pieces.push(Piece::Text(text)),
        }
        self
    }

    /// The pieces, with commas between them.
    fn list(self, pieces: impl IntoIterator<Item = Piece>) -> Self {
        let separated =
            |row: Self, (index, piece)| row.text(if index == 0 { "" } else { ", " }).with(piece);
        pieces.into_iter().enumerate().fold(self, separated)
    }

    fn indented(self, by: u32) -> Self {
        Self {
            indent: if self.pieces.is_empty() {
                0
            } else {
                self.indent + by
            },
            ..self
        }
    }
}

impl Plan {
    /// `function` is the scalar function that the plan refers to.
    pub fn display<'a>(&'a self, function: &'a Function) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            let names = Names::new(self, function);
            for row in listing(self, function) {
                writeln!(f, "{}", names.row(&row))?;
            }
            Ok(())
        })
    }
}
