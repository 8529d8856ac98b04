//! Turns C, C++ and Rust into IR, with the user's compiler and the user's flags.

pub mod backend;
mod clang;
mod database;
mod flags;
mod language;
pub mod process;
pub mod remarks;
mod rustc;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use vplan_engine::TargetName;
use vplan_permalink::Compiled;

use self::flags::Flag;
pub use self::language::Language;
use self::process::Finished;
use crate::arguments::Compiling;
use crate::output::to_stderr;

/// How one source file is compiled.
#[derive(Clone)]
pub struct Compiler {
    pub language: Language,
    /// As the user named it.
    path: PathBuf,
    /// As the compiler is given it, in `directory`.
    file: PathBuf,
    directory: PathBuf,
    /// The compilation database's, and then those after `--`.
    flags: Vec<Flag>,
    target: TargetName,
    patience: Duration,
    is_handwritten: bool,
}

impl Compiler {
    /// `None` for a file that needs no compiler.
    pub fn new(path: &Path, compiling: &Compiling, target: TargetName) -> Result<Option<Self>> {
        let Some(language) = Language::of(path) else {
            if compiling.build.is_some() || !compiling.compiler_flags.is_empty() {
                to_stderr(&format!(
                    "note: {} is not compiled, so a compiler's flags do nothing to it",
                    path.display()
                ));
            }
            return Ok(None);
        };
        let mut compiler = Self {
            language,
            path: path.to_owned(),
            file: path.to_owned(),
            directory: ".".into(),
            flags: Vec::new(),
            target,
            patience: Duration::from_secs(compiling.compile_timeout.into()),
            is_handwritten: false,
        };
        if let Some(database) = compiling
            .build
            .as_deref()
            .filter(|_| language != Language::Rust)
        {
            let entry = database::find(database, path)?;
            compiler.flags = entry.flags()?;
            compiler.file = entry.file;
            compiler.directory = entry.directory;
            clang::drop_unknown_flags(&mut compiler)?;
        }
        // This keeps a name from being taken for a flag.
        if compiler
            .file
            .as_os_str()
            .as_encoded_bytes()
            .starts_with(b"-")
        {
            compiler.file = Path::new(".").join(&compiler.file);
        }
        Ok(Some(compiler.with_flags(&compiling.compiler_flags)))
    }

    /// The same, run in another folder.
    pub fn within(mut self, folder: &Path) -> Self {
        folder.clone_into(&mut self.directory);
        self
    }

    /// The same, with more flags after the user's own.
    pub fn with_flags(mut self, words: &[String]) -> Self {
        let added = flags::group(words);
        self.flags.extend(
            added
                .into_iter()
                .filter(|flag| !flag.is_about_output(self.language)),
        );
        self
    }

    /// Compiles `text` in the place of the file, whose name and neighbours it has. The file is not touched.
    pub fn compile(&self, text: &[u8]) -> Result<Compiled> {
        let is_saved = std::fs::read(&self.path).is_ok_and(|saved| saved == text);
        let scratch = (!is_saved).then(tempfile::tempdir).transpose();
        let scratch = scratch.context("cannot make a temporary folder")?;
        let name = self.file.file_name().unwrap_or_default();
        let stand_in = scratch.as_ref().map(|folder| folder.path().join(name));
        if let Some(path) = &stand_in {
            std::fs::write(path, text).context("cannot write a temporary file")?;
        }
        let (flags, finished) = match self.language {
            Language::C | Language::Cpp => clang::compile(self, stand_in.as_deref())?,
            Language::Rust => rustc::compile(self, stand_in.as_deref())?,
        };
        Ok(Compiled::new(
            String::from_utf8_lossy(text),
            flags,
            self.ir_of(finished)?,
        ))
    }

    /// The command with which clang, or `rival` with its own flags, compiles the file as the user's build would.
    /// `None` for Rust, and if the code would not be for the target's kind of machine.
    pub fn optimizing(&self, rival: Option<&[String]>) -> Option<Command> {
        let suits_target =
            self.target.triple().is_none() || self.target.runs_on(flags::machine(&self.flags));
        (self.language != Language::Rust && suits_target).then(|| clang::optimizing(self, rival))
    }

