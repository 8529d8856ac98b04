//! Opening and editing sources. A view replaces the current one only when all its files are there, so a link that
//! cannot be opened changes nothing.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use vplan_engine::Options;
use vplan_engine::permalink::Source;

use super::{Change, Draft, Notice, State, View};

const EXAMPLES: &str = "examples/index.json";

/// The site's own files, by path.
pub type Files = BTreeMap<String, Result<Rc<str>, String>>;

/// An entry of `static/examples/index.json`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Example {
    pub name: String,
    pub revision: u32,
    pub title: String,
    pub description: String,
    pub group: String,
    #[serde(default)]
    options: Options,
    header: Option<String>,
    step: Option<String>,
}

impl Example {
    pub fn view(&self) -> View {
        let source = Source::example(&self.name, self.revision);
        View {
            options: self.options.clone(),
            header: self.header.clone(),
            step: self.step.clone(),
            ..View::new(source)
        }
    }
}

#[derive(Clone)]
pub struct Opening {
    view: View,
    /// The browser's history has an entry for it already.
    is_in_history: bool,
}

/// Where the IR of a source is.
enum Place<'a> {
    Link(&'a str),
    File(String),
    Unknown,
}

impl State {
    pub fn wanted_files(&self) -> Vec<String> {
        let opening = self.opening.as_ref().and_then(|opening| match self.place_of(&opening.view.source) {
            Place::File(path) => Some(path),
            _ => None,
        });
        [EXAMPLES.to_owned()].into_iter().chain(opening).filter(|path| !self.files.contains_key(path)).collect()
    }

    /// The example that is open, if it has not been edited.
    pub fn example(&self) -> Option<&Example> {
        let Source::Example { name, .. } = &*self.view.source else { return None };
        self.examples.iter().find(|example| example.name == *name)
    }

    pub(super) fn receive_file(&mut self, path: String, text: Result<Rc<str>, String>) {
        if path == EXAMPLES {
            match text.clone().and_then(|text| serde_json::from_str::<Vec<_>>(&text).map_err(|e| e.to_string())) {
                Ok(examples) => self.examples = examples.into(),
                Err(cause) => self.notify(Notice::Problem(format!("The examples could not be loaded: {cause}."))),
            }
        }
        self.files.insert(path, text);
    }

    pub(super) fn arrive(&mut self, fragment: &str) {
        if fragment.trim_start_matches('#').is_empty() {
            return;
        }
        match View::from_link(fragment) {
            Ok(view) => self.opening = Some(Opening { view, is_in_history: true }),
            Err(error) => self.notify(Notice::Problem(error.to_string())),
        }
    }

    pub(super) fn open(&mut self, mut view: View) {
        view.page.mode = self.view.page.mode;
        self.opening = Some(Opening { view, is_in_history: false });
    }

    pub(super) fn open_draft(&mut self, draft: &Draft) {
        match View::from_link(&draft.link) {
            Ok(view) => self.open(view),
            Err(error) => self.notify(Notice::Problem(error.to_string())),
        }
    }

    pub(super) fn open_file(&mut self, text: String) {
        self.open(View { options: self.view.options.clone(), ..View::new(Source::Llvm(text)) });
        self.counts.edits += 1;
    }

    pub(super) fn edit(&mut self, text: String) {
        if self.view.function.as_ref().is_some_and(|function| !text.contains(&format!("@{function}("))) {
            self.view.function = None;
            self.view.header = None;
        }
        self.view.header.take_if(|header| !text.contains(&format!("{header}:")));
        self.ir = Some(text.as_str().into());
        self.view.source = Rc::new(Source::Llvm(text));
        self.opening = None;
        self.counts.edits += 1;
        self.forget_ids();
        self.note(Change::Edit);
    }

    pub(super) fn finish_opening(&mut self) {
        if self.ir.is_none() && self.opening.is_none() {
            self.opening = self.first_view().map(|view| Opening { view, is_in_history: true });
        }
        let Some(opening) = self.opening.take() else { return };
        match self.ir_of(&opening.view.source) {
            None => self.opening = Some(opening),
            Some(Ok(ir)) => {
                self.select(None);
                self.view = opening.view;
                self.ir = Some(ir);
                self.counts.visits += 1;
                self.counts.entries += u32::from(!opening.is_in_history);
                self.last_change = Change::Jump;
            }
            Some(Err(cause)) => {
                self.notify(Notice::Problem(format!("This link's loop could not be opened: {cause}.")));
                if self.ir.is_none() {
                    self.finish_opening();
                } else {
                    self.files.retain(|path, text| text.is_ok() || path == EXAMPLES);
                }
            }
        }
    }

    /// What the page opens with when no link says: the latest draft, else the first example, else nothing.
    fn first_view(&self) -> Option<View> {
        let draft = self.drafts.first().and_then(|draft| View::from_link(&draft.link).ok());
        if draft.is_none() && !self.files.contains_key(EXAMPLES) {
            return None;
        }
        let mut views = draft.into_iter().chain(self.examples.first().map(Example::view));
        Some(views.find(|view| !matches!(self.ir_of(&view.source), Some(Err(_)))).unwrap_or_else(|| self.view.clone()))
    }

    /// `None` while it is being fetched.
    fn ir_of(&self, source: &Source) -> Option<Result<Rc<str>, String>> {
        match self.place_of(source) {
            Place::Link(ir) => Some(Ok(ir.into())),
            Place::File(path) => self.files.get(&path).cloned(),
            Place::Unknown => self.files.contains_key(EXAMPLES).then(|| Err("this site does not have it".to_owned())),
        }
    }

    fn place_of<'a>(&self, source: &'a Source) -> Place<'a> {
        match source {
            Source::Llvm(ir) => Place::Link(ir),
            Source::C(compiled) | Source::Cpp(compiled) => Place::Link(&compiled.ir),
            // Only a name from the index becomes a path.
            Source::Example { name, revision } => match self.examples.iter().find(|example| example.name == *name) {
                Some(example) if example.revision == *revision => Place::File(format!("examples/{name}.ll")),
                Some(_) => Place::File(format!("examples/old/{name}.{revision}.ll")),
                None => Place::Unknown,
            },
            _ => Place::Unknown,
        }
    }
}
