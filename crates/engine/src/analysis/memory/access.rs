//! The loads and stores of a loop, and how their addresses move.

use super::Request;
use super::counted::{self, Counted};
use crate::analysis::Pattern;
use crate::analysis::scev::{Claim, Poly, Premise, Scev, Varies, is_constant};
use crate::ir::{InstId, Op, Type, Value};

/// A counter narrower than this is more likely meant to wrap than not.
const USUAL_COUNTER_BITS: u32 = 16;
/// Past this many assumptions, addresses stay irregular.
const MAX_PREMISES: usize = 64;
/// Stands for the size of a scalable vector. No real one is larger.
const UNKNOWN_SIZE: u64 = 1 << 24;

pub struct Access<'a> {
    pub inst: InstId,
    pub pointer: &'a Value,
    pub ty: &'a Type,
    pub is_store: bool,
    /// In bytes.
    pub size: i128,
    pub align: u64,
    pub address: Poly,
    /// In bytes for each iteration, if the address is a recurrence with a constant step.
    pub step: Option<i128>,
    pub pattern: Pattern,
    pub counted: Option<Counted>,
    /// It is a load that may be moved above stores.
    pub is_early: bool,
}

/// Assumptions that would make more addresses regular.
#[derive(Default)]
pub(in crate::analysis) struct Untried {
    pub narrow_counters: bool,
    pub strides: Vec<(Value, InstId)>,
}

/// In the order in which the vector loop runs them.
pub fn collect<'a>(
    scev: &mut Scev<'a>,
    request: &Request,
    premises: &mut Vec<Premise>,
) -> (Vec<Access<'a>>, Untried) {
    let body = scev.body;
    let module = scev.body.module;
    let function = scev.body.function;
    let mut accesses = Vec::new();
    let mut untried = Untried::default();
    for id in body.insts() {
        let inst = &function[id];
        let (ty, pointer, how) = match (&inst.op, &inst.operands[..]) {
            _ if request.rearranged.fused_loads.contains(&id) => continue,
            (Op::Load(how), [pointer]) if how.is_simple() => (&inst.ty, pointer, how),
            (Op::Store(how), [value, pointer]) if how.is_simple() => {
                (function.type_of(value), pointer, how)
            }
            _ => continue,
        };
        let mut address = scev
            .of(pointer)
            .unwrap_or_else(|| scev.opaque(pointer, Poly::EXACT));
        let mut step = constant_step(scev, &address);
        if step.is_none() {
            address = unwrap_counters(scev, address, id, request, premises, &mut untried);
            step = constant_step(scev, &address);
        }
        let mut access = Access {
            inst: id,
            pointer,
            ty,
            is_store: matches!(inst.op, Op::Store(_)),
            size: module.store_size(ty).unwrap_or(UNKNOWN_SIZE).into(),
            align: how.align.or_else(|| module.abi_align(ty)).unwrap_or(1),
            pattern: pattern(scev, &address, ty),
            address,
            step,
            counted: None,
            is_early: request.rearranged.early_loads.contains(&id),
        };
        let counters = &request.rearranged.counters;
        if !counters.is_empty() && !access.is_early {
            access.counted = counted::find(scev, counters, &access, |scev, address| {
                unwrap_counters(scev, address, id, request, premises, &mut untried)
            });
        }
        accesses.push(access);
    }
    (accesses, untried)
}

fn constant_step(scev: &mut Scev, address: &Poly) -> Option<i128> {
    let affine = scev.affine(address, scev.body.shape.header)?;
    affine.step.as_signed()
}

/// The address as a recurrence, if all that it takes is a test that is likely to pass.
fn unwrap_counters(
    scev: &mut Scev,
    address: Poly,
    inst: InstId,
    request: &Request,
    premises: &mut Vec<Premise>,
    untried: &mut Untried,
) -> Poly {
    let mut claims = Vec::new();
    let (Some(count), Some(affine)) = (request.count, scev.affine_assuming(&address, &mut claims))
    else {
        return address;
    };
    for (_, stride) in scev.leaves(&affine.step) {
        let is_variable = stride.as_const().is_none() && scev.body.inst_inside(&stride).is_none();
        if is_variable && scev.body.function.type_of(&stride).is_int() {
            untried.strides.push((stride, inst));
        }
    }
    claims.retain(|claim| premises.iter().all(|premise| premise.claim != *claim));
    let mut needed = Vec::new();
    for claim in claims {
        let fails_if = scev.refutation(&claim, &count.backedge_taken);
        if is_constant(&fails_if, false) {
            continue;
        }
        if is_constant(&fails_if, true)
            || request.keeps_wrapping_counters
            || premises.len() >= MAX_PREMISES
        {
            return address;
        }
        let is_narrow = matches!(&claim, Claim::NoWrap(_, counter) if counter.start.bits() < USUAL_COUNTER_BITS);
        if (is_narrow || affine.step.as_signed().is_none()) && !request.narrow_counters {
            untried.narrow_counters = true;
            return address;
        }
        needed.push(Premise { claim, inst });
    }
    premises.extend(needed);
    scev.recurrence(&affine, scev.body.shape.header)
}

fn pattern(scev: &mut Scev, address: &Poly, ty: &Type) -> Pattern {
    if scev.is_invariant(address) {
        return Pattern::Invariant;
    }
    let module = scev.body.module;
    // All lanes are in the same iteration of an inner loop.
    let (start, step) = address.split(scev.iteration(scev.body.shape.header));
    let is_regular = Varies::INNER_ITERATION.contains(scev.varies(&start));
    // The elements of a vector have no padding between them, as those of an array may.
    let element = module
        .alloc_size(ty)
        .filter(|&size| size > 0 && module.size_in_bits(ty) == size.checked_mul(8));
    let stride = || {
        let step = step.as_signed().filter(|&step| step != 0)?;
        let element = i128::from(element?);
        i32::try_from(step / element)
            .ok()
            .filter(|_| is_regular && step % element == 0)
    };
    stride().map_or(Pattern::Irregular, |stride| Pattern::Strided(stride.into()))
}
