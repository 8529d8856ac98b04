use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::{BinaryOp, Name};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Void,
    Int(u32),
    /// Raw bits of memory, which may be those of a pointer. They can be moved, chosen and cast, but have no arithmetic.
    Byte(u32),
    Float(FloatKind),
    /// A pointer into the given address space.
    Ptr(u32),
    Vector(Lanes, Rc<Type>),
    Array(u64, Rc<Type>),
    Struct(Rc<StructType>),
    /// `%name`, which [`super::Module::resolve`] looks up.
    Named(Name),
    /// `label`, `metadata`, `token`, `target(...)` and the like, as written.
    Other(Rc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

/// How many lanes a vector has: `min`, or `vscale × min` if it is scalable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lanes {
    pub min: u32,
    pub scalable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    pub fields: Vec<Type>,
    pub packed: bool,
}

impl Lanes {
    pub const fn fixed(min: u32) -> Self {
        Self {
            min,
            scalable: false,
        }
    }

    pub fn times(self, factor: u32) -> Self {
        Self {
            min: self.min * factor,
            ..self
        }
    }
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }

    /// The bits of 1.0 for `fmul`. For `fadd` those of -0.0, because 0.0 + -0.0 is 0.0.
    pub fn identity(self, op: BinaryOp) -> u128 {
        match (op, self) {
            (BinaryOp::FAdd, Self::PpcFp128) => 1 << 63,
            (BinaryOp::FAdd, _) => 1 << (self.bits() - 1),
            (_, Self::Half) => 0x3c00,
            (_, Self::BFloat) => 0x3f80,
            (_, Self::Float) => 1f32.to_bits().into(),
            (_, Self::Double | Self::PpcFp128) => 1f64.to_bits().into(),
            (_, Self::X86Fp80) => 0x3fff8 << 60,
            (_, Self::Fp128) => 0x3fff << 112,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::BFloat => "bfloat",
            Self::Float => "float",
            Self::Double => "double",
            Self::X86Fp80 => "x86_fp80",
            Self::Fp128 => "fp128",
            Self::PpcFp128 => "ppc_fp128",
        }
    }
}

impl Type {
    pub const BOOL: Self = Self::Int(1);
    pub const I8: Self = Self::Int(8);
    pub const I32: Self = Self::Int(32);
    pub const I64: Self = Self::Int(64);

    pub fn vector(lanes: Lanes, element: Type) -> Self {
        Self::Vector(lanes, Rc::new(element))
    }

    pub fn structure(fields: Vec<Type>) -> Self {
        Self::Struct(Rc::new(StructType {
            fields,
            packed: false,
        }))
    }

    /// The type that holds one value of this type for each lane. A struct becomes a struct of vectors.
    pub fn widened(&self, lanes: Lanes) -> Self {
        match self {
            Self::Void => Self::Void,
            Self::Struct(body) => Self::structure(
                body.fields
                    .iter()
                    .map(|field| field.widened(lanes))
                    .collect(),
            ),
            _ => Self::vector(lanes, self.clone()),
        }
    }

    /// What one lane holds of a [widened](Self::widened) type.
    pub fn of_one_lane(&self) -> Self {
        match self {
            Self::Struct(body) => {
                Self::structure(body.fields.iter().map(Self::of_one_lane).collect())
            }
            _ => self.scalar().clone(),
        }
    }

    /// The element type of a vector; any other type itself.
    pub fn scalar(&self) -> &Type {
        match self {
            Self::Vector(_, element) => element,
            _ => self,
        }
    }

    /// `scalar`, in as many lanes as this type has.
    pub fn with_scalar(&self, scalar: &Type) -> Type {
        self.lanes()
            .map_or(scalar.clone(), |lanes| Self::vector(lanes, scalar.clone()))
    }

    /// The type of an element or a field. A named type must be resolved first.
    pub fn member(&self, index: u64) -> Option<&Type> {
        match self {
            Self::Vector(lanes, element) => (index < lanes.min.into()).then_some(element),
            Self::Array(length, element) => (index < *length).then_some(element),
            Self::Struct(body) => body.fields.get(usize::try_from(index).ok()?),
            _ => None,
        }
    }

    pub fn lanes(&self) -> Option<Lanes> {
        match self {
            Self::Vector(lanes, _) => Some(*lanes),
            _ => None,
        }
    }

    pub fn int_bits(&self) -> Option<u32> {
        match self {
            Self::Int(bits) => Some(*bits),
            _ => None,
        }
    }

    /// The width of a type whose constants are written as whole numbers.
    pub fn int_or_byte_bits(&self) -> Option<u32> {
        match self {
            Self::Int(bits) | Self::Byte(bits) => Some(*bits),
            _ => None,
        }
    }

    pub fn is_int(&self) -> bool {
        matches!(self, Self::Int(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_ptr(&self) -> bool {
        matches!(self, Self::Ptr(_))
    }

    /// Whether a vector can have elements of this type.
    pub fn is_vector_element(&self) -> bool {
        matches!(
            self,
            Self::Int(_) | Self::Byte(_) | Self::Float(_) | Self::Ptr(_)
        )
    }
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.scalable {
            write!(f, "vscale x {}", self.min)
        } else {
            self.min.fmt(f)
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Byte(bits) => write!(f, "b{bits}"),
            Self::Float(kind) => f.write_str(kind.keyword()),
            Self::Ptr(0) => f.write_str("ptr"),
            Self::Ptr(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Struct(body) => {
                let (open, close) = if body.packed {
                    ("<{", "}>")
                } else {
                    ("{", "}")
                };
                match body.fields.as_slice() {
                    [] => write!(f, "{open}{close}"),
                    fields => write!(f, "{open} {} {close}", fields.iter().format(", ")),
                }
            }
            Self::Named(name) => write!(f, "%{name}"),
            Self::Other(text) => f.write_str(text),
        }
    }
}
