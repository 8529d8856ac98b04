//! Running the loop: on which data, and which iteration and lane are on show.

mod edits;
mod lit;

use serde::{Deserialize, Serialize};
use vplan_engine::lanes::{Inputs, Iteration, Run, RunRequest, VerdictKind};
use vplan_engine::{Id, Report, Safeguard};

pub use edits::{Refusal, edit};
pub use lit::{Lit, Spread};

use super::{Move, SideName, State};
use crate::same::Same;

/// A loop with more blocks than this is run only when the user asks.
const MAX_BLOCKS_UNASKED: usize = 200;

/// What a link keeps of the run. Links hold these names, so fields are added and never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct LanesView {
    pub inputs: Inputs,
    /// See [`RunRequest::iteration`].
    pub iteration: Option<u32>,
    /// See [`RunRequest::repeat`].
    pub repeat: u32,
    /// Counted across all parts.
    pub lane: Option<u32>,
    /// Left out until the user chooses one.
    pub tab: Option<LanesTab>,
    /// Of an inner loop: see [`RunRequest::round`].
    pub round: Option<u32>,
    /// Left out, it depends on the room that the graph has.
    pub is_closed: Option<bool>,
    /// The values of its variables are shown under each line of the source.
    pub variables: bool,
    /// A lesson is asking which lanes are on.
    #[serde(skip)]
    pub is_withheld: bool,
    /// What was typed last, if it is no value.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LanesTab {
    #[default]
    Memory,
    Values,
    Masks,
    Utilization,
}

/// What goes on by itself, and so is in no link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Idle,
    Playing,
    /// Goes from phase to phase until a missing safeguard shows.
    SeekingFault,
}

#[derive(Clone, Debug)]
pub enum LaneAction {
    Iterate(Move),
    PlayOrPause,
    Round(u32),
    Pick(Option<u32>),
    /// Picks the lane this far from the current one.
    Shift(i32),
    SetInputs(Inputs),
    /// Gives an argument or a cell a value, or with no text takes the value back.
    Edit(String, String),
    ForgetRefusal,
    /// Sets the trip count, or with none leaves it to the engine.
    AimFor(Option<u32>),
    ToggleSafeguard(Safeguard),
    ShowFault,
    Show(LanesTab),
    Close(bool),
    ToggleVariables,
}

impl LanesView {
    pub fn request(&self) -> RunRequest {
        let mut request = RunRequest::default();
        request.inputs = self.inputs.clone();
        request.iteration = self.iteration;
        request.repeat = self.repeat;
        request.round = self.round;
        request.variables = self.variables;
        request
    }

    pub fn wants_run_of(&self, report: &Report) -> bool {
        let is_wanted = |blocks| self.tab.is_some() || blocks <= MAX_BLOCKS_UNASKED;
        !report.is_of_log()
            && !self.is_withheld
            && report
                .frame
                .as_ref()
                .is_some_and(|frame| is_wanted(frame.scalar.blocks.len()))
    }

    /// How many lanes a mask has in this report's step.
    pub fn mask_width(&self, report: &Report) -> usize {
        let (Some(decision), Some(frame), true) =
            (&report.decision, &report.frame, self.wants_run_of(report))
        else {
            return 0;
        };
        let is_unrolled = frame
            .entities
            .iter()
            .any(|(id, it)| matches!(id, Id::Value(_)) && it.part.is_some());
        let vscale = if decision.scalable {
            self.inputs.scale()
        } else {
            1
        };
        (decision.vf * vscale * if is_unrolled { 1 } else { decision.uf }) as usize
    }
}

impl State {
    /// The run on show. While the page is busy, that may be an earlier one.
    pub fn run(&self) -> Option<&Same<Run>> {
        self.main.as_ref()?.run.as_ref()?.as_ref().ok()
    }

    /// The inputs that an edit starts from: the user's, or those that the engine found to show a missing safeguard.
    pub fn inputs(&self) -> &Inputs {
        let own = &self.view.page.lanes.inputs;
        let are_sought = !self.view.options.without.is_empty() && *own == Inputs::default();
        self.run()
            .filter(|_| are_sought)
            .map_or(own, |run| &run.inputs)
    }

    /// The position in [`Run::iterations`] that the user has gone to, whose values may still be on their way.
    pub fn iteration_index(&self) -> Option<usize> {
        let run = self.run()?;
        let lanes = &self.view.page.lanes;
        let position = lanes
            .iteration
            .map_or(run.current, |wanted| run.position(wanted, lanes.repeat));
        (position < run.iterations.len()).then_some(position)
    }

