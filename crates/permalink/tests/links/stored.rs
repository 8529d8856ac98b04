//! Links that are out in the world select what they selected.
//!
//! The first release's links hold ids, which count in the order in which the steps make things, and later ones hold
//! keys. `stored-links.txt` has both, so a change to that order or to the wording of a key fails here.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use vplan_engine::data::{Change, Reference};
use vplan_engine::{Frame, Id, Request};
use vplan_permalink::{Source, State};

use crate::read;

/// The selection of the link, once its `selection` field is set to this text.
fn selection(link: &str, text: &str) -> Reference {
    let packed = URL_SAFE_NO_PAD
        .decode(link.strip_prefix("v1.").unwrap())
        .unwrap();
    let mut json: serde_json::Value =
        serde_json::from_slice(&decompress_to_vec_zlib(&packed).unwrap()).unwrap();
    json["selection"] = text.into();
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.to_string().as_bytes(), 0));
    State::decode(&format!("v1.{packed}"))
        .unwrap()
        .selection
        .unwrap()
}

fn open(link: &str) -> (String, Frame) {
    let state = State::decode(link).unwrap();
    let Source::Example { name, .. } = &state.source else {
        panic!("{link} is not of an example")
    };
    let what = format!(
        "{name} on {} at {}",
        state.options.target.name(),
        state.step.as_ref().unwrap()
    );
    let mut request = Request::new(read(&format!("{name}.ll")));
    request.header = state.header;
    request.options = state.options;
    request.step = state.step;
    (what, vplan_engine::explore(&request).frame.unwrap())
}

/// A recipe's line, or else the name of the thing.
fn text(frame: &Frame, id: Id) -> Option<String> {
    let graph = frame.graph();
    let mut lines = graph
        .live_ins
        .iter()
        .chain(graph.blocks.iter().flat_map(|block| &block.lines));
    match lines.find(|line| line.id == Some(id) && line.change != Some(Change::Removed)) {
        Some(line) => Some(line.to_string().split_whitespace().join(" ")),
        None => frame.entities.get(&id).map(|entity| entity.name.clone()),
    }
}

#[test]
fn stored_links_select_what_they_selected() {
    let mut faults = Vec::new();
    let mut checked = 0;
    for record in include_str!("stored-links.txt").split("\n\n").skip(1) {
        let (link, rows) = record.split_once('\n').unwrap();
        let (what, frame) = open(link);
        for row in rows.lines() {
            let (id, key, expected) = row.splitn(3, " | ").collect_tuple().unwrap();
            for stored in [id, key] {
                let found = frame
                    .resolve(&selection(link, stored))
                    .and_then(|id| text(&frame, id));
                if found.as_deref() != Some(expected) {
                    faults.push(format!(
                        "{what}: `{stored}` selected `{expected}`, and now selects {found:?}"
                    ));
                }
            }
            checked += 1;
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.iter().take(40).join("\n")
    );
    assert!(checked > 2000, "only {checked} selections were tried");
}
