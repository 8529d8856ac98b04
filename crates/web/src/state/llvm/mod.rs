//! "What does LLVM do?": the real vectorizer on the current function.
//!
//! The browser's clang has only the WebAssembly back end. So while its plan is on show, ours is for `wasm` too.

mod finding;

use itertools::Itertools;
use vplan_engine::{Options, TailStyle, TargetName};

pub use finding::Finding;

use super::code::{Job, Language};
use super::{SideName, State, following};

pub const PANE: &str = "llvm";

const FLAGS: &str = "-O2 -msimd128 -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names -S -emit-llvm \
    -Wno-override-module -fno-caret-diagnostics -Rpass=loop-vectorize -Rpass-missed=loop-vectorize \
    -Rpass-analysis=loop-vectorize -mllvm -debug-only=loop-vectorize";
/// The step after which our plan has been through what the first that LLVM prints has.
const MATCHING_STEP: &str = "sink-and-merge";

impl State {
    pub(super) fn ask_llvm(&mut self, is_on: bool) {
        let options = if is_on {
            self.view
                .page
                .llvm
                .get_or_insert_with(|| self.view.options.clone());
            self.view.comparison = None;
            self.view.step = Some(MATCHING_STEP.to_owned());
            self.clang.apply(super::code::ClangAction::Resume);
            let mut options = Options::default();
            options.target = TargetName::Wasm;
            options.vf = Some(4);
            options.uf = Some(1);
            options
        } else {
            self.view
                .page
                .llvm
                .take()
                .unwrap_or_else(|| self.view.options.clone())
        };
        self.view.page.pane = is_on.then(|| PANE.to_owned());
        self.view.make_room();
        self.set_options(SideName::Main, options);
    }

    /// LLVM's plan goes as soon as it would stand beside one for another target.
    pub(super) fn keep_llvm_comparable(&mut self) {
        let is_comparing = self.view.comparison.is_some();
        if self
            .view
            .page
            .llvm
            .take_if(|_| self.view.options.target != TargetName::Wasm || is_comparing)
            .is_some()
        {
            self.view.make_room();
        }
    }

    /// Whether there is a loop of IR to ask about.
    pub fn can_ask_llvm(&self) -> bool {
        !self.is_plan_file()
            && self
                .frame()
                .is_some_and(|frame| !frame.scalar.blocks.is_empty())
    }

    pub fn is_on_outer_loop(&self) -> bool {
        self.report()
            .is_some_and(|report| following::is_on_outer_loop(report))
    }

    pub(super) fn llvm_job(&self) -> Option<Job> {
        let ir = self
            .ir
            .clone()
            .filter(|_| self.view.page.llvm.is_some() && self.can_ask_llvm())?;
        // The engine chooses its triple in the same way.
        let layout = ir
            .lines()
            .find(|line| line.trim_start().starts_with("target datalayout"));
        let bits = if layout.is_none_or(|line| line.contains("p:32:")) {
            32
        } else {
            64
        };
        let options = &self.view.options;
        let folds = options.tail == Some(TailStyle::Fold);
        // LLVM takes a forced width as leave to reorder floating point, which only the loop's own pragma should give.
        let is_strict = options.vf.is_some() && !self.report()?.asks_for_vectors;
        let forced = [
            options.vf.map(|vf| format!("-force-vector-width={vf}")),
            is_strict.then(|| "-hints-allow-reordering=false".to_owned()),
            options
                .uf
                .map(|uf| format!("-force-vector-interleave={uf}")),
            folds.then(|| "-prefer-predicate-over-epilogue=predicate-dont-vectorize".to_owned()),
        ];
        let forced = forced
            .into_iter()
            .flatten()
            .map(|flag| format!(" -mllvm {flag}"))
            .join("");
        Some(Job {
            is_trial: false,
            language: Language::Llvm,
            flags: format!("--target=wasm{bits} {FLAGS}{forced}"),
            text: ir,
        })
    }

    pub fn llvm_flags(&self) -> Option<String> {
        self.llvm_job().map(|job| job.flags)
    }

    pub fn finding(&self) -> Option<Finding> {
        Finding::new(
            self.clang.compilation(&self.llvm_job()?)?.clone(),
            self.report()?,
        )
    }
}

/// The IR without what ties it to one kind of machine, with its lines where they were.
pub fn without_target(ir: &str) -> String {
    let strip = |line: &str| {
        let mut line = if line.trim_start().starts_with("target ") {
            ""
        } else {
            line
        }
        .to_owned();
        for key in [
            "\"target-cpu\"=\"",
            "\"target-features\"=\"",
            "\"tune-cpu\"=\"",
        ] {
            if let Some((before, (_, after))) = line
                .split_once(key)
                .and_then(|it| Some((it.0, it.1.split_once('"')?)))
            {
                // An attribute group may not be empty.
                line = format!("{before}\"no-target\"{after}");
            }
        }
        line + "\n"
    };
    ir.lines().map(strip).collect()
}