    /// The iteration that a move leads to. `None` at the run's end.
    pub fn iteration_after(&self, movement: Move) -> Option<Iteration> {
        let iterations = &self.run()?.iterations;
        let current = self.iteration_index()?;
        let position = match movement {
            Move::First => 0,
            Move::Previous => current.checked_sub(1)?,
            Move::Next => current + 1,
            Move::Last => iterations.len() - 1,
            Move::To(position) => position,
        };
        iterations.get(position).copied()
    }

    pub(super) fn apply_to_lanes(&mut self, action: LaneAction) {
        match action {
            LaneAction::Iterate(movement) => self.iterate(movement),
            LaneAction::PlayOrPause => self.play_or_pause(),
            LaneAction::Round(round) => self.view.page.lanes.round = Some(round),
            LaneAction::Pick(lane) => self.view.page.lanes.lane = lane,
            LaneAction::Shift(distance) => self.shift_lane(distance),
            LaneAction::SetInputs(inputs) => self.set_inputs(inputs),
            LaneAction::Edit(name, text) => self.edit_input(name, text.trim()),
            LaneAction::ForgetRefusal => self.view.page.lanes.refusal = None,
            LaneAction::AimFor(trip_count) => self.aim_for(trip_count),
            LaneAction::ToggleSafeguard(safeguard) => self.toggle_safeguard(safeguard),
            LaneAction::ShowFault => {
                self.go_to_fault();
                self.apply_to_lanes(LaneAction::Show(LanesTab::Values));
            }
            LaneAction::Show(tab) => {
                (self.view.page.lanes.tab, self.view.page.lanes.is_closed) =
                    (Some(tab), Some(false))
            }
            LaneAction::ToggleVariables => self.view.page.lanes.variables ^= true,
            LaneAction::Close(is_closed) => self.view.page.lanes.is_closed = Some(is_closed),
        }
    }

    fn iterate(&mut self, movement: Move) {
        if let Some(iteration) = self.iteration_after(movement) {
            self.view.page.lanes.iteration = Some(iteration.first);
            self.view.page.lanes.repeat = iteration.repeat;
        }
        if self.iteration_after(Move::Next).is_none() {
            self.activity = Activity::Idle;
        }
    }

    fn play_or_pause(&mut self) {
        let starts = self.activity != Activity::Playing;
        if starts && self.iteration_after(Move::Next).is_none() {
            self.iterate(Move::First);
        }
        let plays = starts && self.iteration_after(Move::Next).is_some();
        self.activity = if plays {
            Activity::Playing
        } else {
            Activity::Idle
        };
    }

    fn shift_lane(&mut self, distance: i32) {
        let Some(lit) = self.main.as_ref().map(|side| &side.highlights.lanes) else {
            return;
        };
        let Some(lanes) = lit.iteration().map(|it| it.lanes.max(1) as i32) else {
            return;
        };
        let to = lit
            .lane
            .map_or(distance.min(0), |lane| lane as i32 + distance);
        self.view.page.lanes.lane = Some(to.rem_euclid(lanes) as u32);
    }

    fn toggle_safeguard(&mut self, safeguard: Safeguard) {
        let mut options = self.view.options.clone();
        let was_removed = options.without.contains(&safeguard);
        options.without.retain(|&other| other != safeguard);
        options.without.extend((!was_removed).then_some(safeguard));
        self.set_options(SideName::Main, options);
        // With no iteration asked for, the engine shows the one that goes wrong.
        self.view.page.lanes.iteration = None;
        self.view.page.lanes.lane = None;
        self.activity = if was_removed {
            Activity::Idle
        } else {
            Activity::SeekingFault
        };
    }

    fn go_to_fault(&mut self) {
        let Some(run) = self.run().cloned() else {
            return;
        };
        self.view.page.lanes.lane = None;
        if let Some(position) = run
            .verdict
            .iteration
            .filter(|&position| position != run.current)
        {
            self.iterate(Move::To(position));
        }
        self.select(run.verdict.id);
    }

    /// A safeguard is left out by some step, which may be a later one than the current. Says whether the view moved.
    pub(super) fn seek_fault(&mut self) -> bool {
        if self.activity != Activity::SeekingFault || !self.is_ready() {
            return false;
        }
        self.activity = Activity::Idle;
        let (Some(run), Some(current), Some(_)) = (
            self.run(),
            self.step_index(),
            self.report().and_then(|report| report.decision.as_ref()),
        ) else {
            return false;
        };
        if matches!(
            run.verdict.kind,
            VerdictKind::Different | VerdictKind::FalseAssumption
        ) {
            self.go_to_fault();
            return true;
        }
        let steps = self.steps();
        let ends_phase = |&index: &usize| {
            steps
                .get(index + 1)
                .is_none_or(|next| next.phase != steps[index].phase)
        };
        let Some(next) = (current + 1..steps.len()).find(ends_phase) else {
            return false;
        };
        self.view.step = Some(steps[next].key());
        self.activity = Activity::SeekingFault;
        true
    }
}
