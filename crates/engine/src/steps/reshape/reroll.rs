//! Rolls up a body that was unrolled by hand, whose accesses would otherwise each skip elements.
//!
//! ```text
//! for i by 3: a[i] += b[i]; a[i + 1] += b[i + 1]; a[i + 2] += b[i + 2]      =>      for i: a[i] += b[i]
//! ```

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::patient::only_exit;
use crate::analysis::{ScalarLoop, Survey, Walk, survey};
use crate::ir::{Access, BlockId, Inst, InstId, Op, Type, Value};
use crate::steps::stage::Nest;
use crate::surgery::Substitution;
use crate::vplan::Log;

/// Pairs are what interleave groups do well.
const FEWEST_COPIES: usize = 3;

pub fn reroll<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let shape = nest.shape();
    let function = &*nest.function;
    let is_straight =
        |&block: &BlockId| block == shape.latch || function.successors(block).len() == 1;
    if !shape.blocks.iter().all(is_straight) {
        return None;
    }
    let insts = shape
        .blocks
        .iter()
        .flat_map(|&block| &function[block].insts)
        .copied();
    let stores = insts
        .filter(|&it| matches!(function[it].op, Op::Store(_)))
        .collect_vec();
    if stores.len() < FEWEST_COPIES || function.phis(only_exit(shape)?).next().is_some() {
        return None;
    }
    let scalar = nest.scalar();
    let survey = survey(&scalar, &[])?;
    let matcher = Matcher {
        scalar: &scalar,
        walks: survey.walks.iter().map(|walk| (walk.inst, walk)).collect(),
        copies: stores.len() as i128,
    };
    let statements = (0..)
        .zip(&stores)
        .map(|(copy, &it)| matcher.accesses(stores[0], it, copy));
    let statements = statements.collect::<Option<Vec<_>>>()?;
    if sees_other_values(&scalar, &survey, &stores, &statements) {
        return None;
    }

    let mut surgeon = nest.operate()?;
    let preheader = shape.preheader;
    let header = shape.header;
    let backedges = surgeon.expand(preheader, &survey.backedge_taken);
    let backedges = Some(backedges).filter(|it| surgeon.type_of(it).int_bits() <= Some(64))?;
    // All those elements are stored to, so their number cannot overflow.
    let [copies, rest] = [matcher.copies, matcher.copies - 1].map(|it| Value::int(&Type::I64, it));
    let last = surgeon.advance(preheader, &rest, &backedges, &copies);
    let phis = surgeon.phis(header).into_iter();
    let mut at_start: Substitution = phis.map(|it| (it, scalar.start(it).clone())).collect();
    let counter = surgeon.count_to([preheader, header, shape.latch], &last);
    for &access in &statements[0] {
        let size = matcher.walks[&access].size;
        if matcher.walks[&access].step == Some(0) {
            continue;
        }
        let address = function[access].address()?;
        let is_inside = |inst| scalar.contains(inst);
        let is_harmless = |inst| scalar.may_speculate(inst);
        let start =
            surgeon.recompute(preheader, address, &mut at_start, &is_inside, &is_harmless)?;
        let element = match &function[access].op {
            Op::Store(_) => function.type_of(&function[access].operands[0]),
            _ => &function[access].ty,
        };
        let address = Inst::new(
            Op::Gep(element.clone()),
            surgeon.type_of(&start),
            [start, counter.clone()],
        );
        let last_phi = *surgeon.phis(header).last()?;
        let address = Value::Inst(surgeon.insert_after(header, last_phi, address, "element"));
        let inst = &mut surgeon.function[access];
        *inst.operands.last_mut()? = address;
        if let Op::Load(how) | Op::Store(how) = &mut inst.op {
            *how = Access::aligned(how.align.unwrap_or(1).min(1 << size.trailing_zeros()));
        }
    }
    surgeon.retain(&shape.blocks, |inst| !stores[1..].contains(&inst));
    surgeon.remove_unused(&shape.blocks);
    log.note(
        &[stores[0].into()],
        format_args!(
            "The body is {} copies of {{0}}, each for the next element. One is left, and the loop runs that many \
             times as often.",
            stores.len()
        ),
    );
    nest.regrouped(surgeon, nest.header)
}

