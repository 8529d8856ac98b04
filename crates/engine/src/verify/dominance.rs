//! Each value is computed before it is used, on every path.

use super::Invalid;
use crate::ir::{BlockId, Cfg, DomTree, Function, InstId, side_table};

pub fn check(function: &Function, cfg: &Cfg) -> Result<(), Invalid> {
    let dominators = DomTree::new(function, cfg);
    let mut positions = side_table::<InstId, Option<usize>>(function.insts.len());
    for &block in &function.layout {
        for (position, &inst) in function[block].insts.iter().enumerate() {
            positions[inst] = Some(position);
        }
    }
    let is_available =
        |definition: InstId, block: BlockId, before: usize| match positions[definition] {
            None => false,
            Some(position) if cfg.block_of(definition) == block => {
                position < before || !cfg.is_reachable(block)
            }
            Some(_) => dominators.dominates(cfg.block_of(definition), block),
        };
    for &block in &function.layout {
        for (position, &user) in function[block].insts.iter().enumerate() {
            let user = &function[user];
            for (index, operand) in user.operands.iter().enumerate() {
                // A phi uses its operand at the end of the block that it comes from.
                let (block, before) = if user.is_phi() {
                    (user.blocks[index], usize::MAX)
                } else {
                    (block, position)
                };
                if operand
                    .as_inst()
                    .is_some_and(|definition| !is_available(definition, block, before))
                {
                    let name = function.operand(operand);
                    let fault = format!(
                        "the definition of `{name}` does not dominate this use: some path gets here without it"
                    );
                    return Err(Invalid::at(function, user, fault));
                }
            }
        }
    }
    Ok(())
}
