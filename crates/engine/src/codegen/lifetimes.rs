//! The vector loop has no lifetime markers. An object with some elsewhere would be dead in it, so they all go.

use rustc_hash::FxHashSet;

use crate::analysis::ScalarLoop;
use crate::ir::{Function, InstId, Value};
use crate::vplan::Generated;

pub fn remove_lifetime_markers(output: &mut Generated, scalar: &ScalarLoop) {
    let insts = scalar.insts();
    let objects = insts.filter_map(|inst| marked_object(scalar.function, inst));
    remove_markers_of(&mut output.function, &objects.collect());
}

/// `None` unless the instruction is a lifetime marker.
pub fn marked_object(function: &Function, inst: InstId) -> Option<Value> {
    let intrinsic = function[inst].op.intrinsic()?;
    let object = function[inst].operands.last()?;
    (intrinsic.name.starts_with("lifetime.")).then(|| object.clone())
}

pub fn remove_markers_of(function: &mut Function, objects: &FxHashSet<Value>) {
    if objects.is_empty() {
        return;
    }
    for block in function.layout.clone() {
        let insts = function[block].insts.iter().copied();
        function[block].insts = insts
            .filter(|&inst| marked_object(function, inst).is_none_or(|it| !objects.contains(&it)))
            .collect();
    }
}
