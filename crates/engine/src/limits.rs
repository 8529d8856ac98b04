//! What the engine refuses to go past. Each limit is well above real use, and a refusal names it.

/// The size of a source, in bytes.
pub const SOURCE_BYTES: usize = 64 << 20;

/// How deep types, constants and metadata nest. Code that walks them recurses, and WebAssembly's stack is small.
pub const NESTING_DEPTH: u32 = 128;

/// The fields of a type, counted through all the structs that it contains. Each query of its layout visits them.
pub const TYPE_FIELDS: u32 = 1 << 20;

/// The length of a floating-point literal that has to be rounded, which takes quadratic time.
pub const FLOAT_CHARACTERS: usize = 1 << 10;

/// The highest number of a metadata node, which leaves room for the nodes that the engine adds.
pub const METADATA_NUMBER: u32 = u32::MAX - (1 << 24);

/// The levels of the loop that is vectorized, and of those in it.
pub const NEST_DEPTH: u32 = 32;

pub const LOOP_BLOCKS: usize = 1 << 15;

pub const LOOP_INSTRUCTIONS: usize = 1 << 17;

/// Each reduction and each recurrence takes a pass over the loop.
pub const HEADER_PHIS: usize = 1 << 10;

/// The recipes of a plan, with a copy for each part and each replicated lane.
pub const UNROLLED_RECIPES: usize = 1 << 18;

/// No vector iteration has more lanes: the largest VF × UF, times the largest `vscale`, which is RISC-V's.
pub const RUNTIME_LANES: u32 = 1 << 20;
