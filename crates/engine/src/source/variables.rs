//! Finds the variable that holds each value. Full debug information says so. With line tables alone, clang names
//! parameters and phis after their variables, and a location shows what an expression is assigned to.

use rustc_hash::FxHashMap;

use super::Words;
use super::debug::{Node, unescape};
use super::extent::Extent;
use super::signs::{Sign, sign_of_debug_type};
use crate::data::Language;
use crate::ir::{BinaryOp, CastOp, InstId, Name, Op, Type, Value};

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// From debug information.
    pub sign: Sign,
}

impl Variable {
    fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            sign: Sign::Unknown,
        }
    }
}

impl Words<'_> {
    pub(super) fn find_variables(&mut self) {
        let insts = self.insts();
        let function = self.function;
        let mut recorded = self.recorded_variables(&insts);
        for index in 0..function.parameters.len() as u32 {
            let value = Value::Arg(index);
            let variable = recorded
                .remove(&value)
                .unwrap_or_else(|| Variable::new(self.parameter_name(index)));
            self.variables.insert(value, variable);
        }
        for &inst in &insts {
            let value = Value::Inst(inst);
            let own = match function[inst].op {
                Op::Phi => self.variable_of_phi(inst),
                _ => self.variable_assigned(inst),
            };
            // A value that is copied has several variables, and the first is the one that it was computed for.
            let variable = match (recorded.remove(&value), own) {
                (Some(recorded), Some(own)) if function[inst].is_phi() && recorded.name != own => {
                    Some(Variable::new(own))
                }
                (recorded, own) => recorded.or(own.map(Variable::new)),
            };
            self.variables.extend(variable.map(|it| (value, it)));
        }
        for &phi in insts.iter().rev().filter(|&&inst| function[inst].is_phi()) {
            self.name_updates(phi);
        }
        for &inst in &insts {
            if !self.variables.contains_key(&Value::Inst(inst)) && self.has_no_expression(inst) {
                self.temporaries.insert(inst, self.temporaries.len() + 1);
            }
        }
    }

    /// What `#dbg_value(i32 %0, !30, !DIExpression(), !39)` says, of the function's own variables.
    fn recorded_variables(&self, insts: &[InstId]) -> FxHashMap<Value, Variable> {
        let function = self.function;
        let mut records = insts
            .iter()
            .flat_map(|&inst| &function[inst].debug_records)
            .peekable();
        let mut variables = FxHashMap::default();
        if records.peek().is_none() {
            return variables;
        }
        let parameters = (0..function.parameters.len() as u32).map(Value::Arg);
        let values: FxHashMap<_, _> = parameters
            .chain(insts.iter().map(|&inst| Value::Inst(inst)))
            .filter_map(|value| Some((function.name_of(&value)?.as_str(), value)))
            .collect();
        let read = |record: &str| {
            let (_, operands) = record.split_once("#dbg_value(")?;
            let (subject, location) = operands.split_once(", !DIExpression(), ")?;
            let (value, variable) = subject.rsplit_once(", ")?;
            let location = Node::at(self.module, location.trim_end().strip_suffix(')')?)?;
            let variable = Node::at(self.module, variable)?;
            let name = unescape(variable.field("name")?);
            let is_own = location.field("inlinedAt").is_none() && self.is_users_word(&name);
            let value = values.get(value.split_once(" %")?.1).filter(|_| is_own)?;
            let sign = sign_of_debug_type(self.module, variable);
            Some((value.clone(), Variable { name, sign }))
        };
        for (value, variable) in records.filter_map(|record| read(record)) {
            variables.entry(value).or_insert(variable);
        }
        variables
    }

    /// A slice or a small struct is passed in parts: `y.0` and `y.1`, or `s.coerce0` and `s.coerce1`.
    fn parameter_name(&self, index: u32) -> String {
        let parameters = &self.function.parameters;
        let parameter = &parameters[index as usize];
        if parameter.name.is_number() {
            return format!("arg{}", index + 1);
        }
        let name = unescape(parameter.name.as_str());
        let Some((whole, part)) = name.split_once('.') else {
            return name;
        };
        let follows_pointer = index > 0 && parameters[index as usize - 1].ty.is_ptr();
        match part.trim_start_matches("coerce") {
            "" => whole.to_owned(),
            "0" if parameter.ty.is_ptr() => whole.to_owned(),
            "1" if part == "1" && follows_pointer => format!("{whole}.len()"),
            number @ ("0" | "1") => format!("{whole}.part{number}"),
            _ => name.replace('.', "_"),
        }
    }

    fn variable_of_phi(&self, phi: InstId) -> Option<String> {
        let inst = &self.function[phi];
        let name = inst.name.as_ref()?;
        let own = variable_in(name).filter(|it| self.is_users_word(it));
        let counted = || {
            let mut updates = inst.operands.iter().filter_map(Value::as_inst);
            updates.find_map(|update| self.variable_counted(phi, update))
        };
        let passed_on = || match inst.operands.as_slice() {
            [only] => self.variable(only).map(str::to_owned),
            _ => None,
        };
        // IR that is written by hand has no other words.
        let by_hand = || {
            let is_by_hand = self.text.is_none() && name.is_plain() && !is_compilers(name.as_str());
            is_by_hand.then(|| name.as_str().replace(['.', '-'], "_"))
        };
        own.or_else(counted)
            .or_else(passed_on)
            .or_else(|| self.variable_assigned(phi))
            .or_else(by_hand)
    }

    /// The optimizer renames a counter that it widens, but its step still points at the `i++`. In Rust it points into
    /// the range of `for i in 0..n`.
    fn variable_counted(&self, phi: InstId, update: InstId) -> Option<String> {
        let text = self.text?;
        let step = &self.function[update];
        if !matches!(step.op, Op::Binary(_)) || !step.operands.contains(&Value::Inst(phi)) {
            return None;
        }
        if text.language == Language::Rust {
            let anchor = self.anchors[update].filter(|it| it.is_call_site)?;
            let token = anchor.token;
            let is_loop =
                text.before(token) == "in" && text.spelling(token.checked_sub(3)?) == "for";
            let is_range = matches!(text.spelling(token + 1), ".." | "..=");
            return (is_loop && is_range).then(|| text.spelling(token - 2).to_owned());
        }
        let is_widened = self.function[phi]
            .name
            .as_ref()?
            .as_str()
            .starts_with("indvars.iv");
        let stepped = || self.variable_updated(self.own_token(update)?);
        is_widened.then(|| stepped().or_else(|| self.variable_of_loop(phi, update)))?
    }

    /// The step may have been merged with an `i + 1` of the body. The loop's branch still points at its `for`.
    fn variable_of_loop(&self, phi: InstId, update: InstId) -> Option<String> {
        let text = self.text?;
        let counter = &self.function[phi];
        let back = counter
            .operands
            .iter()
            .position(|it| *it == Value::Inst(update))?;
        let (name, start, step) =
            text.counter_of_loop(self.own_token(self.function.terminator(counter.blocks[back]))?)?;
        let own_start = counter.operands.iter().find_map(Value::as_signed);
        let own_step = &self.function[update];
        let is_alike = own_step.op == Op::Binary(BinaryOp::Add)
            && own_step.operands[1].as_signed() == Some(step)
            && start.is_some()
            && own_start == start;
        is_alike.then(|| text.spelling(name).to_owned())
    }

    /// The `x` of `x += 2` or `x++`.
    fn variable_updated(&self, operator: usize) -> Option<String> {
        let text = self.text?;
        let Extent { first, last } = text.assigned_at(operator)?;
        (first == last && text.is_name(first)).then(|| text.spelling(first).to_owned())
    }

    fn variable_assigned(&self, inst: InstId) -> Option<String> {
        let text = self.text?;
        let own = &self.function[inst];
        let anchor = self.anchors[inst]?;
        // A comparison may have been turned into its opposite.
        if matches!(own.ty, Type::Void | Type::BOOL) || self.is_partial(inst) {
            return None;
        }
        let updated = self
            .variable_updated(anchor.token)
            .filter(|_| !anchor.is_call_site);
        let name = updated.or_else(|| {
            let extent = match &own.op {
                // A conversion points at the start of what it converts.
                Op::Cast(_) => {
                    let converted = self.extent(own.operands[0].as_inst()?)?;
                    let is_implicit = converted.first == anchor.token;
                    if is_implicit {
                        converted
                    } else {
                        self.extent(inst)?
                    }
                }
                _ => self.extent(inst)?,
            };
            let variable = text.variable_given(extent)?;
            // The address of `x = a[i]` is not `x`, and what is loaded for `p = &a[i]` is not `p`.
            let is_address = matches!(own.op, Op::Gep(_));
            let is_lvalue = self.users(&Value::Inst(inst)).iter().any(|&user| {
                let is_same =
                    self.anchors[user].is_none_or(|it| extent.tokens().contains(&it.token));
                self.function[user].address().is_some() && is_same
            });
            (!(is_address && is_lvalue)).then(|| text.spelling(variable).to_owned())
        })?;
        let is_in_memory =
            self.module.globals.contains_key(&Name::new(&name)) || self.is_stored_as(inst, &name);
        (!is_in_memory).then_some(name)
    }

    /// Whether more is done to the value before it is assigned.
    fn is_partial(&self, inst: InstId) -> bool {
        let own = &self.function[inst];
        let users = self.users(&Value::Inst(inst));
        let goes_on = |&user: &InstId| {
            let is_effect = self.function[user].ty == Type::Void;
            !is_effect && self.anchors[user] == self.anchors[inst] && !self.function[user].is_phi()
        };
        let is_converted = |user: InstId| {
            let is_widening = matches!(
                self.function[user].op,
                Op::Cast(CastOp::SExt | CastOp::ZExt)
            );
            let start = self.extent(inst).map(|extent| extent.first);
            matches!(self.function[user].op, Op::Cast(_))
                && !is_widening
                && self.own_token(user) == start
        };
        // The optimizer regroups `(a + b) + c`, and leaves the locations where they were.
        let may_be_regrouped = |user: InstId| {
            matches!(own.op, Op::Binary(op) if op.is_commutative())
                && self.function[user].op == own.op
        };
        users.iter().any(goes_on)
            || matches!(*users, [only] if is_converted(only) || may_be_regrouped(only))
    }

    /// Whether the name is that of a member or a reference, which an assignment stores to.
    fn is_stored_as(&self, inst: InstId, name: &str) -> bool {
        self.users(&Value::Inst(inst)).iter().any(|&user| {
            let assigned = self
                .own_token(user)
                .and_then(|token| self.variable_updated(token));
            matches!(self.function[user].op, Op::Store(_)) && assigned.as_deref() == Some(name)
        })
    }

    /// What is computed only to be a phi's next value belongs to the phi's variable.
    fn name_updates(&mut self, phi: InstId) {
        let own = Value::Inst(phi);
        let Some(variable) = self.variables.get(&own).cloned() else {
            return;
        };
        for operand in &self.function[phi].operands {
            let Some(update) = operand.as_inst().map(|inst| &self.function[inst]) else {
                continue;
            };
            let is_for_phi = || {
                self.users(operand)
                    .iter()
                    .all(|&user| self.function[user].is_phi())
            };
            let is_before_loop = operand.as_inst().is_some_and(|inst| {
                let [from, to] = [inst, phi].map(|it| self.cfg.block_of(it));
                from != to && self.dominators.dominates(from, to)
            });
            let is_update = update.operands.contains(&own) || (!is_before_loop && is_for_phi());
            if is_update && !matches!(update.op, Op::Load(_)) {
                self.variables
                    .entry(operand.clone())
                    .or_insert_with(|| variable.clone());
            }
        }
    }

    /// Whether the user may have written it, as far as can be told.
    fn is_users_word(&self, name: &str) -> bool {
        match self.text {
            Some(text) => !text.mentions(name).is_empty(),
            None => !name.starts_with("__") && !is_compilers(name),
        }
    }
}

