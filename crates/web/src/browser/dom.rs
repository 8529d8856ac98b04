//! Small helpers for the DOM.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, EventTarget, HtmlElement, ResizeObserver};
use yew::prelude::*;

use crate::diagram::Size;

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element
        .set_attribute(name, value)
        .expect("the name is a valid one");
}

/// The Content-Security-Policy forbids `style` attributes, but not this.
pub fn set_style(element: &HtmlElement, property: &str, value: &str) {
    element
        .style()
        .set_property(property, value)
        .expect("an element's own style can be written");
}

pub fn find(selector: &str) -> Option<Element> {
    gloo::utils::document().query_selector(selector).ok()?
}

/// The event's target, or the nearest element around it, that matches the selector.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest(selector).ok()?
}

pub fn focus(element: Option<Element>) {
    if let Some(element) = element.and_then(|element| element.dyn_into::<HtmlElement>().ok()) {
        let _ = element.focus();
    }
}

/// Scrolls `container`, and nothing around it, to the first element in it that matches and is not in view.
pub fn reveal(container: &Element, selector: &str) {
    reveal_above(container, selector, 0.0);
}

/// The lowest `share` of the container does not count as in view.
pub fn reveal_above(container: &Element, selector: &str, share: f64) {
    let Ok(Some(target)) = container.query_selector(selector) else {
        return;
    };
    let outer = container.get_bounding_client_rect();
    let inner = target.get_bounding_client_rect();
    if inner.top() < outer.top() || inner.bottom() > outer.bottom() - share * outer.height() {
        container.scroll_by_with_x_and_y(0.0, inner.top() - outer.top() - outer.height() / 3.0);
    }
    if inner.width() < outer.width()
        && (inner.left() < outer.left() || inner.right() > outer.right())
    {
        container.scroll_by_with_x_and_y(inner.left() - outer.left() - outer.width() / 2.0, 0.0);
    }
}

/// Listens on the document with the handler of the latest render, which may prevent the default.
#[hook]
pub fn use_document_event<E, F>(name: &'static str, handler: F)
where
    E: JsCast + 'static,
    F: Fn(&E) + 'static,
{
    use_event(|| Some(gloo::utils::document().into()), name, handler);
}

/// Listens on a target that is there after the first render.
#[hook]
pub fn use_event<T, E, F>(target: T, name: &'static str, handler: F)
where
    T: FnOnce() -> Option<EventTarget> + 'static,
    E: JsCast + 'static,
    F: Fn(&E) + 'static,
{
    let latest = use_mut_ref(Callback::<Event>::noop);
    latest.replace(Callback::from(move |event: Event| {
        event.dyn_ref().into_iter().for_each(&handler)
    }));
    use_effect_with((), move |()| {
        let listener = target().map(|target| {
            EventListener::new_with_options(
                &target,
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let handler = latest.borrow().clone();
                    handler.emit(event.clone());
                },
            )
        });
        || drop(listener)
    });
}

/// The size of an element, from the second render on.
#[hook]
pub fn use_size(node: &NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let node = node.clone();
    let setter = size.setter();
    use_effect_with((), move |()| {
        let element: Element = node.cast().expect("the node is rendered");
        let measured = element.clone();
        let measure = move || {
            setter.set(Size {
                width: measured.client_width().into(),
                height: measured.client_height().into(),
            });
        };
        measure();
        let on_resize = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref())
            .expect("the callback is a function");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    *size
}
