//! Emits the IR, and shows it block by block.

use itertools::Itertools;

use crate::codegen::generate;
use crate::ir::{BlockId, Function};
use crate::steps::stage::Brief;
use crate::vplan::{Context, Entity, Generated, Log, Plan};

pub fn generate_ir(plan: &Plan, cx: &Context, brief: &Brief, log: &mut Log) -> Generated {
    let generated = match brief.main_loop {
        Some(main_loop) => generate(
            plan,
            cx,
            if brief.is_epilogue { "vec.epilog." } else { "" },
            main_loop.next_metadata_number(cx.module),
        ),
        None => generate(plan, cx, "", cx.module.next_metadata_number()),
    };
    if !log.is_on() {
        return generated;
    }
    let yielded = generated
        .blocks
        .iter()
        .map(|trace| (trace.plan, trace.ir))
        .into_group_map();
    for block in plan.original_blocks() {
        describe_generated(block.into(), &yielded[&block], &generated.function, log);
        let name = &plan[block].name;
        let prefix = if plan[block].role.wraps_source() {
            "ir-"
        } else {
            ""
        };
        log.sub_step(
            plan,
            format_args!("{prefix}{name}"),
            &[block],
            "Generate {0}",
        );
    }
    generated
}

fn describe_generated(block: Entity, yielded: &[BlockId], output: &Function, log: &mut Log) {
    let name = |block: BlockId| &output[block].name;
    match *yielded {
        [first, .., last] => {
            let count = yielded.len();
            let first = name(first);
            let last = name(last);
            log.note(
                &[block],
                format_args!("{{0}} yields {count} IR blocks, one for each part and lane, from %{first} to %{last}."),
            );
            log.in_source(
                &[],
                format_args!("{{0}} yields {count} blocks of IR, one for each part and lane."),
            );
        }
        [only] if output[only].span.is_empty() => {
            log.note(
                &[block],
                format_args!("{{0}} yields the IR block %{}.", name(only)),
            );
            log.in_source(&[], "{0} yields one block of IR.");
        }
        _ => log.note(
            &[block],
            "{0} exists already, and is connected to the new blocks.",
        ),
    }
}
