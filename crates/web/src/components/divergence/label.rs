//! The source's text for a row of the picture.

use vplan_engine::lanes::Place;

const TAB: &str = "  ";
const HEADS: [&str; 4] = ["if", "for", "while", "switch"];
const SEPARATORS: [&str; 7] = ["&&", "||", "?", ":", ";", "{", "else "];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// In characters.
    pub indent: usize,
    pub text: String,
}

/// `line` is the first of the place, and `most` counts characters.
pub fn label(line: &str, place: &Place, most: usize) -> Label {
    let code = line.split("//").next().unwrap_or_default();
    let start = place.column.map_or(0, |column| clause_start(code, column));
    let end = place.next_column.map(|column| clause_start(code, column));
    let end = end.filter(|&end| !code[start..end.max(start)].trim().is_empty());
    let clause = code[start..end.unwrap_or(code.len())].trim();
    let clause = clause.trim_end_matches('{').trim_end();

    let words: Vec<_> = clause.split_whitespace().collect();
    let whole = words.join(" ");
    let mut text: String = whole.chars().take(most).collect();
    if text.len() < whole.len() || place.last_line > place.line {
        text += " …";
    }
    let margin = &code[..code.len() - code.trim_start().len()];
    let continuation = if start > 0 { TAB.len() } else { 0 };
    Label {
        indent: margin.replace('\t', TAB).chars().count() + continuation,
        text,
    }
}

/// Where the clause begins that has this column, which counts bytes from 1 as clang's do.
fn clause_start(code: &str, column: u32) -> usize {
    let before = &code[..code.floor_char_boundary(column.saturating_sub(1) as usize)];
    // For each open parenthesis: whether it is that of an `if` or the like, and where the clause around it began.
    let mut open = Vec::new();
    let mut start = 0;
    for (at, character) in before.char_indices() {
        if character == '(' {
            let word = before[..at]
                .trim_end()
                .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
                .next();
            open.push((word.is_some_and(|word| HEADS.contains(&word)), start));
        } else if let Some((is_head, outer_start)) = open.pop_if(|_| character == ')') {
            start = if is_head { at + 1 } else { outer_start };
        } else if let Some(separator) = SEPARATORS.iter().find(|it| code[at..].starts_with(**it)) {
            // An operator or an `else` says what its clause is, and so stays with it.
            let ends_clause = matches!(*separator, ";" | "{");
            let is_in_word = before[..at].ends_with(char::is_alphanumeric) && *separator == "else ";
            if !is_in_word {
                start = at + usize::from(ends_clause);
            }
        }
    }
    start
}

#[test]
fn a_clause_starts_after_the_head_of_an_if_and_at_an_operator_that_branches() {
    let clause = |code: &'static str, within: &str| {
        let column = code.find(within).unwrap() as u32 + 1;
        code[clause_start(code, column)..].trim()
    };
    assert_eq!(clause("if (f(a) > 0) x = x * 3;", "*"), "x = x * 3;");
    assert_eq!(
        clause("for (;;) if (a) x = (p ? q : r) * 3;", "*"),
        "x = (p ? q : r) * 3;"
    );
    assert_eq!(
        clause("if (a) x++; else é[i] = y + 1;", "+ 1"),
        "else é[i] = y + 1;"
    );
    assert_eq!(clause("if (a && b[i] > 0)", ">"), "&& b[i] > 0)");
}
