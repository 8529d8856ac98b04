//! Computes values for all lanes at one place in the loop, ahead of their own place and whatever path a lane takes.
//!
//! ```text
//! head:  use k                      head:  x = load p
//!        x = load p                        step = x > 0 ? 1 : 0
//!        if x > 0: ...       =>            use k
//! join:  step = phi [1], [0]               if x > 0: ...
//! ```
//!
//! Harmless operations move up. A phi becomes a select on the conditions of the branches that lead to it. A load moves
//! only if no lane could come to harm by that, and if the stores that it passes are kept apart from it.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{BinaryOp, Flags, IntPredicate, Op, Type};
use crate::vplan::{BlockId, Context, Form, Kind, Place, Plan, Role, ValueId};

/// The error is the recipe that cannot be moved.
pub type Raised<T = ValueId> = Result<T, ValueId>;

/// Some lanes, or else all.
type Lanes = Option<ValueId>;

pub struct Speculator<'a> {
    cx: &'a Context<'a>,
    /// It only marks the place, and goes with all else that is unused.
    anchor: ValueId,
    positions: SecondaryMap<ValueId, u32>,
    /// What must not be needed, since it is what is being computed.
    barred: FxHashSet<ValueId>,
    stand_ins: FxHashMap<ValueId, ValueId>,
    arrivals: FxHashMap<BlockId, Lanes>,
    pub moved_loads: Vec<ValueId>,
}

impl<'a> Speculator<'a> {
    pub fn new(
        plan: &mut Plan,
        cx: &'a Context<'a>,
        place: Place,
        barred: FxHashSet<ValueId>,
    ) -> Self {
        let nothing = plan.bool(false);
        Self {
            cx,
            anchor: plan.freeze(place, Form::Widen, nothing),
            positions: plan.positions(),
            barred,
            stand_ins: FxHashMap::default(),
            arrivals: FxHashMap::default(),
            moved_loads: Vec::new(),
        }
    }

    /// Where more recipes for all lanes go.
    pub fn place(&self) -> Place {
        Place::Before(self.anchor)
    }

    /// From now on, a branch or a select on the barred value `original` is decided by `value`.
    pub fn stand_in(&mut self, original: ValueId, value: ValueId) {
        if self.stand_ins.insert(original, value).is_some() {
            self.arrivals.clear();
        }
    }

    /// Gives what stands for `value` at the place, in the lanes that would have computed it.
    pub fn raise(&mut self, plan: &mut Plan, value: ValueId) -> Raised {
        if self.barred.contains(&value) {
            return Err(value);
        }
        if let Some(&raised) = self.stand_ins.get(&value) {
            return Ok(raised);
        }
        if self.positions[value] < self.positions[self.anchor] {
            return Ok(value);
        }
        let operands = plan[value].operands.clone().into_iter();
        let operands: Vec<_> = operands.map(|it| self.raise(plan, it)).try_collect()?;
        let raised = match plan[value].is_phi() {
            true => self.choose(plan, value, &operands)?,
            false => self.lift(plan, value, &operands)?,
        };
        self.stand_ins.insert(value, raised);
        Ok(raised)
    }

    /// Picks among `arms` as the phi or the select `choice` picks among its own.
    pub fn choose(&mut self, plan: &mut Plan, choice: ValueId, arms: &[ValueId]) -> Raised {
        let is_filler = |&arm: &ValueId| plan.ir_value(arm).is_some_and(|it| it.is_poison());
        let matter = arms
            .iter()
            .copied()
            .filter(|it| !is_filler(it))
            .unique()
            .collect_vec();
        let constants = matter.iter().copied().filter(|&it| plan.is_live_in(it));
        let constant = constants.min_by_key(|&it| !plan.is_int(it, 0));
        let default = constant.or(matter.last().copied()).unwrap_or(arms[0]);
        if matter.len() < 2 {
            return Ok(default);
        }
        let Some(join) = plan.block_of(choice).filter(|_| plan[choice].is_phi()) else {
            let condition = self.condition(plan, plan[choice].operand(Role::Condition))?;
            return Ok(self.select(plan, [condition, arms[0], arms[1]]));
        };
        let mut chosen = default;
        for (&arm, from) in arms.iter().zip(plan[choice].incoming_blocks().to_vec()) {
            if arm != default && matter.contains(&arm) {
                chosen = match self.edge(plan, from, join)? {
                    Some(taken) => self.select(plan, [taken, arm, chosen]),
                    None => arm,
                };
            }
        }
        Ok(chosen)
    }

    /// The lanes that go from one block to the other, of those that have not left the loop before.
    pub fn edge(&mut self, plan: &mut Plan, from: BlockId, to: BlockId) -> Raised<Lanes> {
        let arrived = self.arrival(plan, from)?;
        let mut ways = plan[from]
            .successors
            .iter()
            .filter(|&&it| it == to || plan[it].region.is_some());
        let Some(branch) = plan.terminator(from).filter(|_| ways.any(|&it| it != to)) else {
            return Ok(arrived);
        };
        let taken = self.taken(plan, branch, &plan[from].successors.clone(), to)?;
        let both = |arrived| {
            plan.emit_like(
                self.place(),
                Kind::LogicalAnd,
                Form::Widen,
                &[arrived, taken],
            )
        };
        Ok(Some(arrived.map_or(taken, both)))
    }

