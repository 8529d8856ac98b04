//! Tells C, C++ and Rust from IR and logs. Each may quote the other, so comments say nothing, and the first line that could
//! only be of one kind decides.

use vplan_lesson::is_lesson;

use super::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    IrOrLog,
    Code,
    /// A lesson, or the start of Rust.
    Other,
}

pub fn is_ir_or_log(text: &str) -> bool {
    kinds(text).next() == Some(Kind::IrOrLog)
}

/// C, C++ or Rust, if the text is nothing else.
pub fn language_of_code(text: &str) -> Option<Language> {
    if lines(text).any(is_rust_function) && !is_ir_or_log(text) && !is_lesson(text) {
        return Some(Language::Rust);
    }
    let mut kinds = kinds(text).peekable();
    let is_code = kinds.peek().is_some() && kinds.all(|kind| kind == Kind::Code);
    is_code.then(|| {
        if lines(text).any(is_cpp) {
            Language::Cpp
        } else {
            Language::C
        }
    })
}

/// The name before the first parenthesis of the code.
pub fn first_function(code: &str) -> Option<&str> {
    let starts = lines(code)
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once('('));
    let mut names = starts.filter_map(|(before, _)| words(before).last());
    names.find(|name| !name.starts_with("__"))
}

fn kinds(text: &str) -> impl Iterator<Item = Kind> {
    lines(text).filter_map(|line| {
        if is_of_ir_or_log(line) {
            Some(Kind::IrOrLog)
        } else if ["vplan-lesson", "fn ", "pub ", "use ", "#["]
            .iter()
            .any(|start| line.starts_with(start))
        {
            Some(Kind::Other)
        } else {
            is_of_code(line).then_some(Kind::Code)
        }
    })
}

fn is_of_ir_or_log(line: &str) -> bool {
    const STARTS: [&str; 7] = [
        "; ModuleID",
        "; CHECK",
        "target triple =",
        "target datalayout =",
        "LV: ",
        "VPlan '",
        "<x1> ",
    ];
    let is_function =
        (line.starts_with("define ") || line.starts_with("declare ")) && line.contains('@');
    let is_definition = line
        .split_once(" = ")
        .is_some_and(|(name, _)| name.starts_with('%') && !name.contains(' '));
    is_function || is_definition || STARTS.iter().any(|start| line.starts_with(start))
}

fn is_of_code(line: &str) -> bool {
    let is_directive = ["#include", "#define", "#pragma", "#if"]
        .iter()
        .any(|start| line.starts_with(start));
    let starts_with_word = line.starts_with(|it: char| it.is_alphabetic() || it == '_');
    let opens_body = line
        .split_once(')')
        .is_some_and(|(_, rest)| rest.trim_start().starts_with('{'));
    is_directive || (starts_with_word && (opens_body || line.ends_with(';')))
}

/// `fn`, a space, and a name with its parameters. C has that only where a type is called `fn`.
fn is_rust_function(line: &str) -> bool {
    let Some((before, rest)) = line.split_once("fn ") else {
        return false;
    };
    let is_keyword = before.is_empty()
        || (before.ends_with(' ') && words(before).any(|it| ["pub", "unsafe"].contains(&it)));
    is_keyword
        && rest
            .trim_start_matches(|it: char| it.is_alphanumeric() || it == '_')
            .starts_with(['(', '<'])
}

fn is_cpp(line: &str) -> bool {
    let has_cpp_header = line.starts_with("#include") && line.contains('<') && !line.contains(".h");
    let starts_as_cpp = matches!(
        words(line).next(),
        Some("template" | "namespace" | "using" | "class")
    );
    let has_reference = ["auto &", "auto&", "(&"]
        .iter()
        .any(|mark| line.contains(mark) && !line.contains('='));
    let has_cpp_mark = ["std::", "extern \"C\"", "_cast<", "constexpr "]
        .iter()
        .any(|mark| line.contains(mark));
    has_cpp_header || starts_as_cpp || has_reference || has_cpp_mark
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|word| !word.is_empty())
}

