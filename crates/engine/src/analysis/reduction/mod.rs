//! Reductions: header phis that each lane can accumulate for itself, to be combined after the loop.
//!
//! The *chain* of a phi is all that depends on it within one iteration. Lanes may keep separate accumulators if the
//! chain only folds other values in, always with the same operation, and nothing else looks at a partial result.
//! The loop's own instructions then work unchanged, under any control flow.

mod chain;
mod choice;
mod extreme;
mod idiom;
mod link;
mod scan;

use self::chain::Chain;

pub use self::extreme::find_best_index;
pub use self::idiom::is_short_circuit;
use self::link::Link;
pub use self::link::folding;
pub use self::scan::{Scan, find_scan};
use super::{Blocker, Flaw, Idiom, ScalarLoop};
use crate::ir::{BinaryOp, CastOp, ConstantKind, Flags, InstId, Op, Type, Value};

#[derive(Clone, Debug)]
pub struct Reduction {
    pub phi: InstId,
    pub kind: ReductionKind,
    /// The fast-math flags that all its operations have.
    pub flags: Flags,
    /// The instructions that lead from the phi to its next value, in loop order.
    pub cycle: Vec<InstId>,
    /// If it must keep its order and an iteration may fold in several values: the instructions that do.
    pub terms: Vec<InstId>,
    /// Stores of the running value to one address. Only the last of them is ever seen.
    pub stores: Vec<InstId>,
    /// A partial result is used after the loop, which only a scalar last iteration can supply.
    pub needs_last_iteration: bool,
    /// Selects and phis outside the chain that choose by a comparison with it.
    followers: Vec<InstId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReductionKind {
    Fold {
        op: ReductionOp,
        /// Floating point that may not be reordered.
        is_ordered: bool,
        /// Only this many low bits accumulate; the cast says how the others are filled.
        narrowed: Option<(u32, CastOp)>,
    },
    /// The start value, unless any iteration assigns this invariant one.
    AnyOf(Value),
    /// Whatever was assigned last.
    FindLast,
    /// Assigned whenever the minimum or maximum `leader` moves, as its index is.
    Companion { leader: InstId, first_wins: bool },
    /// A minimum or maximum of floats by comparison, which keeps the first or the last of equal ones.
    Extreme {
        op: ReductionOp,
        first_wins: bool,
        /// The comparison takes a NaN, and then takes whatever comes after it.
        takes_nan: bool,
    },
    /// The place of a minimum or maximum, from which `load` reads it back to compare it with `candidate`.
    BestIndex {
        load: InstId,
        candidate: InstId,
        op: ReductionOp,
        first_wins: bool,
    },
}

/// Which reductions are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    AsLlvm,
    /// Also those that have to keep track of the order of iterations.
    Further,
}

/// How many values one iteration may fold into a reduction that keeps its order.
const MAX_TERMS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReductionOp {
    /// `add`, `mul`, `and`, `or`, `xor`, `fadd` or `fmul`.
    Binary(BinaryOp),
    /// The name of a minimum or maximum intrinsic, such as `smax` or `minnum`.
    Intrinsic(&'static str),
}

impl Default for ReductionOp {
    fn default() -> Self {
        Self::Binary(BinaryOp::Add)
    }
}

impl ReductionOp {
    pub const OF_INTEGERS: &[Self] = &[
        Self::Binary(BinaryOp::Add),
        Self::Binary(BinaryOp::Mul),
        Self::Binary(BinaryOp::And),
        Self::Binary(BinaryOp::Or),
        Self::Binary(BinaryOp::Xor),
        Self::Intrinsic("smin"),
        Self::Intrinsic("smax"),
        Self::Intrinsic("umin"),
        Self::Intrinsic("umax"),
    ];
    pub const OF_FLOATS: &[Self] = &[
        Self::Binary(BinaryOp::FAdd),
        Self::Binary(BinaryOp::FMul),
        Self::Intrinsic("minnum"),
        Self::Intrinsic("maxnum"),
        Self::Intrinsic("minimum"),
        Self::Intrinsic("maximum"),
        Self::Intrinsic("minimumnum"),
        Self::Intrinsic("maximumnum"),
    ];

    pub fn applies_to(self, ty: &Type) -> bool {
        (ty.is_int() && Self::OF_INTEGERS.contains(&self))
            || (ty.is_float() && Self::OF_FLOATS.contains(&self))
    }

    /// The value that it leaves the other operand unchanged by. A minimum or a maximum needs none.
    pub fn identity(self, ty: &Type) -> Option<Value> {
        let Self::Binary(op) = self else {
            return None;
        };
        Some(match (op, ty) {
            (_, Type::Float(kind)) => {
                Value::constant(ty.clone(), ConstantKind::Float(kind.identity(op)))
            }
            (BinaryOp::Mul, _) => Value::int(ty, 1),
            (BinaryOp::And, _) => Value::int(ty, -1),
            _ => Value::zero(ty),
        })
    }

    /// Whether the order of its operands changes how the result is rounded.
    pub fn rounds(self) -> bool {
        matches!(self, Self::Binary(BinaryOp::FAdd | BinaryOp::FMul))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Binary(op) => op.keyword(),
            Self::Intrinsic(name) => name,
        }
    }
}

