//! Marks hand-masked code: it must do what the page's loop does, and then each goal that it meets earns a share.

use serde::{Deserialize, Serialize};
use vplan_engine::data::{Code, Difference, Language, Pair, PairError, Proof, Usage, Version};
use vplan_engine::lanes::{Run, RunRequest};
use vplan_engine::{
    Exploration, HANDWRITTEN_FLAGS, Request, TailStyle, TargetName, check_against, masked_c,
    run_against, vectorize,
};

use crate::{Exercise, Goal, LoopIr, Mark, Outcome, Page};

/// As in lanes.h.
const USUAL_LANES: u32 = 8;

/// What code takes on the exercise's data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// From 0 to 1.
    pub utilization: f64,
    /// On vectors and on numbers.
    pub operations: u64,
    /// The operations of the page's loop.
    pub scalar: u64,
    /// Those of the code that the engine makes of it, if it was asked and makes any.
    pub engine: Option<u64>,
}

impl Goal {
    /// `None` if it is not about operations, or what it compares with is not known.
    fn most_operations(self, figures: Option<&Figures>) -> Option<f64> {
        let share = |percent: f64, count: u64| (percent * count as f64 / 100.0).floor();
        match self {
            Self::Utilization(_) => None,
            Self::Operations(most) => Some(most),
            Self::OfScalar(percent) => Some(share(percent, figures?.scalar)),
            Self::OfEngine(percent) => Some(share(percent, figures?.engine?)),
        }
    }

    pub fn is_met(self, figures: &Figures) -> bool {
        match self {
            Self::Utilization(least) => 100.0 * figures.utilization + 1e-9 >= least,
            _ => self
                .most_operations(Some(figures))
                .is_some_and(|most| figures.operations as f64 <= most),
        }
    }

    pub fn describe(self, figures: Option<&Figures>) -> String {
        match (self, self.most_operations(figures)) {
            (Self::Utilization(least), _) => {
                format!("At least {least}% of the lanes do useful work")
            }
            (Self::OfScalar(percent), None) => {
                format!("At most {percent}% of the scalar loop's operations")
            }
            (Self::OfEngine(percent), None) => {
                format!("At most {percent}% of the engine's operations")
            }
            (_, most) => format!("At most {} operations", most.unwrap_or_default()),
        }
    }

    /// It is rounded down, so that a goal which is missed does not look met.
    pub fn measure(self, figures: &Figures) -> String {
        match self {
            Self::Utilization(_) => format!("{}%", (100.0 * figures.utilization + 1e-9).floor()),
            _ => figures.operations.to_string(),
        }
    }
}

impl Exercise {
    pub fn accepts(&self, outcome: Outcome) -> bool {
        outcome == Outcome::Proved || (outcome == Outcome::Tested && !self.needs_proof)
    }

    /// Whether its points depend on [`LoopIr::to_vectorize`].
    pub fn needs_engine(&self) -> bool {
        self.goals
            .iter()
            .any(|goal| matches!(goal, Goal::OfEngine(_)))
    }
}

impl Mark {
    /// The verdict on code in a few words, and the rest of the remark.
    pub fn headline(&self) -> (&str, &str) {
        let words = match self.outcome {
            Outcome::Proved if self.is_full => "Proved, and every goal is met",
            Outcome::Proved => "Proved, but a goal is left",
            Outcome::Tested | Outcome::Right => "No difference was found",
            Outcome::Unusable => "It cannot be run yet",
            Outcome::Wrong => "It differs from the reference",
        };
        let named = self.mistake.and_then(|_| self.remark.split_once(". "));
        named.unwrap_or((words, &self.remark))
    }
}

impl Page {
    /// Of an exercise's vectors.
    pub fn lanes(&self) -> u32 {
        self.scene.options.vf.unwrap_or(USUAL_LANES)
    }

    /// Clang's flags for an exercise's loop and for its answers, which must also find lanes.h.
    pub fn answer_flags(&self) -> Vec<String> {
        let flags = HANDWRITTEN_FLAGS
            .split_whitespace()
            .chain(["-gline-tables-only"]);
        flags
            .map(str::to_owned)
            .chain([format!("-DLANES={}", self.lanes())])
            .collect()
    }

    /// The engine's plan for the page's loop, as an answer.
    ///
    /// # Errors
    /// A sentence that says why there is none.
    pub fn solution(&self, loop_ir: &LoopIr) -> Result<String, String> {
        masked_c(&self.engine_request(loop_ir))
    }

    /// Runs an answer. [`RunRequest::iteration`] is a position among its iterations.
    ///
    /// # Errors
    /// A sentence that says why it cannot be run.
    pub fn run(
        &self,
        code: &str,
        answer_ir: &str,
        loop_ir: &LoopIr,
        request: &RunRequest,
    ) -> Result<Run, String> {
        let pair = self.pair(loop_ir, Some(code), answer_ir);
        let playback = run_against(&pair, &request.inputs, request.iteration)
            .map_err(|error| error.diagnostic.message)?;
        Ok(playback.into_run(code, request.round.unwrap_or(0), request.variables))
    }