    /// The user's flags that name libraries.
    pub fn linker_flags(&self) -> Vec<&str> {
        let is_for_linker = |flag: &&Flag| {
            ["-l", "-L", "-Wl,"]
                .iter()
                .any(|it| flag.name.starts_with(it))
        };
        self.flags
            .iter()
            .filter(is_for_linker)
            .flat_map(Flag::words)
            .collect()
    }

    /// As [`Self::compile`], for one of two versions of a function. The code is never run natively, so if it has the
    /// intrinsics of another machine, it is compiled for that one.
    pub fn compile_handwritten(&mut self, text: &[u8]) -> Result<Compiled> {
        self.is_handwritten = true;
        self.compile(text).or_else(|error| {
            let Some(machine) = clang::flags_for_intrinsics(&String::from_utf8_lossy(text)) else {
                return Err(error);
            };
            self.flags.splice(..0, machine);
            self.compile(text)
        })
    }

    /// A file that the line tables name, from the current folder if it is in there.
    pub fn locate(&self, file: &str) -> PathBuf {
        let path = self.directory.join(file);
        let path = path.canonicalize().unwrap_or(path);
        let here = Path::new(".").canonicalize().unwrap_or_default();
        path.strip_prefix(here).unwrap_or(&path).to_owned()
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.language.compiler());
        command.current_dir(&self.directory);
        command
    }

    fn run(&self, command: &mut Command) -> Result<Finished> {
        let name = self.language.compiler();
        let path = self.path.display();
        match process::run(command, self.patience) {
            Ok(Some(finished)) => Ok(finished),
            Ok(None) => bail!(
                "{name} did not finish compiling {path} in {} s, and was stopped. \
                 If it needs longer, raise --compile-timeout.",
                self.patience.as_secs()
            ),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => bail!(
                "{path} needs a compiler, and there is no `{name}` on PATH. Install {name}, or give LLVM IR."
            ),
            Err(error) => Err(error).with_context(|| format!("cannot run {name}")),
        }
    }

    fn ir_of(&self, finished: Finished) -> Result<String> {
        let name = self.language.compiler();
        let path = self.path.display();
        let said = finished.stderr.trim_end();
        if finished.stdout.len() > vplan_engine::MAX_SOURCE_BYTES {
            let limit = vplan_engine::MAX_SOURCE_BYTES >> 20;
            bail!(
                "{name} makes more than {limit} MiB of IR from {path}, which is more than can be read"
            );
        }
        match finished.status.code() {
            Some(0) => {}
            Some(_) if !said.is_empty() => bail!("{name} cannot compile {path}:\n{said}"),
            _ => bail!(
                "{name} cannot compile {path}, and ended with {}\n{said}",
                finished.status
            ),
        }
        let ir = String::from_utf8(finished.stdout).ok();
        ir.filter(|ir| ir.contains("target triple"))
            .with_context(|| {
                format!(
                    "{name} made no LLVM IR from {path}; does a flag ask it for something else?"
                )
            })
    }
}

#[cfg(test)]
mod tests {
    use super::{Compiler, Compiling, TargetName};

    /// Clang's is tested through the commands, where a test can choose the `clang` on `PATH`.
    #[test]
    fn another_text_is_compiled_under_the_name_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.rs");
        std::fs::write(&path, "pub fn saved() {}").unwrap();
        let compiling = Compiling {
            build: None,
            compile_timeout: 600,
            compiler_flags: Vec::new(),
        };
        let compiler = Compiler::new(&path, &compiling, TargetName::Generic)
            .unwrap()
            .unwrap();
        let ir = compiler.compile(b"pub fn edited() {}").unwrap().ir;
        assert!(ir.contains("name: \"edited\""));
        assert!(ir.contains(&format!("filename: \"{}\"", path.display())));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "pub fn saved() {}");
    }
}
