//! The selection across options, edits, links and the sides of a comparison.

use itertools::Itertools;
use vplan_engine::data::Reference;
use vplan_engine::{Id, TailStyle, TargetName};

use super::tests::{act, open};
use super::*;

fn set_options(state: &mut State, side: SideName, target: TargetName, tail: TailStyle) {
    let mut options = state.options(side).clone();
    options.target = target;
    options.tail = Some(tail);
    act(state, Action::SetOptions(side, options));
}

/// Nested ifs, with its masks on show.
fn avx2_against_sve() -> State {
    let mut state = open("", &[]);
    act(&mut state, Action::Compare(true));
    set_options(
        &mut state,
        SideName::Other,
        TargetName::Sve,
        TailStyle::Fold,
    );
    state
}

fn mask_of(side: &Option<Side>, block: &str) -> Id {
    let blocks = &side.as_ref().unwrap().frame().unwrap().graph().blocks;
    blocks
        .iter()
        .find(|it| it.name == block)
        .unwrap()
        .mask
        .as_ref()
        .unwrap()
        .value
        .unwrap()
}

fn selected_name(state: &State) -> &str {
    &state.inspected().unwrap().frame().unwrap().entities[&state.selected().unwrap()].name
}

#[test]
fn a_selected_mask_stays_selected_on_every_target() {
    for block in ["if.then", "if.then4", "if.else"] {
        let mut state = open("", &[]);
        let mask = mask_of(&state.main, block);
        act(&mut state, Action::Select(SideName::Main, mask));
        for (target, tail) in [
            (TargetName::Sve, TailStyle::Fold),
            (TargetName::Neon, TailStyle::Epilogue),
        ] {
            set_options(&mut state, SideName::Main, target, tail);
            assert_eq!(
                state.selected(),
                Some(mask_of(&state.main, block)),
                "{block} on {}",
                target.name()
            );
        }
    }
}

#[test]
fn the_selection_outlasts_an_edit_that_shifts_the_ids_and_one_that_does_not_parse() {
    let mut state = open("", &[]);
    let ir = state.ir.as_deref().unwrap().to_owned();
    act(&mut state, Action::Edit(ir.clone()));
    let mask = mask_of(&state.main, "if.else");
    act(&mut state, Action::Select(SideName::Main, mask));
    let edited = ir.replace("  %cmp1 = ", "  %more = add i32 %0, 77\n  %cmp1 = ");
    act(
        &mut state,
        Action::Edit(edited.replace("add i32 %0, 77", "ad")),
    );
    assert_eq!(state.selected(), None);
    act(&mut state, Action::Edit(edited));
    assert_ne!(state.selected(), Some(mask));
    assert_eq!(state.selected(), Some(mask_of(&state.main, "if.else")));
}

#[test]
fn the_ids_of_an_old_link_become_keys() {
    let state = open("", &[]);
    let mask = mask_of(&state.main, "if.then4");
    let mut view = state.view.clone();
    view.selection = Some(Reference::Id(mask));
    view.page.collapsed.insert(Reference::Id(Id::Region(0)));

    let opened = open(&view.to_link().unwrap(), &[]);
    assert_eq!(opened.selected(), Some(mask));
    let stored = opened
        .view
        .selection
        .iter()
        .chain(&opened.view.page.collapsed)
        .cloned()
        .map(String::from);
    assert_eq!(
        stored.collect_vec(),
        [
            "logical-and for %cmp3 in %if.then",
            "region at block for.body"
        ]
    );

    let again = open(&opened.view.to_link().unwrap(), &[]);
    assert_eq!(again.selected(), Some(mask));
    assert!(
        again
            .main
            .unwrap()
            .drawing
            .unwrap()
            .diagram
            .clusters
            .is_empty()
    );
}

#[test]
fn a_comparison_frames_the_mask_that_one_side_adds() {
    let state = avx2_against_sve();
    let is_framed = |side: &Option<Side>, block| {
        side.as_ref()
            .unwrap()
            .highlights
            .different
            .contains(&mask_of(side, block))
    };
    assert!(is_framed(&state.other, "if.then"));
    for side in [&state.main, &state.other] {
        assert!(!is_framed(side, "if.then4") && !is_framed(side, "if.else"));
    }
}

#[test]
fn the_second_side_has_the_selection_and_a_link_keeps_it_there() {
    let mut state = avx2_against_sve();
    let mask = mask_of(&state.other, "if.then");
    act(&mut state, Action::Select(SideName::Other, mask));
    assert!(
        !state
            .other
            .as_ref()
            .unwrap()
            .frame()
            .unwrap()
            .history
            .is_empty()
    );
    assert!(
        state
            .main
            .as_ref()
            .unwrap()
            .highlights
            .related
            .contains(&mask_of(&state.main, "if.then"))
    );

    let opened = open(&state.view.to_link().unwrap(), &[]);
    assert_eq!(opened.inspected_side(), SideName::Other);
    assert_eq!(opened.selected(), Some(mask));

    act(&mut state, Action::Compare(false));
    assert_eq!(selected_name(&state), "ir<%cmp1>");
}
