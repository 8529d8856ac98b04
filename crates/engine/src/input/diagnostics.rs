//! Faults and refusals as diagnostics.

use super::places::LineIndex;
use crate::analysis::Blocker;
use crate::data::{Position, Range};
use crate::ir::{Function, InstId, Module, Span};
use crate::parse::{ParseError, unoptimized_hint};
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
        Terms::of_ir(self.function)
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

    fn placed(&self, severity: Severity, message: String, mut insts: Vec<InstId>) -> Diagnostic {
        // What canonical form added to a loop that was then declined may not be in the function.
        insts.retain(|&inst| self.function.insts.is_valid(inst));
        let range = insts
            .iter()
            .find_map(|&inst| self.index.place(self.function[inst].span));
        let line = insts
            .iter()
            .find_map(|&inst| c_line(self.module, self.function, inst));
        Diagnostic {
            range: range.or(self.index.first_line(self.span)),
            c_line: line.or(self.c_line),
            ids: insts.into_iter().map(Into::into).collect(),
            ..Diagnostic::new(severity, message)
        }
    }
}
