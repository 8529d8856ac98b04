use super::*;
use crate::state::tests::{act, open};
use crate::state::{Action, Move, SideName};

/// With room for the site's address, a whole link has under 300.
const MAX_CHARACTERS: usize = 245;

fn turn(state: &mut State, page: usize) {
    act(state, Action::Lesson(LessonAction::Turn(page)));
}

fn open_lesson(name: &str) -> State {
    open(&View::new(Source::lesson(name, 1)).to_link().unwrap(), &[])
}

#[test]
fn the_link_to_each_page_is_short_and_opens_the_same_view() {
    let mut state = open("", &[]);
    assert!(state.lessons.list.len() >= 19);
    for entry in state.lessons.list.clone().iter() {
        act(&mut state, Action::Open(Rc::new(entry.view())));
        for page in 0..state.lessons.open.as_ref().unwrap().pages.len() {
            turn(&mut state, page);
            let view = state.view.clone();
            let link = state.view.to_link().unwrap();
            assert!(
                link.len() <= MAX_CHARACTERS,
                "{} characters for page {page} of {}",
                link.len(),
                entry.name
            );
            act(&mut state, Action::Arrive(link));
            assert_eq!(state.view, view);
        }
    }
}

#[test]
fn a_link_keeps_where_the_reader_has_gone_and_stays_short() {
    for action in [
        Action::Deselect,
        Action::Step(Move::Next),
        Action::ShowSource(false),
    ] {
        let mut state = open_lesson("cse");
        turn(&mut state, 3);
        act(&mut state, action);
        let link = state.view.to_link().unwrap();
        assert!(link.len() <= MAX_CHARACTERS, "{link}");
        assert_eq!(open(&link, &[]).view, state.view);
    }
}

#[test]
fn a_link_keeps_the_lesson_when_the_reader_has_changed_the_options_and_the_loop() {
    let mut state = open_lesson("branches");
    turn(&mut state, 1);
    let mut options = state.view.options.clone();
    options.vf = Some(8);
    act(&mut state, Action::SetOptions(SideName::Main, options));
    let edited = state
        .ir
        .as_deref()
        .unwrap()
        .replace("icmp sgt i32", "icmp slt i32");
    act(&mut state, Action::Edit(edited));
    let reopened = open(&state.view.to_link().unwrap(), &[]);
    assert_eq!(
        (&reopened.view, reopened.view.options.vf),
        (&state.view, Some(8))
    );
    assert_eq!(reopened.lesson_page().unwrap().0.title, "Four at a time");
}

#[test]
fn no_lane_is_on_show_until_the_question_is_marked() {
    let mut state = open_lesson("branches");
    turn(&mut state, 2);
    assert_eq!(
        state.puzzle().unwrap().unwrap().solution,
        [false, true, true, false]
    );
    assert!(state.run().is_none());
    act(&mut state, Action::Lesson(LessonAction::Mark));
    assert!(state.lessons.lacks_guess && state.run().is_none());
    act(&mut state, Action::Lesson(LessonAction::ToggleGuess(0)));
    act(&mut state, Action::Lesson(LessonAction::Mark));
    assert!(state.run().is_some());
}

#[test]
fn a_file_opens_with_the_mistakes_of_all_its_pages() {
    let file = include_str!("../../../../../tests/lessons/format-1.txt");
    let mut state = open("", &[]);
    act(
        &mut state,
        Action::OpenFile(
            file.replace("step: linearize", "step: linearise")
                .replace("changes", "costs"),
        ),
    );
    let lines: Vec<_> = state
        .lesson_mistakes()
        .iter()
        .map(|mistake| mistake.line)
        .collect();
    assert_eq!(lines, [45, 65]);
    act(&mut state, Action::OpenFile(file.to_owned()));
    assert_eq!(state.lesson_mistakes(), []);
}
