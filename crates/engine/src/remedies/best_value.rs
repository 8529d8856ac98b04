//! Keeps the least or greatest value in a variable, so that no address depends on the iterations before.
//!
//! ```text
//!                                             __auto_type best_value = a[best];
//! for (...)                                   for (...)
//!     if (a[i] < a[best]) best = i;     =>        if (a[i] < best_value) { best = i; best_value = a[i]; }
//! ```

use itertools::Itertools;

use super::conditions::unbraced;
use super::site::is_effect;
use super::{Proposal, Site};
use crate::analysis::{Blocker, Idiom};
use crate::ir::Value;
use crate::source::Extent;

pub(super) fn keep_in_local<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let text = site.text;
    let (cause, phi, load) = blockers.iter().find_map(|blocker| match *blocker {
        Blocker::PartialResultUsed {
            phi,
            user,
            idiom: Idiom::BestByIndex,
        } => Some((blocker, phi, user)),
        _ => None,
    })?;
    let place = site.words.variable(&Value::Inst(phi))?;
    let element = site.words.extent(load)?;

    // The body changes nothing else, so the element is what it was when the place was set.
    let mut effects = site
        .body
        .tokens()
        .filter(|&token| is_effect(text.spelling(token)));
    let assignment = effects.next().filter(|_| effects.next().is_none())?;
    let statement = Extent {
        first: assignment - 1,
        last: assignment + 2,
    };
    let [target, "=", new_place, ";"] =
        statement.tokens().map(|it| text.spelling(it)).collect_vec()[..]
    else {
        return None;
    };
    let is_in_head = |it: Extent| it.first < site.body.first && site.may_be_changed_at(it);
    let mut variables = element.tokens().filter(|&token| text.is_name(token));
    let moves_otherwise =
        variables.any(|it| site.occurrences(Extent::of(it)).into_iter().any(is_in_head));
    if target != place || moves_otherwise || !matches!(text.before(statement.first), ")" | "{") {
        return None;
    }

    let name = site.fresh_name(&[&format!("{place}_value")], &[]);
    let with_new_place = |token: usize| match text.spelling(token) {
        word if word == place && !text.is_member(token) => new_place,
        word => word,
    };
    let update = format!(
        "{} {name} = {};",
        text.quote(statement),
        element.tokens().map(with_new_place).join("")
    );
    let around = Extent {
        first: statement.first - 1,
        last: statement.last + 1,
    };
    let has_braces = unbraced(site, around) == statement;
    let old = text.quote(element);
    let mut edits = site.surround(&[format!("{} {name} = {old};", site.auto())], &[]);
    edits.push(site.replace(
        statement,
        if has_braces {
            update
        } else {
            format!("{{ {update} }}")
        },
    ));
    edits.extend(
        site.occurrences(element)
            .into_iter()
            .map(|it| site.replace(it, &name)),
    );
    let proposal = Proposal::of_edits(
        format!("Keep `{old}` in a local variable"),
        format!("`{old}` can be read before the loop, even if the loop does not run."),
        edits,
    );
    Some((proposal, vec![cause]))
}
