//! The kinds of loop that LLVM declines, though lanes can run them: scans, counters that step under a condition,
//! updates of elements that lanes may share, and early exits from loops that store.
//!
//! They are looked for only where the usual analyses have met an obstacle, so any other loop gets the plan that it
//! would get without them.

mod counter;
mod flag;
mod search;
mod slice;
mod update;

use rustc_hash::FxHashSet;

pub(super) use self::counter::Counter;
pub use self::flag::Flag;
pub(super) use self::slice::slice;
pub use self::update::Update;
use super::carried::has_closed_form;
use super::evolve::evolve_rearranged;
use super::legality::{early_exits, moving_store, risk_past_exit};
use super::reduction::{Reach, find_best_index, find_reduction, find_scan, pair_companions};
use super::{Blocker, Carried, Evolution, Idiom, Reduction, ReductionKind, ScalarLoop, Scan};
use crate::ir::{InstId, Op};

#[derive(Clone, Debug, Default)]
pub struct Idioms {
    pub scans: Vec<Scan>,
    pub packings: Vec<Packing>,
    pub flags: Vec<Flag>,
    pub updates: Vec<Update>,
    /// If the early exits are tested before all else: what those tests need, which lanes past an exit run too.
    pub exit_test: Option<FxHashSet<InstId>>,
    /// The loads of that test that might fault in those lanes, unless they are first-faulting.
    pub first_faulting: Vec<InstId>,
    /// Whether the target can do that.
    pub has_first_faulting: bool,
    /// The loads that may be moved above any store, since they are kept apart from all.
    pub early_loads: FxHashSet<InstId>,
}

/// A counter that is used only by accesses to neighbouring elements, and steps exactly when they run.
#[derive(Clone, Debug)]
pub struct Packing {
    pub phi: InstId,
    pub cycle: Vec<InstId>,
    /// For a pointer, in bytes.
    pub step: i128,
    pub accesses: Vec<InstId>,
}

impl Idioms {
    /// The instructions that the skeleton rewrites for them, besides the phis.
    pub fn insts(&self) -> Vec<InstId> {
        let mut insts = Vec::new();
        insts.extend(self.scans.iter().flat_map(|it| &it.cycle));
        insts.extend(
            self.packings
                .iter()
                .flat_map(|it| it.cycle.iter().chain(&it.accesses)),
        );
        insts.extend(
            self.flags
                .iter()
                .flat_map(|it| &it.tests)
                .map(|&(test, _)| test),
        );
        insts.extend(
            self.updates
                .iter()
                .flat_map(|it| [it.load, it.change, it.store]),
        );
        insts.extend(&self.first_faulting);
        insts
    }

    /// Whether recipes for all lanes stand in blocks that only some reach, so that no block may be jumped over.
    pub fn needs_every_block(&self) -> bool {
        !self.scans.is_empty()
    }
}

/// How the idioms change what the loop does to memory.
#[derive(Default)]
pub(super) struct Rearranged {
    pub counters: Vec<Counter>,
    pub early_loads: FxHashSet<InstId>,
    /// Those of updates, for which their stores stand.
    pub fused_loads: FxHashSet<InstId>,
    /// If no exit is countable, the vector loop stops at a count that no array has.
    pub has_open_end: bool,
}

/// Takes another look at a loop that the usual analyses have found an obstacle in.
pub fn find_idioms(
    scalar: &ScalarLoop,
    has_first_faulting: bool,
    evolution: &mut Evolution,
    carried: &mut Carried,
) {
    if !scalar.shape.inner.is_empty() {
        return;
    }
    let mut has_open_end = false;
    match search::with_open_end(scalar, evolution) {
        Some((open, _)) if has_first_faulting => (*evolution, has_open_end) = (open, true),
        Some((_, load)) => evolution.trip_count = Err(Blocker::OpenEnd(load)),
        None => {}
    }
    if !may_help(scalar, evolution, carried) {
        return;
    }
    let lacks_count = evolution.trip_count.clone().err();
    *carried = classify(scalar, evolution);
    let sunk = carried.sunk_stores();
    let idioms = &mut carried.idioms;
    idioms.updates = update::find(scalar, &evolution.memory.blockers);
    if acts_past_exit(scalar, evolution) {
        idioms.exit_test = slice::of_exits(scalar, evolution);
    }

    let scans = idioms
        .scans
        .iter()
        .map(|scan| (Some(scan.first_use), &scan.inputs));
    let exits = idioms.exit_test.iter().map(|test| (None, test));
    let rising = Vec::from_iter(scans.chain(exits));
    let rearranged = Rearranged {
        counters: Vec::from_iter(idioms.scans.iter().filter_map(|it| Counter::of(scalar, it))),
        early_loads: (rising.iter())
            .flat_map(|&(from, needed)| loads_after_stores(scalar, from, needed))
            .collect(),
        fused_loads: idioms.updates.iter().map(|update| update.load).collect(),
        has_open_end,
    };
    *evolution = evolve_rearranged(scalar, &sunk, &rearranged);
    if let Some(blocker @ Blocker::OpenEnd(_)) = lacks_count {
        evolution.trip_count = Err(blocker);
    }
    if let Some(exit_test) = &idioms.exit_test {
        idioms.first_faulting = search::first_faulting(scalar, evolution, exit_test);
        idioms.has_first_faulting = has_first_faulting;
    }

    // A group is loaded in one place, and these loads may move away from it.
    let may_rise = |load: &InstId| rising.iter().any(|(_, needed)| needed.contains(load));
    let groups = &mut evolution.memory.groups;
    groups.retain(|group| !group.members.iter().flatten().any(may_rise));

    for counter in &rearranged.counters {
        if let Some(packing) = counter.packing(scalar, &evolution.memory.packed) {
            idioms.scans.retain(|scan| scan.phi != counter.phi);
            idioms.packings.push(packing);
        }
    }
    idioms.early_loads = rearranged.early_loads;
    renew_inductions(evolution, carried);
}

