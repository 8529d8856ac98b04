//! What a student hands in: answers, and nothing that was worked out from them. docs/formats.md describes the file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Lesson;
use crate::parse::plain_title;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    #[serde(rename = "vplan-submission")]
    version: u32,
    /// Its title.
    pub lesson: String,
    #[serde(default)]
    pub student: String,
    /// By the titles of their pages.
    #[serde(default)]
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// Those that are on.
    Lanes(BTreeSet<usize>),
    /// As it was typed.
    Number(String),
    /// From 1.
    Choice(usize),
    Formula(String),
    Code(String),
}

impl Submission {
    pub fn new(lesson: &Lesson) -> Self {
        Self {
            version: VERSION,
            lesson: lesson.title.clone(),
            student: String::new(),
            answers: BTreeMap::new(),
        }
    }

    /// # Errors
    /// Why the text is no submission.
    pub fn parse(text: &str) -> Result<Self, String> {
        let unreadable = |error| format!("it is not a submission: {error}");
        let text = text.trim_start_matches('\u{feff}');
        let json: serde_json::Value = serde_json::from_str(text).map_err(unreadable)?;
        match json
            .get("vplan-submission")
            .and_then(serde_json::Value::as_u64)
        {
            Some(1) => serde_json::from_str(text)
                .map(Self::with_plain_titles)
                .map_err(unreadable),
            Some(newer @ 2..) => Err(format!(
                "format {newer} needs a newer release of VPlan Explorer"
            )),
            _ => Err("it is not a submission: it has no `\"vplan-submission\": 1`".into()),
        }
    }

    fn with_plain_titles(self) -> Self {
        let answers = self.answers.into_iter();
        Self {
            lesson: plain_title(&self.lesson),
            answers: answers
                .map(|(title, answer)| (plain_title(&title), answer))
                .collect(),
            ..self
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    /// What makes up the data of the questions. Case and spaces in a name do not count.
    ///
    /// Answers that were handed in depend on it, so it is part of the format: 32-bit FNV-1a.
    pub fn seed(&self, lesson: &Lesson) -> u32 {
        if !lesson.is_graded {
            return 0;
        }
        let name: String = self.student.to_lowercase().split_whitespace().collect();
        let bytes = lesson.title.bytes().chain([0]).chain(name.bytes());
        bytes.fold(0x811c_9dc5, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        })
    }
}
