//! What each kind of recipe reads as. Operations of the IR are spelled by [`Words`](crate::source::Words).

use std::cell::Cell;

use itertools::Itertools;

use super::outline::Shown;
use super::plan::{SourcePlan, lanes_text};
use super::statements::{self, Arrival, as_name, keyword, label};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::data::TokenKind;
use crate::ir::{BinaryOp, Flags, IntPredicate, Op, Type, Value};
use crate::source::{Binding, Phrase, Shape, Sign, Term};
use crate::vplan::print::stands_for_source;
use crate::vplan::{Form, Kind, PhiRole, Role, ValueId};

/// How many masks are written out in the formula of another.
const MAX_UNFOLDED: u32 = 12;

/// How the operands of a recipe are read.
#[derive(Clone, Copy, Default)]
struct Reading<'a> {
    /// Only this lane of them.
    lane: Option<u32>,
    /// How many more masks are written out, though they have names.
    unfolded: Option<&'a Cell<u32>>,
}

impl SourcePlan<'_> {
    /// As an operand.
    pub fn spell(&self, value: ValueId) -> Phrase {
        self.words.spell(&self.term(value))
    }

    pub fn term(&self, value: ValueId) -> Term {
        self.read(value, Reading::default())
    }

    /// A mask in terms of the user's conditions.
    pub fn formula(&self, mask: ValueId) -> Phrase {
        self.words.spell(&self.unfolded(mask))
    }

    pub(super) fn unfolded(&self, mask: ValueId) -> Term {
        let reading = Reading {
            lane: None,
            unfolded: Some(&Cell::new(MAX_UNFOLDED)),
        };
        self.read(mask, reading)
    }

    /// What a line says, without the name that it assigns and without its mask.
    pub fn statement(&self, id: ValueId) -> Phrase {
        let plan = self.plan;
        let recipe = &plan[id];
        let operand = |role| self.term(recipe.operand(role));
        match &recipe.kind {
            Kind::Op(Op::CondBr) | Kind::BranchOnMask | Kind::BranchOnCount => {
                match plan.block_of(id) {
                    Some(block) => self.fork(block).statement(self.words, &self.condition(id)),
                    None => self.words.spell(&self.condition(id)),
                }
            }
            Kind::Op(Op::Switch) => statements::switch(self.spell(recipe.operand(Role::Condition))),
            Kind::Update { op, .. } => {
                let value = self.spell(recipe.operand(Role::Value));
                let cell = self.cell(id);
                match update_symbol(*op) {
                    Some(symbol) => cell.text(symbol).then(value),
                    None => {
                        let both = Phrase::list([cell.clone(), value]);
                        cell.text(" = ")
                            .then(keyword(reduction_verb(*op)))
                            .text("(")
                            .then(both)
                            .text(")")
                    }
                }
            }
            Kind::Op(Op::Store(_)) | Kind::WideStore { .. } | Kind::CompressStore { .. } => {
                let value = self.words.spell_assigned(
                    &operand(Role::Value),
                    &self.operation(id, Reading::default()),
                );
                self.cell(id).text(" = ").then(value)
            }
            Kind::Member(field) if self.outline.shown(id.into()) == Some(Shown::AsCell) => self
                .cell(id)
                .text(&format!(", field {field} of "))
                .then(self.spell(recipe.operand(Role::Group))),
            _ => self.words.spell(&self.operation(id, Reading::default())),
        }
    }

    /// When a two-way branch goes to its first target.
    pub fn condition(&self, branch: ValueId) -> Term {
        let recipe = &self.plan[branch];
        let operand = |role| self.term(recipe.operand(role));
        match recipe.kind {
            Kind::BranchOnCount => {
                compared(IntPredicate::Eq, operand(Role::Count), operand(Role::Limit))
            }
            Kind::BranchOnMask => operand(Role::Mask),
            _ => operand(Role::Condition),
        }
    }

    /// The lanes that a recipe acts in, unless that is all of them.
    pub fn lanes_of(&self, id: ValueId) -> Option<Phrase> {
        let recipe = &self.plan[id];
        let length = recipe.length.map(|length| {
            self.lane()
                .infix("<", Binding::Comparison, self.spell(length))
        });
        let limits = recipe
            .mask
            .map(|mask| self.spell(mask))
            .into_iter()
            .chain(length);
        limits.reduce(|mask, length| mask.infix("&&", Binding::And, length))
    }

    /// What a load or a store accesses.
    pub(super) fn cell(&self, id: ValueId) -> Phrase {
        let recipe = &self.plan[id];
        match recipe.kind {
            Kind::Member(_) => Phrase::plain(
                recipe
                    .source
                    .and_then(|it| self.words.lvalue(it))
                    .unwrap_or_default(),
            ),
            Kind::InterleaveLoad { .. } | Kind::InterleaveStore { .. } => {
                Phrase::plain("the records at ").then(self.spell(recipe.operand(Role::Address)))
            }
            _ => self.words.spell(&self.operation(id, Reading::default())),
        }
    }

    /// Adds the lanes that a recipe acts in, and what else sets it apart from one vector operation.
    pub(super) fn with_asides(&self, mut phrase: Phrase, id: ValueId) -> Phrase {
        if let Some(lanes) = self.lanes_of(id) {
            phrase = phrase
                .text(" ")
                .then(keyword("where"))
                .text(" ")
                .then(lanes);
        }
        match self.manner(id) {
            Some(manner) => phrase
                .text(" (")
                .then(Phrase::token(TokenKind::Recipe, manner, None))
                .text(")"),
            None => phrase,
        }
    }

    fn manner(&self, id: ValueId) -> Option<&'static str> {
        let plan = self.plan;
        let recipe = &plan[id];
        let block = plan
            .block_of(id)
            .filter(|block| self.in_loop.contains(block))?;
        if plan.replicate_region_of(block).is_some()
            || plan[block].lane.is_some()
            || recipe.is_terminator()
        {
            return None;
        }
        match (&recipe.kind, recipe.form) {
            (Kind::Op(Op::Load(_)), Form::Widen) => Some("gather"),
            (Kind::Op(Op::Store(_)), Form::Widen) => Some("scatter"),
            (Kind::WideLoad { reversed: true, .. } | Kind::WideStore { reversed: true, .. }, _) => {
                Some("reversed")
            }
            (Kind::CompressStore { .. }, _) => Some("compress"),
            (Kind::ExpandLoad { .. }, _) => Some("expand"),
            (Kind::FirstFaultingLoad { .. }, _) => Some("first-faulting"),
            (Kind::Update { .. }, Form::Widen) => Some("conflicts combined"),
            (Kind::Update { .. }, _) => Some("in turns"),
            (Kind::VariantCall { .. }, _) => Some("vector function"),
            (Kind::Op(_), Form::Replicate) => Some("lane by lane"),
            (Kind::Op(_), Form::Single) if recipe.source.is_some() => Some("once"),
            (Kind::Steps(_), Form::Single) => Some("first lane only"),
            _ => None,
        }
    }

    fn read(&self, value: ValueId, reading: Reading) -> Term {
        let plan = self.plan;
        let recipe = &plan[value];
        let id = value.into();
        let name = self.names.get(id);
        let is_formula = recipe.ty == Type::BOOL && !recipe.is_phi() && !recipe.reads_memory();
        let is_uniform = recipe.form == Form::Single;
        let reading = Reading {
            lane: reading.lane.filter(|_| !is_uniform),
            ..reading
        };
        let mut phrase = match (plan.ir_value(value), self.outline.shown(id), name) {
            (Some(outside), _, None) => {
                return self.counted(self.names.outside(self.words, outside, Some(id)), value);
            }
            (_, Some(Shown::Folded), _) if reading.lane.is_none() || recipe.op().is_some() => {
                return self.operation(value, reading);
            }
            (_, Some(Shown::Folded), _) => {
                self.words.spell(&self.operation(value, Reading::default()))
            }
            (_, Some(Shown::Named), _)
                if is_formula
                    && let Some(left) = reading.unfolded
                    && left.get() > 0 =>
            {
                left.set(left.get() - 1);
                return self.operation(value, reading);
            }
            (_, Some(Shown::AsCell), _) => as_name(&self.cell(value), id),
            (_, _, Some(name)) => Phrase::name(name, Some(id)),
            _ if plan.is_live_in(value) => Phrase::name(self.count_name(value), Some(id)),
            _ => Phrase::name(self.name(value), Some(id)),
        };
        if let Some(lane) = reading.lane {
            phrase = phrase.at_least(Binding::Atom).text(&format!(".lane{lane}"));
        }
        self.labelled(Term::said(phrase, &recipe.ty), value)
    }

    /// Gives a term the source's labels, if the recipe has the value of its source.
    fn labelled(&self, term: Term, id: ValueId) -> Term {
        let function = self.words.function;
        let recipe = &self.plan[id];
        let is_same = |source: &_| {
            let source: &crate::ir::Inst = &function[*source];
            source.ty == recipe.ty
                && (stands_for_source(recipe, function) || matches!(term.shape, Shape::Said(_)))
        };
        let source = recipe.source.filter(is_same).map(Value::Inst);
        match source.as_ref().or(self.plan.ir_value(id)) {
            Some(source) => self.counted(self.words.standing_for(term, source), id),
            None => self.counted(term, id),
        }
    }

    /// The plan counts without sign, and starts only if there is something to count.
    fn counted(&self, term: Term, id: ValueId) -> Term {
        let is_used_as_count = self.plan.trip_count == Some(id) && term.constant().is_none();
        Term {
            sign: if is_used_as_count {
                Sign::NotNegative
            } else {
                term.sign
            },
            ..term
        }
    }

    /// A recipe's own operation, on its operands as they are shown.
    fn operation(&self, id: ValueId, reading: Reading) -> Term {
        let plan = self.plan;
        let recipe = &plan[id];
        let ty = &recipe.ty;
        let operand = |role| self.read(recipe.operand(role), reading);
        let operands = || {
            recipe
                .operands
                .iter()
                .map(|&it| self.read(it, reading))
                .collect_vec()
        };
        let spelled = |role| self.words.spell(&operand(role));
        let apply = |op: &Op, operands| Term::apply(op.clone(), recipe.flags, ty, operands);
        let said = |phrase| Term::said(phrase, ty);
        let call = |name: &str| {
            let arguments = Phrase::list(operands().iter().map(|it| self.words.spell(it)));
            said(keyword(name).text("(").then(arguments).text(")"))
        };
        let term = match &recipe.kind {
            Kind::LiveIn(_) => return self.read(id, reading),
            Kind::Op(op) | Kind::VariantCall { call: op, .. } => apply(op, operands()),
            Kind::WideLoad { access, .. }
            | Kind::ExpandLoad { access }
            | Kind::FirstFaultingLoad { access } => apply(&Op::Load(access.clone()), operands()),
            Kind::WideStore { access, .. }
            | Kind::CompressStore { access }
            | Kind::Update { access, .. } => apply(&Op::Store(access.clone()), operands()),
            Kind::Phi {
                role: PhiRole::Predicated,
                ..
            } => {
                let guarded = recipe.operands.last().map(|&it| self.spell(it));
                said(
                    guarded
                        .unwrap_or_default()
                        .text(" in the lanes that are on"),
                )
            }
            Kind::Phi { .. } => said(self.phi(id)),
            Kind::Blend => self.blend(id, reading),
            Kind::Not => apply(
                &Op::Binary(BinaryOp::Xor),
                vec![operand(Role::Mask), self.words.term(&Value::bool(true))],
            ),
            Kind::LogicalAnd => {
                said(spelled(Role::Mask).infix("&&", Binding::And, spelled(Role::Condition)))
            }

            Kind::Expand(expr) => self.expansion(expr),
            Kind::Induction(stepping) => {
                let index = Phrase::plain(self.words.unused_name("index".to_owned()));
                let count = index.infix("+", Binding::Sum, self.lane());
                self.stepped(*stepping, operand(Role::Start), count, operand(Role::Step))
            }
            Kind::Steps(stepping) => self.stepped(
                *stepping,
                operand(Role::Base),
                self.lane_in_part(recipe.part),
                operand(Role::Step),
            ),
            Kind::DerivedIv(stepping) => self.stepped(
                *stepping,
                operand(Role::Start),
                spelled(Role::Count),
                operand(Role::Step),
            ),
            Kind::VectorPointer { element, stride } => {
                return self.in_part(operand(Role::Address), element, *stride, recipe.part);
            }
            Kind::InterleaveLoad { fields, .. } => said(
                keyword("load records")
                    .text(&format!(" of {} fields at ", fields.len()))
                    .then(spelled(Role::Address)),
            ),
            Kind::Member(field) => {
                said(Phrase::plain(format!("field {field} of ")).then(spelled(Role::Group)))
            }
            Kind::InterleaveStore { fields, .. } => {
                let mut values = recipe
                    .operands_of(Role::Stored)
                    .iter()
                    .map(|&it| self.spell(it));
                let record = fields.iter().map(|&is_there| {
                    is_there
                        .then(|| values.next())
                        .flatten()
                        .unwrap_or_else(|| Phrase::plain("_"))
                });
                said(
                    keyword("store records")
                        .text(" ")
                        .then(braced(record))
                        .text(" at ")
                        .then(spelled(Role::Address)),
                )
            }
            Kind::ReductionStart if recipe.part > 0 => operand(Role::Identity),
            Kind::ReductionStart => said(braced([
                spelled(Role::Start),
                spelled(Role::Identity),
                spelled(Role::Identity),
                Phrase::plain("…"),
            ])),
            Kind::Scan(_)
                if recipe.finds_first_lane_off()
                    && plan.is_int(recipe.operand(Role::Previous), 1) =>
            {
                said(
                    keyword("all_so_far")
                        .text("(")
                        .then(spelled(Role::Value))
                        .text(")"),
                )
            }
            Kind::Scan(op) => call(&format!("{}_so_far", reduction_verb(*op))),
            Kind::CountActive => {
                let count = keyword("count_lanes")
                    .text("(")
                    .then(spelled(Role::Mask))
                    .text(")");
                let stepping = if ty.is_ptr() {
                    Stepping::Pointer
                } else {
                    Stepping::Int
                };
                self.stepped(
                    stepping,
                    operand(Role::Accumulator),
                    count,
                    operand(Role::Step),
                )
            }
            Kind::Reduce(op) | Kind::ReduceInTurn(op) => {
                call(&format!("{}_in_order", reduction_verb(*op)))
            }
            Kind::ReductionResult(op) => call(&format!("{}_lanes", reduction_verb(*op))),

            Kind::ActiveLaneMask => {
                let index = self.stepped(
                    Stepping::Int,
                    operand(Role::Base),
                    self.lane_in_part(recipe.part),
                    self.whole(1),
                );
                compared(IntPredicate::Ult, index, operand(Role::Limit))
            }

            Kind::Lane(lane) => {
                return self.read(
                    recipe.operand(Role::Value),
                    Reading {
                        lane: Some(*lane),
                        ..reading
                    },
                );
            }
            Kind::BuildVector => said(braced(operands().iter().map(|it| self.words.spell(it)))),
            Kind::BranchOnCount | Kind::BranchOnMask => said(self.statement(id)),
            _ => call(recipe.definition().source_word),
        };
        self.labelled(term, id)
    }

    fn phi(&self, id: ValueId) -> Phrase {
        let recipe = &self.plan[id];
        let own = self.labelled(Term::said(Phrase::default(), &recipe.ty), id);
        let home = self.plan.block_of(id);
        let arrival = |(&value, &from): (&ValueId, &_)| Arrival {
            value: self.words.spell_assigned(&self.term(value), &own),
            from: label(&self.block_title(from), from.into()),
            is_backedge: home.is_some_and(|home| self.is_backedge(from, home)),
        };
        match recipe
            .operands
            .iter()
            .zip(recipe.incoming_blocks())
            .map(arrival)
            .collect_vec()
        {
            none if none.is_empty() => Phrase::plain("what the scalar loop leaves"),
            arrivals => statements::phi(arrivals),
        }
    }

    /// The last arm whose mask is on counts, so it is tested first.
    fn blend(&self, id: ValueId, reading: Reading) -> Term {
        let recipe = &self.plan[id];
        let (unmasked, masked) = recipe.arms();
        let own = self.labelled(Term::said(Phrase::default(), &recipe.ty), id);
        let arm = |value| self.words.spell_assigned(&self.read(value, reading), &own);
        let rest = unmasked.map_or_else(|| keyword("poison"), arm);
        let choose = |rest, &[value, mask]: &[ValueId; 2]| {
            self.words
                .spell(&self.read(mask, reading))
                .conditional(arm(value), rest)
        };
        Term::said(masked.iter().fold(rest, choose), &recipe.ty)
    }

    pub fn expansion(&self, expr: &Expr) -> Term {
        super::sentences::expression(expr, &|value| self.names.outside(self.words, value, None))
    }

    /// `start + count * step`
    fn stepped(&self, stepping: Stepping, start: Term, count: Phrase, step: Term) -> Term {
        let ty = start.ty.clone();
        let scaled = |size: Phrase| count.clone().infix("*", Binding::Product, size);
        let (symbol, distance) = match (stepping, step.as_signed()) {
            (Stepping::Pointer, _) => {
                let count = Term::said(count.clone(), &step.ty);
                let bytes = Term::apply(
                    Op::Binary(BinaryOp::Mul),
                    Flags::empty(),
                    &count.ty.clone(),
                    vec![count, step],
                );
                return Term::apply(Op::Gep(Type::I8), Flags::empty(), &ty, vec![start, bytes]);
            }
            (Stepping::Float(BinaryOp::FSub, _), _) => ("-", scaled(self.words.spell(&step))),
            (_, Some(1)) => ("+", count.clone()),
            (_, Some(-1)) => ("-", count.clone()),
            (_, Some(size @ ..=-2)) => ("-", scaled(Phrase::number(size.unsigned_abs()))),
            _ => ("+", scaled(self.words.spell(&step))),
        };
        let phrase = match (start.as_signed(), symbol) {
            (Some(0), "+") => distance,
            // Whole numbers may be added in any order.
            (_, "+") if ty.is_int() => self
                .words
                .spell(&start)
                .at_least(Binding::Sum)
                .text(" + ")
                .then(distance)
                .binding(Binding::Sum),
            _ => self
                .words
                .spell(&start)
                .infix(symbol, Binding::Sum, distance),
        };
        Term::said(phrase, &ty)
    }

    /// Lane 0 of a later part has the address that is a whole number of vectors further.
    fn in_part(&self, address: Term, element: &Type, stride: i64, part: u32) -> Term {
        let lanes = self.plan.vf.times(part);
        let mut distance = self.whole(i128::from(lanes.min) * i128::from(stride));
        if lanes.scalable {
            distance = Term::said(
                Phrase::plain("vscale").infix("*", Binding::Product, self.words.spell(&distance)),
                &distance.ty,
            );
        }
        match part {
            0 => address,
            _ => Term::apply(
                Op::Gep(element.clone()),
                Flags::empty(),
                &address.ty.clone(),
                vec![address, distance],
            ),
        }
    }

    fn whole(&self, number: i128) -> Term {
        self.words.term(&Value::int(&Type::I64, number))
    }

    fn lane(&self) -> Phrase {
        keyword(&self.words.unused_name("lane".to_owned()))
    }

    fn lane_in_part(&self, part: u32) -> Phrase {
        match part {
            0 => self.lane(),
            _ => Phrase::number(lanes_text(self.plan.vf.times(part))).infix(
                "+",
                Binding::Sum,
                self.lane(),
            ),
        }
    }
}

