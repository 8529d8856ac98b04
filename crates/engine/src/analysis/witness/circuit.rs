//! Conditions on what is known before the loop, as a flat list of operations that can be evaluated quickly.
//!
//! Values are followed back through integer arithmetic. What is not computed that way, such as an argument or a load,
//! is an *unknown*, for the search to choose.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::Expr;
use crate::analysis::body::Body;
use crate::analysis::expr::Applied;
use crate::ir::{
    BinaryOp, CastOp, InstId, IntPredicate, Op, Type, Value, mask_to_width, sign_extend,
};

/// How many instructions deep a value is followed.
const MAX_DEPTH: u32 = 16;

/// A position in the circuit. Operands come before their users.
pub type Wire = usize;

pub struct Circuit<'a> {
    body: &'a Body<'a>,
    gates: Vec<Gate>,
    values: FxHashMap<Value, Wire>,
    expressions: FxHashMap<*const Applied, Wire>,
    pub unknowns: Vec<Unknown>,
}

pub struct Unknown {
    pub wire: Wire,
    pub bits: u32,
    pub is_pointer: bool,
}

struct Gate {
    kind: GateKind,
    bits: u32,
    operands: Vec<Wire>,
}

#[derive(Clone, Copy)]
enum GateKind {
    Constant(u128),
    /// By its position in [`Circuit::unknowns`].
    Unknown(usize),
    Binary(BinaryOp),
    Compare(IntPredicate),
    /// The first operand if it compares so with the second, and otherwise the second.
    Extremum(IntPredicate),
    SignExtend,
    /// Truncates, extends with zeros, or changes nothing.
    Resize,
    Select,
    /// A phi at a join: the first operand says which of the others it is.
    Choice,
}

