//! Clang's errors and warnings, from what it printed.

use super::Compilation;
use vplan_engine::order::Order;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub is_error: bool,
    pub text: String,
    /// `None` for one about the flags or a header.
    pub place: Option<Place>,
}

/// A word of the code. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u32,
    pub column: u32,
    pub length: u32,
}

/// A flag or a header can make thousands of warnings.
const MOST: usize = 50;

pub fn read(compilation: &Compilation, code: &str) -> Vec<Message> {
    let mut messages: Vec<_> = compilation
        .log
        .lines()
        .filter_map(|line| message(line, code))
        .take(MOST)
        .collect();
    if compilation.output.is_none() && !messages.iter().any(|message| message.is_error) {
        let last_words = compilation
            .log
            .lines()
            .rfind(|line| !line.trim().is_empty());
        let text = format!(
            "Clang wrote no IR. {}",
            last_words.unwrap_or("Its flags must have -S -emit-llvm.")
        );
        messages.push(Message {
            is_error: true,
            text,
            place: None,
        });
    }
    messages.order_by_key(|message| !message.is_error);
    messages
}

/// From `FILE:LINE:COLUMN: KIND: TEXT`, `clang: KIND: TEXT` or `KIND: TEXT`.
fn message(line: &str, code: &str) -> Option<Message> {
    let kinds = ["fatal error: ", "error: ", "warning: ", "note: "].into_iter();
    let (start, kind) = kinds
        .filter_map(|kind| Some((line.find(kind)?, kind)))
        .min()?;
    let place = place(&line[..start], code);
    let text = if place.is_some() {
        &line[start + kind.len()..]
    } else {
        line
    };
    (kind != "note: ").then(|| Message {
        is_error: kind != "warning: ",
        text: text.to_owned(),
        place,
    })
}

fn place(location: &str, code: &str) -> Option<Place> {
    let mut parts = location
        .strip_prefix("loop.")?
        .split(':')
        .skip(1)
        .map(str::parse::<usize>);
    let line = parts.next()?.ok()?;
    let byte = parts.next()?.ok()?;
    let text = code.lines().nth(line.checked_sub(1)?).unwrap_or_default();
    let (before, after) = text
        .split_at_checked(byte.saturating_sub(1))
        .unwrap_or((text, ""));
    let length = after
        .chars()
        .take_while(|&it| it.is_alphanumeric() || it == '_')
        .count()
        .max(1);
    Some(Place {
        line: line as u32,
        column: before.chars().count() as u32 + 1,
        length: length as u32,
    })
}
