//! Faults and refusals as diagnostics.

use super::places::LineIndex;
use crate::analysis::Blocker;
use crate::data::{Position, Range};
use crate::ir::{Function, Module, Span};
use crate::parse::{ParseError, unoptimized_hint};
use crate::source::debug::c_line;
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
    pub fn diagnostics<'b>(
        &self,
        blockers: impl IntoIterator<Item = &'b Blocker>,
        remarks: impl IntoIterator<Item = &'b Blocker>,
    ) -> Vec<Diagnostic> {
        let mut found: Vec<_> = blockers
            .into_iter()
            .map(|it| self.diagnostic(Severity::Blocker, it))
            .collect();
        if !found.is_empty()
            && let Some(hint) = unoptimized_hint(self.module, self.function)
        {
            let cause = Blocker::new("This function was compiled without optimization.")
                .remedy(hint.advice);
            return vec![Diagnostic {
                command: hint.command,
                ..self.diagnostic(Severity::Blocker, &cause)
            }];
        }
        found.extend(
            remarks
                .into_iter()
                .map(|it| self.diagnostic(Severity::Remark, it)),
        );
        found
    }

    fn diagnostic(&self, severity: Severity, blocker: &Blocker) -> Diagnostic {
        // What canonical form added to a loop that was then declined may not be in the function.
        let insts = || {
            blocker
                .insts
                .iter()
                .copied()
                .filter(|&inst| self.function.insts.is_valid(inst))
        };
        Diagnostic {
            range: insts()
                .find_map(|it| self.index.place(self.function[it].span))
                .or(self.index.first_line(self.span)),
            c_line: insts()
                .find_map(|inst| c_line(self.module, self.function, inst))
                .or(self.c_line),
            ids: insts().map(Into::into).collect(),
            remedy: blocker.remedy.clone(),
            is_assumption: blocker.is_assumption,
            ..Diagnostic::new(severity, &blocker.message)
        }
    }
}
