use super::{BlockId, ValueId};
use crate::ir::{self, Declaration, Function, InstId, MetadataNode, Module, Name};

/// The vectorized function, what it needs from its module, and where each piece of it came from.
#[derive(Clone, Debug)]
pub struct Generated {
    /// What was in the scalar function keeps its id.
    pub function: Function,
    /// The vector loop's header.
    pub vector_header: ir::BlockId,
    /// The VF of the vector epilogue, if there is one.
    pub epilogue_vf: Option<u32>,
    pub declarations: Vec<(Name, Declaration)>,
    pub metadata: Vec<(u32, MetadataNode)>,
    /// In the order in which they were generated.
    pub blocks: Vec<BlockTrace>,
    pub values: Vec<ValueTrace>,
}

/// An IR block, and the plan block that yielded it, as it was before unrolling.
#[derive(Clone, Copy, Debug)]
pub struct BlockTrace {
    pub plan: BlockId,
    pub ir: ir::BlockId,
    pub part: Option<u32>,
    pub lane: Option<u32>,
}

/// An IR instruction, and the recipe that yielded it, as it was before unrolling.
#[derive(Clone, Copy, Debug)]
pub struct ValueTrace {
    pub plan: ValueId,
    pub ir: InstId,
    pub part: u32,
    /// `None` for a vector, and for a scalar that serves all lanes.
    pub lane: Option<u32>,
}

impl Generated {
    pub fn new(function: Function) -> Self {
        let vector_header = function.entry();
        Self {
            function,
            vector_header,
            epilogue_vf: None,
            declarations: Vec::new(),
            metadata: Vec::new(),
            blocks: Vec::new(),
            values: Vec::new(),
        }
    }

    pub fn next_metadata_number(&self, module: &Module) -> u32 {
        self.metadata
            .last()
            .map_or(module.next_metadata_number(), |(number, _)| number + 1)
    }

    /// Takes over a function that was generated from this one. Its new code belongs to no block of this plan.
    pub fn absorb(&mut self, later: Self) {
        self.function = later.function;
        self.declarations.extend(later.declarations);
        self.metadata.extend(later.metadata);
    }

    /// Puts the function in the place of `module.functions[index]`, and adds what it needs.
    pub fn install(self, module: &mut Module, index: usize) {
        module.functions[index] = self.provide(module);
    }

    /// Adds to the module what the function needs, and gives the function.
    pub fn provide(self, module: &mut Module) -> Function {
        self.declarations
            .into_iter()
            .for_each(|(name, declaration)| module.declare(name, declaration));
        self.metadata
            .into_iter()
            .for_each(|(number, node)| module.add_metadata(number, node));
        self.function
    }
}
