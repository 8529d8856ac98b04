//! The lanes of a plan's values: live-ins, phis, and which lanes a recipe acts on.

use std::ops::Range;

use super::PlanRun;
use crate::analysis::{Expr, Stepping};
use crate::interp::fault::{Eval, defined, undefined, unsupported};
use crate::interp::value::{Typed, Val};
use crate::interp::{Actor, Site};
use crate::ir::{BinaryOp, CastOp, Flags, Op, Type, mask_to_width};
use crate::vplan::{BlockId, Form, Kind, LiveIn, PhiRole, Role, Stage, Tail, ValueId};

/// The lanes of a value. `None` is one in which the recipe has not run. What is the same in all has one entry.
pub type Results = Vec<Option<Val>>;

impl<'r> PlanRun<'r, '_> {
    pub fn get(&self, value: ValueId, lane: usize) -> Val {
        match self.values[value].as_slice() {
            [Some(uniform)] => uniform.clone(),
            lanes => lanes.get(lane).cloned().flatten().unwrap_or(Val::Poison),
        }
    }

    pub fn typed(&self, value: ValueId, lane: usize) -> Typed<'r> {
        Typed::new(&self.plan[value].ty, self.get(value, lane))
    }

    /// The lanes of these values, one value after the other.
    pub fn joined(&self, parts: &[ValueId]) -> Vec<Val> {
        parts
            .iter()
            .flat_map(|&part| (0..self.width).map(move |lane| self.get(part, lane)))
            .collect()
    }

    pub fn set(&mut self, value: ValueId, lanes: Results) {
        if self.machine.trace.is_watching {
            self.note_value(value, &lanes);
        }
        self.values[value] = lanes;
        if self.plan.trip_count == Some(value) {
            self.set_counts(self.get(value, 0).bits());
        }
    }

    pub fn set_live_ins(&mut self) -> Eval<()> {
        let plan = self.plan;
        for id in plan
            .live_ins()
            .filter(|&id| !plan.users(id).is_empty() || plan.trip_count == Some(id))
        {
            let count = |lanes| {
                Val::int(
                    self.machine.count(lanes).into(),
                    plan[id].ty.int_bits().unwrap_or(64),
                )
            };
            let value = match &plan[id].kind {
                Kind::LiveIn(LiveIn::Ir(value)) => self.activation.get(self.machine, value)?,
                Kind::LiveIn(LiveIn::VfTimesUf) => count(plan.vf.times(plan.uf)),
                _ => continue,
            };
            self.set(id, vec![Some(value)]);
        }
        Ok(())
    }

    fn set_counts(&mut self, trip_count: Option<u128>) {
        let plan = self.plan;
        let wrap = |count| mask_to_width(count, plan.index_type.int_bits().unwrap_or(64));
        let step = u128::from(self.machine.count(plan.vf.times(plan.uf)));
        let rounded_down = |count| wrap(count) - wrap(count) % step;
        for id in plan.live_ins() {
            let count = match (&plan[id].kind, plan.tail) {
                (Kind::LiveIn(LiveIn::BackedgeTakenCount), _) => {
                    trip_count.map(|count| wrap(count.wrapping_sub(1)))
                }
                (Kind::LiveIn(LiveIn::VectorTripCount), tail) => {
                    trip_count.map(|count| match tail {
                        Tail::Epilogue => rounded_down(count),
                        Tail::RequiredEpilogue => rounded_down(count.wrapping_sub(1)),
                        Tail::Folded => rounded_down(count.wrapping_add(step - 1)),
                    })
                }
                _ => continue,
            };
            self.values[id] = vec![Some(count.into())];
        }
    }

    /// A lane's number across all parts.
    pub fn index(&self, recipe: ValueId, lane: usize) -> usize {
        self.plan[recipe].part as usize * self.width + lane
    }

    /// Makes a fault name this recipe and lane.
    pub fn point_at(&mut self, recipe: ValueId, lane: Option<usize>) {
        let of_block = || Some(self.plan[self.plan.block_of(recipe)?].lane? as usize);
        let lane = lane
            .or_else(of_block)
            .map(|lane| self.index(recipe, lane) as u32);
        self.machine.site = Site {
            actor: Some(Actor::Recipe(recipe)),
            lane,
            ..self.machine.site
        };
    }

    pub fn count_operations(&mut self, count: u64) {
        if self.machine.site.trip.is_some() {
            self.machine.trace.operations += count;
        }
    }

    /// The explicit vector length of a recipe, or else all its lanes.
    pub fn length(&self, recipe: ValueId) -> Eval<usize> {
        let Some(length) = self.plan[recipe].length else {
            return Ok(self.width);
        };
        match defined(self.get(length, 0).bits(), "has a vector length that is")? {
            length if length > self.width as u128 => {
                undefined("has a vector length that is more than its lanes")
            }
            length => Ok(length as usize),
        }
    }

    pub fn is_on(&self, recipe: ValueId, lane: usize) -> Eval<bool> {
        let in_mask = |mask| defined(self.get(mask, lane).truth(), "has a mask that is");
        let operands = self.plan[recipe]
            .operands
            .iter()
            .map(|&operand| &self.plan[operand]);
        let applied = operands
            .filter(|operand| operand.kind == Kind::ApplyMask)
            .map(|operand| operand.operand(Role::Mask));
        Ok(lane < self.length(recipe)?
            && self.plan[recipe]
                .mask
                .into_iter()
                .chain(applied)
                .try_fold(true, |is_on, mask| Eval::Ok(is_on && in_mask(mask)?))?)
    }

    /// The lanes that a recipe with a value for each is run for this time.
    pub fn lanes_of(&self, id: ValueId) -> Range<usize> {
        match self.region_lane {
            Some(lane) if self.plan[id].form != Form::Widen || self.plan[id].is_phi() => {
                lane..lane + 1
            }
            _ => 0..self.width,
        }
    }

    /// Runs `work` for the lanes that the recipe's form gives it. The other lanes keep what they have.
    pub fn each_lane(
        &mut self,
        id: ValueId,
        mut work: impl FnMut(&mut Self, usize) -> Eval<Option<Val>>,
    ) -> Eval<Results> {
        let form = self.plan[id].form;
        if form == Form::Single {
            self.point_at(id, None);
            return Ok(vec![work(self, 0)?]);
        }
        let lanes = self.lanes_of(id);
        self.machine.burn(lanes.len() as u64)?;
        let mut results = self.values[id].clone();
        results.resize(self.width, None);
        for lane in lanes {
            if form != Form::Plain || self.present[lane] {
                self.point_at(id, Some(lane));
                results[lane] = work(self, lane)?;
            } else {
                self.skip(id, lane)?;
            }
        }
        Ok(results)
    }

    /// How many operations a recipe is, if it acts on `lanes` lanes.
    pub fn operations_of(&self, id: ValueId, lanes: usize) -> u64 {
        match self.plan[id].form {
            Form::Widen if self.plan.stage() == Stage::Vector => self.plan.uf.into(),
            Form::Widen | Form::Single => 1,
            Form::Plain | Form::Replicate => lanes as u64,
        }
    }

    pub fn phi(&mut self, id: ValueId, block: BlockId) -> Eval<Results> {
        let recipe = &self.plan[id];
        self.each_lane(id, |run, lane| {
            let own = (run.present[lane] && run.region_lane.is_none()).then(|| run.lanes[lane].1);
            let Some(from) = own.or(run.entered_from[block]) else {
                return unsupported("a phi in the plan's entry");
            };
            let value = match (
                &recipe.kind,
                recipe.operands.as_slice(),
                recipe.incoming(from),
            ) {
                (&Kind::Induction(stepping), &[start, step, _], _)
                    if run.positions[from] < run.positions[block] =>
                {
                    let index = Typed::new(&Type::I64, Val::Bits(run.index(id, lane) as u128));
                    run.advance(stepping, run.typed(start, 0), index, run.typed(step, 0))?
                }
                (&Kind::Induction(stepping), &[_, step, advance], _) => run.advance(
                    stepping,
                    run.typed(id, lane),
                    run.typed(advance, 0),
                    run.typed(step, 0),
                )?,
                (_, _, Some(value))
                    if recipe.phi_role() == Some(PhiRole::Predicated)
                        && run.plan.is_live_in(value) =>
                {
                    return Ok(Some(run.get(value, lane)).filter(|value| *value != Val::Poison));
                }
                (_, _, Some(value)) => run.get(value, lane),
                _ => {
                    return unsupported(format_args!(
                        "a phi without a value for `{}`",
                        run.plan[from].name
                    ));
                }
            };
            Ok(Some(value))
        })
    }

    /// `base + count × step`, for an unsigned count.
    pub fn advance(
        &mut self,
        stepping: Stepping,
        base: Typed,
        count: Typed,
        step: Typed,
    ) -> Eval<Val> {
        let machine = &mut *self.machine;
        let none = Flags::empty();
        let (convert, multiply) = match stepping {
            Stepping::Float(..) => (CastOp::UiToFp, BinaryOp::FMul),
            Stepping::Int | Stepping::Pointer => (CastOp::ZExt, BinaryOp::Mul),
        };
        let count = Typed::new(step.ty, machine.cast(convert, none, &count, step.ty)?);
        let distance = Typed::new(
            step.ty,
            machine.apply(&Op::Binary(multiply), none, step.ty, &[count, step.clone()])?,
        );
        let add = match stepping {
            Stepping::Int if base.ty != step.ty => {
                return unsupported("an induction whose step has another type");
            }
            Stepping::Int => Op::Binary(BinaryOp::Add),
            Stepping::Pointer => Op::Gep(Type::I8),
            Stepping::Float(op, _) => Op::Binary(op),
        };
        machine.apply(&add, none, base.ty, &[base.clone(), distance])
    }

    pub fn expand(&mut self, expr: &Expr) -> Eval<Val> {
        self.machine.burn(1)?;
        let function = self.activation.function;
        match expr {
            Expr::Value(value) => self.activation.get(self.machine, value),
            Expr::Apply(applied) => {
                let operands = applied
                    .operands
                    .iter()
                    .map(|it| Ok(Typed::new(it.ty(function), self.expand(it)?)));
                let operands = operands.collect::<Eval<Vec<_>>>()?;
                self.machine
                    .apply(&applied.op, Flags::empty(), &applied.ty, &operands)
            }
        }
    }
}
