//! Copies pointers and limits to local variables, which no store can overwrite.
//!
//! ```text
//!                                           __auto_type n = p->n;
//!                                           __auto_type bytes = p->bytes;
//! for (int i = 0; i < p->n; i++)     =>     for (int i = 0; i < n; i++)
//!     p->bytes[i] = 0;                          bytes[i] = 0;
//! ```

use itertools::Itertools;

use super::{Proposal, Site, quoted};
use crate::analysis::Blocker;
use crate::ir::InstId;
use crate::order::Order;
use crate::source::Extent;

/// The members of a container that are known to change nothing.
const GETTERS: [&str; 4] = ["size", "length", "data", "end"];

struct Local {
    /// What it replaces, wherever the loop spells it.
    pattern: Extent,
    value: String,
    /// The name that it would like.
    wish: String,
    /// The pattern is a container, and is replaced only where it is indexed.
    is_data: bool,
}

pub(super) fn copy_to_locals<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let (cause, reloads) = blockers.iter().find_map(|blocker| match blocker {
        Blocker::Reloaded(reloads) => Some((blocker, reloads)),
        _ => None,
    })?;
    let candidates = reloads
        .loads
        .iter()
        .flat_map(|&load| locals_for(site, load));
    let mut locals = candidates.unique_by(|it| it.value.clone()).collect_vec();
    // `p->q->x` is replaced before the `p->q` in it can be.
    locals.order_by_key(|local| std::cmp::Reverse(local.pattern.tokens().count()));

    let mut replaced: Vec<Extent> = Vec::new();
    let mut names = Vec::new();
    let mut copies = Vec::new();
    let mut edits = Vec::new();
    for local in locals {
        let mut places = site.occurrences(local.pattern);
        places.retain(|place| {
            let is_indexed = site.text.spelling(place.last + 1) == "[";
            let is_done = replaced.iter().any(|it| it.tokens().contains(&place.first));
            (is_indexed || !local.is_data) && !is_done
        });
        let Some(first) = places.first() else {
            continue;
        };
        if !can_move(site, &local, &places) {
            return None;
        }
        let name = site.fresh_name(&[&local.wish, &format!("local_{}", local.wish)], &names);
        edits.extend(places.iter().map(|&place| site.replace(place, &name)));
        copies.push((
            first.first,
            format!("{} {name} = {};", site.auto(), local.value),
            local.value,
        ));
        names.push(name);
        replaced.extend(places);
    }
    copies.order();
    let (_, declarations, values): (Vec<_>, Vec<_>, Vec<_>) = copies.into_iter().multiunzip();
    edits.extend(site.surround(&declarations, &[]));
    let (title, them) = match values.len() {
        0 => return None,
        1 => (format!("Copy `{}` to a local variable", values[0]), "it"),
        _ => (
            format!("Copy {} to local variables", quoted(&values)),
            "them",
        ),
    };
    let promise =
        format!("The loop does not change {them}, and reading {them} before the loop is safe.");
    Some((Proposal::of_edits(title, promise, edits), vec![cause]))
}

fn locals_for(site: &Site, load: InstId) -> Vec<Local> {
    let text = site.text;
    let Some(extent) = site.words.extent(load) else {
        return Vec::new();
    };
    let mut names = extent.tokens().filter(|&token| text.is_name(token));
    let is_outside_brackets = |&token: &usize| {
        !(extent.first..token).any(|it| text.partner(it).is_some_and(|end| end > token))
    };
    let Some(last_name) = names.rfind(is_outside_brackets) else {
        return Vec::new();
    };
    let copy = Local {
        pattern: extent,
        value: text.quote(extent),
        wish: text.spelling(last_name).to_owned(),
        is_data: false,
    };
    if !site.words.is_inlined(load) {
        return Vec::from_iter(is_only_the_load(site, load, extent).then_some(copy));
    }

    // One load of a container's pointer may serve `v.size()` and `v[i]` alike.
    let is_call = text.spelling(extent.last) == ")" && GETTERS.contains(&text.spelling(last_name));
    let owner = match text.spelling(extent.last) {
        "]" => text.partner(extent.last).map(|bracket| bracket - 1),
        _ if is_call && text.before(last_name) == "." => Some(last_name - 2),
        _ => None,
    };
    let data = owner.map(|last| {
        let pattern = Extent {
            first: extent.first,
            last,
        };
        Local {
            pattern,
            value: format!("{}.data()", text.quote(pattern)),
            wish: "data".to_owned(),
            is_data: true,
        }
    });
    is_call.then_some(copy).into_iter().chain(data).collect()
}

/// A macro may compute more than the load, from variables that its call does not show.
fn is_only_the_load(site: &Site, load: InstId, extent: Extent) -> bool {
    let text = site.text;
    let name = text.spelling(extent.first);
    if extent.first < extent.last {
        return !(text.is_name(extent.first) && text.spelling(extent.first + 1) == "(");
    }
    let function = site.words.function;
    let is_global = function[load]
        .address()
        .is_some_and(|address| address.as_const().is_some());
    let is_defined_here = text.as_str().contains(&format!("define {name}"));
    let looks_like_macro = !name.contains(char::is_lowercase) && name.len() > 1;
    (is_global || site.is_cpp()) && !is_defined_here && !looks_like_macro
}

/// Whether the expression means the same before the loop as everywhere in it.
fn can_move(site: &Site, local: &Local, places: &[Extent]) -> bool {
    let text = site.text;
    let variables = local
        .pattern
        .tokens()
        .filter(|&it| text.is_name(it) && !text.is_member(it));
    let mut uses = variables.flat_map(|variable| site.occurrences(Extent::of(variable)));
    // In `*p++`, the `*` applies to more than `p`.
    let binds_wrongly = |place: &Extent| {
        text.spelling(place.first) == "*"
            && matches!(text.spelling(place.last + 1), "[" | "." | "->" | "(")
    };
    !uses.any(|place| site.may_be_changed_at(place))
        && !places
            .iter()
            .any(|place| site.may_be_changed_at(*place) || binds_wrongly(place))
}
