//! Deals the same data out to the iterations in other orders.
//!
//! A branch predictor learns tens of thousands of outcomes by heart, so a loop that is called again and again on one
//! array of random numbers never mispredicts. To make up that much data would take the interpreter seconds. Instead, all
//! that one iteration reads changes places with all that another reads, which keeps the share of each path.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::interp::{Actor, Execution, World};

/// A load with longer steps than this, in bytes, walks down a column.
const MAX_STRIDE: u64 = 256;

/// The iterations from one entry of the loop, and the arrays that they walk through.
pub struct Deck {
    iterations: usize,
    streams: Vec<Stream>,
}

/// Iteration `i` reads from the `stride` bytes at `first + i × stride`.
#[derive(Clone, Copy)]
struct Stream {
    first: u64,
    stride: i64,
    /// The iterations for which that is within the array.
    within: (usize, usize),
}

pub fn decks(world: &World, run: &Execution) -> Vec<Deck> {
    let trips = &run.trace.trips;
    let pointers = world.cells.iter().filter(|(_, ty)| ty.is_ptr());
    let with_pointers: FxHashSet<_> = pointers
        .filter_map(|(&address, _)| Some(world.memory.locate(address)?.0))
        .collect();

    // By entry, array and access: each iteration with the first offset that it touched.
    let mut walks = BTreeMap::<_, Vec<(usize, i64)>>::new();
    let reads = run.trace.reads.iter().map(|read| (read.site, read.address));
    // An array that is only written ends where the last store to it does, and so limits the shuffle too.
    let writes = run
        .trace
        .writes
        .iter()
        .map(|write| (write.site, write.address));
    for (site, address) in reads.chain(writes) {
        let (Some(trip), Some(Actor::Inst(access))) = (site.trip, site.actor) else {
            continue;
        };
        let Some((array, offset)) = world.memory.locate(address) else {
            continue;
        };
        if world.memory.objects[array].is_input && !with_pointers.contains(&array) {
            let walk = walks.entry((trips[trip].entry, array, access)).or_default();
            if walk.last().is_none_or(|&(last, _)| last != trip) {
                walk.push((trip, offset));
            }
        }
    }

    let mut decks = Vec::new();
    for (entry, walks) in &walks.iter().chunk_by(|((entry, ..), _)| *entry) {
        let first_trip = trips.partition_point(|trip| trip.entry < entry);
        // The last iteration may be the one whose data ends the loop.
        let last_trip = trips.partition_point(|trip| trip.entry <= entry) - 1;
        let streams = walks.filter_map(|(&(_, array, _), walk)| {
            Some((array, stream(world, array, walk, first_trip, last_trip)?))
        });
        let streams = streams
            .unique_by(|&(array, _)| array)
            .map(|(_, stream)| stream);
        decks.extend(Deck::new(streams.collect(), last_trip - first_trip));
    }
    decks
}

fn stream(
    world: &World,
    array: usize,
    walk: &[(usize, i64)],
    first_trip: usize,
    last_trip: usize,
) -> Option<Stream> {
    let &[(trip, offset), (next_trip, next_offset), ..] = walk else {
        return None;
    };
    let stride = (next_offset - offset) / (next_trip - trip) as i64;
    let offset_in = |other: usize| offset + (other as i64 - trip as i64) * stride;
    let is_even = walk.iter().all(|&(trip, offset)| offset == offset_in(trip));
    if !is_even || !(1..=MAX_STRIDE).contains(&stride.unsigned_abs()) {
        return None;
    }
    // The fields of a struct stay together.
    let record_in = |trip: usize| offset_in(trip) - offset.rem_euclid(stride);
    let object = &world.memory.objects[array];
    let within = (first_trip..last_trip)
        .positions(|trip| object.holds(record_in(trip), stride.unsigned_abs()));
    let (from, to) = within.minmax().into_option()?;
    Some(Stream {
        first: world
            .memory
            .origin(array)
            .wrapping_add_signed(record_in(first_trip)),
        stride,
        within: (from, to + 1),
    })
}

impl Deck {
    fn new(mut streams: Vec<Stream>, iterations: usize) -> Option<Self> {
        // An array that few of the iterations reach would keep all the others from being shuffled.
        streams.retain(|stream| 2 * (stream.within.1 - stream.within.0) > iterations);
        let from = streams.iter().map(|stream| stream.within.0).max()?;
        let to = streams.iter().map(|stream| stream.within.1).min()?;
        for stream in &mut streams {
            stream.first = stream.address(from);
        }
        Some(Self {
            iterations: to.checked_sub(from)?,
            streams,
        })
    }

    /// Fisher and Yates's shuffle. `swap` is given two addresses and a size.
    pub fn shuffle(&self, random: &mut fastrand::Rng, mut swap: impl FnMut(u64, u64, u64)) {
        for one in 1..self.iterations {
            let other = random.u32(..=one as u32) as usize;
            for stream in &self.streams {
                swap(
                    stream.address(one),
                    stream.address(other),
                    stream.stride.unsigned_abs(),
                );
            }
        }
    }
}

impl Stream {
    fn address(&self, iteration: usize) -> u64 {
        self.first
            .wrapping_add_signed(iteration as i64 * self.stride)
    }
}
