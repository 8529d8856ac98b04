//! Turns a lowered plan into IR: one IR block for each of its blocks, between the preheader and the scalar loop.

mod builder;
mod dot_product;
mod first_faulting;
mod lanes;
mod lifetimes;
mod memory;
mod metadata;
mod operations;
mod permutations;
mod predicated;
mod scans;
mod shared_memory;
mod values;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::builder::Builder;
pub use self::lifetimes::{marked_object, remove_markers_of};
use self::metadata::Scopes;
use self::scans::Scanned;
use self::values::Slot;
use crate::analysis::ScalarLoop;
use crate::ir::{self, Inst, IntPredicate, Op, Type, side_table};
use crate::vplan::{BlockId, BlockTrace, Context, Form, Generated, Kind, PhiRole, Plan, ValueId};

struct Generator<'a> {
    plan: &'a Plan,
    cx: &'a Context<'a>,
    builder: Builder,
    blocks: SecondaryMap<BlockId, Option<ir::BlockId>>,
    /// The bridge from each plan value to its IR values.
    slots: SecondaryMap<ValueId, Slot>,
    scopes: Scopes,
    scanned: FxHashMap<ValueId, Scanned>,
}

/// `prefix` starts the names of the new blocks. New metadata is numbered from `first_metadata`.
pub fn generate(plan: &Plan, cx: &Context, prefix: &str, first_metadata: u32) -> Generated {
    let builder = Builder::new(cx.function, plan.value_count(), first_metadata);
    let mut generator = Generator {
        plan,
        cx,
        builder,
        blocks: side_table(plan.block_count()),
        slots: side_table(plan.value_count()),
        scopes: Scopes::default(),
        scanned: FxHashMap::default(),
    };
    generator.create_blocks(prefix);
    generator.declare_scopes();
    plan.blocks().for_each(|block| generator.fill(block));
    plan.all_recipes()
        .into_iter()
        .for_each(|recipe| generator.connect_phi(recipe));
    generator.mark_vector_loop();
    generator.builder.output.vector_header = generator.ir_block(plan.header);
    generator.builder.output
}

/// Leaves the scalar loop as an epilogue, which nobody is to vectorize again.
pub fn retire_scalar_loop(output: &mut Generated, scalar: &ScalarLoop) {
    metadata::mark_scalar_loop(output, scalar);
    lifetimes::remove_lifetime_markers(output, scalar);
}

impl Generator<'_> {
    fn ir_block(&self, block: BlockId) -> ir::BlockId {
        self.blocks[block].expect("each plan block has an IR block")
    }

    fn create_blocks(&mut self, prefix: &str) {
        let mut added = Vec::new();
        for id in self.plan.blocks() {
            let block = &self.plan[id];
            let ir =
                block
                    .source
                    .filter(|_| block.role.wraps_source())
                    .unwrap_or_else(|| {
                        let stem = if block.name.is_plain() {
                            block.name.as_str()
                        } else {
                            "block"
                        };
                        let is_copy = block
                            .source
                            .is_some_and(|source| self.cx.function[source].name == block.name);
                        added.push(self.builder.add_block(
                            &[prefix, if is_copy { "vector." } else { "" }, stem].concat(),
                        ));
                        added[added.len() - 1]
                    });
            self.blocks[id] = Some(ir);
            self.builder.output.blocks.push(BlockTrace {
                plan: block.origin.unwrap_or(id),
                ir,
                part: block.part,
                lane: block.lane,
            });
        }
        let preheader = self.cx.scalar.shape.preheader;
        let function = &mut self.builder.output.function;
        let position = function
            .layout
            .iter()
            .position(|&block| block == preheader)
            .expect("the preheader is laid out");
        function.layout.splice(position + 1..position + 1, added);
    }

    fn fill(&mut self, block: BlockId) {
        if self.plan[block].role.ends_plan() {
            return;
        }
        self.builder.block = self.ir_block(block);
        let terminator = self.plan.terminator(block);
        for recipe in self
            .plan
            .recipes(block)
            .filter(|&recipe| Some(recipe) != terminator)
        {
            self.enter(recipe);
            self.slots[recipe] = self.recipe(recipe);
        }
        self.builder.leave();
        let (op, operands) = terminator.map_or((Op::Br, Vec::new()), |branch| {
            self.enter(branch);
            let operands = self.first_lanes(branch);
            match self.plan[branch].op() {
                Some(op) => (op.clone(), operands),
                None => (
                    Op::CondBr,
                    vec![
                        self.builder
                            .compare(IntPredicate::Eq, &operands[0], &operands[1]),
                    ],
                ),
            }
        });
        let blocks = self.plan[block]
            .successors
            .iter()
            .map(|&to| self.ir_block(to))
            .collect();
        self.builder.terminate(Inst {
            blocks,
            ..Inst::new(op, Type::Void, operands)
        });
    }

    /// Phis get their operands last, when the values that come round a backedge exist.
    fn connect_phi(&mut self, id: ValueId) {
        let recipe = &self.plan[id];
        let Kind::Phi { role, incoming } = &recipe.kind else {
            return;
        };
        self.enter(id);
        // An IR phi has an entry for each edge, and the cases of a switch may share a block.
        let plan = self.plan;
        let home = self.plan.block_of(id);
        let edges = |from: BlockId| {
            plan[from]
                .successors
                .iter()
                .filter(|&&to| Some(to) == home)
                .count()
        };
        let pairs = recipe
            .operands
            .iter()
            .zip(incoming)
            .flat_map(|pair| std::iter::repeat_n(pair, edges(*pair.1)));
        let arrivals = pairs.map(|(&operand, &from)| {
            self.builder.block = self.ir_block(from);
            (self.operand(operand, recipe.form), self.builder.block)
        });
        let (values, blocks): (Vec<_>, Vec<_>) = arrivals.unzip();
        let own = || {
            self.operand_if_ready(id, recipe.form)
                .and_then(|phi| phi.as_inst())
        };
        let phi = if *role == PhiRole::Ir {
            recipe.source
        } else {
            own()
        };
        let phi = &mut self.builder.output.function[phi.expect("the phi exists")];
        // The scalar loop is now entered from the plan alone.
        if let Some(position) = phi
            .blocks
            .iter()
            .position(|&from| from == self.cx.scalar.shape.preheader)
        {
            phi.blocks.remove(position);
            phi.operands.remove(position);
        }
        phi.operands.extend(values);
        phi.blocks.extend(blocks);
    }

    /// Makes what is emitted from now on belong to this recipe.
    fn enter(&mut self, id: ValueId) {
        let plan = self.plan;
        let recipe = &self.plan[id];
        let source = recipe.source.map(|source| &self.cx.function[source]);
        let lane = plan
            .block_of(id)
            .and_then(|block| plan[block].lane)
            .filter(|_| recipe.form == Form::Single);
        let stem = match &recipe.name {
            Some(name)
                if name.is_plain() && source.is_some_and(|source| source.name == recipe.name) =>
            {
                [
                    name.as_str(),
                    if recipe.form == Form::Widen {
                        ".vec"
                    } else {
                        ".s"
                    },
                ]
            }
            Some(name) if name.is_plain() => [name.as_str(), ""],
            _ => [
                recipe
                    .definition()
                    .stem
                    .unwrap_or(if recipe.ty == Type::BOOL { "mask" } else { "t" }),
                "",
            ],
        };
        let location =
            source.and_then(|source| source.attachments.iter().find(|it| &*it.kind == "dbg"));
        self.builder.enter(
            recipe.origin.unwrap_or(id),
            recipe.part,
            lane,
            stem,
            location.cloned(),
        );
    }
}
