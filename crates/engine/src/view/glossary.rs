//! Short definitions of recipe kinds and terms.

use std::sync::LazyLock;

/// Each term with its definition: first the words of a printed plan, then those of the explanations.
pub fn glossary() -> &'static [(&'static str, &'static str)] {
    static ENTRIES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        include_str!("glossary.txt")
            .lines()
            .filter_map(|line| line.split_once(": "))
            .collect()
    });
    &ENTRIES
}

/// What a term means: the text of a [`Token`](crate::data::Token), or a word such as `block-in mask`.
///
/// ```
/// assert!(vplan_engine::definition_of("BLEND").is_some_and(|definition| definition.contains("phi")));
/// ```
pub fn definition_of(term: &str) -> Option<&'static str> {
    let term = match term {
        _ if term.starts_with("reduce.") => "REDUCE",
        "count_lanes" | "all_so_far" => term,
        _ if term.ends_with("_so_far") => "…_so_far",
        _ if term.ends_with("_lanes") => "…_lanes",
        _ if term.ends_with("_in_order") => "…_in_order",
        _ => term,
    };
    glossary()
        .iter()
        .find(|(name, _)| *name == term)
        .map(|(_, definition)| *definition)
}
