//! Measures and wraps the text of the graph. It is all monospaced, so a count of characters is enough.

use vplan_engine::data::{Line, MaskLabel, Token, TokenKind};
use vplan_engine::{Frame, Id};

use super::Strip;

/// These agree with static/styles/scene.css, whose font is 12 pixels high and 0.6 as wide.
pub const CHARACTER: f64 = 7.2;
pub const ROW: f64 = 16.0;
pub const HEADER: f64 = 25.0;
pub const PADDING: f64 = 8.0;
pub const PILL_HEIGHT: f64 = 18.0;
/// The room before a pill's text, which its sign takes.
pub const PILL_SIGN: f64 = 18.0;

/// For a block by itself, and for the arms of a branch, which stand side by side.
pub const COLUMNS: [usize; 2] = [68, 46];
pub const NARROW_COLUMNS: [usize; 2] = [62, 32];
pub const DIVERGENT: &str = "divergent";
const LONGEST_WORD: usize = 40;
const MAX_ROWS: usize = 6;
pub const HANGING_INDENT: usize = 2;

/// A line, wrapped.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// Without its tokens.
    pub line: Line,
    pub rows: Vec<Vec<Token>>,
    /// From the top of its node.
    pub top: f64,
    pub suffix: Suffix,
}

/// What stands at the end of a line's last row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Suffix {
    /// What the uniformity analysis says of it.
    pub tag: Option<&'static str>,
    /// Its lanes, if it defines a mask.
    pub strip: Strip,
}

/// The label of a mask.
#[derive(Clone, Debug, PartialEq)]
pub struct Pill {
    /// `None` is all true.
    pub value: Option<Id>,
    pub text: String,
    pub colour: Option<u32>,
    pub is_new: bool,
    pub strip: Strip,
    pub width: f64,
}

impl Entry {
    pub fn height(&self) -> f64 {
        self.rows.len() as f64 * ROW
    }

    pub fn width(&self) -> f64 {
        let columns = |(index, row): (usize, &Vec<Token>)| {
            row.iter()
                .map(|token| token.text.chars().count())
                .sum::<usize>()
                + if index > 0 { HANGING_INDENT } else { 0 }
        };
        let mut widths = self
            .rows
            .iter()
            .enumerate()
            .map(|row| columns(row) as f64 * CHARACTER);
        let last = widths.next_back().unwrap_or(0.0);
        widths.fold(last + self.suffix.width(), f64::max)
    }
}

impl Suffix {
    /// Tags are in a smaller type.
    pub fn tag_width(self) -> f64 {
        self.tag
            .map_or(0.0, |tag| width(tag) * 10.0 / 12.0 + PADDING)
    }

    pub fn width(self) -> f64 {
        [self.tag_width(), self.strip.width()]
            .into_iter()
            .filter(|&width| width > 0.0)
            .map(|width| width + 4.0)
            .sum()
    }
}

impl Pill {
    pub fn new(frame: &Frame, mask: &MaskLabel, strip: Strip) -> Self {
        let text = shorten(&mask.text);
        Self {
            value: mask.value,
            colour: mask.value.and_then(|id| frame.entities.get(&id)?.colour),
            is_new: mask.is_new,
            width: PILL_SIGN + width(&text) + strip.width() + PADDING,
            strip,
            text,
        }
    }
}

pub fn width(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER
}

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_WORD) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The lines of a node, one below the other.
pub fn stack(lines: &[Line], columns: usize, suffix: impl Fn(&Line) -> Suffix) -> Vec<Entry> {
    let mut top = HEADER + 3.0;
    let entry = |line: &Line| {
        let mut bare = Line::default();
        bare.id = line.id;
        bare.change = line.change;
        bare.is_pending = line.is_pending;
        let entry = Entry {
            line: bare,
            rows: wrap(line, columns),
            top,
            suffix: suffix(line),
        };
        top += entry.height();
        entry
    };
    lines.iter().map(entry).collect()
}

fn wrap(line: &Line, columns: usize) -> Vec<Vec<Token>> {
    let code = || {
        line.tokens
            .iter()
            .filter(|token| token.kind != TokenKind::Comment)
    };
    if code().map(|token| token.text.len()).sum::<usize>() <= columns
        && code().all(|it| it.text.len() <= LONGEST_WORD)
    {
        return vec![code().cloned().collect()];
    }
    let mut rows: Vec<Vec<Token>> = vec![Vec::new()];
    let mut column = 0;
    for token in code() {
        let words: Vec<&str> = if token.kind == TokenKind::Text {
            token.text.split_inclusive(' ').collect()
        } else {
            vec![&token.text]
        };
        for word in words.into_iter().map(shorten) {
            let length = word.trim_end().chars().count();
            let is_punctuation = !word.contains(char::is_alphanumeric);
            if column + length > columns && !is_punctuation {
                if rows.len() == MAX_ROWS {
                    append(&mut rows[MAX_ROWS - 1], token, "…");
                    return rows;
                }
                rows.push(Vec::new());
                column = HANGING_INDENT;
            }
            column += word.chars().count();
            let last = rows.len() - 1;
            append(&mut rows[last], token, &word);
        }
    }
    rows
}

fn append(row: &mut Vec<Token>, token: &Token, word: &str) {
    match row.last_mut() {
        Some(last) if last.kind == TokenKind::Text && token.kind == TokenKind::Text => {
            last.text += word
        }
        _ => {
            let mut piece = token.clone();
            piece.text = word.to_owned();
            row.push(piece);
        }
    }
}
