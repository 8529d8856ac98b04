//! The command that asks LLVM's own vectorizer for what the page shows.

use vplan_engine::{Decision, Options, TailStyle, TargetName};

/// What commands call the source, and what it is exported as.
pub const SOURCE_FILE: &str = "loop.ll";

/// With the VF, UF and tail that were decided on, or else those that were asked for.
pub fn opt(options: &Options, decision: Option<&Decision>) -> String {
    let (vf, uf, scalable, tail) = match decision {
        Some(decision) => (Some(decision.vf), Some(decision.uf), decision.scalable, Some(decision.tail)),
        None => (options.vf, options.uf, options.scalable, options.tail),
    };
    let triple = match options.target {
        TargetName::Sse4 | TargetName::Avx2 | TargetName::Avx512 => Some("x86_64-linux-gnu"),
        TargetName::Neon | TargetName::Sve => Some("aarch64-linux-gnu"),
        TargetName::Rvv => Some("riscv64-linux-gnu"),
        TargetName::Wasm => Some("wasm64-unknown-unknown"),
        _ => None,
    };
    let tail = tail.map(|tail| match tail {
        TailStyle::Epilogue => "-prefer-predicate-over-epilogue=scalar-epilogue",
        TailStyle::Evl => {
            "-prefer-predicate-over-epilogue=predicate-dont-vectorize -force-tail-folding-style=data-with-evl"
        }
        _ => "-prefer-predicate-over-epilogue=predicate-dont-vectorize",
    });
    let words = [
        Some("opt -passes=loop-vectorize".to_owned()),
        triple.map(|triple| format!("-mtriple={triple} -mattr={}", options.target.llvm_features())),
        vf.map(|vf| {
            format!("-force-vector-width={vf} -scalable-vectorization={}", if scalable { "on" } else { "off" })
        }),
        uf.map(|uf| format!("-force-vector-interleave={uf}")),
        tail.map(str::to_owned),
        options.epilogue_vf.map(|vf| format!("-epilogue-vectorization-force-VF={vf}")),
        options.in_loop_reductions.then(|| "-prefer-inloop-reductions".to_owned()),
        Some(format!("-S {SOURCE_FILE}")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
