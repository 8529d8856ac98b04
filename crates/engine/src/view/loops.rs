//! The loops of a module, and which of them a request means.

use super::places::{LineIndex, loop_c_line};
use crate::analysis::{Hints, Loop, find_loops};
use crate::ir::{Module, Name};
use crate::pipeline::Pick;
use crate::{Diagnostic, FunctionEntry, LoopEntry, Request, Severity};

/// By function.
pub struct Loops<'a> {
    module: &'a Module,
    loops: Vec<Vec<Loop>>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pick: Pick,
    pub c_line: Option<u32>,
}

impl<'a> Loops<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, loops: module.functions.iter().map(find_loops).collect() }
    }

    pub fn entries(&self, index: &LineIndex) -> Vec<FunctionEntry> {
        let functions = self.module.functions.iter().zip(&self.loops).filter(|(_, loops)| !loops.is_empty());
        let entries = functions.map(|(function, loops)| {
            let entry = |it: &Loop| LoopEntry {
                header: function[it.header].name.to_string(),
                depth: it.depth - 1,
                is_innermost: it.is_innermost,
                range: index.first_line(function[it.header].span),
                c_line: loop_c_line(self.module, function, it.header, &it.blocks),
            };
            FunctionEntry { name: function.name.to_string(), loops: loops.iter().map(entry).collect() }
        });
        entries.collect()
    }

    /// The first loop that has these names, and unless its header is named, is innermost or asks for vectors.
    pub fn choose(&self, function: Option<&str>, header: Option<&str>) -> Option<Choice> {
        let mut functions = self.module.functions.iter().enumerate();
        functions.find_map(|(position, candidate)| {
            let is_meant = |it: &&Loop| match header {
                Some(name) => is_named(&candidate[it.header].name, name),
                None => it.is_innermost || Hints::of_loop(self.module, candidate, it).asks_for_vectors(),
            };
            let loops = function.is_none_or(|name| is_named(&candidate.name, name)).then_some(&self.loops[position])?;
            let found = loops.iter().find(is_meant)?;
            let c_line = loop_c_line(self.module, candidate, found.header, &found.blocks);
            Some(Choice { pick: Pick { function: position, header: found.header, is_named: header.is_some() }, c_line })
        })
    }

    /// Why [`Self::choose`] finds nothing for this request.
    pub fn why_none(&self, request: &Request) -> Diagnostic {
        let function = request.function.as_deref();
        let place = function.map_or("the module".to_owned(), |name| format!("@{}", bare(name)));
        let is_defined = |name| self.module.functions.iter().any(|function| is_named(&function.name, name));
        match (function, &request.header) {
            (Some(name), _) if !is_defined(name) => {
                Diagnostic::new(Severity::Error, format!("The module defines no function {place}."))
            }
            (_, Some(header)) => {
                Diagnostic::new(Severity::Error, format!("No loop of {place} has the header %{}.", bare(header)))
            }
            (_, None) => Diagnostic::new(Severity::Blocker, format!("There is no loop in {place}.")),
        }
    }
}

/// People type a name with or without its sigil and its quotes.
fn is_named(name: &Name, typed: &str) -> bool {
    name.as_str().trim_matches('"') == bare(typed).trim_matches('"')
}

fn bare(name: &str) -> &str {
    name.strip_prefix(['@', '%']).unwrap_or(name)
}
