//! How far a loop has come on its way to vector code.

/// What the steps so far have established. Each one includes those before it, and the verifier holds a plan to all
/// that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Milestone {
    Source,
    Canonical,
    Findings,
    Legal,
    Copied,
    Regions,
    Vector,
    Tail,
    Masks,
    Blends,
    Linear,
    SimpleMasks,
    MasksWritten,
    NoApplyMask,
    SafeAddresses,
    Recipes,
    TailControl,
    Guarded,
    Concrete,
    Unrolled,
    LanesUnrolled,
    Flat,
    Ir,
    Done,
}

impl Milestone {
    /// What holds from here on, as a clause.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Source => "the loop has been read",
            Self::Canonical => "the loop has its canonical form",
            Self::Findings => "the loop has been analysed",
            Self::Legal => "the loop may be vectorized",
            Self::Copied => "the loop has been copied into a plan",
            Self::Regions => "each loop is a region",
            Self::Vector => "the loop covers VF × UF iterations at a time",
            Self::Tail => "the tail has been dealt with",
            Self::Masks => "each block and each edge has a mask",
            Self::Blends => "the phis at joins are blends",
            Self::Linear => "all lanes take each branch together",
            Self::SimpleMasks => "the masks have been simplified",
            Self::MasksWritten => "the masks are written in the chosen style",
            Self::NoApplyMask => "applymask has been lowered",
            Self::SafeAddresses => "addresses are computed in lanes that are off too",
            Self::Recipes => "each instruction has a recipe",
            Self::TailControl => "the tail has the target's form",
            Self::Guarded => "what runs lane by lane under a mask is in a replicate region",
            Self::Concrete => "the counts and the inductions are spelled out",
            Self::Unrolled => "each recipe has a copy for each part",
            Self::LanesUnrolled => "each replicate region is written out for each lane",
            Self::Flat => "the regions are dissolved",
            Self::Ir => "the IR has been generated",
            Self::Done => "all steps have run",
        }
    }
}
