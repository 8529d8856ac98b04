//! Runs each lesson of the site through the engine, so that none can drift from it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use vplan_engine::lanes::VerdictKind;
use vplan_engine::{Exploration, Report, to_text};
use vplan_lesson::{Lesson, Page, Puzzle, Span};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each lesson's name, contents and IR, with those of older revisions.
fn lessons() -> Vec<(String, Lesson, String)> {
    let folders = ["static/lessons", "static/lessons/old"].map(|folder| fs::read_dir(root().join(folder)));
    let paths = folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let lesson = Lesson::parse(&fs::read_to_string(&path).unwrap()).unwrap_or_else(|it| panic!("{name}: {it}"));
        (name, lesson, fs::read_to_string(path.with_extension("ll")).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|it| it == "txt")).map(read).collect()
}

fn check_page(page: &Page, ir: &str) -> Result<(), String> {
    let require = |holds: bool, fault: String| if holds { Ok(()) } else { Err(fault) };
    let (scene, request) = (&page.scene, page.scene.request(ir));
    let exploration = Exploration::new(&request);
    let step = scene.step.as_deref().ok_or("it names no step")?;
    exploration.find_step(step).ok_or(format!("the loop has no step {step}"))?;
    let mut report = exploration.report(Some(step), None);
    report.run = exploration.run(Some(step), &scene.run());
    require(report.decision.is_some(), format!("the loop is declined: {:?}", report.diagnostics))?;

    let frame = report.frame.as_ref().ok_or("it has no frame")?;
    if let Some(name) = &scene.selection {
        name.find(frame, scene.graph(frame)).ok_or(format!("there is no {name} to select"))?;
    }
    let run = report.run.as_ref().ok_or("it does not run")?;
    require(run.rejected_edits.is_empty(), format!("its data is refused: {:?}", run.rejected_edits))?;
    // A page that leaves a safeguard out is there to show what goes wrong.
    let expected = if scene.options.without.is_empty() { VerdictKind::Same } else { VerdictKind::Different };
    require(run.verdict.kind == expected, format!("its run has this verdict: {}", run.verdict.message))?;

    let shown = shown_text(&report);
    for span in page.prose.iter().chain(&page.answer).flatten() {
        if let Span::Code(code) = span {
            require(!is_plan_word(code) || shown.contains(code), format!("it speaks of {code}, which is not there"))?;
        }
    }
    let Some(subject) = &page.predict else { return Ok(()) };
    let Puzzle { solution, clues, .. } = Puzzle::new(scene, subject, &report)?;
    require(solution.contains(&true) && solution.contains(&false), format!("its answer is {solution:?}"))?;
    require(clues.iter().all(|clue| !clue.lanes.contains(&"?".to_owned())), "a lane has no data".into())?;
    let on = solution.iter().enumerate().filter(|(_, is_on)| **is_on).map(|(lane, _)| lane.to_string());
    let named = opening_numbers(page);
    require(named.is_empty() || named == on.collect::<Vec<_>>(), format!("the answer is {solution:?}, not {named:?}"))
}

/// The plan, the scalar loop and the output.
fn shown_text(report: &Report) -> String {
    let frame = report.frame.as_ref().unwrap();
    to_text(&frame.text) + &to_text(&frame.output.as_ref().unwrap().lines)
}

/// A value, a block, an intrinsic or a kind of recipe, as opposed to a piece of C.
fn is_plan_word(code: &str) -> bool {
    let is_recipe = code.len() > 3 && code.chars().all(|it| it.is_ascii_uppercase() || it == '-');
    !code.contains(' ') && (is_recipe || code.contains(['%', '.']))
}

/// The lanes that an answer names, if it opens with a sentence such as "Lanes 0 and 3."
fn opening_numbers(page: &Page) -> Vec<String> {
    let Some(Span::Text(text)) = page.answer.first().and_then(|spans| spans.first()) else { return Vec::new() };
    let sentence = text.strip_prefix("Lane").and_then(|rest| rest.split('.').next()).unwrap_or_default();
    sentence.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

#[test]
fn each_page_shows_what_it_speaks_of() {
    let (lessons, mut faults) = (lessons(), Vec::new());
    for (name, lesson, ir) in &lessons {
        assert!(lesson.pages.iter().any(|page| page.predict.is_some()), "{name} has no question");
        for page in &lesson.pages {
            faults.extend(check_page(page, ir).err().map(|fault| format!("{name}, \"{}\": {fault}", page.title)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(lessons.len() >= 12);
}

#[test]
fn the_ir_and_the_index_are_in_step_with_the_lessons() {
    let output = Command::new(root().join("tests/conformance/lessons.py")).arg("check").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
