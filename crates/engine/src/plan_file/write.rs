//! Writes a plan in the notation that we print, with the details that make it exact.
//!
//! It writes every detail, and has the reader strike out those that it would have guessed. So the two cannot disagree.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::blocks::ROLES;
use super::details::in_braces;
use super::guesses::variety;
use super::header::Counting;
use super::read::read_plan;
use super::scalar_names::ScalarNames;
use super::scanner::{Word, lines};
use super::{Comments, MASKS_OPENING, expression};
use crate::ir::{Call, Op};
use crate::order::{Order, Ordered};
use crate::vplan::print::{Names, Row, Subject, listing_with, recipe_rows};
use crate::vplan::{BlockId, Entity, Form, Kind, Limits, Milestone, PhiRole, Plan, Slot, ValueId};

pub fn write_plan(
    plan: &Plan,
    counting: &Counting,
    scalar: &ScalarNames,
    comments: &Comments,
) -> String {
    let writer = Writer {
        plan,
        scalar,
        names: Names::new(plan, scalar.function),
    };
    let mut text = writer.listing(comments) + &writer.notes();

    let all = lines(Word {
        text: &text,
        start: 0,
    })
    .map(|(line, _)| line)
    .filter(|line| !line.is_done())
    .collect_vec();
    let mut edits = Vec::new();
    let reading = read_plan(&all, plan.reached, counting, scalar, Some(&mut edits));
    debug_assert!(reading.is_ok(), "{:?} in\n{text}", reading.err());
    edits.order_by_key(|(place, _)| place.start);
    let mut shortened = String::with_capacity(text.len());
    let mut done = 0;
    for (place, details) in edits {
        shortened.extend([&text[done..place.start], &details]);
        done = place.end;
    }
    text.replace_range(..done, &shortened);
    text
}

struct Writer<'a> {
    plan: &'a Plan,
    scalar: &'a ScalarNames<'a>,
    names: Names<'a>,
}

