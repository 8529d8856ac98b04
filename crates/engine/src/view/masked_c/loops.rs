//! The vector loop, the loops in it, and their statements. A phi is a variable that is set at the end of each trip.

use itertools::Itertools;

use super::expression::Expression;
use super::values::Lanes;
use super::{Item, Writer, Written};
use crate::ir::{Op, Value};
use crate::vplan::{BlockId, Form, Kind, Tail, ValueId};

/// A longer expression gets a variable.
const MAX_INLINE: usize = 28;

/// The variables of a loop.
struct Carried {
    /// Each phi, and its value for the next trip.
    phis: Vec<(ValueId, ValueId)>,
    /// What else is used after the loop, with the variable that keeps its last value.
    kept: Vec<(ValueId, Expression)>,
}

impl Writer<'_> {
    /// `from` is the preheader.
    pub(super) fn vector_loop(&mut self, from: BlockId) -> Written<()> {
        let (header, latch) = (self.plan.header, self.plan.latch);
        let counter = self.plan.canonical_iv();
        let i = Expression::scalar(self.fresh_name("i"), &self.plan.index_type);
        let carried = self.carry(from, header, latch, None)?;
        self.known.insert(Item::Plan(counter), i.clone());
        let branch = self.plan.terminator(latch).expect("a latch branches");
        let limit = match self.plan[branch].kind {
            Kind::BranchOnCount if self.plan.tail == Tail::Folded => Some(self.trip_count()?),
            Kind::BranchOnCount => Some(self.value(self.plan[branch].operands[1])?),
            _ => None,
        };
        let test = limit
            .as_ref()
            .map_or(String::new(), |limit| format!(" {i} < {limit}"));
        self.braced(
            &format!("for ({} {i} = 0;{test}; {i} += LANES)", i.type_name()?),
            |writer| {
                writer.blocks(header, latch)?;
                let mut leaves = limit
                    .is_none()
                    .then(|| writer.goes_to_header(latch, header, false))
                    .transpose()?;
                if let Some(condition) = leaves.take_if(|_| !carried.phis.is_empty()) {
                    leaves = Some(writer.declare(Item::Plan(branch), "leaves", condition)?);
                }
                writer.end_trip(&carried)?;
                leaves.map_or(Ok(()), |condition| {
                    writer.line(format!("if ({condition}) break;"))
                })
            },
        )
    }

    fn inner_loop(&mut self, header: BlockId, latch: BlockId) -> Written<()> {
        let from = self.plan[header]
            .predecessors
            .iter()
            .find(|&&it| it != latch);
        let branch = self.plan.terminator(latch).expect("a latch branches");
        // The test stands after the braces, so what it reads is used after the loop.
        let carried = self.carry(
            *from.expect("a loop has a preheader"),
            header,
            latch,
            Some(branch),
        )?;
        self.braced("do", |writer| {
            writer.blocks(header, latch)?;
            writer.end_trip(&carried)
        })?;
        let repeats = self.goes_to_header(latch, header, true)?;
        self.lines.pop();
        self.line(format!("}} while ({repeats});"))
    }

    /// When the latch goes round again, or if not `does`, when it leaves.
    fn goes_to_header(&self, latch: BlockId, header: BlockId, does: bool) -> Written<Expression> {
        let condition = self.condition(self.plan.terminator(latch).expect("a latch branches"))?;
        Ok(if (self.plan[latch].successors[0] == header) == does {
            condition
        } else {
            condition.negated()
        })
    }

    /// When the branch takes its first successor.
    pub(super) fn condition(&self, branch: ValueId) -> Written<Expression> {
        match self.plan[branch].kind {
            Kind::Op(Op::CondBr) => self.lanes_of(self.plan[branch].operands[0], Lanes::First),
            _ => self.recipe(branch, Lanes::First),
        }
    }

    /// Declares the variables before the loop. `test` counts as a user after it.
    fn carry(
        &mut self,
        from: BlockId,
        header: BlockId,
        latch: BlockId,
        test: Option<ValueId>,
    ) -> Written<Carried> {
        let plan = self.plan;
        let blocks = plan.blocks_between(header, latch);
        let mut phis = Vec::new();
        for phi in plan
            .recipes(header)
            .filter(|&it| plan[it].phi_role().is_some() && it != plan.canonical_iv())
        {
            let [start, next] = [from, latch].map(|block| {
                plan[phi]
                    .incoming(block)
                    .expect("a phi has each predecessor")
            });
            let start = self.value(start)?;
            let start = if plan[phi].form == Form::Single {
                start
            } else {
                start.spread()?
            };
            let stem = if start.is_mask() {
                "live".into()
            } else {
                self.stem_of(phi)
            };
            self.declare(Item::Plan(phi), &stem, start)?;
            phis.push((phi, next));
        }
        let is_after = |user: &ValueId| {
            Some(*user) == test || plan.block_of(*user).is_none_or(|it| !blocks.contains(&it))
        };
        // `vany` is written where it is used, so it is its mask that must last.
        let is_any = |value: ValueId| plan[value].kind == Kind::AnyOf;
        let is_needed = |user: &ValueId| {
            is_after(user) || (is_any(*user) && plan.users(*user).iter().any(is_after))
        };
        let mut kept = Vec::new();
        for value in blocks.iter().flat_map(|&block| plan.recipes(block)) {
            let is_carried = phis.iter().any(|&(_, next)| next == value);
            if !is_carried
                && !is_any(value)
                && !plan[value].ty.is_ptr()
                && plan.users(value).iter().any(is_needed)
            {
                let is_vector = plan[value].form != Form::Single;
                let name = self.fresh_name(&format!(
                    "last_{}",
                    if value == plan.canonical_iv() {
                        "i".into()
                    } else {
                        self.stem_of(value)
                    }
                ));
                let variable = Expression {
                    is_vector,
                    ..Expression::scalar(name, &plan[value].ty)
                };
                self.line(format!("{} {variable};", variable.type_name()?))?;
                kept.push((value, variable));
            }
        }
        Ok(Carried { phis, kept })
    }

    /// Sets the loop's variables, by which their values go from then on.
    fn end_trip(&mut self, Carried { phis, kept }: &Carried) -> Written<()> {
        for (value, variable) in kept {
            self.assign(variable, &self.value(*value)?)?;
        }
        let next = |&(phi, next): &(ValueId, ValueId)| Ok((Item::Plan(phi), self.value(next)?));
        let values: Written<_> = phis.iter().map(next).collect();
        self.assign_together(values?)?;
        let carried = phis
            .iter()
            .map(|&(phi, next)| (next, self.known[&Item::Plan(phi)].clone()));
        let last = carried.chain(kept.iter().cloned()).collect_vec();
        self.known.extend(
            last.into_iter()
                .map(|(value, variable)| (Item::Plan(value), variable)),
        );
        Ok(())
    }

    fn assign(&mut self, variable: &Expression, value: &Expression) -> Written<()> {
        let value = if variable.is_vector {
            value.spread()?
        } else {
            value.clone()
        };
        self.line(format!("{variable} = {value};"))
    }

    /// Gives variables new values, each of which may read the old ones of the others.
    pub(super) fn assign_together(&mut self, values: Vec<(Item, Expression)>) -> Written<()> {
        let mut waiting = values
            .into_iter()
            .map(|(item, value)| (self.known[&item].clone(), value))
            .collect_vec();
        let reads = |value: &Expression, variable: &Expression| {
            value
                .text
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .contains(&variable.text.as_str())
        };
        while !waiting.is_empty() {
            let is_free = |(variable, _): &(Expression, Expression)| {
                waiting
                    .iter()
                    .all(|(other, value)| other == variable || !reads(value, variable))
            };
            if let Some(position) = waiting.iter().position(is_free) {
                let (variable, value) = waiting.remove(position);
                self.assign(&variable, &value)?;
                continue;
            }
            for (variable, value) in &mut waiting {
                let copy = value.named(self.fresh_name(&format!("new_{variable}")));
                self.line(format!("{} {copy} = {value};", value.type_name()?))?;
                *value = copy;
            }
        }
        Ok(())
    }

    /// From the header of a loop to its latch.
    fn blocks(&mut self, header: BlockId, latch: BlockId) -> Written<()> {
        let mut block = header;
        loop {
            let mut back = None;
            match self.plan.inner_latch(block).filter(|_| block != header) {
                Some(inner_latch) => {
                    self.inner_loop(block, inner_latch)?;
                    back = Some(std::mem::replace(&mut block, inner_latch));
                }
                None => self.statements(block)?,
            }
            if block == latch {
                return Ok(());
            }
            let onward = self.plan[block]
                .successors
                .iter()
                .filter(|&&it| Some(it) != back);
            block = *onward
                .exactly_one()
                .map_err(|_| "a branch that the plan keeps")?;
        }
    }

    pub(super) fn statements(&mut self, block: BlockId) -> Written<()> {
        let plan = self.plan;
        for value in plan
            .recipes(block)
            .filter(|&it| Some(it) != plan.terminator(block))
        {
            let recipe = &plan[value];
            if recipe.writes_memory() {
                self.line(self.store(value)?)?;
            } else if self.may_need_variable(value) {
                let expression = self.recipe(value, Lanes::All)?;
                if self.needs_variable(value, &expression) {
                    self.declare(Item::Plan(value), &self.stem_of(value), expression)?;
                }
            }
        }
        Ok(())
    }

    /// Counts and addresses are written where they are used, as is what only they use.
    fn may_need_variable(&self, value: ValueId) -> bool {
        let plan = self.plan;
        let recipe = &plan[value];
        let is_count = matches!(
            recipe.kind,
            Kind::Induction(_) | Kind::Steps(_) | Kind::AnyOf | Kind::Op(Op::Freeze)
        );
        let is_own_scalar = recipe.form == Form::Single
            && recipe.source.is_none()
            && matches!(recipe.kind, Kind::Op(_));
        let is_address =
            plan.users(value).iter().all(|&user| plan[user].ty.is_ptr()) && !self.is_load(value);
        !(is_count
            || is_own_scalar
            || is_address
            || recipe.ty.is_ptr()
            || recipe.phi_role().is_some())
    }

    fn is_load(&self, value: ValueId) -> bool {
        matches!(
            self.plan[value].kind,
            Kind::Op(Op::Load(_)) | Kind::WideLoad { .. }
        )
    }

    fn needs_variable(&self, value: ValueId, expression: &Expression) -> bool {
        let plan = self.plan;
        let is_operand =
            |user: ValueId| plan[user].operands.contains(&value) && plan[user].mask != Some(value);
        let [user] = plan.users(value)[..] else {
            return plan
                .users(value)
                .iter()
                .all(|&user| plan[user].phi_role().is_none())
                || self.is_load(value)
                || self.is_shared(value);
        };
        let is_carried =
            plan[user].phi_role().is_some() && self.known.contains_key(&Item::Plan(user));
        let is_chooser = expression.is_mask() && plan[user].kind == Kind::Blend;
        let has_name = plan[value]
            .source
            .is_some_and(|inst| self.words.variable(&Value::Inst(inst)).is_some());
        let stands_out =
            is_chooser || has_name || !is_operand(user) || expression.text.len() > MAX_INLINE;
        self.is_load(value) || plan.header_mask() == Some(value) || (stands_out && !is_carried)
    }

    /// Whether more than the next trip needs it in its own loop. After that, the loop's variable has it.
    fn is_shared(&self, value: ValueId) -> bool {
        let plan = self.plan;
        let region = |value: ValueId| plan[plan.block_of(value)?].region;
        let own = region(value);
        let is_inside = |user: ValueId| {
            plan.block_of(user)
                .is_some_and(|block| plan.regions_around(block).any(|it| Some(it) == own))
        };
        let users = plan
            .users(value)
            .iter()
            .filter(|&&user| own.is_none() || is_inside(user));
        users
            .filter(|&&user| plan[user].kind != Kind::AnyOf)
            .count()
            > 1
    }

    fn stem_of(&self, value: ValueId) -> String {
        match self.plan.header_mask() == Some(value) {
            true => "in_range".into(),
            false => self.stem(self.plan[value].source, &self.plan[value].ty),
        }
    }
}
