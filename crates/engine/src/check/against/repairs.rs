//! Small changes to the masks of a candidate. One that makes every test pass shows what was wrong.

use super::candidate::{Candidate, mask_position};
use crate::ir::{BinaryOp, CastOp, ConstantKind, Function, Inst, InstId, Lanes, Op, Type, Value};

#[derive(Clone, Copy, Debug)]
pub enum Repair {
    /// `mask` becomes `mask & by`, wherever it is used.
    Narrow {
        mask: InstId,
        by: InstId,
    },
    /// The same, but only as the mask of this select, load or store.
    NarrowUse {
        user: InstId,
        by: InstId,
    },
    /// `next`, which `phi` carries round a loop, keeps the old value where `by` is off.
    Hold {
        phi: InstId,
        next: InstId,
        by: InstId,
    },
    Invert {
        mask: InstId,
    },
    SwapArms {
        select: InstId,
    },
}

impl Repair {
    /// The instruction that is changed.
    pub fn target(self) -> InstId {
        match self {
            Self::Narrow { mask, .. } | Self::Invert { mask } => mask,
            Self::NarrowUse { user, .. } => user,
            Self::Hold { next, .. } => next,
            Self::SwapArms { select } => select,
        }
    }

    /// The mask that is missing there.
    pub fn missing(self) -> Option<InstId> {
        match self {
            Self::Narrow { by, .. } | Self::NarrowUse { by, .. } | Self::Hold { by, .. } => {
                Some(by)
            }
            Self::Invert { .. } | Self::SwapArms { .. } => None,
        }
    }
}

fn is_mask(ty: &Type) -> bool {
    ty.lanes().is_some() && *ty.scalar() == Type::BOOL
}

fn mask_operand(function: &Function, user: InstId) -> Option<usize> {
    let inst = &function[user];
    let position = mask_position(inst).or((inst.op == Op::Select).then_some(0))?;
    is_mask(function.type_of(&inst.operands[position])).then_some(position)
}

/// All that could be tried, the likelier first.
pub fn repairs(candidate: &Candidate) -> Vec<Repair> {
    let Candidate { function, nest, .. } = candidate;
    let blocks = nest.cfg.reverse_postorder().iter();
    let insts: Vec<_> = blocks
        .flat_map(|&it| &function[it].insts)
        .copied()
        .collect();
    let is_computed_mask = |id: &InstId| {
        let inst = &function[*id];
        is_mask(&inst.ty) && !matches!(inst.op, Op::ShuffleVector | Op::Cast(CastOp::Bitcast))
    };
    // Clang keeps a variable that is a mask in an integer.
    let packed = insts.iter().filter_map(|&id| {
        let inst = &function[id];
        let source = inst.operands.first()?.as_inst()?;
        let unpacks = inst.op == Op::Cast(CastOp::Bitcast) && is_mask(&inst.ty);
        (unpacks && function[source].is_phi()).then_some(source)
    });
    let packed: Vec<_> = packed.collect();
    let masks_before = |position: usize, lanes: Option<Lanes>| {
        let block = nest.cfg.block_of(insts[position]);
        let fits = |id: &InstId| {
            let has_lanes = match function[*id].ty.int_bits() {
                Some(bits) => packed.contains(id) && lanes.is_some_and(|it| it.min <= bits),
                None => is_computed_mask(id) && function[*id].ty.lanes() == lanes,
            };
            has_lanes && nest.dominators.dominates(nest.cfg.block_of(*id), block)
        };
        let before = insts[..position].iter().rev().copied();
        before.filter(fits).collect::<Vec<_>>()
    };

    let mut of_masks = Vec::new();
    let mut of_uses = Vec::new();
    let mut of_phis = Vec::new();
    let mut inversions = Vec::new();
    for (position, &id) in insts.iter().enumerate() {
        let inst = &function[id];
        if is_computed_mask(&id) && !inst.is_phi() {
            let masks = masks_before(position, inst.ty.lanes()).into_iter();
            of_masks.extend(masks.map(|by| Repair::Narrow { mask: id, by }));
            inversions.push(Repair::Invert { mask: id });
        }
        if let Some(at) = mask_operand(function, id) {
            let lanes = function.type_of(&inst.operands[at]).lanes();
            let masks = masks_before(position, lanes).into_iter();
            of_uses.extend(masks.map(|by| Repair::NarrowUse { user: id, by }));
            inversions.extend((at == 0).then_some(Repair::SwapArms { select: id }));
        }
        if inst.ty.lanes().is_some() && !inst.is_phi() {
            let headers = nest.around(nest.cfg.block_of(id));
            let phis = headers.flat_map(|header| function.phis(header));
            for phi in phis.filter(|&phi| function[phi].operands.contains(&Value::Inst(id))) {
                let masks = masks_before(position, inst.ty.lanes()).into_iter();
                of_phis.extend(masks.map(|by| Repair::Hold { phi, next: id, by }));
            }
        }
    }
    [of_masks, of_phis, of_uses, inversions].concat()
}

