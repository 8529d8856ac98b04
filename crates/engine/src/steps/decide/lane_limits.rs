//! How many lanes a loop may have, and how many it can fill.

use crate::ir::Lanes;
use crate::options::{Options, TailStyle};
use crate::vplan::{Context, LaneLimit};

/// The most that VF × UF may be, before `vscale`. An explicit length can stay below any bound by itself.
pub fn safe_lanes(cx: &Context, scalable: bool) -> u32 {
    let promised = cx.module.attribute(&cx.function.attributes, "vscale_range");
    let promised = promised
        .and_then(|range| range.rsplit(',').next()?.trim().parse().ok())
        .filter(|&max: &u32| max > 0);
    match (cx.facts.evolution.memory.max_safe_lanes, cx.target.vscale) {
        (Some(safe), _) if !scalable => safe,
        (Some(safe), Some(vscale)) if cx.tail != TailStyle::Evl => {
            safe / promised.unwrap_or(vscale.max)
        }
        _ => Options::MAX_LANES,
    }
    .min(Options::MAX_LANES)
}

pub fn safe_uf(cx: &Context, vf: Lanes, wanted: u32) -> u32 {
    let most = if cx.tail == TailStyle::Evl {
        1
    } else {
        (safe_lanes(cx, vf.scalable).min(reachable_lanes(cx, vf.scalable)) / vf.min).max(1)
    };
    if wanted <= most {
        wanted
    } else {
        1 << most.ilog2()
    }
}

/// With more lanes than this, before `vscale`, the vector loop would never run.
pub fn reachable_lanes(cx: &Context, scalable: bool) -> u32 {
    let least_vscale = cx
        .target
        .vscale
        .filter(|_| scalable)
        .map_or(1, |vscale| vscale.min);
    fillable_lanes(cx).min(cx.facts.evolution.max_tested_lanes.unwrap_or(u32::MAX)) / least_vscale
}

/// How many lanes the loop has iterations for. With a folded tail, one iteration is enough for any number.
pub fn fillable_lanes(cx: &Context) -> u32 {
    let has_last_iteration = cx.needs_last_iteration().is_none();
    let iterations = cx
        .facts
        .trip_count
        .max_backedge_taken
        .saturating_add(has_last_iteration.into());
    match cx.tail {
        TailStyle::Fold | TailStyle::Evl if iterations > 0 => u32::MAX,
        _ => u32::try_from(iterations).unwrap_or(u32::MAX),
    }
}

pub fn tightest_limit(cx: &Context, scalable: bool) -> LaneLimit {
    let evolution = &cx.facts.evolution;
    let memory = &evolution.memory;
    if safe_lanes(cx, scalable) <= reachable_lanes(cx, scalable) {
        let safe = memory.max_safe_lanes.unwrap_or(Options::MAX_LANES);
        let backward = memory.dependences.iter().filter(|it| it.is_backward);
        let nearest = backward.min_by_key(|it| it.distance);
        let ends = nearest.map(|it| vec![it.sink, it.source]);
        return LaneLimit::Dependence(safe, ends.unwrap_or_default());
    }
    match evolution.max_tested_lanes {
        Some(lanes) if lanes < fillable_lanes(cx) => LaneLimit::Tests(lanes),
        _ => LaneLimit::Iterations(fillable_lanes(cx)),
    }
}
