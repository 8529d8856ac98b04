//! LLVM IR in memory. What the engine does not model is kept as text, so a module prints without loss.

mod additions;
mod cfg;
mod dominators;
mod edit;
mod flags;
mod function;
mod instruction;
mod intrinsic;
mod layout;
mod module;
mod name;
mod namer;
mod op;
mod print;
mod side_table;
mod span;
mod types;
mod value;
mod vector_abi;

pub use additions::{Additions, Extent};
pub use cfg::Cfg;
pub use dominators::DomTree;
pub use flags::Flags;
pub use function::{Block, BlockId, Function, Parameter};
pub use instruction::{Attachment, Inst, InstId};
pub use intrinsic::{Intrinsic, IntrinsicClass};
pub use layout::DataLayout;
pub use module::{
    Attribute, Attributes, Declaration, Global, Item, Metadata, MetadataNode, Module,
};
pub use name::Name;
pub use namer::Namer;
pub use op::{Access, BinaryOp, Call, CastOp, FloatPredicate, IntPredicate, Op, Opaque, Piece};
pub use side_table::side_table;
pub use span::Span;
pub use types::{FloatKind, Lanes, StructType, Type};
pub use value::{Constant, ConstantKind, Value, mask_to_width, sign_extend};
pub use vector_abi::{VARIANTS, VectorForm};
