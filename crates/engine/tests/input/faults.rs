use vplan_engine::{Diagnostic, MAX_SOURCE_BYTES, Request, decode_source, explore, print};

use crate::{case, llvm};

fn fault(bytes: &[u8]) -> Diagnostic {
    *decode_source(bytes).and_then(print).unwrap_err()
}

#[test]
fn invalid_ir_is_refused_at_its_place() {
    let mut wrong = Vec::new();
    let cases = case("parse/invalid.txt");
    for case in cases.split("\n=== ").skip(1) {
        let (expected, text) = case.split_once('\n').unwrap();
        let (place, message) = expected.split_once(' ').unwrap();
        let header = "define void @f(i32 %a, float %x, ptr %p, i1 %c) {";
        let (source, added) = if text.starts_with(' ') {
            (format!("{header}\n{text}\n}}"), 1)
        } else {
            (text.into(), 0)
        };
        let fault = fault(source.as_bytes());
        let start = fault.range.unwrap().start;
        if format!("{}:{}", start.line - added, start.column) != place
            || !fault.message.contains(message)
        {
            wrong.push(format!("expected {expected}, got {fault}"));
        }
        assert!(llvm(&source).is_err(), "LLVM accepts\n{source}");
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn other_kinds_of_file_are_named_with_what_to_run() {
    let files: [(&[u8], _, _); 11] = [
        (b"BC\xc0\xde\x35\x14\0\0", "bitcode", "llvm-dis"),
        (b"\xff\xfed\0e\0f\0", "UTF-16", "iconv"),
        (b"d\0e\0f\0", "UTF-16", "iconv"),
        (b"\x7fELF\x02\x01\x01\0", "binary", "clang"),
        (b"\t.text\nf:\n\tretq\n", "assembly", "clang"),
        (
            b"f(int*, int):\n  cmp w1, #1\n  b.lt .LBB0_3\n",
            "assembly",
            "clang",
        ),
        (b"void f(int *a) { *a = 0; }", "C or C++", "clang"),
        (b"pub fn f() {}", "Rust", "rustc"),
        (b"LV: Checking a loop in 'f' from f.c", "log", "vplan steps"),
        (
            b"define void @f(i32* %p) {\n  ret void\n}",
            "typed pointers",
            "opt",
        ),
        (b"@g = global void (i32)* null", "typed pointers", "opt"),
    ];
    for (bytes, cause, command) in files {
        let fault = fault(bytes);
        assert!(fault.message.contains(cause), "{cause}: {fault}");
        assert!(fault.command.unwrap().starts_with(command), "{cause}");
    }
    assert_eq!(
        fault(b"; fine\n; caf\xe9").to_string(),
        "2:6: this is not UTF-8 text"
    );
    let lesson = fault(b"vplan-lesson 1\ntitle: T\nvoid f(int *a) { *a = 0; }");
    assert_eq!(lesson.to_string(), "1:1: this is a lesson, not LLVM IR");
}

#[test]
fn what_happened_to_ir_in_copying_is_named() {
    let function =
        "; a comment\ndefine void @f(ptr %a) {\nentry:\n  br label %end\nend:\n  ret void\n}\n";
    let with_margin = |margin: fn(usize) -> String| {
        function
            .lines()
            .enumerate()
            .map(|(number, line)| margin(number + 1) + line + "\n")
            .collect::<String>()
    };
    let sources = [
        (
            with_margin(|number| format!("{number}  ")),
            "1:1: the lines of this IR start with a number",
        ),
        (
            with_margin(|number| format!("{number}: ")),
            "1:1: the lines of this IR start with a number",
        ),
        (
            with_margin(|_| "> ".into()),
            "1:1: the lines of this IR start with a number",
        ),
        (
            with_margin(|_| "+".into()),
            "1:1: the lines of this IR start with a number",
        ),
        (
            function[function.find("entry").unwrap()..].into(),
            "1:1: these are instructions without their function",
        ),
        (
            format!("```llvm\n{function}```"),
            "1:1: this is the fence of a Markdown code block",
        ),
        (
            format!("{function}```"),
            "8:1: this is the fence of a Markdown code block",
        ),
        (
            function.replace("@f", "@f(int*)"),
            "2:16: the names in this IR have been demangled",
        ),
        (
            function.replace("@f", "@void ns::f<int>(int*) const"),
            "2:19: the names in this IR have been demangled",
        ),
        (
            function.replace("ret ", "ret \u{200b}"),
            "6:7: expected a type, found the character U+200B",
        ),
    ];
    for (source, expected) in sources {
        let fault = fault(source.as_bytes()).to_string();
        assert!(fault.starts_with(expected), "{fault} in\n{source}");
    }
}

#[test]
fn limits_are_named() {
    let chain =
        |step: fn(u32) -> String| (0..1000).map(step).collect::<String>() + "%t1000 = type { i8 }";
    let sources = [
        format!("@g = external global {}", "[1 x ".repeat(100_000)),
        format!("@g = global i64 {}", "add (i64 ".repeat(100_000)),
        format!("!0 = {}", "!{".repeat(100_000)),
        chain(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)),
        (0..40).fold("%t0 = type { i8 }\n".into(), |text, n| {
            text + &format!("%t{} = type {{ %t{n}, %t{n} }}\n", n + 1)
        }),
        "!4294967295 = !{}".into(),
        format!("@g = global float 0.{}", "1".repeat(100_000)),
        " ".repeat(MAX_SOURCE_BYTES + 1),
    ];
    for source in sources {
        let fault = fault(source.as_bytes());
        assert!(fault.message.contains("the limit of"), "{fault}");
    }
}

#[test]
fn long_tokens_need_no_stack() {
    let long = "x".repeat(1 << 20);
    let source = format!(
        "; {long}\n/* {long} */\n@{long} = global [{} x i8] c\"{long}\"\n",
        long.len()
    );
    assert!(print(&source).unwrap() == source);
    let source = format!("; {}\n", "ж".repeat(1 << 18)) + &"; a line\n".repeat(1 << 18);
    assert!(print(&source).unwrap() == source);
}

#[test]
fn unoptimized_ir_is_read_and_its_loop_says_what_to_run() {
    let source = "define void @f() {
          %i = alloca i32
          store i32 0, ptr %i
          br label %loop
        loop:
          %old = load i32, ptr %i
          %new = add i32 %old, 1
          store i32 %new, ptr %i
          %more = icmp slt i32 %new, 100
          br i1 %more, label %loop, label %end
        end:
          ret void
        }";
    let report = explore(&Request::new(source));
    let [cause] = &report.diagnostics[..] else {
        panic!("{:#?}", report.diagnostics)
    };
    assert!(
        cause.command.as_ref().unwrap().starts_with("clang -O1"),
        "{cause:?}"
    );

    // No optimization takes a variable out of memory once its address is given away.
    let escaping = source.replace("br label %loop", "call void @watch(ptr %i)\nbr label %loop");
    let reasons = explore(&Request::new(escaping)).diagnostics;
    assert!(
        !reasons.is_empty() && reasons.iter().all(|reason| reason.command.is_none()),
        "{reasons:#?}"
    );
}
