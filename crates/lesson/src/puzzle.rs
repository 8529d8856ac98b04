//! A "predict it" question, whose answer is read from the engine's run of the plan.

use serde::{Deserialize, Serialize};
use vplan_engine::lanes::{Lane, Premise, Premises, Run};
use vplan_engine::{Id, Report};

use crate::scene::Datum;
use crate::{Name, Scene};

/// In a lane that has no such value.
const NOTHING: &str = "–";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// What is the same in all lanes, as `n = 8`.
    pub givens: Vec<String>,
    /// Each lane's iteration, then all else that the loop's conditions depend on, whether the lesson gives it or not.
    pub clues: Vec<Clue>,
    /// Whether each lane is on.
    pub solution: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue {
    pub label: String,
    pub lanes: Vec<String>,
}

impl Puzzle {
    pub fn lanes_on(&self) -> impl Iterator<Item = usize> {
        (0..self.solution.len()).filter(|&lane| self.solution[lane])
    }

    /// `report` is the engine's answer to [`Page::request`](crate::Page::request).
    ///
    /// # Errors
    /// A sentence that says why the question has no answer.
    pub fn new(scene: &Scene, subject: &Name, report: &Report) -> Result<Self, String> {
        let run = report.run.as_ref().ok_or("The loop cannot be run.")?;
        if let Some((name, cause)) = run.rejected_edits.first_key_value() {
            return Err(format!(
                "The lesson's value for {name} cannot be used: {cause}"
            ));
        }
        let iteration = run
            .iterations
            .get(run.current)
            .ok_or("On the lesson's data, the loop does not run.")?;
        let solution =
            lanes_on(subject, report, run, iteration.lanes as usize).ok_or_else(|| {
                format!("`{subject}` is not a block or a mask that runs in this step.")
            })?;
        let premises = run
            .premises
            .as_ref()
            .ok_or("This step has no plan, and so no lanes.")?;
        let iterations = (iteration.first..)
            .take(solution.len())
            .map(|it| it.to_string())
            .collect();
        Ok(Self {
            givens: givens(scene, premises),
            clues: clues(premises, iterations),
            solution,
        })
    }
}

/// The lesson's own numbers come first, since its prose may speak of them.
fn givens(scene: &Scene, premises: &Premises) -> Vec<String> {
    let own = scene.data.iter().filter_map(|(name, datum)| match datum {
        Datum::Number(value) => Some((name, value)),
        Datum::Array(_) | Datum::Row(_) => None,
    });
    let others = premises.fixed.iter().map(|(name, value)| (name, value));
    let others = others.filter(|(name, _)| !scene.data.contains_key(*name));
    own.chain(others)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect()
}

/// A counter that starts at 0 names the row of the iterations. That row goes on past the loop's end, where a gap would
/// give the answer away.
fn clues(premises: &Premises, iterations: Vec<String>) -> Vec<Clue> {
    let is_counter = |premise: &Premise| {
        let mut lanes = premise.lanes.iter().zip(&iterations);
        premise.is_carried && lanes.all(|(lane, it)| lane.as_ref().is_none_or(|lane| lane == it))
    };
    let counter = premises.varying.iter().find(|premise| is_counter(premise));
    let clue = |premise: &Premise| {
        let lanes = premise.lanes.iter().take(iterations.len());
        let lanes = lanes.map(|lane| lane.as_deref().unwrap_or(NOTHING).to_owned());
        Clue {
            label: premise.term.clone(),
            lanes: lanes.collect(),
        }
    };
    let label = counter
        .map_or("iteration", |counter| &counter.term)
        .to_owned();
    let others = premises
        .varying
        .iter()
        .filter(|&premise| Some(premise) != counter)
        .map(clue);
    [Clue {
        label,
        lanes: iterations.clone(),
    }]
    .into_iter()
    .chain(others)
    .collect()
}

fn lanes_on(subject: &Name, report: &Report, run: &Run, count: usize) -> Option<Vec<bool>> {
    let frame = report.frame.as_ref()?;
    if subject
        .mask(frame.graph())
        .is_some_and(|mask| mask.value.is_none())
    {
        return Some(vec![true; count]);
    }
    let id = subject.find(frame, frame.graph())?;
    if run.blocks.contains_key(&id) {
        // Once a block is unrolled, its copies share its lanes between them.
        let is_copy = |block: Id| frame.ancestry(block).any(|origin| origin == id);
        let copies: Vec<_> = run
            .blocks
            .iter()
            .filter(|(block, _)| is_copy(**block))
            .map(|(_, lanes)| lanes)
            .collect();
        return Some(
            (0..count)
                .map(|lane| copies.iter().any(|lanes| lanes.get(lane) == Some(&true)))
                .collect(),
        );
    }
    let bit = |lane: &Lane| (!matches!(lane, Lane::Value(_))).then_some(*lane == Lane::Bit(true));
    let bits = run
        .values
        .get(&id)?
        .iter()
        .map(bit)
        .collect::<Option<Vec<_>>>()?;
    Some(if let [uniform] = bits[..] {
        vec![uniform; count]
    } else {
        bits
    })
}
