//! Edits to the user's code that may remove a blocker, each with what the user promises by taking it.
//!
//! An edit is made on tokens, where a debug location points. It must keep the program's meaning if its promise holds,
//! so each kind knows a few shapes, and proposes nothing for others. Whether it helps is found by trying it.

mod best_value;
mod conditions;
mod floats;
mod locals;
mod overlap;
mod rust;
mod site;

pub use self::site::Site;
use crate::analysis::Blocker;
use crate::data::{Edit, Language, LoopSite, Remedy};
use crate::order::Order;

/// A remedy that does not know its loop yet.
struct Proposal {
    title: String,
    promise: String,
    edits: Vec<Edit>,
    flags: &'static [&'static str],
}

/// Proposes for all the blockers that it knows, and gives those too.
type Proposer = for<'b> fn(&Site, &'b [Blocker]) -> Option<(Proposal, Vec<&'b Blocker>)>;

/// Edits before flags, and small promises before large ones.
const FOR_C: &[Proposer] = &[
    locals::copy_to_locals,
    overlap::restrict_parameters,
    overlap::assume_safety,
    conditions::test_every_time,
    conditions::stay_to_the_end,
    best_value::keep_in_local,
    floats::declare_without_errno,
    floats::relax_in_loop,
    floats::flag_without_errno,
    floats::relax_by_flags,
];

const FOR_RUST: &[Proposer] = &[rust::use_min_or_max];

pub fn propose(site: &Site, blockers: &[Blocker], place: &LoopSite) -> Vec<Remedy> {
    let finish = |(mut proposal, causes): (Proposal, Vec<&Blocker>)| {
        proposal
            .edits
            .order_by_key(|edit| (edit.bytes.start, edit.bytes.end));
        let is_apart = |pair: &[Edit]| pair[0].bytes.end <= pair[1].bytes.start;
        let is_sound = !causes.is_empty() && proposal.edits.windows(2).all(is_apart);
        is_sound.then(|| Remedy {
            title: proposal.title,
            promise: proposal.promise,
            edits: proposal.edits,
            flags: proposal.flags.iter().map(|&flag| flag.to_owned()).collect(),
            causes: causes.iter().map(|cause| cause.kind().to_owned()).collect(),
            site: place.clone(),
        })
    };
    let proposers = match site.text.language {
        Language::C | Language::Cpp => FOR_C,
        Language::Rust => FOR_RUST,
    };
    let proposals = proposers
        .iter()
        .filter_map(|propose| propose(site, blockers));
    proposals.filter_map(finish).collect()
}

impl Proposal {
    fn of_edits(title: impl Into<String>, promise: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            title: title.into(),
            promise: promise.into(),
            edits,
            flags: &[],
        }
    }

    fn of_flags(flags: &'static [&'static str], promise: impl Into<String>) -> Self {
        Self {
            flags,
            ..Self::of_edits(
                format!("Compile with `{}`", flags.join(" ")),
                promise,
                Vec::new(),
            )
        }
    }
}

/// "`a`, `b` and `c`".
fn quoted(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    crate::wording::listed(names.into_iter().map(|name| format!("`{name}`")))
}
