//! Matches a recipe's line against the notations of the definitions.

use super::details::Details;
use super::expression;
use super::parameters::{MAX_FIELDS, read_parameter};
use super::samples::Samples;
use super::scalar_names::ScalarNames;
use super::scanner::{Fault, Result, Scanner, Word};
use crate::ir::{Flags, InstId, Op, Type};
use crate::vplan::print::{PACKED, REPEATS_IF_TRUE, class_of};
use crate::vplan::{Form, Kind, Limits, Parameter, Role, Rule, Slot};

/// One way to read a line. Values and blocks are still words.
#[derive(Clone)]
pub struct Statement<'a> {
    pub kind: Kind,
    pub form: Form,
    pub result: Option<Word<'a>>,
    pub flags: Flags,
    /// The operands that the notation has a place of their own for.
    pub named: Vec<(Role, Word<'a>)>,
    /// The others, and after them the length and the mask.
    pub listed: Vec<Word<'a>>,
    pub has_length: bool,
    /// `(mask m)`
    pub mask: Option<Word<'a>>,
    /// The blocks that a phi names.
    pub edges: Vec<Word<'a>>,
    pub part: u32,
    pub ty: Option<Type>,
    pub source: Option<InstId>,
    pub callee: Option<Word<'a>>,
    pub variant: Option<Word<'a>>,
}

/// Each way to read a line, of which there is at least one, and its details.
pub fn read<'a>(
    line: Scanner<'a>,
    samples: &Samples,
    names: &ScalarNames,
) -> Result<(Vec<Statement<'a>>, Details<'a>)> {
    let mut readings = Vec::new();
    let mut details = Details::default();
    let mut furthest: Option<Fault> = None;
    for (kind, form) in samples.for_line(line.rest().text) {
        let mut matcher = Matcher {
            statement: Statement::new(kind.clone(), *form),
            line,
            names,
            has_word: false,
        };
        match matcher.whole_line() {
            Ok(found) => {
                details = found;
                readings.push(matcher.statement);
            }
            Err(fault)
                if matcher.has_word
                    && furthest
                        .as_ref()
                        .is_none_or(|it| it.span.start < fault.span.start) =>
            {
                furthest = Some(fault);
            }
            Err(_) => {}
        }
    }
    match furthest {
        _ if !readings.is_empty() => Ok((readings, details)),
        Some(fault) => Err(fault),
        None => line.rest().fail(
            "this line is no recipe that is known: expected one such as `EMIT vp<%1> = not ir<%c>`",
        ),
    }
}

impl Statement<'_> {
    fn new(kind: Kind, form: Form) -> Self {
        Self {
            kind,
            form,
            result: None,
            flags: Flags::empty(),
            named: Vec::new(),
            listed: Vec::new(),
            has_length: false,
            mask: None,
            edges: Vec::new(),
            part: 0,
            ty: None,
            source: None,
            callee: None,
            variant: None,
        }
    }
}

struct Matcher<'a, 'n> {
    statement: Statement<'a>,
    line: Scanner<'a>,
    names: &'n ScalarNames<'n>,
    /// It has come past what tells this kind from the others, so a fault is worth telling.
    has_word: bool,
}

