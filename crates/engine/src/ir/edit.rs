//! Changes to a module's top level. Each keeps the tables and the printed items in step.

use itertools::Itertools;

use super::print::spaced;
use super::{DataLayout, Declaration, Item, MetadataNode, Module, Name};

impl Module {
    /// Declares a function, unless the module has it.
    pub fn declare(&mut self, name: Name, declaration: Declaration) {
        if self.declarations.contains_key(&name) {
            return;
        }
        let Declaration {
            result_attributes,
            result,
            parameters,
            attributes,
        } = &declaration;
        let parameters = parameters.iter().format(", ");
        let text = format!(
            "declare{} {result} @{name}({parameters}){}",
            spaced(result_attributes),
            spaced(attributes)
        );
        let end = self.end_of_declarations();
        self.items
            .insert(end, Item::Text(format!("\n{text}").into()));
        self.declarations.insert(name, declaration);
    }

    /// The place after the last item that defines or declares a function.
    pub(super) fn end_of_declarations(&self) -> usize {
        let is_function = |item: &Item| item.text().is_none_or(|text| text.starts_with("declare"));
        self.items
            .iter()
            .rposition(is_function)
            .map_or(self.items.len(), |last| last + 1)
    }

    /// Gives up a finished function's body for its text, which takes a fraction of the memory.
    pub fn print_body_ahead(&mut self, index: usize) {
        let function = &mut self.functions[index];
        self.printed_bodies
            .insert(index, function.body().as_str().into());
        (function.insts, function.blocks, function.layout) = Default::default();
    }

    /// A number that no node has, and that none after it has.
    pub fn next_metadata_number(&self) -> u32 {
        self.metadata
            .last_key_value()
            .map_or(0, |(number, _)| number + 1)
    }

    /// `number` must be new to the module.
    pub fn add_metadata(&mut self, number: u32, node: MetadataNode) {
        let gap = if self.metadata.is_empty() { "\n" } else { "" };
        self.items
            .push(Item::Text(format!("{gap}!{number} = {node}").into()));
        self.metadata.insert(number, node);
    }

    /// `layout` must be a valid data layout.
    pub fn set_target(&mut self, triple: Option<&str>, layout: &str) {
        let is_target = |item: &Item| item.text().is_some_and(|text| text.starts_with("target "));
        let is_preamble = |item: &Item| {
            item.text()
                .is_some_and(|text| text.starts_with("source_filename"))
        };
        // LLVM takes the data layout only before the first definition.
        let head = self
            .items
            .iter()
            .take_while(|item| is_target(item) || is_preamble(item) || item.is_comment());
        let position = head
            .clone()
            .position(is_target)
            .or(head.positions(is_preamble).last().map(|at| at + 1));
        let position = position.unwrap_or(0);
        self.items.retain(|item| !is_target(item));
        let layout_line = format!("target datalayout = \"{layout}\"");
        let triple_line = triple.map(|triple| format!("target triple = \"{triple}\""));
        let lines = std::iter::once(layout_line).chain(triple_line);
        self.items.splice(
            position..position,
            lines.map(|line| Item::Text(line.into())),
        );
        self.triple = triple.map(Into::into);
        self.layout_text = Some(layout.into());
        self.layout = DataLayout::parse(layout).expect("a valid data layout");
    }
}

impl Item {
    /// What is not a function definition, without the blank lines before it.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Function(_) => None,
            Self::Text(text) => Some(text.trim_start()),
        }
    }

    /// Whether the item holds only comments and blank lines.
    pub fn is_comment(&self) -> bool {
        self.text()
            .is_some_and(|text| text.is_empty() || text.starts_with([';', '/']))
    }
}
