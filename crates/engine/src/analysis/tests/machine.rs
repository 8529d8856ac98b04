//! Runs the generator's loops and notes what they do. It shares no code with the analyses that it checks.

use rustc_hash::FxHashMap;

use crate::analysis::{CanonicalLoop, Exit, Expr};
use crate::ir::{
    BinaryOp, CastOp, Flags, Function, InstId, IntPredicate, Module, Op, Type, Value,
    mask_to_width, sign_extend,
};

pub const TABLE: u128 = 1 << 30;

/// `None` is poison.
pub type Bits = Option<u128>;

#[derive(Clone)]
pub struct Machine<'a> {
    module: &'a Module,
    function: &'a Function,
    arguments: &'a [Bits],
    values: Vec<Bits>,
    heeds_flags: bool,
}

#[derive(Default)]
pub struct Iteration {
    /// The header's phis.
    pub phis: FxHashMap<InstId, Bits>,
    /// Of the accesses that ran, in order.
    pub touched: Vec<(InstId, u128)>,
    /// Of all accesses, as a vector loop computes them: without flags, and in skipped blocks too.
    pub addresses: FxHashMap<InstId, Bits>,
}

pub struct Run<'a> {
    pub at_preheader: Machine<'a>,
    pub iterations: Vec<Iteration>,
    /// `None` if the loop was stopped.
    pub exit: Option<Exit>,
}

/// `None` if the loop is not entered, or the behaviour is undefined.
pub fn run<'a>(
    module: &'a Module,
    function: &'a Function,
    shape: &CanonicalLoop,
    arguments: &'a [Bits],
    most: usize,
) -> Option<Run<'a>> {
    let mut machine = Machine {
        module,
        function,
        arguments,
        values: vec![None; function.insts.len()],
        heeds_flags: true,
    };
    let mut from = function.entry();
    let mut block = function.entry();
    let mut iterations = Vec::<Iteration>::new();
    let mut entered = None;
    let exit = loop {
        let phis: FxHashMap<_, _> = function
            .phis(block)
            .map(|phi| (phi, machine.value(function[phi].incoming(from).unwrap())))
            .collect();
        phis.iter()
            .for_each(|(phi, value)| machine.values[phi.as_u32() as usize] = *value);
        if block == shape.header {
            if iterations.len() == most {
                break None;
            }
            let (_, wide) = entered.get_or_insert_with(|| {
                (
                    machine.clone(),
                    Machine {
                        heeds_flags: false,
                        ..machine.clone()
                    },
                )
            });
            let next: Vec<_> = phis
                .keys()
                .map(|&phi| (phi, wide.value(function[phi].incoming(from).unwrap())))
                .collect();
            next.into_iter()
                .for_each(|(phi, value)| wide.values[phi.as_u32() as usize] = value);
            let insts = shape
                .blocks
                .iter()
                .flat_map(|&block| &function[block].insts);
            let addresses = insts
                .filter_map(|&inst| Some((inst, wide.execute(inst)?)))
                .collect();
            iterations.push(Iteration {
                phis,
                touched: Vec::new(),
                addresses,
            });
        }
        for &inst in &function[block].insts {
            if let Some(address) = machine.execute(inst) {
                iterations.last_mut()?.touched.push((inst, address?));
            }
        }
        let branch = &function[function.terminator(block)];
        let taken = if branch.op == Op::CondBr {
            1 - machine.value(&branch.operands[0])? as usize
        } else {
            0
        };
        from = block;
        block = *branch.blocks.get(taken)?;
        if let Some(&exit) = shape
            .exits
            .iter()
            .find(|&&exit| exit == Exit { from, to: block })
        {
            break Some(exit);
        }
    };
    Some(Run {
        at_preheader: entered?.0,
        iterations,
        exit,
    })
}

fn width(ty: &Type) -> u32 {
    ty.int_bits().unwrap_or(64)
}

