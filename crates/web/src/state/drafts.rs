use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Enough that working on a few links does not push out the user's own loop.
const KEPT: usize = 10;

/// A source that the user has edited, with its view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub title: String,
    pub link: String,
}

impl Draft {
    pub fn new(ir: &str, link: String) -> Self {
        let definition = ir.lines().find(|line| line.trim_start().starts_with("define"));
        let name = definition.and_then(|line| line.split_once('@')?.1.split('(').next());
        let title = name.map_or_else(|| "Untitled".to_owned(), |name| format!("@{name:.40}"));
        Self { title, link }
    }

    /// `drafts` with this one first, in the place of the one whose link is `replaces`.
    pub fn add_to(self, drafts: &[Draft], replaces: Option<&str>) -> Rc<[Draft]> {
        let others = drafts.iter().filter(|draft| draft.link != self.link && Some(draft.link.as_str()) != replaces);
        std::iter::once(&self).chain(others).take(KEPT).cloned().collect()
    }
}
