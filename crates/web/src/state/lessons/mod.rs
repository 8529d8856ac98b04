//! The lesson that is open: its page, the view that the page sets, and its question.

mod bookmark;
mod review;
mod stage;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use serde::Deserialize;
use vplan_engine::data::Reference;
use vplan_engine::{Report, Request};
use vplan_lesson::{Lesson, Page, Puzzle};
use vplan_permalink::Source;

pub use bookmark::{Bookmark, Origin};

use super::code::{Code, Language};
use super::{Change, Mode, Notice, State, View};
use crate::same::Same;

/// An entry of `static/lessons/index.json`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Entry {
    pub name: String,
    pub revision: u32,
    pub title: String,
    pub summary: String,
}

/// An error is why the engine's worker died.
type Answer = Result<Same<Report>, String>;

#[derive(Clone, Default)]
pub struct Lessons {
    pub list: Rc<[Entry]>,
    pub open: Option<Rc<Lesson>>,
    /// The page's selection is a name, which has an id only once the engine has reported.
    selection_is_due: bool,
    /// What the name was found to stand for.
    selection: Option<Reference>,
    /// The engine's run of the last question.
    run: Option<(Rc<Request>, Answer)>,
    review: review::Review,
    /// Check was pressed with no lane on, and so marked nothing.
    pub lacks_guess: bool,
}

#[derive(Clone, Debug)]
pub enum LessonAction {
    Turn(usize),
    /// Sets the page's view again, and keeps the guess.
    Return,
    Close,
    ToggleGuess(usize),
    Mark,
    TryAgain,
    Ran(Rc<Request>, Answer),
}

impl Entry {
    pub fn view(&self) -> View {
        View::new(Source::lesson(&self.name, self.revision))
    }
}

impl State {
    pub fn lesson_page(&self) -> Option<(&Page, &Bookmark)> {
        let bookmark = self.view.page.lesson.as_ref()?;
        Some((
            self.lessons.open.as_ref()?.pages.get(bookmark.page)?,
            bookmark,
        ))
    }

    /// The lesson of the site that follows the one that is open.
    pub fn next_lesson(&self) -> Option<&Entry> {
        let Origin::Site { name, .. } = Origin::of(&self.view)? else {
            return None;
        };
        self.lessons
            .list
            .iter()
            .skip_while(|entry| entry.name != name)
            .nth(1)
    }

    /// The action that turns this many pages, if there is a page there.
    pub fn turn_by(&self, distance: isize) -> Option<LessonAction> {
        let page = self.lesson_page()?.1.page.checked_add_signed(distance)?;
        (page < self.lessons.open.as_ref()?.pages.len()).then_some(LessonAction::Turn(page))
    }

    /// Whether the loop is no longer the one that the lesson is about.
    pub fn has_left_lessons_loop(&self) -> bool {
        self.lessons
            .open
            .as_ref()
            .is_some_and(|lesson| match &lesson.c {
                Some(c) => self.code.as_ref().is_none_or(|code| *code.text != **c),
                None => lesson.ir.as_deref() != self.ir.as_deref(),
            })
    }

    /// What the engine has yet to run, for the page's question or else to review the lesson.
    pub fn wanted_lesson_run(&self) -> Option<Rc<Request>> {
        self.wanted_puzzle()
            .or_else(|| self.wanted_review())
            .map(Rc::new)
    }

    fn wanted_puzzle(&self) -> Option<Request> {
        let is_new = |request: &Request| {
            self.lessons
                .run
                .as_ref()
                .is_none_or(|(other, _)| **other != *request)
        };
        self.puzzle_request().filter(is_new)
    }

    pub fn puzzle(&self) -> Option<Result<Puzzle, String>> {
        let (page, _) = self.lesson_page()?;
        let subject = page.predict.as_ref()?;
        let request = self.puzzle_request()?;
        let (_, report) = self
            .lessons
            .run
            .as_ref()
            .filter(|(other, _)| **other == request)?;
        Some(
            report
                .clone()
                .and_then(|report| Puzzle::new(&page.scene, subject, &report)),
        )
    }

    /// The question is about the page's own view, wherever the reader has gone from there.
    fn puzzle_request(&self) -> Option<Request> {
        let (page, _) = self
            .lesson_page()
            .filter(|(page, _)| page.predict.is_some())?;
        Some(page.request(self.ir.as_deref().filter(|ir| !ir.is_empty())?))
    }

    pub(super) fn apply_to_lesson(&mut self, action: LessonAction) {
        if !matches!(action, LessonAction::Ran(..)) {
            self.lessons.lacks_guess =
                matches!(action, LessonAction::Mark) && self.is_guess_lacking();
        }
        let Some(bookmark) = &mut self.view.page.lesson else {
            return;
        };
        match action {
            LessonAction::Turn(page) => {
                *bookmark = Bookmark {
                    of: bookmark.of.take(),
                    page,
                    ..Bookmark::default()
                };
                self.set_scene();
                self.note(Change::Jump);
            }
            LessonAction::Return => {
                bookmark.own_view = false;
                self.set_scene();
                self.note(Change::Jump);
            }
            LessonAction::Close => self.close_lesson(),
            LessonAction::ToggleGuess(lane) => bookmark.guess = &bookmark.guess ^ &[lane].into(),
            LessonAction::Mark => bookmark.marked = !self.lessons.lacks_guess,
            LessonAction::TryAgain => (bookmark.marked, bookmark.guess) = Default::default(),
            LessonAction::Ran(request, report) => {
                self.review(&request, &report);
                if self.wanted_puzzle().as_ref() == Some(&*request) {
                    self.lessons.run = Some((request, report));
                }
            }
        }
    }

