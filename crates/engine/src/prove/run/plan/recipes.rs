//! What each kind of recipe computes.

use super::PlanRun;
use crate::interp::vector_length;
use crate::ir::{CastOp, Flags, Op, Type};
use crate::prove::run::value::known;
use crate::prove::run::{Data, Lane, Outcome, unknown};
use crate::prove::terms::{FALSE, TRUE};
use crate::vplan::{Footprint, Kind, Role, ValueId};

impl PlanRun<'_, '_, '_, '_, '_> {
    /// Any recipe but a phi or a terminator.
    pub fn execute(&mut self, id: ValueId) -> Outcome<()> {
        self.run.spend(4)?;
        let results = self.each_lane(id, |this, lane| {
            let is_on = this.is_on(id, lane)?;
            let nothing = this.nothing(id)?;
            this.only_if(is_on, nothing, |this| this.in_lane(id, lane))
        })?;
        self.set(id, results)
    }

    fn role(&mut self, id: ValueId, role: Role, lane: usize) -> Outcome<Data> {
        self.get(self.plan[id].operand(role), lane)
    }

    fn in_lane(&mut self, id: ValueId, lane: usize) -> Outcome<Data> {
        let recipe = &self.plan[id];
        let index = self.index(id, lane);
        match &recipe.kind {
            Kind::Op(op) | Kind::VariantCall { call: op, .. } => {
                let operands = recipe.operands.iter().map(|&it| self.operand(it, lane));
                let operands = operands.collect::<Outcome<Vec<_>>>()?;
                self.run.apply(op, recipe.flags, &recipe.ty, &operands)
            }
            Kind::Blend => {
                let (unmasked, masked) = recipe.arms();
                let mut result = match unmasked {
                    Some(value) => self.get(value, lane)?,
                    None => self.nothing(id)?,
                };
                for &[value, mask] in masked.iter() {
                    let value = self.get(value, lane)?;
                    result = self.select(mask, lane, &value, &result)?;
                }
                Ok(result)
            }
            Kind::ApplyMask => {
                let [value, nothing] = [self.role(id, Role::Value, lane)?, self.nothing(id)?];
                self.select(recipe.operand(Role::Mask), lane, &value, &nothing)
            }
            Kind::Not => {
                let [off, on] = [FALSE, TRUE].map(|bit| Data::from(Lane::sound(bit)));
                self.select(recipe.operand(Role::Mask), lane, &off, &on)
            }
            Kind::LogicalAnd => {
                let condition = self.role(id, Role::Condition, lane)?;
                self.select(
                    recipe.operand(Role::Mask),
                    lane,
                    &condition,
                    &Lane::sound(FALSE).into(),
                )
            }
            Kind::Expand(expr) => self.expand(expr),
            Kind::Steps(stepping) => {
                let base = self.operand(recipe.operand(Role::Base), 0)?;
                let step = self.operand(recipe.operand(Role::Step), 0)?;
                self.advance_by_index(*stepping, base, index, step)
            }
            Kind::DerivedIv(stepping) => {
                let [start, count, step] = [Role::Start, Role::Count, Role::Step]
                    .map(|role| self.operand(recipe.operand(role), lane));
                self.advance(*stepping, start?, count?, step?)
            }

            Kind::VectorPointer { element, stride } => {
                let to_last_lane = if *stride < 0 { self.width - 1 } else { 0 };
                let elements = (self.index(id, 0) + to_last_lane) as i64 * stride;
                let address = self.role(id, Role::Address, 0)?.lane();
                let size = known(self.run.machine.stride(element))?;
                let count = self.run.terms().like(address.bits, elements as u64);
                Ok(self.run.offset(address, count, size, recipe.flags)?.into())
            }
            Kind::WideLoad { .. } => Ok(self.access(id, lane)?.at(0)),
            Kind::InterleaveLoad { .. } => self.access(id, lane),
            Kind::WideStore { .. } | Kind::InterleaveStore { .. } => {
                self.access(id, lane).map(|_| Data::NOTHING)
            }
            Kind::Member(field) => Ok(self.role(id, Role::Group, lane)?.at(*field as usize)),

            Kind::ReductionStart => self.role(
                id,
                if index == 0 {
                    Role::Start
                } else {
                    Role::Identity
                },
                0,
            ),
            Kind::Reduce(op) => {
                let mut lanes = vec![self.role(id, Role::Accumulator, 0)?.lane()];
                lanes.extend(self.joined(recipe.operands_of(Role::Value))?);
                self.run.reduce(op.name(), recipe.flags, &recipe.ty, lanes)
            }
            Kind::ReductionResult(op) => {
                let lanes = self.joined(recipe.operands_of(Role::Parts))?;
                self.run.reduce(op.name(), recipe.flags, &recipe.ty, lanes)
            }
            Kind::SignedDot => self.dot_product(id, lane, CastOp::SExt),
            Kind::UnsignedDot => self.dot_product(id, lane, CastOp::ZExt),
            Kind::Splice => match lane.checked_sub(1) {
                Some(before) => self.role(id, Role::Current, before),
                None => self.role(id, Role::Previous, self.width - 1),
            },
            Kind::ActiveLaneMask => {
                let [base, limit] = [
                    self.role(id, Role::Base, 0)?,
                    self.role(id, Role::Limit, 0)?,
                ];
                Ok(self.run.is_active(base.lane(), limit.lane(), index).into())
            }
            Kind::ExplicitVectorLength => {
                let remaining = self.role(id, Role::Remaining, 0)?;
                let remaining = self.run.fixed(&remaining, "a vector length")?;
                let length = vector_length(remaining as u128, self.width as u128);
                Ok(self.run.number(length as u64, &recipe.ty)?.into())
            }
            Kind::AnyOf => {
                let mask = self.joined(recipe.operands_of(Role::Parts))?;
                self.run.reduce("or", Flags::empty(), &Type::BOOL, mask)
            }
            Kind::FirstActiveLane => {
                let mask = self.joined(recipe.operands_of(Role::Parts))?;
                Ok(self.run.first_on(&mask, TRUE, &recipe.ty)?.into())
            }
            Kind::LastActiveLane => self.last_active_lane(id),
            Kind::ExtractLast => self.role(id, Role::Value, self.width - 1),
            Kind::ExtractLane if recipe.ty.is_vector_element() => {
                let lanes = self.joined(recipe.operands_of(Role::Parts))?;
                let index = self.role(id, Role::Index, 0)?.lane();
                Ok(self.run.pick(&lanes, index).into())
            }
            Kind::Lane(lane) => self.role(id, Role::Value, *lane as usize),
            Kind::BuildVector => self.get(recipe.operands_of(Role::Scalars)[lane], 0),
            // A kind that is not listed is only tested.
            _ => unknown(format_args!("the recipe `{}`", recipe.word())),
        }
    }

    fn select(&mut self, mask: ValueId, lane: usize, on: &Data, off: &Data) -> Outcome<Data> {
        let mask = self.get(mask, lane)?.lane();
        let terms = self.run.terms();
        let chosen = Data::select(terms, mask.bits, on, off);
        Ok(chosen.map(&mut |lane| lane.poisoned_if(terms, mask.poison)))
    }

    fn dot_product(&mut self, id: ValueId, lane: usize, extension: CastOp) -> Outcome<Data> {
        let recipe = &self.plan[id];
        let group = self.plan.products_per_lane(recipe) as usize;
        let mut terms = vec![self.role(id, Role::Accumulator, lane)?.lane()];
        for source in (lane * group..self.width).take(group) {
            let mut factors = Vec::new();
            for role in [Role::Left, Role::Right] {
                let factor = self.operand(recipe.operand(role), source)?;
                let wide =
                    self.run
                        .apply(&Op::Cast(extension), Flags::empty(), &recipe.ty, &[factor])?;
                factors.push(wide.lane());
            }
            terms.push(
                self.run
                    .reduce("mul", Flags::empty(), &recipe.ty, factors)?
                    .lane(),
            );
        }
        self.run.reduce("add", Flags::empty(), &recipe.ty, terms)
    }

    /// It is poison unless the first lane is on, and none is on after one that is off.
    fn last_active_lane(&mut self, id: ValueId) -> Outcome<Data> {
        let recipe = &self.plan[id];
        let mask = self.joined(recipe.operands_of(Role::Parts))?;
        let mut last = self.run.number(0, &recipe.ty)?;
        let terms = self.run.terms();
        last.poison = terms.choose(mask[0].bits, mask[0].poison, TRUE);
        for (at, pair) in (1..).zip(mask.windows(2)) {
            let at = terms.like(last.bits, at);
            let is_late = terms.unless(pair[1].bits, pair[0].bits);
            last = Lane {
                bits: terms.select(pair[1].bits, at, last.bits),
                poison: terms.any([last.poison, pair[1].poison, is_late]),
            };
        }
        Ok(last.into())
    }

    /// One lane of a wide or an interleaved access. Gives what it reads from each field.
    fn access(&mut self, id: ValueId, lane: usize) -> Outcome<Data> {
        let recipe = &self.plan[id];
        let Some(Footprint {
            access,
            reversed,
            fields,
            skips_gaps,
        }) = recipe.kind.footprint()
        else {
            return unknown("an access without a footprint");
        };
        let element = self.plan.element_type(id);
        let start = self.role(id, Role::Address, 0)?.lane();
        let start = self.run.aligned(start, element, access.align)?;
        let size = u64::from(self.run.width(element)?.div_ceil(8));
        let record = if reversed {
            self.length(id)? - 1 - lane
        } else {
            lane
        };
        let mut values = recipe
            .operands_of(Role::Value)
            .iter()
            .chain(recipe.operands_of(Role::Stored));
        let field = |(field, &is_member): (usize, &bool)| {
            let address = self
                .run
                .terms()
                .add_constant(start, (record * fields.len() + field) as u64 * size);
            let is_accessed = is_member || !skips_gaps;
            if is_accessed && recipe.reads_memory() {
                return self.run.load(address, element);
            }
            if is_accessed && let Some(&value) = values.next() {
                let value = self.operand(value, lane)?;
                self.run.store(address, &value)?;
            }
            self.run.poison(element)
        };
        fields.iter().enumerate().map(field).collect()
    }
}
