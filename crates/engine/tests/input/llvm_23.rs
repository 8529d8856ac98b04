//! What only LLVM 23 and later write. `tests/conformance/compilers.py` has clang 23 itself read the output.

use std::fs;

use vplan_engine::{CheckOptions, Request, TailStyle, TargetName, check, print, vectorize};

use crate::{case, ir_files};

/// A loop that stores `value`, which may use the counter `%i`. `hints` go into its `!llvm.loop`.
fn fill(ty: &str, value: &str, hints: &str) -> Request {
    Request::new(format!(
        "define void @f(ptr %a, i64 %n) {{
         entry:
           br label %loop
         loop:
           %i = phi i64 [ 0, %entry ], [ %next, %loop ]
           %p = getelementptr inbounds {ty}, ptr %a, i64 %i
           %x = {value}
           store {ty} %x, ptr %p
           %next = add nuw i64 %i, 1
           %done = icmp eq i64 %next, %n
           br i1 %done, label %exit, label %loop, !llvm.loop !0
         exit:
           ret void
         }}
         !0 = distinct !{{!0{hints}}}"
    ))
}

#[test]
fn it_prints_as_it_is_written() {
    for path in ir_files("tests/cases/parse-23") {
        let source = fs::read_to_string(&path).unwrap();
        assert_eq!(print(&source).unwrap(), source, "{path:?}");
    }
}

#[test]
fn the_vector_loop_keeps_the_notation_and_the_order_of_flags() {
    for (value, vector) in [
        ("fneg float f0x3EAAAAAB", "f0x3EAAAAAB"),
        ("fneg float 0x3FD5555560000000", "0x3FD5555560000000"),
        ("uitofp nsz nneg i64 %i to float", "uitofp nsz nneg <4 x i"),
        ("sitofp fast i64 %i to float", "sitofp fast <4 x i"),
    ] {
        let module = vectorize(&fill("float", value, "")).unwrap().module;
        let (_, from_vector_loop) = module.split_once("vector.ph:").unwrap();
        let (vector_loop, _) = from_vector_loop.split_once("middle.block:").unwrap();
        assert!(vector_loop.contains(vector), "{module}");
    }
}

#[test]
fn a_hint_of_one_word_means_what_its_two_operands_did() {
    for (word, operands) in [
        ("enable\"", "enable\", i1 true"),
        ("disable\"", "enable\", i1 false"),
    ] {
        for hint in ["vectorize.", "vectorize.predicate.", "vectorize.scalable."] {
            let decide = |target, ending: Option<&str>| {
                let hints = ending.map_or(String::new(), |ending| {
                    format!(", !{{!\"llvm.loop.{hint}{ending}}}")
                });
                // No target gains from vectors of this division, unless it is told to make them.
                let mut request = if hint == "vectorize." {
                    fill("i64", "udiv i64 %n, %i", &hints)
                } else {
                    fill("i32", "trunc i64 %i to i32", &hints)
                };
                request.options.target = target;
                let decision = vectorize(&request).unwrap().loops.remove(0).decision;
                decision.map(|decision| (decision.scalable, decision.tail))
            };
            let decisions = |ending| {
                [TargetName::Generic, TargetName::Sse4, TargetName::Sve]
                    .map(|it| decide(it, ending))
            };
            assert_eq!(
                decisions(Some(word)),
                decisions(Some(operands)),
                "{hint}{word}"
            );
            assert_ne!(decisions(Some(word)), decisions(None), "{hint}{word}");
        }
    }
}

#[test]
fn loops_over_bytes_are_vectorized_and_do_what_the_scalar_loops_do() {
    for (target, tail) in [
        (TargetName::Neon, TailStyle::Epilogue),
        (TargetName::Rvv, TailStyle::Evl),
    ] {
        let mut request = Request::new(case("parse-23/bytes.ll"));
        request.options.target = target;
        request.options.vf = Some(4);
        request.options.scalable = target.is_scalable();
        request.options.tail = Some(tail);
        let mut options = CheckOptions::default();
        options.max_inputs = Some(20);
        let checks = check(&request, &options).unwrap();
        assert_eq!(checks.len(), 3);
        assert!(
            checks
                .iter()
                .all(|it| it.failure.is_none() && it.vector_ran > 0),
            "{checks:#?}"
        );
    }
}
