//! Builds the excerpt for one loop.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Excerpts;
use super::context::{Context, Stand};
use crate::ir::{
    Access, Attributes, Block, BlockId, Function, Inst, InstId, Name, Namer, Op, Parameter, Span,
    Type, Value,
};
use crate::order::Ordered;

/// A function that can be run, with one loop of a larger one.
pub struct Excerpt {
    pub function: Function,
    pub(super) origins: Origins,
    /// By the ids that they have in the whole function: the blocks of the loop, and its exits.
    copies: FxHashMap<BlockId, BlockId>,
}

/// How an excerpt fits into the whole function.
#[derive(Default)]
pub(super) struct Origins {
    /// Which of the loops it is.
    pub index: usize,
    /// What a block or an instruction stands for there. The exits and their phis stand for nothing, as they are new.
    pub blocks: SecondaryMap<BlockId, Option<BlockId>>,
    pub insts: SecondaryMap<InstId, Option<InstId>>,
    /// The blocks that only set the scene. The last jumps to the loop's own preheader.
    pub scenery: Vec<BlockId>,
    pub exits: Vec<Seam>,
}

/// An exit of the excerpt, and the exit of the whole function that it is to lead to.
pub(super) struct Seam {
    pub target: BlockId,
    /// For each phi of the target, the store of its value.
    pub stores: Vec<(InstId, InstId)>,
    pub ret: InstId,
}

impl Excerpt {
    /// The id that a block of the loop has here.
    pub fn block(&self, original: BlockId) -> BlockId {
        self.copies[&original]
    }
}

struct Cutter<'a> {
    whole: &'a Excerpts,
    function: Function,
    origins: Origins,
    insts: FxHashMap<InstId, InstId>,
    /// What has only the stem of a name so far.
    new_blocks: Vec<BlockId>,
    new_insts: Vec<InstId>,
}

pub(super) fn cut(whole: &Excerpts, index: usize) -> Excerpt {
    let source = &whole.function;
    let natural = &whole.loops[index];
    let is_outside = |&block: &BlockId| whole.owners[block] != Some(index);
    let mut entries = whole.cfg.predecessors(natural.header).iter().copied();
    let preheader = entries.find(is_outside).expect("it has a preheader");
    let targets = natural.blocks.iter().flat_map(|&it| source.successors(it));
    let exits = targets.copied().filter(is_outside).unique().collect_vec();
    let body = natural.blocks.iter().flat_map(|&it| &source[it].insts);
    let exit_phis = exits.iter().flat_map(|&exit| source.phis(exit));
    let own = body.copied().chain(exit_phis).collect_vec();
    let context = whole.context(preheader, &own);

    let mut cutter = Cutter::new(whole, index);
    let context_blocks = cutter.set_scene(&context);
    let mut copies = FxHashMap::default();
    for &block in natural.blocks.iter().chain(&exits) {
        let copy = cutter.copy_block(block);
        cutter.origins.blocks[copy] = Some(block).filter(|it| !is_outside(it));
        copies.insert(block, copy);
    }
    let entry = cutter.add_block("loop.entry");
    cutter.append(entry, Inst::branch(copies[&natural.header]));
    cutter.enter(preheader, entry);
    cutter.copy_records(context_blocks[0]);
    cutter.copy_loop(&own, |block| *copies.get(&block).unwrap_or(&entry));
    for &exit in &exits {
        cutter.leave(copies[&exit], exit);
    }

    // Numbered values have to stay in order.
    let originals = context.blocks.iter().copied().zip(context_blocks);
    let originals = originals.chain(copies.iter().map(|(&old, &new)| (old, new)));
    let in_order = originals.ordered_by_key(|&(old, _)| whole.places[old]);
    let mut layout = in_order.map(|(_, new)| new).collect_vec();
    layout.extend(cutter.new_blocks.iter().filter(|&&it| it != entry));
    let header = layout.iter().position(|&it| it == copies[&natural.header]);
    layout.insert(header.expect("the header is laid out"), entry);
    cutter.function.layout = layout;
    cutter.finish_names();
    Excerpt {
        function: cutter.function,
        origins: cutter.origins,
        copies,
    }
}

