//! Runs a step in the interpreter, and turns the run into plain data.

pub(super) mod assumption;
mod blocks;
mod counting_edits;
pub mod data;
mod divergence;
mod epilogue;
mod handwritten;
mod iterations;
pub mod memory;
mod playback;
mod premises;
mod pseudocode;
pub mod utilization;
mod values;
pub mod verdict;

use self::data::{Argument, Inputs, Number, Operations, Run, RunRequest, Verdict, VerdictKind};
use self::divergence::variables;
use self::playback::{Playback, Program};
use self::premises::Evidence;
use self::utilization::Packing;
pub use self::verdict::fuel_beside;
use super::notation::SourcePlan;
use super::notation::run::reword;
use super::snapshot::Snapshot;
use super::subject;
use crate::check::as_written::{self, HiddenOverlaps, loop_as_written};
use crate::check::cases::cases;
use crate::check::compare::{FindingKind, compare};
use crate::data::Phase;
use crate::interp::{
    Code, Execution, InputsMaker, MAX_TRIP_COUNT, Subject, World, parameter_name, show,
};
use crate::ir::Lanes;
use crate::vplan::Tail;
use crate::{Id, Notation};

/// For one run of the scalar function. It is less than `vplan check` has, because someone is waiting.
pub const FUEL: u64 = 400_000;
/// Whoever asks for a long run is ready to wait for it.
const FUEL_FOR_ITERATION: u64 = 100;

/// `None` if the loop has no canonical form.
pub fn run(
    studied: &subject::Subject,
    step: &Snapshot,
    phase: Phase,
    request: &RunRequest,
) -> Option<Run> {
    let subject = studied.to_run()?;
    let vectorized = studied.outcome.result.as_ref().ok();
    let (vf, uf) = vectorized.map_or((Lanes::fixed(4), 1), |it| (it.decision.vf, it.decision.uf));
    let emitted = vectorized.map(|it| Code::Emitted(&it.generated));
    let trip_count = request.inputs.trip_count.unwrap_or(0).min(MAX_TRIP_COUNT);
    let fuel = FUEL.max(u64::from(trip_count) * FUEL_FOR_ITERATION);
    let maker = InputsMaker::new(subject, fuel);
    let written = loop_as_written(studied.task(), &studied.outcome);
    let overlaps = |it| HiddenOverlaps::new(subject.module, it, &maker, vf.times(uf), fuel);
    let bench = Bench {
        subject,
        fuel,
        hidden: written.as_ref().map(overlaps),
        maker,
        step: vf.times(uf),
        studied,
    };
    let is_unsound = !studied.options.without.is_empty();
    let inputs = bench.choose_inputs(&request.inputs, emitted.filter(|_| is_unsound));
    let (world, scalar) = bench.scalar_run(&inputs);

    let plan = step.plan.as_ref();
    let program = Program {
        subject,
        plan,
        generated: vectorized.map(|it| &it.generated),
        judges_output: phase == Phase::Generate,
        vf: vf.min * bench.scale(world.vscale),
        uf,
    };
    let playback = Playback::new(program, &world, &scalar);
    let whole = &playback.own.execution;
    let iterations = playback.iterations().to_vec();
    let verdict = playback.verdict();
    let verdict = if plan.is_some() {
        assumption::review(verdict, studied, &scalar)
    } else {
        verdict
    };

    let verdict = match bench.difference_from_source(&world, &scalar) {
        Some(message) => Verdict {
            kind: VerdictKind::Different,
            message,
            ..Verdict::default()
        },
        None => verdict,
    };

    let asked_for = request
        .iteration
        .map(|wanted| iterations::position(&iterations, wanted, request.repeat));
    let current = asked_for.or(verdict.iteration).unwrap_or(0);
    let iteration = iterations.get(current);
    let snapshot = iteration
        .map(|it| playback.snapshot(it, request.round))
        .unwrap_or_default();
    let trips = iteration
        .map(|it| iterations::trips(&scalar, it))
        .unwrap_or_default();
    let trip_count = scalar.trace.longest_entry() as u32;
    let tail = plan.map_or(Tail::Epilogue, |plan| plan.tail);
    let packing = Packing {
        vf: program.vf,
        uf,
        tail,
        epilogue_vf: program.epilogue_vf(),
    };
    let premises = plan
        .zip(iteration)
        .filter(|_| request.premises)
        .map(|(plan, iteration)| {
            let scalars = playback.scalar_snapshots(iteration).collect();
            premises::find(&Evidence {
                subject,
                plan,
                world: &world,
                vector: &snapshot,
                lanes: iteration.lanes,
                scalars,
            })
        });

    let voice = studied.source_voice(subject.function);
    let divergence = iteration.map(|iteration| {
        let evidence = request.variables.then(|| variables::Evidence {
            words: &voice.words,
            snapshots: playback
                .scalar_snapshots(iteration)
                .take(variables::MAX_LANES)
                .collect(),
        });
        divergence::describe(&divergence::Scene {
            subject,
            trips,
            lanes: iteration.lanes,
            round: request.round,
            colours: studied.palette.of_scalar_blocks(plan),
            evidence,
        })
    });

    let mut run = Run {
        divergence,
        rejected_edits: world.rejected_edits.clone(),
        trip_count,
        counting_edits: counting_edits::find(&bench, &inputs, trip_count),
        is_scalable: vf.scalable,
        arguments: arguments(subject, &world),
        overlaps: bench.maker.overlaps(bench.step.min),
        result: playback.result(),
        values: values::lanes(subject, plan, &snapshot, &whole.memory),
        branches: blocks::branches(subject, plan),
        blocks: plan
            .map(|plan| blocks::working_lanes(subject, plan, &snapshot, trips))
            .unwrap_or_default(),
        paths: iteration
            .map(|it| iterations::paths(&scalar, it))
            .unwrap_or_default(),
        memory: memory::arrays(&world, &snapshot),
        formulas: plan
            .map(|plan| values::formulas(subject, plan))
            .unwrap_or_default(),
        mask_check: plan
            .filter(|_| phase == Phase::Mask)
            .and_then(|plan| values::mask_check(subject, plan)),
        utilization: utilization::measure(subject, &scalar, &iterations, packing),
        operations: playback.operations(),
        skips: whole
            .trace
            .skips
            .iter()
            .map(|(&block, &count)| (block.into(), count))
            .collect(),
        rounds: snapshot.rounds,
        pseudocode: plan
            .map(|plan| pseudocode::lines(&SourcePlan::new(plan, &voice)))
            .unwrap_or_default(),
        premises,
        inputs,
        verdict,
        iterations,
        current,
    };
    if studied.notation == Notation::Source {
        reword(&mut run, &voice, plan, &bench.maker);
    }
    Some(run)
}

