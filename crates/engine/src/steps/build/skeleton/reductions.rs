//! Each lane keeps an accumulator of its own, and the middle block combines them.
//!
//! ```text
//! sum  = phi [s], [next]            sum  = phi [<s, 0, 0, 0>], [next]
//! next = add sum, x          =>     next = add sum, x
//!                                   middle.block: result = reduce.add next
//! ```
//!
//! An *in-loop* reduction keeps one scalar instead, and folds each vector into it in lane order. A reduction that
//! assigns rather than folds gets a *shadow*, which takes the same paths and records whether or when each lane assigned.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scaffold::EarlyExit;
use super::{Copies, Scaffold};
use crate::analysis::{Reduction, ReductionKind, ReductionOp, Stepping};
use crate::ir::{BinaryOp, CastOp, Flags, FloatPredicate, InstId, IntPredicate, Op, Type};
use crate::order::Ordered;
use crate::vplan::{
    BlockId, Context, Few, Form, Kind, LiveIn, Log, PhiRole, Place, Plan, Recipe, Role, ValueId,
};

struct Widener<'a> {
    cx: &'a Context<'a>,
    scaffold: &'a Scaffold,
    copies: &'a Copies,
    reduction: &'a Reduction,
    phi: ValueId,
}

/// A place after the loop where a result is needed, and how far the accumulators have got by then.
#[derive(Clone, Copy)]
struct Finish {
    block: BlockId,
    includes_last_vector: bool,
}

pub fn widen_all(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    log: &mut Log,
) {
    // Their stores leave the loop, and must keep their order.
    let positions = plan.positions();
    let last_store = |reduction: &&Reduction| {
        reduction
            .stores
            .last()
            .map(|store| positions[copies[store]])
    };
    for reduction in cx
        .facts
        .carried
        .reductions
        .iter()
        .ordered_by_key(last_store)
    {
        let widener = Widener {
            cx,
            scaffold,
            copies,
            reduction,
            phi: copies[&reduction.phi],
        };
        widener.widen(plan, log);
    }
}

/// The phi and the recipes that lead back to it. The region of an inner loop has added phis that hand them out.
pub fn cycle(plan: &Plan, cx: &Context, copies: &Copies, reduction: &Reduction) -> Vec<ValueId> {
    let members = [&reduction.phi].into_iter().chain(&reduction.cycle);
    let mut cycle = members.map(|it| copies[it]).collect_vec();
    if !cx.scalar.shape.inner.is_empty() {
        for recipe in plan.loop_recipes() {
            let is_added = plan[recipe].is_phi() && plan[recipe].source.is_none();
            if is_added && plan[recipe].uses().any(|it| cycle.contains(&it)) {
                cycle.push(recipe);
            }
        }
    }
    cycle
}

impl Finish {
    fn value(self, plan: &Plan, phi: ValueId) -> ValueId {
        if self.includes_last_vector {
            plan.backedge_value(phi)
        } else {
            phi
        }
    }
}

