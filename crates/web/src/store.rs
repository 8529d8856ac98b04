//! How components reach the state.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::state::{Action, State};

/// The current state, and the way to change it.
#[derive(Clone)]
pub struct Store(pub UseReducerHandle<State>);

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        state.apply(action);
        Rc::new(state)
    }
}

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.0.dispatch(action);
    }

    /// A listener that dispatches this action.
    pub fn send<E>(&self, action: Action) -> Callback<E> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |_| dispatcher.dispatch(action.clone()))
    }

    /// A listener that makes an action of its event.
    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<State>(&**self, &**other)
    }
}

/// The component is rendered again after each action. One that is costly takes what it shows as properties instead.
#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
