//! Gives ids to the entities of a loop's dumps, one dump after another, and links each name to its entity.
//!
//! A dump does not say which recipe of the dump before it each of its own is, and `vp<%N>` is numbered afresh. So
//! what has a name keeps its id by name. Any other recipe takes the id of one that said the same of the same
//! operands, or failing that, of one with the same operation in the same block.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{LoggedPlan, Role, live_in_tokens};
use super::recipe;
use crate::Id;
use crate::data::{Line, TokenKind};

#[derive(Default)]
pub struct Identities {
    /// By name, and by how many entities before it in its dump have that name.
    named: FxHashMap<(String, u32), u32>,
    /// The unnamed recipes of the dump before, under both their wording and their place.
    earlier: FxHashMap<String, VecDeque<Id>>,
    count: u32,
}

impl Identities {
    pub fn assign(&mut self, plan: &mut LoggedPlan) {
        let mut seen = FxHashMap::default();
        let mut number = |name: String| {
            let occurrence = *seen
                .entry(name.clone())
                .and_modify(|count| *count += 1)
                .or_default();
            *self
                .named
                .entry((name, occurrence))
                .or_insert_with(|| next(&mut self.count))
        };
        for node in &plan.nodes {
            let (id, kind): (fn(u32) -> Id, _) = if node.region.is_some() {
                (Id::Region, "region")
            } else {
                (Id::Block, "block")
            };
            plan.rows[node.label].line.id = Some(id(number(format!("{kind} {}", node.name))));
        }
        for row in &mut plan.rows {
            if let Some(name) = lasting_name(&row.line, row.role) {
                row.line.id = Some(Id::Value(number(name.to_owned())));
            }
        }
        let definitions = Definitions::new(plan);
        let uses = plan
            .rows
            .iter()
            .flat_map(|row| &row.line.tokens)
            .filter(|token| token.kind == TokenKind::Use);
        let outside = uses.filter(|token| {
            token.text.starts_with("ir<") && !definitions.0.contains_key(&token.text)
        });
        let live_in =
            |name: &String| Line::new(Some(Id::Value(number(name.clone()))), live_in_tokens(name));
        plan.unlisted_live_ins = outside
            .map(|token| &token.text)
            .unique()
            .map(live_in)
            .collect();

        self.match_unnamed(plan, &definitions);
        link_values(plan, &definitions);
        link_nodes(plan);
    }

    fn match_unnamed(&mut self, plan: &mut LoggedPlan, definitions: &Definitions) {
        let is_unnamed = |&(_, row): &(usize, usize)| {
            plan.rows[row].role == Role::Recipe && plan.rows[row].line.id.is_none()
        };
        let recipes = plan
            .nodes
            .iter()
            .flat_map(|node| node.recipes.clone().map(|row| (node.label, row)));
        let unnamed = recipes.filter(is_unnamed).collect_vec();
        let mut taken = FxHashSet::default();
        for is_last_chance in [false, true] {
            for &(label, row) in &unnamed {
                if plan.rows[row].line.id.is_none() {
                    let mut take = |key: String| {
                        let candidates = self.earlier.get_mut(&key)?;
                        std::iter::from_fn(|| candidates.pop_front()).find(|&id| taken.insert(id))
                    };
                    let mut id = take(wording(plan, definitions, row));
                    if is_last_chance {
                        id = id
                            .or_else(|| take(place(plan, label, row)))
                            .or_else(|| Some(Id::Value(next(&mut self.count))));
                    }
                    plan.rows[row].line.id = id;
                }
            }
        }
        self.earlier.clear();
        for &(label, row) in &unnamed {
            for key in [wording(plan, definitions, row), place(plan, label, row)] {
                self.earlier
                    .entry(key)
                    .or_default()
                    .extend(plan.rows[row].line.id);
            }
        }
    }
}

fn next(count: &mut u32) -> u32 {
    *count += 1;
    *count - 1
}

/// What a value goes by in every dump: its name, or for a numbered live-in what it stands for.
fn lasting_name(line: &Line, role: Role) -> Option<&str> {
    let name = &recipe::definition(line)?.text;
    let is_numbered = name
        .strip_prefix("vp<%")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if is_numbered {
        (role == Role::LiveIn).then(|| recipe::operation(line))
    } else {
        Some(name)
    }
}

