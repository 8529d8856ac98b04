use std::rc::Rc;

use crate::ir::{Type, mask_to_width, sign_extend};

/// A value at run time. Where a vector or an aggregate is expected, anything but a list stands for all its elements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Val {
    Poison,
    /// An integer, the bits of a floating-point number, or an address.
    Bits(u128),
    List(Rc<[Val]>),
}

/// An operand.
#[derive(Clone, Debug)]
pub struct Typed<'t> {
    pub ty: &'t Type,
    pub val: Val,
}

impl Val {
    pub fn int(value: i128, bits: u32) -> Self {
        Self::Bits(mask_to_width(value as u128, bits))
    }

    pub fn bool(value: bool) -> Self {
        Self::Bits(value.into())
    }

    pub fn bits(&self) -> Option<u128> {
        match self {
            Self::Bits(bits) => Some(*bits),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        Some(self.bits()? != 0)
    }

    /// In each lane. A float is then off by one unit in the last place.
    pub fn with_last_bit_flipped(&self) -> Self {
        match self {
            Self::List(lanes) => lanes.iter().map(Self::with_last_bit_flipped).collect(),
            _ => self.bits().map(|bits| bits ^ 1).into(),
        }
    }

    /// A lane or a field.
    pub fn at(&self, index: usize) -> Self {
        match self {
            Self::List(items) => items.get(index).cloned().unwrap_or(Self::Poison),
            _ => self.clone(),
        }
    }

    pub fn items(&self, count: usize) -> impl DoubleEndedIterator<Item = Self> + '_ {
        (0..count).map(|index| self.at(index))
    }
}

/// Nothing is poison.
impl From<Option<u128>> for Val {
    fn from(bits: Option<u128>) -> Self {
        bits.map_or(Self::Poison, Self::Bits)
    }
}

impl FromIterator<Val> for Val {
    fn from_iter<I: IntoIterator<Item = Val>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

impl<'t> Typed<'t> {
    pub fn new(ty: &'t Type, val: Val) -> Self {
        Self { ty, val }
    }

    /// A lane of a vector. A scalar is the same in every lane.
    pub fn lane(&self, lane: usize) -> Self {
        match self.ty {
            Type::Vector(_, element) => Self::new(element, self.val.at(lane)),
            _ => self.clone(),
        }
    }

    pub fn signed(&self) -> Option<i128> {
        Some(sign_extend(self.val.bits()?, self.ty.int_bits()?))
    }
}

/// A hash that is the same in every release and on every machine, because permalinks hold seeds (SplitMix64).
pub fn scramble(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |state: u64, word| {
        let mixed = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    })
}

pub fn scramble_text(text: &str) -> u64 {
    scramble(text.bytes().map(u64::from))
}
