use super::messages::Place;
use super::*;
use crate::same::Same;
use crate::state::Action;
use crate::state::tests::{act, open};

const IR: &str = include_str!("../../../../../static/examples/guarded-store.ll");
const C: &str = include_str!("../../../../../static/examples/guarded-store.c");

fn finish(state: &mut State, output: Option<&str>, log: &str) {
    let compilation = Compilation {
        output: output.map(str::to_owned),
        log: log.to_owned(),
    };
    act(
        state,
        Action::Clang(ClangAction::Finished(
            state.wanted_job().unwrap(),
            Ok(Same::new(compilation)),
        )),
    );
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
    assert_eq!(
        (
            &*state.shown_code().unwrap().text,
            state.ir.as_deref(),
            state.wanted_job()
        ),
        (C, Some(IR), None)
    );
}

#[test]
fn ir_keeps_its_c_when_it_is_edited_and_not_when_it_is_replaced() {
    let mut state = compiled();
    act(
        &mut state,
        Action::Code(CodeAction::SetLanguage(Language::Llvm)),
    );
    act(
        &mut state,
        Action::Edit(IR.replace("icmp sgt i32", "icmp slt i32")),
    );
    assert!(
        matches!(&*state.view.source, Source::C(it) if it.text == C && it.ir.contains("icmp slt i32"))
    );

    act(
        &mut state,
        Action::Code(CodeAction::SetLanguage(Language::C)),
    );
    let other = "define void @f() {\n  ret void\n}\n";
    act(&mut state, Action::Edit(other.to_owned()));
    assert_eq!(
        (&*state.view.source, state.shown_code()),
        (&Source::Llvm(other.to_owned()), None)
    );
}

#[test]
fn an_error_has_its_word_and_leaves_the_last_ir() {
    let mut state = compiled();
    state.apply(Action::Edit(
        "int f() {\n  /* é */ return nope;\n}".to_owned(),
    ));
    finish(
        &mut state,
        None,
        "loop.c:1:1: note: an error: here\nloop.c:2:19: error: no 'nope'\n1 error generated.\n",
    );
    let place = Some(Place {
        line: 2,
        column: 18,
        length: 4,
    });
    assert_eq!(
        state.clang_messages(),
        [Message {
            is_error: true,
            text: "no 'nope'".to_owned(),
            place
        }]
    );
    assert_eq!(state.ir.as_deref(), Some(IR));
}

#[test]
fn a_line_of_c_leads_to_its_block_and_its_mask_and_back() {
    let state = compiled();
    let frame = state.frame().unwrap();
    let then = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == "if.then")
        .unwrap();
    let mask = then.mask.as_ref().unwrap().value.unwrap();
    assert!(from_c_line(frame, 5).is_superset(&[then.id, mask].into()));
    assert!(from_c_line(frame, 4).contains(&mask) && !from_c_line(frame, 4).contains(&then.id));
    assert_eq!(c_lines_of(frame, &frame.related(then.id)), [5].into());
    assert_eq!(c_lines_of(frame, &frame.related(mask)), [4].into());
}

fn switch_to(state: &mut State, language: Language) {
    act(state, Action::Code(CodeAction::SetLanguage(language)));
}

#[test]
fn the_graph_is_of_what_the_editor_shows_and_edited_ir_comes_back() {
    let mut state = compiled();
    let edited = IR.replace("icmp sgt i32", "icmp slt i32");
    switch_to(&mut state, Language::Llvm);
    act(&mut state, Action::Edit(edited.clone()));
    let link = state.view.to_link().unwrap();
    switch_to(&mut state, Language::C);
    assert_eq!((state.ir.as_deref(), state.wanted_job()), (Some(IR), None));
    switch_to(&mut state, Language::Llvm);
    assert_eq!(state.ir.as_deref(), Some(&*edited));

    // A link has only the edited IR, so the code is compiled again.
    let mut state = open(&link, &[]);
    state.apply(Action::Code(CodeAction::SetLanguage(Language::C)));
    finish(&mut state, Some(IR), "");
    assert_eq!(state.ir.as_deref(), Some(IR));
    switch_to(&mut state, Language::Llvm);
    assert_eq!(
        (state.ir.as_deref(), &*state.code.unwrap().text),
        (Some(&*edited), C)
    );
}

#[test]
fn ir_without_code_comes_back_from_an_empty_editor() {
    let mut state = open("", &[]);
    act(&mut state, Action::Replace(IR.to_owned()));
    switch_to(&mut state, Language::C);
    assert!(state.is_blank() && state.main.is_none());
    switch_to(&mut state, Language::Cpp);
    switch_to(&mut state, Language::Llvm);
    assert_eq!(*state.view.source, Source::Llvm(IR.to_owned()));
}

#[test]
fn code_over_ir_is_compiled_and_nothing_is_said_of_it_until_then() {
    let mut state = open("", &[]);
    act(&mut state, Action::Replace(IR.to_owned()));
    state.apply(Action::Replace(C.to_owned()));
    assert_eq!(&*state.wanted_job().unwrap().text, C);
    finish(&mut state, None, "loop.c:1:1: error: no\n");
    assert!(state.main.is_none());
}

#[test]
fn a_preset_keeps_the_users_flags() {
    let own = "-ffast-math -mllvm -enable-gvn-hoist -D N=4";
    let written = format!("{} {own}", flags::of(ClangPreset::AsWritten));
    let optimized = flags::with_preset(&written, ClangPreset::AsOptimized);
    assert_eq!(
        optimized,
        flags::of(ClangPreset::AsOptimized) + &flags::one_to_a_line(own)
    );
    assert_eq!(flags::preset_of(&optimized), Some(ClangPreset::AsOptimized));
    assert_eq!(
        flags::with_preset(&optimized, ClangPreset::AsWritten),
        flags::one_to_a_line(&written)
    );
    assert_eq!(flags::preset_of(&written.replace("-O1", "")), None);
}
