use std::rc::Rc;

use serde::{Deserialize, Serialize};
use vplan_permalink::Source;

use super::{State, View, code};

/// Enough that pasting a loop again and again does not soon push out the user's others.
const KEPT: usize = 20;

/// A source that the user has edited, with its view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    pub link: String,
}

impl Draft {
    /// Whether it holds just what the user has written in this view. Clang's IR is not part of that.
    pub fn holds(&self, view: &View) -> bool {
        let Ok(own) = View::from_link(&self.link) else {
            return false;
        };
        let has_edited_ir = own.page.ir_is_edited || view.page.ir_is_edited;
        match (&*own.source, &*view.source) {
            (Source::C(a), Source::C(b)) | (Source::Cpp(a), Source::Cpp(b)) if !has_edited_ir => {
                a.text == b.text && a.flags == b.flags
            }
            (a, b) => a == b,
        }
    }

    /// `drafts` with this one first, and without the one that it replaces.
    pub fn add_to(self, drafts: &[Draft], replaces: Option<&Draft>) -> Rc<[Draft]> {
        let others = drafts
            .iter()
            .filter(|&draft| draft.link != self.link && Some(draft) != replaces);
        std::iter::once(&self)
            .chain(others)
            .take(KEPT)
            .cloned()
            .collect()
    }
}

impl State {
    /// The current view, whose link is given, named after its first function.
    pub fn draft(&self, link: String) -> Draft {
        let name = match &self.code {
            // The IR is still that of other code.
            Some(code) if self.view.page.ir_is_stale => code::first_function(&code.text),
            _ => self.ir.as_deref().and_then(first_definition),
        };
        let name = name.map_or_else(|| "Untitled".to_owned(), |name| format!("@{name:.40}"));
        // The code alone may have a draft of that name too.
        let title = if self.is_plan_file() {
            format!("{name}, as a plan")
        } else if self.view.page.ir_is_edited {
            format!("{name}, with edited IR")
        } else {
            name
        };
        Draft { title, link }
    }

    /// Whether there is nothing to keep.
    pub fn is_blank(&self) -> bool {
        let text = self
            .code
            .as_ref()
            .map(|code| &code.text)
            .or(self.ir.as_ref());
        text.is_none_or(|text| text.trim().is_empty())
    }
}

fn first_definition(ir: &str) -> Option<&str> {
    let definition = ir
        .lines()
        .find(|line| line.trim_start().starts_with("define"))?;
    definition.split_once('@')?.1.split('(').next()
}
