//! People edit plan files. Whatever they make of one, it is refused with a place, or else it runs and gives valid IR.
//!
//! For a longer run, set `VPLAN_EDITS` and `VPLAN_SEED`.

use std::panic::catch_unwind;

use fastrand::Rng;
use vplan_engine::lanes::{RunRequest, VerdictKind};
use vplan_engine::{CheckOptions, Exploration, Request, check, print, vectorize};

use crate::{examples, loops, root, setting};

fn file_of(example: &str, step: &str) -> String {
    let (_, request) = examples()
        .into_iter()
        .find(|(name, _)| name == example)
        .unwrap();
    Exploration::new(&request).plan_file(Some(step)).unwrap()
}

fn edit_line(file: &str, part: &str, edit: impl Fn(&str) -> String) -> String {
    let line = file
        .lines()
        .find(|line| line.contains(part))
        .unwrap_or_else(|| panic!("no `{part}` in\n{file}"));
    file.replacen(line, &edit(line), 1)
}

#[test]
fn a_store_without_its_mask_is_found_out() {
    let file = file_of("guarded-store", "recipes");
    assert_eq!(
        check(&Request::new(&file), &CheckOptions::default()).unwrap()[0].failure,
        None
    );
    let unmasked = edit_line(&file, "WIDEN store", |line| {
        line.rsplit_once(',').unwrap().0.to_owned()
    });
    let failure = check(&Request::new(&unmasked), &CheckOptions::default())
        .unwrap()
        .remove(0)
        .failure
        .unwrap();
    assert_eq!(
        (failure.kind, failure.step.as_deref()),
        (VerdictKind::Different, Some("recipes"))
    );
    assert!(
        !vectorize(&Request::new(unmasked))
            .unwrap()
            .module
            .contains("llvm.masked.store")
    );
}

#[test]
fn later_steps_use_the_masks_that_are_noted() {
    let file = edit_line(
        &file_of("guarded-store", "blends"),
        "block if.then:",
        |_| "block if.then: all true".into(),
    );
    assert!(
        !vectorize(&Request::new(&file))
            .unwrap()
            .module
            .contains("llvm.masked.store")
    );
    assert!(
        check(&Request::new(file), &CheckOptions::default()).unwrap()[0]
            .failure
            .is_some()
    );
}

#[test]
fn a_new_value_may_take_a_number_that_the_plan_hands_out() {
    let file = file_of("guarded-store", "recipes");
    assert!(file.contains("vp<%2>") && !file.contains("ir<%2>"));
    let edited = edit_line(&file, "WIDEN store", |line| {
        format!("EMIT ir<%2> = not ir<%cmp1>\n{line}")
    });
    let printed = print(&edited).unwrap();
    assert_eq!(print(&printed).unwrap(), printed);
}

#[test]
fn a_block_needs_a_name_that_llvm_can_read() {
    let file = file_of("guarded-store", "recipes");
    for name in ["2nd", "\"a b\".1"] {
        let fault = print(&file.replace("vector.ph", name)).unwrap_err();
        let line = file.lines().position(|line| line == "vector.ph:").unwrap();
        assert_eq!(fault.range.unwrap().start.line as usize, line + 1, "{name}");
    }
}

#[test]
fn how_a_file_was_saved_does_not_show() {
    let file = file_of("nested-ifs", "linearize");
    let windows = format!("\u{feff}{}", file.replace('\n', " \r\n"));
    let retyped = file.replace("\n    ", "\n\t").replace(">, ", ">,");
    for saved in [windows, retyped, format!("\n\n{}", file.trim_end())] {
        assert_eq!(print(&saved).unwrap(), file);
    }
}

#[test]
fn comments_stay_with_their_lines() {
    let file = file_of("guarded-store", "recipes");
    let commented = format!(
        "; For the class.\n{}",
        edit_line(&file, "WIDEN store", |line| format!(
            "    ; Delete its mask.\n{line}"
        ))
    );
    assert_eq!(print(&commented).unwrap(), commented);
    let beside = format!(
        "; For the class.\n{}",
        edit_line(&file, "WIDEN store", |line| format!(
            "{line} ; Delete its mask."
        ))
    );
    assert_eq!(print(&beside).unwrap(), commented);
}

