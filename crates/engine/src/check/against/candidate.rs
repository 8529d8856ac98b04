//! The function that is judged: where its instructions were written, and which of its loops go over the lanes.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;

use crate::check::nest::Nest;
use crate::data::Range;
use crate::interp::Variants;
use crate::ir::{BinaryOp, BlockId, Function, Inst, InstId, Intrinsic, Module, Op, Type, Value};

/// The most vectors that one trip is taken to cover. A larger step is that of something else than a counter.
const MAX_UNROLLING: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub line: Option<u32>,
    /// Instructions in a row that have the same one were written as one operation.
    pub range: Option<Range>,
    /// It comes from a function of a header.
    pub is_inlined: bool,
}

pub type Places = SecondaryMap<InstId, Place>;

pub struct Candidate<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub places: Places,
    pub nest: Nest,
    /// How deep the loops over the lanes are, from 1.
    pub depth: usize,
    /// For the header of each such loop, how many scalar iterations one trip covers.
    pub steps: SecondaryMap<BlockId, Option<u32>>,
    /// The most of those.
    pub lanes: u32,
    pub is_scalable: bool,
    /// The vector functions that the reference names.
    pub variants: Rc<Variants>,
}

impl<'a> Candidate<'a> {
    pub fn new(module: &'a Module, function: &'a Function, places: Places) -> Self {
        let nest = Nest::new(function);
        let is_own = |header: &&BlockId| !places[function.terminator(**header)].is_inlined;
        let widths = |&header: &BlockId| (header, widths(function, &nest, header));
        let loops: Vec<_> = nest.headers.iter().filter(is_own).map(widths).collect();
        let strides = loops.iter().find(|(_, (_, step))| step.is_some());
        let has_vectors = loops.iter().find(|(_, (widest, _))| *widest > 1);
        let depth = strides.or(has_vectors).map_or(1, |it| nest.depth(it.0));

        let mut steps = SecondaryMap::new();
        for &(header, (widest, step)) in &loops {
            steps[header] = (nest.depth(header) == depth).then_some(step.unwrap_or(widest));
        }
        let all_lanes = || function.insts.values().filter_map(|inst| inst.ty.lanes());
        // Without a loop of its own, it may still call a function that has vectors.
        let elsewhere = || {
            let insts = module.functions.iter().flat_map(|it| it.insts.values());
            insts.map(|inst| data_lanes(&inst.ty)).max()
        };
        let most = steps.values().flatten().copied().max();
        Self {
            lanes: most.filter(|&it| it > 1).or_else(elsewhere).unwrap_or(1),
            is_scalable: all_lanes().any(|lanes| lanes.scalable),
            variants: Rc::default(),
            module,
            function,
            places,
            nest,
            depth,
            steps,
        }
    }

    /// Whether an instruction is in a loop within a loop over the lanes.
    pub fn is_in_inner_loop(&self, inst: InstId) -> bool {
        self.nest.depth(self.nest.cfg.block_of(inst)) > self.depth
    }
}

/// The name of the intrinsic that an instruction calls, without `llvm.` and its types.
pub fn intrinsic_of(inst: &Inst) -> Option<&str> {
    let Op::Call(call) = &inst.op else {
        return None;
    };
    Intrinsic::stem(call.callee.as_ref()?.as_str())
}

/// The position of the mask among the operands of a masked load or store.
pub fn mask_position(inst: &Inst) -> Option<usize> {
    match intrinsic_of(inst)? {
        "masked.load" | "masked.gather" | "vp.load" | "vp.gather" => Some(1),
        "masked.store" | "masked.scatter" | "vp.store" | "vp.scatter" => Some(2),
        _ => None,
    }
}

/// Clang pads a short mask to a byte, so the lanes of a mask say nothing.
fn data_lanes(ty: &Type) -> u32 {
    let lanes = ty.lanes().filter(|_| *ty.scalar() != Type::BOOL);
    lanes.map_or(1, |lanes| lanes.min)
}

/// The lanes of a loop's widest vector, and the step of its counter if that goes over several elements.
fn widths(function: &Function, nest: &Nest, header: BlockId) -> (u32, Option<u32>) {
    let blocks = function.layout.iter();
    let insts = blocks
        .filter(|&&block| nest.contains(header, block))
        .flat_map(|&block| &function[block].insts);
    let lanes = insts.map(|&inst| data_lanes(&function[inst].ty));
    let widest = lanes.max().unwrap_or(1);
    let step_of = |phi: InstId| {
        function[phi].operands.iter().find_map(|incoming| {
            let next = &function[incoming.as_inst()?];
            match (&next.op, next.operands.as_slice()) {
                (Op::Binary(BinaryOp::Add | BinaryOp::Sub) | Op::Gep(_), [old, step])
                    if *old == Value::Inst(phi) =>
                {
                    u32::try_from(step.as_signed()?.unsigned_abs()).ok()
                }
                _ => None,
            }
        })
    };
    let steps = function.phis(header).filter_map(step_of);
    let likely = steps.filter(|step| widest > 1 && (2..=MAX_UNROLLING * widest).contains(step));
    (widest, likely.max())
}
