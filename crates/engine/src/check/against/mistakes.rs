//! Names the cause of a difference, if it is a usual one.
//!
//! Nothing is read from the text. A cause is either seen in the run that goes wrong, such as a stored value that
//! comes from a load of the same cell, or shown by other runs: all inputs without a tail pass, or all inputs pass once
//! one mask is narrowed by another.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::candidate::{intrinsic_of, mask_position};
use super::recording::{Event, Recording, Wanted};
use super::repairs::{Repair, Repaired, repairs};
use super::search::{Bench, Tests};
use crate::check::compare::{Finding, FindingKind, unfit};
use crate::check::worlds::Case;
use crate::data::{Mistake, MistakeKind};
use crate::interp::{Actor, Halt, Trace, Val};
use crate::ir::{BinaryOp, CastOp, Flags, Inst, InstId, Op, Type, Value};

const MAX_REPAIRS: usize = 400;
/// How far a value is followed back.
const MAX_TRAIL: usize = 4096;
/// A value is the only one that goes wrong if all are right that lie this far from it.
const DISTANCES: [i128; 8] = [1, -1, 2, -2, 7, -7, 1000, -1000];
const MAX_SUSPECTS: usize = 24;

pub struct Inquiry<'a> {
    pub bench: &'a Bench<'a>,
    pub case: &'a Case,
    /// With its events.
    pub run: &'a Recording,
    pub finding: &'a Finding,
    pub tests: &'a Tests,
}

/// A mistake, and where it first does harm, if that is known.
pub struct Cause {
    pub mistake: Mistake,
    pub trip: Option<usize>,
    pub lane: Option<u32>,
}

