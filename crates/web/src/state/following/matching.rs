//! Finds a loop again in another version of its source.
//!
//! A loop's place is the text from its first line to the next loop's. Line numbers would not do, and nor would a diff:
//! most loops start with the same `for`, so a diff takes a loop that is added above for the one that was there.

use std::cmp::Reverse;

use itertools::Itertools;
use vplan_engine::Report;
use vplan_engine::data::LoopEntry;

use super::Version;

/// How much of a loop's text is compared.
const MOST_CHARACTERS: usize = 2000;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub function: &'a str,
    pub entry: &'a LoopEntry,
    /// Among the loops of its function.
    position: usize,
}

struct Passage<'a> {
    place: Place<'a>,
    text: String,
}

impl Place<'_> {
    pub fn is_subject_of(&self, report: &Report) -> bool {
        Some(self.function) == report.function.as_deref()
            && Some(&self.entry.header) == report.header.as_ref()
    }
}

pub fn places(report: &Report) -> impl Iterator<Item = Place<'_>> {
    report.functions.iter().flat_map(|function| {
        let place = |(position, entry)| Place {
            function: &function.name,
            entry,
            position,
        };
        function.loops.iter().enumerate().map(place)
    })
}

/// What has become of the loop that the old report is about.
pub fn counterpart<'a>(
    (old_version, old): (&Version, &Report),
    (new_version, new): (&Version, &'a Report),
) -> Option<Place<'a>> {
    let function = old.function.as_deref()?;
    let siblings = places(old)
        .filter(|place| place.function == function)
        .collect_vec();
    // A function with a new name may be the old one.
    let is_new = |name: &str| old.functions.iter().all(|it| it.name != name);
    let candidates = places(new)
        .filter(|place| place.function == function || is_new(place.function))
        .collect_vec();

    let has_c_lines = siblings
        .iter()
        .chain(&candidates)
        .all(|place| place.entry.c_line.is_some());
    let (siblings, candidates) = match (&old_version.code, &new_version.code) {
        (Some(old), Some(new)) if has_c_lines => {
            (in_code(old, &siblings), in_code(new, &candidates))
        }
        _ => (
            in_ir(&old_version.ir, &siblings),
            in_ir(&new_version.ir, &candidates),
        ),
    };

    let sought = siblings.iter().find(|it| it.place.is_subject_of(old))?;
    let best_for = |sibling: &Passage| candidates.iter().map(|it| likeness(sibling, it)).max();
    let is_taken = |candidate: &Passage| {
        siblings.iter().any(|sibling| {
            let claim = likeness(sibling, candidate);
            claim > likeness(sought, candidate) && Some(claim) == best_for(sibling)
        })
    };
    let of_its_kind = candidates
        .iter()
        .filter(|it| it.place.entry.is_innermost == sought.place.entry.is_innermost);
    let mut likeliest_first = of_its_kind.sorted_by_cached_key(|it| Reverse(likeness(sought, it)));
    likeliest_first.find(|it| !is_taken(it)).map(|it| it.place)
}

/// The longer two loops start alike, the likelier they are one. Function and position settle a tie.
fn likeness(old: &Passage, new: &Passage) -> impl Ord + Copy + use<> {
    let common_start = old
        .text
        .bytes()
        .zip(new.text.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let distance = old.place.position.abs_diff(new.place.position);
    (
        common_start,
        old.place.function == new.place.function,
        Reverse(distance),
    )
}

fn in_code<'a>(code: &str, places: &[Place<'a>]) -> Vec<Passage<'a>> {
    passages(code, places, |entry| entry.c_line, |it| !it.is_whitespace())
}

/// Clang numbers names in order, so their digits change with what stands above them.
fn in_ir<'a>(ir: &str, places: &[Place<'a>]) -> Vec<Passage<'a>> {
    passages(
        ir,
        places,
        |entry| Some(entry.range?.start.line),
        |it| !it.is_whitespace() && !it.is_ascii_digit(),
    )
}

fn passages<'a>(
    source: &str,
    places: &[Place<'a>],
    line_of: fn(&LoopEntry) -> Option<u32>,
    counts: fn(&char) -> bool,
) -> Vec<Passage<'a>> {
    let lines = source.lines().collect_vec();
    let start_of =
        |place: &Place| line_of(place.entry).map_or(0, |line| line.saturating_sub(1) as usize);
    let passage = |&place: &Place<'a>| {
        let start = start_of(&place);
        let end = places
            .iter()
            .map(start_of)
            .filter(|&other| other > start)
            .min()
            .unwrap_or(lines.len());
        let characters = lines
            .iter()
            .take(end)
            .skip(start)
            .flat_map(|line| line.chars());
        Passage {
            place,
            text: characters.filter(counts).take(MOST_CHARACTERS).collect(),
        }
    };
    places.iter().map(passage).collect()
}
