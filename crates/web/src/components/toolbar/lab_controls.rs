//! The masking lab's options, for the More menu and for the lab's own panes.

use vplan_engine::{BranchStyle, MaskEquality, MaskStyle, Options};
use yew::prelude::*;

use super::option_controls::setter;
use crate::components::menu::checkbox;
use crate::components::select::Select;
use crate::state::SideName;
use crate::store::Store;

pub fn styles(store: &Store, side: SideName) -> Html {
    let options = store.options(side);
    html! {
        <>
            <Select label="Masks" choices={choices(MaskStyle::ALL, MaskStyle::name)} value={options.masks.name()}
                onchange={setter(store, side, |it, name| it.masks = MaskStyle::from_name(name).unwrap_or_default())} />
            <Select label="Branches" choices={choices(BranchStyle::ALL, BranchStyle::name)} value={options.branches.name()}
                onchange={setter(store, side, |it, name| it.branches = BranchStyle::from_name(name).unwrap_or_default())} />
        </>
    }
}

pub fn rewrite_controls(store: &Store, side: SideName) -> Html {
    let options = store.options(side);
    let force = setter(store, side, |it, _| it.force_combine ^= true).reform(|_| String::new());
    html! {
        <>
            <Select label="Mask equality" choices={choices(MaskEquality::ALL, MaskEquality::name)} value={options.mask_equality.name()}
                onchange={setter(store, side, |it, name| it.mask_equality = MaskEquality::from_name(name).unwrap_or_default())} />
            {checkbox("Combine under different masks too", options.force_combine, force)}
        </>
    }
}

/// How many of them differ from LLVM's way.
pub fn count_set(options: &Options) -> usize {
    let usual = Options::default();
    usize::from(options.masks != usual.masks)
        + usize::from(options.branches != usual.branches)
        + usize::from(options.mask_equality != usual.mask_equality)
        + usize::from(options.force_combine)
}

fn choices<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<(String, String)> {
    all.iter()
        .map(|&choice| (name(choice).to_owned(), name(choice).to_owned()))
        .collect()
}
