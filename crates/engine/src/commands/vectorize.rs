//! Vectorizes a whole module.

use std::cell::LazyCell;
use std::fmt::Write;

use crate::data::{LoopResult, Vectorization};
use crate::input::diagnostics::{Context, words_for};
use crate::input::places::LineIndex;
use crate::input::{Input, read};
use crate::pipeline::{LoopSummary, vectorize_module};
use crate::source::SourceText;
use crate::source::debug::block_c_line;
use crate::view::decision;
use crate::wording::Terms;
use crate::{Diagnostic, Request};

/// Vectorizes every loop that can be, or those that the request names. Its step and selection are not used.
///
/// # Errors
/// As for [`validate`](crate::validate), but it is no error that there is no loop, or that one is declined.
pub fn vectorize(request: &Request) -> Result<Vectorization, Box<Diagnostic>> {
    let Input {
        mut module,
        options,
        scope,
        file,
    } = read(request)?;
    let index = LazyCell::new(|| LineIndex::new(&request.source));
    let code = request.code.as_ref().map(SourceText::new);
    let mut loops = Vec::new();
    let report = |summary: LoopSummary| loops.push(loop_result(&summary, code.as_ref(), || &index));
    let planned = file
        .as_ref()
        .and_then(|file| Some((file.pick, file.resume.as_ref()?)));
    vectorize_module(&mut module, &options, &scope, planned, report);
    let mut text = unsound_warning(&options.without);
    text.reserve(
        request.source.len()
            + module
                .printed_bodies
                .values()
                .map(|body| body.len())
                .sum::<usize>(),
    );
    write!(text, "{module}").expect("a string takes any text");
    Ok(Vectorization {
        loops,
        module: text,
    })
}

/// `index` is asked for only if there is something to say.
fn loop_result<'a>(
    summary: &LoopSummary,
    code: Option<&SourceText>,
    index: impl FnOnce() -> &'a LineIndex<'a>,
) -> LoopResult {
    let &LoopSummary {
        module,
        function,
        header,
        remarks,
        result,
    } = summary;
    let mut diagnostics = Vec::new();
    if result.is_err() || !remarks.is_empty() {
        let span = function[header].span;
        let c_line = block_c_line(module, function, header);
        let context = Context {
            source: words_for(module, function, code),
            module,
            function,
            index: index(),
            span,
            c_line,
        };
        diagnostics = context.diagnostics(result.err().unwrap_or_default(), remarks);
    }
    LoopResult {
        function: function.name.to_string(),
        header: function[header].name.to_string(),
        decision: result
            .ok()
            .map(|it| decision::summary(it, Terms::of_ir(function))),
        diagnostics,
    }
}

/// A comment that stays with the output wherever it is copied.
fn unsound_warning(without: &[crate::Safeguard]) -> String {
    without
        .iter()
        .map(|it| {
            format!(
                "; Deliberately unsound: vectorized --without {}\n",
                it.name()
            )
        })
        .collect()
}
