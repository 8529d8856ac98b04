use std::rc::Rc;

use vplan_engine::{Id, Options, Report};

use super::code::{ClangAction, CodeAction};
use super::lanes::LaneAction;
use super::lessons::LessonAction;
use super::llvm::Finding;
use super::remedies::RemedyAction;
use super::{
    Draft, GraphKind, Mode, Move, Notice, Preferences, Query, Rival, Room, SideName, View, Walk,
};
use crate::question::Chapter;
use crate::same::Same;

/// All that can happen to the state.
#[derive(Clone, Debug)]
pub enum Action {
    /// The address has this fragment: the page was loaded, or the user went back or followed a link.
    Arrive(String),
    /// Opens the view as soon as its files have been fetched.
    Open(Rc<View>),
    OpenDraft(Draft),
    /// Whether a text for the editor is on its way: one of the user's files, or a plan's.
    Reading(bool),
    OpenFile(String),
    /// The editor has this text now.
    Edit(String),
    /// The same, but the text has taken the place of most of the earlier one, which is therefore kept apart.
    Replace(String),
    /// Opens the file of the plan that the query asked for in the editor.
    EditPlan(Query, String),
    Code(CodeAction),
    Clang(ClangAction),
    Remedy(RemedyAction),
    Lesson(LessonAction),
    PickLoop {
        function: String,
        header: Option<String>,
    },
    SetOptions(SideName, Options),
    Compare(bool),
    CompareWith(Option<Rival>),
    AskLlvm(bool),

    Step(Move),
    Select(SideName, Id),
    /// Turns the text panes and the selection to this side of a comparison.
    Inspect(SideName),
    /// Selects what is on this line of the IR.
    SelectLine(u32),
    Deselect,
    Walk(Walk),
    Search(String),
    Lanes(LaneAction),

    SetNotation(vplan_engine::Notation),
    ShowGraph(GraphKind),
    ShowDivergence,
    ShowPane(&'static str),
    ShowAllUses(bool),
    ShowIdleSteps(bool),
    ShowSource(bool),
    ShowHelp(bool),
    ShowHandout(Option<Same<Vec<Chapter>>>),
    ToggleRegion(SideName, Id),
    SetMode(Mode),
    SetPreferences(Preferences),
    Resize(Room),
    Exporting(bool),

    Notify(Notice),
    Dismiss(Notice),
    /// Forgets what has failed, so that it is tried again.
    Retry,
    DraftsSaved(Rc<[Draft]>),
    Fetched(String, Result<Rc<str>, String>),
    Explored(Query, Result<Same<Report>, String>),
    /// What of LLVM's is on show beside our graph.
    LlvmDrawn(Option<Finding>),
}

impl Action {
    /// Whether the user tries something new with it, so that what went wrong before is past.
    pub fn is_an_attempt(&self) -> bool {
        matches!(
            self,
            Self::Arrive(_)
                | Self::Open(_)
                | Self::OpenDraft(_)
                | Self::Reading(true)
                | Self::Edit(_)
                | Self::Replace(_)
                | Self::Code(CodeAction::SetLanguage(_) | CodeAction::SetFlags(_))
                | Self::PickLoop { .. }
                | Self::SetOptions(..)
                | Self::Compare(_)
                | Self::CompareWith(_)
                | Self::AskLlvm(_)
                | Self::Step(_)
                | Self::Lesson(LessonAction::Turn(_))
                | Self::Lanes(LaneAction::SetInputs(_) | LaneAction::Edit(..))
                | Self::Notify(Notice::Problem(_) | Notice::Done(_))
        )
    }

    /// Whether the user has asked for it, as against the work that goes on behind a page that is ready.
    pub fn is_the_users(&self) -> bool {
        !matches!(
            self,
            Self::Clang(ClangAction::Started | ClangAction::Loaded(_) | ClangAction::Finished(..))
                | Self::Lesson(LessonAction::Ran(..))
                | Self::Remedy(RemedyAction::Proposed(..) | RemedyAction::Judged(..))
                | Self::LlvmDrawn(_)
                | Self::Dismiss(_)
                | Self::DraftsSaved(_)
                | Self::Fetched(..)
                | Self::Explored(..)
        )
    }
}
