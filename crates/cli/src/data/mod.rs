//! `--data`: the values that a loop is run on.

mod assignments;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use clap::Args;
use itertools::Itertools;
use vplan_engine::lanes::Inputs;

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
            assignments::read_into(&mut inputs, text)?;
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
