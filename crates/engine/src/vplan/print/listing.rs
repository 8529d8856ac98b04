//! The rows of a whole plan: live-ins, then blocks inside their regions.

use itertools::Itertools;

use super::{Piece, Row, Subject, recipe_rows};
use crate::ir::Function;
use crate::order::Ordered;
use crate::vplan::{BlockId, Kind, LiveIn, Plan, RegionId, RegionKind, Stage, ValueId};

pub fn listing(plan: &Plan, function: &Function) -> Vec<Row> {
    listing_with(plan, |block| block_rows(plan, function, block))
}

/// `recipes` gives the rows inside each block.
pub fn listing_with(plan: &Plan, recipes: impl Fn(BlockId) -> Vec<Row>) -> Vec<Row> {
    let stage = if plan.stage() == Stage::Unrolled {
        "Final"
    } else {
        "Initial"
    };
    let mut rows = vec![Row::default().text(format!(
        "VPlan '{stage} VPlan for VF={{{}}},UF={{{}}}' {{",
        plan.vf, plan.uf
    ))];
    rows.extend(live_in_rows(plan));
    if let Some(count) = plan.trip_count.filter(|&count| !plan.is_live_in(count)) {
        rows.push(
            Row::default()
                .with(Piece::Use(count))
                .text(" = original trip-count"),
        );
    }
    for block in plan.blocks() {
        let around = plan.regions_around(block).collect_vec();
        let indent = |inner: usize| 2 * (around.len() - inner) as u32;
        rows.push(Row::default());
        for (inner, &region) in around
            .iter()
            .enumerate()
            .rev()
            .filter(|&(_, &region)| plan[region].entry == block)
        {
            rows.push(region_row(plan, region).indented(indent(inner + 1)));
        }
        rows.push(
            Row::about(Subject::Block(block))
                .with(Piece::Block(block))
                .text(":")
                .indented(indent(0)),
        );
        rows.extend(
            recipes(block)
                .into_iter()
                .map(|row| row.indented(indent(0) + 2)),
        );

        // The edges that leave a region are printed as the region's, and its backedge is not printed.
        let closed = around
            .iter()
            .take_while(|&&region| plan[region].exiting == block)
            .count();
        for inner in 0..closed {
            rows.push(Row::default().text("No successors").indented(indent(inner)));
            rows.push(Row::default().text("}").indented(indent(inner + 1)));
        }
        rows.push(successors_row(plan, block, &around[..closed]).indented(indent(closed)));
    }
    rows.push(Row::default().text("}"));
    rows
}

/// The live-ins that LLVM lists: the counts that are used, and the trip count.
pub fn live_in_rows(plan: &Plan) -> Vec<Row> {
    let trip_count = plan.trip_count.filter(|&count| plan.is_live_in(count));
    let row = |(value, meaning)| {
        let row = Row::about(Subject::Value(value))
            .with(Piece::Recipe("Live-in"))
            .text(" ");
        row.with(Piece::Def(value))
            .text(" = ")
            .with(Piece::Opcode(String::from(meaning)))
    };
    counts(plan)
        .into_iter()
        .chain(trip_count.map(|count| (count, "original trip-count")))
        .map(row)
        .collect()
}

/// The recipes of a block. The members of an interleave group stand under the group.
pub fn block_rows(plan: &Plan, function: &Function, block: BlockId) -> Vec<Row> {
    let field = |value: ValueId| {
        if let Kind::Member(field) = plan[value].kind {
            Some(field)
        } else {
            None
        }
    };
    let mut rows = Vec::new();
    for recipe in plan
        .recipes(block)
        .filter(|&recipe| field(recipe).is_none())
    {
        rows.extend(recipe_rows(plan, function, recipe));
        if matches!(plan[recipe].kind, Kind::InterleaveLoad { .. }) {
            let members = plan
                .users(recipe)
                .iter()
                .copied()
                .ordered_by_key(|&member| field(member));
            rows.extend(members.flat_map(|member| recipe_rows(plan, function, member)));
        }
    }
    rows
}

pub(super) fn counts(plan: &Plan) -> Vec<(ValueId, &'static str)> {
    let find = |count: &LiveIn| {
        plan.live_ins()
            .find(|&value| matches!(&plan[value].kind, Kind::LiveIn(it) if it == count))
    };
    let found = LiveIn::COUNTS
        .into_iter()
        .filter_map(|(count, meaning)| Some((find(&count)?, meaning)));
    found
        .filter(|&(value, _)| !plan.users(value).is_empty())
        .collect()
}

fn region_row(plan: &Plan, region: RegionId) -> Row {
    let prefix = match plan[region].kind {
        RegionKind::Loop => "<x1>",
        RegionKind::Replicate => "<xVFxUF>",
    };
    Row::about(Subject::Region(region))
        .with(Piece::Recipe(prefix))
        .text(" ")
        .with(Piece::Region(region))
        .text(": {")
}

fn successors_row(plan: &Plan, block: BlockId, closed: &[RegionId]) -> Row {
    let is_backedge = |successor| closed.iter().any(|&region| plan[region].entry == successor);
    let target = |successor| {
        let is_entered = |&region: &RegionId| {
            plan[region].entry == successor && !plan.regions_around(block).contains(&region)
        };
        plan.regions_around(successor)
            .take_while(is_entered)
            .last()
            .map_or(Piece::Block(successor), Piece::Region)
    };
    let successors = plan[block]
        .successors
        .iter()
        .copied()
        .filter(|&successor| !is_backedge(successor));
    match successors.map(target).collect_vec() {
        targets if targets.is_empty() => Row::default().text("No successors"),
        targets => Row::default().text("Successor(s): ").list(targets),
    }
}
