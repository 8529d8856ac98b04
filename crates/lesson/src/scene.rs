//! The view that a page shows.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use vplan_engine::data::{Code, Graph};
use vplan_engine::lanes::{DataPreset, RowEdit, RunRequest};
use vplan_engine::{Frame, Notation, Options, Request};

use crate::{Name, field};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub function: Option<String>,
    pub header: Option<String>,
    pub options: Options,
    /// The options in which a second configuration, shown beside the first, differs from it.
    pub(crate) contrast: BTreeMap<String, String>,
    pub step: Option<String>,
    pub notation: Notation,
    /// The lesson's C, which gives the source notation its words.
    pub(crate) code: Option<Rc<Code>>,
    pub selection: Option<Name>,
    pub drawn: Drawn,
    pub pane: Option<String>,
    pub all_uses: bool,
    pub lanes: Option<LanesTab>,
    pub evidence: BTreeSet<Evidence>,
    /// Each argument that the lesson sets, with its value or its first elements.
    pub(crate) data: BTreeMap<String, Datum>,
    pub(crate) pattern: DataPreset,
    pub(crate) trip_count: Option<u32>,
    pub(crate) iteration: Option<u32>,
    pub(crate) round: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawn {
    Scalar,
    #[default]
    Plan,
    Emitted,
    /// The picture of statements and lanes.
    Divergence,
}

/// A tab of the pane that shows the running loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanesTab {
    Memory,
    Values,
    Masks,
    Utilization,
}

/// What the engine says of the view, to be shown below the prose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// What the step did to the loop.
    Events,
    /// How many operations the run took.
    Operations,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Number(String),
    Array(Vec<String>),
    /// A range or a distribution.
    Row(String),
}

impl Scene {
    /// What to ask the engine for this view of `ir`, with its lanes.
    pub fn request(&self, ir: &str) -> Request {
        let mut request = Request::new(ir);
        request.function = self.function.clone();
        request.header = self.header.clone();
        request.options = self.options.clone();
        request.step = self.step.clone();
        request.notation = self.notation;
        request.code = self.code.as_deref().cloned();
        request.run = Some(self.run());
        request
    }

    pub fn run(&self) -> RunRequest {
        let mut run = RunRequest::default();
        run.iteration = self.iteration;
        run.round = self.round;
        run.inputs.preset = self.pattern;
        run.inputs.trip_count = self.trip_count;
        for (name, datum) in &self.data {
            match datum {
                Datum::Number(value) => drop(run.inputs.edits.insert(name.clone(), value.clone())),
                Datum::Row(text) => drop(
                    run.inputs
                        .edits
                        .insert(RowEdit::name(name, 0), text.clone()),
                ),
                Datum::Array(values) => {
                    let cells = values.iter().enumerate();
                    run.inputs.edits.extend(
                        cells.map(|(index, value)| (format!("{name}[{index}]"), value.clone())),
                    );
                }
            }
        }
        run
    }

    pub fn comparison(&self) -> Option<Options> {
        let mut options = self.options.clone();
        self.contrast
            .iter()
            .try_for_each(|(name, value)| field::set_option(&mut options, name, value))
            .ok()?;
        (!self.contrast.is_empty()).then_some(options)
    }

    /// The graph in which the page's names are looked up. Emitted blocks are reached through the plan's.
    pub fn graph<'a>(&self, frame: &'a Frame) -> &'a Graph {
        if self.drawn == Drawn::Scalar {
            &frame.scalar
        } else {
            frame.graph()
        }
    }
}
