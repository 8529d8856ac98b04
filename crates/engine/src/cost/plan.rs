//! The work of a plan's vector loop, and what is done once around it.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use super::RecipeCost;
use super::bill::Bill;
use super::forwarding::{ReadBack, read_backs};
use super::profile::Profile;
use super::recipes::Pricer;
use super::registers::Pressure;
use super::work::{Chain, Handover, MAX_CHAINS, Use, Work};
use crate::analysis::Stepping;
use crate::ir;
use crate::target::{Element, Machine, Operation};
use crate::vplan::{
    BlockId, BlockRole, Context, Dominance, Form, Kind, PhiRole, Plan, Role, ValueId,
};

/// A store has reached the cache once this many vectors have followed it.
const STORES_IN_FLIGHT: u64 = 6;

/// What is the same on every processor.
pub struct PlanWork<'a> {
    plan: &'a Plan,
    cx: &'a Context<'a>,
    profile: &'a Profile,
    pricer: Pricer<'a>,
    blocks: Vec<(BlockId, Guard)>,
    recipes: Vec<ValueId>,
    pub pressure: Pressure,
}

/// What decides whether a block of the vector loop runs. Each names the scalar block that it stands for.
#[derive(Clone, Copy)]
enum Guard {
    None,
    /// A branch on which all lanes agree.
    Uniform(ir::BlockId),
    /// It runs if any lane is on.
    AnyLane(ir::BlockId),
    /// It runs if all lanes are on.
    AllLanes(ir::BlockId),
    /// It runs if some lanes are on and some are off.
    MixedLanes(ir::BlockId),
    /// It runs for each lane that is on.
    EachLane(ir::BlockId),
}

impl<'a> PlanWork<'a> {
    pub fn new(plan: &'a Plan, cx: &'a Context, profile: &'a Profile) -> Self {
        let blocks = plan.loop_blocks();
        let recipes = blocks
            .iter()
            .flat_map(|&block| plan.recipes(block))
            .collect_vec();
        let pricer = Pricer::new(plan, cx, &recipes);
        Self {
            pressure: Pressure::new(plan, cx, &recipes, &pricer),
            blocks: guards(plan, cx, blocks),
            plan,
            cx,
            profile,
            pricer,
            recipes,
        }
    }

    pub fn on(&self, machine: Machine) -> (Work, Vec<RecipeCost>) {
        let Self { plan, profile, .. } = *self;
        let empty = Bill::new(machine, plan.vf);
        let lanes = empty.lanes();
        let has_kept_branches = plan.has_kept_branches();
        let entered = |level: usize| match has_kept_branches {
            true => profile.blocks[profile.loops[level].header].uniform_share,
            false => 1.0,
        };
        let mut work = Work::new(machine, profile, lanes, &entered);
        let mut costs = Vec::with_capacity(self.recipes.len());
        for &(block, guard) in &self.blocks {
            let level = self.level(block);
            let reach = |scalar| profile.share_of_trip(scalar);
            let (share, misses) = match guard {
                Guard::None => (1.0, 0.0),
                Guard::Uniform(it) => (
                    (profile.blocks[it].uniform_share / entered(level).max(f32::MIN_POSITIVE))
                        .min(1.0),
                    0.0,
                ),
                Guard::AnyLane(it) => (
                    profile.any_lane(reach(it), lanes),
                    profile.any_lane_misses(reach(it), lanes),
                ),
                Guard::AllLanes(it) => (
                    1.0 - profile.any_lane(1.0 - reach(it), lanes),
                    profile.any_lane_misses(1.0 - reach(it), lanes),
                ),
                Guard::MixedLanes(it) => {
                    let [any_on, any_off] =
                        [reach(it), 1.0 - reach(it)].map(|it| profile.any_lane(it, lanes));
                    (
                        any_on + any_off - 1.0,
                        profile.any_lane_misses(reach(it), lanes),
                    )
                }
                Guard::EachLane(it) => (reach(it), lanes * profile.any_lane_misses(reach(it), 1.0)),
            };
            work.mispredict(misses * work.repeats(level));
            for id in plan.recipes(block) {
                let recipe = &plan[id];
                let mut bill = empty;
                self.pricer.price(&mut bill, id);
                let instruction = bill.chief;
                self.pricer.price_handover(&mut bill, id);
                let is_shared = recipe.form == Form::Single
                    && !matches!(
                        recipe.kind,
                        Kind::Reduce(_) | Kind::ReduceInTurn(_) | Kind::CountActive | Kind::AnyOf
                    );
                work.add(&bill, level, share, is_shared);
                costs.push(RecipeCost {
                    recipe: id,
                    source: recipe.source,
                    cost: f64::from(bill.cycles() * share * work.repeats(level)),
                    instruction,
                });
            }
        }
        for level in 0..profile.loops.len() {
            let mut step = empty;
            step.add_scalars(Operation::Add, Element::I64, 1.0);
            work.add_extra(&step, level, 1.0, true);
        }
        self.follow_chains(&mut work, machine, lanes as u64);
        (work, costs)
    }

