//! Runs scalar evolution on a loop, and assumes no more than it takes to make the loop legal.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::body::Body;
use super::idioms::Rearranged;
use super::induction::{assume_casts_keep_values, find_steps, find_trailing, inductions};
use super::memory::{self, Request};
use super::scev::{Poly, Premise, Scev, Trust, is_constant};
use super::trip_count::{Count, count, uncountable};
use super::witness::{Outlook, outlook};
use super::{Assumed, Assumption, Blocker, Evolution, Expr, ScalarLoop, TripCount};
use crate::ir::{Function, InstId, IntPredicate, Op, Type, Value};

/// How much one attempt assumes.
#[derive(Clone, Default)]
struct Boldness {
    /// That a phi which is updated through a narrower type fits that type.
    casts_keep_values: bool,
    /// Not even that wide counters in addresses do not wrap, because a test of that would fail.
    keeps_wrapping_counters: bool,
    /// That even the narrowest counters in addresses do not wrap, although they often do.
    narrow_counters: bool,
    /// That these strides are 1, each with an instruction that it matters to.
    unit_strides: Vec<(Value, InstId)>,
    /// That other strides are wide enough to keep iterations apart.
    wide_strides: bool,
}

struct Attempt {
    evolution: Evolution,
    /// What a bolder attempt could assume.
    untried: memory::Untried,
    /// The instructions whose assumptions are sure to fail.
    refuted: Vec<(InstId, String)>,
}

impl Attempt {
    fn is_legal(&self) -> bool {
        let runs_twice = self
            .evolution
            .trip_count
            .as_ref()
            .is_ok_and(|count| count.max_backedge_taken > 0);
        runs_twice && self.evolution.memory.blockers.is_empty() && self.refuted.is_empty()
    }
}

/// The stores in `sunk` are done after the loop: they are checked against all accesses but each other.
pub fn evolve(scalar: &ScalarLoop, sunk: &FxHashSet<InstId>) -> Evolution {
    evolve_rearranged(scalar, sunk, &Rearranged::default())
}

pub(super) fn evolve_rearranged(
    scalar: &ScalarLoop,
    sunk: &FxHashSet<InstId>,
    rearranged: &Rearranged,
) -> Evolution {
    let body = Body::new(scalar);
    let trust = Trust::for_all_lanes(&body);
    let run = |boldness: &Boldness| attempt(&body, &trust, sunk, rearranged, boldness);

    let mut boldness = Boldness {
        casts_keep_values: true,
        ..Boldness::default()
    };
    let mut first = run(&boldness);
    if first
        .refuted
        .iter()
        .any(|&(inst, _)| body.function[inst].is_phi())
    {
        boldness.casts_keep_values = false;
        first = run(&boldness);
    }
    if first
        .refuted
        .iter()
        .any(|&(inst, _)| body.function[inst].address().is_some())
    {
        boldness.keeps_wrapping_counters = true;
        first = run(&boldness);
    }
    if let Some((exit, condition)) = first.refuted.pop() {
        first.evolution.trip_count = Err(Blocker::HopelessCount { exit, condition });
    }
    if first.is_legal() || first.evolution.trip_count.is_err() {
        return first.evolution;
    }

    // Only the strides of accesses that stand in the way are worth a bet.
    let culprits: FxHashSet<_> = first
        .evolution
        .memory
        .blockers
        .iter()
        .flat_map(Blocker::insts)
        .collect();
    let strides = first
        .untried
        .strides
        .iter()
        .filter(|(_, access)| culprits.contains(access));
    let unit_strides = strides
        .unique_by(|(stride, _)| stride)
        .cloned()
        .collect_vec();
    let narrow = Boldness {
        narrow_counters: true,
        ..boldness
    };
    let bolder = [
        (first.untried.narrow_counters, narrow.clone()),
        (
            !unit_strides.is_empty(),
            Boldness {
                unit_strides,
                ..narrow.clone()
            },
        ),
        (
            !first.untried.strides.is_empty(),
            Boldness {
                wide_strides: true,
                ..narrow
            },
        ),
    ];
    let mut attempts = bolder
        .iter()
        .filter(|(may_help, _)| *may_help)
        .map(|(_, boldness)| run(boldness));
    attempts.find(Attempt::is_legal).unwrap_or(first).evolution
}

