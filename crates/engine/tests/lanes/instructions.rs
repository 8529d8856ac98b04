//! Single instructions, against the results that `tests/cases/instructions.txt` takes from the Language Reference.

use std::fs;

use vplan_engine::lanes::{Lane, RunRequest, VerdictKind};
use vplan_engine::{Exploration, Request};

use crate::root;

fn evaluate(instruction: &str) -> String {
    let source = format!(
        "@table = constant [3 x i32] [i32 10, i32 20, i32 30]
        define i32 @twice(i32 %x) {{\n %y = add i32 %x, %x\n ret i32 %y\n }}
        define i32 @forever() {{\n %y = call i32 @forever()\n ret i32 %y\n }}
        declare float @sqrtf(float)
        define void @f() {{
        entry:\n br label %loop
        loop:\n %result = {instruction}\n br i1 true, label %exit, label %loop
        exit:\n ret void\n }}"
    );
    let exploration = Exploration::new(&Request::new(source));
    let run = exploration.run(Some(Request::FIRST), &RunRequest::default());
    let run =
        run.unwrap_or_else(|| panic!("{instruction}: {:?}", exploration.overview().diagnostics));
    match (run.verdict.kind, run.values.values().flatten().next()) {
        (VerdictKind::ScalarUndefined, _) => "undefined".into(),
        (VerdictKind::OutOfFuel, _) => "out of fuel".into(),
        (VerdictKind::Unsupported, _) => "unsupported".into(),
        (_, Some(Lane::Bit(bit))) => bit.to_string(),
        (_, Some(Lane::Value(text))) => text.clone(),
        (_, lane) => format!("{:?}", lane.unwrap()).to_lowercase(),
    }
}

#[test]
fn instructions_follow_the_language_reference() {
    let text = fs::read_to_string(root().join("tests/cases/instructions.txt")).unwrap();
    let cases: Vec<_> = text
        .lines()
        .filter_map(|line| line.split_once(" => "))
        .collect();
    let results = cases
        .iter()
        .map(|&(instruction, expected)| (instruction, expected, evaluate(instruction)));
    let wrong: Vec<_> = results
        .filter(|(_, expected, found)| expected != found)
        .collect();
    assert!(cases.len() > 50 && wrong.is_empty(), "{wrong:#?}");
}
