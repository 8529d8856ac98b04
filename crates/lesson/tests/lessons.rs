//! Runs each lesson of the site through the engine, so that none can drift from it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use vplan_engine::data::{Change, Line, to_text};
use vplan_engine::lanes::{Lane, VerdictKind};
use vplan_engine::{Exploration, Options, Report, explore};
use vplan_lesson::{Block, Lesson, Name, Page, Puzzle, Scene, Span};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each lesson's name, contents and IR, with those of older revisions.
fn lessons() -> Vec<(String, Lesson, String)> {
    let folders =
        ["static/lessons", "static/lessons/old"].map(|folder| fs::read_dir(root().join(folder)));
    let paths = folders
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let lesson = Lesson::parse(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|it| panic!("{name}: {it}"));
        (
            name,
            lesson,
            fs::read_to_string(path.with_extension("ll")).unwrap(),
        )
    };
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "txt"))
        .map(read)
        .collect()
}

fn report(scene: &Scene, options: Options, ir: &str) -> Result<Report, String> {
    let mut request = scene.request(ir);
    request.options = options;
    let exploration = Exploration::new(&request);
    let step = scene.step.as_deref().ok_or("it names no step")?;
    exploration
        .find_step(step)
        .ok_or(format!("the loop has no step {step}"))?;
    let mut report = exploration.report(Some(step), None);
    report.run = exploration.run(Some(step), &scene.run());
    report
        .decision
        .as_ref()
        .ok_or(format!("the loop is declined: {:?}", report.diagnostics))?;
    Ok(report)
}

fn check_page(page: &Page, ir: &str) -> Result<(), String> {
    let require = |holds: bool, fault: String| if holds { Ok(()) } else { Err(fault) };
    let scene = &page.scene;
    let report = report(scene, scene.options.clone(), ir)?;
    if let Some(options) = scene.comparison() {
        self::report(scene, options, ir)?;
    }

    let frame = report.frame.as_ref().ok_or("it has no frame")?;
    if let Some(name) = &scene.selection {
        name.find(frame, scene.graph(frame))
            .ok_or(format!("there is no {name} to select"))?;
    }
    let run = report.run.as_ref().ok_or("it does not run")?;
    require(
        run.rejected_edits.is_empty(),
        format!("its data is refused: {:?}", run.rejected_edits),
    )?;
    // A page that leaves a safeguard out is there to show what goes wrong.
    let expected = if scene.options.without.is_empty() {
        VerdictKind::Same
    } else {
        VerdictKind::Different
    };
    require(
        run.verdict.kind == expected,
        format!("its run has this verdict: {}", run.verdict.message),
    )?;

    let shown = shown_text(&report);
    for span in page.prose.iter().chain(&page.answer).flat_map(Block::spans) {
        if let Span::Code(code) = span {
            require(
                !is_plan_word(code) || shown.contains(code),
                format!("it speaks of {code}, which is not there"),
            )?;
        }
    }
    let report = explore(&page.request(ir));
    let mistakes = page.mistakes(&report);
    require(mistakes.is_empty(), format!("{mistakes:?}"))?;
    let Some(subject) = &page.predict else {
        return Ok(());
    };
    let Puzzle {
        solution, clues, ..
    } = Puzzle::new(scene, subject, &report)?;
    require(
        solution.contains(&true) && solution.contains(&false),
        format!("its answer is {solution:?}"),
    )?;
    require(
        clues
            .iter()
            .all(|clue| !clue.lanes.contains(&"–".to_owned())),
        "a lane has no data".into(),
    )?;
    let on = solution
        .iter()
        .enumerate()
        .filter(|(_, is_on)| **is_on)
        .map(|(lane, _)| lane.to_string());
    let named = opening_numbers(page);
    require(
        named.is_empty() || named == on.collect::<Vec<_>>(),
        format!("the answer is {solution:?}, not {named:?}"),
    )
}

/// The plan, the scalar loop and the output.
fn shown_text(report: &Report) -> String {
    let frame = report.frame.as_ref().unwrap();
    to_text(&frame.text) + &to_text(&frame.output.as_ref().unwrap().lines)
}

/// A value, a block, an intrinsic or a kind of recipe, as opposed to a piece of C.
fn is_plan_word(code: &str) -> bool {
    let is_recipe = code.len() > 3 && code.chars().all(|it| it.is_ascii_uppercase() || it == '-');
    let is_mask = code.starts_with('m') && code[1..].starts_with(|it: char| it.is_ascii_digit());
    let is_of_source = is_mask || code.contains(" line ") || code.starts_with("where ");
    is_of_source || (!code.contains(' ') && (is_recipe || code.contains(['%', '.'])))
}

