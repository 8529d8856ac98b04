//! What a link keeps of a lesson.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vplan_engine::Options;
use vplan_engine::lanes::RunRequest;
use vplan_engine::permalink::Source;
use vplan_lesson::Scene;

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
    /// The options and the data are the link's own. Otherwise they are the page's, and the link leaves them out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strays: bool,
    /// The lanes that the reader expects to be on.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub guess: BTreeSet<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub marked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The site keeps every revision.
    Site { name: String, revision: u32 },
    /// A lesson from a file.
    Text(String),
}

/// What a page of a lesson sets that would make a link long.
#[derive(Default, PartialEq)]
pub struct Setting {
    options: Options,
    comparison: Option<Options>,
    run: RunRequest,
}

impl Origin {
    pub fn of(view: &View) -> Option<Self> {
        view.page.lesson.as_ref().and_then(|bookmark| bookmark.of.clone()).or_else(|| match &*view.source {
            Source::Lesson { name, revision } => Some(Self::Site { name: name.clone(), revision: *revision }),
            _ => None,
        })
    }
}

impl Setting {
    pub fn of_scene(scene: &Scene) -> Self {
        Self { options: scene.options.clone(), comparison: scene.comparison(), run: scene.run() }
    }

    pub fn of_view(view: &View) -> Self {
        Self { options: view.options.clone(), comparison: view.comparison.clone(), run: view.page.lanes.request() }
    }

    pub fn put_into(self, view: &mut View) {
        (view.options, view.comparison) = (self.options, self.comparison);
        (view.page.lanes.inputs, view.page.lanes.iteration) = (self.run.inputs, self.run.iteration);
    }
}

impl View {
    /// Without what its lesson will set again when it is opened.
    pub(in crate::state) fn abridged(&self) -> Self {
        let mut view = self.clone();
        if view.page.lesson.as_ref().is_some_and(|bookmark| !bookmark.strays) {
            Setting::default().put_into(&mut view);
        }
        view
    }
}
