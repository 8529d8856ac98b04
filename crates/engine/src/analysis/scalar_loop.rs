use cranelift_entity::EntitySet;

use super::{CanonicalLoop, Hints, Uses, may_speculate};
use crate::ir::{BlockId, Cfg, Function, InstId, Module, Value};

/// A canonical loop, with the tables that questions about it need.
pub struct ScalarLoop<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub shape: &'a CanonicalLoop,
    pub cfg: Cfg,
    pub uses: Uses,
    pub hints: Hints,
    blocks: EntitySet<BlockId>,
}

impl<'a> ScalarLoop<'a> {
    pub fn new(module: &'a Module, function: &'a Function, shape: &'a CanonicalLoop) -> Self {
        let mut blocks = EntitySet::with_capacity(function.blocks.len());
        blocks.extend(shape.blocks.iter().copied());
        let hints = Hints::read(module, function, function.terminator(shape.latch));
        Self {
            module,
            function,
            shape,
            cfg: Cfg::new(function),
            uses: Uses::new(function),
            hints,
            blocks,
        }
    }

    /// In the order in which the vector loop runs them.
    pub fn insts(&self) -> impl Iterator<Item = InstId> + '_ {
        self.shape
            .blocks
            .iter()
            .flat_map(|&block| &self.function[block].insts)
            .copied()
    }

    pub fn contains(&self, inst: InstId) -> bool {
        self.blocks.contains(self.cfg.block_of(inst))
    }

    pub fn is_invariant(&self, value: &Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.contains(inst))
    }

    pub fn is_header_phi(&self, inst: InstId) -> bool {
        self.function[inst].is_phi() && self.cfg.block_of(inst) == self.shape.header
    }

    pub fn is_live_out(&self, inst: InstId) -> bool {
        self.uses
            .users(inst)
            .iter()
            .any(|&user| !self.contains(user))
    }

    /// The value of a header phi in the first iteration.
    pub fn start(&self, phi: InstId) -> &'a Value {
        self.function[phi]
            .incoming(self.shape.preheader)
            .expect("a header phi")
    }

    /// The value of a header phi in the next iteration.
    pub fn next(&self, phi: InstId) -> &'a Value {
        self.function[phi]
            .incoming(self.shape.latch)
            .expect("a header phi")
    }

    /// Whether running it on any operands does no harm.
    pub fn may_speculate(&self, inst: InstId) -> bool {
        let inst = &self.function[inst];
        may_speculate(self.module, self.function, &inst.op, inst.operands.get(1))
    }
}
