//! Each plan block leads to its IR, and each IR block leads back.

use std::collections::BTreeSet;

use itertools::Itertools;
use vplan_engine::data::{Block, Change};
use vplan_engine::{Exploration, Frame, Id, Options, Request, TargetName};

use crate::{examples, frame_at, request};

fn on(mut request: Request, target: TargetName) -> Request {
    if request.options.target != target {
        let own = std::mem::take(&mut request.options);
        request.options = Options::default();
        request.options.target = target;
        request.options.vf = Some(2);
        request.options.uf = Some(2);
        request.options.branches = own.branches;
    }
    request
}

fn block(frame: &Frame, name: &str) -> Id {
    frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == name)
        .unwrap_or_else(|| panic!("no {name}"))
        .id
}

fn names(frame: &Frame, ids: impl IntoIterator<Item = Id>) -> Vec<&str> {
    ids.into_iter()
        .map(|id| frame.entities[&id].name.as_str())
        .collect()
}

fn recipes(block: &Block) -> impl Iterator<Item = Id> {
    block
        .lines
        .iter()
        .filter(|line| line.change != Some(Change::Removed))
        .filter_map(|line| line.id)
}

/// The plan blocks of the frame's graph that are lit.
fn lit(frame: &Frame, id: Id) -> Vec<Id> {
    let related = frame.related(id);
    let holders = frame.holders(id);
    frame
        .graph()
        .blocks
        .iter()
        .map(|block| block.id)
        .filter(|it| related.contains(it) || holders.contains(it))
        .collect()
}

/// Where an instruction is, is read off the output itself, and not off the map that is being tested.
fn check_blocks(frame: &Frame, last: &Frame, what: &str) {
    let output = &frame.output.as_ref().unwrap().graph;
    let is_original = |block: &&Block| frame.fates.contains_key(&block.id);
    for block in &frame.graph().blocks {
        let what = format!("{what}: {}", block.name);
        let ir_blocks = frame.generated_from(block.id);
        assert!(
            !ir_blocks.is_empty() || !block.in_loop,
            "{what} leads nowhere"
        );
        if !is_original(&block) {
            assert!(
                ir_blocks.iter().all(|&ir| !lit(frame, ir).is_empty()),
                "{what}"
            );
            continue;
        }
        let instructions = frame.instructions_from(block.id);
        for recipe in recipes(block).filter(|&recipe| frame.entities[&recipe].part.is_none()) {
            let generated = frame.generated_from(recipe);
            assert!(
                generated.iter().all(|it| instructions.contains(it)),
                "{what} lacks some IR of {recipe}"
            );
            // Those before its last may be splats and packs, which stand beside the operands that they are made of.
            let home = generated
                .last()
                .and_then(|&last| output.blocks.iter().find(|it| recipes(it).contains(&last)));
            let is_in_loop = |home: &&Block| home.in_loop && block.in_loop;
            assert!(
                home.filter(is_in_loop)
                    .is_none_or(|home| ir_blocks.contains(&home.id)),
                "{what}: {recipe}"
            );
        }
        for &ir in &ir_blocks {
            let is_back = frame.ancestry(ir).contains(&block.id)
                || frame.blocks_behind(ir).contains(&block.id);
            assert!(
                is_back,
                "{what}: no way back from {}",
                frame.entities[&ir].name
            );
        }
        if block.in_loop {
            // A store may be moved out of the loop.
            let has_its_code =
                |ir: &Block| ir.in_loop || recipes(ir).any(|it| instructions.contains(&it));
            let mut led_to = output.blocks.iter().filter(|ir| ir_blocks.contains(&ir.id));
            assert!(
                led_to.all(has_its_code),
                "{what} leads out of the vector loop"
            );
            assert!(
                !lit(last, block.id).is_empty(),
                "{what} lights nothing in the last plan"
            );
        }
    }
}