impl Inquiry<'_> {
    pub fn cause(&self) -> Option<Cause> {
        if self.finding.kind == FindingKind::OutOfFuel {
            let message = "A loop does not end. Check that its mask changes in each round, and that it is off in \
                the lanes that have no work.";
            return Some(self.blame(MistakeKind::NeverEnds, self.culprit(), message));
        }
        self.overlap()
            .or_else(|| self.division())
            .or_else(|| self.old_value())
            .or_else(|| self.old_value_in_longer_arrays())
            .or_else(|| self.missing_tail())
            .or_else(|| self.early_exit())
            .or_else(|| self.unmasked_tail())
            .or_else(|| self.early_end())
            .or_else(|| self.repaired())
            .or_else(|| self.poison())
            .or_else(|| self.unmasked_access("reads"))
            .or_else(|| self.single_value())
            .or_else(|| self.unmasked_access("writes"))
    }

    fn inst(&self, id: InstId) -> &Inst {
        &self.bench.candidate.function[id]
    }

    fn line(&self, inst: InstId) -> Option<u32> {
        self.bench.candidate.places[inst].line
    }

    fn blame(&self, kind: MistakeKind, inst: Option<InstId>, message: impl Into<String>) -> Cause {
        let mistake = Mistake {
            kind,
            message: message.into(),
            line: inst.and_then(|inst| self.line(inst)),
        };
        Cause {
            mistake,
            trip: None,
            lane: None,
        }
    }

    /// The candidate's instruction that the finding is about.
    fn culprit(&self) -> Option<InstId> {
        match self.finding.site.actor {
            Some(Actor::Inst(inst)) if !self.finding.is_in_scalar => Some(inst),
            _ => None,
        }
    }

    fn culprit_event(&self) -> Option<usize> {
        let culprit = self.culprit()?;
        let trip = self.finding.site.trip;
        let mut events = self.run.events.iter();
        events.rposition(|event| event.inst == culprit && event.trip == trip)
    }

    /// The instruction at which the run stopped with undefined behaviour, if that is the finding.
    fn trap(&self) -> Option<InstId> {
        let stop = self.run.execution.result.as_ref().err()?;
        let is_it = stop.halt == Halt::Undefined && stop.message == self.finding.message;
        self.culprit().filter(|_| is_it)
    }

    /// Whether there are such tests, and all of them pass.
    fn all_pass(&self, is_meant: impl Fn(&Case) -> bool) -> bool {
        let meant = || self.tests.results.iter().filter(|(case, _)| is_meant(case));
        meant().any(|(case, _)| case.trip_count() > 0) && meant().all(|it| it.1.is_none())
    }

    fn overlap(&self) -> Option<Cause> {
        let overlap = self.case.inputs.overlap.as_ref()?;
        let message = format!(
            "It goes wrong where `{}` and `{}` overlap, which nothing rules out. If they never do, declare them \
            `restrict`.",
            overlap.array, overlap.onto
        );
        let is_only_there = self.all_pass(|_| true);
        is_only_there.then(|| self.blame(MistakeKind::Overlap, None, message))
    }

    fn division(&self) -> Option<Cause> {
        let inst = self.trap()?;
        let divides = matches!(self.inst(inst).op, Op::Binary(op) if op.is_int_division());
        let message = "The division is not guarded. It is done in every lane, also in those that are off, so give \
            those a harmless divisor such as 1.";
        (divides && self.inst(inst).ty.lanes().is_some())
            .then(|| self.blame(MistakeKind::DivisionNotGuarded, Some(inst), message))
    }

    fn old_value(&self) -> Option<Cause> {
        self.finding
            .message
            .ends_with("leaves alone")
            .then_some(())?;
        let store = &self.run.events[self.culprit_event()?];
        let lane = self.finding.site.lane? as usize;
        self.old_load(store, lane)?;
        let message = "An old value is written back. A lane that should not store loads its element and stores it \
            again, which can undo another thread's store, and fails on memory that is read-only. Use a masked store.";
        Some(self.blame(MistakeKind::OldValueWrittenBack, Some(store.inst), message))
    }

    /// The load of an old value may itself be the first fault, since an array ends with the last cell that is used.
    fn old_value_in_longer_arrays(&self) -> Option<Cause> {
        self.trap()?;
        let mut case = self.bench.worlds.case(self.case.inputs.clone());
        let arrays = case
            .world
            .memory
            .objects
            .iter_mut()
            .filter(|it| it.can_grow);
        arrays.for_each(|array| {
            array.end += (array.element_size * u64::from(self.bench.candidate.lanes)) as i64
        });
        let run = self.bench.candidate.run(&case, Wanted::EVENTS);
        let finding = self.bench.finding(&case, &run)?;
        let inquiry = Inquiry {
            case: &case,
            run: &run,
            finding: &finding,
            ..*self
        };
        inquiry.old_value()
    }

    /// The load of the same cells that a stored lane comes from unchanged, through blends of any kind.
    fn old_load(&self, store: &Event, lane: usize) -> Option<&Event> {
        let events = &self.run.events;
        let event = store.operands.first()?.event?;
        let ty = &self.inst(events[event].inst).ty;
        let wanted = self.first_byte(&events[event], lane, ty)?;
        let mut pending = vec![event];
        for _ in 0..MAX_TRAIL {
            let event = &events[pending.pop()?];
            let inst = self.inst(event.inst);
            let sources = event.operands.iter().map(|operand| operand.event);
            match inst.op {
                Op::Select => {
                    let chosen = event.operands[0]
                        .value
                        .at(lane * lanes(&inst.ty) / lanes(ty));
                    let position = if chosen == Val::bool(true) { 1 } else { 2 };
                    pending.extend(event.operands[position].event);
                }
                Op::Cast(CastOp::Bitcast) | Op::Binary(BinaryOp::And | BinaryOp::Or) => {
                    pending.extend(sources.flatten());
                }
                _ if matches!(inst.op, Op::Load(_)) || mask_position(inst).is_some() => {
                    let is_there = event.operands[0].value == store.operands[1].value;
                    if is_there && self.first_byte(event, lane, ty) == Some(wanted) {
                        return Some(event);
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// The first byte of what would be this lane, if the event's vector had the type `like`.
    fn first_byte(&self, event: &Event, lane: usize, like: &Type) -> Option<u8> {
        let ty = &self.inst(event.inst).ty;
        let width = |ty: &Type| self.bench.candidate.module.size_in_bits(ty.scalar());
        let place = lane as u64 * width(like)?;
        let bits = event.value.at((place / width(ty)?) as usize).bits()?;
        Some((bits >> (place % width(ty)?)) as u8)
    }

    fn leaves_early(&self, case: &Case) -> bool {
        let shape = self.bench.worlds.subject.shape;
        let last = case
            .scalar
            .trace
            .trips
            .last()
            .and_then(|trip| trip.path.last());
        shape.exits.len() > 1 && last.is_some_and(|&block| block != shape.latch)
    }

    fn is_whole(&self, case: &Case) -> bool {
        case.trip_count().is_multiple_of(self.bench.candidate.lanes)
    }

    fn early_exit(&self) -> Option<Cause> {
        let is_cause = self.leaves_early(self.case)
            && !self.finding.is_in_scalar
            && !self.all_pass(|_| true)
            && self.all_pass(|case| !self.leaves_early(case))
            && self.all_pass(|case| self.leaves_early(case) && self.is_whole(case));
        let message = "Lanes after the one that leaves the loop work too. It is right whenever the last lane is the \
            one that leaves. Turn off the lanes from the first that leaves.";
        let cause = self.blame(MistakeKind::PastEarlyExit, self.culprit(), message);
        is_cause.then(|| self.at_first_spare_lane(cause))
    }

    fn at_first_spare_lane(&self, cause: Cause) -> Cause {
        let count = self.case.trip_count();
        let lanes = self.bench.candidate.lanes;
        Cause {
            trip: Some((count / lanes) as usize),
            lane: Some(count % lanes),
            ..cause
        }
    }

    /// The reference has iterations that the candidate's loops have no room for, and whose cells it never touches.
    fn missing_tail(&self) -> Option<Cause> {
        let [theirs, ours] = [&self.case.scalar, &self.run.execution].map(|run| &run.trace);
        let room: usize = ours.trips.iter().map(|trip| trip.lanes as usize).sum();
        let accesses = |trace: &Trace| {
            let reads = trace.reads.iter().map(|it| (it.site.trip, it.address));
            let writes = trace.writes.iter().map(|it| (it.site.trip, it.address));
            reads.chain(writes).collect::<Vec<_>>()
        };
        let touched: FxHashSet<_> = accesses(ours).into_iter().map(|it| it.1).collect();
        let mut left = accesses(theirs);
        left.retain(|(trip, _)| *trip >= Some(room));
        let is_cause = self.run.execution.result.is_ok()
            && (self.finding.is_in_scalar || self.culprit().is_none())
            && left.iter().any(|(_, address)| !touched.contains(address))
            && self.bench.candidate.steps.values().any(Option::is_some);
        let message = format!(
            "The tail is missing. The loop ends after {room} of {} iterations, and nothing does the rest.",
            theirs.trips.len()
        );
        is_cause.then(|| Cause {
            trip: Some(ours.trips.len()),
            lane: Some(0),
            ..self.blame(MistakeKind::TailMissing, None, message)
        })
    }

    fn unmasked_tail(&self) -> Option<Cause> {
        let lanes = self.bench.candidate.lanes;
        let site = self.finding.site;
        let iteration = site
            .trip
            .zip(site.lane)
            .map(|(trip, lane)| trip as u32 * lanes + lane);
        let is_past_the_end = iteration >= Some(self.case.trip_count())
            && !self.leaves_early(self.case)
            && self.case.scalar.trace.trips.iter().all(|it| it.entry == 0);
        let fails_only_with_a_tail = !self.is_whole(self.case)
            && !self.all_pass(|case| !self.leaves_early(case))
            && self.all_pass(|case| self.is_whole(case) && !self.leaves_early(case));
        (!self.finding.is_in_scalar && (is_past_the_end || fails_only_with_a_tail)).then_some(())?;
        let message = "The tail is not masked. The lanes past the last iteration work too.";
        let place = self.culprit().or_else(|| Some(self.repair()?.target()));
        Some(self.at_first_spare_lane(self.blame(MistakeKind::TailNotMasked, place, message)))
    }

    /// An inner loop is left, or not entered, on a mask that still has a lane on.
    fn early_end(&self) -> Option<Cause> {
        let candidate = &self.bench.candidate;
        let events = &self.run.events;
        let in_inner_loop = |block| candidate.nest.depth(block) > candidate.depth;
        let leads_inside = |block| {
            let next = candidate.function.successors(block);
            in_inner_loop(block) || matches!(next, &[only] if in_inner_loop(only))
        };
        events.iter().find_map(|branch| {
            let inst = self.inst(branch.inst);
            (inst.op == Op::CondBr).then_some(())?;
            let taken = usize::from(!branch.operands[0].value.truth()?);
            (!leads_inside(inst.blocks[taken]) && leads_inside(inst.blocks[1 - taken])).then_some(())?;
            let mut trail = std::iter::successors(Some(branch), |event| {
                Some(&events[event.operands.first()?.event?])
            });
            let is_all = |event: &&Event| intrinsic_of(self.inst(event.inst)) == Some("vector.reduce.and");
            let all = trail.by_ref().take(6).find(is_all)?;
            let Val::List(mask) = &all.operands[0].value else {
                return None;
            };
            let lane = mask.iter().position(|it| *it == Val::bool(true))?;
            (all.value == Val::bool(false)).then_some(())?;
            let message = "The inner loop ends while a lane still has work. It must go on while any lane is on, and \
                not only while all are.";
            Some(Cause {
                trip: branch.trip,
                lane: Some(lane as u32),
                ..self.blame(MistakeKind::LoopEndsEarly, Some(all.inst), message)
            })
        })
    }

    /// The first with which every test passes. Tests that all pass anyway cannot tell one from another.
    fn repair(&self) -> Option<Repair> {
        self.tests.first_failure()?;
        let mut all = repairs(&self.bench.candidate).into_iter().take(MAX_REPAIRS);
        let mut endless = 0;
        all.find(|&repair| {
            let function = Repaired::new(&self.bench.candidate, repair).function;
            let longest_first = self.tests.results.iter().rev().map(|it| &it.0);
            let mut cases = std::iter::once(self.case).chain(longest_first);
            // A repair that keeps a loop from ending burns all its fuel, so only a few of those are waited for.
            endless < 4
                && cases.all(|case| {
                    let finding = self.bench.judge(&function, case);
                    let is_endless = |it: &Finding| it.kind == FindingKind::OutOfFuel;
                    endless += usize::from(finding.as_ref().is_some_and(is_endless));
                    finding.is_none()
                })
        })
    }

    fn repaired(&self) -> Option<Cause> {
        let repair = self.repair()?;
        let target = repair.target();
        let candidate = &self.bench.candidate;
        let other = match repair.missing().and_then(|mask| self.line(mask)) {
            Some(line) => format!("the mask of line {line}"),
            None => "the loop's mask".to_owned(),
        };
        let is_access = mask_position(self.inst(target)).is_some();
        let (kind, message) = match repair {
            Repair::Invert { .. } => (
                MistakeKind::MaskInverted,
                "The mask is the wrong way round. With its opposite, every test passes.".to_owned(),
            ),
            Repair::SwapArms { .. } => (
                MistakeKind::MaskInverted,
                "The two values of the select are the wrong way round. With them swapped, every test passes."
                    .to_owned(),
            ),
            _ if candidate.is_in_inner_loop(target) => (
                MistakeKind::FinishedLaneChanges,
                format!(
                    "A finished lane keeps changing. The inner loop goes on for the other lanes, and this one is not \
                    kept out. Under {other}, every test passes."
                ),
            ),
            Repair::Hold { .. } => (
                MistakeKind::UpdateNotMasked,
                format!(
                    "Lanes that are off count too. If they keep their old value, under {other}, every test passes."
                ),
            ),
            _ if self.is_negation(repair) => (
                MistakeKind::ElseForgotParent,
                format!(
                    "The else mask forgot its parent. The opposite of a mask is also on in the lanes that never came \
                    to the `if`. Joined by `&` with {other}, it passes every test."
                ),
            ),
            Repair::NarrowUse { .. } if is_access => (
                MistakeKind::AccessNotMasked,
                format!(
                    "The access is not under its condition. It is also made where the reference makes none. Under \
                    {other}, every test passes."
                ),
            ),
            _ => (
                MistakeKind::MaskForgotParent,
                format!(
                    "The mask forgot its parent. It is on in lanes that never came there. Joined by `&` with \
                    {other}, it passes every test."
                ),
            ),
        };
        let (trip, lane) = self.first_change(repair).unzip();
        Some(Cause {
            trip: trip.flatten(),
            lane,
            ..self.blame(kind, Some(target), message)
        })
    }

    /// Whether the mask that is too wide is made with the opposite of a mask, or of a comparison that is made too.
    fn is_negation(&self, repair: Repair) -> bool {
        let function = self.bench.candidate.function;
        let target = self.inst(repair.target());
        let start = match repair {
            Repair::NarrowUse { .. } => target.operands[mask_position(target).unwrap_or(0)].clone(),
            _ => Value::Inst(repair.target()),
        };
        let mut pending = vec![start];
        for _ in 0..MAX_TRAIL {
            let Some(value) = pending.pop() else { break };
            let Some(id) = value.as_inst() else { continue };
            let inst = &function[id];
            match inst.op {
                Op::Binary(BinaryOp::Xor) => return true,
                Op::ICmp(predicate) => {
                    let opposite = Op::ICmp(predicate.negated());
                    let earlier = function.insts.iter().take_while(|it| it.0 != id);
                    let mut opposites = earlier.filter(|it| it.1.op == opposite);
                    if opposites.any(|it| it.1.operands == inst.operands) {
                        return true;
                    }
                }
                Op::Binary(BinaryOp::And) | Op::ShuffleVector | Op::Cast(CastOp::Bitcast) => {
                    pending.extend(inst.operands.iter().cloned());
                }
                _ => {}
            }
        }
        false
    }

    /// The trip and the lane in which a repair first gives another value, for an iteration that the reference has.
    fn first_change(&self, repair: Repair) -> Option<(Option<usize>, u32)> {
        let candidate = &self.bench.candidate;
        let Repaired {
            function, change, ..
        } = Repaired::new(candidate, repair);
        let (new, old) = change?;
        let position = function[new].operands.iter().position(|it| *it == old)?;
        let events = candidate
            .run_as(&function, self.case, Wanted::EVENTS)
            .events;
        let mut runs = events.iter().filter(|event| event.inst == new);
        runs.find_map(|event| {
            let old = &event.operands[position].value;
            let first = event.trip.unwrap_or(0) * candidate.lanes as usize;
            let left = (self.case.trip_count() as usize).saturating_sub(first);
            let mut lanes = 0..lanes(&function[new].ty).min(left);
            let lane = lanes.find(|&lane| old.at(lane) != event.value.at(lane))?;
            Some((event.trip, lane as u32))
        })
    }

    /// Follows poison back to the instruction that made it.
    fn poison(&self) -> Option<Cause> {
        self.finding.message.contains("poison").then_some(())?;
        let events = &self.run.events;
        let has_poison = |value: &Val| match value {
            Val::List(lanes) => lanes.contains(&Val::Poison),
            other => *other == Val::Poison,
        };
        let start = self.culprit_event().or(events.len().checked_sub(1))?;
        let trail = std::iter::successors(Some(&events[start]), |event| {
            let mut poisoned = event.operands.iter().filter(|it| has_poison(&it.value));
            Some(&events[poisoned.find_map(|it| it.event)?])
        });
        let source = trail.take(MAX_TRAIL).last()?;
        let inst = self.inst(source.inst);
        let was_given_it = source.operands.iter().any(|it| has_poison(&it.value));
        let what = match inst.op {
            _ if mask_position(inst).is_some() && inst.ty != Type::Void => {
                "A masked load leaves the lanes that are off undefined, unless it is given a value for them"
            }
            _ if was_given_it => "A value is used that was never set",
            Op::Load(_) => "A variable is read that was never set",
            Op::Binary(BinaryOp::LShr | BinaryOp::AShr | BinaryOp::Shl) => "A shift goes too far",
            Op::Cast(CastOp::FpToSi | CastOp::FpToUi) => {
                "A number is converted to an integer that cannot hold it"
            }
            Op::Gep(_) => "An address is computed that lies outside its array",
            _ if inst.flags.intersects(Flags::NSW | Flags::NUW) => "An integer overflows",
            _ => "An operation breaks the promise of its flags",
        };
        let message = format!("{what}. The result is poison, which means that it is undefined.");
        Some(Cause {
            trip: source.trip,
            ..self.blame(MistakeKind::Poison, Some(source.inst), message)
        })
    }

    /// A lane reads or writes what it must not, in an iteration in which the reference skips such an access.
    fn unmasked_access(&self, verb: &str) -> Option<Cause> {
        let access = self
            .culprit()
            .filter(|_| self.finding.message.starts_with(verb))?;
        let site = self.finding.site;
        let iteration = site.trip? as u32 * self.bench.candidate.lanes + site.lane?;
        let scalar = &self.case.scalar;
        let shape = self.bench.worlds.subject.shape;
        let function = self.bench.worlds.subject.function;
        let path = &scalar.trace.trips.get(iteration as usize)?.path;
        let is_such = |&inst: &InstId| match function[inst].op {
            Op::Load(_) => verb == "reads",
            Op::Store(_) => verb == "writes",
            _ => false,
        };
        let mut skipped = shape.blocks.iter().filter(|block| !path.contains(block));
        let message =
            "The access is not under its condition. The reference does not touch this element.";
        skipped
            .any(|&block| function[block].insts.iter().any(is_such))
            .then(|| self.blame(MistakeKind::AccessNotMasked, Some(access), message))
    }

    fn single_value(&self) -> Option<Cause> {
        let bench = self.bench;
        let data = bench.data_of(self.case);
        let array_of = |name: &str| name.split('[').next().map(str::to_owned);
        let is_only = |name: &String, value: &String| {
            // Several elements may have the value, and each of them would show the mistake.
            let alike = data
                .iter()
                .filter(|it| it.1 == value && array_of(it.0) == array_of(name));
            let others: Vec<String> = match (value.parse::<i128>(), value.parse::<f64>()) {
                (Ok(value), _) => DISTANCES.map(|it| (value + it).to_string()).into(),
                (_, Ok(value)) => DISTANCES
                    .map(|it| (value + it as f64 / 4.0).to_string())
                    .into(),
                _ => Vec::new(),
            };
            let mut passed = 0;
            for other in others {
                let case = bench.edited(
                    self.case,
                    alike.clone().map(|it| (it.0.clone(), other.clone())),
                );
                if unfit(&case.scalar).is_some() || case.world.rejected_edits.contains_key(name) {
                    continue;
                }
                if bench.judge(bench.candidate.function, &case).is_some() {
                    return false;
                }
                passed += 1;
            }
            passed >= DISTANCES.len() / 2
        };
        let suspects = data
            .iter()
            .unique_by(|(name, value)| (array_of(name), *value));
        let (name, value) = suspects
            .take(MAX_SUSPECTS)
            .find(|(name, value)| is_only(name, value))?;
        let message = format!(
            "It goes wrong for a single value. That is {value} in {name}, and none of those tried on either side. \
            Look at what is compared, and at `<` and `<=`."
        );
        Some(self.blame(MistakeKind::SingleValue, None, message))
    }
}

fn lanes(ty: &Type) -> usize {
    ty.lanes().map_or(1, |lanes| lanes.min as usize)
}
