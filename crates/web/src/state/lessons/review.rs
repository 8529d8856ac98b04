//! Has the engine try each page of a lesson from a file, so that its author learns at once what is wrong with it.
//! The site's own lessons are tried by the tests.

use vplan_engine::Request;
use vplan_engine::order::Order;
use vplan_lesson::{Error, Page};

use super::{Answer, Origin};
use crate::state::State;

#[derive(Clone, Default)]
pub struct Review {
    pages_done: usize,
    /// By line.
    mistakes: Vec<Error>,
}

impl State {
    pub fn lesson_mistakes(&self) -> &[Error] {
        &self.lessons.review.mistakes
    }

    pub(super) fn wanted_review(&self) -> Option<Request> {
        let page = self.page_to_review()?;
        let is_the_lessons = !self.view.page.ir_is_stale && !self.has_left_lessons_loop();
        Some(page.request(self.ir.as_deref().filter(|_| is_the_lessons)?))
    }

    /// One answer serves all the next pages that ask for the same.
    pub(super) fn review(&mut self, request: &Request, answer: &Answer) {
        while self.wanted_review().as_ref() == Some(request) {
            let found = self
                .page_to_review()
                .zip(answer.as_ref().ok())
                .map(|(page, report)| page.mistakes(report));
            let Review {
                pages_done,
                mistakes,
            } = &mut self.lessons.review;
            *pages_done += 1;
            mistakes.extend(found.into_iter().flatten());
            // Each page has a copy of the fields that stand before the first.
            mistakes.order_by_key(|mistake| mistake.line);
            mistakes.dedup();
        }
    }

    fn page_to_review(&self) -> Option<&Page> {
        let is_from_file = matches!(self.view.page.lesson.as_ref()?.of, Some(Origin::Text(_)));
        self.lessons
            .open
            .as_ref()
            .filter(|_| is_from_file)?
            .pages
            .get(self.lessons.review.pages_done)
    }
}
