//! Runs a plan, at any step.
//!
//! Each lane waits at a block, and the earliest block that is due runs next. So lanes that part at a branch meet
//! again where their paths join, and go round an inner loop together. A block that no lane reaches still runs the
//! recipes that act on all lanes, because later masks are made from them. Only a branch in single form, which all
//! lanes take together, really skips blocks.

mod idioms;
mod memory;
mod recipes;
mod values;
mod watch;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use cranelift_entity::SecondaryMap;

use self::values::Results;
use super::activation::{Activation, successor};
use super::fault::{Eval, defined, unsupported};
use super::machine::Machine;
use super::{Actor, Round, Trip};
use crate::vplan::{BlockId, Form, Kind, PhiRole, Plan, RegionId, Stage, ValueId};

struct PlanRun<'r, 'a> {
    plan: &'r Plan,
    activation: &'r mut Activation<'a>,
    machine: &'r mut Machine<'a>,
    /// The lanes of one value.
    width: usize,
    values: SecondaryMap<ValueId, Results>,
    layout: Vec<BlockId>,
    positions: SecondaryMap<BlockId, usize>,
    /// The positions of the loop's blocks.
    body: RangeInclusive<usize>,
    /// The positions of the blocks that are due.
    due: BTreeSet<usize>,
    /// For each lane, the block at which it waits and the one that it came from.
    lanes: Vec<(BlockId, BlockId)>,
    /// The block that last made each block due.
    entered_from: SecondaryMap<BlockId, Option<BlockId>>,
    /// The blocks that this iteration has run.
    has_run: SecondaryMap<BlockId, bool>,
    /// The lanes at the block that is running.
    present: Vec<bool>,
    /// In a replicate region, the lane that it is running for.
    region_lane: Option<usize>,
    /// In the watched iteration, those of the inner loops that are running.
    rounds: Vec<Round>,
}

/// Starts at the end of the preheader, and leaves `activation` at the scalar block in which the plan ends.
pub fn run_plan<'a>(
    plan: &Plan,
    activation: &mut Activation<'a>,
    machine: &mut Machine<'a>,
) -> Eval<()> {
    let layout: Vec<_> = plan.blocks().collect();
    let mut positions = SecondaryMap::new();
    layout
        .iter()
        .enumerate()
        .for_each(|(position, &block)| positions[block] = position);
    let width = machine.count(plan.lanes()) as usize;
    let mut run = PlanRun {
        body: positions[plan.header]..=positions[plan.latch],
        lanes: vec![(plan.entry(), plan.entry()); width],
        due: [0].into(),
        plan,
        activation,
        machine,
        width,
        layout,
        positions,
        values: SecondaryMap::new(),
        entered_from: SecondaryMap::new(),
        has_run: SecondaryMap::new(),
        present: Vec::new(),
        region_lane: None,
        rounds: Vec::new(),
    };
    run.set_live_ins()?;
    run.run()
}

impl PlanRun<'_, '_> {
    fn run(&mut self) -> Eval<()> {
        let plan = self.plan;
        while let Some(position) = self.due.pop_first() {
            let block = self.layout[position];
            self.machine.burn(1)?;
            self.present = self.lanes.iter().map(|&(at, _)| at == block).collect();
            if !self.body.contains(&position) {
                if !self.present.contains(&true) {
                    continue;
                }
                self.machine.site.trip = None;
            }
            if let Some(region) = plan.replicate_region_of(block) {
                self.run_region(region)?;
                self.leave(plan[region].exiting)?;
                continue;
            }
            self.run_block(block)?;
            if plan[block].role.ends_plan() {
                return self.hand_back(block);
            }
            self.leave(block)?;
        }
        unsupported("a plan that ends in no scalar block")
    }

    /// Runs all but the terminator.
    fn run_block(&mut self, block: BlockId) -> Eval<()> {
        let plan = self.plan;
        let phis = plan
            .phis(block)
            .into_iter()
            .map(|phi| Ok((phi, self.phi(phi, block)?)));
        let phis = phis.collect::<Eval<Vec<_>>>()?;
        if block == plan.header {
            self.begin_iteration();
        }
        if self.machine.trace.is_watching {
            self.note_visit(block);
        }
        let phi_count = phis.len();
        phis.into_iter()
            .for_each(|(phi, lanes)| self.set(phi, lanes));
        self.has_run[block] = true;
        let mut rest = plan
            .recipes(block)
            .skip(phi_count)
            .filter(|&id| !plan[id].is_terminator());
        rest.try_for_each(|id| self.execute(id))
    }

    /// The lanes of all parts together.
    fn iteration_lanes(&self) -> usize {
        let plan = self.plan;
        if plan.stage() == Stage::Scalar {
            1
        } else {
            self.machine.count(plan.vf.times(plan.uf)) as usize
        }
    }

    /// Forgets the last iteration's values, so that a recipe which reads one by mistake gets poison.
    fn begin_iteration(&mut self) {
        let plan = self.plan;
        for &block in &self.layout[self.body.clone()] {
            self.has_run[block] = false;
            plan.recipes(block)
                .for_each(|recipe| self.values[recipe].clear());
        }
        let is_vector = plan.stage() != Stage::Scalar;
        let lanes = self.iteration_lanes() as u32;
        self.machine.begin_trip(Trip {
            is_vector,
            is_planned: true,
            lanes,
            ..Trip::default()
        });
        if self.machine.trace.is_watching {
            let known = self.values.iter().filter(|(_, lanes)| !lanes.is_empty());
            self.machine
                .trace
                .snapshot
                .values
                .extend(known.map(|(id, lanes)| (Actor::Recipe(id), lanes.clone())));
        }
    }