/// What a recipe says, with ids for its operands. One that is defined further down has no id yet, and is left out.
fn wording(plan: &LoggedPlan, definitions: &Definitions, row: usize) -> String {
    let words = plan.rows[row].line.tokens.iter().filter_map(|token| {
        match (token.kind, definitions.find(&token.text, row)) {
            (TokenKind::Def | TokenKind::Comment, _) => None,
            (TokenKind::Use, Some(definition)) => {
                (definition < row).then(|| format!("{:?}", plan.rows[definition].line.id))
            }
            _ => Some(token.text.clone()),
        }
    });
    words.collect()
}

fn place(plan: &LoggedPlan, label: usize, row: usize) -> String {
    format!(
        "{} in {:?}",
        recipe::operation(&plan.rows[row].line),
        plan.rows[label].line.id
    )
}

/// The rows that define each name, in order.
struct Definitions(FxHashMap<String, Vec<usize>>);

impl Definitions {
    fn new(plan: &LoggedPlan) -> Self {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (index, row) in plan.rows.iter().enumerate() {
            if let Some(name) = recipe::definition(&row.line) {
                rows.entry(name.text.clone()).or_default().push(index);
            }
        }
        Self(rows)
    }

    fn find(&self, name: &str, user: usize) -> Option<usize> {
        last_before(self.0.get(name)?, user)
    }
}

/// Of sorted positions, the last before `position`, or else the first.
fn last_before(positions: &[usize], position: usize) -> Option<usize> {
    positions
        .get(
            positions
                .partition_point(|&it| it < position)
                .saturating_sub(1),
        )
        .copied()
}

/// Of sorted positions, the first after `position`, or else the last.
fn first_after(positions: &[usize], position: usize) -> Option<usize> {
    positions
        .get(positions.partition_point(|&it| it <= position))
        .or(positions.last())
        .copied()
}

fn link_values(plan: &mut LoggedPlan, definitions: &Definitions) {
    let mut recipe = None;
    for row in &mut plan.rows {
        match row.role {
            Role::Recipe => recipe = row.line.id,
            Role::Continuation => row.line.id = recipe,
            _ => {}
        }
    }
    let ids = plan.rows.iter().map(|row| row.line.id).collect_vec();
    let name = |line: &Line| Some((recipe::definition(line)?.text.clone(), line.id?));
    let outside: FxHashMap<_, _> = plan.unlisted_live_ins.iter().filter_map(name).collect();
    let lines = plan
        .rows
        .iter_mut()
        .map(|row| &mut row.line)
        .chain(&mut plan.unlisted_live_ins);
    for (index, line) in lines.enumerate() {
        for token in &mut line.tokens {
            token.id = match token.kind {
                TokenKind::Def => line.id,
                TokenKind::Use => definitions
                    .find(&token.text, index)
                    .map_or(outside.get(&token.text).copied(), |row| ids[row]),
                _ => None,
            };
        }
    }
}

/// Names repeat, as in `pred.store`. Blocks are printed before their successors, so a successor is the next node of
/// its name in the same region, and the block that a phi names is the last before it.
fn link_nodes(plan: &mut LoggedPlan) {
    let LoggedPlan { rows, nodes, .. } = plan;
    let siblings = nodes
        .iter()
        .enumerate()
        .map(|(index, node)| ((node.parent, node.name.clone()), index))
        .into_group_map();
    let labels = nodes
        .iter()
        .map(|node| (node.name.clone(), node.label))
        .into_group_map();
    let ids = rows.iter().map(|row| row.line.id).collect_vec();
    for (index, row) in rows
        .iter_mut()
        .enumerate()
        .filter(|(_, row)| row.role != Role::Other)
    {
        for token in row
            .line
            .tokens
            .iter_mut()
            .filter(|token| token.kind == TokenKind::Label)
        {
            token.id = labels
                .get(&token.text)
                .and_then(|labels| ids[last_before(labels, index + 1)?]);
        }
    }
    for index in 0..nodes.len() {
        let Some(exit) = nodes[index].exit else {
            continue;
        };
        for token in rows[exit]
            .line
            .tokens
            .iter_mut()
            .filter(|token| token.kind == TokenKind::Label)
        {
            // An early exit leaves its region from the middle.
            let mut regions = std::iter::successors(Some(nodes[index].parent), |&region| {
                Some(nodes[region?].parent)
            });
            let successor = regions.find_map(|region| {
                first_after(siblings.get(&(region, token.text.clone()))?, index)
            });
            token.id = successor.and_then(|successor| ids[nodes[successor].label]);
            nodes[index].successors.extend(successor);
        }
    }
}
