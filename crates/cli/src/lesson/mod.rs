//! Reads a lesson, and compiles its C.

pub mod check;
mod workshop;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use vplan_engine::{MAX_SOURCE_BYTES, TargetName, decode_source};
use vplan_lesson::{Lesson, Page, is_lesson};
use vplan_permalink::Compiled;

pub use self::workshop::Workshop;
use crate::arguments::Compiling;
use crate::compiler::Compiler;

const LOOP_FILE: &str = "loop.c";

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
