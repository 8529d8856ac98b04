//! What one recipe costs for one vector, as a short sequence of operations of the cost tables.

use cranelift_entity::EntitySet;

use super::accesses::LANE_BRANCH;
use super::bill::{Bill, element_of};
use super::operations::{Computation, keeps_counting};
use crate::analysis::{Expr, Reduction, ReductionKind, ReductionOp};
use crate::ir::{BinaryOp, CastOp, IntPredicate, Lanes, Op, Type};
use crate::target::{Element, Operation};
use crate::vplan::{Context, CostClass, Form, Kind, PhiRole, Plan, Role, ValueId};

/// How deep the operations of a test or a count before the loop are counted.
const EXPRESSION_DEPTH: u32 = 6;
const CACHE_LINE: f32 = 64.0;

pub struct Pricer<'a> {
    pub(super) plan: &'a Plan,
    pub(super) cx: &'a Context<'a>,
    /// Scalars that follow the loops' counters in step.
    pub counters: EntitySet<ValueId>,
    /// A mask that is a vector has lanes as wide as what was compared.
    pub(super) mask: Element,
    /// All vectors are loaded and stored backwards, so an optimizer leaves them that way round.
    is_all_reversed: bool,
}

impl<'a> Pricer<'a> {
    /// `recipes` are those of the loop.
    pub fn new(plan: &'a Plan, cx: &'a Context, recipes: &[ValueId]) -> Self {
        let mut inside = EntitySet::with_capacity(plan.value_count());
        let mut counters = EntitySet::with_capacity(plan.value_count());
        let mut compared = None;
        for &id in recipes {
            let recipe = &plan[id];
            let counts = |&it: &ValueId| counters.contains(it) || !inside.contains(it);
            let is_counter = match &recipe.kind {
                _ if matches!(recipe.form, Form::Widen | Form::Plain) => false,
                Kind::Steps(_) | Kind::DerivedIv(_) => true,
                Kind::Phi { .. } => recipe.form == Form::Single && !Self::is_accumulator(plan, id),
                Kind::Op(op) => keeps_counting(op) && recipe.operands.iter().all(counts),
                _ => false,
            };
            if is_counter {
                counters.insert(id);
            }
            inside.insert(id);
            if recipe.form == Form::Widen && matches!(recipe.op(), Some(Op::ICmp(_) | Op::FCmp(_)))
            {
                compared = Some(element_of(&plan[recipe.operands[0]].ty).as_int());
            }
        }
        let mask = compared
            .filter(|_| !cx.target.has_mask_registers)
            .unwrap_or(Element::I8);
        Self {
            plan,
            cx,
            counters,
            mask,
            is_all_reversed: recipes.iter().all(|&id| {
                let recipe = &plan[id];
                match recipe.kind.footprint() {
                    Some(footprint) => footprint.reversed && recipe.mask.is_none(),
                    None => {
                        recipe.form == Form::Single || matches!(recipe.op(), Some(Op::Binary(_)))
                    }
                }
            }),
        }
    }

    fn is_accumulator(plan: &Plan, phi: ValueId) -> bool {
        plan[phi].phi_role() == Some(PhiRole::Reduction)
    }

    /// Adds the recipe's own work to an empty bill for the plan's VF.
    pub fn price(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        if matches!(recipe.form, Form::Widen | Form::Plain) || recipe.looks_across_lanes() {
            return self.on_lanes_of(bill, id);
        }
        let mut lane = bill.for_one_lane();
        self.on_lanes_of(&mut lane, id);
        bill.include(
            &lane,
            if recipe.form == Form::Replicate {
                bill.lanes()
            } else {
                1.0
            },
        );
    }

