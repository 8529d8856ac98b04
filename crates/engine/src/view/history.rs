//! Follows one plan value through the steps.

use super::events;
use super::plan_graph::PlanLines;
use super::subject::Subject;
use crate::Id;
use crate::data::{Change, HistoryEntry};
use crate::pipeline::Checkpoint;
use crate::vplan::print::{Row, recipe_rows};
use crate::vplan::{Event, ValueId};

pub struct History {
    value: ValueId,
    /// As it was last seen, while it is in the plan.
    rows: Option<Vec<Row>>,
    pub entries: Vec<HistoryEntry>,
}

impl History {
    pub fn new(value: ValueId) -> Self {
        Self {
            value,
            rows: None,
            entries: Vec::new(),
        }
    }

    pub fn observe(&mut self, index: usize, checkpoint: &Checkpoint, subject: &Subject) {
        let Some(plan) = checkpoint.plan.filter(|plan| plan.has_made(self.value)) else {
            return;
        };
        let is_there = plan.current(self.value) == Some(self.value);
        let rows = is_there.then(|| recipe_rows(plan, checkpoint.function, self.value));
        let change = match (&self.rows, &rows) {
            (None, Some(_)) => Change::Added,
            (Some(_), None) => Change::Removed,
            (old, new) if old != new => Change::Changed,
            _ => return,
        };
        let voice = subject.voice(checkpoint.function);
        let last = self
            .entries
            .last()
            .filter(|_| !is_there)
            .map(|entry| entry.line.clone());
        let line = last.unwrap_or_else(|| {
            PlanLines::new(plan, checkpoint.function, voice.as_ref()).recipe(self.value)
        });
        let replacement = plan.current(self.value).filter(|_| !is_there).map(Id::from);
        let is_about = |event: &&Event| event.entities.first() == Some(&self.value.into());
        let reason = events::resolve_in_plans(
            checkpoint.events.iter().find(is_about),
            [plan],
            checkpoint.function,
            voice.as_ref(),
        )
        .pop();
        self.entries.push(HistoryEntry {
            index,
            change,
            line,
            replacement,
            reason,
        });
        self.rows = rows;
    }
}
