//! Marks what a step changed. Lines are matched by their ids, so this takes linear time, and a value that was only
//! renumbered has not changed.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Id;
use crate::data::{Block, Change, Graph, Line, MaskLabel, Token, TokenKind};

/// Marks the added and changed lines of `after`, and gives it with the lines of `before` that are gone or were rewritten.
pub fn diff(before: &[Line], after: &mut [Line]) -> Vec<Line> {
    let Comparison {
        mut gone,
        rewritten,
    } = compare(before, after);
    let mut lines = gone.remove(&None).unwrap_or_default();
    for (index, line) in after.iter().enumerate() {
        lines.extend(rewritten.get(&index).map(|&old| removed(old)));
        lines.push(line.clone());
        lines.extend(gone.remove(&Some(index)).unwrap_or_default());
    }
    lines
}

pub fn mark_graph(before: &Graph, after: &mut Graph) {
    mark_lines(before, after);
    let regions: FxHashSet<_> = before.regions.iter().map(|region| region.id).collect();
    for region in &mut after.regions {
        region.change = (!regions.contains(&region.id)).then_some(Change::Added);
    }
    let block_masks: FxHashMap<_, _> = before
        .blocks
        .iter()
        .map(|block| (block.id, &block.mask))
        .collect();
    for block in &mut after.blocks {
        mark_mask(
            block_masks.get(&block.id).and_then(|mask| mask.as_ref()),
            &mut block.mask,
        );
    }
    let edges: FxHashMap<_, _> = before
        .edges
        .iter()
        .map(|edge| ((edge.from, edge.to), edge))
        .collect();
    for edge in &mut after.edges {
        let old = edges.get(&(edge.from, edge.to));
        edge.change = old.is_none().then_some(Change::Added);
        mark_mask(old.and_then(|old| old.mask.as_ref()), &mut edge.mask);
    }
}

fn mark_mask(before: Option<&MaskLabel>, after: &mut Option<MaskLabel>) {
    if let Some(mask) = after {
        mask.is_new = before.is_none_or(|old| old.value != mask.value);
    }
}

fn mark_lines(before: &Graph, after: &mut Graph) {
    let flatten = |blocks: &[Block]| {
        let label = |block: &Block| Line::new(Some(block.id), vec![Token::plain(&block.name)]);
        blocks
            .iter()
            .flat_map(|block| std::iter::once(label(block)).chain(block.lines.iter().cloned()))
            .collect_vec()
    };
    let old = flatten(&before.blocks);
    let mut new = flatten(&after.blocks);
    let mut gone = compare(&old, &mut new).gone;
    let mut new = new.into_iter().enumerate();
    for block in &mut after.blocks {
        for (index, line) in new
            .by_ref()
            .take(std::mem::take(&mut block.lines).len() + 1)
        {
            match is_label(&line) {
                true => block.change = line.change,
                false => block.lines.push(line),
            }
            block.lines.extend(
                gone.remove(&Some(index))
                    .into_iter()
                    .flatten()
                    .filter(|line| !is_label(line)),
            );
        }
        block.change = block.change.or(block
            .lines
            .iter()
            .any(|line| line.change.is_some())
            .then_some(Change::Changed));
    }
}

struct Comparison<'a> {
    /// The lines that are gone, by the position of the line that they now follow.
    gone: FxHashMap<Option<usize>, Vec<Line>>,
    /// What the line at a position was.
    rewritten: FxHashMap<usize, &'a Line>,
}

/// A line's id, or else that of its block; and how many lines before it have the same.
type Key = (Option<Id>, bool, u32);

fn compare<'a>(before: &'a [Line], after: &mut [Line]) -> Comparison<'a> {
    let keyed = keys(after).into_iter().enumerate();
    let positions: FxHashMap<Key, _> = keyed
        .map(|(index, (key, block))| (key, (index, block)))
        .collect();
    after
        .iter_mut()
        .for_each(|line| line.change = Some(Change::Added));

    let mut comparison = Comparison {
        gone: FxHashMap::default(),
        rewritten: FxHashMap::default(),
    };
    let mut anchor = None;
    for (old, (key, old_block)) in before.iter().zip(keys(before)) {
        let Some(&(index, block)) = positions.get(&key) else {
            comparison
                .gone
                .entry(anchor)
                .or_default()
                .push(removed(old));
            continue;
        };
        // What a merged block held has not moved.
        let has_moved = block != old_block && positions.contains_key(&(old_block, true, 0));
        let is_rewritten = !says_the_same(old, &after[index]);
        after[index].change = (has_moved || is_rewritten).then_some(Change::Changed);
        if is_rewritten {
            comparison.rewritten.insert(index, old);
        }
        if !has_moved {
            anchor = Some(index);
        }
    }
    comparison
}

/// The key of each line, and the block that it is in.
fn keys(lines: &[Line]) -> Vec<(Key, Option<Id>)> {
    let mut block = None;
    let mut seen = FxHashMap::<_, u32>::default();
    let key = |line: &Line| {
        block = if is_label(line) { line.id } else { block };
        let id = line.id.or(block);
        let is_own = line.id.is_some();
        (
            (
                id,
                is_own,
                *seen
                    .entry((id, is_own))
                    .and_modify(|count| *count += 1)
                    .or_default(),
            ),
            block,
        )
    };
    lines.iter().map(key).collect()
}

fn is_label(line: &Line) -> bool {
    matches!(line.id, Some(Id::Block(_) | Id::IrBlock(_) | Id::Region(_)))
}

pub fn says_the_same(old: &Line, new: &Line) -> bool {
    let same = |(old, new): (&Token, &Token)| match old.kind {
        TokenKind::Def | TokenKind::Use => old.id == new.id,
        _ => old == new,
    };
    old.tokens.len() == new.tokens.len() && old.tokens.iter().zip(&new.tokens).all(same)
}

fn removed(line: &Line) -> Line {
    Line {
        change: Some(Change::Removed),
        ..line.clone()
    }
}
