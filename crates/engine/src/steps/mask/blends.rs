//! Replaces each phi outside a loop header with a blend.
//!
//! ```text
//! then:  ...                       then:  ...
//! else:  ...                 =>    else:  ...
//! join:  x = phi [a, then],        join:  x = BLEND a/mask(then→join),
//!                [b, else]                          b/mask(else→join)
//! ```
//!
//! Needs edge masks. Sound because an active lane arrives over exactly one edge.

use itertools::Itertools;

use crate::vplan::{BlockId, Context, Form, Kind, LinearOrder, Log, PhiRole, Place, Plan, ValueId};

pub fn phis_to_blends(plan: &mut Plan, _: &Context, log: &mut Log) {
    let order = plan.has_kept_branches().then(|| LinearOrder::new(plan));
    for block in plan.loop_blocks().into_iter().skip(1) {
        if plan[block].predecessors.len() > 1
            && order
                .as_ref()
                .is_some_and(|order| order.keeps_edges_into(plan, block))
        {
            log.note(
                &[block.into()],
                "All lanes come to {0} over the same edge, so it keeps its phis.",
            );
        } else if plan.inner_latch(block).is_none() {
            plan.phis(block)
                .into_iter()
                .for_each(|phi| blend(plan, block, phi, log));
        }
    }
}

fn blend(plan: &mut Plan, block: BlockId, phi: ValueId, log: &mut Log) {
    let Kind::Phi { incoming, .. } = plan[phi].kind.clone() else {
        return;
    };
    let arrivals = plan[phi].operands.clone().into_iter().zip(incoming);
    let arrivals = arrivals
        .map(|(value, from)| (as_it_left(plan, value, from, log), from))
        .collect_vec();
    if let [(only, _)] = arrivals[..] {
        log.note(
            &[phi.into(), only.into()],
            "{0} has one edge, so it is just {1}.",
        );
        return plan.replace(phi, only);
    }
    let all = plan.bool(true);
    let operands = arrivals
        .iter()
        .flat_map(|&(value, from)| [value, plan.edge_mask(from, block).unwrap_or(all)])
        .collect();
    plan.edit(phi, |phi| {
        (phi.kind, phi.form, phi.operands) = (Kind::Blend, Form::Widen, operands)
    });
    log.note(
        &[phi.into()],
        format_args!(
            "{{0}} picks among its {} values by the masks of their edges.",
            arrivals.len()
        ),
    );
}

/// An inner loop goes on until its last lane is done, so what the others computed has to be held for them.
fn as_it_left(plan: &mut Plan, value: ValueId, from: BlockId, log: &mut Log) -> ValueId {
    let Some(header) = plan.inner_header(from) else {
        return value;
    };
    let Some(live) = plan.live_lanes(header).filter(|_| !plan.is_live_in(value)) else {
        return value;
    };
    let ty = plan[value].ty.clone();
    let nothing = plan.poison(&ty);
    let pairs = plan[header]
        .predecessors
        .iter()
        .map(|&block| (nothing, block))
        .collect_vec();
    let held = plan.phi(header, PhiRole::Ordinary, Form::Widen, &ty, &pairs);
    let latest = plan.select(Place::End(from), Form::Widen, [live, value, held]);
    plan.set_incoming(held, latest, from);
    log.note(
        &[latest.into(), value.into()],
        "{0} keeps the {1} that each lane had when it left the inner loop.",
    );
    latest
}