fn check_examples(target: TargetName) {
    let mut checked = 0;
    for example in examples() {
        let exploration = Exploration::new(&on(example.request(), target));
        if exploration.overview().decision.is_none() {
            continue;
        }
        let last = exploration.report(Some(Request::LAST), None).frame.unwrap();
        let mut seen = BTreeSet::new();
        for step in [
            "plain-cfg",
            "masks",
            "replicate-regions",
            "sink-and-merge",
            "unroll",
            "unroll-lanes",
        ] {
            let frame = exploration.report(Some(step), None).frame.unwrap();
            let what = format!("{} on {} at {step}", example.name, target.name());
            check_blocks(&frame, &last, &what);
            seen.extend(frame.graph().blocks.iter().map(|block| block.id));
            let generated = frame.output.iter().flat_map(|output| &output.graph.blocks);
            for ir in generated.filter(|ir| ir.in_loop && step != "plain-cfg") {
                assert!(
                    !lit(&frame, ir.id).is_empty(),
                    "{what}: {} lights no plan block",
                    ir.name
                );
            }
        }
        assert!(
            last.fates.keys().all(|block| seen.contains(block)),
            "{}: a block was not tried",
            example.name
        );
        checked += 1;
    }
    assert!(checked >= 45, "only {checked} examples are vectorized");
}

#[test]
fn every_block_of_every_example_leads_to_its_ir_and_back_with_masked_memory() {
    check_examples(TargetName::Avx512);
}

#[test]
fn every_block_of_every_example_leads_to_its_ir_and_back_without_masked_memory() {
    check_examples(TargetName::Neon);
}

#[test]
fn every_block_of_every_example_leads_to_its_ir_and_back_with_a_folded_tail() {
    check_examples(TargetName::Sve);
}

#[test]
fn a_merged_block_leads_to_the_block_that_took_it_in_and_to_its_own_instructions() {
    let masked = frame_at(request("nested-ifs"), None);
    let then = block(&masked, "if.then4");
    assert_eq!(lit(&masked, then), [then]);

    let last = frame_at(request("nested-ifs"), Some(Request::LAST));
    assert_eq!(names(&last, lit(&last, then)), ["vector.body"]);
    assert_eq!(names(&last, last.generated_from(then)), ["vector.body"]);
    assert_eq!(names(&last, last.instructions_from(then)), ["%mul.vec"]);

    let body = last.generated_from(then)[0];
    let all = [
        "vector.body",
        "if.then",
        "if.then4",
        "if.else",
        "if.end",
        "if.end6",
    ];
    assert_eq!(names(&masked, lit(&masked, body)), all);
    assert_eq!(
        names(
            &masked,
            masked.blocks_behind(last.instructions_from(then)[0])
        ),
        ["if.then4"]
    );
}

#[test]
fn a_block_that_is_cut_up_leads_to_all_its_pieces() {
    let mut neon = on(request("nested-ifs"), TargetName::Neon);
    neon.options.uf = Some(1);
    let frame = frame_at(neon, None);
    let loads = ["entry", "if", "continue", "entry1", "if1", "continue1"]
        .map(|name| format!("pred.load.{name}"));
    let pieces = ["vector.body"]
        .into_iter()
        .chain(loads.iter().map(String::as_str))
        .chain(["if.then.0"]);
    assert_eq!(
        names(&frame, frame.generated_from(block(&frame, "if.then"))),
        pieces.collect_vec()
    );

    let inner = block(&frame, "if.then4");
    assert_eq!(names(&frame, frame.generated_from(inner)), ["if.then.0"]);
    let around = names(&frame, frame.surroundings(inner));
    assert!(
        ["vector.body", "pred.load.if", "pred.store.if1"]
            .iter()
            .all(|name| around.contains(name)),
        "{around:?}"
    );

    let second_load = frame.generated_from(block(&frame, "if.then"))[5];
    assert_eq!(names(&frame, lit(&frame, second_load)), ["if.then"]);
}

#[test]
fn the_copy_for_one_lane_and_its_ir_block_lead_to_each_other() {
    let frame = frame_at(request("replicate-region"), Some(Request::LAST));
    let copy = block(&frame, "pred.store.if.2");
    let generated = frame.generated_from(copy);
    assert_eq!(names(&frame, generated.clone()), ["pred.store.if2"]);
    assert_eq!(lit(&frame, generated[0]), [copy]);
}
