//! Puts what has become of excerpts back into the whole function.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::Origins;
use super::{Excerpt, Excerpts};
use crate::codegen::{marked_object, remove_markers_of};
use crate::ir::{Block, BlockId, Function, Inst, InstId, Name, Op, Type, Value};
use crate::surgery::{Surgeon, reworded};

/// The whole function, while its loops come back.
pub struct Assembly<'a> {
    excerpts: &'a Excerpts,
    surgeon: Surgeon,
    /// For each loop that has come back, its blocks in their order.
    layouts: FxHashMap<usize, Vec<BlockId>>,
    /// What had lifetime markers in such a loop.
    unmarked: FxHashSet<Value>,
}

/// The ids in the whole function of an excerpt's blocks and instructions.
struct Ids {
    blocks: SecondaryMap<BlockId, Option<BlockId>>,
    insts: SecondaryMap<InstId, Option<InstId>>,
    /// For debug records, which name values in their text.
    spellings: FxHashMap<String, String>,
}

impl<'a> Assembly<'a> {
    pub fn new(excerpts: &'a Excerpts) -> Self {
        Self {
            excerpts,
            surgeon: Surgeon::new(&excerpts.function),
            layouts: FxHashMap::default(),
            unmarked: FxHashSet::default(),
        }
    }

    /// The excerpt's function may have been changed in any way from the loop's preheader on.
    pub fn paste(&mut self, excerpt: Excerpt) {
        let Excerpt {
            mut function,
            origins,
            ..
        } = excerpt;
        let own = function.layout.iter().copied();
        let own = own.filter(|it| !origins.scenery.contains(it)).collect_vec();
        let stores = origins.exits.iter().flat_map(|seam| &seam.stores);
        let stores: FxHashSet<_> = stores.map(|&(_, store)| store).collect();
        for &block in &own {
            function[block].insts.retain(|inst| !stores.contains(inst));
        }
        let ids = self.make_room(&function, &own, &origins);
        for &block in &own {
            let insts = function[block].insts.iter();
            self.surgeon.function[ids.block(block)].insts = insts.map(|&it| ids.inst(it)).collect();
            for &inst in &function[block].insts {
                let place = &mut self.surgeon.function[ids.inst(inst)];
                *place = self
                    .excerpts
                    .translate(&function[inst], place.name.take(), &ids);
            }
        }
        self.join_seams(&function, &own, &origins, &ids);

        let source = &self.excerpts.function;
        let blocks = self.excerpts.loops[origins.index].blocks.iter();
        let insts = blocks.flat_map(|&block| &source[block].insts);
        let objects = insts.filter_map(|&inst| marked_object(source, inst));
        self.unmarked.extend(objects);
        let layout = own.iter().map(|&block| ids.block(block)).collect();
        self.layouts.insert(origins.index, layout);
    }

    /// Gives what is new an id and a name in the whole function.
    fn make_room(&mut self, excerpt: &Function, own: &[BlockId], origins: &Origins) -> Ids {
        let mut ids = Ids {
            blocks: origins.blocks.clone(),
            insts: origins.insts.clone(),
            spellings: FxHashMap::default(),
        };
        for &block in own {
            if ids.blocks[block].is_none() {
                let new = Block {
                    name: self.surgeon.name_like(&excerpt[block].name, "block"),
                    insts: Vec::new(),
                    span: excerpt[block].span,
                };
                ids.blocks[block] = Some(self.surgeon.function.blocks.push(new));
            }
            for &inst in &excerpt[block].insts {
                if ids.insts[inst].is_none() {
                    let name = excerpt[inst].name.as_ref();
                    let new = Inst {
                        name: name.map(|it| self.surgeon.name_like(it, "t")),
                        ..Inst::new(Op::Unreachable, Type::Void, [])
                    };
                    ids.insts[inst] = Some(self.surgeon.function.insts.push(new));
                }
            }
        }
        if excerpt
            .insts
            .values()
            .any(|it| !it.debug_records.is_empty())
        {
            for (inst, id) in ids.insts.iter() {
                let new = id.and_then(|id| self.surgeon.function[id].name.as_ref());
                let names = excerpt[inst].name.as_ref().zip(new);
                let spellings = names.map(|(old, new)| (format!("%{old}"), format!("%{new}")));
                ids.spellings.extend(spellings);
            }
        }
        ids
    }

    /// Leads the preheader into the excerpt, and its exits on to those of the whole function.
    fn join_seams(&mut self, excerpt: &Function, own: &[BlockId], origins: &Origins, ids: &Ids) {
        let last = *origins.scenery.last().expect("the preheader");
        let entry = ids.block(excerpt.successors(last)[0]);
        let header = self.excerpts.loops[origins.index].header;
        self.surgeon.redirect(ids.block(last), header, entry);
        let ends: FxHashMap<_, _> = (own.iter())
            .map(|&block| (excerpt.terminator(block), ids.block(block)))
            .collect();
        for seam in &origins.exits {
            let exit = ends[&seam.ret];
            self.surgeon.jump(exit, seam.target);
            for &(phi, store) in &seam.stores {
                let value = self.excerpts.value(&excerpt[store].operands[0], ids);
                let phi = &mut self.surgeon.function[phi];
                phi.operands = [value].into_iter().collect();
                phi.blocks = [exit][..].into();
            }
        }
    }

    /// `None` if no loop has come back.
    pub fn finish(mut self) -> Option<Function> {
        if self.layouts.is_empty() {
            return None;
        }
        let mut layout = Vec::with_capacity(self.surgeon.function.blocks.len());
        for &block in &self.excerpts.function.layout {
            match self.excerpts.owners[block].and_then(|index| self.layouts.get_mut(&index)) {
                Some(pasted) => layout.append(pasted),
                None => layout.push(block),
            }
        }
        self.surgeon.function.layout = layout;
        remove_markers_of(&mut self.surgeon.function, &self.unmarked);
        Some(self.surgeon.finish())
    }
}

impl Excerpts {
    fn translate(&self, inst: &Inst, name: Option<Name>, ids: &Ids) -> Inst {
        let records = inst.debug_records.iter();
        Inst {
            name,
            operands: inst.operands.iter().map(|it| self.value(it, ids)).collect(),
            blocks: inst.blocks.iter().map(|&it| ids.block(it)).collect(),
            debug_records: (records.map(|it| reworded(it, &ids.spellings).into())).collect(),
            ..inst.clone()
        }
    }

    fn value(&self, value: &Value, ids: &Ids) -> Value {
        match *value {
            Value::Inst(inst) => Value::Inst(ids.inst(inst)),
            Value::Arg(index) if index as usize >= self.function.parameters.len() => {
                unreachable!("a made-up parameter is used only through what stands for a value")
            }
            _ => value.clone(),
        }
    }
}

impl Ids {
    fn block(&self, block: BlockId) -> BlockId {
        self.blocks[block].expect("the loop's code names no other block before it")
    }

    fn inst(&self, inst: InstId) -> InstId {
        self.insts[inst].expect("each value stands for one, or is pasted")
    }
}
