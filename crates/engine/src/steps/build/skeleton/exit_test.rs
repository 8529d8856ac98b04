//! Tests the early exits before all else, in a loop that could do harm past one.
//!
//! ```text
//! body:   store x, p                head:   stays = no lane up to this one has found     found:  0 0 1 0
//!         br found, exit, rest  =>          br stays, body, latch                        stays:  1 1 0 0
//! rest:   ...                       body:   store x, p
//!                                           ...
//! ```
//!
//! The lanes before the first one that leaves finish their iterations, and the scalar loop runs that one. Where a mask
//! would be dear, the body runs for all lanes or for none, and the scalar loop runs the whole last vector.

use rustc_hash::FxHashSet;

use super::exits::{edge, remove_edge};
use super::scaffold::EarlyExit;
use super::speculation::{Raised, Speculator};
use crate::analysis::{Blocker, Pattern, ReductionOp, Risk};
use crate::ir::{BinaryOp, Flags, Name, Type};
use crate::options::Safeguard;
use crate::vplan::{BlockId, Context, Form, Kind, Log, Place, Plan, Role, ValueId};

pub fn guard_body(
    plan: &mut Plan,
    cx: &Context,
    early: &EarlyExit,
    log: &mut Log,
) -> Result<(), Vec<Blocker>> {
    let header = plan.header;
    let latch = plan.latch;
    let first = plan.recipes(header).find(|&recipe| !plan[recipe].is_phi());
    let body = plan.split_block(header, first, Name::new("before.exit"));
    plan[body].source = plan[header].source.take();
    let usual = plan[latch].predecessors[0];
    let edges = Vec::from_iter(cx.facts.early_exits.iter().map(|exit| edge(plan, exit)));

    let leaves =
        leaving_lanes(plan, cx, &edges, log).map_err(|obstacle| too_late(plan, cx, obstacle))?;
    edges
        .iter()
        .for_each(|&(from, to)| remove_edge(plan, from, to));
    let place = Place::End(header);
    let yes = plan.bool(true);
    if !cx.options.keeps(Safeguard::ExitMask) {
        // The latch still learns which lanes leave, so the loop ends where it should.
        plan.set_incoming(early.leaving, leaves, usual);
        log.note(
            &[body.into()],
            "On purpose, the lanes past the exit run {0} too.",
        );
        return Ok(());
    }
    if masks_come_cheap(plan, cx, &plan.blocks_between(body, usual)) {
        let goes_on = plan.emit_like(place, Kind::Not, Form::Widen, &[leaves]);
        let all_so_far = Kind::Scan(ReductionOp::Binary(BinaryOp::And));
        let stays = plan.emit_like(place, all_so_far, Form::Widen, &[yes, goes_on]);
        plan.name(stays, "stays");
        plan.branch(header, Form::Plain, stays, [body, latch]);
        log.note(
            &[stays.into(), body.into()],
            "Only the lanes before the first one that leaves run {1}: those on in {0}. The scalar loop takes over there.",
        );
    } else {
        let any = plan.emit(place, Kind::AnyOf, Form::Single, &Type::BOOL, &[leaves]);
        plan.branch(header, Form::Plain, any, [latch, body]);
        log.note(
            &[any.into(), body.into()],
            "A mask would be dear here. So if {0} finds a lane that leaves, none runs {1}, and the scalar loop does this vector.",
        );
    }
    plan.add_incoming(early.leaving, yes, header);
    plan.route_around(&plan.blocks_between(body, usual), usual, latch);
    Ok(())
}

/// At the end of the header. Past the first lane that leaves, it may be anything but poison.
fn leaving_lanes(
    plan: &mut Plan,
    cx: &Context,
    edges: &[(BlockId, BlockId)],
    log: &mut Log,
) -> Raised {
    let mut speculator = Speculator::new(plan, cx, Place::End(plan.header), FxHashSet::default());
    let mut masks = Vec::new();
    for &(from, to) in edges {
        let lanes = speculator
            .edge(plan, from, to)?
            .unwrap_or_else(|| plan.bool(true));
        masks.push(plan.freeze(speculator.place(), Form::Widen, lanes));
    }
    for load in Vec::from_iter(plan.recipes(plan.header)) {
        let first_faulting = &cx.facts.carried.idioms.first_faulting;
        if plan[load].reads_memory()
            && plan[load]
                .source
                .is_some_and(|it| first_faulting.contains(&it))
        {
            masks.push(stop_short(plan, cx, load, log));
        }
    }
    let leaves = speculator.any(plan, masks);
    for recipe in Vec::from_iter(plan.recipes(plan.header)) {
        plan.edit(recipe, |recipe| recipe.flags -= Flags::POISON);
    }
    log.note(
        &[leaves.into()],
        "The exits are tested first, for all lanes: {0} is on in those that would leave.",
    );
    Ok(plan.name(leaves, "leaves"))
}

/// Makes a load first-faulting, and gives the lanes that it has not read. They leave too, for the scalar loop.
fn stop_short(plan: &mut Plan, cx: &Context, load: ValueId, log: &mut Log) -> ValueId {
    let element = plan[load].ty.clone();
    let access = cx.element_access(plan, load, &element);
    let first = Kind::VectorPointer { element, stride: 1 };
    let first = plan.emit_like(
        Place::Before(load),
        first,
        Form::Single,
        &[plan[load].operand(Role::Address)],
    );
    plan.edit(load, |load| {
        (load.kind, load.form) = (Kind::FirstFaultingLoad { access }, Form::Widen);
        load.set_operand(Role::Address, first);
    });
    let loaded = plan.emit(
        Place::After(load),
        Kind::LoadedLanes,
        Form::Widen,
        &Type::BOOL,
        &[load],
    );
    log.note(
        &[load.into()],
        "{0} becomes a first-faulting load: where memory ends, it stops short. A lane that it has not read leaves too.",
    );
    plan.emit_like(Place::After(loaded), Kind::Not, Form::Widen, &[loaded])
}

/// Whether all that could do harm in these blocks is an access that the target can mask.
fn masks_come_cheap(plan: &Plan, cx: &Context, blocks: &[BlockId]) -> bool {
    // Without registers for masks, making one in each trip costs more than the scalar loop's last vector.
    if cx.options.chooses_recipes_by_cost() && !cx.target.has_mask_registers {
        return false;
    }
    let is_cheap = |id: ValueId| {
        let recipe = &plan[id];
        if !recipe.accesses_memory() {
            return recipe.is_phi() || recipe.is_terminator() || cx.may_speculate(plan, id);
        }
        let pattern = cx.access(plan, id).map(|facts| facts.pattern);
        matches!(pattern, Some(Pattern::Strided(1 | -1)))
            && cx
                .target
                .covers(cx.target.masked_access, cx.module, plan.element_type(id))
    };
    blocks
        .iter()
        .flat_map(|&block| plan.recipes(block))
        .all(is_cheap)
}

fn too_late(plan: &Plan, cx: &Context, obstacle: ValueId) -> Vec<Blocker> {
    let exit = cx.facts.early_exits[0].from;
    let branch = cx.function.terminator(exit);
    vec![Blocker::UnsafePastExit {
        inst: plan[obstacle].source.unwrap_or(branch),
        exit,
        branch,
        risk: Risk::Acts,
    }]
}
