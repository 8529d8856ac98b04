//! The runs that one step's lanes are read from, and the iterations that the user steps through.

use super::data::{Iteration, Operations, Returned, Verdict};
use super::{FUEL, epilogue, fuel_beside, iterations, operations, verdict};
use crate::interp::{Code, Execution, Snapshot, Subject, Watch, World, show};
use crate::vplan::{Generated, Plan, Stage};

/// What to run.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub subject: Subject<'a>,
    /// The step's, from the Build phase on.
    pub plan: Option<&'a Plan>,
    pub generated: Option<&'a Generated>,
    /// Whether the verdict is about `generated`, and not about `plan`.
    pub judges_output: bool,
    /// With `vscale` counted in.
    pub vf: u32,
    pub uf: u32,
}

pub struct Playback<'a> {
    program: Program<'a>,
    world: &'a World,
    scalar: &'a Execution,
    /// Of the step's plan, or else of the scalar loop.
    pub own: Take<'a>,
    /// Of the emitted IR, where that is judged or has a vector epilogue.
    output: Option<Take<'a>>,
}

/// One run, with an iteration for each of its trips.
pub struct Take<'a> {
    code: Code<'a>,
    pub execution: Execution,
    iterations: Vec<Iteration>,
}

impl Program<'_> {
    fn has_vector_loop(&self) -> bool {
        self.plan.is_some_and(|plan| plan.stage() != Stage::Scalar)
    }

    pub fn epilogue_vf(&self) -> Option<u32> {
        self.generated?
            .epilogue_vf
            .filter(|_| self.has_vector_loop())
    }
}

impl<'a> Playback<'a> {
    pub fn new(program: Program<'a>, world: &'a World, scalar: &'a Execution) -> Self {
        let take = |code, fuel| {
            let mut execution = program.subject.run(code, world, fuel, None);
            for trip in execution
                .trace
                .trips
                .iter_mut()
                .filter(|trip| trip.is_main_vector())
            {
                trip.lanes = program.vf * program.uf;
            }
            let iterations = iterations::list(scalar, &execution, program.has_vector_loop());
            Take {
                code,
                execution,
                iterations,
            }
        };
        let own = match program.plan {
            Some(plan) => take(Code::Plan(plan), fuel_beside(scalar)),
            None => take(Code::Scalar, FUEL.max(scalar.fuel_used)),
        };
        let generated = program
            .generated
            .filter(|_| program.judges_output || program.epilogue_vf().is_some());
        let output = generated.map(|generated| take(Code::Emitted(generated), fuel_beside(scalar)));
        Self {
            program,
            world,
            scalar,
            own,
            output,
        }
    }

    pub fn iterations(&self) -> &[Iteration] {
        &self.with_epilogue().unwrap_or(&self.own).iterations
    }

    pub fn verdict(&self) -> Verdict {
        let Take {
            code,
            execution,
            iterations,
        } = self.judged();
        let Program { subject, vf, .. } = self.program;
        let verdict = verdict::judge(subject, self.scalar, (*code, execution), iterations, vf);
        let shown = |at: usize| {
            iterations::position(
                self.iterations(),
                iterations[at].first,
                iterations[at].repeat,
            )
        };
        Verdict {
            iteration: verdict.iteration.map(shown),
            ..verdict
        }
    }

    pub fn result(&self) -> Option<Returned> {
        let text = |run: &Execution| {
            let value = run.result.as_ref().ok()?.as_ref()?;
            Some(show(
                &self.program.subject.function.result,
                value,
                &run.memory,
            ))
        };
        let value = text(&self.judged().execution)?;
        Some(Returned {
            scalar: text(self.scalar).filter(|scalar| *scalar != value),
            value,
        })
    }

    pub fn operations(&self) -> Operations {
        let mut counts = operations(self.scalar, &self.own.execution);
        if let Some(output) = self.with_epilogue() {
            counts.plan -= epilogue::operations(&self.own.execution);
            counts.plan += epilogue::operations(&output.execution);
        }
        counts
    }

    /// All that `iteration` does. `round` is that of an inner loop.
    pub fn snapshot(&self, iteration: &Iteration, round: Option<u32>) -> Snapshot {
        let has_epilogue = self.with_epilogue().is_some();
        let is_same = |own: &Iteration| {
            own.kind == iteration.kind
                && own.first == iteration.first
                && (has_epilogue || own.repeat == iteration.repeat)
        };
        if let Some(trip) = self.own.iterations.iter().position(is_same) {
            return self.watch(self.own.code, Watch { trip, round });
        }
        epilogue::side_by_side(self.scalar_snapshots(iteration), iteration.lanes)
    }

    /// Of each scalar iteration that `iteration` covers.
    pub fn scalar_snapshots(&self, iteration: &Iteration) -> impl Iterator<Item = Snapshot> {
        let covered = iteration.first..iteration.first + iteration.count;
        covered.map(|trip| {
            self.watch(
                Code::Scalar,
                Watch {
                    trip: trip as usize,
                    round: None,
                },
            )
        })
    }

    fn watch(&self, code: Code<'a>, watch: Watch) -> Snapshot {
        let run = self
            .program
            .subject
            .run(code, self.world, fuel_beside(self.scalar), Some(watch));
        run.trace.snapshot.at_watched_round()
    }

    fn judged(&self) -> &Take<'a> {
        self.output
            .as_ref()
            .filter(|_| self.program.judges_output)
            .unwrap_or(&self.own)
    }

    /// The run of the emitted IR, if its vector epilogue takes over from the plan's loop. A fault in it is left to the
    /// steps that judge it.
    fn with_epilogue(&self) -> Option<&Take<'a>> {
        let output = self
            .output
            .as_ref()
            .filter(|it| self.program.judges_output || it.execution.result.is_ok())?;
        epilogue::follows(&self.own.iterations, &output.iterations).then_some(output)
    }
}
