//! Tells the compiler that what the loop writes is apart from what else it touches.

use itertools::Itertools;

use super::{Proposal, Site, quoted};
use crate::analysis::Blocker;
use crate::data::Edit;
use crate::ir::{Function, Inst, InstId, Op, Value};

/// `void f(float *out, ...)` becomes `void f(float *restrict out, ...)`.
pub(super) fn restrict_parameters<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let causes = blockers
        .iter()
        .filter(|it| is_between_arrays(it) || matches!(it, Blocker::Reloaded(_)));
    let causes = causes.collect_vec();
    let function = site.words.function;
    let is_store = |&inst: &InstId| matches!(function[inst].op, Op::Store(_));
    let stores = causes
        .iter()
        .flat_map(|cause| cause.insts())
        .filter(is_store);
    let arrays = stores.filter_map(|store| Some(site.words.array(function[store].address()?)));
    let arrays = arrays.unique().collect_vec();
    let edits: Option<Vec<_>> = arrays.iter().map(|name| restrict(site, name)).collect();
    let edits = edits.filter(|edits| !edits.is_empty())?;
    let names = quoted(&arrays);
    let promise = format!(
        "No overlap: what the function writes through {names}, it reaches through no other pointer."
    );
    let title = format!("Declare {names} as `{}`", keyword(site));
    Some((Proposal::of_edits(title, promise, edits), causes))
}

/// For arrays that are no parameters. It covers the whole loop, so no dependence in it may be known or likely.
pub(super) fn assume_safety<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    if !blockers.iter().all(is_between_arrays) || restrict_parameters(site, blockers).is_some() {
        return None;
    }
    // What is written is not read or written again, as far as the text shows.
    let function = site.words.function;
    let accesses = blockers.iter().flat_map(Blocker::insts).unique();
    let mut arrays = accesses.filter_map(|it| Some(site.words.array(function[it].address()?)));
    let mut accesses = blockers.iter().flat_map(Blocker::insts);
    if !arrays.all_unique() || accesses.any(|it| is_histogram(function, it)) {
        return None;
    }
    let pragma = "clang loop vectorize(assume_safety)";
    let proposal = Proposal::of_edits(
        format!("Put `#pragma {pragma}` before the loop"),
        "No overlap: no iteration reads or writes an element that another one writes.",
        vec![site.pragma_before(site.whole.first, pragma)],
    );
    Some((proposal, blockers.iter().collect()))
}

/// Whether `store` writes back an element that the function has loaded, from a place that it has loaded too.
fn is_histogram(function: &Function, store: InstId) -> bool {
    const MAX_STEPS: usize = 6;
    let is_load = |inst: &Inst| matches!(inst.op, Op::Load(_));
    let address = function[store].address();
    let index_of = |inst: &&Inst| {
        inst.operands
            .iter()
            .rev()
            .find_map(Value::as_inst)
            .map(|it| &function[it])
    };
    let mut origins = std::iter::successors(Some(&function[store]), index_of).take(MAX_STEPS);
    let mut insts = function.insts.values();
    !is_load(&function[store])
        && origins.any(is_load)
        && insts.any(|it| is_load(it) && it.address() == address)
}

fn is_between_arrays(blocker: &Blocker) -> bool {
    matches!(
        blocker,
        Blocker::UnknownDistance {
            is_one_array: false,
            ..
        } | Blocker::OuterOverlap {
            is_one_array: false,
            ..
        }
    )
}

fn keyword(site: &Site) -> &'static str {
    if site.is_cpp() {
        "__restrict"
    } else {
        "restrict"
    }
}

fn restrict(site: &Site, parameter: &str) -> Option<Edit> {
    let text = site.text;
    let [parameters, _] = site.function()?;
    let mut tokens = text.outermost(parameters.first + 1);
    let name = tokens.find(|&token| text.spelling(token) == parameter)?;
    let is_pointer =
        text.before(name) == "*" || (text.before(name), text.before(name - 1)) == ("const", "*");
    match text.spelling(name + 1) {
        "," | ")" if is_pointer => Some(site.insert_before(name, format!("{} ", keyword(site)))),
        "[" if text.spelling(name + 2) == "]" => Some(site.insert_after(name + 1, keyword(site))),
        "[" => Some(site.insert_after(name + 1, format!("{} ", keyword(site)))),
        _ => None,
    }
}
