//! Counters that only ever rise, by amounts that are known for each path through the loop.
//!
//! ```text
//! if (c[i]) out[k++] = x[i];        k rises by 1 on the paths through the store, and by 0 on all others
//! ```
//!
//! That bounds the addresses that are made from one, and tells whether the lanes that are on have neighbouring ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Packing;
use crate::analysis::{ReductionOp, ScalarLoop, Scan};
use crate::ir::{BinaryOp, BlockId, CastOp, Function, InstId, Module, Op, Type, Value};

/// No sum of steps of this size overflows.
const MAX_STEP: i128 = 1 << 20;

/// How many operations deep an address may be.
const MAX_ADDRESS_DEPTH: u32 = 6;

/// The least and the most that a counter rises by.
pub type Rise = [i128; 2];

#[derive(Clone, Debug)]
pub struct Counter {
    pub phi: InstId,
    pub next: InstId,
    pub cycle: Vec<InstId>,
    /// The most that one iteration adds. For a pointer, all amounts are in bytes.
    pub most: i128,
    /// What each addition of the cycle adds to, and how much.
    additions: FxHashMap<InstId, (InstId, Rise)>,
}

impl Counter {
    pub fn of(scalar: &ScalarLoop, scan: &Scan) -> Option<Self> {
        let function = scalar.function;
        if scan.op != Some(ReductionOp::Binary(BinaryOp::Add)) || scan.restarts {
            return None;
        }
        let is_member = |inst: InstId| inst == scan.phi || scan.cycle.contains(&inst);
        let mut additions = FxHashMap::default();
        for &id in &scan.cycle {
            if !matches!(function[id].op, Op::Phi | Op::Select) {
                additions.insert(id, addition(scalar.module, function, id, &is_member)?);
            }
        }
        let mut counter = Self {
            phi: scan.phi,
            next: scalar.next(scan.phi).as_inst()?,
            cycle: scan.cycle.clone(),
            most: 0,
            additions,
        };
        [_, counter.most] = counter.rise(function, [scan.phi, counter.next], &|_, _| true)?;
        // A step that does not fit would be taken for a falling one.
        let bits = function[scan.phi].ty.int_bits().unwrap_or(32).min(32);
        (1..1 << (bits - 1))
            .contains(&counter.most)
            .then_some(counter)
    }

    /// How far it rises from one of its values to a later one, on the paths that come to each phi of the cycle from a
    /// block that `is_taken` admits for it. `None` if such a path need not pass the first value.
    pub fn rise(
        &self,
        function: &Function,
        [from, to]: [InstId; 2],
        is_taken: &dyn Fn(BlockId, InstId) -> bool,
    ) -> Option<Rise> {
        let mut rises = FxHashMap::from_iter([(from, [0, 0])]);
        for &id in self.cycle.iter().filter(|&&id| id != from) {
            let inst = &function[id];
            let of = |value: &Value| rises.get(&value.as_inst()?).copied();
            let rise = match self.additions.get(&id) {
                Some((base, [least, most])) => {
                    rises.get(base).map(|it| [it[0] + least, it[1] + most])
                }
                None if inst.is_phi() => {
                    let edges = inst.operands.iter().zip(&inst.blocks);
                    widest(
                        edges
                            .filter(|&(_, &block)| is_taken(block, id))
                            .map(|it| of(it.0)),
                    )
                }
                None => widest(inst.operands[1..].iter().map(of)),
            };
            rises.extend(rise.map(|rise| (id, rise)));
        }
        rises.get(&to).copied()
    }

