//! How components reach the state.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::browser::{self, Engine};
use crate::same::Same;
use crate::state::{Action, State};

/// The state as it was at this render, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Store {
    state: Same<State>,
    dispatcher: UseReducerDispatcher<Model>,
}

struct Model {
    state: Same<State>,
    engine: Engine,
}

impl Model {
    /// What the view lacks is asked for at once. The rest waits, so that it does not slow the rendering down.
    fn new(state: State, engine: Engine) -> Self {
        match state.lacks_report() {
            true => engine.want(state.wanted_report()),
            false => engine.want_soon(state.wanted_report()),
        }
        Self { state: Same::new(state), engine }
    }
}

impl Reducible for Model {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let (mut state, is_the_users) = (State::clone(&self.state), action.is_the_users());
        state.apply(action);
        // Yew may let the browser run before it has rendered all of the new state.
        if is_the_users {
            browser::set_ready(false);
        }
        Rc::new(Self::new(state, self.engine.clone()))
    }
}

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// A listener that dispatches this action.
    pub fn send<E>(&self, action: Action) -> Callback<E> {
        self.on(move |_| action.clone())
    }

    /// A listener that makes an action of its event.
    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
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
    let model = use_reducer(|| Model::new(initial(), Engine::start()));
    let (store, engine) = (Store { state: model.state.clone(), dispatcher: model.dispatcher() }, model.engine.clone());
    engine.answer_to(store.on(|action| action));
    use_effect_with((), |()| move || engine.stop());
    store
}

/// The component is rendered again after each action. One that is costly takes what it shows as properties instead.
#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
