//! The reducer, with the real engine and the real examples.

use vplan_engine::{Id, TargetName, explore};
use vplan_permalink::Source;

use super::*;

const COPY: &str = include_str!("../../../../static/examples/guarded-store.ll");

/// Does what `browser/` would, until the state lacks nothing.
fn serve(state: &mut State) {
    loop {
        let action = if let Some(path) = state.wanted_files().pop() {
            let text = std::fs::read_to_string(format!(
                "{}/../../static/{path}",
                env!("CARGO_MANIFEST_DIR")
            ));
            Action::Fetched(
                path,
                text.map(Into::into).map_err(|error| error.to_string()),
            )
        } else if let Some(query) = state.wanted_report() {
            Action::Explored(query.clone(), Ok(Same::new(explore(&query.request()))))
        } else if let Some(request) = state.wanted_lesson_run() {
            Action::Lesson(lessons::LessonAction::Ran(
                request.clone(),
                Ok(Same::new(explore(&request))),
            ))
        } else {
            return assert!(state.is_ready());
        };
        state.apply(action);
    }
}

pub(super) fn act(state: &mut State, action: Action) {
    state.apply(action);
    serve(state);
}

pub(super) fn open(fragment: &str, drafts: &[Draft]) -> State {
    let mut state = State::new(llvm_reader(), drafts.into());
    act(&mut state, Action::Arrive(fragment.to_owned()));
    state
}

fn set_target(state: &mut State, target: TargetName) {
    let mut options = state.view.options.clone();
    options.target = target;
    act(state, Action::SetOptions(SideName::Main, options));
}

fn step_name(side: &Option<Side>) -> String {
    timeline::current(&side.as_ref().unwrap().report)
        .unwrap()
        .name
        .clone()
}

fn line_with(state: &State, text: &str) -> Id {
    let mut lines = state
        .graph()
        .unwrap()
        .blocks
        .iter()
        .flat_map(|block| &block.lines);
    lines
        .find(|line| line.to_string().contains(text))
        .unwrap()
        .id
        .unwrap()
}

#[test]
fn opens_on_the_first_example_with_its_masks() {
    let state = open("", &[]);
    assert_eq!(state.example(), state.examples.first());
    assert!(!state.frame().unwrap().masks.is_empty());
}

#[test]
fn the_neighbouring_steps_are_ready_before_they_are_asked_for() {
    for movement in [Move::Next, Move::Previous] {
        let mut state = open("", &[]);
        let before = state.frame().unwrap().index;
        state.apply(Action::Step(movement));
        assert!(state.is_ready());
        assert_ne!(state.frame().unwrap().index, before);
    }
}

#[test]
fn stepping_skips_what_changes_nothing_unless_told() {
    let mut state = open("", &[]);
    let folded = state.unfolded_steps().len();
    assert!(folded < state.steps().len());
    act(&mut state, Action::ShowIdleSteps(true));
    assert_eq!(state.unfolded_steps().len(), state.steps().len());
}

#[test]
fn an_answer_to_an_older_edit_is_not_shown() {
    let mut state = open("", &[]);
    state.apply(Action::Edit(COPY.to_owned()));
    let older = state.wanted_report().unwrap().clone();
    state.apply(Action::Edit("nonsense".to_owned()));
    state.apply(Action::Explored(
        older.clone(),
        Ok(Same::new(explore(&older.request()))),
    ));
    assert!(!state.is_ready());
    assert_eq!(
        state.report().unwrap().function.as_deref(),
        Some("nested_ifs")
    );
    serve(&mut state);
    assert!(state.frame().is_none());
}

#[test]
fn a_dead_worker_loses_nothing_and_is_not_asked_the_same_again() {
    let mut state = open("", &[]);
    state.apply(Action::Edit(COPY.to_owned()));
    state.apply(Action::Explored(
        state.wanted_report().unwrap().clone(),
        Err("out of memory".to_owned()),
    ));
    assert!(state.is_ready() && state.wanted_report().is_none());
    assert!(state.failure().unwrap().contains("out of memory"));
    act(&mut state, Action::Retry);
    assert_eq!((state.failure(), state.ir.as_deref()), (None, Some(COPY)));
    assert!(state.frame().is_some());
}

#[test]
fn a_link_restores_the_view() {
    let mut state = open("", &[]);
    let store = line_with(&state, "store");
    for action in [
        Action::Compare(true),
        Action::Step(Move::Next),
        Action::Select(SideName::Main, store),
        Action::ShowAllUses(true),
    ] {
        act(&mut state, action);
    }
    let link = state.view.to_link().unwrap();
    assert!(link.len() < 400, "{link}");
    let opened = open(&link, &[]);
    assert_eq!((&opened.view, opened.frame()), (&state.view, state.frame()));
}

