//! The blocks around the vector loop, and the canonical induction that counts its iterations.

use super::{checks, signalling};
use crate::ir::{BinaryOp, Flags, InstId, IntPredicate, Name, Type};
use crate::vplan::{
    BlockId, BlockRole, Context, Form, Kind, LiveIn, Log, PhiRole, Place, Plan, Recipe, Tail,
    ValueId,
};

pub struct Scaffold {
    pub vector_preheader: BlockId,
    pub middle: BlockId,
    pub early: Option<EarlyExit>,
    /// The first block after the loop, if it may have to send the scalar loop back to the start.
    pub nan_check: Option<BlockId>,
    /// How many iterations are done when the vector loop ends in the usual way.
    pub vector_trip_count: ValueId,
    pub index_next: ValueId,
    scalar_preheader: BlockId,
    scalar_header: BlockId,
}

/// Where the vector loop goes when a lane wants to leave early.
pub struct EarlyExit {
    /// Tells the two ways out apart.
    pub split: BlockId,
    pub block: BlockId,
    /// The iteration from which the scalar loop takes over.
    pub iteration: ValueId,
    /// The lanes that want to leave. The phi gets its operands when the exits are redirected to the latch.
    pub leaving: ValueId,
    /// The lanes that leave are found first, and they and those after them run nothing else.
    pub is_tested_first: bool,
    /// How many lanes of the last vector are before the first that leaves.
    done: ValueId,
}

impl Scaffold {
    pub fn build(plan: &mut Plan, cx: &Context, log: &mut Log) -> Self {
        if let Some(reason) = cx.needs_last_iteration() {
            plan.tail = Tail::RequiredEpilogue;
            log.note(
                &[],
                format_args!("The scalar loop always runs the last iteration, because {reason}."),
            );
        }
        let entry = plan.entry();
        let iterations = cx
            .facts
            .trip_count
            .iterations(cx.function, &plan.index_type);
        let trip_count = plan.expand(Place::End(entry), cx.function, &iterations);
        plan.trip_count = Some(trip_count);

        let vector_preheader = plan.split_block(entry, None, Name::new("vector.ph"));
        let middle = plan.add_block(Name::new("middle.block"), Some(plan.latch), None);
        plan[middle].role = BlockRole::Middle;
        let scalar_preheader = plan.add_block(Name::new("scalar.ph"), None, None);
        let scalar_header =
            plan.add_block(cx.function[cx.scalar.shape.header].name.clone(), None, None);
        plan[scalar_header].role = BlockRole::ScalarHeader;
        plan[scalar_header].source = Some(cx.scalar.shape.header);
        plan.jump(scalar_preheader, scalar_header);
        checks::guard(plan, cx, [scalar_preheader, vector_preheader], log);

        let vector_trip_count = plan.count(LiveIn::VectorTripCount);
        if plan.tail == Tail::RequiredEpilogue {
            plan.jump(middle, scalar_preheader);
        } else {
            let is_done = plan.compare(
                Place::End(middle),
                Form::Single,
                IntPredicate::Eq,
                trip_count,
                vector_trip_count,
            );
            plan.name(is_done, "cmp.n");
            let exit = copy_live_outs(plan, cx, middle);
            plan.branch(middle, Form::Single, is_done, [exit, scalar_preheader]);
            log.note(
                &[middle.into(), exit.into()],
                "{0} goes straight to {1} if no iteration is left.",
            );
        }
        let exiting = plan.latch;
        let has_early_exit = !cx.facts.early_exits.is_empty();
        if has_early_exit {
            add_latch(plan);
        }
        let (index, index_next) = count_iterations(plan, vector_preheader);
        log.note(
            &[index.into()],
            "{0} counts the iterations that are done, VF × UF at a time.",
        );
        let early =
            has_early_exit.then(|| EarlyExit::build(plan, cx, exiting, index, scalar_preheader));
        let nan_check = signalling::sensitive(cx).next().map(|_| {
            let check = plan.add_block(Name::new("middle.nan.check"), Some(plan.latch), None);
            plan.set_successors(
                check,
                [
                    scalar_preheader,
                    early.as_ref().map_or(middle, |early| early.split),
                ],
            );
            check
        });
        Self {
            vector_preheader,
            middle,
            early,
            nan_check,
            vector_trip_count,
            index_next,
            scalar_preheader,
            scalar_header,
        }
    }

