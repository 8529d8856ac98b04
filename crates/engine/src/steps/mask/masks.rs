//! Computes, for each edge and each block, which lanes get there.
//!
//! ```text
//! edge mask      = logical-and(block-in mask of its source, its condition)
//! block-in mask  = or(masks of the edges into it)
//! ```
//!
//! All true is no mask. The `and` is a select, because a condition may be poison in lanes that never reach it. The
//! header of an inner loop that lanes leave at different times has a phi for its mask.

use itertools::Itertools;

use crate::ir::{BinaryOp, IntPredicate, Op, Type};
use crate::options::Safeguard;
use crate::vplan::{
    BlockId, Context, Few, Form, Kind, Log, PhiRole, Place, Plan, Role, ValueId, ValueSet,
};

pub fn make_masks(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let varying = if cx.scalar.shape.inner.is_empty() {
        ValueSet::default()
    } else {
        plan.varying()
    };
    let blocks = plan.loop_blocks();
    plan.masks.block_in.reserve(blocks.len());
    plan.masks.edge.reserve(2 * blocks.len());
    for block in blocks {
        // A plan file may have been written in the middle of this step.
        if !plan.masks.block_in.contains_key(&block) {
            mask_block(plan, block, &varying, log);
        }
        if block != plan.latch {
            mask_edges(plan, cx, block, log);
        }
    }
}

fn mask_block(plan: &mut Plan, block: BlockId, varying: &ValueSet, log: &mut Log) {
    let incoming = plan[block]
        .predecessors
        .iter()
        .filter_map(|&from| Some((from, *plan.masks.edge.get(&(from, block))?)));
    let incoming: Few<_> = incoming.collect();
    let diverges = |latch| {
        plan.terminator(latch)
            .is_some_and(|branch| varying.contains(plan[branch].operand(Role::Condition)))
    };
    let mask = if block == plan.header {
        log.note(
            &[block.into()],
            "Every lane enters {0}, so it needs no mask.",
        );
        None
    } else if plan.inner_latch(block).is_some_and(diverges) {
        let (preheader, entering) = incoming[0];
        let entering = entering.unwrap_or_else(|| plan.bool(true));
        let pairs = [
            (entering, preheader),
            (entering, plan.inner_latch(block).expect("an inner loop")),
        ];
        let live = plan.phi(block, PhiRole::Ordinary, Form::Widen, &Type::BOOL, &pairs);
        log.note(
            &[block.into(), live.into()],
            "Lanes leave the loop at {0} at different times; {1} holds those still in it.",
        );
        Some(plan.name(live, "live"))
    } else if let [(_, mask)] = incoming[..] {
        plan.masks.block_in.insert(block, mask);
        return;
    } else {
        let place = plan.body_start(block);
        let masks: Option<Vec<_>> = incoming.iter().map(|&(_, mask)| mask).collect();
        let mask = masks.and_then(|masks| any_of(plan, place, masks));
        if let Some(mask) = mask {
            log.note(
                &[block.into(), mask.into()],
                "A lane is in {0} if it came over any of its edges: {1}.",
            );
        }
        mask
    };
    plan.masks.block_in.insert(block, mask);
    log.sub_step(plan, &plan[block].name, &[block], "Mask of {0}");
}

