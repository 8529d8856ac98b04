//! Notes what the watched iteration does: which lanes come to each block, in which round, and the values they make.

use std::ops::Range;

use super::PlanRun;
use super::values::Results;
use crate::interp::Actor;
use crate::interp::trace::{Round, Visit};
use crate::vplan::{BlockId, Form, ValueId};

impl PlanRun<'_, '_> {
    pub fn note_visit(&mut self, block: BlockId) {
        let position = self.positions[block];
        self.rounds
            .retain(|round| position <= self.positions[round.latch]);
        if let Some(latch) = self.latch_of(block).filter(|_| block != self.plan.header) {
            self.begin_round(block, latch);
        }

        let first_of_part = self.plan[block].part.unwrap_or(0) as usize * self.width;
        let own_lane = self
            .region_lane
            .or(self.plan[block].lane.map(|lane| lane as usize));
        let served = match own_lane {
            Some(lane) => first_of_part + lane..first_of_part + lane + 1,
            None => 0..self.iteration_lanes(),
        };
        let nobody = self.empty_visit();
        let visit = self
            .machine
            .trace
            .snapshot
            .visits
            .entry(block)
            .or_insert(nobody);
        visit.rounds.clone_from(&self.rounds);
        // Once there are parts, all lanes take each branch together.
        served.for_each(|lane| visit.lanes[lane] = self.present[lane % self.width]);
    }

    /// A lane in which the recipe did not act may hold a value of an earlier round, which is not noted again.
    pub fn note_value(&mut self, id: ValueId, results: &Results) {
        let is_per_lane = results.len() == self.width && self.plan[id].form != Form::Single;
        let lanes = if is_per_lane {
            self.lanes_of(id)
        } else {
            0..results.len()
        };
        let needs_presence =
            is_per_lane && self.plan[id].form == Form::Plain && !self.plan.is_live_in(id);
        let noted = self
            .machine
            .trace
            .snapshot
            .values
            .entry(Actor::Recipe(id))
            .or_default();
        noted.resize(results.len(), None);
        for lane in lanes.filter(|&lane| !needs_presence || self.present[lane]) {
            noted[lane].clone_from(&results[lane]);
        }
    }

    /// The last block that branches back to this one.
    fn latch_of(&self, header: BlockId) -> Option<BlockId> {
        let last = self.plan[header]
            .predecessors
            .iter()
            .copied()
            .max_by_key(|&from| self.positions[from])?;
        (self.positions[last] >= self.positions[header]).then_some(last)
    }

    fn begin_round(&mut self, header: BlockId, latch: BlockId) {
        self.machine.trace.begin_round();
        let finished = self.rounds.iter().position(|round| round.header == header);
        let number = finished.map_or(0, |depth| self.rounds[depth].number + 1);
        self.rounds.truncate(finished.unwrap_or(self.rounds.len()));
        self.rounds.push(Round {
            header,
            latch,
            number,
        });
        self.forget(self.positions[header]..self.positions[latch] + 1);
    }

    /// What a round leaves out must not show what the round before it did.
    fn forget(&mut self, positions: Range<usize>) {
        let plan = self.plan;
        for &block in &self.layout[positions] {
            let nobody = self.empty_visit();
            let snapshot = &mut self.machine.trace.snapshot;
            snapshot.visits.insert(block, nobody);
            for recipe in plan
                .recipes(block)
                .filter(|&recipe| !plan[recipe].is_terminator())
            {
                let lanes = if plan[recipe].form == Form::Single {
                    1
                } else {
                    self.width
                };
                snapshot
                    .values
                    .insert(Actor::Recipe(recipe), vec![None; lanes]);
            }
        }
    }

    fn empty_visit(&self) -> Visit {
        Visit {
            lanes: vec![false; self.iteration_lanes()],
            rounds: Vec::new(),
        }
    }
}
