//! Puts a frame together from a step's snapshot and the one before it.

use std::collections::BTreeMap;

use super::entities::Entities;
use super::notation::sentences::References;
use super::notation::{SourceLoop, SourcePlan, Voice, explanations};
use super::output::{Progress, output};
use super::plan_graph::PlanLines;
use super::scalar_graph::ScalarLines;
use super::snapshot::Snapshot;
use super::subject::Subject;
use super::{changes, events, masks, uniformity};

use crate::input::places::LineIndex;
use crate::pipeline::Decision;
use crate::{BranchStyle, Frame};

pub fn frame(subject: &Subject, index: &LineIndex, before: &Snapshot, after: &Snapshot) -> Frame {
    let voice = subject.voice(&after.function);
    let voice = voice.as_ref();
    // Once there is a plan, no step changes the function.
    let old_plan = plan_lines(before, voice);
    let plan = plan_lines(after, voice);
    let scalar_loop = ScalarLines::new(after, voice);
    let mut scalar = scalar_loop.graph();
    let mut graph = plan.as_ref().map(PlanLines::graph);
    let mut text = match plan.as_ref().zip(graph.as_ref()) {
        Some((plan, graph)) => plan.listing(graph),
        None => scalar_loop.listing(&scalar),
    };
    let of_plan = plan
        .iter()
        .flat_map(|plan| &plan.source)
        .flat_map(SourcePlan::folded);
    let folded: BTreeMap<_, _> = scalar_loop
        .source
        .iter()
        .flat_map(SourceLoop::folded)
        .chain(of_plan)
        .collect();

    // The first plan is not compared with the scalar loop: all of it would be marked.
    let old_text = match (&old_plan, &mut graph) {
        (Some(old_plan), Some(graph)) => {
            let old_graph = old_plan.graph();
            changes::mark_graph(&old_graph, graph);
            old_plan.listing(&old_graph)
        }
        (None, Some(_)) => text.clone(),
        (_, None) => {
            let old_voice = subject.voice(&before.function);
            let old_scalar = ScalarLines::new(before, old_voice.as_ref());
            let old_graph = old_scalar.graph();
            changes::mark_graph(&old_graph, &mut scalar);
            old_scalar.listing(&old_graph)
        }
    };
    let mut diff = changes::diff(&old_text, &mut text);
    // A value that has lost its line to another is not gone.
    let blocks = graph
        .iter_mut()
        .chain([&mut scalar])
        .flat_map(|graph| &mut graph.blocks);
    for lines in blocks.map(|block| &mut block.lines).chain([&mut diff]) {
        lines.retain(|line| line.id.is_none_or(|id| !folded.contains_key(&id)));
    }

    let progress = after
        .done
        .as_ref()
        .map(|done| Progress::new(before.done.as_deref().unwrap_or_default(), done));
    if let (Some(progress), Some(plan), Some(graph)) = (&progress, &after.plan, &mut graph) {
        progress.mark_plan(plan, graph, &mut text);
    }
    let masks = plan
        .as_ref()
        .map(|plan| masks::describe(plan, &subject.palette))
        .unwrap_or_default();
    let mut entities = entities(
        subject,
        index,
        &scalar_loop,
        plan.as_ref(),
        old_plan.as_ref(),
    );
    for mask in &masks {
        entities.edit(mask.value, |entity| entity.colour = Some(mask.colour));
    }
    let shows_uniformity =
        subject.options.branches == BranchStyle::KeepUniform && after.knows_uniformity;
    let vectorized = subject.outcome.result.as_ref().ok();
    let generated = vectorized
        .map(|vectorized| &vectorized.generated)
        .zip(subject.finished_plan.as_ref());
    let fates = generated.map(|(generated, finished)| {
        subject
            .lineage
            .fates(after.plan.as_ref(), finished, generated)
    });
    let references = voice.map(|voice| References::new(&voice.words));
    let explanation = after.step.map_or("", |step| {
        let reworded = voice.and_then(|_| explanations::of_step(step.name));
        reworded.map_or(step.explanation, |(_, explanation)| explanation)
    });
    Frame {
        notation: subject.notation,
        explanation: explanation.to_owned(),
        folded,
        in_llvm: after.step.and_then(|step| step.in_llvm).map(str::to_owned),
        events: after
            .events
            .iter()
            .map(|event| events::resolve(event, &entities.table, references.as_ref()))
            .collect(),
        plan: graph,
        scalar,
        text,
        diff,
        output: vectorized.map(|it| {
            output(
                &it.generated,
                &subject.outcome.function,
                after.header,
                progress.as_ref(),
            )
        }),
        masks,
        uniformity: after
            .plan
            .as_ref()
            .filter(|_| shows_uniformity)
            .map(uniformity::describe),
        absent: entities.absent(),
        entities: entities.table,
        fates: fates.unwrap_or_default(),
        is_finished: progress
            .zip(after.plan.as_ref())
            .is_some_and(|(progress, plan)| progress.is_finished(plan)),
        ..Frame::default()
    }
}

