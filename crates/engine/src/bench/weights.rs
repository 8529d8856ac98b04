//! Counts which way a run's branches go, and writes that into the IR as a profiler would.

use std::rc::Rc;

use itertools::Itertools;

use crate::interp::{Execution, Subject};
use crate::ir::{Attachment, Function, Metadata, MetadataNode, Type, Value};

/// See [`Workload::branches`](crate::data::Workload::branches).
pub fn branch_counts(
    Subject {
        function, shape, ..
    }: Subject,
    run: &Execution,
) -> Vec<(String, Vec<u32>)> {
    let entries = run
        .trace
        .trips
        .chunk_by(|one, next| one.entry == next.entry);
    let mut edges = Vec::new();
    for trips in entries {
        let path = trips
            .iter()
            .flat_map(|trip| trip.path.iter().copied())
            .collect_vec();
        edges.extend(path.iter().copied().tuple_windows::<(_, _)>());
        let exit = shape
            .exits
            .iter()
            .find(|exit| Some(&exit.from) == path.last());
        edges.extend(exit.map(|exit| (exit.from, exit.to)));
    }
    let counts = edges.into_iter().counts();
    let of_block = |&block| {
        let count = |&to| counts.get(&(block, to)).map_or(0, |&count| count as u32);
        let weights = function.successors(block).iter().map(count).collect_vec();
        let has_forked = weights.len() > 1 && weights.iter().any(|&weight| weight > 0);
        has_forked.then(|| (function[block].name.as_str().to_owned(), weights))
    };
    shape.blocks.iter().filter_map(of_block).collect()
}

pub fn attach_weights(function: &mut Function, branches: &[(String, Vec<u32>)]) {
    for block in function.layout.clone() {
        let Some((_, weights)) = branches
            .iter()
            .find(|(name, _)| name == function[block].name.as_str())
        else {
            continue;
        };
        let weights = weights
            .iter()
            .map(|&weight| Metadata::Value(Value::int(&Type::I32, weight.into())));
        let operands = [Metadata::String("branch_weights".into())]
            .into_iter()
            .chain(weights)
            .collect();
        let node = Metadata::Inline(Rc::new(MetadataNode::Tuple {
            distinct: false,
            operands,
        }));
        let branch = function.terminator(block);
        let attachments = &mut function[branch].attachments;
        attachments.retain(|it| &*it.kind != "prof");
        attachments.push(Attachment {
            kind: "prof".into(),
            node,
        });
    }
}
