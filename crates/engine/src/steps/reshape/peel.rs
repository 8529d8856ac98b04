//! Runs the first iterations before the loop, where an index follows the counter from then on.
//!
//! ```text
//! prev = n - 1                              a[0] = b[0] + b[n - 1]
//! for i: a[i] = b[i] + b[prev]; prev = i    for i from 1: a[i] = b[i] + b[i - 1]
//! ```
//!
//! As it is written, `b[prev]` needs a gather.

use crate::ir::{BinaryOp, Function, InstId, Op, Value};
use crate::steps::stage::Nest;
use crate::vplan::Log;

const MAX_PEELED: usize = 3;

pub fn peel_first_iterations<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let shape = nest.shape();
    let function = &*nest.function;
    let lagging = function
        .phis(shape.header)
        .filter_map(|phi| Some((lag(nest, phi).filter(|&lag| lag > 0)?, phi)));
    let (count, phi) = lagging.filter(|&(_, phi)| is_index(nest, phi)).max()?;
    let mut surgeon = nest.operate().filter(|_| shape.inner.is_empty())?;
    let mut entry = shape.preheader;
    for _ in 0..count {
        entry = surgeon.peel(shape, entry, true);
    }
    let first = match count {
        1 => "The first iteration runs".to_owned(),
        _ => format!("The first {count} iterations run"),
    };
    log.note(
        &[phi.into()],
        format_args!("{first} before the loop. From then on {{0}} follows the counter."),
    );
    nest.after(surgeon, nest.header)
}

/// By how many iterations a header phi is behind a counter, if it is not one from the start.
fn lag(nest: &Nest, mut phi: InstId) -> Option<usize> {
    let function = &*nest.function;
    let shape = nest.shape();
    for lag in 0..=MAX_PEELED {
        let next = without_casts(function, function[phi].incoming(shape.latch)?)?;
        if let (Op::Binary(BinaryOp::Add), [from, Value::Const(_)]) =
            (&function[next].op, &function[next].operands[..])
        {
            return (from.as_inst() == Some(phi)).then_some(lag);
        }
        phi = function.phis(shape.header).find(|&other| other == next)?;
    }
    None
}

fn is_index(nest: &Nest, phi: InstId) -> bool {
    let function = &*nest.function;
    let blocks = nest.shape().blocks.iter();
    let insts = blocks.flat_map(|&block| &function[block].insts);
    let addresses = insts.filter(|&&inst| matches!(function[inst].op, Op::Gep(_)));
    let mut indices = addresses.flat_map(|&address| &function[address].operands[1..]);
    indices.any(|index| without_casts(function, index) == Some(phi))
}

fn without_casts(function: &Function, value: &Value) -> Option<InstId> {
    let mut inst = value.as_inst()?;
    while let Op::Cast(_) = function[inst].op {
        inst = function[inst].operands[0].as_inst()?;
    }
    Some(inst)
}
