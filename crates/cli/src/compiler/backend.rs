//! Turns IR into machine code, with the clang on `PATH`.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::process;
use crate::arguments::Compiling;

/// What becomes of the loops that are still scalar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loops {
    StayScalar,
    AreLeftToClang,
}

#[derive(Clone, Copy)]
pub struct Backend {
    patience: Duration,
}

impl Backend {
    pub fn new(compiling: &Compiling) -> Self {
        Self {
            patience: Duration::from_secs(compiling.compile_timeout.into()),
        }
    }

    /// Compiles for the module's own triple and features. `flags` say what to make, such as `-S`.
    pub fn compile(self, module: &str, loops: Loops, flags: &[&str], output: &Path) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().join("module.ll");
        std::fs::write(&path, prepared(module, loops)).context("cannot write a temporary file")?;
        let mut clang = Command::new("clang");
        clang.args(match loops {
            Loops::StayScalar => &["-O2", "-fno-vectorize", "-fno-slp-vectorize"][..],
            Loops::AreLeftToClang => &["-O3"],
        });
        clang.args(triple_of(module).map(|triple| format!("--target={triple}")));
        clang.arg("-w").args(flags).arg(path).arg("-o").arg(output);
        self.run(&mut clang, "make machine code of the IR")
    }

    pub fn assembly(self, module: &str) -> Result<String> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().join("module.s");
        self.compile(
            module,
            Loops::StayScalar,
            &["-S", "-fverbose-asm", "-fno-discard-value-names"],
            &path,
        )?;
        read_assembly(&path, module)
    }

    /// `task` is what it is to do, as it follows "cannot".
    pub fn run(self, command: &mut Command, task: &str) -> Result<()> {
        let name = command.get_program().to_string_lossy().into_owned();
        match process::run(command, self.patience) {
            Ok(Some(finished)) if finished.status.success() => Ok(()),
            Ok(Some(finished)) => bail!(
                "{name} cannot {task}, and ended with {}:\n{}",
                finished.status,
                finished.stderr.trim_end()
            ),
            Ok(None) => bail!(
                "{name} did not {task} in {} s, and was stopped. If it needs longer, raise --compile-timeout.",
                self.patience.as_secs()
            ),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("there is no `{name}` on PATH to {task}")
            }
            Err(error) => Err(error).with_context(|| format!("cannot run {name}")),
        }
    }
}

/// For Arm, LLVM does not write down which extensions a function uses, and no assembler takes their instructions untold.
pub fn read_assembly(path: &Path, module: &str) -> Result<String> {
    let is_used = |name: &&str| {
        [',', '"']
            .iter()
            .any(|end| module.contains(&format!("+{name}{end}")))
    };
    let extensions = ["sve", "sve2"].into_iter().filter(is_used);
    let directives: String = extensions
        .map(|name| format!("\t.arch_extension {name}\n"))
        .collect();
    Ok(directives + &std::fs::read_to_string(path).context("clang wrote no assembly")?)
}

pub fn triple_of(module: &str) -> Option<&str> {
    let line = module
        .lines()
        .find(|line| line.starts_with("target triple"))?;
    line.split('"').nth(1).filter(|triple| !triple.is_empty())
}

/// Metadata is turned off by giving it a name that LLVM does not know.
fn prepared(module: &str, loops: Loops) -> String {
    // Line tables are dropped with their version. The other mark only served to keep the loops whole until now.
    let mut names = vec!["Debug Info Version", "llvm.loop.unroll.disable"];
    if loops == Loops::StayScalar {
        // A pragma overrules `-fno-vectorize`.
        names.extend(["llvm.loop.vectorize.", "llvm.loop.interleave."]);
    }
    let rename =
        |text: String, name| text.replace(&format!("!\"{name}"), &format!("!\"ignored {name}"));
    names.into_iter().fold(module.to_owned(), rename)
}
