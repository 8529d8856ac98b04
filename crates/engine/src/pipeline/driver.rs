//! Takes one loop through all the phases.

use itertools::Itertools;

use super::analyse::{Analysis, analyse, describe_blockers, describe_legal};
use super::decide::{PLANNING, decide, describe_costs, tail_style};
use super::reporter::{Observer, Reporter, Scene};
use super::{Decision, Outcome, Phase, SubStep, Vectorized, size};
use crate::analysis::{Blocker, CanonicalLoop, Hints, ScalarLoop, canonicalize};
use crate::codegen::{Generated, generate, mark_scalar_loop, remove_lifetime_markers};
use crate::ir::{BlockId, Function, Module};
use crate::options::{Options, TailStyle};
use crate::target::{Target, fit_platform};
use crate::vplan::{Context, Entity, Log, Plan, Tail};

/// One loop to vectorize, and how.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub header: BlockId,
    pub options: &'a Options,
    /// The user picked this very loop, and so vouches for an outer one.
    pub is_picked: bool,
    /// Why no triple of the target fits the module, if none does.
    pub misfit: Option<&'a Blocker>,
    /// For an epilogue: the output that `function` is.
    pub main_loop: Option<&'a Generated>,
}

/// Vectorizes the loop that the user picked, and shows each step to `observer`.
pub fn vectorize_loop(
    module: &Module,
    function: usize,
    header: BlockId,
    options: &Options,
    observer: Option<Observer>,
) -> Outcome {
    let misfit = fit_platform(module, Target::named(options.target)).err();
    let function = &module.functions[function];
    Job { module, function, header, options, is_picked: true, misfit: misfit.as_ref(), main_loop: None }
        .run(&mut Reporter(observer))
}

