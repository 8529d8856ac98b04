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

mod apart;
mod edges;
mod layout;
mod lcssa;
mod order;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

pub use self::apart::set_apart;
use self::layout::{NewBlocks, Place};
use super::loops::loops_of;
use super::{Blocker, CanonicalLoop, Loop};
use crate::ir::{
    Block, BlockId, Cfg, DomTree, Function, Inst, InstId, Name, Namer, Op, Span, Type, Value,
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
    let root = nest.root();
    if nest.greatest_depth() - root.depth >= NEST_DEPTH {
        return Err(Blocker::NestTooDeep(function.terminator(root.header)));
    }
    nest.check_edges(function, root)?;
    let mut editor = Editor::new(function, note);
    editor.cut_dead_entries(&nest, root);
    if editor.lay_out_new_blocks() {
        nest = Nest::find(editor.function, header)?;
    }
    editor.add_preheaders_and_latches(&nest);
    if editor.lay_out_new_blocks() {
        nest = Nest::find(editor.function, header)?;
    }
    for depth in (nest.root().depth..=nest.greatest_depth()).rev() {
        // Loops of one depth share no block, so a change to one leaves what `nest` says of the others true.
        for member in nest.inside_out().filter(|member| member.depth == depth) {
            editor.dedicate_exits(&nest.cfg, member);
        }
        if editor.lay_out_new_blocks() {
            nest = Nest::find(editor.function, header)?;
        }
    }
    for member in nest.inside_out() {
        editor.close_ssa(&nest.cfg, &[member])?;
    }
    Ok(order::describe(editor.function, &nest, nest.members[0]))
}

/// Some of a function's loops: as a rule, one and those in it.
struct Nest {
    cfg: Cfg,
    dominators: DomTree,
    /// All of the function's.
    loops: Vec<Loop>,
    /// Indices into `loops`, each after the loop around it.
    members: Vec<usize>,
}

impl Nest {
    fn without_members(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let dominators = DomTree::new(function, &cfg);
        Self {
            loops: loops_of(function, &cfg, &dominators),
            cfg,
            dominators,
            members: Vec::new(),
        }
    }

    fn find(function: &Function, header: BlockId) -> Result<Self, Blocker> {
        let nest = Self::without_members(function);
        let loops = &nest.loops;
        let root = loops
            .iter()
            .find(|candidate| candidate.header == header)
            .ok_or_else(|| Blocker::NotALoop {
                header,
                branch: function.terminator(header),
            })?;
        let inside = blocks_of(root);
        let mut members: Vec<usize> = (0..loops.len())
            .filter(|&index| inside.contains(&loops[index].header))
            .collect();
        members.order_by_key(|&index| loops[index].depth);
        Ok(Self { members, ..nest })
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

    fn check_edges(&self, function: &Function, root: &Loop) -> Result<(), Blocker> {
        let inside = blocks_of(root);
        for &block in root.blocks.iter().chain(self.cfg.predecessors(root.header)) {
            let terminator = function.terminator(block);
            // The edge on which an invoke returns can be split like any other.
            if let Op::Opaque(opaque) = &function[terminator].op
                && (inside.contains(&block) || &*opaque.opcode != "invoke")
            {
                return Err(Blocker::FixedEdges {
                    branch: terminator,
                    is_inside: inside.contains(&block),
                });
            }
        }
        for &block in &root.blocks {
            let closes_cycle =
                |to: BlockId| inside.contains(&to) && self.cfg.rank(to) <= self.cfg.rank(block);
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

/// A set takes no more room than the loop, however large the function is.
fn blocks_of(member: &Loop) -> FxHashSet<BlockId> {
    member.blocks.iter().copied().collect()
}

struct Editor<'a, 'f> {
    function: &'a mut Cow<'f, Function>,
    /// Made when the first name is needed: most loops need none.
    namer: Option<Namer>,
    note: &'a mut dyn FnMut(String),
    new_blocks: NewBlocks,
}

impl<'a, 'f> Editor<'a, 'f> {
    fn new(function: &'a mut Cow<'f, Function>, note: &'a mut dyn FnMut(String)) -> Self {
        Self {
            function,
            namer: None,
            note,
            new_blocks: NewBlocks::default(),
        }
    }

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
        place: Place,
        terminator: Inst,
    ) -> BlockId {
        let name = self.derived_name(Some(self.function[namesake].name.clone()), suffix);
        let insts = vec![self.function.to_mut().insts.push(terminator)];
        let block = self.function.to_mut().blocks.push(Block {
            name,
            insts,
            span: Span::default(),
        });
        self.new_blocks.entry(place).or_default().push(block);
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
