//! Nests the blocks of the loop as `if`s and loops, without a `goto`.
//!
//! A block with one way in stands where that way leaves. One with several stands after the block that dominates it.
//! If a path may pass it by, the ways in set a flag:
//!
//! ```text
//!   a                 join1 = false;
//!  / \                if (x < 0) join1 = true;
//! |   b         =>    else if (x > max) join1 = true;
//!  \ / \              if (join1) { c }
//!   c   |             d
//!    \ /
//!     d
//! ```

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::statement::{BREAK, Statement};
use super::{Writer, comment};
use crate::ir::Op;
use crate::source::{Binding, Phrase};
use crate::vplan::{BlockId, Kind};

/// Nesting deeper than this would be unreadable, and takes stack.
const MAX_DEPTH: usize = 40;

/// Blocks go by their positions in the plan's order, in which each loop is a range.
struct Flow<'a> {
    writer: &'a Writer<'a>,
    blocks: Vec<BlockId>,
    positions: FxHashMap<BlockId, usize>,
    /// By a loop's header.
    latches: FxHashMap<usize, usize>,
    /// The blocks that stand after a block, or after the loop that it is the header of.
    followers: FxHashMap<Place, Vec<usize>>,
    /// The number of each block that needs a flag.
    flags: FxHashMap<usize, usize>,
    standing_apart: FxHashSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    AfterBlock(usize),
    AfterLoop(usize),
}

/// The innermost loop around what is being written.
#[derive(Clone, Copy)]
struct Scope {
    header: usize,
    latch: usize,
    depth: usize,
}

impl Scope {
    fn deeper(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

pub fn nest(writer: &Writer) -> Vec<Statement> {
    let blocks = writer.plan.loop_blocks();
    let mut flow = Flow {
        writer,
        positions: blocks.iter().copied().zip(0..).collect(),
        blocks,
        latches: FxHashMap::default(),
        followers: FxHashMap::default(),
        flags: FxHashMap::default(),
        standing_apart: FxHashSet::default(),
    };
    for from in 0..flow.blocks.len() {
        let headers = flow.targets(from).filter(|&to| to <= from).collect_vec();
        flow.latches
            .extend(headers.into_iter().map(|header| (header, from)));
    }
    flow.place_joins();
    vec![flow.repeat(0, 0)]
}

impl Flow<'_> {
    /// Those in the loop.
    fn targets(&self, from: usize) -> impl Iterator<Item = usize> + '_ {
        let successors = &self.writer.plan[self.blocks[from]].successors;
        successors
            .iter()
            .filter_map(|to| self.positions.get(to).copied())
    }

    fn place_joins(&mut self) {
        let count = self.blocks.len();
        let mut dominators = vec![0; count];
        // The headers of the loops around each block, the outermost first.
        let mut around: Vec<Vec<usize>> = Vec::new();
        for block in 0..count {
            let mut headers = around.last().cloned().unwrap_or_default();
            headers.retain(|header| self.latches[header] >= block);
            let predecessors = &self.writer.plan[self.blocks[block]].predecessors;
            let ways_in = predecessors
                .iter()
                .filter_map(|it| self.positions.get(it).copied())
                .filter(|&it| it < block)
                .collect_vec();
            let common = |mut a: usize, mut b: usize| {
                while a != b {
                    (a, b) = (dominators[a.max(b)], a.min(b));
                }
                a
            };
            if let Some(dominator) = ways_in.iter().copied().reduce(common) {
                dominators[block] = dominator;
                let left = around[dominator]
                    .iter()
                    .find(|header| !headers.contains(header));
                let place = left.map_or(Place::AfterBlock(dominator), |&header| {
                    Place::AfterLoop(header)
                });
                if ways_in.len() > 1 || left.is_some() {
                    self.followers.entry(place).or_default().push(block);
                    self.standing_apart.insert(block);
                    if self.may_pass_by(left.copied().unwrap_or(dominator), block, headers.last()) {
                        self.flags.insert(block, self.flags.len() + 1);
                    }
                }
            }
            headers.extend(self.latches.contains_key(&block).then_some(block));
            around.push(headers);
        }
    }

    /// Whether a path from `start` gets past `block` without leaving the loop at `header` by a `break`.
    fn may_pass_by(&self, start: usize, block: usize, header: Option<&usize>) -> bool {
        let end = header.map_or(usize::MAX, |header| self.latches[header]);
        let mut reached = FxHashSet::from_iter([start]);
        for from in start..block {
            if reached.contains(&from) {
                reached.extend(self.targets(from));
            }
        }
        // A `break` leaves only the innermost loop, so a path from a loop further in goes on.
        let is_from_inner = self
            .latches
            .keys()
            .any(|inner| (start..block).contains(inner) && Some(inner) != header);
        reached
            .iter()
            .any(|&to| to > block && (to <= end || is_from_inner))
    }