    /// The cycles before and after the vector loop: for its checks, its first values and its results.
    pub fn once(&self, machine: Machine) -> f32 {
        let plan = self.plan;
        let mut bill = Bill::new(machine, plan.vf);
        let mut waiting = 0.0;
        let is_outside = |&block: &BlockId| {
            plan[block].region.is_none() && plan[block].role != BlockRole::ScalarHeader
        };
        for id in plan
            .blocks()
            .filter(is_outside)
            .flat_map(|block| plan.recipes(block))
        {
            bill.latency = 0.0;
            self.pricer.price(&mut bill, id);
            if plan[id].looks_across_lanes() {
                waiting += bill.latency;
            }
        }
        // What follows the loop hides about half of the wait for its results.
        let cycles = bill.cycles() + waiting / 2.0;
        // With a constant count, an optimizer works out about half of it ahead.
        if self.profile.loops[0].is_exact {
            cycles / 2.0
        } else {
            cycles
        }
    }

    /// The place in the profile of the innermost loop around a block.
    fn level(&self, block: BlockId) -> usize {
        let plan = self.plan;
        let mut headers = plan.regions_around(block).map(|region| plan[region].entry);
        let header = headers.find(|&header| plan.inner_latch(header).is_some());
        header
            .and_then(|it| plan[it].source)
            .map_or(0, |it| self.profile.blocks[it].level)
    }

    fn follow_chains(&self, work: &mut Work, machine: Machine, lanes: u64) {
        let plan = self.plan;
        let mut ends = Vec::new();
        for &(header, _) in &self.blocks {
            let Some(latch) = plan
                .inner_latch(header)
                .or((header == plan.header).then_some(plan.latch))
            else {
                continue;
            };
            for phi in plan.phis(header) {
                if matches!(plan[phi].kind, Kind::Induction(Stepping::Float(..))) {
                    ends.push((phi, phi, Chain::through_register(0, true)));
                }
                let is_carried = matches!(
                    plan[phi].phi_role(),
                    Some(PhiRole::Reduction | PhiRole::Ordinary)
                ) || self
                    .cx
                    .facts
                    .carried
                    .idioms
                    .scans
                    .iter()
                    .any(|it| plan[phi].source == Some(it.phi));
                if let Some(next) = plan[phi].incoming(latch).filter(|_| is_carried) {
                    // The parts of a scan wait for each other only for one quick operation.
                    let splits = match plan[next].kind {
                        Kind::Scan(op) => !op.rounds(),
                        _ => {
                            plan[phi].form == Form::Widen
                                && plan[phi].phi_role() != Some(PhiRole::Recurrence)
                        }
                    };
                    ends.push((
                        phi,
                        next,
                        Chain::through_register(self.level(header), splits),
                    ));
                }
            }
        }
        for read_back in read_backs(plan, self.cx, &self.recipes, lanes) {
            let ReadBack {
                load,
                store,
                vectors,
                handover,
            } = read_back;
            if matches!(handover, Handover::Blocked) && vectors < STORES_IN_FLIGHT {
                work.blocked_loads += machine.processor.failed_forwarding / (vectors + 1) as f32;
            }
            let distance = vectors.max(1) as f32;
            ends.push((
                load,
                store,
                Chain {
                    from: 0,
                    to: 0,
                    level: 0,
                    distance,
                    handover,
                    splits: false,
                },
            ));
        }
        if ends.is_empty() {
            return;
        }
        let mut places: SecondaryMap<ValueId, Option<usize>> = SecondaryMap::new();
        let mut uses = Vec::new();
        for (place, &recipe) in self.recipes.iter().enumerate() {
            for (operand, used) in plan[recipe].uses().enumerate() {
                uses.extend(
                    places[used].map(|used| Use::new(used, place, plan[recipe].op(), operand)),
                );
            }
            places[recipe] = Some(place);
        }
        let placed = |(from, to, chain): (ValueId, ValueId, Chain)| {
            Some(Chain {
                from: places[from]?,
                to: places[to]?,
                ..chain
            })
        };
        work.follow(
            &ends
                .into_iter()
                .filter_map(placed)
                .take(MAX_CHAINS)
                .collect_vec(),
            &uses,
        );
    }
}

fn guards(plan: &Plan, cx: &Context, blocks: Vec<BlockId>) -> Vec<(BlockId, Guard)> {
    let dominance = plan
        .has_kept_branches()
        .then(|| Dominance::new(&blocks, |block| &plan[block].predecessors));
    let scalar_block = |block: BlockId| {
        let source = plan.recipes(block).filter_map(|it| plan[it].source).last();
        let own = source
            .filter(|&it| cx.scalar.contains(it))
            .map(|it| cx.scalar.cfg.block_of(it));
        own.or(plan[block].source).unwrap_or(cx.scalar.shape.header)
    };
    let guard = |block: BlockId| {
        let test = match plan[block].predecessors[..] {
            [only] if plan[only].successors.first() == Some(&block) => plan.terminator(only),
            _ => None,
        };
        let is_any = |&value: &ValueId| plan[value].kind == Kind::AnyOf;
        let condition = test.and_then(|test| plan[test].operands_of(Role::Condition).first());
        match condition.map(|&it| &plan[it]) {
            _ if test.is_some_and(|it| plan[it].kind == Kind::BranchOnMask) => {
                Guard::EachLane(scalar_block(block))
            }
            Some(it) if it.kind == Kind::AnyOf => Guard::AnyLane(scalar_block(block)),
            Some(it) if it.operands.first().is_some_and(is_any) => match it.kind {
                Kind::Not => Guard::AllLanes(scalar_block(block)),
                _ => Guard::MixedLanes(scalar_block(block)),
            },
            _ if dominance
                .as_ref()
                .is_some_and(|it| !it.dominates(block, plan.latch)) =>
            {
                Guard::Uniform(scalar_block(block))
            }
            _ => Guard::None,
        }
    };
    blocks.iter().map(|&block| (block, guard(block))).collect()
}
