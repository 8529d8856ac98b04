use crate::state::tests::{act, open};
use crate::state::{Action, Notice, State};

/// A function whose loops each apply one of these operations. Their headers are numbered in order, as clang's are.
fn module(function: &str, operations: &[&str]) -> String {
    let one_loop = |(n, operation): (usize, &&str)| {
        let next = n + 1;
        format!(
            "before{n}:\n  br label %loop{n}\nloop{n}:\n  %i{n} = phi i64 [ 0, %before{n} ], [ %j{n}, %loop{n} ]\n  \
             %p{n} = getelementptr i64, ptr %a, i64 %i{n}\n  %x{n} = {operation} i64 %i{n}, 7\n  \
             store i64 %x{n}, ptr %p{n}\n  %j{n} = add i64 %i{n}, 1\n  %c{n} = icmp eq i64 %j{n}, 64\n  \
             br i1 %c{n}, label %before{next}, label %loop{n}\n"
        )
    };
    let loops: String = operations.iter().enumerate().map(one_loop).collect();
    format!(
        "define void @{function}(ptr %a) {{\n{loops}before{}:\n  ret void\n}}\n",
        operations.len()
    )
}

fn picking_the_second() -> State {
    let mut state = open("", &[]);
    act(
        &mut state,
        Action::Replace(module("f", &["mul", "xor", "shl"])),
    );
    act(
        &mut state,
        Action::PickLoop {
            function: "f".to_owned(),
            header: Some("loop1".to_owned()),
        },
    );
    state
}

/// The header that is on show after the edit.
fn after(state: &mut State, text: String) -> String {
    act(state, Action::Edit(text));
    state.report().unwrap().header.clone().unwrap_or_default()
}

#[test]
fn the_picked_loop_is_followed_through_each_kind_of_edit() {
    let cases: [(&str, &[&str], &str); 6] = [
        ("f", &["or", "mul", "xor", "shl"], "loop2"),
        ("f", &["xor", "shl"], "loop0"),
        ("f", &["shl", "mul", "xor"], "loop2"),
        ("f", &["mul", "sub", "shl"], "loop1"),
        ("f", &["mul", "mul", "shl"], "loop1"),
        ("renamed", &["mul", "xor", "shl"], "loop1"),
    ];
    for (function, operations, header) in cases {
        let mut state = picking_the_second();
        assert_eq!(
            after(&mut state, module(function, operations)),
            header,
            "{operations:?}"
        );
        assert_eq!(
            (&state.notices[..], &state.report().unwrap().diagnostics[..]),
            (&[][..], &[][..])
        );
    }
}

#[test]
fn it_is_followed_through_text_that_cannot_be_read() {
    let mut state = picking_the_second();
    assert_eq!(after(&mut state, "define".to_owned()), "");
    assert_eq!(
        after(&mut state, module("f", &["or", "mul", "xor", "shl"])),
        "loop2"
    );
}

#[test]
fn a_loop_that_is_gone_is_said_to_be_and_is_shown_again_when_it_is_back() {
    let mut state = picking_the_second();
    assert_eq!(after(&mut state, module("f", &["mul", "shl"])), "loop0");
    assert!(matches!(&state.notices[..], [Notice::Problem(text)] if text.contains("is gone")));
    assert_eq!(
        after(&mut state, module("f", &["mul", "shl", "xor"])),
        "loop2"
    );
    assert_eq!(state.notices, []);
}

#[test]
fn the_first_loop_stays_on_show_when_another_is_written_above_it() {
    let mut state = open("", &[]);
    act(&mut state, Action::Replace(module("f", &["mul"])));
    assert_eq!(
        (
            after(&mut state, module("f", &["xor"])).as_str(),
            &state.view.header
        ),
        ("loop0", &None)
    );
    assert_eq!(after(&mut state, module("f", &["or", "xor"])), "loop1");
}

#[test]
fn another_program_opens_on_its_first_loop() {
    let mut state = picking_the_second();
    act(&mut state, Action::Replace(module("g", &["mul", "xor"])));
    assert_eq!(state.report().unwrap().header.as_deref(), Some("loop0"));
    assert_eq!(
        (&state.view.function, &state.view.header, &state.notices[..]),
        (&None, &None, &[][..])
    );
}
