//! Rust, which the page cannot compile. The user brings both the source and rustc's IR, in either order, and a
//! checksum in the line tables tells that they belong together.

use super::{Code, Language};
use crate::state::{State, View};

/// The stem of its two files in `static/rust`, its title and its description.
pub const RUST_EXAMPLES: [(&str, &str, &str); 3] = [
    (
        "threshold",
        "A guarded store",
        "An if over two slices becomes a mask, as it does in C.",
    ),
    (
        "bounds-check",
        "A bounds check",
        "The check on x[i] is a second way out of the loop.",
    ),
    (
        "iterators",
        "Iterators",
        "A chain of filter and count becomes one loop with a sum.",
    ),
];

/// Whether rustc made `ir` of this text. An editor may have changed its line endings, or dropped the last.
pub fn is_compiled_from(ir: &str, text: &str) -> bool {
    if !ir.contains("DW_LANG_Rust") {
        return false;
    }
    let plain = text.replace("\r\n", "\n");
    let spellings = [plain.clone(), plain + "\n"];
    let mut spellings = spellings
        .into_iter()
        .flat_map(|it| [it.replace('\n', "\r\n"), it]);
    let is_named =
        |spelling: String| ir.contains(&format!("checksum: \"{:x}\"", md5::compute(spelling)));
    spellings.any(is_named)
}

pub fn rust_view(text: &str, ir: &str) -> View {
    Code::new(Language::Rust, text).view(Some(ir))
}

impl State {
    /// Whether the editor shows Rust whose IR the user has yet to bring.
    pub fn needs_rustc(&self) -> bool {
        let is_rust = self
            .shown_code()
            .is_some_and(|it| it.language == Language::Rust);
        is_rust && self.view.page.ir_is_stale && !self.is_blank()
    }

    /// Takes `text` for the IR of the Rust on show, if it is that.
    pub(in crate::state) fn take_for_rust_ir(&mut self, text: &str) -> bool {
        let rust = self.shown_code().filter(|it| it.language == Language::Rust);
        let belongs = rust.is_some_and(|code| is_compiled_from(text, &code.text));
        if belongs {
            self.set_ir(text);
            self.count_edit();
            // The editor may hold the pasted IR, and goes back to the Rust.
            self.counts.visits += 1;
        }
        belongs
    }

    /// Takes `text` for the Rust of the IR on show, if it is that.
    pub(super) fn take_for_rust(&mut self, text: &str) -> bool {
        let Some(ir) = self.ir.clone().filter(|ir| is_compiled_from(ir, text)) else {
            return false;
        };
        self.code = Some(Code::new(Language::Rust, text));
        self.view.page.shows_ir = false;
        self.view.page.ir_is_edited = false;
        self.set_ir(&ir);
        self.count_edit();
        true
    }
}

#[cfg(test)]
mod tests {
    use vplan_permalink::Source;

    use super::*;
    use crate::state::Action;
    use crate::state::code::CodeAction;
    use crate::state::tests::{act, open};

    fn files(name: &str) -> [String; 2] {
        ["rs", "ll"].map(|extension| {
            let folder = env!("CARGO_MANIFEST_DIR");
            std::fs::read_to_string(format!("{folder}/../../static/rust/{name}.{extension}"))
                .unwrap()
        })
    }

    #[track_caller]
    fn assert_paired(state: &State, text: &str) {
        assert_eq!(&*state.shown_code().unwrap().text, text);
        assert!(matches!(*state.view.source, Source::Rust(_)) && !state.needs_rustc());
        assert!(state.report().unwrap().decision.is_some());
        assert!(state.main.as_ref().unwrap().query.request().code.is_some());
    }

    #[test]
    fn each_example_is_vectorized_and_opens_from_its_link() {
        for (name, ..) in RUST_EXAMPLES {
            let [text, ir] = files(name);
            assert!(
                is_compiled_from(&ir, &text),
                "{name}.ll is not of {name}.rs"
            );
            assert_paired(&open(&rust_view(&text, &ir).to_link().unwrap(), &[]), &text);
        }
    }

    #[test]
    fn source_and_ir_come_together_in_either_order() {
        let [text, ir] = files("threshold");
        let pasted = [Action::Replace(text.clone()), Action::Replace(ir.clone())];
        let opened = [
            Action::Code(CodeAction::Open(Language::Rust, text.clone())),
            Action::OpenFile(ir),
        ];
        for [source, ir] in [pasted, opened] {
            for actions in [[source.clone(), ir.clone()], [ir, source]] {
                let mut state = open("", &[]);
                actions
                    .into_iter()
                    .for_each(|action| act(&mut state, action));
                assert_paired(&state, &text);
            }
        }
    }

    #[test]
    fn an_edit_asks_for_rustc_until_it_is_undone() {
        let [text, ir] = files("threshold");
        let mut state = open(&rust_view(&text, &ir).to_link().unwrap(), &[]);
        act(&mut state, Action::Edit(text.replace("* 2", "* 3")));
        assert!(state.needs_rustc() && state.wanted_job().is_none());
        act(&mut state, Action::Edit(text.clone()));
        assert_paired(&state, &text);

        let [_, other] = files("iterators");
        act(&mut state, Action::Replace(other));
        assert!(state.code.is_none());
    }
}
