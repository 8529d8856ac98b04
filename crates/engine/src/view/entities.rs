//! The table that links source, scalar IR, plan and generated IR.

use std::collections::BTreeMap;

use super::ids;
use super::keys::{self, Distinct, Keys};
use super::lineage::originals;
use super::masks::Palette;
use super::notation::SourceLoop;
use super::plan_graph::PlanLines;
use crate::Id;
use crate::data::{Entity, Key};
use crate::input::places::LineIndex;
use crate::ir::{self, Function, InstId, Module};
use crate::source::Words;
use crate::source::debug::{block_c_line, c_line};
use crate::vplan::{self, BlockId, Generated, ValueId};

/// What is added first stands, so the current step's names win. An origin is added before what is made from it.
pub struct Entities<'a> {
    pub table: BTreeMap<Id, Entity>,
    keys: &'a Keys,
}

/// What something is called in the notation on show, and in LLVM's if that is another.
pub struct Naming {
    pub name: String,
    llvm_name: Option<String>,
}

impl Naming {
    pub fn new(llvm: String, source: Option<String>) -> Self {
        match source {
            Some(name) => Self {
                name,
                llvm_name: Some(llvm),
            },
            None => Self {
                name: llvm,
                llvm_name: None,
            },
        }
    }

    fn entity(self) -> Entity {
        Entity {
            name: self.name,
            llvm_name: self.llvm_name,
            ..Entity::default()
        }
    }
}

impl<'a> Entities<'a> {
    pub fn new(keys: &'a Keys) -> Self {
        Self {
            table: BTreeMap::new(),
            keys,
        }
    }

    /// `suffix` ends the keys of the instructions that are new here.
    pub fn add_function(
        &mut self,
        module: &Module,
        function: &Function,
        index: &LineIndex,
        suffix: &str,
    ) {
        for (parameter, position) in function.parameters.iter().zip(0..) {
            let name = format!("%{}", parameter.name);
            self.add(Id::Argument(position), || Entity {
                key: Some(Key::new(name.clone())),
                name,
                ..Entity::default()
            });
        }
        for &block in &function.layout {
            self.add(block.into(), || Entity {
                range: index.first_line(function[block].span),
                c_line: block_c_line(module, function, block),
                ..block_entity(function, block)
            });
            for (inst, key) in keys::inst_keys(function, block) {
                self.add(inst.into(), || Entity {
                    key: Some(key.followed_by(suffix)),
                    range: index.place(function[inst].span),
                    c_line: c_line(module, function, inst),
                    ..inst_entity(function, inst)
                });
            }
        }
    }

    /// Puts what has been added of the scalar function into the source notation.
    pub fn reword(&mut self, scalar: &SourceLoop, words: &Words) {
        let function = words.function;
        for (&id, entity) in &mut self.table {
            let name = match id {
                _ if entity.llvm_name.is_some() => continue,
                Id::Argument(index) => words.value(&ir::Value::Arg(index)),
                Id::Inst(inst) if (inst as usize) < function.insts.len() => {
                    scalar.name(InstId::from_u32(inst))
                }
                Id::IrBlock(block) if (block as usize) < function.blocks.len() => {
                    scalar.title(ir::BlockId::from_u32(block))
                }
                _ => continue,
            };
            entity.llvm_name = Some(std::mem::replace(&mut entity.name, name));
        }
    }

    pub fn add_plan(&mut self, lines: &PlanLines) {
        let plan = lines.plan;
        for region in plan.regions() {
            let key = self.keys.region(region);
            self.add(region.into(), || Entity {
                key,
                ..lines.region_name(region).entity()
            });
        }
        for block in plan.blocks().chain(plan.masks.block_in.keys().copied()) {
            self.add_block(lines, block);
        }
        for value in plan.live_ins().chain(plan.all_recipes()) {
            self.add_value(lines, value);
        }
    }

    /// `lines` is the current step's plan, whose values have been added.
    pub fn add_mask_roles(&mut self, lines: &PlanLines) {
        for (mask, role) in keys::mask_roles(lines.plan, lines.function) {
            self.edit(mask.into(), |entity| entity.roles.push(role));
        }
    }

