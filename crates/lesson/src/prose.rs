//! Prose is text with `code` and *emphasis*. Nothing else in it is markup.

pub type Paragraph = Vec<Span>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Code(String),
    Emphasis(String),
}

/// Blank lines separate paragraphs.
pub(crate) fn paragraphs(lines: &[&str]) -> Vec<Paragraph> {
    let groups = lines
        .split(|line| line.trim().is_empty())
        .filter(|group| !group.is_empty());
    groups
        .map(|group| {
            spans(
                &group
                    .join(" ")
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        })
        .collect()
}

fn spans(text: &str) -> Paragraph {
    let mut spans = Vec::new();
    let mut end = 0;
    for (start, mark) in text.match_indices(['`', '*']) {
        let mark = if text[start..].starts_with("**") {
            "**"
        } else {
            mark
        };
        let rest = &text[start + mark.len()..];
        // The star of `a * b` or `2*n` opens nothing.
        let opens = mark == "`"
            || !(rest.starts_with(' ') || text[..start].ends_with(char::is_alphanumeric));
        if start >= end
            && opens
            && let Some((inside, _)) = rest.split_once(mark)
        {
            spans.push(Span::Text(text[end..start].to_owned()));
            spans.push(if mark == "`" {
                Span::Code
            } else {
                Span::Emphasis
            }(inside.to_owned()));
            end = start + inside.len() + 2 * mark.len();
        }
    }
    spans.push(Span::Text(text[end..].to_owned()));
    spans.retain(|span| !matches!(span, Span::Text(text) if text.is_empty()));
    spans
}
