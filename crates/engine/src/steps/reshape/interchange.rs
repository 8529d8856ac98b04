//! Swaps the two loops of a nest, so that the inner one walks along the rows.
//!
//! ```text
//! for i: for j: a[j][i] = a[j - 1][i] + b[j][i]      =>      for j: for i: a[j][i] = a[j - 1][i] + b[j][i]
//! ```
//!
//! The outer loop's iterations are independent, so they may take turns. The blocks stay where they are. Each loop gets
//! a new counter, which runs as far as the other loop did, and the old inductions are computed from the two.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::patient::only_exit;
use crate::analysis::{
    CanonicalLoop, Evolution, Expr, Induction, OverlapTest, Pattern, ScalarLoop, Stepping, Survey,
    evolve, survey,
};
use crate::ir::{Access, BlockId, Inst, InstId, Op, Type, Value};
use crate::steps::stage::Nest;
use crate::surgery::{Substitution, Surgeon};
use crate::vplan::Log;

pub fn interchange<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let [inner] = &nest.shape().inner[..] else {
        return None;
    };
    let outer = nest.scalar();
    let inner = ScalarLoop::new(nest.module, &nest.function, inner);
    let survey = survey(&inner, &[])?;
    let [of_outer, of_inner] = [&outer, &inner].map(|it| evolve(it, &FxHashSet::default()));
    let guard = guard_of_perfect_nest(&outer, &inner)?;
    let tests = tests_of_independence(&outer, &of_outer)?;
    if !of_inner.assumptions.is_empty() || !pays(&outer, &of_outer, &of_inner) {
        return None;
    }

    let mut surgeon = nest.operate()?;
    let mut entry = outer.shape.preheader;
    if !tests.is_empty() {
        entry = surgeon.add_version(outer.shape);
        surgeon.add_tests(outer.shape.preheader, &tests);
        log.note(
            &[outer.shape.preheader.into()],
            "{0} tests that the arrays do not overlap. Otherwise the nest runs as it was written.",
        );
    }
    let mut swap = Swap {
        surgeon,
        outer: &outer,
        inner: &inner,
        entry,
    };
    let outer_last = swap.before_nest(&of_outer.trip_count.as_ref().ok()?.backedge_taken)?;
    let inner_last = swap.inner_last(&survey, guard)?;
    swap.exchange_counters(&of_outer, &of_inner, &survey, [outer_last, inner_last])?;
    swap.surgeon.remove_unused(&outer.shape.blocks);
    log.note(
        &[outer.shape.header.into(), inner.shape.header.into()],
        "The loops at {0} and {1} change places, so that the inner one walks through consecutive elements.",
    );
    nest.regrouped(swap.surgeon, inner.shape.header)
}

/// The branch that skips the inner loop, with the value that enters it. `None` if the outer loop does more than
/// prepare for the inner one.
fn guard_of_perfect_nest(outer: &ScalarLoop, inner: &ScalarLoop) -> Option<Option<(Value, bool)>> {
    let function = outer.function;
    let [outer_exit, inner_exit] = [outer, inner].map(|it| only_exit(it.shape));
    let has_results = function
        .phis(outer_exit?)
        .chain(function.phis(inner_exit?))
        .count()
        > 0;
    let is_idle = |inst: InstId| match function[inst].op {
        Op::Phi => outer.is_header_phi(inst),
        Op::Store(_) | Op::Switch => false,
        _ => true,
    };
    let own = outer
        .insts()
        .filter(|&inst| !inner.contains(inst))
        .collect_vec();
    if has_results || !own.iter().all(|&inst| is_idle(inst)) {
        return None;
    }
    let backedge = function.terminator(outer.shape.latch);
    let branches = own
        .iter()
        .filter(|&&it| function[it].op == Op::CondBr && it != backedge);
    let Some(&branch) = branches.at_most_one().ok()? else {
        return Some(None);
    };
    let branch = &function[branch];
    let side = branch
        .blocks
        .iter()
        .positions(|&to| to == inner.shape.preheader);
    let enters_if = side.exactly_one().ok()? == 0;
    let is_only_way = outer.cfg.predecessors(inner.shape.preheader).len() == 1;
    is_only_way.then(|| Some((branch.operands[0].clone(), enters_if)))
}

