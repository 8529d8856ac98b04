//! The plans of all the examples, LLVM's and ours, through the reader of logs.

use std::fs;
use std::process::Command;

use vplan_engine::data::{Graph, Line, TokenKind, to_text};
use vplan_engine::{BranchStyle, Exploration, Id, MaskStyle, Request, TargetName, explore};

use crate::{ir_files, root};

/// Needs `npm ci`. The clang in `@yowasp/clang` has assertions, without which LLVM prints no plan.
#[test]
fn llvms_plans_have_every_operand_resolved() {
    let paths = ir_files("static/examples");
    let node = Command::new("node")
        .arg(root().join("tests/cases/logs/print-plans.js"))
        .args(&paths)
        .output()
        .unwrap();
    assert!(
        node.status.success(),
        "{}",
        String::from_utf8_lossy(&node.stderr)
    );
    let logs: Vec<String> = serde_json::from_str(
        str::from_utf8(&node.stdout)
            .unwrap()
            .lines()
            .last()
            .unwrap(),
    )
    .unwrap();
    let mut read = 0;
    for (path, log) in paths
        .iter()
        .zip(&logs)
        .filter(|(_, log)| log.contains("VPlan '"))
    {
        let mut plans = 0;
        for function in &Exploration::new(&Request::new(log)).overview().functions {
            for entry in &function.loops {
                let mut request = Request::new(log);
                request.function = Some(function.name.clone());
                request.header = Some(entry.header.clone());
                let exploration = Exploration::new(&request);
                for frame in (0..).map_while(|index| exploration.frame(index, None)) {
                    assert_is_whole(frame.graph(), &frame.text, &format!("{path:?}"));
                    plans += 1;
                }
            }
        }
        assert_eq!(plans, log.matches("VPlan '").count(), "{path:?}");
        read += 1;
    }
    assert!(
        read > paths.len() * 2 / 3,
        "LLVM printed plans for only {read} examples"
    );
}

fn assert_is_whole(graph: &Graph, text: &[Line], name: &str) {
    for token in text.iter().flat_map(|line| &line.tokens) {
        let is_linked = match token.kind {
            TokenKind::Def | TokenKind::Use | TokenKind::Label => token.id.is_some(),
            _ => !token.text.contains("vp<") && !token.text.contains("ir<%"),
        };
        assert!(is_linked, "{name}: {token:?}");
    }
    for block in &graph.blocks[1..] {
        assert!(
            graph.edges.iter().any(|edge| edge.to == block.id),
            "{name}: nothing leads to {}",
            block.name
        );
    }
}

#[test]
fn our_printed_plans_read_back_as_the_graph_that_was_drawn() {
    let mut compared = 0;
    for (number, (path, target)) in ir_files("static/examples")
        .iter()
        .zip(TargetName::ALL.iter().cycle())
        .enumerate()
    {
        let mut request = Request::new(fs::read_to_string(path).unwrap());
        request.options.target = *target;
        request.options.masks = MaskStyle::ALL[number / 3 % MaskStyle::ALL.len()];
        request.options.branches = BranchStyle::ALL[number / 9 % BranchStyle::ALL.len()];
        // In a nest, the outermost.
        request.header = Some(
            Exploration::new(&request).overview().functions[0].loops[0]
                .header
                .clone(),
        );
        let exploration = Exploration::new(&request);
        let steps = exploration.overview().timeline.iter().enumerate();
        for (index, step) in steps.filter(|(_, step)| step.changed && step.sub_step.is_none()) {
            let frame = exploration.frame(index, None).unwrap();
            let Some(drawn) = &frame.plan else { continue };
            let read = explore(&Request::new(to_text(&frame.text))).frame.unwrap();
            assert_eq!(
                shape(read.graph()),
                shape(drawn),
                "{path:?} for {target:?} at {}",
                step.name
            );
            assert_eq!(to_text(&read.text), to_text(&frame.text));
            compared += 1;
        }
    }
    assert!(compared > 600, "only {compared} plans");
}

/// All that a printed plan says of its graph, with names for ids.
fn shape(graph: &Graph) -> Vec<String> {
    let is_there = |line: &&Line| line.change != Some(vplan_engine::data::Change::Removed);
    let lines = || {
        graph
            .blocks
            .iter()
            .flat_map(|block| block.lines.iter().filter(is_there))
    };
    let block = |id: Id| graph.blocks.iter().position(|block| block.id == id);
    let region = |id: Option<Id>| {
        graph
            .regions
            .iter()
            .position(|region| Some(region.id) == id)
    };
    let line = |id: Id| lines().position(|line| line.id == Some(id));
    let regions = graph
        .regions
        .iter()
        .map(|it| format!("{} {:?} in {:?}", it.name, it.kind, region(it.parent)));
    let blocks = graph
        .blocks
        .iter()
        .map(|it| format!("{} in {:?}", it.name, region(it.region)));
    let edges = graph.edges.iter().map(|it| {
        format!(
            "{:?} to {:?} {:?} {}",
            block(it.from),
            block(it.to),
            it.label,
            it.is_backedge
        )
    });
    let uses = graph
        .uses
        .iter()
        .map(|it| format!("{:?} used by {:?}", line(it.def), line(it.user)));
    regions
        .chain(blocks)
        .chain(edges)
        .chain(lines().map(Line::to_string))
        .chain(uses)
        .collect()
}
