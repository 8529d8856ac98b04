//! The part of the state that a permalink restores.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use vplan_engine::data::{Graph, Reference};
use vplan_engine::{Frame, Notation, Options};
use vplan_permalink::Source;

use super::lanes::LanesView;
use super::lessons::Bookmark;
use super::{Rival, SideName};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub source: Rc<Source>,
    pub function: Option<String>,
    pub header: Option<String>,
    pub options: Options,
    pub step: Option<String>,
    /// `None` until the source is open, when it gets the usual one for its language.
    pub notation: Option<Notation>,
    pub selection: Option<Reference>,
    pub comparison: Option<Options>,
    pub page: Page,
}

/// What only the page reads of a link. Links hold these names, so fields are added and never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Page {
    pub mode: Mode,
    pub graph: GraphKind,
    /// The picture of divergence is drawn in the place of the graph.
    pub divergence: bool,
    /// Left out, the pane follows the phase.
    pub pane: Option<String>,
    pub collapsed: BTreeSet<Reference>,
    /// The side of a comparison that has the selection, and that the text panes show.
    pub side: SideName,
    /// What the second side shows, if that is not the same loop.
    pub rival: Option<Rival>,
    pub all_uses: bool,
    pub idle_steps: bool,
    pub hide_source: bool,
    pub lanes: LanesView,
    /// The editor shows the IR of C or C++.
    pub shows_ir: bool,
    /// The C or C++ has changed since the IR was made.
    pub ir_is_stale: bool,
    /// The user has changed the IR since it was made from the C or C++.
    pub ir_is_edited: bool,
    /// The line of C that is selected, in place of an id.
    pub c_line: Option<u32>,
    /// LLVM's plan is beside ours, and these are the options to go back to.
    pub llvm: Option<Options>,
    pub lesson: Option<Bookmark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Explore,
    /// Large type, for a projector.
    Present,
    /// Little but the graph and the timeline, for an iframe.
    Embed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GraphKind {
    Scalar,
    #[default]
    Plan,
    Output,
}

impl GraphKind {
    pub fn of(self, frame: &Frame) -> &Graph {
        match (self, &frame.output) {
            (Self::Scalar, _) => &frame.scalar,
            (Self::Output, Some(output)) => &output.graph,
            _ => frame.graph(),
        }
    }
}

impl View {
    /// The source gives way to a second graph, and to an iframe unless that has a lesson about it.
    pub(super) fn make_room(&mut self) {
        let has_two_graphs = self.comparison.is_some() || self.page.llvm.is_some();
        let is_crowded =
            self.page.mode == Mode::Embed && self.page.lesson.as_ref().is_none_or(|it| it.figure);
        self.page.hide_source = has_two_graphs || is_crowded;
    }

    /// A draft opens in the mode of the page, and not in the one that it was last seen in.
    pub(super) fn in_mode(mut self, mode: Mode) -> Self {
        if self.page.mode != mode {
            self.page.mode = mode;
            self.make_room();
        }
        self
    }

    pub fn new(source: Source) -> Self {
        Self {
            source: Rc::new(source),
            function: None,
            header: None,
            options: Options::default(),
            step: None,
            notation: None,
            selection: None,
            comparison: None,
            page: Page::default(),
        }
    }

    pub fn from_link(fragment: &str) -> Result<Self, vplan_permalink::Error> {
        let link = vplan_permalink::State::decode(fragment)?;
        let page = link.page()?;
        Ok(Self {
            source: Rc::new(link.source),
            function: link.function,
            header: link.header,
            options: link.options,
            step: link.step,
            notation: Some(link.notation),
            selection: link.selection,
            comparison: link.comparison,
            page,
        })
    }

    /// The URL's fragment, without `#`.
    pub fn to_link(&self) -> Result<String, vplan_permalink::Error> {
        self.abridged().encode()
    }

    fn encode(&self) -> Result<String, vplan_permalink::Error> {
        let mut link = vplan_permalink::State::new(Source::clone(&self.source));
        link.function = self.function.clone();
        link.header = self.header.clone();
        link.options = self.options.clone();
        link.step = self.step.clone();
        link.notation = self.notation.unwrap_or_default();
        link.selection = self.selection.clone();
        link.comparison = self.comparison.clone();
        link.set_page(&self.page);
        link.encode()
    }
}