impl<'a> Circuit<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        let (values, expressions) = Default::default();
        Self {
            body,
            gates: Vec::new(),
            values,
            expressions,
            unknowns: Vec::new(),
        }
    }

    pub fn expression(&mut self, expr: &Expr) -> Wire {
        let applied = match expr {
            Expr::Value(value) => return self.value(value),
            Expr::Apply(applied) => applied,
        };
        if let Some(&wire) = self.expressions.get(&Rc::as_ptr(applied)) {
            return wire;
        }
        let operands = applied
            .operands
            .iter()
            .map(|operand| self.expression(operand))
            .collect();
        let wire = self
            .operation(&applied.op, &applied.ty, operands)
            .unwrap_or_else(|| self.unknown(&applied.ty));
        self.expressions.insert(Rc::as_ptr(applied), wire);
        wire
    }

    pub fn value(&mut self, value: &Value) -> Wire {
        self.follow(value, MAX_DEPTH)
    }

    /// The constants that the circuit holds, which are the likeliest bounds of what it tests.
    pub fn constants(&self) -> impl Iterator<Item = i128> + '_ {
        self.gates.iter().filter_map(|gate| match gate.kind {
            GateKind::Constant(bits) => Some(sign_extend(bits, gate.bits)),
            _ => None,
        })
    }

    /// The unknowns that `wire` depends on.
    pub fn support(&self, wire: Wire) -> Vec<usize> {
        let mut is_needed = vec![false; wire + 1];
        is_needed[wire] = true;
        for (position, gate) in self.gates[..=wire].iter().enumerate().rev() {
            if is_needed[position] {
                gate.operands
                    .iter()
                    .for_each(|&operand| is_needed[operand] = true);
            }
        }
        let is_used = |&index: &usize| is_needed.get(self.unknowns[index].wire) == Some(&true);
        (0..self.unknowns.len()).filter(is_used).collect()
    }

    /// The wires that depend on an unknown, in order.
    pub fn reach(&self, unknown: usize) -> Vec<Wire> {
        let mut is_reached = vec![false; self.gates.len()];
        is_reached[self.unknowns[unknown].wire] = true;
        for (wire, gate) in self.gates.iter().enumerate() {
            is_reached[wire] |= gate.operands.iter().any(|&operand| is_reached[operand]);
        }
        is_reached.into_iter().positions(|it| it).collect()
    }

    /// The value of each wire, if the unknowns are `chosen`.
    pub fn evaluate(&self, chosen: &[u128]) -> Vec<u128> {
        let mut wires = vec![0; self.gates.len()];
        self.update(&Vec::from_iter(0..wires.len()), chosen, &mut wires);
        wires
    }

    /// Computes the `stale` ones of `wires` again.
    pub fn update(&self, stale: &[Wire], chosen: &[u128], wires: &mut [u128]) {
        for &wire in stale {
            let gate = &self.gates[wire];
            let operand = |index: usize| wires[gate.operands[index]];
            let operand_bits = || self.gates[gate.operands[0]].bits;
            let result = match gate.kind {
                GateKind::Constant(bits) => bits,
                GateKind::Unknown(index) => chosen[index],
                GateKind::Binary(op) => arithmetic(op, operand(0), operand(1), gate.bits),
                GateKind::Compare(test) => {
                    holds(test, operand(0), operand(1), operand_bits()).into()
                }
                GateKind::Extremum(test) if holds(test, operand(0), operand(1), gate.bits) => {
                    operand(0)
                }
                GateKind::Extremum(_) => operand(1),
                GateKind::SignExtend => sign_extend(operand(0), operand_bits()) as u128,
                GateKind::Resize => operand(0),
                GateKind::Select => operand(if operand(0) == 1 { 1 } else { 2 }),
                GateKind::Choice => operand(1 + operand(0) as usize % (gate.operands.len() - 1)),
            };
            wires[wire] = mask_to_width(result, gate.bits);
        }
    }

    fn follow(&mut self, value: &Value, depth: u32) -> Wire {
        if let Some(&wire) = self.values.get(value) {
            return wire;
        }
        let ty = self.body.function.type_of(value);
        let wire = self
            .computed(value, ty, depth)
            .unwrap_or_else(|| self.unknown(ty));
        self.values.insert(value.clone(), wire);
        wire
    }

    fn computed(&mut self, value: &Value, ty: &Type, depth: u32) -> Option<Wire> {
        let body = self.body;
        if let Some(number) = value.as_unsigned().or(value.is_zero().then_some(0)) {
            return Some(self.add(GateKind::Constant(number), self.width(ty)?, Vec::new()));
        }
        let (op, _, operands) = body.definition(value).filter(|_| depth > 0)?;
        let is_source = matches!(op, Op::Load(_) | Op::Alloca { .. })
            || (matches!(op, Op::Call(_)) && op.intrinsic().is_none())
            || value.as_inst().is_some_and(|inst| self.is_carried(inst));
        if is_source
            || operands
                .iter()
                .any(|operand| self.width(body.function.type_of(operand)).is_none())
        {
            return None;
        }
        let operands = operands
            .iter()
            .map(|operand| self.follow(operand, depth - 1))
            .collect();
        self.operation(op, ty, operands)
    }

    /// Whether it is a phi of a loop's header.
    fn is_carried(&self, inst: InstId) -> bool {
        let Body {
            function,
            cfg,
            dominators,
            ..
        } = self.body;
        let block = cfg.block_of(inst);
        function[inst].is_phi()
            && function[inst]
                .blocks
                .iter()
                .any(|&from| dominators.dominates(block, from))
    }

    fn operation(&mut self, op: &Op, ty: &Type, mut operands: Vec<Wire>) -> Option<Wire> {
        let bits = self.width(ty)?;
        let kind = match op {
            &Op::Binary(op) => GateKind::Binary(op),
            &Op::ICmp(test) => GateKind::Compare(test),
            Op::Cast(CastOp::SExt) => GateKind::SignExtend,
            Op::Cast(_) | Op::Freeze => GateKind::Resize,
            Op::Select => GateKind::Select,
            Op::Phi if !operands.is_empty() => {
                operands.insert(0, self.unknown(&Type::I8));
                GateKind::Choice
            }
            Op::Gep(element) => return self.address(element, bits, &operands),
            _ => GateKind::Extremum(match op.intrinsic()?.name {
                "smin" => IntPredicate::Slt,
                "smax" => IntPredicate::Sgt,
                "umin" => IntPredicate::Ult,
                "umax" => IntPredicate::Ugt,
                _ => return None,
            }),
        };
        Some(self.add(kind, bits, operands))
    }

    /// A `getelementptr`, as additions and multiplications.
    fn address(&mut self, element: &Type, bits: u32, operands: &[Wire]) -> Option<Wire> {
        let module = self.body.module;
        let (&base, indices) = operands.split_first()?;
        let mut address = base;
        let mut ty = element;
        for (position, &index) in indices.iter().enumerate() {
            let offset = match (module.resolve(ty), self.gates[index].kind) {
                (Type::Struct(record), GateKind::Constant(field)) if position > 0 => {
                    ty = record.fields.get(field as usize)?;
                    let offset = module.field_offset(record, field as usize)?;
                    self.add(GateKind::Constant(offset.into()), bits, Vec::new())
                }
                (aggregate, _) => {
                    ty = if position == 0 {
                        ty
                    } else {
                        aggregate.member(0)?
                    };
                    let count = self.add(GateKind::SignExtend, bits, vec![index]);
                    let size = self.add(
                        GateKind::Constant(module.alloc_size(ty)?.into()),
                        bits,
                        Vec::new(),
                    );
                    self.add(GateKind::Binary(BinaryOp::Mul), bits, vec![count, size])
                }
            };
            address = self.add(GateKind::Binary(BinaryOp::Add), bits, vec![address, offset]);
        }
        Some(address)
    }

    fn unknown(&mut self, ty: &Type) -> Wire {
        let bits = self.width(ty).unwrap_or(u128::BITS);
        let wire = self.add(GateKind::Unknown(self.unknowns.len()), bits, Vec::new());
        self.unknowns.push(Unknown {
            wire,
            bits,
            is_pointer: ty.is_ptr(),
        });
        wire
    }

    fn add(&mut self, kind: GateKind, bits: u32, operands: Vec<Wire>) -> Wire {
        self.gates.push(Gate {
            kind,
            bits,
            operands,
        });
        self.gates.len() - 1
    }

    fn width(&self, ty: &Type) -> Option<u32> {
        let bits = match *ty {
            Type::Ptr(space) => self.body.module.layout.index_bits(space),
            _ => ty.int_bits()?,
        };
        (1..=u128::BITS).contains(&bits).then_some(bits)
    }
}

