//! The steps that turn the scalar loop into a first vector plan.

mod loop_regions;
mod plain_cfg;
mod skeleton;

pub use loop_regions::make_loop_regions;
pub use plain_cfg::copy_scalar_loop;
pub use skeleton::build_skeleton;