impl Job<'_> {
    pub fn run(self, reporter: &mut Reporter) -> Outcome {
        let (mut function, mut changes, mut remarks) = (self.function.clone(), Vec::new(), Vec::new());
        let shape = canonicalize(&mut function, self.header, &mut |change| changes.push(change));
        let scene = Scene { shape: shape.as_ref().ok(), ..Scene::of_function(&function) };
        reporter.show("canonical-form", None, scene, |log| changes.iter().for_each(|change| log.note(&[], change)));
        let result = match &shape {
            Ok(shape) => self.vectorize(&function, shape, &mut remarks, reporter),
            Err(blocker) => Err(vec![blocker.clone()]),
        };
        Outcome { function, remarks, result }
    }

    fn vectorize(
        self,
        function: &Function,
        shape: &CanonicalLoop,
        remarks: &mut Vec<Blocker>,
        reporter: &mut Reporter,
    ) -> Result<Vectorized, Vec<Blocker>> {
        let Self { module, options, .. } = self;
        size::check_loop(function, shape).map_err(|blocker| vec![blocker])?;
        let (scalar, target) = (ScalarLoop::new(module, function, shape), Target::named(options.target));
        let hints = Hints::read(module, function, function.terminator(shape.latch));
        // As in LLVM, metadata vouches for an outer loop only if it also gives the width.
        let trusts_user = self.is_picked || (hints.asks_for_vectors() && hints.width.is_some());
        let Analysis { evolution, facts, remarks: assumed } = analyse(&scalar, &hints, trusts_user, reporter);
        remarks.extend(assumed);

        let scene = Scene { shape: Some(shape), evolution: evolution.as_ref(), ..Scene::of_function(function) };
        let decline = |reporter: &mut Reporter, mut blockers: Vec<Blocker>| {
            blockers.extend(self.misfit.cloned());
            reporter.show("legality", None, scene, |log| describe_blockers(&blockers, log));
            blockers
        };
        let facts = facts.and_then(|facts| self.misfit.map_or(Ok(facts), |_| Err(Vec::new())));
        let facts = facts.map_err(|blockers| decline(reporter, blockers))?;
        let cx = Context {
            module,
            function,
            scalar: &scalar,
            facts: &facts,
            target,
            options,
            tail: tail_style(options, &hints, target),
        };
        let (decision, mut plan) = decide(&cx, &hints, remarks).map_err(|blockers| decline(reporter, blockers))?;
        reporter.show("legality", None, scene, |log| describe_legal(&scalar, &facts, log));

        if reporter.is_on() {
            plan = Plan::new(plan.vf, plan.uf, plan.index_type);
            reporter.run(PLANNING, &mut plan, &cx)?;
        }
        reporter.show("cost", None, Scene::of_plan(&plan, &cx), |log| describe_costs(&decision, log));
        reporter.show("choose", None, Scene::of_plan(&plan, &cx), |log| log.note(&[], &decision.reason));
        reporter.run(&[Phase::Lower], &mut plan, &cx)?;
        let generated = self.generate(&plan, &cx, &decision, remarks, reporter);
        Ok(Vectorized { decision, generated })
    }

    fn generate(
        self,
        plan: &Plan,
        cx: &Context,
        decision: &Decision,
        remarks: &mut Vec<Blocker>,
        reporter: &mut Reporter,
    ) -> Generated {
        if let Some(main_loop) = self.main_loop {
            return generate(plan, cx, "vec.epilog.", main_loop.next_metadata_number(self.module));
        }
        let mut generated = generate(plan, cx, "", self.module.next_metadata_number());
        let epilogue = self.options.epilogue_vf.map(|vf| self.vectorize_epilogue(vf, plan, decision, &mut generated));
        mark_scalar_loop(&mut generated, cx.scalar);
        remove_lifetime_markers(&mut generated, cx.scalar);

        let origins =
            generated.blocks.iter().filter(|_| reporter.is_on()).map(|trace| trace.plan).unique().collect_vec();
        let by_origin = generated.blocks.iter().filter(|_| reporter.is_on()).into_group_map_by(|trace| trace.plan);
        let scene = |done| Scene { generated: Some((&generated, &origins[..done])), ..Scene::of_plan(plan, cx) };
        for (index, &block) in origins.iter().enumerate() {
            let title = format!("Generate {}", plan[block].name);
            let name = format!(
                "{}{}",
                if plan[block].role == crate::vplan::BlockRole::Own { "" } else { "ir-" },
                plan[block].name
            );
            let yielded = by_origin[&block].iter().map(|trace| trace.ir).collect_vec();
            reporter.show("generate", Some(SubStep { name: &name, title: &title }), scene(index + 1), |log| {
                describe_generated(block.into(), &yielded, &generated.function, log);
            });
        }
        if let Some(epilogue) = epilogue {
            reporter.show("vector-epilogue", None, scene(origins.len()), |log| match &epilogue {
                Ok(vf) => {
                    log.note(&[], format_args!("What the main loop leaves goes to a second vector loop, with VF {vf}."))
                }
                Err(remark) => log.note(&[], &remark.message),
            });
            remarks.extend(epilogue.err());
        }
        generated
    }

    /// The scalar loop of the output starts from the resume values, so it is simply a loop to vectorize once more.
    fn vectorize_epilogue(
        self,
        vf: u32,
        plan: &Plan,
        main: &Decision,
        generated: &mut Generated,
    ) -> Result<u32, Blocker> {
        let refuse = |reason: &str| Blocker::new(format!("The epilogue stays scalar. {reason}"));
        if plan.tail == Tail::Folded {
            return Err(refuse("A folded tail leaves nothing for it."));
        }
        if !main.vf.scalable && vf >= main.vf.min * main.uf {
            return Err(refuse("Its VF must be less than the main loop's VF × UF."));
        }
        let tail = Some(TailStyle::Epilogue);
        let options =
            Options { vf: Some(vf), scalable: false, uf: Some(1), tail, epilogue_vf: None, ..self.options.clone() };
        let job = Job { function: &generated.function, options: &options, main_loop: Some(generated), ..self };
        let epilogue = job.run(&mut Reporter::default()).result.map_err(|blockers| refuse(&blockers[0].message))?;
        generated.absorb(epilogue.generated);
        Ok(epilogue.decision.vf.min)
    }
}

fn describe_generated(block: Entity, yielded: &[BlockId], output: &Function, log: &mut Log) {
    let name = |block: BlockId| &output[block].name;
    match *yielded {
        [first, .., last] => {
            let (count, first, last) = (yielded.len(), name(first), name(last));
            log.note(
                &[block],
                format_args!("{{0}} yields {count} IR blocks, one for each part and lane, from %{first} to %{last}."),
            );
        }
        [only] if output[only].span.is_empty() => {
            log.note(&[block], format_args!("{{0}} yields the IR block %{}.", name(only)))
        }
        _ => log.note(&[block], "{0} exists already, and is connected to the new blocks."),
    }
}
