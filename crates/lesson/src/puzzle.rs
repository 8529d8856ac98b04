//! A "predict it" question, whose answer is read from the engine's run of the plan.

use vplan_engine::Report;
use vplan_engine::lanes::{Lane, Run};

use crate::scene::Datum;
use crate::{Name, Scene};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The lesson's scalar arguments, as `n = 8`.
    pub givens: Vec<String>,
    /// Each lane's iteration, then its element of each of the lesson's arrays.
    pub clues: Vec<Clue>,
    /// Whether each lane is on.
    pub solution: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub label: String,
    pub lanes: Vec<String>,
}

impl Puzzle {
    /// `report` is the engine's answer to [`Scene::request`].
    ///
    /// # Errors
    /// A sentence that says why the question has no answer.
    pub fn new(scene: &Scene, subject: &Name, report: &Report) -> Result<Self, String> {
        let run = report.run.as_ref().ok_or("The loop cannot be run.")?;
        if let Some((name, cause)) = run.rejected_edits.first_key_value() {
            return Err(format!("The lesson's value for {name} cannot be used: {cause}"));
        }
        let iteration = run.iterations.get(run.current).ok_or("On the lesson's data, the loop does not run.")?;
        let solution = lanes_on(subject, report, run, iteration.lanes as usize)
            .ok_or_else(|| format!("`{subject}` is not a block or a mask that runs in this step."))?;
        let indices = (iteration.first as usize..).take(solution.len());
        let mut givens = Vec::new();
        let mut clues = vec![Clue { label: "i".into(), lanes: indices.clone().map(|it| it.to_string()).collect() }];
        for (name, datum) in &scene.data {
            match datum {
                Datum::Number(value) => givens.push(format!("{name} = {value}")),
                Datum::Array(values) => {
                    let lanes = indices.clone().map(|index| values.get(index).map_or("?", String::as_str).to_owned());
                    clues.push(Clue { label: format!("{name}[i]"), lanes: lanes.collect() });
                }
            }
        }
        Ok(Self { givens, clues, solution })
    }
}

fn lanes_on(subject: &Name, report: &Report, run: &Run, count: usize) -> Option<Vec<bool>> {
    let frame = report.frame.as_ref()?;
    if subject.mask(frame.graph()).is_some_and(|mask| mask.value.is_none()) {
        return Some(vec![true; count]);
    }
    let id = subject.find(frame, frame.graph())?;
    if let Some(lanes) = run.blocks.get(&id) {
        return Some(lanes.clone());
    }
    let bit = |lane: &Lane| (!matches!(lane, Lane::Value(_))).then_some(*lane == Lane::Bit(true));
    let bits = run.values.get(&id)?.iter().map(bit).collect::<Option<Vec<_>>>()?;
    Some(if let [uniform] = bits[..] { vec![uniform; count] } else { bits })
}
