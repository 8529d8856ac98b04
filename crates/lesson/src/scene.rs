//! The view that a page shows, and the fields that set it.

use std::collections::BTreeMap;

use vplan_engine::lanes::RunRequest;
use vplan_engine::{Frame, Graph, Options, Request, Safeguard, TailStyle, TargetName};

use crate::Name;

/// Each page has a copy of the lesson's data.
const MOST_VALUES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub function: Option<String>,
    pub header: Option<String>,
    pub options: Options,
    /// The target of a second configuration, to show beside the first.
    pub compare: Option<TargetName>,
    pub step: Option<String>,
    pub selection: Option<Name>,
    pub drawn: Drawn,
    pub pane: Option<String>,
    pub all_uses: bool,
    /// Each argument that the lesson sets, with its value or its first elements.
    pub(crate) data: BTreeMap<String, Datum>,
    iteration: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawn {
    Scalar,
    #[default]
    Plan,
    Emitted,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Number(String),
    Array(Vec<String>),
}

pub(crate) const FIELDS: &[&str] = &[
    "function",
    "loop",
    "target",
    "vf",
    "uf",
    "scalable",
    "tail",
    "without",
    "compare",
    "step",
    "select",
    "graph",
    "pane",
    "def-use",
    "data",
    "iteration",
];

impl Scene {
    /// What to ask the engine for this view of `ir`, with its lanes.
    pub fn request(&self, ir: &str) -> Request {
        let mut request = Request::new(ir);
        request.function = self.function.clone();
        request.header = self.header.clone();
        request.options = self.options.clone();
        request.step = self.step.clone();
        request.run = Some(self.run());
        request
    }

    pub fn run(&self) -> RunRequest {
        let mut run = RunRequest::default();
        run.iteration = self.iteration;
        for (name, datum) in &self.data {
            match datum {
                Datum::Number(value) => drop(run.inputs.edits.insert(name.clone(), value.clone())),
                Datum::Array(values) => {
                    let cells = values.iter().enumerate();
                    run.inputs.edits.extend(cells.map(|(index, value)| (format!("{name}[{index}]"), value.clone())));
                }
            }
        }
        run
    }

    pub fn comparison(&self) -> Option<Options> {
        let mut options = self.options.clone();
        options.target = self.compare?;
        Some(options)
    }

    /// The graph in which the page's names are looked up. Emitted blocks are reached through the plan's.
    pub fn graph<'a>(&self, frame: &'a Frame) -> &'a Graph {
        if self.drawn == Drawn::Scalar { &frame.scalar } else { frame.graph() }
    }

    /// `field` is one of `FIELDS`.
    pub(crate) fn set(&mut self, field: &str, value: &str) -> Result<(), String> {
        let number = || value.parse().map_err(|_| format!("`{field}` takes a whole number, and `{value}` is not one"));
        let text = Some(value.trim_start_matches(['@', '%']).to_owned());
        let target = || one_of(field, value, TargetName::ALL.iter().map(|&it| (it.name(), it)));
        match field {
            "function" => self.function = text,
            "loop" => self.header = text,
            "target" => self.options.target = target()?,
            "vf" => self.options.vf = Some(number()?),
            "uf" => self.options.uf = Some(number()?),
            "scalable" => self.options.scalable = one_of(field, value, [("yes", true), ("no", false)])?,
            "tail" => self.options.tail = Some(one_of(field, value, TailStyle::ALL.iter().map(|&it| (it.name(), it)))?),
            "without" => {
                self.options.without = vec![one_of(field, value, Safeguard::ALL.iter().map(|&it| (it.name(), it)))?];
            }
            "compare" => self.compare = Some(target()?),
            "step" => self.step = text,
            "select" => self.selection = Some(Name::parse(value)),
            "graph" => {
                let kinds = [("scalar", Drawn::Scalar), ("plan", Drawn::Plan), ("emitted", Drawn::Emitted)];
                self.drawn = one_of(field, value, kinds)?;
            }
            "pane" => self.pane = text,
            "def-use" => self.all_uses = one_of(field, value, [("all", true), ("selected", false)])?,
            "iteration" => self.iteration = Some(number()?),
            _ => self.set_data(value)?,
        }
        Ok(())
    }

    fn set_data(&mut self, text: &str) -> Result<(), String> {
        let misread = || "`data` takes a number, as in `n = 8`, or an array, as in `b = [3, -1, 0, 7]`".to_owned();
        let (name, value) = text.split_once('=').ok_or_else(misread)?;
        let words = value.split([' ', '\t', ',', '[', ']']).filter(|word| !word.is_empty());
        let values: Vec<_> = words.map(str::to_owned).collect();
        let datum = match &values[..] {
            [_, ..] if value.trim().starts_with('[') => Datum::Array(values),
            [number] => Datum::Number(number.clone()),
            _ => return Err(misread()),
        };
        self.data.insert(name.trim().to_owned(), datum);
        let size = |datum: &Datum| if let Datum::Array(values) = datum { values.len() } else { 1 };
        if self.data.values().map(size).sum::<usize>() > MOST_VALUES {
            return Err(format!("a page can have {MOST_VALUES} values of data at most"));
        }
        Ok(())
    }
}

fn one_of<T>(field: &str, value: &str, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T, String> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name.eq_ignore_ascii_case(value) {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(format!("`{field}` cannot be `{value}`; it is one of {}", names.join(", ")))
}
