//! Reads the file that a command is about.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use vplan_engine::data::Code;
use vplan_engine::{Diagnostic, MAX_SOURCE_BYTES, Request, Severity};
use vplan_permalink::{Compiled, Source};

use crate::arguments::Subject;
use crate::compiler::{Compiler, Language};
use crate::messages::Messages;
use crate::output::to_stderr;

pub struct Input {
    /// As messages name it.
    pub path: String,
    pub request: Request,
    /// Where the IR was compiled from C, C++ or Rust.
    pub compiled: Option<(Compiler, Compiled)>,
}

impl Input {
    pub fn read(subject: &Subject) -> Result<Self> {
        Self::read_file(&subject.file, subject)
    }

    /// Reads `file` with the flags of `subject`.
    pub fn read_file(file: &Path, subject: &Subject) -> Result<Self> {
        Self::read_as(file, subject, false)
    }

    /// The same for one of two versions of a function. It is hardly optimized, and may include `lanes.h`.
    pub fn read_handwritten(file: &Path, subject: &Subject) -> Result<Self> {
        Self::read_as(file, subject, true)
    }

    fn read_as(file: &Path, subject: &Subject, is_handwritten: bool) -> Result<Self> {
        let is_stdin = file == Path::new("-");
        let path = if is_stdin {
            "<stdin>".to_owned()
        } else {
            file.display().to_string()
        };
        let mut input = Self {
            path,
            request: Request::default(),
            compiled: None,
        };
        input.request.options = subject.flags.options.clone();
        input
            .request
            .options
            .validate()
            .map_err(anyhow::Error::msg)?;
        input.request.function.clone_from(&subject.function);
        input.request.header.clone_from(&subject.header);

        let bytes = if is_stdin {
            read_bounded(io::stdin())
        } else {
            File::open(file).and_then(read_bounded)
        };
        let bytes = bytes.with_context(|| format!("cannot read {}", input.path))?;
        let target = input.request.options.target;
        input.request.source = match Compiler::new(file, &subject.compiling, target)? {
            Some(mut compiler) => {
                let compiled = match is_handwritten {
                    true => compiler.compile_handwritten(&bytes)?,
                    false => compiler.compile(&bytes)?,
                };
                let ir = compiled.ir.clone();
                input.request.code = Some(Code::new(compiler.language.into(), &compiled.text));
                input.compiled = Some((compiler, compiled));
                ir
            }
            None => vplan_engine::decode_source(&bytes)
                .map_err(|fault| input.error(&fault))?
                .to_owned(),
        };
        if !is_handwritten {
            input.adopt_plan_file(subject)?;
        }
        Ok(input)
    }

    /// A plan was made for one loop with certain options, so a flag may only repeat what its file says.
    fn adopt_plan_file(&mut self, subject: &Subject) -> Result<()> {
        let summary = vplan_engine::summarize_plan_file(&self.request.source)
            .map_err(|fault| self.error(&fault))?;
        let Some(file) = summary else { return Ok(()) };
        let flags = &subject.flags;
        if let Some(setting) = flags
            .given
            .iter()
            .find(|it| it.values(&flags.options) != it.values(&file.options))
        {
            bail!(
                "--{} differs from what {} has; change its line `options:` instead",
                setting.name(),
                self.path
            );
        }
        let bare = |name: &str| name.trim_matches(['@', '%', '"']).to_owned();
        for (flag, given, own) in [
            ("function", &subject.function, &file.function),
            ("loop", &subject.header, &file.header),
        ] {
            if given
                .as_deref()
                .is_some_and(|given| bare(given) != bare(own))
            {
                bail!("{} has the plan of another {flag}: {own}", self.path);
            }
        }
        self.request.options = file.options;
        Ok(())
    }

    /// Whether there is a loop where the request looks for one. If not, it says so on standard error.
    pub fn require_loop(&self) -> Result<bool> {
        match vplan_engine::validate(&self.request) {
            Ok(()) => Ok(true),
            Err(fault) if fault.severity == Severity::Blocker => {
                to_stderr(&Messages::new(self).render(&fault, None));
                Ok(false)
            }
            Err(fault) => Err(self.error(&fault)),
        }
    }

    pub fn error(&self, fault: &Diagnostic) -> anyhow::Error {
        let message = Messages::new(self).render(fault, None);
        anyhow!("{}", message.trim_start_matches("error: "))
    }

    pub fn into_source(self) -> Source {
        let Some((compiler, compiled)) = self.compiled else {
            return Source::Llvm(self.request.source);
        };
        match compiler.language {
            Language::C => Source::C(compiled),
            Language::Cpp => Source::Cpp(compiled),
            Language::Rust => Source::Rust(compiled),
        }
    }
}

/// Reads just enough of an endless file for the engine to refuse it.
fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
