//! Reads a lesson, and compiles its C.

pub mod check;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tempfile::TempDir;
use vplan_engine::{LANES_HEADER, MAX_SOURCE_BYTES, TargetName, decode_source};
use vplan_lesson::{Answer, Lesson, LoopIr, Mark, Outcome, Page, is_lesson};
use vplan_permalink::Compiled;

use crate::arguments::Compiling;
use crate::compiler::{Compiler, process};

const LOOP_FILE: &str = "loop.c";
const ANSWER_FILE: &str = "answer.c";

pub struct LessonFile {
    pub path: PathBuf,
    pub text: String,
    pub lesson: Lesson,
}

/// Whether the file starts as a lesson does. What can be read only once, such as a pipe, is left alone.
pub fn is_lesson_file(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(4096).read_to_end(&mut start))
            .is_ok()
        && is_lesson(&String::from_utf8_lossy(&start))
}

pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(decode_source(&bytes)
        .map_err(|fault| anyhow!(fault.message))?
        .to_owned())
}

impl LessonFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        let lesson = Lesson::parse(&text)
            .map_err(|error| anyhow!("{}:{}: {}", path.display(), error.line, error.message))?;
        Ok(Self {
            path: path.to_owned(),
            text,
            lesson,
        })
    }

    /// `FILE:LINE` of a page.
    pub fn place(&self, page: &Page) -> String {
        format!("{}:{}", self.path.display(), page.line)
    }
}

/// A lesson's loop, as the engine takes it.
pub fn compile_loop(c: &str, compiling: &Compiling) -> Result<Compiled> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    std::fs::write(folder.path().join(LOOP_FILE), c).context("cannot write a temporary file")?;
    let compiler = Compiler::new(Path::new(LOOP_FILE), compiling, TargetName::Generic)?
        .expect("the name is that of C");
    compiler.within(folder.path()).compile(c.as_bytes())
}

/// A folder in which clang compiles answers. They are never run natively.
pub struct Workshop {
    folder: TempDir,
    patience: Duration,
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

    /// The IR, or the mark of code that has none.
    fn compile(&self, page: &Page, code: &str) -> Result<Result<String, Box<Mark>>> {
        std::fs::write(self.folder.path().join(ANSWER_FILE), code)
            .context("cannot write a temporary file")?;
        let mut clang = Command::new("clang");
        clang
            .current_dir(self.folder.path())
            .args(page.answer_flags());
        clang.args([
            "-isystem",
            ".",
            "-w",
            "-fno-caret-diagnostics",
            "-fdebug-compilation-dir=.",
            ANSWER_FILE,
            "-o",
            "-",
        ]);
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
