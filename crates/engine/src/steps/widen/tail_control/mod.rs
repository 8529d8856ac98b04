//! Gives a folded tail the form that the target has instructions for: an active lane mask, or an explicit length.

mod explicit_length;
mod lane_mask;

use crate::ir::Lanes;
use crate::options::TailStyle;
use crate::target::LaneMask;
use crate::vplan::{Context, Log, Plan};

pub fn control_tail(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let Some(trip_count) = plan.trip_count else {
        return;
    };
    match (cx.tail, cx.target.lane_mask, plan.header_mask()) {
        (TailStyle::Evl, _, mask) => {
            explicit_length::use_explicit_length(plan, cx, trip_count, mask, log)
        }
        (_, LaneMask::Compare, _) | (_, _, None) => {}
        // LLVM 22 cannot compile a lane mask of one lane for SVE.
        _ if plan.vf == Lanes::fixed(1) => {}
        (_, style, Some(mask)) => lane_mask::use_lane_mask(plan, style, trip_count, mask, log),
    }
}
