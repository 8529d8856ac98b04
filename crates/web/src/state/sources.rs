//! Opening sources. A view replaces the current one only when all its files are there, so a link that cannot be
//! opened changes nothing.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use vplan_engine::Options;
use vplan_lesson::{Lesson, is_lesson};
use vplan_permalink::Source;

use super::code::{Code, Language, language_of_code};
use super::lessons::Origin;
use super::{Draft, Notice, State, View};

const EXAMPLES: &str = "examples/index.json";
const LESSONS: &str = "lessons/index.json";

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
    /// It is one of the user's files.
    is_the_users: bool,
}

impl Opening {
    fn from_history(view: View) -> Self {
        Self {
            view,
            is_in_history: true,
            is_the_users: false,
        }
    }
}

/// What a view holds or names.
struct Contents {
    ir: Rc<str>,
    code: Option<Code>,
    lesson: Option<Lesson>,
}

/// Why a view cannot be opened.
enum Lack {
    /// These have yet to be fetched.
    Files(Vec<String>),
    Fault(String),
}

impl State {
    pub fn wanted_files(&self) -> Vec<String> {
        let mut paths = vec![EXAMPLES.to_owned(), LESSONS.to_owned()];
        if let Some(Err(Lack::Files(lacking))) = self
            .opening
            .as_ref()
            .map(|opening| self.contents(&opening.view))
        {
            paths.extend(lacking);
        }
        paths.retain(|path| !self.files.contains_key(path));
        paths
    }

    /// Whether the view that is wanted has yet to take the current one's place.
    pub fn is_opening(&self) -> bool {
        self.ir.is_none() || self.opening.is_some()
    }

    /// The example that is open, if it has not been edited.
    pub fn example(&self) -> Option<&Example> {
        let Source::Example { name, .. } = &*self.view.source else {
            return None;
        };
        self.examples.iter().find(|example| example.name == *name)
    }

    pub(super) fn receive_file(&mut self, path: String, text: Result<Rc<str>, String>) {
        match path.as_str() {
            EXAMPLES => self.examples = self.index("examples", text.clone()),
            LESSONS => self.lessons.list = self.index("lessons", text.clone()),
            _ => {}
        }
        self.files.insert(path, text);
    }

    fn index<Entry: DeserializeOwned>(
        &mut self,
        what: &str,
        text: Result<Rc<str>, String>,
    ) -> Rc<[Entry]> {
        let entries = text.and_then(|text| {
            serde_json::from_str::<Vec<_>>(&text).map_err(|error| error.to_string())
        });
        let complain = |cause| {
            self.notify(Notice::Problem(format!(
                "The {what} could not be loaded: {cause}."
            )))
        };
        entries.map_err(complain).unwrap_or_default().into()
    }

    pub(super) fn arrive(&mut self, fragment: &str) {
        if fragment.trim_start_matches('#').is_empty() {
            return;
        }
        match View::from_link(fragment) {
            Ok(view) => self.opening = Some(Opening::from_history(view)),
            Err(error) => self.notify(Notice::Problem(error.to_string())),
        }
    }

    pub(super) fn open(&mut self, mut view: View) {
        view.page.mode = self.view.page.mode;
        self.opening = Some(Opening {
            view,
            is_in_history: false,
            is_the_users: false,
        });
    }

    pub(super) fn open_draft(&mut self, draft: &Draft) {
        match View::from_link(&draft.link) {
            Ok(view) => self.open(view.in_mode(self.view.page.mode)),
            Err(error) => self.notify(Notice::Problem(error.to_string())),
        }
    }

    pub(super) fn open_file(&mut self, text: String) {
        if is_lesson(&text) {
            return self.open_lesson_file(text);
        }
        match language_of_code(&text) {
            Some(language) => self.open_code(language, &text),
            None if self.take_for_rust_ir(&text) => {}
            None => self.open_users(View::new(Source::Llvm(text))),
        }
    }

    /// Opens what one of the user's files holds, with the current options.
    pub(super) fn open_users(&mut self, mut view: View) {
        view.options = self.view.options.clone();
        view.page.mode = self.view.page.mode;
        self.opening = Some(Opening {
            view,
            is_in_history: false,
            is_the_users: true,
        });
    }