    /// What events point at, which may no longer be in the plan.
    pub fn add_mentioned<'e>(
        &mut self,
        lines: &PlanLines,
        events: impl Iterator<Item = &'e vplan::Event>,
    ) {
        let function = lines.function;
        for &entity in events.flat_map(|event| &event.entities) {
            match entity {
                vplan::Entity::Value(value) if lines.plan.has_made(value) => {
                    self.add_value(lines, value)
                }
                vplan::Entity::Value(_) => {}
                vplan::Entity::Block(block) => self.add_block(lines, block),
                vplan::Entity::Inst(inst) => self.add(inst.into(), || inst_entity(function, inst)),
                vplan::Entity::IrBlock(block) => {
                    self.add(block.into(), || block_entity(function, block))
                }
            }
        }
    }

    /// Also for one that is no longer in the plan.
    fn add_block(&mut self, lines: &PlanLines, id: BlockId) {
        let block = &lines.plan[id];
        block
            .origin
            .into_iter()
            .for_each(|origin| self.add_block(lines, origin));
        let keys = self.keys;
        self.add(id.into(), || Entity {
            key: keys.block(id),
            origin: block.origin.map(Id::from).or(block.source.map(Id::from)),
            part: block.part,
            lane: block.lane,
            ..lines.block_name(id).entity()
        });
    }

    /// Also for one that is no longer in the plan.
    fn add_value(&mut self, lines: &PlanLines, id: ValueId) {
        let plan = lines.plan;
        let recipe = &plan[id];
        recipe
            .origin
            .into_iter()
            .for_each(|origin| self.add_value(lines, origin));
        let source = recipe
            .source
            .map(Id::from)
            .or_else(|| ids::of_value(plan.ir_value(id)?));
        let keys = self.keys;
        self.add(id.into(), || Entity {
            key: keys.value(id),
            origin: recipe.origin.map(Id::from).or(source),
            part: recipe.origin.map(|_| recipe.part),
            lane: plan.block_of(id).and_then(|block| plan[block].lane),
            ..lines.value_name(id).entity()
        });
    }

    /// `finished` is the plan that it was generated from.
    pub fn add_generated(
        &mut self,
        generated: &Generated,
        finished: &PlanLines,
        palette: &Palette,
    ) {
        let function = &generated.function;
        let mut distinct = Distinct::default();
        // Also those that are gone, or are yet to come: each leads to its IR in every step.
        for block in originals(finished.plan) {
            self.add_block(finished, block);
        }
        for trace in &generated.blocks {
            let place = keys::place(trace.part, trace.lane);
            let key = self
                .keys
                .block(trace.plan)
                .map(|origin| distinct.key(format!("IR of {origin}{place}")));
            self.add(trace.ir.into(), || Entity {
                key,
                origin: Some(trace.plan.into()),
                part: trace.part,
                lane: trace.lane,
                ..block_entity(function, trace.ir)
            });
        }
        for trace in &generated.values {
            self.add_value(finished, trace.plan);
            let inst = &function[trace.ir];
            let place = keys::place(Some(trace.part), trace.lane);
            let describe = |origin| format!("IR {} of {origin}{place}", inst.op.opcode());
            let key = self
                .keys
                .value(trace.plan)
                .map(|origin| distinct.key(describe(origin)));
            self.add(trace.ir.into(), || Entity {
                key,
                origin: Some(trace.plan.into()),
                part: Some(trace.part),
                lane: trace.lane,
                // A mask's recipe may also yield the splats that its compare needs.
                colour: palette
                    .colour(trace.plan)
                    .filter(|_| *inst.ty.scalar() == ir::Type::BOOL),
                ..inst_entity(function, trace.ir)
            });
        }
        for &block in &function.layout {
            self.add(block.into(), || block_entity(function, block));
            for (inst, key) in keys::inst_keys(function, block) {
                // A new branch must not take the key of the one that it replaces.
                self.add(inst.into(), || Entity {
                    key: Some(Key::new(format!("IR {key}"))),
                    ..inst_entity(function, inst)
                });
            }
        }
    }

    /// The keys of what has not been added.
    pub fn absent(&self) -> BTreeMap<Id, Key> {
        let absent = self
            .keys
            .all()
            .filter(|(id, _)| !self.table.contains_key(id));
        absent.map(|(id, key)| (id, key.clone())).collect()
    }

    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Entity)) {
        self.table.get_mut(&id).map(change);
    }

    fn add(&mut self, id: Id, make: impl FnOnce() -> Entity) {
        if !self.table.contains_key(&id) {
            let mut entity = make();
            if let Some(origin) = entity.origin.and_then(|origin| self.table.get(&origin)) {
                entity.range = origin.range;
                entity.c_line = origin.c_line;
            }
            self.table.insert(id, entity);
        }
    }
}

fn block_entity(function: &Function, block: ir::BlockId) -> Entity {
    let key = Some(keys::ir_block_key(function, block));
    Entity {
        name: function[block].name.to_string(),
        key,
        ..Entity::default()
    }
}

fn inst_entity(function: &Function, inst: InstId) -> Entity {
    let inst = &function[inst];
    let name = match (&inst.name, inst.address()) {
        (Some(name), _) => format!("%{name}"),
        (None, Some(address)) => format!("store to {}", function.operand(address)),
        (None, None) => inst.op.opcode().to_owned(),
    };
    Entity {
        name,
        ..Entity::default()
    }
}
