//! Recipes: what the plan does.

mod definition;
mod idioms;
mod kind;
mod notation;
mod operands;
mod operation;
mod phi;

use cranelift_entity::entity_impl;

pub use self::definition::{
    CostClass, Definition, Effect, Hazard, LaneUse, Limits, Nature, Position, Role, Typing,
    Unrolling,
};
pub use self::kind::Kind;
pub use self::notation::{Parameter, Slot};
pub use self::phi::PhiRole;
use super::{BlockId, Few};
use crate::analysis::ReductionOp;
use crate::ir::{Access, BinaryOp, Flags, InstId, Name, Op, Type, Value};

/// A live-in, or a recipe and the value that it defines. Ids are never reused, and a recipe keeps its id when it is
/// rewritten.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueId(u32);
entity_impl!(ValueId, "value");

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub kind: Kind,
    pub form: Form,
    /// The type of one lane: `Void` if there is no result.
    pub ty: Type,
    pub flags: Flags,
    /// In the order of its definition, by whose names [`Recipe::operand`] finds them.
    pub operands: Few<ValueId>,
    /// Only lanes that are on in it act; the result is poison in the others. A poison lane is undefined behaviour.
    pub mask: Option<ValueId>,
    /// Only the lanes below this explicit vector length act.
    pub length: Option<ValueId>,
    /// The scalar instruction that this stands for, or was made for.
    pub source: Option<InstId>,
    /// Printed `ir<%name>`. Without one, it is `vp<%N>`.
    pub name: Option<Name>,
    /// Which of the UF vectors it works on, once the plan is unrolled.
    pub part: u32,
    /// The recipe that unrolling made this a copy of.
    pub origin: Option<ValueId>,
}

/// How many operations a recipe becomes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::EnumIter,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Form {
    /// Not decided yet. It runs for each lane that has reached its block and is on in its mask, in lane order.
    Plain,
    /// One vector operation. It runs on all lanes, whether they have reached its block or not.
    Widen,
    /// One scalar operation for each lane.
    Replicate,
    /// One scalar operation, whose result stands for every lane. It reads the first lane of each operand, unless
    /// its kind looks across lanes.
    Single,
}

/// A value that is there before the plan starts. The counts have the type [`super::Plan::index_type`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LiveIn {
    Ir(Value),
    VfTimesUf,
    /// The trip count less one.
    BackedgeTakenCount,
    /// How many iterations the vector loop covers; see [`super::Tail`].
    VectorTripCount,
}

impl LiveIn {
    /// The values that are symbols until VF and UF are chosen, with what LLVM calls them.
    pub const COUNTS: [(Self, &str); 3] = [
        (Self::VfTimesUf, "VF * UF"),
        (Self::VectorTripCount, "vector-trip-count"),
        (Self::BackedgeTakenCount, "backedge-taken count"),
    ];
}

/// The memory that an access to neighbouring elements touches: one record for each lane.
pub struct Footprint<'a> {
    pub access: &'a Access,
    /// The first lane has the last record.
    pub reversed: bool,
    /// Which elements of a record are no gaps.
    pub fields: &'a [bool],
    /// The gaps are left alone.
    pub skips_gaps: bool,
}

/// A vector function that the attribute `vector-function-abi-variant` names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub name: Name,
    pub parameters: Vec<VariantParameter>,
    /// It takes a mask after the other arguments.
    pub is_masked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VariantParameter {
    Vector,
    /// The same in all lanes, and passed as a scalar.
    Uniform,
}

impl Kind {
    /// The word for what it does.
    pub fn word(&self) -> &str {
        let count = LiveIn::COUNTS
            .iter()
            .find(|(count, _)| matches!(self, Self::LiveIn(own) if own == count));
        match (self, self.definition(Form::Single).word) {
            (Self::Op(op), "") => op.opcode(),
            (_, word) => count.map_or(word, |&(_, name)| name),
        }
    }

    /// The IR operation that it does on each lane.
    pub fn scalar_operation(&self) -> Option<&Op> {
        match self {
            Self::Op(op) | Self::VariantCall { call: op, .. } => Some(op),
            _ => None,
        }
    }
}

impl Recipe {
    pub fn new(kind: Kind, form: Form, ty: Type, operands: &[ValueId]) -> Self {
        let flags = Flags::empty();
        Self {
            kind,
            form,
            ty,
            flags,
            operands: Few::from_slice(operands),
            mask: None,
            length: None,
            source: None,
            name: None,
            part: 0,
            origin: None,
        }
    }

    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    pub fn with_source(self, source: Option<InstId>) -> Self {
        Self { source, ..self }
    }

    /// The operands, then the mask and the length.
    pub fn uses(&self) -> impl Iterator<Item = ValueId> + '_ {
        self.operands
            .iter()
            .chain(&self.mask)
            .chain(&self.length)
            .copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut ValueId> {
        self.operands
            .iter_mut()
            .chain(&mut self.mask)
            .chain(&mut self.length)
    }

    pub fn op(&self) -> Option<&Op> {
        match &self.kind {
            Kind::Op(op) => Some(op),
            _ => None,
        }
    }

    pub fn phi_role(&self) -> Option<PhiRole> {
        match self.kind {
            Kind::Phi { role, .. } => Some(role),
            _ => None,
        }
    }

    pub fn set_role(&mut self, new_role: PhiRole, form: Form) {
        if let Kind::Phi { role, .. } = &mut self.kind {
            *role = new_role;
            self.form = form;
        }
    }

    #[inline]
    pub fn definition(&self) -> &'static Definition {
        self.kind.definition(self.form)
    }

    /// The word for what it does.
    pub fn word(&self) -> &str {
        self.kind.word()
    }

    /// Whether it stands with the phis at the top of its block.
    pub fn is_phi(&self) -> bool {
        matches!(
            self.definition().position,
            Position::Top | Position::HeaderTop
        )
    }

    pub fn is_terminator(&self) -> bool {
        self.definition().position == Position::End
    }

    pub fn looks_across_lanes(&self) -> bool {
        self.definition().lanes == LaneUse::Across
    }

    /// Whether it is the scan that is on up to the first lane that is off, which needs no shuffles.
    pub fn finds_first_lane_off(&self) -> bool {
        self.kind == Kind::Scan(ReductionOp::Binary(BinaryOp::And)) && self.ty == Type::BOOL
    }

    pub fn is_call(&self) -> bool {
        matches!(self.op(), Some(Op::Call(_)))
    }

    pub fn reads_memory(&self) -> bool {
        self.definition().effect == Effect::ReadsMemory
    }

    pub fn writes_memory(&self) -> bool {
        self.definition().effect == Effect::WritesMemory
    }

    pub fn accesses_memory(&self) -> bool {
        self.reads_memory() || self.writes_memory()
    }

    /// Whether it must stay even if nothing uses it.
    pub fn has_effect(&self) -> bool {
        match self.definition().effect {
            Effect::None | Effect::ReadsMemory => false,
            Effect::WritesMemory | Effect::Controls => true,
            Effect::Calls => self
                .kind
                .scalar_operation()
                .and_then(Op::intrinsic)
                .is_none(),
        }
    }

    /// The blocks that a phi has values for, in the order of its operands.
    pub fn incoming_blocks(&self) -> &[BlockId] {
        if let Kind::Phi { incoming, .. } = &self.kind {
            incoming
        } else {
            &[]
        }
    }

    /// The value that a phi takes when control comes from `block`.
    pub fn incoming(&self, block: BlockId) -> Option<ValueId> {
        let position = self
            .incoming_blocks()
            .iter()
            .position(|&from| from == block)?;
        Some(self.operands[position])
    }
}
