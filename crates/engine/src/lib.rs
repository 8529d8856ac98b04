//! A loop vectorizer for LLVM IR, modelled on LLVM's VPlan, that shows each of its steps.
//!
//! [`vectorize`] rewrites a whole module. [`explore`] follows one loop, and reports on one step as plain data: its
//! graph, its masks, and links between source, plan and output. [`data`] has the parts of those reports. The engine does no
//! IO, so it runs in a browser too.
//!
//! ```
//! use vplan_engine::{Request, explore, vectorize};
//!
//! let mut request = Request::new(
//!     "define void @clear_negative(ptr %a, i64 %n) {
//!      entry:
//!        br label %loop
//!      loop:
//!        %i = phi i64 [ 0, %entry ], [ %next, %latch ]
//!        %p = getelementptr inbounds i32, ptr %a, i64 %i
//!        %x = load i32, ptr %p
//!        %negative = icmp slt i32 %x, 0
//!        br i1 %negative, label %then, label %latch
//!      then:
//!        store i32 0, ptr %p
//!        br label %latch
//!      latch:
//!        %next = add i64 %i, 1
//!        %done = icmp eq i64 %next, %n
//!        br i1 %done, label %exit, label %loop
//!      exit:
//!        ret void
//!      }",
//! );
//! request.options.vf = Some(4);
//! assert!(vectorize(&request)?.module.contains("@llvm.masked.store.v4i32"));
//!
//! // Unless the request names a step, the frame is the one where the masks are on show.
//! let frame = explore(&request).frame.expect("there is a loop");
//! let then = frame.graph().blocks.iter().find(|block| block.name == "then").expect("it has this block");
//! assert_eq!(then.mask.as_ref().map(|mask| mask.text.as_str()), Some("ir<%negative>"));
//! # Ok::<(), Box<vplan_engine::Diagnostic>>(())
//! ```

mod analysis;
mod bench;
mod check;
mod codegen;
mod commands;
mod cost;
pub mod data;
mod excerpt;
mod input;
mod interp;
mod ir;
mod limits;
mod llvm_log;
mod options;
#[doc(hidden)]
pub mod order;
mod parse;
mod pipeline;
mod plan_file;
mod preset;
mod prove;
mod remedies;
mod source;
mod steps;
mod surgery;
mod target;
mod verify;
mod view;
mod vplan;
mod wording;

pub use commands::against::{check_against, run_against};
pub use commands::bench::{prepare_bench, with_branch_weights};
pub use commands::browser_bench::prepare_browser_bench;
pub use commands::check::{Checker, check};
pub use commands::explore::{Exploration, explore};
pub use commands::masked_c::masked_c;
pub use commands::opt::opt_run;
pub use commands::prove::prove_step;
pub use commands::read::{MAX_SOURCE_BYTES, decode_source, print, validate};
pub use commands::remedy::{judge_remedy, propose_remedies};
pub use commands::threads::vectorize_on_threads;
pub use commands::vectorize::{other_loops, vectorize};
pub use data::{CheckOptions, Diagnostic, Frame, Id, Notation, Report, Request, Severity};
pub use input::plan_files::{is_plan_file, summarize_plan_file};
pub use options::{
    BranchStyle, Conditions, MaskEquality, MaskStyle, Options, Safeguard, Setting, TailStyle, Takes,
};
pub use preset::{ClangPreset, HANDWRITTEN_FLAGS, LANES_HEADER, RUSTC_FLAGS, rustc_command};
pub use target::{CpuName, TargetName};
pub use view::glossary::{definition_of, glossary};
pub use view::lab::data as lab;
pub use view::lanes::data as lanes;
