//! Compiles the answers to exercises.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use tempfile::TempDir;
use vplan_engine::LANES_HEADER;
use vplan_lesson::{Answer, LoopIr, Mark, Outcome, Page};

use super::compile_loop;
use crate::arguments::Compiling;
use crate::compiler::process;

const ANSWER_FILE: &str = "answer.c";
/// The start of the first line of a module, as clang prints it.
const MODULE_START: &str = "; ModuleID = ";

/// A folder in which clang compiles answers. They are never run natively.
pub struct Workshop {
    folder: TempDir,
    patience: Duration,
    /// The IR of code that was compiled ahead, by the flags and the code.
    ready: HashMap<(Vec<String>, String), String>,
}

impl Workshop {
    /// The folder is made within `parent`.
    pub fn new(parent: &Path, compile_timeout: u32) -> Result<Self> {
        let folder = tempfile::tempdir_in(parent).context("cannot make a temporary folder")?;
        std::fs::write(folder.path().join("lanes.h"), LANES_HEADER)
            .context("cannot write a temporary file")?;
        Ok(Self {
            folder,
            patience: Duration::from_secs(compile_timeout.into()),
            ready: HashMap::new(),
        })
    }

    /// What marking the page needs. With `for_engine`, an exercise's loop is compiled for the engine too.
    pub fn loop_ir(&self, page: &Page, compiling: &Compiling, for_engine: bool) -> Result<LoopIr> {
        let c = page.c().unwrap_or_default();
        let mut loop_ir = LoopIr::default();
        if page.exercise().is_some() {
            let compiled = self.compile(page, c)?;
            loop_ir.reference =
                compiled.map_err(|mark| anyhow!("the loop does not compile. {}", mark.remark))?;
        }
        if page.predict.is_some()
            || page
                .exercise()
                .is_some_and(|it| for_engine || it.needs_engine())
        {
            loop_ir.to_vectorize = compile_loop(c, compiling)?.ir;
        }
        Ok(loop_ir)
    }

    /// An error is the lesson's or the machine's, and not the answer's.
    pub fn mark(&self, page: &Page, answer: &Answer, loop_ir: &LoopIr, seed: u32) -> Result<Mark> {
        let compiled = match answer {
            Answer::Code(code) if page.exercise().is_some() => self.compile(page, code)?,
            _ => Ok(String::new()),
        };
        match compiled {
            Ok(ir) => page
                .mark(answer, &ir, loop_ir, seed)
                .map_err(anyhow::Error::msg),
            Err(mark) => Ok(*mark),
        }
    }

    /// Clang takes longer to start than to compile an answer, so those with the same flags share one run. If that fails,
    /// each is left to be compiled by itself, which tells whose fault it is.
    pub fn compile_ahead<'a>(
        &mut self,
        answers: impl Iterator<Item = (&'a Page, &'a Answer)>,
    ) -> Result<()> {
        let codes = answers.filter_map(|(page, answer)| match answer {
            Answer::Code(code) if page.exercise().is_some() => Some((page.answer_flags(), code)),
            _ => None,
        });
        for (flags, codes) in codes.into_group_map() {
            let mut clang = self.clang(&flags);
            for (index, code) in codes.iter().enumerate() {
                let file = format!("{index}/{ANSWER_FILE}");
                self.write(&file, code)?;
                // The driver would start a process for each file, and names its own last.
                clang
                    .args((index + 1 < codes.len()).then_some("-Xclang"))
                    .arg(file);
                clang.arg(format!("-fdebug-prefix-map={index}/="));
            }
            let finished = process::run(&mut clang, self.patience)
                .context("cannot run the `clang` on PATH")?;
            let output = finished
                .filter(|it| it.status.success())
                .map(|it| it.stdout)
                .unwrap_or_default();
            let modules = split_modules(&String::from_utf8_lossy(&output));
            if modules.len() == codes.len() {
                let keys = codes.into_iter().map(|code| (flags.clone(), code.clone()));
                self.ready.extend(keys.zip(modules));
            }
        }
        Ok(())
    }

    fn write(&self, file: &str, code: &str) -> Result<()> {
        let path = self.folder.path().join(file);
        let folder = path.parent().expect("it is in the workshop");
        let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, code));
        written.context("cannot write a temporary file")
    }

    fn clang(&self, flags: &[String]) -> Command {
        let mut clang = Command::new("clang");
        clang.current_dir(self.folder.path()).args(flags);
        clang.args([
            "-isystem",
            ".",
            "-w",
            "-fno-caret-diagnostics",
            "-fdebug-compilation-dir=.",
            "-o",
            "-",
        ]);
        clang
    }

    /// The IR, or the mark of code that has none.
    fn compile(&self, page: &Page, code: &str) -> Result<Result<String, Box<Mark>>> {
        let flags = page.answer_flags();
        if let Some(ir) = self.ready.get(&(flags.clone(), code.to_owned())) {
            return Ok(Ok(ir.clone()));
        }
        self.write(ANSWER_FILE, code)?;
        let mut clang = self.clang(&flags);
        clang.arg(ANSWER_FILE);
        let Some(finished) =
            process::run(&mut clang, self.patience).context("cannot run the `clang` on PATH")?
        else {
            let remark = format!(
                "Clang did not finish compiling it in {} s.",
                self.patience.as_secs()
            );
            return Ok(Err(Mark::new(Outcome::Unusable, remark).into()));
        };
        if finished.status.success() {
            return Ok(Ok(String::from_utf8_lossy(&finished.stdout).into_owned()));
        }
        let first = finished
            .stderr
            .lines()
            .find_map(|line| line.split_once("error: "));
        let (place, error) = first.unwrap_or(("", "clang has crashed"));
        if place.contains("lanes.h") && error.contains("needs clang") {
            bail!("the `clang` on PATH is too old: {error}");
        }
        let line = place
            .strip_prefix(ANSWER_FILE)
            .and_then(|rest| rest.split(':').nth(1)?.parse().ok());
        Ok(Err(Mark::does_not_compile(line, error).into()))
    }
}

fn split_modules(output: &str) -> Vec<String> {
    let mut modules: Vec<String> = Vec::new();
    for line in output.split_inclusive('\n') {
        match modules.last_mut() {
            Some(module) if !line.starts_with(MODULE_START) => module.push_str(line),
            _ => modules.push(line.to_owned()),
        }
    }
    modules
}
