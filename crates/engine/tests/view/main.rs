//! The engine's public surface, tried on the examples.

mod block_map;
mod frames;
mod keys;
mod lab;
mod links;
mod notation;
mod opt;

use std::fs;
use std::path::Path;

use serde::Deserialize;
use vplan_engine::{Frame, Options, Request, explore};

#[derive(Deserialize)]
struct Example {
    name: String,
    group: String,
    header: Option<String>,
    options: Options,
}

impl Example {
    fn request(&self) -> Request {
        let mut request = Request::new(read(&format!("{}.ll", self.name)));
        request.header = self.header.clone();
        request.options = self.options.clone();
        request
    }
}

fn read(file: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../static/examples")
            .join(file),
    )
    .unwrap()
}

fn examples() -> Vec<Example> {
    serde_json::from_str(&read("index.json")).unwrap()
}

fn request(name: &str) -> Request {
    examples()
        .iter()
        .find(|example| example.name == name)
        .unwrap()
        .request()
}

fn frame_at(mut request: Request, step: Option<&str>) -> Frame {
    request.step = step.map(String::from);
    explore(&request).frame.unwrap()
}