/// The trimmed lines, or their pieces, that lie outside C's comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_start_matches('\u{feff}');
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let line = rest.split('\n').next()?;
        let (piece, after) = rest.split_at(comment_start(line).unwrap_or(line.len()));
        rest = match after.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/"),
            None => after.split_once('\n'),
        }
        .map_or("", |(_, rest)| rest);
        Some(piece.trim())
    })
}

/// Where `/*` or `//` stands outside a string, and outside a comment of IR.
fn comment_start(line: &str) -> Option<usize> {
    if line.trim_start().starts_with(';') {
        return None;
    }
    let opens_comment = |&at: &usize| line[at + 1..].starts_with(['*', '/']);
    let first = line
        .match_indices('/')
        .map(|(at, _)| at)
        .find(opens_comment)?;
    line[..first]
        .matches('"')
        .count()
        .is_multiple_of(2)
        .then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOOP: &str =
        "void f(int *a, int n)\n{\n  for (int i = 0; i < n; i++)\n    a[i] = 0;\n}\n";

    #[test]
    fn code_that_quotes_a_log_or_ir_in_a_comment_is_code() {
        for quoted in [
            "LV: Found a loop",
            "VPlan 'Initial' {",
            "%x = add i32 1, 2",
            "define void @f() {",
        ] {
            for text in [
                format!("/*\n{quoted}\n*/\n{LOOP}"),
                format!("{LOOP}/* LLVM says:\n   {quoted}\n"),
            ] {
                assert_eq!(
                    (is_ir_or_log(&text), language_of_code(&text)),
                    (false, Some(Language::C)),
                    "{text}"
                );
            }
            assert!(!is_ir_or_log(&format!("#if 0\n{quoted}\n#endif\n{LOOP}")));
        }
        assert!(!is_ir_or_log("if (a[i]\n    %n == 0) b[i] = 1;\n"));
    }

    #[test]
    fn ir_and_logs_that_quote_code_are_not_code() {
        let texts = [
            "loop:\n  %x = load i32, ptr %p\n",
            "; for (;;) { /* a[i] = 0;\ndefine void @f() {\n",
            "source_filename = \"src/*.c\"\ndefine void @f() {\n",
            "a.c:3:5: warning: unused\n    3 |   x = 1;\nLV: Checking a loop in 'f'\n",
        ];
        for text in texts {
            assert_eq!(
                (is_ir_or_log(text), language_of_code(text)),
                (true, None),
                "{text}"
            );
        }
    }

    #[test]
    fn other_languages_are_neither() {
        for text in ["f:\n  movl %eax, (%rdi)\n  retq\n", "nonsense", ""] {
            assert_eq!(
                (is_ir_or_log(text), language_of_code(text)),
                (false, None),
                "{text}"
            );
        }
    }

    #[test]
    fn rust_is_told_from_c() {
        for text in [
            "const N: usize = 8;\nfn f<T>(a: T) {}",
            "#[no_mangle] pub fn f(a: &mut [i32]) {",
        ] {
            assert_eq!(language_of_code(text), Some(Language::Rust), "{text}");
        }
        let calls_fn = format!("void g(int (*fn)(int)) {{ fn (1); }}\n{LOOP}");
        assert_eq!(language_of_code(&calls_fn), Some(Language::C));
    }

    #[test]
    fn cpp_is_told_from_c() {
        assert_eq!(
            language_of_code(&format!("#include <stdint.h>\n{LOOP}")),
            Some(Language::C)
        );
        assert_eq!(
            language_of_code(&format!("#include <vector>\n{LOOP}")),
            Some(Language::Cpp)
        );
        assert_eq!(
            language_of_code(&format!("template <class T>\n{LOOP}")),
            Some(Language::Cpp)
        );
    }

    #[test]
    fn the_first_function_is_not_one_in_a_comment_or_a_macro() {
        assert_eq!(
            first_function(&format!("// see g(x)\n#define M(x) x\n{LOOP}")),
            Some("f")
        );
    }
}
