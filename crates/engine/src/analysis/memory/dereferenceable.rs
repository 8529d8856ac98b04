//! Which addresses may be read in every iteration, and so need no mask.

use std::cell::OnceCell;
use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Access;
use crate::analysis::Pattern;
use crate::analysis::attributes::is_sanitized;
use crate::analysis::body::Body;
use crate::analysis::scev::{Poly, Scev, Sign, Varies};
use crate::analysis::trip_count::Count;
use crate::ir::{Attribute, BlockId, Function, Module, Op, Value};

/// How many dominators of the loop are searched for assumptions.
const MAX_DOMINATORS: usize = 32;
/// How many offsets are followed from an address to its object.
const MAX_OFFSETS: usize = 16;

/// `llvm.assume(true) ["TAG"(pointer, amount)]`
struct Bundle<'a> {
    tag: &'a str,
    pointer: &'a Value,
    amount: &'a Value,
}

/// What is promised of objects' sizes. It holds where it is said, and afterwards only until the object is freed.
struct Promises<'a> {
    body: &'a Body<'a>,
    bundles: Vec<Bundle<'a>>,
    may_free: OnceCell<bool>,
}

impl Promises<'_> {
    fn still_hold(&self) -> bool {
        !self.may_free.get_or_init(|| may_free(self.body))
    }
}

/// One answer for each access.
pub fn find<'a>(scev: &mut Scev<'a>, accesses: &[Access<'a>], count: Option<&Count>) -> Vec<bool> {
    let body = scev.body;
    let Some(count) = count.filter(|_| body.shape.inner.is_empty()) else {
        return vec![false; accesses.len()];
    };
    let mut touched = FxHashMap::<_, (i128, u64)>::default();
    let runs_to_the_end = count.countable == body.shape.exits;
    if runs_to_the_end {
        for access in accesses
            .iter()
            .filter(|access| body.always_runs(access.inst))
        {
            let known = touched
                .entry((&access.address, body.function.type_of(access.pointer)))
                .or_default();
            *known = (known.0.max(access.size), known.1.max(access.align));
        }
    }
    let promises = Promises {
        body,
        bundles: assumed_bundles(body),
        may_free: OnceCell::new(),
    };
    let may_read_unasked = !is_sanitized(body.module, body.function);
    let answers = accesses.iter().map(|access| {
        // Past an early exit nobody promises that a counter does not wrap, so only the first lane's address is sure.
        let is_known_in_all_lanes = runs_to_the_end
            || matches!(
                access.pattern,
                Pattern::Invariant | Pattern::Strided(1 | -1)
            );
        let is_regular =
            is_known_in_all_lanes && !scev.varies(&access.address).contains(Varies::UNKNOWN);
        let known = touched.get(&(&access.address, body.function.type_of(access.pointer)));
        known.is_some_and(|&(size, align)| size >= access.size && align >= access.align)
            || (may_read_unasked && is_regular && lies_in_object(scev, access, &promises))
    });
    answers.collect()
}

/// Tries each pointer that the address is an offset from.
fn lies_in_object<'a>(scev: &mut Scev<'a>, access: &Access<'a>, promises: &Promises) -> bool {
    let body = scev.body;
    let mut pointer = access.pointer;
    for _ in 0..MAX_OFFSETS {
        if body.inst_inside(pointer).is_none()
            && fits(scev, access, pointer, promises) == Some(true)
        {
            return true;
        }
        pointer = match (body.definition(pointer), pointer.as_inst()) {
            (Some((Op::Gep(_), _, [base, ..])), _) => base,
            (Some((Op::Phi, ..)), Some(phi)) if scev.step_of(phi).is_some() => {
                body.phi_inputs(body.shape, phi)[0]
            }
            _ => break,
        };
    }
    false
}

