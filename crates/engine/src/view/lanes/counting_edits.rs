//! Finds the edits that overrule the trip count which is aimed for, such as a typed `n`.
//!
//! Edits are applied after the data has been made up, so they win. They are found by trying them on a longer run.

use std::collections::BTreeMap;

use super::Bench;
use super::data::{Inputs, MAX_TRIP_COUNT};

/// `trip_count` is the one that `inputs` gave.
pub(super) fn find(bench: &Bench, inputs: &Inputs, trip_count: u32) -> Vec<String> {
    if inputs.edits.is_empty() {
        return Vec::new();
    }
    let aim = if trip_count < MAX_TRIP_COUNT {
        trip_count + 1
    } else {
        MAX_TRIP_COUNT - 1
    };
    let count_with = |edits: &[(&String, &String)]| {
        let edits: BTreeMap<_, _> = edits
            .iter()
            .map(|&(name, text)| (name.clone(), text.clone()))
            .collect();
        let (_, scalar) = bench.scalar_run(&Inputs {
            trip_count: Some(aim),
            edits,
            ..inputs.clone()
        });
        scalar.trace.longest_entry()
    };
    let unedited = count_with(&[]);

    let edits = Vec::from_iter(&inputs.edits);
    let mut suspects = vec![&edits[..]];
    let mut found = Vec::new();
    while let Some(group) = suspects.pop() {
        match group {
            _ if count_with(group) == unedited => {}
            [(name, _)] => found.push((*name).clone()),
            _ => suspects.extend(group.chunks(group.len().div_ceil(2)).rev()),
        }
    }
    found
}
