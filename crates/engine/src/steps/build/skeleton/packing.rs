//! A counter that steps exactly when an access runs needs no value in each lane: the lanes that are on take the next
//! elements, in their order.
//!
//! ```text
//! k = phi [0], [k']                 k = phi [0], [k']                  x:    a b c d
//! if c: store x, out[k]      =>     if c: compress-store out[k], x     c:    1 0 0 1
//! k' = c ? k + 1 : k                k' = k + the number of lanes in c  out:  a d
//! ```

use rustc_hash::FxHashMap;

use super::{Copies, Scaffold};
use crate::analysis::Packing;
use crate::ir::{Flags, Op, Type};
use crate::vplan::{Context, Few, Form, Kind, Log, PhiRole, Place, Plan, Recipe, Role, ValueId};

pub fn pack(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    packing: &Packing,
    log: &mut Log,
) {
    let phi = copies[&packing.phi];
    let next = plan.backedge_value(phi);
    let top = plan.body_start(plan.header);
    for access in packing.accesses.iter().map(|it| copies[it]) {
        let address = plan.scalar_copy(top, plan[access].operand(Role::Address), [phi, phi]);
        let how = cx.element_access(plan, access, plan.element_type(access));
        let (kind, text) = match plan[access].reads_memory() {
            true => (
                Kind::ExpandLoad { access: how },
                "{0} becomes an expanding load: the lanes that get there take the next elements, one each.",
            ),
            false => (
                Kind::CompressStore { access: how },
                "{0} becomes a compressing store: the lanes that get there fill the next elements, with no gaps.",
            ),
        };
        plan.edit(access, |access| {
            access.kind = kind;
            access.set_operand(Role::Address, address);
        });
        log.note(&[access.into()], text);
    }

    let steps = lanes_that_step(plan, copies, packing);
    let ty = plan[phi].ty.clone();
    let step_type = if ty.is_ptr() {
        cx.module.index_type(&ty)
    } else {
        ty.clone()
    };
    let step = plan.int(&step_type, packing.step);
    let count = Recipe::new(Kind::CountActive, Form::Single, ty, &[phi, step, steps]);
    let count = plan.insert(Place::End(plan.latch), count.with_source(Some(packing.phi)));
    plan.set_incoming(phi, count, plan.latch);
    plan.edit(phi, |phi| phi.set_role(PhiRole::Reduction, Form::Single));
    let at_early_exit = scaffold
        .early
        .as_ref()
        .map(|early| early.reached(plan, phi));
    scaffold.resume(plan, cx, packing.phi, count, at_early_exit);
    scaffold.replace_live_outs(plan, next, |_| count);
    log.note(
        &[phi.into(), count.into()],
        "{0} stays one scalar, which moves on by the number of those lanes.",
    );
}

/// A copy of the cycle's choices, which is true on the paths through an addition.
fn lanes_that_step(plan: &mut Plan, copies: &Copies, packing: &Packing) -> ValueId {
    let phi = copies[&packing.phi];
    let yes = plan.bool(true);
    let mut twins = FxHashMap::from_iter([(phi, plan.bool(false))]);
    for member in packing.cycle.iter().map(|it| copies[it]) {
        let original = &plan[member];
        let twin = if original.is_phi() || original.op() == Some(&Op::Select) {
            let operands = original
                .operands
                .iter()
                .map(|it| *twins.get(it).unwrap_or(it));
            let twin = Recipe {
                ty: Type::BOOL,
                flags: Flags::empty(),
                operands: Few::from_iter(operands),
                name: None,
                source: None,
                ..original.clone()
            };
            plan.insert(Place::After(member), twin)
        } else {
            yes
        };
        twins.insert(member, twin);
    }
    let steps = twins.get(&plan.backedge_value(phi)).copied().unwrap_or(yes);
    plan.name(steps, "steps")
}
