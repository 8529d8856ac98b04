use std::fmt::Write;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Function, Name};

/// Hands out names that are new to a function. They are never numbers, so the source's numbering stays valid.
pub struct Namer {
    taken: FxHashSet<Name>,
    last_suffix: FxHashMap<Name, u32>,
    /// Kept for its room.
    spelling: String,
}

impl Namer {
    pub fn new(function: &Function) -> Self {
        let parameters = function.parameters.iter().map(|parameter| &parameter.name);
        let blocks = function.blocks.values().map(|block| &block.name);
        let results = function
            .insts
            .values()
            .filter_map(|inst| inst.name.as_ref());
        let mut taken =
            FxHashSet::with_capacity_and_hasher(2 * function.insts.len(), FxBuildHasher);
        taken.extend(parameters.chain(blocks).chain(results).cloned());
        Self {
            taken,
            last_suffix: FxHashMap::default(),
            spelling: String::new(),
        }
    }

    /// `stem`, or `stem` with a number after it. The stem must need no quotes.
    pub fn fresh(&mut self, stem: &str) -> Name {
        let plain = Name::new(stem);
        if self.taken.insert(plain.clone()) {
            return plain;
        }
        let suffix = self.last_suffix.entry(plain).or_default();
        loop {
            *suffix += 1;
            self.spelling.clear();
            write!(self.spelling, "{stem}{suffix}").expect("a string takes any text");
            let name = Name::new(&self.spelling);
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
