//! A scene whose fields are being read, and the lines that they come from.

use std::collections::BTreeMap;

use crate::{Error, Scene, field};

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub scene: Scene,
    pub lines: BTreeMap<String, usize>,
    /// Why the options cannot be used, at the line since which that is so. A later line may yet mend it.
    pub fault: Option<Error>,
}

impl Draft {
    /// `other_fields` are those that the caller reads itself.
    pub fn set(
        &mut self,
        line: usize,
        name: &str,
        value: &str,
        other_fields: &str,
    ) -> Result<(), Error> {
        let fault = |message| Error { line, message };
        if value.is_empty() {
            return Err(fault(format!("`{name}` has no value")));
        }
        if field::names().all(|known| known != name) {
            let fields = field::names().collect::<Vec<_>>().join(", ");
            return Err(fault(format!(
                "there is no field `{name}` here; the fields are {other_fields}, {fields}"
            )));
        }
        field::set(&mut self.scene, name, value).map_err(fault)?;

        let datum = value.split_once('=').filter(|_| name == "data");
        self.lines.insert(
            datum.map_or(name.to_owned(), |(datum, _)| {
                format!("data {}", datum.trim())
            }),
            line,
        );
        let cause = self.why_unusable();
        if cause.as_ref() != self.fault.as_ref().map(|fault| &fault.message) {
            self.fault = cause.map(fault);
        }
        Ok(())
    }

    fn why_unusable(&self) -> Option<String> {
        let cause = self
            .scene
            .options
            .validate()
            .err()
            .or_else(|| self.scene.comparison()?.validate().err())?;
        Some(cause.trim_end_matches('.').to_owned())
    }
}
