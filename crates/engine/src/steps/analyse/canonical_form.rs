//! Gives the loop one way in, one way back, and exit blocks of its own.

use std::borrow::Cow;

use crate::analysis::{Blocker, CanonicalLoop, canonicalize};
use crate::ir::{BlockId, Function};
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

/// The same for whoever wants the loop as it was written, and no plan.
pub fn canonical_loop(
    function: &Function,
    header: BlockId,
) -> Result<(Function, CanonicalLoop), Blocker> {
    let mut function = Cow::Borrowed(function);
    let shape = canonicalize(&mut function, header, &mut drop)?;
    size::check_loop(&function, &shape)?;
    Ok((function.into_owned(), shape))
}
