//! Runs a step in the interpreter, and turns the run into plain data.

pub mod data;
mod iterations;
mod memory;
mod pseudocode;
mod utilization;
mod values;
pub(super) mod verdict;

use self::data::{Argument, Inputs, Operations, Run, RunRequest};
pub use self::verdict::fuel_beside;
use super::exploration;
use super::snapshot::Snapshot;
use crate::check::cases::cases;
use crate::check::compare::{FindingKind, compare};
use crate::interp::{Code, Execution, InputsMaker, MAX_TRIP_COUNT, Subject, Watch, World, parameter_name, show};
use crate::ir::Lanes;
use crate::{Id, Phase};

/// For one run of the scalar function. It is less than `vplan check` has, because someone is waiting.
pub const FUEL: u64 = 400_000;
/// How many iterations the plots are drawn from, so that the tail does not shape them.
const PLOTTED_TRIPS: u32 = 128;

/// `None` if the loop has no canonical form.
pub fn run(studied: &exploration::Subject, step: &Snapshot, phase: Phase, request: &RunRequest) -> Option<Run> {
    let subject = studied.to_run()?;
    let vectorized = studied.outcome.result.as_ref().ok();
    let (vf, uf) = vectorized.map_or((Lanes::fixed(4), 1), |it| (it.decision.vf, it.decision.uf));
    let emitted = vectorized.map(|it| Code::Emitted(&it.generated));
    let bench = Bench { subject, maker: InputsMaker::new(subject, FUEL), step: vf.times(uf) };
    let is_unsound = !studied.options.without.is_empty();
    let inputs = bench.choose_inputs(&request.inputs, emitted.filter(|_| is_unsound));
    let (world, scalar) = bench.scalar_run(&inputs);

    let plan = step.plan.as_ref();
    let code = plan.map_or(Code::Scalar, Code::Plan);
    let execute = |code, watched| subject.run(code, &world, fuel_beside(&scalar), watched);
    let whole = if plan.is_some() { execute(code, None) } else { subject.run(code, &world, FUEL, None) };
    let iterations = iterations::list(&scalar, &whole, plan);
    let judged = emitted.filter(|_| phase == Phase::Generate).map(|code| (code, execute(code, None)));
    let judged = judged.as_ref().map_or((code, &whole), |(code, run)| (*code, run));
    let verdict = verdict::judge(subject, &scalar, judged, &iterations, vf.min * bench.scale(world.vscale));
    let asked_for = request.iteration.map(|wanted| iterations::covering(&iterations, wanted));
    let current = asked_for.or(verdict.iteration).unwrap_or(0);
    let snapshot = execute(code, Some(Watch { trip: current, round: request.round })).trace.snapshot.at_watched_round();
    let (_, plotted) = bench.scalar_run(&bench.plotted(&inputs));

    Some(Run {
        rejected_edits: world.rejected_edits.clone(),
        is_scalable: vf.scalable,
        arguments: arguments(subject, &world),
        overlaps: bench.maker.overlaps(bench.step.min),
        values: values::lanes(subject, plan, &snapshot, &whole.memory),
        blocks: plan.map(|plan| values::blocks(plan, &snapshot)).unwrap_or_default(),
        paths: iterations.get(current).map(|it| iterations::paths(&scalar, it)).unwrap_or_default(),
        memory: memory::arrays(&world, &snapshot),
        formulas: plan.map(|plan| values::formulas(subject, plan)).unwrap_or_default(),
        mask_check: plan.filter(|_| phase == Phase::Mask).and_then(|plan| values::mask_check(subject, plan)),
        utilization: utilization::measure(subject, &scalar, &iterations, &plotted),
        operations: operations(&scalar, &whole),
        skips: whole.trace.skips.iter().map(|(&block, &count)| (block.into(), count)).collect(),
        rounds: snapshot.rounds,
        pseudocode: plan.map(|plan| pseudocode::lines(plan, subject.function)).unwrap_or_default(),
        inputs,
        verdict,
        iterations,
        current,
    })
}

struct Bench<'a> {
    subject: Subject<'a>,
    maker: InputsMaker<'a>,
    /// VF × UF.
    step: Lanes,
}

impl Bench<'_> {
    fn scale(&self, vscale: u32) -> u32 {
        if self.step.scalable { vscale } else { 1 }
    }

    fn scalar_run(&self, inputs: &Inputs) -> (World, Execution) {
        let world = self.maker.make(inputs);
        let scalar = self.subject.run(Code::Scalar, &world, FUEL, None);
        (world, scalar)
    }

    /// By default there are two whole vectors and a tail. For `unsound` code, inputs are sought on which it fails.
    fn choose_inputs(&self, asked: &Inputs, unsound: Option<Code>) -> Inputs {
        let lanes = self.step.min * self.scale(asked.scale());
        let trip_count = asked.trip_count.unwrap_or(2 * lanes + 3.min(lanes.max(2) - 1)).min(MAX_TRIP_COUNT);
        let usual = Inputs { trip_count: Some(trip_count), ..asked.clone() };
        let Some(code) = unsound.filter(|_| *asked == Inputs::default()) else { return usual };
        let mut fuel = 2 * FUEL;
        for inputs in [usual.clone()].into_iter().chain(cases(self.subject, &self.maker, self.step)) {
            let (world, scalar) = self.scalar_run(&inputs);
            let run = self.subject.run(code, &world, fuel_beside(&scalar), None);
            if compare(self.subject, &scalar, &run).is_some_and(|finding| finding.kind == FindingKind::Difference) {
                return inputs;
            }
            let Some(left) = fuel.checked_sub(scalar.fuel_used) else { break };
            fuel = left;
        }
        usual
    }

    fn plotted(&self, inputs: &Inputs) -> Inputs {
        Inputs { trip_count: Some(PLOTTED_TRIPS), ..inputs.clone() }
    }
}

pub fn operations(scalar: &Execution, run: &Execution) -> Operations {
    Operations {
        scalar: scalar.trace.operations,
        plan: run.trace.operations,
        skipped_blocks: run.trace.skips.values().sum(),
    }
}

fn arguments(Subject { function, .. }: Subject, world: &World) -> Vec<Argument> {
    let argument = |(index, value)| {
        let ty: &crate::ir::Type = &function.parameters[index as usize].ty;
        Argument {
            id: Id::Argument(index),
            name: parameter_name(function, index as usize),
            ty: ty.to_string(),
            value: show(ty, value, &world.memory),
            is_editable: ty.is_int() || ty.is_float(),
        }
    };
    (0..).zip(&world.arguments).map(argument).collect()
}