/// The lanes that an answer names, if it opens with a sentence such as "Lanes 0 and 3."
fn opening_numbers(page: &Page) -> Vec<String> {
    let Some(Span::Text(text)) = page.answer.first().and_then(|block| block.spans().next()) else {
        return Vec::new();
    };
    let sentence = text
        .strip_prefix("Lane")
        .and_then(|rest| rest.split('.').next())
        .unwrap_or_default();
    sentence
        .split(|it: char| !it.is_ascii_digit())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_page_shows_what_it_speaks_of() {
    let lessons = lessons();
    let mut faults = Vec::new();
    for (name, lesson, ir) in &lessons {
        assert!(
            lesson.pages.iter().any(|page| page.predict.is_some()),
            "{name} has no question"
        );
        for page in &lesson.pages {
            faults.extend(
                check_page(page, ir)
                    .err()
                    .map(|fault| format!("{name}, \"{}\": {fault}", page.title)),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(lessons.len() >= 19);
}

#[test]
fn a_lesson_of_the_first_format_still_plays() {
    let lesson = Lesson::parse(include_str!("../../../tests/lessons/format-1.txt")).unwrap();
    let checks: Vec<_> = lesson
        .pages
        .iter()
        .map(|page| check_page(page, lesson.ir.as_ref().unwrap()))
        .collect();
    assert_eq!(checks, [Ok(()), Ok(()), Ok(())]);
}

/// The report of a page, and that of the configuration that it compares.
fn reports(name: &str, title: &str) -> (Report, Option<Report>) {
    let (_, lesson, ir) = lessons().into_iter().find(|it| it.0 == name).unwrap();
    let scene = &lesson
        .pages
        .iter()
        .find(|page| page.title == title)
        .unwrap()
        .scene;
    (
        report(scene, scene.options.clone(), &ir).unwrap(),
        scene.comparison().map(|it| report(scene, it, &ir).unwrap()),
    )
}

#[test]
fn what_a_page_calls_a_saving_is_one_and_a_loss_too() {
    let count = |report: Report| report.run.unwrap().operations.plan;
    let saving = |name, title| {
        let (first, second) = reports(name, title);
        count(first) as i64 - count(second.unwrap()) as i64
    };
    assert!(saving("combine", "Forced, it is a loss") < 0);
    assert!(saving("keep-uniform", "What it saves") > 0);
    assert!(saving("skip-empty", "On sorted data it pays") > 0);
    assert!(saving("skip-empty", "On mixed data it does not") < 0);
}

#[test]
fn the_figures_in_the_prose_are_the_engines() {
    let run = |name, title| reports(name, title).0.run.unwrap();
    let verdict = run("cse", "Leave the check out").verdict;
    assert_eq!(verdict.lane, Some(0));
    assert!(
        verdict
            .message
            .contains("poison in y[0], where the scalar loop leaves 5"),
        "{}",
        verdict.message
    );
    let diff = reports("combine", "Equal masks save").0.frame.unwrap().diff;
    let is_arithmetic = |line: &&Line| {
        ["= add", "= sub", "BLEND"]
            .iter()
            .any(|it| line.to_string().contains(it))
    };
    let count = |change| {
        diff.iter()
            .filter(is_arithmetic)
            .filter(|line| line.change == Some(change))
            .count()
    };
    assert_eq!((count(Change::Removed), count(Change::Added)), (5, 3));
    let live = reports("divergent-loops", "Again, while any is left").0;
    let frame = live.frame.as_ref().unwrap();
    let lanes = &live.run.as_ref().unwrap().values
        [&Name::parse("%live").find(frame, frame.graph()).unwrap()];
    assert_eq!(*lanes, [true, true, false, false].map(Lane::Bit));
    let blocks = run("divergent-loops", "The slowest lane sets the pace")
        .utilization
        .blocks;
    assert!(
        blocks
            .iter()
            .any(|block| (block.active, block.total) == (29, 80)),
        "{blocks:?}"
    );
}

#[test]
fn the_ir_and_the_index_are_in_step_with_the_lessons() {
    let output = Command::new(root().join("tests/conformance/lessons.py"))
        .arg("check")
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
}
