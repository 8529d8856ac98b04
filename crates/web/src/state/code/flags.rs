//! Clang's flags.

use vplan_engine::ClangPreset;

use super::Language;

pub const PRESETS: [(ClangPreset, &str); 2] = [
    (ClangPreset::AsWritten, "As written"),
    (ClangPreset::AsOptimized, "As optimized"),
];

/// This clang comes with WASI's headers only. Those in `lp64` (see glue/workers/clang/) make them fit x86-64.
const C: &str = "--target=x86_64-linux-gnu -fopenmp-simd -fno-ident -fdebug-compilation-dir=. -fno-caret-diagnostics \
    -isystem lp64 -isystem /usr/include/wasm32-wasip1 -isystem /usr/include";
const CPP: &str = "-std=gnu++20 -Drestrict=__restrict -isystem /usr/include/c++/v1";

const TAKE_ARGUMENT: [&str; 7] = [
    "-mllvm", "-Xclang", "-isystem", "-include", "-D", "-U", "-I",
];

/// The flags that the user sees and can edit, one to a line.
pub fn of(preset: ClangPreset) -> String {
    // A pragma overrules `-fno-vectorize`. The engine's preset cannot say so, since it also serves older clangs.
    let keep_scalar = if preset == ClangPreset::AsOptimized {
        " -mllvm -opt-disable=loop-vectorize,transform-warning"
    } else {
        ""
    };
    one_to_a_line(&format!(
        "{}{keep_scalar} -gline-tables-only",
        preset.flags()
    ))
}

/// The preset whose flags are all there.
pub fn preset_of(flags: &str) -> Option<ClangPreset> {
    let (preset, missing) = nearest_preset(flags);
    (missing == 0).then_some(preset)
}

/// The flags of `preset`, followed by those that the user has added to the present one.
pub fn with_preset(flags: &str, preset: ClangPreset) -> String {
    let mut own = split(flags);
    for flag in split(&of(nearest_preset(flags).0)) {
        if let Some(position) = own.iter().position(|it| *it == flag) {
            own.remove(position);
        }
    }
    one_to_a_line(&format!("{} {}", of(preset), own.join(" ")))
}

/// With the number of its flags that are missing.
fn nearest_preset(flags: &str) -> (ClangPreset, usize) {
    let present = split(flags);
    let missing = |preset| {
        split(&of(preset))
            .iter()
            .filter(|flag| !present.contains(flag))
            .count()
    };
    let presets = PRESETS
        .into_iter()
        .map(|(preset, _)| (preset, missing(preset)));
    presets
        .min_by_key(|&(_, missing)| missing)
        .expect("there are presets")
}

/// Each flag with its argument.
fn split(flags: &str) -> Vec<String> {
    one_to_a_line(flags).lines().map(str::to_owned).collect()
}

pub fn one_to_a_line(flags: &str) -> String {
    let separator = |word| {
        if TAKE_ARGUMENT.contains(&word) {
            " "
        } else {
            "\n"
        }
    };
    flags
        .split_whitespace()
        .flat_map(|word| [word, separator(word)])
        .collect()
}

/// The flags that come before the user's.
pub fn fixed(language: Language) -> String {
    if language == Language::Cpp {
        format!("{CPP} {C}")
    } else {
        C.to_owned()
    }
}
