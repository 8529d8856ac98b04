//! Reroutes edges through new blocks.

use std::mem::take;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Editor, Nest, Place, blocks_of};
use crate::analysis::Loop;
use crate::ir::{BlockId, Cfg, Inst, InstId, Op, Type, Value};

impl Editor<'_, '_> {
    /// Unreachable code may branch into the middle of a loop.
    pub(super) fn cut_dead_entries(&mut self, nest: &Nest, member: &Loop) {
        for &block in &member.blocks {
            let dead: FxHashSet<_> = nest
                .cfg
                .predecessors(block)
                .iter()
                .copied()
                .filter(|&from| !nest.cfg.is_reachable(from))
                .collect();
            if dead.is_empty() {
                continue;
            }
            let sink = self.add_block(
                block,
                "dead",
                Place::End,
                Inst::new(Op::Unreachable, Type::Void, []),
            );
            self.redirect(&dead, block, sink);
            for phi in self.function.phis(block).collect_vec() {
                self.take_incoming(phi, &dead);
            }
            (self.note)(format!(
                "Unreachable code no longer branches to %{}.",
                self.function[block].name
            ));
        }
    }

    pub(super) fn add_preheaders_and_latches(&mut self, nest: &Nest) {
        for header in nest.inside_out().map(|member| member.header) {
            let (latches, entries): (Vec<_>, Vec<_>) = nest
                .cfg
                .predecessors(header)
                .iter()
                .partition(|&&from| nest.dominators.dominates(header, from));
            if !matches!(entries[..], [only] if self.function[self.function.terminator(only)].op == Op::Br)
            {
                let preheader =
                    self.funnel(&entries, header, "preheader", "ph", Place::Before(header));
                let name = &self.function[preheader].name;
                (self.note)(format!(
                    "Added the preheader %{name}, for code that runs once before the loop."
                ));
            }
            if let [_, .., last] = latches[..] {
                let latch = self.funnel(&latches, header, "backedge", "be", Place::After(last));
                self.move_loop_metadata(&latches, latch);
                let name = &self.function[latch].name;
                (self.note)(format!(
                    "Joined {} backedges in the one latch %{name}.",
                    latches.len()
                ));
            }
        }
    }

    pub(super) fn dedicate_exits(&mut self, cfg: &Cfg, member: &Loop) {
        let inside = blocks_of(member);
        let edges = member.blocks.iter().flat_map(|&from| {
            let targets = self.function.successors(from).iter();
            targets.map(move |&to| (to, from))
        });
        let mut exits = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for (exit, from) in edges.filter(|&(to, _)| !inside.contains(&to)) {
            exits.entry(exit).or_default().push(from);
        }
        for (exit, exiting) in exits {
            if cfg
                .predecessors(exit)
                .iter()
                .any(|&from| !inside.contains(&from))
            {
                let dedicated = self.funnel(&exiting, exit, "loopexit", "ph", Place::Before(exit));
                let name = &self.function[dedicated].name;
                (self.note)(format!(
                    "Added the exit block %{name}, which only the loop reaches."
                ));
            }
        }
    }

    /// Leads the edges from `sources` to `target` through a new block.
    fn funnel(
        &mut self,
        sources: &[BlockId],
        target: BlockId,
        suffix: &str,
        phi_suffix: &str,
        at: Place,
    ) -> BlockId {
        let sources: FxHashSet<_> = sources.iter().copied().collect();
        let funnel = self.add_block(target, suffix, at, Inst::branch(target));
        self.redirect(&sources, target, funnel);
        for phi in self.function.phis(target).collect_vec() {
            let incoming = self.take_incoming(phi, &sources);
            let merged = match incoming.iter().map(|(value, _)| value).all_equal_value() {
                Ok(value) => value.clone(),
                Err(_) => Value::Inst(self.add_phi(funnel, phi, phi_suffix, incoming)),
            };
            self.function.to_mut()[phi].operands.push(merged);
            self.function.to_mut()[phi].blocks.push(funnel);
        }
        funnel
    }

    fn redirect(&mut self, sources: &FxHashSet<BlockId>, old: BlockId, new: BlockId) {
        for &source in sources {
            let terminator = self.function.terminator(source);
            self.function.to_mut()[terminator]
                .blocks
                .iter_mut()
                .filter(|to| **to == old)
                .for_each(|to| *to = new);
        }
    }

    fn take_incoming(
        &mut self,
        phi: InstId,
        sources: &FxHashSet<BlockId>,
    ) -> Vec<(Value, BlockId)> {
        let phi = &mut self.function.to_mut()[phi];
        let incoming = take(&mut phi.operands)
            .into_iter()
            .zip(take(&mut phi.blocks));
        let (taken, kept): (Vec<_>, Vec<_>) =
            incoming.partition(|(_, from)| sources.contains(from));
        (phi.operands, phi.blocks) = kept.into_iter().unzip();
        taken
    }

    fn move_loop_metadata(&mut self, old_latches: &[BlockId], latch: BlockId) {
        let mut moved = Vec::new();
        for &old in old_latches {
            let terminator = self.function.terminator(old);
            moved.extend(
                self.function.to_mut()[terminator]
                    .attachments
                    .extract_if(.., |found| &*found.kind == "llvm.loop"),
            );
        }
        let terminator = self.function.terminator(latch);
        self.function.to_mut()[terminator]
            .attachments
            .extend(moved.into_iter().next());
    }
}
