//! Vectorizes a whole module.

use std::fmt::Write;

use itertools::Itertools;

use crate::data::{LoopResult, Vectorization};
use crate::input::diagnostics::Context;
use crate::input::places::LineIndex;
use crate::input::{Input, read};
use crate::ir::{Extent, Module};
use crate::pipeline::{Commission, LoopSummary, try_other_loops, vectorize_functions};
use crate::source::debug::block_c_line;
use crate::source::{SourceText, Words, function_name, loop_origin};
use crate::target::{Fit, Target, fit_platform, retarget};
use crate::view::decision;
use crate::wording::Terms;
use crate::wording::checks::check_clause;
use crate::{Diagnostic, Options, Request};

/// Vectorizes every loop that can be, or those that the request names. Its step and selection are not used.
///
/// # Errors
/// As for [`validate`](crate::validate), but it is no error that there is no loop, or that one is declined.
pub fn vectorize(request: &Request) -> Result<Vectorization, Box<Diagnostic>> {
    Ok(Pass::over_share(request, 0, 1)?.finish(request))
}

/// A module in which some of the functions have been vectorized.
pub(super) struct Pass {
    pub module: Module,
    options: Options,
    platform: Fit,
    pub loops: Vec<LoopResult>,
    /// The positions of the functions that have changed.
    pub changed: Vec<usize>,
    /// What the module had before.
    pub start: Extent,
}

impl Pass {
    /// Over the `index`th of `count` shares of the functions.
    pub fn over_share(
        request: &Request,
        index: usize,
        count: usize,
    ) -> Result<Self, Box<Diagnostic>> {
        let Input {
            mut module,
            options,
            scope,
            file,
        } = read(request)?;
        let lines = LineIndex::new(&request.source);
        let code = request.code.as_ref().map(SourceText::new);
        let mut loops = Vec::new();
        let report =
            |summary: LoopSummary| loops.push(loop_result(&summary, code.as_ref(), &lines));
        let functions = module.functions.len();
        let commission = Commission {
            options: &options,
            scope: &scope,
            planned: file
                .as_ref()
                .and_then(|file| Some((file.pick, file.resume.as_ref()?))),
            shows_costs: !request.skips_needless_costs,
            share: functions * index / count..functions * (index + 1) / count,
        };
        let start = module.extent();
        let platform = fit_platform(&module, Target::named(options.target));
        let changed = vectorize_functions(&mut module, &commission, &platform, report);
        Ok(Self {
            module,
            options,
            platform,
            loops,
            changed,
            start,
        })
    }

    pub fn finish(mut self, request: &Request) -> Vectorization {
        if let (Ok(platform), false) = (self.platform, self.changed.is_empty()) {
            retarget(
                &mut self.module,
                Target::named(self.options.target),
                platform,
                &self.changed,
            );
        }
        let mut text = unsound_warning(&self.options.without);
        let bodies = self.module.printed_bodies.values().map(|body| body.len());
        text.reserve(request.source.len() + bodies.sum::<usize>());
        write!(text, "{}", self.module).expect("a string takes any text");
        Vectorization {
            loops: self.loops,
            module: text,
        }
    }
}

/// What would become of the loops that [`vectorize`] passes over for another loop of their nest.
///
/// # Errors
/// As for [`vectorize`].
pub fn other_loops(request: &Request) -> Result<Vec<LoopResult>, Box<Diagnostic>> {
    let Input {
        module, options, ..
    } = read(request)?;
    let index = LineIndex::new(&request.source);
    let mut loops = Vec::new();
    try_other_loops(&module, &options, |summary| {
        loops.push(loop_result(&summary, None, &index))
    });
    Ok(loops)
}

fn loop_result(summary: &LoopSummary, code: Option<&SourceText>, index: &LineIndex) -> LoopResult {
    let &LoopSummary {
        module,
        function,
        header,
        found: (natural, found_in),
        reshapes,
        remarks,
        result,
    } = summary;
    let mut diagnostics = Vec::new();
    if result.is_err() || !remarks.is_empty() {
        let span = function[header].span;
        let c_line = block_c_line(module, function, header);
        let context = Context {
            source: code.map(|text| Words::new(module, function, Some(text))),
            module,
            function,
            index,
            span,
            c_line,
        };
        diagnostics = context.diagnostics(result.err().unwrap_or_default(), remarks);
    }
    LoopResult {
        function: function.name.to_string(),
        header: function[header].name.to_string(),
        plain_name: function_name(module, function),
        range: index.first_line(function[header].span),
        origin: loop_origin(module, found_in, natural),
        reshaped: reshapes.iter().map(|step| step.name.to_owned()).collect(),
        checks: checks(summary, code),
        decision: result
            .ok()
            .map(|it| decision::summary(it, Terms::of_ir(function))),
        diagnostics,
    }
}

fn checks(summary: &LoopSummary, code: Option<&SourceText>) -> Vec<String> {
    let checks = summary.result.map_or(&[][..], |decision| &decision.checks);
    let code = code.filter(|_| !checks.is_empty());
    let words = code.map(|text| Words::new(summary.module, summary.function, Some(text)));
    let clauses = checks
        .iter()
        .map(|check| check_clause(check, words.as_ref()));
    clauses.unique().collect()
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
