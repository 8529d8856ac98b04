use web_sys::Element;
use yew::prelude::*;

use crate::state::{Action, Split};
use crate::store::use_store;

const KEY_STEP: f64 = 2.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub split: Split,
}

/// The edge of a pane, to drag or to move with the arrow keys.
#[component]
pub fn Splitter(&Props { split }: &Props) -> Html {
    let store = use_store();
    let size = store.preferences.size(split);
    let preferences = store.preferences.clone();
    let resize = store.on(move |size| Action::SetPreferences(preferences.with_size(split, size)));
    let (label, orientation, class, [shrink, grow]) = match split {
        Split::Source | Split::Plan => (
            "Width of the source",
            "vertical",
            "is-source",
            ["ArrowLeft", "ArrowRight"],
        ),
        Split::Side => (
            "Width of the side panes",
            "vertical",
            "is-side",
            ["ArrowRight", "ArrowLeft"],
        ),
        Split::Step => (
            "Height of the explanation",
            "horizontal",
            "is-step",
            ["ArrowUp", "ArrowDown"],
        ),
        Split::Lanes => (
            "Height of the lanes",
            "horizontal",
            "is-lanes",
            ["ArrowDown", "ArrowUp"],
        ),
    };

    let onpointerdown = |event: PointerEvent| {
        // Without the focus, the arrow keys go on stepping.
        event.prevent_default();
        let _ = event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let resize = resize.clone();
        move |event| {
            dragged_size(split, &event)
                .into_iter()
                .for_each(|size| resize.emit(size))
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        if let Some((_, change)) = [(shrink, -KEY_STEP), (grow, KEY_STEP)]
            .into_iter()
            .find(|(key, _)| *key == event.key())
        {
            event.prevent_default();
            resize.emit(size + change);
        }
    };
    html! {
        <div class={classes!("splitter", class)} role="separator" tabindex="0" aria-label={label} aria-orientation={orientation}
            aria-valuenow={size.round().to_string()} aria-valuemin={Split::LEAST.to_string()} aria-valuemax={split.most().to_string()}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}

fn dragged_size(split: Split, event: &PointerEvent) -> Option<f64> {
    let splitter = event
        .target_dyn_into::<Element>()
        .filter(|it| it.has_pointer_capture(event.pointer_id()))?;
    let room = splitter.parent_element()?.get_bounding_client_rect();
    let x = f64::from(event.client_x());
    let y = f64::from(event.client_y());
    let share = match split {
        Split::Source | Split::Plan => (x - room.left()) / room.width(),
        Split::Side => (room.right() - x) / room.width(),
        Split::Step => (y - room.top()) / room.height(),
        Split::Lanes => (room.bottom() - y) / room.height(),
    };
    Some(100.0 * share)
}
