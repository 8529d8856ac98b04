//! Any plan file is refused, or else it can be drawn and run, reads back as itself, and gives valid IR.
#![no_main]

use vplan_engine::lanes::RunRequest;
use vplan_engine::{Exploration, Request, is_plan_file, print, vectorize};

libfuzzer_sys::fuzz_target!(|file: &str| {
    let Some(printed) = print(file).ok().filter(|_| is_plan_file(file)) else {
        return;
    };
    let request = Request::new(file);
    let exploration = Exploration::new(&request);
    exploration.report(None, None);
    exploration.run(None, &RunRequest::default());
    if let Ok(finished) = vectorize(&request) {
        print(&finished.module).unwrap_or_else(|fault| panic!("{fault} in\n{}", finished.module));
        let again = vectorize(&Request::new(printed)).expect("what is printed reads back");
        assert!(
            again
                .module
                .split_whitespace()
                .eq(finished.module.split_whitespace())
        );
    }
});
