//! What the user asks of the vectorizer.

mod setting;

use serde::{Deserialize, Serialize};

use self::setting::{Choice, options};
pub use self::setting::{Setting, Takes};

// Each is defined here alone. Its comment is its help, and its name in kebab case is its flag, and its key in a lesson.
options! {
    /// The machine to vectorize for
    target: TargetName = "NAME",
    /// Lanes in a vector: a power of two. It overrules profit, never legality
    vf: Option<u32> = "N",
    /// Make the VF a multiple of vscale
    scalable: bool = "",
    /// Vectors in one iteration
    uf: Option<u32> = "N",
    /// How the iterations that do not fill a vector are run
    tail: Option<TailStyle> = "STYLE",
    /// Vectorize the scalar epilogue too, with this VF
    epilogue_vf: Option<u32> = "N",
    /// Reduce each vector to a scalar inside the loop
    in_loop_reductions: bool = "",
    /// How masks are written down
    masks: MaskStyle = "STYLE",
    /// When a rewrite takes two masks to be equal
    mask_equality: MaskEquality = "TEST",
    /// Combine negations under different masks too, which is a loss
    force_combine: bool = "",
    /// Which branches the vector loop has
    branches: BranchStyle = "STYLE",
    /// Leave out a safeguard, which makes the output unsound on purpose. May be repeated
    without: Vec<Safeguard> = "NAME",
}

/// Declares an option whose values have names, the same on the command line and in JSON.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* #[serde(rename = $text)] $variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }

        impl Choice for $name {
            fn named() -> Vec<(&'static str, Self)> {
                vec![$(($text, Self::$variant)),*]
            }
        }
    };
}

choice!(
    /// A machine to vectorize for.
    #[derive(Default)]
    TargetName {
        #[default]
        Generic = "generic",
        Sse4 = "sse4",
        Avx2 = "avx2",
        Avx512 = "avx512",
        Neon = "neon",
        Sve = "sve",
        Rvv = "rvv",
        Wasm = "wasm",
    }
);

impl TargetName {
    /// Whether it allows [`Options::scalable`].
    pub fn is_scalable(self) -> bool {
        matches!(self, Self::Generic | Self::Sve | Self::Rvv)
    }
}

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
                return Err(format!("The {name} must be a power of two up to {}, and {vf} is not.", Self::MAX_LANES));
            }
        }
        let (vf, uf) = (self.vf.unwrap_or(1), self.uf.unwrap_or(1));
        if !(1..=Self::MAX_UF).contains(&uf) {
            return Err(format!("The UF must be from 1 to {}, and {uf} is not.", Self::MAX_UF));
        }
        if vf * uf > Self::MAX_LANES {
            return Err(format!("VF × UF is {}, which is past the limit of {}.", vf * uf, Self::MAX_LANES));
        }
        if self.scalable && !self.target.is_scalable() {
            return Err(format!("The target {} has no scalable vectors; sve, rvv and generic do.", self.target.name()));
        }
        Ok(())
    }

    pub(crate) fn keeps(&self, safeguard: Safeguard) -> bool {
        !self.without.contains(&safeguard)
    }
}
