//! Says IR in the words of the code that it was compiled from.
//!
//! ```text
//! %arrayidx = getelementptr i32, ptr %c, i64 %i.015
//! %0 = load i32, ptr %arrayidx                          =>    c[i] > 0
//! %cmp1 = icmp sgt i32 %0, 0
//! ```
//!
//! The optimizer may have changed any expression, so operations are always rebuilt from the IR, in C's syntax. The
//! source text only supplies labels: the names of variables and fields, and the spelling of constants. Without it,
//! or without debug information, there are fewer labels, and what is said is still true.

mod address;
mod calls;
mod cell;
mod constant;
pub mod debug;
mod extent;
mod loops;
mod operators;
mod origin;
mod path;
mod phrase;
mod roles;
mod signs;
mod symbols;
mod term;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod variables;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

pub use self::constant::type_name;
pub use self::extent::Extent;
pub use self::origin::loop_origin;
pub use self::phrase::{Binding, Phrase};
pub use self::roles::BlockTitle;
pub use self::signs::Sign;
pub use self::symbols::{function_name, plain_symbol};
pub use self::term::{Shape, Term};
pub use self::text::SourceText;
pub use self::tokens::Class;
use crate::data::{Language, Range};
use crate::ir::{BlockId, Cfg, DomTree, Function, InstId, Module, Op, Value};

/// The words for one function. Making them takes time in proportion to the function.
pub struct Words<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    /// `None` also if the function was written in another file.
    text: Option<&'a SourceText>,
    cfg: Cfg,
    dominators: DomTree,
    users: FxHashMap<Value, Vec<InstId>>,
    anchors: SecondaryMap<InstId, Option<Anchor>>,
    paths: FxHashMap<InstId, path::Path>,
    variables: FxHashMap<Value, variables::Variable>,
    /// The numbers of the values that have neither a name nor an expression, from 1.
    temporaries: FxHashMap<InstId, usize>,
    signs: FxHashMap<Value, Sign>,
    /// By the name of a pointer: the size of the elements that it is used for.
    element_sizes: FxHashMap<String, u64>,
}

/// The token at which an instruction's debug location points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Anchor {
    token: usize,
    /// The instruction comes from another file, and the token is the call of it.
    is_call_site: bool,
}

impl<'a> Words<'a> {
    /// `text` must be what the module was compiled from.
    pub fn new(module: &'a Module, function: &'a Function, text: Option<&'a SourceText>) -> Self {
        let cfg = Cfg::new(function);
        let file = debug::main_file_of(module, function);
        let is_elsewhere = file.is_none() && debug::subprogram(module, function).is_some();
        let mut words = Self {
            module,
            function,
            text: text.filter(|_| !is_elsewhere),
            dominators: DomTree::new(function, &cfg),
            cfg,
            users: FxHashMap::default(),
            anchors: SecondaryMap::new(),
            paths: FxHashMap::default(),
            variables: FxHashMap::default(),
            temporaries: FxHashMap::default(),
            signs: FxHashMap::default(),
            element_sizes: FxHashMap::default(),
        };
        for inst in words.insts() {
            for operand in &function[inst].operands {
                if operand.as_const().is_none() {
                    words.users.entry(operand.clone()).or_default().push(inst);
                }
            }
            words.anchors[inst] = file.and_then(|file| words.find_anchor(inst, file));
        }
        words.find_variables();
        words.find_paths();
        words.find_signs();
        words.find_element_sizes();
        words
    }

    /// The variable that holds the value, or else the expression that computes it: `x`, `c[i] > 0`, `&p->x[i]`.
    pub fn value(&self, value: &Value) -> String {
        self.spell(&self.term(value)).to_string()
    }

    /// What an instruction computes, even if a variable then holds it: `x * 3`. For a store, that is its
    /// [lvalue](Self::lvalue).
    pub fn expression(&self, inst: InstId) -> String {
        self.spell(&self.definition(inst)).to_string()
    }

    /// What a load or a store accesses: `a[i + 1]`, `p->x[i]`, `this->count`.
    pub fn lvalue(&self, access: InstId) -> Option<String> {
        self.function[access].address()?;
        Some(self.expression(access))
    }

