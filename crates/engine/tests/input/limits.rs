//! A loop past one of the engine's limits is declined, and the reason names the limit.

use itertools::Itertools;
use vplan_engine::{Request, TargetName, vectorize};

fn counted_loop(name: usize, phis: &str, body: &str) -> String {
    format!(
        "br label %before{name}
        before{name}:
          br label %loop{name}
        loop{name}:
          %i{name} = phi i64 [ 0, %before{name} ], [ %next{name}, %latch{name} ]
          {phis}
          %p{name} = getelementptr i32, ptr %a, i64 %i{name}
          {body}
          br label %latch{name}
        latch{name}:
          %next{name} = add i64 %i{name}, 1
          %done{name} = icmp eq i64 %next{name}, %n
          br i1 %done{name}, label %after{name}, label %loop{name}
        after{name}:"
    )
}

fn request(loops: &str) -> Request {
    Request::new(format!(
        "define void @f(ptr %a, i64 %n) {{\n{loops}\nret void\n}}"
    ))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).join("\n")
}

fn reason(request: &Request) -> String {
    let result = vectorize(request).unwrap().loops.remove(0);
    assert!(result.decision.is_none());
    result.diagnostics[0].message.clone()
}

#[test]
fn too_many_blocks_or_phis() {
    let blocks = lines(1 << 15, |k| format!("br label %b{k}\nb{k}:"));
    let expected = "The loop has 32770 blocks, which is past the limit of 32768.";
    assert_eq!(reason(&request(&counted_loop(0, "", &blocks))), expected);

    let phis = lines(1024, |k| {
        format!("%r{k} = phi i64 [ 0, %before0 ], [ %i0, %latch0 ]")
    });
    let expected = "The loop's header has 1025 phis, which is past the limit of 1024.";
    assert_eq!(reason(&request(&counted_loop(0, &phis, ""))), expected);
}

#[test]
fn there_is_no_limit_on_the_loops_of_a_function() {
    let mut request = request(&lines(1100, |k| {
        counted_loop(k, "", &format!("store i32 0, ptr %p{k}"))
    }));
    request.options.vf = Some(4);
    let module = vectorize(&request).unwrap().module;
    assert_eq!(module.matches("\nvector.body").count(), 1100);
    assert!(vplan_engine::print(&module).is_ok());
}

#[test]
fn a_nest_is_declined_from_one_level_past_the_limit() {
    let nest = |depth: usize, header: &str| {
        let text = (0..depth).fold("store i32 0, ptr %p0".to_owned(), |inner, k| {
            counted_loop(k, "", &inner)
        });
        let mut request = request(&text);
        request.header = Some(header.into());
        vectorize(&request)
            .unwrap()
            .loops
            .remove(0)
            .diagnostics
            .iter()
            .any(|it| it.message.contains("than 32 deep"))
    };
    assert_eq!(
        [
            nest(32, "loop31"),
            nest(33, "loop32"),
            nest(100, "loop99"),
            nest(100, "loop5")
        ],
        [false, true, true, false]
    );
}

#[test]
fn too_many_lanes_to_replicate() {
    let mut request = request(&counted_loop(
        0,
        "",
        &lines(300, |k| format!("store i32 {k}, ptr %p0")),
    ));
    let options = &mut request.options;
    options.target = TargetName::Neon;
    options.vf = Some(1024);
    options.tail = Some(vplan_engine::TailStyle::Fold);
    assert!(reason(&request).ends_with("recipes, which is past the limit of 262144."));
}
