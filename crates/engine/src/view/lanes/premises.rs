//! The data that decides which lanes are on, for someone who is to work that out.
//!
//! The loop's conditions are followed back to what cannot be computed from the rest: what an iteration loads, what it
//! is handed by the one before, and what is fixed before the loop.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::data::{Premise, Premises};
use super::memory::contents;
use crate::check::terms::Terms;
use crate::interp::{Actor, Snapshot, Subject, World, parameter_name, show};
use crate::ir::{InstId, Op, Type, Value};
use crate::vplan::Plan;

/// How many of the cells that one lane loads in an inner loop are listed.
const MAX_CELLS: usize = 32;

pub struct Evidence<'a> {
    pub subject: Subject<'a>,
    pub plan: &'a Plan,
    pub world: &'a World,
    /// Of the iteration on show.
    pub vector: &'a Snapshot,
    pub lanes: u32,
    /// Of the scalar iterations that it covers.
    pub scalars: Vec<Snapshot>,
}

#[derive(Default)]
struct Roots {
    arguments: BTreeSet<usize>,
    insts: BTreeSet<InstId>,
}

pub fn find(evidence: &Evidence) -> Premises {
    let Evidence { subject, world, .. } = evidence;
    let function = subject.function;
    let terms = Terms::new(evidence.plan, function);
    let in_loop = subject
        .shape
        .blocks
        .iter()
        .flat_map(|&block| &function[block].insts)
        .copied()
        .collect_vec();
    let roots = roots(*subject, &in_loop);

    let argument = |&index: &usize| {
        let value = show(
            &function.parameters[index].ty,
            &world.arguments[index],
            &world.memory,
        );
        (parameter_name(function, index), value)
    };
    let invariant = |&inst: &InstId| {
        let start = evidence.scalars.first()?.start.as_ref()?;
        Some((
            terms.of_inst(inst).text,
            show(&function[inst].ty, &start.values[inst], &start.memory),
        ))
    };
    let invariants = roots
        .insts
        .iter()
        .filter(|inst| !in_loop.contains(inst))
        .filter_map(invariant);
    let premise = |&inst: &InstId| Premise {
        term: terms.of_inst(inst).text,
        is_carried: function[inst].is_phi(),
        lanes: (0..evidence.lanes)
            .map(|lane| evidence.in_lane(inst, lane))
            .collect(),
    };
    Premises {
        fixed: roots
            .arguments
            .iter()
            .map(argument)
            .chain(invariants)
            .unique()
            .collect(),
        varying: in_loop
            .iter()
            .filter(|inst| roots.insts.contains(inst))
            .map(premise)
            .unique()
            .collect(),
    }
}

fn roots(
    Subject {
        function, shape, ..
    }: Subject,
    in_loop: &[InstId],
) -> Roots {
    let members: BTreeSet<_> = in_loop.iter().copied().collect();
    let is_root = |id: InstId| match &function[id].op {
        Op::Load(_) => true,
        Op::Phi => !members.contains(&id) || function[shape.header].insts.contains(&id),
        op @ Op::Call(_) => op.intrinsic().is_none(),
        _ => false,
    };
    let decides = |&id: &InstId| function[id].op.is_terminator() || function[id].ty == Type::BOOL;
    let mut pending = in_loop.iter().copied().filter(decides).collect_vec();
    let mut seen = BTreeSet::from_iter(pending.clone());
    let mut roots = Roots::default();
    while let Some(id) = pending.pop() {
        if is_root(id) {
            roots.insts.insert(id);
            continue;
        }
        for operand in &function[id].operands {
            match *operand {
                Value::Arg(index) => roots.arguments.extend([index as usize]),
                Value::Inst(inst) if seen.insert(inst) => pending.push(inst),
                _ => {}
            }
        }
    }
    roots
}

impl Evidence<'_> {
    fn in_lane(&self, inst: InstId, lane: u32) -> Option<String> {
        let scalar = self.scalars.get(lane as usize)?;
        let memory = &scalar.start.as_ref()?.memory;
        let ty = &self.subject.function[inst].ty;
        let own = scalar
            .touches
            .iter()
            .filter(|touch| touch.site.actor == Some(Actor::Inst(inst)));
        let addresses = own.map(|touch| touch.address).unique().collect_vec();
        if addresses.len() > 1 {
            let cells = addresses
                .iter()
                .filter_map(|&address| contents(memory, address, ty));
            let more = (addresses.len() > MAX_CELLS).then(|| "…".to_owned());
            return Some(cells.take(MAX_CELLS).chain(more).join(", "));
        }
        match scalar.values.get(&Actor::Inst(inst)) {
            Some(value) => Some(show(ty, value.first()?.as_ref()?, memory)),
            // A gap would give away that the lane does not get as far as this load.
            None => contents(memory, self.passed_over(inst, lane)?, ty),
        }
    }

    /// The address that a load would have in a lane which is off.
    fn passed_over(&self, load: InstId, lane: u32) -> Option<u64> {
        let is_its = |actor| matches!(actor, Some(Actor::Recipe(recipe)) if self.plan[recipe].source == Some(load));
        let mut touches = self.vector.touches.iter();
        touches
            .find(|touch| is_its(touch.site.actor) && touch.site.lane == Some(lane))
            .map(|touch| touch.address)
    }
}
