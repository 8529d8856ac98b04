//! Puts names into the sentences that steps report.

use std::collections::BTreeMap;

use super::entities::Entities;
use super::keys::Keys;
use super::plan_graph::PlanLines;
use crate::data::{Entity, Event, Token, TokenKind};
use crate::ir::Function;
use crate::vplan::Plan;
use crate::{Id, vplan};

pub fn resolve(event: &vplan::Event, entities: &BTreeMap<Id, Entity>) -> Event {
    let ids: Vec<Id> = event.entities.iter().map(|&entity| entity.into()).collect();
    let mut tokens = Vec::new();
    let mut done = 0;
    for (start, _) in event.text.match_indices('{') {
        let digits = event.text[start + 1..]
            .split_once('}')
            .map_or("", |(digits, _)| digits);
        let Some(&id) = digits.parse().ok().and_then(|index: usize| ids.get(index)) else {
            continue;
        };
        let kind = if matches!(id, Id::Block(_) | Id::IrBlock(_)) {
            TokenKind::Label
        } else {
            TokenKind::Use
        };
        let name = entities.get(&id).map_or("?", |entity| &entity.name);
        tokens.extend([
            Token::plain(&event.text[done..start]),
            Token::new(kind, name, Some(id)),
        ]);
        done = start + digits.len() + 2;
    }
    tokens.push(Token::plain(&event.text[done..]));
    tokens.retain(|token| !token.text.is_empty());
    Event {
        tokens,
        ids,
        is_done: event.is_done,
    }
}

/// Where there is no frame to take names from. A name is that of the first plan that has the value.
pub fn resolve_in_plans<'a>(
    events: impl IntoIterator<Item = &'a vplan::Event>,
    plans: impl IntoIterator<Item = &'a Plan>,
    function: &Function,
) -> Vec<Event> {
    let events = Vec::from_iter(events);
    let keys = Keys::default();
    let mut entities = Entities::new(&keys);
    for plan in plans.into_iter().filter(|_| !events.is_empty()) {
        entities.add_mentioned(&PlanLines::new(plan, function), events.iter().copied());
    }
    events
        .into_iter()
        .map(|event| resolve(event, &entities.table))
        .collect()
}

impl std::fmt::Display for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.tokens
            .iter()
            .try_for_each(|token| f.write_str(&token.text))
    }
}
