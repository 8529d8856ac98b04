//! One state, one `Action` enum, one reducer. Nothing here touches the browser.
//!
//! The state starts no work. It says what it lacks (`wanted_files`, `wanted_report`), `browser/`
//! gets that, and the answer comes back as an action.

mod action;
mod cache;
pub mod code;
pub mod compare;
pub mod compiler_explorer;
pub mod documents;
mod drafts;
mod following;
mod highlights;
pub mod lab;
pub mod lanes;
pub mod lessons;
pub mod llvm;
mod notation;
mod notice;
mod plan_file;
mod preferences;
mod regions;
pub mod remedies;
mod rival;
mod room;
mod selection;
#[cfg(test)]
mod selection_tests;
mod sources;
#[cfg(test)]
mod tests;
pub mod timeline;
mod view;
mod walk;
mod work;

use std::rc::Rc;

use vplan_engine::{Frame, Options, Report};
use vplan_permalink::Source;

pub use action::Action;
pub use drafts::Draft;
pub use highlights::Highlights;
pub use notice::Notice;
pub use preferences::{Preferences, Split, Theme};
pub use rival::Rival;
pub use room::Room;
pub use sources::Example;
pub use timeline::Move;
pub use view::{GraphKind, Mode, View};
pub use walk::Walk;
pub use work::{Query, Side, SideName};

use crate::question::Chapter;
use crate::same::Same;

#[derive(Clone)]
pub struct State {
    pub view: View,
    /// The IR of `view.source`. `None` until the first view has been opened.
    pub ir: Option<Rc<str>>,
    /// The C or C++ that the IR is made from.
    pub code: Option<code::Code>,
    pub clang: code::Clang,
    pub lessons: lessons::Lessons,
    /// What is on show. While the page is busy, that is what an earlier view asked for.
    pub main: Option<Side>,
    pub other: Option<Side>,
    pub examples: Rc<[Example]>,
    pub drafts: Rc<[Draft]>,
    pub preferences: Preferences,
    pub notices: Vec<Notice>,
    pub search: String,
    pub shows_help: bool,
    pub handout: Option<Same<Vec<Chapter>>>,
    pub room: Room,
    /// A picture of the graph is being saved.
    pub is_exporting: bool,
    pub counts: Counts,
    /// The user has written or changed this source, so it is worth a draft.
    pub is_edited: bool,
    pub activity: lanes::Activity,

    opening: Option<sources::Opening>,
    is_reading: bool,
    files: sources::Files,
    /// What the IR is clang's output for. While the user types, that is an earlier version of `code`.
    compiled_code: Option<Rc<vplan_engine::data::Code>>,
    shelved: Option<code::Shelved>,
    following: following::Following,
    llvm_drawn: Option<llvm::Finding>,
    work: work::Work,
    selected: selection::Selected,
    remedies: remedies::Remedies,
    last_change: Change,
}

/// The browser's history and storage follow these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Entries for Back and Forward.
    pub entries: u32,
    /// Sources that were opened.
    pub visits: u32,
    /// Sources that were opened, or took another's place in the editor. Each has a draft of its own.
    pub sources: u32,
}

/// A run of edits or of steps is one entry of the history.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Jump,
    Edit,
    Step,
}

impl State {
    pub fn new(preferences: Preferences, drafts: Rc<[Draft]>) -> Self {
        Self {
            view: View::new(Source::Llvm(String::new())),
            ir: None,
            code: None,
            clang: code::Clang::default(),
            lessons: lessons::Lessons::default(),
            main: None,
            other: None,
            examples: Rc::default(),
            drafts,
            preferences,
            notices: Vec::new(),
            search: String::new(),
            shows_help: false,
            handout: None,
            room: Room::default(),
            is_exporting: false,
            counts: Counts::default(),
            is_edited: false,
            activity: lanes::Activity::Idle,
            opening: None,
            is_reading: false,
            files: sources::Files::default(),
            compiled_code: None,
            shelved: None,
            following: following::Following::default(),
            llvm_drawn: None,
            work: work::Work::default(),
            selected: selection::Selected::default(),
            remedies: remedies::Remedies::default(),
            last_change: Change::Jump,
        }
    }