struct Bench<'a> {
    subject: Subject<'a>,
    maker: InputsMaker<'a>,
    hidden: Option<HiddenOverlaps<'a>>,
    /// For one run of the scalar function.
    fuel: u64,
    /// VF × UF.
    step: Lanes,
    studied: &'a subject::Subject,
}

impl Bench<'_> {
    fn scale(&self, vscale: u32) -> u32 {
        if self.step.scalable { vscale } else { 1 }
    }

    fn scalar_run(&self, inputs: &Inputs) -> (World, Execution) {
        let world = self.hidden.as_ref().and_then(|it| it.world(inputs));
        let world = world.unwrap_or_else(|| self.maker.make(inputs));
        let scalar = self.subject.run(Code::Scalar, &world, self.fuel, None);
        (world, scalar)
    }

    fn difference_from_source(&self, world: &World, scalar: &Execution) -> Option<String> {
        self.studied.outcome.is_reshaped().then_some(())?;
        as_written::difference(self.studied.task(), self.subject, world, scalar, self.fuel)
    }

    /// By default there are two whole vectors and a tail. For `unsound` code, inputs are sought on which it fails.
    fn choose_inputs(&self, asked: &Inputs, unsound: Option<Code>) -> Inputs {
        let lanes = self.step.min * self.scale(asked.scale());
        let trip_count = asked
            .trip_count
            .unwrap_or(2 * lanes + 3.min(lanes.max(2) - 1))
            .min(MAX_TRIP_COUNT);
        let usual = Inputs {
            trip_count: Some(trip_count),
            ..asked.clone()
        };
        let Some(code) = unsound.filter(|_| *asked == Inputs::default()) else {
            return usual;
        };
        let mut fuel = 2 * FUEL;
        for inputs in [usual.clone()]
            .into_iter()
            .chain(self.hidden.iter().flat_map(HiddenOverlaps::cases))
            .chain(cases(self.subject, &self.maker, self.step))
        {
            let (world, scalar) = self.scalar_run(&inputs);
            let run = self.subject.run(code, &world, fuel_beside(&scalar), None);
            if compare(self.subject, &scalar, &run)
                .is_some_and(|finding| finding.kind == FindingKind::Difference)
                || self.difference_from_source(&world, &scalar).is_some()
            {
                return inputs;
            }
            let Some(left) = fuel.checked_sub(scalar.fuel_used) else {
                break;
            };
            fuel = left;
        }
        usual
    }
}

pub fn operations(scalar: &Execution, run: &Execution) -> Operations {
    Operations {
        scalar: scalar.trace.operations,
        plan: run.trace.operations,
        skipped_blocks: run.trace.skips.values().sum(),
    }
}

pub fn arguments(Subject { function, .. }: Subject, world: &World) -> Vec<Argument> {
    let argument = |(index, value)| {
        let ty: &crate::ir::Type = &function.parameters[index as usize].ty;
        Argument {
            id: Id::Argument(index),
            name: parameter_name(function, index as usize),
            ty: ty.to_string(),
            value: show(ty, value, &world.memory),
            is_editable: Number::of(ty).is_some(),
            number: Number::of(ty),
        }
    };
    (0..).zip(&world.arguments).map(argument).collect()
}
