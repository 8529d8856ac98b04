//! Editing a plan. Its file takes the place of the IR, as an edit of the IR would, and brings its own options.

use vplan_engine::is_plan_file;

use super::{Query, SideName, State};

impl State {
    /// Whether the source is a plan file, be it one with mistakes.
    pub fn is_plan_file(&self) -> bool {
        self.ir.as_deref().is_some_and(is_plan_file)
    }

    /// What to ask for the file of the plan on show, if there is one.
    pub fn plan_query(&self, side: SideName) -> Option<&Query> {
        let side = self.current_side(side)?;
        let is_ours = !self.view.page.ir_is_stale && !side.report.is_of_log();
        (is_ours && side.frame()?.plan.is_some()).then_some(&side.query)
    }

    /// The plan on show can be opened in the editor, and is not there already.
    pub fn can_edit_plan(&self) -> bool {
        let is_in_editor = self.is_plan_file() && self.step_index() == Some(0);
        !is_in_editor && self.plan_query(SideName::Main).is_some()
    }

    /// `file` is the answer to `query`. It is dropped if the user has gone on to another source since.
    pub(super) fn edit_plan(&mut self, query: &Query, file: &str) {
        if !query.has_timeline_of(&self.query(SideName::Main, None)) {
            return;
        }
        self.begin_source();
        self.forget_ids();
        self.edit_ir(file);
        // There is nothing to keep a draft of yet.
        self.is_edited = false;
        self.counts.visits += 1;
        self.view.step = None;
        // The graph is to read as the file does.
        self.view.notation = None;
        self.view.page.hide_source = false;
    }

    /// What would plan the loop again with other options has no hold on a plan file.
    pub(super) fn keep_plan_file_alone(&mut self) {
        if !self.is_plan_file() {
            return;
        }
        self.view.comparison = None;
        self.view.page.llvm = None;
        if self.shows_lab() {
            self.view.page.pane = None;
        }
    }

    /// Makes the file's options those of the view. Says whether that changed them.
    pub(super) fn adopt_plan_options(&mut self) -> bool {
        let file = self
            .current_side(SideName::Main)
            .and_then(|side| side.report.plan_file.as_ref());
        let Some(file) = file.filter(|file| file.options != self.view.options) else {
            return false;
        };
        self.view.options = file.options.clone();
        true
    }
}

#[cfg(test)]
mod tests {
    use vplan_engine::lanes::VerdictKind;
    use vplan_engine::{Exploration, TargetName};

    use super::*;
    use crate::state::code::{CodeAction, Language};
    use crate::state::tests::{act, open};
    use crate::state::{Action, Move};

    fn edit_plan(state: &mut State) -> String {
        let query = state.plan_query(SideName::Main).unwrap().clone();
        let request = query.request();
        let file = Exploration::new(&request)
            .plan_file(request.step.as_deref())
            .unwrap();
        act(state, Action::EditPlan(query, file.clone()));
        file
    }

    #[test]
    fn the_plan_takes_the_place_of_the_ir_until_the_user_goes_back_to_the_c() {
        let mut state = open("", &[]);
        let ir = state.ir.clone();
        act(&mut state, Action::Step(Move::Last));
        act(&mut state, Action::Compare(true));
        let entries = state.counts.entries;
        edit_plan(&mut state);
        assert!(state.is_plan_file() && state.shown_code().is_none() && state.other.is_none());
        assert_eq!(state.counts.entries, entries + 1);
        assert_eq!(state.step_index(), Some(0));
        assert_eq!(state.notation(), vplan_engine::Notation::Llvm);
        assert_eq!(state.run().unwrap().verdict.kind, VerdictKind::Same);

        act(
            &mut state,
            Action::Code(CodeAction::SetLanguage(Language::C)),
        );
        assert_eq!(state.ir, ir);
    }

    #[test]
    fn the_view_has_the_options_of_the_file() {
        let mut state = open("", &[]);
        let file = edit_plan(&mut state);
        let line = file
            .lines()
            .find(|line| line.starts_with("options:"))
            .unwrap();
        act(
            &mut state,
            Action::Edit(file.replace(line, "options: --target avx512")),
        );
        assert_eq!(state.view.options.target, TargetName::Avx512);
    }

    #[test]
    fn a_file_that_comes_after_the_source_has_changed_is_dropped() {
        let mut state = open("", &[]);
        let query = state.plan_query(SideName::Main).unwrap().clone();
        let edited = format!("{}; mine", state.ir.as_deref().unwrap());
        act(&mut state, Action::Edit(edited.clone()));
        act(
            &mut state,
            Action::EditPlan(query, "vplan-plan 1".to_owned()),
        );
        assert_eq!(state.ir.as_deref(), Some(edited.as_str()));
    }
}
