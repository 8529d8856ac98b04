//! Gives the statements that must run in turn one loop, and those that need not another.
//!
//! ```text
//! for i: a[i] = f(x[i]);              for i: a[i] = f(x[i]);
//!        s = s * k + a[i];      =>    for i: s = s * k + a[i]; b[i] = s;
//!        b[i] = s;
//! ```
//!
//! The statements of a cycle stay together, and each edge of the graph leads to a later loop or stays in its own.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::patient::only_exit;
use super::statements::{StatementGraph, listed, obstacles};
use crate::analysis::ScalarLoop;
use crate::ir::{Inst, InstId, Op, Value};
use crate::steps::stage::{Nest, Part};
use crate::surgery::{Copy, Spine, Substitution, Surgeon, Unit};
use crate::vplan::Log;

struct Partition {
    statements: Vec<usize>,
    is_sequential: bool,
}

pub fn distribute<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let (nest, reloads) = with_reloads(nest)?;
    let scalar = nest.scalar();
    let shape = nest.shape();
    let graph = StatementGraph::of(&scalar)?;
    let partitions = partitions(&scalar, &graph);
    let stores = |partition: &Partition| {
        let mut roots = partition
            .statements
            .iter()
            .map(|&it| graph.statements[it].root);
        roots.any(|root| matches!(scalar.function[root].op, Op::Store(_)))
    };
    // The loop's own blocks go to the part that is shown.
    let own = partitions
        .iter()
        .position(|it| !it.is_sequential && stores(it));
    let own = own.filter(|_| partitions.len() > 1)?;

    let mut surgeon = nest.operate()?;
    let exit = only_exit(shape)?;
    let copy = |place: usize| match place.cmp(&own) {
        std::cmp::Ordering::Less => surgeon.copy_loop(shape, "before", shape.header),
        std::cmp::Ordering::Equal => Copy::default(),
        std::cmp::Ordering::Greater => surgeon.copy_loop(shape, "after", exit),
    };
    let copies = (0..partitions.len()).map(copy).collect_vec();
    surgeon.redirect(shape.preheader, shape.header, copies[0].block(shape.header));
    for (earlier, later) in copies.iter().tuple_windows() {
        let header = later.block(shape.header);
        let between = surgeon.add_block("next.loop", header, header);
        surgeon.redirect(earlier.block(shape.latch), exit, between);
        surgeon.arrive_from(header, shape.preheader, between);
    }
    let last_latch = copies[copies.len() - 1].block(shape.latch);
    surgeon.arrive_from(exit, shape.latch, last_latch);

    let mut parts = Vec::new();
    for (place, (partition, copy)) in partitions.iter().zip(&copies).enumerate() {
        let roots = partition
            .statements
            .iter()
            .map(|&it| graph.statements[it].root);
        let results: Substitution = roots.map(|it| (it, copy.value(&Value::Inst(it)))).collect();
        surgeon.substitute(&[exit], &results);
        let slice = graph.slice_of(&partition.statements);
        prune(&mut surgeon, &scalar, &graph.spine, copy, &slice, &reloads);

        let header = copy.block(shape.header);
        let (part, verdict) = match partition.is_sequential {
            true => (Part::Sequential(header), "which stays scalar"),
            false => (Part::Parallel(header), "whose iterations need not wait"),
        };
        parts.extend((place != own).then_some(part));
        let members = listed(partition.statements.len());
        log.note(
            &graph.entities(&partition.statements),
            format_args!("Loop {}, {verdict}, gets {members}.", place + 1),
        );
    }
    let mut distributed = nest.after(surgeon, nest.header)?;
    distributed.parts.extend(parts);
    Some(distributed)
}

