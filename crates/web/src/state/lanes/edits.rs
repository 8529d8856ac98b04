//! Changing the data that the loop runs on.

use vplan_engine::lanes::{Inputs, Number, Run};

use crate::state::{Change, State};

/// Text that was typed for an argument or a cell, and left its value as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub name: String,
    pub text: String,
    pub cause: String,
}

impl State {
    pub(super) fn set_inputs(&mut self, inputs: Inputs) {
        self.view.page.lanes.inputs = inputs;
        self.view.page.lanes.refusal = None;
        self.note(Change::Jump);
    }

    pub(super) fn edit_input(&mut self, name: String, text: &str) {
        let mut inputs = self.inputs().clone();
        let number = self.run().and_then(|run| number_of(run, &name));
        if text.is_empty() {
            inputs.edits.remove(&name);
        } else if let Some(Err(cause)) = number.map(|number| number.check(text)) {
            self.view.page.lanes.refusal = Some(Refusal {
                name,
                text: text.to_owned(),
                cause,
            });
            return;
        } else {
            inputs.edits.insert(name, text.to_owned());
        }
        self.set_inputs(inputs);
    }

    /// The later wish wins, so the edits that would overrule it are taken back.
    pub(super) fn aim_for(&mut self, trip_count: Option<u32>) {
        let mut inputs = self.inputs().clone();
        inputs.trip_count = trip_count;
        if let Some(run) = self.run().filter(|_| trip_count.is_some()) {
            inputs
                .edits
                .retain(|name, _| !run.counting_edits.contains(name));
        }
        self.set_inputs(inputs);
    }
}

fn number_of(run: &Run, name: &str) -> Option<Number> {
    let arguments = run
        .arguments
        .iter()
        .map(|argument| (&argument.name, argument.number));
    let cells = run
        .memory
        .iter()
        .flat_map(|array| &array.cells)
        .map(|cell| (&cell.name, cell.number));
    arguments.chain(cells).find(|(other, _)| *other == name)?.1
}
