//! How components reach the state.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::browser;
use crate::same::Same;
use crate::state::{Action, State};

/// The state as it was at this render, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Store {
    state: Same<State>,
    dispatcher: UseReducerDispatcher<Same<State>>,
}

impl Reducible for Same<State> {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let (mut state, is_the_users) = (State::clone(&self), action.is_the_users());
        state.apply(action);
        // Yew may let the browser run before it has rendered all of the new state.
        if is_the_users {
            browser::set_ready(false);
        }
        Rc::new(Same::new(state))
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

/// For the component that owns the state.
#[hook]
pub fn use_new_store<F: FnOnce() -> State>(initial: F) -> Store {
    let reducer = use_reducer(|| Same::new(initial()));
    Store { state: (*reducer).clone(), dispatcher: reducer.dispatcher() }
}

/// The component is rendered again after each action. One that is costly takes what it shows as properties instead.
#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
