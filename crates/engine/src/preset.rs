//! The ways to make IR from C and from Rust.

use serde::{Deserialize, Serialize};

/// A set of clang's flags that gives IR in SSA form, with its loops still scalar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ClangPreset {
    /// Keeps the branches of the source, and the loops that fill or copy. It needs a clang that has `-opt-disable`.
    #[default]
    AsWritten,
    /// What LLVM's own vectorizer is given, in which many branches have become selects.
    AsOptimized,
}

impl ClangPreset {
    /// The flags, with spaces between them.
    pub fn flags(self) -> &'static str {
        match self {
            // A pragma overrules `-fno-vectorize`, so the pass is turned off too, with the warning that it did not run.
            Self::AsWritten => {
                "-O1 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names \
                 -mllvm -opt-disable=simplifycfg,loop-idiom,loop-vectorize,transform-warning \
                 -Xclang -disable-lifetime-markers -S -emit-llvm"
            }
            Self::AsOptimized => {
                "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names -S -emit-llvm"
            }
        }
    }

    /// The command that compiles `loop.c` to `loop.ll`.
    pub(crate) fn command(self) -> String {
        // Clang 23 lists every pass when some are disabled.
        let quiet = if self == Self::AsWritten {
            " -mllvm -opt-bisect-verbose=false"
        } else {
            ""
        };
        format!("clang {}{quiet} loop.c -o loop.ll", self.flags())
    }
}

/// Clang's flags for two versions of a function. Little is done but to inline and to put variables in registers, so
/// each load, each operation and each mistake stays on the line on which it was written.
pub const HANDWRITTEN_FLAGS: &str = "-O1 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops \
    -fno-discard-value-names -mllvm -opt-disable=simplifycfg,loop-idiom,loop-vectorize,transform-warning,\
    instcombine,early-cse,reassociate,sccp,ipsccp,bdce,licm,simple-loop-unswitch,indvars,loop-deletion,\
    loop-unroll-full,vector-combine,libcalls-shrinkwrap,memcpyopt,div-rem-pairs,infer-alignment,loop-load-elim,\
    loop-sink,tailcallelim,float2int -Xclang -disable-lifetime-markers -S -emit-llvm";

/// The text of `lanes.h`, which has vectors and masks for writing masked loops by hand.
pub const LANES_HEADER: &str = include_str!("../include/lanes.h");

/// Rustc's flags for optimized IR in one module, with its loops still scalar and whole.
pub const RUSTC_FLAGS: &str = "-Copt-level=2 -Ccodegen-units=1 -Cno-vectorize-loops -Cno-vectorize-slp \
    -Cllvm-args=-unroll-runtime=false -Cdebuginfo=line-tables-only";

/// The command that compiles `loop.rs` to `loop.ll`.
pub fn rustc_command() -> String {
    // Any other build leaves a small function for the crates that call it to compile.
    format!(
        "rustc --edition=2021 --crate-type=lib -Cincremental=incremental {RUSTC_FLAGS} --emit=llvm-ir loop.rs"
    )
}
