//! The dependence graph between a loop's statements, and its cycles.
//!
//! A statement is a store, or a value that is used after the loop, with all that it is computed from. There is an edge
//! from one to another if the first touches memory that the second touches later, and one of them writes it.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::patient::only_exit;
use crate::analysis::{Carried, ScalarLoop, Tie, evolve, survey};
use crate::ir::{InstId, Op, Value};
use crate::steps::stage::Nest;
use crate::surgery::{Spine, Unit};
use crate::vplan::{Entity, Log};

/// The graph is closed in cubic time.
const MAX_STATEMENTS: usize = 32;

pub struct Statement {
    pub root: InstId,
    pub slice: FxHashSet<InstId>,
}

pub struct StatementGraph {
    pub spine: Spine,
    pub statements: Vec<Statement>,
    pub ties: Vec<Tie>,
    /// By statement: whether a path of edges leads from it to each of them.
    pub precedes: Vec<Vec<bool>>,
}

impl StatementGraph {
    pub fn of(scalar: &ScalarLoop) -> Option<Self> {
        let function = scalar.function;
        let spine = Spine::of(scalar)?;
        let ties = survey(scalar, &[])?.ties;
        let exit = only_exit(scalar.shape)?;
        let stores = scalar
            .insts()
            .filter(|&it| matches!(function[it].op, Op::Store(_)));
        let results = function
            .phis(exit)
            .filter_map(|phi| function[phi].operands[0].as_inst());
        let roots = stores
            .chain(results.filter(|&it| scalar.contains(it)))
            .unique();
        let roots = Some(roots.collect_vec()).filter(|it| it.len() <= MAX_STATEMENTS)?;
        let statement = |root| Statement {
            root,
            slice: slice(scalar, &spine, root),
        };
        let statements = roots.into_iter().map(statement).collect_vec();

        let count = statements.len();
        let mut precedes = vec![vec![false; count]; count];
        for tie in &ties {
            let having = |inst| {
                statements
                    .iter()
                    .positions(move |it| it.slice.contains(&inst))
            };
            for (from, to) in iproduct!(having(tie.source), having(tie.sink).collect_vec()) {
                precedes[from][to] = true;
            }
        }
        for (via, from, to) in iproduct!(0..count, 0..count, 0..count) {
            precedes[from][to] |= precedes[from][via] && precedes[via][to];
        }
        Some(Self {
            spine,
            statements,
            ties,
            precedes,
        })
    }

    /// The statements that lie on cycles together, and each other one by itself.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let all = || 0..self.statements.len();
        let is_together = |a: usize, b: usize| a == b || self.precedes[a][b] && self.precedes[b][a];
        let component = |a| all().filter(|&b| is_together(a, b)).collect_vec();
        all().map(component).unique().collect()
    }

    pub fn slice_of(&self, members: &[usize]) -> FxHashSet<InstId> {
        let slices = members.iter().map(|&it| &self.statements[it].slice);
        slices.flatten().copied().collect()
    }

    pub fn entities(&self, members: &[usize]) -> Vec<Entity> {
        members
            .iter()
            .map(|&it| self.statements[it].root.into())
            .collect()
    }
}

/// `root` and all that it needs: operands, the branches around them, and the test that ends the loop.
fn slice(scalar: &ScalarLoop, spine: &Spine, root: InstId) -> FxHashSet<InstId> {
    let function = scalar.function;
    let mut slice = FxHashSet::default();
    let mut pending = vec![root, function.terminator(scalar.shape.latch)];
    while let Some(inst) = pending.pop() {
        if !scalar.contains(inst) || !slice.insert(inst) {
            continue;
        }
        pending.extend(function[inst].operands.iter().filter_map(Value::as_inst));
        if let Some(Unit::Fork { branch, arms, .. }) =
            spine.unit_of.get(&inst).map(|&unit| &spine.units[unit])
        {
            pending.push(*branch);
            pending.extend(arms.iter().map(|&arm| function.terminator(arm)));
        }
    }
    slice
}

/// For each reason why iterations have to wait for each other, the instructions that it takes.
pub fn obstacles(scalar: &ScalarLoop) -> Vec<Vec<InstId>> {
    let evolution = evolve(scalar, &FxHashSet::default());
    let carried = Carried::classify(scalar, &evolution.inductions);
    let through_memory = evolution.memory.blockers.iter().map(|it| it.insts());
    let is_phi = |&inst: &InstId| scalar.is_header_phi(inst);
    let phis = carried
        .blockers
        .iter()
        .flat_map(|it| it.insts())
        .filter(is_phi);
    through_memory.chain(phis.map(|phi| vec![phi])).collect()
}

/// `{0}, {1} and {2}`
pub fn listed(count: usize) -> String {
    let others = (0..count - 1).map(|slot| format!("{{{slot}}}")).join(", ");
    let and = if count > 1 { " and " } else { "" };
    format!("{others}{and}{{{}}}", count - 1)
}

/// Changes nothing: it tells what the next steps start from.
pub fn describe_graph(nest: &Nest, log: &mut Log) {
    let Some(graph) = StatementGraph::of(&nest.scalar()) else {
        return;
    };
    for tie in graph.ties.iter().take(MAX_STATEMENTS) {
        let text = match tie.distance {
            Some(0) => continue,
            Some(1) => "{1} has to wait for {0} of the iteration before.".to_owned(),
            Some(distance) => {
                format!("{{1}} has to wait for {{0}} of {distance} iterations before.")
            }
            None if tie.source < tie.sink => {
                "{0} and {1} may meet, for all that is known.".to_owned()
            }
            None => continue,
        };
        log.note(&[tie.source.into(), tie.sink.into()], text);
    }
    let scalar = nest.scalar();
    let inductions = evolve(&scalar, &FxHashSet::default()).inductions;
    for phi in nest.function.phis(nest.header) {
        if let Some(next) = scalar.next(phi).as_inst()
            && inductions.iter().all(|induction| induction.phi != phi)
        {
            log.note(
                &[phi.into(), next.into()],
                "{0} takes {1} to the next iteration.",
            );
        }
    }
    let mut cycles = graph.components();
    cycles.retain(|members| members.len() > 1);
    for members in &cycles {
        log.note(
            &graph.entities(members),
            format_args!("The statements of {} form a cycle.", listed(members.len())),
        );
    }
    if cycles.is_empty() {
        log.note(&[], "No cycle joins one statement to another.");
    }
}
