//! Writes a plan as a C function over `lanes.h`, which compiles and does what the scalar function does.
//!
//! ```text
//! WIDEN ir<%0> = load vp<%4>, vp<%header.mask>             vint x = vload(in_range, b + i);
//! WIDEN ir<%cmp> = icmp sgt ir<%0>, ir<0>             =>   vmask m1 = in_range & vgt(x, 0);
//! EMIT vp<%5> = logical-and vp<%header.mask>, ir<%cmp>     vstore(m1, a + i, x);
//! WIDEN store vp<%6>, ir<%0>, vp<%5>
//! ```
//!
//! The plan has its recipes and no replicate regions yet. What the header cannot say is declined.

mod addresses;
mod expression;
mod flow;
mod loops;
mod operations;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

use self::expression::Expression;
use crate::ir::{self, Function, InstId, Type, Value};
use crate::source::{Words, debug};
use crate::vplan::{Plan, ValueId};

/// Each path through the scalar code is written out, so a function with many branches would grow without end.
const MAX_LINES: usize = 400;
/// Of an expression that is written where it is used.
const MAX_DEPTH: u32 = 64;

/// An error is what cannot be written, as in "a division of `long`".
type Written<T> = Result<T, String>;

/// A value of the function around the plan, or of the plan.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Ir(Value),
    Plan(ValueId),
}

struct Writer<'a> {
    words: &'a Words<'a>,
    function: &'a Function,
    plan: &'a Plan,
    /// The header of the scalar loop.
    scalar_header: ir::BlockId,
    /// As the source declares each.
    parameters: Vec<&'a str>,
    /// What has a variable, and the phis of the path that is being written.
    known: FxHashMap<Item, Expression>,
    names: FxHashSet<String>,
    lines: Vec<String>,
    indent: usize,
    depth: std::cell::Cell<u32>,
}

/// `source` is the C of the function that `words` are about.
pub fn write(
    words: &Words,
    plan: &Plan,
    scalar_header: ir::BlockId,
    source: &str,
) -> Written<String> {
    let function = words.function;
    let signature = signature(words, source).ok_or("a function whose head is not in the source")?;
    let list = signature
        .split_once('(')
        .map_or("", |(_, list)| list.trim_end_matches(')'));
    let mut writer = Writer {
        words,
        function,
        plan,
        scalar_header,
        parameters: list.split(',').collect(),
        known: FxHashMap::default(),
        names: function
            .parameters
            .iter()
            .map(|it| it.name.to_string())
            .collect(),
        lines: Vec::new(),
        indent: 1,
        depth: 0.into(),
    };
    writer.body()?;
    let lanes = plan.vf.min;
    let body = writer.lines.join("\n");
    Ok(format!(
        "#define LANES {lanes}\n#include <lanes.h>\n\n{signature} {{\n{body}\n}}\n"
    ))
}

/// From the start of the function's line to its opening brace.
fn signature<'a>(words: &Words, source: &'a str) -> Option<&'a str> {
    let line = debug::function_line(words.module, words.function)?;
    let before = source
        .split_inclusive('\n')
        .take(line.checked_sub(1)? as usize);
    let (head, _) = source[before.map(str::len).sum()..].split_once('{')?;
    let head = head.trim();
    (head.ends_with(')') && !head.starts_with(words.function.name.as_str())).then_some(head)
}

impl Writer<'_> {
    fn line(&mut self, text: impl AsRef<str>) -> Written<()> {
        if self.lines.len() >= MAX_LINES {
            return Err(format!("a function of more than {MAX_LINES} lines"));
        }
        self.lines.push("  ".repeat(self.indent) + text.as_ref());
        Ok(())
    }

    /// `head {`, what `inside` writes, and `}`.
    fn braced<T>(
        &mut self,
        head: &str,
        inside: impl FnOnce(&mut Self) -> Written<T>,
    ) -> Written<T> {
        self.line(format!("{head} {{"))?;
        self.indent += 1;
        let result = inside(self)?;
        self.indent -= 1;
        self.line("}")?;
        Ok(result)
    }

    /// `stem`, or else `stem2` and so on. A stem of one of our own letters always has a number.
    fn fresh_name(&mut self, stem: &str) -> String {
        let bare = (!["m", "t"].contains(&stem)).then(|| stem.to_owned());
        let numbered = (1 + usize::from(bare.is_some())..).map(|number| format!("{stem}{number}"));
        let mut names = bare.into_iter().chain(numbered);
        names
            .find(|name| self.names.insert(name.clone()))
            .expect("the numbers do not end")
    }

    /// After the user's variable, or else after the array that it is loaded from.
    fn stem(&self, source: Option<InstId>, ty: &Type) -> String {
        if *ty == Type::Int(1) {
            return "m".into();
        }
        let variable = source.and_then(|inst| self.words.variable(&Value::Inst(inst)));
        let array = || {
            Some(format!(
                "{}_i",
                self.words.array(self.function[source?].address()?)
            ))
        };
        let is_name = |name: &String| {
            name.chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        variable
            .map(str::to_owned)
            .or_else(array)
            .filter(is_name)
            .unwrap_or("t".into())
    }

    /// Declares a variable, by which `item` goes from now on.
    fn declare(&mut self, item: Item, stem: &str, value: Expression) -> Written<Expression> {
        let variable = value.named(self.fresh_name(stem));
        self.line(format!("{} {variable} = {value};", value.type_name()?))?;
        self.known.insert(item, variable.clone());
        Ok(variable)
    }
}
