//! Finds the loads that would give the same value in every iteration, if no store might overwrite it.

use rustc_hash::FxHashSet;

use super::access::Access;
use super::alias::Aliases;
use super::dependence::MAX_REPORTED;
use crate::analysis::SteadyLoad;
use crate::analysis::body::Body;
use crate::ir::{Op, Value};

pub fn find<'a>(
    body: &Body<'a>,
    aliases: &mut Aliases<'a>,
    accesses: &[Access<'a>],
) -> Vec<SteadyLoad> {
    let stores = || accesses.iter().filter(|access| access.is_store);
    let written: FxHashSet<_> = stores().map(|store| &store.address).collect();
    // What the loop surely writes does change.
    let unwritten: FxHashSet<_> = accesses
        .iter()
        .filter(|access| !written.contains(&access.address))
        .map(|load| load.inst)
        .collect();
    let mut steady = FxHashSet::default();
    for id in body.insts() {
        let inst = &body.function[id];
        let is_steady = |it: &Value| body.inst_inside(it).is_none_or(|it| steady.contains(&it));
        let only_computes = matches!(inst.op, Op::Gep(_) | Op::Cast(_) | Op::Binary(_));
        if (only_computes || unwritten.contains(&id)) && inst.operands.iter().all(is_steady) {
            steady.insert(id);
        }
    }

    let loads = accesses.iter().filter(|it| steady.contains(&it.inst));
    let with_rivals = |load: &Access<'a>| {
        let origin = aliases.origin(load, load.pointer);
        let rivals = stores().filter(|store| {
            let other = aliases.origin(store, store.pointer);
            aliases.may_alias(&origin, &other)
        });
        SteadyLoad {
            load: load.inst,
            rivals: rivals.take(MAX_REPORTED).map(|store| store.inst).collect(),
        }
    };
    loads.take(MAX_REPORTED).map(with_rivals).collect()
}
