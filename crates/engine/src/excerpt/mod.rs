//! Takes each loop of a function with many into a small function of its own, and puts the result back.
//!
//! The steps copy the function that a loop is in, and build tables of all its edges, uses and names. Done for each of a
//! thousand loops, that would take the square of the time. So they get an *excerpt*:
//!
//! ```text
//! entry ─▶ guard ─▶ guard ─▶ preheader ─▶ the loop ─▶ an exit, which stores what leaves the loop
//!            └────────┴─▶ ret
//! ```
//!
//! Before the loop stand the blocks that dominate it, with only what the loop and its guards are computed from. What
//! comes from further away is a new parameter. Whatever is true of the loop there is thus true in the whole function.

mod context;
mod cut;
mod paste;

use std::borrow::Cow;
use std::rc::Rc;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::cut::Excerpt;
pub use self::paste::Assembly;
use crate::analysis::{Blocker, Loop, escaped_values, may_free_in, set_apart};
use crate::ir::{BlockId, Cfg, DomTree, Function, InstId, Module, Value, side_table};
use crate::surgery::names_in_record;

/// With no more loops than this to work on, a function is taken whole.
const FEW_LOOPS: usize = 16;
/// A value may be the subject of many debug records, of which the first few give its name.
const RECORDS_PER_VALUE: usize = 4;

/// A function, with the tables that its excerpts are made from.
pub struct Excerpts {
    /// Each loop has a preheader, and values leave it only through the phis of its own exit blocks.
    function: Function,
    cfg: Cfg,
    dominators: DomTree,
    /// The loops that are cut out. None is in another.
    loops: Vec<Loop>,
    /// The one of them that a block is in.
    owners: SecondaryMap<BlockId, Option<usize>>,
    /// By their headers, the loops whose edges cannot be changed.
    misshapen: FxHashMap<BlockId, Blocker>,
    /// The place of a block in the layout.
    places: SecondaryMap<BlockId, usize>,
    /// The place of an instruction in its block.
    positions: SecondaryMap<InstId, usize>,
    escaped: FxHashSet<Value>,
    /// The blocks by whose end memory may have been freed.
    after_freeing: EntitySet<BlockId>,
    /// By the name of a value.
    records: FxHashMap<String, Vec<Rc<str>>>,
}

impl Excerpts {
    /// For the loops with these headers, of which one may be in another. `None` if the function is to be taken whole.
    pub fn new(module: &Module, function: &Function, headers: &[BlockId]) -> Option<Self> {
        if headers.len() <= FEW_LOOPS {
            return None;
        }
        let mut function = Cow::Borrowed(function);
        let (loops, misshapen) = set_apart(&mut function, headers).ok()?;
        let function = function.into_owned();
        let cfg = Cfg::new(&function);
        let mut owners = side_table(function.blocks.len());
        for (index, natural) in loops.iter().enumerate() {
            for &block in &natural.blocks {
                owners[block] = Some(index);
            }
        }
        let mut places = side_table(function.blocks.len());
        let mut positions = side_table(function.insts.len());
        let mut records = FxHashMap::<_, Vec<_>>::default();
        for (place, &block) in function.layout.iter().enumerate() {
            places[block] = place;
            for (position, &inst) in function[block].insts.iter().enumerate() {
                positions[inst] = position;
                for record in &function[inst].debug_records {
                    let Some(name) = names_in_record(record).next() else {
                        continue;
                    };
                    let own = records.entry(record[name][1..].to_owned()).or_default();
                    own.extend((own.len() < RECORDS_PER_VALUE).then(|| record.clone()));
                }
            }
        }
        Some(Self {
            dominators: DomTree::new(&function, &cfg),
            escaped: escaped_values(&function).into_iter().cloned().collect(),
            after_freeing: after_freeing(module, &function),
            function,
            cfg,
            loops,
            owners,
            misshapen,
            places,
            positions,
            records,
        })
    }

    /// The header of the loop that is cut out for this one: its own, or that of a loop around it.
    pub fn root(&self, header: BlockId) -> BlockId {
        self.owners[header].map_or(header, |index| self.loops[index].header)
    }

    /// `header` is one of those that the excerpts are for, or that of a loop in one of them.
    pub fn around(&self, header: BlockId) -> Result<Excerpt, Blocker> {
        if let Some(index) = self.owners[header] {
            return Ok(cut::cut(self, index));
        }
        let unknown = || Blocker::NotALoop {
            header,
            branch: self.function.terminator(header),
        };
        Err(self.misshapen.get(&header).cloned().unwrap_or_else(unknown))
    }
}

fn after_freeing(module: &Module, function: &Function) -> EntitySet<BlockId> {
    let mut reached = EntitySet::with_capacity(function.blocks.len());
    let mut pending = function.layout.clone();
    pending.retain(|&block| may_free_in(module, function, block));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(function.successors(block));
        }
    }
    reached
}
