//! Runs a plan, at any step.
//!
//! It is the interpreter's schedule with a truth in the place of each flag: each lane waits at a block, and the
//! earliest block that is due runs next.

mod recipes;
mod values;

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::flow::Frame;
use super::{Data, Outcome, Run, unknown};
use crate::prove::terms::{FALSE, TRUE, Term};
use crate::vplan::{BlockId, Form, Kind, PhiRole, Plan, RegionId, ValueId};

/// An edge that has made a block due.
#[derive(Clone)]
struct Arrival {
    from: BlockId,
    /// Where it has. That may be so although no lane comes.
    is_due: Term,
    /// Where each lane comes over it.
    lanes: Vec<Term>,
}

struct PlanRun<'p, 'f, 'r, 's, 'a> {
    run: &'p mut Run<'r, 's, 'a>,
    frame: &'p mut Frame<'f>,
    plan: &'p Plan,
    /// The lanes of one value.
    width: usize,
    /// Each has one entry for all lanes, or one for each, or none before it has run.
    values: SecondaryMap<ValueId, Vec<Data>>,
    layout: Vec<BlockId>,
    positions: SecondaryMap<BlockId, usize>,
    /// By the position of their target.
    arrivals: BTreeMap<usize, Vec<Arrival>>,
    /// Where each lane is at the block that is running.
    present: Vec<Term>,
    /// In a replicate region, the lane that it is running for.
    region_lane: Option<usize>,
    /// Where the plan was entered.
    outer_guard: Term,
    /// By the header of a loop: after how many of its rounds the data decided whether it goes on.
    undecided: SecondaryMap<BlockId, u32>,
}

impl Run<'_, '_, '_> {
    /// Starts at the end of the preheader, and makes the scalar blocks due in which the plan ends.
    pub(super) fn run_plan(&mut self, plan: &Plan, frame: &mut Frame) -> Outcome<()> {
        let layout: Vec<_> = plan.blocks().collect();
        let mut positions = SecondaryMap::new();
        for (position, &block) in layout.iter().enumerate() {
            positions[block] = position;
        }
        let width = self.machine.count(plan.lanes()) as usize;
        let entry = Arrival {
            from: plan.entry(),
            is_due: self.guard,
            lanes: vec![self.guard; width],
        };
        let mut run = PlanRun {
            outer_guard: self.guard,
            run: self,
            frame,
            plan,
            width,
            values: SecondaryMap::new(),
            layout,
            positions,
            arrivals: BTreeMap::from([(0, vec![entry])]),
            present: Vec::new(),
            region_lane: None,
            undecided: SecondaryMap::new(),
        };
        run.set_live_ins()?;
        run.run_all()
    }
}

