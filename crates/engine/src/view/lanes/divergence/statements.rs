//! Finds the statements of the source in the scalar loop.
//!
//! A statement is the instructions of one block that have one line. Two in a row that have the same line are one, if
//! every lane that runs the first runs the second: `x = c ? a : b` has a block before its branch and one after.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::CanonicalLoop;
use crate::interp::Subject;
use crate::ir::{BlockId, InstId};
use crate::order::Order;
use crate::source::debug::{c_column, c_line, loop_c_line};

#[derive(Clone, Debug)]
pub struct Statement {
    pub block: BlockId,
    /// Where it ends. The same lanes run that.
    pub last_block: BlockId,
    pub insts: Vec<InstId>,
    /// `None` for a whole block, where there are no line tables.
    pub line: Option<u32>,
    /// The least of its instructions'.
    pub column: Option<u32>,
    /// It is the test or the step of an inner loop, whose rounds stand for it.
    pub steers_rounds: bool,
}

/// In the order in which the vector loop runs them.
pub fn find(subject: Subject) -> Vec<Statement> {
    let Subject {
        function, shape, ..
    } = subject;
    let mut statements = shape
        .blocks
        .iter()
        .flat_map(|&block| of_block(subject, block))
        .collect_vec();
    if statements.is_empty() {
        let does_work = |&&block: &&BlockId| {
            function[block]
                .insts
                .iter()
                .any(|&inst| does_work(subject, inst))
        };
        return shape
            .blocks
            .iter()
            .filter(does_work)
            .map(|&block| Statement::new(block, None))
            .collect();
    }
    statements.extend(jumps(subject, &statements));

    // Compilers move a loop's test and step to its end, and people look for them at its head.
    let own_line = line_of(subject, shape);
    statements
        .retain(|it| it.line != own_line || it.block != shape.latch || it.block == shape.header);
    let head = Statement {
        insts: function.phis(shape.header).collect(),
        ..Statement::new(shape.header, own_line)
    };
    statements.insert(0, head);
    for inner in &shape.inner {
        head_inner_loop(subject, inner, &mut statements);
    }

    let flow = Flow::new(subject);
    statements.retain(|it| it.line.is_some());
    statements.order_by_key(|it| (flow.positions[&it.block], it.line));
    statements.dedup_by(|next, kept| {
        let are_one = next.line == kept.line && flow.go_together(kept.last_block, next.block);
        if are_one {
            kept.last_block = next.block;
            kept.insts.append(&mut next.insts);
        }
        are_one
    });
    statements
}

impl Statement {
    fn new(block: BlockId, line: Option<u32>) -> Self {
        Self {
            block,
            last_block: block,
            insts: Vec::new(),
            line,
            column: None,
            steers_rounds: false,
        }
    }
}

/// A phi and a plain jump stand for nothing that the user wrote on their line.
fn does_work(Subject { function, .. }: Subject, inst: InstId) -> bool {
    let inst = &function[inst];
    let is_jump = inst.op.is_terminator() && inst.blocks.len() == 1;
    !inst.is_phi() && !is_jump
}

fn of_block(subject: Subject, block: BlockId) -> Vec<Statement> {
    let Subject {
        module, function, ..
    } = subject;
    let mut lines = BTreeMap::<u32, Vec<InstId>>::new();
    for &inst in function[block]
        .insts
        .iter()
        .filter(|&&inst| does_work(subject, inst))
    {
        if let Some(line) = c_line(module, function, inst) {
            lines.entry(line).or_default().push(inst);
        }
    }
    let statement = |(line, insts): (u32, Vec<InstId>)| Statement {
        column: insts
            .iter()
            .filter_map(|&inst| c_column(module, function, inst))
            .min(),
        insts,
        ..Statement::new(block, Some(line))
    };
    lines.into_iter().map(statement).collect()
}

/// An arm that is nothing but a jump, on a line of its own, as a `continue` is.
fn jumps(subject: Subject, others: &[Statement]) -> Vec<Statement> {
    let Subject {
        module,
        function,
        shape,
    } = subject;
    let taken: rustc_hash::FxHashSet<_> = others.iter().map(|it| it.line).collect();
    let jump = |&block: &BlockId| {
        let &[only] = &function[block].insts[..] else {
            return None;
        };
        let line = c_line(module, function, only);
        (line.is_some() && !taken.contains(&line)).then(|| Statement::new(block, line))
    };
    let forks = shape.blocks.iter().map(|&block| function.successors(block));
    let arms: rustc_hash::FxHashSet<_> = forks.filter(|arms| arms.len() > 1).flatten().collect();
    shape
        .blocks
        .iter()
        .filter(|block| arms.contains(block))
        .filter_map(jump)
        .collect()
}

fn line_of(
    Subject {
        module, function, ..
    }: Subject,
    shape: &CanonicalLoop,
) -> Option<u32> {
    loop_c_line(module, function, shape.header, &shape.blocks)
}

/// Gives the loop's own line one statement before its rounds, and marks those that it has within them.
fn head_inner_loop(subject: Subject, inner: &CanonicalLoop, statements: &mut Vec<Statement>) {
    let line = line_of(subject, inner);
    let is_inside = |statement: &Statement| inner.blocks.contains(&statement.block);
    let has_body = statements.iter().any(|it| is_inside(it) && it.line != line);
    if has_body {
        for statement in statements
            .iter_mut()
            .filter(|it| it.line == line && is_inside(it))
        {
            statement.steers_rounds = true;
        }
        if !statements
            .iter()
            .any(|it| it.line == line && !is_inside(it))
        {
            statements.push(Statement::new(inner.preheader, line));
        }
    }
    for deeper in &inner.inner {
        head_inner_loop(subject, deeper, statements);
    }
}

/// The edges of the loop, between positions in the order of its blocks.
struct Flow {
    positions: FxHashMap<BlockId, usize>,
    predecessors: Vec<Vec<usize>>,
    /// What lies outside the loop is past its last block.
    successors: Vec<Vec<usize>>,
}

impl Flow {
    fn new(
        Subject {
            function, shape, ..
        }: Subject,
    ) -> Self {
        let count = shape.blocks.len();
        let positions: FxHashMap<_, _> = shape.blocks.iter().copied().zip(0..).collect();
        let mut predecessors = vec![Vec::new(); count + 1];
        let mut successors = vec![Vec::new(); count];
        for (from, &block) in shape.blocks.iter().enumerate() {
            for successor in function.successors(block) {
                let to = positions.get(successor).copied().unwrap_or(count);
                predecessors[to].push(from);
                successors[from].push(to);
            }
        }
        Self {
            positions,
            predecessors,
            successors,
        }
    }

    /// Whether the same lanes run both blocks: none enters or leaves the stretch between them.
    fn go_together(&self, first: BlockId, second: BlockId) -> bool {
        let stretch = self.positions[&first]..=self.positions[&second];
        let stays_within = |ends: &Vec<usize>| ends.iter().all(|end| stretch.contains(end));
        let is_never_left = self.successors[*stretch.start()..*stretch.end()]
            .iter()
            .all(stays_within);
        let is_never_entered = self.predecessors[stretch.start() + 1..=*stretch.end()]
            .iter()
            .all(stays_within);
        is_never_left && is_never_entered
    }
}
