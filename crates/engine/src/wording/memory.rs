//! Blockers about loads and stores.

use super::{Terms, listed};
use crate::analysis::{Link, Reloads, Uncheckable};
use crate::ir::{InstId, Type};

impl Terms<'_> {
    pub(super) fn next_iteration(self, source: InstId, sink: InstId, link: Link) -> String {
        let earlier = self.access(source);
        let later = self.access(sink);
        let reads_back = format!("The {later} reads what the {earlier} wrote one iteration before");
        match (self.is_store(source), self.is_store(sink), link) {
            (true, false, Link::Cycle) => {
                format!("{reads_back}. This is a recurrence: as written, the loop is sequential.")
            }
            (true, false, Link::OneAddress) => format!("{reads_back}."),
            (true, false, _) => format!("{reads_back}, and a vector loop would load first."),
            (false, ..) => format!(
                "The {later} overwrites what the {earlier} reads one iteration before, and a \
                 vector loop would store first."
            ),
            (true, true, _) => format!(
                "The {later} overwrites what the {earlier} wrote one iteration before, and a \
                 vector loop would swap the two."
            ),
        }
    }

    pub(super) fn unknown_distance(self, source: InstId, sink: InstId, why: Uncheckable) -> String {
        let why = match why {
            Uncheckable::NoTripCount | Uncheckable::Unbounded => {
                "an address depends on what the loop computes, so no test before the loop can rule \
                 that out"
            }
            Uncheckable::AddressSpaces => {
                "pointers into different address spaces cannot be compared before the loop"
            }
            Uncheckable::NoAddress => {
                "pointers into their address space cannot be compared as numbers before the loop"
            }
            Uncheckable::AlwaysOverlap => {
                "they cover the same part of one array, at a distance that is not a known constant"
            }
        };
        format!(
            "The {} and the {} may touch the same memory in different iterations: {why}.",
            self.access(source),
            self.access(sink)
        )
    }

    pub(super) fn histogram(self, store: InstId) -> String {
        format!(
            "The loop updates {} as a histogram does: it computes which element that is. If two \
             lanes chose the same one, both would load its old value, and one update would be lost. \
             Lanes can take turns only at a single operation such as `+=`, whose result nothing else uses.",
            self.place(store)
        )
    }

    pub(super) fn hopeless_check(self, accesses: &[InstId], condition: &str) -> String {
        let apart = format!("{} stay apart", self.places(accesses));
        format!(
            "The vector loop would be right only if {}, and no input was found that makes it so \
             and fills a vector.",
            self.either(condition, &apart)
        )
    }

    pub(super) fn outer_overlap(self, store: InstId, other: InstId) -> String {
        let mut who = self.access(store);
        if store != other {
            who = format!("{who} and the {}", self.access(other));
        }
        format!("The {who} may touch the same memory in different iterations of the outer loop.")
    }

    pub(super) fn outer_dependence(self, source: InstId, sink: InstId, distance: u64) -> String {
        let when = match distance {
            1 => "one iteration".to_owned(),
            _ => format!("{distance} iterations"),
        };
        format!(
            "The {} has the address that the {} had {when} of the outer loop earlier.",
            self.access(sink),
            self.access(source)
        )
    }

    pub(super) fn reloaded(self, reloads: &Reloads) -> String {
        let read = listed(reloads.loads.iter().map(|&load| self.reloaded_place(load)));
        let Some(&store) = reloads.stores.first() else {
            return format!("The loop loads {read} again in every iteration.");
        };
        let is_byte = *self.function.type_of(&self.function[store].operands[0]) == Type::Int(8);
        let why = if is_byte {
            ", because a byte may be part of any object"
        } else {
            ""
        };
        format!(
            "The {} may overwrite {read}{why}. So every iteration has to load from there again.",
            self.access(store)
        )
    }

    /// In `v[i]` of a `std::vector`, what is loaded again is not the element, but the pointer in `v`.
    fn reloaded_place(self, load: InstId) -> String {
        let inlined = self.source.filter(|words| words.is_inlined(load));
        match inlined.and_then(|words| words.quote(load)).as_deref() {
            Some(call) if let Some((owner, _)) = call.rsplit_once(['[', '.']) => {
                format!("what `{owner}` holds")
            }
            _ => self.place(load),
        }
    }

    pub(super) fn after_reloads(self, reloads: &Reloads) -> Vec<String> {
        let mut sentences = Vec::new();
        if reloads.hides_count {
            sentences.push("The number of iterations is not known before the loop starts.".into());
        }
        if !reloads.hidden_accesses.is_empty() {
            sentences.push(format!(
                "No test before the loop can tell where {} will be.",
                self.places(&reloads.hidden_accesses)
            ));
        }
        sentences
    }

    fn places(self, accesses: &[InstId]) -> String {
        listed(accesses.iter().map(|&access| self.place(access)))
    }
}
