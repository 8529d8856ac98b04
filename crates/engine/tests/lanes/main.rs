//! Runs loops in the interpreter: the traps, the examples, and loops that are made up from a seed.

mod generator;
mod property;

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
