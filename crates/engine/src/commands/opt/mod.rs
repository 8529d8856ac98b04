//! Asks LLVM's own vectorizer for what the engine does with a loop.
//!
//! Flags say what they can, in words that LLVM 22 and 23 both know. The rest has to stand in the IR, so the command
//! then edits the file on its way to `opt`.

mod edits;
mod flags;

use edits::Edits;

use super::explore::Exploration;
use crate::analysis::{Loop, find_loops};
use crate::data::OptRun;
use crate::ir::{Function, Module};
use crate::target::{Platform, Target, fit_platform};
use crate::view::subject::Subject;
use crate::{Diagnostic, Request, Severity, TailStyle, TargetName};

/// The run of `opt` that vectorizes the request's loop as [`explore`](crate::explore) does. Its command reads the
/// request's source from `file`.
///
/// # Errors
/// The source has no loop of IR, or the options make no sense.
pub fn opt_run(request: &Request, file: &str) -> Result<OptRun, Box<Diagnostic>> {
    let exploration = Exploration::new(request);
    let Some(subject) = &exploration.subject else {
        let fault = exploration
            .overview()
            .diagnostics
            .iter()
            .find(|it| it.severity == Severity::Error)
            .cloned();
        return Err(fault
            .unwrap_or_else(|| Diagnostic::new(Severity::Error, "There is no loop of IR for opt."))
            .into());
    };
    let wish = Wish::new(subject);
    let flags = flags::flags(&wish);
    let edits = Edits::new(&wish);
    let opt = format!("opt {} -S", flags.join(" "));
    Ok(OptRun {
        command: edits.feed(&opt, file, &request.source),
        module: edits.apply(),
        flags,
    })
}

/// What was decided for a loop. For one that was declined, what the user asked.
struct Wish<'a> {
    subject: &'a Subject,
    natural: Loop,
    vf: Option<u32>,
    scalable: bool,
    uf: Option<u32>,
    tail: Option<TailStyle>,
    machine: &'static Target,
    platform: &'static Platform,
}

impl<'a> Wish<'a> {
    fn new(subject: &'a Subject) -> Self {
        let Subject {
            module,
            pick,
            options,
            outcome,
            ..
        } = subject;
        let mut loops = find_loops(&module.functions[pick.function]).into_iter();
        let natural = loops
            .find(|it| it.header == pick.header)
            .expect("the pick is a loop");
        let decision = outcome
            .result
            .as_ref()
            .ok()
            .map(|vectorized| &vectorized.decision);
        let scalable = decision.map_or(options.scalable, |it| it.vf.scalable);
        let tail = decision.map(|it| it.tail).or(options.tail);
        let machine = Target::named(real_machine(options.target, scalable));
        // LLVM declines an outer loop that is to be unrolled too.
        let uf = if natural.is_innermost {
            decision.map(|it| it.uf).or(options.uf)
        } else {
            Some(1)
        };
        Self {
            subject,
            natural,
            vf: decision.map(|it| it.vf.min).or(options.vf),
            scalable,
            uf,
            tail,
            machine,
            platform: fit_platform(module, machine)
                .ok()
                .flatten()
                .unwrap_or(&machine.platforms[0]),
        }
    }

    fn module(&self) -> &'a Module {
        &self.subject.module
    }

    fn function(&self) -> &'a Function {
        &self.module().functions[self.subject.pick.function]
    }
}

/// LLVM has no `generic`, which can mask and gather anything. The nearest machine that can stands in for it.
fn real_machine(target: TargetName, scalable: bool) -> TargetName {
    match target {
        TargetName::Generic if scalable => TargetName::Rvv,
        TargetName::Generic => TargetName::Avx512,
        real => real,
    }
}
