//! Compares the scalar and the vector form of each loop of a module, over many inputs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::prove::Reference;
use crate::check::as_written::{self, HiddenOverlaps, loop_as_written};
use crate::check::cases::{attacks, cases, signalling_cases};
use crate::check::compare::{Finding, FindingKind, compare, unfit};
use crate::check::masks::check_masks;
use crate::check::promise::Promise;
use crate::check::wording;
use crate::check::worlds::Worlds;
use crate::data::{CheckFailure, LoopCheck, LoopResult, Proof};
use crate::excerpt::Excerpts;
use crate::input::{Input, read};
use crate::interp::{Code, Execution, Inputs, InputsMaker, SignallingNan, Subject, World};
use crate::ir::{BlockId, Function, Lanes};
use crate::lanes::VerdictKind;
use crate::pipeline::{Checkpoint, Phase, Pick, Task, Vectorized, excerpts_of};
use crate::source::SourceText;
use crate::target::Target;
use crate::view::lanes::utilization::{self, Packing};
use crate::view::lanes::verdict;
use crate::view::timeline;
use crate::vplan::Tail;
use crate::{CheckOptions, Diagnostic, Request, Severity};

/// For one run of the scalar function. A fuzzer would spend most of its time on the few loops that never end.
const FUEL: u64 = if cfg!(fuzzing) { 40_000 } else { 2_000_000 };
/// No more inputs are tried once their scalar runs have burned this much.
const FUEL_FOR_LOOP: u64 = 600_000;
/// The most that an input counts for if it gives no result to compare, so that one endless run ends no search.
const FUEL_FOR_UNFIT: u64 = FUEL_FOR_LOOP / 3;
/// On how many inputs the canonical form is compared with the function as it was written. A reshaped loop is on all.
const CANONICAL_CASES: usize = 4;
/// Of a step with more sub-steps than this, only the first ones are run.
const MAX_SUB_STEPS: usize = 64;
/// On how many inputs a sub-step is run. It only adds one mask, which the next step's plan has too.
const SUB_STEP_CASES: usize = 1;

/// Runs each loop that [`vectorize`](crate::vectorize) vectorizes in the interpreter, beside its scalar form.
///
/// # Errors
/// As for [`vectorize`](crate::vectorize).
pub fn check(request: &Request, effort: &CheckOptions) -> Result<Vec<LoopCheck>, Box<Diagnostic>> {
    let mut checker = Checker::new(request)?;
    let loops = crate::vectorize(request)?.loops.into_iter();
    Ok(loops.map(|tried| checker.check(tried, effort)).collect())
}

/// What [`check`] does, one loop at a time. Each thread needs one of its own.
pub struct Checker {
    input: Input,
    text: Option<SourceText>,
    /// That of the loop before, which the next is likely to share.
    function: Option<Studied>,
}

/// One function of the module.
struct Studied {
    index: usize,
    blocks: FxHashMap<String, BlockId>,
    excerpts: Option<Excerpts>,
}

impl Checker {
    /// # Errors
    /// As for [`vectorize`](crate::vectorize).
    pub fn new(request: &Request) -> Result<Self, Box<Diagnostic>> {
        Ok(Self {
            input: read(request)?,
            text: request.code.as_ref().map(SourceText::new),
            function: None,
        })
    }

    /// `tried` is one of the loops that [`vectorize`](crate::vectorize) gives for the same request.
    pub fn check(&mut self, tried: LoopResult, effort: &CheckOptions) -> LoopCheck {
        let found = match tried.decision {
            Some(_) => self.run(&tried, effort).unwrap_or_else(not_run),
            None => LoopCheck::default(),
        };
        let (blockers, mut remarks): (Vec<_>, Vec<_>) = tried
            .diagnostics
            .into_iter()
            .partition(|it| it.severity == Severity::Blocker);
        remarks.retain(|remark| remark.is_assumption);
        LoopCheck {
            function: tried.function,
            header: tried.header,
            plain_name: tried.plain_name,
            c_line: tried.origin.map(|origin| origin.place.line),
            blockers,
            assumptions: remarks,
            ..found
        }
    }

