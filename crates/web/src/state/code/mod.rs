//! Editing the source, which is IR, or C, C++ or Rust with the IR that was last made from it.

mod clang;
pub mod flags;
mod hand_edits;
mod lines;
mod messages;
mod recognize;
mod rust;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use vplan_engine::ClangPreset;
use vplan_permalink::{Compiled, Source};

pub use clang::{Clang, ClangAction, Compilation, Job};
pub use hand_edits::Shelved;
pub use lines::{c_lines_of, from_c_line};
pub use messages::{Message, read as read_messages};
use recognize::is_ir_or_log;
pub use recognize::{first_function, language_of_code};
pub use rust::{RUST_EXAMPLES, rust_view};

use super::{Change, State, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Llvm,
    C,
    Cpp,
    Rust,
}

/// C, C++ or Rust.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub language: Language,
    pub text: Rc<str>,
    pub flags: Rc<str>,
}

#[derive(Clone, Debug)]
pub enum CodeAction {
    Open(Language, String),
    SetLanguage(Language),
    SetFlags(String),
    /// Selects all that comes from this line of the C.
    SelectLine(u32),
}

impl Language {
    /// Each with its value in the language switch, and its title.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::C, "c", "C"),
        (Self::Cpp, "cpp", "C++"),
        (Self::Rust, "rust", "Rust"),
        (Self::Llvm, "llvm", "LLVM IR"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL
            .into_iter()
            .find(|it| it.0 == self)
            .map_or("", |it| it.1)
    }

