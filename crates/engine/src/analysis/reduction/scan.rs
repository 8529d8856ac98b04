//! Scans: header phis whose value the loop needs in every iteration, and that lanes can compute together.
//!
//! That works if what an iteration does to the value can be told without knowing the value: it folds something in,
//! or assigns, or both. `sum += x[i]; out[i] = sum;` is one, and `if (sum < 9) sum += x[i];` is none.

use rustc_hash::FxHashSet;

use super::chain::Chain;
use super::choice::Diamond;
use super::link::Link;
use super::{ReductionOp, common_flags, narrowing, sole_operation};
use crate::analysis::idioms::slice;
use crate::analysis::{Blocker, Evolution, Flaw, ScalarLoop};
use crate::ir::{BinaryOp, Flags, InstId, Op};

const SUM: ReductionOp = ReductionOp::Binary(BinaryOp::Add);

#[derive(Clone, Debug)]
pub struct Scan {
    pub phi: InstId,
    /// `None` if iterations only assign. A pointer moves by a sum of bytes.
    pub op: Option<ReductionOp>,
    /// Some iterations assign a value that does not depend on the old one.
    pub restarts: bool,
    /// The fast-math flags that all its operations have.
    pub flags: Flags,
    /// The instructions that lead from the phi to its next value, in loop order.
    pub cycle: Vec<InstId>,
    /// What tells how an iteration changes it. All lanes need that before `first_use`.
    pub inputs: FxHashSet<InstId>,
    pub first_use: InstId,
}

/// The error is the reason against it, if there is more to say than that it is no reduction.
pub fn find_scan(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    phi: InstId,
) -> Result<Scan, Option<Blocker>> {
    let chain = Chain::follow(scalar, phi).ok_or(None)?;
    let inputs = slice(scalar, evolution, vec![chain.next]).ok_or(None)?;
    let links = chain.cycle.iter().map(|&inst| link(&chain, inst));
    let links = links.collect::<Result<Vec<_>, _>>()?;
    if let Some(inst) = scalar
        .insts()
        .find(|it| inputs.contains(it) && steers(&chain, *it))
    {
        return Err(Some(chain.blocker(inst, Flaw::DecidesOwnStep)));
    }
    let op = sole_operation(&chain, &links)?;
    let assigns = links
        .iter()
        .position(|link| matches!(link, Link::Assign(_)));
    let flags = common_flags(&links);
    match (op, assigns) {
        (None, _) => only_assigns(&chain, &links)?,
        // Only a sum of integers can be taken back, which is how a lane forgets what came before an assignment.
        (Some(op), Some(position)) if op != SUM || !scalar.function[phi].ty.is_int() => {
            return Err(Some(chain.blocker(chain.cycle[position], Flaw::Restarts)));
        }
        (Some(op), _) => check_fold(&chain, &links, op, flags)?,
    }
    let is_use = |&inst: &InstId| {
        let operands = &scalar.function[inst].operands;
        let is_other = !scalar.is_header_phi(inst) && !chain.cycle.contains(&inst);
        inst == chain.next || (is_other && operands.iter().any(|it| chain.has(it)))
    };
    Ok(Scan {
        phi,
        op,
        restarts: assigns.is_some(),
        flags,
        first_use: scalar.insts().find(is_use).unwrap_or(chain.next),
        cycle: chain.cycle,
        inputs,
    })
}

fn link(chain: &Chain, id: InstId) -> Result<Link, Blocker> {
    let inst = &chain.scalar.function[id];
    match (&inst.op, &inst.operands[..]) {
        (Op::Gep(element), [_, index])
            if !chain.has(index) && chain.scalar.module.alloc_size(element).is_some() =>
        {
            Ok(Link::Fold(SUM, Flags::empty()))
        }
        (op @ Op::Call(_), _) if op.intrinsic().is_none() => {
            Err(chain.blocker(id, Flaw::NotAssociative))
        }
        _ => Link::classify(chain, id),
    }
}

/// Whether an input of the scan depends on it in turn. The comparison of a minimum or a maximum does no harm.
fn steers(chain: &Chain, id: InstId) -> bool {
    let scalar = chain.scalar;
    let inst = &scalar.function[id];
    let tests_cycle = || {
        inst.operands[0]
            .as_inst()
            .is_some_and(|it| chain.cycle.contains(&it))
    };
    let is_own = id == chain.phi
        || chain.cycle.contains(&id)
        || (Diamond::under(scalar, id).is_some() && tests_cycle() && is_comparison(chain, id));
    chain.followers.contains(&id) || (!is_own && inst.operands.iter().any(|it| chain.has(it)))
}

fn is_comparison(chain: &Chain, branch: InstId) -> bool {
    let function = chain.scalar.function;
    let condition = function[branch].operands[0].as_inst();
    condition.is_some_and(|it| matches!(function[it].op, Op::ICmp(_) | Op::FCmp(_)))
}

fn only_assigns(chain: &Chain, links: &[Link]) -> Result<(), Blocker> {
    let other = links
        .iter()
        .position(|link| !matches!(link, Link::Assign(_) | Link::Pass));
    other.map_or(Ok(()), |at| {
        Err(chain.blocker(chain.cycle[at], Flaw::NotAssociative))
    })
}

fn check_fold(chain: &Chain, links: &[Link], op: ReductionOp, flags: Flags) -> Result<(), Blocker> {
    if op.rounds()
        && !flags.contains(Flags::REASSOC)
        && let Some(inst) = chain.breaks_order(links)
    {
        return Err(chain.blocker(inst, Flaw::NeedsReassociation));
    }
    if matches!(op, ReductionOp::Intrinsic("minnum" | "maxnum")) && !flags.contains(Flags::NNAN) {
        return Err(chain.blocker(chain.next, Flaw::NeedsFiniteMath));
    }
    match narrowing(chain, links, op, &mut false)? {
        Some(_) => Err(chain.blocker(chain.next, Flaw::ChangesWidth)),
        None => Ok(()),
    }
}

impl Scan {
    /// What it is, for a sentence.
    pub fn description(&self) -> String {
        match self.op {
            None => {
                "a scan: it holds what was last assigned, in this lane or one to the left".into()
            }
            Some(op) => format!(
                "a scan by {}{}: each lane needs the total of the lanes to its left",
                op.name(),
                if self.restarts {
                    " that may start afresh"
                } else {
                    ""
                }
            ),
        }
    }
}
