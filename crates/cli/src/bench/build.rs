//! Compiles the programs of a schedule.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use vplan_engine::data::Bench;

use super::schedule::{Code, Program};
use crate::compiler::Language;
use crate::compiler::backend::{Backend, Loops};
use crate::input::Input;

pub const HARNESS: &str = include_str!("harness.c");

/// Where a loop happens to start would otherwise decide a close race. What no kernel needs is left out of the program.
const CODE_FLAGS: [&str; 4] = [
    "-fPIE",
    "-falign-loops=64",
    "-ffunction-sections",
    "-fdata-sections",
];

/// GNU's assembler knows no table of the symbols whose addresses matter.
const FOR_ANY_ASSEMBLER: &str = "-fno-addrsig";

#[derive(Clone, Copy)]
pub enum Product {
    Object,
    Assembly,
}

pub struct Builder<'a> {
    pub backend: Backend,
    pub bench: &'a Bench,
    /// An absolute path.
    pub folder: &'a Path,
    pub product: Product,
}

impl Builder<'_> {
    /// The names of the files, in the folder, that are linked with the harness.
    pub fn compile(&self, program: &mut Program) -> Result<Vec<String>> {
        let name = &program.name;
        let mut files = Vec::new();
        match &mut program.code {
            Code::Module(module, loops) => {
                // The harness has the `main`.
                let module = module.replace("@main(", "@vplan_main(");
                files.push(self.compile_module(name, &module, *loops)?);
            }
            Code::Source(command) => {
                let (flag, file) = self.output(name);
                command
                    .args(matches!(self.product, Product::Assembly).then_some(FOR_ANY_ASSEMBLER));
                command
                    .args(CODE_FLAGS)
                    .args(["-w", "-Dmain=vplan_main", flag, "-o"])
                    .arg(self.folder.join(&file));
                self.backend.run(command, "compile the source")?;
                files.push(file);
                let entry = self.bench.separate_entry.as_deref().unwrap_or_default();
                files.push(self.compile_module("entry", entry, Loops::StayScalar)?);
            }
        }
        if let Some(storage) = &self.bench.storage {
            files.push(self.compile_module("storage", storage, Loops::StayScalar)?);
        }
        Ok(files)
    }

    fn output(&self, name: &str) -> (&'static str, String) {
        match self.product {
            Product::Object => ("-c", format!("{name}.o")),
            Product::Assembly => ("-S", format!("{name}.s")),
        }
    }

    fn compile_module(&self, name: &str, module: &str, loops: Loops) -> Result<String> {
        let (flag, file) = self.output(name);
        let flags = [&CODE_FLAGS[..], &[flag, FOR_ANY_ASSEMBLER]].concat();
        self.backend
            .compile(module, loops, &flags, &self.folder.join(&file))?;
        Ok(file)
    }

    pub fn compile_harness(&self) -> Result<()> {
        std::fs::write(self.folder.join("harness.c"), HARNESS)
            .context("cannot write a temporary file")?;
        let mut clang = Command::new("clang");
        clang
            .current_dir(self.folder)
            .args(["-O1", "-fPIE", "-c", "harness.c"]);
        self.backend.run(&mut clang, "compile the harness")
    }

    /// The harness must have been compiled.
    pub fn build(&self, program: &mut Program, input: &Input) -> Result<PathBuf> {
        let files = self.compile(program)?;
        let path = self.folder.join(&program.name);
        let mut clang = Command::new("clang");
        clang.args(is_cpp(input).then_some("--driver-mode=g++"));
        clang.arg(self.folder.join("harness.o"));
        clang.args(files.iter().map(|file| self.folder.join(file)));
        clang
            .args(linker_flags(input, cfg!(target_vendor = "apple")))
            .arg("-o")
            .arg(&path);
        self.backend.run(&mut clang, "link the harness")?;
        Ok(path)
    }
}

pub fn is_cpp(input: &Input) -> bool {
    input
        .compiled
        .as_ref()
        .is_some_and(|(compiler, _)| compiler.language == Language::Cpp)
}

/// A file is mostly part of a larger program. The interpreter has seen that no kernel gets to a call into the rest.
pub fn linker_flags(input: &Input, is_apple: bool) -> Vec<&str> {
    let lenient = if is_apple {
        "-Wl,-dead_strip,-undefined,dynamic_lookup"
    } else {
        "-Wl,--gc-sections,--unresolved-symbols=ignore-all,-z,lazy"
    };
    let own = input
        .compiled
        .iter()
        .flat_map(|(compiler, _)| compiler.linker_flags());
    own.chain([lenient, "-lm"]).collect()
}
