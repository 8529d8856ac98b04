//! Keys name the same thing under other options.

use itertools::Itertools;
use vplan_engine::{Exploration, Frame, Id, Request, TailStyle, TargetName};

use crate::{examples, frame_at, request};

fn nested_ifs(target: TargetName, tail: TailStyle, step: &str) -> Frame {
    let mut request = request("nested-ifs");
    request.options.target = target;
    request.options.tail = Some(tail);
    request.options.vf = Some(4);
    frame_at(request, Some(step))
}

fn mask_of(frame: &Frame, block: &str) -> Id {
    frame
        .masks
        .iter()
        .find(|mask| {
            mask.blocks
                .iter()
                .any(|id| frame.entities[id].name == block)
        })
        .unwrap()
        .value
}

#[test]
fn each_thing_has_a_key_of_its_own_that_it_keeps_in_every_step() {
    for example in examples() {
        let exploration = Exploration::new(&example.request());
        let steps = ["plain-cfg", "masks", "replicate-regions", Request::LAST];
        let frames = steps.map(|step| exploration.report(Some(step), None).frame.unwrap());
        let keyed = frames
            .iter()
            .flat_map(|frame| &frame.entities)
            .map(|(id, entity)| (id, entity.key.as_ref()));
        let keyed = keyed.unique().collect_vec();
        assert!(
            keyed.iter().all(|(_, key)| key.is_some()),
            "{}",
            example.name
        );
        assert_eq!(
            keyed.iter().duplicates_by(|(id, _)| id).next(),
            None,
            "{}",
            example.name
        );
        assert_eq!(
            keyed.iter().duplicates_by(|(_, key)| key).next(),
            None,
            "{}",
            example.name
        );
    }
}

#[test]
fn a_mask_is_found_by_its_role_where_another_recipe_has_it() {
    let plain = nested_ifs(TargetName::Avx2, TailStyle::Epilogue, "masks");
    let folded = nested_ifs(TargetName::Sve, TailStyle::Fold, "masks");
    for block in ["if.then", "if.then4", "if.else", "if.end"] {
        assert_eq!(
            folded.find(&plain.keys_of(mask_of(&plain, block))),
            Some(mask_of(&folded, block)),
            "{block}"
        );
        assert_eq!(
            plain.find(&folded.keys_of(mask_of(&folded, block))),
            Some(mask_of(&plain, block)),
            "{block}"
        );
    }
    assert_eq!(
        plain.entities[&mask_of(&plain, "if.then")].name,
        "ir<%cmp1>"
    );
    assert_ne!(
        folded.entities[&mask_of(&folded, "if.then")].name,
        "ir<%cmp1>"
    );
}

#[test]
fn what_the_other_plan_lacks_leads_to_what_it_was_made_for() {
    let replicated = nested_ifs(TargetName::Neon, TailStyle::Epilogue, "replicate-regions");
    let masked = nested_ifs(TargetName::Avx2, TailStyle::Epilogue, "replicate-regions");
    let mut lines = replicated
        .graph()
        .blocks
        .iter()
        .flat_map(|block| &block.lines);
    let phi = lines
        .find(|line| line.to_string().starts_with("PHI-PREDICATED"))
        .unwrap()
        .id
        .unwrap();
    assert_eq!(
        masked.entities[&masked.find(&replicated.keys_of(phi)).unwrap()].name,
        "%1"
    );
}

#[test]
fn a_link_can_point_at_what_only_other_steps_have() {
    let early = frame_at(request("nested-ifs"), Some("plain-cfg"));
    let last = frame_at(request("nested-ifs"), Some(Request::LAST));
    let gone = early
        .entities
        .keys()
        .filter(|id| !last.entities.contains_key(id))
        .collect_vec();
    assert!(!gone.is_empty());
    for &id in gone {
        assert_eq!(last.resolve(&early.reference(id)), Some(id));
        assert_eq!(last.reference(id), early.reference(id));
    }
}
