//! Removes the loop regions. What is left is a plain CFG, with one block for each block of IR.

use itertools::Itertools;

use crate::vplan::{Context, Log, Plan};

pub fn dissolve_regions(plan: &mut Plan, _: &Context, log: &mut Log) {
    for region in plan.regions() {
        let header = plan[region].entry;
        let latch = plan[region].exiting;
        log.note(
            &[latch.into(), header.into()],
            "The backedge from {0} to {1} is now an edge like any other.",
        );
    }
    for block in plan.blocks().collect_vec() {
        plan[block].region = None;
    }
}
