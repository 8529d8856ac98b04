//! What a block is in the user's code. Clang names blocks after their statements; without that, the shape of the
//! control flow says a little.

use std::fmt;

use super::Words;
use super::debug::{block_c_line, c_line};
use crate::ir::{BlockId, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockTitle {
    /// Such as `then` or `after the if`.
    pub role: &'static str,
    pub line: Option<u32>,
    /// The line is that of the statement that the role speaks of, and not the block's own.
    is_relative: bool,
}

impl fmt::Display for BlockTitle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.line, self.is_relative) {
            (Some(line), true) => write!(f, "{} of line {line}", self.role),
            (Some(line), false) => write!(f, "{}, line {line}", self.role),
            (None, _) => f.write_str(self.role),
        }
    }
}

pub(super) fn title(words: &Words, block: BlockId) -> BlockTitle {
    let Words {
        module, function, ..
    } = *words;
    let line_of_branch = |block| c_line(module, function, function.terminator(block));
    let role =
        named_role(function[block].name.as_str()).unwrap_or_else(|| structural_role(words, block));
    let line = match role.split(' ').next() {
        Some("start") => None,
        Some("before") => line_of_branch(block),
        Some("after" | "leaving") => opening_branch(words, block).and_then(line_of_branch),
        _ => block_c_line(module, function, block)
            .or_else(|| line_of_branch(words.dominators.idom(block)?)),
    };
    BlockTitle {
        role,
        line,
        is_relative: role.contains(" the "),
    }
}

/// The nearest block above that branches.
fn opening_branch(words: &Words, block: BlockId) -> Option<BlockId> {
    const MAX_DEPTH: usize = 8;
    let above = std::iter::successors(words.dominators.idom(block), |&it| {
        words.dominators.idom(it)
    });
    above
        .take(MAX_DEPTH)
        .find(|&it| words.function.successors(it).len() > 1)
}

fn named_role(name: &str) -> Option<&'static str> {
    let parts: Vec<_> = name
        .split('.')
        .map(|part| part.trim_end_matches(|it: char| it.is_ascii_digit()))
        .collect();
    let is_loop = matches!(parts[0], "for" | "while" | "do" | "omp");
    Some(match parts.as_slice() {
        [.., "ph" | "preheader"] => "before the loop",
        [.., "backedge"] => "next iteration",
        [.., "loopexit"] => "leaving the loop",
        [.., last] if last.ends_with("_crit_edge") => return None,
        ["entry" | "start"] => "start",
        ["if", "then", ..] | ["cond", "true", ..] => "then",
        ["if", "else", ..] | ["cond", "false", ..] => "else",
        ["if", "end", ..] => "after the if",
        ["cond", "end", ..] => "after the ?:",
        ["land", "end", ..] => "after the &&",
        ["lor", "end", ..] => "after the ||",
        ["land", ..] => "right of &&",
        ["lor", ..] => "right of ||",
        ["sw", "bb", ..] => "case",
        ["sw", "default", ..] => "default",
        ["sw", "epilog", ..] => "after the switch",
        [_, "end", ..] | [_, "cond", "cleanup", ..] if is_loop => "after the loop",
        [_, "cond", ..] if is_loop => "loop test",
        [_, "inc", ..] if is_loop => "loop step",
        [_, "body", ..] if is_loop => "loop body",
        ["panic", ..] => "panic",
        _ => return None,
    })
}

fn structural_role(words: &Words, block: BlockId) -> &'static str {
    let function = words.function;
    let repeats = |from: BlockId| {
        function
            .successors(from)
            .iter()
            .any(|&to| words.dominators.dominates(to, from))
    };
    let predecessors = words.cfg.predecessors(block);
    match predecessors {
        [] => "start",
        _ if predecessors
            .iter()
            .any(|&from| words.dominators.dominates(block, from)) =>
        {
            "loop body"
        }
        &[from] if repeats(from) => "leaving the loop",
        _ if function[function.terminator(block)].op == Op::Ret => "return",
        &[from] if function.successors(from).len() > 1 => "branch",
        [_] => "next",
        _ => "join",
    }
}
