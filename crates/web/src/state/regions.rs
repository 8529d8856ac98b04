//! Collapsing regions. The view holds their keys, so both sides of a comparison collapse the same one.

use vplan_engine::Id;
use vplan_engine::data::{Block, Reference};

use super::{Side, SideName, State};

impl State {
    /// The selected region, or the innermost one around the selection.
    pub fn selected_region(&self) -> Option<Id> {
        let highlights = &self.inspected()?.highlights;
        let has_selection = |block: &&Block| {
            let mut ids = block
                .lines
                .iter()
                .filter_map(|line| line.id)
                .chain([block.id]);
            ids.any(|id| highlights.related.contains(&id))
        };
        let region = self.selected().filter(|id| matches!(id, Id::Region(_)));
        region.or_else(|| {
            self.inspected_graph()?
                .blocks
                .iter()
                .find(has_selection)?
                .region
        })
    }

    pub(super) fn toggle_region(&mut self, side: SideName, region: Id) {
        let Some(frame) = self.side(side).and_then(Side::frame) else {
            return;
        };
        let region = frame.reference(region);
        if !self.view.page.collapsed.remove(&region) {
            self.view.page.collapsed.insert(region);
        }
    }

    /// Turns the ids that a link of the first release has brought into keys.
    pub(super) fn name_collapsed_regions(&mut self) {
        let collapsed = &self.view.page.collapsed;
        if !collapsed
            .iter()
            .any(|region| matches!(region, Reference::Id(_)))
        {
            return;
        }
        let Some(frame) = self.current_side(SideName::Main).and_then(Side::frame) else {
            return;
        };
        let named = |region: &Reference| {
            frame
                .resolve(region)
                .map_or_else(|| region.clone(), |id| frame.reference(id))
        };
        self.view.page.collapsed = collapsed.iter().map(named).collect();
    }
}
