//! Lessons: a loop, and pages of prose that each show one view of it. docs/lessons.md describes the format.

mod draft;
mod exercise;
mod field;
mod formula;
mod mark;
mod mistakes;
mod name;
mod page;
mod parse;
mod prose;
mod puzzle;
mod scene;
mod submission;
mod task;

use std::collections::BTreeMap;
use std::ops::Range;

use vplan_engine::Request;

pub use exercise::Figures;
pub use formula::Formula;
pub use mark::{LoopIr, Mark, Outcome};
pub use mistakes::PANES;
pub use name::Name;
pub use parse::{Error, is_lesson};
pub use prose::{Block, Prose, Span};
pub use puzzle::{Clue, Puzzle};
pub use scene::{Drawn, Evidence, LanesTab, Scene};
pub use submission::{Answer, Submission};
pub use task::{Ask, Exercise, Expected, Goal, Task};

/// A lesson has at least one page. It has C, IR or both, unless it is a course, whose pages may bring their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    pub c: Option<String>,
    pub ir: Option<String>,
    /// No answer is shown, and the data of its questions differs from student to student.
    pub is_graded: bool,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub title: String,
    pub scene: Scene,
    pub prose: Prose,
    /// The block or mask whose lanes the reader is asked to predict.
    pub predict: Option<Name>,
    /// Only the pages of a course have one.
    pub task: Option<Task>,
    /// Shown once the question has been marked.
    pub answer: Prose,
    /// Of its heading, from 1.
    pub line: usize,
    /// The line that each field was last set on. A datum is `data NAME`.
    pub field_lines: BTreeMap<String, usize>,
    /// The lines that give the answer away.
    pub secret_lines: Vec<Range<usize>>,
}

impl Lesson {
    /// Whether it has tasks that earn points. Such a lesson is played by a page of its own.
    pub fn is_course(&self) -> bool {
        self.is_graded || self.pages.iter().any(|page| page.task.is_some())
    }

    pub fn tasks(&self) -> impl Iterator<Item = (&Page, &Task)> {
        self.pages
            .iter()
            .filter_map(|page| Some((page, page.task.as_ref()?)))
    }

    pub fn points(&self) -> u32 {
        self.tasks().map(|(_, task)| task.points).sum()
    }

    /// The lesson's `text` as a link may hold it: if it is graded, without its answers and solutions.
    pub fn for_students(&self, text: &str) -> String {
        if !self.is_graded {
            return text.to_owned();
        }
        let mut lines: Vec<_> = text.lines().map(Some).collect();
        for secret in self.pages.iter().flat_map(|page| &page.secret_lines) {
            lines[secret.start - 1..secret.end - 1].fill(None);
        }
        lines
            .into_iter()
            .flatten()
            .flat_map(|line| [line, "\n"])
            .collect()
    }
}

impl Page {
    /// The page's own loop, or else the lesson's.
    pub fn c(&self) -> Option<&str> {
        Some(&self.scene.code.as_ref()?.text)
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        match &self.task.as_ref()?.ask {
            Ask::Code(exercise) => Some(exercise),
            _ => None,
        }
    }

    /// Whether a course shows the explorer beside this page.
    pub fn has_figure(&self) -> bool {
        self.task.is_none() && self.scene.step.is_some()
    }

    /// What to ask the engine for this page's view of `ir`, with its lanes and all that its question needs.
    pub fn request(&self, ir: &str) -> Request {
        let mut request = self.scene.request(ir);
        request
            .run
            .iter_mut()
            .for_each(|run| run.premises = self.predict.is_some());
        request
    }
}