    /// The price for as many lanes as the bill has.
    fn on_lanes_of(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        let element = self.element(id);
        match recipe.definition().cost {
            // A mask that is carried round the loop is packed into the narrowest vector.
            CostClass::Free
                if recipe.ty == Type::BOOL && recipe.phi_role() == Some(PhiRole::Reduction) =>
            {
                let latency = bill.latency;
                bill.resize(element, Element::int(128 / bill.vf.min));
                bill.latency = latency;
            }
            CostClass::Free => {}
            _ if self.only_masks_operand(id) => {}
            _ if self.counters.contains(id) && !self.is_data(id) => {}
            _ if self.counters.contains(id) => bill.add(Operation::Add, element),
            CostClass::Addressing if bill.is_scalar() => {}
            CostClass::Addressing => {
                bill.add(Operation::Broadcast, element);
                bill.add(Operation::Add, element);
            }
            CostClass::Simple if let Kind::Expand(expr) = &recipe.kind => {
                bill.add_scalars(
                    Operation::Add,
                    Element::I64,
                    operations_in(expr, EXPRESSION_DEPTH),
                );
            }
            // It turns a comparison or a select round, or makes an `and` an `andn`.
            CostClass::Simple if recipe.kind == Kind::Not => {}
            CostClass::Simple if recipe.ty == Type::BOOL => bill.add(Operation::And, element),
            CostClass::Simple => bill.add(Operation::Add, element),
            _ if self.is_extreme(id) => bill.add(Operation::Extreme, element),
            CostClass::Operation if self.only_tests_extreme(id) => {}
            CostClass::Operation => self.operation(bill, id),
            CostClass::Selects => recipe
                .arms()
                .1
                .iter()
                .for_each(|_| self.select(bill, element)),
            // The group's load has paid for its members.
            CostClass::Shuffles if matches!(recipe.kind, Kind::Member(_)) => {}
            CostClass::Shuffles => bill.add(Operation::Splice, element),
            CostClass::Idiom => self.idiom(bill, id),
            CostClass::Horizontal => self.horizontal(bill, id),
            CostClass::Sequential => self.reduce_in_loop(bill, id),
            CostClass::Consecutive => self.consecutive(bill, id),
            CostClass::Gather | CostClass::Scatter => {
                let element = element_of(self.plan.element_type(id));
                let index = index_element(self.plan, recipe.operand(Role::Address));
                if !bill.indexed_access(recipe.reads_memory(), element, index) {
                    bill.accesses_by_lane(recipe.reads_memory(), element, recipe.mask.is_some());
                    bill.move_lanes(Operation::Extract, Element::I64);
                }
            }
            CostClass::VectorCall => bill.call(1.0 + bill.registers(element).1 / 2.0),
            CostClass::Branch => bill.branch(LANE_BRANCH),
            CostClass::CompareAndBranch => bill.branch_back(),
        }
    }

    /// Adds what it takes to get the result into the form that its users need.
    pub fn price_handover(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        let has_user = |form| {
            self.plan
                .users(id)
                .iter()
                .any(|&user| self.plan[user].form == form)
        };
        let element = self.element(id);
        match recipe.form {
            Form::Widen if !has_user(Form::Replicate) => {}
            // All its bits go to an integer at once.
            Form::Widen if recipe.ty == Type::BOOL => bill.any_of(element),
            Form::Widen => bill.move_lanes(Operation::Extract, element),
            _ if !has_user(Form::Widen) => {}
            Form::Replicate => bill.move_lanes(Operation::Insert, element),
            // Loads can fill all lanes by themselves, and a wide access takes its address as a scalar.
            _ if recipe.reads_memory() || recipe.ty.is_ptr() || self.counters.contains(id) => {}
            _ => {
                bill.add_instruction(Operation::Broadcast, element);
            }
        }
    }

    pub fn element(&self, id: ValueId) -> Element {
        match &self.plan[id].ty {
            &Type::BOOL => self.mask,
            ty => element_of(ty),
        }
    }

    /// Whether a counter is needed for more than addresses and other counters.
    fn is_data(&self, counter: ValueId) -> bool {
        self.plan.users(counter).iter().any(|&id| {
            let user = &self.plan[id];
            let is_address = user.accesses_memory() && user.stored_value() != Some(counter);
            let is_control = user.form == Form::Single;
            !(is_address || is_control || self.counters.contains(id))
        })
    }

    fn operation(&self, bill: &mut Bill, id: ValueId) {
        let plan = self.plan;
        let recipe = &plan[id];
        let (Some(op), Some(&first)) = (recipe.op(), recipe.operands.first()) else {
            return bill.call(bill.lanes() * f32::from(recipe.is_call()));
        };
        let element = self.element(id);
        let is_vector = !bill.is_scalar();
        match op {
            Op::Select if recipe.ty != Type::BOOL => self.select(bill, element),
            Op::Select => bill.add(Operation::And, element),
            Op::Binary(op) if recipe.ty == Type::BOOL => bill.binary_of(*op, element),
            Op::Cast(_) if plan[first].ty == Type::BOOL => self.select(bill, element.as_int()),
            Op::Gep(_) | Op::Cast(CastOp::SExt | CastOp::ZExt)
                if is_vector && self.only_indexes(id) => {}
            // A load that extends has no halves of a register to move across.
            Op::Cast(CastOp::SExt | CastOp::ZExt)
                if is_vector && plan[first].reads_memory() && !bill.vf.scalable =>
            {
                let mut half = Bill::new(bill.machine, Lanes::fixed(128 / element.bits()));
                let is_signed = *op == Op::Cast(CastOp::SExt);
                half.add(
                    if is_signed {
                        Operation::Extend
                    } else {
                        Operation::ZeroExtend
                    },
                    element,
                );
                bill.include(&half, bill.registers(element).1);
            }
            _ => {
                let second = recipe.operands.get(1).copied();
                let constant = second
                    .and_then(|it| plan.ir_value(it))
                    .filter(|it| it.as_const().is_some());
                let computation = Computation {
                    op,
                    result: &recipe.ty,
                    input: &plan[first].ty,
                    constant,
                    is_second_uniform: second.is_some_and(|it| plan[it].form == Form::Single),
                };
                bill.compute(self.cx.scalar, &computation);
            }
        }
    }

