use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::spaced;
use crate::ir::{Function, Value};

impl Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.header(), self.body())
    }
}

impl Function {
    /// From the opening brace to the end.
    pub fn body(&self) -> impl Display {
        fmt::from_fn(|f| {
            f.write_char('{')?;
            for &block in &self.layout {
                put!(f, "\n", self[block].name, ":\n")?;
                for &inst in &self[block].insts {
                    self[inst].debug_records.iter().try_for_each(|record| writeln!(f, "    {record}"))?;
                    f.write_str("  ")?;
                    self.instruction(&self[inst]).fmt(f)?;
                    f.write_char('\n')?;
                }
            }
            f.write_str("}\n")
        })
    }

    /// An operand as LLVM prints it, without its type.
    pub fn operand<'a>(&'a self, value: &'a Value) -> impl Display + 'a {
        fmt::from_fn(move |f| match self.name_of(value) {
            Some(name) => f.write_char('%').and_then(|()| name.fmt(f)),
            None => value.fmt(f),
        })
    }

    /// An operand with its type before it.
    pub fn typed_operand<'a>(&'a self, value: &'a Value) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            self.type_of(value).fmt(f)?;
            f.write_char(' ')?;
            self.operand(value).fmt(f)
        })
    }

    /// From `define` to just before the opening brace.
    pub fn header(&self) -> impl Display {
        fmt::from_fn(|f| {
            let parameters = self.parameters.iter().format_with(", ", |parameter, write| {
                write(&fmt::from_fn(|f| put!(f, parameter.ty, spaced(&parameter.attributes), " %", parameter.name)))
            });
            write!(f, "define{} {} @{}({parameters}", spaced(&self.result_attributes), self.result, self.name)?;
            if self.is_variadic {
                f.write_str(if self.parameters.is_empty() { "..." } else { ", ..." })?;
            }
            write!(f, "){}", spaced(&self.attributes))?;
            if self.trailer.is_empty() { Ok(()) } else { write!(f, " {}", self.trailer) }
        })
    }
}
