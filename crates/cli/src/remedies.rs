//! Tries remedies: edits the source, compiles it, and asks the engine what that did.

use std::fmt::Write;

use similar::{ChangeTag, TextDiff};
use vplan_engine::Request;
use vplan_engine::data::{Code, Effect, Remedy};

use crate::compiler::Compiler;
use crate::input::Input;
use crate::output::to_stderr;

/// Each trial is a run of the compiler, so a command that was not asked for remedies makes no more than this.
const MAX_TRIALS: usize = 32;

/// The source, after no remedy or after some.
#[derive(Clone)]
pub struct Version {
    compiler: Compiler,
    pub request: Request,
}

/// A remedy that was seen to work.
pub struct Offer {
    pub remedy: Remedy,
    pub effect: Effect,
    pub after: Version,
}

impl Version {
    /// `None` for a file that is no source code.
    pub fn of(input: &Input) -> Option<Self> {
        let (compiler, _) = input.compiled.as_ref()?;
        Some(Self {
            compiler: compiler.clone(),
            request: input.request.clone(),
        })
    }

    pub fn text(&self) -> &str {
        self.request.code.as_ref().map_or("", |code| &code.text)
    }

    /// A remedy that does not compile is one that does not work.
    pub fn try_remedy(&self, remedy: Remedy) -> Option<Offer> {
        let compiler = self.compiler.clone().with_flags(&remedy.flags);
        let compiled = compiler
            .compile(remedy.apply(self.text()).as_bytes())
            .ok()?;
        let mut request = self.request.clone();
        request.source = compiled.ir;
        request.code = Some(Code::new(compiler.language.into(), compiled.text));
        let effect = vplan_engine::judge_remedy(&remedy, &request)?;
        // The edit may have renamed the loop's header, or moved its line.
        request.header = None;
        let after = Self { compiler, request };
        Some(Offer {
            remedy,
            effect,
            after,
        })
    }
}

/// The remedies for the loops that a command has declined, to print beside their blockers.
pub struct Advisor {
    original: Option<Version>,
    untried: Vec<Remedy>,
    trials_left: usize,
}

impl Advisor {
    pub fn new(input: &Input) -> Self {
        let original = Version::of(input);
        let propose = |it: &Version| vplan_engine::propose_remedies(&it.request).ok();
        Self {
            untried: original.as_ref().and_then(propose).unwrap_or_default(),
            original,
            trials_left: MAX_TRIALS,
        }
    }

    /// Tries those of one loop, which is named as in the IR, and prints the ones that work.
    pub fn advise(&mut self, function: &str, header: &str) {
        let Some(original) = &self.original else {
            return;
        };
        let is_meant = |it: &mut Remedy| it.site.function == function && it.site.header == header;
        for remedy in self.untried.extract_if(.., is_meant) {
            let Some(left) = self.trials_left.checked_sub(1) else {
                return to_stderr(
                    "note: no more remedies are tried; pick this loop's function with --function",
                );
            };
            self.trials_left = left;
            if let Some(offer) = original.try_remedy(remedy) {
                to_stderr(&describe(&offer, original.text()));
            }
        }
    }
}

fn describe(
    Offer {
        remedy,
        effect,
        after,
    }: &Offer,
    before: &str,
) -> String {
    let mut text = format!(
        "remedy: {}. {effect}\n  you promise: {}",
        remedy.title, remedy.promise
    );
    let diff = TextDiff::from_lines(before, after.text());
    for change in diff
        .iter_all_changes()
        .filter(|it| it.tag() != ChangeTag::Equal)
    {
        let line = change
            .value()
            .trim_end()
            .replace(|it: char| it.is_control() && it != '\t', " ");
        write!(text, "\n  {} {line}", change.tag()).expect("a string takes any text");
    }
    text
}