/// `Ok(None)` if the phi's next value does not depend on the phi.
pub fn find_reduction(
    scalar: &ScalarLoop,
    phi: InstId,
    reach: Reach,
) -> Result<Option<Reduction>, Blocker> {
    let Some(chain) = Chain::follow(scalar, phi) else {
        return Ok(None);
    };
    let (stores, needs_last_iteration) = chain.check_side_uses()?;
    let links = chain
        .cycle
        .iter()
        .map(|&inst| Link::classify(&chain, inst))
        .collect::<Result<Vec<_>, _>>();
    let mut reduction = Reduction {
        phi,
        kind: ReductionKind::FindLast,
        flags: Flags::empty(),
        cycle: chain.cycle.clone(),
        terms: Vec::new(),
        stores,
        needs_last_iteration,
        followers: chain.followers.clone(),
    };
    let is_inexact = matches!(
        links,
        Err(Blocker::NoReduction {
            flaw: Flaw::NeedsFiniteMath,
            ..
        })
    );
    if is_inexact
        && reach == Reach::Further
        && let Some(kind) = extreme::exact_kind(&chain)
    {
        return Ok(Some(Reduction { kind, ..reduction }));
    }
    let links = links?;
    match sole_operation(&chain, &links)? {
        Some(op) => describe_fold(&chain, &links, op, reach, &mut reduction)?,
        None => reduction.kind = assignment_kind(&chain, &links)?,
    }
    Ok(Some(reduction))
}

/// Pairs each minimum or maximum with the reductions that its comparison steers. Any other use of it is a blocker.
pub fn pair_companions(scalar: &ScalarLoop, reductions: &mut [Reduction]) -> Vec<Blocker> {
    let mut blockers = Vec::new();
    for index in 0..reductions.len() {
        let leader = reductions[index].clone();
        for &follower in &leader.followers {
            let companion = reductions
                .iter_mut()
                .find(|other| other.cycle == [follower]);
            let first_wins = companion
                .as_ref()
                .and_then(|it| choice::first_wins(scalar, &leader, it.phi, follower));
            match (companion, first_wins) {
                (Some(companion), Some(first_wins)) => {
                    companion.kind = ReductionKind::Companion {
                        leader: leader.phi,
                        first_wins,
                    };
                }
                _ => blockers.push(Blocker::PartialResultUsed {
                    phi: leader.phi,
                    user: follower,
                    idiom: Idiom::Scan,
                }),
            }
        }
    }
    blockers
}

/// The operation that every link applies. `None` if the links only assign.
fn sole_operation(chain: &Chain, links: &[Link]) -> Result<Option<ReductionOp>, Blocker> {
    let mut folds = chain
        .cycle
        .iter()
        .zip(links)
        .filter_map(|(&inst, link)| match link {
            Link::Fold(op, _) => Some((inst, *op)),
            _ => None,
        });
    let only_masks = || {
        links
            .iter()
            .any(|link| matches!(link, Link::KeepLow(_)))
            .then_some(ReductionOp::Binary(BinaryOp::And))
    };
    let Some((first, op)) = folds.next() else {
        return Ok(only_masks());
    };
    match folds.find(|(_, other)| *other != op) {
        None => Ok(Some(op)),
        Some((inst, _)) => Err(chain.blocker(inst, Flaw::MixesOperations(first))),
    }
}

fn describe_fold(
    chain: &Chain,
    links: &[Link],
    op: ReductionOp,
    reach: Reach,
    reduction: &mut Reduction,
) -> Result<(), Blocker> {
    let insts = || chain.cycle.iter().copied().zip(links);
    if let Some((inst, _)) = insts().find(|(_, link)| matches!(link, Link::Assign(_))) {
        return Err(chain.blocker(inst, Flaw::Restarts));
    }
    reduction.flags = common_flags(links);
    let is_ordered = op.rounds() && !reduction.flags.contains(Flags::REASSOC);
    if is_ordered && let Some(inst) = chain.breaks_order(links) {
        let folds = insts().filter(|(_, link)| matches!(link, Link::Fold(..)));
        reduction.terms = folds.map(|(inst, _)| inst).collect();
        if reach == Reach::AsLlvm || reduction.terms.len() > MAX_TERMS {
            return Err(chain.blocker(inst, Flaw::NeedsReassociation));
        }
    }
    let narrowed = narrowing(chain, links, op, &mut reduction.needs_last_iteration)?;
    reduction.kind = ReductionKind::Fold {
        op,
        is_ordered,
        narrowed,
    };
    Ok(())
}

/// The fast-math flags that all its operations have.
fn common_flags(links: &[Link]) -> Flags {
    let flags = links.iter().filter_map(|link| match link {
        Link::Fold(_, flags) => Some(*flags),
        _ => None,
    });
    flags.reduce(Flags::intersection).unwrap_or_default() & Flags::FAST
}