    /// Starts the scalar loop's `phi` from what the vector loop has reached, or from its own start if that was
    /// skipped.
    pub fn resume(
        &self,
        plan: &mut Plan,
        cx: &Context,
        phi: InstId,
        at_end: ValueId,
        at_early_exit: Option<ValueId>,
    ) {
        let start = plan.import(cx.function, cx.scalar.start(phi));
        let early = self.early.as_ref().map(|early| early.block);
        let value = |from| {
            if from == self.middle {
                at_end
            } else {
                at_early_exit
                    .filter(|_| Some(from) == early)
                    .unwrap_or(start)
            }
        };
        let pairs: Vec<_> = plan[self.scalar_preheader]
            .predecessors
            .iter()
            .map(|&from| (value(from), from))
            .collect();
        let ty = &cx.function[phi].ty;
        let resumed = plan.phi(
            self.scalar_preheader,
            PhiRole::Ordinary,
            Form::Single,
            ty,
            &pairs,
        );
        plan.name(resumed, "bc.resume.val");
        let wrapper = plan.phi(
            self.scalar_header,
            PhiRole::Ir,
            Form::Single,
            ty,
            &[(resumed, self.scalar_preheader)],
        );
        plan.edit(wrapper, |wrapper| {
            (wrapper.source, wrapper.name) = (Some(phi), cx.function[phi].name.clone())
        });
    }

    /// The same for a `phi` that keeps the vector before, whose last lane is the scalar's value.
    pub fn resume_from_last_lane(
        &self,
        plan: &mut Plan,
        cx: &Context,
        source: InstId,
        phi: ValueId,
    ) {
        let last_of = |plan: &mut Plan, block, value| {
            plan.emit_like(Place::End(block), Kind::ExtractLast, Form::Single, &[value])
        };
        let next = plan.backedge_value(phi);
        let at_end = last_of(plan, self.middle, next);
        let at_early_exit = self.early.as_ref().map(|early| {
            let before = last_of(plan, early.block, phi);
            if !early.is_tested_first {
                return before;
            }
            let place = Place::End(early.block);
            let [zero, one] = [0, 1].map(|number| plan.int(&plan.index_type.clone(), number));
            let lane = plan.binary(place, Form::Single, BinaryOp::Sub, early.done, one);
            let latest = plan.emit_like(place, Kind::ExtractLane, Form::Single, &[lane, next]);
            let is_first = plan.compare(place, Form::Single, IntPredicate::Eq, early.done, zero);
            plan.select(place, Form::Single, [is_first, before, latest])
        });
        self.resume(plan, cx, source, at_end, at_early_exit);
    }

    /// The last place that only the lanes which finish their iteration get to.
    pub fn end_of_body(&self, plan: &Plan) -> Place {
        match self.early {
            Some(_) => Place::End(plan[plan.latch].predecessors[0]),
            None => Place::Before(self.index_next),
        }
    }

    /// Where `value` is used after the loop, takes `last` for it instead of reading its last lane.
    pub fn replace_live_outs(
        &self,
        plan: &mut Plan,
        value: ValueId,
        last: impl Fn(&mut Plan) -> ValueId,
    ) {
        let is_live_out = |&user: &ValueId| {
            plan[user].kind == Kind::ExtractLast && plan.block_of(user) == Some(self.middle)
        };
        for extract in plan
            .users(value)
            .iter()
            .copied()
            .filter(is_live_out)
            .collect::<Vec<_>>()
        {
            let last = last(plan);
            plan.replace(extract, last);
        }
    }
}

