//! The steps that mask, widen and lower a plan: one a file.

mod blends;
mod header_mask;
mod linearize;
mod masks;
mod simplify_masks;

mod cse;
mod dead_recipes;
mod interleave_groups;
mod poison_flags;
mod recipes;
mod replicate_regions;
mod scalars;
mod sink_and_merge;
mod tail_control;

mod dissolve_regions;
mod materialize;
mod unroll;
mod unroll_lanes;

pub use blends::phis_to_blends;
pub use cse::merge_common_recipes;
pub use dead_recipes::remove_dead_recipes;
pub use dissolve_regions::dissolve_regions;
pub use header_mask::fold_tail;
pub use interleave_groups::form_interleave_groups;
pub use linearize::linearize;
pub use masks::make_masks;
pub use materialize::materialize;
pub use poison_flags::drop_poison_flags;
pub use recipes::choose_recipes;
pub use replicate_regions::make_replicate_regions;
pub use scalars::keep_scalars;
pub use simplify_masks::simplify_masks;
pub use sink_and_merge::sink_and_merge;
pub use tail_control::control_tail;
pub use unroll::unroll_parts;
pub use unroll_lanes::unroll_lanes;
