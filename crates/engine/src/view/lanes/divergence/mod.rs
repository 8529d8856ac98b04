//! Which lanes run each statement of the source. It is read from the scalar loop's paths, as utilization is, so it
//! says what the masks have to be, in every step.

pub mod data;
mod schedule;
mod statements;
pub mod variables;

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::data::{Divergence, Lanes, LineLanes, Place, Rounds, Row};
use self::schedule::{Pass, Schedule};
use self::statements::Statement;
use crate::interp::{Subject, Trip};
use crate::ir::BlockId;

/// Past this many rows, rounds that have the same lanes share their rows.
const MANY_ROWS: usize = 20;
const MAX_ROWS: usize = 120;

/// One iteration of a run.
pub struct Scene<'a> {
    pub subject: Subject<'a>,
    /// The scalar iterations that it covers.
    pub trips: &'a [Trip],
    pub lanes: u32,
    /// See [`RunRequest::round`](super::data::RunRequest::round).
    pub round: Option<u32>,
    /// Of each scalar block that has a mask.
    pub colours: FxHashMap<BlockId, u32>,
    /// If the values of variables are asked for.
    pub evidence: Option<variables::Evidence<'a>>,
}

pub fn describe(scene: &Scene) -> Divergence {
    let statements = statements::find(scene.subject);
    let schedule = Schedule::new(scene.subject.shape, scene.trips, scene.lanes);

    let mut rows = scene.rows(&statements, &schedule.passes);
    if rows.len() > MANY_ROWS {
        rows = fold_rounds(&rows);
    }
    let is_cut = schedule.is_cut || rows.len() > MAX_ROWS;
    rows.truncate(MAX_ROWS);

    let times = |row: &Row| u64::from(row.rounds.map_or(1, |rounds| rounds.count));
    let working = |row: &Row| row.lanes.on.iter().filter(|&&is_on| is_on).count() as u64;
    Divergence {
        working: rows.iter().map(|row| times(row) * working(row)).sum(),
        slots: rows.iter().map(times).sum::<u64>() * u64::from(scene.lanes),
        lines: scene.lines(&statements, &schedule.passes),
        rows,
        is_cut,
    }
}

impl Scene<'_> {
    fn rows(&self, statements: &[Statement], passes: &[Pass]) -> Vec<Row> {
        let places = places(statements);
        let mut rows = Vec::new();
        for pass in passes {
            let own = places.get(&pass.block).map_or(&[][..], Vec::as_slice);
            let row = |place| Row {
                block: pass.block.into(),
                place,
                lanes: self.lanes_of(pass),
                rounds: pass.round.map(|round| Rounds {
                    first: round.number,
                    count: 1,
                    overall: round.overall,
                }),
            };
            match (pass.round, own) {
                (Some(_), &[Some(first), .., Some(last)]) => rows.push(row(Some(Place {
                    last_line: last.line,
                    ..first
                }))),
                _ => rows.extend(own.iter().copied().map(row)),
            }
        }
        rows
    }

    fn lines(&self, statements: &[Statement], passes: &[Pass]) -> Vec<LineLanes> {
        let shown = self.passes_on_show(passes);
        let mut by_line = BTreeMap::<u32, Vec<&Statement>>::new();
        for statement in statements {
            if let Some(line) = statement.line {
                by_line.entry(line).or_default().push(statement);
            }
        }
        let line_lanes = |(line, mut parts): (u32, Vec<&Statement>)| {
            // The line of an inner loop shows who is still in it, and not who came to it.
            if let Some(&test) = parts.iter().find(|part| part.steers_rounds) {
                parts = vec![test];
            }
            let lanes_of =
                |part: &&Statement| Some(self.lanes_of(&passes[*shown.get(&part.block)?]));
            let variables_of = |part: &&Statement| {
                let so_far = &passes[..=*shown.get(&part.last_block)?];
                Some(self.evidence.as_ref()?.variables(part, so_far, self.trips))
            };
            LineLanes {
                line,
                parts: parts.iter().filter_map(lanes_of).dedup().collect(),
                variables: parts.iter().filter_map(variables_of).flatten().collect(),
            }
        };
        by_line.into_iter().map(line_lanes).collect()
    }

    /// For each block, the position of its latest pass up to the round on show, or else of its first.
    fn passes_on_show(&self, passes: &[Pass]) -> FxHashMap<BlockId, usize> {
        let mut shown = FxHashMap::default();
        for (position, pass) in passes.iter().enumerate() {
            let rounds = pass.round.zip(self.round);
            let is_later = rounds.is_some_and(|(own, wanted)| own.overall > wanted);
            if !is_later || !shown.contains_key(&pass.block) {
                shown.insert(pass.block, position);
            }
        }
        shown
    }

    fn lanes_of(&self, pass: &Pass) -> Lanes {
        Lanes {
            on: pass.on.clone(),
            colour: self.colours.get(&pass.block).copied(),
        }
    }
}

/// The places of each block's statements that have rows.
fn places(statements: &[Statement]) -> FxHashMap<BlockId, Vec<Option<Place>>> {
    let drawn = statements
        .iter()
        .filter(|it| !it.steers_rounds)
        .collect_vec();
    let mut places = FxHashMap::<_, Vec<_>>::default();
    for parts in drawn.chunk_by(|a, b| a.line == b.line) {
        for (index, part) in parts.iter().enumerate() {
            let place = part.line.map(|line| Place {
                line,
                last_line: line,
                column: part.column.filter(|_| index > 0),
                next_column: parts.get(index + 1).and_then(|next| next.column),
            });
            places.entry(part.block).or_default().push(place);
        }
    }
    places
}

/// Lets each round share the rows of the one before, if it has the same lanes in all of them.
fn fold_rounds(rows: &[Row]) -> Vec<Row> {
    let repeats = |kept: &Row, row: &Row| {
        let rounds = kept.rounds.zip(row.rounds);
        let follows = rounds.is_some_and(|(kept, own)| own.first == kept.first + kept.count);
        follows && kept.block == row.block && kept.lanes == row.lanes
    };
    let mut folded: Vec<Row> = Vec::new();
    let mut previous_start = 0;
    for round in rows.chunk_by(|a, b| a.rounds == b.rounds) {
        let previous = &mut folded[previous_start..];
        if previous.len() == round.len()
            && previous
                .iter()
                .zip(round)
                .all(|(kept, row)| repeats(kept, row))
        {
            for rounds in previous.iter_mut().filter_map(|row| row.rounds.as_mut()) {
                rounds.count += 1;
            }
        } else {
            previous_start = folded.len();
            folded.extend_from_slice(round);
        }
    }
    folded
}
