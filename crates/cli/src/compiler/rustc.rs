//! The command line of rustc.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use vplan_engine::RUSTC_FLAGS;

use super::process::Finished;
use super::{Compiler, flags};

/// Gives the flags for a link too. `stand_in` is read in the place of the file.
pub fn compile(compiler: &Compiler, stand_in: Option<&Path>) -> Result<(String, Finished)> {
    let given = &compiler.flags;
    let mut rustc = compiler.command();
    // Each of these may be given only once.
    for (name, default) in [
        ("--edition", "2021"),
        ("--crate-type", "lib"),
        ("--crate-name", &crate_name(&compiler.file)),
    ] {
        if flags::value_of(given, &[name]).is_none() {
            rustc.args([name, default]);
        }
    }
    if compiler.target.runs_on(flags::machine(given)) {
        rustc.arg(format!(
            "-Ctarget-feature={}",
            compiler.target.llvm_features()
        ));
    }
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    // Any other build leaves a small function for the crates that call it to compile, so that it is not in the IR.
    rustc.arg(format!("-Cincremental={}", scratch.path().display()));
    rustc.args(flags::words(given)).args(RUSTC_FLAGS.split(' '));

    // The user's directory stays out of the line tables, and so out of links.
    if let Ok(directory) = std::env::current_dir() {
        rustc.arg(renaming(&directory, Path::new(".")));
    }
    rustc.args(stand_in.map(|path| renaming(path, &compiler.file)));
    // Even output for a pipe is first written to a file.
    rustc
        .args(["--emit=llvm-ir=-", "--out-dir"])
        .arg(scratch.path());
    let finished = compiler.run(rustc.arg(stand_in.unwrap_or(&compiler.file)))?;
    Ok((RUSTC_FLAGS.to_owned(), finished))
}

/// A file may have characters in its name that a crate may not.
fn crate_name(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

fn renaming(from: &Path, to: &Path) -> OsString {
    let mut flag = OsString::from("--remap-path-prefix=");
    flag.extend([from.as_os_str(), "=".as_ref(), to.as_os_str()]);
    flag
}