impl<'a> Cutter<'a> {
    fn new(whole: &'a Excerpts, index: usize) -> Self {
        let source = &whole.function;
        Self {
            whole,
            function: Function {
                name: source.name.clone(),
                result_attributes: Attributes::default(),
                result: Type::Void,
                parameters: source.parameters.clone(),
                attributes: source.attributes.clone(),
                trailer: source.trailer.clone(),
                insts: PrimaryMap::new(),
                blocks: PrimaryMap::new(),
                layout: Vec::new(),
                ..*source
            },
            origins: Origins {
                index,
                ..Origins::default()
            },
            insts: FxHashMap::default(),
            new_blocks: Vec::new(),
            new_insts: Vec::new(),
        }
    }

    /// Gives the copies of the context's blocks. The last has no terminator yet.
    fn set_scene(&mut self, context: &Context) -> Vec<BlockId> {
        let source = &self.whole.function;
        let away = self.add_block("not.entered");
        self.append(away, Inst::new(Op::Ret, Type::Void, []));
        self.origins.scenery.push(away);
        let copies = (context.blocks.iter().map(|&it| self.copy_block(it))).collect_vec();
        self.origins.scenery.extend(&copies);
        for (place, &block) in context.blocks.iter().enumerate() {
            let before = copies[place.saturating_sub(1)];
            for (inst, stand) in context.insts.get(&block).into_iter().flatten() {
                let copy = self.stand_in(*inst, stand, before);
                let copy = self.append(copies[place], copy);
                self.origins.insts[copy] = Some(*inst);
                self.insts.insert(*inst, copy);
            }
        }
        for ((block, copy), (next, target)) in context.blocks.iter().zip(&copies).tuple_windows() {
            let mut branch = Inst::branch(*target);
            if context.guards.contains(block) {
                branch = self.copy_inst(source.terminator(*block));
                for to in &mut branch.blocks {
                    *to = if to == next { *target } else { away };
                }
            }
            self.append(*copy, branch);
        }
        copies
    }

    /// A phi stays one, since no analysis looks through a phi outside the loop but for the object that it points into.
    fn stand_in(&mut self, id: InstId, stand: &Stand, before: BlockId) -> Inst {
        let original = &self.whole.function[id];
        let ty = original.ty.clone();
        let made_up = match stand {
            Stand::Itself => {
                let mut copy = self.copy_inst(id);
                copy.debug_records.clear();
                return copy;
            }
            // A bare parameter would be known not to point into anything local.
            Stand::Unknown => Inst::new(Op::Freeze, ty.clone(), [self.add_parameter(&ty)]),
            Stand::Into(object) => {
                let operands = [self.value(object), self.add_parameter(&Type::I64)];
                Inst::new(Op::Gep(Type::I8), ty.clone(), operands)
            }
        };
        let mut stand_in = made_up;
        if original.is_phi() {
            stand_in.name = Some(Name::new("earlier"));
            let input = self.append(before, stand_in);
            self.new_insts.push(input);
            self.origins.insts[input] = Some(id);
            stand_in = Inst::new(Op::Phi, ty, [Value::Inst(input)]);
            stand_in.blocks.push(before);
        }
        Inst {
            name: original.name.clone(),
            attachments: (original.attachments.iter().filter(|it| &*it.kind == "dbg"))
                .cloned()
                .collect(),
            span: original.span,
            ..stand_in
        }
    }

    /// The parameters and the instructions that have a copy, as they are in the whole function.
    fn values_so_far(&self) -> Vec<Value> {
        let parameters = (0..self.whole.function.parameters.len() as u32).map(Value::Arg);
        let insts = self.insts.keys().copied().ordered().map(Value::Inst);
        parameters.chain(insts).collect()
    }

    /// Debug records name the user's variables, and may stand anywhere in the whole function.
    fn copy_records(&mut self, entry: BlockId) {
        let values = self.values_so_far().into_iter();
        let names = values.filter_map(|it| self.whole.function.name_of(&it));
        let records = names.filter_map(|name| self.whole.records.get(name.as_str()));
        let holder = self.function.terminator(entry);
        self.function[holder].debug_records = records.flatten().cloned().collect();
    }

