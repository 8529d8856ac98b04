//! What the engine reads: IR, and the logs of LLVM's vectorizer.

mod faults;
mod limits;
mod llvm_23;
mod logs;
mod plans;
mod round_trip;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn case(path: &str) -> String {
    fs::read_to_string(root().join("tests/cases").join(path)).unwrap()
}

fn ir_files(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "ll"))
        .collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// The module as LLVM prints it, or LLVM's complaint.
fn llvm(source: &str) -> Result<String, String> {
    let pipe = Stdio::piped;
    let mut opt = Command::new("opt-22")
        .arg("-S")
        .stdin(pipe())
        .stdout(pipe())
        .stderr(pipe())
        .spawn()
        .expect("opt-22");
    opt.stdin
        .take()
        .unwrap()
        .write_all(source.as_bytes())
        .unwrap();
    let output = opt.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}
