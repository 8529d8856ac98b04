//! Recipes: what the plan does, and what each one means.

use std::rc::Rc;

use cranelift_entity::entity_impl;

use super::{BlockId, Few};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::ir::{Access, Flags, InstId, Name, Op, Type, Value};

/// A live-in, or a recipe and the value that it defines. Ids are never reused, and a recipe keeps its id when it is
/// rewritten.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueId(u32);
entity_impl!(ValueId, "value");

#[derive(Clone, Debug)]
pub struct Recipe {
    pub kind: Kind,
    pub form: Form,
    /// The type of one lane: `Void` if there is no result.
    pub ty: Type,
    pub flags: Flags,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The comment on a variant starts with its operands. `parts...` is one value, or UF values once the plan is
/// unrolled, which are read as one long vector. `lane` counts within a value; `index` is `part × VF + lane`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    LiveIn(LiveIn),
    /// The operands of the IR operation. A widened load or store is a gather or a scatter. `CondBr` and `Switch`
    /// pick among the block's successors. A block with one successor has no terminator.
    Op(Op),
    /// One value for each of `incoming`, which lists each predecessor once.
    Phi {
        role: PhiRole,
        incoming: Few<BlockId>,
    },
    /// value, mask, value, mask...: each lane takes the last value whose mask is on. If the number of operands is
    /// odd, the first value has no mask and fills the other lanes; if not, they are poison.
    Blend,
    /// mask
    Not,
    /// mask, mask: `select a, b, false`, so poison in `b` does no harm where `a` is off.
    LogicalAnd,
    /// value, mask: the value where the mask is on, else poison. An operation acts only on the lanes that are on in
    /// all such operands of it.
    ApplyMask,
    /// No operands: the expression's leaves are IR values.
    Expand(Expr),
    /// start, step, advance: a header phi. First `start + index × step`; after each vector iteration, further by
    /// `advance × step`. Like a phi's backedge value, `advance` may be defined later in the loop.
    Induction(Stepping),
    /// base, step: `base + index × step`, from the first lane of each.
    Steps(Stepping),
    /// start, count, step: `start + count × step`. The unsigned count is converted to the type of the step.
    DerivedIv(Stepping),
    /// address: from the first lane's address, where this part's vector starts in memory if each lane is `stride`
    /// elements further. With a stride of -1 that is the address of its last lane.
    VectorPointer {
        element: Type,
        stride: i64,
    },
    /// address: consecutive elements, which go to the lanes from the last to the first if `reversed`.
    WideLoad {
        access: Access,
        reversed: bool,
    },
    /// value, address
    WideStore {
        access: Access,
        reversed: bool,
    },
    /// address: each lane reads a record of `fields.len()` consecutive elements of the recipe's type. Only
    /// [`Kind::Member`] uses the result. Gaps are `false`, and are read too unless `mask_gaps`.
    InterleaveLoad {
        access: Access,
        fields: Rc<[bool]>,
        mask_gaps: bool,
    },
    /// group: this field of each lane's record.
    Member(u32),
    /// a value for each field that is no gap, then the address. Gaps are never written.
    InterleaveStore {
        access: Access,
        fields: Rc<[bool]>,
    },
    /// The arguments of the scalar `call`, whose meaning it has on each lane.
    VariantCall {
        call: Op,
        variant: Rc<Variant>,
    },
    /// start, identity: `start` at index 0 and `identity` elsewhere.
    ReductionStart,
    /// accumulator, value: folds the lanes into the scalar accumulator, first lane first.
    Reduce(ReductionOp),
    /// parts...: folds the lanes, in any order.
    ReductionResult(ReductionOp),
    /// previous, current: the last lane of `previous`, then all but the last lane of `current`.
    Splice,
    /// base, limit: whether `base + index <u limit`, without wrapping.
    ActiveLaneMask,
    /// remaining: how many lanes this iteration runs, as `llvm.experimental.get.vector.length` picks it. An `i32`.
    ExplicitVectorLength,
    /// parts...: whether any lane is on.
    AnyOf,
    /// parts...: the index of the first lane that is on. One must be.
    FirstActiveLane,
    /// parts...: the index of the last lane that is on, in a mask that is on up to some lane and off after it.
    LastActiveLane,
    /// value
    ExtractLast,
    /// index, parts...
    ExtractLane,
    /// value: this lane of it.
    Lane(u32),
    /// one scalar for each lane
    BuildVector,
    /// count, limit: to the first successor if they are equal.
    BranchOnCount,
    /// mask: in a replicate region, to the first successor if the current lane is on.
    BranchOnMask,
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

/// What a phi is for. All phis mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhiRole {
    Ordinary,
    CanonicalIv,
    Reduction,
    Recurrence,
    ActiveLaneMask,
    /// Counts iterations where the vector length is explicit.
    ExplicitLengthIv,
    /// Ends a replicate region: the value where the lane was on, else poison.
    Predicated,
    /// Ends blocks that may be jumped over: one value where its block ran, else false or poison.
    Skipped,
    /// The phi `source` of an exit block or of the scalar header. The operands are those that the plan adds to it.
    Ir,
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
        self.operands.iter().chain(&self.mask).chain(&self.length).copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut ValueId> {
        self.operands.iter_mut().chain(&mut self.mask).chain(&mut self.length)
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
            (*role, self.form) = (new_role, form);
        }
    }

    /// Whether it stands with the phis at the top of its block.
    pub fn is_phi(&self) -> bool {
        matches!(self.kind, Kind::Phi { .. } | Kind::Induction(_))
    }

    pub fn is_terminator(&self) -> bool {
        matches!(self.kind, Kind::BranchOnCount | Kind::BranchOnMask) || self.op().is_some_and(Op::is_terminator)
    }

    /// Whether it makes one scalar from all the lanes of its last operand.
    pub fn looks_across_lanes(&self) -> bool {
        matches!(self.kind, Kind::ExtractLast | Kind::Reduce(_) | Kind::Lane(_)) || self.takes_all_parts()
    }

    /// Whether its last operand is `parts...`.
    pub fn takes_all_parts(&self) -> bool {
        use Kind::{AnyOf, ExtractLane, FirstActiveLane, LastActiveLane, ReductionResult};
        matches!(self.kind, ReductionResult(_) | AnyOf | FirstActiveLane | LastActiveLane | ExtractLane)
    }

    pub fn is_call(&self) -> bool {
        matches!(self.op(), Some(Op::Call(_)))
    }

    pub fn reads_memory(&self) -> bool {
        matches!(self.kind, Kind::Op(Op::Load(_)) | Kind::WideLoad { .. } | Kind::InterleaveLoad { .. })
    }

    pub fn writes_memory(&self) -> bool {
        matches!(self.kind, Kind::Op(Op::Store(_)) | Kind::WideStore { .. } | Kind::InterleaveStore { .. })
    }

    /// The value that a phi takes when control comes from `block`.
    pub fn incoming(&self, block: BlockId) -> Option<ValueId> {
        let Kind::Phi { incoming, .. } = &self.kind else { return None };
        incoming.iter().position(|&from| from == block).map(|index| self.operands[index])
    }
}
