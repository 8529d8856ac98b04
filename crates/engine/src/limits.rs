//! What the engine refuses to go past. Each limit is well above real use, and a refusal names it.

/// The size of a source, in bytes.
pub const SOURCE_BYTES: usize = 64 << 20;

/// How deep types, constants and metadata nest. Code that walks them recurses, and WebAssembly's stack is small.
pub const NESTING_DEPTH: u32 = 128;

/// The fields of a type, counted through all the structs that it contains. Each query of its layout visits them.
pub const TYPE_FIELDS: u32 = 1 << 20;

/// The highest number of a metadata node, which leaves room for the nodes that the engine adds.
pub const METADATA_NUMBER: u32 = u32::MAX - (1 << 24);
