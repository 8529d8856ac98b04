use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Which data a loop is run on. Everything that is left out is made up from the seed.
///
/// Permalinks hold this. What is missing from one has its default, so later releases can add fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inputs {
    /// The same seed gives the same data.
    pub seed: u32,
    /// How the loop's first condition comes out.
    pub preset: DataPreset,
    /// For random and sorted data: the percentage of iterations in which the first condition holds.
    pub true_percent: Option<u32>,
    /// Mixes in numbers that overflow, and NaNs, infinities and negative zeros.
    pub extremes: bool,
    /// How many iterations to aim for. A loop with a constant trip count keeps it.
    pub trip_count: Option<u32>,
    /// Multiplies the lanes of a scalable vector. It is a power of two up to 16, and 1 if left out.
    pub vscale: Option<u32>,
    /// Values as text, by the name of an argument (`n`) or of a cell (`a[3]`), or for a
    /// [row](crate::lanes::RowEdit) of cells (`a[3..]`).
    pub edits: BTreeMap<String, String>,
    /// Puts one array on top of another.
    pub overlap: Option<Overlap>,
    /// Has different iterations use the same indices and pointers, which breaks a promise that they are independent.
    pub collides: bool,
    /// Mixes in signalling NaNs, and says what the machine makes of them.
    pub signalling_nans: Option<SignallingNan>,
}

/// What `minnum` and `maxnum` give for a number and a signalling NaN. The Language Reference allows both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SignallingNan {
    /// A quiet NaN, as on AArch64.
    Wins,
    /// The number, as for a quiet NaN.
    IsSkipped,
}

impl Inputs {
    /// The `vscale` that is used.
    pub fn scale(&self) -> u32 {
        self.vscale.unwrap_or(1).clamp(1, 16).next_power_of_two()
    }
}

/// How the first condition of a loop comes out, iteration by iteration, as far as data can bring that about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DataPreset {
    /// Any way, but so that every branch goes both ways.
    #[default]
    Random,
    /// One way for a while, and then the other.
    Sorted,
    /// Always true.
    AllTrue,
    /// Always false.
    AllFalse,
    /// True, false, true...
    Alternating,
}

impl DataPreset {
    /// In the order of a menu.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Sorted,
        Self::AllTrue,
        Self::AllFalse,
        Self::Alternating,
    ];

    /// Its name in words.
    pub fn title(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Sorted => "sorted",
            Self::AllTrue => "all true",
            Self::AllFalse => "all false",
            Self::Alternating => "alternating",
        }
    }
}

/// The pointer `array` points `offset` bytes after the start of `onto`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The array that is moved.
    pub array: String,
    /// The array that stays.
    pub onto: String,
    /// In bytes.
    pub offset: i64,
}
