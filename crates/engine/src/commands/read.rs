//! What can be said of a source without vectorizing it.

use crate::input::loops::Loops;
use crate::input::plan_files::{self, Depth};
use crate::input::{Input, read};
use crate::llvm_log::{LlvmLog, is_log};
use crate::parse::{self, parse_module};
use crate::plan_file::PlanFile;
use crate::{Diagnostic, Request};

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
    match loops.has_any(request.function.as_deref(), request.header.as_deref()) {
        true => Ok(()),
        false => Err(loops.why_none(request).into()),
    }
}
