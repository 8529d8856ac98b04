//! What holds of every frame of every example.

use std::collections::{BTreeMap, BTreeSet};

use vplan_engine::data::to_text;
use vplan_engine::data::{Change, Graph, Line, Phase, TokenKind};
use vplan_engine::{Exploration, Frame, Id, Report, Request, Severity};
use vplan_engine::{definition_of, explore};

use crate::{examples, frame_at, request};

fn standing(lines: &[Line]) -> impl Iterator<Item = &Line> {
    lines
        .iter()
        .filter(|line| line.change != Some(Change::Removed))
}

fn check_graph(graph: &Graph, frame: &Frame) {
    let blocks: BTreeSet<_> = graph.blocks.iter().map(|block| block.id).collect();
    assert_eq!(blocks.len(), graph.blocks.len());
    assert!(
        graph
            .edges
            .iter()
            .all(|edge| blocks.contains(&edge.from) && blocks.contains(&edge.to))
    );

    let lines = || {
        graph
            .blocks
            .iter()
            .flat_map(|block| standing(&block.lines))
            .chain(&graph.live_ins)
    };
    let defined: BTreeSet<_> = lines().filter_map(|line| line.id).collect();
    let ends = graph.uses.iter().flat_map(|edge| [edge.def, edge.user]);
    for id in ends.chain(
        graph
            .dependences
            .iter()
            .flat_map(|arrow| [arrow.source, arrow.sink]),
    ) {
        assert!(defined.contains(&id), "{id} has no line");
    }
    for token in lines().flat_map(|line| &line.tokens) {
        assert!(
            token.id.is_none_or(|id| frame.entities.contains_key(&id)),
            "{token:?}"
        );
        assert!(
            token.kind != TokenKind::Recipe || definition_of(&token.text).is_some(),
            "{token:?}"
        );
    }
    let labels = graph
        .blocks
        .iter()
        .map(|block| &block.mask)
        .chain(graph.edges.iter().map(|edge| &edge.mask));
    for value in labels.flatten().filter_map(|label| label.value) {
        assert!(
            frame.masks.iter().any(|mask| mask.value == value),
            "{value} is not described"
        );
    }
}

#[test]
fn every_frame_hangs_together() {
    for example in examples() {
        let exploration = Exploration::new(&example.request());
        let timeline = &exploration.overview().timeline;
        let mut colours = BTreeMap::new();
        for (index, step) in timeline.iter().enumerate() {
            println!("{} at {}", example.name, step.key());
            assert_eq!(exploration.find_step(&step.key()), Some(index));
            let frame = exploration.frame(index, None).unwrap();
            let output = frame.output.as_ref().map(|output| &output.graph);
            [&frame.scalar]
                .into_iter()
                .chain(&frame.plan)
                .chain(output)
                .for_each(|graph| check_graph(graph, &frame));
            assert!(
                standing(&frame.diff)
                    .map(Line::to_string)
                    .eq(frame.text.iter().map(Line::to_string))
            );
            let mut below_title = frame.text.iter().skip(1);
            assert!(
                step.changed || below_title.all(|line| line.change.is_none()),
                "a change without an event"
            );
            for event in &frame.events {
                assert!(
                    event.ids.iter().all(|id| frame.entities.contains_key(id)),
                    "{event}"
                );
                assert!(!event.to_string().contains("{0}"), "{event}");
            }
            for mask in &frame.masks {
                assert_eq!(
                    *colours.entry(mask.value).or_insert(mask.colour),
                    mask.colour
                );
            }
        }
    }
}

#[test]
fn only_the_examples_that_are_meant_to_be_are_declined() {
    let surprises = examples().into_iter().filter_map(|example| {
        let report = explore(&example.request());
        let is_declined = report
            .diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity <= Severity::Blocker);
        assert_eq!(is_declined, report.decision.is_none());
        (is_declined != (example.group == "Why not?"))
            .then(|| format!("{}: {:?}", example.name, report.diagnostics))
    });
    assert_eq!(surprises.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_report_survives_json() {
    let report = explore(&request("nested-ifs"));
    assert_eq!(
        serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap(),
        report
    );
}

#[test]
fn a_step_or_a_loop_that_is_gone_falls_back_to_the_nearest() {
    let exploration = Exploration::new(&request("nested-ifs"));
    let index = |step| exploration.report(step, None).frame.unwrap().index;
    let default = &exploration.overview().timeline[index(None)];
    assert_eq!(default.phase, Phase::Mask);
    assert_eq!(index(Some("no-such-step")), index(None));
    let last = exploration.overview().timeline.last().unwrap();
    assert_eq!(
        index(Some(&format!("{}/gone", last.name))),
        index(Some(Request::LAST))
    );

    let mut renamed = request("sum");
    renamed.function = Some("total".into());
    let report = explore(&renamed);
    assert_eq!(report.function.as_deref(), Some("sum"));
    assert!(
        report
            .diagnostics
            .iter()
            .any(|it| it.severity == Severity::Remark && it.message.contains("@total"))
    );
}

#[test]
fn an_error_has_its_range() {
    let report = explore(&Request::new("; é\ndefine void @\"é\"() { oops }"));
    let range = report.diagnostics[0].range.unwrap();
    assert_eq!(
        (range.start.line, range.start.column, range.end.column),
        (2, 22, 26)
    );
    assert!(report.frame.is_none());
}

#[test]
fn names_stay_text() {
    let mut marked = request("guarded-store");
    marked.source = marked
        .source
        .replace("if.then", r#""<b>&lt;\22\5CN {0} %i""#);
    let frame = frame_at(marked, None);
    let block = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name.contains("<b>"))
        .unwrap();
    assert!(matches!(block.id, Id::Block(_)) && to_text(&frame.text).contains(&block.name));
    assert!(frame.graph().to_dot().contains(r#"\"<b>&amp;lt;\\22\\"#));
}

#[test]
fn a_revised_exploration_reports_what_a_new_one_does() {
    // The first has another timeline, so its guess of the step's position is wrong, or past the end.
    for previous in ["mandelbrot", "guarded-store"].map(|name| Exploration::new(&request(name))) {
        let mut request = request("guarded-store");
        request.options.vf = Some(2);
        for step in [
            None,
            Some(Request::FIRST),
            Some("linearize"),
            Some(Request::LAST),
        ] {
            let revised = previous.revised(&request, step);
            let new = Exploration::new(&request);
            assert_eq!(
                revised.report(step, None),
                new.report(step, None),
                "{step:?}"
            );
        }
    }
}