    fn run(&mut self, tried: &LoopResult, effort: &CheckOptions) -> Option<LoopCheck> {
        let functions = &self.input.module.functions;
        let is_meant = |function: &Function| function.name.as_str() == tried.function;
        let known = self.function.take();
        let studied = match known.filter(|it| is_meant(&functions[it.index])) {
            Some(studied) => studied,
            None => self.study(functions.iter().position(is_meant)?),
        };
        let studied = self.function.insert(studied);
        let (index, header) = (studied.index, *studied.blocks.get(&tried.header)?);
        // The user's data are for the whole function.
        let excerpts = studied
            .excerpts
            .as_ref()
            .filter(|_| effort.inputs.is_none());
        if let Some(excerpt) = excerpts.and_then(|it| it.around(header).ok()) {
            let header = excerpt.block(header);
            let functions = &mut self.input.module.functions;
            let index = functions.len();
            functions.push(excerpt.function);
            let report = self.job(index, header).check(effort);
            self.input.module.functions.pop();
            // Without what the rest of the function stores, there may be no way to the loop.
            let has_not_run = |failure: &CheckFailure| {
                matches!(
                    failure.kind,
                    VerdictKind::NeverRan | VerdictKind::ScalarUndefined
                )
            };
            if (report.as_ref()).is_some_and(|it| !it.failure.as_ref().is_some_and(has_not_run)) {
                return report;
            }
        }
        self.job(index, header).check(effort)
    }

    fn study(&self, index: usize) -> Studied {
        let Input {
            module,
            options,
            scope,
            file,
        } = &self.input;
        let function = &module.functions[index];
        let named = |&block: &BlockId| (function[block].name.to_string(), block);
        Studied {
            index,
            blocks: function.layout.iter().map(named).collect(),
            excerpts: (file
                .is_none()
                .then(|| excerpts_of(module, index, scope, options)))
            .flatten(),
        }
    }

    fn job(&self, function: usize, header: BlockId) -> Job<'_> {
        let Input {
            module,
            options,
            scope,
            file,
        } = &self.input;
        let file = file
            .as_ref()
            .filter(|file| (file.pick.function, file.pick.header) == (function, header));
        let task = Task {
            module,
            pick: Pick {
                function,
                header,
                is_named: scope.headers.is_some(),
            },
            options,
            resume: file.and_then(|file| file.resume.as_ref()),
        };
        Job {
            task,
            text: self.text.as_ref(),
        }
    }
}

/// A loop that was vectorized never passes unseen.
fn not_run() -> LoopCheck {
    let message =
        "The loop is vectorized as part of its module, but could not be run by itself.".to_owned();
    let failure = CheckFailure {
        kind: VerdictKind::NeverRan,
        message,
        step: None,
        inputs: None,
    };
    LoopCheck {
        failure: Some(failure),
        ..LoopCheck::default()
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    task: Task<'a>,
    text: Option<&'a SourceText>,
}

/// Inputs, and what the scalar loop does on them.
struct Case<'a> {
    /// What a failure is worded in.
    text: Option<&'a SourceText>,
    inputs: Inputs,
    world: World,
    scalar: Execution,
}