impl Widener<'_> {
    fn widen(&self, plan: &mut Plan, log: &mut Log) {
        // Lanes pass through other partial results than the scalar loop, which may overflow where those do not.
        for inst in &self.reduction.cycle {
            plan.edit(self.copies[inst], |recipe| recipe.flags &= Flags::FAST);
        }
        let next = plan.backedge_value(self.phi);
        plan.edit(self.phi, |phi| {
            phi.set_role(PhiRole::Reduction, Form::Widen)
        });
        let shadow = self.accumulate(plan, log);

        let result = self.finish(
            plan,
            shadow,
            Finish {
                block: self.scaffold.middle,
                includes_last_vector: true,
            },
        );
        let at_early_exit = self
            .scaffold
            .early
            .as_ref()
            .map(|early| self.finish_early(plan, shadow, early));
        self.scaffold
            .resume(plan, self.cx, self.reduction.phi, result, at_early_exit);
        self.scaffold.replace_live_outs(plan, next, |_| result);

        if let Some((last, others)) = self.reduction.stores.split_last() {
            let store = self.copies[last];
            others
                .iter()
                .for_each(|other| plan.remove(self.copies[other]));
            plan.move_to(store, Place::End(self.scaffold.middle));
            plan.edit(store, |store| {
                store.form = Form::Single;
                store.set_operand(Role::Value, result);
            });
            log.note(
                &[store.into(), self.phi.into()],
                "Only the last store of {1} is ever seen, so it moves out of the loop.",
            );
        }
    }

    /// Rewrites the loop. Gives the shadow's phi, if there is one.
    fn accumulate(&self, plan: &mut Plan, log: &mut Log) -> Option<ValueId> {
        let phi = self.phi;
        let preheader = self.scaffold.vector_preheader;
        let start = plan[phi].incoming(preheader).expect("a phi of the header");
        match self.reduction.kind {
            ReductionKind::Fold {
                op,
                is_ordered,
                narrowed,
            } => {
                let identity = plan.identity(op, &plan[phi].ty.clone());
                if is_ordered
                    || (self.cx.options.in_loop_reductions
                        && narrowed.is_none()
                        && !self.has_companion())
                {
                    let reduce = self.reduce_in_loop(plan, op, identity.unwrap_or(start));
                    log.note(
                        &[phi.into(), reduce.into()],
                        "The reduction {0} stays scalar: {1} folds each vector in, lane by lane.",
                    );
                    return None;
                }
                if let Some(identity) = identity.filter(|&identity| identity != start) {
                    let lanes = plan.emit_like(
                        Place::End(preheader),
                        Kind::ReductionStart,
                        Form::Widen,
                        &[start, identity],
                    );
                    plan.set_incoming(phi, lanes, preheader);
                }
                log.note(
                    &[phi.into()],
                    "The reduction {0} has an accumulator in each lane; they are combined after the loop.",
                );
                None
            }
            ReductionKind::AnyOf(_) => {
                let no = plan.bool(false);
                let yes = plan.bool(true);
                let shadow = self.shadow(plan, no, yes, "any");
                log.note(
                    &[phi.into(), shadow.into()],
                    "{0} takes one of two values, so {1} only records whether a lane chose the other.",
                );
                Some(shadow)
            }
            ReductionKind::FindLast
            | ReductionKind::Companion { .. }
            | ReductionKind::Extreme { .. }
            | ReductionKind::BestIndex { .. } => {
                if let ReductionKind::BestIndex {
                    load, candidate, ..
                } = self.reduction.kind
                {
                    let best = self.keep_best_value(plan, load, candidate);
                    log.note(&[best.into(), phi.into()], "Each lane keeps its best value in {0}, instead of loading it from {1} again.");
                }
                let fits_32_bits =
                    self.cx.facts.trip_count.max_backedge_taken < u128::from(u32::MAX - 1);
                let ty = if fits_32_bits {
                    Type::I32
                } else {
                    plan.index_type.clone()
                };
                let never = plan.int(&ty, 0);
                let one = plan.int(&ty, 1);
                let advance = plan.count(LiveIn::VfTimesUf);
                let now = plan.emit(
                    Place::AfterPhis(plan.header),
                    Kind::Induction(Stepping::Int),
                    Form::Widen,
                    &ty,
                    &[one, one, advance],
                );
                let shadow = self.shadow(plan, never, now, "when");
                match self.counted_value(plan) {
                    Some(_) => log.note(
                        &[shadow.into()],
                        "Each lane records in {0} in which iteration it last assigned. The value follows from that.",
                    ),
                    None => log.note(
                        &[phi.into(), shadow.into()],
                        "Each lane keeps what it last assigned to {0}, and {1} records in which iteration.",
                    ),
                }
                Some(shadow)
            }
        }
    }

    fn has_companion(&self) -> bool {
        let follows = |other: &Reduction| matches!(other.kind, ReductionKind::Companion { leader, .. } if leader == self.reduction.phi);
        self.cx.facts.carried.reductions.iter().any(follows)
    }

    /// Run from the identity, the cycle gives what one iteration adds to the result.
    fn reduce_in_loop(&self, plan: &mut Plan, op: ReductionOp, identity: ValueId) -> ValueId {
        let mut operands = vec![self.phi];
        let kind = if self.reduction.terms.is_empty() {
            plan.replace_uses_if(self.phi, identity, |_, _| true);
            operands.push(plan.backedge_value(self.phi));
            Kind::Reduce(op)
        } else {
            operands.extend(
                self.reduction
                    .terms
                    .iter()
                    .map(|&term| self.term(plan, term, identity)),
            );
            Kind::ReduceInTurn(op)
        };
        let reduce = Recipe::new(kind, Form::Single, plan[self.phi].ty.clone(), &operands);
        let reduce = plan.insert(
            Place::End(plan.latch),
            reduce
                .with_flags(self.reduction.flags)
                .with_source(Some(self.reduction.phi)),
        );
        plan.set_incoming(self.phi, reduce, plan.latch);
        plan.edit(self.phi, |phi| phi.form = Form::Single);
        reduce
    }

    /// A copy of the cycle that starts from the identity, and in which only `term` folds a value in.
    fn term(&self, plan: &mut Plan, term: InstId, identity: ValueId) -> ValueId {
        let mut twins = FxHashMap::from_iter([(self.phi, identity)]);
        for inst in &self.reduction.cycle {
            let original = self.copies[inst];
            let mut twin = Recipe {
                name: None,
                ..plan[original].clone()
            };
            let carried = twin
                .operands
                .iter()
                .filter_map(|it| twins.get(it).copied())
                .collect_vec();
            let is_idle = *inst != term && carried.iter().all_equal();
            twin.operands
                .iter_mut()
                .for_each(|it| *it = *twins.get(it).unwrap_or(it));
            let twin = match carried.first() {
                Some(&unchanged) if is_idle => unchanged,
                _ => plan.insert(Place::After(original), twin),
            };
            twins.insert(original, twin);
        }
        twins[&plan.backedge_value(self.phi)]
    }

    /// Keeps the best value beside its place, so that no lane has to load it again. Gives its phi.
    fn keep_best_value(&self, plan: &mut Plan, load: InstId, candidate: InstId) -> ValueId {
        let load = self.copies[&load];
        let place = Place::End(self.scaffold.vector_preheader);
        let start = plan.import(self.cx.function, self.cx.scalar.start(self.reduction.phi));
        let first = plan.scalar_copy(place, load, [self.phi, start]);
        let best = self.shadow(plan, first, self.copies[&candidate], "best.value");
        plan.name(plan.backedge_value(best), "best.value.next");
        plan.replace(load, best);
        best
    }

    /// A copy of the cycle that starts from `start`, and takes `mark` wherever the original assigns.
    fn shadow(&self, plan: &mut Plan, start: ValueId, mark: ValueId, name: &str) -> ValueId {
        let mut originals = cycle(plan, self.cx, self.copies, self.reduction);
        originals.retain(|&it| !matches!(plan[it].op(), Some(Op::FCmp(_))));
        let mut shadows = FxHashMap::default();
        for &original in &originals {
            let copy = Recipe {
                ty: plan[mark].ty.clone(),
                flags: Flags::empty(),
                name: None,
                ..plan[original].clone()
            };
            shadows.insert(original, plan.insert(Place::After(original), copy));
        }
        for original in originals {
            let mut operands: Few<_> = plan[original]
                .operands
                .iter()
                .map(|it| shadows.get(it).copied().unwrap_or(mark))
                .collect();
            if !plan[original].is_phi() {
                // A later assignment makes up for a poison condition, but not if it is in another lane.
                let condition = plan[original].operands[0];
                operands[0] = plan.emit_like(
                    Place::After(original),
                    Kind::Op(Op::Freeze),
                    Form::Plain,
                    &[condition],
                );
            }
            plan.edit(shadows[&original], |shadow| shadow.operands = operands);
        }
        plan.set_incoming(shadows[&self.phi], start, self.scaffold.vector_preheader);
        plan.name(shadows[&self.phi], name)
    }

    fn finish(&self, plan: &mut Plan, shadow: Option<ValueId>, finish: Finish) -> ValueId {
        let place = Place::End(finish.block);
        let lanes = finish.value(plan, self.phi);
        let marks = shadow.map_or(lanes, |shadow| finish.value(plan, shadow));
        let result = match &self.reduction.kind {
            ReductionKind::Fold { .. } if plan[self.phi].form == Form::Single => return lanes,
            ReductionKind::Fold { op, narrowed, .. } => {
                let result = combine(plan, place, *op, self.reduction.flags, lanes);
                narrowed.map_or(result, |(bits, cast)| {
                    refill_high_bits(plan, place, result, bits, cast)
                })
            }
            ReductionKind::AnyOf(value) => {
                let any = combine(
                    plan,
                    place,
                    ReductionOp::Binary(BinaryOp::Or),
                    Flags::empty(),
                    marks,
                );
                let [value, start] = [value, self.cx.scalar.start(self.reduction.phi)]
                    .map(|it| plan.import(self.cx.function, it));
                plan.select(place, Form::Single, [any, value, start])
            }
            ReductionKind::FindLast => self.assigned_by(plan, place, "umax", marks, lanes),
            ReductionKind::Companion { first_wins, .. }
            | ReductionKind::Extreme { first_wins, .. }
            | ReductionKind::BestIndex { first_wins, .. } => {
                let is_best = self.holds_extreme(plan, finish);
                let loses = plan.int(&plan[marks].ty.clone(), if *first_wins { -1 } else { 0 });
                let marks = plan.select(place, Form::Widen, [is_best, marks, loses]);
                self.assigned_by(
                    plan,
                    place,
                    if *first_wins { "umin" } else { "umax" },
                    marks,
                    lanes,
                )
            }
        };
        plan.edit(result, |result| result.source = Some(self.reduction.phi));
        result
    }

    /// What was assigned in the iteration with the smallest or the largest of the marks.
    fn assigned_by(
        &self,
        plan: &mut Plan,
        place: Place,
        extreme: &'static str,
        marks: ValueId,
        values: ValueId,
    ) -> ValueId {
        let winner = combine(
            plan,
            place,
            ReductionOp::Intrinsic(extreme),
            Flags::empty(),
            marks,
        );
        let Some((value, induction)) = self.counted_value(plan) else {
            return pick_lane(plan, place, winner, marks, values);
        };
        let [never, one] = [0, 1].map(|number| plan.int(&plan[winner].ty.clone(), number));
        let iteration = plan.binary(place, Form::Single, BinaryOp::Sub, winner, one);
        let iteration = plan.resize(place, iteration, &plan.index_type.clone());
        let [first, step] = [Role::Start, Role::Step].map(|role| plan[induction].operand(role));
        let counter = plan.derived_iv(place, Stepping::Int, [first, iteration, step]);
        let assigned = plan.scalar_copy(place, value, [induction, counter]);
        let start = plan.import(self.cx.function, self.cx.scalar.start(self.reduction.phi));
        let is_untouched = plan.compare(place, Form::Single, IntPredicate::Eq, winner, never);
        plan.select(place, Form::Single, [is_untouched, start, assigned])
    }

    /// The one value that the loop assigns, with its induction, if it is a counter. It then needs no lanes of its own.
    fn counted_value(&self, plan: &Plan) -> Option<(ValueId, ValueId)> {
        let (&[choice], true) = (
            &self.reduction.cycle[..],
            self.cx.options.chooses_recipes_by_cost(),
        ) else {
            return None;
        };
        let choice = &plan[self.copies[&choice]];
        let arms = &choice.operands[usize::from(!choice.is_phi())..];
        let &value = arms
            .iter()
            .filter(|&&arm| arm != self.phi)
            .all_equal_value()
            .ok()?;
        let induction = match plan[value].op() {
            Some(Op::Cast(CastOp::Trunc)) => plan[value].operand(Role::Value),
            _ => value,
        };
        (plan[induction].kind == Kind::Induction(Stepping::Int)).then_some((value, induction))
    }

    fn finish_early(&self, plan: &mut Plan, shadow: Option<ValueId>, early: &EarlyExit) -> ValueId {
        let result = self.finish(
            plan,
            shadow,
            Finish {
                block: early.block,
                includes_last_vector: early.is_tested_first,
            },
        );
        if !matches!(
            self.reduction.kind,
            ReductionKind::Fold {
                narrowed: Some(_),
                ..
            }
        ) {
            return result;
        }
        // Until the first iteration has narrowed it, the start value has all its bits.
        let place = Place::End(early.block);
        let zero = plan.int(&plan.index_type.clone(), 0);
        let is_first = plan.compare(place, Form::Single, IntPredicate::Eq, early.iteration, zero);
        let start = plan.import(self.cx.function, self.cx.scalar.start(self.reduction.phi));
        plan.select(place, Form::Single, [is_first, start, result])
    }

    /// Which lanes hold the minimum or maximum that this is, or is the place of.
    fn holds_extreme(&self, plan: &mut Plan, finish: Finish) -> ValueId {
        let mut reductions = self.cx.facts.carried.reductions.iter();
        let leader = match self.reduction.kind {
            ReductionKind::Companion { leader, .. } => reductions.find(|other| other.phi == leader),
            _ => Some(self.reduction),
        };
        let leader = leader.expect("a leader is a reduction");
        let own = self.copies[&leader.phi];
        // If the start value is a NaN, nothing beats it, and all lanes still have it.
        let (op, phi, equal) = match leader.kind {
            ReductionKind::Fold { op, .. } => (op, own, FloatPredicate::Oeq),
            ReductionKind::Extreme { op, .. } => (op, own, FloatPredicate::Ueq),
            ReductionKind::BestIndex { op, load, .. } => {
                let best = plan
                    .current(self.copies[&load])
                    .expect("a phi has taken the load's place");
                (op, best, FloatPredicate::Ueq)
            }
            _ => unreachable!("a leader is a minimum or a maximum"),
        };
        let place = Place::End(finish.block);
        let lanes = finish.value(plan, phi);
        let best = combine(plan, place, op, leader.flags, lanes);
        let test = if plan[best].ty.is_float() {
            Op::FCmp(equal)
        } else {
            Op::ICmp(IntPredicate::Eq)
        };
        plan.emit(
            place,
            Kind::Op(test),
            Form::Widen,
            &Type::BOOL,
            &[lanes, best],
        )
    }
}

