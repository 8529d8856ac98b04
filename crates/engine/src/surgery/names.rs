//! Keeps names valid. LLVM wants numbered values in rising order, and debug records name values in their text.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Substitution, Surgeon};
use crate::ir::{BlockId, Name, Value};

impl Surgeon {
    pub(super) fn name_after(&mut self, name: &Name, suffix: &str) -> Name {
        let stem = match name.as_str() {
            _ if name.is_plain() => format!("{name}.{suffix}"),
            number if name.is_number() => format!("{suffix}.{number}"),
            _ => suffix.to_owned(),
        };
        self.namer.fresh(&stem)
    }

    /// `name` if it is free. `stem` is for a name that others cannot be made from.
    pub fn name_like(&mut self, name: &Name, stem: &str) -> Name {
        let stem = if name.is_plain() { name.as_str() } else { stem };
        self.namer.fresh(stem)
    }

    pub(super) fn mend_names(&mut self) {
        let layout = self.function.layout.clone();
        let present: FxHashSet<_> = self.insts(&layout).into_iter().collect();
        let mut heirs = Substitution::default();
        for (id, inst) in self.function.insts.iter() {
            if !present.contains(&id) {
                let is_there = |it: &&Value| it.as_inst().is_none_or(|it| present.contains(&it));
                let heir = self.replaced.get(&id).filter(is_there).cloned();
                heirs.insert(id, heir.unwrap_or_else(|| Value::poison(&inst.ty)));
            }
        }
        self.rename_in_records(&layout, &heirs);

        let mut renamed = FxHashMap::default();
        let mut highest = None;
        let mut is_out_of_order = |name: &Name| {
            let number = name.as_str().parse::<u64>().ok();
            let is_late = number.is_some() && number <= highest;
            highest = highest.max(number);
            is_late
        };
        for &block in &layout {
            let name = self.function[block].name.clone();
            if is_out_of_order(&name) {
                self.function[block].name = self.name_after(&name, "moved");
            }
            for inst in self.function[block].insts.clone() {
                let name = self.function[inst].name.clone();
                if let Some(name) = name.filter(&mut is_out_of_order) {
                    let new = self.name_after(&name, "moved");
                    renamed.insert(format!("%{name}"), format!("%{new}"));
                    self.function[inst].name = Some(new);
                }
            }
        }
        self.reword_records(&layout, &renamed);
    }

    pub(super) fn rename_in_records(&mut self, blocks: &[BlockId], substitution: &Substitution) {
        let function = &self.function;
        let spellings = substitution.iter().filter_map(|(&old, new)| {
            let old = function[old].name.as_ref()?;
            Some((format!("%{old}"), function.operand(new).to_string()))
        });
        self.reword_records(blocks, &spellings.collect());
    }

    fn reword_records(&mut self, blocks: &[BlockId], spellings: &FxHashMap<String, String>) {
        for inst in self.insts(blocks) {
            for record in &mut self.function[inst].debug_records {
                *record = reworded(record, spellings).into();
            }
        }
    }
}

/// Where the names stand in a debug record, each with its `%`.
pub fn names_in_record(record: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + record[end..].find('%')?;
        let after_sigil = &record[start + 1..];
        let length = match after_sigil.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map(|end| end + 2),
            None => after_sigil.find([',', ')', ' ']),
        };
        end = start + 1 + length.unwrap_or(after_sigil.len());
        Some(start..end)
    })
}

pub fn reworded(record: &str, spellings: &FxHashMap<String, String>) -> String {
    let mut text = String::new();
    let mut done = 0;
    for place in names_in_record(record) {
        let name = &record[place.clone()];
        text += &record[done..place.start];
        text += spellings.get(name).map_or(name, String::as_str);
        done = place.end;
    }
    text + &record[done..]
}