/// Sums, products and bitwise operations are still reductions when high bits are thrown away between them.
fn narrowing(
    chain: &Chain,
    links: &[Link],
    op: ReductionOp,
    needs_last_iteration: &mut bool,
) -> Result<Option<(u32, CastOp)>, Blocker> {
    let scalar = chain.scalar;
    let function = chain.scalar.function;
    let kept_bits =
        |inst: InstId| match links[chain.cycle.iter().position(|&other| other == inst)?] {
            Link::KeepLow(bits) if op != ReductionOp::Binary(BinaryOp::And) => Some(bits),
            Link::Resize => function[inst].ty.int_bits(),
            _ => None,
        };
    let resized = chain
        .cycle
        .iter()
        .zip(links)
        .filter(|(_, link)| matches!(link, Link::KeepLow(_) | Link::Resize));
    let Some((bits, narrowest)) = resized
        .filter_map(|(&inst, _)| Some((kept_bits(inst)?, inst)))
        .min()
    else {
        return Ok(None);
    };
    let changes_width = || chain.blocker(narrowest, Flaw::ChangesWidth);
    if matches!(op, ReductionOp::Intrinsic(_)) {
        return Err(changes_width());
    }
    if function[chain.phi].ty.int_bits() <= Some(bits) {
        return Ok(None);
    }
    match (
        &function[chain.next].op,
        function[chain.next].operands.first(),
    ) {
        (Op::Cast(cast), Some(narrow)) if function.type_of(narrow).int_bits() == Some(bits) => {
            Ok(Some((bits, *cast)))
        }
        (Op::Binary(_), _) if kept_bits(chain.next) == Some(bits) => Ok(Some((bits, CastOp::ZExt))),
        // The next value has high bits too, but they are lost at once, so they matter only after the last iteration.
        _ if scalar
            .uses
            .users(chain.phi)
            .iter()
            .all(|&user| kept_bits(user) == Some(bits))
            && chain.stores().is_empty() =>
        {
            *needs_last_iteration |= !is_truncated_after_loop(scalar, chain.next, bits);
            Ok(Some((bits, CastOp::ZExt)))
        }
        _ => Err(changes_width()),
    }
}

fn is_truncated_after_loop(scalar: &ScalarLoop, value: InstId, bits: u32) -> bool {
    let exit_phis = scalar
        .uses
        .users(value)
        .iter()
        .filter(|&&user| !scalar.contains(user));
    exit_phis
        .flat_map(|&phi| scalar.uses.users(phi))
        .all(|&user| {
            let user = &scalar.function[user];
            user.op == Op::Cast(CastOp::Trunc)
                && user.flags.is_empty()
                && user.ty.int_bits() <= Some(bits)
        })
}

fn assignment_kind(chain: &Chain, links: &[Link]) -> Result<ReductionKind, Blocker> {
    let mut assigned = Vec::new();
    for (&inst, link) in chain.cycle.iter().zip(links) {
        match link {
            Link::Assign(values) => assigned.extend(values),
            Link::Pass => {}
            _ => {
                return Err(chain.blocker(inst, Flaw::NotAssociative));
            }
        }
    }
    Ok(match assigned.as_slice() {
        [first, rest @ ..]
            if chain.scalar.is_invariant(first) && rest.iter().all(|other| other == first) =>
        {
            ReductionKind::AnyOf((*first).clone())
        }
        _ => ReductionKind::FindLast,
    })
}

impl Reduction {
    /// The instructions that the skeleton rewrites for it, besides the phi.
    pub fn insts(&self) -> impl Iterator<Item = InstId> + '_ {
        let compared = match self.kind {
            ReductionKind::BestIndex {
                load, candidate, ..
            } => Some([load, candidate]),
            _ => None,
        };
        self.cycle
            .iter()
            .chain(&self.stores)
            .copied()
            .chain(compared.into_iter().flatten())
    }

    /// What it is, for a sentence: "a sum".
    pub fn description(&self) -> String {
        let ReductionKind::Fold { op, is_ordered, .. } = &self.kind else {
            return match self.kind {
                ReductionKind::AnyOf(_) => "an any-of reduction",
                ReductionKind::Companion { .. } | ReductionKind::BestIndex { .. } => {
                    "the place of a minimum or maximum"
                }
                ReductionKind::Extreme {
                    first_wins: true, ..
                } => "a minimum or maximum that keeps the first of equal elements",
                ReductionKind::Extreme { .. } => {
                    "a minimum or maximum that keeps the last of equal elements"
                }
                _ => "a find-last reduction",
            }
            .into();
        };
        let name = match op {
            ReductionOp::Binary(op) => op.keyword(),
            ReductionOp::Intrinsic(name) => name,
        };
        format!(
            "a reduction by {name}{}",
            if *is_ordered {
                ", which must keep its order"
            } else {
                ""
            }
        )
    }
}