    /// Whether it picks one of two vectors of integers by their order, which is one instruction with the comparison.
    fn is_extreme(&self, id: ValueId) -> bool {
        let plan = self.plan;
        let recipe = &plan[id];
        let (condition, choices) = match (&recipe.kind, &recipe.operands[..]) {
            (Kind::Blend, &[default, other, mask]) => (mask, [default, other]),
            (Kind::Op(Op::Select), &[condition, one, other]) => (condition, [one, other]),
            _ => return false,
        };
        let test = &plan[condition];
        let is_order = matches!(test.op(), Some(Op::ICmp(it)) if !matches!(it, IntPredicate::Eq | IntPredicate::Ne));
        recipe.form == Form::Widen
            && is_order
            && choices.iter().all(|it| test.operands.contains(it))
    }

    /// With mask registers, an instruction may keep another value in the lanes that are off. A select of its result,
    /// or an `and` of a comparison, is then no instruction of its own.
    fn only_masks_operand(&self, id: ValueId) -> bool {
        let plan = self.plan;
        let recipe = &plan[id];
        if !self.cx.target.has_mask_registers || plan.vf.scalable || recipe.form != Form::Widen {
            return false;
        }
        let is_and = matches!(
            recipe.kind,
            Kind::LogicalAnd | Kind::Op(Op::Binary(BinaryOp::And) | Op::Select)
        );
        let is_choice = matches!(recipe.kind, Kind::Blend | Kind::Op(Op::Select));
        let takes_the_mask = |&operand: &ValueId| {
            let is_own = plan[operand].form == Form::Widen && plan.users(operand).len() == 1;
            is_own
                && match plan[operand].op() {
                    Some(Op::ICmp(_) | Op::FCmp(_)) => is_and && recipe.ty == Type::BOOL,
                    Some(Op::Binary(_)) => is_choice && plan[operand].ty != Type::BOOL,
                    _ => false,
                }
        };
        recipe.operands.len() <= 3 && recipe.operands.iter().any(takes_the_mask)
    }

    fn only_tests_extreme(&self, id: ValueId) -> bool {
        self.plan[id].ty == Type::BOOL
            && matches!(*self.plan.users(id), [user] if self.is_extreme(user))
    }

    /// A gather or a scatter adds a base to a vector of indices by itself.
    fn only_indexes(&self, id: ValueId) -> bool {
        let plan = self.plan;
        let is_indexed = |address: ValueId| {
            let users = plan.users(address);
            matches!(plan[address].op(), Some(Op::Gep(_)))
                && users
                    .iter()
                    .all(|&it| plan[it].form == Form::Widen && plan[it].accesses_memory())
        };
        is_indexed(id)
            || plan
                .users(id)
                .iter()
                .all(|&user| is_indexed(user) && !plan[id].ty.is_ptr())
    }

    fn select(&self, bill: &mut Bill, element: Element) {
        bill.add(Operation::Select, element);
        self.fit_mask(bill, element);
    }

    /// The mask is ready early, so this adds nothing to a chain.
    pub(super) fn fit_mask(&self, bill: &mut Bill, element: Element) {
        let latency = bill.latency;
        if !self.cx.target.has_mask_registers {
            bill.resize(self.mask, element.as_int());
        } else if bill.machine.processor.is_real() {
            // Each register but the first needs its part of the mask shifted out.
            let mut shift = Bill::new(bill.machine, Lanes::fixed(4));
            shift.add(Operation::Broadcast, Element::I32);
            bill.usage
                .add(&shift.usage, bill.registers(element).1 - 1.0);
        }
        bill.latency = latency;
    }

    fn horizontal(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        match recipe.kind {
            // A test of which way the loop came is merged with the branch that decided that.
            Kind::AnyOf if self.is_phi_of_constants(recipe.operands[0]) => {}
            Kind::AnyOf => bill.any_of(self.mask),
            Kind::FirstActiveLane | Kind::LastActiveLane => {
                bill.any_of(self.mask);
                bill.add_scalars(Operation::ShiftByConstant, Element::I32, 1.0);
            }
            Kind::ReductionResult(op) => bill.reduce(op, self.element(id)),
            _ => {
                let mut one = Bill::new(bill.machine, Lanes::fixed(2));
                one.move_lanes(Operation::Extract, self.element(id));
                bill.include(&one, 0.5);
            }
        }
    }

    fn is_phi_of_constants(&self, id: ValueId) -> bool {
        let recipe = &self.plan[id];
        recipe.is_phi() && recipe.operands.iter().all(|&it| self.plan.is_live_in(it))
    }

