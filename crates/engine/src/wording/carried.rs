//! Blockers about values that go from one iteration to the next.

use super::Terms;
use crate::analysis::{Flaw, Idiom};
use crate::ir::InstId;

impl Terms<'_> {
    pub(super) fn float_induction(self, phi: InstId) -> String {
        format!(
            "{} is a floating-point induction: it grows by the same step in every iteration. Lanes \
             would compute it as start + i × step, which rounds differently.",
            self.name(phi)
        )
    }

    pub(super) fn partial_result_used(self, phi: InstId, user: InstId, idiom: Idiom) -> String {
        let carried = self.name(phi);
        let by = self.name(user);
        let not_yet = "This vectorizer has a recipe for that only in an innermost loop, and only if it may take \
                       loops that LLVM does not.";
        match idiom {
            Idiom::Compaction => format!(
                "This is a compaction: {carried} moves on only in some iterations, so where a lane \
                 stores depends on all the lanes to its left. {not_yet}"
            ),
            Idiom::Expansion => format!(
                "This is an expansion: {carried} moves on only in some iterations, so where a lane \
                 loads depends on all the lanes to its left. {not_yet}"
            ),
            Idiom::Scan => format!(
                "This is a scan, like a prefix sum: {by} needs the value that {carried} has in \
                 every iteration, and that depends on all the lanes to the left. {not_yet}"
            ),
            Idiom::BestByIndex => format!(
                "The loop looks for the place of a minimum or maximum, and reads the best value so \
                 far back as {by}. So no lane can load before the one to its left has set {carried}."
            ),
            Idiom::PointerChase => format!(
                "The loop follows a chain of links: the next value of {carried} is loaded from \
                 where the last one leads. The loop really is sequential."
            ),
            Idiom::Unnamed => format!(
                "{carried} may keep its value from the iteration before, and {by} needs it in every \
                 iteration. So no lane can start before the one to its left is done."
            ),
            Idiom::Recurrence => format!(
                "This is a recurrence: {carried} is computed from its value in the iteration \
                 before, and {by} needs it in every iteration. No lane can start before the one \
                 to its left is done, so the loop really is sequential."
            ),
        }
    }

    pub(super) fn no_reduction(self, phi: InstId, inst: InstId, flaw: Flaw) -> String {
        let problem = match flaw {
            Flaw::NotAssociative => "is no operation that lanes can apply in any order",
            Flaw::MixesOperations(_) => {
                "mixes two operations on it. That makes it a recurrence and no reduction, so as \
                 written the loop is sequential"
            }
            Flaw::Restarts => "can start it afresh, which makes the order of iterations matter",
            Flaw::NeedsReassociation => self.either(
                "cannot be kept in the scalar loop's order, and without `reassoc` it may not be \
                 reordered",
                "cannot be kept in the scalar loop's order. Another order would round differently",
            ),
            Flaw::ChangesWidth => {
                "changes its width in a way that depends on the order of iterations"
            }
            Flaw::ChoosesByPartialValue => {
                "chooses by its partial value, but is no minimum or maximum"
            }
            Flaw::DecidesOwnStep => {
                "depends on it and has a say in how it changes. So no lane can start before the one to its \
                 left is done"
            }
            Flaw::ComesTooLate => {
                "has a say in how it changes. All lanes need that before any uses the value, but it cannot be \
                 moved there"
            }
            Flaw::ExtremeOfPointers => {
                "is a minimum or maximum of pointers, which no vector reduction finds"
            }
            Flaw::NeedsFiniteMath if self.source.is_some() => {
                return format!(
                    "{} is a minimum or maximum of floating-point numbers. Written as a \
                     comparison, it depends on which NaN or which zero comes first, and lanes \
                     would take the elements in another order.",
                    self.name(phi)
                );
            }
            Flaw::NeedsFiniteMath => {
                "depends on which NaN or which zero comes first, unless it has `nnan` and `nsz`"
            }
        };
        format!(
            "{} carries a value from one iteration to the next, and {} {problem}.",
            self.name(phi),
            self.name(inst)
        )
    }

    pub(super) fn recurrence_too_late(self, phi: InstId) -> String {
        format!(
            "{} comes from the iteration before, and is needed before the lane to its left can \
             have computed it.",
            self.name(phi)
        )
    }

    pub(super) fn short_circuit(self, phi: InstId) -> String {
        format!(
            "{} decides whether the next iteration tests its condition at all, as `&&` and `||` \
             do. So no lane can start before the one to its left is done.",
            self.name(phi)
        )
    }

    pub(super) fn signalling_nan(self, phi: InstId, obstacle: InstId) -> String {
        format!(
            "A signalling NaN makes {} forget all earlier elements, which lanes cannot do for each \
             other. The scalar loop would have to start again, and cannot because of {}.",
            self.name(phi),
            self.name(obstacle),
        )
    }
}
