//! What stands in the way, as a sentence or two.

use super::Terms;
use crate::analysis::{Blocker, Counted, Pairs, Risk, Unscalable, is_math_function};
use crate::ir::{BlockId, InstId, Op, Value};
use crate::limits::NEST_DEPTH;

const UNCOUNTED: &str = "The number of iterations cannot be computed before the loop starts";

const FIRST_FAULTING: &str = "The targets sve and rvv have a load that stops short of it";

impl Terms<'_> {
    pub fn blocker(self, blocker: &Blocker) -> String {
        let mut sentence = self.uncapitalized(blocker);
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        sentence
    }

    fn uncapitalized(self, blocker: &Blocker) -> String {
        use Blocker::*;
        match *blocker {
            AlreadyVectorized => self
                .either(
                    "The loop's metadata says that it is vectorized already.",
                    "The compiler has vectorized the loop already.",
                )
                .into(),
            TurnedOff => self
                .either(
                    "The loop's metadata turns vectorization off.",
                    "A pragma turns vectorization off for this loop.",
                )
                .into(),
            Unoptimized => "This function was compiled without optimization.".into(),
            OptimizeNone => "The function is marked `optnone`, so it must stay as it is.".into(),
            NoVectorRegisters => "The function may not use vector registers.".into(),
            StreamingMode => "The function may run in Arm's streaming mode, which lacks some \
                              vector instructions."
                .into(),
            StrictFloat(_) => "The function observes floating-point exceptions or the rounding \
                               mode. Lanes would raise exceptions in another order, or for \
                               iterations that skip the operation."
                .into(),

            NotALoop { header, .. } => {
                format!(
                    "%{} is not the header of a loop.",
                    self.function[header].name
                )
            }
            NestTooDeep(_) => format!("The loops are nested more than {NEST_DEPTH} deep."),
            FixedEdges { branch, is_inside } => self.fixed_edges(branch, is_inside),
            Irreducible(_) => {
                "The loop contains a cycle with more than one entry: it is irreducible.".into()
            }
            InnerLoopJumpsOut(_) => "An inner loop jumps out of the outer loop too.".into(),
            OuterLoopLeavesEarly(_) => "The outer loop can leave early. Lanes past that point \
                                        run too, and for them an inner loop might not end."
                .into(),
            InnerLoopNeverEnds => "An inner loop never ends.".into(),

            UnknownCall(call) => self.unknown_call(call),
            IndirectCall(_) => {
                "Nothing is known about what this indirect call or inline assembly does.".into()
            }
            VolatileOrAtomic(access) => self.volatile_or_atomic(access),
            NoVectorForm(inst) => {
                let opcode = format!("`{}`", self.function[inst].op.opcode());
                format!(
                    "{} has no vector form.",
                    self.either(opcode, self.name(inst))
                )
            }
            NoVectorType(inst, ref ty) => format!(
                "A vector cannot have elements of {} {} works on.",
                self.either(format!("type {ty}, which"), "the type that".into()),
                self.name(inst)
            ),
            TokenUsedAfterLoop(inst) => format!(
                "A value of type {} is used after the loop.",
                self.function[inst].ty
            ),

            NoExit(_) => "The loop has no exit.".into(),
            NoCounter(_) => format!(
                "{UNCOUNTED}: no exit that every iteration tests compares a counter with a limit \
                 that stays the same."
            ),
            OpenEnd(load) => format!(
                "{UNCOUNTED}: the loop ends on what {} reads. Lanes past that point might read memory that is \
                 not there. {FIRST_FAULTING}.",
                self.name(load)
            ),
            FirstFaultingShape(load) => format!(
                "{} has to be a first-faulting load. That takes a UF of 1, and with SVE a scalable VF that fits \
                 one register.",
                self.name(load)
            ),
            CounterMayWrap(_) => {
                format!("{UNCOUNTED}: the counter may never reach its limit, or may wrap past it.")
            }
            HopelessCount { ref condition, .. } => format!(
                "The number of iterations is known only if {}, and no input was found that makes \
                 it so and fills a vector.",
                self.either(&**condition, "the counter meets its limit before it wraps")
            ),
            UnsafePastExit {
                inst, exit, risk, ..
            } => self.unsafe_past_exit(inst, exit, risk),

            FloatInduction(phi) => self.float_induction(phi),
            PartialResultUsed { phi, user, idiom } => self.partial_result_used(phi, user, idiom),
            NoReduction { phi, inst, flaw } => self.no_reduction(phi, inst, flaw),
            RecurrenceTooLate(phi) => self.recurrence_too_late(phi),
            ShortCircuit(phi) => self.short_circuit(phi),
            OuterRecurrence(phi) => format!(
                "The outer loop hands {} from one iteration to the next.",
                self.name(phi)
            ),
            SignallingNan { phi, obstacle } => self.signalling_nan(phi, obstacle),

            NextIteration { source, sink, link } => self.next_iteration(source, sink, link),
            UnknownDistance {
                source, sink, why, ..
            } => self.unknown_distance(source, sink, why),
            Histogram { store, .. } => self.histogram(store),
            HopelessCheck {
                ref accesses,
                ref condition,
            } => self.hopeless_check(accesses, condition),
            OuterOverlap { store, other, .. } => self.outer_overlap(store, other),
            OuterDependence {
                source,
                sink,
                distance,
            } => self.outer_dependence(source, sink, distance),
            Reloaded(ref reloads) => self.reloaded(reloads),

            NoDataLayout { ref triple } => format!(
                "The module has no data layout, and the sizes of types on {triple} are not known \
                 here."
            ),
            ForeignDataLayout { target } => format!(
                "No {target} machine has the byte order and the sizes of this module's data layout."
            ),
            MissingType {
                inst,
                ref ty,
                target,
            } => {
                let of_inst = format!("the type that {} works on", self.name(inst));
                let which = self.either(format!("type {ty}"), of_inst);
                format!("The target {target} has no numbers of {which}.")
            }
            TooFewScalableLanes { least } => {
                format!("This target's scalable vectors have at least vscale × {least} lanes.")
            }
            NotScalable(inst, why) => self.not_scalable(inst, why),

            TooShort => {
                "The loop is too short: no two of its iterations can run side by side.".into()
            }
            NotProfitable(ref account) => format!("Vectorizing is not profitable. {account}"),
            TooLarge { what, count, limit } => too_large(what, count, limit),
            TooManyPairs { what, limit, .. } => too_many_pairs(what, limit),
            Bug(ref fault) => format!("Internal error: {fault}."),
        }
    }

    /// What follows from a blocker, a sentence each.
    pub fn consequences(self, blocker: &Blocker) -> Vec<String> {
        match blocker {
            Blocker::Reloaded(reloads) => self.after_reloads(reloads),
            _ => Vec::new(),
        }
    }

    fn fixed_edges(self, branch: InstId, is_inside: bool) -> String {
        let verb = if is_inside {
            "contains"
        } else {
            "is entered by"
        };
        let opcode = self.function[branch].op.opcode();
        let what = match opcode {
            _ if self.source.is_none() => format!("`{opcode}`"),
            "invoke" => "a call that may throw an exception".to_owned(),
            _ => "a computed jump".to_owned(),
        };
        format!("The loop {verb} {what}, whose edges cannot be rerouted.")
    }

    fn unknown_call(self, call: InstId) -> String {
        let callee = self.callee(call);
        if is_math_function(&self.function[call]) {
            format!("The call to {callee} may set `errno`, which its vector form does not.")
        } else {
            format!("The call to {callee} may have effects whose order matters.")
        }
    }

    fn volatile_or_atomic(self, access: InstId) -> String {
        let op = &self.function[access].op;
        let kind = match op {
            Op::Load(how) | Op::Store(how) if how.volatile => "volatile",
            _ => "atomic",
        };
        let access = self.access(access);
        format!("The {kind} {access} cannot be merged with others or reordered.")
    }

    fn unsafe_past_exit(self, inst: InstId, exit: BlockId, risk: Risk) -> String {
        let name = self.name(inst);
        let risk = match risk {
            Risk::ReadsPastEnd => format!("{name} might read memory that is not there"),
            Risk::NeedsFirstFaulting => {
                format!("{name} might read memory that is not there. {FIRST_FAULTING}")
            }
            Risk::UpsetsSanitizer => format!("a sanitizer would report what {name} reads for them"),
            Risk::Acts => format!("{name} would act for iterations that never happen"),
        };
        let branch = &self.function[self.function.terminator(exit)];
        let exit = match (
            self.source,
            branch.operands.first().and_then(Value::as_inst),
        ) {
            (None, _) => format!(" from %{}", self.function[exit].name),
            (Some(_), Some(test)) => format!(", at the test {}", self.name(test)),
            (Some(_), None) => String::new(),
        };
        format!("The loop can leave early{exit}. Lanes past that point run too, and {risk}.")
    }

    fn not_scalable(self, inst: Option<InstId>, why: Unscalable) -> String {
        let name = inst.map_or("a value of the plan".into(), |inst| self.name(inst));
        let problem = match why {
            Unscalable::Product => "is a product, which they cannot be reduced to",
            Unscalable::Scan => {
                "is a scan, which takes a number of shuffles that depends on the number of lanes"
            }
            Unscalable::LaneByLane => "has to run lane by lane",
            Unscalable::NoInstruction => "has no vector instruction and no vector function",
            Unscalable::ElementType => "has a type that they cannot hold",
        };
        format!("Scalable vectors cannot be used, because {name} {problem}.")
    }
}

fn too_large(what: Counted, count: usize, limit: usize) -> String {
    let fact = match what {
        Counted::Blocks => format!("The loop has {count} blocks"),
        Counted::Instructions => format!("The loop has {count} instructions"),
        Counted::HeaderPhis => format!("The loop's header has {count} phis"),
        Counted::UnrolledRecipes => format!("Unrolled, the plan has {count} recipes"),
    };
    format!("{fact}, which is past the limit of {limit}.")
}

fn too_many_pairs(what: Pairs, limit: usize) -> String {
    let things = match what {
        Pairs::Addresses => "addresses to compare",
        Pairs::Accesses => "accesses to compare",
        Pairs::OverlapTests => "pointers to test for overlap",
    };
    format!("The loop has more than {limit} pairs of {things}.")
}
