//! Has every iteration test its condition, whatever the ones before it have found.
//!
//! ```text
//! ok = ok && a[i] < cap;           =>    ok &= a[i] < cap;
//!
//! for (...)                              _Bool found = 0;
//!     if (a[i] == key) return 1;   =>    for (...) found |= a[i] == key;
//!                                        if (found) return 1;
//! ```

use itertools::Itertools;

use super::site::is_effect;
use super::{Proposal, Site};
use crate::analysis::{Blocker, Risk};
use crate::data::Edit;
use crate::ir::{InstId, Type, Value};
use crate::source::{Class, Extent};

pub(super) fn test_every_time<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let text = site.text;
    let (cause, phi) = blockers.iter().find_map(|blocker| match *blocker {
        Blocker::ShortCircuit(phi) => Some((blocker, phi)),
        _ => None,
    })?;
    let flag = site.words.variable(&Value::Inst(phi))?;
    let mentions = text.mentions(flag).iter().copied();
    let changes = mentions
        .filter(|it| site.whole.tokens().contains(it) && site.may_be_changed_at(Extent::of(*it)));
    let target = changes.exactly_one().ok()?;
    let operator = match [1, 2, 3].map(|ahead| text.spelling(target + ahead)) {
        ["=", again, "&&"] if again == flag => "&=",
        ["=", again, "||"] if again == flag => "|=",
        _ => return None,
    };
    let end = text
        .outermost(target + 4)
        .find(|&token| text.spelling(token) == ";")?;
    let condition = Extent {
        first: target + 4,
        last: end - 1,
    };
    // With one of these, the flag is not an operand of the whole right side.
    let looser: &[&str] = if operator == "&=" {
        &["||", "?", ","]
    } else {
        &["?", ","]
    };
    if !starts_as_truth(site, phi) || has_operator(site, condition, looser) {
        return None;
    }
    let statement = format!("{flag} {operator} {}", truth_value(site, condition)?);
    let edit = site.replace(
        Extent {
            first: target,
            last: end - 1,
        },
        &statement,
    );
    let promise = format!(
        "`{}` can be evaluated in every iteration, also once `{flag}` is settled.",
        text.quote(condition)
    );
    let proposal = Proposal::of_edits(format!("Write `{statement}`"), promise, vec![edit]);
    Some((proposal, vec![cause]))
}

/// For a body that is `if (condition) return constant;`, or `if (condition) { flag = constant; break; }`.
pub(super) fn stay_to_the_end<'b>(
    site: &Site,
    blockers: &'b [Blocker],
) -> Option<(Proposal, Vec<&'b Blocker>)> {
    let text = site.text;
    let reads_past_end = |it: &&Blocker| {
        matches!(
            it,
            Blocker::UnsafePastExit {
                risk: Risk::ReadsPastEnd | Risk::NeedsFirstFaulting,
                ..
            }
        )
    };
    let causes = blockers.iter().filter(reads_past_end).collect_vec();
    let statement = unbraced(site, site.body);
    let closing = text
        .partner(statement.first + 1)
        .filter(|_| text.spelling(statement.first) == "if")?;
    let condition = Extent {
        first: statement.first + 2,
        last: closing - 1,
    };
    let truth = truth_value(site, condition)?;
    let then = unbraced(
        site,
        Extent {
            first: closing + 1,
            last: statement.last,
        },
    );
    let is_constant = |token: usize| {
        text.class(token) == Some(Class::Literal)
            || matches!(text.spelling(token), "true" | "false" | "-")
    };
    let spellings = then
        .tokens()
        .map(|token| text.spelling(token))
        .collect_vec();
    let edits: Vec<Edit> = match spellings[..] {
        ["return", .., ";"] if (then.first + 1..then.last).all(is_constant) => {
            let found = site.fresh_name(&["found"], &[]);
            let declaration = if site.is_cpp() {
                format!("bool {found} = false;")
            } else {
                format!("_Bool {found} = 0;")
            };
            let afterwards = format!("if ({found}) {}", text.quote(then));
            let mut edits = site.surround(&[declaration], &[afterwards]);
            edits.push(site.replace(statement, format!("{found} |= {truth};")));
            edits
        }
        [flag, "=", _, ";", "break", ";"] if is_constant(then.first + 2) => {
            let is_tested = site.occurrences(Extent::of(then.first)).len() > 1;
            if is_tested || !text.is_name(then.first) {
                return None;
            }
            let value = text.spelling(then.first + 2);
            vec![site.replace(then, format!("{flag} = {value};"))]
        }
        _ => return None,
    };
    let promise = format!(
        "`{}` can be evaluated for every element up to the loop's limit, also past the first that is found.",
        text.quote(condition)
    );
    let proposal = Proposal::of_edits(
        "Go on to the end, and only note what was found",
        promise,
        edits,
    );
    only_steps_own_counter(site).then_some((proposal, causes))
}

/// Nothing after the loop can tell where it stopped: it is `for (int i = ...; ...; i++)`.
fn only_steps_own_counter(site: &Site) -> bool {
    let text = site.text;
    let head = site.whole.first + 2..site.body.first - 1;
    let mut effects = head
        .clone()
        .filter(|&token| is_effect(text.spelling(token)));
    let (Some(start), Some(step), None) = (effects.next(), effects.next(), effects.next()) else {
        return false;
    };
    let counter = text.before(start);
    let is_declared = text.spelling(start) == "=" && start > head.start + 1;
    let is_stepped = [text.before(step), text.spelling(step + 1)].contains(&counter);
    text.spelling(site.whole.first) == "for" && is_declared && is_stepped
}

/// Whether the flag is 0 or 1 from the start, so that `&` and `&&` agree on it.
fn starts_as_truth(site: &Site, phi: InstId) -> bool {
    let phi = &site.words.function[phi];
    phi.ty == Type::BOOL
        || phi
            .operands
            .iter()
            .any(|it| matches!(it.as_unsigned(), Some(0 | 1)))
}

/// The condition as an expression that is 0 or 1. `None` if it changes something.
fn truth_value(site: &Site, condition: Extent) -> Option<String> {
    let text = site.text;
    if condition
        .tokens()
        .any(|token| is_effect(text.spelling(token)))
    {
        return None;
    }
    let has = |operators: &[&str]| has_operator(site, condition, operators);
    let is_comparison = has(&["<", "<=", ">", ">=", "==", "!="]) && !has(&["&", "|", "^"]);
    let is_truth = (is_comparison || has(&["&&", "||"])) && !has(&["?", ","]);
    let quote = text.quote(condition);
    Some(match condition.tokens().count() {
        _ if is_truth => quote,
        1 => format!("{quote} != 0"),
        _ => format!("({quote}) != 0"),
    })
}

fn has_operator(site: &Site, expression: Extent, operators: &[&str]) -> bool {
    let mut tokens = site
        .text
        .outermost(expression.first)
        .take_while(|&it| it <= expression.last);
    tokens.any(|token| operators.contains(&site.text.spelling(token)))
}

/// What is between the braces, if the statement is a block.
pub(super) fn unbraced(site: &Site, statement: Extent) -> Extent {
    let is_block = site.text.spelling(statement.first) == "{"
        && site.text.partner(statement.first) == Some(statement.last);
    if !is_block {
        return statement;
    }
    Extent {
        first: statement.first + 1,
        last: statement.last - 1,
    }
}