/// `None` unless the outer loop's iterations are independent once these tests have passed.
fn tests_of_independence(outer: &ScalarLoop, evolution: &Evolution) -> Option<Vec<Expr>> {
    let memory = &evolution.memory;
    let count = evolution.trip_count.as_ref().ok()?;
    let is_proved = memory.blockers.is_empty() && memory.taken_on_trust.is_empty();
    if !is_proved || count.countable != outer.shape.exits {
        return None;
    }
    let ranges = memory.checks.iter().map(|check| match &check.test {
        OverlapTest::Ranges { fails_if } => Some(fails_if.clone()),
        OverlapTest::Distance { .. } => None,
    });
    let assumed = evolution
        .assumptions
        .iter()
        .map(|it| Some(it.fails_if.clone()));
    assumed.chain(ranges).collect()
}

/// Whether all stores would be consecutive, and more accesses than now.
fn pays(outer: &ScalarLoop, of_outer: &Evolution, of_inner: &Evolution) -> bool {
    let is_consecutive = |evolution: &Evolution, inst: &InstId| {
        let facts = evolution.memory.accesses.get(inst);
        facts.is_some_and(|it| matches!(it.pattern, Pattern::Strided(1 | -1)))
    };
    let accesses = of_inner.memory.accesses.keys();
    let count = |evolution| {
        accesses
            .clone()
            .filter(|it| is_consecutive(evolution, it))
            .count()
    };
    let mut stores = accesses
        .clone()
        .filter(|&&it| matches!(outer.function[it].op, Op::Store(_)));
    stores.all(|store| is_consecutive(of_outer, store)) && count(of_outer) > count(of_inner)
}

struct Swap<'a> {
    surgeon: Surgeon,
    outer: &'a ScalarLoop<'a>,
    inner: &'a ScalarLoop<'a>,
    /// The block that the nest is entered from.
    entry: BlockId,
}