    pub(crate) fn mark_code(
        &self,
        exercise: &Exercise,
        points: u32,
        code: &str,
        ir: &str,
        loop_ir: &LoopIr,
    ) -> Result<Mark, String> {
        let pair = self.pair(loop_ir, Some(code), ir);
        let comparison = match check_against(&pair) {
            Ok(comparison) => comparison,
            Err(error) => return unusable(&error),
        };
        if let Some(difference) = comparison.difference {
            return Ok(wrong(difference));
        }
        let playback = match run_against(&pair, &self.scene.run().inputs, None) {
            Ok(playback) => playback,
            Err(error) => return unusable(&error),
        };
        if let Some(cause) = playback
            .unfit
            .or(playback.rejected_edits.into_values().next())
        {
            return Err(format!("The exercise's data cannot be used: {cause}"));
        }
        if let Some(difference) = playback.difference {
            return Ok(wrong(difference));
        }

        let usage = playback.usage;
        let figures = Figures {
            utilization: usage.utilization().unwrap_or(0.0),
            operations: operations(&usage),
            scalar: usage.reference_operations,
            engine: self.engine_operations(loop_ir),
        };
        if exercise.needs_engine() && figures.engine.is_none() {
            return Err(
                "A goal compares with the engine, which does not vectorize this loop.".into(),
            );
        }
        let outcome = if matches!(comparison.proof, Proof::Proved { .. }) {
            Outcome::Proved
        } else {
            Outcome::Tested
        };
        let objection = self.objection(exercise, outcome, &usage);
        let met = exercise
            .goals
            .iter()
            .filter(|goal| goal.is_met(&figures))
            .count();
        let share = match exercise.goals.len() {
            _ if objection.is_some() => 0.0,
            0 => 1.0,
            all => met as f64 / all as f64,
        };
        Ok(Mark {
            points: f64::from(points) * share,
            is_full: share == 1.0,
            figures: Some(figures),
            ..Mark::new(
                outcome,
                format!("{}{}", objection.unwrap_or_default(), comparison.proof),
            )
        })
    }

    /// Why code in which no difference was found earns nothing all the same.
    fn objection(&self, exercise: &Exercise, outcome: Outcome, usage: &Usage) -> Option<String> {
        let lanes = self.lanes();
        if usage.vector_operations == 0 {
            Some("It uses no vectors, and so earns no points. ".into())
        } else if usage.all_lanes > usage.vector_operations * u64::from(lanes) {
            Some(format!(
                "Its vectors have more than {lanes} lanes, so it earns no points. "
            ))
        } else {
            (!exercise.accepts(outcome)).then(|| "This exercise needs a proof. ".into())
        }
    }

    /// The engine's code is counted as an answer is.
    fn engine_operations(&self, loop_ir: &LoopIr) -> Option<u64> {
        if loop_ir.to_vectorize.is_empty() {
            return None;
        }
        let vectorized = vectorize(&self.engine_request(loop_ir)).ok()?;
        vectorized.loops.iter().find(|it| it.decision.is_some())?;
        let pair = self.pair(loop_ir, None, &vectorized.module);
        let playback = run_against(&pair, &self.scene.run().inputs, None).ok()?;
        playback
            .difference
            .is_none()
            .then(|| operations(&playback.usage))
    }

    /// The engine does what the student is asked to: the outermost loop, one vector at a time, on a machine that can
    /// mask every load and store, and with a masked tail where it can make one.
    fn engine_request(&self, loop_ir: &LoopIr) -> Request {
        let mut request = self.scene.request(&loop_ir.to_vectorize);
        request.function = Some(self.function(&loop_ir.to_vectorize));
        (request.step, request.run) = (None, None);
        request.options.target = TargetName::Avx512;
        request.options.vf = Some(self.lanes());
        request.options.uf = Some(1);
        if request.header.is_none() {
            let exploration = Exploration::new(&request);
            let own = exploration
                .overview()
                .functions
                .iter()
                .filter(|it| Some(&it.name) == request.function.as_ref());
            let outermost = own
                .flat_map(|function| &function.loops)
                .find(|it| it.depth == 0);
            request.header = outermost
                .filter(|it| !it.is_innermost)
                .map(|it| it.header.clone());
        }
        let mut folded = request.clone();
        folded.options.tail.get_or_insert(TailStyle::Fold);
        if Exploration::new(&folded).overview().decision.is_some() {
            folded
        } else {
            request
        }
    }

    fn pair(&self, loop_ir: &LoopIr, code: Option<&str>, ir: &str) -> Pair {
        let function = self.function(&loop_ir.reference);
        let version = |source: &str, code: Option<&str>| Version {
            source: source.to_owned(),
            code: code.map(|text| Code::new(Language::C, text)),
            function: function.clone(),
        };
        Pair {
            reference: version(&loop_ir.reference, self.c()),
            candidate: version(ir, code),
            ..Pair::default()
        }
    }

    /// The page's `function`, or else the last in `ir` that is not `static`.
    fn function(&self, ir: &str) -> String {
        let heads = ir
            .lines()
            .filter_map(|line| line.strip_prefix("define ")?.split_once('@'));
        let mut public = heads.filter(|(before, _)| !before.contains("internal"));
        let last = || Some(public.next_back()?.1.split_once('(')?.0.to_owned());
        self.scene
            .function
            .clone()
            .or_else(last)
            .unwrap_or_default()
    }
}

fn operations(usage: &Usage) -> u64 {
    usage.vector_operations + usage.scalar_operations
}

fn unusable(error: &PairError) -> Result<Mark, String> {
    let message = &error.diagnostic.message;
    if error.is_in_reference {
        return Err(format!("The exercise's loop cannot be used. {message}"));
    }
    Ok(Mark::new(Outcome::Unusable, message))
}

fn wrong(difference: Difference) -> Mark {
    let Difference {
        message,
        line,
        inputs,
        input_text,
        mistake,
        ..
    } = difference;
    let cause = mistake
        .as_ref()
        .map(|it| format!("{} ", it.message))
        .unwrap_or_default();
    let place = line
        .map(|line| format!(", in line {line}"))
        .unwrap_or_default();
    Mark {
        line: mistake.as_ref().and_then(|it| it.line).or(line),
        mistake: mistake.map(|it| it.kind),
        counterexample: Some(inputs),
        ..Mark::new(
            Outcome::Wrong,
            format!("{cause}It shows with `{input_text}`{place}. {message}"),
        )
    }
}
