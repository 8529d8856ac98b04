//! One run of hand-written code, as plain data.

use itertools::Itertools;

use crate::check::against::candidate::{Candidate, mask_position};
use crate::check::against::recording::{Event, Recording, Wanted};
use crate::check::against::search::{Bench, Tests};
use crate::check::against::usage::{Operation, Work};
use crate::check::compare::unfit;
use crate::check::worlds::Case;
use crate::data::{LineRun, Playback};
use crate::interp::{Activation, Actor, Machine, Memory, Next, Site, Snapshot, Touch, Val, show};
use crate::ir::{Op, Type};
use crate::lanes::{Lane, Returned};
use crate::view::lanes::{arguments, memory};

const MAX_STEPS: usize = 1000;

/// `run` has the events of the case. `tests` are the other runs that a mistake is named by.
pub fn playback(
    bench: &Bench,
    case: &Case,
    run: &Recording,
    tests: &Tests,
    iteration: Option<u32>,
) -> Playback {
    let Bench {
        worlds, candidate, ..
    } = bench;
    let difference = bench.explain(case, run, tests);
    let trips = &run.execution.trace.trips;
    let wanted = iteration.or(difference.as_ref().and_then(|it| it.iteration));
    let current = (wanted.unwrap_or(0) as usize).min(trips.len().saturating_sub(1));
    let work = Work::of(candidate, &run.events, case.world.vscale);
    let watching = Wanted {
        events: false,
        trip: Some(current),
    };
    let mut snapshot = candidate.run(case, watching).execution.trace.snapshot;
    let events = run.events.iter().filter(|it| it.trip == Some(current));
    events.for_each(|event| note_skipped(candidate, event, &mut snapshot));

    let memory = &run.execution.memory;
    let shown = |result: &Result<Option<Val>, _>| {
        Some(show(
            &candidate.function.result,
            result.as_ref().ok()?.as_ref()?,
            memory,
        ))
    };
    let result = shown(&run.execution.result).map(|value| Returned {
        scalar: shown(&case.scalar.result).filter(|scalar| *scalar != value),
        value,
    });
    Playback {
        inputs: case.inputs.clone(),
        rejected_edits: case.world.rejected_edits.clone(),
        trip_count: case.trip_count(),
        arguments: arguments(worlds.subject, &case.world),
        unfit: unfit(&case.scalar).map(|it| format!("The reference {}.", it.message)),
        difference,
        result,
        iterations: trips.iter().map(|trip| trip.lanes).collect(),
        current,
        steps: steps(candidate, &work, current, memory),
        memory: memory::arrays(&case.world, &snapshot),
        usage: work.usage(reference_operations(bench, case)),
    }
}

/// All but phis and plain jumps, also outside the loop.
fn reference_operations(bench: &Bench, case: &Case) -> u64 {
    let subject = bench.worlds.subject;
    let function = subject.function;
    let mut machine = Machine::new(subject.module, &case.world, case.scalar.fuel_used);
    // The machine counts only within a trip.
    machine.site.trip = Some(0);
    let mut activation = Activation::new(function, case.world.arguments.clone());
    while let Ok(Next::Block(block)) = activation
        .run_body(&mut machine)
        .and_then(|()| activation.branch(&mut machine))
        && activation.enter(&mut machine, block).is_ok()
    {}
    machine.trace.operations
}

/// Adds the cells that the lanes of a masked load or store leave alone.
fn note_skipped(candidate: &Candidate, event: &Event, snapshot: &mut Snapshot) {
    let inst = &candidate.function[event.inst];
    let Some(position) = mask_position(inst) else {
        return;
    };
    let is_write = inst.ty == Type::Void;
    let ty = if is_write {
        candidate.function.type_of(&inst.operands[0])
    } else {
        &inst.ty
    };
    let size = candidate.module.store_size(ty.scalar()).unwrap_or(0);
    let mask = &event.operands[position].value;
    let lanes = 0..ty.lanes().map_or(0, |it| it.min);
    for lane in lanes.filter(|&lane| mask.at(lane as usize) == Val::bool(false)) {
        let address = match &event.operands[position - 1].value {
            Val::Bits(start) => Some((*start as u64).wrapping_add(u64::from(lane) * size)),
            addresses => addresses.at(lane as usize).bits().map(|it| it as u64),
        };
        let site = Site {
            actor: Some(Actor::Inst(event.inst)),
            trip: event.trip,
            lane: Some(lane),
        };
        snapshot.touches.extend(address.map(|address| Touch {
            site,
            address,
            ty: ty.scalar().clone(),
            is_write,
            is_skipped: true,
        }));
    }
}

fn steps(candidate: &Candidate, work: &Work, trip: usize, memory: &Memory) -> Vec<LineRun> {
    let function = candidate.function;
    let operations = work
        .operations
        .iter()
        .filter(|it| it.event.trip == Some(trip));
    let by_line = operations.chunk_by(|it| (candidate.places[it.event.inst].line, it.event.round));
    let step = |((line, round), operations): ((Option<u32>, _), _)| {
        let operations: Vec<&Operation> = Vec::from_iter(operations);
        let last = *operations.last()?;
        // A mask is needed in all lanes, whichever of them do the work.
        let is_mask = |it: &Operation| *function[it.event.inst].ty.scalar() == Type::BOOL;
        let share =
            |it: &Operation| 1024 * it.lanes.iter().filter(|&&on| on).count() / it.lanes.len();
        let narrowest = operations
            .iter()
            .min_by_key(|it| (is_mask(it), share(it)))?;
        Some(LineRun {
            line: line?,
            round,
            lanes: narrowest.lanes.clone(),
            values: values(candidate, last, memory),
        })
    };
    by_line
        .into_iter()
        .filter_map(step)
        .take(MAX_STEPS)
        .collect()
}

/// The vector that an operation gives, or else the one that it stores or reduces.
fn values(candidate: &Candidate, operation: &Operation, memory: &Memory) -> Vec<Lane> {
    let event = operation.event;
    let inst = &candidate.function[event.inst];
    let (ty, value) = match inst.operands.first() {
        Some(first) if inst.ty.lanes().is_none() => {
            (candidate.function.type_of(first), &event.operands[0].value)
        }
        _ => (&inst.ty, &event.value),
    };
    let stores = inst.ty == Type::Void && matches!(inst.op, Op::Call(_));
    let lane = |(lane, &is_useful): (usize, &bool)| match value.at(lane) {
        _ if stores && !is_useful => Lane::Inactive,
        Val::Poison => Lane::Poison,
        Val::Bits(bit) if *ty.scalar() == Type::BOOL => Lane::Bit(bit != 0),
        value => Lane::Value(show(ty.scalar(), &value, memory)),
    };
    operation.lanes.iter().enumerate().map(lane).collect()
}
