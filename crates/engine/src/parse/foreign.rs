//! Says what a source is, when it is not the IR that the engine reads, and how to get that IR from it.

use super::lexer::{Lexer, Token};
use super::{ParseError, check_size, miscopied};
use crate::ir::Span;
use crate::preset::ClangPreset;

/// The text of a file, which must be UTF-8.
pub fn decode(bytes: &[u8]) -> Result<&str, ParseError> {
    check_size(bytes.len())?;
    // UTF-16 without a byte-order mark is valid UTF-8 too.
    if let Some(error) = binary(bytes) {
        return Err(error);
    }
    str::from_utf8(bytes).map_err(|_| {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let place = Span {
            start: valid.len() as u32,
            end: valid.len() as u32,
        };
        ParseError::new(valid, place, "this is not UTF-8 text")
            .with_advice("Save the file as UTF-8.")
    })
}

/// Replaces a syntax error by its deeper cause, where there is one.
pub fn explain(source: &str, error: ParseError) -> ParseError {
    let fault = error.span.start as usize;
    let is_in_first_entity = Lexer::new(&source[..fault]).next().is_none();
    let other_kind = || binary(source.as_bytes()).or_else(|| other_language(source, error.span));
    (is_in_first_entity.then(other_kind).flatten())
        .or_else(|| miscopied::anywhere(source, error.span))
        .or_else(|| typed_pointer(source, fault))
        .unwrap_or(error)
}

fn binary(bytes: &[u8]) -> Option<ParseError> {
    let error = |message| ParseError::new("", Span::default(), message);
    match bytes {
        // The magic numbers of bitcode: plain, in a wrapper, and after an editor has taken it for text.
        [b'B', b'C', 0xc0 | 0xc3 | 0xef, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => Some(
            error("this is LLVM bitcode, not textual IR")
                .with_command("Turn it into text.", "llvm-dis loop.bc -o loop.ll"),
        ),
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => {
            Some(error("this text is UTF-16, not UTF-8").with_command(
                "Save the file as UTF-8, or convert it.",
                "iconv -f UTF-16 -t UTF-8 loop.ll > loop8.ll",
            ))
        }
        _ if bytes.iter().take(64).any(|&byte| byte == 0) => {
            Some(compile(error("this is a binary file, not textual IR")))
        }
        _ => None,
    }
}

fn other_language(source: &str, place: Span) -> Option<ParseError> {
    const DIRECTIVES: &[&str] = &[
        ".text",
        ".file",
        ".globl",
        ".section",
        ".intel_syntax",
        ".p2align",
        ".cfi_startproc",
    ];
    const MNEMONICS: &[&str] = &[
        "mov", "movl", "movq", "push", "pushq", "ldr", "jne", "jle", "retq", "b.ne", "addi",
    ];
    let any_line_starts = |words: &[&str]| {
        source
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .any(|word| words.contains(&word))
    };
    let error = |message| ParseError::new(source, place, message);
    if any_line_starts(&["vplan-lesson"]) {
        Some(
            error("this is a lesson, not LLVM IR")
                .with_advice("Drop the file on the page to open it."),
        )
    } else if any_line_starts(&["LV:", "VPlan"]) {
        Some(
            error("this is a log of LLVM's vectorizer, not IR")
                .with_command("Look at its plans.", "vplan steps loop.log"),
        )
    } else if any_line_starts(&["define"]) {
        None
    } else if let Some(error) = miscopied::at_start(source, place) {
        Some(error)
    } else if any_line_starts(DIRECTIVES) || any_line_starts(MNEMONICS) || source.contains(" .LBB")
    {
        Some(compile(error("this is assembly, not LLVM IR")))
    } else if any_line_starts(&["fn", "pub"]) {
        let command = crate::preset::rustc_command();
        Some(error("this is Rust, not LLVM IR").with_command("Compile it to IR.", command))
    } else if any_line_starts(&["#include"])
        || ["(", "{", ";"]
            .iter()
            .all(|mark| source[place.start as usize..].contains(mark))
    {
        Some(compile(error("this is C or C++, not LLVM IR")))
    } else {
        None
    }
}

fn compile(error: ParseError) -> ParseError {
    error.with_command(
        "Compile the source to textual IR.",
        ClangPreset::AsWritten.command(),
    )
}

/// Looks for a `*` in the type at the fault: `i32*`, `i8 addrspace(1)*` or `void (i32)*`.
fn typed_pointer(source: &str, fault: usize) -> Option<ParseError> {
    let line = source[fault..].lines().next()?;
    let star = Lexer::new(line)
        .find(|lexeme| lexeme.token == Token::Star)?
        .span;
    let place = Span {
        start: fault as u32 + star.start,
        end: fault as u32 + star.end,
    };
    let follows_type =
        source[..place.start as usize].ends_with(|c: char| !c.is_whitespace() && c != '/');
    follows_type.then(|| {
        ParseError::new(
            source,
            place,
            "this IR has typed pointers such as `i32*`, which LLVM 15 replaced by `ptr`",
        )
        .with_command(
            "Compile with clang 15 or later, or let LLVM 17 or later upgrade the file.",
            "opt -S old.ll -o loop.ll",
        )
    })
}
