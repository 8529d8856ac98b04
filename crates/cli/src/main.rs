//! The `vplan` command.

mod against;
mod arguments;
mod bench;
mod check;
mod compiler;
mod data;
mod fix;
mod flags;
mod grade;
mod input;
mod jobs;
mod lesson;
mod link;
mod messages;
mod native;
mod output;
mod remedies;
mod replace;
mod report;
mod steps;
mod summary;
mod vectorize;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use input::Input;

/// The engine makes many small objects, and glibc's allocator took a fifth of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended that could read its input. One that could not is an error, and exits with 2.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    Declined = 1,
}

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            output::to_stderr(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Vectorize {
            subject,
            output,
            emit,
            jobs,
        } => vectorize::run(&subject, output.as_deref(), emit, jobs),
        Command::Bench { subject, benching } => bench::run(subject, &benching),
        Command::Check { subject, .. } if lesson::is_lesson_file(&subject.file) => {
            lesson::check::run(&subject)
        }
        Command::Link { subject, base, .. } if lesson::is_lesson_file(&subject.file) => {
            link::to_lesson(&subject, &base)
        }
        Command::Grade(grading) => grade::run(&grading),
        Command::GradeOne { folder, submission } => grade::mark_one(&folder, &submission),
        Command::Fix { subject, output } => fix::run(&subject, output.as_deref()),
        Command::Steps { subject, showing } => steps::run(&subject, &showing),
        Command::Link {
            subject,
            step,
            notation,
            base,
        } => link::run(&subject, step, notation.map(Into::into), &base),
        Command::Header => {
            output::to_stdout(vplan_engine::LANES_HEADER)?;
            Ok(Status::Done)
        }
        Command::Check { subject, checking } => check::run(&subject, &checking),
        Command::Report {
            format,
            subject,
            more,
            jobs,
        } => report::run(&subject, &more, format, jobs),
        Command::Print { subject } => {
            let input = Input::read(&subject)?;
            if subject.function.is_some() || subject.header.is_some() {
                input.require_loop()?;
            }
            output::to_stdout(
                &vplan_engine::print(&input.request.source).map_err(|fault| input.error(&fault))?,
            )?;
            Ok(Status::Done)
        }
    }
}
