//! Copies the scalar loop into the plan, block by block and instruction by instruction.
//!
//! From here on the plan has its own phis and its own def-use graph, and the IR is only read. Each value from outside
//! the loop becomes one live-in.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::analysis::{CallKind, classify_call};
use crate::ir::{self, Inst, InstId, Op, Value};
use crate::vplan::{
    BlockId, BlockRole, Context, Form, Kind, Log, PhiRole, Place, Plan, Recipe, ValueId,
};

type Blocks = FxHashMap<ir::BlockId, BlockId>;

/// About how many blocks a plan has around its loop.
const SKELETON_BLOCKS: usize = 8;

pub fn copy_scalar_loop(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let function = cx.function;
    let shape = cx.scalar.shape;
    let size = cx.scalar.insts().count();
    plan.reserve(shape.blocks.len() + SKELETON_BLOCKS, 3 * size);
    let blocks = copy_blocks(plan, cx);
    plan.header = blocks[&shape.header];
    plan.latch = blocks[&shape.latch];

    // Operands come second, because a phi may use a value that stands after it.
    let mut copies: FxHashMap<InstId, ValueId> =
        FxHashMap::with_capacity_and_hasher(size, FxBuildHasher);
    let exit_phis = shape
        .exits
        .iter()
        .map(|exit| exit.to)
        .unique()
        .flat_map(|block| function.phis(block));
    for id in cx.scalar.insts().chain(exit_phis) {
        if classify_call(cx.module, function, &function[id].op) == Some(CallKind::Hint) {
            log.note(
                &[id.into()],
                "{0} only informs the optimizer, so the vector loop does without it.",
            );
        } else if let block = blocks[&cx.scalar.cfg.block_of(id)]
            && (!function[id].op.is_terminator() || plan[block].successors.len() > 1)
        {
            copies.insert(
                id,
                plan.insert(Place::End(block), copy(plan, block, id, &function[id])),
            );
        }
    }
    for recipe in plan.all_recipes() {
        let inst = &function[plan[recipe].source.expect("each recipe is a copy")];
        let operands: SmallVec<[_; 4]> = match &plan[recipe].kind {
            Kind::Phi { incoming, .. } => incoming
                .iter()
                .filter_map(|&from| inst.incoming(plan[from].source?))
                .collect(),
            _ => inst.operands.iter().collect(),
        };
        let copied = |value: &Value| copies.get(&value.as_inst()?).copied();
        let operands = operands
            .into_iter()
            .map(|it| copied(it).unwrap_or_else(|| plan.import(function, it)))
            .collect();
        plan.edit(recipe, |recipe| recipe.operands = operands);
    }
    let recipes = copies.len();
    let live_ins = plan.live_ins().count();
    log.note(
        &[plan.header.into()],
        format_args!(
            "The loop at {{0}} became {recipes} plan instructions with {live_ins} live-ins."
        ),
    );
}

fn copy_blocks(plan: &mut Plan, cx: &Context) -> Blocks {
    let shape = cx.scalar.shape;
    let own = shape.blocks.iter().map(|&block| (block, BlockRole::Own));
    let exits = shape
        .exits
        .iter()
        .map(|exit| (exit.to, BlockRole::Exit))
        .unique_by(|(block, _)| *block);
    let mut blocks =
        Blocks::with_capacity_and_hasher(shape.blocks.len() + SKELETON_BLOCKS, FxBuildHasher);
    for (source, role) in [(shape.preheader, BlockRole::Entry)]
        .into_iter()
        .chain(own)
        .chain(exits)
    {
        let block = plan.add_block(cx.function[source].name.clone(), None, None);
        plan[block].role = role;
        plan[block].source = Some(source);
        blocks.insert(source, block);
    }
    for source in [&shape.preheader].into_iter().chain(&shape.blocks) {
        let successors = cx.function.successors(*source);
        let count = if successors.iter().all_equal() {
            1
        } else {
            successors.len()
        };
        plan.set_successors(
            blocks[source],
            successors[..count].iter().map(|to| blocks[to]),
        );
    }
    blocks
}

fn copy(plan: &Plan, block: BlockId, id: InstId, inst: &Inst) -> Recipe {
    let role = if plan[block].role == BlockRole::Exit {
        PhiRole::Ir
    } else {
        PhiRole::Ordinary
    };
    let kind = match &inst.op {
        Op::Phi => Kind::Phi {
            role,
            incoming: plan[block].predecessors.clone(),
        },
        op => Kind::Op(op.clone()),
    };
    let recipe = Recipe::new(kind, Form::Plain, inst.ty.clone(), &[]);
    Recipe {
        flags: inst.flags,
        source: Some(id),
        name: inst.name.clone(),
        ..recipe
    }
}