fn attempt(
    body: &Body,
    trust: &Trust,
    sunk: &FxHashSet<InstId>,
    rearranged: &Rearranged,
    boldness: &Boldness,
) -> Attempt {
    let function = body.function;
    let shape = body.shape;
    let units: Vec<Value> = boldness
        .unit_strides
        .iter()
        .map(|(stride, _)| stride.clone())
        .collect();
    let mut scev = Scev::new(body, trust, &units);
    let mut premises = Vec::new();
    find_steps(&mut scev);
    if boldness.casts_keep_values {
        assume_casts_keep_values(&mut scev, &mut premises);
    }

    find_trailing(&mut scev);

    let open_end = || {
        rearranged
            .has_open_end
            .then(|| Count::out_of_reach(body.module.layout.index_bits(0)))
    };
    let count = count(&mut scev, shape, &mut premises).or_else(open_end);
    if let Some(count) = &count {
        let iteration = scev.iteration(shape.header);
        scev.limit_iterations(iteration, &count.backedge_taken, count.most);
    }
    let request = Request {
        count: count.as_ref(),
        sunk,
        rearranged,
        keeps_wrapping_counters: boldness.keeps_wrapping_counters,
        narrow_counters: boldness.narrow_counters,
        wide_strides: boldness.wide_strides,
    };
    let (mut memory, untried) = memory::analyse(&mut scev, &request, &mut premises);

    let mut assumptions: Vec<_> = boldness
        .unit_strides
        .iter()
        .map(|stride| unit_stride(function, stride))
        .collect();
    let mut refuted = Vec::new();
    if let Some(count) = &count {
        assumptions.extend(tests(&mut scev, premises, &count.backedge_taken));
        assumptions.append(&mut memory.assumptions);
        let hopeless = assumptions
            .iter()
            .filter(|assumption| is_constant(&assumption.fails_if, true));
        refuted.extend(
            hopeless.map(|assumption| (assumption.insts[0], assumption.description.clone())),
        );
    }
    let trip_count = count
        .ok_or_else(|| uncountable(&mut scev))
        .map(|count| TripCount {
            backedge_taken: scev.expand(&count.backedge_taken),
            max_backedge_taken: count.most,
            countable: count.countable,
        });
    let inductions = inductions(&mut scev, trust);
    let unconditional = body.unconditional_blocks();
    let mut evolution = Evolution {
        inductions,
        trip_count,
        memory,
        assumptions,
        max_tested_lanes: None,
        unconditional,
    };
    if refuted.is_empty() && evolution.memory.blockers.is_empty() {
        refuted.extend(require_witness(body, &mut evolution));
    }
    Attempt {
        evolution,
        untried,
        refuted,
    }
}

/// An overlap check that is not known to pass becomes a blocker. Such an assumption is given back, as refuted.
fn require_witness(body: &Body, evolution: &mut Evolution) -> Option<(InstId, String)> {
    let Evolution {
        trip_count,
        assumptions,
        memory,
        ..
    } = evolution;
    match outlook(body, trip_count.as_ref().ok()?, assumptions, &memory.checks) {
        Outlook::Passes(lanes) => evolution.max_tested_lanes = lanes,
        Outlook::FailsAt(index) if let Some(assumption) = assumptions.get(index) => {
            return Some((assumption.insts[0], assumption.description.clone()));
        }
        Outlook::FailsAt(index) => {
            let check = memory.checks.remove(index - assumptions.len());
            memory.blockers.push(Blocker::HopelessCheck {
                accesses: check.accesses.concat(),
                condition: check.description,
            });
        }
    }
    None
}

fn unit_stride(function: &Function, (stride, inst): &(Value, InstId)) -> Assumption {
    let operands = [stride.clone(), Value::int(function.type_of(stride), 1)].map(Expr::Value);
    Assumption {
        kind: Assumed::UnitStride(stride.clone()),
        description: format!("{} is 1", function.operand(stride)),
        fails_if: Expr::apply(Op::ICmp(IntPredicate::Ne), Type::BOOL, operands.into()),
        insts: vec![*inst],
    }
}

/// One test for each claim that cannot be proved, now that the trip count is known.
fn tests(scev: &mut Scev, premises: Vec<Premise>, count: &Poly) -> Vec<Assumption> {
    let mut claims = indexmap::IndexMap::<_, Vec<InstId>, rustc_hash::FxBuildHasher>::default();
    for Premise { claim, inst } in premises {
        claims.entry(claim).or_default().push(inst);
    }
    let tests = claims.into_iter().filter_map(|(claim, mut insts)| {
        let fails_if = Some(scev.refutation(&claim, count))
            .filter(|fails_if| !is_constant(fails_if, false))?;
        insts.dedup();
        Some(Assumption {
            kind: claim.kind(),
            description: scev.describe(&claim),
            fails_if,
            insts,
        })
    });
    tests.collect()
}
