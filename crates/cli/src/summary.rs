//! What became of a loop, in one line.

use itertools::Itertools;
use serde::Serialize;
use vplan_engine::TailStyle;
use vplan_engine::data::{Decision, LoopResult};

use crate::input::Input;

/// Where the user finds a loop, and what they call its function.
#[derive(Serialize)]
pub struct Site {
    pub file: String,
    pub line: Option<u32>,
    pub function: String,
}

impl Site {
    pub fn of(input: &Input, tried: &LoopResult) -> Self {
        let Some((compiler, _)) = &input.compiled else {
            return Self {
                file: input.path.clone(),
                line: tried.range.map(|range| range.start.line),
                function: format!("@{}", tried.function),
            };
        };
        let included = tried.origin.as_ref().filter(|origin| origin.is_included);
        let included =
            included.map(|origin| compiler.locate(&origin.place.file).display().to_string());
        Self {
            file: included.unwrap_or_else(|| input.path.clone()),
            line: tried.origin.as_ref().map(|origin| origin.place.line),
            function: tried.plain_name.clone(),
        }
    }

    /// `blur.c:12: in blur: TEXT`
    pub fn says(&self, text: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        printable(&format!(
            "{}{line}: in {}: {text}",
            self.file, self.function
        ))
    }
}

/// Names come from the user's files, and must neither break the line nor act on the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Without the reasons, if it was not vectorized.
pub fn outcome(tried: &LoopResult) -> String {
    const MAX_CHECKS_SHOWN: usize = 3;
    let Some(Decision {
        vf,
        scalable,
        uf,
        tail,
        ..
    }) = tried.decision
    else {
        return "left scalar".to_owned();
    };
    let tail = match tail {
        TailStyle::Fold => ", folded tail",
        TailStyle::Evl => ", explicit vector length",
        _ => "",
    };
    let mut text = format!("vectorized, {}{tail}", factors(vf, scalable, uf));
    if !tried.reshaped.is_empty() {
        text += &format!("; reshaped first ({})", tried.reshaped.join(", "));
    }
    if !tried.checks.is_empty() {
        text += "; checks at run time that ";
        text += &tried
            .checks
            .iter()
            .take(MAX_CHECKS_SHOWN)
            .join(", and that ");
    }
    if tried.checks.len() > MAX_CHECKS_SHOWN {
        text += &format!(", and {} more", tried.checks.len() - MAX_CHECKS_SHOWN);
    }
    text
}

pub fn factors(vf: u32, scalable: bool, uf: u32) -> String {
    let vscale = if scalable { "vscale x " } else { "" };
    format!("VF {vscale}{vf}, UF {uf}")
}
