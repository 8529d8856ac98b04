//! Vectorizes the epilogue. It starts from the resume values, so it is simply a loop to vectorize once more.

use crate::options::{Options, TailStyle};
use crate::steps::stage::{Again, Vectorized};
use crate::vplan::{Context, Generated, Log, NoEpilogue, Plan, Remark, Tail};
use crate::wording::Terms;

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
            let remark = Remark::ScalarEpilogue(reason);
            log.note(&[], Terms::of_ir(cx.function).remark(&remark));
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
) -> Result<Vectorized, NoEpilogue> {
    if plan.tail == Tail::Folded {
        return Err(NoEpilogue::TailIsFolded);
    }
    if !plan.vf.scalable && vf >= plan.vf.min * plan.uf {
        return Err(NoEpilogue::TooWide);
    }
    let options = Options {
        vf: Some(vf),
        scalable: false,
        uf: Some(1),
        tail: Some(TailStyle::Epilogue),
        epilogue_vf: None,
        ..cx.options.clone()
    };
    let terms = Terms::of_ir(&generated.function);
    again(generated, &options).map_err(|blockers| NoEpilogue::Declined(terms.blocker(&blockers[0])))
}
