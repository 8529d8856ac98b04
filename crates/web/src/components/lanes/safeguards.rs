//! Break it on purpose: switches that each remove one of the things that keep vector code right.

use std::rc::Rc;

use itertools::Itertools;
use vplan_engine::{Options, Safeguard};
use yew::prelude::*;

use super::send;
use crate::components::menu::{Menu, menu_heading};
use crate::state::Action;
use crate::state::lanes::LaneAction;
use crate::store::{Store, use_store};

/// Each with its name, what happens without it, and an example that needs it.
const SWITCHES: [(Safeguard, &str, &str, &str); 11] = [
    (
        Safeguard::StoreMask,
        "the mask of a store",
        "Lanes that are off write too.",
        "guarded-store",
    ),
    (
        Safeguard::LoadMask,
        "the mask of a load",
        "Lanes that are off read too.",
        "guarded-load",
    ),
    (
        Safeguard::DivisionGuard,
        "the guard of a division",
        "Lanes that are off divide too.",
        "guarded-division",
    ),
    (
        Safeguard::LogicalAnd,
        "logical-and",
        "A plain and lets poison into a mask.",
        "poison-condition",
    ),
    (
        Safeguard::PoisonFlags,
        "the dropping of poison flags",
        "A lane that is off can poison an address.",
        "poison-address",
    ),
    (
        Safeguard::HeaderMask,
        "the header mask",
        "Lanes past the loop's end are on.",
        "folded-tail",
    ),
    (
        Safeguard::AliasCheck,
        "the runtime alias check",
        "Arrays that overlap are vectorized.",
        "runtime-checks",
    ),
    (
        Safeguard::CseMaskCheck,
        "the mask check of CSE",
        "Merges operations whatever their masks.",
        "common-sum",
    ),
    (
        Safeguard::ConflictCheck,
        "the care for conflicts",
        "Lanes that share an element lose updates.",
        "histogram",
    ),
    (
        Safeguard::ExitMask,
        "the mask of an early exit",
        "Lanes past the exit store too.",
        "exit-with-stores",
    ),
    (
        Safeguard::VersionTest,
        "the test before a reshaped loop",
        "A size or a pointer is taken not to change.",
        "version-invariants",
    ),
];

pub fn menu(store: &Store) -> Html {
    let is_broken = !store.view.options.without.is_empty();
    html! { <Menu label="Break it" class={classes!("opens-left", "opens-up", is_broken.then_some("is-broken"))}><Switches /></Menu> }
}

#[component]
fn Switches() -> Html {
    let store = &use_store();
    let without = &store.view.options.without;
    let switches = SWITCHES.iter().map(|&(safeguard, name, effect, _)| {
        html! {
            <label class="switch">
                <input type="checkbox" value={safeguard.name()} checked={without.contains(&safeguard)}
                    onchange={send(store, LaneAction::ToggleSafeguard(safeguard))} />
                <span>{"Without "}{name}<small>{effect}</small></span>
            </label>
        }
    });
    html! { <>{menu_heading("Break it on purpose")}{for switches}</> }
}

/// Opens a loop that needs the safeguard which was removed last.
pub fn example_link(store: &Store) -> Option<Html> {
    let &(safeguard, .., name) = SWITCHES
        .iter()
        .find(|it| Some(&it.0) == store.view.options.without.last())?;
    let example = store
        .examples
        .iter()
        .find(|it| it.name == name)
        .filter(|&it| store.example() != Some(it))?;
    let mut view = example.view();
    view.options.without = vec![safeguard];
    view.step = Some(vplan_engine::Request::LAST.to_owned());
    let onclick = store.send(Action::Open(Rc::new(view)));
    Some(
        html! { <button class="link" type="button" {onclick}>{"Open a loop that needs it"}</button> },
    )
}

/// What is missing, in a sentence.
pub fn unsound_note(options: &Options) -> String {
    let missing = SWITCHES
        .iter()
        .filter(|it| options.without.contains(&it.0))
        .map(|it| it.1);
    format!("This code is made without {}.", missing.format(" and "))
}
