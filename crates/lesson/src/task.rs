//! What a page of a course asks of its reader, and the fields that say so.

use crate::prose::{self, Prose, Span};

/// They are fields only in lower case, so that a sentence may start with "Goal:".
pub(crate) const FIELDS: [&str; 5] = ["ask", "points", "choice", "expect", "goal"];
const MAX_POINTS: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub ask: Ask,
    pub points: u32,
    /// They are shown one at a time.
    pub hints: Vec<Prose>,
}

/// What is expected is `None` in the students' copy of a graded lesson.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// Which lanes are on in what the page's `predict` names.
    Lanes,
    /// How many they are.
    Count,
    Number(Option<Expected>),
    Choice {
        choices: Vec<Vec<Span>>,
        /// From 0.
        right: Option<usize>,
    },
    Formula(Option<String>),
    Code(Exercise),
}

impl Ask {
    /// Whether this copy of the lesson has what it takes.
    pub fn can_be_marked(&self) -> bool {
        !matches!(
            self,
            Self::Number(None) | Self::Choice { right: None, .. } | Self::Formula(None)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expected {
    pub value: f64,
    pub tolerance: f64,
}

/// The page's loop is to be written again, with masks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exercise {
    pub starter: String,
    /// The author's own, which `vplan check` tries.
    pub solution: Option<String>,
    /// A solution that could only be tested does not count.
    pub needs_proof: bool,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// At least this percentage.
    Utilization(f64),
    /// At most this many.
    Operations(f64),
    /// At most this percentage of the scalar loop's operations.
    OfScalar(f64),
    /// At most this percentage of the operations of the engine's plan.
    OfEngine(f64),
}

/// A line's number, a field's name, and its value.
pub(crate) type Field<'a> = (usize, &'static str, &'a str);

/// The parts of a page that make its task.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub fields: Vec<Field<'a>>,
    pub hints: Vec<Prose>,
    pub starter: Option<String>,
    pub solution: Option<String>,
}

type Fault = (usize, String);

impl Parts<'_> {
    /// `start` is the line of the page's heading.
    pub fn into_task(self, start: usize, predicts: bool, is_graded: bool) -> Result<Task, Fault> {
        let (line, _, kind) = self.last("ask").unwrap_or((start, "ask", "lanes"));
        let expect = self.last("expect");
        let (ask, fields): (_, &[_]) = match (kind.to_lowercase().as_str(), predicts) {
            ("lanes", true) => (Ask::Lanes, &[]),
            ("number", true) => (Ask::Count, &[]),
            ("number", false) => (Ask::Number(expect.map(expected).transpose()?), &["expect"]),
            ("formula", false) => (Ask::Formula(expect.map(|it| it.2.to_owned())), &["expect"]),
            ("choice", false) => (self.choice(line)?, &["expect", "choice"]),
            ("code", false) => (Ask::Code(self.exercise(line)?), &["goal"]),
            (_, true) => return Err((line, "with `predict`, `ask` is lanes or number".into())),
            _ => {
                return Err((
                    line,
                    "this page needs `predict`, or `ask` with code, formula, number or choice"
                        .into(),
                ));
            }
        };
        let is_stray =
            |(_, name, _): &&Field| !["ask", "points"].contains(name) && !fields.contains(name);
        if let Some((line, name, _)) = self.fields.iter().find(is_stray) {
            return Err((*line, format!("a question of this kind has no `{name}`")));
        }
        if fields.contains(&"expect") && expect.is_none() && !is_graded {
            return Err((
                line,
                "the question has no `expect:` with the right answer".into(),
            ));
        }
        if !matches!(ask, Ask::Code(_)) && (self.starter.is_some() || self.solution.is_some()) {
            return Err((
                line,
                "only a page with `ask: code` has a starter and a solution".into(),
            ));
        }
        Ok(Task {
            ask,
            points: self.points()?,
            hints: self.hints,
        })
    }

    fn all(&self, name: &str) -> impl Iterator<Item = Field<'_>> {
        self.fields
            .iter()
            .copied()
            .filter(move |field| field.1 == name)
    }

    fn last(&self, name: &str) -> Option<Field<'_>> {
        self.all(name).last()
    }

    fn points(&self) -> Result<u32, Fault> {
        let Some((line, _, text)) = self.last("points") else {
            return Ok(1);
        };
        let points = text.parse().ok().filter(|&points| points <= MAX_POINTS);
        points.ok_or_else(|| {
            (
                line,
                format!("`points` takes a whole number up to {MAX_POINTS}"),
            )
        })
    }

    fn choice(&self, line: usize) -> Result<Ask, Fault> {
        let choices: Vec<_> = self
            .all("choice")
            .map(|it| prose::spans(it.2, true))
            .collect();
        if choices.len() < 2 {
            return Err((
                line,
                "the question needs at least two lines `choice:`".into(),
            ));
        }
        let position = |(line, _, text): Field| match text.parse::<usize>() {
            Ok(number) if (1..=choices.len()).contains(&number) => Ok(number - 1),
            _ => Err((
                line,
                format!(
                    "`expect` takes the number of a choice, from 1 to {}",
                    choices.len()
                ),
            )),
        };
        let right = self.last("expect").map(position).transpose()?;
        Ok(Ask::Choice { choices, right })
    }

    fn exercise(&self, line: usize) -> Result<Exercise, Fault> {
        let starter = self.starter.clone();
        let mut exercise = Exercise {
            starter: starter.ok_or((
                line,
                "the exercise has no `### Starter` with code".to_owned(),
            ))?,
            solution: self.solution.clone(),
            ..Exercise::default()
        };
        for (line, _, text) in self.all("goal") {
            if text.eq_ignore_ascii_case("proved") {
                exercise.needs_proof = true;
                continue;
            }
            let forms = "`proved`, `utilization >= 60%`, `operations <= 80`, \
                `operations <= 40% of scalar` or `operations <= 120% of engine`";
            exercise
                .goals
                .push(goal(text).ok_or_else(|| (line, format!("a goal is like {forms}")))?);
        }
        Ok(exercise)
    }
}

fn goal(text: &str) -> Option<Goal> {
    let text: String = text.to_lowercase().split_whitespace().collect();
    let text = text.replace('≥', ">=").replace('≤', "<=");
    if let Some(least) = text.strip_prefix("utilization>=") {
        return number(least.strip_suffix('%')?).map(Goal::Utilization);
    }
    let most = text.strip_prefix("operations<=")?;
    match most.split_once("%of") {
        None => number(most).map(Goal::Operations),
        Some((share, "scalar")) => number(share).map(Goal::OfScalar),
        Some((share, "engine")) => number(share).map(Goal::OfEngine),
        Some(_) => None,
    }
}

fn expected((line, _, text): Field) -> Result<Expected, Fault> {
    let text = text.replace("+-", "±");
    let (value, tolerance) = text.split_once('±').unwrap_or((&text, "0"));
    let both = number(value).zip(number(tolerance).filter(|&it| it >= 0.0));
    both.map(|(value, tolerance)| Expected { value, tolerance })
        .ok_or((
            line,
            "`expect` takes a number here, as in `12` or `62.5 +- 0.5`".into(),
        ))
}

/// A number as people write it. A percent sign after it changes nothing.
pub(crate) fn number(text: &str) -> Option<f64> {
    let text = text
        .trim()
        .trim_end_matches('%')
        .trim_end()
        .replace(['−', '–'], "-");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
