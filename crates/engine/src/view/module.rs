//! What the engine does to a whole module.

use rustc_hash::FxHashMap;

use super::decision;
use super::diagnostics::Context;
use super::log::Log;
use super::loops::Loops;
use super::places::{LineIndex, block_c_line};
use crate::dump;
use crate::ir::Module;
use crate::parse::{self, parse_module};
use crate::pipeline::{LoopSummary, vectorize_module};
use crate::{Diagnostic, LoopResult, Request, Severity, Vectorization};

/// The size of the largest source that is read.
pub const MAX_SOURCE_BYTES: usize = crate::limits::SOURCE_BYTES;

/// A file's bytes as a source.
///
/// # Errors
/// They are bitcode, or are not UTF-8.
pub fn decode(bytes: &[u8]) -> Result<&str, Box<Diagnostic>> {
    Ok(parse::decode(bytes).map_err(Diagnostic::from)?)
}

/// The module as it was read, without loss.
///
/// # Errors
/// The source is not valid IR.
pub fn print(source: &str) -> Result<String, Box<Diagnostic>> {
    Ok(parse_module(source).map_err(Diagnostic::from)?.to_string())
}

/// Checks that a request can be answered as it stands, where [`explore`](crate::explore) would show another loop.
///
/// # Errors
/// The source is not valid IR, the options make no sense, or the function or the loop is not there.
pub fn validate(request: &Request) -> Result<(), Box<Diagnostic>> {
    if dump::is_log(&request.source) { Log::validate(request) } else { read(request).map(drop) }
}

/// Vectorizes every loop that can be, or those that the request names. Its step and selection are not used.
///
/// # Errors
/// As for [`validate`]. A loop that is declined is no error.
pub fn vectorize(request: &Request) -> Result<Vectorization, Box<Diagnostic>> {
    let (mut module, [function, header]) = read(request)?;
    let summaries = vectorize_module(&mut module, &request.options, function.as_deref(), header.as_deref());
    let index = LineIndex::new(&request.source);
    let functions: FxHashMap<_, _> = module.functions.iter().map(|function| (&function.name, function)).collect();
    let result = |summary: &LoopSummary| {
        let function = functions[&summary.function];
        let header = function.layout.iter().copied().find(|&block| function[block].name == summary.header);
        let c_line = header.and_then(|header| block_c_line(&module, function, header));
        let context = Context { module: &module, function, index: &index, span: summary.span, c_line };
        let blockers = summary.result.as_ref().err().into_iter().flatten().map(|(_, blocker)| blocker);
        LoopResult {
            function: summary.function.to_string(),
            header: summary.header.to_string(),
            decision: summary.result.as_ref().ok().map(decision::summary),
            diagnostics: context.diagnostics(blockers, summary.remarks.iter().map(|(_, remark)| remark)),
        }
    };
    let text = format!("{}{module}", unsound_warning(&request.options.without));
    Ok(Vectorization { loops: summaries.iter().map(result).collect(), module: text })
}

/// A comment that stays with the output wherever it is copied.
fn unsound_warning(without: &[crate::Safeguard]) -> String {
    without.iter().map(|it| format!("; Deliberately unsound: vectorized --without {}\n", it.name())).collect()
}

/// The module, and the names of the request's function and header as the module spells them.
pub(super) fn read(request: &Request) -> Result<(Module, [Option<String>; 2]), Box<Diagnostic>> {
    request.options.validate().map_err(|message| Diagnostic::new(Severity::Error, message))?;
    let module = parse_module(&request.source).map_err(Diagnostic::from)?;
    if request.function.is_none() && request.header.is_none() {
        return Ok((module, [None, None]));
    }
    let loops = Loops::new(&module);
    let names = match loops.choose(request.function.as_deref(), request.header.as_deref()) {
        Some(choice) => {
            let function = &module.functions[choice.function];
            let spelled = [(&request.function, &function.name), (&request.header, &function[choice.header].name)];
            spelled.map(|(typed, name)| typed.as_ref().map(|_| name.to_string()))
        }
        None => match loops.why_none(request) {
            fault if fault.severity == Severity::Error => return Err(fault.into()),
            _ => [request.function.clone(), None],
        },
    };
    Ok((module, names))
}
