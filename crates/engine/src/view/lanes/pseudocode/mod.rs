//! The plan's loop as structured, masked C.
//!
//! ```text
//! for (index = 0; index < vector_end; index += 8) {
//!   i = index + lane;
//!   m1 = c[i] > 0;
//!   where (m1) a[i] = b[i] + 1;
//! }
//! ```
//!
//! The statements are those of the source notation. [`flow`] nests them, and a phi becomes an assignment on each edge
//! that leads to it.

mod flow;
mod statement;

use itertools::Itertools;

use self::statement::Statement;
use crate::Id;
use crate::data::{Line, TokenKind};
use crate::ir::Value;
use crate::source::Phrase;
use crate::view::notation::{SourcePlan, lanes_text};
use crate::vplan::{BlockId, BlockRole, Kind, PhiRole, Plan, Role, Stage, ValueId};

pub fn lines(source: &SourcePlan) -> Vec<Line> {
    let plan = source.plan;
    let writer = Writer {
        source,
        plan,
        counter: counter(plan),
    };
    let mut statements = writer.legend();
    statements.extend(writer.copies(plan.preheader(), plan.header));
    statements.extend(flow::nest(&writer));
    if let Some(middle) = plan.block_with_role(BlockRole::Middle) {
        let is_result =
            |&recipe: &ValueId| plan[recipe].looks_across_lanes() || plan[recipe].writes_memory();
        let results = plan.dependencies(plan.recipes(middle).filter(is_result));
        statements.extend(
            plan.recipes(middle)
                .filter(|&it| results.contains(it) || is_result(&it))
                .filter_map(|it| writer.statement(it)),
        );
    }
    statement::lines(statements)
}

/// The loop's `index`, its next value and the branch on that, if a `for` can say all three.
#[derive(Clone, Copy)]
struct Counter {
    index: ValueId,
    next: ValueId,
    branch: ValueId,
}

fn counter(plan: &Plan) -> Option<Counter> {
    let is_index = |&phi: &ValueId| plan[phi].phi_role() == Some(PhiRole::CanonicalIv);
    let index = plan.phis(plan.header).into_iter().find(is_index)?;
    let next = plan[index].incoming(plan.latch)?;
    let branch = plan
        .terminator(plan.latch)
        .filter(|&it| plan[it].kind == Kind::BranchOnCount)?;
    let is_only_counted = plan[branch].operand(Role::Count) == next && plan.users(next).len() == 2;
    (is_only_counted && plan[next].operands.first() == Some(&index)).then_some(Counter {
        index,
        next,
        branch,
    })
}

struct Writer<'a> {
    source: &'a SourcePlan<'a>,
    plan: &'a Plan,
    counter: Option<Counter>,
}

impl Writer<'_> {
    fn legend(&self) -> Vec<Statement> {
        let lanes = lanes_text(self.plan.lanes());
        let sentences = [
            format!("Each variable has {lanes} lanes."),
            "where (m) acts only where m is on.".to_owned(),
        ];
        let is_vector = self.plan.stage() != Stage::Scalar;
        sentences
            .into_iter()
            .filter(|_| is_vector)
            .map(|it| Statement::Simple(None, comment(it)))
            .collect()
    }

    /// The head of the vector loop, if it is counted.
    fn counted_loop(&self) -> Option<(Id, Phrase)> {
        let Counter {
            index,
            next,
            branch,
        } = self.counter?;
        let spell = |value| self.source.spell(value);
        let start = spell(self.plan[index].incoming(self.plan.preheader())?);
        let step = spell(*self.plan[next].operands.get(1)?);
        let limit = spell(self.plan[branch].operand(Role::Limit));
        let head = Phrase::plain("for (")
            .then(spell(index))
            .text(" = ")
            .then(start)
            .text("; ");
        let head = head.then(spell(index)).text(" < ").then(limit).text("; ");
        Some((
            index.into(),
            head.then(spell(index)).text(" += ").then(step).text(")"),
        ))
    }

    fn is_counted(&self, recipe: ValueId) -> bool {
        self.counter
            .is_some_and(|it| [it.index, it.next, it.branch].contains(&recipe))
    }

    /// All of a block but its phis and its branch.
    fn body(&self, block: BlockId) -> Vec<Statement> {
        let is_plain = |&id: &ValueId| {
            !self.plan[id].is_terminator()
                && self.plan[id].phi_role().is_none()
                && !self.is_counted(id)
        };
        self.plan
            .recipes(block)
            .filter(is_plain)
            .filter_map(|id| self.statement(id))
            .collect()
    }

    fn statement(&self, recipe: ValueId) -> Option<Statement> {
        let id = Some(recipe.into());
        let lanes = self.source.lanes_of(recipe);
        match self.source.in_c(recipe) {
            Some(phrase) => {
                let statement = Statement::Simple(id, phrase.text(";"));
                Some(match lanes {
                    Some(lanes) => Statement::Masked(lanes, vec![statement]),
                    None => statement,
                })
            }
            // Its users say `b[i]`, so only its mask is left to tell.
            None => {
                let lanes = lanes.filter(|_| self.plan[recipe].reads_memory())?;
                let cell = self.source.spell(recipe);
                Some(Statement::Simple(
                    id,
                    comment(format!("{cell} is read only where ({lanes})")),
                ))
            }
        }
    }

    /// What the phis of `to` are given on this edge. They all read before any assigns.
    fn copies(&self, from: BlockId, to: BlockId) -> Vec<Statement> {
        let plan = self.plan;
        let copy = |phi: ValueId| {
            let value = plan[phi].incoming(from).filter(|_| !self.is_counted(phi))?;
            let is_before = plan.block_of(value) == Some(plan.preheader()) && to == plan.header;
            let given = if is_before {
                self.source.statement(value)
            } else {
                self.source.spell(value)
            };
            let name = self.source.spell(phi);
            let is_needed = !plan.ir_value(value).is_some_and(Value::is_poison)
                && given.to_string() != name.to_string();
            is_needed.then_some((phi, name, given))
        };
        let mut pending = plan.phis(to).into_iter().filter_map(copy).collect_vec();
        let mut statements = Vec::new();
        while !pending.is_empty() {
            let is_read = |position: usize| {
                let name = pending[position].1.to_string();
                let mut others = pending
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != position);
                others.any(|(_, (_, _, given))| mentions(given, &name))
            };
            let (id, assignment) = match (0..pending.len()).find(|&position| !is_read(position)) {
                Some(position) => {
                    let (phi, name, given) = pending.remove(position);
                    (Some(phi.into()), name.text(" = ").then(given))
                }
                // They read each other in a circle.
                None => {
                    let (_, names, values): (Vec<_>, Vec<_>, Vec<_>) =
                        pending.drain(..).multiunzip();
                    (
                        None,
                        Phrase::plain("(")
                            .then(Phrase::list(names))
                            .text(") = (")
                            .then(Phrase::list(values))
                            .text(")"),
                    )
                }
            };
            statements.push(Statement::Simple(id, assignment.text(";")));
        }
        statements
    }
}

fn mentions(phrase: &Phrase, name: &str) -> bool {
    let is_part = |it: char| it.is_alphanumeric() || "_′".contains(it);
    phrase
        .to_string()
        .split(|it| !is_part(it))
        .any(|word| word == name)
}

fn comment(text: String) -> Phrase {
    Phrase::token(TokenKind::Comment, format!("// {text}"), None)
}
