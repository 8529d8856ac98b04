//! What is kept of a checkpoint. Steps are replayed on demand, so only two are kept at a time.

use crate::analysis::Dependence;
use crate::ir::{self, Function};
use crate::pipeline::{Checkpoint, Phase};
use crate::vplan::{BlockId, Event, Plan};

pub struct Snapshot {
    pub explanation: &'static str,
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

impl Snapshot {
    /// The state before the first step.
    pub fn of_source(function: &Function, header: ir::BlockId) -> Self {
        Self {
            explanation: "",
            events: Vec::new(),
            function: function.clone(),
            header,
            dependences: Vec::new(),
            plan: None,
            done: None,
            knows_uniformity: false,
        }
    }

    pub fn of_checkpoint(checkpoint: Checkpoint, header: ir::BlockId) -> Self {
        Self {
            explanation: checkpoint.step.explanation,
            events: checkpoint.events,
            function: checkpoint.function.clone(),
            header: checkpoint.shape.map_or(header, |shape| shape.header),
            dependences: checkpoint.evolution.map(|it| it.memory.dependences.clone()).unwrap_or_default(),
            plan: checkpoint.plan.cloned(),
            done: checkpoint.generated.map(|(_, done)| done.to_vec()),
            knows_uniformity: checkpoint.step.phase == Phase::Mask && checkpoint.step.name != "header-mask",
        }
    }
}