    fn arrival(&mut self, plan: &mut Plan, block: BlockId) -> Raised<Lanes> {
        if is_unconditional(plan, self.cx, block) {
            return Ok(None);
        }
        if let Some(&lanes) = self.arrivals.get(&block) {
            return Ok(lanes);
        }
        let edges = plan[block].predecessors.clone().into_iter();
        let edges: Vec<_> = edges
            .map(|from| self.edge(plan, from, block))
            .try_collect()?;
        let edges: Option<Vec<_>> = edges.into_iter().collect();
        let lanes = edges.map(|edges| self.any(plan, edges));
        self.arrivals.insert(block, lanes);
        Ok(lanes)
    }

    /// When a branch with these successors goes to `to`.
    fn taken(&mut self, plan: &mut Plan, branch: ValueId, ways: &[BlockId], to: BlockId) -> Raised {
        let place = self.place();
        let tested = self.condition(plan, plan[branch].operand(Role::Condition))?;
        let not = |plan: &mut Plan, lanes| plan.emit_like(place, Kind::Not, Form::Widen, &[lanes]);
        if plan[branch].op() == Some(&Op::CondBr) {
            return Ok(if to == ways[0] {
                tested
            } else {
                not(plan, tested)
            });
        }
        // The default of a switch is taken unless a case leads elsewhere.
        let is_default = to == ways[0];
        let cases = plan[branch]
            .operands_of(Role::Cases)
            .to_vec()
            .into_iter()
            .zip(&ways[1..]);
        let tests = cases
            .filter(|&(_, &target)| (target == to) != is_default)
            .map(|(case, _)| plan.compare(place, Form::Widen, IntPredicate::Eq, tested, case))
            .collect();
        let matches = self.any(plan, tests);
        Ok(if is_default {
            not(plan, matches)
        } else {
            matches
        })
    }

    pub fn any(&self, plan: &mut Plan, masks: Vec<ValueId>) -> ValueId {
        let or = |a, b| plan.binary(self.place(), Form::Widen, BinaryOp::Or, a, b);
        masks
            .into_iter()
            .reduce(or)
            .unwrap_or_else(|| plan.bool(false))
    }

    fn condition(&mut self, plan: &mut Plan, value: ValueId) -> Raised {
        match self.stand_ins.get(&value) {
            Some(&stand_in) => Ok(stand_in),
            None => self.raise(plan, value),
        }
    }

    fn select(&self, plan: &mut Plan, [condition, a, b]: [ValueId; 3]) -> ValueId {
        if plan[a].ty == Type::BOOL && plan.is_int(a, 1) && plan.is_int(b, 0) {
            return condition;
        }
        plan.select(self.place(), Form::Widen, [condition, a, b])
    }

    fn lift(&mut self, plan: &mut Plan, id: ValueId, operands: &[ValueId]) -> Raised {
        let [home, target] =
            [id, self.anchor].map(|it| plan.block_of(it).expect("a recipe of the loop"));
        let has_same_lanes = home == target || is_unconditional(plan, self.cx, target);
        let recipe = &plan[id];
        let may_move = match recipe.op() {
            Some(Op::Load(_)) => has_same_lanes && self.may_load(plan, id, [home, target]),
            Some(op @ Op::Call(_)) if !has_same_lanes => op.intrinsic().is_some(),
            Some(Op::Binary(_)) if self.runs_anyway(plan, [home, target]) => true,
            _ => self.cx.may_speculate(plan, id),
        };
        if !may_move {
            return Err(id);
        }
        self.moved_loads.extend(recipe.reads_memory().then_some(id));
        plan.move_to(id, self.place());
        plan.edit(id, |recipe| {
            recipe.operands.copy_from_slice(operands);
            recipe.flags -= Flags::POISON;
            if !has_same_lanes && recipe.form == Form::Plain {
                recipe.form = Form::Widen;
            }
        });
        Ok(id)
    }

    fn may_load(&self, plan: &Plan, load: ValueId, [home, target]: [BlockId; 2]) -> bool {
        let cx = self.cx;
        let is_there = cx
            .access(plan, load)
            .is_some_and(|it| it.always_dereferenceable)
            || plan[load]
                .source
                .is_some_and(|it| cx.facts.carried.idioms.first_faulting.contains(&it));
        let passed = self.positions[self.anchor]..self.positions[load];
        let is_early = plan[load]
            .source
            .is_some_and(|it| cx.facts.carried.idioms.early_loads.contains(&it));
        let is_in_the_way = |&other: &ValueId| {
            let recipe = &plan[other];
            let may_write = if recipe.writes_memory() {
                !is_early
            } else {
                recipe.is_call() && !cx.may_speculate(plan, other)
            };
            may_write && passed.contains(&self.positions[other])
        };
        (is_there || self.runs_anyway(plan, [home, target]))
            && !plan.loop_recipes().iter().any(is_in_the_way)
    }

    /// Whether the lanes that run the later block are those that run the earlier one. An early exit between them makes
    /// no difference once the exits are tested first, but where nothing is barred, that test is what is being made.
    fn runs_anyway(&self, plan: &Plan, blocks: [BlockId; 2]) -> bool {
        let always_run = blocks.iter().all(|&it| is_unconditional(plan, self.cx, it));
        blocks[0] == blocks[1] || (always_run && !self.barred.is_empty())
    }
}

/// Whether every lane that stays in the loop runs `block`.
pub fn is_unconditional(plan: &Plan, cx: &Context, block: BlockId) -> bool {
    let unconditional = &cx.facts.evolution.unconditional;
    block == plan.header
        || plan[block]
            .source
            .is_some_and(|it| unconditional.contains(&it))
}
