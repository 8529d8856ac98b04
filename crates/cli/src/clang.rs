//! Compiles C and C++ with the user's clang.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail};
use vplan_engine::ClangPreset;

use crate::output::to_stderr;

#[derive(Clone, Copy)]
pub enum Language {
    C,
    Cpp,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" | "CC" | "CXX" => Some(Self::Cpp),
            _ => None,
        }
    }

    /// What the page's clang is always given too, so links need not store it.
    fn fixed_flags(self) -> &'static [&'static str] {
        match self {
            Self::C => &["-fopenmp-simd"],
            Self::Cpp => &["-fopenmp-simd", "-Drestrict=__restrict"],
        }
    }
}

impl From<Language> for vplan_engine::data::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::C => Self::C,
            Language::Cpp => Self::Cpp,
        }
    }
}

/// The flags that were used, and the IR.
pub fn compile(path: &Path, language: Language) -> Result<(String, String)> {
    let (mut flags, mut output) = run(path, language, ClangPreset::AsWritten)?;
    if !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("-opt-disable")
    {
        to_stderr(
            "note: this clang has no -opt-disable, so it compiles with -O2, which turns some branches into selects",
        );
        (flags, output) = run(path, language, ClangPreset::AsOptimized)?;
    }
    if !output.status.success() {
        bail!(
            "clang cannot compile {}:\n{}",
            path.display(),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    Ok((
        flags,
        String::from_utf8(output.stdout).context("clang's output is not UTF-8")?,
    ))
}

fn run(path: &Path, language: Language, preset: ClangPreset) -> Result<(String, Output)> {
    let flags = format!("{} -gline-tables-only", preset.flags());
    // The user's directory stays out of the line tables, and so out of links. `./` keeps a name from being a flag.
    let file = if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        &Path::new(".").join(path)
    } else {
        path
    };
    let mut clang = Command::new("clang");
    clang.args(language.fixed_flags()).args(flags.split(' '));
    match clang
        .args(["-fdebug-compilation-dir=.", "-o", "-"])
        .arg(file)
        .output()
    {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(
                "{} needs a compiler, and there is no `clang` on PATH. Install clang, or give LLVM IR.",
                path.display()
            )
        }
        output => Ok((flags, output.context("cannot run clang")?)),
    }
}
