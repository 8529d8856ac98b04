//! How a step tells what it did.

use super::{BlockId, Plan, Remark, ValueId};
use crate::ir::{self, InstId};

/// Something that an event points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Inst(InstId),
    IrBlock(ir::BlockId),
    Value(ValueId),
    Block(BlockId),
}

/// One thing that a step did to this loop. In `text`, `{0}` stands for the name of the first entity, and so on,
/// because plan values are numbered only when they are printed. A value that the step removed is named as before it.
#[derive(Clone, Debug)]
pub struct Event {
    pub text: String,
    pub entities: Vec<Entity>,
    /// For an optimization that was considered: whether it was done.
    pub is_done: Option<bool>,
}

type SubStep<'a> = &'a mut dyn FnMut(&Plan, &str, &str, Vec<Event>);

/// Collects events. Without a listener it builds no text, so that it costs nothing.
#[derive(Default)]
pub struct Log<'a> {
    events: Vec<Event>,
    remarks: Vec<Remark>,
    listener: Option<SubStep<'a>>,
}

impl<'a> Log<'a> {
    /// `listener` is given each sub-step: the plan, its name, its title and its events.
    pub fn new(listener: SubStep<'a>) -> Self {
        Self {
            listener: Some(listener),
            ..Self::default()
        }
    }

    pub fn is_on(&self) -> bool {
        self.listener.is_some()
    }

    pub fn note(&mut self, entities: &[Entity], text: impl std::fmt::Display) {
        if self.is_on() {
            self.events.push(Event {
                text: text.to_string(),
                entities: entities.to_vec(),
                is_done: None,
            });
        }
    }

    /// Notes an optimization as done or as refused.
    pub fn rewrite(&mut self, is_done: bool, entities: &[Entity], text: impl std::fmt::Display) {
        self.note(entities, text);
        if let Some(event) = self.events.last_mut() {
            event.is_done = Some(is_done);
        }
    }

    /// Ends a sub-step, whose events are those since the last one. `name` is stable, and unique within the step.
    pub fn sub_step(
        &mut self,
        plan: &Plan,
        name: impl std::fmt::Display,
        title: impl std::fmt::Display,
    ) {
        if let Some(listener) = &mut self.listener {
            listener(
                plan,
                &name.to_string(),
                &title.to_string(),
                std::mem::take(&mut self.events),
            );
        }
    }

    /// Tells the user something that does not stop the loop. Unlike an event, it is kept without a listener too.
    pub fn remark(&mut self, remark: Remark) {
        self.remarks.push(remark);
    }

    /// The events after the last sub-step, and all remarks.
    pub fn finish(self) -> (Vec<Event>, Vec<Remark>) {
        (self.events, self.remarks)
    }
}

macro_rules! entity_from {
    ($($variant:ident($id:ty)),*) => {
        $(impl From<$id> for Entity {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        })*
    };
}

entity_from!(
    Inst(InstId),
    IrBlock(ir::BlockId),
    Value(ValueId),
    Block(BlockId)
);
