//! The vector loop has no lifetime markers. An object with some elsewhere would be dead in it, so they all go.

use rustc_hash::FxHashSet;

use crate::analysis::ScalarLoop;
use crate::ir::{Function, InstId, Value};
use crate::vplan::Generated;

pub fn remove_lifetime_markers(output: &mut Generated, scalar: &ScalarLoop) {
    let object = |function: &Function, inst: InstId| {
        let is_marker = function[inst]
            .op
            .intrinsic()
            .is_some_and(|intrinsic| intrinsic.name.starts_with("lifetime."));
        function[inst]
            .operands
            .last()
            .filter(|_| is_marker)
            .cloned()
    };
    let objects: FxHashSet<Value> = scalar
        .insts()
        .filter_map(|inst| object(scalar.function, inst))
        .collect();
    let function = &mut output.function;
    for block in function
        .layout
        .clone()
        .into_iter()
        .filter(|_| !objects.is_empty())
    {
        let insts = function[block].insts.iter().copied();
        function[block].insts = insts
            .filter(|&inst| object(function, inst).is_none_or(|it| !objects.contains(&it)))
            .collect();
    }
}
