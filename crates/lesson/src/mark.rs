//! Marks an answer. The page and `vplan grade` both come here, so a student sees the marks that the teacher will.

use serde::{Deserialize, Serialize};
use vplan_engine::lanes::Inputs;

use crate::task::number;
use crate::{Answer, Ask, Expected, Figures, Formula, Page, Puzzle, Span, Task};

/// A page's loop, compiled. What the page does not need may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoopIr {
    /// With the preset "as written", for the engine.
    pub to_vectorize: String,
    /// With [`Page::answer_flags`], to compare an answer with.
    pub reference: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub outcome: Outcome,
    pub points: f64,
    /// Whether nothing is left to earn.
    pub is_full: bool,
    /// In sentences.
    pub remark: String,
    /// The usual mistake that the code makes.
    pub mistake: Option<vplan_engine::data::MistakeKind>,
    /// Of the code, where it is wrong.
    pub line: Option<u32>,
    pub counterexample: Option<Inputs>,
    /// Of code that runs.
    pub figures: Option<Figures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Of a question.
    Right,
    /// Of code.
    Proved,
    /// No difference was found in the code, and the prover could not decide.
    Tested,
    Wrong,
    /// It cannot be read, compiled or run.
    Unusable,
}

impl Outcome {
    pub fn words(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Proved => "proved",
            Self::Tested => "only tested",
            Self::Wrong => "wrong",
            Self::Unusable => "cannot be run",
        }
    }
}

impl Mark {
    /// Without points.
    pub fn new(outcome: Outcome, remark: impl Into<String>) -> Self {
        Self {
            outcome,
            points: 0.0,
            is_full: false,
            remark: remark.into(),
            mistake: None,
            line: None,
            counterexample: None,
            figures: None,
        }
    }

    pub fn does_not_compile(line: Option<u32>, error: &str) -> Self {
        let place = line
            .map(|line| format!(" in line {line}"))
            .unwrap_or_default();
        Self {
            line,
            ..Self::new(
                Outcome::Unusable,
                format!("Clang finds an error{place}: {error}"),
            )
        }
    }
}

impl Answer {
    /// # Errors
    /// A sentence that says why it cannot be read. It gives nothing of the right answer away.
    pub fn check_form(&self) -> Result<(), String> {
        match self {
            Self::Number(text) if number(text).is_none() => Err("This is not a number.".into()),
            Self::Formula(text) => Formula::parse(text)
                .map(drop)
                .map_err(|cause| format!("This cannot be read: {cause}.")),
            _ => Ok(()),
        }
    }
}

impl Task {
    /// In a few words, with code between backticks.
    pub fn right_answer(&self, puzzle: Option<&Puzzle>) -> Option<String> {
        let text = |span: &Span| match span {
            Span::Code(code) => format!("`{code}`"),
            Span::Text(text) | Span::Emphasis(text) | Span::Link { text, .. } => text.clone(),
        };
        Some(match &self.ask {
            Ask::Lanes => match puzzle?
                .lanes_on()
                .map(|lane| lane.to_string())
                .collect::<Vec<_>>()[..]
            {
                [] => "no lane".into(),
                [ref lane] => format!("lane {lane}"),
                ref lanes => format!("lanes {}", lanes.join(", ")),
            },
            Ask::Count => puzzle?.lanes_on().count().to_string(),
            Ask::Number(expected) => expected.as_ref()?.value.to_string(),
            Ask::Choice { choices, right } => choices[(*right)?].iter().map(text).collect(),
            Ask::Formula(formula) => format!("`{}`", formula.as_ref()?),
            Ask::Code(_) => return None,
        })
    }
}

impl Page {
    /// The page's `predict`, on the data of this seed. `ir` is [`LoopIr::to_vectorize`].
    ///
    /// # Errors
    /// A sentence that says why the question has no answer.
    pub fn puzzle(&self, ir: &str, seed: u32) -> Result<Puzzle, String> {
        let subject = self.predict.as_ref().ok_or("The page has no `predict`.")?;
        let mut request = self.request(ir);
        request
            .run
            .iter_mut()
            .for_each(|run| run.inputs.seed = seed);
        Puzzle::new(&self.scene, subject, &vplan_engine::explore(&request))
    }

    /// `answer_ir` is what clang makes of an answer that is code, with [`Page::answer_flags`].
    ///
    /// # Errors
    /// A sentence that says what is wrong with the lesson. What is wrong with the answer is in the mark.
    pub fn mark(
        &self,
        answer: &Answer,
        answer_ir: &str,
        loop_ir: &LoopIr,
        seed: u32,
    ) -> Result<Mark, String> {
        let task = self.task.as_ref().ok_or("The page asks nothing.")?;
        if let Err(cause) = answer.check_form() {
            return Ok(Mark::new(Outcome::Unusable, cause));
        }
        let secret = "This copy of the lesson has no answers.";
        let puzzle = || self.puzzle(&loop_ir.to_vectorize, seed);
        let is_near = |text: &str, Expected { value, tolerance }| {
            number(text)
                .is_some_and(|given| (given - value).abs() <= tolerance + 1e-9 * value.abs())
        };
        let is_right = match (&task.ask, answer) {
            (Ask::Code(exercise), Answer::Code(code)) => {
                return self.mark_code(exercise, task.points, code, answer_ir, loop_ir);
            }
            (Ask::Lanes, Answer::Lanes(lanes)) => puzzle()?.lanes_on().eq(lanes.iter().copied()),
            (Ask::Count, Answer::Number(text)) => {
                number(text) == Some(puzzle()?.lanes_on().count() as f64)
            }
            (Ask::Number(expected), Answer::Number(text)) => is_near(text, expected.ok_or(secret)?),
            (Ask::Choice { right, .. }, Answer::Choice(choice)) => {
                right.ok_or(secret)? + 1 == *choice
            }
            (Ask::Formula(expected), Answer::Formula(text)) => {
                match refute(text, expected.as_ref().ok_or(secret)?)? {
                    Some(mark) => return Ok(mark),
                    None => true,
                }
            }
            _ => {
                return Ok(Mark::new(
                    Outcome::Unusable,
                    "This answers another kind of question.",
                ));
            }
        };
        Ok(match is_right {
            true => Mark {
                points: task.points.into(),
                is_full: true,
                ..Mark::new(Outcome::Right, "Correct.")
            },
            false => Mark::new(Outcome::Wrong, "Not quite."),
        })
    }
}

/// The mark of a formula that does not say what `expected` does.
fn refute(given: &str, expected: &str) -> Result<Option<Mark>, String> {
    let expected = Formula::parse(expected)
        .map_err(|cause| format!("The lesson's formula cannot be read: {cause}."))?;
    expected
        .difference(&expected)
        .map_err(|cause| format!("The lesson's formula cannot be used: {cause}."))?;
    Ok(match Formula::parse(given)?.difference(&expected) {
        Ok(None) => None,
        Ok(Some((values, holds))) => {
            let (own, right) = if holds { ("on", "off") } else { ("off", "on") };
            Some(Mark::new(
                Outcome::Wrong,
                format!(
                    "Not quite. Where `{values}`, your mask is {own}, and the lane must be {right}."
                ),
            ))
        }
        Err(cause) => Some(Mark::new(
            Outcome::Unusable,
            format!("This cannot be marked: {cause}."),
        )),
    })
}