impl Job<'_> {
    fn check(self, effort: &CheckOptions) -> Option<LoopCheck> {
        let mut tail = Tail::Epilogue;
        let mut keep_tail =
            |checkpoint: Checkpoint| tail = checkpoint.plan.map_or(tail, |plan| plan.tail);
        let outcome = self.task.run(&mut keep_tail);
        let Vectorized {
            decision,
            generated,
        } = outcome.result.as_ref().ok()?;
        let subject = Subject {
            module: self.task.module,
            function: &outcome.function,
            shape: outcome.shape.as_ref()?,
        };
        let maker = InputsMaker::new(subject, FUEL);
        let promise = Promise::covering(outcome.assumed_independent());
        let step = decision.vf.times(decision.uf);
        let usual = self.inputs(subject, &maker, step, promise.is_some());
        let written = loop_as_written(self.task, &outcome);
        let hidden = written
            .as_ref()
            .map(|it| HiddenOverlaps::new(self.task.module, it, &maker, step, FUEL));
        let overlapping = hidden.iter().flat_map(HiddenOverlaps::cases);
        let mut all = usual.into_iter().interleave(overlapping).collect_vec();
        if let Some(inputs) = &effort.inputs {
            let trip_count = inputs
                .trip_count
                .or(all.first().and_then(|it| it.trip_count));
            all = vec![Inputs {
                trip_count,
                ..inputs.clone()
            }];
        }
        all.truncate(effort.max_inputs.unwrap_or(usize::MAX));
        let wanted = all.len();
        let mut report = LoopCheck::default();
        let mut defined = Vec::new();
        let mut excuse = None;
        let mut misshapen = None;
        let mut fuel = FUEL_FOR_LOOP;
        for inputs in all {
            let world = hidden.as_ref().and_then(|it| it.world(&inputs));
            let world = world.unwrap_or_else(|| maker.make(&inputs));
            let case = Case {
                text: self.text,
                scalar: subject.run(Code::Scalar, &world, FUEL, None),
                inputs,
                world,
            };
            report.tried += 1;
            report.rejected_edits.clone_from(&case.world.rejected_edits);
            if misshapen.is_none() && (outcome.is_reshaped() || report.tried <= CANONICAL_CASES) {
                misshapen = self.check_canonical_form(subject, &case);
            }
            let finding = unfit(&case.scalar);
            let charge = if finding.is_some() {
                FUEL_FOR_UNFIT
            } else {
                u64::MAX
            };
            fuel = fuel.saturating_sub(case.scalar.fuel_used.min(charge));
            match finding {
                Some(finding) => {
                    excuse = excuse.or_else(|| {
                        Some(case.failure(&finding, subject, Code::Scalar, &case.scalar, 1))
                    })
                }
                None => defined.push(case),
            }
            if fuel == 0 {
                break;
            }
        }
        report.defined = defined.len();
        report.utilization = defined.first().and_then(|case| {
            let scale = if decision.vf.scalable {
                case.world.vscale
            } else {
                1
            };
            let packing = Packing {
                vf: decision.vf.min * scale,
                uf: decision.uf,
                tail,
                epilogue_vf: generated.epilogue_vf,
            };
            let share = utilization::overall(subject, &case.scalar, packing)?;
            Some((share, case.scalar.trace.longest_entry() as u32))
        });
        report.left_out = wanted - report.tried;
        let breach = |case: &Case| promise.as_ref()?.breach(&case.scalar);
        let (defined, breaking): (Vec<_>, Vec<_>) =
            defined.into_iter().partition(|case| breach(case).is_none());
        let mut failure = misshapen;
        let (wrong_plan, wrong_mask) =
            self.check_steps(subject, &defined, effort, &mut report.plans);
        for case in &defined {
            match case.run(
                subject,
                Code::Emitted(generated),
                decision.vf.min,
                decision.vf.scalable,
            ) {
                Ok(has_run) => report.vector_ran += usize::from(has_run),
                Err(found) => failure = failure.or(Some(*found)),
            }
        }
        let mut false_assumption = None;
        for case in &breaking {
            match case.run(
                subject,
                Code::Emitted(generated),
                decision.vf.min,
                decision.vf.scalable,
            ) {
                Ok(has_run) => report.vector_ran += usize::from(has_run),
                Err(found)
                    if false_assumption.is_none() && found.kind == VerdictKind::Different =>
                {
                    let message = format!(
                        "Your assumption can be false: {}. {}",
                        breach(case)?,
                        found.message
                    );
                    false_assumption = Some(CheckFailure {
                        kind: VerdictKind::FalseAssumption,
                        message,
                        ..*found
                    });
                }
                Err(_) => {}
            }
        }
        let never_ran = || {
            let message = "The vector loop ran on none of the inputs.".to_owned();
            let never = CheckFailure {
                kind: VerdictKind::NeverRan,
                message,
                step: None,
                inputs: None,
            };
            let skips_loop = |case: &Case| case.scalar.trace.trips.is_empty();
            (report.vector_ran == 0).then(|| {
                excuse
                    .filter(|_| defined.iter().all(skips_loop))
                    .unwrap_or(never)
            })
        };
        report.failure = wrong_plan
            .or(failure)
            .or(wrong_mask)
            .or(false_assumption)
            .or_else(never_ran);
        if effort.proves && report.failure.is_none() {
            let reference = Reference::new(subject, written.as_ref());
            if effort.every_step {
                self.prove_steps(reference, promise.as_ref(), &mut report);
            }
            let code = Code::Emitted(generated);
            let proof = reference.prove(code, step, promise.as_ref());
            report.failure = report
                .failure
                .or_else(|| self.refutation(reference.subject, code, decision.vf, &proof));
            report.proof = Some(proof);
        }
        Some(report)
    }

    fn prove_steps(self, reference: Reference, promise: Option<&Promise>, report: &mut LoopCheck) {
        self.task.replay(&mut |checkpoint: Checkpoint| {
            let is_due = checkpoint.sub_step.is_none()
                && checkpoint.done.is_none()
                && !checkpoint.events.is_empty();
            let Some(plan) = checkpoint
                .plan
                .filter(|_| is_due && report.failure.is_none())
            else {
                return;
            };
            let step = timeline::entry(&checkpoint).key();
            let proof = reference.prove(Code::Plan(plan), plan.vf.times(plan.uf), promise);
            let failure =
                self.refutation(reference.subject, Code::Plan(plan), Lanes::fixed(1), &proof);
            report.failure = failure.map(|it| CheckFailure {
                step: Some(step.clone()),
                ..it
            });
            report.step_proofs.push((step, proof));
        });
    }

    /// What goes wrong on the input that the prover has found.
    fn refutation(
        self,
        subject: Subject,
        code: Code,
        vf: Lanes,
        proof: &Proof,
    ) -> Option<CheckFailure> {
        let Proof::Refuted { inputs } = proof else {
            return None;
        };
        let worlds = Worlds::new(subject, false);
        let found = worlds.case(inputs.clone());
        let values = worlds.describe(&found);
        let case = Case {
            text: self.text,
            scalar: subject.run(Code::Scalar, &found.world, FUEL, None),
            inputs: found.inputs,
            world: found.world,
        };
        let failure = *case.run(subject, code, vf.min, vf.scalable).err()?;
        let message = format!(
            "{} The prover found these values: {values}.",
            failure.message
        );
        Some(CheckFailure { message, ..failure })
    }

    /// The usual inputs, with those for signalling NaNs and against the user's assumption among the first.
    fn inputs(
        self,
        subject: Subject,
        maker: &InputsMaker,
        step: Lanes,
        has_assumption: bool,
    ) -> Vec<Inputs> {
        let wins = Target::named(self.task.options.target).signalling_nan_wins;
        let rule = if wins {
            SignallingNan::Wins
        } else {
            SignallingNan::IsSkipped
        };
        let mut special = signalling_cases(subject, step, rule);
        if has_assumption {
            special.extend(attacks(maker, step));
        }
        cases(subject, maker, step)
            .into_iter()
            .interleave(special)
            .collect()
    }

    fn check_canonical_form(self, subject: Subject, case: &Case) -> Option<CheckFailure> {
        let message = as_written::difference(self.task, subject, &case.world, &case.scalar, FUEL)?;
        Some(CheckFailure {
            kind: VerdictKind::Different,
            message,
            step: None,
            inputs: Some(case.inputs.clone()),
        })
    }

    /// The first plan that gives another result, and the first wrong mask.
    fn check_steps(
        self,
        subject: Subject,
        cases: &[Case],
        effort: &CheckOptions,
        plans: &mut usize,
    ) -> (Option<CheckFailure>, Option<CheckFailure>) {
        let mut wrong_plan = None;
        let mut wrong_mask = None;
        let mut sub_steps = 0;
        let mut is_from_file = self.task.resume.is_some();
        let mut observer = |checkpoint: Checkpoint| {
            let is_from_file = std::mem::take(&mut is_from_file);
            sub_steps = if checkpoint.sub_step.is_some() && !is_from_file {
                sub_steps + 1
            } else {
                0
            };
            let is_due = sub_steps == 0 || (effort.every_step && sub_steps <= MAX_SUB_STEPS);
            let Some(plan) = checkpoint
                .plan
                .filter(|_| is_due && checkpoint.done.is_none())
            else {
                return;
            };
            let step = Some(timeline::entry(&checkpoint).key());
            if checkpoint.step.phase == Phase::Mask && wrong_mask.is_none() {
                wrong_mask =
                    check_masks(subject, plan)
                        .failures
                        .into_iter()
                        .next()
                        .map(|failure| {
                            let assignment = failure
                                .assignment
                                .iter()
                                .map(|(condition, value)| format!("{condition} is {value}"));
                            let message = format!(
                                "{} That happens where {}.",
                                failure.message,
                                assignment.format(" and ")
                            );
                            CheckFailure {
                                kind: VerdictKind::Different,
                                message,
                                step: step.clone(),
                                inputs: None,
                            }
                        });
            }
            if (effort.every_step || is_from_file)
                && wrong_plan.is_none()
                && !checkpoint.events.is_empty()
            {
                *plans += 1;
                let mut cases = cases.iter().take(if sub_steps == 0 {
                    usize::MAX
                } else {
                    SUB_STEP_CASES
                });
                let failure =
                    cases.find_map(|case| case.run(subject, Code::Plan(plan), 1, false).err());
                wrong_plan = failure.map(|failure| CheckFailure { step, ..*failure });
            }
        };
        self.task.replay(&mut observer);
        (wrong_plan, wrong_mask)
    }
}