/// An induction may rest on an assumption, and only those of the last run are tested.
fn renew_inductions(evolution: &Evolution, carried: &mut Carried) {
    for induction in &mut carried.inductions {
        match evolution
            .inductions
            .iter()
            .find(|it| it.phi == induction.phi)
        {
            Some(latest) => *induction = latest.clone(),
            None => carried
                .blockers
                .push(Blocker::RecurrenceTooLate(induction.phi)),
        }
    }
}

fn may_help(scalar: &ScalarLoop, evolution: &Evolution, carried: &Carried) -> bool {
    let is_histogram = |blocker: &Blocker| matches!(blocker, Blocker::Histogram { .. });
    let is_flag = |&phi: &InstId| flag::find(scalar, evolution, phi).is_some();
    let is_stored = |reduction| moving_store(scalar, evolution, reduction).is_some();
    !carried.blockers.is_empty()
        || carried.reductions.iter().any(is_stored)
        || carried.recurrences.iter().any(is_flag)
        || evolution.memory.blockers.iter().any(is_histogram)
        || acts_past_exit(scalar, evolution)
}

fn acts_past_exit(scalar: &ScalarLoop, evolution: &Evolution) -> bool {
    let is_risky = |inst| risk_past_exit(scalar, evolution, inst).is_some();
    early_exits(scalar, evolution).next().is_some() && scalar.insts().any(is_risky)
}

fn classify(scalar: &ScalarLoop, evolution: &Evolution) -> Carried {
    let mut carried = Carried::default();
    let leaves_early = early_exits(scalar, evolution).next().is_some();
    for phi in scalar.function.phis(scalar.shape.header) {
        let induction = evolution.inductions.iter().find(|it| it.phi == phi);
        if let Some(induction) = induction.filter(|it| has_closed_form(it)) {
            carried.inductions.push(induction.clone());
            continue;
        }
        let found = find_reduction(scalar, phi, Reach::Further);
        if !matches!(found, Ok(Some(_)))
            && let Some(flag) = flag::find(scalar, evolution, phi)
        {
            carried.idioms.flags.push(flag);
            continue;
        }
        match found {
            Ok(None) => carried.recurrences.push(phi),
            Ok(Some(reduction)) => {
                match stays_stored(scalar, evolution, &reduction, leaves_early) {
                    Some(blocker) => try_scan(scalar, evolution, &mut carried, phi, blocker),
                    None => carried.reductions.push(reduction),
                }
            }
            Err(blocker) => match find_best_index(scalar, phi) {
                Some(reduction) => carried.reductions.push(reduction),
                None => try_scan(scalar, evolution, &mut carried, phi, blocker),
            },
        }
    }
    for blocker in pair_companions(scalar, &mut carried.reductions) {
        if let Blocker::PartialResultUsed { phi, .. } = blocker
            && let Some(position) = carried.reductions.iter().position(|it| it.phi == phi)
        {
            carried.reductions.remove(position);
            dismiss_companions(&mut carried.reductions, phi);
            try_scan(scalar, evolution, &mut carried, phi, blocker);
        }
    }
    carried
}

/// Why the stores of a reduction cannot wait until after the loop. An early exit would never get to them.
fn stays_stored(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    reduction: &Reduction,
    leaves_early: bool,
) -> Option<Blocker> {
    let before_exit = reduction.stores.last().filter(|_| leaves_early);
    let before_exit = before_exit.map(|&user| Blocker::PartialResultUsed {
        phi: reduction.phi,
        user,
        idiom: Idiom::Scan,
    });
    before_exit.or_else(|| moving_store(scalar, evolution, reduction))
}

/// Once each lane has the true value of `leader`, what it steers is assigned under an ordinary condition.
fn dismiss_companions(reductions: &mut [Reduction], dismissed: InstId) {
    for reduction in reductions {
        if matches!(reduction.kind, ReductionKind::Companion { leader, .. } if leader == dismissed)
        {
            reduction.kind = ReductionKind::FindLast;
        }
    }
}

/// `blocker` is why `phi` is no reduction. It stands unless the reason against a scan says more.
fn try_scan(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    carried: &mut Carried,
    phi: InstId,
    blocker: Blocker,
) {
    let asks_for_scan = matches!(
        blocker,
        Blocker::PartialResultUsed {
            idiom: Idiom::Compaction | Idiom::Expansion | Idiom::Scan | Idiom::Unnamed,
            ..
        }
    );
    match find_scan(scalar, evolution, phi) {
        Ok(scan) => carried.idioms.scans.push(scan),
        Err(Some(reason)) if asks_for_scan => carried.blockers.push(reason),
        Err(_) => carried.blockers.push(blocker),
    }
}

/// The loads among `needed` that pass a store if they move up to `from`, or else to the top of the loop.
fn loads_after_stores<'a>(
    scalar: &'a ScalarLoop,
    from: Option<InstId>,
    needed: &'a FxHashSet<InstId>,
) -> impl Iterator<Item = InstId> + 'a {
    let op = |inst: InstId| &scalar.function[inst].op;
    scalar
        .insts()
        .skip_while(move |&inst| from.is_some_and(|from| from != inst))
        .skip_while(move |&inst| !matches!(op(inst), Op::Store(_)))
        .filter(move |inst| needed.contains(inst) && matches!(op(*inst), Op::Load(_)))
}
