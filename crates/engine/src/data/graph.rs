use serde::{Deserialize, Serialize};

use super::{Change, Id, Line};

/// A control-flow graph to draw: a plan, or IR.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// What it is a graph of.
    pub title: String,
    /// The values that it uses and no block defines, other than constants.
    pub live_ins: Vec<Line>,
    /// Each comes before those in it.
    pub regions: Vec<Region>,
    /// The entry first, and the blocks of a region together.
    pub blocks: Vec<Block>,
    /// Those that leave one block are in the order of its terminator's targets. Two blocks have one edge at most.
    pub edges: Vec<Edge>,
    /// Between the ids of lines, those of `live_ins` included.
    pub uses: Vec<DefUse>,
    /// Between the ids of lines.
    pub dependences: Vec<Dependence>,
}

/// Blocks that are entered at one place and left at one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// Its id.
    pub id: Id,
    /// Such as `vector loop` or `pred.store`.
    pub name: String,
    /// What to show for it: `<x1> vector loop`, or in the source notation `vector loop, 8 lanes`.
    pub title: String,
    /// How often it runs.
    pub kind: RegionKind,
    /// The region around it.
    pub parent: Option<Id>,
    /// What the current step did to it.
    pub change: Option<Change>,
}

/// How often a [`Region`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RegionKind {
    /// Until its last block leaves it.
    Loop,
    /// Once for each lane.
    Replicate,
}

impl RegionKind {
    /// What LLVM prints before the region's name: `<x1>` or `<xVFxUF>`.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Loop => "<x1>",
            Self::Replicate => "<xVFxUF>",
        }
    }
}

/// A basic block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// Its id.
    pub id: Id,
    /// As it is printed: `vector.body`, `ir-bb<entry>` or `then, line 5`.
    pub name: String,
    /// The innermost region around it.
    pub region: Option<Id>,
    /// Its recipes or instructions. Those that the current step removed stand where they were.
    pub lines: Vec<Line>,
    /// Its block-in mask, once that is known.
    pub mask: Option<MaskLabel>,
    /// Whether it is part of the loop under study, or of the vector loop.
    pub in_loop: bool,
    /// `Added`, or `Changed` if one of its lines is marked. A block that is gone is not in the graph.
    pub change: Option<Change>,
    /// In the Generate phase: code generation has not reached it yet.
    pub is_pending: bool,
}

/// A way from one [`Block`] to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    /// The block that it leaves.
    pub from: Id,
    /// The block that it enters.
    pub to: Id,
    /// When it is taken: `T` or `true`, `F` or `false`, `default` or the values of a switch's cases. `None` if it always is.
    pub label: Option<String>,
    /// Its edge mask, once that is known.
    pub mask: Option<MaskLabel>,
    /// Whether it goes back to a loop's header.
    pub is_backedge: bool,
    /// `Added` if the current step made it. An edge that is gone is not in the graph.
    pub change: Option<Change>,
}

/// The mask of a block or an edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaskLabel {
    /// The value, which [`Frame::masks`](super::Frame::masks) describes. `None` is all true.
    pub value: Option<Id>,
    /// The value's name, or `all true`. The source notation has `m1: c[i] > 0`, `m7` or `all lanes`.
    pub text: String,
    /// Whether the current step gave the block or edge this mask.
    pub is_new: bool,
}

/// A value, and a recipe or instruction that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DefUse {
    /// The value.
    pub def: Id,
    /// Its user.
    pub user: Id,
}

/// Two accesses that touch the same bytes in different iterations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dependence {
    /// The access of the earlier iteration.
    pub source: Id,
    /// The access of the later iteration.
    pub sink: Id,
    /// In iterations. `None` where it is not known.
    pub distance: Option<u64>,
    /// The sink stands before the source in the loop, so one vector must not span the distance.
    pub is_backward: bool,
}
