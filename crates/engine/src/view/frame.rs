//! Puts a frame together from a step's snapshot and the one before it.

use super::entities::Entities;
use super::ir_graph::Excerpt;
use super::ir_lines::IrLines;
use super::output::{Progress, output};
use super::plan_graph::PlanLines;
use super::snapshot::Snapshot;
use super::subject::Subject;
use super::{changes, events, masks, uniformity};
use crate::data::{Dependence, Graph, Line};
use crate::input::places::LineIndex;
use crate::pipeline::Decision;
use crate::{BranchStyle, Frame};

pub fn frame(subject: &Subject, index: &LineIndex, before: &Snapshot, after: &Snapshot) -> Frame {
    let old_plan = plan_lines(before);
    let plan = plan_lines(after);
    let (mut scalar, scalar_text) = scalar_view(after);
    let mut graph = plan.as_ref().map(PlanLines::graph);
    let mut text = plan.as_ref().map_or_else(scalar_text, PlanLines::listing);

    // The first plan is not compared with the scalar loop: all of it would be marked.
    let old_text = match (&old_plan, &mut graph) {
        (Some(old_plan), Some(graph)) => {
            changes::mark_graph(&old_plan.graph(), graph);
            old_plan.listing()
        }
        (None, Some(_)) => text.clone(),
        (_, None) => {
            let (old_scalar, old_text) = scalar_view(before);
            changes::mark_graph(&old_scalar, &mut scalar);
            old_text()
        }
    };
    let diff = changes::diff(&old_text, &mut text);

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
    let mut entities = entities(subject, index, after, plan.as_ref(), old_plan.as_ref());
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
    Frame {
        explanation: after.step.map_or("", |step| step.explanation).to_owned(),
        in_llvm: after.step.and_then(|step| step.in_llvm).map(str::to_owned),
        events: after
            .events
            .iter()
            .map(|event| events::resolve(event, &entities.table))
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

fn plan_lines(snapshot: &Snapshot) -> Option<PlanLines<'_>> {
    snapshot
        .plan
        .as_ref()
        .map(|plan| PlanLines::new(plan, &snapshot.function))
}

/// The graph, and a way to get the listing.
fn scalar_view(snapshot: &Snapshot) -> (Graph, impl FnOnce() -> Vec<Line>) {
    let function = &snapshot.function;
    let excerpt = Excerpt::new(function, snapshot.header, |_| false);
    let lines = IrLines::new(function);
    let mut graph = excerpt.graph(
        &lines,
        format!(
            "Loop %{} of @{}",
            function[snapshot.header].name, function.name
        ),
    );
    graph
        .dependences
        .extend(snapshot.dependences.iter().map(|it| Dependence {
            source: it.source.into(),
            sink: it.sink.into(),
            distance: it.distance,
            is_backward: it.is_backward,
        }));
    (graph, move || lines.listing(&excerpt.blocks))
}

fn entities<'a>(
    subject: &'a Subject,
    index: &LineIndex,
    snapshot: &Snapshot,
    plan: Option<&PlanLines>,
    old_plan: Option<&PlanLines>,
) -> Entities<'a> {
    let mut entities = Entities::new(&subject.keys);
    for function in [
        &snapshot.function,
        &subject.outcome.function,
        &subject.module.functions[subject.pick.function],
    ] {
        entities.add_function(&subject.module, function, index);
    }
    plan.into_iter()
        .chain(old_plan)
        .for_each(|plan| entities.add_plan(plan));
    if let Some(plan) = plan {
        entities.add_mask_roles(plan);
        entities.add_mentioned(plan, snapshot.events.iter());
    }
    if let (Ok(vectorized), Some(finished)) = (&subject.outcome.result, &subject.finished_plan) {
        let finished = PlanLines::new(finished, &subject.outcome.function);
        entities.add_generated(&vectorized.generated, &finished, &subject.palette);
        add_costs(&mut entities, &vectorized.decision);
    }
    entities
}

fn add_costs(entities: &mut Entities, decision: &Decision) {
    let winner = decision
        .candidates
        .iter()
        .find(|candidate| candidate.vf == decision.vf);
    for recipe in winner
        .and_then(|winner| winner.cost.as_ref().ok())
        .into_iter()
        .flat_map(|cost| &cost.recipes)
    {
        entities.edit(recipe.recipe.into(), |entity| {
            entity.cost = Some(recipe.cost)
        });
    }
}
