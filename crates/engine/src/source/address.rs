//! Takes an address apart: a base, some indices that are each worth so many bytes, and a constant.

use super::operators::is_unwritten_conversion;
use super::{Binding, Phrase, Shape, Sign, Term, Words};
use crate::ir::{BinaryOp, Op, Type};

pub struct Address<'t> {
    pub base: &'t Term,
    /// The bytes that are added before the first index is.
    pub lead: i128,
    pub indices: Vec<Index<'t>>,
    /// The bytes that are added after that.
    pub offset: i128,
    /// It steps over records, or into one.
    pub has_records: bool,
}

#[derive(Clone, Copy)]
pub struct Index<'t> {
    pub term: &'t Term,
    /// The size of what it steps over, as the IR has it.
    pub unit: i128,
    /// What one more of it adds to the address.
    pub bytes: i128,
}

impl<'t> Address<'t> {
    pub fn constant(&self) -> i128 {
        self.lead.wrapping_add(self.offset)
    }

    /// Whether all of it is in whole elements of this size.
    pub fn is_in(&self, size: i128) -> bool {
        self.constant() % size == 0 && self.indices.iter().all(|index| index.bytes % size == 0)
    }

    fn add_bytes(&mut self, bytes: i128) {
        let sum = if self.indices.is_empty() {
            &mut self.lead
        } else {
            &mut self.offset
        };
        *sum = sum.wrapping_add(bytes);
    }

    fn add_index(&mut self, term: &'t Term, unit: i128) {
        if let Some(number) = term.as_signed() {
            return self.add_bytes(number.wrapping_mul(unit));
        }
        let (term, factor, constant) = match term.operation() {
            Some((Op::Binary(op), [left, right])) => {
                match (op, left.as_signed(), right.as_signed()) {
                    // The optimizer steps over bytes where it can fold a factor into the element's size.
                    (BinaryOp::Shl, _, Some(bits @ 0..32)) if unit == 1 => (left, 1 << bits, 0),
                    (BinaryOp::Mul, _, Some(factor)) if unit == 1 && factor != 0 => {
                        (left, factor, 0)
                    }
                    (BinaryOp::Sub, Some(0), _) => (right, -1, 0),
                    (BinaryOp::Xor, _, Some(-1)) => (left, -1, -1),
                    _ => (term, 1, 0),
                }
            }
            _ => (term, 1, 0),
        };
        let bytes = unit * factor;
        self.indices.push(Index { term, unit, bytes });
        self.add_bytes(unit * constant);
    }
}

impl Words<'_> {
    pub(super) fn take_apart<'t>(&self, pointer: &'t Term) -> Address<'t> {
        let whole = Address {
            base: pointer,
            lead: 0,
            indices: Vec::new(),
            offset: 0,
            has_records: false,
        };
        let Some((Op::Gep(element), [base, indices @ ..])) = pointer.operation() else {
            return whole;
        };
        let mut address = self.take_apart(base);
        let mut ty = self.module.resolve(element);
        for (position, index) in indices.iter().enumerate() {
            match ty {
                Type::Struct(body) if position > 0 => {
                    let field = index.as_signed().unwrap_or(0) as usize;
                    address.add_bytes(self.module.field_offset(body, field).unwrap_or(0).into());
                    ty = self.module.resolve(body.fields.get(field).unwrap_or(ty));
                    continue;
                }
                Type::Array(_, inner) | Type::Vector(_, inner) if position > 0 => {
                    ty = self.module.resolve(inner)
                }
                _ => {}
            }
            address.has_records |= matches!(ty, Type::Struct(_));
            address.add_index(index, self.size_of(ty));
        }
        address
    }

    /// In bytes, and never zero.
    pub(super) fn size_of(&self, ty: &Type) -> i128 {
        self.module.alloc_size(ty).unwrap_or(1).max(1).into()
    }

    /// `2 * i + j - 1`, from indices whose bytes are multiples of `unit`, and a number of units.
    pub(super) fn spell_sum(&self, indices: &[Index], unit: i128, constant: i128) -> Phrase {
        let scaled = indices.iter().map(|index| {
            let factor = index.bytes / unit;
            let phrase = match factor.unsigned_abs() {
                1 => self.spell_index(index.term),
                times => {
                    Phrase::number(times).infix("*", Binding::Product, self.spell_index(index.term))
                }
            };
            (factor < 0, phrase)
        });
        let number = (constant != 0 || indices.is_empty())
            .then(|| (constant < 0, Phrase::number(constant.unsigned_abs())));
        let add = |sum: Option<Phrase>, (is_negative, phrase): (bool, Phrase)| {
            Some(match (sum, is_negative) {
                (None, false) => phrase,
                (None, true) => phrase.prefixed("-"),
                (Some(sum), false) => sum.infix("+", Binding::Sum, phrase),
                (Some(sum), true) => sum.infix("-", Binding::Sum, phrase),
            })
        };
        scaled.chain(number).fold(None, add).unwrap_or_default()
    }

    /// The optimizer widens the arithmetic of a subscript where that changes nothing, so it goes without casts.
    fn spell_index(&self, index: &Term) -> Phrase {
        self.spell(&self.unwidened(index))
    }

    fn unwidened(&self, term: &Term) -> Term {
        match &term.shape {
            Shape::Apply(op @ Op::Binary(_), flags, operands) => Term {
                shape: Shape::Apply(
                    op.clone(),
                    *flags,
                    operands.iter().map(|it| self.unwidened(it)).collect(),
                ),
                ..term.clone()
            },
            _ if is_unwritten_conversion(term) => Term {
                sign: if term.sign == Sign::NotNegative {
                    term.sign
                } else {
                    Sign::Signed
                },
                ..Term::said(self.spell(term), &term.ty)
            },
            _ => term.clone(),
        }
    }
}
