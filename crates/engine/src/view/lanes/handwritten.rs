//! Puts a run of hand-written code into the form in which the page draws a run of a plan.

use super::data::{
    Divergence, Iteration, IterationKind, Lane, Lanes, LineLanes, Place, Rounds, Row, Run,
    Variable, Verdict, VerdictKind,
};
use crate::Id;
use crate::data::{LineRun, Playback};
use crate::order::Order;

/// More would not fit on a screen.
const MAX_ROWS: usize = 120;
const MAX_VALUES: usize = 16;
const C_TYPES: [(&str, &str); 4] = [
    ("i8", "char"),
    ("i16", "short"),
    ("i32", "int"),
    ("i64", "long"),
];

impl Playback {
    /// `code` is the candidate's text. The lanes beside its lines are those of `round`, and come with their values if
    /// `shows_values`. The ids in the run mean nothing.
    pub fn into_run(self, code: &str, round: u32, shows_values: bool) -> Run {
        let code: Vec<_> = code.lines().collect();
        let mut iterations = Vec::<Iteration>::new();
        for &lanes in &self.iterations {
            let first = iterations.last().map_or(0, |last| last.first + last.lanes);
            let count = self.trip_count.saturating_sub(first).min(lanes);
            let kind = match lanes {
                0 | 1 => IterationKind::Scalar,
                _ if count < lanes => IterationKind::Tail,
                _ => IterationKind::Vector,
            };
            iterations.push(Iteration {
                kind,
                first,
                repeat: 0,
                count,
                lanes,
                leaving_lane: None,
            });
        }
        let mut run = Run {
            verdict: self.verdict(),
            divergence: (!self.steps.is_empty())
                .then(|| divergence(&self.steps, &code, round, shows_values)),
            iterations,
            inputs: self.inputs,
            rejected_edits: self.rejected_edits,
            trip_count: self.trip_count,
            arguments: self.arguments,
            result: self.result,
            current: self.current,
            memory: self.memory,
            ..Run::default()
        };
        for array in &mut run.memory {
            let in_c = C_TYPES.iter().find(|(in_ir, _)| *in_ir == array.ty);
            array.ty = in_c.map_or(array.ty.clone(), |(_, name)| (*name).to_owned());
        }
        run.utilization.overall = self.usage.utilization();
        run
    }

    fn verdict(&self) -> Verdict {
        let said = |kind, message: &str| Verdict {
            kind,
            message: message.to_owned(),
            ..Verdict::default()
        };
        match (&self.unfit, &self.difference) {
            (Some(cause), _) => said(VerdictKind::ScalarUndefined, cause),
            (None, None) => said(VerdictKind::Same, "Same as the reference on this data."),
            (None, Some(difference)) => Verdict {
                iteration: difference.iteration.map(|it| it as usize),
                lane: difference.lane,
                ..said(VerdictKind::Different, &difference.message)
            },
        }
    }
}

fn divergence(steps: &[LineRun], code: &[&str], round: u32, shows_values: bool) -> Divergence {
    let last_round = steps
        .iter()
        .filter_map(|step| step.round)
        .max()
        .unwrap_or(0);
    let mut divergence = Divergence {
        is_cut: steps.len() > MAX_ROWS,
        ..Divergence::default()
    };
    // The name of each mask, and its latest lanes. Its colour is its position here, and a line has the colour of the
    // mask that has its lanes.
    let mut masks = Vec::<(&str, Vec<bool>)>::new();
    for step in steps {
        let target = code
            .get(step.line.saturating_sub(1) as usize)
            .and_then(|text| target(text));
        let bits = bits(step);
        let mut own = None;
        if let Some((name, bits)) = target.zip(bits.clone()) {
            let position = masks
                .iter()
                .position(|(known, _)| *known == name)
                .unwrap_or(masks.len());
            masks.splice(position..masks.len().min(position + 1), [(name, bits)]);
            own = Some(position);
        }
        let lanes = |on: &[bool], own: Option<usize>| {
            let alike = masks
                .iter()
                .rposition(|(_, bits)| bits == on && on.contains(&false));
            Lanes {
                on: on.to_vec(),
                colour: own.or(alike).map(|it| it as u32),
            }
        };
        if divergence.rows.len() < MAX_ROWS {
            divergence.working += step.lanes.iter().filter(|&&is_on| is_on).count() as u64;
            divergence.slots += step.lanes.len() as u64;
            divergence.rows.push(row(step, lanes(&step.lanes, None)));
        }
        if step.round.is_none_or(|own| own == round.min(last_round)) {
            divergence.lines.retain(|it| it.line != step.line);
            divergence.lines.push(LineLanes {
                line: step.line,
                parts: vec![lanes(bits.as_ref().unwrap_or(&step.lanes), own)],
                variables: Vec::from_iter(
                    (shows_values && bits.is_none() && !step.values.is_empty())
                        .then(|| variable(step, target)),
                ),
            });
        }
    }
    divergence.lines.order_by_key(|it| it.line);
    divergence
}

/// Of a line that makes a mask.
fn bits(step: &LineRun) -> Option<Vec<bool>> {
    let bit = |lane: &Lane| {
        if let Lane::Bit(is_on) = *lane {
            Some(is_on)
        } else {
            None
        }
    };
    step.values
        .iter()
        .map(bit)
        .collect::<Option<Vec<_>>>()
        .filter(|bits| !bits.is_empty())
}

fn row(step: &LineRun, lanes: Lanes) -> Row {
    Row {
        block: Id::Argument(0),
        place: Some(Place {
            line: step.line.max(1),
            last_line: step.line.max(1),
            column: None,
            next_column: None,
        }),
        lanes,
        rounds: step.round.map(|first| Rounds {
            first,
            count: 1,
            overall: first,
        }),
    }
}

/// The variable that a line assigns to.
fn target(line: &str) -> Option<&str> {
    let (before, _) = line
        .split_once('=')
        .filter(|(before, _)| !before.contains('('))?;
    before
        .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
        .find(|word| !word.is_empty())
}

fn variable(step: &LineRun, name: Option<&str>) -> Variable {
    let value = |lane: &Lane| match lane {
        Lane::Value(text) => Some(text.clone()),
        Lane::Poison => Some("×".into()),
        _ => None,
    };
    Variable {
        name: name.unwrap_or("value").to_owned(),
        lanes: step.values.iter().take(MAX_VALUES).map(value).collect(),
    }
}
