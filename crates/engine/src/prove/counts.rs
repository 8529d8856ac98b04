//! The inputs that are fixed, one value after the other: those that say how often the loop runs.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::attempt::Case;
use super::run::Bounds;
use super::{Claim, ROUNDS};
use crate::interp::{Actor, Inputs, Purpose, Val, World, parameter_name};
use crate::ir::Value;

/// The most settings of the arguments other than the limit.
const MAX_SETTINGS: usize = 15;
/// How many seeds are tried, to find one that makes no pointer null.
const SEEDS: u32 = 8;
/// A loop that may leave early is followed at least this far if it has a count, so that a short one is done whole.
const MIN_UNDECIDED_TRIPS: u32 = 40;

/// Values for arguments, by position.
pub type Setting = Vec<(usize, i128)>;

pub struct Counts<'a> {
    claim: &'a Claim<'a>,
    seed: u32,
    /// The argument that sets the trip count, if one does.
    pub limit: Option<usize>,
    /// The other arguments that are fixed, each with its values.
    pub others: BTreeMap<usize, Vec<i128>>,
    /// For the longest trip count.
    pub world: World,
    /// Pointers or counts are read from memory, or a pointer marks the end, so each trip count needs its own world.
    pub needs_own_worlds: bool,
    /// The cells that have been fixed because they hold counts.
    pub pinned_cells: BTreeSet<String>,
}

/// Two vectors and a tail.
pub fn trip_bound(lanes: u32) -> u32 {
    2 * lanes + 3
}

impl<'a> Counts<'a> {
    /// With `pins_more`, strides, offsets and the counts of other loops are fixed too.
    pub fn new(claim: &'a Claim<'a>, pins_more: bool) -> Self {
        let worlds = claim.worlds;
        let function = worlds.subject.function;
        let bound = trip_bound(claim.lanes.min);
        let world_for = |seed| worlds.make(&inputs(seed, bound));
        let has_no_null = |world: &World| {
            let mut arguments = function.parameters.iter().zip(&world.arguments);
            arguments.all(|(parameter, value)| !parameter.ty.is_ptr() || *value != Val::Bits(0))
        };
        let mut seeded = (0..SEEDS).map(|seed| (seed, world_for(seed)));
        let (seed, world) = seeded
            .find(|it| has_no_null(&it.1))
            .unwrap_or_else(|| (0, world_for(0)));

        let limit = worlds.arguments_for(&Purpose::Limit).first().copied();
        let mut others = BTreeMap::new();
        let mut settings = 1;
        let mut has_end = false;
        for at in (0..function.parameters.len()).filter(|&at| Some(at) != limit) {
            let mut values = match worlds.maker.purpose(&Value::Arg(at as u32)) {
                Purpose::Start => vec![0, 1, 3],
                Purpose::Step => vec![1, 2, 3],
                Purpose::Limit => vec![bound.into(), 1, 2],
                Purpose::Index if pins_more => vec![1, 0, 2, 3, -1],
                Purpose::OtherCount if pins_more => vec![3, 0, 1, 2, 4],
                purpose => {
                    has_end |= matches!(purpose, Purpose::End { .. });
                    continue;
                }
            };
            values.truncate(MAX_SETTINGS / settings);
            settings *= values.len();
            others.insert(at, values);
        }
        let mut counts = Self {
            claim,
            seed,
            limit,
            others,
            needs_own_worlds: has_end,
            world,
            pinned_cells: BTreeSet::new(),
        };
        let world = counts.world.clone();
        counts.needs_own_worlds |= !counts.pinned_bytes(&inputs(seed, bound), &world).is_empty();
        counts
    }

    pub fn settings(&self) -> Vec<Setting> {
        self.others
            .iter()
            .fold(vec![Vec::new()], |all, (&at, values)| {
                let pairs = all.iter().cartesian_product(values);
                pairs
                    .map(|(setting, &value)| [&setting[..], &[(at, value)]].concat())
                    .collect()
            })
    }

    /// The value of the limit that the maker of inputs picks for a trip count.
    pub fn limit_for(&self, trip_count: u32) -> Option<i128> {
        let worlds = self.claim.worlds;
        worlds.number(&worlds.make(&inputs(self.seed, trip_count)), self.limit?)
    }

    /// `inputs` has the trip count to aim for, and perhaps an overlap and a `vscale`.
    pub fn case(&mut self, mut inputs: Inputs, setting: &Setting) -> Case {
        let worlds = self.claim.worlds;
        let subject = worlds.subject;
        inputs.seed = self.seed;
        let mut world = self.world.clone();
        world.vscale = inputs.scale();
        for &(at, value) in setting {
            let bits = subject.function.parameters[at].ty.int_bits().unwrap_or(64);
            world.arguments[at] = Val::int(value, bits);
            let value = worlds.number(&world, at).unwrap_or(value);
            inputs
                .edits
                .insert(parameter_name(subject.function, at), value.to_string());
        }
        if self.needs_own_worlds || inputs.overlap.is_some() {
            world = worlds.make(&inputs);
        }
        let lanes = self.claim.lanes.min
            * if self.claim.lanes.scalable {
                world.vscale
            } else {
                1
            };
        let bound = trip_bound(lanes);
        let is_counted = worlds.maker.has_counted_exit();
        let bounds = Bounds {
            header: subject.shape.header,
            trips: if self.limit.is_some() {
                4 * bound
            } else {
                u32::MAX
            },
            undecided_trips: if is_counted {
                MIN_UNDECIDED_TRIPS.max(bound + lanes)
            } else {
                bound
            },
            rounds: ROUNDS,
        };
        Case {
            pinned_arguments: setting.iter().map(|it| it.0).collect(),
            pinned_bytes: if self.needs_own_worlds {
                self.pinned_bytes(&inputs, &world)
            } else {
                FxHashSet::default()
            },
            inputs,
            world,
            bounds,
        }
    }

    /// Those of the pointers in memory, and of the cells that set the trip count.
    fn pinned_bytes(&mut self, inputs: &Inputs, world: &World) -> FxHashSet<u64> {
        let worlds = self.claim.worlds;
        let subject = worlds.subject;
        let pointers = world.cells.iter().filter(|(_, ty)| ty.is_ptr());
        let mut cells = pointers
            .map(|(&at, ty)| (at, subject.module.store_size(ty).unwrap_or(8)))
            .collect_vec();
        let is_count = |inst| {
            let purpose = worlds.maker.purpose(&Value::Inst(inst));
            matches!(purpose, Purpose::Limit | Purpose::Start | Purpose::Step)
        };
        if subject.function.insts.keys().any(is_count) {
            for read in worlds.case(inputs.clone()).scalar.trace.reads {
                if matches!(read.site.actor, Some(Actor::Inst(inst)) if is_count(inst)) {
                    cells.push((read.address, read.size));
                    self.pinned_cells.extend(world.memory.name(read.address));
                }
            }
        }
        cells
            .into_iter()
            .flat_map(|(start, size)| start..start + size)
            .collect()
    }
}

pub fn inputs(seed: u32, trip_count: u32) -> Inputs {
    Inputs {
        seed,
        trip_count: Some(trip_count),
        ..Inputs::default()
    }
}
