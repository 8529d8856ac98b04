//! Writes out what another machine needs to time a file: assembly, data, the harness and a script.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::build::{Builder, HARNESS, is_cpp, linker_flags};
use super::schedule::Schedule;
use crate::compiler::backend::{read_assembly, triple_of};
use crate::input::Input;
use crate::output::to_file;

const SCRIPT: &str = include_str!("run.sh");

/// Gives the folder's absolute path. No file of the user's is replaced.
pub fn make_folder(folder: &Path) -> Result<PathBuf> {
    let cannot = || format!("cannot make the folder {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot)?;
    if fs::read_dir(folder).with_context(cannot)?.next().is_some() {
        bail!(
            "--harness needs a new or an empty folder, and {} has files",
            folder.display()
        );
    }
    folder.canonicalize().with_context(cannot)
}

pub fn write(builder: &Builder, schedule: &mut Schedule, input: &Input, rounds: u32) -> Result<()> {
    let is_apple = triple_of(&builder.bench.scalar).is_some_and(|triple| triple.contains("apple"));
    let mut flags = linker_flags(input, is_apple);
    flags.extend(is_cpp(input).then_some(if is_apple { "-lc++" } else { "-lstdc++" }));
    let mut commands = Vec::new();
    for position in schedule.used() {
        let program = &mut schedule.programs[position];
        let files = builder.compile(program)?;
        for path in files.iter().map(|file| builder.folder.join(file)) {
            to_file(&path, read_assembly(&path, &builder.bench.scalar)?)?;
        }
        let words = ["build", &program.name]
            .into_iter()
            .chain(files.iter().map(String::as_str));
        commands.push(shlex::try_join(words.chain(flags.iter().copied()))?);
    }
    for (number, race) in schedule.races.iter().enumerate() {
        let Ok(workload) = race.workload else {
            continue;
        };
        let data = format!("{number}.data");
        to_file(&builder.folder.join(&data), &workload.data)?;
        let predicted = race
            .predicted
            .map(|it| format!("; predicted {it:.2}x"))
            .unwrap_or_default();
        let title = race.site.says(&format!("{}{predicted}", race.label));
        let programs = schedule
            .entrants(race)
            .into_iter()
            .map(|it| &schedule.programs[it].name)
            .join(" ");
        commands.push(format!(
            "race {} {} {data} {rounds} {programs}",
            shlex::try_quote(&title)?,
            race.kernel
        ));
    }
    to_file(&builder.folder.join("harness.c"), HARNESS)?;
    to_file(
        &builder.folder.join("run.sh"),
        SCRIPT.replacen("# SCHEDULE", &commands.join("\n"), 1),
    )
}
