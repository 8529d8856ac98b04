//! The table that links source, scalar IR, plan and generated IR.

use std::collections::BTreeMap;

use super::ids;
use super::masks::Palette;
use super::places::{LineIndex, block_c_line, c_line};
use super::plan_graph::PlanLines;
use crate::ir::{self, Function, InstId, Module};
use crate::vplan::{self, BlockId, Generated, ValueId};
use crate::{Entity, Id};

/// What is added first stands, so the current step's names win. An origin is added before what is made from it.
#[derive(Default)]
pub struct Entities(pub BTreeMap<Id, Entity>);

impl Entities {
    pub fn add_function(&mut self, module: &Module, function: &Function, index: &LineIndex) {
        for (parameter, position) in function.parameters.iter().zip(0..) {
            self.add(Id::Argument(position), || Entity { name: format!("%{}", parameter.name), ..Entity::default() });
        }
        for &block in &function.layout {
            self.add(block.into(), || Entity {
                range: index.first_line(function[block].span),
                c_line: block_c_line(module, function, block),
                ..block_entity(function, block)
            });
            for &inst in &function[block].insts {
                self.add(inst.into(), || Entity {
                    range: index.place(function[inst].span),
                    c_line: c_line(module, function, inst),
                    ..inst_entity(function, inst)
                });
            }
        }
    }

    pub fn add_plan(&mut self, lines: &PlanLines) {
        let plan = lines.plan;
        for region in plan.regions() {
            self.add(region.into(), || Entity { name: plan[region].name.to_string(), ..Entity::default() });
        }
        for block in plan.blocks().chain(plan.masks.block_in.keys().copied()) {
            self.add_block(lines, block);
        }
        for value in plan.live_ins().chain(plan.all_recipes()) {
            self.add_value(lines, value);
        }
    }

    /// What events point at, which may no longer be in the plan.
    pub fn add_mentioned<'a>(&mut self, lines: &PlanLines, events: impl Iterator<Item = &'a vplan::Event>) {
        let function = lines.function;
        for &entity in events.flat_map(|event| &event.entities) {
            match entity {
                vplan::Entity::Value(value) if lines.plan.has_made(value) => self.add_value(lines, value),
                vplan::Entity::Value(_) => {}
                vplan::Entity::Block(block) => self.add_block(lines, block),
                vplan::Entity::Inst(inst) => self.add(inst.into(), || inst_entity(function, inst)),
                vplan::Entity::IrBlock(block) => self.add(block.into(), || block_entity(function, block)),
            }
        }
    }

    /// Also for one that is no longer in the plan.
    fn add_block(&mut self, lines: &PlanLines, id: BlockId) {
        let block = &lines.plan[id];
        block.origin.into_iter().for_each(|origin| self.add_block(lines, origin));
        self.add(id.into(), || Entity {
            name: lines.names.block(id),
            origin: block.origin.map(Id::from).or(block.source.map(Id::from)),
            part: block.part,
            lane: block.lane,
            ..Entity::default()
        });
    }

    /// Also for one that is no longer in the plan.
    fn add_value(&mut self, lines: &PlanLines, id: ValueId) {
        let (plan, recipe) = (lines.plan, &lines.plan[id]);
        recipe.origin.into_iter().for_each(|origin| self.add_value(lines, origin));
        let source = recipe.source.map(Id::from).or_else(|| ids::of_value(plan.ir_value(id)?));
        self.add(id.into(), || Entity {
            name: lines.names.value(id),
            origin: recipe.origin.map(Id::from).or(source),
            part: recipe.origin.map(|_| recipe.part),
            lane: plan.block_of(id).and_then(|block| plan[block].lane),
            ..Entity::default()
        });
    }

    /// `finished` is the plan that it was generated from.
    pub fn add_generated(&mut self, generated: &Generated, finished: &PlanLines, palette: &Palette) {
        let function = &generated.function;
        for trace in &generated.blocks {
            self.add_block(finished, trace.plan);
            let (origin, part, lane) = (Some(trace.plan.into()), trace.part, trace.lane);
            self.add(trace.ir.into(), || Entity { origin, part, lane, ..block_entity(function, trace.ir) });
        }
        for trace in &generated.values {
            self.add_value(finished, trace.plan);
            let (origin, part, lane) = (Some(trace.plan.into()), Some(trace.part), trace.lane);
            // A mask's recipe may also yield the splats that its compare needs.
            let colour = palette.colour(trace.plan).filter(|_| *function[trace.ir].ty.scalar() == ir::Type::BOOL);
            self.add(trace.ir.into(), || Entity { origin, part, lane, colour, ..inst_entity(function, trace.ir) });
        }
        for &block in &function.layout {
            self.add(block.into(), || block_entity(function, block));
            function[block].insts.iter().for_each(|&inst| self.add(inst.into(), || inst_entity(function, inst)));
        }
    }

    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Entity)) {
        self.0.get_mut(&id).map(change);
    }

    fn add(&mut self, id: Id, make: impl FnOnce() -> Entity) {
        if !self.0.contains_key(&id) {
            let mut entity = make();
            if let Some(origin) = entity.origin.and_then(|origin| self.0.get(&origin)) {
                (entity.range, entity.c_line) = (origin.range, origin.c_line);
            }
            self.0.insert(id, entity);
        }
    }
}

fn block_entity(function: &Function, block: ir::BlockId) -> Entity {
    Entity { name: function[block].name.to_string(), ..Entity::default() }
}

fn inst_entity(function: &Function, inst: InstId) -> Entity {
    let inst = &function[inst];
    let name = match (&inst.name, inst.address()) {
        (Some(name), _) => format!("%{name}"),
        (None, Some(address)) => format!("store to {}", function.operand(address)),
        (None, None) => inst.op.opcode().to_owned(),
    };
    Entity { name, ..Entity::default() }
}
