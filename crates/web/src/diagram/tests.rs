//! Arcs and their labels, on the real examples.

use itertools::Itertools;
use vplan_engine::{Exploration, Request, TargetName};

use super::arcs::Arc;
use super::detour::crosses;
use super::{Diagram, Drawing, Style};

fn explore(example: &str, target: TargetName) -> Exploration {
    let path = format!(
        "{}/../../static/examples/{example}.ll",
        env!("CARGO_MANIFEST_DIR")
    );
    let mut request = Request::new(std::fs::read_to_string(path).unwrap());
    request.options.target = target;
    request.options.vf = Some(2);
    Exploration::new(&request)
}

#[test]
fn no_def_use_arc_crosses_text() {
    let mut checked = 0;
    let examples = [
        "nested-ifs",
        "if-else",
        "switch",
        "either-condition",
        "early-exit",
        "conditional-sum",
    ];
    for (example, target) in examples
        .into_iter()
        .cartesian_product([TargetName::Avx2, TargetName::Neon])
    {
        let exploration = explore(example, target);
        for step in [
            Request::FIRST,
            "skeleton",
            "masks",
            "blends",
            "replicate-regions",
            Request::LAST,
        ] {
            let frame = exploration.report(Some(step), None).frame.unwrap();
            let style = Style {
                lanes: 2,
                ..Style::default()
            };
            let drawing = Drawing::new(Diagram::new(&frame, frame.graph(), &style), None);
            let obstacles = drawing.obstacles();
            for edge in &drawing.diagram.uses {
                let Some((from, to)) = drawing.place_of(edge.def).zip(drawing.place_of(edge.user))
                else {
                    continue;
                };
                let corners = Arc::def_use(from, to, &obstacles).corners;
                let crossed = obstacles.iter().find(|&&rect| crosses(&corners, rect));
                assert_eq!(
                    crossed,
                    None,
                    "{example} on {} at {step}: {edge:?} by {corners:?}",
                    target.name()
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 1000, "only {checked} arcs were tried");
}

#[test]
fn the_distances_of_dependences_cover_nothing() {
    let mut request = Request::new(
        "define void @f(ptr %a, ptr %b, i64 %n) {
         entry:
           br label %loop
         loop:
           %i = phi i64 [ 0, %entry ], [ %next, %loop ]
           %p = getelementptr i64, ptr %b, i64 %i
           %j = load i64, ptr %p
           %k = mul i64 %j, %j
           %q = getelementptr i64, ptr %a, i64 %j
           %r = getelementptr i64, ptr %a, i64 %k
           %x = load i64, ptr %q
           %y = load i64, ptr %r
           store i64 %x, ptr %r
           store i64 %y, ptr %q
           %next = add i64 %i, 1
           %done = icmp eq i64 %next, %n
           br i1 %done, label %exit, label %loop
         exit:
           ret void
         }",
    );
    request.step = Some("dependences".to_owned());
    let frame = vplan_engine::explore(&request).frame.unwrap();
    let drawing = Drawing::new(Diagram::new(&frame, frame.graph(), &Style::default()), None);
    let labels = drawing
        .dependences
        .iter()
        .map(|arrow| arrow.label)
        .collect_vec();
    assert!(labels.len() >= 3, "{labels:?}");
    assert!(
        labels
            .iter()
            .tuple_windows()
            .all(|(upper, lower)| upper.bottom() <= lower.y),
        "{labels:?}"
    );
    for &label in &labels {
        assert!(
            drawing
                .obstacles()
                .into_iter()
                .all(|rect| !rect.meets(label))
        );
        assert!(
            drawing
                .dependences
                .iter()
                .all(|arrow| !crosses(&arrow.arc.corners, label))
        );
        assert_eq!(drawing.bounds().union(label), drawing.bounds());
    }
}
