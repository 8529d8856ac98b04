//! Each file of `tests/cases/source` has a `.txt` beside it with the words of its instructions.

use std::fmt::Write;
use std::path::PathBuf;

use super::{SourceText, Words, plain_symbol};
use crate::data::{Code, Language};
use crate::ir::{Name, Op, Value};
use crate::parse::parse_module;

fn case(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/cases/source")
        .join(file)
}

fn read(file: &str) -> String {
    std::fs::read_to_string(case(file)).unwrap()
}

/// A line for each access, branch and variable, and with `places` also what is underlined for it.
fn describe(ir: &str, code: Option<Code>, places: bool) -> String {
    let module = parse_module(ir).unwrap();
    let text = code.as_ref().map(SourceText::new);
    let mut out = String::new();
    for function in &module.functions {
        let words = Words::new(&module, function, text.as_ref());
        writeln!(out, "\n{}", words.function_name()).unwrap();
        for &block in &function.layout {
            writeln!(out, "  {}:", words.block(block)).unwrap();
            for &id in &function[block].insts {
                let inst = &function[id];
                let said = words.expression(id);
                let line = match (&inst.op, words.variable(&Value::Inst(id))) {
                    (Op::Store(_), _) => {
                        let value = words
                            .spell_assigned(&words.term(&inst.operands[0]), &words.definition(id));
                        format!("{said} = {value}, in {}", words.array(&inst.operands[1]))
                    }
                    (Op::Phi, Some(name)) => format!("phi {name}"),
                    (_, Some(name)) => format!("{name} = {said}"),
                    (Op::Load(_), _) => format!("load {said}"),
                    (Op::ICmp(_) | Op::FCmp(_) | Op::Call(_), _) => said,
                    _ => continue,
                };
                let unsigned = if words.is_unsigned(&Value::Inst(id)) {
                    ", unsigned"
                } else {
                    ""
                };
                let place = words.range(id).zip(words.quote(id)).filter(|_| places).map(
                    |(range, quote)| {
                        format!(
                            "{}:{}-{} {quote}",
                            range.start.line, range.start.column, range.end.column
                        )
                    },
                );
                let line = format!("    {:64} {}", line + unsigned, place.unwrap_or_default());
                writeln!(out, "{}", line.trim_end()).unwrap();
            }
        }
    }
    out
}

fn check(expected: &str, found: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(case(expected), found).unwrap();
    }
    let expected = read(expected);
    assert!(
        expected == found,
        "{}",
        similar::TextDiff::from_lines(expected.as_str(), found).unified_diff()
    );
}

fn words_of(text: String) -> String {
    describe(&read("words.ll"), Some(Code::new(Language::C, text)), true)
}

#[test]
fn c_has_its_words_from_line_tables_and_the_text() {
    check("words.txt", &words_of(read("words.c")));
}

#[test]
fn cpp_and_rust_have_their_words() {
    for (stem, file, language) in [
        ("members", "members.cpp", Language::Cpp),
        ("slices", "slices.rs", Language::Rust),
    ] {
        let found = describe(
            &read(&format!("{stem}.ll")),
            Some(Code::new(language, read(file))),
            true,
        );
        check(&format!("{stem}.txt"), &found);
    }
}

#[test]
fn without_the_text_there_are_fewer_labels() {
    check(
        "words-without-text.txt",
        &describe(&read("words.ll"), None, false),
    );
}

#[test]
fn full_debug_information_names_variables_without_the_text() {
    let found = describe(&read("words-with-variables.ll"), None, false);
    assert!(found.contains("x = b[größe] * b[größe]"), "{found}");
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let text = read("words.c");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(words_of(saved), words_of(text));
}

#[test]
fn any_text_is_survived() {
    let text = read("words.c");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let garble = |own| match random.u8(..12) {
            0 => random
                .choice("()[]{}=*.,?:+-'\"é".chars().collect::<Vec<_>>())
                .unwrap(),
            _ => own,
        };
        assert!(words_of(text.chars().map(garble).collect()).contains("fields"));
    }
}

#[test]
fn symbols_lose_their_mangling() {
    for (symbol, plain) in [
        ("_ZN5Bytes8brightenEh", "brighten"),
        ("_Z6invertRSt6vectorIhSaIhEE", "invert"),
        ("_ZNSt6vectorIiSaIiEE9push_backERKi", "push_back"),
        ("_ZNKSt5arrayIfLm16EE2atEm", "at"),
        ("_ZN3BoxIiEC2Ev", "Box"),
        ("_ZN3VecixEm", "operator"),
        ("_ZL5table", "table"),
        (
            "_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check",
            "panic_bounds_check",
        ),
        ("_ZN4core3cmp3min17h187cae6ef69359efE", "min"),
        ("blur.weights", "weights"),
    ] {
        assert_eq!(plain_symbol(&Name::new(symbol)), plain);
    }
}
