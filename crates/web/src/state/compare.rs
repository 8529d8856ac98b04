//! How two configurations of one loop differ. Lines are paired by their keys, since two that read alike may have been
//! made for different things.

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

impl SideName {
    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "First",
            Self::Other => "Second",
        }
    }
}

impl State {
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
        format!("{}: {}", name.title(), facts.join(", "))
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
pub fn only_in(frame: &Frame, other: &Frame, kind: GraphKind) -> BTreeSet<Id> {
    let counterparts: FxHashSet<_> = contents(other, kind).map(|(_, gist)| gist).collect();
    contents(frame, kind)
        .filter(|(_, gist)| !counterparts.contains(gist))
        .map(|(id, _)| id)
        .collect()
}

/// The lines of both plans: those only in `main` are marked as removed, and those only in `other` as added. An added
/// line has the ids of `other`, and the rest have those of `main`.
pub fn diff(main: &Frame, other: &Frame) -> Vec<Line> {
    let [old, new] = [main, other].map(|frame| {
        frame
            .text
            .iter()
            .map(|line| gist(frame, line))
            .collect_vec()
    });
    let operations = capture_diff_slices(Algorithm::Patience, &old, &new);
    let changes = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(&old, &new));
    let lines = changes.filter_map(|change| {
        let mut line = match change.old_index() {
            Some(index) => main.text[index].clone(),
            None => other.text[change.new_index()?].clone(),
        };
        line.change = match change.tag() {
            ChangeTag::Equal => None,
            ChangeTag::Delete => Some(Change::Removed),
            ChangeTag::Insert => Some(Change::Added),
        };
        Some(line)
    });
    lines.collect()
}

fn contents(frame: &Frame, kind: GraphKind) -> impl Iterator<Item = (Id, Gist<'_>)> {
    kind.of(frame).blocks.iter().flat_map(|block| {
        let heading = (
            block.id,
            Gist {
                key: frame.key(block.id),
                words: Vec::new(),
            },
        );
        let lines = block
            .lines
            .iter()
            .filter(|line| line.change != Some(Change::Removed));
        lines
            .filter_map(|line| Some((line.id?, gist(frame, line))))
            .chain([heading])
    })
}

fn gist<'a>(frame: &'a Frame, line: &'a Line) -> Gist<'a> {
    let word = |token: &'a Token| {
        if matches!(token.kind, TokenKind::Def | TokenKind::Use) {
            "%"
        } else {
            &token.text
        }
    };
    Gist {
        key: line.id.and_then(|id| frame.key(id)),
        words: line.tokens.iter().map(word).collect(),
    }
}
