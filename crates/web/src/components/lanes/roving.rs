//! A row or a table of many cells is one stop for Tab, and the arrow keys move within it.

use std::iter::successors;

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::browser::dom;

const FOCUSABLE: &str = "button, input";

pub fn on_key(event: KeyboardEvent) {
    if event.shift_key() || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let Some(cell) = dom::closest(&event, "button.lane, [data-column]") else {
        return;
    };
    let target = match event.key().as_str() {
        "ArrowLeft" if caret_is_at(&event, false) => {
            beside(&cell, Element::previous_element_sibling)
        }
        "ArrowRight" if caret_is_at(&event, true) => beside(&cell, Element::next_element_sibling),
        "ArrowUp" => across_rows(&cell, Element::previous_element_sibling),
        "ArrowDown" => across_rows(&cell, Element::next_element_sibling),
        _ => return,
    };
    event.prevent_default();
    dom::focus(target);
}

/// In a field, left and right move the caret until it reaches an end.
fn caret_is_at(event: &Event, end: bool) -> bool {
    event
        .target_dyn_into::<HtmlInputElement>()
        .is_none_or(|field| match end {
            true => field.selection_end() == Ok(Some(field.value().encode_utf16().count() as u32)),
            false => field.selection_start() == Ok(Some(0)),
        })
}

fn beside(cell: &Element, next: fn(&Element) -> Option<Element>) -> Option<Element> {
    successors(next(cell), next).find_map(focusable)
}

fn across_rows(cell: &Element, next: fn(&Element) -> Option<Element>) -> Option<Element> {
    let selector = format!("[data-column='{}']", cell.get_attribute("data-column")?);
    successors(next(&cell.parent_element()?), next)
        .find_map(|row| focusable(row.query_selector(&selector).ok()??))
}

fn focusable(cell: Element) -> Option<Element> {
    if cell.matches(FOCUSABLE).ok()? {
        Some(cell)
    } else {
        cell.query_selector(FOCUSABLE).ok()?
    }
}
