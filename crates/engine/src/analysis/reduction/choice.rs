//! A choice between two values, whether it is written as a select or as a branch and a phi.

use super::{Reduction, ReductionKind, ReductionOp};
use crate::analysis::ScalarLoop;
use crate::ir::{BlockId, FloatPredicate, Inst, InstId, IntPredicate, Op, Value};

#[derive(Clone, Debug)]
pub struct Choice {
    pub condition: Value,
    pub if_true: Value,
    pub if_false: Value,
    /// What a phi takes over its other edges, which the condition has no say in.
    pub otherwise: Vec<Value>,
}

/// A branch whose arms do nothing that could be noticed, and meet again at once.
pub struct Diamond {
    condition: Value,
    /// The last block of the true arm and of the false arm.
    ends: [BlockId; 2],
    pub join: BlockId,
}

/// What a comparison of a new value with the accumulator says about keeping the new one.
pub struct Preference {
    pub op: ReductionOp,
    pub candidate: Value,
    /// A tie keeps the accumulator.
    pub is_strict: bool,
    /// The new value is kept if either is a NaN.
    pub takes_nan: bool,
}

impl Diamond {
    pub fn under(scalar: &ScalarLoop, branch: InstId) -> Option<Self> {
        let function = scalar.function;
        let (Op::CondBr, &[if_true, if_false]) =
            (&function[branch].op, function[branch].blocks.as_slice())
        else {
            return None;
        };
        let follow = |mut block: BlockId| {
            let mut previous = scalar.cfg.block_of(branch);
            while scalar.cfg.predecessors(block).len() == 1 {
                let harmless = |&inst: &InstId| scalar.contains(inst) && scalar.may_speculate(inst);
                function[block].insts.iter().all(harmless).then_some(())?;
                previous = block;
                block = function.successors(block)[0];
            }
            Some((previous, block))
        };
        let (true_end, join) = follow(if_true)?;
        let (false_end, other_join) = follow(if_false)?;
        let is_inside = join != scalar.shape.header && scalar.contains(function.terminator(join));
        let condition = function[branch].operands[0].clone();
        (join == other_join && is_inside).then_some(Self {
            condition,
            ends: [true_end, false_end],
            join,
        })
    }

    pub fn choice(&self, phi: &Inst) -> Choice {
        let [if_true, if_false] = self
            .ends
            .map(|end| phi.incoming(end).expect("the phi is in the join").clone());
        let others = phi
            .blocks
            .iter()
            .zip(&phi.operands)
            .filter(|(from, _)| !self.ends.contains(from));
        let otherwise = others.map(|(_, value)| value.clone()).collect();
        Choice {
            condition: self.condition.clone(),
            if_true,
            if_false,
            otherwise,
        }
    }
}

impl Choice {
    pub fn of_select(inst: &Inst) -> Option<Self> {
        let (Op::Select, [condition, if_true, if_false]) = (&inst.op, inst.operands.as_slice())
        else {
            return None;
        };
        let condition = condition.clone();
        let if_true = if_true.clone();
        let if_false = if_false.clone();
        Some(Self {
            condition,
            if_true,
            if_false,
            otherwise: Vec::new(),
        })
    }

    /// The choice that `inst` makes, if it is a select or the phi of a diamond with nothing else at its join.
    fn of(scalar: &ScalarLoop, inst: InstId) -> Option<Self> {
        let block = scalar.cfg.block_of(inst);
        let of_phi = || {
            let mut branches = scalar
                .shape
                .blocks
                .iter()
                .map(|&block| scalar.function.terminator(block));
            let diamond = branches
                .find_map(|branch| Diamond::under(scalar, branch).filter(|it| it.join == block))?;
            Some(diamond.choice(&scalar.function[inst]))
                .filter(|choice| choice.otherwise.is_empty())
        };
        if scalar.function[inst].is_phi() {
            of_phi()
        } else {
            Self::of_select(&scalar.function[inst])
        }
    }

    /// Reads the condition as a comparison with `accumulator` that leaves `kept` in place when it favours the
    /// accumulator.
    pub fn preference(
        &self,
        scalar: &ScalarLoop,
        accumulator: &Value,
        kept: &Value,
    ) -> Option<Preference> {
        let compare = &scalar.function[self.condition.as_inst()?];
        let (names, is_greater, is_strict) = ordering(&compare.op)?;
        let (candidate, is_swapped) = match compare.operands.as_slice() {
            [candidate, other] if other == accumulator => (candidate.clone(), false),
            [other, candidate] if other == accumulator => (candidate.clone(), true),
            _ => return None,
        };
        let is_negated = self.if_true == *kept;
        let takes_greater = is_greater ^ is_swapped ^ is_negated;
        let op = ReductionOp::Intrinsic(names[usize::from(takes_greater)]);
        let takes_nan = match compare.op {
            Op::FCmp(test) => test.keyword().starts_with('u') ^ is_negated,
            _ => false,
        };
        (is_negated || self.if_false == *kept).then_some(Preference {
            op,
            candidate,
            is_strict: is_strict ^ is_negated,
            takes_nan,
        })
    }
}

/// The minimum and maximum that go with a comparison, whether it tests for greater, and whether strictly.
fn ordering(op: &Op) -> Option<([&'static str; 2], bool, bool)> {
    use {FloatPredicate as F, IntPredicate as I};
    match *op {
        Op::ICmp(I::Eq | I::Ne) => None,
        Op::ICmp(test) => Some((
            if test.is_signed() {
                ["smin", "smax"]
            } else {
                ["umin", "umax"]
            },
            matches!(test, I::Sgt | I::Sge | I::Ugt | I::Uge),
            matches!(test, I::Sgt | I::Slt | I::Ugt | I::Ult),
        )),
        Op::FCmp(
            test @ (F::Ogt | F::Oge | F::Ugt | F::Uge | F::Olt | F::Ole | F::Ult | F::Ule),
        ) => Some((
            ["minnum", "maxnum"],
            matches!(test, F::Ogt | F::Oge | F::Ugt | F::Uge),
            matches!(test, F::Ogt | F::Ugt | F::Olt | F::Ult),
        )),
        _ => None,
    }
}

/// If `follower`, the next value of `phi`, is assigned exactly when the leader meets a new extreme: whether the first
/// of equal extremes counts.
pub fn first_wins(
    scalar: &ScalarLoop,
    leader: &Reduction,
    phi: InstId,
    follower: InstId,
) -> Option<bool> {
    let accumulator = Value::Inst(leader.phi);
    let preference =
        Choice::of(scalar, follower)?.preference(scalar, &accumulator, &Value::Inst(phi))?;
    let next = scalar.next(leader.phi).as_inst()?;
    let folded = match Choice::of(scalar, next) {
        Some(choice) => vec![choice.if_true, choice.if_false],
        None => scalar.function[next].operands.to_vec(),
    };
    let is_same_operation = match leader.kind {
        ReductionKind::Fold {
            op,
            is_ordered: false,
            narrowed: None,
        } => {
            let has_no_nans = scalar.function[leader.phi].ty.is_int()
                || leader.flags.contains(crate::ir::Flags::NNAN);
            op == preference.op && has_no_nans
        }
        // After a NaN that the leader takes, the scalar loop starts again.
        ReductionKind::Extreme { op, takes_nan, .. } => {
            op == preference.op && (takes_nan || !preference.takes_nan)
        }
        _ => false,
    };
    let is_same_extreme = is_same_operation
        && (folded == [accumulator.clone(), preference.candidate.clone()]
            || folded == [preference.candidate, accumulator]);
    is_same_extreme.then_some(preference.is_strict)
}
