//! What an instruction does, apart from its operands. Instructions and the plan's recipes share these.

use std::rc::Rc;

use super::{Attributes, Intrinsic, Name, Type};

/// The comment on a variant lists its operands, and after a semicolon its blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Binary(BinaryOp),
    FNeg,
    Cast(CastOp),
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    /// condition, if true, if false
    Select,
    Freeze,
    /// base, indices...
    Gep(Type),
    /// address
    Load(Access),
    /// value, address
    Store(Access),
    /// arguments..., and last the callee if the call is indirect
    Call(Rc<Call>),
    /// incoming values...; incoming blocks...
    Phi,
    /// vector, lane
    ExtractElement,
    /// vector, element, lane
    InsertElement,
    /// vector, vector, constant lanes
    ShuffleVector,
    /// aggregate
    ExtractValue(Rc<[u32]>),
    /// aggregate, field
    InsertValue(Rc<[u32]>),
    /// the number of elements, if it is written
    Alloca {
        ty: Type,
        align: Option<u64>,
    },
    /// ; target
    Br,
    /// condition; if true, if false
    CondBr,
    /// condition, case values...; default, case targets...
    Switch,
    /// the result, if there is one
    Ret,
    Unreachable,
    Opaque(Rc<Opaque>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    /// `None` where the source leaves it to the data layout.
    pub align: Option<u64>,
    pub volatile: bool,
    /// The scope and ordering of an atomic access, as written.
    pub atomic: Option<Rc<str>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Call {
    /// `None` for an indirect call.
    pub callee: Option<Name>,
    /// `tail`, `musttail` or `notail`.
    pub tail: Option<Rc<str>>,
    /// The calling convention and the attributes of the result.
    pub result_attributes: Attributes,
    /// The parameter types in parentheses, where the call spells them out.
    pub signature: Option<Rc<str>>,
    /// By argument. It may be shorter than the list of arguments.
    pub argument_attributes: Vec<Attributes>,
    pub attributes: Attributes,
    /// The tag of each operand bundle, and how many operands it has. They follow the arguments.
    pub bundles: Vec<(Rc<str>, u32)>,
    /// The arguments end in `...`, which passes on the caller's variable arguments.
    pub forwards: bool,
}

/// An instruction that the engine does not model. Its operands and blocks are still known, so that the
/// control flow and the uses of each value are complete.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    pub opcode: Rc<str>,
    pub is_terminator: bool,
    /// What follows the opcode.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(Rc<str>),
    /// The instruction's next operand, without its type.
    Operand,
    /// The instruction's next block.
    Block,
}

/// Declares an enum whose variants are spelled as keywords.
macro_rules! keywords {
    ($name:ident { $($variant:ident = $keyword:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword),* }
            }

            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword { $($keyword => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

keywords!(BinaryOp {
    Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
    Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
});

keywords!(CastOp {
    Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
    FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
    PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
    Bitcast = "bitcast", AddrSpaceCast = "addrspacecast",
});

keywords!(IntPredicate {
    Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
    Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
});

keywords!(FloatPredicate {
    False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
    Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
});

impl BinaryOp {
    /// The operation that reads its operands as unsigned, and otherwise does the same.
    pub fn unsigned(self) -> Self {
        match self {
            Self::AShr => Self::LShr,
            Self::SDiv => Self::UDiv,
            Self::SRem => Self::URem,
            other => other,
        }
    }

    /// Whether some divisors are undefined behaviour.
    pub fn is_int_division(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }

    pub fn is_commutative(self) -> bool {
        matches!(
            self,
            Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul
        )
    }
}

impl IntPredicate {
    /// True exactly where this one is false.
    pub fn negated(self) -> Self {
        use IntPredicate::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Ugt => Ule,
            Uge => Ult,
            Ult => Uge,
            Ule => Ugt,
            Sgt => Sle,
            Sge => Slt,
            Slt => Sge,
            Sle => Sgt,
        }
    }

    /// The same test, with the operands swapped.
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        match self {
            Eq | Ne => self,
            Ugt => Ult,
            Uge => Ule,
            Ult => Ugt,
            Ule => Uge,
            Sgt => Slt,
            Sge => Sle,
            Slt => Sgt,
            Sle => Sge,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }
}

impl Access {
    pub fn aligned(align: u64) -> Self {
        Self {
            align: Some(align),
            ..Self::default()
        }
    }

    pub fn is_simple(&self) -> bool {
        !self.volatile && self.atomic.is_none()
    }
}

impl Call {
    pub fn direct(callee: Name) -> Self {
        Self {
            callee: Some(callee),
            ..Self::default()
        }
    }

    /// How many of a call's `operands` are its arguments.
    pub fn argument_count(&self, operands: usize) -> usize {
        let bundled: usize = self.bundles.iter().map(|(_, count)| *count as usize).sum();
        operands - bundled - usize::from(self.callee.is_none())
    }

    pub fn intrinsic(&self) -> Option<&'static Intrinsic> {
        Intrinsic::called(self.callee.as_ref()?.as_str())
    }
}

impl Op {
    pub fn opcode(&self) -> &str {
        match self {
            Self::Binary(op) => op.keyword(),
            Self::FNeg => "fneg",
            Self::Cast(op) => op.keyword(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::Select => "select",
            Self::Freeze => "freeze",
            Self::Gep(_) => "getelementptr",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Call(_) => "call",
            Self::Phi => "phi",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue(_) => "extractvalue",
            Self::InsertValue(_) => "insertvalue",
            Self::Alloca { .. } => "alloca",
            Self::Br | Self::CondBr => "br",
            Self::Switch => "switch",
            Self::Ret => "ret",
            Self::Unreachable => "unreachable",
            Self::Opaque(opaque) => &opaque.opcode,
        }
    }

    /// What a comparison tests.
    pub fn predicate(&self) -> Option<&'static str> {
        match self {
            Self::ICmp(predicate) => Some(predicate.keyword()),
            Self::FCmp(predicate) => Some(predicate.keyword()),
            _ => None,
        }
    }

    pub fn is_terminator(&self) -> bool {
        match self {
            Self::Br | Self::CondBr | Self::Switch | Self::Ret | Self::Unreachable => true,
            Self::Opaque(opaque) => opaque.is_terminator,
            _ => false,
        }
    }

    pub fn intrinsic(&self) -> Option<&'static Intrinsic> {
        match self {
            Self::Call(call) => call.intrinsic(),
            _ => None,
        }
    }
}
