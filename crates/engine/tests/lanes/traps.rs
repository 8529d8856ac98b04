//! `check` passes on the traps, and fails for the right reason when a safeguard is left out.

use std::fs;

use vplan_engine::lanes::VerdictKind;
use vplan_engine::{CheckOptions, Request, Safeguard, TargetName, check};

use crate::{example, root};

/// On a few inputs each. `tests/conformance/run.sh` runs all of them, on one target for each trap.
#[test]
fn traps_pass_on_every_target() {
    let paths = fs::read_dir(root().join("tests/traps"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "ll"))
        .collect();
    let mut effort = CheckOptions::default();
    effort.max_inputs = Some(3);
    let mut passed = 0;
    for (path, &target) in paths
        .iter()
        .flat_map(|path| TargetName::ALL.iter().map(move |target| (path, target)))
    {
        let mut request = Request::new(fs::read_to_string(path).unwrap());
        request.options.target = target;
        request.options.vf = Some(4);
        request.options.uf = Some(1);
        let checked = check(&request, &effort).unwrap().remove(0);
        assert_eq!(
            checked.failure,
            None,
            "{} on {}",
            path.display(),
            target.name()
        );
        passed += usize::from(checked.vector_ran > 0);
    }
    assert!(
        4 * passed > 3 * paths.len() * TargetName::ALL.len(),
        "only {passed} were vectorized and run"
    );
}

#[test]
fn each_safeguard_is_needed() {
    let expected = [
        (
            Safeguard::StoreMask,
            "guarded-store",
            ["store", "which the scalar loop leaves alone"],
        ),
        (
            Safeguard::LoadMask,
            "guarded-load",
            ["load", "which is past the end of"],
        ),
        (
            Safeguard::DivisionGuard,
            "guarded-division",
            ["div", "divides by zero"],
        ),
        (
            Safeguard::LogicalAnd,
            "poison-condition",
            ["masked.store", "has a mask that is poison"],
        ),
        (
            Safeguard::PoisonFlags,
            "poison-address",
            ["masked.", "an address that is poison"],
        ),
        (
            Safeguard::HeaderMask,
            "folded-tail",
            ["load", "which is past the end of"],
        ),
        (
            Safeguard::AliasCheck,
            "runtime-checks",
            ["where the scalar loop leaves", " bytes."],
        ),
        (
            Safeguard::CseMaskCheck,
            "common-sum",
            ["poison", "where the scalar loop leaves"],
        ),
        (
            Safeguard::ConflictCheck,
            "histogram",
            ["votes[", "where the scalar loop leaves"],
        ),
        (
            Safeguard::ExitMask,
            "exit-with-stores",
            ["out[", "which is past the end of"],
        ),
    ];
    for (safeguard, name, phrases) in expected {
        let mut request = example(name);
        let mut effort = CheckOptions::default();
        effort.max_inputs = Some(12);
        assert_eq!(check(&request, &effort).unwrap()[0].failure, None, "{name}");
        request.options.without.push(safeguard);
        let failure = check(&request, &effort)
            .unwrap()
            .remove(0)
            .failure
            .expect(name);
        assert_eq!(failure.kind, VerdictKind::Different, "{failure:?}");
        assert!(
            phrases
                .iter()
                .chain(&["In lane "])
                .all(|phrase| failure.message.contains(phrase)),
            "{failure:?}"
        );
    }
}

#[test]
fn without_its_test_a_reshaped_loop_differs_from_the_source() {
    let mut request = example("version-invariants");
    request.run = Some(Default::default());
    let verdicts = |request: &Request| {
        let checked = check(request, &CheckOptions::default()).unwrap().remove(0);
        let shown = vplan_engine::explore(request).run.unwrap().verdict;
        (checked.failure.map(|it| it.kind), shown.kind)
    };
    assert_eq!(verdicts(&request), (None, VerdictKind::Same));
    request.options.without.push(Safeguard::VersionTest);
    assert_eq!(
        verdicts(&request),
        (Some(VerdictKind::Different), VerdictKind::Different)
    );
}

