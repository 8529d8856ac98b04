//! Reads the two versions of a function, and sees that they can be compared.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::CanonicalLoop;
use crate::check::against::candidate::{Candidate, Place, Places, intrinsic_of};
use crate::check::against::portable::{fuse, is_for_one_target, make_portable};
use crate::check::against::search::Bench;
use crate::check::nest::Nest;
use crate::check::worlds::Worlds;
use crate::data::{Pair, PairError, Version};
use crate::input::loops::Loops;
use crate::input::parse_for_target;
use crate::input::places::LineIndex;
use crate::input::plan_files::{self, Depth};
use crate::interp::Subject;
use crate::ir::{Function, InstId, Module, Op};
use crate::pipeline::{Task, canonical_loop};
use crate::plan_file::PlanFile;
use crate::source::debug::c_line;
use crate::source::{SourceText, Words, function_name};
use crate::{Diagnostic, Id, Request, Severity};

pub type Outcome<T> = Result<T, Box<PairError>>;

/// How many names a message lists.
const MAX_OFFERED: usize = 12;

pub struct Side<'a> {
    version: &'a Version,
    is_reference: bool,
    module: Module,
    function: usize,
    /// Where it is generated from a plan file: the line of the recipe for each instruction.
    plan_lines: Option<FxHashMap<InstId, u32>>,
}

pub struct Loaded<'a> {
    pair: &'a Pair,
    pub reference: Side<'a>,
    pub candidate: Side<'a>,
    canonical: Function,
    shape: CanonicalLoop,
}

impl<'a> Loaded<'a> {
    pub fn new(pair: &'a Pair) -> Outcome<Self> {
        let mut reference = Side::read(pair, true)?;
        let mut candidate = Side::read(pair, false)?;
        // The compiler may fuse the reference's `a * b + c` or not, so either is right.
        let insts = || candidate.function().insts.values();
        if insts().any(|inst| intrinsic_of(inst) == Some("fma")) {
            fuse(&mut reference.module);
            fuse(&mut candidate.module);
        }
        let [expected, found] = [&reference, &candidate].map(|side| signature(side.function()));
        if expected != found {
            let name = &pair.candidate.function;
            let message =
                format!("`{name}` has the type {found}, but the reference has {expected}.");
            return Err(candidate.error(None, message));
        }
        if reference.module.layout.pointer_bits(0) != candidate.module.layout.pointer_bits(0) {
            let message = "The two functions are for machines whose pointers differ in size.";
            return Err(candidate.error(None, message));
        }
        let depth = candidate.as_candidate().depth;
        let (canonical, shape) = reference.find_loop(pair.header.as_deref(), depth)?;
        Ok(Self {
            pair,
            reference,
            candidate,
            canonical,
            shape,
        })
    }

    pub fn bench(&self) -> Bench<'_> {
        let subject = Subject {
            module: &self.reference.module,
            function: &self.canonical,
            shape: &self.shape,
        };
        Bench {
            worlds: Worlds::new(subject, self.pair.arrays_are_full),
            candidate: Candidate {
                variants: subject.variants().into(),
                ..self.candidate.as_candidate()
            },
            arrays_are_apart: self.pair.arrays_are_apart,
        }
    }
}

fn signature(function: &Function) -> String {
    let parameters = function.parameters.iter().map(|it| &it.ty);
    format!("`{} ({})`", function.result, parameters.format(", "))
}

impl<'a> Side<'a> {
    fn read(pair: &'a Pair, is_reference: bool) -> Outcome<Self> {
        let version = if is_reference {
            &pair.reference
        } else {
            &pair.candidate
        };
        let fail = |diagnostic: Box<Diagnostic>| {
            Box::new(PairError {
                is_in_reference: is_reference,
                diagnostic: *diagnostic,
            })
        };
        let mut request = Request::new(&version.source);
        request.options.target = pair.target;
        let (module, file) = match plan_files::open(&request).map_err(fail)? {
            Some((module, file)) => (module, Some(file)),
            None => (parse_for_target(&request).map_err(fail)?, None),
        };
        let mut side = Self {
            version,
            is_reference,
            function: 0,
            module,
            plan_lines: None,
        };
        side.function = side.find_function()?;
        if let Some(file) = file.filter(|it| !is_reference && it.pick.function == side.function) {
            plan_files::verify(&version.source, &side.module, &file, Depth::ToTheEnd)
                .map_err(fail)?;
            side.generate(&file)?;
        }
        make_portable(&mut side.module);
        side.refuse_unknown_intrinsics()?;
        Ok(side)
    }

    pub fn function(&self) -> &Function {
        &self.module.functions[self.function]
    }

