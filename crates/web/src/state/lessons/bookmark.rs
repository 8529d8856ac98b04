//! What a link keeps of a lesson: the page, and only what the reader has changed of that page's view.

use std::collections::BTreeSet;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use vplan_lesson::Scene;
use vplan_permalink::Source;

use crate::state::View;

/// Links hold these names, so fields are added and never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Bookmark {
    /// Left out while the source is the lesson's, and so names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<Origin>,
    /// From 0.
    pub page: usize,
    /// The step, the selection and the panes are the link's own. Otherwise they are the page's.
    #[serde(skip_serializing_if = "Not::not")]
    pub own_view: bool,
    /// So are the options and the data.
    #[serde(skip_serializing_if = "Not::not")]
    pub own_options: bool,
    /// The lanes that the reader expects to be on.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub guess: BTreeSet<usize>,
    #[serde(skip_serializing_if = "Not::not")]
    pub marked: bool,
    /// The view is a figure in a course, whose own page shows the prose.
    #[serde(skip_serializing_if = "Not::not")]
    pub figure: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The site keeps every revision.
    Site { name: String, revision: u32 },
    /// A lesson from a file.
    Text(String),
}

impl Origin {
    pub fn of(view: &View) -> Option<Self> {
        view.page
            .lesson
            .as_ref()
            .and_then(|bookmark| bookmark.of.clone())
            .or_else(|| match &*view.source {
                Source::Lesson { name, revision, .. } => Some(Self::Site {
                    name: name.clone(),
                    revision: *revision,
                }),
                _ => None,
            })
    }
}

impl View {
    /// Without what its lesson will set again when it is opened.
    pub(in crate::state) fn abridged(&self) -> Self {
        let mut view = self.clone();
        match &self.page.lesson {
            Some(Bookmark {
                own_view: false, ..
            }) => view.stage(&Scene::default()),
            Some(Bookmark {
                own_options: false, ..
            }) => view.take_options(&Scene::default()),
            _ => {}
        }
        view
    }
}
