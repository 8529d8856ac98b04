//! The list of steps, and the ways to name one.

use super::notation::sentences::quoted;
use super::notation::{block_title, explanations};
use crate::Request;
use crate::data::{Phase, Step, SubStep};
use crate::pipeline::{self, Checkpoint};
use crate::source::Words;
use crate::vplan::Block;

pub fn entry(checkpoint: &Checkpoint) -> Step {
    let phase = match checkpoint.step.phase {
        pipeline::Phase::Analyse => Phase::Analyse,
        pipeline::Phase::Build => Phase::Build,
        pipeline::Phase::Mask => Phase::Mask,
        pipeline::Phase::Widen => Phase::Widen,
        pipeline::Phase::Decide => Phase::Decide,
        pipeline::Phase::Lower => Phase::Lower,
        pipeline::Phase::Generate => Phase::Generate,
    };
    Step {
        phase,
        name: checkpoint.step.name.to_owned(),
        title: checkpoint.step.title.to_owned(),
        sub_step: checkpoint.sub_step.map(|it| SubStep {
            name: it.name.to_owned(),
            title: filled(
                it.title.text,
                blocks_of(checkpoint).map(|block| block.name.to_string()),
            ),
        }),
        changed: !checkpoint.events.is_empty(),
    }
}

/// The blocks that the titles of sub-steps name, kept until there are words for them.
#[derive(Default)]
pub struct SourceTitles(Vec<(usize, &'static str, Vec<Block>)>);

impl SourceTitles {
    /// `position` is that of the checkpoint in the timeline.
    pub fn observe(&mut self, position: usize, checkpoint: &Checkpoint) {
        let blocks = || blocks_of(checkpoint).cloned().collect();
        self.0.extend(
            checkpoint
                .sub_step
                .map(|it| (position, it.title.text, blocks())),
        );
    }

    /// Puts the timeline into the source notation.
    pub fn apply(self, timeline: &mut [Step], words: &Words) {
        for step in timeline.iter_mut() {
            if let Some((title, _)) = explanations::of_step(&step.name) {
                title.clone_into(&mut step.title);
            }
        }
        for (position, text, blocks) in self.0 {
            if let Some(sub_step) = &mut timeline[position].sub_step {
                sub_step.title = filled(
                    text,
                    blocks.iter().map(|block| quoted(block_title(words, block))),
                );
            }
        }
    }
}

fn blocks_of<'a>(checkpoint: &Checkpoint<'a>) -> impl Iterator<Item = &'a Block> {
    let named = checkpoint.sub_step.zip(checkpoint.plan).into_iter();
    named.flat_map(|(sub_step, plan)| sub_step.title.blocks.iter().map(move |&block| &plan[block]))
}

/// The slots of a title stand in the order of their numbers.
fn filled(text: &str, mut names: impl Iterator<Item = String>) -> String {
    let piece = |piece: &str| match piece.split_once('}') {
        Some((_, rest)) => names.next().unwrap_or_default() + rest,
        None => piece.to_owned(),
    };
    text.split('{').map(piece).collect()
}

/// The position of the step that `key` names exactly.
pub fn find(timeline: &[Step], key: &str) -> Option<usize> {
    match key {
        Request::FIRST => (!timeline.is_empty()).then_some(0),
        Request::LAST => timeline.len().checked_sub(1),
        _ => timeline
            .iter()
            .rposition(|step| step.name == key || step.key() == key),
    }
}

/// The position of the step that comes nearest to `key`, since other options give a loop other sub-steps.
pub fn resolve(timeline: &[Step], key: Option<&str>) -> usize {
    let named =
        key.and_then(|key| find(timeline, key).or_else(|| find(timeline, key.split_once('/')?.0)));
    let last_where = |test: fn(&Step) -> bool| timeline.iter().rposition(test);
    // That of a plan file starts with its plan, which is what its author wants to see.
    let has_own_plan = timeline
        .first()
        .is_some_and(|step| (Phase::Build..=Phase::Lower).contains(&step.phase));
    named
        .or(has_own_plan.then_some(0))
        .or_else(|| last_where(|step| step.phase == Phase::Mask && step.sub_step.is_some()))
        .or_else(|| last_where(|step| step.phase <= Phase::Mask))
        .unwrap_or(0)
}
