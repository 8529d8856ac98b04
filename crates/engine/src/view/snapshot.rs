//! What is kept of a checkpoint. Steps are replayed on demand, so only two are kept at a time.

use std::rc::Rc;

use crate::analysis::Dependence;
use crate::ir::{self, Function};
use crate::pipeline::{Checkpoint, Phase, StepInfo};
use crate::vplan::{BlockId, Event, Plan};

pub struct Snapshot {
    pub step: Option<&'static StepInfo>,
    pub events: Vec<Event>,
    pub function: Function,
    /// The loop's header in `function`.
    pub header: ir::BlockId,
    pub dependences: Vec<Dependence>,
    pub plan: Option<Plan>,
    /// In the Generate phase: the plan blocks that are done.
    pub done: Option<Vec<BlockId>>,
    pub knows_uniformity: bool,
}

/// Watches a run of the pipeline, and keeps the states before and after one step.
pub struct Catcher {
    wanted: usize,
    header: ir::BlockId,
    /// How many checkpoints have gone by.
    pub seen: usize,
    caught: [Option<Snapshot>; 2],
}

impl Catcher {
    /// `wanted` is a position in the timeline.
    pub fn new(wanted: usize, header: ir::BlockId) -> Self {
        Self {
            wanted,
            header,
            seen: 0,
            caught: [None, None],
        }
    }

    pub fn observe(&mut self, checkpoint: Checkpoint) {
        self.seen += 1;
        if let Some(slot) = self
            .seen
            .checked_sub(self.wanted)
            .and_then(|slot| self.caught.get_mut(slot))
        {
            *slot = Some(Snapshot::of_checkpoint(checkpoint, self.header));
        }
    }

    /// `source` stands in for a state that the run did not have.
    pub fn finish(self, source: &Function) -> (usize, Rc<[Snapshot; 2]>) {
        let or_source =
            |caught: Option<_>| caught.unwrap_or_else(|| Snapshot::of_source(source, self.header));
        (self.wanted, Rc::new(self.caught.map(or_source)))
    }
}

impl Snapshot {
    /// The state before the first step.
    fn of_source(function: &Function, header: ir::BlockId) -> Self {
        Self {
            step: None,
            events: Vec::new(),
            function: function.clone(),
            header,
            dependences: Vec::new(),
            plan: None,
            done: None,
            knows_uniformity: false,
        }
    }

    fn of_checkpoint(checkpoint: Checkpoint, header: ir::BlockId) -> Self {
        Self {
            step: Some(checkpoint.step),
            events: checkpoint.events,
            function: checkpoint.function.clone(),
            header: checkpoint.shape.map_or(header, |shape| shape.header),
            dependences: checkpoint
                .evolution
                .map(|it| it.memory.dependences.clone())
                .unwrap_or_default(),
            plan: checkpoint.plan.cloned(),
            done: checkpoint.done.map(<[_]>::to_vec),
            knows_uniformity: checkpoint.step.phase == Phase::Mask
                && checkpoint.step.name != "header-mask",
        }
    }
}
