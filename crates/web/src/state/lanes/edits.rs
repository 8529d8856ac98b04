//! Changing the data that the loop runs on.

use vplan_engine::lanes::{Inputs, Number, RowEdit, Run};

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
        let is_one_number = !text.is_empty() && row_at(&name, text).is_none();
        let checked = number
            .filter(|_| is_one_number)
            .map_or(Ok(()), |number| number.check(text));
        let outcome = checked.and_then(|()| edit(&mut inputs, &name, text));
        match outcome {
            Ok(()) => self.set_inputs(inputs),
            Err(cause) => {
                let text = text.to_owned();
                self.view.page.lanes.refusal = Some(Refusal { name, text, cause });
            }
        }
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

/// Sets an argument, a cell, or the cells from that one on. Without text, it takes the edit back.
pub fn edit(inputs: &mut Inputs, name: &str, text: &str) -> Result<(), String> {
    match row_at(name, text) {
        Some(place) => return fill_row(inputs, place, text),
        None if text.is_empty() => inputs.edits.remove(name),
        None => inputs.edits.insert(name.to_owned(), text.to_owned()),
    };
    Ok(())
}

fn row_at<'a>(cell: &'a str, text: &str) -> Option<(&'a str, i64)> {
    RowEdit::place(cell).filter(|_| RowEdit::is_meant(text))
}

/// The row takes the place of the edits that it covers.
fn fill_row(inputs: &mut Inputs, (array, start): (&str, i64), text: &str) -> Result<(), String> {
    let row = RowEdit::parse(text)?;
    let is_covered =
        |(own, index): (&str, i64)| own == array && row.covers(index.saturating_sub(start));
    inputs
        .edits
        .retain(|name, _| !RowEdit::place(name).is_some_and(is_covered));
    inputs
        .edits
        .insert(RowEdit::name(array, start), text.to_owned());
    Ok(())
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
