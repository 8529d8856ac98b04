//! Runs loops in the interpreter: the traps, the examples, and loops that are made up from a seed.

mod attributes;
mod corners;
mod divergence;
mod excerpts;
mod generator;
mod instructions;
mod mutants;
mod playback;
mod property;
mod runs;
mod traps;

use std::fs;
use std::path::{Path, PathBuf};

use vplan_engine::Request;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// With the options that it opens with.
fn example(name: &str) -> Request {
    let read = |file: &str| fs::read_to_string(root().join("static/examples").join(file)).unwrap();
    let index: Vec<serde_json::Value> = serde_json::from_str(&read("index.json")).unwrap();
    let entry = index
        .into_iter()
        .find(|entry| entry["name"] == name)
        .expect(name);
    let mut request = Request::new(read(&format!("{name}.ll")));
    request.options = serde_json::from_value(entry["options"].clone()).unwrap();
    request.header = entry["header"].as_str().map(Into::into);
    request
}
