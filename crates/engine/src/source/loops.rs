//! Finds the statement that a loop was compiled from.

use itertools::Itertools;

use super::{Class, SourceText, Words, debug};
use crate::data::Language;
use crate::ir::BlockId;

impl Words<'_> {
    /// The token of the `for`, `while`, `do` or `loop` of the loop with this header.
    pub fn loop_keyword(&self, header: BlockId) -> Option<usize> {
        let text = self.text?;
        let mut predecessors = self.cfg.predecessors(header).iter().copied();
        let latch = predecessors.find(|&block| self.dominators.dominates(header, block))?;
        match text.language {
            Language::Rust => self.keyword_around(text, [header, latch]),
            Language::C | Language::Cpp => self.keyword_in_metadata(text, latch),
        }
    }

    fn keyword_in_metadata(&self, text: &SourceText, latch: BlockId) -> Option<usize> {
        let file = debug::main_file_of(self.module, self.function)?;
        let properties = self.function[self.function.terminator(latch)].attachment("llvm.loop")?;
        let mut operands = self.module.tuple(properties).iter();
        let start = operands.find_map(|it| debug::locations(self.module, it).next())?;
        let token = text.token_at(start.number("line")?, start.number("column")?)?;
        let is_keyword = matches!(text.spelling(token), "for" | "while" | "do");
        (is_keyword && debug::is_in_file(self.module, start, file)).then_some(token)
    }

    /// Rustc does not say where a loop starts, so it is the innermost one that holds the code of these blocks.
    fn keyword_around(&self, text: &SourceText, blocks: [BlockId; 2]) -> Option<usize> {
        let insts = blocks.iter().flat_map(|&block| &self.function[block].insts);
        let computing = insts.filter(|&&inst| !self.function[inst].is_phi());
        let tokens = computing.filter_map(|&inst| Some(self.anchors[inst]?.token));
        let (first, last) = tokens.minmax().into_option()?;
        let holds_all = |&keyword: &usize| {
            let end = || text.partner(text.rust_body(keyword)?);
            matches!(text.spelling(keyword), "for" | "while" | "loop") && end() >= Some(last)
        };
        (self.first_token()..=first).rev().find(holds_all)
    }
}

impl SourceText {
    /// The brace that opens the body of a loop in Rust.
    pub fn rust_body(&self, keyword: usize) -> Option<usize> {
        self.outermost(keyword).find(|&it| self.spelling(it) == "{")
    }

    /// The tokens from `first` on that are in no further brackets, up to the end of those that `first` is in.
    pub fn outermost(&self, first: usize) -> impl Iterator<Item = usize> {
        let next = |&token: &usize| Some(self.partner(token).unwrap_or(token) + 1);
        std::iter::successors(Some(first), next)
            .take_while(|&token| !matches!(self.class(token), None | Some(Class::Closing)))
    }
}
