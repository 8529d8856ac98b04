//! Run-time checks as clauses.

use crate::analysis::Assumed;
use crate::ir::InstId;
use crate::source::Words;
use crate::vplan::{RuntimeCheck, Tested};

/// In the words of the source, if there are any.
pub fn check_clause(check: &RuntimeCheck, words: Option<&Words>) -> String {
    let Some(words) = words else {
        return check.description.clone();
    };
    match &check.tested {
        Tested::Assumed(Assumed::UnitStride(stride)) => format!("`{}` is 1", words.value(stride)),
        Tested::Assumed(Assumed::NoWrap) => "a counter does not wrap around".to_owned(),
        Tested::Assumed(Assumed::WideStep) => "a stride keeps the iterations apart".to_owned(),
        Tested::Assumed(Assumed::Bound) => "the loop's bounds are in range".to_owned(),
        Tested::Apart {
            accesses,
            by_distance,
        } => {
            let [one, other] = sides(words, *accesses);
            let reach = if *by_distance { " within a vector" } else { "" };
            format!("{one} and {other} do not overlap{reach}")
        }
        Tested::Lanes => check.description.clone(),
    }
}

/// The two arrays, or the two elements if they are of one array.
fn sides(words: &Words, accesses: [Option<InstId>; 2]) -> [String; 2] {
    let array = |access: InstId| Some(words.array(words.function[access].address()?));
    let mut names = accesses.map(|access| array(access?));
    if names[0] == names[1] {
        names = accesses.map(|access| words.lvalue(access?));
    }
    names.map(|name| {
        name.map_or("an array that the loop picks".to_owned(), |name| {
            format!("`{name}`")
        })
    })
}