    fn flag(&self, block: usize) -> Option<String> {
        let name = format!("join{}", self.flags.get(&block)?);
        Some(self.writer.source.words.unused_name(name))
    }

    /// The loop with this header, without what follows it.
    fn repeat(&self, header: usize, depth: usize) -> Statement {
        let writer = self.writer;
        let latch = self.latches.get(&header).copied().unwrap_or(header);
        let mut body = self.sequence(
            header,
            Scope {
                header,
                latch,
                depth,
            }
            .deeper(),
        );
        let [from, to] = [latch, header].map(|it| self.blocks[it]);
        let copies = writer.copies(from, to);
        if let Some((id, head)) = writer.counted_loop().filter(|_| header == 0) {
            body.extend(copies);
            return Statement::Compound(Some(id), vec![(head, body)]);
        }
        let successors = &writer.plan[from].successors;
        if let Some(branch) = writer.plan.terminator(from) {
            let back = successors.iter().position(|&it| it == to);
            let scope = Scope {
                header,
                latch,
                depth,
            };
            let leaving = successors
                .iter()
                .find(|&&it| it != to)
                .map(|&it| self.way(latch, it, scope))
                .unwrap_or_default();
            let id = Some(branch.into());
            if writer.plan[branch].op() == Some(&Op::Switch) {
                body.extend(self.switch(latch, scope));
            } else if copies.is_empty() && leaving.len() == 1 {
                return Statement::DoWhile(id, body, self.test(latch, back == Some(0)));
            } else {
                body.push(Statement::Compound(
                    id,
                    vec![(headed("if", self.test(latch, back != Some(0))), leaving)],
                ));
            }
        }
        body.extend(copies);
        Statement::Compound(None, vec![(Phrase::plain("for (;;)"), body)])
    }

    /// A block, and all that it dominates in its loop. The branch of the latch is left to [`Self::repeat`].
    fn sequence(&self, first: usize, scope: Scope) -> Vec<Statement> {
        if scope.depth > MAX_DEPTH {
            return vec![Statement::Simple(
                None,
                comment("The rest is nested too deeply to be shown.".to_owned()),
            )];
        }
        let mut statements = Vec::new();
        // A stack of what is still to be written at this depth, so that a long loop takes no recursion.
        let mut pending = vec![(first, false)];
        while let Some((block, is_guarded)) = pending.pop() {
            if is_guarded && let Some(flag) = self.flag(block) {
                let body = self.sequence(block, scope.deeper());
                statements.push(Statement::Compound(
                    None,
                    vec![(headed("if", Phrase::plain(flag)), body)],
                ));
                continue;
            }
            let is_inner_loop = block != scope.header && self.latches.contains_key(&block);
            let place = if is_inner_loop {
                Place::AfterLoop(block)
            } else {
                Place::AfterBlock(block)
            };
            let followers = self.followers.get(&place).map_or(&[][..], Vec::as_slice);
            pending.extend(followers.iter().rev().map(|&it| (it, true)));
            let cleared = followers
                .iter()
                .filter_map(|&it| self.flag(it))
                .map(|flag| Statement::plain(format!("{flag} = false;")));
            if is_inner_loop {
                statements.extend(cleared);
                statements.push(self.repeat(block, scope.depth));
                statements.extend(self.leaving_further(block, scope));
                continue;
            }
            statements.extend(self.writer.body(self.blocks[block]));
            statements.extend(cleared);
            match self.writer.plan[self.blocks[block]].successors[..] {
                _ if block == scope.latch => {}
                [next] if self.is_inline(next, scope) => {
                    statements.extend(self.writer.copies(self.blocks[block], next));
                    pending.push((self.positions[&next], false));
                }
                [next] => statements.extend(self.way(block, next, scope)),
                _ => statements.extend(self.branch(block, scope)),
            }
        }
        statements
    }

    /// After an inner loop: the lanes that are leaving this loop too.
    fn leaving_further(&self, inner: usize, scope: Scope) -> Option<Statement> {
        let successors = (inner..=self.latches[&inner])
            .flat_map(|it| &self.writer.plan[self.blocks[it]].successors);
        let mut targets = successors.map(|to| self.positions.get(to));
        let note = "An exit above leaves this loop too.";
        targets
            .any(|to| to.is_none_or(|&to| to > scope.latch))
            .then(|| Statement::Simple(None, comment(note.to_owned())))
    }

    fn is_inline(&self, to: BlockId, scope: Scope) -> bool {
        let is_ahead = |to: &&usize| (scope.header + 1..=scope.latch).contains(*to);
        self.positions
            .get(&to)
            .filter(is_ahead)
            .is_some_and(|to| !self.standing_apart.contains(to))
    }