impl Writer<'_> {
    /// The members of an interleave group stand where they are, which after unrolling is not right under it.
    fn listing(&self, comments: &Comments) -> String {
        let plan = self.plan;
        let rows_of = |block| {
            plan.recipes(block)
                .flat_map(|id| recipe_rows(plan, self.scalar.function, id))
                .collect()
        };
        let mut text = String::new();
        let mut previous = None;
        for row in listing_with(plan, rows_of) {
            let (entity, line) = match row
                .subject
                .filter(|&subject| previous.replace(subject) != Some(subject))
            {
                Some(Subject::Block(block)) => (
                    Some(block.into()),
                    self.names.row(&row) + &in_braces(&self.block_details(block)),
                ),
                Some(Subject::Value(id)) if !plan.is_live_in(id) => {
                    (Some(Entity::from(id)), self.recipe_line(id, &row))
                }
                _ => (None, self.names.row(&row)),
            };
            for comment in entity
                .and_then(|entity| comments.above.get(&entity))
                .into_iter()
                .flatten()
            {
                text.extend([&" ".repeat(row.indent as usize), comment, "\n"]);
            }
            text.extend([&line, "\n"]);
        }
        text
    }

    fn recipe_line(&self, id: ValueId, row: &Row) -> String {
        let mut line = self.names.row(row);
        if let Kind::Expand(expr) = &self.plan[id].kind {
            line.truncate(line.len() - expr.display(self.scalar.function).to_string().len());
            line += &expression::spell(expr, self.scalar);
        }
        line + &in_braces(&self.recipe_details(id))
    }

    fn block_details(&self, id: BlockId) -> Vec<String> {
        let block = &self.plan[id];
        let mut details = Vec::new();
        if let Some((_, role)) = ROLES.iter().find(|&&(role, _)| role == block.role) {
            let source = block
                .source
                .map(|source| format!("%{}", self.scalar.function[source].name));
            details.push(format!("name {}", block.name));
            details.push(format!("of {}", source.as_deref().unwrap_or("nothing")));
            details.push(format!("role {role}"));
        }
        details.extend(block.keeps_branch.then(|| "keeps-branch".to_owned()));
        details.extend(block.part.map(|part| format!("part {part}")));
        details.extend(block.lane.map(|lane| format!("lane {lane}")));
        details.push(format!(
            "from {}",
            block
                .predecessors
                .iter()
                .map(|&from| self.names.block(from))
                .format(" ")
        ));
        if let Some(region) = block.region.map(|region| &self.plan[region]) {
            details.push(format!(
                "backedge {}",
                block
                    .successors
                    .iter()
                    .positions(|&to| to == region.entry)
                    .format(" ")
            ));
        }
        details
    }

    fn recipe_details(&self, id: ValueId) -> Vec<String> {
        let plan = self.plan;
        let recipe = &plan[id];
        let definition = recipe.definition();
        let source = recipe.source.map(|source| self.scalar.spell(source));
        let mut details = vec![format!("of {}", source.as_deref().unwrap_or("nothing"))];
        details.extend(variety(&recipe.kind, recipe.form).map(|variety| format!("as {variety}")));
        details.push(format!("form {}", recipe.form));
        details.push(format!("type {}", recipe.ty));
        details.push(format!("flags{}", recipe.flags));
        details.push(format!("part {}", recipe.part));
        if definition.limits != Limits::None {
            let is_listed = recipe.mask.is_some() && recipe.form != Form::Plain;
            details.push(format!("masked {}", if is_listed { "yes" } else { "no" }));
        }
        if let Some(Op::Call(call)) = recipe.op() {
            let is_bare = call.callee.clone().map(Call::direct).as_ref() == Some(call);
            details.push(format!(
                "attributes {}",
                if is_bare { "dropped" } else { "kept" }
            ));
        }
        let constants = self
            .printed_operands(id)
            .into_iter()
            .filter_map(|operand| plan.ir_value(operand)?.as_const());
        details.push(format!(
            "constants {}",
            constants.map(|constant| &constant.ty).format(" ")
        ));
        for (name, parameter) in recipe.kind.clone().parameters() {
            if !definition.has_slot(Slot::Parameter(name)) {
                details.push(format!("{name} {parameter}"));
            }
        }
        details
    }

    /// In the order in which the reader takes them.
    fn printed_operands(&self, id: ValueId) -> Vec<ValueId> {
        let recipe = &self.plan[id];
        let mut operands = recipe.operands.to_vec();
        if recipe.phi_role() == Some(PhiRole::Predicated) {
            operands.remove(0);
        }
        operands
    }

    /// The masks of the blocks that are still there, and of the edges for as long as a step reads them.
    fn notes(&self) -> String {
        let plan = self.plan;
        let notes = &plan.masks;
        let spelled = |mask: Option<ValueId>| match mask {
            Some(mask) => plan.current(mask).map(|mask| self.names.value(mask)),
            None => Some("all true".to_owned()),
        };
        let positions: FxHashMap<_, _> = plan.blocks().zip(0..).collect();
        let edges = notes
            .edge
            .iter()
            .filter(|_| plan.reached < Milestone::SimpleMasks);
        let mut edges = edges
            .ordered_by_key(|((from, to), _)| (positions[from], positions[to]))
            .peekable();

        let mut entries =
            Vec::from_iter(notes.header.map(|mask| ("header".to_owned(), Some(mask))));
        for block in plan.blocks() {
            let name = self.names.block(block);
            entries.extend(
                notes
                    .block_in
                    .get(&block)
                    .map(|&mask| (format!("block {name}"), mask)),
            );
            while let Some((&(_, to), &mask)) = edges.next_if(|((from, _), _)| *from == block) {
                entries.push((format!("edge {name} to {}", self.names.block(to)), mask));
            }
        }
        let mut text = String::new();
        for (subject, mask) in entries
            .into_iter()
            .filter_map(|(subject, mask)| Some((subject, spelled(mask)?)))
        {
            writeln!(text, "  {subject}: {mask}").expect("a string takes any text");
        }
        if text.is_empty() {
            text
        } else {
            format!("\n{MASKS_OPENING}\n{text}}}\n")
        }
    }
}
