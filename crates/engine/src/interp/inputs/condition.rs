//! The condition that a preset decides.

use rustc_hash::FxHashSet;

use crate::interp::Subject;
use crate::ir::{BlockId, Function, InstId, Op};

/// The blocks whose branch stays within the loop.
pub fn forks<'a>(
    Subject {
        function, shape, ..
    }: Subject<'a>,
) -> impl Iterator<Item = BlockId> + 'a {
    let blocks: FxHashSet<_> = shape.blocks.iter().copied().collect();
    shape.blocks.iter().copied().filter(move |&block| {
        let successors = function.successors(block);
        successors.len() > 1 && successors.iter().all(|to| blocks.contains(to))
    })
}

/// The first branch, or else the first `select`, with its block. One that data can turn, iteration by iteration,
/// comes before any that depends on the arguments alone.
pub fn first_condition(subject: Subject) -> Option<(BlockId, InstId)> {
    let Subject {
        function, shape, ..
    } = subject;
    let insts = || {
        shape
            .blocks
            .iter()
            .flat_map(|&block| function[block].insts.iter().map(move |&inst| (block, inst)))
    };
    let mut varying = FxHashSet::default();
    for (_, inst) in insts() {
        let mut operands = function[inst]
            .operands
            .iter()
            .filter_map(|operand| operand.as_inst());
        if matches!(function[inst].op, Op::Phi | Op::Load(_) | Op::Call(_))
            || operands.any(|it| varying.contains(&it))
        {
            varying.insert(inst);
        }
    }
    let branches = forks(subject).map(|block| (block, function.terminator(block)));
    let selects = insts().filter(|&(_, inst)| function[inst].op == Op::Select);
    branches
        .chain(selects)
        .min_by_key(|(_, inst)| !varying.contains(inst))
}

/// How the branch of `block` came out on a path. That of a switch is whether it took a case.
pub fn branch_outcome(function: &Function, block: BlockId, path: &[BlockId]) -> Option<bool> {
    let branch = &function[function.terminator(block)];
    let next = path.get(path.iter().position(|&other| other == block)? + 1)?;
    Some((*next == branch.blocks[0]) == (branch.op == Op::CondBr))
}
