//! Which lanes run each statement of the source.

use serde::{Deserialize, Serialize};

use crate::Id;

/// One iteration, as courses draw it: statements down, and lanes across.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Divergence {
    /// In the order in which the vector loop runs them. Of a long iteration, only the first.
    pub rows: Vec<Row>,
    /// Whether rows are left out at the end.
    pub is_cut: bool,
    /// The cells of `rows` whose lane works. A row counts once for each round that it stands for.
    pub working: u64,
    /// All cells of `rows`, counted in the same way.
    pub slots: u64,
    /// For each line of the loop's source, in the round of [`RunRequest::round`](super::super::data::RunRequest::round).
    /// Empty if the IR has no line tables.
    pub lines: Vec<LineLanes>,
}

/// One run of a statement. In an inner loop, it is one run of all the statements of a block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The scalar block.
    pub block: Id,
    /// `None` if the IR has no line tables. There is then a row for each block.
    pub place: Option<Place>,
    /// The lanes that run it.
    pub lanes: Lanes,
    /// `None` outside inner loops.
    pub rounds: Option<Rounds>,
}

/// Where a [`Row`] stands in the source. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Its first line.
    pub line: u32,
    /// Its last.
    pub last_line: u32,
    /// If other lanes run an earlier part of the line, as in `if (c) x = 1;`: a column within this part.
    pub column: Option<u32>,
    /// If other lanes run a later part of the line: a column within that part.
    pub next_column: Option<u32>,
}

/// The rounds of an inner loop that a [`Row`] stands for. Where there are many, those with the same lanes share rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rounds {
    /// From 0, since the loop was last entered.
    pub first: u32,
    /// How many they are.
    pub count: u32,
    /// The first, as [`RunRequest::round`](super::super::data::RunRequest::round) counts it.
    pub overall: u32,
}

/// The lanes that run something, under one mask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lanes {
    /// Counted across all parts.
    pub on: Vec<bool>,
    /// The [`Mask::colour`](crate::data::Mask::colour) of its block's mask. `None` if that is all true.
    pub colour: Option<u32>,
}

/// See [`Divergence::lines`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineLanes {
    /// From 1.
    pub line: u32,
    /// One entry, unless parts of the line run under masks of their own.
    pub parts: Vec<Lanes>,
    /// What the line sets, as it leaves it, or else what it reads. They are there only on
    /// [request](super::super::data::RunRequest::variables).
    pub variables: Vec<Variable>,
}

/// A variable or an element of an array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variable {
    /// As the source has it: `x`, or `a[i]`.
    pub name: String,
    /// Its value in each of the first 16 lanes. `None` in a lane that does not run the line.
    pub lanes: Vec<Option<String>>,
}