fn mask_edges(plan: &mut Plan, cx: &Context, from: BlockId, log: &mut Log) {
    let block_mask = plan.block_mask(from);
    let Some(branch) = plan.terminator(from) else {
        let to = plan[from].successors[0];
        plan.masks.edge.entry((from, to)).or_insert(block_mask);
        return;
    };
    let mut conditions = Conditions {
        branch,
        case_tests: Vec::new(),
    };
    // The default of a switch is what its cases leave, so it comes last.
    let mut targets = plan[from].successors.iter().copied().unique().collect_vec();
    let first_case = usize::from(plan[branch].op() == Some(&Op::Switch));
    targets.rotate_left(first_case);
    for to in targets {
        if plan.masks.edge.contains_key(&(from, to)) {
            conditions.case_tests.extend(condition_behind(
                plan,
                block_mask,
                plan.edge_mask(from, to),
            ));
            continue;
        }
        let mask = match plan.inner_header(from) {
            Some(header) if header != to => {
                log.note(
                    &[to.into()],
                    "Every lane that enters the inner loop leaves it for {0} in the end.",
                );
                let preheader = plan[header]
                    .predecessors
                    .iter()
                    .find(|&&other| other != from)
                    .expect("a preheader");
                plan.masks.edge[&(*preheader, header)]
            }
            _ => {
                let condition = conditions.of_edge(plan, to);
                let mask = block_mask.map_or(condition, |block_mask| {
                    restrict(plan, cx, branch, block_mask, condition)
                });
                log.note(
                    &[from.into(), to.into(), mask.into()],
                    "The lanes that go from {0} to {1} are those on in {2}.",
                );
                if block_mask.is_some() {
                    log.note(
                        &[from.into()],
                        "The branch's condition counts only for lanes that have reached {0}.",
                    );
                }
                Some(mask)
            }
        };
        record_edge(plan, from, to, mask);
        let name = format_args!("{}-{}", plan[from].name, plan[to].name);
        log.sub_step(plan, name, &[from, to], "Edge {0} → {1}");
    }
}

/// The condition that an edge's mask was made from.
fn condition_behind(
    plan: &Plan,
    block_mask: Option<ValueId>,
    edge_mask: Option<ValueId>,
) -> Option<ValueId> {
    match plan[edge_mask?].operands[..] {
        [outer, condition] if Some(outer) == block_mask => Some(condition),
        _ => edge_mask,
    }
}

fn record_edge(plan: &mut Plan, from: BlockId, to: BlockId, mask: Option<ValueId>) {
    plan.masks.edge.insert((from, to), mask);
    if plan[to].predecessors.len() == 1 {
        plan.masks.block_in.insert(to, mask);
    }
    if let (Some(live), Some(staying)) = (plan.live_lanes(to), mask) {
        plan.set_incoming(live, staying, from);
    }
}

fn restrict(
    plan: &mut Plan,
    cx: &Context,
    branch: ValueId,
    block_mask: ValueId,
    condition: ValueId,
) -> ValueId {
    let is_safe = cx.options.keeps(Safeguard::LogicalAnd);
    let kind = if is_safe {
        Kind::LogicalAnd
    } else {
        Kind::Op(Op::Binary(BinaryOp::And))
    };
    plan.emit_like(
        Place::Before(branch),
        kind,
        Form::Widen,
        &[block_mask, condition],
    )
}

fn any_of(plan: &mut Plan, place: Place, masks: Vec<ValueId>) -> Option<ValueId> {
    masks
        .into_iter()
        .reduce(|a, b| plan.binary(place, Form::Widen, BinaryOp::Or, a, b))
}

/// The conditions under which one branch takes each of its edges.
struct Conditions {
    branch: ValueId,
    /// For a switch, those of the targets so far.
    case_tests: Vec<ValueId>,
}

impl Conditions {
    fn of_edge(&mut self, plan: &mut Plan, to: BlockId) -> ValueId {
        let place = Place::Before(self.branch);
        let tested = plan[self.branch].operand(Role::Condition);
        let successors = plan[plan
            .block_of(self.branch)
            .expect("the branch is in the plan")]
        .successors
        .clone();
        let not = |plan: &mut Plan, mask| plan.emit_like(place, Kind::Not, Form::Widen, &[mask]);
        if plan[self.branch].op() == Some(&Op::CondBr) {
            return if to == successors[0] {
                tested
            } else {
                not(plan, tested)
            };
        }
        if to == successors[0] {
            let taken = any_of(plan, place, std::mem::take(&mut self.case_tests))
                .unwrap_or_else(|| plan.bool(false));
            return not(plan, taken);
        }
        let values = plan[self.branch].operands_of(Role::Cases).to_vec();
        let cases = values
            .iter()
            .zip(&successors[1..])
            .filter(|&(_, &target)| target == to);
        let tests = cases
            .map(|(&case, _)| plan.compare(place, Form::Widen, IntPredicate::Eq, tested, case))
            .collect();
        let condition = any_of(plan, place, tests).expect("a case leads there");
        self.case_tests.push(condition);
        condition
    }
}