    pub fn apply(&mut self, action: Action) {
        if action.is_an_attempt() {
            self.forget_problems();
        }
        let editor_before = self.editor_shows();
        match action {
            Action::Arrive(fragment) => self.arrive(&fragment),
            Action::Open(view) => self.open(Rc::unwrap_or_clone(view)),
            Action::OpenDraft(draft) => self.open_draft(&draft),
            Action::Reading(is_on) => self.is_reading = is_on,
            Action::OpenFile(text) => self.open_file(text),
            Action::Edit(text) => self.edit(text),
            Action::Replace(text) => self.replace(text),
            Action::EditPlan(query, file) => self.edit_plan(&query, &file),
            Action::Code(action) => self.apply_to_code(action),
            Action::Clang(action) => self.clang.apply(action),
            Action::Remedy(action) => self.apply_to_remedies(action),
            Action::Lesson(action) => self.apply_to_lesson(action),
            Action::PickLoop { function, header } => self.pick_loop(function, header),
            Action::SetOptions(side, options) => self.set_options(side, options),
            Action::Compare(is_on) => self.compare(is_on),
            Action::CompareWith(rival) => self.compare_with(rival),
            Action::AskLlvm(is_on) => self.ask_llvm(is_on),

            Action::Step(movement) => self.step(movement),
            Action::Select(side, id) => self.select_in(side, Some(id)),
            Action::Inspect(side) => self.view.page.side = side,
            Action::SelectLine(line) => self.select_line(line),
            Action::Deselect => {
                self.select(None);
                self.view.page.lanes.lane = None;
            }
            Action::Walk(walk) => self.walk(walk),
            Action::Search(text) => self.search = text,
            Action::Lanes(action) => self.apply_to_lanes(action),

            Action::SetNotation(notation) => self.set_notation(notation),
            Action::ShowGraph(kind) => {
                self.view.page.graph = kind;
                self.view.page.divergence = false;
            }
            Action::ShowDivergence => self.view.page.divergence = true,
            Action::ShowPane(name) => self.view.page.pane = Some(name.to_owned()),
            Action::ShowAllUses(is_on) => self.view.page.all_uses = is_on,
            Action::ShowIdleSteps(is_on) => self.view.page.idle_steps = is_on,
            Action::ShowSource(is_on) => self.view.page.hide_source = !is_on,
            Action::ShowHelp(is_on) => self.shows_help = is_on,
            Action::ShowHandout(chapters) => self.handout = chapters,
            Action::ToggleRegion(side, region) => self.toggle_region(side, region),
            Action::SetMode(mode) => self.set_mode(mode),
            Action::SetPreferences(preferences) => self.preferences = preferences,
            Action::Resize(room) => self.room = room,
            Action::Exporting(is_on) => self.is_exporting = is_on,

            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(notice) => self.notices.retain(|other| *other != notice),
            Action::Retry => self.work.forget_failures(),
            Action::DraftsSaved(drafts) => {
                self.drafts = drafts;
                self.forget_unsaved();
            }
            Action::Fetched(path, text) => self.receive_file(path, text),
            Action::Explored(query, report) => self.receive_report(query, report),
            Action::LlvmDrawn(finding) => self.llvm_drawn = finding,
        }
        self.finish_opening();
        self.adopt_compilation();
        self.keep_llvm_comparable();
        self.follow_lesson();
        self.keep_plan_file_alone();
        self.settle_notation(editor_before);
        self.show_what_is_known();
        while self.adopt_plan_options()
            || self.follow_selection()
            || self.select_for_lesson()
            || self.seek_fault()
        {
            self.show_what_is_known();
        }
        self.name_collapsed_regions();
        self.highlight();
    }

    pub fn report(&self) -> Option<&Same<Report>> {
        self.main.as_ref().map(|side| &side.report)
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.report()?.frame.as_ref()
    }

    /// Whether the page shows the current view, and not an earlier one.
    pub fn is_ready(&self) -> bool {
        let is_compiled = self.wanted_job().is_none()
            && self.finding().is_none_or(|it| Some(it) == self.llvm_drawn);
        !self.is_opening()
            && !self.is_reading
            && self.work.is_done()
            && is_compiled
            && self.wanted_lesson_run().is_none()
    }

    fn note(&mut self, change: Change) {
        if change == Change::Jump || change != self.last_change {
            self.counts.entries += 1;
        }
        self.last_change = change;
    }

    /// What follows is not a change to the source that was there, whose draft and entry of the history stay.
    fn begin_source(&mut self) {
        self.counts.sources += 1;
        self.is_edited = false;
        self.last_change = Change::Jump;
        self.forget_unsaved();
    }

    fn pick_loop(&mut self, function: String, header: Option<String>) {
        self.view.function = Some(function);
        self.view.header = header;
        self.following.forget();
        self.forget_ids();
        self.note(Change::Jump);
    }

    fn set_options(&mut self, side: SideName, options: Options) {
        match side {
            SideName::Main => self.view.options = options,
            SideName::Other => self.view.comparison = Some(options),
        }
        self.note(Change::Jump);
    }

    fn compare(&mut self, is_on: bool) {
        self.view.comparison = is_on.then(|| compare::contrast(&self.view.options));
        self.view.page.rival = None;
        self.view.make_room();
        self.view.page.pane = None;
        self.view.page.side = SideName::Main;
        self.note(Change::Jump);
    }

    fn set_mode(&mut self, mode: Mode) {
        self.view.page.mode = mode;
        self.view.make_room();
    }

    /// Ids and keys have no meaning in another loop.
    fn forget_ids(&mut self) {
        self.select(None);
        self.view.page.collapsed.clear();
    }
}
