//! What the user could change, where something is known to help.
//!
//! Where there is source code, `remedies` edits it and tries the result, and reshaping reorders statements, so
//! only advice about options and switches is given.

use super::Terms;
use crate::analysis::{Blocker, Counted, Flaw, Idiom, Link, Risk, is_math_function};
use crate::data::Language;
use crate::ir::InstId;

impl Terms<'_> {
    pub fn advice(self, blocker: &Blocker) -> Option<&'static str> {
        use Blocker::*;
        let is_about_options = matches!(
            blocker,
            NestTooDeep(_)
                | InnerLoopJumpsOut(_)
                | OuterLoopLeavesEarly(_)
                | OuterRecurrence(_)
                | OuterDependence { .. }
                | NotScalable(..)
                | NotProfitable(_)
                | TooLarge { .. }
                | ForeignDataLayout { .. }
                | Bug(_)
        );
        let is_about_switches = matches!(
            blocker,
            TurnedOff
                | OptimizeNone
                | NoVectorRegisters
                | StreamingMode
                | StrictFloat(_)
                | Irreducible(_)
                | MissingType { .. }
                | UnsafePastExit {
                    risk: Risk::UpsetsSanitizer,
                    ..
                }
        );
        let is_given = match self.source {
            None => true,
            Some(words) if words.language() == Some(Language::Rust) => is_about_options,
            Some(_) => is_about_options || is_about_switches,
        };
        self.general_advice(blocker).filter(|_| is_given)
    }

    fn general_advice(self, blocker: &Blocker) -> Option<&'static str> {
        use Blocker::*;
        Some(match *blocker {
            AlreadyVectorized => "Compile with -fno-vectorize.",
            TurnedOff => "Remove the `#pragma clang loop` that says so.",
            OptimizeNone => "Compile with -O1 or higher, and without the attribute `optnone`.",
            NoVectorRegisters => {
                "Kernels and interrupt handlers need that. If this is neither, compile it without \
                 -mno-implicit-float, -mgeneral-regs-only, -mno-sse and -msoft-float."
            }
            StreamingMode => "Move the loop to a function that does not.",
            StrictFloat(_) => {
                "Compile without -ffp-model=strict, -frounding-math, -ftrapping-math and \
                 `#pragma STDC FENV_ACCESS ON`."
            }
            NestTooDeep(_) => "Pick a loop further in.",
            Irreducible(_) => "Remove the `goto` that jumps into the middle of the inner cycle.",
            InnerLoopJumpsOut(_)
            | OuterLoopLeavesEarly(_)
            | OuterRecurrence(_)
            | OuterDependence { .. } => "Pick the inner loop instead.",
            UnknownCall(call) if is_math_function(&self.function[call]) => {
                "If the program does not read `errno`, compile with -fno-math-errno."
            }
            UnknownCall(_) => {
                "Let it be inlined, or declare it `__attribute__((const))` if it only computes a \
                 result from its arguments."
            }

            CounterMayWrap(_) | HopelessCount { .. } => {
                "Count in steps that lead to the limit, with a counter whose type is wide enough \
                 not to wrap."
            }
            UnsafePastExit { risk, .. } => match risk {
                Risk::ReadsPastEnd | Risk::NeedsFirstFaulting => {
                    "If every element up to the limit can be read, do not leave early: note what \
                     was found in a flag, with `|=`."
                }
                Risk::UpsetsSanitizer => "Compile without -fsanitize.",
                Risk::Acts => "Find the end in one loop, and do the work in another.",
            },
            FloatInduction(_)
            | NoReduction {
                flaw: Flaw::NeedsReassociation,
                ..
            } => {
                "If another rounding will do, compile with -ffast-math, or give the operations the \
                 flag `reassoc`."
            }
            NoReduction {
                flaw: Flaw::NeedsFiniteMath,
                ..
            } => {
                "If there are no NaNs and either zero will do, compile with -ffinite-math-only \
                 -fno-signed-zeros."
            }
            PartialResultUsed {
                idiom: Idiom::BestByIndex,
                ..
            } => "Keep the best value so far in a local variable, beside its place.",
            ShortCircuit(_) => {
                "If the condition can be tested in every iteration, write `&=` or `|=`."
            }
            SignallingNan { .. } => {
                "Compile with -ffinite-math-only, or find the minimum or maximum in a loop of its \
                 own."
            }
            NextIteration { source, sink, link } => self.against_dependence(source, sink, link)?,
            UnknownDistance {
                is_one_array: false,
                ..
            }
            | OuterOverlap {
                is_one_array: false,
                ..
            } => {
                "If the arrays never overlap, declare their pointers `restrict` (`noalias` in IR)."
            }
            OuterOverlap { .. } => {
                "If no two iterations touch the same element, say so with `#pragma clang loop \
                 vectorize(assume_safety)` (`llvm.loop.parallel_accesses` in IR)."
            }
            UnknownDistance { .. } | HopelessCheck { .. } => {
                "Write the results to another array, or give each store a loop of its own, if that \
                 means the same."
            }
            Reloaded(_) => {
                "If the loop does not change them, copy them to local variables before it."
            }
            NoDataLayout { .. } => "Pass the module through `opt -S`, which writes the layout.",
            ForeignDataLayout { .. } => {
                "Choose the generic target, or compile for the machine that you mean."
            }
            MissingType { .. } => "Use float or double, or choose the generic target.",
            NotScalable(..) => "Use a fixed VF.",
            FirstFaultingShape(_) => "Leave the VF and the UF to the cost model.",
            NotProfitable(_) => "Give a VF to vectorize it anyway.",
            TooLarge { what, .. } => match what {
                Counted::UnrolledRecipes => "Use a smaller VF or UF.",
                Counted::Blocks | Counted::Instructions | Counted::HeaderPhis => return None,
            },
            TooManyPairs { .. } => "Split the loop, or declare its pointers `restrict`.",
            Bug(_) => "Please report this, with a link to the loop.",
            Unoptimized
            | NotALoop { .. }
            | FixedEdges { .. }
            | InnerLoopNeverEnds
            | IndirectCall(_)
            | VolatileOrAtomic(_)
            | NoVectorForm(_)
            | NoVectorType(..)
            | TokenUsedAfterLoop(_)
            | NoExit(_)
            | NoCounter(_)
            | OpenEnd(_)
            | PartialResultUsed { .. }
            | NoReduction { .. }
            | RecurrenceTooLate(_)
            | Histogram { .. }
            | TooFewScalableLanes { .. }
            | TooShort => return None,
        })
    }

    fn against_dependence(self, source: InstId, sink: InstId, link: Link) -> Option<&'static str> {
        Some(match (link, self.is_store(source), self.is_store(sink)) {
            (Link::OneAddress, ..) => {
                "Keep the value in a local variable while the loop runs, and store it afterwards."
            }
            (Link::OtherArm, ..) => {
                "The two are in different arms of a branch, which a vector loop runs from top to \
                 bottom. Negate the condition and swap the arms."
            }
            (Link::Cycle, true, false) => return None,
            (Link::InOrder, true, false) => {
                "The store does not depend on the load, so move its statement above the one that \
                 loads."
            }
            (_, false, _) => "Load the value before the store.",
            (_, true, true) => "Swap the two stores, or make one store of them.",
        })
    }
}
