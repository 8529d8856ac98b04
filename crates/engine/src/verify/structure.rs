//! The shape of blocks, and the edges between them.

use itertools::Itertools;

use smallvec::SmallVec;

use super::Invalid;
use crate::ir::{BlockId, Function, Inst, Op, Value, side_table};
use crate::order::{Order, Ordered};

pub fn check_blocks(function: &Function) -> Result<(), Invalid> {
    for &block in &function.layout {
        let block = &function[block];
        let insts = || block.insts.iter().map(|&inst| &function[inst]);
        if insts()
            .position(|inst| inst.op.is_terminator())
            .map(|position| position + 1)
            != Some(block.insts.len())
        {
            let message = format!(
                "the block `%{}` must have one terminator, at its end",
                block.name
            );
            return Err(Invalid {
                message,
                span: block.span,
            });
        }
        if let Some(phi) = insts()
            .skip_while(|inst| inst.is_phi())
            .find(|inst| inst.is_phi())
        {
            return Err(Invalid::at(
                function,
                phi,
                "a phi must come before the other instructions of its block",
            ));
        }
    }
    Ok(())
}

pub fn check_edges(function: &Function) -> Result<(), Invalid> {
    let mut sources = side_table::<BlockId, SmallVec<[BlockId; 4]>>(function.blocks.len());
    for &block in &function.layout {
        let terminator = &function[function.terminator(block)];
        check_terminator(function, terminator)
            .map_err(|fault| Invalid::at(function, terminator, fault))?;
        terminator
            .blocks
            .iter()
            .for_each(|&target| sources[target].push(block));
    }
    for &block in &function.layout {
        sources[block].order();
        for phi in function.phis(block).map(|phi| &function[phi]) {
            check_phi(function, phi, &sources[block])
                .map_err(|fault| Invalid::at(function, phi, fault))?;
        }
    }
    Ok(())
}

fn check_terminator(function: &Function, terminator: &Inst) -> Result<(), String> {
    if terminator.blocks.contains(&function.entry()) {
        return Err(format!(
            "nothing may branch to the entry block `%{}`",
            function[function.entry()].name
        ));
    }
    if terminator.op == Op::Switch
        && let Some(case) = terminator.operands[1..].iter().duplicates().next()
    {
        return Err(format!("this switch has the case {case} twice"));
    }
    Ok(())
}

/// `sources` is sorted, and has one entry for each edge.
fn check_phi(function: &Function, phi: &Inst, sources: &[BlockId]) -> Result<(), String> {
    let entries = phi
        .blocks
        .iter()
        .copied()
        .zip(&phi.operands)
        .ordered_by_key(|(block, _)| *block)
        .collect_vec();
    let name = |block: BlockId| &function[block].name;
    for pair in entries
        .iter()
        .merge_join_by(sources, |(block, _), source| block.cmp(source))
    {
        return Err(match (pair.clone().left(), pair.right()) {
            (Some((block, _)), None) if sources.contains(block) => {
                format!(
                    "this phi has more entries for `%{}` than there are edges from it",
                    name(*block)
                )
            }
            (Some((block, _)), None) => {
                format!(
                    "this phi has an entry for `%{}`, which does not branch here",
                    name(*block)
                )
            }
            (None, Some(block)) => format!(
                "this phi lacks an entry for an edge from `%{}`",
                name(*block)
            ),
            _ => continue,
        });
    }
    match entries
        .iter()
        .tuple_windows()
        .find(|(one, other)| one.0 == other.0 && differ(one.1, other.1))
    {
        Some(((block, _), _)) => Err(format!(
            "this phi has two different values for `%{}`",
            name(*block)
        )),
        None => Ok(()),
    }
}

/// A vector or an aggregate can be spelled in several ways, so two such constants are given the benefit of the doubt.
fn differ(one: &Value, other: &Value) -> bool {
    let is_compound = |value: &Value| {
        value
            .as_const()
            .is_some_and(|constant| !constant.ty.is_vector_element())
    };
    one != other && !(is_compound(one) && is_compound(other))
}
