//! What the view needs from clang's worker, and what that has answered.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;

use super::{Code, Language, Message, flags, messages};
use crate::same::Same;
use crate::state::{State, llvm};

/// One run of clang.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub language: Language,
    pub flags: String,
    pub text: Rc<str>,
    /// It tries a remedy, and the view does not depend on it.
    pub is_trial: bool,
}

#[derive(Debug, Deserialize)]
pub struct Compilation {
    /// `None` if clang wrote none.
    pub output: Option<String>,
    /// What it printed.
    pub log: String,
}

/// An error says why clang could not be run.
type Outcome = Result<Same<Compilation>, String>;

#[derive(Clone, Default)]
pub struct Clang {
    /// How much of clang has been loaded, in percent, while it is being loaded.
    pub progress: Option<u32>,
    /// The user has cancelled the download, which then waits until they ask for it.
    pub is_paused: bool,
    pub is_running: bool,
    /// The latest of each language, and the latest trial.
    outcomes: Vec<(Job, Outcome)>,
}

#[derive(Clone, Debug)]
pub enum ClangAction {
    Started,
    Loaded(u32),
    Finished(Job, Outcome),
    Cancel,
    Resume,
}

impl Job {
    pub fn of(code: &Code) -> Self {
        Self {
            language: code.language,
            flags: format!("{} {}", flags::fixed(code.language), code.flags),
            text: code.text.clone(),
            is_trial: false,
        }
    }

    /// See glue/workers/clang/clang-worker.ts. `header` is the text of lanes.h, for code that includes it.
    pub fn question(&self, header: Option<&str>) -> String {
        let (command, file, text) = match self.language {
            Language::C | Language::Rust => ("clang", "loop.c", self.text.to_string()),
            Language::Cpp => ("clang++", "loop.cpp", self.text.to_string()),
            Language::Llvm => ("clang", "loop.ll", llvm::without_target(&self.text)),
        };
        let flags: Vec<_> = self.flags.split_whitespace().collect();
        json!({ "command": command, "flags": flags, "file": file, "text": text, "header": header })
            .to_string()
    }
}

impl Clang {
    pub fn compilation(&self, job: &Job) -> Option<&Same<Compilation>> {
        self.outcome(job)?.as_ref().ok()
    }

    fn outcome(&self, job: &Job) -> Option<&Outcome> {
        self.outcomes
            .iter()
            .find(|(other, _)| other == job)
            .map(|(_, outcome)| outcome)
    }

    pub fn apply(&mut self, action: ClangAction) {
        match action {
            ClangAction::Started => self.is_running = true,
            ClangAction::Loaded(percent) => self.progress = Some(percent),
            ClangAction::Finished(job, outcome) => {
                self.is_running = false;
                self.progress = None;
                self.outcomes.retain(|(other, _)| {
                    (other.language, other.is_trial) != (job.language, job.is_trial)
                });
                self.outcomes.push((job, outcome));
            }
            ClangAction::Cancel => self.is_paused = true,
            ClangAction::Resume => self.resume(),
        }
    }

    pub fn resume(&mut self) {
        self.is_paused = false;
        self.outcomes.retain(|(_, outcome)| outcome.is_ok());
    }

    pub fn has_run(&self) -> bool {
        self.outcomes.iter().any(|(_, outcome)| outcome.is_ok())
    }

    pub fn has_failed(&self) -> bool {
        self.outcomes.iter().any(|(_, outcome)| outcome.is_err())
    }
}

impl State {
    /// The job that the view depends on, whether it has been run or not.
    pub fn needed_job(&self) -> Option<Job> {
        self.compile_job()
            .filter(|_| self.view.page.ir_is_stale)
            .or_else(|| self.llvm_job())
    }

    pub fn wanted_job(&self) -> Option<Job> {
        self.needed_job()
            .filter(|job| !self.clang.is_paused && self.clang.outcome(job).is_none())
    }

    /// What clang is to do next: first what the view needs, and then trials.
    pub fn next_job(&self) -> Option<Job> {
        let trial = || {
            self.trial_job()
                .filter(|job| self.clang.outcome(job).is_none())
        };
        self.wanted_job().or_else(trial)
    }

    /// Whether IR for the code is on its way.
    pub fn is_compiling(&self) -> bool {
        self.view.page.ir_is_stale && self.compile_job().is_some() && self.wanted_job().is_some()
    }

    /// Why clang could not be run for this view.
    pub fn clang_failure(&self) -> Option<&str> {
        self.clang
            .outcome(&self.needed_job()?)?
            .as_ref()
            .err()
            .map(String::as_str)
    }

    /// Clang's errors and warnings about the code as it is now.
    pub fn clang_messages(&self) -> Vec<Message> {
        let read = |job: Job| Some(messages::read(self.clang.compilation(&job)?, &job.text));
        self.compile_job().and_then(read).unwrap_or_default()
    }

    /// Makes clang's output the IR, once there is some for the code as it is now.
    pub(in crate::state) fn adopt_compilation(&mut self) {
        let job = self.compile_job().filter(|_| self.view.page.ir_is_stale);
        let compilation = job.and_then(|job| self.clang.compilation(&job).cloned());
        if let Some(ir) = compilation
            .as_ref()
            .and_then(|compilation| compilation.output.as_ref())
        {
            self.set_ir(ir);
        }
    }

    fn compile_job(&self) -> Option<Job> {
        let code = self
            .code
            .as_ref()
            .filter(|code| !code.text.trim().is_empty() && code.language != Language::Rust)?;
        Some(Job::of(code))
    }
}
