//! Finds the elements that are loaded, combined with a value and stored again: `h[p[i]] += w[i]`.

use crate::analysis::reduction::folding;
use crate::analysis::{Blocker, ReductionOp, ScalarLoop};
use crate::ir::{InstId, Op, Value};

/// Three instructions of one block that nothing else looks at, so that they can be one operation on memory.
#[derive(Clone, Debug)]
pub struct Update {
    pub load: InstId,
    pub change: InstId,
    pub store: InstId,
    pub op: ReductionOp,
}

/// Those of the histograms among `blockers` that are such updates.
pub fn find(scalar: &ScalarLoop, blockers: &[Blocker]) -> Vec<Update> {
    let as_update = |blocker: &Blocker| match *blocker {
        Blocker::Histogram { load, store } => update(scalar, load, store),
        _ => None,
    };
    blockers.iter().filter_map(as_update).collect()
}

fn update(scalar: &ScalarLoop, load: InstId, store: InstId) -> Option<Update> {
    let function = scalar.function;
    let &[change] = scalar.uses.users(load) else {
        return None;
    };
    let op = folding(scalar, change, &Value::Inst(load))?;
    let is_only_stored =
        scalar.uses.users(change) == [store] && function[store].operands[0] == Value::Inst(change);
    let block = &function[scalar.cfg.block_of(store)].insts;
    let first = block.iter().position(|&inst| inst == load)?;
    let mut between = block[first..].iter().take_while(|&&inst| inst != store);
    let is_undisturbed =
        between.all(|&inst| matches!(function[inst].op, Op::Load(_)) || scalar.may_speculate(inst));
    (is_only_stored && is_undisturbed).then_some(Update {
        load,
        change,
        store,
        op,
    })
}
