//! Following a selection from pane to pane and from step to step.

use vplan_engine::data::{Change, Phase};
use vplan_engine::{Frame, Id, Request, Severity, explore};

use crate::{frame_at, request};

fn named(frame: &Frame, name: &str) -> Id {
    *frame
        .entities
        .iter()
        .find(|(_, entity)| entity.name == name)
        .unwrap_or_else(|| panic!("no {name}"))
        .0
}

fn names(frame: &Frame, ids: &[Id]) -> Vec<String> {
    ids.iter()
        .map(|id| frame.entities[id].name.clone())
        .collect()
}

#[test]
fn a_value_leads_from_its_c_line_to_its_vectors_and_back() {
    let mut unrolled = request("nested-ifs");
    unrolled.options.uf = Some(2);
    let frame = frame_at(unrolled.clone(), None);
    let scalar = named(&frame, "%mul");
    let recipe = named(&frame, "ir<%mul>");
    let vectors = frame.generated_from(recipe);
    assert_eq!(
        vectors
            .iter()
            .map(|id| frame.entities[id].part)
            .collect::<Vec<_>>(),
        [Some(0), Some(1)]
    );
    assert_eq!(
        frame.ancestry(vectors[1]).collect::<Vec<_>>(),
        [vectors[1], recipe, scalar]
    );
    assert!(frame.at_c_line(7).is_superset(&frame.related(scalar)));

    let line = unrolled
        .source
        .lines()
        .position(|line| line.contains("%mul = "))
        .unwrap() as u32
        + 1;
    assert_eq!(frame.at_line(line), Some(scalar));

    let last = frame_at(unrolled, Some(Request::LAST));
    assert_eq!(
        last.generated_from(named(&last, "ir<%mul>.1")),
        [vectors[1]]
    );
}

#[test]
fn a_replicated_block_leads_to_one_block_for_each_part_and_lane() {
    let mut unrolled = request("replicate-region");
    unrolled.options.uf = Some(2);
    let frame = frame_at(unrolled, Some(Request::LAST));
    let block = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == "pred.store.if")
        .unwrap();
    let original = frame
        .ancestry(block.id)
        .filter(|id| matches!(id, Id::Block(_)))
        .last()
        .unwrap();
    let places = frame
        .generated_from(original)
        .into_iter()
        .map(|id| &frame.entities[&id])
        .map(|it| (it.part, it.lane));
    let expected = (0..2).flat_map(|part| (0..4).map(move |lane| (Some(part), Some(lane))));
    assert_eq!(places.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn a_mask_has_its_derivation_and_what_it_guards() {
    let frame = frame_at(request("nested-ifs"), None);
    let of_block = |name| {
        frame
            .masks
            .iter()
            .find(|mask| names(&frame, &mask.blocks).iter().any(|it| it == name))
    };
    let inner = of_block("if.then4").unwrap();
    assert_eq!(names(&frame, &inner.inputs), ["ir<%cmp1>", "ir<%cmp3>"]);
    assert_eq!(frame.entities[&inner.branches[0]].c_line, Some(6));
    assert!(inner.definition.to_string().contains("logical-and"));

    let last = frame_at(request("nested-ifs"), Some(Request::LAST));
    let outer = last
        .masks
        .iter()
        .find(|mask| mask.value == of_block("if.then").unwrap().value)
        .unwrap();
    assert!(names(&last, &outer.guards).contains(&"ir<%1>".to_owned()));
}

#[test]
fn a_phi_is_made_rewritten_and_marked() {
    let mut selecting = request("nested-ifs");
    let phi = named(&frame_at(selecting.clone(), None), "ir<%x.0>");
    selecting.selection = Some(phi);
    let report = explore(&selecting);
    let history = report.frame.unwrap().history;
    assert_eq!(
        (history[0].change, report.timeline[history[0].index].phase),
        (Change::Added, Phase::Build)
    );

    let step = &report.timeline[history[1].index];
    assert_eq!(step.phase, Phase::Mask);
    let frame = frame_at(selecting, Some(&step.key()));
    let changed: Vec<_> = frame
        .diff
        .iter()
        .filter(|line| line.change.is_some())
        .map(ToString::to_string)
        .collect();
    assert!(
        changed.len() == 2
            && changed.concat().contains("phi")
            && changed.concat().contains("BLEND"),
        "{changed:?}"
    );
}

#[test]
fn generation_marks_what_is_done() {
    let report = explore(&request("guarded-store"));
    let pending = report
        .timeline
        .iter()
        .filter(|step| step.phase == Phase::Generate)
        .map(|step| {
            let output = frame_at(request("guarded-store"), Some(&step.key()))
                .output
                .unwrap();
            output.lines.iter().filter(|line| line.is_pending).count()
        });
    let pending: Vec<_> = pending.collect();
    assert!(
        pending[0] > 0 && pending.last() == Some(&0) && pending.iter().rev().is_sorted(),
        "{pending:?}"
    );
}

#[test]
fn a_declined_loop_shows_its_dependence() {
    let report = explore(&request("loop-carried"));
    let frame = report.frame.unwrap();
    let arrow = frame
        .graph()
        .dependences
        .iter()
        .find(|arrow| arrow.is_backward)
        .unwrap();
    assert_eq!(arrow.distance, Some(1));
    let blocker = report
        .diagnostics
        .iter()
        .find(|it| it.ids.contains(&arrow.sink))
        .unwrap();
    assert_eq!(
        (blocker.severity, blocker.c_line),
        (Severity::Blocker, Some(4))
    );
}

#[test]
fn the_parts_of_a_cost_add_up() {
    let mut free = request("nested-ifs");
    free.options.vf = None;
    let decision = explore(&free).decision.unwrap();
    assert!(decision.candidates.len() > 1);
    let chosen = decision
        .candidates
        .iter()
        .position(|it| it.vf == decision.vf)
        .unwrap();
    let time = decision.time.unwrap();
    let total = time.throughput.max(time.chain) + time.mispredictions + time.overhead;
    assert!((total - decision.candidates[chosen].cost.unwrap()).abs() < 1e-3);

    // Instructions overlap, so the busiest unit needs no more than their sum.
    let sum: f64 = decision
        .rows
        .iter()
        .filter_map(|row| row.costs[chosen])
        .sum();
    assert!(time.throughput * f64::from(decision.vf) <= sum);
}