/// The phis of a variable `x` are called `x.0`, `x.addr.012`, `x.sroa.0.0` or `x.1.lcssa`.
fn variable_in(name: &Name) -> Option<String> {
    let name = unescape(name.as_str());
    let (stem, rest) = name.split_once('.')?;
    let rest = rest.trim_start_matches("addr.");
    // Only the first field of a struct stands at offset 0, but all that Rust keeps in registers is written so.
    let rest = rest.strip_prefix("sroa.0.").unwrap_or(rest);
    let is_version = rest.starts_with(|first: char| first.is_ascii_digit());
    (is_version && !stem.is_empty() && !stem.starts_with("iter")).then(|| stem.to_owned())
}

/// Whether clang, rustc or the optimizer made the name up.
fn is_compilers(name: &str) -> bool {
    const STEMS: [&str; 8] = [
        "indvars",
        "indvar",
        "cond",
        "retval",
        "storemerge",
        "iter",
        "cleanup",
        "_",
    ];
    const SUFFIXES: [&str; 5] = [".lcssa", ".sink", ".pre", ".ph", ".sroa"];
    let stem = name.split('.').next().unwrap_or(name);
    STEMS.contains(&stem.trim_end_matches(|last: char| last.is_ascii_digit()))
        || stem.is_empty()
        || SUFFIXES.iter().any(|suffix| name.contains(suffix))
}