fn combine(
    plan: &mut Plan,
    place: Place,
    op: ReductionOp,
    flags: Flags,
    lanes: ValueId,
) -> ValueId {
    let recipe = Recipe::new(
        Kind::ReductionResult(op),
        Form::Single,
        plan[lanes].ty.clone(),
        &[lanes],
    );
    plan.insert(place, recipe.with_flags(flags))
}

fn refill_high_bits(
    plan: &mut Plan,
    place: Place,
    value: ValueId,
    bits: u32,
    cast: CastOp,
) -> ValueId {
    let low = plan.resize(place, value, &Type::Int(bits));
    plan.emit(
        place,
        Kind::Op(Op::Cast(cast)),
        Form::Single,
        &plan[value].ty.clone(),
        &[low],
    )
}

/// The lane of `values` whose mark is `winner`. If no lane has assigned, all hold the start value.
fn pick_lane(
    plan: &mut Plan,
    place: Place,
    winner: ValueId,
    marks: ValueId,
    values: ValueId,
) -> ValueId {
    let has_won = plan.compare(place, Form::Widen, IntPredicate::Eq, marks, winner);
    let lane = plan.emit(
        place,
        Kind::FirstActiveLane,
        Form::Single,
        &plan.index_type.clone(),
        &[has_won],
    );
    plan.emit_like(place, Kind::ExtractLane, Form::Single, &[lane, values])
}
