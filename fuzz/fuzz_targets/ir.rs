//! Any bytes are read or refused, and what is printed reads back as itself.
#![no_main]

use vplan_engine::{decode_source, print};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(printed) = decode_source(bytes).and_then(print) {
        let again = print(&printed).unwrap_or_else(|fault| panic!("{fault} in\n{printed}"));
        assert!(
            again.split_whitespace().eq(printed.split_whitespace()),
            "{printed}\nbecame\n{again}"
        );
    }
});
