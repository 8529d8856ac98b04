//! No entry of a `compile_commands.json` gives a flag that would write to the user's build.
#![no_main]

#[path = "../../crates/cli/src/compiler"]
#[expect(dead_code, reason = "the command uses the rest")]
mod compiler {
    pub mod database;
    mod flags;
    mod language;

    pub use language::Language;
}

use compiler::Language;
use compiler::database::Entry;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let entries: Vec<Entry> = serde_json::from_str(text).unwrap_or_default();
    for flag in entries.iter().flat_map(Entry::flags).flatten() {
        assert!(!flag.is_about_output(Language::C), "{flag:?}");
    }
});