    fn run_region(&mut self, region: RegionId) -> Eval<()> {
        let plan = self.plan;
        let region = &self.plan[region];
        for lane in 0..self.width {
            self.region_lane = Some(lane);
            let mut block = region.entry;
            loop {
                self.machine.burn(1)?;
                self.run_block(block)?;
                if block == region.exiting {
                    break;
                }
                let choice = plan
                    .terminator(block)
                    .map_or(Ok(0), |branch| self.choose(branch, lane))?;
                if choice > 0 {
                    self.skip_block(plan[block].successors[0], lane..lane + 1)?;
                }
                self.entered_from[plan[block].successors[choice]] = Some(block);
                block = plan[block].successors[choice];
            }
        }
        self.region_lane = None;
        Ok(())
    }

    /// Moves the lanes that are present on to the block's successors.
    fn leave(&mut self, block: BlockId) -> Eval<()> {
        let plan = self.plan;
        let branch = plan.terminator(block);
        let successors = &plan[block].successors;
        let present: Vec<_> = (0..self.width).filter(|&lane| self.present[lane]).collect();
        let together = match branch {
            None if successors.is_empty() => return unsupported("a block without successors"),
            None => Some(0),
            Some(branch) if plan[branch].form == Form::Plain => None,
            // No lane is there to mind if the condition is poison.
            Some(branch) if present.is_empty() => self.choose(branch, 0).ok(),
            Some(branch) => Some(self.choose(branch, 0)?),
        };
        if let (Some(1), &[jumped, _]) = (
            together.filter(|_| block != plan.latch),
            successors.as_slice(),
        ) && self.positions[jumped] > self.positions[block]
        {
            self.skip_block(jumped, 0..self.width)?;
        }
        for &lane in &present {
            let choice = match (together, branch) {
                (None, Some(branch)) => self.choose(branch, lane)?,
                _ => together.unwrap_or(0),
            };
            self.lanes[lane] = (successors[choice], block);
            self.make_due(block, successors[choice]);
        }
        // An inner loop that no lane is in runs once.
        let is_forward = |next: BlockId| self.positions[next] > self.positions[block];
        let only = together
            .map(|choice| successors[choice])
            .filter(|&next| !present.is_empty() || is_forward(next));
        let also_due = successors
            .iter()
            .filter(|&&next| is_forward(next) && only.is_none_or(|only| only == next));
        for next in also_due.copied().collect::<Vec<_>>() {
            self.make_due(block, next);
        }
        if block == plan.latch && plan.stage() != Stage::Scalar {
            let is_whole = |block: BlockId| {
                plan[block].lane.is_none() && plan.replicate_region_of(block).is_none()
            };
            let skipped = self.layout[self.body.clone()]
                .iter()
                .filter(|&&it| is_whole(it) && !self.has_run[it]);
            skipped.for_each(|&block| *self.machine.trace.skips.entry(block).or_default() += 1);
        }
        Ok(())
    }

    fn make_due(&mut self, from: BlockId, block: BlockId) {
        self.entered_from[block] = Some(from);
        self.due.insert(self.positions[block]);
    }

    /// Which successor a branch picks for this lane.
    fn choose(&mut self, branch: ValueId, lane: usize) -> Eval<usize> {
        let recipe = &self.plan[branch];
        let is_per_lane = recipe.form == Form::Plain || self.region_lane.is_some();
        self.point_at(branch, is_per_lane.then_some(lane));
        self.count_operations(1);
        let lane = match (
            &recipe.kind,
            self.plan
                .block_of(branch)
                .and_then(|block| self.plan[block].lane),
        ) {
            (Kind::BranchOnMask, Some(only)) => only as usize,
            _ => lane,
        };
        let operands: Vec<_> = recipe
            .operands
            .iter()
            .map(|&operand| self.get(operand, lane))
            .collect();
        match (&recipe.kind, operands.as_slice()) {
            (Kind::Op(op), _) => successor(op, &operands),
            (Kind::BranchOnMask, [mask]) => Ok(usize::from(!defined(mask.truth(), "branches on")?)),
            (Kind::BranchOnCount, [count, limit]) => Ok(usize::from(defined(
                count.bits().zip(limit.bits()).map(|(a, b)| a != b),
                "branches on",
            )?)),
            _ => unsupported("a branch with the wrong operands"),
        }
    }

    /// Gives the phis of a scalar block their values, and goes on there.
    fn hand_back(&mut self, block: BlockId) -> Eval<()> {
        let plan = self.plan;
        let Some(source) = plan[block].source else {
            return unsupported("a last block that wraps no scalar block");
        };
        let lane = self
            .present
            .iter()
            .position(|&is_present| is_present)
            .unwrap_or(0);
        let stand_ins = plan.phis(block);
        for phi in self.activation.function.phis(source) {
            let stands_for = |id: &&ValueId| {
                plan[**id].source == Some(phi) && plan[**id].phi_role() == Some(PhiRole::Ir)
            };
            let Some(&stand_in) = stand_ins.iter().find(stands_for) else {
                return unsupported(format_args!(
                    "a plan that has no value for a phi of `{}`",
                    plan[block].name
                ));
            };
            self.activation.values[phi] = self.get(stand_in, lane);
        }
        self.activation.block = source;
        Ok(())
    }
}
