//! Any text for `--data` is refused, or else a loop can be run on it.
#![no_main]

#[path = "../../crates/cli/src/data/assignments.rs"]
mod assignments;

use vplan_engine::lanes::{MAX_TRIP_COUNT, RunRequest, VerdictKind};
use vplan_engine::{Exploration, Request};

/// A longer run shows nothing new, and leaves time for few others.
const MOST_ITERATIONS: u32 = 100;

thread_local! {
    static LOOP: Exploration =
        Exploration::new(&Request::new(include_str!("../../static/examples/nested-ifs.ll")));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut request = RunRequest::default();
    if assignments::read_into(&mut request.inputs, text).is_err() {
        return;
    }
    assert!(request.inputs.trip_count <= Some(MAX_TRIP_COUNT));
    if request.inputs.trip_count <= Some(MOST_ITERATIONS) {
        let run = LOOP.with(|it| it.run(None, &request)).unwrap();
        assert_ne!(run.verdict.kind, VerdictKind::Different);
    }
});