    /// `packed` are the accesses of the loop that run exactly when their counter steps by one element.
    pub fn packing(&self, scalar: &ScalarLoop, packed: &FxHashSet<InstId>) -> Option<Packing> {
        let function = scalar.function;
        let mut accesses = Vec::new();
        let mut derived = FxHashSet::from_iter([self.phi]);
        derived.extend(&self.cycle);
        let is_carried_on = |id: InstId| id == self.phi || self.cycle.contains(&id);
        for id in scalar.insts().filter(|&id| !is_carried_on(id)) {
            let inst = &function[id];
            let is_derived = |it: &Value| it.as_inst().is_some_and(|it| derived.contains(&it));
            if !inst.operands.iter().any(is_derived) {
                continue;
            }
            match inst.op {
                Op::Store(_) if is_derived(&inst.operands[0]) => return None,
                Op::Load(_) | Op::Store(_) if packed.contains(&id) => accesses.push(id),
                Op::Gep(_) | Op::Cast(_) | Op::Binary(_) => _ = derived.insert(id),
                _ => return None,
            }
        }
        let is_seen_later = |&id: &InstId| {
            let is_handed_on = |&user: &InstId| user != self.phi && scalar.is_header_phi(user);
            (id != self.next && scalar.is_live_out(id))
                || scalar.uses.users(id).iter().any(is_handed_on)
        };
        let has_plain_address = |&id: &InstId| {
            let address = function[id].address();
            address.is_some_and(|it| self.is_known_at_top(scalar, it, MAX_ADDRESS_DEPTH))
        };
        let always_rises = self.additions.values().all(|(_, [least, _])| *least > 0);
        let is_packing = !accesses.is_empty()
            && always_rises
            && !derived.iter().any(is_seen_later)
            && accesses.iter().all(has_plain_address);
        is_packing.then(|| Packing {
            phi: self.phi,
            cycle: self.cycle.clone(),
            step: self.most,
            accesses,
        })
    }

    /// Whether harmless arithmetic makes `value` from the counter's phi and from values outside the loop.
    fn is_known_at_top(&self, scalar: &ScalarLoop, value: &Value, depth: u32) -> bool {
        let Some(id) = value
            .as_inst()
            .filter(|&id| scalar.contains(id) && id != self.phi)
        else {
            return true;
        };
        let inst = &scalar.function[id];
        depth > 0
            && matches!(inst.op, Op::Gep(_) | Op::Cast(_) | Op::Binary(_))
            && scalar.may_speculate(id)
            && inst
                .operands
                .iter()
                .all(|it| self.is_known_at_top(scalar, it, depth - 1))
    }
}

fn widest(rises: impl Iterator<Item = Option<Rise>>) -> Option<Rise> {
    rises.reduce(|a, b| a.zip(b).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]))?
}

/// What an `add` or a `getelementptr` adds to, and how much.
fn addition(
    module: &Module,
    function: &Function,
    id: InstId,
    is_member: &dyn Fn(InstId) -> bool,
) -> Option<(InstId, Rise)> {
    let inst = &function[id];
    let unit = match &inst.op {
        Op::Binary(BinaryOp::Add) => 1,
        Op::Gep(element) => module.alloc_size(element)?.into(),
        _ => return None,
    };
    let position = inst
        .operands
        .iter()
        .position(|it| it.as_inst().is_some_and(is_member))?;
    let base = inst.operands[position].as_inst()?;
    let rise = amount(function, &inst.operands[1 - position])?.map(|it| it.saturating_mul(unit));
    (rise[0] >= 0 && rise[1] <= MAX_STEP).then_some((base, rise))
}

/// A constant, a truth value, or a choice of constants.
fn amount(function: &Function, value: &Value) -> Option<Rise> {
    let constant = |value: &Value| value.as_signed().map(|number| [number; 2]);
    let Some(inst) = value.as_inst().map(|inst| &function[inst]) else {
        return constant(value);
    };
    match inst.op {
        Op::Cast(CastOp::ZExt) if *function.type_of(&inst.operands[0]) == Type::BOOL => {
            Some([0, 1])
        }
        Op::Select => widest(inst.operands[1..].iter().map(constant)),
        Op::Phi => widest(inst.operands.iter().map(constant)),
        _ => None,
    }
}