fn plan_lines<'a>(snapshot: &'a Snapshot, voice: Option<&'a Voice<'a>>) -> Option<PlanLines<'a>> {
    let plan = snapshot.plan.as_ref()?;
    Some(PlanLines::new(plan, &snapshot.function, voice))
}

fn entities<'a>(
    subject: &'a Subject,
    index: &LineIndex,
    scalar: &ScalarLines,
    plan: Option<&PlanLines>,
    old_plan: Option<&PlanLines>,
) -> Entities<'a> {
    let ScalarLines {
        snapshot, voice, ..
    } = *scalar;
    let mut entities = Entities::new(&subject.keys);
    // A key is that of the function which the plan is made from, so that it is the same in every step.
    entities.add_function(&subject.module, &subject.outcome.function, index, "");
    let is_reshaped = subject.outcome.is_reshaped();
    let written = &subject.module.functions[subject.pick.function];
    let suffix = if is_reshaped { " as written" } else { "" };
    entities.add_function(&subject.module, written, index, suffix);
    if is_reshaped && snapshot.plan.is_none() {
        entities.add_function(&subject.module, &snapshot.function, index, " between steps");
    }
    if let Some((source, voice)) = scalar.source.as_ref().zip(voice) {
        entities.reword(source, &voice.words);
    }
    // Before it is reshaped, the function on show has no words for what the plan refers to.
    let later_voice = (is_reshaped && snapshot.plan.is_none())
        .then(|| subject.voice(&subject.outcome.function))
        .flatten();
    if let Some(Voice { words, .. }) = &later_voice {
        entities.reword(&SourceLoop::new(words, &[], |_| false), words);
    }
    plan.into_iter()
        .chain(old_plan)
        .for_each(|plan| entities.add_plan(plan));
    if let Some(plan) = plan {
        entities.add_mask_roles(plan);
        entities.add_mentioned(plan, snapshot.events.iter());
    }
    if let (Ok(vectorized), Some(finished)) = (&subject.outcome.result, &subject.finished_plan) {
        let function = &subject.outcome.function;
        let finished = PlanLines::new(finished, function, later_voice.as_ref().or(voice));
        entities.add_generated(&vectorized.generated, &finished, &subject.palette);
        add_costs(&mut entities, &vectorized.decision);
    }
    entities
}

fn add_costs(entities: &mut Entities, decision: &Decision) {
    let Some(cost) = decision.cost() else { return };
    let table = cost.machine.target.costs;
    for recipe in &cost.recipes {
        entities.edit(recipe.recipe.into(), |entity| {
            let instruction = recipe.instruction.and_then(|row| table.instruction(row));
            entity.instruction = instruction.map(str::to_owned);
            entity.cost = Some(recipe.cost)
        });
    }
}
