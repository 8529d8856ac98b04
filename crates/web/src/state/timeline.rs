//! Where the view is in the timeline, and where it can go.

use std::collections::BTreeSet;

use vplan_engine::data::Step;
use vplan_engine::{Report, Request};

use super::{Change, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    First,
    Previous,
    Next,
    Last,
    To(usize),
}

/// The step that a report's frame is of.
pub fn current(report: &Report) -> Option<&Step> {
    report.timeline.get(report.frame.as_ref()?.index)
}

/// The entry with this key. Other options give other sub-steps, so failing that it is the end of the same step.
pub fn position(steps: &[Step], key: &str) -> Option<usize> {
    let (name, sub_step) = key
        .split_once('/')
        .map_or((key, None), |(name, sub_step)| (name, Some(sub_step)));
    let is_exact = |step: &Step| {
        step.name == name && step.sub_step.as_ref().map(|sub| sub.name.as_str()) == sub_step
    };
    match key {
        _ if steps.is_empty() => None,
        Request::FIRST => Some(0),
        Request::LAST => Some(steps.len() - 1),
        _ => steps
            .iter()
            .position(is_exact)
            .or_else(|| steps.iter().rposition(|step| step.name == name)),
    }
}

impl State {
    pub fn steps(&self) -> &[Step] {
        self.report().map_or(&[], |report| &report.timeline)
    }

    /// The step that the user has gone to, whose frame may still be on its way.
    pub fn step_index(&self) -> Option<usize> {
        let chosen = self
            .view
            .step
            .as_deref()
            .and_then(|key| position(self.steps(), key));
        chosen.or(self.frame().map(|frame| frame.index))
    }

    /// The entries of the timeline that are not folded away.
    pub fn unfolded_steps(&self) -> Vec<usize> {
        let steps = self.steps();
        let current = self.step_index();
        let compared = self
            .other
            .as_ref()
            .map_or(&[][..], |side| &side.report.timeline);
        let changed: BTreeSet<_> = compared
            .iter()
            .filter(|step| step.changed)
            .map(|step| &step.name)
            .collect();
        let is_shown = |&index: &usize| {
            let step = &steps[index];
            let is_fixed = index == 0 || index + 1 == steps.len() || Some(index) == current;
            step.changed || is_fixed || self.view.page.idle_steps || changed.contains(&step.name)
        };
        (0..steps.len()).filter(is_shown).collect()
    }

    /// The key of the step that a move leads to. `None` at the timeline's end.
    pub fn destination(&self, movement: Move) -> Option<String> {
        let current = self.step_index()?;
        let index = match movement {
            Move::First => 0,
            Move::Previous => self
                .unfolded_steps()
                .into_iter()
                .rfind(|&index| index < current)?,
            Move::Next => self
                .unfolded_steps()
                .into_iter()
                .find(|&index| index > current)?,
            Move::Last => self.steps().len().checked_sub(1)?,
            Move::To(index) => index,
        };
        self.steps()
            .get(index)
            .filter(|_| index != current)
            .map(Step::key)
    }

    pub(super) fn step(&mut self, movement: Move) {
        // The ends are named as such, so that the view stays there when the loop or the options change.
        let key = match movement {
            Move::First => Some(Request::FIRST.to_owned()),
            Move::Last => Some(Request::LAST.to_owned()),
            _ => self.destination(movement),
        };
        if key.is_some() && key != self.view.step {
            self.view.step = key;
            self.note(Change::Step);
        }
    }
}
