//! Copies a link to the view. One of C waits for its IR, so that it opens without clang.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use yew::platform::spawn_local;

use super::{glue, link_to};
use crate::state::{Action, Mode, Notice, State};
use crate::store::Store;

#[derive(Clone, Copy)]
pub enum Share {
    Link,
    Iframe,
}

impl Share {
    pub fn start(self, store: &Store) {
        let store = store.clone();
        spawn_local(async move {
            let notice = self.copy(&store).await.unwrap_or_else(Notice::Problem);
            store.dispatch(Action::Notify(notice));
        });
    }

    async fn copy(self, store: &Store) -> Result<Notice, String> {
        let lacks_ir = Rc::new(Cell::new(false));
        let text = future_to_promise({
            let store = store.clone();
            let lacks_ir = lacks_ir.clone();
            async move {
                let state = self.compiled(&store).await;
                lacks_ir.set(state.view.page.ir_is_stale);
                self.text(&state).map(JsValue::from).map_err(JsValue::from)
            }
        });
        // A browser lets the page copy only just after a click, so it is handed the text that is yet to come.
        let copied = glue::copy_promised(&text).await;
        let text = glue::describe(JsFuture::from(text).await.map_err(glue::describe)?);
        copied.map_err(|_| {
            format!("The browser does not let the page copy. Copy it from here: {text}")
        })?;
        let caveat = if lacks_ir.get() {
            " This code has no IR yet, so opening it needs clang."
        } else {
            ""
        };
        Ok(Notice::Done(format!("{} is copied.{caveat}", self.name())))
    }

    /// The state once clang is done with the source. If the user has gone on to another by then, it is the present one.
    async fn compiled(self, store: &Store) -> State {
        if !store.is_compiling() {
            return State::clone(store);
        }
        let waiting = Notice::Waiting(format!(
            "{} will be copied as soon as clang has made its IR.",
            self.name()
        ));
        store.dispatch(Action::Notify(waiting.clone()));
        let later = store.when(State::is_ready).await;
        store.dispatch(Action::Dismiss(waiting));
        State::clone(if later.counts.sources == store.counts.sources {
            &later
        } else {
            store
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Link => "The link",
            Self::Iframe => "The iframe",
        }
    }

    fn text(self, state: &State) -> Result<String, String> {
        match self {
            Self::Link => link_to(&state.view),
            Self::Iframe => {
                let mut embedded = state.clone();
                embedded.apply(Action::SetMode(Mode::Embed));
                let address = link_to(&embedded.view)?.replace('&', "&amp;");
                Ok(format!(
                    r#"<iframe src="{address}" title="VPlan Explorer" width="100%" height="640"></iframe>"#
                ))
            }
        }
    }
}
