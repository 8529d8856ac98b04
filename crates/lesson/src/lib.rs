//! Lessons: a loop, and pages of prose that each show one view of it. docs/lessons.md describes the format.

mod draft;
mod field;
mod mistakes;
mod name;
mod parse;
mod prose;
mod puzzle;
mod scene;

use std::collections::BTreeMap;

use vplan_engine::Request;

pub use mistakes::PANES;
pub use name::Name;
pub use parse::{Error, is_lesson};
pub use prose::{Paragraph, Span};
pub use puzzle::{Clue, Puzzle};
pub use scene::{Drawn, Evidence, LanesTab, Scene};

/// A lesson has C, IR or both, and at least one page.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    pub c: Option<String>,
    pub ir: Option<String>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub title: String,
    pub scene: Scene,
    pub prose: Vec<Paragraph>,
    /// The block or mask whose lanes the reader is asked to predict.
    pub predict: Option<Name>,
    /// Shown once the prediction has been marked.
    pub answer: Vec<Paragraph>,
    /// Of its heading, from 1.
    pub line: usize,
    /// The line that each field was last set on. A datum is `data NAME`.
    pub field_lines: BTreeMap<String, usize>,
}

impl Page {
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
