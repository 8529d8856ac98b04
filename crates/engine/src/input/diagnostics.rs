//! Faults and refusals as diagnostics.

use itertools::Itertools;

use super::places::LineIndex;
use crate::analysis::Blocker;
use crate::data::{Position, Range};
use crate::ir::{Function, InstId, Module, Span, Value};
use crate::parse::{ParseError, unoptimized_hint};
use crate::source::Words;
use crate::source::debug::c_line;
use crate::vplan::Remark;
use crate::wording::Terms;
use crate::{Diagnostic, Severity};

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity,
            message,
            range: None,
            c_line: None,
            ids: Vec::new(),
            remedy: None,
            command: None,
            is_assumption: false,
            kind: None,
            code_ranges: Vec::new(),
            consequences: Vec::new(),
            is_from_llvm: false,
        }
    }
}

impl From<ParseError> for Diagnostic {
    fn from(error: ParseError) -> Self {
        let start = Position {
            line: error.line,
            column: error.column,
        };
        let end = Position {
            column: start.column + error.text.chars().count() as u32,
            ..start
        };
        let (remedy, command) = error
            .remedy
            .map_or((None, None), |remedy| (Some(remedy.advice), remedy.command));
        Self {
            range: Some(Range { start, end }),
            remedy,
            command,
            ..Self::new(Severity::Error, error.message)
        }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.range {
            Some(Range { start, .. }) => {
                write!(f, "{}:{}: {}", start.line, start.column, self.message)
            }
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// A loop that diagnostics are about.
pub struct Context<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub index: &'a LineIndex<'a>,
    /// Where the request has the code that the function was compiled from.
    pub source: Option<Words<'a>>,
    /// The place of what is tied to no instruction.
    pub span: Span,
    pub c_line: Option<u32>,
}

impl Context<'_> {
    /// The blockers, and then the remarks. Those of unoptimized code are about its stack slots and not about the
    /// user's loop, so their one cause stands for them all.
    pub fn diagnostics(&self, blockers: &[Blocker], remarks: &[Remark]) -> Vec<Diagnostic> {
        if !blockers.is_empty()
            && let Some(hint) = unoptimized_hint(self.module, self.function)
        {
            return vec![Diagnostic {
                remedy: Some(hint.advice),
                command: hint.command,
                ..self.of_blocker(&Blocker::Unoptimized)
            }];
        }
        let blockers = blockers.iter().map(|blocker| self.of_blocker(blocker));
        let remarks = remarks.iter().map(|remark| self.of_remark(remark));
        blockers.chain(remarks).collect()
    }

    pub fn terms(&self) -> Terms<'_> {
        match &self.source {
            Some(words) => Terms::of_source(words),
            None => Terms::of_ir(self.function),
        }
    }

    fn of_blocker(&self, blocker: &Blocker) -> Diagnostic {
        let terms = self.terms();
        Diagnostic {
            kind: Some(blocker.kind().to_owned()),
            remedy: terms.advice(blocker).map(str::to_owned),
            consequences: terms.consequences(blocker),
            ..self.placed(Severity::Blocker, terms.blocker(blocker), blocker.insts())
        }
    }

    fn of_remark(&self, remark: &Remark) -> Diagnostic {
        let message = self.terms().remark(remark);
        Diagnostic {
            kind: Some(remark.kind().to_owned()),
            is_assumption: remark.is_assumption(),
            ..self.placed(Severity::Remark, message, remark.insts())
        }
    }

    /// Phis and branches stand for no expression. If there is nothing else, a phi is shown where it is used.
    fn code_ranges(&self, insts: &[InstId]) -> Vec<Range> {
        const MAX_RANGES: usize = 8;
        let Some(words) = &self.source else {
            return Vec::new();
        };
        let range = |&id: &InstId| {
            let inst = &self.function[id];
            words
                .range(id)
                .filter(|_| !inst.is_phi() && !inst.op.is_terminator())
        };
        let mut ranges = insts
            .iter()
            .filter_map(range)
            .unique()
            .take(MAX_RANGES)
            .collect_vec();
        if ranges.is_empty() {
            let phis = insts.iter().filter(|&&inst| self.function[inst].is_phi());
            let users = phis.flat_map(|&phi| words.users(&Value::Inst(phi)));
            let mut mentions = users.filter(|&&user| !self.function[user].is_phi());
            ranges.extend(mentions.find_map(|&user| words.range(user)));
        }
        ranges
    }

    fn placed(&self, severity: Severity, message: String, mut insts: Vec<InstId>) -> Diagnostic {
        // What canonical form added to a loop that was then declined may not be in the function.
        insts.retain(|&inst| self.function.insts.is_valid(inst));
        let range = insts
            .iter()
            .find_map(|&inst| self.index.place(self.function[inst].span));
        let line = insts
            .iter()
            .find_map(|&inst| c_line(self.module, self.function, inst));
        let code_ranges = self.code_ranges(&insts);
        Diagnostic {
            range: range.or(self.index.first_line(self.span)),
            c_line: code_ranges
                .first()
                .map(|it| it.start.line)
                .or(line)
                .or(self.c_line),
            code_ranges,
            ids: insts.into_iter().map(Into::into).collect(),
            ..Diagnostic::new(severity, message)
        }
    }
}
