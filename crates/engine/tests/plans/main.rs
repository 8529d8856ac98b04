//! Plan files: they read back, a mistake in one is named, and no edit of one brings the engine down.

mod broken;
mod edits;
mod round_trip;
mod stored;
mod transforms;

use std::fs;
use std::path::{Path, PathBuf};

use vplan_engine::Request;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files of a folder that end so, in the order of their names.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = all
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
    paths.sort();
    paths
}

/// By name, with the options that each opens with.
fn examples() -> Vec<(String, Request)> {
    let read = |file: &str| fs::read_to_string(root().join("static/examples").join(file)).unwrap();
    let index: Vec<serde_json::Value> = serde_json::from_str(&read("index.json")).unwrap();
    let example = |entry: serde_json::Value| {
        let name = entry["name"].as_str().unwrap().to_owned();
        let mut request = Request::new(read(&format!("{name}.ll")));
        request.options = serde_json::from_value(entry["options"].clone()).unwrap();
        request.header = entry["header"].as_str().map(Into::into);
        (name, request)
    };
    index.into_iter().map(example).collect()
}

/// Options that between them make every kind of recipe.
const SETTINGS: [&str; 8] = [
    r#"{"vf": 4, "uf": 2, "epilogue_vf": 2}"#,
    r#"{"target": "neon", "vf": 2, "uf": 2, "tail": "fold"}"#,
    r#"{"target": "sve", "vf": 4, "scalable": true, "uf": 2}"#,
    r#"{"target": "rvv", "vf": 2, "scalable": true}"#,
    r#"{"target": "avx512", "vf": 4, "masks": "per-operation", "in_loop_reductions": true}"#,
    r#"{"target": "avx2", "vf": 4, "masks": "applymask", "force_combine": true}"#,
    r#"{"target": "sse4", "vf": 2, "branches": "keep-uniform"}"#,
    r#"{"vf": 2, "branches": "skip-empty", "mask_equality": "bdd"}"#,
];

/// The loops of a folder, which take the settings in turn.
fn loops(folder: &Path) -> Vec<(String, Request)> {
    let settings = SETTINGS
        .iter()
        .cycle()
        .skip(setting("VPLAN_SEED", 0) as usize % SETTINGS.len());
    let with_options = |(path, options): (PathBuf, &&str)| {
        let mut request = Request::new(fs::read_to_string(&path).unwrap());
        request.options = serde_json::from_str(options).unwrap();
        (format!("{} {options}", path.display()), request)
    };
    files(folder, "ll")
        .into_iter()
        .zip(settings)
        .map(with_options)
        .collect()
}

/// The plan and the masks of a plan file, without the lines before them and the scalar module after them.
fn plan_in(file: &str) -> &str {
    let (front, _) = file.split_once("\nScalar module:").unwrap();
    front.find("VPlan '").map_or("", |start| &front[start..])
}

fn assert_same_text(name: &str, expected: &str, found: &str) {
    assert!(
        expected == found,
        "{name}\n{}",
        similar::TextDiff::from_lines(expected, found).unified_diff()
    );
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}
