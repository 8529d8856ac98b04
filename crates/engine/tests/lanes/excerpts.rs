//! Among many loops, one is vectorized in an excerpt of its function, and as it would be by itself.

use std::fs;

use itertools::Itertools;
use vplan_engine::{CheckOptions, Request, check, print, vectorize};

use crate::root;

const CROWD: usize = 17;

/// Puts loops that never run, and that are declined, before the first `ret`.
fn crowded(source: &str) -> String {
    let idle = |k| {
        format!(
            "crowd{k}:\nbr i1 true, label %crowd{k}, label %crowd{}\n",
            k + 1
        )
    };
    let loops = (0..CROWD).map(idle).join("");
    let detour = format!("br i1 false, label %crowd0, label %crowd{CROWD}\n{loops}crowd{CROWD}:");
    source.replacen("  ret ", &format!("{detour}\n  ret "), 1)
}

/// A loop's header, its UF if it is vectorized, and the steps that have reshaped it.
type Decided = (String, Option<u32>, Vec<String>);

/// What has been decided for the function's own loops, and how often the output tests overlap or masks memory.
fn summary(source: String) -> (Vec<Decided>, [usize; 2]) {
    let mut request = Request::new(source);
    request.options.vf = Some(4);
    let output = vectorize(&request).unwrap();
    print(&output.module).unwrap_or_else(|fault| panic!("{fault} in\n{}", output.module));
    let own = output.loops.into_iter();
    let own = own.filter(|it| !it.header.starts_with("crowd"));
    let decisions = own.map(|it| (it.header, it.decision.map(|it| it.uf), it.reshaped));
    let count = |text| output.module.matches(text).count();
    (
        decisions.sorted().collect(),
        ["\nvector.memcheck", "@llvm.masked."].map(count),
    )
}

#[test]
fn traps_and_examples_come_out_the_same() {
    let folders = ["tests/traps", "static/examples"];
    let entries = folders
        .iter()
        .flat_map(|it| fs::read_dir(root().join(it)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "ll")) {
        let source = fs::read_to_string(&path).unwrap();
        assert_eq!(
            summary(crowded(&source)),
            summary(source),
            "{}",
            path.display()
        );
    }
}

/// A loop that copies from `%from` to `%to` where `%flags` say so.
fn copy(parameters: &str, before: &str, after: &str) -> String {
    format!(
        "declare void @other(ptr)
        define void @f({parameters}, ptr noalias %flags, ptr %table) {{
        entry:
          {before}
          br label %start
        start:
          br label %loop
        loop:
          %i = phi i64 [ 0, %start ], [ %next, %latch ]
          %flag.at = getelementptr inbounds i32, ptr %flags, i64 %i
          %flag = load i32, ptr %flag.at, align 4
          %is.on = icmp ne i32 %flag, 0
          br i1 %is.on, label %then, label %latch
        then:
          %from.at = getelementptr inbounds i32, ptr %from, i64 %i
          %x = load i32, ptr %from.at, align 4
          %to.at = getelementptr inbounds i32, ptr %to, i64 %i
          store i32 %x, ptr %to.at, align 4
          br label %latch
        latch:
          %next = add nuw nsw i64 %i, 1
          %done = icmp eq i64 %next, 64
          br i1 %done, label %exit, label %loop
        exit:
          {after}
          ret void
        }}"
    )
}

/// The second source of each pair needs a test or a mask more, for something that the excerpt leaves out.
#[test]
fn what_happens_far_from_the_loop_still_counts() {
    let fetch = "%from = load ptr, ptr %table";
    let readable = "ptr noalias %to, ptr align 4 dereferenceable(256) %from";
    let choice = |other: &str| {
        format!(
            "%first = getelementptr i32, ptr %base, i64 1
            br i1 %c, label %arm, label %join
            arm:
              br label %join
            join:
              %from = phi ptr [ %first, %entry ], [ {other}, %arm ]"
        )
    };
    let two_arrays = "ptr noalias %to, ptr %base, i1 %c";
    let pairs = [
        [
            copy("ptr noalias %to", fetch, ""),
            copy(
                "ptr noalias %to",
                &format!("store ptr %to, ptr %table\n{fetch}"),
                "",
            ),
        ],
        [
            copy(readable, "", "call void @other(ptr null)"),
            copy(readable, "call void @other(ptr null)", ""),
        ],
        [
            copy(two_arrays, &choice("%base"), ""),
            copy(two_arrays, &choice("%to"), ""),
        ],
    ];
    for pair in pairs {
        let among_many = pair.each_ref().map(|it| summary(crowded(it)));
        assert!(among_many[0].1 < among_many[1].1, "{}", pair[1]);
        assert_eq!(among_many, pair.map(summary));
    }
}

#[test]
fn a_loop_is_checked_in_its_excerpt_and_a_fault_is_found_there() {
    let mut request = Request::new(crowded(&copy("ptr noalias %to, ptr %from", "", "")));
    request.options.vf = Some(4);
    let first = |request: &Request| check(request, &CheckOptions::default()).unwrap().remove(0);
    let checked = first(&request);
    assert!(
        checked.failure.is_none() && checked.vector_ran > 0,
        "{checked:?}"
    );
    request.options.without = vec![vplan_engine::Safeguard::StoreMask];
    assert!(
        first(&request)
            .failure
            .unwrap()
            .message
            .contains("leaves alone")
    );
}
