//! What the second side of a comparison shows, if that is not the first side's loop under other options: another loop
//! of the source, or the source as it was before an edit.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use vplan_engine::data::Code;

use super::{Change, SideName, State};

/// Links hold these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub function: Option<String>,
    pub header: Option<String>,
    /// Left out, the loop is one of the present source.
    pub earlier: Option<Earlier>,
}

/// A version of the source that edits no longer reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Earlier {
    pub ir: Rc<str>,
    pub code: Option<Rc<Code>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    ir: String,
    code: Option<Code>,
}

impl From<Stored> for Earlier {
    fn from(Stored { ir, code }: Stored) -> Self {
        Self {
            ir: ir.into(),
            code: code.map(Rc::new),
        }
    }
}

impl From<Earlier> for Stored {
    fn from(Earlier { ir, code }: Earlier) -> Self {
        Self {
            ir: ir.to_string(),
            code: code.as_deref().cloned(),
        }
    }
}

impl Rival {
    pub fn of_loop(function: String, header: String) -> Self {
        Self {
            function: Some(function),
            header: Some(header),
            earlier: None,
        }
    }
}

impl State {
    pub fn rival(&self) -> Option<&Rival> {
        self.view
            .comparison
            .as_ref()
            .and(self.view.page.rival.as_ref())
    }

    pub fn compares_versions(&self) -> bool {
        self.rival().is_some_and(|rival| rival.earlier.is_some())
    }

    /// The loop on show as it is now, to compare later versions with.
    pub fn present_version(&self) -> Rival {
        Rival {
            function: self.view.function.clone(),
            header: self.view.header.clone(),
            earlier: Some(Earlier {
                ir: self.ir.clone().unwrap_or_default(),
                code: self.compiled_code.clone(),
            }),
        }
    }

    pub fn side_title(&self, side: SideName) -> &'static str {
        match (side, self.compares_versions()) {
            (SideName::Main, false) => "First",
            (SideName::Other, false) => "Second",
            (SideName::Main, true) => "After",
            (SideName::Other, true) => "Before",
        }
    }

    /// Without a rival, the comparison is of options again.
    pub(super) fn compare_with(&mut self, rival: Option<Rival>) {
        self.compare(true);
        self.select(None);
        if let Some(rival) = rival {
            // Only the subject differs, and an earlier version needs the editor for there to be a later one.
            self.view.comparison = Some(self.view.options.clone());
            self.view.page.hide_source = rival.earlier.is_none();
            self.view.page.rival = Some(rival);
        }
        self.last_change = Change::Jump;
    }
}

#[cfg(test)]
mod tests {
    use vplan_engine::data::Change;

    use super::*;
    use crate::state::tests::{act, open};
    use crate::state::{Action, compare};

    const SUM: &str = include_str!("../../../../static/examples/sum.ll");

    fn function(name: &str) -> String {
        format!(
            "define void @{name}(ptr %a) {{
            entry:
              br label %loop
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %loop ]
              %p = getelementptr i32, ptr %a, i64 %i
              store i32 1, ptr %p
              %next = add i64 %i, 1
              %done = icmp eq i64 %next, 99
              br i1 %done, label %exit, label %loop
            exit:
              ret void
            }}\n"
        )
    }

    fn changes(state: &State) -> Vec<(Change, String)> {
        let lines = compare::diff(state).unwrap();
        lines
            .iter()
            .filter_map(|it| Some((it.change?, it.to_string())))
            .collect()
    }

    #[test]
    fn an_earlier_version_stays_while_the_source_is_edited_and_is_in_the_link() {
        let mut state = open("", &[]);
        act(&mut state, Action::Replace(SUM.to_owned()));
        let before = state.present_version();
        act(&mut state, Action::CompareWith(Some(before)));
        assert_eq!(changes(&state), []);

        // A name that shifts is no difference.
        let edited = SUM
            .replace("%arrayidx", "%arrayidx7")
            .replace("%add = add nsw", "%add = xor");
        act(&mut state, Action::Edit(edited));
        let found = changes(&state);
        let has = |change, word| found.iter().any(|it| it.0 == change && it.1.contains(word));
        assert!(
            has(Change::Removed, "add") && has(Change::Added, "xor"),
            "{found:?}"
        );
        assert!(
            !found.iter().any(|it| it.1.contains("getelementptr")),
            "{found:?}"
        );
        assert_eq!(changes(&open(&state.view.to_link().unwrap(), &[])), found);

        act(&mut state, Action::Compare(false));
        assert_eq!(state.view.page.rival, None);
    }

    #[test]
    fn the_second_side_shows_another_loop_and_shares_no_selection() {
        let mut state = open("", &[]);
        act(
            &mut state,
            Action::Replace(["first", "second"].map(function).concat()),
        );
        let second = state.report().unwrap().functions[1].clone();
        let rival = Rival::of_loop(second.name.clone(), second.loops[0].header.clone());
        act(&mut state, Action::CompareWith(Some(rival)));
        assert_eq!(
            state.other.as_ref().unwrap().report.function,
            Some(second.name)
        );
        assert_ne!(
            state.report().unwrap().function,
            state.other.as_ref().unwrap().report.function
        );

        let header = state
            .graph()
            .unwrap()
            .blocks
            .iter()
            .find(|it| it.in_loop)
            .unwrap()
            .id;
        act(&mut state, Action::Select(SideName::Main, header));
        assert!(!state.main.as_ref().unwrap().highlights.related.is_empty());
        assert!(state.other.as_ref().unwrap().highlights.related.is_empty());
    }
}
