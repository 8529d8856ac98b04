//! How components reach the state.

use std::cell::{Cell, RefCell};
use std::ops::{ControlFlow, Deref};

use gloo::timers::callback::Timeout;
use yew::platform::pinned::oneshot;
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
    watchers: RefCell<Vec<Watcher>>,
}

/// Sees each state, until it breaks off.
type Watcher = Box<dyn FnMut(&Same<State>) -> ControlFlow<()>>;

impl Model {
    fn new(state: State, render: UseForceUpdateHandle) -> Self {
        let model = Self {
            state: Same::new(state).into(),
            engine: Engine::start(),
            render,
            delayed_render: None.into(),
            watchers: RefCell::default(),
        };
        model.ask_engine();
        model
    }

    fn apply(&self, action: Action) {
        let mut state = State::clone(&self.state.borrow());
        // The editor or a control shows these changes already, and all else that they change comes from the engine.
        let is_on_show = matches!(
            action,
            Action::Edit(_) | Action::Replace(_) | Action::SetOptions(..)
        );
        // Yew may let the browser run before it has rendered all of the new state.
        if action.is_the_users() {
            browser::set_ready(false);
        }
        state.apply(action);
        let can_wait = is_on_show && state.lacks_report();
        let state = Same::new(state);
        self.state.replace(state.clone());
        self.ask_engine();
        self.watchers
            .borrow_mut()
            .retain_mut(|watcher| watcher(&state).is_continue());

        let render = self.render.clone();
        if self.delayed_render.take().is_none() && can_wait {
            self.delayed_render
                .set(Some(Timeout::new(PATIENCE_MS, move || {
                    render.force_update()
                })));
        } else {
            render.force_update();
        }
    }

    fn watch(&self, mut watcher: Watcher) {
        if watcher(&self.state.borrow()).is_continue() {
            self.watchers.borrow_mut().push(watcher);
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

    /// Shows `watcher` the latest state, and every later one, of which a render may skip some. It may not dispatch.
    pub fn watch(&self, mut watcher: impl FnMut(&Same<State>) + 'static) {
        self.model.watch(Box::new(move |state| {
            watcher(state);
            ControlFlow::Continue(())
        }));
    }

    /// The first state from now on that passes the test.
    pub async fn when(&self, test: fn(&State) -> bool) -> Same<State> {
        let (sender, receiver) = oneshot::channel();
        let mut sender = Some(sender);
        self.model.watch(Box::new(move |state| {
            let Some(sender) = sender.take_if(|_| test(state)) else {
                return ControlFlow::Continue(());
            };
            let _ = sender.send(state.clone());
            ControlFlow::Break(())
        }));
        receiver
            .await
            .expect("the model keeps the watcher, and this store keeps the model")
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
    let store = Store {
        state: model.state.borrow().clone(),
        model: Same::clone(&model),
    };
    let engine = model.engine.clone();
    engine.answer_to(store.on(|action| action));
    use_effect_with((), |()| move || engine.stop());
    store
}

/// The component is rendered again after each action. One that is costly takes what it shows as properties instead.
#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}
