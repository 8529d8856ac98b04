//! Lessons: a loop, and pages of prose that each show one view of it. docs/lessons.md describes the format.

mod field;
mod name;
mod parse;
mod prose;
mod puzzle;
mod scene;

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
}
