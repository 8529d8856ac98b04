//! The lvalue that the user wrote for each load and store, as steps from a name: `p`, `->x`, `[i]`. The IR has only
//! offsets, so this is where the names of fields come from.

use super::Words;
use super::extent::Extent;
use super::text::SourceText;
use super::tokens::Class;
use crate::data::Language;
use crate::ir::{InstId, Op, Value};

/// How many steps a path has at most, and how many operations are followed towards the root of an address.
const MAX_STEPS: usize = 16;

#[derive(Clone, Debug)]
pub struct Path {
    /// The first is the root.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// As it is written: `p`, `->x`, `[i + 1]`.
    pub text: String,
    extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Root,
    Field,
    Subscript { is_literal: bool, has_literal: bool },
}

impl Step {
    pub fn is_subscript(&self) -> bool {
        matches!(self.kind, StepKind::Subscript { .. })
    }
}

impl Path {
    pub fn extent(&self) -> Extent {
        Extent {
            first: self.steps[0].extent.first,
            last: self.steps[self.steps.len() - 1].extent.last,
        }
    }

    /// The token of the array or the field whose declaration gives the type.
    pub fn last_name(&self) -> Option<usize> {
        Some(
            self.steps
                .iter()
                .rfind(|step| !step.is_subscript())?
                .extent
                .last,
        )
    }

    fn prefix(&self, length: usize) -> Self {
        Self {
            steps: self.steps[..length].to_vec(),
        }
    }
}

impl SourceText {
    /// The longest path from this token that goes no further than `last`.
    fn path_from(&self, root: usize, last: usize) -> Option<Path> {
        let step = |kind, first, last| {
            let extent = Extent { first, last };
            Step {
                kind,
                text: self.quote(extent),
                extent,
            }
        };
        let next = |previous: &Step| {
            let first = previous.extent.last + 1;
            match self.spelling(first) {
                "[" => {
                    let closing = self.partner(first)?;
                    let has_literal =
                        (first..closing).any(|it| self.class(it) == Some(Class::Literal));
                    let is_literal = has_literal && closing == first + 2;
                    Some(step(
                        StepKind::Subscript {
                            is_literal,
                            has_literal,
                        },
                        first,
                        closing,
                    ))
                }
                "." | "->" if self.is_name(first + 1) && self.spelling(first + 2) != "(" => {
                    Some(step(StepKind::Field, first, first + 1))
                }
                _ => None,
            }
        };
        let is_root = self.is_name(root) && !matches!(self.spelling(root + 1), "(" | "::");
        let first = is_root.then(|| step(StepKind::Root, root, root))?;
        let steps =
            std::iter::successors(Some(first), next).take_while(|step| step.extent.last <= last);
        Some(Path {
            steps: steps.take(MAX_STEPS).collect(),
        })
    }

    fn whole_path(&self, extent: Extent) -> Option<Path> {
        self.path_from(extent.first, extent.last)
            .filter(|path| path.extent() == extent)
    }
}