    /// The array that a pointer points into: `a` for `&a[i]`, and `p->x` for `&p->x[i]`.
    pub fn array(&self, pointer: &Value) -> String {
        self.spell_array(&self.term(pointer)).to_string()
    }

    /// The user's variable that holds the value. Many values may have the same one, each for a while.
    pub fn variable(&self, value: &Value) -> Option<&str> {
        Some(&self.variables.get(value)?.name)
    }

    /// Whether the user means an integer to be read as unsigned.
    pub fn is_unsigned(&self, value: &Value) -> bool {
        self.sign(value) == Sign::Unsigned
    }

    /// Where the instruction's expression stands in the source text. That of a load or a store is its lvalue, and
    /// that of code from a macro or from another file is the call.
    pub fn range(&self, inst: InstId) -> Option<Range> {
        Some(self.text?.range(self.extent(inst)?))
    }

    /// The source text in [`Self::range`], on one line. The optimizer may have changed what is computed there.
    pub fn quote(&self, inst: InstId) -> Option<String> {
        Some(self.text?.quote(self.extent(inst)?))
    }

    pub fn function_name(&self) -> String {
        function_name(self.module, self.function)
    }

    /// Such as "then, line 5".
    pub fn block(&self, block: BlockId) -> BlockTitle {
        roles::title(self, block)
    }

    /// The line of the `for` or `while` of the loop with this header.
    pub fn loop_line(&self, header: BlockId) -> Option<u32> {
        debug::loop_c_line(
            self.module,
            self.function,
            header,
            self.cfg.predecessors(header),
        )
    }

    /// The instructions, each after those that it uses, but for what a loop carries.
    fn insts(&self) -> Vec<InstId> {
        let blocks = self.cfg.reverse_postorder().iter();
        blocks
            .flat_map(|&block| &self.function[block].insts)
            .copied()
            .collect()
    }

    pub fn users(&self, value: &Value) -> &[InstId] {
        self.users.get(value).map_or(&[], Vec::as_slice)
    }

    fn find_anchor(&self, inst: InstId, file: debug::Node) -> Option<Anchor> {
        let location = self.function[inst].attachment("dbg")?;
        let (depth, own) = debug::locations(self.module, location)
            .enumerate()
            .find(|(_, location)| debug::is_in_file(self.module, *location, file))?;
        Some(Anchor {
            token: self
                .text?
                .token_at(own.number("line")?, own.number("column")?)?,
            is_call_site: depth > 0,
        })
    }

    /// The token of an instruction that the user wrote.
    fn own_token(&self, inst: InstId) -> Option<usize> {
        let anchor = self.anchors[inst]?;
        (!anchor.is_call_site).then_some(anchor.token)
    }

    /// `None` without the source text.
    pub fn language(&self) -> Option<Language> {
        Some(self.text?.language)
    }

    /// Whether the instruction comes from a function in another file, so that its extent is the call of that.
    pub fn is_inlined(&self, inst: InstId) -> bool {
        self.anchors[inst].is_some_and(|anchor| anchor.is_call_site)
    }

    /// The tokens of [`Self::range`].
    pub fn extent(&self, inst: InstId) -> Option<Extent> {
        if let Some(path) = self.paths.get(&inst) {
            return Some(path.extent());
        }
        let text = self.text?;
        if let (Language::Rust, Op::Binary(op), Some(first)) =
            (text.language, &self.function[inst].op, self.own_token(inst))
        {
            return Some(text.operation_from(first, *op));
        }
        let address = self.function[inst].address();
        let anchor = self.anchors[inst].or_else(|| self.anchors[address?.as_inst()?])?;
        let assigned = address.and_then(|_| text.assigned_at(anchor.token));
        let is_conditional = self.function[inst].op == Op::Select || self.function[inst].is_phi();
        let conditional = is_conditional.then(|| text.conditional_from(anchor.token));
        Some(
            assigned
                .or(conditional.flatten())
                .unwrap_or_else(|| text.expression_at(anchor.token)),
        )
    }
}
