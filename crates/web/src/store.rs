//! How components reach the state.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::browser::{self, Engine};
use crate::same::Same;
use crate::state::{Action, State};

/// How long the page waits for the engine's answer to a change, to draw both at once.
const PATIENCE_MS: u32 = 30;

/// The state as it was at this render, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Store {
    state: Same<State>,
    model: Same<Model>,
}

struct Model {
    state: RefCell<Same<State>>,
    engine: Engine,
    render: UseForceUpdateHandle,
    delayed_render: Cell<Option<Timeout>>,
}

impl Model {
    fn new(state: State, render: UseForceUpdateHandle) -> Self {
        let model =
            Self { state: Same::new(state).into(), engine: Engine::start(), render, delayed_render: None.into() };
        model.ask_engine();
        model
    }

    fn apply(&self, action: Action) {
        let mut state = State::clone(&self.state.borrow());
        // The editor or a control shows these changes already, and all else that they change comes from the engine.
        let is_on_show = matches!(action, Action::Edit(_) | Action::SetOptions(..));
        // Yew may let the browser run before it has rendered all of the new state.
        if action.is_the_users() {
            browser::set_ready(false);
        }
        state.apply(action);
        let can_wait = is_on_show && state.lacks_report();
        self.state.replace(Same::new(state));
        self.ask_engine();

        let render = self.render.clone();
        if self.delayed_render.take().is_none() && can_wait {
            self.delayed_render.set(Some(Timeout::new(PATIENCE_MS, move || render.force_update())));
        } else {
            render.force_update();
        }
    }

    /// What the view lacks is asked for at once. The rest waits, so that it does not slow the rendering down.
    fn ask_engine(&self) {
        let state = self.state.borrow();
        match state.lacks_report() {
            true => self.engine.want(state.wanted_report()),
            false => self.engine.want_soon(state.wanted_report()),
        }
    }
}

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.model.apply(action);
    }

    /// A listener that dispatches this action.
    pub fn send<E>(&self, action: Action) -> Callback<E> {
        self.on(move |_| action.clone())
    }

    /// A listener that makes an action of its event.
    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let model = self.model.clone();
        Callback::from(move |event| model.apply(action(event)))
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

/// For the component that owns the state. It comes with a worker for the engine.
#[hook]
pub fn use_new_store<F: FnOnce() -> State>(initial: F) -> Store {
    let render = use_force_update();
    let model = use_memo((), |()| Same::new(Model::new(initial(), render)));
    let (store, engine) =
        (Store { state: model.state.borrow().clone(), model: Same::clone(&model) }, model.engine.clone());
    engine.answer_to(store.on(|action| action));
    use_effect_with((), |()| move || engine.stop());
    store
}

/// The component is rendered again after each action. One that is costly takes what it shows as properties instead.
#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
