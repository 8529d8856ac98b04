//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use vplan_engine::{BranchStyle, MaskEquality, MaskStyle, Options, Safeguard, TailStyle, TargetName};

/// A loop vectorizer for LLVM IR that shows each of its steps.
#[derive(Parser)]
#[command(name = "vplan", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_CODES: &str = "Exit codes:
  0  done
  1  no loop could be vectorized, or `check` found a difference or could not run a loop
  2  the input or the flags could not be read";

#[derive(Subcommand)]
pub enum Command {
    /// Print the module, with every loop vectorized that can be
    Vectorize {
        /// Write the module to this file
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Print the module as it was read
    Print {
        #[command(flatten)]
        subject: Subject,
    },
    /// Print what each step does to one loop
    Steps {
        /// Only this step: NAME, NAME/SUB-STEP, first or last
        #[arg(long, value_name = "NAME")]
        step: Option<String>,
        /// How to print
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
        #[command(flatten)]
        subject: Subject,
    },
    /// Run scalar and vector code in the interpreter, and compare them
    Check {
        /// Run the plan after every step too
        #[arg(long)]
        every_step: bool,
        #[command(flatten)]
        subject: Subject,
    },
    /// Print a permalink that opens the same thing in the page
    Link {
        /// Where the page is served
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
        base: String,
        /// The step to open at
        #[arg(long, value_name = "NAME")]
        step: Option<String>,
        #[command(flatten)]
        subject: Subject,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Dot,
    Json,
}

/// A file, and how to vectorize it.
#[derive(Args)]
pub struct Subject {
    /// LLVM IR, or - to read it from standard input. A C or C++ file is compiled by the clang on PATH
    pub file: PathBuf,
    /// Only this function
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Only the loop with this header block, which may be an outer loop
    #[arg(long = "loop", value_name = "HEADER")]
    pub header: Option<String>,
    /// The machine to vectorize for
    #[arg(long, value_name = "NAME", default_value = "generic", value_parser = one_of(TargetName::ALL, TargetName::name))]
    target: TargetName,
    /// Lanes in a vector: a power of two. It overrules profit, never legality
    #[arg(long, value_name = "N")]
    vf: Option<u32>,
    /// Make the VF a multiple of vscale
    #[arg(long)]
    scalable: bool,
    /// Vectors in one iteration
    #[arg(long, value_name = "N")]
    uf: Option<u32>,
    /// How the iterations that do not fill a vector are run
    #[arg(long, value_name = "STYLE", value_parser = one_of(TailStyle::ALL, TailStyle::name))]
    tail: Option<TailStyle>,
    /// Vectorize the scalar epilogue too, with this VF
    #[arg(long, value_name = "N")]
    epilogue_vf: Option<u32>,
    /// Reduce each vector to a scalar inside the loop
    #[arg(long)]
    in_loop_reductions: bool,
    /// How masks are written down
    #[arg(long, value_name = "STYLE", default_value = "minimal", value_parser = one_of(MaskStyle::ALL, MaskStyle::name))]
    masks: MaskStyle,
    /// When a rewrite takes two masks to be equal
    #[arg(long, value_name = "TEST", default_value = "same-value", value_parser = one_of(MaskEquality::ALL, MaskEquality::name))]
    mask_equality: MaskEquality,
    /// Combine negations under different masks too, which is a loss
    #[arg(long)]
    force_combine: bool,
    /// Which branches the vector loop has
    #[arg(long, value_name = "STYLE", default_value = "linearize", value_parser = one_of(BranchStyle::ALL, BranchStyle::name))]
    branches: BranchStyle,
    /// Leave out a safeguard, which makes the output unsound on purpose. May be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = one_of(Safeguard::ALL, Safeguard::name))]
    without: Vec<Safeguard>,
}

impl Subject {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.target;
        options.vf = self.vf;
        options.scalable = self.scalable;
        options.uf = self.uf;
        options.tail = self.tail;
        options.epilogue_vf = self.epilogue_vf;
        options.in_loop_reductions = self.in_loop_reductions;
        options.masks = self.masks;
        options.mask_equality = self.mask_equality;
        options.force_combine = self.force_combine;
        options.branches = self.branches;
        options.without.clone_from(&self.without);
        options
    }
}

fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| all.iter().copied().find(|&choice| name(choice) == text).ok_or("no such choice");
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(named)
}
