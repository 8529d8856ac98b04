//! The Generate phase: emits the IR, shows it block by block, and vectorizes the epilogue.

use itertools::Itertools;

use super::driver::Job;
use super::reporter::{Reporter, Scene};
use super::{Decision, SubStep};
use crate::analysis::Blocker;
use crate::codegen::{generate, mark_scalar_loop, remove_lifetime_markers};
use crate::ir::{BlockId, Function};
use crate::options::{Options, TailStyle};
use crate::vplan::{BlockRole, Context, Entity, Generated, Log, Plan, Tail};

impl Job<'_> {
    pub(super) fn generate(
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
            let name = format!("{}{}", if plan[block].role == BlockRole::Own { "" } else { "ir-" }, plan[block].name);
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
        generated.epilogue_vf = Some(epilogue.decision.vf.min);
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
