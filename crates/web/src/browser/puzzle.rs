//! Has the engine run the loop for a lesson's question, and for its review.

use yew::platform::spawn_local;
use yew::prelude::*;

use super::worker::ask_engine;
use crate::question::Question;
use crate::same::Same;
use crate::state::Action;
use crate::state::lessons::LessonAction;
use crate::store::Store;

#[hook]
pub fn use_puzzle(store: &Store) {
    let answer = store.on(Action::Lesson);
    use_effect_with(store.wanted_lesson_run(), |request| {
        if let Some(request) = request.clone() {
            spawn_local(async move {
                let report = ask_engine(&Question::ExploreAndRun((*request).clone())).await;
                let report = report
                    .map(Same::new)
                    .map_err(|cause| format!("The engine stopped: {cause}."));
                answer.emit(LessonAction::Ran(request, report));
            });
        }
    });
}
