//! What the cost tables have rows for. `scripts/costs/probes.py` gives the IR of each, and `build.rs` reads this too.

/// A conversion is listed under the wider of its types, or else under the floating-point one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Operation {
    Add,
    Subtract,
    And,
    Or,
    /// An exclusive or.
    Logic,
    Multiply,
    MultiplyAdd,
    FusedMultiplyAdd,
    ShiftLeft,
    ShiftLeftByConstant,
    /// To the right.
    Shift,
    ShiftByConstant,
    SignedShiftByConstant,
    Rotate,
    Divide,
    DivideByConstant,
    SignedDivideByConstant,
    /// By a constant power of two.
    SignedDivideByPower,
    Root,
    Equal,
    /// Any other comparison.
    Compare,
    Select,
    Minimum,
    UnsignedMinimum,
    UnsignedMaximum,
    /// A maximum.
    Extreme,
    /// A minimum or a maximum that gives NaN if either operand is.
    StrictExtreme,
    Absolute,
    Saturate,
    CountOnes,
    CountZeros,
    ReverseBits,
    SwapBytes,
    Floor,
    Round,
    /// From the type of half the width.
    Extend,
    ZeroExtend,
    /// To the type of half the width.
    Truncate,
    FromSigned,
    FromUnsigned,
    ToSigned,
    ToUnsigned,
    Load,
    Store,
    MaskedLoad,
    MaskedStore,
    Gather,
    Scatter,
    /// A vector of records, with the shuffles that give one vector for each field.
    #[strum(serialize = "load-2-fields")]
    Load2Fields,
    #[strum(serialize = "load-3-fields")]
    Load3Fields,
    #[strum(serialize = "load-4-fields")]
    Load4Fields,
    #[strum(serialize = "store-2-fields")]
    Store2Fields,
    #[strum(serialize = "store-3-fields")]
    Store3Fields,
    #[strum(serialize = "store-4-fields")]
    Store4Fields,
    Broadcast,
    /// One lane.
    Extract,
    Insert,
    Reverse,
    Splice,
    /// Adds up the lanes, in any order.
    Reduce,
    ReduceInOrder,
    AnyOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

/// The register that an operation works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Width {
    Scalar,
    #[strum(serialize = "128")]
    Bits128,
    #[strum(serialize = "256")]
    Bits256,
    #[strum(serialize = "512")]
    Bits512,
    /// `vscale` × 128 bits.
    Scalable,
}

/// Rows are sorted by this.
pub fn key(operation: Operation, element: Element, width: Width) -> u16 {
    (operation as u16) << 8 | (element as u16) << 3 | width as u16
}

impl Element {
    /// The narrowest integer that has this many bits, or else the widest.
    pub fn int(bits: u32) -> Self {
        match bits {
            ..=8 => Self::I8,
            9..=16 => Self::I16,
            17..=32 => Self::I32,
            _ => Self::I64,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::I8 => 8,
            Self::I16 => 16,
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The integer of the same width.
    pub fn as_int(self) -> Self {
        Self::int(self.bits())
    }
}
