//! Reads the text of one `--data`.

use anyhow::{Context, Result, ensure};
use vplan_engine::lanes::{Inputs, MAX_TRIP_COUNT};

pub fn read_into(inputs: &mut Inputs, text: &str) -> Result<()> {
    for assignment in split(text) {
        assign(inputs, assignment).with_context(|| format!("--data '{assignment}'"))?;
    }
    Ok(())
}

/// At each comma that is not in brackets.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_list = false;
    let parts = text.split(move |character| {
        is_in_list = character == '[' || is_in_list && character != ']';
        character == ',' && !is_in_list
    });
    parts.map(str::trim)
}

fn assign(inputs: &mut Inputs, assignment: &str) -> Result<()> {
    let (name, value) = assignment.split_once('=').context("expected NAME=VALUE")?;
    let [name, value] = [name, value].map(str::trim);
    let Some(list) = value.strip_prefix('[') else {
        inputs.edits.insert(name.to_owned(), value.to_owned());
        return Ok(());
    };
    let list = list.strip_suffix(']').context("the list has no `]`")?;
    let mut values = Vec::new();
    let is_separator = |it: char| it == ',' || it.is_whitespace();
    for item in list.split(is_separator).filter(|item| !item.is_empty()) {
        match item.split_once("..") {
            Some((start, end)) => {
                let [start, end] = [start, end].map(str::parse::<i128>);
                let range = start.ok().zip(end.ok()).map(|(start, end)| start..end);
                let range =
                    range.with_context(|| format!("`{item}` is no range of whole numbers"))?;
                values.extend(
                    range
                        .take(MAX_TRIP_COUNT as usize + 1)
                        .map(|it| it.to_string()),
                );
            }
            None => {
                let (value, count) = item.split_once(['×', '*']).unwrap_or((item, "1"));
                let count: usize = count
                    .parse()
                    .with_context(|| format!("`{count}` is no count"))?;
                values.extend(std::iter::repeat_n(
                    value.to_owned(),
                    count.min(MAX_TRIP_COUNT as usize + 1),
                ));
            }
        }
        ensure!(
            values.len() <= MAX_TRIP_COUNT as usize,
            "a list has at most {MAX_TRIP_COUNT} values"
        );
    }
    inputs.trip_count = inputs.trip_count.max(Some(values.len() as u32));
    let cells = values.into_iter().enumerate();
    inputs
        .edits
        .extend(cells.map(|(at, value)| (format!("{name}[{at}]"), value)));
    Ok(())
}
