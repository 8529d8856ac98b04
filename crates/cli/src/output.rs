//! Writes results, without a panic on a closed pipe and without half a file.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::replace::replace;

/// Whether anything is still reading.
pub fn to_stdout(text: impl AsRef<[u8]>) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_ref())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written
            .map(|()| true)
            .context("cannot write to standard output"),
    }
}

pub fn to_stderr(line: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!([one, other].map(std::fs::canonicalize), [Ok(one), Ok(other)] if one == other)
}

pub fn to_file(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    replace(path, text.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}