impl Words<'_> {
    pub(super) fn find_paths(&mut self) {
        let Some(text) = self.text else { return };
        let mut accesses = self.insts();
        accesses.retain(|&inst| self.function[inst].address().is_some());
        for &access in &accesses {
            self.paths
                .extend(self.written_path(text, access).map(|path| (access, path)));
        }
        // What the optimizer moves out of a loop loses its location.
        for &access in accesses.iter().rev() {
            if let Some((load, path)) = self.path_of_base(access) {
                self.paths.entry(load).or_insert(path);
            }
        }
        for &access in &accesses {
            if !self.paths.contains_key(&access) {
                self.paths.extend(
                    self.path_by_field_name(text, access)
                        .map(|path| (access, path)),
                );
            }
        }
    }

    fn written_path(&self, text: &SourceText, access: InstId) -> Option<Path> {
        let token = self.own_token(access)?;
        if let Some(assigned) = text.assigned_at(token) {
            return text.whole_path(assigned);
        }
        if text.is_member(token) {
            let first = text.postfix_start(token);
            return text.whole_path(Extent { first, last: token });
        }
        let path = text.path_from(token, usize::MAX)?;
        let steps = &path.steps;
        // All the loads of `rows[i][j]` point at its start.
        let is_inner = self.function[access].ty.is_ptr()
            && self.users(&Value::Inst(access)).iter().any(|&user| {
                let is_further = matches!(self.function[user].op, Op::Gep(_) | Op::Load(_));
                is_further
                    && self
                        .own_token(user)
                        .is_some_and(|it| (token..=path.extent().last).contains(&it))
            });
        let subscripts = || (1..=steps.len()).filter(|&length| steps[length - 1].is_subscript());
        let length = match self.indices_towards_root(access) {
            0 if is_inner => 1,
            count if is_inner => subscripts().nth(count - 1)?,
            _ if text.language == Language::Rust => steps.len(),
            _ => subscripts().next_back().unwrap_or(1),
        };
        Some(path.prefix(length))
    }

    /// The address of an access, the pointer that it is computed from, and so on, through loads too.
    fn towards_root(&self, access: InstId) -> impl Iterator<Item = &Value> {
        let further = |pointer: &&Value| {
            let inst = &self.function[pointer.as_inst()?];
            let is_step =
                matches!(inst.op, Op::Gep(_) | Op::Load(_)) && self.variable(pointer).is_none();
            is_step.then(|| &inst.operands[0])
        };
        std::iter::successors(self.function[access].address(), further).take(MAX_STEPS)
    }

    fn indices_towards_root(&self, access: InstId) -> usize {
        let steps = self
            .towards_root(access)
            .filter(|it| self.variable(it).is_none());
        let insts = steps
            .filter_map(Value::as_inst)
            .map(|inst| &self.function[inst]);
        insts
            .filter(|inst| matches!(inst.op, Op::Gep(_)))
            .flat_map(|gep| &gep.operands[1..])
            .filter(|index| index.as_const().is_none())
            .count()
    }

    /// If `p->x[i]` is reached through a pointer that is loaded from `p`, then that is `p->x`.
    fn path_of_base(&self, access: InstId) -> Option<(InstId, Path)> {
        let path = self
            .paths
            .get(&access)
            .filter(|_| !self.is_from_library(access))?;
        let is_load = |&inst: &InstId| matches!(self.function[inst].op, Op::Load(_));
        let mut loads = self
            .towards_root(access)
            .filter_map(Value::as_inst)
            .filter(is_load);
        let load = loads.next()?;
        let length = path.steps.iter().position(Step::is_subscript)?;
        let is_direct = loads.next().is_none() && self.indices_towards_root(load) == 0;
        let is_one_pointer = path.steps[..length]
            .iter()
            .skip(2)
            .all(|it| it.text.starts_with('.'));
        (is_direct && is_one_pointer && self.variable(&Value::Inst(load)).is_none())
            .then(|| (load, path.prefix(length)))
    }

    /// Clang names the address of a field after the field, and the optimizer may add a number.
    fn path_by_field_name(&self, text: &SourceText, access: InstId) -> Option<Path> {
        let address = self.function[access].address()?.as_inst()?;
        let gep = &self.function[address];
        if !matches!(gep.op, Op::Gep(_)) || self.anchors[access].is_some_and(|it| it.is_call_site) {
            return None;
        }
        if let Some(token) = self.own_token(address).filter(|&it| !text.is_member(it)) {
            return text.whole_path(text.expression_at(token));
        }
        let owner = self.variable(&gep.operands[0])?;
        let name = gep.name.as_ref()?.as_str();
        let unnumbered = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let mentions = [name, unnumbered]
            .into_iter()
            .flat_map(|it| text.mentions(it).iter().take(MAX_STEPS));
        mentions
            .filter(|&&last| last >= self.first_token())
            .find_map(|&last| {
                let first = text.postfix_start(last);
                let is_owners = (first + 2 == last && text.spelling(first) == owner)
                    || (first == last && owner == "this");
                text.whole_path(Extent { first, last })
                    .filter(|_| is_owners)
            })
    }

    /// Where the function starts in the text.
    pub(super) fn first_token(&self) -> usize {
        let line =
            super::debug::subprogram(self.module, self.function).and_then(|it| it.number("line"));
        self.text
            .zip(line)
            .map_or(0, |(text, line)| text.first_token_from(line))
    }
}
