//! Sets a view as a page of a lesson asks.

use vplan_lesson::{Drawn, Scene};

use crate::state::lanes::LanesTab;
use crate::state::{GraphKind, SideName, View};

impl View {
    /// All but the selection, whose name has an id only once the engine has reported.
    pub(super) fn stage(&mut self, scene: &Scene) {
        let was_comparing = self.comparison.is_some();
        self.take_options(scene);
        self.function = scene.function.clone();
        self.header = scene.header.clone();
        self.step = scene.step.clone();
        self.notation = Some(scene.notation);
        self.selection = None;

        if was_comparing != self.comparison.is_some() {
            self.make_room();
        }
        let page = &mut self.page;
        page.collapsed.clear();
        page.side = SideName::Main;
        page.pane = scene.pane.clone();
        page.all_uses = scene.all_uses;
        page.c_line = None;
        page.lanes.lane = None;
        page.divergence = scene.drawn == Drawn::Divergence;
        page.graph = match scene.drawn {
            Drawn::Scalar => GraphKind::Scalar,
            Drawn::Plan | Drawn::Divergence => GraphKind::Plan,
            Drawn::Emitted => GraphKind::Output,
        };
        page.lanes.is_closed.take_if(|_| scene.lanes.is_some());
        page.lanes.tab = scene.lanes.map(|tab| match tab {
            vplan_lesson::LanesTab::Memory => LanesTab::Memory,
            vplan_lesson::LanesTab::Values => LanesTab::Values,
            vplan_lesson::LanesTab::Masks => LanesTab::Masks,
            vplan_lesson::LanesTab::Utilization => LanesTab::Utilization,
        });
    }

    /// The options and the data alone.
    pub(super) fn take_options(&mut self, scene: &Scene) {
        let run = scene.run();
        self.options = scene.options.clone();
        self.comparison = scene.comparison();
        self.page.rival = None;
        let lanes = &mut self.page.lanes;
        lanes.inputs = run.inputs;
        lanes.iteration = run.iteration;
        lanes.round = run.round;
        lanes.repeat = run.repeat;
    }

    /// Whether staging `scene` afresh gives this view, if its selection is set aside.
    pub(super) fn shows(&self, scene: &Scene) -> bool {
        let mut staged = self.clone();
        staged.stage(&Scene::default());
        staged.stage(scene);
        staged.selection = self.selection.clone();
        staged == *self
    }

    pub(super) fn has_options_of(&self, scene: &Scene) -> bool {
        let mut staged = self.clone();
        staged.take_options(scene);
        staged == *self
    }
}
