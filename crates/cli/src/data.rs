//! `--data`: the values that a loop is run on.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;
use vplan_engine::lanes::{Inputs, MAX_TRIP_COUNT};

use crate::output::to_stderr;

#[derive(Args)]
pub struct Data {
    /// Run on these values: 'n=3', 'b=[4, -1, 7]', 'b=[0..8]' or 'b[2]=5'. What is left out is made up
    #[arg(long, value_name = "NAME=VALUE")]
    data: Vec<String>,
}

impl Data {
    /// `None` if the flag is not given. The longest list sets the trip count.
    pub fn inputs(&self) -> Result<Option<Inputs>> {
        let mut inputs = Inputs::default();
        for text in &self.data {
            for assignment in split(text) {
                assign(&mut inputs, assignment)
                    .with_context(|| format!("--data '{assignment}'"))?;
            }
        }
        Ok((!self.data.is_empty()).then_some(inputs))
    }
}

/// Fails if a value of `--data` was not used. A list may go on past the last element that the loop touches.
pub fn require_used(rejected: &BTreeMap<String, String>) -> Result<()> {
    for (name, reason) in rejected {
        let is_later_element = name.ends_with(']') && !name.ends_with("[0]");
        ensure!(
            is_later_element && reason.starts_with("there is no"),
            "--data: {name}: {reason}"
        );
    }
    if !rejected.is_empty() {
        let names = rejected.keys().take(8).join(", ");
        to_stderr(&format!(
            "note: --data has values that the loop does not touch, such as {names}"
        ));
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
