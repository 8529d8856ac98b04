//! The parts of a definition's notation. The printer fills them in, and the reader of plan files matches them.

use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::{Definition, Role};
use crate::analysis::{ReductionOp, Stepping};
use crate::ir::{Access, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Slot {
    /// What stands outside the braces.
    #[strum(disabled)]
    Text(&'static str),
    /// The operand with this role.
    #[strum(disabled)]
    Operand(Role),
    /// The one with this name among [`Kind::parameters`](super::Kind::parameters).
    #[strum(disabled)]
    Parameter(&'static str),
    /// `ir<%x> = `, if there is a result.
    Result,
    Word,
    Flags,
    /// LLVM's class of recipe for this form, such as `WIDEN` or `REPLICATE`.
    Class,
    /// All of them, and then the length and the mask.
    Operands,
    /// The length and the mask, each after a comma.
    Limits,
    /// `, ir<1>`, unless it is the first part.
    Part,
    Type,
    Predicate,
    /// `reduce.add`
    Reduction,
    Callee,
    Variant,
    Expression,
    /// `a b/m`
    Arms,
    /// How many fields a record has.
    Factor,
    /// `%x`
    Source,
    /// ` [ a, then ], [ b, else ]`
    Edges,
    /// A header phi's first value, and its next.
    Carried,
    /// The value that a replicate region computes.
    Guarded,
    /// The edges that a phi has in the scalar function.
    ScalarEdges,
    /// ` (extra operand: a from middle.block)`
    ExtraEdges,
}

impl Definition {
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let named = |name: &'static str| {
            let operand = || name.parse().map(Slot::Operand);
            name.parse()
                .or_else(|_| operand())
                .unwrap_or(Slot::Parameter(name))
        };
        let pieces = self.notation.trim_start().split(['{', '}']).enumerate();
        pieces
            .map(move |(position, piece)| {
                if position % 2 == 0 {
                    Slot::Text(piece)
                } else {
                    named(piece)
                }
            })
            .filter(|&slot| slot != Slot::Text(""))
    }

    pub fn has_slot(&self, slot: Slot) -> bool {
        self.slots().any(|own| own == slot)
    }

    /// How far it stands in from the other recipes.
    pub fn indent(&self) -> u32 {
        (self.notation.len() - self.notation.trim_start().len()) as u32
    }
}

/// A field of a [`Kind`](super::Kind), to be printed or to be read.
pub enum Parameter<'a> {
    Number(&'a mut u32),
    Stride(&'a mut i64),
    Switch(&'a mut bool),
    Element(&'a mut Type),
    Alignment(&'a mut Access),
    Stepping(&'a mut Stepping),
    Reduction(&'a mut ReductionOp),
    /// Which fields of a record are no gaps.
    Fields(&'a mut Rc<[bool]>),
    /// The way to a field of an aggregate.
    Path(&'a mut Rc<[u32]>),
}

impl fmt::Display for Parameter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Stride(stride) => stride.fmt(f),
            Self::Switch(is_on) => f.write_str(if **is_on { "yes" } else { "no" }),
            Self::Element(ty) => ty.fmt(f),
            Self::Alignment(access) => match access.align {
                Some(bytes) => bytes.fmt(f),
                None => f.write_str("natural"),
            },
            Self::Stepping(Stepping::Int) => f.write_str("integer"),
            Self::Stepping(Stepping::Pointer) => f.write_str("pointer"),
            Self::Stepping(Stepping::Float(op, flags)) => write!(f, "{}{flags}", op.keyword()),
            Self::Reduction(op) => f.write_str(op.name()),
            Self::Fields(fields) => fields
                .iter()
                .positions(|&is_there| is_there)
                .format(" ")
                .fmt(f),
            Self::Path(path) => path.iter().try_for_each(|index| write!(f, ", ir<{index}>")),
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::Slot;
    use crate::vplan::Kind;

    #[test]
    fn each_notation_names_what_its_kind_has() {
        for mut kind in Kind::iter() {
            for &form in kind.definition(crate::vplan::Form::Widen).forms {
                let definition = kind.definition(form);
                for slot in definition.slots() {
                    let is_there = match slot {
                        Slot::Operand(role) => {
                            definition.operands.iter().any(|&(own, _)| own == role)
                        }
                        Slot::Parameter(name) => {
                            kind.parameters().iter().any(|&(own, _)| own == name)
                        }
                        _ => true,
                    };
                    assert!(is_there, "{kind:?} has no {slot:?}");
                }
            }
        }
    }
}
