//! From a value to its polynomial.

use super::{Affine, Atom, Extremum, MAX_DEPTH, MAX_WEIGHT, Poly, Scev, Sign, Varies};
use crate::ir::{BinaryOp, CastOp, ConstantKind, Flags, InstId, IntPredicate, Op, Type, Value};

impl Scev<'_> {
    /// `None` for a value that is neither an integer nor a pointer.
    pub fn of(&mut self, value: &Value) -> Option<Poly> {
        let bits = self.width(self.body.function.type_of(value))?;
        match value.as_const().map(|constant| &constant.kind) {
            Some(&ConstantKind::Int(number)) => return Some(Poly::constant(bits, number as i128)),
            Some(ConstantKind::Zero) => return Some(Poly::constant(bits, 0)),
            _ if self.units.contains(value) => return Some(Poly::constant(bits, 1)),
            _ => {}
        }
        if let Some(known) = self.values.get(value) {
            return Some(known.clone());
        }
        let poly = (self.deeper(|scev| scev.evaluate(value, bits)))
            .filter(|poly| {
                self.weight(poly) <= MAX_WEIGHT && !self.hides_masked_operand(value, poly)
            })
            .unwrap_or_else(|| self.opaque(value, bits));
        self.values.insert(value.clone(), poly.clone());
        Some(poly)
    }

    /// `value` as an atom, whatever else is known of it.
    pub fn opaque(&mut self, value: &Value, bits: u32) -> Poly {
        self.wrap(bits, Atom::Value(value.clone()))
    }

    pub(super) fn deeper(&mut self, look: impl FnOnce(&mut Self) -> Option<Poly>) -> Option<Poly> {
        self.depth += 1;
        let found = if self.depth <= MAX_DEPTH {
            look(self)
        } else {
            None
        };
        self.depth -= 1;
        found
    }

    /// `x - x` is not zero in a lane where `x`, say a masked load, is poison.
    fn hides_masked_operand(&mut self, value: &Value, poly: &Poly) -> bool {
        let body = self.body;
        let Some(inst) = body
            .inst_inside(value)
            .filter(|&inst| !body.function[inst].is_phi())
        else {
            return false;
        };
        if body.is_unconditional(body.cfg.block_of(inst))
            || self.varies(poly).contains(Varies::UNKNOWN)
        {
            return false;
        }
        body.function[inst].operands.iter().any(|operand| {
            let operand = self.deeper(|scev| scev.of(operand));
            operand.is_none_or(|operand| self.varies(&operand).contains(Varies::UNKNOWN))
        })
    }

    fn evaluate(&mut self, value: &Value, bits: u32) -> Option<Poly> {
        let body = self.body;
        let (op, flags, operands) = body.definition(value)?;
        let flags = self.trust.flags(body, value, flags);
        match (op, operands) {
            (Op::Phi, _) => self.phi(body.inst_inside(value)?),
            (&Op::Binary(op), [left, right]) => self.binary(value, op, flags, left, right),
            (&Op::Cast(cast), [source]) => self.cast(value, cast, flags, source, bits),
            (Op::Gep(ty), [base, indices @ ..]) => {
                Some(self.of(base)?.add(&self.gep_offset(ty, indices, bits)?))
            }
            (Op::Select, [condition, a, b]) => self.select(condition, a, b),
            (Op::Call(call), [a, b]) => {
                let name = call.intrinsic()?.name;
                let kind = Extremum::ALL
                    .into_iter()
                    .find(|kind| kind.intrinsic() == name)?;
                let a = self.of(a)?;
                let b = self.of(b)?;
                Some(self.extremum(kind, &a, &b))
            }
            _ => None,
        }
    }

    fn phi(&mut self, phi: InstId) -> Option<Poly> {
        let body = self.body;
        let inst = &body.function[phi];
        let block = body.cfg.block_of(phi);
        let member = body.loop_of(block)?;
        if block == member.header {
            let Some(step) = self.steps.get(&phi).cloned() else {
                return self.trailing.get(&phi).cloned();
            };
            let start = self.of(body.phi_inputs(member, phi)[0])?;
            return Some(self.recurrence(&Affine { start, step }, block));
        }
        let first = self.of(inst.operands.first()?)?;
        let leaves_inner_loop = body.loop_of(*inst.blocks.first()?)?.header != member.header;
        let is_lost = leaves_inner_loop
            && self
                .varies(&first)
                .intersects(Varies::INNER_ITERATION | Varies::UNKNOWN);
        (!is_lost
            && inst
                .operands
                .iter()
                .all(|input| self.of(input).as_ref() == Some(&first)))
        .then_some(first)
    }

    fn binary(
        &mut self,
        value: &Value,
        op: BinaryOp,
        flags: Flags,
        left: &Value,
        right: &Value,
    ) -> Option<Poly> {
        use BinaryOp::*;
        let mut a = self.of(left)?;
        let mut b = self.of(right)?;
        if op.is_commutative() && a.as_signed().is_some() {
            (a, b) = (b, a);
        }
        let bits = a.bits();
        let shift = b
            .as_unsigned()
            .filter(|&by| by < bits.min(127).into())
            .map(|by| by as u32);
        // Any other division may be predicated, and then has no value in the lanes that skip it.
        let divides_safely =
            right.as_signed().is_some_and(|by| by > 0) || self.trust.is_invariant(self.body, value);
        Some(match op {
            Add => a.add(&b),
            Or if flags.contains(Flags::DISJOINT) => a.add(&b),
            And | Or if a == b => a,
            Sub => a.sub(&b),
            Mul => self.mul(&a, &b),
            Shl => a.times(1 << shift?),
            LShr => self.shift_right(&a, shift?, Sign::Unsigned)?,
            AShr => self.shift_right(&a, shift?, Sign::Signed)?,
            UDiv if divides_safely => self.udiv(&a, &b),
            URem if divides_safely && b.as_unsigned().is_some_and(u128::is_power_of_two) => {
                self.urem(&a, &b)
            }
            SDiv if divides_safely
                && b.as_signed()? > 0
                && self.range(&a, Sign::Signed).low >= 0 =>
            {
                self.udiv(&a, &b)
            }
            And => self.mask(&a, b.as_unsigned()?)?,
            Xor if b.as_signed()? == -1 => b.sub(&a),
            Xor if b.as_signed()? == Sign::Signed.least(bits) => a.add(&b),
            Or | Xor
                if b.as_unsigned()?
                    .checked_shr(a.fixed_low_bits())
                    .unwrap_or(0)
                    == 0 =>
            {
                let offset = if op == Or {
                    a.offset() | b.offset()
                } else {
                    a.offset() ^ b.offset()
                };
                a.without_offset().plus(offset)
            }
            _ => return None,
        })
    }

    fn shift_right(&mut self, poly: &Poly, by: u32, sign: Sign) -> Option<Poly> {
        let bits = poly.bits();
        if let Some(high) = poly.divide_coefficients(1 << by) {
            let high = self.truncate(&high, bits - by);
            return Some(self.resize(&high, sign, bits));
        }
        (sign == Sign::Unsigned || self.range(poly, sign).low >= 0)
            .then(|| self.udiv(poly, &Poly::constant(bits, 1 << by)))
    }

    /// `poly & mask`, for a mask whose ones stand together.
    fn mask(&mut self, poly: &Poly, mask: u128) -> Option<Poly> {
        let bits = poly.bits();
        let low = mask.trailing_zeros();
        if poly.fixed_low_bits() >= 128 - mask.leading_zeros() {
            return Some(Poly::constant(bits, poly.offset() & mask as i128));
        }
        if low > 126 || (mask >> low).trailing_ones() != mask.count_ones() {
            return None;
        }
        let shifted = self.shift_right(poly, low, Sign::Unsigned)?;
        let is_to_the_top = low + mask.count_ones() == bits;
        let field = if is_to_the_top {
            shifted
        } else {
            self.low_bits(&shifted, mask.count_ones(), bits)
        };
        Some(field.times(1 << low))
    }

    fn cast(
        &mut self,
        value: &Value,
        cast: CastOp,
        flags: Flags,
        source: &Value,
        bits: u32,
    ) -> Option<Poly> {
        let body = self.body;
        let is_plain = [value, source]
            .iter()
            .all(|end| body.is_plain_number(body.function.type_of(end)));
        let sign = match cast {
            CastOp::SExt => Sign::Signed,
            CastOp::ZExt => self.sign_of_zext(source, flags),
            CastOp::Trunc | CastOp::Bitcast => Sign::Unsigned,
            CastOp::PtrToInt | CastOp::PtrToAddr if is_plain => Sign::Unsigned,
            // Lanes that make their pointers from integers need not point into the same object.
            CastOp::IntToPtr if is_plain && self.trust.is_invariant(body, source) => Sign::Unsigned,
            _ => return None,
        };
        self.converted(source, sign, bits)
    }

    /// With `nneg` either reading is right, and a counter is more often known not to wrap as a signed number.
    pub(super) fn sign_of_zext(&mut self, source: &Value, flags: Flags) -> Sign {
        let is_counter = flags.contains(Flags::NNEG) && !self.trust.is_invariant(self.body, source);
        if is_counter && self.by_flags(source, Sign::Signed).is_some() {
            Sign::Signed
        } else {
            Sign::Unsigned
        }
    }

    fn converted(&mut self, value: &Value, sign: Sign, bits: u32) -> Option<Poly> {
        let poly = self.of(value)?;
        let wide = if poly.bits() < bits {
            self.exact(value, sign)?
        } else {
            poly
        };
        Some(self.truncate(&wide, bits))
    }

    pub(super) fn gep_offset(&mut self, ty: &Type, indices: &[Value], bits: u32) -> Option<Poly> {
        let module = self.body.module;
        let mut ty = ty;
        let mut offset = Poly::constant(bits, 0);
        for (position, index) in indices.iter().enumerate() {
            if position > 0 {
                match module.resolve(ty) {
                    Type::Struct(fields) => {
                        let field = usize::try_from(index.as_unsigned()?).ok()?;
                        offset = offset.plus(module.field_offset(fields, field)?.into());
                        ty = fields.fields.get(field)?;
                        continue;
                    }
                    Type::Array(_, element) => ty = element,
                    Type::Vector(_, element)
                        if module.size_in_bits(element)? == 8 * module.alloc_size(element)? =>
                    {
                        ty = element;
                    }
                    _ => return None,
                }
            }
            offset = offset.add_scaled(
                &self.converted(index, Sign::Signed, bits)?,
                module.alloc_size(ty)?.into(),
            );
        }
        Some(offset)
    }

    fn select(&mut self, condition: &Value, if_true: &Value, if_false: &Value) -> Option<Poly> {
        use IntPredicate::*;
        let a = self.of(if_true)?;
        let b = self.of(if_false)?;
        if a == b || condition.as_unsigned().is_some() {
            return Some(if condition.as_unsigned() == Some(0) {
                b
            } else {
                a
            });
        }
        let (&Op::ICmp(predicate), _, [left, right]) = self.body.definition(condition)? else {
            return None;
        };
        if !self.body.function.type_of(left).is_int() {
            return None;
        }
        let left = self.of(left)?;
        let right = self.of(right)?;
        // `l > r ? l + d : r + d` is `max(l, r) + d`.
        let orders = [
            (predicate, &left, &right),
            (predicate.swapped(), &right, &left),
        ];
        let (predicate, added) = orders.into_iter().find_map(|(predicate, first, second)| {
            let added = a
                .sub(first)
                .as_signed()
                .filter(|_| first.bits() == a.bits())?;
            (b == second.plus(added)).then_some((predicate, added))
        })?;
        let kind = match predicate {
            Ugt | Uge | Sgt | Sge => Extremum::max(Sign::of(predicate)),
            Ult | Ule | Slt | Sle => Extremum::min(Sign::of(predicate)),
            Eq | Ne => return None,
        };
        Some(self.extremum(kind, &left, &right).plus(added))
    }
}