fn fits(scev: &mut Scev, access: &Access, object: &Value, promises: &Promises) -> Option<bool> {
    let assumed = |tag| {
        promises
            .bundles
            .iter()
            .filter(move |bundle| bundle.tag == tag && bundle.pointer == object)
    };
    let (size, align) = declared(promises, object).unwrap_or_default();
    let mut sizes: Vec<Poly> = size
        .map(|size| Poly::constant(Poly::EXACT, size.into()))
        .into_iter()
        .collect();
    let assumed_sizes = assumed("dereferenceable").filter(|_| promises.still_hold());
    sizes.extend(assumed_sizes.filter_map(|bundle| scev.exact(bundle.amount, Sign::Unsigned)));
    if sizes.is_empty() {
        return None;
    }
    let aligns = assumed("align")
        .filter_map(|bundle| bundle.amount.as_unsigned())
        .filter(|align| align.is_power_of_two());
    let align = aligns.fold(u128::from(align.unwrap_or(1)), u128::max);

    // Any integer with the bits of the offset will do: if it is small and not negative, it is the offset.
    let offset = access.address.sub(&scev.of(object)?).with_bits(Poly::EXACT);
    let is_aligned =
        align >= access.align.into() && offset.trailing_zeros() >= access.align.trailing_zeros();
    let ends_within = |size: &Poly| scev.bounds(&size.sub(&offset)).low >= access.size;
    Some(is_aligned && scev.bounds(&offset).low >= 0 && sizes.iter().any(ends_within))
}

/// The size and the alignment that an object is declared with.
fn declared(promises: &Promises, object: &Value) -> Option<(Option<u64>, Option<u64>)> {
    let &Body {
        module, function, ..
    } = promises.body;
    let promised = |list: &[Attribute]| {
        let number = |key| module.attribute(list, key)?.parse().ok();
        (
            number("dereferenceable").filter(|_| promises.still_hold()),
            number("align"),
        )
    };
    match object {
        Value::Arg(index) => Some(promised(&function.parameters[*index as usize].attributes)),
        Value::Const(_) => {
            let global = module
                .globals
                .get(object.as_global()?)
                .filter(|global| !global.may_be_absent)?;
            Some((
                module.store_size(&global.ty),
                global.align.or_else(|| module.abi_align(&global.ty)),
            ))
        }
        Value::Inst(inst) => match &function[*inst].op {
            Op::Alloca { ty, align } => {
                let elements = function[*inst]
                    .operands
                    .first()
                    .map_or(Some(1), Value::as_unsigned)?;
                let size = module
                    .alloc_size(ty)?
                    .checked_mul(elements.try_into().ok()?);
                Some((size, align.or_else(|| module.abi_align(ty))))
            }
            Op::Call(call) => Some(promised(&call.result_attributes)),
            _ => None,
        },
    }
}

fn assumed_bundles<'a>(body: &Body<'a>) -> Vec<Bundle<'a>> {
    let function = body.function;
    let dominators = successors(Some(body.shape.preheader), |&block| {
        body.dominators.idom(block)
    });
    let mut bundles = Vec::new();
    for inst in dominators
        .take(MAX_DOMINATORS)
        .flat_map(|block| &function[block].insts)
        .map(|&inst| &function[inst])
    {
        let Op::Call(call) = &inst.op else { continue };
        if call.bundles.is_empty()
            || call
                .intrinsic()
                .is_none_or(|intrinsic| intrinsic.name != "assume")
        {
            continue;
        }
        let mut rest = inst.operands.get(1..).unwrap_or_default();
        for (tag, length) in &call.bundles {
            if let Some([pointer, amount]) = rest.split_off(..*length as usize) {
                bundles.push(Bundle {
                    tag: tag.trim_matches('"'),
                    pointer,
                    amount,
                });
            }
        }
    }
    bundles
}

/// Whether memory may be freed before the loop ends: by a call, or by a thread that the function meets.
fn may_free(body: &Body) -> bool {
    let module = body.module;
    let function = body.function;
    if ["nofree", "nosync"]
        .iter()
        .all(|key| module.attribute(&function.attributes, key).is_some())
    {
        return false;
    }
    let mut seen = FxHashSet::from_iter([body.shape.header]);
    let mut pending = vec![body.shape.header];
    while let Some(block) = pending.pop() {
        if may_free_in(module, function, block) {
            return true;
        }
        pending.extend(
            body.cfg
                .predecessors(block)
                .iter()
                .filter(|&&from| seen.insert(from)),
        );
    }
    false
}

pub fn may_free_in(module: &Module, function: &Function, block: BlockId) -> bool {
    let mut insts = function[block].insts.iter();
    insts.any(|&inst| match &function[inst].op {
        Op::Load(how) | Op::Store(how) => !how.is_simple(),
        op @ Op::Call(call) => {
            let has = |key| module.call_attribute(op, key).is_some();
            // `llvm.memcpy` and its kin lack `nosync` only because they can be volatile.
            let is_copy = call
                .callee
                .as_ref()
                .is_some_and(|name| name.as_str().starts_with("llvm.mem"));
            !(call.intrinsic().is_some() || is_copy || (has("nofree") && has("nosync")))
        }
        op => matches!(op, Op::Opaque(_)),
    })
}
