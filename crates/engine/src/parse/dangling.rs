//! Drops references to metadata and attribute groups that the source lacks, as Compiler Explorer's filters leave it.
//!
//! A node that refers to a lost node is lost too, since most nodes mean nothing without their operands. Named
//! metadata and a loop's hints are lists, so they lose only that entry.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Lexeme, Lexer, Token};
use super::parser::Parser;
use crate::ir::{
    Attribute, Attributes, Function, Inst, Item, Metadata, MetadataNode, Module, Op, Type,
};

pub fn drop_references(module: &mut Module, used_metadata: &FxHashSet<u32>) {
    drop_attribute_groups(module);
    let undefined = used_metadata
        .iter()
        .copied()
        .filter(|number| !module.metadata.contains_key(number))
        .collect_vec();
    if undefined.is_empty() {
        return;
    }
    let lost = Lost::find(module, undefined);
    module.metadata.retain(|number, node| {
        lost.drop_entries(node);
        !lost.0.contains(number)
    });
    for function in &mut module.functions {
        lost.drop_from_function(function);
    }
    module.items.retain_mut(|item| lost.drop_from_item(item));
}

fn drop_attribute_groups(module: &mut Module) {
    let Module {
        functions,
        attribute_groups,
        ..
    } = module;
    let is_lost = |attribute: &_| matches!(attribute, Attribute::Group(group) if !attribute_groups.contains_key(group));
    let drop_lost =
        |attributes: &mut Attributes| attributes.retain(|attribute| !is_lost(attribute));
    for function in functions {
        drop_lost(&mut function.attributes);
        for inst in function.insts.values_mut() {
            if let Op::Call(call) = &mut inst.op {
                drop_lost(&mut Rc::make_mut(call).attributes);
            }
        }
    }
}

/// The numbers of the nodes that are missing, or that need one that is.
struct Lost(FxHashSet<u32>);

impl Lost {
    fn find(module: &Module, mut work: Vec<u32>) -> Self {
        let insts = module
            .functions
            .iter()
            .flat_map(|function| function.insts.values());
        let loops: FxHashSet<&Metadata> = insts
            .filter_map(|inst| inst.attachment("llvm.loop"))
            .collect();
        let mut users: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for (&number, node) in &module.metadata {
            if !loops.contains(&Metadata::Numbered(number)) {
                Lexer::new(&node.to_string())
                    .filter_map(node_number)
                    .for_each(|used| users.entry(used).or_default().push(number));
            }
        }
        let mut lost = FxHashSet::default();
        while let Some(number) = work.pop() {
            lost.insert(number);
            work.extend(users.remove(&number).unwrap_or_default());
        }
        Self(lost)
    }

    fn occurs_in(&self, text: &str) -> bool {
        Lexer::new(text).any(|lexeme| self.is_named_by(lexeme))
    }

    fn is_named_by(&self, lexeme: Lexeme) -> bool {
        node_number(lexeme).is_some_and(|number| self.0.contains(&number))
    }

    fn drop_entries(&self, node: &mut MetadataNode) {
        if let MetadataNode::Tuple { operands, .. } = node {
            operands.retain(|operand| !self.occurs_in(&operand.to_string()));
        }
    }

    fn drop_from_function(&self, function: &mut Function) {
        function.trailer = self.without_attachments(&function.trailer).trim().into();
        for inst in function.insts.values_mut() {
            inst.attachments
                .retain(|attachment| !self.occurs_in(&attachment.node.to_string()));
            inst.debug_records.retain(|record| !self.occurs_in(record));
        }
        for block in function.blocks.values_mut() {
            block
                .insts
                .retain(|&inst| !self.is_about_lost_node(&function.insts[inst]));
        }
    }

    /// Whether `inst` is a call such as `llvm.dbg.value`, which is there only for its metadata.
    fn is_about_lost_node(&self, inst: &Inst) -> bool {
        let mut constants = inst
            .operands
            .iter()
            .filter_map(|operand| operand.as_const());
        matches!((&inst.op, &inst.ty), (Op::Call(_), Type::Void))
            && constants.any(|constant| {
                matches!(constant.ty, Type::Other(_)) && self.occurs_in(&constant.to_string())
            })
    }

    /// Gives whether the item stays.
    fn drop_from_item(&self, item: &mut Item) -> bool {
        let Some(text) = item.text().filter(|text| self.occurs_in(text)) else {
            return true;
        };
        let mut parser = Parser::new(text);
        let name = parser.bump();
        if self.is_named_by(name) {
            return false;
        }
        let mended = if name.text.starts_with('!')
            && parser.eat(Token::Equals)
            && let Ok(mut node) = parser.metadata_node()
        {
            self.drop_entries(&mut node);
            format!("{} = {node}", name.text)
        } else {
            self.without_attachments(text)
        };
        *item = Item::Text(mended.into());
        true
    }

    /// `text` without each `, !kind !7` whose node is lost.
    fn without_attachments(&self, text: &str) -> String {
        let mut kept = String::new();
        let mut from = 0;
        for (kind, node) in Lexer::new(text).tuple_windows() {
            if kind.token == Token::MetadataName && self.is_named_by(node) {
                kept += text[from..kind.span.start as usize].trim_end_matches([' ', ',']);
                from = node.span.end as usize;
                // What stood on either side must not become one token.
                kept.extend(
                    text[from..]
                        .starts_with(|c: char| !c.is_whitespace() && c != ',')
                        .then_some(' '),
                );
            }
        }
        kept + &text[from..]
    }
}

fn node_number(lexeme: Lexeme) -> Option<u32> {
    (lexeme.token == Token::MetadataNumber)
        .then(|| lexeme.text[1..].parse().ok())
        .flatten()
}
