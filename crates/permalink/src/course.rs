//! Links to the page that plays courses and homework.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, is_default, pack, unpack};

/// The page that such a link opens, beside the explorer's.
pub const COURSE_PAGE: &str = "course.html";

/// A page of a course. What is missing from a link has its default, so later releases can add fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CourseLink {
    /// The lesson.
    pub course: CourseSource,
    /// From 0. Left out, it is where the reader was last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: Option<usize>,
    /// In a link that is handed in: the answers, as their file has them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub submission: Option<Value>,
}

/// The lesson of a [`CourseLink`], or where to find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CourseSource {
    /// The site keeps every revision.
    Site {
        /// The stem of its file.
        name: String,
        /// From 1.
        revision: u32,
    },
    /// A lesson from a file.
    Text(String),
}

impl CourseLink {
    /// This course, at no page in particular.
    pub fn new(course: CourseSource) -> Self {
        Self {
            course,
            page: None,
            submission: None,
        }
    }

    /// The URL's fragment, without `#`.
    pub fn encode(&self) -> Result<String, Error> {
        pack(serde_json::to_vec(self).expect("a link has only strings as keys"))
    }

    /// Reads a URL's fragment, with or without `#`.
    pub fn decode(fragment: &str) -> Result<Self, Error> {
        serde_json::from_slice(&unpack(fragment)?)
            .map_err(|error| Error::Damaged(error.to_string()))
    }
}
