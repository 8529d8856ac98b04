//! How the two sides of a comparison differ. Lines of one loop are paired by their keys, since two that read alike may
//! have been made for different things.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use similar::{Algorithm, ChangeTag, capture_diff_slices};
use vplan_engine::data::{Change, Key, Line, Token, TokenKind};
use vplan_engine::{BranchStyle, Frame, Id, MaskStyle, Options, TargetName};

use super::{GraphKind, SideName, State};

/// What a block or a line has in common with its counterpart.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Gist<'a> {
    key: Option<&'a Key>,
    /// Without the names of values, which a change elsewhere would alter.
    words: Vec<&'a str>,
}

/// How the lines of the two sides are paired.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairing {
    ByKey,
    /// Another loop, or the loop after an edit, has other keys.
    ByWords,
}

impl State {
    /// The change that marks the second side's own lines in a diff. What was before is what is removed.
    pub fn change_of_second(&self) -> Change {
        if self.compares_versions() {
            Change::Removed
        } else {
            Change::Added
        }
    }

    fn pairing(&self) -> Pairing {
        self.rival().map_or(Pairing::ByKey, |_| Pairing::ByWords)
    }

    /// Tells the sides apart in a file, which has no controls above its graphs.
    pub fn caption(&self, name: SideName) -> String {
        let options = self.options(name);
        let mut facts = vec![options.target.name().to_owned()];
        if let Some(decision) = self
            .side(name)
            .and_then(|side| side.report.decision.as_ref())
        {
            let scale = if decision.scalable { "vscale × " } else { "" };
            facts.push(format!(
                "VF {scale}{}, UF {}, tail {}",
                decision.vf,
                decision.uf,
                decision.tail.name()
            ));
        }
        if options.masks != MaskStyle::default() {
            facts.push(format!("masks {}", options.masks.name()));
        }
        if options.branches != BranchStyle::default() {
            facts.push(format!("branches {}", options.branches.name()));
        }
        format!("{}: {}", self.side_title(name), facts.join(", "))
    }
}

/// Options to start a comparison with: one target masks its stores, and the other cannot.
pub fn contrast(options: &Options) -> Options {
    let mut other = options.clone();
    other.target = if options.target.masks_memory() {
        TargetName::Neon
    } else {
        TargetName::Avx512
    };
    other.scalable = false;
    other.tail = None;
    other
}

/// The blocks and lines of `frame` that `other` lacks, or has in another form.
pub fn only_in(state: &State, frame: &Frame, other: &Frame) -> BTreeSet<Id> {
    let kind = state.view.page.graph;
    let counterparts: FxHashSet<_> = contents(other, kind, state.pairing())
        .map(|(_, gist)| gist)
        .collect();
    contents(frame, kind, state.pairing())
        .filter(|(_, gist)| !counterparts.contains(gist))
        .map(|(id, _)| id)
        .collect()
}

/// The lines of both plans, with those that only one has marked. The second side's own lines have its ids, and the
/// rest have those of the first.
pub fn diff(state: &State) -> Option<Vec<Line>> {
    let main = state.frame()?;
    let other = state.other.as_ref()?.frame()?;
    let gists = |frame| gists(frame, state.pairing());
    let is_second_old = state.change_of_second() == Change::Removed;
    let [old, new] = if is_second_old {
        [other, main]
    } else {
        [main, other]
    }
    .map(gists);
    let operations = capture_diff_slices(Algorithm::Patience, &old, &new);
    let changes = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(&old, &new));
    let lines = changes.filter_map(|change| {
        let mut places = [change.old_index(), change.new_index()];
        if is_second_old {
            places.reverse();
        }
        let mut line = match places {
            [Some(in_main), _] => main.text[in_main].clone(),
            [None, in_other] => other.text[in_other?].clone(),
        };
        line.change = match change.tag() {
            ChangeTag::Equal => None,
            ChangeTag::Delete => Some(Change::Removed),
            ChangeTag::Insert => Some(Change::Added),
        };
        Some(line)
    });
    Some(lines.collect())
}

fn gists(frame: &Frame, pairing: Pairing) -> Vec<Gist<'_>> {
    frame
        .text
        .iter()
        .map(|line| gist(frame, line, pairing))
        .collect_vec()
}

fn contents(
    frame: &Frame,
    kind: GraphKind,
    pairing: Pairing,
) -> impl Iterator<Item = (Id, Gist<'_>)> {
    kind.of(frame).blocks.iter().flat_map(move |block| {
        let heading = (
            block.id,
            Gist {
                key: frame.key(block.id).filter(|_| pairing == Pairing::ByKey),
                words: Vec::new(),
            },
        );
        let lines = block
            .lines
            .iter()
            .filter(|line| line.change != Some(Change::Removed));
        lines
            .filter_map(move |line| Some((line.id?, gist(frame, line, pairing))))
            .chain([heading])
    })
}

fn gist<'a>(frame: &'a Frame, line: &'a Line, pairing: Pairing) -> Gist<'a> {
    let word = |token: &'a Token| {
        let is_label = token.kind == TokenKind::Label && pairing == Pairing::ByWords;
        if is_label || matches!(token.kind, TokenKind::Def | TokenKind::Use) {
            "%"
        } else {
            &token.text
        }
    };
    Gist {
        key: line
            .id
            .and_then(|id| frame.key(id))
            .filter(|_| pairing == Pairing::ByKey),
        words: line.tokens.iter().map(word).collect(),
    }
}
