//! Where in the source a loop was written.

use rustc_hash::FxHashSet;

use super::debug::{Node, is_in_file, locations, main_file_of, subprogram, unescape};
use crate::analysis::Loop;
use crate::data::{CodePlace, LoopOrigin};
use crate::ir::{Function, Metadata, Module};

/// `None` without line tables.
pub fn loop_origin(module: &Module, function: &Function, natural: &Loop) -> Option<LoopOrigin> {
    subprogram(module, function)?;
    let main_file = main_file_of(module, function);
    let origin = |location: &Metadata| {
        let chain: Vec<_> = locations(module, location).collect();
        let is_own = |node: &&Node| main_file.is_some_and(|file| is_in_file(module, **node, file));
        let own: Vec<_> = chain.iter().filter(is_own).collect();
        Some(LoopOrigin {
            place: place(module, **own.first().unwrap_or(&chain.last()?))?,
            is_included: own.is_empty(),
            statement: place(module, chain[0]),
            call_lines: own
                .iter()
                .skip(1)
                .filter_map(|call| call.number("line"))
                .collect(),
        })
    };
    let branch = |&block| &function[function.terminator(block)];
    let latches = natural
        .blocks
        .iter()
        .filter(|&&block| function.successors(block).contains(&natural.header));
    let hints = latches
        .map(branch)
        .filter_map(|latch| latch.attachment("llvm.loop"));
    if let Some(stated) = hints.flat_map(|node| module.tuple(node)).find_map(origin) {
        return Some(stated);
    }
    // Rustc does not say where a loop starts. The first of its tests to leave is that of its `for` or its `while`.
    let inside: FxHashSet<_> = natural.blocks.iter().collect();
    let leaves = |&&block: &&_| {
        function
            .successors(block)
            .iter()
            .any(|to| !inside.contains(to))
    };
    let tests = natural.blocks.iter().filter(leaves).map(branch);
    let origins = tests.filter_map(|test| origin(test.attachment("dbg")?));
    origins.min_by_key(|origin| origin.place.line)
}

fn place(module: &Module, location: Node) -> Option<CodePlace> {
    let file = location.link(module, "scope")?.link(module, "file")?;
    Some(CodePlace {
        file: unescape(file.field("filename")?),
        line: location.number("line")?,
        column: location.number("column"),
    })
}
