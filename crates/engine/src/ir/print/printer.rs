//! Appends the pieces of a function's text to a string, which costs less than going through `Display` for each.

use std::fmt::{Display, Write};

use crate::ir::{BlockId, ConstantKind, Function, Lanes, Name, Type, Value, sign_extend};

/// Prints each piece in turn.
macro_rules! put {
    ($printer:expr, $($piece:expr),+) => {{ $($crate::ir::print::printer::Print::print($piece, $printer);)+ }};
}
pub(super) use put;

pub struct Printer<'a> {
    pub function: &'a Function,
    pub text: String,
}

pub trait Print {
    fn print(self, printer: &mut Printer);
}

/// An operand with its type before it.
pub struct Typed<'a>(pub &'a Value);

/// What is too rare to need a way of its own.
pub struct Displayed<T>(pub T);

/// Each item with a space before it.
pub struct Spaced<'a, T>(pub &'a [T]);

impl Printer<'_> {
    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                put!(self, ", ");
            }
            print(self, item);
        }
    }

    fn number(&mut self, number: impl itoa::Integer) {
        self.text.push_str(itoa::Buffer::new().format(number));
    }
}

impl Print for &str {
    fn print(self, printer: &mut Printer) {
        printer.text.push_str(self);
    }
}

impl Print for u64 {
    fn print(self, printer: &mut Printer) {
        printer.number(self);
    }
}

impl Print for &Name {
    fn print(self, printer: &mut Printer) {
        put!(printer, "%", self.as_str());
    }
}

impl Print for BlockId {
    fn print(self, printer: &mut Printer) {
        put!(printer, &printer.function[self].name);
    }
}

impl Print for &Type {
    fn print(self, printer: &mut Printer) {
        match self {
            Type::Int(1) => put!(printer, "i1"),
            Type::Int(32) => put!(printer, "i32"),
            Type::Int(64) => put!(printer, "i64"),
            &Type::Int(bits) => put!(printer, "i", u64::from(bits)),
            Type::Ptr(0) => put!(printer, "ptr"),
            &Type::Vector(
                Lanes {
                    min,
                    scalable: false,
                },
                ref element,
            ) => {
                put!(printer, "<", u64::from(min), " x ", &**element, ">");
            }
            _ => put!(printer, Displayed(self)),
        }
    }
}

impl Print for &Value {
    fn print(self, printer: &mut Printer) {
        match (
            printer.function.name_of(self),
            self.as_const()
                .map(|constant| (&constant.kind, &constant.ty)),
        ) {
            (Some(name), _) => put!(printer, name),
            (_, Some((&ConstantKind::Int(value), &Type::Int(bits @ 2..=64)))) => {
                printer.number(sign_extend(value, bits) as i64);
            }
            (_, Some((ConstantKind::Splat(element), _))) => {
                put!(printer, "splat (", Typed(element), ")")
            }
            _ => put!(printer, Displayed(self)),
        }
    }
}

impl Print for Typed<'_> {
    fn print(self, printer: &mut Printer) {
        put!(printer, printer.function.type_of(self.0), " ", self.0);
    }
}

/// With their types, and commas between them.
impl Print for &[Value] {
    fn print(self, printer: &mut Printer) {
        printer.commas(self, |printer, value| put!(printer, Typed(value)));
    }
}

impl<T: Display> Print for Displayed<T> {
    fn print(self, printer: &mut Printer) {
        write!(printer.text, "{}", self.0).expect("a string takes any text");
    }
}

impl<T: Display> Print for Spaced<'_, T> {
    fn print(self, printer: &mut Printer) {
        self.0
            .iter()
            .for_each(|item| put!(printer, " ", Displayed(item)));
    }
}
