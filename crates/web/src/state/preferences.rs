use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vplan_engine::Notation;

/// What belongs to the user's browser, and to no link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The one that the user last chose for C, C++ or Rust.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<Notation>,
    splits: BTreeMap<Split, f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// A pane that can be resized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    Source,
    Side,
    Step,
    Lanes,
    /// The source, while that is a plan file.
    Plan,
}

impl Split {
    pub const ALL: [Self; 5] = [
        Self::Source,
        Self::Side,
        Self::Step,
        Self::Lanes,
        Self::Plan,
    ];
    pub const LEAST: f64 = 10.0;

    pub fn most(self) -> f64 {
        if matches!(self, Self::Step | Self::Lanes) {
            80.0
        } else {
            45.0
        }
    }
}

impl Preferences {
    /// In percent of the room that the pane shares with its neighbours.
    pub fn size(&self, split: Split) -> f64 {
        let initial = match split {
            Split::Source => 28.0,
            Split::Side => 26.0,
            Split::Step => 40.0,
            Split::Lanes => 45.0,
            Split::Plan => 36.0,
        };
        self.splits
            .get(&split)
            .copied()
            .unwrap_or(initial)
            .clamp(Split::LEAST, split.most())
    }

    pub fn with_size(&self, split: Split, size: f64) -> Self {
        let mut preferences = self.clone();
        preferences.splits.insert(split, size);
        preferences
    }

    pub fn with_theme(&self, theme: Theme) -> Self {
        Self {
            theme,
            ..self.clone()
        }
    }
}
