//! Gives up `errno`, or the exact rounding, in one loop or in the whole file.

use itertools::Itertools;

use super::{Proposal, Site, quoted};
use crate::analysis::{Blocker, Flaw, is_math_function};
use crate::ir::{FloatKind, Inst, Op, Type};

const NO_ERRNO: &str = "The program does not read `errno` after a function of the math library.";
const ANY_ROUNDING: &str = "Another rounding will do: the operations may be done in another order.";

/// How much of IEEE 754 a loop has to give up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relaxation {
    Order,
    NansAndZeros,
}

/// Declares the functions once more, as having no effects.
pub(super) fn declare_without_errno<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    // In C++, a declaration in a block would hide the overloads.
    if site.is_cpp() {
        return None;
    }
    let (causes, calls): (Vec<_>, Vec<_>) = math_calls(site, blockers).unzip();
    let declared = calls.into_iter().filter_map(declaration).unique();
    let (names, declarations): (Vec<_>, Vec<_>) = declared.unzip();
    let proposal = Proposal::of_edits(
        format!("Declare {} as having no effects", quoted(&names)),
        format!(
            "The program does not read `errno` after {}.",
            quoted(&names)
        ),
        site.surround(&declarations, &[]),
    );
    Some((proposal, causes))
}

pub(super) fn flag_without_errno<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let causes = math_calls(site, blockers).map(|(cause, _)| cause).collect();
    Some((Proposal::of_flags(&["-fno-math-errno"], NO_ERRNO), causes))
}

/// Clang takes these pragmas at the start of a block.
pub(super) fn relax_in_loop<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let (relaxation, causes) = needed_relaxation(blockers)?;
    let (pragma, promise) = match relaxation {
        Relaxation::Order => ("clang fp reassociate(on)", ANY_ROUNDING),
        Relaxation::NansAndZeros => (
            "float_control(precise, off)",
            "The loop meets no NaN and no infinity, either zero will do, and so will another rounding.",
        ),
    };
    let body = site.body;
    let edits = if site.text.spelling(body.first) == "{" {
        vec![site.pragma_before(body.first + 1, pragma)]
    } else {
        vec![
            site.insert_after(body.first - 1, " {"),
            site.pragma_before(body.first, pragma),
            site.insert_after(body.last, " }"),
        ]
    };
    let title = format!("Put `#pragma {pragma}` into the loop");
    Some((Proposal::of_edits(title, promise, edits), causes))
}

pub(super) fn relax_by_flags<'b>(
    _: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let (relaxation, causes) = needed_relaxation(blockers)?;
    let proposal = match relaxation {
        Relaxation::Order => Proposal::of_flags(
            &["-fassociative-math", "-fno-signed-zeros"],
            "In the whole file, another rounding will do, and so will either zero.",
        ),
        Relaxation::NansAndZeros => Proposal::of_flags(
            &["-ffinite-math-only", "-fno-signed-zeros"],
            "The whole file meets no NaN and no infinity, and either zero will do.",
        ),
    };
    Some((proposal, causes))
}

/// The largest that a blocker needs, and the blockers that need it.
fn needed_relaxation(blockers: &[Blocker]) -> Option<(Relaxation, Vec<&Blocker>)> {
    let needed = |blocker: &Blocker| match blocker {
        Blocker::FloatInduction(_)
        | Blocker::NoReduction {
            flaw: Flaw::NeedsReassociation,
            ..
        } => Some(Relaxation::Order),
        Blocker::SignallingNan { .. }
        | Blocker::NoReduction {
            flaw: Flaw::NeedsFiniteMath,
            ..
        } => Some(Relaxation::NansAndZeros),
        _ => None,
    };
    let largest = blockers.iter().filter_map(needed).max()?;
    let causes = blockers.iter().filter(|it| needed(it) == Some(largest));
    Some((largest, causes.collect()))
}

fn math_calls<'s, 'b>(
    site: &'s Site,
    blockers: &'b [Blocker],
) -> impl Iterator<Item = (&'b Blocker, &'s Inst)> {
    blockers.iter().filter_map(|blocker| match *blocker {
        Blocker::UnknownCall(call) => {
            let call = &site.words.function[call];
            is_math_function(call).then_some((blocker, call))
        }
        _ => None,
    })
}

/// The function's name, and its declaration.
fn declaration(call: &Inst) -> Option<(String, String)> {
    let Op::Call(details) = &call.op else {
        return None;
    };
    let name = details.callee.as_ref()?.as_str();
    let ty = match call.ty {
        Type::Float(FloatKind::Float) => "float",
        Type::Float(FloatKind::Double) => "double",
        _ => "long double",
    };
    let parameters = call.operands.iter().map(|_| ty).join(", ");
    let declaration = format!("{ty} {name}({parameters}) __attribute__((const));");
    Some((name.to_owned(), declaration))
}
