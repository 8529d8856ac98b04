//! Work that a component waits for.

use std::cell::Cell;
use std::rc::Rc;

use futures::future::abortable;
use gloo::timers::future::TimeoutFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::set_ready;

thread_local! {
    static UNDER_WAY: Cell<u32> = const { Cell::new(0) };
}

/// While there is one, the page is not ready.
pub struct Busy;

impl Busy {
    pub fn new() -> Self {
        UNDER_WAY.set(UNDER_WAY.get() + 1);
        set_ready(false);
        Self
    }
}

impl Drop for Busy {
    /// It lasts until what the work has changed is rendered, since that may start more.
    fn drop(&mut self) {
        spawn_local(async {
            TimeoutFuture::new(0).await;
            UNDER_WAY.set(UNDER_WAY.get() - 1);
            set_ready(UNDER_WAY.get() == 0);
        });
    }
}

/// Starts `work` for each new key, and gives up on that of the key before.
#[hook]
pub fn use_work<Key, Start, Work>(key: Option<Key>, work: Start)
where
    Key: Clone + PartialEq + 'static,
    Start: FnOnce(Key) -> Work + 'static,
    Work: Future<Output = ()> + 'static,
{
    use_effect_with(key, move |key| {
        let handle = key.clone().map(|key| {
            let busy = Busy::new();
            let (work, handle) = abortable(work(key));
            spawn_local(async move { drop((work.await, busy)) });
            handle
        });
        move || handle.iter().for_each(|handle| handle.abort())
    });
}

/// The latest result of [`use_work`], with its key, which may be an earlier one.
#[hook]
pub fn use_result<Key, Start, Work, Output>(
    key: Option<Key>,
    work: Start,
) -> Option<Rc<(Key, Output)>>
where
    Key: Clone + PartialEq + 'static,
    Start: FnOnce(Key) -> Work + 'static,
    Work: Future<Output = Output> + 'static,
    Output: 'static,
{
    let result = use_state(|| None);
    let setter = result.setter();
    use_work(key, move |key: Key| async move {
        let output = work(key.clone()).await;
        setter.set(Some(Rc::new((key, output))));
    });
    (*result).clone()
}