#[test]
fn a_link_that_cannot_be_opened_changes_nothing() {
    let to = |name, revision| {
        View::new(Source::example(name, revision))
            .to_link()
            .unwrap()
    };
    let whole = to("switch", 1);
    for link in [
        &whole[..whole.len() - 3],
        "v9.AAAA",
        "section-2",
        &to("../index", 1),
        &to("switch", 999),
    ] {
        let mut state = open("", &[]);
        act(&mut state, Action::Edit(COPY.to_owned()));
        let before = state.view.clone();
        act(&mut state, Action::Arrive(link.to_owned()));
        assert_eq!(state.view, before);
        assert!(matches!(state.notices[..], [Notice::Problem(_)]), "{link}");
        assert!(open(link, &[]).example().is_some());
    }
}

#[test]
fn without_a_link_the_latest_draft_opens() {
    let mut state = open("", &[]);
    act(&mut state, Action::Replace(COPY.to_owned()));
    act(&mut state, Action::SetMode(Mode::Present));
    let draft = state.draft(state.view.to_link().unwrap());
    assert_eq!(draft.title, "@keep_positive");
    let later = open("", &[draft]);
    assert_eq!(*later.view.source, Source::Llvm(COPY.to_owned()));
    assert_eq!(
        (later.view.page.mode, later.view.page.hide_source),
        (Mode::Explore, false)
    );
}

#[test]
fn a_problem_stays_until_the_user_tries_something_else() {
    let mut state = open("v1.damaged", &[]);
    act(&mut state, Action::Resize(Room::default()));
    act(&mut state, Action::Deselect);
    assert!(matches!(state.notices[..], [Notice::Problem(_)]));
    let example = state.examples[1].view();
    act(&mut state, Action::Open(example.into()));
    assert_eq!(state.notices, []);
}

#[test]
fn a_run_of_steps_or_of_edits_is_one_entry_of_the_history() {
    let mut state = open("", &[]);
    let edit = |text: &str| Action::Edit(format!("{COPY}; {text}"));
    let actions = [
        Action::Step(Move::Next),
        Action::Step(Move::Next),
        edit("a"),
        edit("ab"),
        Action::ShowAllUses(true),
    ];
    let entries = actions.map(|action| {
        act(&mut state, action);
        state.counts.entries
    });
    assert_eq!(entries, [1, 1, 2, 2, 2]);
}

#[test]
fn other_options_keep_the_step_and_the_selection() {
    let mut state = open("", &[]);
    set_target(&mut state, TargetName::Neon);
    let index = state
        .steps()
        .iter()
        .rposition(|step| step.name == "replicate-regions")
        .unwrap();
    act(&mut state, Action::Step(Move::To(index)));
    let step = step_name(&state.main);
    let store = line_with(&state, "REPLICATE store");
    act(&mut state, Action::Select(SideName::Main, store));
    set_target(&mut state, TargetName::Avx512);
    assert_eq!(step_name(&state.main), step);
    assert!(
        state
            .main
            .as_ref()
            .unwrap()
            .highlights
            .related
            .contains(&line_with(&state, "WIDEN store"))
    );
}

#[test]
fn a_comparison_steps_together_and_stops_where_either_side_changes() {
    let mut state = open("", &[]);
    act(&mut state, Action::Compare(true));
    let mut visited = Vec::new();
    while state.destination(Move::Next).is_some() {
        act(&mut state, Action::Step(Move::Next));
        assert_eq!(step_name(&state.main), step_name(&state.other));
        visited.push(step_name(&state.main));
    }
    assert!(
        visited.iter().any(|name| name == "replicate-regions"),
        "{visited:?}"
    );
    assert!(!state.other.unwrap().highlights.different.is_empty());
}

#[test]
fn the_keyboard_follows_def_use_edges() {
    let mut state = open("", &[]);
    let load = line_with(&state, "= load");
    let comparison = line_with(&state, "icmp sgt");
    act(&mut state, Action::Select(SideName::Main, load));
    act(&mut state, Action::Walk(Walk::User));
    assert_eq!(state.selected(), Some(comparison));
    act(&mut state, Action::Walk(Walk::Definition));
    assert_eq!(state.selected(), Some(load));
}

/// These tests find values by their names in LLVM's notation.
fn llvm_reader() -> Preferences {
    let mut preferences = Preferences::default();
    preferences.notation = Some(vplan_engine::Notation::Llvm);
    preferences
}