impl Case<'_> {
    /// Whether the vector loop ran, and the result is the same.
    fn run(
        &self,
        subject: Subject,
        code: Code,
        vf: u32,
        is_scalable: bool,
    ) -> Result<bool, Box<CheckFailure>> {
        let run = subject.run(code, &self.world, verdict::fuel_beside(&self.scalar), None);
        match compare(subject, &self.scalar, &run) {
            None => Ok(run.trace.trips.iter().any(|trip| trip.is_vector)),
            Some(finding) if finding.kind == FindingKind::NoReference => Ok(false),
            Some(finding) if finding.is_in_scalar => Err(self
                .failure(&finding, subject, Code::Scalar, &self.scalar, 1)
                .into()),
            Some(finding) => Err(self
                .failure(
                    &finding,
                    subject,
                    code,
                    &run,
                    vf * if is_scalable { self.world.vscale } else { 1 },
                )
                .into()),
        }
    }

    fn failure(
        &self,
        finding: &Finding,
        subject: Subject,
        code: Code,
        run: &Execution,
        vf: u32,
    ) -> CheckFailure {
        let sentence = wording::sentence(finding, subject, code, &run.trace, vf, self.text);
        CheckFailure {
            kind: verdict::kind_of(finding),
            message: format!("{sentence} Inputs: {}.", wording::inputs(&self.inputs)),
            step: None,
            inputs: Some(self.inputs.clone()),
        }
    }
}
