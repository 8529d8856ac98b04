use std::fmt::{self, Display, Write};
use std::iter;

use itertools::Itertools;

use super::spaced;
use crate::ir::{BlockId, Function, InstId, Value};

/// A printed function, and what each of its lines shows.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub text: String,
    /// One for each line of `text`.
    pub owners: Vec<LineOwner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOwner {
    /// The header, a blank line or the closing brace.
    Function,
    Label(BlockId),
    /// An instruction or one of its debug records, and the block that it is in.
    Inst(BlockId, InstId),
}

impl Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_lines(|_, text| {
            f.write_fmt(text)?;
            f.write_char('\n')
        })
    }
}

impl Function {
    /// An operand as LLVM prints it, without its type.
    pub fn operand<'a>(&'a self, value: &'a Value) -> impl Display + 'a {
        fmt::from_fn(move |f| match self.name_of(value) {
            Some(name) => f.write_char('%').and_then(|()| name.fmt(f)),
            None => value.fmt(f),
        })
    }

    /// An operand with its type before it.
    pub fn typed_operand<'a>(&'a self, value: &'a Value) -> impl Display + 'a {
        fmt::from_fn(move |f| write!(f, "{} {}", self.type_of(value), self.operand(value)))
    }

    pub fn listing(&self) -> Listing {
        let mut listing = Listing::default();
        self.write_lines(|owner, text| {
            let start = listing.text.len();
            writeln!(listing.text, "{text}")?;
            listing.owners.extend(iter::repeat_n(owner, listing.text[start..].lines().count()));
            Ok(())
        })
        .expect("a string takes any text");
        listing
    }

    fn write_lines(&self, mut line: impl FnMut(LineOwner, fmt::Arguments) -> fmt::Result) -> fmt::Result {
        line(LineOwner::Function, format_args!("{} {{", self.header()))?;
        for (position, &block) in self.layout.iter().enumerate() {
            if position > 0 {
                line(LineOwner::Function, format_args!(""))?;
            }
            line(LineOwner::Label(block), format_args!("{}:", self[block].name))?;
            for &inst in &self[block].insts {
                let owner = LineOwner::Inst(block, inst);
                for record in &self[inst].debug_records {
                    line(owner, format_args!("    {record}"))?;
                }
                line(owner, format_args!("  {}", self.instruction(&self[inst])))?;
            }
        }
        line(LineOwner::Function, format_args!("}}"))
    }

    /// From `define` to just before the opening brace.
    pub fn header(&self) -> impl Display {
        fmt::from_fn(|f| {
            let parameters = self.parameters.iter().format_with(", ", |parameter, write| {
                write(&format_args!("{}{} %{}", parameter.ty, spaced(&parameter.attributes), parameter.name))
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
