//! The loops of a module, and which of them a request means.

use itertools::Itertools;

use super::places::LineIndex;
use crate::analysis::{Hints, Loop, find_loops};
use crate::data::{FunctionEntry, LoopEntry};
use crate::ir::{Module, Name};
use crate::pipeline::Pick;
use crate::source::debug::loop_c_line;
use crate::{Diagnostic, Request, Severity};

/// By function.
pub struct Loops<'a> {
    module: &'a Module,
    loops: Vec<Vec<Loop>>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pick: Pick,
    pub c_line: Option<u32>,
    pub asks_for_vectors: bool,
}

impl<'a> Loops<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            loops: module.functions.iter().map(find_loops).collect(),
        }
    }

    pub fn entries(&self, index: &LineIndex) -> Vec<FunctionEntry> {
        let functions = self
            .module
            .functions
            .iter()
            .zip(&self.loops)
            .filter(|(_, loops)| !loops.is_empty());
        let entries = functions.map(|(function, loops)| {
            let entry = |it: &Loop| LoopEntry {
                header: function[it.header].name.to_string(),
                depth: it.depth - 1,
                is_innermost: it.is_innermost,
                range: index.first_line(function[it.header].span),
                c_line: loop_c_line(self.module, function, it.header, &it.blocks),
            };
            FunctionEntry {
                name: function.name.to_string(),
                loops: loops.iter().map(entry).collect(),
            }
        });
        entries.collect()
    }

    /// The first loop that has these names, and unless its header is named, is innermost or asks for vectors.
    pub fn choose(&self, function: Option<&str>, header: Option<&str>) -> Option<Choice> {
        let mut functions = self.module.functions.iter().enumerate();
        functions.find_map(|(position, candidate)| {
            let is_meant = |it: &&Loop| match header {
                Some(name) => is_named(&candidate[it.header].name, name),
                None => {
                    it.is_innermost || Hints::of_loop(self.module, candidate, it).asks_for_vectors()
                }
            };
            let loops = function
                .is_none_or(|name| is_named(&candidate.name, name))
                .then_some(&self.loops[position])?;
            let found = loops.iter().find(is_meant)?;
            let c_line = loop_c_line(self.module, candidate, found.header, &found.blocks);
            let pick = Pick {
                function: position,
                header: found.header,
                is_named: header.is_some(),
            };
            let asks_for_vectors = Hints::of_loop(self.module, candidate, found).asks_for_vectors();
            Some(Choice {
                pick,
                c_line,
                asks_for_vectors,
            })
        })
    }

    /// Why [`Self::choose`] finds nothing for this request.
    pub fn why_none(&self, request: &Request) -> Diagnostic {
        let function = request.function.as_deref();
        let place = function.map_or("the module".to_owned(), |name| format!("@{}", bare(name)));
        let all = || self.module.functions.iter().zip(&self.loops);
        let meant = || all().filter(|(it, _)| function.is_none_or(|name| is_named(&it.name, name)));
        let with_loops = all()
            .filter(|(_, loops)| !loops.is_empty())
            .map(|(it, _)| format!("@{}", it.name));
        let (severity, message, remedy) = match &request.header {
            _ if function.is_some() && meant().next().is_none() => {
                let message = format!("The module defines no function {place}.");
                (
                    Severity::Error,
                    message,
                    offer("The functions with loops are", with_loops),
                )
            }
            Some(header) => {
                let headers = meant().flat_map(|(it, loops)| {
                    loops.iter().map(|l| format!("%{}", it[l.header].name))
                });
                let message = format!("No loop of {place} has the header %{}.", bare(header));
                (Severity::Error, message, offer("The headers are", headers))
            }
            None => {
                let remedy = offer("The functions with loops are", with_loops)
                    .unwrap_or_else(|| REMOVED.to_owned());
                (
                    Severity::Blocker,
                    format!("There is no loop in {place}."),
                    Some(remedy),
                )
            }
        };
        Diagnostic {
            remedy,
            ..Diagnostic::new(severity, message)
        }
    }
}

const REMOVED: &str = "If the source has one, the compiler removed it. It drops a loop whose result is not used and a \
    `static` function that is not called, and may replace a loop by a formula, a `memset` or a `memcpy`.";

/// How many names a message lists.
const MAX_OFFERED: usize = 12;

/// A sentence that lists the names, if there are any.
fn offer(start: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let mut names = names.unique();
    let listed = names.by_ref().take(MAX_OFFERED).join(", ");
    let rest = if names.next().is_some() {
        " and more"
    } else {
        ""
    };
    (!listed.is_empty()).then(|| format!("{start} {listed}{rest}."))
}

/// People type a name with or without its sigil and its quotes.
fn is_named(name: &Name, typed: &str) -> bool {
    name.as_str().trim_matches('"') == bare(typed).trim_matches('"')
}

fn bare(name: &str) -> &str {
    name.strip_prefix(['@', '%']).unwrap_or(name)
}
