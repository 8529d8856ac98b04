//! The lanes of a plan's values: live-ins, phis, and which lanes a recipe acts on.

use super::{Arrival, PlanRun};
use crate::analysis::{Expr, Stepping};
use crate::ir::{BinaryOp, CastOp, Flags, Op, Type};
use crate::prove::run::value::Operand;
use crate::prove::run::{Data, Lane, Outcome, unknown};
use crate::prove::terms::{FALSE, TRUE, Term};
use crate::vplan::{BlockId, Form, Kind, LiveIn, Role, Tail, ValueId};

impl<'p> PlanRun<'p, '_, '_, '_, '_> {
    /// As it is kept, and not yet simplified under the guard.
    fn kept(&mut self, value: ValueId, lane: usize) -> Outcome<Data> {
        match self.values[value].as_slice() {
            [uniform] => Ok(uniform.clone()),
            lanes if lane < lanes.len() => Ok(lanes[lane].clone()),
            _ => self.nothing(value),
        }
    }

    /// What a recipe gives in a lane in which it has not run.
    pub fn nothing(&mut self, value: ValueId) -> Outcome<Data> {
        let recipe = &self.plan[value];
        let poison = self.run.poison(&recipe.ty)?;
        Ok(match &recipe.kind {
            Kind::InterleaveLoad { fields, .. } => fields.iter().map(|_| poison.clone()).collect(),
            _ => poison,
        })
    }

    pub fn get(&mut self, value: ValueId, lane: usize) -> Outcome<Data> {
        let kept = self.kept(value, lane)?;
        Ok(self.run.here(&kept))
    }

