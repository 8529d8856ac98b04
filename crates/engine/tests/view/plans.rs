//! The printed plan at the end of a phase. `INSTA_UPDATE=always cargo test` accepts a change.

use vplan_engine::Exploration;
use vplan_engine::data::{Phase, to_text};

use crate::request;

fn check(example: &str, phase: Phase) {
    let exploration = Exploration::new(&request(example));
    let index = exploration
        .overview()
        .timeline
        .iter()
        .rposition(|step| step.phase == phase)
        .unwrap();
    let text = to_text(&exploration.frame(index, None).unwrap().text);
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(format!("{example}-{}", phase.title().to_lowercase()), text);
    });
}

#[test]
fn branches() {
    for phase in [Phase::Build, Phase::Mask, Phase::Widen] {
        check("nested-ifs", phase);
    }
    check("switch", Phase::Mask);
}

#[test]
fn recipes() {
    for example in [
        "guarded-division",
        "interleave-group",
        "recurrence",
        "active-lane-mask",
        "explicit-vector-length",
    ] {
        check(example, Phase::Widen);
    }
}

#[test]
fn unrolling() {
    check("sum", Phase::Lower);
    check("replicate-region", Phase::Lower);
}
