use super::messages::Place;
use super::*;
use crate::same::Same;
use crate::state::Action;
use crate::state::tests::{act, open};

const IR: &str = include_str!("../../../../../static/examples/guarded-store.ll");
const C: &str = include_str!("../../../../../static/examples/guarded-store.c");

fn finish(state: &mut State, output: Option<&str>, log: &str) {
    let compilation = Compilation { output: output.map(str::to_owned), log: log.to_owned() };
    act(state, Action::Clang(ClangAction::Finished(state.wanted_job().unwrap(), Ok(Same::new(compilation)))));
}

fn compiled() -> State {
    let mut state = open("", &[]);
    state.apply(Action::Edit(C.to_owned()));
    assert!(!state.is_ready());
    finish(&mut state, Some(IR), "");
    state
}

#[test]
fn a_link_made_from_c_opens_without_clang() {
    let state = open(&compiled().view.to_link().unwrap(), &[]);
    assert_eq!((&*state.shown_code().unwrap().text, state.ir.as_deref(), state.wanted_job()), (C, Some(IR), None));
}

#[test]
fn ir_keeps_its_c_when_it_is_edited_and_not_when_it_is_replaced() {
    let mut state = compiled();
    act(&mut state, Action::Code(CodeAction::SetLanguage(Language::Llvm)));
    act(&mut state, Action::Edit(IR.replace("icmp sgt i32", "icmp slt i32")));
    assert!(matches!(&*state.view.source, Source::C(it) if it.text == C && it.ir.contains("icmp slt i32")));

    act(&mut state, Action::Code(CodeAction::SetLanguage(Language::C)));
    let other = "define void @f() {\n  ret void\n}\n";
    act(&mut state, Action::Edit(other.to_owned()));
    assert_eq!((&*state.view.source, state.shown_code()), (&Source::Llvm(other.to_owned()), None));
}

#[test]
fn an_error_has_its_word_and_leaves_the_last_ir() {
    let mut state = compiled();
    state.apply(Action::Edit("int f() {\n  /* é */ return nope;\n}".to_owned()));
    finish(&mut state, None, "loop.c:1:1: note: an error: here\nloop.c:2:19: error: no 'nope'\n1 error generated.\n");
    let place = Some(Place { line: 2, column: 18, length: 4 });
    assert_eq!(state.clang_messages(), [Message { is_error: true, text: "no 'nope'".to_owned(), place }]);
    assert_eq!(state.ir.as_deref(), Some(IR));
}

#[test]
fn a_line_of_c_leads_to_its_block_and_its_mask_and_back() {
    let state = compiled();
    let frame = state.frame().unwrap();
    let then = frame.graph().blocks.iter().find(|block| block.name == "if.then").unwrap();
    let mask = then.mask.as_ref().unwrap().value.unwrap();
    assert!(from_c_line(frame, 5).is_superset(&[then.id, mask].into()));
    assert!(from_c_line(frame, 4).contains(&mask) && !from_c_line(frame, 4).contains(&then.id));
    assert_eq!(c_lines_of(frame, &frame.related(then.id)), [5].into());
    assert_eq!(c_lines_of(frame, &frame.related(mask)), [4].into());
}

#[test]
fn bare_instructions_are_ir_and_a_remainder_on_a_new_line_is_c() {
    assert!(is_ir_or_log("loop:\n  %x = load i32, ptr %p\n"));
    assert!(!is_ir_or_log("if (a[i]\n    %n == 0) b[i] = 1;\n"));
}
