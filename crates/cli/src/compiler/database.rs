//! Reads a file's flags from `compile_commands.json`, which CMake, Meson and Bear write.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::flags::{self, Flag};

#[derive(Deserialize)]
pub struct Entry {
    /// Where the command runs.
    pub directory: PathBuf,
    pub file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// The first entry for `source`. `build` is the database, or its folder.
pub fn find(build: &Path, source: &Path) -> Result<Entry> {
    let path = if build.is_file() {
        build.to_owned()
    } else {
        build.join("compile_commands.json")
    };
    let name = path.display();
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
    let entries: Vec<Entry> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .with_context(|| format!("{name} is no compilation database"))?;
    let wanted =
        fs::canonicalize(source).with_context(|| format!("cannot read {}", source.display()))?;
    let home = path.parent().unwrap_or(build);
    let placed = |entry: Entry| Entry {
        directory: home.join(&entry.directory),
        ..entry
    };
    let is_wanted = |entry: &Entry| {
        fs::canonicalize(entry.directory.join(&entry.file)).is_ok_and(|file| file == wanted)
    };
    let entry = entries
        .into_iter()
        .map(placed)
        .find(is_wanted)
        .with_context(|| {
            format!(
                "{name} has no command for {}; leave out -p, and give its flags after `--`",
                source.display()
            )
        })?;
    ensure!(
        entry.directory.is_dir(),
        "{name} compiles in the folder {}, which is not there",
        entry.directory.display()
    );
    Ok(entry)
}

impl Entry {
    /// Those that say what the source means.
    pub fn flags(&self) -> Result<Vec<Flag>> {
        let split = || shlex::split(self.command.as_deref()?);
        let words = self.arguments.clone().or_else(split).with_context(|| {
            format!(
                "the entry for {} has no `arguments`, and no `command` that can be read",
                self.file.display()
            )
        })?;
        // The compiler may come after a launcher, such as `ccache`.
        let is_program = |word: &&String| !word.starts_with(['-', '@']);
        let triple = words
            .iter()
            .take_while(is_program)
            .find_map(|program| triple_in(program));
        let mut kept = Vec::from_iter(triple.map(|triple| format!("--target={triple}")));
        // The build's warnings may be errors, and may be another compiler's.
        kept.push("-w".into());
        let mut all = flags::group(&words).into_iter();
        while let Some(flag) = all.next() {
            // A precompiled header fits only the flags that it was made with. CMake includes its source too.
            if flag.argument.as_deref() == Some("-include-pch") {
                all.next();
            } else if flag.name.starts_with(['-', '@'])
                && flag.name != "--"
                && !flag.is_about_output(super::Language::C)
            {
                kept.extend(flag.words().map(String::from));
            }
        }
        Ok(flags::group(&kept))
    }
}

/// A cross compiler has it in its name, as `aarch64-linux-gnu-gcc-12` does.
fn triple_in(program: &str) -> Option<&str> {
    let name = Path::new(program).file_name()?.to_str()?;
    let (triple, _) = ["-gcc", "-g++", "-clang", "-cc", "-c++"]
        .iter()
        .find_map(|driver| name.rsplit_once(driver))?;
    triple.contains('-').then_some(triple)
}
