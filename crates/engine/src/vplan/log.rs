//! How a step tells what it did.

use super::{BlockId, Plan, Remark, ValueId};
use crate::analysis::{Blocker, Expr};
use crate::ir::{self, Function, InstId};
use crate::wording::Terms;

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
    /// The text for the source notation, if `text` speaks of what only LLVM's has. In it `{e0}` stands for the first
    /// of the expressions.
    pub in_source: Option<(String, Vec<Expr>)>,
    /// What `text` says, if that is a blocker. The source notation words it anew.
    pub blocker: Option<Box<Blocker>>,
}

/// What a sub-step is called. In `text`, `{0}` stands for the first of the blocks.
#[derive(Clone, Debug)]
pub struct Title {
    pub text: &'static str,
    pub blocks: Vec<BlockId>,
}

type SubStep<'a> = &'a mut dyn FnMut(&Plan, &str, &Title, Vec<Event>);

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
                in_source: None,
                blocker: None,
            });
        }
    }

    pub fn blocker(&mut self, blocker: &Blocker, function: &Function) {
        if self.is_on() {
            self.events.push(Event {
                text: Terms::of_ir(function).blocker(blocker),
                entities: blocker.insts().into_iter().map(Entity::from).collect(),
                is_done: None,
                in_source: None,
                blocker: Some(blocker.clone().into()),
            });
        }
    }

    /// Gives the latest event [another text](Event::in_source) for the source notation.
    pub fn in_source(&mut self, expressions: &[&Expr], text: impl std::fmt::Display) {
        if let Some(event) = self.events.last_mut() {
            let expressions = expressions.iter().copied().cloned().collect();
            event.in_source = Some((text.to_string(), expressions));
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
        blocks: &[BlockId],
        title: &'static str,
    ) {
        if let Some(listener) = &mut self.listener {
            listener(
                plan,
                &name.to_string(),
                &Title {
                    text: title,
                    blocks: blocks.to_vec(),
                },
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
