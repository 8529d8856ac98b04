//! The titles of blocks.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::Words;
use crate::vplan::{Block, BlockId, BlockRole, Plan};

/// Those of a plan's blocks, each of which is another.
pub fn titles(plan: &Plan, words: &Words) -> FxHashMap<BlockId, String> {
    let own: Vec<_> = plan
        .blocks()
        .map(|block| (block, block_title(words, &plan[block])))
        .collect();
    let taken: FxHashSet<_> = own.iter().map(|(_, title)| title).collect();
    let mut distinct = Titles::default();
    let title = |(block, title): &(BlockId, String)| {
        // What came after an inner loop may have been merged into the block that leaves it.
        let merged = title.replace("leaving the loop", "after the loop");
        (
            *block,
            distinct.distinct(if taken.contains(&merged) {
                title.clone()
            } else {
                merged
            }),
        )
    };
    own.iter().map(title).collect()
}

/// The role and the line of a block of the user's, and the purpose of one that the plan adds.
pub fn block_title(words: &Words, block: &Block) -> String {
    let name = block.name.as_str();
    let own = block.source.map(|source| words.block(source));
    let title = match (block.role, own) {
        (BlockRole::Entry, _) => "before the loop".to_owned(),
        (BlockRole::ScalarHeader, _) => "scalar loop".to_owned(),
        (BlockRole::Exit, Some(own)) if own.role == "leaving the loop" => {
            "after the loop".to_owned()
        }
        (_, Some(own)) => own.to_string(),
        (_, None) => purpose(name).to_owned(),
    };
    let title = match block.lane {
        Some(lane) => title.replace("the lane", &format!("lane {lane}")),
        None => title,
    };
    let part = block
        .part
        .filter(|&part| part > 0)
        .map(|part| format!(", part {part}"));
    title + &part.unwrap_or_default()
}

/// Steps name the blocks that they add as LLVM does, and links store those names.
fn purpose(name: &str) -> &'static str {
    let last = name.rsplit('.').next().unwrap_or(name);
    match (name, last) {
        ("vector.ph", _) => "vector setup",
        ("vector.body", _) => "loop head",
        ("vector.latch" | "vector.latch.tail", _) => "next vector",
        ("vector.scevcheck", _) => "check of assumptions",
        ("vector.memcheck", _) => "check for overlap",
        ("vector.lanecheck", _) => "check of the lanes",
        ("vector.early.exit", _) => "early exit",
        ("middle.block", _) => "after the vector loop",
        ("middle.split", _) => "which exit",
        ("middle.nan.check", _) => "check for NaN",
        ("scalar.ph", _) => "scalar setup",
        (_, "entry") => "test the lane",
        (_, "if") => "the lane is on",
        (_, "continue") => "the lane is done",
        (_, "latch") => "next round",
        (_, "leave") => "leaving",
        (_, "run") => "some lane is on",
        _ => "afterwards",
    }
}

/// Numbers the titles that are alike, from the second on.
#[derive(Default)]
pub struct Titles(FxHashMap<String, u32>);

impl Titles {
    pub fn distinct(&mut self, title: String) -> String {
        match *self
            .0
            .entry(title.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1)
        {
            1 => title,
            count => format!("{title} ({count})"),
        }
    }
}
