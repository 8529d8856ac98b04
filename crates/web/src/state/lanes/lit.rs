//! What a run lights in every pane: the lanes of each value, one lane's path, and the place that goes wrong.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use vplan_engine::lanes::{Iteration, IterationKind, Lane, Run, VerdictKind};
use vplan_engine::{Frame, Id};

use crate::same::Same;

const IDLE: &[Lane] = &[Lane::Inactive];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lit {
    pub run: Option<Same<Run>>,
    /// The lane that was picked, or else the one that goes wrong.
    pub lane: Option<u32>,
    /// The lane that goes wrong in this iteration.
    pub faulty_lane: Option<u32>,
    /// The recipe or instruction that goes wrong in this iteration, in every graph.
    faulty: BTreeSet<Id>,
    /// The blocks, scalar and of the plan, in which `lane` works, and those in which it does not.
    path: BTreeSet<Id>,
    avoided: BTreeSet<Id>,
    edges: BTreeSet<(Id, Id)>,
    /// The part and the lane of each recipe that unrolling has made.
    copies: BTreeMap<Id, (u32, Option<u32>)>,
    parts: u32,
}

/// Where in an iteration's lanes a value's own lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread<'a> {
    /// One value stands for all the lanes.
    Uniform(&'a Lane),
    /// From this lane on. A value of an unrolled plan has the lanes of one part, or a single lane.
    From(u32, &'a [Lane]),
}

impl Lit {
    /// For a run of hand-written code.
    pub fn without_graph(run: Same<Run>, picked: Option<u32>) -> Self {
        let faulty_lane = run
            .verdict
            .lane
            .filter(|_| run.verdict.iteration == Some(run.current));
        Self {
            lane: picked.or(faulty_lane),
            faulty_lane,
            run: Some(run),
            ..Self::default()
        }
    }

    pub fn new(frame: &Frame, run: Same<Run>, picked: Option<u32>) -> Self {
        let verdict = &run.verdict;
        let goes_wrong =
            verdict.kind != VerdictKind::Same && verdict.iteration == Some(run.current);
        let faulty_lane = verdict.lane.filter(|_| goes_wrong);
        let lane = picked
            .filter(|&lane| (lane as usize) < run.paths.len())
            .or(faulty_lane);
        let faulty = verdict
            .id
            .filter(|_| goes_wrong)
            .map(|id| frame.related(id))
            .unwrap_or_default();
        let recipes = frame
            .entities
            .iter()
            .filter(|(id, _)| matches!(id, Id::Value(_)));
        let copies = recipes.filter(|(_, it)| it.part.or(it.lane).is_some());
        let copies: BTreeMap<_, _> = copies
            .map(|(&id, it)| (id, (it.part.unwrap_or(0), it.lane)))
            .collect();
        let parts = copies.values().map(|(part, _)| part + 1).max().unwrap_or(1);
        let mut lit = Self {
            lane,
            faulty_lane,
            faulty,
            copies,
            parts,
            ..Self::default()
        };
        if let Some(lane) = lane {
            lit.follow(frame, &run, lane as usize);
        }
        Self {
            run: Some(run),
            ..lit
        }
    }

    fn follow(&mut self, frame: &Frame, run: &Run, lane: usize) {
        let path = run.paths.get(lane).map_or(&[][..], Vec::as_slice);
        let works_in = run
            .blocks
            .iter()
            .filter(|(_, lanes)| lanes.get(lane) == Some(&true));
        self.path = path
            .iter()
            .chain(works_in.map(|(block, _)| block))
            .copied()
            .collect();
        let in_loop = run
            .utilization
            .blocks
            .iter()
            .map(|block| block.id)
            .chain(run.blocks.keys().copied());
        self.avoided = in_loop.filter(|block| !self.path.contains(block)).collect();

        let taken: BTreeSet<(Id, Id)> = path.iter().copied().tuple_windows().collect();
        let scalar = |block| frame.ancestry(block).last().unwrap_or(block);
        let edges = frame
            .plan
            .iter()
            .chain([&frame.scalar])
            .flat_map(|graph| &graph.edges);
        self.edges = edges
            .map(|it| (it.from, it.to))
            .filter(|it| taken.contains(&(scalar(it.0), scalar(it.1))))
            .collect();
    }

    pub fn iteration(&self) -> Option<&Iteration> {
        self.run
            .as_ref()
            .and_then(|run| run.iterations.get(run.current))
    }

    pub fn classes(&self, id: Id) -> impl Iterator<Item = &'static str> {
        let sets = [
            (&self.path, "is-on-path"),
            (&self.avoided, "is-off-path"),
            (&self.faulty, "is-faulty"),
        ];
        sets.into_iter()
            .filter(move |(set, _)| set.contains(&id))
            .map(|(_, class)| class)
    }

    pub fn marks_alike(&self, other: &Self) -> bool {
        let [this, that] =
            [self, other].map(|it| (it.lane, it.faulty_lane, &it.path, &it.avoided, &it.faulty));
        this == that
    }

    pub fn takes(&self, from: Id, to: Id) -> bool {
        self.edges.contains(&(from, to))
    }

    /// Whether the iteration on show is one of the plan's vector loop.
    pub fn runs_vector_loop(&self) -> bool {
        self.iteration()
            .is_some_and(|it| matches!(it.kind, IterationKind::Vector | IterationKind::Tail))
    }

    /// `None` for what does not run in this iteration.
    pub fn spread(&self, id: Id) -> Option<Spread<'_>> {
        let all = self.iteration()?.lanes;
        let (part, lane) = self.copies.get(&id).copied().unwrap_or_default();
        // The copy for a lane that is off is jumped over.
        let idle = (lane.is_some() && self.runs_vector_loop()).then_some(IDLE);
        let lanes = self
            .run
            .as_ref()?
            .values
            .get(&id)
            .map(Vec::as_slice)
            .or(idle)?;
        Some(match (lanes, lane) {
            ([_], Some(lane)) => Spread::From(part * (all / self.parts.max(1)) + lane, lanes),
            ([lane], None) if all > 1 => Spread::Uniform(lane),
            _ => Spread::From(part * lanes.len() as u32, lanes),
        })
    }

    /// What runs in the place of `id`, as its recipes do for a scalar instruction. For something that serves one part
    /// or one lane, it is only what they hold there.
    pub fn stand_ins(
        &self,
        frame: &Frame,
        id: Id,
        related: &BTreeSet<Id>,
    ) -> Vec<(Id, Spread<'_>)> {
        let copy = frame.entities.get(&id).filter(|_| self.runs_vector_loop());
        let Some((part, lane, original)) =
            copy.and_then(|copy| Some((copy.part?, copy.lane, copy.origin?)))
        else {
            return related
                .iter()
                .filter_map(|&other| Some((other, self.spread(other)?)))
                .collect();
        };
        let vf = self
            .run
            .as_ref()
            .and_then(|run| run.utilization.vf)
            .unwrap_or(1);
        let start = part * vf + lane.unwrap_or(0);
        let count = if lane.is_some() { 1 } else { vf };
        let narrowed = |other: Id| match self.spread(other)? {
            Spread::From(first, lanes) => {
                let from = start.max(first);
                let to = (start + count).min(first + lanes.len() as u32);
                (from < to).then(|| {
                    Spread::From(from, &lanes[(from - first) as usize..(to - first) as usize])
                })
            }
            uniform => {
                let own_part = self.copies.get(&other).map_or(0, |&(part, _)| part);
                (own_part == part || self.parts == 1).then_some(uniform)
            }
        };
        let family = frame
            .entities
            .iter()
            .filter(|&(&other, it)| other == original || it.origin == Some(original));
        family
            .filter_map(|(&other, _)| Some((other, narrowed(other)?)))
            .collect()
    }
}