    /// What happens on an edge, with its target if that has no other way in.
    fn way(&self, from: usize, to: BlockId, scope: Scope) -> Vec<Statement> {
        let Some(&target) = self.positions.get(&to) else {
            return vec![Statement::plain(BREAK)];
        };
        if target <= from {
            return Vec::new();
        }
        let mut statements = self.writer.copies(self.blocks[from], to);
        if self.is_inline(to, scope) {
            statements.extend(self.sequence(target, scope.deeper()));
        }
        statements.extend(
            self.flag(target)
                .map(|flag| Statement::plain(format!("{flag} = true;"))),
        );
        statements.extend((target > scope.latch).then(|| Statement::plain(BREAK)));
        statements
    }

    fn branch(&self, block: usize, scope: Scope) -> Vec<Statement> {
        let plan = self.writer.plan;
        let own = self.blocks[block];
        let (Some(branch), &[yes, no]) = (plan.terminator(own), &plan[own].successors[..]) else {
            return self.switch(block, scope);
        };
        if plan[branch].op() == Some(&Op::Switch) {
            return self.switch(block, scope);
        }
        let ways = [
            (true, self.way(block, yes, scope)),
            (false, self.way(block, no, scope)),
        ];
        let mut ways = ways
            .into_iter()
            .filter(|(_, statements)| !statements.is_empty())
            .collect_vec();
        if self.writer.source.is_swapped(own) {
            ways.reverse();
        }
        // A way out needs no `else`.
        let leaves = |statements: &[Statement]| statements.last().is_some_and(Statement::is_break);
        let exit = ways.iter().position(|(_, statements)| leaves(statements));
        let rest = match exit {
            Some(exit) if ways.len() == 2 => ways.remove(1 - exit).1,
            _ => Vec::new(),
        };
        let clause = |(position, (holds, statements))| match position {
            0 => (headed("if", self.test(block, holds)), statements),
            _ => (Phrase::plain("else"), statements),
        };
        let clauses = ways.into_iter().enumerate().map(clause).collect_vec();
        let statement =
            (!clauses.is_empty()).then(|| Statement::Compound(Some(branch.into()), clauses));
        match (&plan[branch].kind, statement) {
            (Kind::BranchOnMask, Some(statement)) => {
                vec![Statement::Compound(
                    None,
                    vec![(Phrase::plain("for (each lane)"), vec![statement])],
                )]
            }
            (_, statement) => statement.into_iter().chain(rest).collect(),
        }
    }

    /// As a chain of `if`s, in which `break` still means the loop.
    fn switch(&self, block: usize, scope: Scope) -> Vec<Statement> {
        let Writer { plan, source, .. } = *self.writer;
        let own = self.blocks[block];
        let (Some(branch), [default, targets @ ..]) =
            (plan.terminator(own), &plan[own].successors[..])
        else {
            return Vec::new();
        };
        let operands = &plan[branch].operands;
        let mut tests = indexmap::IndexMap::<BlockId, Vec<Phrase>>::new();
        for (&to, &case) in targets
            .iter()
            .zip(&operands[1..])
            .filter(|(to, _)| *to != default)
        {
            tests
                .entry(to)
                .or_default()
                .push(source.spell(operands[0]).infix(
                    "==",
                    Binding::Comparison,
                    source.spell(case),
                ));
        }
        if tests.is_empty() {
            return self.way(block, *default, scope);
        }
        let clause = |(position, (to, tests)): (usize, (BlockId, Vec<Phrase>))| {
            let test = tests
                .into_iter()
                .reduce(|all, test| all.infix("||", Binding::Or, test));
            (
                headed(
                    if position == 0 { "if" } else { "else if" },
                    test.unwrap_or_default(),
                ),
                self.way(block, to, scope),
            )
        };
        let mut clauses = tests.into_iter().enumerate().map(clause).collect_vec();
        let otherwise = self.way(block, *default, scope);
        clauses.extend((!otherwise.is_empty()).then(|| (Phrase::plain("else"), otherwise)));
        vec![Statement::Compound(Some(branch.into()), clauses)]
    }

    /// The condition of a block's branch, or its negation.
    fn test(&self, block: usize, holds: bool) -> Phrase {
        let source = self.writer.source;
        let Some(branch) = self.writer.plan.terminator(self.blocks[block]) else {
            return Phrase::number(holds);
        };
        let condition = source.condition(branch);
        if holds {
            source.words.spell(&condition)
        } else {
            source.words.spell_negation(&condition)
        }
    }
}

fn headed(keyword: &str, condition: Phrase) -> Phrase {
    Phrase::plain(keyword).text(" (").then(condition).text(")")
}
