//! The list of lessons, and the card that plays one.

mod card;
mod evidence;
mod lane_table;
mod mistakes;
mod prose;
mod question;

use std::rc::Rc;

use yew::prelude::*;

pub use card::LessonCard;
pub use lane_table::{LaneTable, Row};
pub use prose::{prose_with, span};
pub use question::{clue, on_or_off};

use super::menu::Menu;
use super::source_pane::file_input;
use crate::state::Action;
use crate::state::lessons::Entry;
use crate::store::use_store;

#[component]
pub fn LessonsMenu() -> Html {
    // A new source makes it a new menu, which closes it after a file has been chosen.
    let visits = use_store().counts.visits;
    html! { <Menu key={visits} label="Lessons" class="lessons-menu"><Lessons /></Menu> }
}

#[component]
fn Lessons() -> Html {
    let store = use_store();
    let item = |entry: &Entry| {
        html! {
            <li>
                <button class="menu-item" type="button" data-testid="lesson" onclick={store.send(Action::Open(Rc::new(entry.view())))}>
                    <span>{&entry.title}</span>
                    <small>{&entry.summary}</small>
                </button>
            </li>
        }
    };
    html! {
        <>
            <a class="menu-item your-turn" href={vplan_permalink::COURSE_PAGE}>
                <span>{"Your turn: write the masks yourself"}</span>
                <small>{"A course of exercises in C. Your code is run lane by lane, and proved."}</small>
            </a>
            <ol>{for store.lessons.list.iter().map(item)}</ol>
            <label class="button file-button">{"Open a lesson from a file…"}{file_input(&store)}</label>
        </>
    }
}
