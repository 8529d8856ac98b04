//! Finds where a run of the scalar loop breaks the user's promise that its iterations are independent.
//!
//! A difference in such a run is the promise's fault. In any other run it is the vectorizer's.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interp::{Actor, Execution, Site};
use crate::ir::InstId;
use crate::order::Order;

/// The accesses that were taken to be independent on the user's word.
pub struct Promise(FxHashSet<InstId>);

/// A load or a store that the promise covers.
#[derive(Clone, Copy)]
struct Use {
    trip: usize,
    address: u64,
    size: u64,
    is_write: bool,
}

impl Promise {
    /// `None` if nothing was assumed.
    pub fn covering(accesses: impl IntoIterator<Item = InstId>) -> Option<Self> {
        Some(Self(accesses.into_iter().collect())).filter(|promise| !promise.0.is_empty())
    }

    /// The two nearest iterations of `scalar` that touch the same memory, where one of them writes it, as a clause.
    pub fn breach(&self, scalar: &Execution) -> Option<String> {
        let trips = &scalar.trace.trips;
        let mut last_write = FxHashMap::<u64, Use>::default();
        let mut last_use = FxHashMap::<u64, Use>::default();
        let mut nearest: Option<(Use, Use, u64)> = None;
        for iteration in self.uses(scalar).chunk_by(|a, b| a.trip == b.trip) {
            let bytes = || {
                iteration
                    .iter()
                    .flat_map(|&it| (it.address..it.address + it.size).map(move |byte| (it, byte)))
            };
            for (later, byte) in bytes() {
                let rival = if later.is_write {
                    last_use.get(&byte)
                } else {
                    last_write.get(&byte)
                };
                let Some(&earlier) =
                    rival.filter(|it| trips[it.trip].entry == trips[later.trip].entry)
                else {
                    continue;
                };
                if nearest.is_none_or(|(first, second, _)| {
                    later.trip - earlier.trip < second.trip - first.trip
                }) {
                    nearest = Some((earlier, later, byte));
                }
            }
            for (done, byte) in bytes() {
                last_use.insert(byte, done);
                last_write.extend(done.is_write.then_some((byte, done)));
            }
        }
        let (earlier, later, byte) = nearest?;
        let cell = scalar
            .memory
            .name(byte)
            .unwrap_or_else(|| "a local variable".into());
        let [earlier_verb, later_verb] =
            [earlier, later].map(|it| if it.is_write { "writes" } else { "reads" });
        Some(format!(
            "iteration {} {earlier_verb} {cell}, and iteration {} {later_verb} it",
            earlier.trip, later.trip
        ))
    }

    /// By iteration, and within one the reads first.
    fn uses(&self, scalar: &Execution) -> Vec<Use> {
        let covered = |site: Site, address, size, is_write| {
            let is_covered =
                matches!(site.actor, Some(Actor::Inst(inst)) if self.0.contains(&inst));
            Some(Use {
                trip: site.trip.filter(|_| is_covered)?,
                address,
                size,
                is_write,
            })
        };
        let reads = scalar
            .trace
            .reads
            .iter()
            .filter_map(|it| covered(it.site, it.address, it.size, false));
        let writes = scalar
            .trace
            .writes
            .iter()
            .filter_map(|it| covered(it.site, it.address, it.size, true));
        let mut uses: Vec<_> = reads.chain(writes).collect();
        uses.order_by_key(|it| it.trip);
        uses
    }
}
