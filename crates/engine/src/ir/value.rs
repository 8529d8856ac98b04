use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Flags, FloatKind, InstId, Name, Op, Type};

/// An operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inst(InstId),
    /// The function's parameter at this position.
    Arg(u32),
    Const(Rc<Constant>),
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub ty: Type,
    pub kind: ConstantKind,
    /// A floating-point literal as written. LLVM 23 changed their notation, and output goes back to the LLVM that
    /// wrote the input. It has no bearing on equality.
    pub spelling: Option<Rc<str>>,
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.kind == other.kind
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.ty, &self.kind).hash(state);
    }
}

/// A scalar zero is always `Int` or `Float`, never `Zero`, so that equal constants compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// An integer or a byte, zero-extended from its type, which has at most 128 bits.
    Int(u128),
    /// The bits of the number in the format of its type.
    Float(u128),
    /// `null`, or `zeroinitializer` of a vector or an aggregate.
    Zero,
    Undef,
    Poison,
    /// The address of a global variable or a function.
    Global(Name),
    /// The elements of a vector, an array or a struct.
    Aggregate(Vec<Value>),
    /// A vector with this value in every lane.
    Splat(Value),
    /// A constant expression.
    Expr(Op, Flags, Vec<Value>),
    /// Anything else, as written and without its type: strings, inline assembly, metadata, wider integers.
    Other(Rc<str>),
}

/// The low `bits` bits of `value`.
pub fn mask_to_width(value: u128, bits: u32) -> u128 {
    if bits >= 128 {
        value
    } else {
        value & ((1 << bits) - 1)
    }
}

/// The low `bits` bits of `value`, read as a signed number.
pub fn sign_extend(value: u128, bits: u32) -> i128 {
    let unused = 128 - bits.min(128);
    ((value << unused) as i128) >> unused
}

impl Value {
    pub fn constant(ty: Type, kind: ConstantKind) -> Self {
        Self::Const(Rc::new(Constant {
            ty,
            kind,
            spelling: None,
        }))
    }

    pub fn float(kind: FloatKind, bits: u128, spelling: Option<Rc<str>>) -> Self {
        Self::Const(Rc::new(Constant {
            ty: Type::Float(kind),
            kind: ConstantKind::Float(bits),
            spelling,
        }))
    }

    /// `value`, wrapped to the width of the integer type `ty`.
    pub fn int(ty: &Type, value: i128) -> Self {
        let kind = match ty.int_bits().expect("an integer type") {
            bits @ ..=128 => ConstantKind::Int(mask_to_width(value as u128, bits)),
            _ => ConstantKind::Other(value.to_string().into()),
        };
        Self::constant(ty.clone(), kind)
    }

    pub fn bool(value: bool) -> Self {
        Self::int(&Type::BOOL, value.into())
    }

    pub fn zero(ty: &Type) -> Self {
        match ty {
            Type::Int(_) => Self::int(ty, 0),
            Type::Byte(_) => Self::constant(ty.clone(), ConstantKind::Int(0)),
            Type::Float(_) => Self::constant(ty.clone(), ConstantKind::Float(0)),
            _ => Self::constant(ty.clone(), ConstantKind::Zero),
        }
    }

    pub fn poison(ty: &Type) -> Self {
        Self::constant(ty.clone(), ConstantKind::Poison)
    }

    pub fn as_inst(&self) -> Option<InstId> {
        match self {
            Self::Inst(inst) => Some(*inst),
            _ => None,
        }
    }

    pub fn as_const(&self) -> Option<&Constant> {
        match self {
            Self::Const(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn as_global(&self) -> Option<&Name> {
        match &self.as_const()?.kind {
            ConstantKind::Global(name) => Some(name),
            _ => None,
        }
    }

    /// An integer constant, read as unsigned.
    pub fn as_unsigned(&self) -> Option<u128> {
        match self.as_const()?.kind {
            ConstantKind::Int(value) => Some(value),
            _ => None,
        }
    }

    /// An integer constant, read as signed.
    pub fn as_signed(&self) -> Option<i128> {
        Some(sign_extend(
            self.as_unsigned()?,
            self.as_const()?.ty.int_bits()?,
        ))
    }

    /// Whether all its bits are zero.
    pub fn is_zero(&self) -> bool {
        use ConstantKind::{Float, Int, Zero};
        self.as_const()
            .is_some_and(|constant| matches!(constant.kind, Int(0) | Float(0) | Zero))
    }

    pub fn is_poison(&self) -> bool {
        self.as_const()
            .is_some_and(|constant| constant.kind == ConstantKind::Poison)
    }
}
