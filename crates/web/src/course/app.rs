//! The frame of the course's page, which owns its state.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use vplan_lesson::{Answer, Outcome, Page};
use web_sys::{DragEvent, FileList, HtmlInputElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::exercise::ExercisePage;
use super::figure::FigurePage;
use super::question::QuestionPage;
use super::state::{Attempt, Change, State};
use super::summary::{NameForm, Summary, points};
use super::task::{Busy, use_work};
use super::{bench, opening};
use crate::browser::{self, dom, storage};
use crate::components::icon::{self, IconButton};
use crate::components::menu::Menu;
use crate::components::tooltip::Tooltip;
use crate::same::Same;

/// How long typing must pause before the code is compiled.
const PAUSE_MS: u32 = 500;
const NOT_KEPT: &str =
    "This browser does not keep your answers. Save them on the last page before you leave.";

/// The state as it was at this render, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Desk {
    state: Same<State>,
    model: Same<Model>,
    /// How much of clang has been loaded, in percent, while it is being loaded.
    pub loading: Option<u32>,
}

struct Model {
    /// `None` until a course is open.
    state: RefCell<Option<Same<State>>>,
    notice: RefCell<Option<String>>,
    render: UseForceUpdateHandle,
}

impl Model {
    fn update(&self, change: impl FnOnce(&mut State)) {
        let _busy = Busy::new();
        let Some(mut state) = self.state.borrow().as_deref().cloned() else {
            return;
        };
        change(&mut state);
        self.state.replace(Some(Same::new(state)));
        self.render.force_update();
    }

    fn open(&self, opened: Result<State, String>) {
        self.notify(
            opened
                .map(|state| self.state.replace(Some(Same::new(state))))
                .err(),
        );
    }

    fn notify(&self, notice: Option<String>) {
        let _busy = Busy::new();
        self.notice.replace(notice);
        self.render.force_update();
    }
}

impl Deref for Desk {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Desk {
    pub fn change(&self, change: Change) {
        self.model.update(|state| {
            if !state.is_visit && opening::keep(state, change.clone()).is_err() {
                self.notify(NOT_KEPT.into());
            }
            state.progress.apply(change);
        });
    }

    /// A listener that makes a change of its event.
    pub fn on<E>(&self, change: impl Fn(E) -> Change + 'static) -> Callback<E> {
        let desk = self.clone();
        Callback::from(move |event| desk.change(change(event)))
    }

    pub fn turn<E>(&self, page: usize) -> Callback<E> {
        self.on(move |_| Change::Turn(page))
    }

    /// A listener that answers the current page.
    pub fn answer_with<E>(&self, answer: impl Fn(E) -> Option<Answer> + 'static) -> Callback<E> {
        let title = self.page().title.clone();
        self.on(move |event| Change::Answer(title.clone(), answer(event)))
    }

    pub fn retry<E>(&self) -> Callback<E> {
        let model = self.model.clone();
        Callback::from(move |_| model.update(State::forget_failures))
    }

    pub fn notify(&self, notice: String) {
        self.model.notify(Some(notice));
    }

