//! The site's own files, and the user's.

use std::collections::BTreeSet;
use std::rc::Rc;

use gloo::net::http::Request;
use itertools::Itertools;
use vplan_engine::{Diagnostic, MAX_SOURCE_BYTES, TargetName, decode_source};
use vplan_lesson::Lesson;
use vplan_permalink::{COURSE_PAGE, CourseLink, CourseSource};
use web_sys::{DragEvent, FileList};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::dom::use_document_event;
use crate::state::code::{CodeAction, Language, rust_view};
use crate::state::{Action, Notice};
use crate::store::Store;

#[hook]
pub fn use_site_files(store: &Store) {
    let asked = use_mut_ref(BTreeSet::new);
    let wanted = store.wanted_files();
    let store = store.clone();
    use_effect(move || {
        for path in wanted
            .into_iter()
            .filter(|path| asked.borrow_mut().insert(path.clone()))
        {
            let store = store.clone();
            let asked = asked.clone();
            spawn_local(async move {
                let text = fetch(&path).await;
                asked.borrow_mut().remove(&path);
                store.dispatch(Action::Fetched(path, text));
            });
        }
    });
}

pub async fn fetch(path: &str) -> Result<Rc<str>, String> {
    let failed = |_| format!("{path} could not be fetched");
    let response = Request::get(path).send().await.map_err(failed)?;
    if !response.ok() {
        return Err(format!(
            "the server answered {} for {path}",
            response.status()
        ));
    }
    Ok(response.text().await.map_err(failed)?.into())
}

pub fn has_files(event: &DragEvent) -> bool {
    event
        .data_transfer()
        .is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

#[hook]
pub fn use_dropped_files(store: &Store) {
    use_document_event("dragover", move |event: &DragEvent| {
        if has_files(event) {
            event.prevent_default();
        }
    });
    let store = store.clone();
    use_document_event("drop", move |event: &DragEvent| {
        if has_files(event) {
            event.prevent_default();
            open_file(&store, event.data_transfer().and_then(|data| data.files()));
        }
    });
}

/// Makes the first of the files the source. Rust and its IR may come together.
pub fn open_file(store: &Store, files: Option<FileList>) {
    let mut files = files
        .map(gloo::file::FileList::from)
        .map_or_else(Vec::new, |it| it.to_vec());
    let is_rust = |file: &gloo::file::File| Language::of_file(&file.name()) == Some(Language::Rust);
    let is_pair = files.len() == 2
        && files.iter().any(is_rust)
        && files.iter().any(|it| it.name().ends_with(".ll"));
    files.truncate(if is_pair { 2 } else { 1 });
    if files.is_empty() {
        return;
    }
    let store = store.clone();
    store.dispatch(Action::Reading(true));
    spawn_local(async move {
        for file in files {
            store.dispatch(opening(&file).await);
        }
        store.dispatch(Action::Reading(false));
    });
}

pub fn open_rust_example(store: &Store, name: &'static str) {
    let store = store.clone();
    store.dispatch(Action::Reading(true));
    spawn_local(async move {
        let text = fetch(&format!("rust/{name}.rs")).await;
        let ir = fetch(&format!("rust/{name}.ll")).await;
        store.dispatch(match (text, ir) {
            (Ok(text), Ok(ir)) => {
                let mut view = rust_view(&text, &ir);
                view.options.target = TargetName::Avx2;
                view.options.uf = Some(1);
                Action::Open(view.into())
            }
            (Err(cause), _) | (_, Err(cause)) => Action::Notify(Notice::Problem(format!(
                "The example was not opened: {cause}."
            ))),
        });
        store.dispatch(Action::Reading(false));
    });
}

async fn opening(file: &gloo::file::File) -> Action {
    match (read_file(file).await, Language::of_file(&file.name())) {
        (Ok(text), Some(language)) => Action::Code(CodeAction::Open(language, text)),
        (Ok(text), None) if go_to_course(&text).is_some() => Action::Reading(true),
        (Ok(text), None) => Action::OpenFile(text),
        (Err(cause), _) => Action::Notify(Notice::Problem(format!(
            "{} was not opened: {cause}",
            file.name()
        ))),
    }
}

/// Leaves for the page that plays courses, if the text is one.
fn go_to_course(text: &str) -> Option<()> {
    let lesson = Lesson::parse(text).ok().filter(Lesson::is_course)?;
    let link = CourseLink::new(CourseSource::Text(lesson.for_students(text)))
        .encode()
        .ok()?;
    gloo::utils::window()
        .location()
        .assign(&format!("{COURSE_PAGE}#{link}"))
        .ok()
}

pub async fn read_file(file: &gloo::file::File) -> Result<String, String> {
    if file.size() > MAX_SOURCE_BYTES as u64 {
        return Err(format!(
            "it is past the limit of {} MiB.",
            MAX_SOURCE_BYTES >> 20
        ));
    }
    let bytes = gloo::file::futures::read_as_bytes(file)
        .await
        .map_err(|error| error.to_string())?;
    let explain = |fault: Box<Diagnostic>| {
        [Some(fault.message + "."), fault.remedy, fault.command]
            .iter()
            .flatten()
            .join(" ")
    };
    decode_source(&bytes).map(str::to_owned).map_err(explain)
}