struct Matcher<'a> {
    scalar: &'a ScalarLoop<'a>,
    walks: FxHashMap<InstId, &'a Walk>,
    copies: i128,
}

impl Matcher<'_> {
    /// The accesses of the statement that ends in `store`, if it does what `first` does, `copy` elements further on.
    fn accesses(&self, first: InstId, store: InstId, copy: i128) -> Option<Vec<InstId>> {
        let function = self.scalar.function;
        let mut accesses = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![(Value::Inst(first), Value::Inst(store))];
        while let Some((ours, theirs)) = pending.pop() {
            if self.scalar.is_invariant(&ours) && ours == theirs {
                continue;
            }
            let pair = ours.as_inst().zip(theirs.as_inst())?;
            let [a, b] = [pair.0, pair.1].map(|inst| &function[inst]);
            let is_same_op =
                a.op == b.op || (a.address().is_some() && a.op.opcode() == b.op.opcode());
            let is_alike = is_same_op
                && a.flags == b.flags
                && a.ty == b.ty
                && a.operands.len() == b.operands.len();
            if !is_alike
                || a.is_phi()
                || !self.scalar.contains(pair.0)
                || !self.scalar.contains(pair.1)
            {
                return None;
            }
            if !seen.insert(pair) {
                continue;
            }
            let mut operands = a
                .operands
                .iter()
                .cloned()
                .zip(b.operands.iter().cloned())
                .collect_vec();
            if a.address().is_some() {
                self.require_further_on(pair, copy)?;
                operands.pop();
                accesses.push(pair.1);
            }
            if has_other_promises(a, b) {
                return None;
            }
            pending.extend(operands);
        }
        Some(accesses.into_iter().unique().collect())
    }

    fn require_further_on(&self, (ours, theirs): (InstId, InstId), copy: i128) -> Option<()> {
        let a = self.walks.get(&ours)?;
        let b = self.walks.get(&theirs)?;
        let inst = &self.scalar.function[ours];
        let is_load = matches!(inst.op, Op::Load(_));
        let element = match is_load {
            true => &inst.ty,
            false => self.scalar.function.type_of(&inst.operands[0]),
        };
        let is_dense = self.scalar.module.alloc_size(element).map(i128::from) == Some(a.size);
        let stride = match a.step? {
            0 if is_load && self.scalar.is_invariant(&inst.operands[0]) => 0,
            step if step == self.copies * a.size && is_dense => a.size,
            _ => return None,
        };
        (a.base == b.base && a.size == b.size && b.offset - a.offset == copy * stride).then_some(())
    }
}

/// The first copy's metadata will speak for all. The fields of a struct, for one, each have a type tag of their own.
fn has_other_promises(a: &Inst, b: &Inst) -> bool {
    let mut promises = a.attachments.iter().filter(|it| &*it.kind != "dbg");
    promises.any(|promise| !b.attachments.contains(promise))
}

/// Whether a copy loads before an earlier copy stores to the same place. Rolled up, it would load after.
fn sees_other_values(
    scalar: &ScalarLoop,
    survey: &Survey,
    stores: &[InstId],
    statements: &[Vec<InstId>],
) -> bool {
    let place = |inst| scalar.insts().position(|other| other == inst);
    let in_one_iteration = survey
        .ties
        .iter()
        .filter(|it| it.distance.unwrap_or(0) == 0);
    let mut ordered = in_one_iteration.filter(|it| place(it.source) < place(it.sink));
    ordered.any(|tie| {
        let store = stores.iter().position(|&store| store == tie.sink);
        let later = store.map_or(&[][..], |copy| &statements[copy + 1..]);
        later.iter().any(|accesses| accesses.contains(&tie.source))
    })
}