/// A copy of the function with one repair.
pub struct Repaired {
    pub function: Function,
    /// The instruction that gives the right value, and the one that gives what it was before.
    pub change: Option<(InstId, Value)>,
    target: InstId,
    block: crate::ir::BlockId,
}

impl Repaired {
    pub fn new(candidate: &Candidate, repair: Repair) -> Self {
        let target = repair.target();
        let mut this = Self {
            function: candidate.function.clone(),
            change: None,
            target,
            block: candidate.nest.cfg.block_of(target),
        };
        let old = this.function[target].clone();
        let ty = old.ty.clone();
        let and = Op::Binary(BinaryOp::And);
        match repair {
            Repair::Narrow { by, .. } => {
                let [old, by] = [this.insert(old), this.unpack(by, &ty)];
                this.replace(Inst::new(and, ty, [old.clone(), by]), old);
            }
            Repair::Hold { phi, by, .. } => {
                let [old, by] = [this.insert(old), this.unpack(by, &ty)];
                let operands = [by, old.clone(), Value::Inst(phi)];
                this.replace(Inst::new(Op::Select, ty, operands), old);
            }
            Repair::Invert { .. } => {
                let old = this.insert(old);
                let all = Value::constant(ty.clone(), ConstantKind::Splat(Value::bool(true)));
                let xor = Op::Binary(BinaryOp::Xor);
                this.replace(Inst::new(xor, ty, [old.clone(), all]), old);
            }
            Repair::NarrowUse { by, .. } => {
                let at = mask_operand(&this.function, target).unwrap_or(0);
                let mask = old.operands[at].clone();
                let ty = this.function.type_of(&mask).clone();
                let by = this.unpack(by, &ty);
                let narrow = this.insert(Inst::new(and, ty, [mask.clone(), by]));
                this.change = narrow.as_inst().map(|narrow| (narrow, mask));
                this.function[target].operands[at] = narrow;
            }
            Repair::SwapArms { .. } => this.function[target].operands.swap(1, 2),
        }
        this
    }

    /// Before the target.
    fn insert(&mut self, inst: Inst) -> Value {
        let id = self.function.insts.push(inst);
        let insts = &mut self.function[self.block].insts;
        let position = insts.iter().position(|&it| it == self.target);
        insts.insert(position.unwrap_or(0), id);
        Value::Inst(id)
    }

    fn replace(&mut self, inst: Inst, old: Value) {
        self.function[self.target] = inst;
        self.change = Some((self.target, old));
    }

    /// The mask, as a vector with the lanes of `like`.
    fn unpack(&mut self, mask: InstId, like: &Type) -> Value {
        let Some(bits) = self.function[mask].ty.int_bits() else {
            return Value::Inst(mask);
        };
        let wide = Type::vector(Lanes::fixed(bits), Type::BOOL);
        let bitcast = Op::Cast(CastOp::Bitcast);
        let all = self.insert(Inst::new(bitcast, wide, [Value::Inst(mask)]));
        let picks = super::portable::picks(0..like.lanes().map_or(1, |it| it.min));
        let ty = like.with_scalar(&Type::BOOL);
        self.insert(Inst::new(Op::ShuffleVector, ty, [all.clone(), all, picks]))
    }
}
