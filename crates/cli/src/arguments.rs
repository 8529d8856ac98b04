//! The commands and their flags.

use std::path::PathBuf;

use crate::bench::arguments::Benching;
use crate::flags::OptionFlags;
use crate::jobs::Jobs;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

/// A loop vectorizer for LLVM IR that shows each of its steps.
#[derive(Parser)]
#[command(name = "vplan", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_CODES: &str = "Exit codes:
  0  done
  1  no loop could be vectorized, or `check` or `bench` found a difference or could not run a loop
  2  the input or the flags could not be read";

#[derive(Subcommand)]
pub enum Command {
    /// Print the module, with every loop vectorized that can be
    Vectorize {
        /// What to print
        #[arg(long, value_enum, default_value_t = Emit::Llvm)]
        emit: Emit,
        /// Write the module to this file
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        jobs: Jobs,
        #[command(flatten)]
        subject: Subject,
    },
    /// Print a patch with the remedies that get the declined loops of a source file vectorized
    Fix {
        /// Write the changed source to this file instead
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Print the module or the plan file as it was read
    Print {
        #[command(flatten)]
        subject: Subject,
    },
    /// Print what each step does to one loop
    Steps {
        #[command(flatten)]
        showing: Showing,
        #[command(flatten)]
        subject: Subject,
    },
    /// Compare scalar and vector code, ours or your own, by tests and by proof
    #[command(mut_arg("compiler_flags", |flags| flags))]
    Check {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        checking: crate::check::Checking,
    },
    /// Time scalar and vector code on this processor, beside clang's
    Bench {
        #[command(flatten)]
        benching: Benching,
        #[command(flatten)]
        subject: Subject,
    },
    /// Print lanes.h, which has vectors and masks for writing masked C by hand
    Header,
    /// List each loop with its verdict, beside what clang does with it
    // The compiler's flags must be the last of the positional arguments, and this moves them there.
    #[command(mut_arg("compiler_flags", |flags| flags))]
    Report {
        /// How to print
        #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
        format: ReportFormat,
        #[command(flatten)]
        jobs: Jobs,
        #[command(flatten)]
        subject: Subject,
        /// More files
        #[arg(value_name = "FILE")]
        more: Vec<PathBuf>,
    },
    /// Mark the submissions of a homework, and write a table
    Grade(crate::grade::Grading),
    /// What `grade` starts for each submission
    #[command(hide = true)]
    GradeOne {
        folder: PathBuf,
        submission: PathBuf,
    },
    /// Print a permalink that opens the same thing in the page, or a lesson
    Link {
        /// Where the page is served
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
        base: String,
        /// The step to open at
        #[arg(long, value_name = "NAME")]
        step: Option<String>,
        /// How to write the plan [default: source for C, C++ and Rust, llvm for IR]
        #[arg(long, value_enum)]
        notation: Option<NotationName>,
        #[command(flatten)]
        subject: Subject,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// LLVM IR
    Llvm,
    /// The assembly that the clang on PATH makes of that
    Asm,
}

/// Which steps to print, and how.
#[derive(Args)]
pub struct Showing {
    /// Only this step: NAME, NAME/SUB-STEP, first or last
    #[arg(long, value_name = "NAME")]
    pub step: Option<String>,
    /// Apply only this transform to a plan file, in the place of all later steps
    #[arg(long, value_name = "NAME", conflicts_with = "step")]
    pub apply: Option<String>,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// As text, print only the lines that each step removes and adds
    #[arg(long)]
    pub diff: bool,
    /// How to write the plan
    #[arg(long, value_enum, default_value_t = NotationName::Llvm)]
    pub notation: NotationName,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum NotationName {
    /// In the words of the C, C++ or Rust
    Source,
    /// As LLVM prints it
    Llvm,
}

impl From<NotationName> for vplan_engine::Notation {
    fn from(name: NotationName) -> Self {
        match name {
            NotationName::Source => Self::Source,
            NotationName::Llvm => Self::Llvm,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Dot,
    Json,
    Plan,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Sarif,
}

/// A file, and how to vectorize it.
#[derive(Args)]
pub struct Subject {
    /// LLVM IR or a plan file, or - to read it from standard input. C and C++ are compiled by the clang on PATH, and Rust by rustc
    pub file: PathBuf,
    /// Only this function, by its name in the source or in the IR
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Only the loop that starts on this line or has this header block, which may be an outer loop
    #[arg(long = "loop", value_name = "LINE|HEADER")]
    pub header: Option<String>,
    #[command(flatten)]
    pub flags: OptionFlags,
    #[command(flatten)]
    pub compiling: Compiling,
}

/// How to compile a source file.
#[derive(Args)]
pub struct Compiling {
    /// Take the compiler's flags from compile_commands.json in this folder
    #[arg(short = 'p', value_name = "DIR")]
    pub build: Option<PathBuf>,
    /// Stop a compiler that runs longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub compile_timeout: u32,
    /// Flags for the compiler
    #[arg(last = true, value_name = "COMPILER-FLAG")]
    pub compiler_flags: Vec<String>,
}
