//! Gives the loop one way in, one way back, and exit blocks of its own.

use crate::analysis::canonicalize;
use crate::steps::size;
use crate::steps::stage::{Nest, OrDeclined};
use crate::vplan::Log;

pub fn make_canonical(nest: &mut Nest, log: &mut Log) -> OrDeclined<()> {
    let shape = canonicalize(&mut nest.function, nest.header, &mut |change| {
        log.note(&[], change)
    });
    let shape = nest.shape.insert(shape.map_err(|blocker| vec![blocker])?);
    size::check_loop(&nest.function, shape).map_err(|blocker| vec![blocker])
}