pub(super) fn compared(predicate: IntPredicate, left: Term, right: Term) -> Term {
    Term::apply(
        Op::ICmp(predicate),
        Flags::empty(),
        &Type::BOOL,
        vec![left, right],
    )
}

fn braced(items: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::plain("{").then(Phrase::list(items)).text("}")
}

fn update_symbol(op: ReductionOp) -> Option<&'static str> {
    Some(match op {
        ReductionOp::Binary(BinaryOp::Add | BinaryOp::FAdd) => " += ",
        ReductionOp::Binary(BinaryOp::Mul | BinaryOp::FMul) => " *= ",
        ReductionOp::Binary(BinaryOp::And) => " &= ",
        ReductionOp::Binary(BinaryOp::Or) => " |= ",
        ReductionOp::Binary(_) => " ^= ",
        ReductionOp::Intrinsic(_) => return None,
    })
}

fn reduction_verb(op: ReductionOp) -> &'static str {
    match op {
        ReductionOp::Binary(BinaryOp::Add | BinaryOp::FAdd) => "add",
        ReductionOp::Binary(BinaryOp::Mul | BinaryOp::FMul) => "multiply",
        ReductionOp::Binary(op) => op.keyword(),
        ReductionOp::Intrinsic(name) if name.contains("max") => "max",
        ReductionOp::Intrinsic(_) => "min",
    }
}