impl PlanRun<'_, '_, '_, '_, '_> {
    fn run_all(&mut self) -> Outcome<()> {
        let plan = self.plan;
        let body = self.positions[plan.header]..=self.positions[plan.latch];
        while let Some((position, arrivals)) = self.arrivals.pop_first() {
            let block = self.layout[position];
            self.run.spend(self.width as u64)?;
            let terms = self.run.terms();
            let comes = |lane: usize| terms.any(arrivals.iter().map(|it| it.lanes[lane]));
            self.present = (0..self.width).map(comes).collect();
            self.run.guard = match body.contains(&position) {
                true => terms.any(arrivals.iter().map(|it| it.is_due)),
                false => terms.any(self.present.iter().copied()),
            };
            if self.run.guard == FALSE {
                continue;
            }
            if let Some(region) = plan.replicate_region_of(block) {
                self.run_region(region, &arrivals)?;
                self.leave(plan[region].exiting)?;
                continue;
            }
            self.run_block(block, &arrivals)?;
            if plan[block].role.ends_plan() {
                self.hand_back(block)?;
            } else {
                self.leave(block)?;
            }
        }
        Ok(())
    }

    /// Runs all but the terminator.
    fn run_block(&mut self, block: BlockId, arrivals: &[Arrival]) -> Outcome<()> {
        let plan = self.plan;
        let phi = |phi| Ok((phi, self.phi(phi, block, arrivals)?));
        let phis = plan
            .phis(block)
            .into_iter()
            .map(phi)
            .collect::<Outcome<Vec<_>>>()?;
        if block == plan.header {
            self.run.shared.notes.has_run_vector_loop = true;
            self.forget_iteration()?;
        }
        let phi_count = phis.len();
        for (phi, lanes) in phis {
            self.set(phi, lanes)?;
        }
        let mut rest = plan
            .recipes(block)
            .skip(phi_count)
            .filter(|&id| !plan[id].is_terminator());
        rest.try_for_each(|id| self.execute(id))
    }

    fn run_region(&mut self, region: RegionId, entries: &[Arrival]) -> Outcome<()> {
        let plan = self.plan;
        let region = &plan[region];
        let guard = self.run.guard;
        for lane in 0..self.width {
            self.region_lane = Some(lane);
            let mut due = BTreeMap::from([(self.positions[region.entry], entries.to_vec())]);
            while let Some((position, arrivals)) = due.pop_first() {
                let block = self.layout[position];
                self.run.guard = self.run.terms().any(arrivals.iter().map(|it| it.is_due));
                self.run_block(block, &arrivals)?;
                if block == region.exiting {
                    continue;
                }
                let (ways, poison) = self.ways(block, lane)?;
                self.run.undefined_if(poison)?;
                for (&next, way) in plan[block].successors.iter().zip(ways) {
                    if self.positions[next] <= position {
                        return unknown("a loop in a replicate region");
                    }
                    let is_due = self.run.shared.terms.both(self.run.guard, way);
                    let arrival = Arrival {
                        from: block,
                        is_due,
                        lanes: Vec::new(),
                    };
                    if is_due != FALSE {
                        due.entry(self.positions[next]).or_default().push(arrival);
                    }
                }
            }
        }
        self.region_lane = None;
        self.run.guard = guard;
        Ok(())
    }

    /// Where this lane takes each successor of a block, and where what decides that is poison.
    fn ways(&mut self, block: BlockId, lane: usize) -> Outcome<(Vec<Term>, Term)> {
        let plan = self.plan;
        let Some(recipe) = plan.terminator(block).map(|branch| &plan[branch]) else {
            return Ok((vec![TRUE], FALSE));
        };
        let lane = match (&recipe.kind, plan[block].lane) {
            (Kind::BranchOnMask, Some(only)) => only as usize,
            _ => lane,
        };
        let operands = recipe.operands.iter().map(|&it| self.get(it, lane));
        let operands = operands.collect::<Outcome<Vec<_>>>()?;
        let terms = self.run.terms();
        let poison = terms.any(operands.iter().map(|it| it.lane().poison));
        let condition = match (&recipe.kind, operands.as_slice()) {
            (Kind::Op(op), _) => return Ok((self.run.ways(op, &operands)?, poison)),
            (Kind::BranchOnMask, [mask]) => mask.lane().bits,
            (Kind::BranchOnCount, [count, limit]) => {
                terms.equal(count.lane().bits, limit.lane().bits)
            }
            _ => return unknown("a branch with the wrong operands"),
        };
        Ok((vec![condition, terms.not(condition)], poison))
    }

    /// Moves the lanes that are present on to the block's successors.
    fn leave(&mut self, block: BlockId) -> Outcome<()> {
        let plan = self.plan;
        let guard = self.run.guard;
        let successors = &plan[block].successors;
        if successors.is_empty() {
            return unknown("a block without successors");
        }
        let is_per_lane = plan
            .terminator(block)
            .is_some_and(|it| plan[it].form == Form::Plain);
        let together = self.ways(block, 0)?;
        let mut lanes = vec![Vec::new(); successors.len()];
        for lane in 0..self.width {
            let (ways, poison) = if is_per_lane {
                self.ways(block, lane)?
            } else {
                together.clone()
            };
            let is_present = self.present[lane];
            self.run
                .only_if(is_present, |run| run.undefined_if(poison))?;
            for (at, lanes) in lanes.iter_mut().enumerate() {
                lanes.push(
                    self.run
                        .terms()
                        .both(is_present, ways.get(at).copied().unwrap_or(FALSE)),
                );
            }
        }

        // With no lane present, a branch that would go back or whose condition is poison goes all ways forward.
        let (ways, poison) = together;
        let is_forward: Vec<_> = successors
            .iter()
            .map(|&it| self.positions[it] > self.positions[block])
            .collect();
        let terms = self.run.terms();
        let backward = ways
            .iter()
            .zip(&is_forward)
            .filter(|it| !it.1)
            .map(|it| *it.0);
        let is_unsure = terms.any(backward.chain([poison]));
        let has_lanes = terms.any(self.present.iter().copied());
        let is_unsure = if is_per_lane {
            TRUE
        } else {
            terms.unless(is_unsure, has_lanes)
        };
        let mut arrivals = Vec::new();
        for (at, lanes) in lanes.into_iter().enumerate() {
            let way = terms.or(ways.get(at).copied().unwrap_or(FALSE), is_unsure);
            let anyway = if is_forward[at] {
                terms.both(guard, way)
            } else {
                FALSE
            };
            let is_due = terms.any(lanes.iter().copied().chain([anyway]));
            arrivals.push(Arrival {
                from: block,
                is_due,
                lanes,
            });
        }
        if let Some(back) = is_forward.iter().position(|&it| !it) {
            self.end_loop_if_over(successors[back], back, &mut arrivals, &is_forward)?;
        }
        for (&next, arrival) in successors
            .iter()
            .zip(arrivals)
            .filter(|it| it.1.is_due != FALSE)
        {
            self.arrivals
                .entry(self.positions[next])
                .or_default()
                .push(arrival);
        }
        Ok(())
    }

    /// Takes the edge back away, once it is shown that no input takes it.
    fn end_loop_if_over(
        &mut self,
        header: BlockId,
        back: usize,
        arrivals: &mut [Arrival],
        is_forward: &[bool],
    ) -> Outcome<()> {
        let again = arrivals[back].is_due;
        if again == FALSE {
            self.undecided[header] = 0;
        }
        if again == FALSE || again == self.outer_guard {
            return Ok(());
        }
        self.undecided[header] += 1;
        let is_inner = header != self.plan.header;
        if self
            .run
            .is_last_round(again, self.undecided[header], false, is_inner)?
        {
            self.undecided[header] = 0;
            arrivals[back].is_due = FALSE;
            // As in a loop of IR, the lanes that cannot come back go on with the others.
            if let Some(exit) = is_forward.iter().position(|&it| it) {
                let terms = self.run.terms();
                arrivals[exit].is_due = terms.or(arrivals[exit].is_due, again);
                for lane in 0..self.width {
                    arrivals[exit].lanes[lane] =
                        terms.or(arrivals[exit].lanes[lane], arrivals[back].lanes[lane]);
                }
            }
        }
        Ok(())
    }

    /// Gives the phis of a scalar block the values of the first lane that is there, and ends the plan for all lanes.
    fn hand_back(&mut self, block: BlockId) -> Outcome<()> {
        let plan = self.plan;
        let Some(source) = plan[block].source else {
            return unknown("a last block that wraps no scalar block");
        };
        let stand_ins = plan.phis(block);
        let mut phis = Vec::new();
        for phi in self.frame.function.phis(source) {
            let stands_for = |id: &&ValueId| {
                plan[**id].source == Some(phi) && plan[**id].phi_role() == Some(PhiRole::Ir)
            };
            let Some(&stand_in) = stand_ins.iter().find(stands_for) else {
                return unknown("a plan that has no value for a phi");
            };
            let mut value = self.get(stand_in, self.width - 1)?;
            for lane in (0..self.width - 1).rev() {
                let own = self.get(stand_in, lane)?;
                let is_present = self
                    .run
                    .shared
                    .terms
                    .assuming(self.run.guard, self.present[lane]);
                value = Data::select(self.run.terms(), is_present, &own, &value);
            }
            phis.push(value);
        }
        let guard = self.run.guard;
        self.frame.arrive(source, guard, phis);
        for arrival in self.arrivals.values_mut().flatten() {
            for truth in arrival.lanes.iter_mut().chain([&mut arrival.is_due]) {
                *truth = self.run.terms().unless(*truth, guard);
            }
        }
        Ok(())
    }
}
