//! What the loop's `!llvm.loop` metadata asks for.

use crate::ir::{Function, InstId, Metadata, Module, Op, Value};

#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub enable: Option<bool>,
    pub width: Option<u32>,
    pub scalable: Option<bool>,
    pub interleave: Option<u32>,
    pub fold_tail: Option<bool>,
    pub is_vectorized: bool,
    /// Transforms that are not asked for by name are off.
    pub only_if_forced: bool,
}

impl Hints {
    /// `backedge` is the branch that carries the metadata.
    pub fn read(module: &Module, function: &Function, backedge: InstId) -> Self {
        let mut hints = Self::default();
        let properties = function[backedge]
            .attachment("llvm.loop")
            .map_or(&[][..], |node| module.tuple(node));
        for property in properties {
            let Some((name, number)) = Self::property(module, property) else {
                continue;
            };
            // A switch is `enable` with an `i1`, or in newer IR one word: `enable` or `disable`.
            let switch = Some(number != Some(0) && !name.ends_with(".disable"));
            let factor = number
                .and_then(|number| u32::try_from(number).ok())
                .filter(|n| n.is_power_of_two() && *n <= 64);
            match name {
                "vectorize.enable" | "vectorize.disable" => hints.enable = switch,
                "vectorize.width" => hints.width = factor,
                "vectorize.scalable.enable" | "vectorize.scalable.disable" => {
                    hints.scalable = switch
                }
                "vectorize.predicate.enable" | "vectorize.predicate.disable" => {
                    hints.fold_tail = switch
                }
                "interleave.count" => hints.interleave = factor.filter(|&count| count <= 16),
                "isvectorized" => hints.is_vectorized = switch == Some(true),
                "disable_nonforced" => hints.only_if_forced = true,
                _ => {}
            }
        }
        hints
    }

    /// The hints on whichever branch goes back to `header`.
    pub fn of_loop(module: &Module, function: &Function, natural: &super::Loop) -> Self {
        let branches = natural
            .blocks
            .iter()
            .map(|&block| function.terminator(block));
        let mut backedges = branches.filter(|&branch| {
            matches!(function[branch].op, Op::Br | Op::CondBr | Op::Switch)
                && function[branch].blocks.contains(&natural.header)
        });
        backedges.next().map_or_else(Self::default, |backedge| {
            Self::read(module, function, backedge)
        })
    }

    /// A property's name after `llvm.loop.`, and its number.
    pub fn property<'a>(
        module: &'a Module,
        property: &'a Metadata,
    ) -> Option<(&'a str, Option<u128>)> {
        let [Metadata::String(name), arguments @ ..] = module.tuple(property) else {
            return None;
        };
        let number = match arguments {
            [Metadata::Value(value)] => Value::as_unsigned(value),
            _ => None,
        };
        Some((name.strip_prefix("llvm.loop.")?, number))
    }

    pub fn asks_for_vectors(&self) -> bool {
        self.enable == Some(true)
            || (self.enable.is_none() && self.width.is_some_and(|width| width > 1))
    }
}
