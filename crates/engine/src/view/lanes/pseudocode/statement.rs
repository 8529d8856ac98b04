//! Nested statements, and their lines.

use crate::Id;
use crate::data::{Line, TokenKind};
use crate::source::Phrase;

pub const BREAK: &str = "break;";

pub enum Statement {
    Simple(Option<Id>, Phrase),
    /// `where (m) { ... }`
    Masked(Phrase, Vec<Statement>),
    /// `if (c) { ... } else if (d) { ... } else { ... }`, without the braces. It may also be a loop.
    Compound(Option<Id>, Vec<(Phrase, Vec<Statement>)>),
    /// `do { ... } while (c);`
    DoWhile(Option<Id>, Vec<Statement>, Phrase),
}

impl Statement {
    pub fn is_break(&self) -> bool {
        matches!(self, Self::Simple(_, phrase) if phrase.to_string() == BREAK)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::Simple(None, Phrase::plain(text))
    }
}

pub fn lines(statements: Vec<Statement>) -> Vec<Line> {
    let mut lines = Vec::new();
    write(statements, 0, &mut lines);
    lines
}

fn write(statements: Vec<Statement>, indent: u32, lines: &mut Vec<Line>) {
    let line = |id, phrase: Phrase| Line {
        indent,
        ..Line::new(id, phrase.tokens)
    };
    for statement in grouped(statements) {
        let (id, mut clauses) = match statement {
            Statement::Simple(id, phrase) => {
                lines.push(line(id, phrase));
                continue;
            }
            Statement::DoWhile(id, body, condition) => {
                lines.push(line(None, Phrase::plain("do {")));
                write(body, indent + 2, lines);
                lines.push(line(
                    id,
                    Phrase::plain("} while (").then(condition).text(");"),
                ));
                continue;
            }
            Statement::Masked(lanes, body) => {
                let head = Phrase::token(TokenKind::Opcode, "where", None)
                    .text(" (")
                    .then(lanes)
                    .text(")");
                (None, vec![(head, body)])
            }
            Statement::Compound(id, clauses) => (id, clauses),
        };
        if let [(head, body)] = &mut clauses[..]
            && let [Statement::Simple(own, phrase)] = &mut body[..]
            && phrase
                .tokens
                .first()
                .is_some_and(|token| token.kind != TokenKind::Comment)
        {
            lines.push(line(
                own.or(id),
                std::mem::take(head).text(" ").then(std::mem::take(phrase)),
            ));
            continue;
        }
        for (position, (head, body)) in clauses.into_iter().enumerate() {
            let opening = if position == 0 {
                head
            } else {
                Phrase::plain("} ").then(head)
            };
            lines.push(line(id.filter(|_| position == 0), opening.text(" {")));
            write(body, indent + 2, lines);
        }
        lines.push(line(None, Phrase::plain("}")));
    }
}

/// Neighbours with one mask share a `where`.
fn grouped(statements: Vec<Statement>) -> Vec<Statement> {
    let mut groups = Vec::new();
    for statement in statements {
        match (groups.last_mut(), statement) {
            (Some(Statement::Masked(lanes, body)), Statement::Masked(own, more))
                if lanes.tokens == own.tokens =>
            {
                body.extend(more)
            }
            (_, statement) => groups.push(statement),
        }
    }
    groups
}
