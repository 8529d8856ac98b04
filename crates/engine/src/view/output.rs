//! The vectorized function, with what code generation has done so far.

use rustc_hash::FxHashMap;

use super::ir_graph::Excerpt;
use super::ir_lines::IrLines;
use crate::Id;
use crate::analysis::find_loops;
use crate::data::{Change, Graph, Line, Output};
use crate::ir::{self, Function};
use crate::vplan::{BlockId, Generated, Plan};

/// How far the Generate phase is: for each plan block that is done, whether the current step did it.
pub struct Progress(FxHashMap<BlockId, bool>);

impl Progress {
    pub fn new(done_before: &[BlockId], done: &[BlockId]) -> Self {
        Self(
            done.iter()
                .map(|&block| (block, true))
                .chain(done_before.iter().map(|&block| (block, false)))
                .collect(),
        )
    }

    pub fn is_finished(&self, plan: &Plan) -> bool {
        !plan.blocks().any(|block| self.is_pending(plan, block))
    }

    fn is_pending(&self, plan: &Plan, block: BlockId) -> bool {
        !self.0.contains_key(&plan[block].origin.unwrap_or(block))
    }

    pub fn mark_plan(&self, plan: &Plan, graph: &mut Graph, text: &mut [Line]) {
        let is_pending = |block| self.is_pending(plan, block);
        let marks = plan.blocks().map(|block| {
            (
                block.into(),
                Mark {
                    is_pending: is_pending(block),
                    change: None,
                },
            )
        });
        mark(&marks.collect(), graph, text);
    }

    fn mark_output(
        &self,
        generated: &Generated,
        is_new: impl Fn(ir::BlockId) -> bool,
        output: &mut Output,
    ) {
        let marks = generated
            .blocks
            .iter()
            .filter(|trace| is_new(trace.ir))
            .map(|trace| {
                let is_latest = self.0.get(&trace.plan);
                let change = (is_latest == Some(&true)).then_some(Change::Added);
                (
                    trace.ir.into(),
                    Mark {
                        is_pending: is_latest.is_none(),
                        change,
                    },
                )
            });
        mark(&marks.collect(), &mut output.graph, &mut output.lines);
    }
}

/// `header` is that of the scalar loop, in `scalar`.
pub fn output(
    generated: &Generated,
    scalar: &Function,
    header: ir::BlockId,
    progress: Option<&Progress>,
) -> Output {
    let function = &generated.function;
    let is_new = |block| !scalar.blocks.is_valid(block);
    let scalar_loop = find_loops(function)
        .into_iter()
        .filter(|it| it.header == header)
        .flat_map(|it| it.blocks);
    let scalar_loop: rustc_hash::FxHashSet<_> = scalar_loop.collect();
    let excerpt = Excerpt::new(function, generated.vector_header, |block| {
        is_new(block) || scalar_loop.contains(&block)
    });
    let lines = IrLines::new(function);
    let graph = excerpt.graph(&lines, format!("Vector IR of @{}", function.name));
    let mut output = Output {
        lines: lines.definition(),
        graph,
    };
    if let Some(progress) = progress {
        progress.mark_output(generated, is_new, &mut output);
    }
    output
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_pending: bool,
    change: Option<Change>,
}

/// Gives each block's mark to it and to its lines.
fn mark(marks: &FxHashMap<Id, Mark>, graph: &mut Graph, text: &mut [Line]) {
    let apply = |mark: Mark, line: &mut Line| {
        (line.is_pending, line.change) = (mark.is_pending, mark.change)
    };
    let of = |block: Id| marks.get(&block).copied().unwrap_or_default();
    for block in &mut graph.blocks {
        let mark = of(block.id);
        block.is_pending = mark.is_pending;
        block.change = mark.change;
        block.lines.iter_mut().for_each(|line| apply(mark, line));
    }
    let mut current = Mark::default();
    for line in text.iter_mut().filter(|line| line.id.is_some()) {
        if let Some(block @ (Id::Block(_) | Id::IrBlock(_))) = line.id {
            current = of(block);
        }
        apply(current, line);
    }
}