impl Swap<'_> {
    /// Computes a value of the nest anew in `block`, from `known`.
    fn recompute(
        &mut self,
        block: BlockId,
        value: &Value,
        known: &mut Substitution,
    ) -> Option<Value> {
        let outer = self.outer;
        let is_inside = |inst| outer.contains(inst);
        let is_harmless = |inst| outer.may_speculate(inst);
        self.surgeon
            .recompute(block, value, known, &is_inside, &is_harmless)
    }

    /// `None` if it changes within the nest.
    fn before_nest(&mut self, expr: &Expr) -> Option<Value> {
        let expr = self.with_leaves_before_nest(expr)?;
        Some(self.surgeon.expand(self.entry, &expr))
    }

    fn with_leaves_before_nest(&mut self, expr: &Expr) -> Option<Expr> {
        match expr {
            Expr::Value(leaf) => {
                let leaf = self.recompute(self.entry, leaf, &mut Substitution::default())?;
                Some(Expr::Value(leaf))
            }
            Expr::Apply(applied) => {
                let operands = applied.operands.iter();
                let operands = operands.map(|it| self.with_leaves_before_nest(it));
                let operands = operands.collect::<Option<_>>()?;
                Some(Expr::apply(
                    applied.op.clone(),
                    applied.ty.clone(),
                    operands,
                ))
            }
        }
    }

    /// The count of an inner loop that is skipped means nothing, and may be huge.
    fn inner_last(&mut self, survey: &Survey, guard: Option<(Value, bool)>) -> Option<Value> {
        let last = self.before_nest(&survey.backedge_taken)?;
        let Some((condition, enters_if)) = guard else {
            return Some(last);
        };
        let condition = self.before_nest(&Expr::Value(condition))?;
        let zero = Value::zero(&self.surgeon.type_of(&last));
        let [if_true, if_false] = if enters_if {
            [last, zero]
        } else {
            [zero, last]
        };
        Some(
            self.surgeon
                .select(self.entry, [condition, if_true, if_false]),
        )
    }

    fn exchange_counters(
        &mut self,
        of_outer: &Evolution,
        of_inner: &Evolution,
        survey: &Survey,
        [outer_last, inner_last]: [Value; 2],
    ) -> Option<()> {
        let function = self.outer.function;
        let CanonicalLoop { header, .. } = *self.inner.shape;
        let ends = |shape: &CanonicalLoop, entry| [entry, shape.header, shape.latch];
        let old_insts = self.surgeon.insts(&self.inner.shape.blocks);
        let slow = self
            .surgeon
            .count_to(ends(self.outer.shape, self.entry), &inner_last);
        let inner_ends = ends(self.inner.shape, self.inner.shape.preheader);
        let fast = self.surgeon.count_to(inner_ends, &outer_last);

        // What is emitted now comes first in the header.
        let insts = &mut self.surgeon.function[header].insts;
        let phis = function.phis(header).count() + 1;
        let body = insts.drain(phis..insts.len() - 1).collect_vec();
        let mut known = Substitution::default();
        for phi in function.phis(self.outer.shape.header) {
            let induction = of_outer.inductions.iter().find(|it| it.phi == phi)?;
            self.restate(induction, &fast, &mut known)?;
        }
        for induction in &of_inner.inductions {
            self.restate(induction, &slow, &mut known)?;
        }
        for &(phi, store) in &survey.forwarded {
            let value = self.load_again(phi, store, survey, &known)?;
            known.insert(phi, value);
        }
        if !function.phis(header).all(|phi| known.contains_key(&phi)) {
            return None;
        }
        let users = old_insts
            .iter()
            .filter(|&&inst| !self.inner.is_header_phi(inst));
        for used in users.flat_map(|&inst| &function[inst].operands) {
            if self.inner.is_invariant(used) {
                self.recompute(header, used, &mut known)?;
            }
        }
        let made = self.surgeon.function[header].insts.len() - 1;
        self.surgeon.function[header].insts.splice(made..made, body);
        self.surgeon.substitute(&self.inner.shape.blocks, &known);
        Some(())
    }

    /// Computes an induction from the counter that now runs through its iterations.
    fn restate(
        &mut self,
        induction: &Induction,
        counter: &Value,
        known: &mut Substitution,
    ) -> Option<()> {
        if matches!(induction.stepping, Stepping::Float(..)) {
            return None;
        }
        let header = self.inner.shape.header;
        let start = self.recompute(header, &induction.start, known)?;
        let step = self.before_nest(&induction.step)?;
        let value = self.surgeon.advance(header, &start, counter, &step);
        known.insert(induction.phi, value);
        Some(())
    }

    /// The value of a phi that holds what `store` wrote one iteration before.
    fn load_again(
        &mut self,
        phi: InstId,
        store: InstId,
        survey: &Survey,
        known: &Substitution,
    ) -> Option<Value> {
        let function = self.outer.function;
        let header = self.inner.shape.header;
        let first_load = self
            .inner
            .start(phi)
            .as_inst()
            .filter(|&it| self.outer.contains(it))?;
        let step = survey.walks.iter().find(|walk| walk.inst == store)?.step?;
        let address = self.recompute(header, function[store].address()?, &mut known.clone())?;
        let one = Value::int(&Type::I64, 1);
        let previous = self
            .surgeon
            .advance(header, &address, &one, &Value::int(&Type::I64, -step));
        let (Op::Load(loaded), Op::Store(stored)) = (&function[first_load].op, &function[store].op)
        else {
            return None;
        };
        let how = Access::aligned(loaded.align.min(stored.align).unwrap_or(1));
        let load = Inst {
            attachments: function[store].attachments.clone(),
            span: function[first_load].span,
            ..Inst::new(Op::Load(how), function[phi].ty.clone(), [previous])
        };
        Some(self.surgeon.emit(header, load, "previous"))
    }
}
