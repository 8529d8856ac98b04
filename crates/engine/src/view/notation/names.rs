//! Names the values that have lines of their own.
//!
//! A variable has many values. Each takes the variable's name if the one before it is no longer read, so that the
//! lines can be read as assignments. Otherwise it has a number, as have the arms that a join chooses from:
//!
//! ```text
//! x = b[i]
//! x₁ = x * 3 where m2
//! x₂ = x + 7 where m3
//! x = m3 ? x₂ : x₁
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Outline, Sharing, Shown};
use crate::Id;
use crate::data::TokenKind;
use crate::ir::Value;
use crate::source::{Shape, Term, Words};
use crate::vplan::Nature;

pub struct Names {
    names: FxHashMap<Id, String>,
    /// The variables that these lines assign.
    assigned: FxHashSet<String>,
    temporaries: usize,
}

#[derive(Default)]
struct Uses {
    /// The last position that reads the value that has the plain name.
    taken_until: Option<usize>,
    sharing: Option<Sharing>,
    numbered: u32,
}

impl Names {
    pub fn new(outline: &Outline, words: &Words) -> Self {
        let mut names = Self {
            names: FxHashMap::default(),
            assigned: FxHashSet::default(),
            temporaries: words.temporary_count(),
        };
        let mut variables = FxHashMap::<&str, Uses>::default();
        for (position, node) in outline.nodes.iter().enumerate() {
            if outline.shown[position] != Shown::Named {
                continue;
            }
            let Some(variable) = &node.name else {
                names.add_temporary(node.id, words);
                continue;
            };
            let uses = variables.entry(variable).or_default();
            let is_free = uses.taken_until.is_none_or(|last| last <= position);
            let is_twin = node.sharing != Sharing::Never && uses.sharing == Some(node.sharing);
            let name = if node.sharing == Sharing::Always {
                variable.clone()
            } else if let Some(name) = names
                .of_carrier(outline, position)
                .filter(|it| it != variable)
            {
                name
            } else if is_twin || (is_free && !is_arm(outline, position)) {
                uses.taken_until = uses.taken_until.max(Some(outline.last_reads[position]));
                uses.sharing = Some(node.sharing);
                variable.clone()
            } else {
                uses.numbered += 1;
                numbered(variable, uses.numbered)
            };
            names.names.insert(node.id, name);
            names.assigned.insert(variable.clone());
        }
        names
    }

    /// The name of the phi that takes a value round its loop, if that is done with its own value by then.
    fn of_carrier(&self, outline: &Outline, position: usize) -> Option<String> {
        let is_carrier = |&&phi: &&usize| {
            let is_alike = outline.nodes[phi].name == outline.nodes[position].name;
            phi < position
                && is_alike
                && outline.last_reads[phi] <= position
                && outline.nodes[position].nature != Nature::Phi
        };
        let phi = outline.users[position].iter().find(is_carrier)?;
        self.names.get(&outline.nodes[*phi].id).cloned()
    }

    pub fn get(&self, id: Id) -> Option<&str> {
        self.names.get(&id).map(String::as_str)
    }

    pub fn add_temporary(&mut self, id: Id, words: &Words) {
        self.temporaries += 1;
        self.names
            .insert(id, words.temporary_name(self.temporaries));
    }

    /// A value from before these lines. If they assign its variable, it is `x₀`. Its names point at `id`, if given.
    pub fn outside(&self, words: &Words, value: &Value, id: Option<Id>) -> Term {
        let mut term = words.term(value);
        self.mark_outside(&mut term, id);
        term
    }

    fn mark_outside(&self, term: &mut Term, id: Option<Id>) {
        match &mut term.shape {
            Shape::Said(phrase) => {
                for token in phrase
                    .tokens
                    .iter_mut()
                    .filter(|token| token.kind == TokenKind::Use)
                {
                    if self.assigned.contains(&token.text) {
                        token.text = numbered(&token.text, 0);
                    }
                    token.id = id.or(token.id);
                }
            }
            Shape::Apply(_, _, operands) => {
                operands.iter_mut().for_each(|it| self.mark_outside(it, id))
            }
            Shape::Constant(_) => {}
        }
    }
}

/// Whether it is only there to be chosen by a join of its variable.
fn is_arm(outline: &Outline, position: usize) -> bool {
    let node = &outline.nodes[position];
    let is_join = |&user: &usize| {
        let join = &outline.nodes[user];
        let chooses =
            matches!(join.nature, Nature::Phi | Nature::Choice) && join.sharing != Sharing::Always;
        chooses && user > position && join.name == node.name
    };
    let users = &outline.users[position];
    node.nature != Nature::Phi && !users.is_empty() && users.iter().all(is_join)
}

/// A subscript is no part of a name in C, so `x₁` cannot be taken for a variable `x1`.
fn numbered(name: &str, number: u32) -> String {
    let lowered = |digit: u8| char::from_u32(u32::from('₀') + u32::from(digit - b'0'));
    name.chars()
        .chain(number.to_string().bytes().filter_map(lowered))
        .collect()
}
