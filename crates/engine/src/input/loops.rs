//! The loops of a module, and which of them a request means.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::places::LineIndex;
use crate::analysis::{Hints, Loop, find_loops};
use crate::data::{FunctionEntry, Language, LoopEntry, LoopOrigin};
use crate::ir::{Function, Module, Name};
use crate::order::Ordered;
use crate::pipeline::{Pick, Scope, choose_loops};
use crate::source::debug::loop_c_line;
use crate::source::{function_name, loop_origin};
use crate::{Diagnostic, Options, Request, Severity};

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
                plain_name: function_name(self.module, function),
                loops: loops.iter().map(entry).collect(),
            }
        });
        entries.collect()
    }

    /// The first of the loops that are meant.
    pub fn choose(
        &self,
        function: Option<&str>,
        header: Option<&str>,
        options: &Options,
    ) -> Option<Choice> {
        let (position, mut found) = *self.loops_meant(function, header).first()?;
        if header.is_none() {
            let loops = &self.loops[position];
            let chosen = choose_loops(self.module, position, loops, options);
            found = &loops[chosen.iter().position(|&is_chosen| is_chosen)?];
        }
        let function = &self.module.functions[position];
        Some(Choice {
            pick: Pick {
                function: position,
                header: found.header,
                is_named: header.is_some(),
            },
            c_line: loop_c_line(self.module, function, found.header, &found.blocks),
            asks_for_vectors: Hints::of_loop(self.module, function, found).asks_for_vectors(),
        })
    }

    pub fn has_any(&self, function: Option<&str>, header: Option<&str>) -> bool {
        !self.loops_meant(function, header).is_empty()
    }

    /// All of the loops that are meant.
    pub fn scope(&self, function: Option<&str>, header: Option<&str>) -> Scope {
        let headers = || {
            let meant = self.loops_meant(function, header).into_iter();
            meant
                .map(|(position, natural)| (position, natural.header))
                .collect()
        };
        Scope {
            functions: function.map(|_| self.functions_meant(function).into_iter().collect()),
            headers: header.map(|_| headers()),
        }
    }

    /// The function with this symbol. If there is none, it is all that the source calls so, such as overloads.
    fn functions_meant(&self, typed: Option<&str>) -> Vec<usize> {
        let functions = &self.module.functions;
        let Some(typed) = typed else {
            return (0..functions.len()).collect();
        };
        if let Some(exact) = functions.iter().position(|it| is_named(&it.name, typed)) {
            return vec![exact];
        }
        functions
            .iter()
            .positions(|it| is_called(self.module, it, bare(typed)))
            .collect()
    }

    fn loops_of(&self, function: Option<&str>) -> impl Iterator<Item = (usize, &Loop)> {
        let functions = self.functions_meant(function).into_iter();
        functions.flat_map(|position| self.loops[position].iter().map(move |it| (position, it)))
    }

    /// `header` is the name of a block, or else a line. Without it, a loop must be innermost or ask for vectors.
    fn loops_meant(&self, function: Option<&str>, header: Option<&str>) -> Vec<(usize, &Loop)> {
        let module = self.module;
        let is_meant = |&(position, natural): &(usize, &Loop)| {
            let function = &module.functions[position];
            match header {
                Some(name) => is_named(&function[natural.header].name, name),
                None => {
                    natural.is_innermost
                        || Hints::of_loop(module, function, natural).asks_for_vectors()
                }
            }
        };
        let named = self.loops_of(function).filter(is_meant).collect_vec();
        match header.and_then(|typed| typed.parse().ok()) {
            Some(line) if named.is_empty() => self.loops_at(function, line),
            _ => named,
        }
    }

    /// Those that start on this line, or that a call on it brought in. Of a nest on one line, that is the inner loop.
    fn loops_at(&self, function: Option<&str>, line: u32) -> Vec<(usize, &Loop)> {
        let is_there = |&(position, natural): &(usize, &Loop)| {
            self.origin(position, natural)
                .is_some_and(|it| it.place.line == line || it.call_lines.contains(&line))
        };
        let mut found = self.loops_of(function).filter(is_there).collect_vec();
        let parent = |&(position, natural): &(usize, &Loop)| {
            Some((position, self.loops[position][natural.parent?].header))
        };
        let outer: FxHashSet<_> = found.iter().filter_map(parent).collect();
        found.retain(|&(position, natural)| !outer.contains(&(position, natural.header)));
        found
    }

    /// Of a loop in the file that was compiled.
    fn origin(&self, position: usize, natural: &Loop) -> Option<LoopOrigin> {
        loop_origin(self.module, &self.module.functions[position], natural)
            .filter(|origin| !origin.is_included)
    }

    /// Why [`Self::choose`] finds nothing for this request.
    pub fn why_none(&self, request: &Request) -> Diagnostic {
        let function = request.function.as_deref();
        let language = request.code.as_ref().map(|code| code.language);
        let whole = if language.is_some() { "file" } else { "module" };
        let spelled = |name: &str| match language {
            Some(_) => format!("`{name}`"),
            None => format!("@{name}"),
        };
        let place = function.map_or(format!("the {whole}"), |name| spelled(bare(name)));
        let with_loops = self.loops_of(None).map(|(position, _)| position).dedup();
        let with_loops = with_loops
            .map(|position| &self.module.functions[position])
            .map(|it| match language {
                Some(_) => spelled(&function_name(self.module, it)),
                None => spelled(it.name.as_str()),
            });
        let functions = offer("The functions with loops are", with_loops);
        let (severity, message, remedy) = match &request.header {
            _ if function.is_some() && self.functions_meant(function).is_empty() => (
                Severity::Error,
                format!("The {whole} defines no function {place}."),
                functions,
            ),
            Some(header) => {
                let message = match header.parse::<u32>() {
                    Ok(line) => format!("No loop of {place} starts on line {line} of the source."),
                    Err(_) => format!("No loop of {place} has the header %{}.", bare(header)),
                };
                let wants_line = language.is_some() || header.parse::<u32>().is_ok();
                let lines = self.offer_lines(function).filter(|_| wants_line);
                (
                    Severity::Error,
                    message,
                    lines.or_else(|| self.offer_headers(function)),
                )
            }
            None => {
                let removed = if language == Some(Language::Rust) {
                    REMOVED_BY_RUSTC
                } else {
                    REMOVED
                };
                let remedy = functions.unwrap_or_else(|| removed.to_owned());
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

    fn offer_lines(&self, function: Option<&str>) -> Option<String> {
        let origins = self
            .loops_of(function)
            .filter_map(|(position, natural)| self.origin(position, natural));
        let lines = origins.map(|origin| origin.place.line).ordered();
        offer(
            "The lines on which loops start are",
            lines.map(|line| line.to_string()),
        )
    }

    fn offer_headers(&self, function: Option<&str>) -> Option<String> {
        let name = |(position, natural): (usize, &Loop)| {
            format!("%{}", self.module.functions[position][natural.header].name)
        };
        offer("The headers are", self.loops_of(function).map(name))
    }
}

const REMOVED: &str = "If the source has one, the compiler removed it. It drops a loop whose result is not used and a \
    `static` function that is not called, and may replace a loop by a formula, a `memset` or a `memcpy`.";
const REMOVED_BY_RUSTC: &str = "If the source has one, the compiler removed it. It drops a function that is neither \
    `pub` nor called and a generic one that is not used, and may replace a loop by a formula, a fill or a copy.";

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

/// Whether the source calls it `axpy`, `axpy<float>` or `blas::axpy`.
fn is_called(module: &Module, function: &Function, typed: &str) -> bool {
    let (path, arguments) = typed.split_at(typed.find('<').unwrap_or(typed.len()));
    let mut parts = path.rsplit("::");
    let last = parts.next().unwrap_or(path);
    let own = function_name(module, function);
    let has_name = own
        .strip_prefix(last)
        .is_some_and(|rest| rest == arguments || arguments.is_empty() && rest.starts_with('<'));
    // Both C++ and Rust mangle a scope as its length and its name.
    has_name
        && parts.all(|scope| {
            function
                .name
                .as_str()
                .contains(&format!("{}{scope}", scope.len()))
        })
}

fn bare(name: &str) -> &str {
    name.strip_prefix(['@', '%']).unwrap_or(name)
}
