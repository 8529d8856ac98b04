//! Proposes remedies, and judges them. In between the caller compiles, because the engine cannot.

use crate::analysis::find_loops;
use crate::data::{Effect, LoopSite, Remedy};
use crate::input::{Input, read};
use crate::ir::{BlockId, Function, Module};
use crate::pipeline::{LoopSummary, Scope, try_loops};
use crate::remedies::{self, Site};
use crate::source::{Extent, SourceText, Words};
use crate::wording::Terms;
use crate::{Diagnostic, Request};

/// Remedies to try for the loops that [`vectorize`](crate::vectorize) would decline: for each loop in turn, its edits
/// before its flags. Without [`Request::code`] there are none.
///
/// # Errors
/// As for [`vectorize`](crate::vectorize).
pub fn propose_remedies(request: &Request) -> Result<Vec<Remedy>, Box<Diagnostic>> {
    let Input {
        mut module,
        options,
        scope,
        file,
    } = read(request)?;
    let (Some(code), None) = (&request.code, file) else {
        return Ok(Vec::new());
    };
    let text = SourceText::new(code);
    let mut found = Vec::new();
    try_loops(&mut module, &options, &scope, |summary| {
        found.extend(remedies_for(&summary, &text).unwrap_or_default());
    });
    Ok(found)
}

fn remedies_for(summary: &LoopSummary, text: &SourceText) -> Option<Vec<Remedy>> {
    let blockers = summary.result.err()?;
    let words = Words::new(summary.module, summary.function, Some(text));
    let site = Site::new(text, &words, summary.header)?;
    let place = LoopSite {
        function: summary.function.name.to_string(),
        header: summary.function[summary.header].name.to_string(),
        offset: keyword_offset(&words, text, summary.header)?,
    };
    Some(remedies::propose(&site, blockers, &place))
}

/// What a remedy has done for its loop, if anything. `after` is the request that it was proposed for, with the edited
/// code and with the IR that was compiled from that.
pub fn judge_remedy(remedy: &Remedy, after: &Request) -> Option<Effect> {
    let text = SourceText::new(after.code.as_ref()?);
    let offset = remedy.moved(remedy.site.offset);
    let request = Request {
        function: None,
        header: None,
        ..after.clone()
    };
    let Input {
        mut module,
        options,
        ..
    } = read(&request).ok()?;
    let mut functions = module.functions.iter();
    let position =
        functions.position(|function| function.name.to_string() == remedy.site.function)?;
    // To name an outer loop is to vouch for it, so it is named only if it was before.
    let header = match after.header {
        Some(_) => Some(header_at(
            &module,
            &module.functions[position],
            &text,
            offset,
        )?),
        None => None,
    };
    let scope = Scope::within(position, header);

    // The optimizer may have made several copies of the loop, or none.
    let mut copies = 0;
    let mut has_cause = false;
    let mut remaining = Vec::new();
    try_loops(&mut module, &options, &scope, |summary| {
        let words = Words::new(summary.module, summary.function, Some(&text));
        if keyword_offset(&words, &text, summary.header) != Some(offset) {
            return;
        }
        copies += 1;
        for blocker in summary.result.err().unwrap_or_default() {
            has_cause |= remedy.causes.iter().any(|cause| cause == blocker.kind());
            remaining.push(Terms::of_source(&words).blocker(blocker));
        }
    });
    match remaining.as_slice() {
        _ if copies == 0 || has_cause => None,
        [] => Some(Effect::Vectorized),
        _ => Some(Effect::RemovesCause(remaining)),
    }
}

fn header_at(
    module: &Module,
    function: &Function,
    text: &SourceText,
    offset: usize,
) -> Option<BlockId> {
    let words = Words::new(module, function, Some(text));
    let mut headers = find_loops(function).into_iter().map(|it| it.header);
    headers.find(|&header| keyword_offset(&words, text, header) == Some(offset))
}

fn keyword_offset(words: &Words, text: &SourceText, header: BlockId) -> Option<usize> {
    Some(text.bytes(Extent::of(words.loop_keyword(header)?)).start)
}