    fn as_candidate(&self) -> Candidate<'_> {
        Candidate::new(&self.module, self.function(), self.places(self.function()))
    }

    fn find_function(&self) -> Outcome<usize> {
        let wanted = self.version.function.trim_start_matches('@');
        let functions = &self.module.functions;
        let plain = |function: &Function| function_name(&self.module, function);
        let by_symbol = functions.iter().position(|it| it.name.as_str() == wanted);
        let by_name = || functions.iter().position(|it| plain(it) == wanted);
        by_symbol.or_else(by_name).ok_or_else(|| {
            let mut error = self.error(None, format!("There is no function `{wanted}`."));
            let names = functions.iter().take(MAX_OFFERED).map(plain).join(", ");
            error.diagnostic.remedy = Some(match names.as_str() {
                "" => "The compiler drops a `static` function that is not called.".to_owned(),
                _ => format!("The functions are {names}."),
            });
            error
        })
    }

    /// Puts what the plan yields in the place of the scalar function.
    fn generate(&mut self, file: &PlanFile) -> Outcome<()> {
        let task = Task {
            module: &self.module,
            pick: file.pick,
            options: &file.header.options,
            resume: file.resume.as_ref(),
        };
        let Ok(vectorized) = task.run_unseen().result else {
            return Err(self.error(None, "No vector code can be generated from this plan file."));
        };
        let summary = plan_files::summary(file, &LineIndex::new(&self.version.source));
        let lines: FxHashMap<Id, u32> = summary.lines.into_iter().collect();
        let traces = vectorized.generated.values.iter();
        let line = |it: &crate::vplan::ValueTrace| Some((it.ir, *lines.get(&it.plan.into())?));
        self.plan_lines = Some(traces.filter_map(line).collect());
        vectorized
            .generated
            .install(&mut self.module, self.function);
        Ok(())
    }

    /// Looks in the function, and in those that it calls.
    fn refuse_unknown_intrinsics(&self) -> Outcome<()> {
        let functions = &self.module.functions;
        let mut seen = FxHashSet::from_iter([self.function]);
        let mut pending = vec![self.function];
        while let Some(function) = pending.pop().map(|at| &functions[at]) {
            for &id in function.layout.iter().flat_map(|&it| &function[it].insts) {
                let Op::Call(call) = &function[id].op else {
                    continue;
                };
                if let (true, Some(callee)) = (is_for_one_target(&function[id]), &call.callee) {
                    let text = self.version.code.as_ref().map(SourceText::new);
                    let quote = Words::new(&self.module, function, text.as_ref()).quote(id);
                    let written = quote.as_deref().and_then(|it| it.split('(').next());
                    let name = match written {
                        Some(written) => format!("`{}` (`{callee}`)", written.trim()),
                        None => format!("`{callee}`"),
                    };
                    let message = format!("The intrinsic {name} is not supported.");
                    return Err(self.error(Some(self.places(function)[id]), message));
                }
                let called = functions
                    .iter()
                    .position(|it| Some(&it.name) == call.callee.as_ref());
                pending.extend(called.filter(|&at| seen.insert(at)));
            }
        }
        Ok(())
    }

    /// The loop that is named, or else the first that is `depth` deep, in canonical form.
    fn find_loop(&self, named: Option<&str>, depth: usize) -> Outcome<(Function, CanonicalLoop)> {
        let function = self.function();
        let nest = Nest::new(function);
        let header = match named {
            Some(_) => {
                let choice = Loops::new(&self.module).choose(
                    Some(function.name.as_str()),
                    named,
                    &crate::Options::default(),
                );
                choice.map(|it| it.pick.header)
            }
            None => {
                let as_deep = nest.headers.iter().find(|&&it| nest.depth(it) == depth);
                as_deep.or(nest.headers.first()).copied()
            }
        };
        let name = &self.version.function;
        let header = header.ok_or_else(|| {
            let which = named.map(|it| format!(" `{it}`")).unwrap_or_default();
            self.error(None, format!("The reference `{name}` has no loop{which}."))
        })?;
        canonical_loop(function, header).map_err(|_| {
            let place = self.place_of(function.terminator(header));
            let message =
                format!("The loop of `{name}` has a shape for which no inputs can be made.");
            self.error(place, message)
        })
    }

    fn places(&self, function: &Function) -> Places {
        let text = self.version.code.as_ref().map(SourceText::new);
        let words = text
            .as_ref()
            .map(|it| Words::new(&self.module, function, Some(it)));
        let index = LineIndex::new(&self.version.source);
        let mut places = Places::new();
        for &id in function.layout.iter().flat_map(|&it| &function[it].insts) {
            let range = match (&words, &self.plan_lines) {
                (Some(words), _) => words.range(id),
                (None, None) => index.first_line(function[id].span),
                (None, Some(_)) => None,
            };
            let other_line = match &self.plan_lines {
                Some(lines) => lines.get(&id).copied(),
                None => words.as_ref().and(c_line(&self.module, function, id)),
            };
            places[id] = Place {
                line: range.map(|it| it.start.line).or(other_line),
                range,
                is_inlined: words.as_ref().is_some_and(|it| it.is_inlined(id)),
            };
        }
        places
    }

    pub fn place_of(&self, inst: InstId) -> Option<Place> {
        Some(self.places(self.function())[inst])
    }

    pub fn error(&self, place: Option<Place>, message: impl Into<String>) -> Box<PairError> {
        let Place { line, range, .. } = place.unwrap_or_default();
        let mut diagnostic = Diagnostic::new(Severity::Error, message);
        if self.version.code.is_some() {
            diagnostic.c_line = line;
            diagnostic.code_ranges.extend(range);
        } else {
            diagnostic.range = range;
        }
        Box::new(PairError {
            is_in_reference: self.is_reference,
            diagnostic,
        })
    }
}
