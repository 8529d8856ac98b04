//! Puts what a proof covers, and what it takes for granted, into words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::attempt::Prover;
use super::counts::Counts;
use super::{DEEP_ROUNDS, ROUNDS, VSCALES};
use crate::data::Proof;
use crate::interp::{Val, parameter_name};

#[derive(Default)]
pub struct Coverage {
    /// The most iterations of the scalar loop, at the first `vscale`.
    most_trips: u32,
    /// The values of the limit that were proved with every setting of the other counts.
    limits: Option<BTreeSet<i128>>,
    /// Of a loop without an argument for its limit, with the first setting.
    pub trip_counts: Option<BTreeSet<u32>>,
    pub overlaps: usize,
    /// A single iteration was proved with more rounds.
    pub is_deep: bool,
}

impl Coverage {
    pub fn add(&mut self, vscale: Option<u32>, trips: u32, limits: Option<BTreeSet<i128>>) {
        if vscale.is_none_or(|it| it == VSCALES[0]) {
            self.most_trips = self.most_trips.max(trips);
        }
        self.limits = match (self.limits.take(), limits) {
            (Some(known), Some(new)) => Some(&known & &new),
            (known, new) => known.or(new),
        };
    }
}

pub fn proved(prover: &Prover, counts: &Counts, coverage: &Coverage) -> Proof {
    Proof::Proved {
        trip_count: coverage.most_trips,
        bounds: bounds(prover, counts, coverage),
        assumptions: assumptions(prover, counts, coverage),
    }
}

fn bounds(prover: &Prover, counts: &Counts, coverage: &Coverage) -> Vec<String> {
    let claim = prover.claim;
    let name = |at: usize| parameter_name(claim.worlds.subject.function, at);
    let most = coverage.most_trips;
    let mut bounds = vec![match (
        counts.limit.zip(coverage.limits.as_ref()),
        &coverage.trip_counts,
    ) {
        (Some((limit, values)), _) => {
            format!(
                "`{}` {}, which is up to {most} iterations",
                name(limit),
                listed(values.iter().copied())
            )
        }
        (_, Some(all)) if all.len() > 1 => {
            format!("a trip count {}", listed(all.iter().map(|&it| it.into())))
        }
        _ if prover.notes.has_cut_trips => format!("a loop that is left within {most} iterations"),
        _ => format!("all {most} iterations"),
    }];
    let others = counts.others.iter();
    bounds.extend(others.map(|(&at, values)| {
        format!("`{}` {}", name(at), listed(values.iter().copied().sorted()))
    }));
    if !counts.pinned_cells.is_empty() {
        let cells = counts
            .pinned_cells
            .iter()
            .take(4)
            .map(|it| format!("`{it}`"))
            .join(", ");
        let rest = if counts.pinned_cells.len() > 4 {
            " and more"
        } else {
            ""
        };
        bounds.push(format!(
            "only the values of {cells}{rest} that were picked to give that"
        ));
    }
    if prover.notes.has_cut_trips && bounds[0].starts_with('`') {
        bounds.push(format!("a loop that is left within {most} iterations"));
    }
    if prover.notes.has_cut_rounds {
        let deep = coverage
            .is_deep
            .then(|| format!(", and {DEEP_ROUNDS} if there is one iteration"));
        let deep = deep.unwrap_or_default();
        bounds.push(format!(
            "up to {ROUNDS} rounds of each other loop whose end depends on the data{deep}"
        ));
    }
    if claim.lanes.scalable {
        bounds.push(format!("`vscale` {}", listed(VSCALES.map(i128::from))));
    }
    bounds
}

fn assumptions(prover: &Prover, counts: &Counts, coverage: &Coverage) -> Vec<String> {
    let notes = &prover.notes;
    let worlds = prover.claim.worlds;
    let function = worlds.subject.function;
    let mut all = vec![
        "the scalar code is defined".to_owned(),
        match coverage.overlaps {
            0 => "pointers are not null, and arrays do not overlap".to_owned(),
            count => format!(
                "pointers are not null, and arrays do not overlap but in {count} ways, which were proved at one trip count"
            ),
        },
    ];
    let arguments = function
        .parameters
        .iter()
        .zip(&counts.world.arguments)
        .enumerate();
    let nulls = arguments
        .filter(|(_, (parameter, value))| parameter.ty.is_ptr() && **value == Val::Bits(0));
    all.extend(
        nulls.map(|(at, _)| format!("`{}` is null all the same", parameter_name(function, at))),
    );
    let reach = counts.world.memory.origin(0).ilog2() - 1;
    let optional = [
        (worlds.arrays_are_full, "each array has an element for each iteration".to_owned()),
        (notes.has_computed_addresses, format!("no array reaches 2^{reach} bytes from its pointer")),
        (counts.world.cells.values().any(|ty| ty.is_ptr()), "pointers in memory are those of the tests".to_owned()),
        (notes.looks_at_addresses, "arrays start at the addresses that the tests give them".to_owned()),
        (notes.freezes, "the scalar code freezes no poison".to_owned()),
        (notes.uses_floats, "one NaN is as good as another, and multiply-adds are fused alike".to_owned()),
        (notes.reorders_floats, "sums and products that the flags allow to be reordered stay finite, and may round differently".to_owned()),
    ];
    all.extend(optional.into_iter().filter(|it| it.0).map(|it| it.1));
    all.extend(
        prover
            .alignments
            .iter()
            .map(|(array, bytes)| format!("`{array}` is aligned to {bytes} bytes")),
    );
    all.extend(
        notes
            .callees
            .iter()
            .map(|callee| format!("`{callee}` returns for all arguments")),
    );
    all
}

/// "from 0 to 19", or "at 0, 1 and 3". The values are sorted.
fn listed(values: impl IntoIterator<Item = i128>) -> String {
    let mut runs = Vec::<(i128, i128)>::new();
    for value in values {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == value => *last = value,
            _ => runs.push((value, value)),
        }
    }
    let run = |&(first, last): &(i128, i128)| match last - first {
        0 => format!("at {first}"),
        1 => format!("at {first} and {last}"),
        _ => format!("from {first} to {last}"),
    };
    runs.iter().map(run).join(" and ")
}
