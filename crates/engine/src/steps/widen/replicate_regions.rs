//! Gives each recipe that runs lane by lane under a mask a branch of its own.
//!
//! ```text
//!                                   <xVFxUF> pred.udiv:
//! x = REPLICATE udiv a, b, m  =>        entry:     BRANCH-ON-MASK m
//!                                       if:        x = REPLICATE udiv a, b
//!                                       continue:  x' = PHI-PREDICATED-INSTRUCTION x
//! ```
//!
//! The region is run once for each lane, so here a mask turns back into branches.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ir::{Name, Type};
use crate::vplan::{Context, Form, Kind, Log, PhiRole, Place, Plan, RegionKind, ValueId};

pub fn make_replicate_regions(plan: &mut Plan, _: &Context, log: &mut Log) {
    let mut taken: FxHashMap<String, u32> = FxHashMap::default();
    let mut unique = |stem: String| {
        let count = taken
            .entry(stem.clone())
            .and_modify(|count| *count += 1)
            .or_default();
        if *count == 0 {
            stem
        } else {
            format!("{stem}{count}")
        }
    };
    for block in plan.loop_blocks() {
        let masked = plan
            .recipes(block)
            .filter(|&it| plan[it].form == Form::Replicate && plan[it].mask.is_some());
        let names = |(index, recipe): (usize, ValueId)| {
            let region = unique(format!(
                "pred.{}",
                plan[recipe]
                    .op()
                    .map_or(plan[recipe].word(), |op| op.opcode())
            ));
            (recipe, region, plan.derived_name(block, &index.to_string()))
        };
        // From the back, so that no recipe is moved to a new block twice.
        for (recipe, region, rest) in masked
            .enumerate()
            .map(names)
            .collect_vec()
            .into_iter()
            .rev()
        {
            let mask = plan[recipe].mask.expect("it was picked for its mask");
            guard(plan, recipe, mask, &region, rest);
            log.note(
                &[recipe.into(), mask.into()],
                format_args!("{{0}} moves into {region}, which tests {{1}} for each lane."),
            );
            log.in_source(&[], "{0} moves into a region that tests {1} for each lane.");
        }
    }
}

fn guard(plan: &mut Plan, recipe: ValueId, mask: ValueId, name: &str, rest_name: Name) {
    let block = plan.block_of(recipe).expect("the recipe is in the plan");
    let rest = plan.split_block(block, plan.next_recipe(recipe), rest_name);
    plan[rest].source = plan[block].source;
    let mut previous = block;
    let [entry, guarded, end] = ["entry", "if", "continue"].map(|suffix| {
        previous = plan.add_block(
            Name::new(&format!("{name}.{suffix}")),
            Some(previous),
            plan[block].region,
        );
        previous
    });
    plan.add_region(Name::new(name), RegionKind::Replicate, entry, end);
    plan.set_successors(block, [entry]);
    plan.set_successors(entry, [guarded, end]);
    plan.set_successors(guarded, [end]);
    plan.set_successors(end, [rest]);

    plan.emit(
        Place::End(entry),
        Kind::BranchOnMask,
        Form::Replicate,
        &Type::Void,
        &[mask],
    );
    plan.move_to(recipe, Place::End(guarded));
    plan.edit(recipe, |recipe| recipe.mask = None);
    if !plan.users(recipe).is_empty() {
        let ty = plan[recipe].ty.clone();
        let source = plan[recipe].source;
        let skipped = plan.poison(&ty);
        let phi = plan.phi(
            end,
            PhiRole::Predicated,
            Form::Replicate,
            &ty,
            &[(skipped, entry), (recipe, guarded)],
        );
        plan.edit(phi, |phi| phi.source = source);
        plan.replace_uses_if(recipe, phi, |_, user| user != phi);
    }
}