/// What would be poison or undefined is 0.
fn arithmetic(op: BinaryOp, left: u128, right: u128, bits: u32) -> u128 {
    let signed_left = sign_extend(left, bits);
    let signed_right = sign_extend(right, bits);
    let shift = u32::try_from(right).ok().filter(|&shift| shift < bits);
    let result = match op {
        BinaryOp::Add => Some(left.wrapping_add(right)),
        BinaryOp::Sub => Some(left.wrapping_sub(right)),
        BinaryOp::Mul => Some(left.wrapping_mul(right)),
        BinaryOp::UDiv => left.checked_div(right),
        BinaryOp::URem => left.checked_rem(right),
        BinaryOp::SDiv => signed_left
            .checked_div(signed_right)
            .map(i128::cast_unsigned),
        BinaryOp::SRem => signed_left
            .checked_rem(signed_right)
            .map(i128::cast_unsigned),
        BinaryOp::Shl => shift.map(|shift| left << shift),
        BinaryOp::LShr => shift.map(|shift| left >> shift),
        BinaryOp::AShr => shift.map(|shift| (signed_left >> shift).cast_unsigned()),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => None,
    };
    result.unwrap_or(0)
}

fn holds(test: IntPredicate, left: u128, right: u128, bits: u32) -> bool {
    use IntPredicate::*;
    let order = if test.is_signed() {
        sign_extend(left, bits).cmp(&sign_extend(right, bits))
    } else {
        left.cmp(&right)
    };
    match test {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
    }
}
