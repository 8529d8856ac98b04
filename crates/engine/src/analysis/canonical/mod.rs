//! Gives a loop, and the loops in it, the one shape that all later steps expect.
//!
//! ```text
//! a   b                 a   b
//!  \ /                   \ /
//! header <-+-+        preheader
//!  |   \   | |   =>       |
//!  c    d -+ |         header <-- backedge <-- c, d
//!  |\--------+            |
//! exit <- e            loopexit -> exit <- e
//! ```

mod edges;
mod lcssa;
mod order;

use std::borrow::Cow;

use cranelift_entity::SecondaryMap;

use super::loops::loops_of;
use super::{Blocker, CanonicalLoop, Loop};
use crate::ir::{
    Block, BlockId, Cfg, DomTree, Function, Inst, InstId, Name, Namer, Op, Span, Type, Value,
    side_table,
};
use crate::limits::NEST_DEPTH;
use crate::order::Order;

/// Ids keep their meaning, and `note` is told of each change. A function that needs none is not copied.
pub fn canonicalize(
    function: &mut Cow<Function>,
    header: BlockId,
    note: &mut dyn FnMut(String),
) -> Result<CanonicalLoop, Blocker> {
    let mut nest = Nest::find(function, header)?;
    nest.check(function)?;
    let mut editor = Editor {
        function,
        namer: None,
        note,
    };
    if editor.cut_dead_entries(&nest) {
        nest = Nest::find(editor.function, header)?;
    }
    if editor.add_preheaders_and_latches(&nest) {
        nest = Nest::find(editor.function, header)?;
    }
    for depth in (nest.root().depth..=nest.greatest_depth()).rev() {
        if editor.dedicate_exits(&nest, depth) {
            nest = Nest::find(editor.function, header)?;
        }
    }
    for member in nest.inside_out() {
        editor.close_ssa(&nest.cfg, member)?;
    }
    Ok(order::describe(editor.function, &nest, nest.members[0]))
}

/// A loop and the loops in it.
struct Nest {
    cfg: Cfg,
    dominators: DomTree,
    /// All of the function's.
    loops: Vec<Loop>,
    /// Indices into `loops`, each after the loop around it.
    members: Vec<usize>,
}

impl Nest {
    fn find(function: &Function, header: BlockId) -> Result<Self, Blocker> {
        let cfg = Cfg::new(function);
        let dominators = DomTree::new(function, &cfg);
        let loops = loops_of(function, &cfg, &dominators);
        let root = loops
            .iter()
            .find(|candidate| candidate.header == header)
            .ok_or_else(|| Blocker::NotALoop {
                header,
                branch: function.terminator(header),
            })?;
        let inside = membership(root);
        let mut members: Vec<usize> = (0..loops.len())
            .filter(|&index| inside[loops[index].header])
            .collect();
        members.order_by_key(|&index| loops[index].depth);
        Ok(Self {
            cfg,
            dominators,
            loops,
            members,
        })
    }

    fn root(&self) -> &Loop {
        &self.loops[self.members[0]]
    }

    fn inside_out(&self) -> impl Iterator<Item = &Loop> {
        self.members.iter().rev().map(|&index| &self.loops[index])
    }

    fn greatest_depth(&self) -> u32 {
        self.inside_out().next().map_or(0, |deepest| deepest.depth)
    }

    fn check(&self, function: &Function) -> Result<(), Blocker> {
        let root = self.root();
        if self.greatest_depth() - root.depth >= NEST_DEPTH {
            return Err(Blocker::NestTooDeep(function.terminator(root.header)));
        }
        let inside = membership(root);
        for &block in root.blocks.iter().chain(self.cfg.predecessors(root.header)) {
            let terminator = function.terminator(block);
            // The edge on which an invoke returns can be split like any other.
            if let Op::Opaque(opaque) = &function[terminator].op
                && (inside[block] || &*opaque.opcode != "invoke")
            {
                return Err(Blocker::FixedEdges {
                    branch: terminator,
                    is_inside: inside[block],
                });
            }
        }
        for &block in &root.blocks {
            let closes_cycle =
                |to: BlockId| inside[to] && self.cfg.rank(to) <= self.cfg.rank(block);
            if function
                .successors(block)
                .iter()
                .any(|&to| closes_cycle(to) && !self.dominators.dominates(to, block))
            {
                return Err(Blocker::Irreducible(function.terminator(block)));
            }
        }
        Ok(())
    }
}

fn membership(member: &Loop) -> SecondaryMap<BlockId, bool> {
    let mut inside = side_table(
        member
            .blocks
            .iter()
            .max()
            .map_or(0, |last| last.as_u32() as usize + 1),
    );
    for &block in &member.blocks {
        inside[block] = true;
    }
    inside
}

struct Editor<'a, 'f> {
    function: &'a mut Cow<'f, Function>,
    /// Made when the first name is needed: most loops need none.
    namer: Option<Namer>,
    note: &'a mut dyn FnMut(String),
}

impl Editor<'_, '_> {
    fn derived_name(&mut self, from: Option<Name>, suffix: &str) -> Name {
        let stem = from
            .filter(Name::is_plain)
            .map_or_else(|| suffix.to_owned(), |name| format!("{name}.{suffix}"));
        self.namer
            .get_or_insert_with(|| Namer::new(self.function))
            .fresh(&stem)
    }

    /// A block named after `namesake`, at this place in the layout.
    fn add_block(
        &mut self,
        namesake: BlockId,
        suffix: &str,
        place: usize,
        terminator: Inst,
    ) -> BlockId {
        let name = self.derived_name(Some(self.function[namesake].name.clone()), suffix);
        let insts = vec![self.function.to_mut().insts.push(terminator)];
        let block = self.function.to_mut().blocks.push(Block {
            name,
            insts,
            span: Span::default(),
        });
        self.function.to_mut().layout.insert(place, block);
        block
    }

    /// A phi with the type of `namesake`, and named after it.
    fn add_phi(
        &mut self,
        block: BlockId,
        namesake: InstId,
        suffix: &str,
        incoming: Vec<(Value, BlockId)>,
    ) -> InstId {
        let name = Some(self.derived_name(self.function[namesake].name.clone(), suffix));
        let ty: Type = self.function[namesake].ty.clone();
        let (operands, blocks): (Vec<_>, _) = incoming.into_iter().unzip();
        let phi = self.function.to_mut().insts.push(Inst {
            name,
            blocks,
            ..Inst::new(Op::Phi, ty, operands)
        });
        let place = self.function.phis(block).count();
        self.function.to_mut()[block].insts.insert(place, phi);
        phi
    }
}
