//! Every command takes a plan file.

use crate::{Run, expect, feed, run, vplan};

fn plan_after(step: &str) -> String {
    let written = run(&format!(
        "steps guarded-store.ll --uf 1 --step {step} --format plan"
    ));
    assert!(
        written.stdout.starts_with("vplan-plan 1\n"),
        "{}",
        written.stderr
    );
    written.stdout
}

fn on(plan: &str, arguments: &str) -> Run {
    feed(&mut vplan(arguments), plan)
}

#[test]
fn a_plan_reads_back_runs_and_finishes_however_it_was_saved() {
    let plan = plan_after("linearize");
    let finished = run("vectorize guarded-store.ll --uf 1").stdout;
    let as_saved_on_windows = format!("\u{feff}{}", plan.replace('\n', "\r\n"));
    for saved in [&plan, &as_saved_on_windows] {
        assert_eq!(on(saved, "print -").stdout, plan);
        assert_eq!(on(saved, "vectorize -").stdout, finished);
        expect(&on(saved, "check -"), 0, "");
    }
}

#[test]
fn steps_goes_on_from_a_plan() {
    let plan = plan_after("linearize");
    let text = on(&plan, "steps -").stdout;
    let mut headings = text.lines().filter(|line| line.starts_with("; ***"));
    assert!(headings.next().unwrap().contains("(linearize)"));
    assert!(headings.next().unwrap().contains("(simplify-masks)"));
    assert_eq!(
        on(&plan, "steps - --step recipes --format plan").stdout,
        plan_after("recipes")
    );
}

#[test]
fn one_transform_is_applied_where_it_may_be() {
    let plan = plan_after("poison-flags");
    assert_eq!(
        on(&plan, "steps - --apply recipes --format plan").stdout,
        plan_after("recipes")
    );
    for (name, cause) in [
        ("unroll", "can be applied only once"),
        ("blends", "can no longer be applied"),
        ("luck", "There is no transform `luck`"),
    ] {
        expect(&on(&plan, &format!("steps - --apply {name}")), 2, cause);
    }
    expect(&run("steps sum.ll --apply cse"), 2, "no plan file");
}

#[test]
fn a_diff_has_only_what_changed() {
    let diff = on(
        &plan_after("lower-applymask"),
        "steps - --apply poison-flags --diff",
    )
    .stdout;
    assert!(diff.contains("; In LLVM: VPlanTransforms::dropPoisonGeneratingRecipes\n"));
    let changed: Vec<_> = diff
        .lines()
        .filter(|line| line.starts_with(['-', '+']))
        .collect();
    let [removed, added] = changed[..] else {
        panic!("{diff}")
    };
    assert!(removed.starts_with('-') && removed.contains("getelementptr inbounds nuw ir<%a>"));
    assert!(added.starts_with('+') && added.contains("getelementptr ir<%a>"));
    assert!(!diff.contains("icmp"), "{diff}");
    expect(&run("steps sum.ll --diff --format dot"), 2, "--diff is for");
}

#[test]
fn a_plan_without_its_mask_fails_the_check() {
    let unmasked = plan_after("recipes").replace("ir<%0>, ir<%cmp1>", "ir<%0>");
    expect(&on(&unmasked, "check -"), 1, "check failed");
    expect(&on(&unmasked, "vectorize -"), 0, "");
}

#[test]
fn a_mistake_exits_2_with_its_line_and_its_rule() {
    let plan = plan_after("recipes").replace("ir<%0>, ir<%cmp1>", "ir<%0>, ir<%0>");
    let line = 1 + plan
        .lines()
        .position(|line| line.contains("WIDEN store"))
        .unwrap();
    let message = format!("<stdin>:{line}:5: this recipe has a mask that is no i1 (rule: masks)");
    for command in ["print", "vectorize", "check", "steps", "link"] {
        let refused = on(&plan, &format!("{command} -"));
        expect(&refused, 2, &message);
        assert_eq!(refused.stdout, "");
    }
    expect(&on("vplan-plan 2\n", "print -"), 2, "has format 2");
}

#[test]
fn a_flag_may_only_repeat_what_the_file_says() {
    let plan = plan_after("recipes");
    expect(
        &on(&plan, "vectorize - --uf 1 --function keep_positive"),
        0,
        "",
    );
    expect(&on(&plan, "vectorize - --uf 2"), 2, "--uf differs");
    expect(
        &on(&plan, "vectorize - --function other"),
        2,
        "another function",
    );
}