    pub fn operand(&mut self, value: ValueId, lane: usize) -> Outcome<Operand<'p>> {
        Ok(Operand::new(&self.plan[value].ty, self.get(value, lane)?))
    }

    /// The lanes of these values, one value after the other.
    pub fn joined(&mut self, parts: &[ValueId]) -> Outcome<Vec<Lane>> {
        let width = self.width;
        let lanes = parts
            .iter()
            .flat_map(|&part| (0..width).map(move |lane| (part, lane)));
        lanes
            .map(|(part, lane)| Ok(self.get(part, lane)?.lane()))
            .collect()
    }

    /// Where the guard does not hold, the value stays as it was.
    pub fn set(&mut self, value: ValueId, mut lanes: Vec<Data>) -> Outcome<()> {
        let guard = self.run.guard;
        if guard != self.outer_guard {
            for (lane, new) in lanes.iter_mut().enumerate() {
                let old = self.kept(value, lane)?;
                *new = Data::select(self.run.terms(), guard, new, &old);
            }
        }
        self.values[value] = lanes;
        if self.plan.trip_count == Some(value) {
            let count = self.get(value, 0)?.lane();
            self.set_counts(count)?;
        }
        Ok(())
    }

    /// So that a recipe which reads a value of the last iteration by mistake gets poison.
    pub fn forget_iteration(&mut self) -> Outcome<()> {
        let plan = self.plan;
        for position in self.positions[plan.header]..=self.positions[plan.latch] {
            for recipe in plan.recipes(self.layout[position]) {
                let nothing = self.nothing(recipe)?;
                self.set(recipe, vec![nothing; self.values[recipe].len()])?;
            }
        }
        Ok(())
    }

    pub fn set_live_ins(&mut self) -> Outcome<()> {
        let plan = self.plan;
        let is_used = |&id: &ValueId| !plan.users(id).is_empty() || plan.trip_count == Some(id);
        for id in plan.live_ins().filter(is_used) {
            let value = match &plan[id].kind {
                Kind::LiveIn(LiveIn::Ir(value)) => self.run.get(self.frame, value)?,
                Kind::LiveIn(LiveIn::VfTimesUf) => {
                    self.run.number(self.step(), &plan[id].ty)?.into()
                }
                _ => continue,
            };
            self.set(id, vec![value])?;
        }
        Ok(())
    }

    fn step(&self) -> u64 {
        self.run.machine.count(self.plan.vf.times(self.plan.uf))
    }

    fn set_counts(&mut self, trip_count: Lane) -> Outcome<()> {
        let plan = self.plan;
        let step = self.step();
        let width = self.run.width(&plan.index_type)?;
        if step.checked_shr(width).is_some_and(|high| high != 0) {
            return unknown("more lanes than its index can count");
        }
        let terms = self.run.terms();
        let count = terms.resize(trip_count.bits, width, false);
        let covered = terms.add_constant(
            count,
            match plan.tail {
                Tail::Epilogue => 0,
                Tail::RequiredEpilogue => u64::MAX,
                Tail::Folded => step - 1,
            },
        );
        let step = terms.constant(step, width);
        let left_over = terms.binary(BinaryOp::URem, covered, step);
        for id in plan.live_ins() {
            let bits = match plan[id].kind {
                Kind::LiveIn(LiveIn::BackedgeTakenCount) => terms.add_constant(count, u64::MAX),
                Kind::LiveIn(LiveIn::VectorTripCount) => terms.subtract(covered, left_over),
                _ => continue,
            };
            self.values[id] = vec![Lane { bits, ..trip_count }.into()];
        }
        Ok(())
    }

    /// A lane's number across all parts.
    pub fn index(&self, recipe: ValueId, lane: usize) -> usize {
        self.plan[recipe].part as usize * self.width + lane
    }

    /// The explicit vector length of a recipe, or else all its lanes.
    pub fn length(&mut self, recipe: ValueId) -> Outcome<usize> {
        let Some(length) = self.plan[recipe].length else {
            return Ok(self.width);
        };
        let length = self.get(length, 0)?;
        let length = self.run.fixed(&length, "a vector length")?;
        self.run
            .undefined_if(if length > self.width { TRUE } else { FALSE })?;
        Ok(length)
    }

    pub fn is_on(&mut self, recipe: ValueId, lane: usize) -> Outcome<Term> {
        let plan = self.plan;
        let operands = plan[recipe].operands.iter().map(|&operand| &plan[operand]);
        let applied = operands
            .filter(|it| it.kind == Kind::ApplyMask)
            .map(|it| it.operand(Role::Mask));
        let mut is_on = if lane < self.length(recipe)? {
            TRUE
        } else {
            FALSE
        };
        for mask in plan[recipe].mask.into_iter().chain(applied) {
            let mask = self.get(mask, lane)?.lane();
            self.run
                .only_if(is_on, |run| run.undefined_if(mask.poison))?;
            is_on = self.run.terms().both(is_on, mask.bits);
        }
        Ok(is_on)
    }

    /// Does `work` where `truth` holds, and gives `otherwise` elsewhere.
    pub fn only_if(
        &mut self,
        truth: Term,
        otherwise: Data,
        work: impl FnOnce(&mut Self) -> Outcome<Data>,
    ) -> Outcome<Data> {
        let outer = self.run.guard;
        let truth = self.run.terms().assuming(outer, truth);
        self.run.guard = self.run.terms().both(outer, truth);
        let result = (self.run.guard != FALSE).then(|| work(self)).transpose();
        self.run.guard = outer;
        Ok(match result? {
            Some(result) => Data::select(self.run.terms(), truth, &result, &otherwise),
            None => otherwise,
        })
    }

    /// Runs `work` for the lanes that the recipe's form gives it. The other lanes keep what they have.
    pub fn each_lane(
        &mut self,
        id: ValueId,
        work: impl Fn(&mut Self, usize) -> Outcome<Data>,
    ) -> Outcome<Vec<Data>> {
        let recipe = &self.plan[id];
        if recipe.form == Form::Single {
            return Ok(vec![work(self, 0)?]);
        }
        let only = self
            .region_lane
            .filter(|_| recipe.form != Form::Widen || recipe.is_phi());
        self.run.spend(4 * only.map_or(self.width, |_| 1) as u64)?;
        let width = self.width;
        let lane = |lane: usize| {
            let old = self.kept(id, lane)?;
            let acts = match recipe.form {
                _ if only.is_some_and(|only| only != lane) => return Ok(old),
                Form::Plain => self.present[lane],
                _ => TRUE,
            };
            self.only_if(acts, old, |run| work(run, lane))
        };
        (0..width).map(lane).collect()
    }

    /// A lane takes the value for its own edge, or if it is not there, that for the last edge that made the block due.
    pub fn phi(&mut self, id: ValueId, block: BlockId, arrivals: &[Arrival]) -> Outcome<Vec<Data>> {
        self.each_lane(id, |this, lane| {
            let is_absent = match this.region_lane {
                Some(_) => TRUE,
                None => this
                    .run
                    .shared
                    .terms
                    .unless(this.run.guard, this.present[lane]),
            };
            let mut unclaimed = if this.plan[id].form == Form::Plain {
                FALSE
            } else {
                is_absent
            };
            let mut values = Vec::new();
            for arrival in arrivals.iter().rev() {
                let terms = this.run.terms();
                let own = arrival
                    .lanes
                    .get(lane)
                    .filter(|_| this.region_lane.is_none());
                let by_default = terms.and(unclaimed, arrival.is_due);
                let is_taken = terms.or(own.copied().unwrap_or(FALSE), by_default);
                unclaimed = terms.unless(unclaimed, arrival.is_due);
                let outer = this.run.guard;
                this.run.guard = this.run.terms().and(outer, is_taken);
                if this.run.guard != FALSE {
                    values.push((is_taken, this.incoming(id, block, arrival.from, lane)?));
                }
                this.run.guard = outer;
            }
            Data::merge(this.run.terms(), values).map_or_else(|| this.nothing(id), Ok)
        })
    }

    fn incoming(
        &mut self,
        id: ValueId,
        block: BlockId,
        from: BlockId,
        lane: usize,
    ) -> Outcome<Data> {
        let recipe = &self.plan[id];
        match (
            &recipe.kind,
            recipe.operands.as_slice(),
            recipe.incoming(from),
        ) {
            (&Kind::Induction(stepping), &[start, step, _], _)
                if self.positions[from] < self.positions[block] =>
            {
                let [start, step] = [self.operand(start, 0)?, self.operand(step, 0)?];
                self.advance_by_index(stepping, start, self.index(id, lane), step)
            }
            (&Kind::Induction(stepping), &[_, step, advance], _) => {
                let [old, count, step] = [
                    self.operand(id, lane)?,
                    self.operand(advance, 0)?,
                    self.operand(step, 0)?,
                ];
                self.advance(stepping, old, count, step)
            }
            (_, _, Some(value)) => self.get(value, lane),
            _ => unknown("a phi without a value for an edge"),
        }
    }

    pub fn advance_by_index(
        &mut self,
        stepping: Stepping,
        base: Operand,
        index: usize,
        step: Operand,
    ) -> Outcome<Data> {
        let index = self.run.number(index as u64, &Type::I64)?;
        self.advance(stepping, base, Operand::new(&Type::I64, index), step)
    }

    /// `base + count × step`, for an unsigned count.
    pub fn advance(
        &mut self,
        stepping: Stepping,
        base: Operand,
        count: Operand,
        step: Operand,
    ) -> Outcome<Data> {
        let (convert, multiply, add) = match stepping {
            Stepping::Float(op, _) => (CastOp::UiToFp, BinaryOp::FMul, Op::Binary(op)),
            Stepping::Pointer => (CastOp::ZExt, BinaryOp::Mul, Op::Gep(Type::I8)),
            Stepping::Int if base.ty == step.ty => {
                (CastOp::ZExt, BinaryOp::Mul, Op::Binary(BinaryOp::Add))
            }
            Stepping::Int => return unknown("an induction whose step has another type"),
        };
        let none = Flags::empty();
        let ty = step.ty;
        let count = Operand::new(ty, self.run.apply(&Op::Cast(convert), none, ty, &[count])?);
        let distance = Operand::new(
            ty,
            self.run
                .apply(&Op::Binary(multiply), none, ty, &[count, step])?,
        );
        self.run
            .apply(&add, none, base.ty, &[base.clone(), distance])
    }

    pub fn expand(&mut self, expr: &Expr) -> Outcome<Data> {
        self.run.spend(1)?;
        let function = self.frame.function;
        match expr {
            Expr::Value(value) => self.run.get(self.frame, value),
            Expr::Apply(applied) => {
                let operands = applied
                    .operands
                    .iter()
                    .map(|it| Ok(Operand::new(it.ty(function), self.expand(it)?)));
                let operands = operands.collect::<Outcome<Vec<_>>>()?;
                self.run
                    .apply(&applied.op, Flags::empty(), &applied.ty, &operands)
            }
        }
    }
}
