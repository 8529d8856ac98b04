//! What the attributes of a function, and the lack of a data layout, do to its loops.

use vplan_engine::{Request, vectorize};

/// A guarded load from a table that is known to be there, a gap between two fields, and a call to the C library.
const LOOP: &str = "
@table = global [64 x float] zeroinitializer
declare float @sinf(float) nounwind memory(none)

define void @f(ptr noalias %a, ptr noalias %records) ATTRIBUTES {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %first.at = getelementptr inbounds [3 x float], ptr %records, i64 %i, i64 0
  %first = load float, ptr %first.at
  %third.at = getelementptr inbounds [3 x float], ptr %records, i64 %i, i64 2
  %third = load float, ptr %third.at
  %is.less = fcmp olt float %first, %third
  br i1 %is.less, label %then, label %latch
then:
  %x.at = getelementptr inbounds float, ptr @table, i64 %i
  %x = load float, ptr %x.at
  %sine = call float @sinf(float %x)
  %a.at = getelementptr inbounds float, ptr %a, i64 %i
  store float %sine, ptr %a.at
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %loop
exit:
  ret void
}";

/// The vectorized module, or the blockers.
fn outcome(source: String) -> Result<String, Vec<String>> {
    let mut result = vectorize(&Request::new(source)).unwrap();
    let tried = result.loops.remove(0);
    let blockers = tried.diagnostics.into_iter().map(|it| it.message).collect();
    tried.decision.map(|_| result.module).ok_or(blockers)
}

fn with(attributes: &str) -> Result<String, Vec<String>> {
    outcome(LOOP.replace("ATTRIBUTES", attributes))
}

#[test]
fn a_sanitizer_sees_no_read_that_the_scalar_loop_lacks() {
    let reads = |module: &str| {
        (
            module.contains("llvm.masked.load"),
            module.contains("load <12 x float>"),
        )
    };
    assert_eq!(reads(&with("").unwrap()), (false, true));
    for sanitizer in ["address", "hwaddress", "memory", "memtag", "thread", "type"] {
        assert_eq!(
            reads(&with(&format!("sanitize_{sanitizer}")).unwrap()),
            (true, false),
            "{sanitizer}"
        );
    }
}

#[test]
fn a_function_that_is_no_builtin_is_called_as_it_is() {
    for (attributes, is_builtin) in [
        ("", true),
        (r#""no-builtin-cosf""#, true),
        (r#""no-builtin-sinf""#, false),
        (r#""no-builtins""#, false),
    ] {
        assert_eq!(
            with(attributes).unwrap().contains("llvm.sin.v4f32"),
            is_builtin,
            "{attributes}"
        );
    }
}

#[test]
fn some_attributes_forbid_vectors() {
    for (attributes, reason) in [
        ("noimplicitfloat", "may not use vector registers"),
        (r#""use-soft-float"="true""#, "may not use vector registers"),
        (
            r#""target-features"="+cx8,-sse,-sse2""#,
            "may not use vector registers",
        ),
        ("noinline optnone", "without optimization"),
        ("strictfp", "observes floating-point exceptions"),
        (r#""aarch64_pstate_sm_compatible""#, "streaming mode"),
    ] {
        let blockers = with(attributes).unwrap_err();
        assert!(
            matches!(&blockers[..], [only] if only.contains(reason)),
            "{attributes}: {blockers:?}"
        );
    }
    assert!(with(r#""target-features"="+sse2,-sse4.1""#).is_ok());
}

#[test]
fn a_missing_layout_is_that_of_the_triple_or_the_loop_is_declined() {
    let on = |triple: &str| {
        outcome(format!(
            "target triple = \"{triple}\"\n{}",
            LOOP.replace("ATTRIBUTES", "")
        ))
    };
    for (triple, sizes) in [
        (
            "i686-pc-linux-gnu",
            "p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64",
        ),
        (
            "x86_64-pc-linux-gnux32",
            "p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64",
        ),
        ("riscv64", "p:64:64-i64:64"),
    ] {
        let module = on(triple).unwrap();
        assert!(
            module.contains(&format!("target datalayout = \"e-m:e-{sizes}")),
            "{module}"
        );
        assert!(
            module.contains(&format!("target triple = \"{triple}\"")),
            "{module}"
        );
    }
    for triple in ["thumbv7m-none-eabi", "i686-pc-windows-msvc"] {
        assert!(
            on(triple).unwrap_err()[0].contains("no data layout"),
            "{triple}"
        );
    }
}
