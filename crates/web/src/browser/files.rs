//! The site's own files, and the user's.

use std::collections::BTreeSet;
use std::rc::Rc;

use gloo::net::http::Request;
use itertools::Itertools;
use vplan_engine::{Diagnostic, MAX_SOURCE_BYTES, decode_source};
use web_sys::{DragEvent, FileList};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::dom::use_document_event;
use crate::state::code::{CodeAction, Language};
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

async fn fetch(path: &str) -> Result<Rc<str>, String> {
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

#[hook]
pub fn use_dropped_files(store: &Store) {
    let has_files = |event: &DragEvent| {
        event
            .data_transfer()
            .is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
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

/// Makes the first of the files the source.
pub fn open_file(store: &Store, files: Option<FileList>) {
    let Some(file) = files
        .and_then(|files| files.get(0))
        .map(gloo::file::File::from)
    else {
        return;
    };
    let store = store.clone();
    store.dispatch(Action::Reading(true));
    spawn_local(async move {
        store.dispatch(match read(&file).await {
            Ok(text) => match Language::of_file(&file.name()) {
                Some(language) => Action::Code(CodeAction::Open(language, text)),
                None => Action::OpenFile(text),
            },
            Err(cause) => Action::Notify(Notice::Problem(format!(
                "{} was not opened: {cause}",
                file.name()
            ))),
        });
        store.dispatch(Action::Reading(false));
    });
}

async fn read(file: &gloo::file::File) -> Result<String, String> {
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