impl Machine<'_> {
    pub fn value(&self, value: &Value) -> Bits {
        match value {
            Value::Inst(inst) => self.values[inst.as_u32() as usize],
            Value::Arg(index) => self.arguments[*index as usize],
            Value::Const(_) => value.as_unsigned().or(Some(TABLE)),
        }
    }

    pub fn evaluate(&self, expr: &Expr) -> Bits {
        match expr {
            Expr::Value(value) => self.value(value),
            Expr::Apply(applied) => {
                let operands: Vec<_> = applied
                    .operands
                    .iter()
                    .map(|operand| (self.evaluate(operand), width(operand.ty(self.function))))
                    .collect();
                self.apply(&applied.op, Flags::empty(), width(&applied.ty), &operands)
            }
        }
    }

    /// Gives the address, for an access.
    fn execute(&mut self, id: InstId) -> Option<Bits> {
        let inst = &self.function[id];
        if !inst.is_phi() && inst.name.is_some() {
            let operands: Vec<_> = inst
                .operands
                .iter()
                .map(|operand| (self.value(operand), width(self.function.type_of(operand))))
                .collect();
            let flags = if self.heeds_flags {
                inst.flags
            } else {
                Flags::empty()
            };
            self.values[id.as_u32() as usize] =
                self.apply(&inst.op, flags, width(&inst.ty), &operands);
        }
        inst.address().map(|address| self.value(address))
    }

    fn apply(&self, op: &Op, flags: Flags, bits: u32, operands: &[(Bits, u32)]) -> Bits {
        match op {
            Op::Freeze => return operands[0].0.or(Some(mask_to_width(0x55, bits))),
            Op::Select => return operands[2 - operands[0].0? as usize].0,
            Op::Binary(op) if op.is_int_division() => {
                assert!(operands[1].0.is_some_and(|divisor| divisor != 0))
            }
            _ => {}
        }
        let read = |index: usize| {
            operands[index]
                .0
                .map(|value| (value as i128, sign_extend(value, operands[index].1)))
        };
        let (a, signed_a) = read(0)?;
        let (b, signed_b) = read(operands.len() - 1)?;
        // What an operation gives without wrapping, on the unsigned and on the signed reading of its operands.
        let checked = |unsigned: i128, signed: i128| {
            let result = mask_to_width(unsigned as u128, bits);
            let is_broken = (flags.contains(Flags::NUW) && result as i128 != unsigned)
                || (flags.contains(Flags::NSW) && sign_extend(result, bits) != signed);
            (!is_broken).then_some(unsigned)
        };
        let result = match op {
            Op::Binary(op) => match op {
                BinaryOp::Add => checked(a + b, signed_a + signed_b)?,
                BinaryOp::Sub => checked(a - b, signed_a - signed_b)?,
                BinaryOp::Mul => checked(a.wrapping_mul(b), signed_a * signed_b)?,
                BinaryOp::Shl => checked(a << b, signed_a << b)?,
                BinaryOp::LShr => a >> b,
                BinaryOp::AShr => signed_a >> b,
                BinaryOp::UDiv => a / b,
                BinaryOp::URem => a % b,
                BinaryOp::SDiv => signed_a / signed_b,
                BinaryOp::SRem => signed_a % signed_b,
                BinaryOp::And => a & b,
                BinaryOp::Or => {
                    Some(a | b).filter(|_| !flags.contains(Flags::DISJOINT) || a & b == 0)?
                }
                _ => a ^ b,
            },
            Op::Cast(CastOp::SExt) => signed_a,
            Op::Cast(_) => {
                checked(a, signed_a).filter(|_| !flags.contains(Flags::NNEG) || signed_a >= 0)?
            }
            Op::ICmp(predicate) => {
                let order = if predicate.is_signed() {
                    signed_a.cmp(&signed_b)
                } else {
                    a.cmp(&b)
                };
                i128::from(match predicate {
                    IntPredicate::Eq => order.is_eq(),
                    IntPredicate::Ne => order.is_ne(),
                    IntPredicate::Ult | IntPredicate::Slt => order.is_lt(),
                    IntPredicate::Ule | IntPredicate::Sle => order.is_le(),
                    IntPredicate::Ugt | IntPredicate::Sgt => order.is_gt(),
                    IntPredicate::Uge | IntPredicate::Sge => order.is_ge(),
                })
            }
            Op::Gep(element) => a + signed_b * i128::from(self.module.alloc_size(element)?),
            Op::Load(_) => (a % 1009) * 37 % 23 - 8,
            _ => match op.intrinsic().unwrap().name {
                "smax" => signed_a.max(signed_b),
                "smin" => signed_a.min(signed_b),
                "umax" => a.max(b),
                _ => a.min(b),
            },
        };
        Some(mask_to_width(result as u128, bits))
    }
}