/// One slip of the hand, or one idea, in the lines before the scalar module.
fn mutate(file: &str, rng: &mut Rng) -> String {
    let (plan, module) = file.split_once("Scalar module:").unwrap();
    let mut lines: Vec<String> = plan.lines().map(Into::into).collect();
    let line = rng.usize(..lines.len());
    let other = rng.usize(..lines.len());
    let words = |line: &str| {
        line.split_whitespace()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let all = words(plan);
    let mut own = words(&lines[line]);
    let word = rng.usize(..own.len().max(1));
    own.resize(own.len().max(1), String::new());
    let is_alike = |other: &&String| {
        ["<", ",", ":", "-"]
            .iter()
            .all(|mark| other.contains(mark) == own[word].contains(mark))
    };
    let alike: Vec<_> = all.iter().filter(is_alike).cloned().collect();
    match rng.u8(..12) {
        0 | 1 => drop(lines.remove(line)),
        2 => lines.swap(line, other),
        3 => lines.swap(line, line.saturating_sub(1)),
        4 => lines.insert(line, lines[other].replacen("<%", "<%new.", 1)),
        5 => lines[line] += rng.choice(DETAILS).unwrap(),
        6 => {
            lines[line] = lines[line]
                .rsplit_once([',', '{'])
                .map_or("", |(front, _)| front)
                .to_owned()
        }
        7 => {
            let step = lines
                .iter()
                .position(|line| line.starts_with("step:"))
                .unwrap();
            lines[step] = format!("step: {}", rng.choice(STEPS).unwrap());
        }
        _ => {
            own[word] = rng.choice(alike).unwrap_or_default();
            lines[line] = own.join(" ");
        }
    }
    format!("{}\nScalar module:{module}", lines.join("\n"))
}

const DETAILS: [&str; 12] = [
    " {form single}",
    " {form widen}",
    " {form plain}",
    " {form replicate}",
    " {type i1}",
    " {type ptr}",
    " {of nothing}",
    " {part 1}",
    " {lane 1}",
    " {keeps-branch}",
    " {as consecutive}",
    ", ir<false>",
];
const STEPS: [&str; 12] = [
    "plain-cfg",
    "loop-regions",
    "skeleton",
    "header-mask",
    "masks",
    "blends",
    "linearize",
    "represent-masks",
    "recipes",
    "sink-and-merge",
    "materialize",
    "unroll",
];

/// Whether the file is a plan that gives IR.
fn survives(file: &str) -> bool {
    let request = Request::new(file);
    let exploration = Exploration::new(&request);
    exploration.report(None, None);
    exploration.run(None, &RunRequest::default());
    match vectorize(&request) {
        Ok(result) => {
            print(&result.module).expect("the output is valid");
            let printed = print(file).expect("what can be finished can be printed");
            assert_eq!(
                vectorize(&Request::new(printed))
                    .map(|again| again.module)
                    .as_ref(),
                Ok(&result.module)
            );
            exploration.report(Some(Request::LAST), None);
            exploration.run(Some(Request::LAST), &RunRequest::default());
            true
        }
        Err(fault) => {
            assert!(fault.range.is_some(), "{fault} has no place");
            false
        }
    }
}

#[test]
fn no_edit_brings_the_engine_down() {
    const EDITS_OF_ONE_FILE: u64 = 10;
    let requests = [examples(), loops(&root().join("tests/traps"))].concat();
    let first = setting("VPLAN_SEED", 0);
    let count = setting("VPLAN_EDITS", 600);
    let mut accepted = 0;
    let mut failures = Vec::new();
    for seed in first..first + count / EDITS_OF_ONE_FILE {
        let mut rng = Rng::with_seed(seed);
        let exploration = Exploration::new(&rng.choice(&requests).unwrap().1);
        let Some(file) = exploration.plan_file(rng.choice(STEPS)) else {
            continue;
        };
        for _ in 0..EDITS_OF_ONE_FILE {
            let edited = mutate(&file, &mut rng);
            match catch_unwind(|| survives(&edited)) {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(_) => {
                    let path = format!(
                        "{}/edit-{seed}-{}.vplan",
                        env!("CARGO_TARGET_TMPDIR"),
                        failures.len()
                    );
                    std::fs::write(&path, edited).unwrap();
                    failures.push(path);
                }
            }
        }
    }
    println!("Of {count} edited plans, {accepted} gave IR.");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(
        10 * accepted > count && accepted < count,
        "{accepted} of {count} edits were accepted"
    );
}
