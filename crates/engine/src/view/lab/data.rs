//! One loop under each way to write masks, and under each way to treat branches.

use serde::{Deserialize, Serialize};

use crate::data::Event;
use crate::lanes::Operations;
use crate::{BranchStyle, Id, MaskStyle};

/// The loop is vectorized anew for each entry, with the VF and the UF that were decided on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lab {
    /// In the order of [`MaskStyle::ALL`].
    pub representations: Vec<Representation>,
    /// In the order of [`BranchStyle::ALL`].
    pub strategies: Vec<Strategy>,
    /// The condition whose share of true lanes is varied: that of the first branch on a value of the loop.
    pub condition: Option<Id>,
}

/// The vector loop once the rewrites are over, before `applymask` is lowered. Phis and dead recipes do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Representation {
    /// How masks are written.
    pub style: MaskStyle,
    /// Why the loop is not vectorized so, in which case the rest is empty.
    pub blockers: Vec<String>,
    /// All recipes.
    pub operations: usize,
    /// Those of them that make a mask from masks, apply one, or blend by one.
    pub mask_operations: usize,
    /// Those of them that carry a mask.
    pub masked_operations: usize,
    /// Each has [`Event::is_done`]. Its ids are those of its own plan.
    pub rewrites: Vec<Event>,
}

/// What the finished plan costs at run time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strategy {
    /// What becomes of the branches.
    pub style: BranchStyle,
    /// Why the loop is not vectorized so, in which case the rest is empty.
    pub blockers: Vec<String>,
    /// The branches that the loop's body has before any replicate region is made, other than those that repeat a loop.
    pub branches: usize,
    /// Runs in which any iteration is as likely as another to be true, by rising share.
    pub random: Vec<Sample>,
    /// Runs in which the true iterations stand together, by rising share.
    pub sorted: Vec<Sample>,
}

/// One run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// In how many of the iterations [`Lab::condition`] came out true, from 0 to 1. Without one, it is 0.
    pub true_share: f64,
    /// Of the scalar loop.
    pub iterations: usize,
    /// In all of them.
    pub operations: Operations,
}

impl Representation {
    /// How many rewrites were done, or how many were refused.
    pub fn count_rewrites(&self, is_done: bool) -> usize {
        self.rewrites
            .iter()
            .filter(|rewrite| rewrite.is_done == Some(is_done))
            .count()
    }
}