    /// No lane at all is a guess only where it is right. Otherwise it would be a way to look the answer up.
    fn is_guess_lacking(&self) -> bool {
        let is_empty = self
            .lesson_page()
            .is_some_and(|(_, it)| it.guess.is_empty());
        is_empty && !matches!(self.puzzle(), Some(Ok(puzzle)) if !puzzle.solution.contains(&true))
    }

    pub(super) fn open_lesson_file(&mut self, text: String) {
        match Lesson::parse(&text) {
            Ok(Lesson { c, ir, .. }) => {
                let mut view = match c {
                    Some(c) => Code::new(Language::C, &c).view(ir.as_deref()),
                    None => View::new(Source::Llvm(ir.unwrap_or_default())),
                };
                view.page.lesson = Some(Bookmark {
                    of: Some(Origin::Text(text)),
                    ..Bookmark::default()
                });
                self.open(view);
            }
            Err(error) => self.notify(Notice::Problem(format!(
                "The lesson was not opened: {error}."
            ))),
        }
    }

    /// A view has been opened, with this lesson or with none.
    pub(super) fn enter_lesson(&mut self, lesson: Option<Lesson>) {
        self.lessons.selection_is_due = false;
        self.lessons.selection = None;
        if self.lessons.open.as_deref() != lesson.as_ref() {
            self.lessons.review = review::Review::default();
        }
        self.lessons.open = lesson.map(Rc::new);
        let Some(lesson) = self.lessons.open.clone() else {
            return self.view.page.lesson = None;
        };
        let bookmark = self.view.page.lesson.get_or_insert_default();
        bookmark.page = bookmark.page.min(lesson.pages.len() - 1);
        match (
            bookmark.own_view,
            bookmark.own_options,
            &lesson.pages[bookmark.page].scene,
        ) {
            (_, true, _) => {}
            (true, _, scene) => self.view.take_options(scene),
            _ => self.set_scene(),
        }
        if self.view.page.mode == Mode::Embed {
            self.view.make_room();
        }
    }

    /// The source is about to change, and will no longer name the lesson.
    pub(super) fn keep_lesson(&mut self) {
        let origin = Origin::of(&self.view);
        if let Some(bookmark) = &mut self.view.page.lesson {
            bookmark.of = origin;
        }
    }

    /// Keeps what follows from the lesson and the view together up to date.
    pub(super) fn follow_lesson(&mut self) {
        let Some((page, bookmark)) = self.lesson_page() else {
            return self.view.page.lanes.is_withheld = false;
        };
        let is_asking = page.predict.is_some() && !bookmark.marked;
        let own_options = !self.view.has_options_of(&page.scene);
        let own_view =
            !self.view.shows(&page.scene) || self.view.selection != self.lessons.selection;
        // Until the page is turned: having no selection is a choice too, where the page has one.
        let own_view = own_view || bookmark.own_view;
        self.view.page.lanes.is_withheld = is_asking;
        if let Some(bookmark) = &mut self.view.page.lesson {
            bookmark.own_view = own_view;
            bookmark.own_options = own_options;
        }
    }

    /// Selects what the page names, as soon as that can be found. Says whether it did so now.
    pub(super) fn select_for_lesson(&mut self) -> bool {
        if !(self.lessons.selection_is_due && self.work.is_done() && !self.view.page.ir_is_stale) {
            return false;
        }
        self.lessons.selection_is_due = false;
        let Some(((page, _), frame)) = self.lesson_page().zip(self.frame()) else {
            return false;
        };
        let Some(name) = page.scene.selection.as_ref().or(page.predict.as_ref()) else {
            return false;
        };
        self.select(name.find(frame, page.scene.graph(frame)));
        self.lessons.selection = self.view.selection.clone();
        true
    }

    fn set_scene(&mut self) {
        let Some(scene) = self.lesson_page().map(|(page, _)| page.scene.clone()) else {
            return;
        };
        self.select(None);
        self.view.stage(&scene);
        self.view.page.lanes.refusal = None;
        self.lessons.selection_is_due = true;
        self.lessons.selection = None;
    }

    /// The loop stays, as the user's own.
    fn close_lesson(&mut self) {
        if let (Source::Lesson { .. }, Some(code)) = (&*self.view.source, &self.code) {
            self.view.source = code.view(self.ir.as_deref()).source;
        }
        self.view.page.lesson = None;
        self.lessons.open = None;
        self.note(Change::Jump);
    }
}