    /// Ends the scene with a jump to `entry`. What else the whole function may have done, which is to free memory and
    /// to give pointers away, is done in a block that the analyses see and that never runs.
    fn enter(&mut self, preheader: BlockId, entry: BlockId) {
        let whole = self.whole;
        let mut effects = Vec::new();
        let nowhere = Value::poison(&Type::Ptr(0));
        for value in self.values_so_far() {
            if whole.escaped.contains(&value) && whole.function.type_of(&value).is_ptr() {
                effects.push(store(self.value(&value), nowhere.clone(), false));
            }
        }
        if whole.after_freeing.contains(preheader) {
            effects.push(store(Value::bool(false), nowhere, true));
        }
        let mut last = *self.origins.scenery.last().expect("the preheader");
        if !effects.is_empty() {
            let [elsewhere, join] = ["elsewhere", "onward"].map(|stem| self.add_block(stem));
            let mut never = Inst::new(Op::CondBr, Type::Void, [Value::bool(false)]);
            never.blocks.extend([elsewhere, join]);
            self.append(last, never);
            for inst in effects.into_iter().chain([Inst::branch(join)]) {
                self.append(elsewhere, inst);
            }
            self.origins.scenery.extend([elsewhere, join]);
            last = join;
        }
        self.append(last, Inst::branch(entry));
        self.origins.blocks[last] = Some(preheader);
    }

    fn copy_loop(&mut self, own: &[InstId], copy_of: impl Fn(BlockId) -> BlockId) {
        let whole = self.whole;
        // A phi may use what comes after it.
        for &inst in own {
            let home = whole.cfg.block_of(inst);
            let copy = self.append(copy_of(home), Inst::new(Op::Unreachable, Type::Void, []));
            self.insts.insert(inst, copy);
            let is_inside = whole.owners[home] == Some(self.origins.index);
            self.origins.insts[copy] = is_inside.then_some(inst);
        }
        for &inst in own {
            let mut copy = self.copy_inst(inst);
            copy.blocks.iter_mut().for_each(|it| *it = copy_of(*it));
            self.function[self.insts[&inst]] = copy;
        }
    }

    /// Ends the copy of an exit, which has its phis.
    fn leave(&mut self, exit: BlockId, target: BlockId) {
        let mut stores = Vec::new();
        for phi in self.whole.function.phis(target) {
            let place = self.add_parameter(&Type::Ptr(0));
            let store = store(self.value(&Value::Inst(phi)), place, false);
            stores.push((phi, self.append(exit, store)));
        }
        let ret = self.append(exit, Inst::new(Op::Ret, Type::Void, []));
        self.origins.exits.push(Seam {
            target,
            stores,
            ret,
        });
    }

    fn value(&self, original: &Value) -> Value {
        let copy = original.as_inst().map(|inst| self.insts[&inst]);
        copy.map_or_else(|| original.clone(), Value::Inst)
    }

    fn copy_inst(&self, original: InstId) -> Inst {
        let mut copy = self.whole.function[original].clone();
        for operand in &mut copy.operands {
            *operand = self.value(operand);
        }
        copy
    }

    fn copy_block(&mut self, original: BlockId) -> BlockId {
        let original = &self.whole.function[original];
        self.function.blocks.push(Block {
            name: original.name.clone(),
            insts: Vec::new(),
            span: original.span,
        })
    }

    fn add_block(&mut self, stem: &str) -> BlockId {
        let block = self.function.blocks.push(Block {
            name: Name::new(stem),
            insts: Vec::new(),
            span: Span::default(),
        });
        self.new_blocks.push(block);
        block
    }

    fn add_parameter(&mut self, ty: &Type) -> Value {
        self.function.parameters.push(Parameter {
            ty: ty.clone(),
            attributes: Attributes::default(),
            name: Name::new("outside"),
        });
        Value::Arg(self.function.parameters.len() as u32 - 1)
    }

    fn append(&mut self, block: BlockId, inst: Inst) -> InstId {
        let id = self.function.insts.push(inst);
        self.function[block].insts.push(id);
        id
    }

    fn finish_names(&mut self) {
        let function = &mut self.function;
        let mut namer = Namer::new(function);
        for &block in &self.new_blocks {
            function[block].name = namer.fresh(function[block].name.as_str());
        }
        for &inst in &self.new_insts {
            function[inst].name = Some(namer.fresh("earlier"));
        }
        for parameter in &mut function.parameters[self.whole.function.parameters.len()..] {
            parameter.name = namer.fresh("outside");
        }
    }
}

fn store(value: Value, address: Value, volatile: bool) -> Inst {
    let access = Access {
        volatile,
        ..Access::default()
    };
    Inst::new(Op::Store(access), Type::Void, [value, address])
}