    pub(super) fn finish_opening(&mut self) {
        if self.ir.is_none() && self.opening.is_none() {
            self.opening = self.first_view().map(Opening::from_history);
        }
        let Some(opening) = self.opening.take() else {
            return;
        };
        match self.contents(&opening.view) {
            Err(Lack::Files(_)) => self.opening = Some(opening),
            Ok(Contents { ir, code, lesson }) => {
                self.select(None);
                self.view = opening.view;
                self.ir = Some(ir);
                self.code = code;
                self.note_compiled_code();
                self.shelved = None;
                self.following.forget();
                self.note_new_ir();
                self.enter_lesson(lesson);
                self.begin_source();
                self.is_edited = opening.is_the_users;
                self.counts.visits += 1;
                self.counts.entries += u32::from(!opening.is_in_history);
            }
            Err(Lack::Fault(cause)) => {
                self.notify(Notice::Problem(format!(
                    "This link's loop could not be opened: {cause}."
                )));
                if self.ir.is_none() {
                    self.finish_opening();
                } else {
                    self.files.retain(|path, text| {
                        text.is_ok() || [EXAMPLES, LESSONS].contains(&path.as_str())
                    });
                }
            }
        }
    }

    /// What the page opens with when no link says: the latest draft, else the first example, else nothing.
    fn first_view(&self) -> Option<View> {
        let draft = self
            .drafts
            .first()
            .and_then(|draft| View::from_link(&draft.link).ok());
        let draft = draft.map(|view| view.in_mode(self.view.page.mode));
        if draft.is_none() && !self.files.contains_key(EXAMPLES) {
            return None;
        }
        let mut views = draft
            .into_iter()
            .chain(self.examples.first().map(Example::view));
        let may_open = |view: &View| !matches!(self.contents(view), Err(Lack::Fault(_)));
        Some(views.find(may_open).unwrap_or_else(|| self.view.clone()))
    }

    fn contents(&self, view: &View) -> Result<Contents, Lack> {
        let parse = |text: &str| {
            Lesson::parse(text).map_err(|error| Lack::Fault(format!("in its lesson, {error}")))
        };
        let lesson = match Origin::of(view) {
            Some(Origin::Site { name, revision }) => {
                Some(parse(&self.lesson_files(&name, revision)?.0)?)
            }
            Some(Origin::Text(text)) => Some(parse(&text)?),
            None => None,
        };
        let (ir, code) = match &*view.source {
            Source::Llvm(ir) => (ir.as_str().into(), None),
            Source::C(compiled) => (
                compiled.ir.as_str().into(),
                Some(Code::of(Language::C, compiled)),
            ),
            Source::Cpp(compiled) => (
                compiled.ir.as_str().into(),
                Some(Code::of(Language::Cpp, compiled)),
            ),
            Source::Rust(compiled) => (
                compiled.ir.as_str().into(),
                Some(Code::new(Language::Rust, &compiled.text)),
            ),
            Source::Example { name, revision, .. } => {
                let current = self
                    .examples
                    .iter()
                    .find(|it| it.name == *name)
                    .map(|it| it.revision);
                let (c, ir) = self.stored(EXAMPLES, name, *revision, current, "c")?;
                (ir, Some(Code::new(Language::C, &c)))
            }
            Source::Lesson { name, revision, .. } => {
                let (text, ir) = self.lesson_files(name, *revision)?;
                (ir, parse(&text)?.c.map(|c| Code::new(Language::C, &c)))
            }
            _ => return Err(Lack::Fault("this site does not have it".to_owned())),
        };
        Ok(Contents { ir, code, lesson })
    }

    fn lesson_files(&self, name: &str, revision: u32) -> Result<(Rc<str>, Rc<str>), Lack> {
        let current = self
            .lessons
            .list
            .iter()
            .find(|it| it.name == name)
            .map(|it| it.revision);
        self.stored(LESSONS, name, revision, current, "txt")
    }

    /// A revision of an example or a lesson, and its IR. `current` is the revision that the index has for the name.
    fn stored(
        &self,
        index: &str,
        name: &str,
        revision: u32,
        current: Option<u32>,
        extension: &str,
    ) -> Result<(Rc<str>, Rc<str>), Lack> {
        let folder = index.trim_end_matches("/index.json");
        // Only a name from the index becomes a path.
        let stem = match current {
            Some(current) if current == revision => format!("{folder}/{name}"),
            Some(_) => format!("{folder}/old/{name}.{revision}"),
            None if self.files.contains_key(index) => {
                return Err(Lack::Fault("this site does not have it".to_owned()));
            }
            None => return Err(Lack::Files(Vec::new())),
        };
        let paths = [extension, "ll"].map(|extension| format!("{stem}.{extension}"));
        match paths.each_ref().map(|path| self.files.get(path).cloned()) {
            [Some(text), Some(ir)] => Ok((text.map_err(Lack::Fault)?, ir.map_err(Lack::Fault)?)),
            _ => Err(Lack::Files(paths.into())),
        }
    }
}
