//! Writes each replicate region out once for each lane.
//!
//! ```text
//! <xVFxUF> pred.store:              br lane 0 of m ─ store lane 0 of x ─┐
//!     BRANCH-ON-MASK m       =>     br lane 1 of m ◄────────────────────┘ ...
//!     REPLICATE store x
//! ```
//!
//! This is where one plan block comes to stand for many IR blocks. Each copy remembers its origin and its lane.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ir::Op;
use crate::vplan::{BlockId, Context, Form, Kind, Log, PhiRole, Place, Plan, Recipe, ValueId};

pub fn unroll_lanes(plan: &mut Plan, _: &Context, log: &mut Log) {
    for region in plan.replicate_regions() {
        unroll_region(plan, region);
        let lanes = plan.vf.min;
        log.note(
            &[region[1].into()],
            format_args!("{{0}} is written out for each of the {lanes} lanes."),
        );
    }
}

fn unroll_region(plan: &mut Plan, region: [BlockId; 3]) {
    let originals = region
        .iter()
        .flat_map(|&block| plan.recipes(block))
        .collect_vec();
    let mut lanes = vec![(
        region,
        originals
            .iter()
            .map(|&original| (original, original))
            .collect_vec(),
    )];
    for _ in 1..plan.vf.min {
        let after = lanes[lanes.len() - 1].0[2];
        lanes.push(plan.copy_replicate_region(region, after));
    }
    let lanes = lanes
        .into_iter()
        .map(|(blocks, copies)| (blocks, FxHashMap::from_iter(copies)))
        .collect_vec();

    // The lanes are gathered where the last of them ends.
    let phis = plan.phis(region[2]);
    let end = lanes[lanes.len() - 1].0[2];
    for phi in phis {
        let scalars = lanes.iter().map(|(_, copies)| copies[&phi]).collect();
        let vector = Recipe {
            kind: Kind::BuildVector,
            form: Form::Widen,
            operands: scalars,
            ..plan.copy_of(phi)
        };
        let vector = plan.insert(Place::End(end), vector);
        plan.replace_uses_if(phi, vector, |_, user| user != vector);
    }
    for (lane, (blocks, copies)) in (0..).zip(&lanes) {
        let parent = plan[blocks[0]]
            .region
            .and_then(|region| plan[region].parent);
        blocks
            .iter()
            .for_each(|&block| (plan[block].region, plan[block].lane) = (parent, Some(lane)));
        originals
            .iter()
            .for_each(|original| narrow_to_lane(plan, copies[original], lane, copies));
    }
}

fn narrow_to_lane(
    plan: &mut Plan,
    recipe: ValueId,
    lane: u32,
    copies: &FxHashMap<ValueId, ValueId>,
) {
    let operands =
        plan[recipe]
            .operands
            .clone()
            .into_iter()
            .map(|operand| match copies.get(&operand) {
                Some(&copy) => copy,
                None if plan[operand].form == Form::Single => operand,
                None => {
                    let part = plan[recipe].part;
                    let origin = plan[recipe].origin.or(Some(recipe));
                    let extract = Recipe::new(
                        Kind::Lane(lane),
                        Form::Single,
                        plan[operand].ty.clone(),
                        &[operand],
                    );
                    plan.insert(
                        Place::Before(recipe),
                        Recipe {
                            part,
                            origin,
                            ..extract
                        },
                    )
                }
            });
    let operands = operands.collect();
    plan.edit(recipe, |recipe| {
        recipe.form = Form::Single;
        recipe.operands = operands;
        recipe.set_role(PhiRole::Ordinary, Form::Single);
        if recipe.kind == Kind::BranchOnMask {
            recipe.kind = Kind::Op(Op::CondBr);
        }
    });
}
