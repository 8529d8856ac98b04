//! Which accesses may run for several iterations at once.
//!
//! The vector loop runs one instruction for all lanes before the next. That turns around exactly those pairs in
//! which the access of the *earlier* iteration stands *later* in the loop. Each such pair with a store in it must be
//! kept apart: by its distance, by what its pointers may point to, or by a test before the loop.

mod access;
mod alias;
mod counted;
mod dependence;
mod dereferenceable;
mod escapes;
mod family;
mod interleave;
mod metadata;
mod outer;
mod outer_checks;
mod overlap;
mod recurrence;
mod steady;
mod survey;

use itertools::izip;
use rustc_hash::FxHashSet;

pub(super) use self::access::Untried;
pub use self::dereferenceable::may_free_in;
pub use self::escapes::escaped_values;
pub use self::metadata::ARRAY_TAG;
pub use self::survey::{Separation, Survey, Tie, Walk, survey};

use super::attributes::is_sanitized;
use super::idioms::Rearranged;
use super::scev::{Premise, Scev};
use super::trip_count::Count;
use super::{AccessFacts, MemoryFacts};
use crate::ir::InstId;

pub(super) struct Request<'r> {
    pub count: Option<&'r Count>,
    /// Stores that are not checked against each other.
    pub sunk: &'r FxHashSet<InstId>,
    pub rearranged: &'r Rearranged,
    /// Whether to assume of no counter in an address that it does not wrap.
    pub keeps_wrapping_counters: bool,
    /// Whether to assume that even the narrowest counters in addresses do not wrap.
    pub narrow_counters: bool,
    /// Whether to assume that an unknown stride is wide enough to keep iterations apart.
    pub wide_strides: bool,
}

pub(super) fn analyse(
    scev: &mut Scev,
    request: &Request,
    premises: &mut Vec<Premise>,
) -> (MemoryFacts, Untried) {
    let (accesses, untried) = access::collect(scev, request, premises);
    let mut aliases = alias::Aliases::new(scev.body);
    let mut facts = MemoryFacts::default();
    let mut family_of = vec![None; accesses.len()];
    if scev.body.shape.inner.is_empty() {
        let families = family::group(scev, &mut aliases, &accesses, request.sunk);
        for (number, family) in (0..).zip(&families).filter(|(_, it)| it.step.is_some()) {
            let streams = family.streams.iter().filter(|it| !it.is_forked);
            for &place in streams.flat_map(|it| &it.members) {
                family_of[place] = Some(number);
            }
        }
        facts = dependence::judge(scev, &mut aliases, &accesses, &families, request, premises);
        if facts.blockers.is_empty() {
            facts.groups = interleave::find_groups(scev.body, &mut aliases, &accesses);
        }
        if is_sanitized(scev.body.module, scev.body.function) {
            // A wide load reads the gaps between its members too.
            facts.groups.retain(|group| !group.members.contains(&None));
        }
    } else {
        outer::judge(scev.body, &mut aliases, &accesses, &mut facts);
    }
    if request.count.is_none() || !facts.blockers.is_empty() {
        facts.steady_loads = steady::find(scev.body, &mut aliases, &accesses);
    }
    let is_packed =
        |access: &&access::Access| access.counted.as_ref().is_some_and(|it| it.is_packed);
    facts
        .packed
        .extend(accesses.iter().filter(is_packed).map(|access| access.inst));
    let readable = dereferenceable::find(scev, &accesses, request.count);
    for (access, always_dereferenceable, family) in izip!(&accesses, readable, family_of) {
        facts.accesses.insert(
            access.inst,
            AccessFacts {
                pattern: access.pattern,
                always_dereferenceable,
                offset: access.address.offset() as i32,
                family,
            },
        );
    }
    (facts, untried)
}