impl EarlyExit {
    fn build(
        plan: &mut Plan,
        cx: &Context,
        exiting: BlockId,
        index: ValueId,
        scalar_preheader: BlockId,
    ) -> Self {
        let split = plan.add_block(Name::new("middle.split"), Some(plan.latch), None);
        let block = plan.add_block(Name::new("vector.early.exit"), Some(split), None);
        plan.jump(block, scalar_preheader);
        let stays = plan.bool(false);
        let leaving = plan.phi(
            plan.latch,
            PhiRole::Ordinary,
            Form::Plain,
            &Type::BOOL,
            &[(stays, exiting)],
        );
        plan.name(leaving, "leaving");
        // Reductions and recurrences are known only between vectors, so with them the whole vector is run again.
        let carried = &cx.facts.carried;
        let is_tested_first = carried.idioms.exit_test.is_some();
        let has_only_inductions =
            cx.function.phis(cx.scalar.shape.header).count() == carried.inductions.len();
        let (iteration, done) = if has_only_inductions || is_tested_first {
            let lane = plan.emit(
                Place::End(block),
                Kind::FirstActiveLane,
                Form::Single,
                &plan.index_type.clone(),
                &[leaving],
            );
            (
                plan.binary(Place::End(block), Form::Single, BinaryOp::Add, index, lane),
                lane,
            )
        } else {
            (index, plan.int(&plan.index_type.clone(), 0))
        };
        Self {
            split,
            block,
            iteration,
            leaving,
            is_tested_first,
            done,
        }
    }

    /// What the accumulator `phi` holds for the iterations before the one from which the scalar loop takes over.
    pub fn reached(&self, plan: &Plan, phi: ValueId) -> ValueId {
        if self.is_tested_first {
            plan.backedge_value(phi)
        } else {
            phi
        }
    }
}

/// Gives the phis of the latch's exit block the last lane of their value when they are reached from `middle`.
fn copy_live_outs(plan: &mut Plan, cx: &Context, middle: BlockId) -> BlockId {
    let target = cx.facts.trip_count.countable[0].to;
    let exit = *plan[plan.latch]
        .successors
        .iter()
        .find(|&&to| plan[to].source == Some(target))
        .expect("the latch exits");
    for phi in plan.phis(exit) {
        let mut value = plan.backedge_value(phi);
        if !plan.is_live_in(value) {
            let extract = Recipe::new(
                Kind::ExtractLast,
                Form::Single,
                plan[phi].ty.clone(),
                &[value],
            );
            value = plan.insert(Place::End(middle), extract.with_source(plan[phi].source));
        }
        plan.add_incoming(phi, value, middle);
        plan.edit(phi, |phi| phi.form = Form::Single);
    }
    exit
}

/// A new block on the backedge, for lanes that leave early to go to.
fn add_latch(plan: &mut Plan) {
    let header = plan.header;
    let old = plan.latch;
    let region = plan[old].region.expect("the loop has a region");
    let latch = plan.add_block(Name::new("vector.latch"), Some(old), Some(region));
    plan.rename_predecessor(header, old, latch);
    plan.redirect(old, header, latch);
    plan.set_successors(latch, [header]);
    plan[region].exiting = latch;
    plan.latch = latch;
}

fn count_iterations(plan: &mut Plan, vector_preheader: BlockId) -> (ValueId, ValueId) {
    let ty = plan.index_type.clone();
    let zero = plan.int(&ty, 0);
    let step = plan.count(LiveIn::VfTimesUf);
    let index = plan.phi(
        plan.header,
        PhiRole::CanonicalIv,
        Form::Single,
        &ty,
        &[(zero, vector_preheader)],
    );
    if let Some(first) = plan
        .phis(plan.header)
        .into_iter()
        .next()
        .filter(|&first| first != index)
    {
        plan.move_to(index, Place::Before(first));
    }
    let next = plan.binary(
        Place::End(plan.latch),
        Form::Single,
        BinaryOp::Add,
        index,
        step,
    );
    plan.edit(next, |next| next.flags = Flags::NUW);
    plan.add_incoming(index, next, plan.latch);
    (plan.name(index, "index"), plan.name(next, "index.next"))
}