#[test]
fn a_loop_that_is_never_defined_fails() {
    let source = example("no-branches").source.replacen(
        "  br label",
        "  %never = udiv i32 1, 0\n  br label",
        1,
    );
    let checked = check(&Request::new(source), &CheckOptions::default())
        .unwrap()
        .remove(0);
    assert_eq!(checked.vector_ran, 0);
    assert_eq!(checked.failure.unwrap().kind, VerdictKind::ScalarUndefined);
}

#[test]
fn a_vector_loop_that_never_runs_fails() {
    // The loop is entered for one to three iterations, which the analyses cannot tell.
    let guard =
        "%square = mul nsw i64 %n, %n\n%less = sub i64 %square, 1\n%cmp8 = icmp ult i64 %less, 9";
    let mut request = Request::new(
        example("no-branches")
            .source
            .replace("%cmp8 = icmp sgt i64 %n, 0", guard),
    );
    request.options.vf = Some(8);
    let checked = check(&request, &CheckOptions::default()).unwrap().remove(0);
    assert_eq!(
        (checked.vector_ran, checked.failure.unwrap().kind),
        (0, VerdictKind::NeverRan)
    );
}

#[test]
fn inputs_keep_the_promise_of_noalias() {
    let source = "define void @f(ptr %end, ptr noalias %start) {
        entry:
          br label %loop
        loop:
          %p = phi ptr [ %start, %entry ], [ %next, %loop ]
          %x = load i32, ptr %p
          store i32 %x, ptr %end
          %next = getelementptr inbounds i32, ptr %p, i64 1
          %done = icmp eq ptr %p, %end
          br i1 %done, label %exit, label %loop
        exit:
          ret void
        }";
    let mut request = Request::new(source);
    request.options.vf = Some(4);
    let checked = check(&request, &CheckOptions::default()).unwrap().remove(0);
    assert_eq!(checked.failure.unwrap().kind, VerdictKind::OutOfFuel);
}

/// A loop that makes `%y` from `%x`, at VF 2.
fn mapping(ty: &str, body: &str, declarations: &str) -> Request {
    let mut request = Request::new(format!(
        "define void @f(ptr %a, i64 %n) {{
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %p = getelementptr inbounds {ty}, ptr %a, i64 %i
          %x = load {ty}, ptr %p
          {body}
          store {ty} %y, ptr %p
          %next = add i64 %i, 1
          %done = icmp sge i64 %next, %n
          br i1 %done, label %exit, label %loop
        exit:
          ret void
        }}
        {declarations}"
    ));
    request.options.vf = Some(2);
    request
}

#[test]
fn a_library_name_counts_only_with_the_librarys_types() {
    let functions = [
        ("float", "ceilf", true),
        ("double", "ceil", true),
        ("double", "ceill", true),
        ("double", "ceilf", false),
        ("float", "ceil", false),
        ("float", "ceill", false),
    ];
    for (ty, name, is_library) in functions {
        let declaration = format!("declare {ty} @{name}({ty}) nounwind memory(none)");
        let request = mapping(
            ty,
            &format!("%y = call {ty} @{name}({ty} %x)"),
            &declaration,
        );
        assert_eq!(
            vplan_engine::vectorize(&request)
                .unwrap()
                .module
                .contains("@llvm.ceil"),
            is_library,
            "{declaration}"
        );
        assert_eq!(
            check(&request, &CheckOptions::default()).unwrap()[0].failure,
            None,
            "{declaration}"
        );
    }
}

#[test]
fn calls_with_a_vector_form_may_change_places() {
    let declarations = r#"declare i64 @g(i64) nounwind "vector-function-abi-variant"="_ZGV_LLVM_N2v_g(g2)"
        declare <2 x i64> @g2(<2 x i64>)"#;
    let request = mapping(
        "i64",
        "%t = call i64 @g(i64 %x)\n%y = call i64 @g(i64 %t)",
        declarations,
    );
    let checked = check(&request, &CheckOptions::default()).unwrap().remove(0);
    assert!(
        checked.failure.is_none() && checked.vector_ran > 0,
        "{checked:?}"
    );
}
