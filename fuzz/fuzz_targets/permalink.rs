//! Any link is opened or refused, and what it holds survives being shared again.
#![no_main]

use vplan_permalink::{Source, State};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let typed = State::new(Source::Llvm(text.to_owned()));
    for state in State::decode(text).into_iter().chain([typed]) {
        if let Ok(link) = state.encode() {
            assert_eq!(State::decode(&link).ok(), Some(state));
        }
    }
});