/// A value that is stored and then used again is loaded back, so that another loop need not compute it once more.
/// Gives each such load with its store.
fn with_reloads<'a>(nest: &Nest<'a>) -> Option<(Nest<'a>, Vec<[InstId; 2]>)> {
    let scalar = nest.scalar();
    let function = scalar.function;
    let spine = Spine::of(&scalar)?;
    let mut surgeon = nest.operate()?;
    let mut reloads = Vec::new();
    let mut reloaded = FxHashSet::default();
    for (place, unit) in spine.units.iter().enumerate() {
        let &Unit::Inst(store) = unit else { continue };
        let (Op::Store(access), [Value::Inst(value), address]) =
            (&function[store].op, &function[store].operands[..])
        else {
            continue;
        };
        let is_later = |user: &&InstId| spine.unit_of.get(user).is_some_and(|&it| it > place);
        let users = scalar
            .uses
            .users(*value)
            .iter()
            .filter(is_later)
            .collect_vec();
        let is_computed = spine.unit_of.contains_key(value) && function[*value].address().is_none();
        if !is_computed
            || users.is_empty()
            || scalar.is_invariant(address)
            || !reloaded.insert(value)
        {
            continue;
        }
        let load = Inst {
            attachments: function[store].attachments.clone(),
            span: function[store].span,
            ..Inst::new(
                Op::Load(access.clone()),
                function[*value].ty.clone(),
                [address.clone()],
            )
        };
        let load = surgeon.insert_after(scalar.cfg.block_of(store), store, load, "stored");
        for &user in users {
            let operands = surgeon.function[user].operands.iter_mut();
            let uses = operands.filter(|it| it.as_inst() == Some(*value));
            uses.for_each(|it| *it = Value::Inst(load));
        }
        reloads.push([load, store]);
    }
    Some((nest.after(surgeon, nest.header)?, reloads))
}

/// In an order that the edges allow, and with as few loops as it takes.
fn partitions(scalar: &ScalarLoop, graph: &StatementGraph) -> Vec<Partition> {
    let obstacles = obstacles(scalar);
    let classify = |statements: Vec<usize>| {
        let slice = graph.slice_of(&statements);
        let is_within = |obstacle: &Vec<InstId>| obstacle.iter().all(|it| slice.contains(it));
        Partition {
            is_sequential: obstacles.iter().any(is_within),
            statements,
        }
    };
    let mut waiting = graph.components().into_iter().map(classify).collect_vec();
    let mut partitions = Vec::<Partition>::new();
    while !waiting.is_empty() {
        let is_ready = |next: &Partition| {
            let own = next.statements[0];
            let mut others = waiting.iter().map(|it| it.statements[0]);
            others.all(|other| other == own || !graph.precedes[other][own])
        };
        let kind = partitions.last().is_some_and(|last| last.is_sequential);
        let ready = waiting.iter().positions(is_ready);
        let next = ready.min_by_key(|&place| waiting[place].is_sequential != kind);
        let next = waiting.remove(next.expect("components form no cycle"));
        match partitions.last_mut() {
            Some(last) if last.is_sequential == next.is_sequential => {
                last.statements.extend(next.statements)
            }
            _ => partitions.push(next),
        }
    }
    partitions
}

/// Leaves of one copy of the loop only what is in `slice`.
fn prune(
    surgeon: &mut Surgeon,
    scalar: &ScalarLoop,
    spine: &Spine,
    copy: &Copy,
    slice: &FxHashSet<InstId>,
    reloads: &[[InstId; 2]],
) {
    let mut blocks = copy.blocks(&scalar.shape.blocks);
    let mut unneeded = Substitution::default();
    for &[load, store] in reloads.iter().filter(|it| slice.contains(&it[1])) {
        let stored = surgeon.function[copy.inst(store)].operands[0].clone();
        unneeded.insert(copy.inst(load), stored);
    }
    surgeon.substitute(&blocks, &unneeded);
    for unit in &spine.units {
        if let Unit::Fork {
            fork,
            branch,
            arms,
            join,
        } = unit
            && !slice.contains(branch)
        {
            let arms = copy.blocks(arms);
            surgeon.jump(copy.block(*fork), copy.block(*join));
            surgeon.remove_blocks(|block| arms.contains(&block));
            blocks.retain(|block| !arms.contains(block));
        }
    }
    let is_needed =
        |&inst: &InstId| slice.contains(&inst) || scalar.function[inst].op.is_terminator();
    let mut kept: FxHashSet<_> = scalar
        .insts()
        .filter(is_needed)
        .map(|it| copy.inst(it))
        .collect();
    kept.retain(|inst| !unneeded.contains_key(inst));
    surgeon.retain(&blocks, |inst| kept.contains(&inst));
}
