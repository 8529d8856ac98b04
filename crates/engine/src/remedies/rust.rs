//! Remedies for Rust, which has no flags that relax floating point.
//!
//! ```text
//! if v > m { m = v }     =>     m = m.max(v);
//! ```

use itertools::Itertools;

use super::site::is_effect;
use super::{Proposal, Site};
use crate::analysis::{Blocker, Flaw};
use crate::source::Extent;

pub(super) fn use_min_or_max<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let needs_it = |it: &&Blocker| {
        matches!(
            it,
            Blocker::NoReduction {
                flaw: Flaw::NeedsFiniteMath,
                ..
            }
        )
    };
    let rewritten = site.body.tokens().filter_map(|token| rewrite(site, token));
    let (places, statements): (Vec<_>, Vec<_>) = rewritten.unzip();
    let edits = places
        .into_iter()
        .zip(&statements)
        .map(|(place, it)| site.replace(place, it));
    let proposal = Proposal::of_edits(
        format!("Write `{}`", statements.first()?),
        "The first value is no NaN, and either zero will do.",
        edits.collect(),
    );
    Some((proposal, blockers.iter().filter(needs_it).collect()))
}

/// The `if` at this token, and the statement that can take its place.
fn rewrite(site: &Site, first: usize) -> Option<(Extent, String)> {
    let text = site.text;
    if text.spelling(first) != "if" || !matches!(text.before(first), ";" | "{" | "}") {
        return None;
    }
    let opening = text.outermost(first).find(|&it| text.spelling(it) == "{")?;
    let last = text.partner(opening)?;
    let spell = |tokens: std::ops::Range<usize>| tokens.map(|it| text.spelling(it)).collect_vec();
    let end = if text.before(last) == ";" {
        last - 1
    } else {
        last
    };
    let assignment = spell(opening + 1..end);
    let [extreme, "=", ref value @ ..] = assignment[..] else {
        return None;
    };
    let condition = spell(first + 1..opening);
    let method = match condition[..] {
        [ref left @ .., ">" | ">=", right] if (left, right) == (value, extreme) => "max",
        [ref left @ .., "<" | "<=", right] if (left, right) == (value, extreme) => "min",
        [left, "<" | "<=", ref right @ ..] if (left, right) == (extreme, value) => "max",
        [left, ">" | ">=", ref right @ ..] if (left, right) == (extreme, value) => "min",
        _ => return None,
    };
    if text.spelling(last + 1) == "else" || value.is_empty() || value.iter().any(|it| is_effect(it))
    {
        return None;
    }
    let value = text.quote(Extent {
        first: opening + 3,
        last: end - 1,
    });
    Some((
        Extent { first, last },
        format!("{extreme} = {extreme}.{method}({value});"),
    ))
}
