//! Puts names into the sentences that steps report.

use std::collections::BTreeMap;

use super::entities::Entities;
use super::keys::Keys;
use super::notation::sentences::{References, quoted};
use super::notation::{SourceLoop, Voice};
use super::plan_graph::PlanLines;
use crate::data::{Entity, Event, Token, TokenKind};
use crate::ir::Function;
use crate::vplan::Plan;
use crate::{Id, vplan};

/// With `references`, it is in the source notation.
pub fn resolve(
    event: &vplan::Event,
    entities: &BTreeMap<Id, Entity>,
    references: Option<&References>,
) -> Event {
    let ids: Vec<Id> = event.entities.iter().map(|&entity| entity.into()).collect();
    if let Some((blocker, references)) = event.blocker.as_ref().zip(references) {
        return Event {
            tokens: references.blocker(blocker),
            ids,
            is_done: None,
        };
    }
    let (text, expressions) = match (&event.in_source, references) {
        (Some((text, expressions)), Some(_)) => (text, &expressions[..]),
        _ => (&event.text, &[][..]),
    };
    let prose =
        |text: &str| references.map_or_else(|| vec![Token::plain(text)], |it| it.resolve(text));
    let slot = |name: &str| {
        if let Some(index) = name.strip_prefix('e') {
            return Some(references?.spell(expressions.get(index.parse::<usize>().ok()?)?));
        }
        let id = *ids.get(name.parse::<usize>().ok()?)?;
        let kind = if matches!(id, Id::Block(_) | Id::IrBlock(_)) {
            TokenKind::Label
        } else {
            TokenKind::Use
        };
        let name = entities.get(&id).map_or("?", |entity| &entity.name);
        Some(match references {
            Some(_) if kind == TokenKind::Label => Token::new(kind, quoted(name), Some(id)),
            _ => Token::new(kind, name, Some(id)),
        })
    };
    let mut tokens = Vec::new();
    let mut done = 0;
    for (start, _) in text.match_indices('{') {
        let name = text[start + 1..]
            .split_once('}')
            .map_or("", |(name, _)| name);
        if let Some(token) = slot(name) {
            tokens.extend(prose(&text[done..start]));
            tokens.push(token);
            done = start + name.len() + 2;
        }
    }
    tokens.extend(prose(&text[done..]));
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
    voice: Option<&Voice>,
) -> Vec<Event> {
    let events = Vec::from_iter(events);
    let keys = Keys::default();
    let mut entities = Entities::new(&keys);
    for plan in plans.into_iter().filter(|_| !events.is_empty()) {
        entities.add_mentioned(
            &PlanLines::new(plan, function, voice),
            events.iter().copied(),
        );
    }
    let references = voice.map(|voice| References::new(&voice.words));
    if let Some(words) = voice.map(|voice| &voice.words) {
        entities.reword(&SourceLoop::new(words, &[], |_| false), words);
    }
    events
        .into_iter()
        .map(|event| resolve(event, &entities.table, references.as_ref()))
        .collect()
}

impl std::fmt::Display for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.tokens
            .iter()
            .try_for_each(|token| f.write_str(&token.text))
    }
}
