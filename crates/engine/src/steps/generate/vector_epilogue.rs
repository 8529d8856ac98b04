//! Vectorizes the epilogue. It starts from the resume values, so it is simply a loop to vectorize once more.

use crate::analysis::Blocker;
use crate::options::{Options, TailStyle};
use crate::steps::stage::{Again, Vectorized};
use crate::vplan::{Context, Generated, Log, Plan, Tail};

pub fn vectorize_epilogue(
    generated: &mut Generated,
    plan: &Plan,
    cx: &Context,
    again: Again,
    log: &mut Log,
) {
    let Some(vf) = cx.options.epilogue_vf else {
        return;
    };
    match attempt(vf, generated, plan, cx, again) {
        Ok(epilogue) => {
            let vf = epilogue.decision.vf.min;
            generated.absorb(epilogue.generated);
            generated.epilogue_vf = Some(vf);
            log.note(
                &[],
                format_args!(
                    "What the main loop leaves goes to a second vector loop, with VF {vf}."
                ),
            );
        }
        Err(reason) => {
            let remark = Blocker::new(format!("The epilogue stays scalar. {reason}"));
            log.note(&[], &remark.message);
            log.remark(remark);
        }
    }
}

fn attempt(
    vf: u32,
    generated: &Generated,
    plan: &Plan,
    cx: &Context,
    again: Again,
) -> Result<Vectorized, String> {
    if plan.tail == Tail::Folded {
        return Err("A folded tail leaves nothing for it.".into());
    }
    if !plan.vf.scalable && vf >= plan.vf.min * plan.uf {
        return Err("Its VF must be less than the main loop's VF × UF.".into());
    }
    let options = Options {
        vf: Some(vf),
        scalable: false,
        uf: Some(1),
        tail: Some(TailStyle::Epilogue),
        epilogue_vf: None,
        ..cx.options.clone()
    };
    again(generated, &options).map_err(|mut blockers| blockers.swap_remove(0).message)
}
