//! Clang's flags.

use vplan_engine::ClangPreset;

use super::Language;

pub const PRESETS: [(ClangPreset, &str); 2] =
    [(ClangPreset::AsWritten, "As written"), (ClangPreset::AsOptimized, "As optimized")];

/// This clang comes with WASI's headers only. Those in `lp64` (see glue/workers/clang/) make them fit x86-64.
const C: &str = "--target=x86_64-linux-gnu -fopenmp-simd -fno-ident -fdebug-compilation-dir=. -fno-caret-diagnostics \
    -isystem lp64 -isystem /usr/include/wasm32-wasip1 -isystem /usr/include";
const CPP: &str = "-Drestrict=__restrict -isystem /usr/include/c++/v1";

/// The flags that the user sees and can edit, one to a line.
pub fn of(preset: ClangPreset) -> String {
    // A pragma overrules `-fno-vectorize`. The engine's preset cannot say so, since it also serves older clangs.
    let keep_scalar =
        if preset == ClangPreset::AsOptimized { " -mllvm -opt-disable=loop-vectorize,transform-warning" } else { "" };
    one_to_a_line(&format!("{}{keep_scalar} -gline-tables-only", preset.flags()))
}

pub fn one_to_a_line(flags: &str) -> String {
    let separator = |word| if ["-mllvm", "-Xclang", "-isystem"].contains(&word) { " " } else { "\n" };
    flags.split_whitespace().flat_map(|word| [word, separator(word)]).collect()
}

/// The flags that come before the user's.
pub fn fixed(language: Language) -> String {
    if language == Language::Cpp { format!("{CPP} {C}") } else { C.to_owned() }
}
