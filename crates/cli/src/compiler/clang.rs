//! Clang's command lines.

use std::path::{Path, absolute};
use std::process::Command;
use std::sync::Once;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::json;
use vplan_engine::{ClangPreset, HANDWRITTEN_FLAGS, LANES_HEADER, TargetName};

use super::flags::{self, Flag};
use super::process::Finished;
use super::{Compiler, Language};
use crate::output::to_stderr;

/// Gives the flags for a link too. `stand_in` is read in the place of the file.
pub fn compile(compiler: &Compiler, stand_in: Option<&Path>) -> Result<(String, Finished)> {
    let overlay = stand_in.map(|path| overlay(compiler, path)).transpose()?;
    let own = own_flags(compiler);
    let header = compiler.is_handwritten.then(header_folder).transpose()?;
    let run = |flags: &str| {
        let ours = format!("{flags} -gline-tables-only");
        let mut clang = command(compiler, &own);
        // Ours come last, since an `-O2` after them would turn clang's vectorizer on again.
        clang.args(ours.split(' ')).args(&overlay);
        if let Some(folder) = &header {
            clang.arg("-idirafter").arg(folder.path());
        }
        // The user's directory stays out of the line tables, and so out of links.
        clang
            .args(["-fdebug-compilation-dir=.", "-o", "-"])
            .arg(&compiler.file);
        let linked = own
            .iter()
            .filter(|flag| flag.suits_link())
            .flat_map(Flag::words);
        let linked = linked.chain([ours.as_str()]).join(" ");
        compiler.run(&mut clang).map(|finished| (linked, finished))
    };
    let (flags, finished) = run(match compiler.is_handwritten {
        true => HANDWRITTEN_FLAGS,
        false => ClangPreset::AsWritten.flags(),
    })?;
    if finished.status.success() || !lacks_opt_disable(&finished) {
        return Ok((flags, finished));
    }
    static NOTE: Once = Once::new();
    NOTE.call_once(|| {
        to_stderr("note: this clang has no -opt-disable, so it compiles with -O2, which turns some branches into selects");
    });
    run(ClangPreset::AsOptimized.flags())
}

fn header_folder() -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let written = std::fs::write(folder.path().join("lanes.h"), LANES_HEADER);
    written.context("cannot write a temporary file")?;
    Ok(folder)
}

/// The flags that give all the intrinsics of the header that a text includes.
pub fn flags_for_intrinsics(text: &str) -> Option<Vec<Flag>> {
    const MACHINES: [(&str, &str); 3] = [
        ("arm_neon.h", "--target=aarch64-linux-gnu -ffreestanding"),
        ("wasm_simd128.h", "--target=wasm32 -msimd128 -ffreestanding"),
        (
            "intrin.h",
            "--target=x86_64-linux-gnu -march=x86-64-v4 -ffreestanding",
        ),
    ];
    let (_, words) = MACHINES.iter().find(|(header, _)| text.contains(header))?;
    Some(flags::group(
        &words.split(' ').map(String::from).collect_vec(),
    ))
}

fn lacks_opt_disable(finished: &Finished) -> bool {
    // A crash names it too, as part of the whole command line.
    let refuses = |line: &str| line.contains("Unknown") && line.contains("'-opt-disable");
    finished.stderr.lines().any(refuses)
}

/// Clang with what the page's is always given too, and then `own`.
pub fn command(compiler: &Compiler, own: &[Flag]) -> Command {
    let mut clang = compiler.command();
    clang.arg("-fopenmp-simd");
    if compiler.language == Language::Cpp {
        clang.args(["-std=gnu++20", "-Drestrict=__restrict"]);
    }
    clang.args(flags::words(own));
    clang
}

/// See [`Compiler::optimizing`]. It lacks only the flags for its output.
pub fn optimizing(compiler: &Compiler, rival: Option<&[String]>) -> Command {
    let mut optimizing = command(compiler, &own_flags(compiler));
    if let Some([program, rest @ ..]) = rival {
        let shared = optimizing;
        optimizing = Command::new(program);
        optimizing.current_dir(&compiler.directory);
        optimizing.args(shared.get_args()).arg("-O3").args(rest);
    } else {
        optimizing.arg("-O3");
    }
    optimizing.arg(&compiler.file);
    optimizing
}

/// The target's flags, where clang compiles for the target's kind of machine, and then the user's.
fn own_flags(compiler: &Compiler) -> Vec<Flag> {
    let mut own = Vec::new();
    if compiler.target.runs_on(flags::machine(&compiler.flags)) {
        own = feature_flags(compiler.target);
    }
    for flag in &compiler.flags {
        // Our level of optimization overrules the user's, and this is the rest of what that one means.
        let name = if flag.name == "-Ofast" {
            "-ffast-math"
        } else {
            &flag.name
        };
        own.push(Flag {
            name: name.into(),
            ..flag.clone()
        });
    }
    own
}

pub fn feature_flags(target: TargetName) -> Vec<Flag> {
    let has_m_flags = target.runs_on("x86_64") || target.runs_on("wasm32");
    let mut words = Vec::new();
    for feature in target.llvm_features().split_terminator(',') {
        if has_m_flags {
            words.push(feature.replacen('+', "-m", 1));
        } else {
            // These machines have only `-march`, which would replace the user's.
            words.extend(["-Xclang", "-target-feature", "-Xclang", feature].map(String::from));
        }
    }
    flags::group(&words)
}

/// The flag that has clang read `stand_in` where it looks for the source, so that it finds the same headers.
fn overlay(compiler: &Compiler, stand_in: &Path) -> Result<String> {
    let directory = std::fs::canonicalize(&compiler.directory)?;
    let source = absolute(directory.join(&compiler.file))?;
    let redirection = json!({
        "type": "file",
        "name": source.to_string_lossy(),
        "external-contents": stand_in.to_string_lossy(),
    });
    let overlay = json!({ "version": 0, "use-external-names": false, "roots": [redirection] });
    let path = stand_in.with_extension("yaml");
    std::fs::write(&path, overlay.to_string()).context("cannot write a temporary file")?;
    Ok(format!("-ivfsoverlay{}", path.display()))
}

/// A build that was made for GCC may have flags that clang refuses. It names them when asked for its plans.
pub fn drop_unknown_flags(compiler: &mut Compiler) -> Result<()> {
    let mut clang = command(compiler, &compiler.flags);
    let plans = compiler.run(clang.args(["-###", "-c", "--"]).arg(&compiler.file))?;
    let refusals = plans
        .stderr
        .lines()
        .filter(|line| line.contains("error: unknown argument"));
    let unknown = refusals
        .filter_map(|line| line.split('\'').nth(1))
        .collect_vec();
    if !unknown.is_empty() {
        to_stderr(&format!(
            "note: {} is compiled without {}, which clang does not know",
            compiler.path.display(),
            unknown.join(" ")
        ));
    }
    compiler
        .flags
        .retain(|flag| !unknown.contains(&flag.name.as_str()));
    Ok(())
}
