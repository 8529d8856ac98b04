//! `vplan check LESSON`: tries each page, so that its author learns what is wrong before the class does.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use vplan_lesson::{Answer, Ask, Exercise, Formula, Mark, Outcome, Page};

use super::{LessonFile, Workshop, compile_loop};
use crate::Status;
use crate::arguments::{Compiling, Subject};
use crate::output::{to_stderr, to_stdout};
use crate::summary::printable;

pub fn run(subject: &Subject) -> Result<Status> {
    let file = LessonFile::read(&subject.file)?;
    let compiling = &subject.compiling;
    let workshop = Workshop::new(&std::env::temp_dir(), compiling.compile_timeout)?;
    let mut compiled = BTreeMap::new();
    let mut faults = Vec::new();
    for page in &file.lesson.pages {
        if !file.lesson.is_course() || page.has_figure() || page.predict.is_some() {
            let c = page
                .c()
                .filter(|_| file.lesson.ir.is_none() || file.lesson.is_course());
            if let Some(c) = c.filter(|c| !compiled.contains_key(c)) {
                compiled.insert(
                    c,
                    compile_loop(c, compiling)
                        .with_context(|| file.place(page))?
                        .ir,
                );
            }
            let ir = c
                .map(|c| &compiled[c])
                .or(file.lesson.ir.as_ref())
                .context("the lesson has no loop")?;
            let mistakes = page.mistakes(&vplan_engine::explore(&page.request(ir)));
            faults.extend(mistakes.into_iter().map(|it| (it.line, it.message)));
        }
        match task(page, &workshop, compiling) {
            Ok(Some(report)) => drop(to_stdout(format!(
                "{}: {}\n",
                printable(&page.title),
                printable(&report)
            ))?),
            Ok(None) => {}
            Err(fault) => faults.push((page.line, format!("{fault:#}"))),
        }
    }
    faults.sort();
    faults.dedup();
    for (line, message) in &faults {
        to_stderr(&format!(
            "{}:{line}: {}",
            file.path.display(),
            printable(message)
        ));
    }
    let pages = file.lesson.pages.len();
    to_stdout(format!(
        "Pages: {pages}. Points: {}. Mistakes: {}.\n",
        file.lesson.points(),
        faults.len()
    ))?;
    Ok(if faults.is_empty() {
        Status::Done
    } else {
        Status::Declined
    })
}

/// What there is to say of an exercise.
fn task(page: &Page, workshop: &Workshop, compiling: &Compiling) -> Result<Option<String>> {
    match page.task.as_ref().map(|task| &task.ask) {
        Some(Ask::Code(own)) => return exercise(page, own, workshop, compiling).map(Some),
        Some(Ask::Formula(Some(text))) => {
            let usable = Formula::parse(text).and_then(|formula| formula.difference(&formula));
            usable
                .map_err(anyhow::Error::msg)
                .context("the formula of `expect` cannot be used")?;
        }
        Some(ask) if !ask.can_be_marked() => {
            bail!("the question has no `expect:`, so it cannot be marked")
        }
        _ => {}
    }
    Ok(None)
}

fn exercise(
    page: &Page,
    exercise: &Exercise,
    workshop: &Workshop,
    compiling: &Compiling,
) -> Result<String> {
    let loop_ir = workshop.loop_ir(page, compiling, true)?;
    let mark = |code: &String| workshop.mark(page, &Answer::Code(code.clone()), &loop_ir, 0);
    let starter = mark(&exercise.starter)?;
    ensure!(
        !starter.is_full,
        "the starter code earns all points as it is"
    );
    let mut report = match &exercise.solution {
        Some(code) => {
            let mark = mark(code)?;
            ensure!(
                mark.is_full,
                "the solution does not earn all points: it is {}. {}",
                standing(&mark),
                mark.remark
            );
            format!("the solution is {}.", standing(&mark))
        }
        None => "there is no `### Solution`, so nothing shows that the goals can be met.".into(),
    };
    report += &match page.solution(&loop_ir) {
        Ok(code) => {
            let mark = mark(&code)?;
            let cause = if mark.figures.is_none() {
                format!(" {}", mark.remark)
            } else {
                String::new()
            };
            format!(" The engine's is {}.{cause}", standing(&mark))
        }
        Err(cause) => format!(" The engine has none. {cause}"),
    };
    Ok(report)
}

fn standing(mark: &Mark) -> String {
    let words = match mark.outcome {
        Outcome::Unusable => "code that cannot be run",
        outcome => outcome.words(),
    };
    match mark.figures {
        Some(figures) => {
            let utilization = (100.0 * figures.utilization).floor();
            format!(
                "{words}, with {} operations ({} scalar) and {utilization}% utilization",
                figures.operations, figures.scalar
            )
        }
        None => words.into(),
    }
}
