//! What the user asks of the vectorizer.

mod choice;
mod setting;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(crate) use self::choice::choice;
pub(crate) use self::setting::Choice;
use self::setting::options;
pub use self::setting::{Setting, Takes};
use crate::target::{CpuName, TargetName};

// Each is defined here alone. Its comment is its help, and its name in kebab case is its flag, and its key in a lesson.
// After it come what help calls its value, and the label of its control in the page.
options! {
    /// The machine to vectorize for
    target: TargetName = ("NAME", "Target"),
    /// The processor to price for. Left out, a plan has to pay on each of the target's
    cpu: Option<CpuName> = ("NAME", "Processor"),
    /// How well the processor can guess the conditions that depend on data
    conditions: Option<Conditions> = ("KIND", "Conditions"),
    /// Lanes in a vector: a power of two. It overrules profit, never legality
    vf: Option<u32> = ("N", "VF"),
    /// Make the VF a multiple of vscale
    scalable: bool = ("", "Scalable"),
    /// Vectors in one iteration
    uf: Option<u32> = ("N", "UF"),
    /// How the iterations that do not fill a vector are run
    tail: Option<TailStyle> = ("STYLE", "Tail"),
    /// Vectorize the scalar epilogue too, with this VF
    epilogue_vf: Option<u32> = ("N", "Vector epilogue's VF"),
    /// Reduce each vector to a scalar inside the loop
    in_loop_reductions: bool = ("", "Reduce inside the loop"),
    /// How masks are written down
    masks: MaskStyle = ("STYLE", "Masks"),
    /// When a rewrite takes two masks to be equal
    mask_equality: MaskEquality = ("TEST", "Mask equality"),
    /// Combine negations under different masks too, which is a loss
    force_combine: bool = ("", "Combine under different masks too"),
    /// Which branches the vector loop has
    branches: BranchStyle = ("STYLE", "Branches"),
    /// Take only the kinds of loop that LLVM takes: no reshaping, no further idioms, and no outer loop unless asked
    like_llvm: bool = ("", "Only the loops that LLVM takes"),
    /// Leave out a safeguard, which makes the output unsound on purpose. May be repeated
    without: Vec<Safeguard> = ("NAME", "Without"),
}

choice!(
    /// What the data does to the loop's branches.
    Conditions {
        /// Each goes the same way for long stretches, as with sorted data.
        Predictable = "predictable",
        /// No iteration says anything about the next.
        Random = "random",
    }
);

choice!(
    /// How the iterations that do not fill a vector are run.
    TailStyle {
        /// By the scalar loop.
        Epilogue = "epilogue",
        /// Under a mask.
        Fold = "fold",
        /// With an explicit vector length.
        Evl = "evl",
    }
);

choice!(
    /// A way to say which lanes an operation acts on.
    #[derive(Default)]
    MaskStyle {
        /// Only what could do harm in another lane has a mask, as in LLVM.
        #[default]
        Minimal = "minimal",
        /// Every operation has its block's mask.
        PerOperation = "per-operation",
        /// Operands are renamed under a mask, and operations have none.
        ApplyMask = "applymask",
    }
);

choice!(
    /// A test of whether two masks are equal.
    #[derive(Default)]
    MaskEquality {
        /// They are one value of the plan.
        #[default]
        SameValue = "same-value",
        /// They are the same Boolean function of the loop's conditions.
        Bdd = "bdd",
    }
);

choice!(
    /// What becomes of the loop's branches.
    #[derive(Default)]
    BranchStyle {
        /// All of them go.
        #[default]
        Linearize = "linearize",
        /// Those on which all lanes agree stay.
        KeepUniform = "keep-uniform",
        /// All go, and new ones jump over blocks in which no lane is on.
        SkipEmpty = "skip-empty",
    }
);

choice!(
    /// One of the things that keep vector code right.
    Safeguard {
        StoreMask = "store-mask",
        LoadMask = "load-mask",
        DivisionGuard = "division-guard",
        LogicalAnd = "logical-and",
        PoisonFlags = "poison-flags",
        HeaderMask = "header-mask",
        AliasCheck = "alias-check",
        CseMaskCheck = "cse-mask-check",
        ConflictCheck = "conflict-check",
        ExitMask = "exit-mask",
        VersionTest = "version-test",
    }
);

impl Options {
    /// The most lanes that one iteration may have: VF × UF.
    pub(crate) const MAX_LANES: u32 = 1024;
    /// The largest unroll factor.
    pub(crate) const MAX_UF: u32 = 64;

    /// Checks that the options make sense for some loop.
    ///
    /// # Errors
    /// A sentence that says which one does not.
    pub fn validate(&self) -> Result<(), String> {
        for (name, vf) in [("VF", self.vf), ("epilogue's VF", self.epilogue_vf)] {
            if let Some(vf) = vf.filter(|&vf| !vf.is_power_of_two() || vf > Self::MAX_LANES) {
                return Err(format!(
                    "The {name} must be a power of two up to {}, and {vf} is not.",
                    Self::MAX_LANES
                ));
            }
        }
        let vf = self.vf.unwrap_or(1);
        let uf = self.uf.unwrap_or(1);
        if !(1..=Self::MAX_UF).contains(&uf) {
            return Err(format!(
                "The UF must be from 1 to {}, and {uf} is not.",
                Self::MAX_UF
            ));
        }
        if vf * uf > Self::MAX_LANES {
            return Err(format!(
                "VF × UF is {}, which is past the limit of {}.",
                vf * uf,
                Self::MAX_LANES
            ));
        }
        if self.scalable && !self.target.is_scalable() {
            let scalable = TargetName::ALL.iter().filter(|target| target.is_scalable());
            let names = scalable.map(|target| target.name()).join(", ");
            return Err(format!(
                "The target {} has no scalable vectors. These have: {names}.",
                self.target.name()
            ));
        }
        if let Some(cpu) = self.cpu.filter(|cpu| !cpu.targets().contains(&self.target)) {
            return Err(format!(
                "The processor {} does not go with the target {}. It goes with: {}.",
                cpu.name(),
                self.target.name(),
                cpu.targets().map(TargetName::name).join(", ")
            ));
        }
        Ok(())
    }

    /// Whoever gives a VF, or tries out the lab, gets the plain vector form of each recipe unless they name a processor.
    pub(crate) fn chooses_recipes_by_cost(&self) -> bool {
        let is_left_to_us =
            self.vf.is_none() && !self.like_llvm && self.target != TargetName::Generic;
        (self.cpu.is_some() || is_left_to_us)
            && self.masks == MaskStyle::Minimal
            && self.without.is_empty()
    }

    pub(crate) fn keeps(&self, safeguard: Safeguard) -> bool {
        !self.without.contains(&safeguard)
    }
}
