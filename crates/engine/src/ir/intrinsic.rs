//! The intrinsics that a scalar loop may call: one row each.

use super::{FloatKind, Type};

/// Room for most names with their suffixes.
const LONG_NAME: usize = 48;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Intrinsic {
    /// The name, without `llvm.` and the type suffixes.
    pub name: &'static str,
    pub class: IntrinsicClass,
    /// The arguments that stay scalar in the vector form.
    pub scalar_arguments: &'static [usize],
    /// The types that the name's suffixes spell.
    pub suffixes: &'static [Suffix],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntrinsicClass {
    /// Pure, safe on any input, and about as cheap as arithmetic.
    Arithmetic,
    /// Pure and safe on any input, but compiled to one library call for each lane.
    Library,
    /// Tells the optimizer something, and may be left out.
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suffix {
    Result,
    Argument(usize),
    /// A field of the struct that is returned.
    Field(usize),
}

use IntrinsicClass::{Arithmetic, Hint, Library};

const RESULT: &[Suffix] = &[Suffix::Result];
const CONVERSION: &[Suffix] = &[Suffix::Result, Suffix::Argument(0)];
const EXPONENT: &[Suffix] = &[Suffix::Result, Suffix::Argument(1)];
const FIRST_ARGUMENT: &[Suffix] = &[Suffix::Argument(0)];

macro_rules! table {
    ($($class:ident $scalar:tt $suffixes:expr => $($name:literal)*;)*) => {
        &[$($(Intrinsic { name: $name, class: $class, scalar_arguments: &$scalar, suffixes: $suffixes },)*)*]
    };
}

static INTRINSICS: &[Intrinsic] = table! {
    Arithmetic [] RESULT => "smax" "smin" "umax" "umin" "bswap" "bitreverse" "ctpop" "fshl" "fshr"
        "sadd.sat" "ssub.sat" "uadd.sat" "usub.sat" "sshl.sat" "ushl.sat"
        "sqrt" "fabs" "copysign" "fma" "fmuladd" "canonicalize"
        "minnum" "maxnum" "minimum" "maximum" "minimumnum" "maximumnum"
        "floor" "ceil" "trunc" "rint" "nearbyint" "round" "roundeven";
    Arithmetic [1] RESULT => "abs" "ctlz" "cttz";
    Arithmetic [2] RESULT => "smul.fix" "smul.fix.sat" "umul.fix" "umul.fix.sat";
    Arithmetic [] CONVERSION => "fptosi.sat" "fptoui.sat" "lrint" "llrint" "lround" "llround" "scmp" "ucmp";
    Arithmetic [1] FIRST_ARGUMENT => "is.fpclass";
    Arithmetic [] FIRST_ARGUMENT => "sadd.with.overflow" "uadd.with.overflow" "ssub.with.overflow"
        "usub.with.overflow" "smul.with.overflow" "umul.with.overflow";
    Library [] RESULT => "sin" "cos" "tan" "asin" "acos" "atan" "atan2" "sinh" "cosh" "tanh"
        "exp" "exp2" "exp10" "log" "log2" "log10" "pow";
    Library [1] EXPONENT => "powi";
    Library [] EXPONENT => "ldexp";
    Library [] FIRST_ARGUMENT => "sincos" "sincospi" "modf";
    Library [] &[Suffix::Field(0), Suffix::Field(1)] => "frexp";
    Hint [] &[] => "assume" "lifetime.start" "lifetime.end" "sideeffect" "donothing" "pseudoprobe"
        "experimental.noalias.scope.decl" "dbg.value" "dbg.declare" "dbg.label" "dbg.assign";
};

impl Intrinsic {
    /// The row with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        INTRINSICS.iter().find(|row| row.name == name)
    }

    /// The row for a callee such as `llvm.smax.i32`.
    pub fn called(callee: &str) -> Option<&'static Self> {
        Self::named(Self::stem(callee)?)
    }

    /// `llvm.masked.load.v4i32.p0` without `llvm.` and its type suffixes, whether it has a row or not.
    pub fn stem(callee: &str) -> Option<&str> {
        let mut name = callee.strip_prefix("llvm.")?;
        while let Some((front, last)) = name.rsplit_once('.')
            && is_type_suffix(last)
        {
            name = front;
        }
        Some(name)
    }

    /// `llvm.NAME`, with a suffix for each type.
    pub fn mangle<'a>(name: &str, types: impl IntoIterator<Item = &'a Type>) -> String {
        let mut text = String::with_capacity(LONG_NAME);
        text.extend(["llvm.", name]);
        for ty in types {
            push_type_suffix(&mut text, ty);
        }
        text
    }

    /// The callee for these result and argument types.
    pub fn callee(&self, result: &Type, arguments: &[Type]) -> String {
        let types = self.suffixes.iter().map(|suffix| match (*suffix, result) {
            (Suffix::Argument(index), _) => arguments.get(index).unwrap_or(result),
            (Suffix::Field(index), Type::Struct(body)) => body.fields.get(index).unwrap_or(result),
            _ => result,
        });
        Self::mangle(self.name, types)
    }
}

fn is_type_suffix(part: &str) -> bool {
    let numbered = |prefix| {
        part.strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    ["i", "b", "f", "p", "v", "nxv", "bf", "ppcf"]
        .into_iter()
        .any(numbered)
}

fn push_type_suffix(text: &mut String, ty: &Type) {
    text.push('.');
    if let Some(lanes) = ty.lanes() {
        let letters = if lanes.scalable { "nxv" } else { "v" };
        text.extend([letters, itoa::Buffer::new().format(lanes.min)]);
    }
    let (letters, number) = match ty.scalar() {
        Type::Float(FloatKind::BFloat) => ("bf", 16),
        Type::Float(FloatKind::PpcFp128) => ("ppcf", 128),
        Type::Float(kind) => ("f", kind.bits()),
        &Type::Ptr(space) => ("p", space),
        &Type::Int(bits) => ("i", bits),
        other => return text.push_str(&other.to_string()),
    };
    text.extend([letters, itoa::Buffer::new().format(number)]);
}
