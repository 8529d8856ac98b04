//! The course that is open, and the reader's work on it. It has no DOM.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use vplan_lesson::{Answer, Lesson, Mark, Page, Submission};
use vplan_permalink::{CourseLink, CourseSource};

use crate::same::Same;

pub struct Course {
    pub lesson: Lesson,
    /// If the lesson is graded, neither this nor `source` has its answers.
    pub text: String,
    pub source: CourseSource,
}

/// What the browser keeps. It holds no marks: they are worked out again, as `vplan grade` does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub submission: Submission,
    /// How many hints are on show, by the title of the page.
    #[serde(default)]
    pub hints: BTreeMap<String, usize>,
    #[serde(default)]
    pub page: usize,
}

/// A change to the progress. It is made to what is stored too, so that two tabs lose nothing of each other's.
#[derive(Clone, Debug)]
pub enum Change {
    Turn(usize),
    Name(String),
    Answer(String, Option<Answer>),
    Hint(String),
    /// Takes over the answers of a submission.
    Adopt(Submission),
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub course: Same<Course>,
    pub progress: Progress,
    /// The work came from a submission, and the reader's own is not touched.
    pub is_visit: bool,
    /// The latest for each page, with what it is of. An error is why nothing could be marked.
    marks: BTreeMap<usize, (Attempt, Marked)>,
}

pub type Marked = Result<Rc<Mark>, String>;

/// An answer that is to be marked.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub page: usize,
    pub answer: Answer,
    pub seed: u32,
}

impl Course {
    pub fn new(text: &str, source: CourseSource) -> Result<Self, String> {
        let parse = |text| Lesson::parse(text).map_err(|error| error.to_string());
        let text = parse(text)?.for_students(text);
        let source = match source {
            CourseSource::Text(_) => CourseSource::Text(text.clone()),
            site => site,
        };
        Ok(Self {
            lesson: Lesson::parse(&text).map_err(|error| error.to_string())?,
            text,
            source,
        })
    }
}

impl Progress {
    pub fn new(submission: Submission) -> Self {
        Self {
            submission,
            hints: BTreeMap::new(),
            page: 0,
        }
    }

    pub fn apply(&mut self, change: Change) {
        let submission = &mut self.submission;
        match change {
            Change::Turn(page) => self.page = page,
            Change::Name(name) => submission.student = name,
            Change::Answer(title, Some(answer)) => drop(submission.answers.insert(title, answer)),
            Change::Answer(title, None) => drop(submission.answers.remove(&title)),
            Change::Hint(title) => *self.hints.entry(title).or_default() += 1,
            Change::Adopt(other) => {
                submission.student = other.student;
                submission.answers.extend(other.answers);
            }
        }
    }
}

impl State {
    pub fn new(course: Same<Course>, progress: Progress, is_visit: bool) -> Self {
        Self {
            course,
            progress,
            is_visit,
            marks: BTreeMap::new(),
        }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.course.lesson
    }

    /// One past the last page is the summary.
    pub fn index(&self) -> usize {
        self.progress.page.min(self.lesson().pages.len())
    }

    pub fn seed(&self) -> u32 {
        self.progress.submission.seed(self.lesson())
    }

    pub fn lacks_name(&self) -> bool {
        self.lesson().is_graded && self.progress.submission.student.trim().is_empty()
    }

    pub fn answer(&self, page: &Page) -> Option<&Answer> {
        self.progress.submission.answers.get(&page.title)
    }

    /// Graded work is marked by the teacher, but for its code, whose verdict is no answer.
    pub fn shows_mark(&self, page: &Page) -> bool {
        page.task.is_some() && (!self.lesson().is_graded || page.exercise().is_some())
    }

    /// On the current page, starter code is tried too, so that its lanes are on show.
    pub fn attempt(&self, index: usize) -> Option<Attempt> {
        let page = self
            .lesson()
            .pages
            .get(index)
            .filter(|page| self.shows_mark(page))?;
        let starter = || {
            Some(Answer::Code(
                page.exercise()
                    .filter(|_| index == self.index())?
                    .starter
                    .clone(),
            ))
        };
        let answer = self.answer(page).cloned().or_else(starter)?;
        Some(Attempt {
            page: index,
            answer,
            seed: self.seed(),
        })
    }

    /// What is to be marked next.
    pub fn unmarked(&self) -> Option<Attempt> {
        let pages = [self.index()]
            .into_iter()
            .chain(0..self.lesson().pages.len());
        pages
            .filter(|&index| self.mark(index).is_none())
            .find_map(|index| self.attempt(index))
    }

    /// Of the page's present attempt.
    pub fn mark(&self, index: usize) -> Option<&Marked> {
        let (attempt, mark) = self.latest_mark(index)?;
        (Some(attempt) == self.attempt(index).as_ref()).then_some(mark)
    }

    /// It may be of an earlier answer.
    pub fn latest_mark(&self, index: usize) -> Option<&(Attempt, Marked)> {
        self.marks.get(&index)
    }

    /// Of the reader's own answer, and so not of starter code.
    pub fn earned(&self, index: usize) -> Option<&Mark> {
        self.answer(&self.lesson().pages[index])?;
        self.mark(index)?.as_deref().ok()
    }

    pub fn note_mark(&mut self, attempt: Attempt, mark: Marked) {
        self.marks.insert(attempt.page, (attempt, mark));
    }

    pub fn forget_failures(&mut self) {
        self.marks.retain(|_, (_, mark)| mark.is_ok());
    }

    /// The points so far, and all that there are.
    pub fn score(&self) -> (f64, u32) {
        let marks = (0..self.lesson().pages.len()).filter_map(|index| self.earned(index));
        (
            marks.fold(0.0, |sum, mark| sum + mark.points),
            self.lesson().points(),
        )
    }

    /// The fragment of the current page, with the answers or without.
    pub fn link(&self, with_answers: bool) -> Result<String, String> {
        let mut link = CourseLink::new(self.course.source.clone());
        link.page = Some(self.index());
        link.submission = serde_json::to_value(&self.progress.submission)
            .ok()
            .filter(|_| with_answers);
        link.encode().map_err(|error| error.to_string())
    }
}
