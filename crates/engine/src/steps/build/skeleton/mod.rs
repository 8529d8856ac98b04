//! Makes the loop step by VF × UF iterations, and builds the blocks around it.
//!
//! ```text
//! preheader ── too few iterations ──┐
//! runtime checks ───── fail ────────┤
//! vector.ph                         │
//! <x1> vector loop                  │
//! middle.block ── some are left ── scalar.ph
//!    │                              │
//!   exit ◄──────────────────── scalar loop
//! ```
//!
//! Each header phi gets a meaning for all lanes at once. The other instructions stay as they are: each lane runs them
//! on its own path. The skeleton always leaves the tail to the scalar loop; folding it is a later step.

mod checks;
mod exit_test;
mod exits;
mod flags;
mod inductions;
mod packing;
mod recurrences;
mod reductions;
mod scaffold;
mod scans;
mod signalling;
mod speculation;
mod updates;

use rustc_hash::{FxBuildHasher, FxHashMap};

use self::scaffold::Scaffold;
use crate::analysis::Blocker;
use crate::ir::InstId;
use crate::vplan::{Context, Log, Plan, ValueId};

/// The recipe for each scalar instruction.
type Copies = FxHashMap<InstId, ValueId>;

pub fn build_skeleton(plan: &mut Plan, cx: &Context, log: &mut Log) -> Result<(), Vec<Blocker>> {
    let recipes = plan.loop_recipes();
    let mut copies = Copies::with_capacity_and_hasher(recipes.len(), FxBuildHasher);
    copies.extend(
        recipes
            .into_iter()
            .filter_map(|it| Some((plan[it].source?, it))),
    );
    signalling::check_can_restart(cx)?;
    let scaffold = Scaffold::build(plan, cx, log);
    exits::remove_countable(plan, cx, log);
    for induction in &cx.facts.carried.inductions {
        inductions::widen(plan, cx, &scaffold, induction, copies[&induction.phi], log);
    }
    let idioms = &cx.facts.carried.idioms;
    for update in &idioms.updates {
        updates::fuse(plan, cx, &copies, update, log);
    }
    for packing in &idioms.packings {
        packing::pack(plan, cx, &scaffold, &copies, packing, log);
    }
    for flag in &idioms.flags {
        flags::widen(plan, cx, &scaffold, &copies, flag, log);
    }
    recurrences::splice_all(plan, cx, &scaffold, &copies, log)?;
    scans::widen_all(plan, cx, &scaffold, &copies, log)?;
    signalling::watch_reductions(plan, cx, &scaffold, &copies, log);
    reductions::widen_all(plan, cx, &scaffold, &copies, log);
    exits::close_loop(plan, cx, &scaffold, log)?;
    plan.remove_unused();
    Ok(())
}