    /// Not for the summary.
    pub fn page(&self) -> &Page {
        &self.lesson().pages[self.index()]
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
}

#[component]
pub fn App() -> Html {
    let render = use_force_update();
    let model = use_memo((), |()| {
        Same::new(Model {
            state: None.into(),
            notice: None.into(),
            render,
        })
    });
    let model = Same::clone(&model);
    let loading = use_state_eq(|| None);
    let setter = loading.setter();
    use_effect_with((), move |()| {
        browser::apply_theme(&storage::preferences());
        bench::report_loading(Callback::from(move |percent| setter.set(percent)));
    });
    use_opening(&model);

    let state = model.state.borrow().clone();
    let desk = state.map(|state| Desk {
        state,
        model: model.clone(),
        loading: *loading,
    });
    let notice = model.notice.borrow().clone();
    let dismissed = model.clone();
    html! {
        <div class="course">
            <header class="course-bar">
                <a class="brand" href="./"><img src="icon.svg" alt="" />{"VPlan Explorer"}</a>
                {desk.as_ref().map(navigation)}
                {course_menu()}
                {file_button(&model)}
            </header>
            if let Some(notice) = notice {
                <div class="course-notice" role="alert">
                    <p>{notice}</p>
                    <IconButton path={icon::CLOSE} label="Dismiss" onclick={move |_| dismissed.notify(None)} />
                </div>
            }
            if let Some(desk) = desk {
                <Sitting {desk} />
            }
            <Tooltip />
        </div>
    }
}

/// Opens what the address names, and files that are dropped.
#[hook]
fn use_opening(model: &Same<Model>) {
    let follow = {
        let model = model.clone();
        move || {
            let model = model.clone();
            let busy = Busy::new();
            spawn_local(async move {
                model.open(opening::from_link(&browser::fragment()).await);
                drop(busy);
            });
        }
    };
    let at_first = follow.clone();
    use_effect_with((), move |()| at_first());
    dom::use_event(
        || Some(gloo::utils::window().into()),
        "hashchange",
        move |_: &Event| follow(),
    );
    dom::use_document_event("dragover", |event: &DragEvent| {
        if browser::has_files(event) {
            event.prevent_default();
        }
    });
    let model = model.clone();
    dom::use_document_event("drop", move |event: &DragEvent| {
        if browser::has_files(event) {
            event.prevent_default();
            open_file(&model, event.data_transfer().and_then(|data| data.files()));
        }
    });
}

fn open_file(model: &Same<Model>, files: Option<FileList>) {
    let Some(file) = files
        .and_then(|files| files.get(0))
        .map(gloo::file::File::from)
    else {
        return;
    };
    let model = model.clone();
    let busy = Busy::new();
    spawn_local(async move {
        let text = browser::read_file(&file).await;
        let open = model
            .state
            .borrow()
            .as_ref()
            .map(|state| state.course.clone());
        let opened = text.and_then(|text| opening::from_file(&text, open));
        model.open(opened.map_err(|cause| {
            format!(
                "{} was not opened: {}.",
                file.name(),
                cause.trim_end_matches('.')
            )
        }));
        drop(busy);
    });
}

fn course_menu() -> Html {
    let item = |course @ (_, _, title)| {
        let fragment = opening::link_to(course).encode().unwrap_or_default();
        html! { <a class="menu-item" href={format!("#{fragment}")}>{title}</a> }
    };
    html! { <Menu label="Courses" class={classes!("opens-left")}>{for opening::OWN_COURSES.map(item)}</Menu> }
}

fn file_button(model: &Same<Model>) -> Html {
    let model = model.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open_file(&model, input.files());
        input.set_value("");
    };
    html! {
        <label class="button file-button" title="Open a lesson, or answers that were saved">
            {"Open…"}<input class="visually-hidden" type="file" {onchange} />
        </label>
    }
}

fn navigation(desk: &Desk) -> Html {
    let pages = &desk.lesson().pages;
    let stop = |(index, page): (usize, &Page)| {
        let (class, standing) = standing(desk, index);
        let label = format!("{}. {}{standing}", index + 1, page.title);
        html! {
            <button type="button" {class} title={label.clone()} aria-label={label} onclick={desk.turn(index)}
                aria-current={(index == desk.index()).then_some("page")}>{index + 1}</button>
        }
    };
    let (earned, most) = desk.score();
    html! {
        <>
            <h1>{&desk.lesson().title}</h1>
            <nav class="stops" aria-label="Pages">{for pages.iter().enumerate().map(stop)}</nav>
            if !desk.lesson().is_graded {
                <p class="score" data-testid="score"><b>{points(earned)}</b>{format!(" / {most}")}</p>
            }
            <button class="button is-primary" type="button" onclick={desk.turn(pages.len())}>{"Hand in"}</button>
        </>
    }
}

/// A class, and the end of a label.
fn standing(desk: &Desk, index: usize) -> (&'static str, &'static str) {
    let page = &desk.lesson().pages[index];
    match (&page.task, desk.earned(index)) {
        (None, _) => ("is-reading", ""),
        (Some(_), Some(mark)) if mark.is_full => ("is-done", ", done"),
        (Some(_), Some(mark)) if matches!(mark.outcome, Outcome::Proved | Outcome::Tested) => {
            ("is-begun", ", a goal is left")
        }
        _ if desk.answer(page).is_some() => (
            "is-begun",
            if desk.shows_mark(page) {
                ", begun"
            } else {
                ", answered"
            },
        ),
        _ => ("is-open", ""),
    }
}

#[component]
fn Sitting(Props { desk }: &Props) -> Html {
    use_marking(desk);
    let shown = desk.clone();
    let answers = desk.is_visit.then(|| desk.progress.submission.clone());
    use_effect_with((desk.course.clone(), desk.index(), answers), move |_| {
        show_address(&shown)
    });

    // A page of another course, or of other work, is another page.
    let identity = (desk.course.clone(), desk.is_visit);
    let count = use_mut_ref(|| 0_usize);
    let opened = *use_memo(identity, |_| count.replace_with(|count| *count + 1));
    let key = format!("{opened} {}", desk.index());
    let own = desk.clone();
    let body = match desk.lesson().pages.get(desk.index()) {
        _ if desk.lacks_name() => html! { <NameForm key="name" desk={own} /> },
        None => html! { <Summary {key} desk={own} /> },
        Some(page) if page.exercise().is_some() => html! { <ExercisePage {key} desk={own} /> },
        Some(page) if page.task.is_some() => html! { <QuestionPage {key} desk={own} /> },
        Some(_) => html! { <FigurePage {key} desk={own} /> },
    };
    html! { <>{desk.is_visit.then(|| visit_notice(desk))}<>{for [body]}</></> }
}

/// Marks the answers one after another, the current page's first.
#[hook]
fn use_marking(desk: &Desk) {
    let key = desk
        .unmarked()
        .map(|attempt| (desk.course.clone(), attempt));
    let desk = desk.clone();
    use_work(key, move |(course, attempt): (_, Attempt)| async move {
        if matches!(attempt.answer, Answer::Code(_)) && desk.latest_mark(attempt.page).is_some() {
            TimeoutFuture::new(PAUSE_MS).await;
        }
        let mark = bench::mark(&course, attempt.clone()).await;
        desk.model
            .update(|state| state.note_mark(attempt, mark.map(Rc::new)));
    });
}

fn show_address(state: &State) {
    gloo::utils::document().set_title(&format!("{} – VPlan Explorer", state.lesson().title));
    if let Ok(link) = state.link(state.is_visit) {
        // A browser may refuse an address that changes too often, which costs only the place.
        let _ = gloo::utils::history().replace_state_with_url(
            &wasm_bindgen::JsValue::NULL,
            "",
            Some(&format!("#{link}")),
        );
    }
}

fn visit_notice(desk: &Desk) -> Html {
    let leave = |adopts: bool| {
        let desk = desk.clone();
        Callback::from(move |_| {
            desk.model.open(Ok(opening::resume(desk.course.clone())));
            if adopts {
                desk.change(Change::Adopt(desk.progress.submission.clone()));
            }
        })
    };
    let whose = match desk.progress.submission.student.trim() {
        "" => "These answers were handed in".to_owned(),
        name => format!("These are the answers of {name}"),
    };
    html! {
        <div class="course-notice" data-testid="visit">
            <p>{whose}{". What you change here is not kept."}</p>
            <button class="link" type="button" onclick={leave(true)}>{"Take them in place of mine"}</button>
            <button class="link" type="button" onclick={leave(false)}>{"Back to my own"}</button>
        </div>
    }
}