impl<'a> Matcher<'a, '_> {
    fn whole_line(&mut self) -> Result<Details<'a>> {
        for slot in self.statement.kind.definition(self.statement.form).slots() {
            self.has_word |= matches!(slot, Slot::Operands | Slot::Carried | Slot::Guarded);
            self.slot(slot)?;
            self.has_word |= slot == Slot::Word;
        }
        self.line.eat(PACKED);
        if self.line.eat("(mask") {
            self.statement.mask = Some(self.line.value()?);
            self.line.expect(")")?;
        }
        self.line.eat(REPEATS_IF_TRUE);
        Details::read(self.line)
    }

    fn slot(&mut self, slot: Slot) -> Result<()> {
        let Self {
            statement,
            line,
            names,
            ..
        } = self;
        match slot {
            Slot::Text(text) => line.expect(text)?,
            Slot::Operand(role) => statement.named.push((role, line.value()?)),
            Slot::Parameter(name) => self.parameter(name)?,
            Slot::Result => self.result()?,
            Slot::Word => {
                let takes_length =
                    statement.kind.definition(statement.form).limits == Limits::MaskAndLength;
                statement.has_length = takes_length && line.eat("vp.");
                line.expect(statement.kind.word())?;
            }
            Slot::Flags => statement.flags = line.flags(),
            Slot::Class => self.class()?,
            Slot::Operands if !line.is_at_value() => {}
            Slot::Operands | Slot::Carried | Slot::Guarded => {
                while statement.listed.is_empty() || line.eat(",") {
                    statement.listed.push(line.value()?);
                }
            }
            Slot::Limits => self.limits()?,
            Slot::Part if line.eat(", ir<") => {
                statement.part = line.number()?;
                line.expect(">")?;
            }
            Slot::Part => {}
            Slot::Type => statement.ty = Some(line.ty(names.module)?),
            Slot::Predicate => {
                let predicate = statement
                    .kind
                    .scalar_operation()
                    .and_then(Op::predicate)
                    .unwrap_or_default();
                line.expect(predicate)
                    .or_else(|_| line.expected("a predicate, such as `eq` or `olt`"))?;
            }
            Slot::Reduction => {
                line.expect("reduce.")?;
                self.parameter("op")?;
            }
            Slot::Callee => {
                let start = *line;
                line.eat("@");
                line.name()?;
                statement.callee = Some(line.since(start));
            }
            Slot::Variant => statement.variant = Some(line.name()?),
            Slot::Expression => statement.kind = Kind::Expand(expression::read(line, names)?),
            Slot::Arms => self.arms()?,
            Slot::Factor => self.factor()?,
            Slot::Source => statement.source = Some(names.read_inst(line)?),
            Slot::Edges => {
                while statement.listed.is_empty() || line.eat(",") {
                    line.expect("[")?;
                    statement.listed.push(line.value()?);
                    line.expect(",")?;
                    statement.edges.push(line.label()?);
                    line.expect("]")?;
                }
            }
            // They are those of the scalar module, and are printed only for people to read.
            Slot::ScalarEdges => drop(line.take_until(&['(', '{'])),
            Slot::ExtraEdges => self.extra_edges()?,
        }
        Ok(())
    }

    fn result(&mut self) -> Result<()> {
        let start = self.line;
        if self.line.is_at("%") {
            self.statement.source = Some(self.names.read_inst(&mut self.line)?);
        } else if self.line.is_at_value() {
            self.statement.result = Some(self.line.value()?);
        } else {
            return Ok(());
        }
        self.line.expect("=").inspect_err(|_| self.line = start)
    }

    fn class(&mut self) -> Result<()> {
        let classes = [true, false]
            .map(|is_copy| class_of(&self.statement.kind, self.statement.form, is_copy));
        if self.line.one_of(&classes.map(|class| (class, class)))? == "WIDEN-GEP"
            && !self.line.is_at_value()
        {
            self.line.take_until(&[' ']);
        }
        Ok(())
    }

    fn parameter(&mut self, name: &str) -> Result<()> {
        let mut parameters = self.statement.kind.parameters().into_iter();
        match parameters
            .find(|&(own, _)| own == name)
            .expect("a notation names the parameters of its kind")
        {
            (_, Parameter::Switch(is_on)) => *is_on = self.line.eat(&format!("({name})")),
            (_, parameter) => read_parameter(parameter, &mut self.line, self.names.module)?,
        }
        Ok(())
    }

    /// Neither a length nor a mask is ever a number, so one belongs to what comes next.
    fn limits(&mut self) -> Result<()> {
        let mut ahead = self.line;
        while ahead.eat(",") {
            let limit = ahead.value()?;
            let is_number = limit
                .inside("ir<")
                .is_some_and(|inside| inside.text.parse::<u32>().is_ok());
            if is_number && !self.statement.has_length {
                break;
            }
            self.statement.listed.push(limit);
            self.line = ahead;
        }
        Ok(())
    }

    fn arms(&mut self) -> Result<()> {
        while self.statement.listed.is_empty() || self.line.is_at_value() {
            let value = self.line.value()?;
            self.statement.listed.push(value);
            let is_masked = self.line.eat("/");
            if is_masked && self.line.is_at_value() {
                self.statement.listed.push(self.line.value()?);
            } else if is_masked || self.statement.listed.len() > 1 {
                return value.breaks(
                    Rule::OperandCount,
                    "has no mask, as only the first value of a blend may have",
                );
            }
        }
        Ok(())
    }

    fn factor(&mut self) -> Result<()> {
        let before = self.line;
        let factor = self.line.number()?;
        if !(2..=MAX_FIELDS).contains(&factor) {
            return before.expected(format_args!("a factor of 2 to {MAX_FIELDS}"));
        }
        for (_, parameter) in self.statement.kind.parameters() {
            if let Parameter::Fields(fields) = parameter {
                *fields = vec![true; factor as usize].into();
            }
        }
        Ok(())
    }

    fn extra_edges(&mut self) -> Result<()> {
        let Self {
            statement, line, ..
        } = self;
        if !(line.eat("(extra operand:") || line.eat("(extra operands:")) {
            return Ok(());
        }
        while statement.listed.is_empty() || line.eat(",") {
            statement.listed.push(line.value()?);
            line.expect("from")?;
            statement.edges.push(line.label()?);
        }
        line.expect(")")
    }
}
