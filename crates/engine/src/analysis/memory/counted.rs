//! Accesses whose address is made from a counter that steps under a condition.
//!
//! Such an address has no formula. But the counter never falls, and never rises by more than its largest step. So the
//! address lies between its first value and the one that it would have if every iteration took that step.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::access::Access;
use super::family::{Family, Stream, Walk};
use crate::analysis::body::Body;
use crate::analysis::idioms::Counter;
use crate::analysis::scev::{Affine, AtomId, Poly, Scev, Sign, Varies};
use crate::ir::{BlockId, InstId, Type};

pub struct Counted {
    pub counter: InstId,
    /// The address if all iterations before took the largest step, and this one the smallest so far.
    pub bound: Poly,
    /// How many bytes further the steps of this iteration may have taken it.
    pub slack: i128,
    /// Where its bytes end at the latest, as an offset like that of `bound`, but from the next iteration's counter.
    pub end_by_next: i128,
    /// The iterations that run it, and no others, step by one element.
    pub is_packed: bool,
}

/// `unwrap` makes a recurrence of an address, if need be with a test that its counter does not wrap.
pub fn find(
    scev: &mut Scev,
    counters: &[Counter],
    access: &Access,
    mut unwrap: impl FnMut(&mut Scev, Poly) -> Poly,
) -> Option<Counted> {
    let body = scev.body;
    let function = body.function;
    let leaves = scev.leaves(&access.address).into_iter();
    let varying = leaves.filter(|(atom, _)| !scev.atom_varies(*atom).is_empty());
    let (atom, index) = varying.exactly_one().ok()?;
    let index = index
        .as_inst()
        .filter(|_| scev.varies(&access.address) == Varies::UNKNOWN)?;
    let counter = counters
        .iter()
        .find(|it| it.phi == index || it.cycle.contains(&index))?;

    let block = body.cfg.block_of(access.inst);
    let later = blocks_from(body, block);
    let is_on_the_way = |from: BlockId, phi: InstId| {
        let join = body.cfg.block_of(phi);
        later.contains(&from) || join == block || !later.contains(&join)
    };
    let rise = |from, to| counter.rise(function, [from, to], &is_on_the_way);
    let so_far = rise(counter.phi, index)?;
    let whole = rise(counter.phi, counter.next)?;
    let still_to_come = rise(index, counter.next).map_or(whole[0] - so_far[1], |it| it[0]);

    let [bound, furthest] = so_far.map(|ahead| {
        let address = at_full_pace(scev, counter, &access.address, atom, ahead)?;
        Some(unwrap(scev, address))
    });
    let bound = bound?;
    let slack = furthest?
        .sub(&bound)
        .as_signed()
        .filter(|&slack| slack >= 0)?;
    let pace = scev.affine(&bound, body.shape.header)?.step.as_signed()?;
    let bytes_per_unit = (pace > 0 && pace % counter.most == 0).then(|| pace / counter.most)?;

    let avoids_block = |from, _| !body.dominators.dominates(block, from);
    let elsewhere = counter.rise(function, [counter.phi, counter.next], &avoids_block);
    let fills_its_place = body.module.size_in_bits(access.ty).map(i128::from) == Some(8 * pace)
        && body.module.alloc_size(access.ty).map(i128::from) == Some(pace);
    Some(Counted {
        counter: counter.phi,
        end_by_next: bound.offset() + access.size - bytes_per_unit * (so_far[0] + still_to_come),
        is_packed: index == counter.phi
            && whole == [counter.most; 2]
            && elsewhere == Some([0, 0])
            && fills_its_place
// LLVM has the intrinsics for the usual address space only.
 && *function.type_of(access.pointer) == Type::Ptr(0),
        bound,
        slack,
    })
}

/// `address`, with `atom` that far `ahead` of a counter that always takes its largest step.
fn at_full_pace(
    scev: &mut Scev,
    counter: &Counter,
    address: &Poly,
    atom: AtomId,
    ahead: i128,
) -> Option<Poly> {
    let shape = scev.body.shape;
    let [start, _] = scev.body.phi_inputs(shape, counter.phi);
    let start = scev.of(start)?.plus(ahead);
    let step = Poly::constant(start.bits(), counter.most);
    let value = scev.recurrence(&Affine { start, step }, shape.header);
    let value = scev.resize(&value, Sign::Signed, Poly::EXACT);
    Some(scev.rewrite(address, &[(atom, value)]))
}

/// `block`, and the blocks that an iteration may run after it.
fn blocks_from(body: &Body, block: BlockId) -> FxHashSet<BlockId> {
    let mut found = FxHashSet::from_iter([block]);
    for &later in body.shape.blocks.iter().skip(1) {
        if body
            .cfg
            .predecessors(later)
            .iter()
            .any(|from| found.contains(from))
        {
            found.insert(later);
        }
    }
    found
}

/// Whether two streams with the same base keep out of each other's way, though one or both are counted.
pub fn stay_in_order(accesses: &[Access], [(a, x), (b, y)]: [(&Family, &Stream); 2]) -> bool {
    let counted = |stream: &Stream| accesses[stream.first()].counted.as_ref();
    // `a[k++] = a[i]`: the store never catches up with the loads of later iterations.
    let trails = |store: &Stream, load: &Stream, step: Option<i128>| {
        let is_behind = step.is_some_and(|step| store.offset + store.size <= load.offset + step);
        is_behind && !load.is_store && load.last() < store.first()
    };
    match (a.walk, b.walk, counted(x), counted(y)) {
        // No later iteration comes back to the bytes of either.
        (_, _, Some(first), Some(second)) => {
            first.counter == second.counter
                && first.end_by_next <= y.offset
                && second.end_by_next <= x.offset
        }
        (_, Walk::Usual, Some(_), None) => trails(x, y, b.step),
        (Walk::Usual, _, None, Some(_)) => trails(y, x, a.step),
        _ => false,
    }
}
