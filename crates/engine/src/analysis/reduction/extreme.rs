//! Minima and maxima that are found by comparing, where it matters which of two equal elements is kept.
//!
//! ```text
//! if (x[i] > most) most = x[i];             +0 and -0 are equal, and a NaN beats nothing
//! if (x[i] < x[best]) best = i;             the best value so far is read back
//! ```
//!
//! Each lane keeps its own best, and when it met it. That tells afterwards which one the scalar loop would have kept.

use super::chain::Chain;
use super::choice::Diamond;
use super::link::{Link, contest};
use super::{Reduction, ReductionKind};
use crate::analysis::ScalarLoop;
use crate::ir::{CastOp, Flags, InstId, Op, Value};

/// How many operations deep an address may be.
const MAX_ADDRESS_DEPTH: u32 = 6;

/// For a minimum or maximum of floats without the flags that would let lanes be combined in any order.
pub fn exact_kind(chain: &Chain) -> Option<ReductionKind> {
    let mut contests = Vec::new();
    for &inst in &chain.cycle {
        match chain.choice(inst) {
            Some(choice) => contests.push(contest(chain, inst, &choice).ok()?),
            None => matches!(Link::classify(chain, inst), Ok(Link::Compare | Link::Pass))
                .then_some(())?,
        }
    }
    let (first, others) = contests.split_first()?;
    let are_alike = (others.iter())
        .all(|it| (it.op, it.is_strict) == (first.op, first.is_strict) && !it.takes_nan);
    // A NaN that is taken makes the loop forget all before it. The scalar loop starts again if a lane ends an
    // iteration with one, so nothing may have been written by then.
    let stores = chain.stores();
    let can_restart = || others.is_empty() && writes(chain.scalar).all(|it| stores.contains(&it));
    (are_alike && (!first.takes_nan || can_restart())).then_some(ReductionKind::Extreme {
        op: first.op,
        first_wins: first.is_strict,
        takes_nan: first.takes_nan,
    })
}

pub fn find_best_index(scalar: &ScalarLoop, phi: InstId) -> Option<Reduction> {
    let function = scalar.function;
    let chain = Chain::follow(scalar, phi)?;
    let choice = chain
        .choice(chain.next)
        .filter(|it| it.otherwise.is_empty())?;
    let mut loads =
        (chain.cycle.iter().copied()).filter(|&it| matches!(function[it].op, Op::Load(_)));
    let load = loads.next()?;
    let old = Value::Inst(phi);
    let preference = choice.preference(scalar, &Value::Inst(load), &old)?;
    let chosen = if choice.if_true == old {
        &choice.if_false
    } else {
        &choice.if_true
    };
    let candidate = preference.candidate.as_inst()?;
    let addresses = [function[load].address()?, function[candidate].address()?];

    // The first element is loaded before the loop, so the first iteration has to load it too.
    let always_loads = scalar.cfg.block_of(load) == scalar.shape.header
        && scalar
            .shape
            .exits
            .iter()
            .all(|exit| exit.from == scalar.shape.latch);
    let is_best_index = always_loads
        && scalar.contains(candidate)
        && !chain.has(chosen)
        && !chain.has(&preference.candidate)
        && !preference.takes_nan
        && !function[load].ty.is_ptr()
        && is_same_place(&chain, addresses, chosen, MAX_ADDRESS_DEPTH)
        && is_private(&chain)
        && writes(scalar).next().is_none();
    is_best_index.then(|| Reduction {
        phi,
        kind: ReductionKind::BestIndex {
            load,
            candidate,
            op: preference.op,
            first_wins: preference.is_strict,
        },
        flags: Flags::empty(),
        cycle: vec![chain.next],
        terms: Vec::new(),
        stores: Vec::new(),
        needs_last_iteration: false,
        followers: Vec::new(),
    })
}

fn writes<'a>(scalar: &'a ScalarLoop) -> impl Iterator<Item = InstId> + 'a {
    scalar
        .insts()
        .filter(|&inst| match scalar.function[inst].op {
            Op::Store(_) => true,
            Op::Call(_) => !scalar.may_speculate(inst),
            _ => false,
        })
}

/// Whether nothing looks at the chain but the choice that it ends in, and the code after the loop at that.
fn is_private(chain: &Chain) -> bool {
    let scalar = chain.scalar;
    let is_own =
        |&user: &InstId| chain.cycle.contains(&user) || Diamond::under(scalar, user).is_some();
    let is_result = |&user: &InstId| user == chain.phi || !scalar.contains(user);
    let has_no_other_user = |&member: &InstId| match member == chain.next {
        true => scalar.uses.users(member).iter().all(is_result),
        false => scalar
            .uses
            .users(member)
            .iter()
            .all(|it| scalar.contains(*it) && is_own(it)),
    };
    chain.followers.is_empty()
        && chain
            .cycle
            .iter()
            .chain([&chain.phi])
            .all(has_no_other_user)
}

/// Whether `kept` becomes `new` when the chain's phi takes the value `chosen`. It must be made from that phi and
/// values from outside the loop alone.
fn is_same_place(chain: &Chain, [kept, new]: [&Value; 2], chosen: &Value, depth: u32) -> bool {
    let function = chain.scalar.function;
    let Some(id) = kept.as_inst().filter(|_| !chain.scalar.is_invariant(kept)) else {
        return kept == new;
    };
    if id == chain.phi {
        return new == chosen;
    }
    let own = &function[id];
    if own.operands[..] == [Value::Inst(chain.phi)]
        && let Some(narrowed) = chosen.as_inst().map(|it| &function[it])
        && narrowed.op == Op::Cast(CastOp::Trunc)
    {
        let keeps_value = match own.op {
            Op::Cast(CastOp::SExt) => narrowed.flags.contains(Flags::NSW),
            Op::Cast(CastOp::ZExt) => narrowed.flags.contains(Flags::NUW),
            _ => false,
        };
        if keeps_value && narrowed.operands[0] == *new && own.ty == *function.type_of(new) {
            return true;
        }
    }
    let Some(other) = new.as_inst().map(|it| &function[it]) else {
        return false;
    };
    let mut pairs = own.operands.iter().zip(&other.operands);
    depth > 0
        && matches!(own.op, Op::Gep(_) | Op::Cast(_) | Op::Binary(_))
        && chain.scalar.may_speculate(id)
        && (&own.op, &own.ty, own.operands.len()) == (&other.op, &other.ty, other.operands.len())
        && pairs.all(|(a, b)| is_same_place(chain, [a, b], chosen, depth - 1))
}
