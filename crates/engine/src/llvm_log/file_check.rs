//! Plans as LLVM's tests spell them: `; CHECK-NEXT: EMIT vp<[[IV:%.+]]> = ...`.

use itertools::Itertools;

/// What follows the directive, if the line has one.
pub fn pattern(line: &str) -> Option<&str> {
    let (directive, rest) = line.trim_start().strip_prefix(';')?.split_once(':')?;
    let directive = directive.trim_start();
    let is_directive = directive.starts_with(|c: char| c.is_ascii_uppercase())
        && directive.bytes().all(|byte| {
            byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"-_".contains(&byte)
        });
    is_directive.then(|| {
        if directive.ends_with("-NOT") || directive == "RUN" {
            ""
        } else {
            rest.trim()
        }
    })
}

/// The pattern with each variable, `[[IV:%.+]]` or `[[IV]]`, made a value of that name, and each run of spaces made one.
pub fn as_printed(pattern: &str) -> String {
    let mut text = String::new();
    let mut rest = pattern;
    while let Some((before, variable)) = rest.split_once("[[")
        && let Some((inside, after)) = variable.split_once("]]")
    {
        let name = inside.split(':').next().unwrap_or(inside);
        text += before;
        text += &match before.chars().next_back() {
            Some('%') => name.to_owned(),
            Some('<') => format!("%{name}"),
            _ => format!("vp<%{name}>"),
        };
        // The expression may itself end in a bracket.
        rest = after.trim_start_matches(']');
    }
    (text + rest).split_whitespace().join(" ")
}
