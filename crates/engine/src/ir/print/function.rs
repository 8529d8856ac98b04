use std::fmt::{self, Display};

use super::printer::{Printer, Spaced, put};
use crate::ir::{Function, Inst, Value};

/// Few functions have longer lines on average.
const LONG_LINE: usize = 80;

impl Function {
    /// From `define` to just before the opening brace.
    pub fn header(&self) -> String {
        self.printed(2, |printer| {
            put!(
                printer,
                "define",
                Spaced(&self.result_attributes),
                " ",
                &self.result,
                " @",
                self.name.as_str(),
                "("
            );
            printer.commas(&self.parameters, |printer, parameter| {
                put!(
                    printer,
                    &parameter.ty,
                    Spaced(&parameter.attributes),
                    " ",
                    &parameter.name
                );
            });
            if self.is_variadic {
                put!(
                    printer,
                    if self.parameters.is_empty() {
                        "..."
                    } else {
                        ", ..."
                    }
                );
            }
            put!(printer, ")", Spaced(&self.attributes));
            if !self.trailer.is_empty() {
                put!(printer, " ", &*self.trailer);
            }
        })
    }

    /// From the opening brace to the end.
    pub fn body(&self) -> String {
        self.printed(self.insts.len(), |printer| {
            put!(printer, "{");
            for &block in &self.layout {
                put!(printer, "\n", self[block].name.as_str(), ":\n");
                for &inst in &self[block].insts {
                    self[inst]
                        .debug_records
                        .iter()
                        .for_each(|record| put!(printer, "    ", &**record, "\n"));
                    put!(printer, "  ", &self[inst], "\n");
                }
            }
            put!(printer, "}\n");
        })
    }

    /// Without indentation or debug records. A `switch` takes several lines.
    pub fn instruction(&self, inst: &Inst) -> String {
        self.printed(1, |printer| put!(printer, inst))
    }

    /// Without its type.
    pub fn operand<'a>(&'a self, value: &'a Value) -> impl Display + 'a {
        fmt::from_fn(move |f| match self.name_of(value) {
            Some(name) => write!(f, "%{name}"),
            None => value.fmt(f),
        })
    }

    fn printed(&self, lines: usize, print: impl FnOnce(&mut Printer)) -> String {
        let mut printer = Printer {
            function: self,
            text: String::with_capacity(LONG_LINE * lines),
        };
        print(&mut printer);
        printer.text
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.header(), self.body())
    }
}