    /// Its latency is that from the accumulator, since that is what the next iteration waits for.
    pub(super) fn reduce_in_loop(&self, bill: &mut Bill, id: ValueId) {
        let element = self.element(id);
        let op = match self.plan[id].kind {
            Kind::Reduce(op) | Kind::ReduceInTurn(op) => op,
            _ => ReductionOp::default(),
        };
        let mut step = bill.for_one_lane();
        step.fold(op, element);
        let is_ordered = |it: &Reduction| {
            matches!(
                it.kind,
                ReductionKind::Fold {
                    is_ordered: true,
                    ..
                }
            )
        };
        if !(element.is_float() && self.cx.facts.carried.reductions.iter().any(is_ordered)) {
            bill.reduce(op, element);
            bill.include(&step, 1.0);
            bill.latency = step.latency;
            return;
        }
        if !(bill.vf.scalable && bill.add_instruction(Operation::ReduceInOrder, element)) {
            bill.include(&step, bill.lanes());
            bill.move_lanes(Operation::Extract, element);
        }
        bill.latency = step.latency * bill.lanes();
    }

    fn consecutive(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        let footprint = recipe
            .kind
            .footprint()
            .expect("a consecutive access has a footprint");
        let element = element_of(self.plan.element_type(id));
        let is_masked = recipe.mask.is_some() || footprint.skips_gaps;
        let is_load = recipe.reads_memory();
        match footprint.fields {
            [_] => bill.wide_access(is_load, element, is_masked),
            fields => bill.group_access(is_load, element, is_masked, fields),
        }
        if recipe.mask.is_some() {
            self.fit_mask(bill, element);
        }
        if footprint.reversed && !self.is_all_reversed {
            for _ in 0..=u32::from(is_masked) {
                bill.add_instruction(Operation::Reverse, element);
            }
        }
        if !footprint.reversed && !is_masked && footprint.fields.len() == 1 {
            self.cross_lines(bill, id, element);
        }
    }

    /// An array is taken to start at a cache line. A vector that lies in two lines takes two accesses.
    fn cross_lines(&self, bill: &mut Bill, id: ValueId, element: Element) {
        let bytes = bill.lanes() * element.bits() as f32 / 8.0 / bill.registers(element).1;
        let offset = self.cx.access(self.plan, id).map_or(0, |it| it.offset);
        if f32::from(offset as u8) % bytes != 0.0 && bill.machine.processor.is_real() {
            let mut second = Bill::new(bill.machine, bill.vf);
            second.wide_access(self.plan[id].reads_memory(), element, false);
            bill.usage.add(&second.usage, (bytes / CACHE_LINE).min(1.0));
        }
    }
}

fn operations_in(expr: &Expr, depth: u32) -> f32 {
    match expr {
        Expr::Apply(applied) if depth > 0 => {
            1.0 + applied
                .operands
                .iter()
                .map(|it| operations_in(it, depth - 1))
                .sum::<f32>()
        }
        _ => 0.0,
    }
}

/// How wide the indices of a gather or a scatter from this address are.
pub fn index_element(plan: &Plan, address: ValueId) -> Element {
    let index = match (plan[address].op(), &plan[address].operands[..]) {
        (Some(Op::Gep(_)), &[_, .., index]) => index,
        _ => return Element::I64,
    };
    let narrow = plan[index]
        .operands
        .first()
        .map(|&it| element_of(&plan[it].ty));
    match (plan[index].op(), narrow) {
        // The machine takes indices as signed, but what clang extends with zeros is seldom that large.
        (Some(Op::Cast(CastOp::SExt | CastOp::ZExt)), Some(narrow)) => narrow,
        _ => element_of(&plan[index].ty),
    }
}

impl Bill {
    /// One step of a reduction.
    pub fn fold(&mut self, op: ReductionOp, element: Element) {
        match op {
            ReductionOp::Binary(op) => self.binary_of(op, element),
            ReductionOp::Intrinsic(name) => self.intrinsic(name, element, element),
        }
    }

    /// The registers are folded into one, and then its lanes.
    pub fn reduce(&mut self, op: ReductionOp, element: Element) {
        let registers = self.registers(element).1;
        let mut last = Bill::new(self.machine, self.vf);
        last.add_instruction(Operation::Reduce, element);
        self.include(&last, 1.0 / registers);
        if registers > 1.0 {
            self.fold(op, element);
        }
    }

    pub fn any_of(&mut self, mask: Element) {
        let registers = self.registers(mask).1;
        let mut last = Bill::new(self.machine, self.vf);
        last.add_instruction(Operation::AnyOf, mask);
        self.include(&last, 1.0 / registers);
        if registers > 1.0 {
            self.binary_of(BinaryOp::Or, mask);
        }
    }
}
