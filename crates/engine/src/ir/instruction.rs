use std::rc::Rc;

use cranelift_entity::entity_impl;
use smallvec::{SmallVec, smallvec};
use thin_vec::ThinVec;

use super::{BlockId, Flags, Metadata, Name, Op, Span, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstId(u32);
entity_impl!(InstId, "inst");

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    /// The type of the result: `Void` if there is none.
    pub ty: Type,
    /// Every instruction with a result has one.
    pub name: Option<Name>,
    pub operands: SmallVec<[Value; 2]>,
    /// The successors of a terminator, or the incoming blocks of a phi.
    pub blocks: SmallVec<[BlockId; 4]>,
    pub attachments: ThinVec<Attachment>,
    /// The debug records (`#dbg_value(...)`) that stand before the instruction, as written.
    pub debug_records: ThinVec<Rc<str>>,
    pub span: Span,
}

/// `!kind node`, after an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    pub kind: Rc<str>,
    pub node: Metadata,
}

impl Inst {
    pub fn new(op: Op, ty: Type, operands: impl IntoIterator<Item = Value>) -> Self {
        Self {
            op,
            flags: Flags::empty(),
            ty,
            name: None,
            operands: operands.into_iter().collect(),
            blocks: SmallVec::new(),
            attachments: ThinVec::new(),
            debug_records: ThinVec::new(),
            span: Span::default(),
        }
    }

    pub fn branch(target: BlockId) -> Self {
        Self {
            blocks: smallvec![target],
            ..Self::new(Op::Br, Type::Void, [])
        }
    }

    pub fn is_phi(&self) -> bool {
        matches!(self.op, Op::Phi)
    }

    /// The value that a phi takes when control comes from `block`.
    pub fn incoming(&self, block: BlockId) -> Option<&Value> {
        self.blocks
            .iter()
            .position(|&from| from == block)
            .map(|index| &self.operands[index])
    }

    /// The address that a load or a store accesses.
    pub fn address(&self) -> Option<&Value> {
        matches!(self.op, Op::Load(_) | Op::Store(_))
            .then(|| self.operands.last())
            .flatten()
    }

    pub fn attachment(&self, kind: &str) -> Option<&Metadata> {
        self.attachments
            .iter()
            .find(|attachment| &*attachment.kind == kind)
            .map(|attachment| &attachment.node)
    }
}
