//! The rule `mask-notes`.

use super::{Rule, Verdict, Verifier};
use crate::ir::Type;
use crate::vplan::{BlockId, Milestone, ValueId};

impl Verifier<'_> {
    pub fn mask_notes(&self) -> Verdict {
        let plan = self.plan;
        let notes = &plan.masks;
        let of_blocks = notes.block_in.iter().map(|(&block, &mask)| (block, mask));
        let of_edges = notes.edge.iter().map(|(&(from, _), &mask)| (from, mask));
        // The header mask is gone at once where it is left out on purpose.
        let of_header = plan.header_mask().map(|mask| (plan.header, Some(mask)));
        for (block, mask) in of_blocks.chain(of_edges).chain(of_header) {
            self.note(block, mask)?;
        }
        if let Some(mask) = plan
            .header_mask()
            .filter(|_| !self.has_reached(Milestone::TailControl))
        {
            let is_computed = plan
                .block_of(mask)
                .is_some_and(|home| self.is_in_loop(home))
                && !plan[mask].is_phi();
            Rule::MaskNotes.require(
                is_computed,
                plan.header,
                "has a header mask that the loop does not compute",
            )?;
        }
        if self.has_reached(Milestone::SimpleMasks) {
            return Ok(());
        }
        for &(from, to) in notes.edge.keys() {
            let is_edge =
                self.has_reached(Milestone::Linear) || plan[from].successors.contains(&to);
            let is_inside = self.is_in_loop(from) && self.is_in_loop(to) && from != plan.latch;
            Rule::MaskNotes.require(
                is_edge && is_inside,
                from,
                "has a mask for what is no edge of the loop's body",
            )?;
        }
        plan.loop_blocks()
            .into_iter()
            .try_for_each(|block| self.has_notes(block))
    }

    fn note(&self, block: BlockId, mask: Option<ValueId>) -> Verdict {
        let require = |holds, fault: &str| Rule::MaskNotes.require(holds, block, fault);
        require(
            self.has_reached(Milestone::Tail),
            "has a mask before any are made",
        )?;
        match mask.map(|mask| self.plan.current(mask)) {
            None => Ok(()),
            Some(None) => require(
                self.has_reached(Milestone::SimpleMasks),
                "has a mask that is gone",
            ),
            Some(Some(mask)) => {
                require(self.plan[mask].ty == Type::BOOL, "has a mask that is no i1")
            }
        }
    }

    fn has_notes(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        let require = |holds, fault: &str| Rule::MaskNotes.require(holds, block, fault);
        if let Some(header) = plan.inner_header(block) {
            require(
                plan.masks.edge.get(&(block, header)) != Some(&None),
                "needs a condition on its backedge",
            )?;
        }
        if !self.has_reached(Milestone::Masks) {
            return Ok(());
        }
        require(plan.masks.block_in.contains_key(&block), "has no mask")?;
        let has_old_edges = !self.has_reached(Milestone::Linear) && block != plan.latch;
        let is_noted = |&to: &BlockId| plan.masks.edge.contains_key(&(block, to));
        require(
            !has_old_edges || plan[block].successors.iter().all(is_noted),
            "has an edge without a mask",
        )
    }
}
