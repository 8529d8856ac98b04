//! What the engine does to a whole module.

use std::cell::LazyCell;
use std::fmt::Write;

use super::decision;
use super::diagnostics::Context;
use super::llvm_log::{LlvmLog, is_log};
use super::loops::Loops;
use super::places::{LineIndex, block_c_line};
use super::plan_files::{self, Depth};
use crate::ir::Module;
use crate::parse::{self, parse_module};
use crate::pipeline::{LoopSummary, Scope, vectorize_module};
use crate::plan_file::PlanFile;
use crate::target::{Target, adopt_layout};
use crate::{Diagnostic, LoopResult, Options, Request, Severity, Vectorization};

/// The size of the largest source that is read.
pub const MAX_SOURCE_BYTES: usize = crate::limits::SOURCE_BYTES;

/// A file's bytes as a source.
///
/// # Errors
/// They are bitcode, or are not UTF-8.
pub fn decode_source(bytes: &[u8]) -> Result<&str, Box<Diagnostic>> {
    Ok(parse::decode(bytes).map_err(Diagnostic::from)?)
}

/// The module or the plan file as it was read, without loss.
///
/// # Errors
/// The source is not valid.
pub fn print(source: &str) -> Result<String, Box<Diagnostic>> {
    if plan_files::is_plan_file(source) {
        let (module, file) = PlanFile::read(source).map_err(Diagnostic::from)?;
        return plan_files::reprint(source, &module, &file);
    }
    Ok(parse_module(source).map_err(Diagnostic::from)?.to_string())
}

/// Checks that a request can be answered as it stands, where [`explore`](crate::explore) would show another loop.
///
/// # Errors
/// The source is not valid IR, the options make no sense, or the named function or loop is not there. If all that is
/// wrong is that the function or the module has no loop, the severity is [`Severity::Blocker`].
pub fn validate(request: &Request) -> Result<(), Box<Diagnostic>> {
    if let Some((module, file)) = plan_files::open(request)? {
        return plan_files::verify(&request.source, &module, &file, Depth::AsItIs);
    }
    if is_log(&request.source) {
        return LlvmLog::validate(request);
    }
    let Input { module, .. } = read(request)?;
    let loops = Loops::new(&module);
    let choice = loops.choose(request.function.as_deref(), request.header.as_deref());
    choice.map(drop).ok_or_else(|| loops.why_none(request).into())
}

/// Vectorizes every loop that can be, or those that the request names. Its step and selection are not used.
///
/// # Errors
/// As for [`validate`], but it is no error that there is no loop, or that one is declined.
pub fn vectorize(request: &Request) -> Result<Vectorization, Box<Diagnostic>> {
    let Input { mut module, options, scope, file } = read(request)?;
    let (index, mut loops) = (LazyCell::new(|| LineIndex::new(&request.source)), Vec::new());
    let report = |summary: LoopSummary| loops.push(loop_result(&summary, || &index));
    let planned = file.as_ref().and_then(|file| Some((file.pick, file.resume.as_ref()?)));
    vectorize_module(&mut module, &options, &scope, planned, report);
    let mut text = unsound_warning(&options.without);
    text.reserve(request.source.len() + module.printed_bodies.values().map(|body| body.len()).sum::<usize>());
    write!(text, "{module}").expect("a string takes any text");
    Ok(Vectorization { loops, module: text })
}

/// `index` is asked for only if there is something to say.
fn loop_result<'a>(summary: &LoopSummary, index: impl FnOnce() -> &'a LineIndex<'a>) -> LoopResult {
    let &LoopSummary { module, function, header, remarks, result } = summary;
    let mut diagnostics = Vec::new();
    if result.is_err() || !remarks.is_empty() {
        let (span, c_line) = (function[header].span, block_c_line(module, function, header));
        let context = Context { module, function, index: index(), span, c_line };
        diagnostics = context.diagnostics(result.err().unwrap_or_default(), remarks);
    }
    LoopResult {
        function: function.name.to_string(),
        header: function[header].name.to_string(),
        decision: result.ok().map(decision::summary),
        diagnostics,
    }
}

/// A comment that stays with the output wherever it is copied.
fn unsound_warning(without: &[crate::Safeguard]) -> String {
    without.iter().map(|it| format!("; Deliberately unsound: vectorized --without {}\n", it.name())).collect()
}

/// What a request asks of a module, by itself or through its plan file.
pub(super) struct Input {
    pub module: Module,
    pub options: Options,
    /// As the module spells the names.
    pub scope: Scope,
    pub file: Option<PlanFile>,
}

pub(super) fn read(request: &Request) -> Result<Input, Box<Diagnostic>> {
    if let Some((module, file)) = plan_files::open(request)? {
        plan_files::verify(&request.source, &module, &file, Depth::ToTheEnd)?;
        let options = file.header.options.clone();
        return Ok(Input { module, options, scope: plan_files::scope(&file.header), file: Some(file) });
    }
    request.options.validate().map_err(|message| Diagnostic::new(Severity::Error, message))?;
    let module = parse_for_target(request)?;
    let scope = scope_in(&module, request)?;
    Ok(Input { module, options: request.options.clone(), scope, file: None })
}

fn scope_in(module: &Module, request: &Request) -> Result<Scope, Box<Diagnostic>> {
    if request.function.is_none() && request.header.is_none() {
        return Ok(Scope::default());
    }
    let loops = Loops::new(module);
    let [function, header] = match loops.choose(request.function.as_deref(), request.header.as_deref()) {
        Some(choice) => {
            let function = &module.functions[choice.pick.function];
            let spelled = [(&request.function, &function.name), (&request.header, &function[choice.pick.header].name)];
            spelled.map(|(typed, name)| typed.as_ref().map(|_| name.to_string()))
        }
        None => match loops.why_none(request) {
            fault if fault.severity == Severity::Error => return Err(fault.into()),
            _ => [request.function.clone(), None],
        },
    };
    Ok(Scope { function, header })
}

/// The module with the sizes that every analysis and run of it must use.
pub(super) fn parse_for_target(request: &Request) -> Result<Module, Box<Diagnostic>> {
    let mut module = parse_module(&request.source).map_err(Diagnostic::from)?;
    adopt_layout(&mut module, Target::named(request.options.target));
    Ok(module)
}