    /// `None` if the name does not say that it is C, C++ or Rust.
    pub fn of_file(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "c" | "h" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "hpp" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

impl Code {
    pub fn new(language: Language, text: &str) -> Self {
        Self {
            language,
            text: text.into(),
            flags: flags::of(ClangPreset::AsWritten).into(),
        }
    }

    pub fn of(language: Language, compiled: &Compiled) -> Self {
        Self {
            language,
            text: compiled.text.as_str().into(),
            flags: compiled.flags.as_str().into(),
        }
    }

    /// Without `ir`, it is compiled when it is opened.
    pub fn view(&self, ir: Option<&str>) -> View {
        let mut view = View::new(self.source(ir.unwrap_or_default()));
        view.page.ir_is_stale = ir.is_none();
        view
    }

    fn source(&self, ir: &str) -> Source {
        let compiled = Compiled::new(&*self.text, &*self.flags, ir);
        match self.language {
            Language::Cpp => Source::Cpp(compiled),
            // The flags are clang's, and are there only for a change of language.
            Language::Rust => Source::Rust(Compiled::new(compiled.text, "", ir)),
            Language::C | Language::Llvm => Source::C(compiled),
        }
    }
}

impl State {
    /// The C or C++, unless the editor shows IR.
    pub fn shown_code(&self) -> Option<&Code> {
        self.code.as_ref().filter(|_| !self.view.page.shows_ir)
    }

    pub(super) fn apply_to_code(&mut self, action: CodeAction) {
        match action {
            CodeAction::Open(language, text) => self.open_code(language, &text),
            CodeAction::SetLanguage(language) => self.set_language(language),
            CodeAction::SetFlags(flags) => {
                if let Some(code) = self.code.clone().filter(|code| *code.flags != flags) {
                    self.edit_code(Code {
                        flags: flags.into(),
                        ..code
                    });
                }
            }
            CodeAction::SelectLine(line) => {
                self.select(None);
                self.view.page.c_line = Some(line);
            }
        }
    }

    pub(super) fn open_code(&mut self, language: Language, text: &str) {
        if !self.take_for_rust(text) {
            self.open_users(Code::new(language, text).view(None));
        }
    }

    pub(super) fn replace(&mut self, text: String) {
        // Undoing a change of language brings the other text back.
        let is_known = self.ir.as_deref() == Some(&text)
            || self.code.as_ref().is_some_and(|code| *code.text == text);
        if !is_known || text.is_empty() {
            self.begin_source();
            self.following.expect_other_text();
            self.forget_ids();
        }
        self.edit(text);
    }

    /// The editor's text has changed. IR that is pasted over code, and code over IR, are taken for what they are.
    pub(super) fn edit(&mut self, text: String) {
        if self.take_for_rust_ir(&text) || self.take_for_rust(&text) {
            return;
        }
        if let Some(code) = self.shown_code().filter(|_| !is_ir_or_log(&text)) {
            let is_rust = |language| language == Language::Rust;
            return match language_of_code(&text) {
                Some(other) if is_rust(other) != is_rust(code.language) => {
                    self.take_for_code(other, &text)
                }
                _ => self.edit_code(Code {
                    text: text.into(),
                    ..code.clone()
                }),
            };
        }
        if self
            .code
            .as_ref()
            .is_some_and(|code| *code.text == text && !text.is_empty())
        {
            return self.show_code();
        }
        if let Some(language) = language_of_code(&text) {
            return self.take_for_code(language, &text);
        }
        let ir = self.ir.clone().unwrap_or_default();
        self.code
            .take_if(|_| !birthmark(&ir).is_some_and(|line| text.contains(line)));
        if *ir == text && self.code.is_some() {
            self.view.page.shows_ir = true;
        } else {
            self.edit_ir(&text);
        }
    }

    fn set_language(&mut self, language: Language) {
        let ir = self.ir.clone().unwrap_or_default();
        match self.code.clone() {
            _ if language == Language::Llvm => self.show_ir(),
            Some(code) => {
                self.show_code();
                if code.language != language {
                    self.edit_code(Code { language, ..code });
                }
            }
            None if is_ir_or_log(&ir) => self.start_code(language),
            None => self.take_for_code(language, &ir),
        }
    }

    /// The editor's text is code, in another language than it showed. The flags stay, and so does C++, which nearly all C is too.
    fn take_for_code(&mut self, language: Language, text: &str) {
        let code = match self.code.clone() {
            Some(code) if (code.language, language) == (Language::Cpp, Language::C) => Code {
                text: text.into(),
                ..code
            },
            Some(code) => Code {
                language,
                text: text.into(),
                ..code
            },
            None => Code::new(language, text),
        };
        self.view.page.shows_ir = false;
        self.edit_code(code);
        self.drop_ir();
    }

    pub(super) fn edit_code(&mut self, code: Code) {
        // Clang's output will take the place of the user's IR.
        if std::mem::take(&mut self.view.page.ir_is_edited) {
            self.begin_source();
        }
        if !code.text.is_empty() || !self.is_blank() {
            self.shelved = None;
        }
        self.set_source(code.source(self.ir.as_deref().unwrap_or_default()));
        self.code = Some(code);
        self.view.page.ir_is_stale = true;
        self.view.page.c_line = None;
        self.count_edit();
    }

    fn set_ir(&mut self, ir: &str) {
        self.set_source(
            self.code
                .as_ref()
                .map_or_else(|| Source::Llvm(ir.to_owned()), |code| code.source(ir)),
        );
        self.ir = Some(ir.into());
        self.view.page.ir_is_stale = false;
        self.note_compiled_code();
        self.view.page.c_line = None;
        self.note_new_ir();
    }

    /// The IR has just been set. Its debug information is of the code, unless either has been edited since.
    pub(super) fn note_compiled_code(&mut self) {
        use vplan_engine::data;
        let page = &self.view.page;
        let is_current = !page.ir_is_stale && !page.ir_is_edited;
        self.compiled_code = self.code.as_ref().filter(|_| is_current).map(|code| {
            let language = match code.language {
                Language::Cpp => data::Language::Cpp,
                Language::Rust => data::Language::Rust,
                Language::C | Language::Llvm => data::Language::C,
            };
            Rc::new(data::Code::new(language, &*code.text))
        });
    }

    /// The IR is no version of the code, so nothing is drawn until that is compiled.
    fn drop_ir(&mut self) {
        self.set_ir("");
        self.forget_ids();
        self.view.page.ir_is_stale = true;
    }

    fn set_source(&mut self, source: Source) {
        self.keep_lesson();
        self.view.source = Rc::new(source);
    }

    fn count_edit(&mut self) {
        self.opening = None;
        self.is_edited = true;
        self.note(Change::Edit);
    }
}

/// The line that ties IR to the code it came from. With line tables it has the code's checksum.
fn birthmark(ir: &str) -> Option<&str> {
    ["!DIFile(", "source_filename"]
        .iter()
        .find_map(|mark| ir.lines().find(|line| line.contains(mark)))
}
