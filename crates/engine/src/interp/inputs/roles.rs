//! Guesses what each argument and each loaded value is for, from how the function uses it.
//!
//! A wrong guess does no harm: it gives inputs that show less, or on which the scalar loop is undefined.

use rustc_hash::{FxHashMap, FxHashSet};

use super::arrays::Arrays;
use crate::interp::Subject;
use crate::interp::ops::float::to_f64;
use crate::ir::{BinaryOp, BlockId, ConstantKind, Function, InstId, Op, Type, Value};

/// How many instructions are looked through, from a comparison back to what it compares.
const MAX_TRAIL: usize = 24;
/// How many instructions are looked through from one exit test.
const MAX_SLICE: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Data,
    /// An index, a stride or a shift.
    Index,
    /// Bounds another loop.
    OtherCount,
    Start,
    Step,
    /// Sets the loop's trip count.
    Limit,
    /// A pointer that lies `stride` bytes from `of` for each iteration.
    End {
        of: Value,
        stride: i64,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Role {
    pub purpose: Purpose,
    /// What it is compared with.
    pub thresholds: Vec<Threshold>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threshold {
    Int(i128),
    Float(f64),
}

#[derive(Default)]
pub struct Roles {
    /// By argument or load.
    by_source: FxHashMap<Value, Role>,
    /// For a load before the loop, the load in the loop that reads the same place again.
    reloads: FxHashMap<Value, Value>,
    pub has_limit: bool,
    pub has_counted_exit: bool,
    /// The blocks whose exit depends on what the loop loads.
    pub data_exits: FxHashSet<BlockId>,
}

/// The arguments and loads that some values are computed from, and the phis at which the search stopped.
#[derive(Default)]
struct Slice {
    sources: Vec<Value>,
    phis: Vec<InstId>,
}

impl Roles {
    pub fn new(subject: Subject, arrays: &Arrays) -> Self {
        let Subject {
            function, shape, ..
        } = subject;
        let mut roles = Self {
            reloads: reloads(subject),
            ..Self::default()
        };
        let insts = || {
            function
                .layout
                .iter()
                .flat_map(|&block| &function[block].insts)
                .map(|&inst| &function[inst])
        };
        let indices = insts().flat_map(|inst| match inst.op {
            Op::Gep(_) | Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) => {
                &inst.operands[1..]
            }
            _ => &[],
        });
        roles.assign(
            function,
            &slice(function, indices, &[], usize::MAX).sources,
            &Purpose::Index,
        );
        let other_counts = slice(function, other_exit_tests(subject), &[], usize::MAX).sources;
        roles.assign(function, &other_counts, &Purpose::OtherCount);
        let varying: FxHashSet<_> = shape
            .blocks
            .iter()
            .flat_map(|&block| &function[block].insts)
            .copied()
            .collect();
        for exit in &shape.exits {
            let tests = function[function.terminator(exit.from)]
                .operands
                .first()
                .map(|test| tests_in(function, test));
            for test in tests.unwrap_or_default() {
                roles.study_exit(subject, arrays, &varying, (exit.from, test));
            }
        }
        // The bound of a triangular loop is the counter of the loop around it.
        if !roles.has_limit && shape.inner.is_empty() && !other_counts.is_empty() {
            roles.assign(function, &other_counts, &Purpose::Limit);
            roles.has_limit = true;
        }
        for inst in insts().filter(|inst| matches!(inst.op, Op::ICmp(_) | Op::FCmp(_) | Op::Switch))
        {
            let (constants, compared): (Vec<_>, Vec<_>) =
                inst.operands.iter().partition(|it| it.as_const().is_some());
            if let [compared] = compared[..] {
                constants
                    .into_iter()
                    .filter_map(threshold)
                    .for_each(|it| roles.note_threshold(function, compared, it));
            }
        }
        roles
    }

    pub fn of(&self, source: &Value) -> Option<&Role> {
        self.by_source.get(source)
    }

    /// The first load makes a value up, but its role may show only where the loop loads it again.
    pub fn user_of<'v>(&'v self, source: &'v Value) -> &'v Value {
        self.reloads.get(source).unwrap_or(source)
    }

    fn assign(&mut self, function: &Function, sources: &[Value], purpose: &Purpose) {
        for source in sources
            .iter()
            .filter(|source| function.type_of(source).is_int())
        {
            self.by_source.entry(source.clone()).or_default().purpose = purpose.clone();
        }
    }

    fn study_exit(
        &mut self,
        subject: Subject,
        arrays: &Arrays,
        varying: &FxHashSet<InstId>,
        exit: (BlockId, &Value),
    ) {
        let Subject {
            function,
            shape,
            module,
        } = subject;
        let (block, test) = exit;
        let header_phis: Vec<_> = function.phis(shape.header).collect();
        let Slice {
            sources: bounds,
            phis: counters,
        } = slice(function, [test], &header_phis, MAX_SLICE);
        let from = |block| {
            let incoming = counters
                .iter()
                .filter_map(|&phi| function[phi].incoming(block));
            slice(function, incoming, &header_phis, MAX_SLICE).sources
        };
        let starts = from(shape.preheader);
        let steps = from(shape.latch);
        let varies = |source: &Value| {
            let address = source
                .as_inst()
                .and_then(|load| function[load].address()?.as_inst());
            address.is_some_and(|address| varying.contains(&address))
        };
        if bounds.iter().chain(&steps).any(varies) {
            self.data_exits.insert(block);
            return;
        }
        self.has_counted_exit |= !counters.is_empty();
        self.assign(function, &starts, &Purpose::Start);
        self.assign(function, &steps, &Purpose::Step);
        let is_number = |source: &&Value| function.type_of(source).is_int();
        let mut limits: Vec<_> = bounds
            .iter()
            .filter(is_number)
            .filter(|it| !starts.contains(it))
            .cloned()
            .collect();
        // A test of the counter's next value depends on the step too.
        if limits.iter().any(|it| !steps.contains(it)) {
            limits.retain(|it| !steps.contains(it));
        }
        let mut pointers = starts
            .iter()
            .chain(&bounds)
            .filter(|source| function.type_of(source).is_ptr());
        if let Some(first) = pointers.next()
            && let Some(second) =
                pointers.find(|&other| other != first && !arrays.are_two_arrays(first, other))
        {
            let is_array = |pointer: &Value| {
                let earlier = self
                    .reloads
                    .iter()
                    .filter(|(_, again)| *again == pointer)
                    .map(|(load, _)| load);
                earlier
                    .chain([pointer])
                    .any(|it| arrays.element_size(it).is_some())
            };
            let is_swapped = !is_array(first) && is_array(second);
            let (of, end) = if is_swapped {
                (second, first)
            } else {
                (first, second)
            };
            let stride = counters.iter().find_map(|&phi| {
                let next = &function[function[phi].incoming(shape.latch)?.as_inst()?];
                let (Op::Gep(element), [_, index]) = (&next.op, next.operands.as_slice()) else {
                    return None;
                };
                (index.as_signed()? as i64).checked_mul(module.alloc_size(element)? as i64)
            });
            let stride = stride
                .or(arrays.element_size(of).map(|size| size as i64))
                .unwrap_or(1);
            self.by_source.entry(end.clone()).or_default().purpose = Purpose::End {
                of: of.clone(),
                stride,
            };
            self.has_limit = true;
        } else if limits.is_empty() {
            limits = starts.iter().filter(is_number).cloned().collect();
        }
        self.assign(function, &limits, &Purpose::Limit);
        self.has_limit |= !limits.is_empty();
    }

    fn note_threshold(&mut self, function: &Function, compared: &Value, threshold: Threshold) {
        let mut pending = vec![(compared, threshold)];
        for _ in 0..MAX_TRAIL {
            let Some((value, threshold)) = pending.pop() else {
                return;
            };
            if is_source(function, value) {
                self.by_source
                    .entry(value.clone())
                    .or_default()
                    .thresholds
                    .push(threshold);
            } else if let Some(inst) = value.as_inst().map(|inst| &function[inst]) {
                let threshold = match (
                    &inst.op,
                    inst.operands.last().and_then(Value::as_signed),
                    threshold,
                ) {
                    (Op::Binary(BinaryOp::Add), Some(added), Threshold::Int(sum)) => {
                        Threshold::Int(sum.wrapping_sub(added))
                    }
                    _ => threshold,
                };
                pending.extend(inst.operands.iter().map(|operand| (operand, threshold)));
            }
        }
    }
}

fn reloads(
    Subject {
        function, shape, ..
    }: Subject,
) -> FxHashMap<Value, Value> {
    let loads_in = |blocks: &[BlockId]| {
        let insts = blocks.iter().flat_map(|&block| &function[block].insts);
        let loads = insts.filter(|&&inst| matches!(function[inst].op, Op::Load(_)));
        loads
            .map(|&load| ((&function[load].operands[0], &function[load].ty), load))
            .collect::<Vec<_>>()
    };
    let in_loop: FxHashSet<_> = shape.blocks.iter().collect();
    let mut outside = function.layout.clone();
    outside.retain(|block| !in_loop.contains(block));
    // Reshaping moves such loads to just before the loop.
    let insts = shape
        .blocks
        .iter()
        .flat_map(|&block| &function[block].insts);
    let operands = insts.flat_map(|&inst| &function[inst].operands);
    let used = slice(function, operands, &[], MAX_SLICE).sources;
    let mut hoisted = loads_in(&outside);
    hoisted.retain(|&(_, load)| used.contains(&Value::Inst(load)));
    let within: FxHashMap<_, _> = hoisted.into_iter().chain(loads_in(&shape.blocks)).collect();
    let pair = |(place, load)| Some((Value::Inst(load), Value::Inst(*within.get(&place)?)));
    let pairs = loads_in(&outside).into_iter().filter_map(pair);
    pairs.filter(|(first, again)| first != again).collect()
}

fn is_source(function: &Function, value: &Value) -> bool {
    matches!(value, Value::Arg(_))
        || value
            .as_inst()
            .is_some_and(|inst| matches!(function[inst].op, Op::Load(_)))
}

fn slice<'f>(
    function: &'f Function,
    from: impl IntoIterator<Item = &'f Value>,
    stops: &[InstId],
    most: usize,
) -> Slice {
    let mut slice = Slice::default();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = from.into_iter().collect();
    while let Some(value) = pending.pop().filter(|_| seen.len() < most) {
        match value {
            _ if !seen.insert(value) => {}
            _ if is_source(function, value) => slice.sources.push(value.clone()),
            Value::Inst(inst) if stops.contains(inst) => slice.phis.push(*inst),
            // What a select chooses by is not part of the number that it gives.
            Value::Inst(inst) if function[*inst].op == Op::Select => {
                pending.extend(&function[*inst].operands[1..])
            }
            Value::Inst(inst) => pending.extend(function[*inst].operands.iter().rev()),
            _ => {}
        }
    }
    slice
}

/// The comparisons that a condition joins with `and` and `or`.
fn tests_in<'f>(function: &'f Function, condition: &'f Value) -> Vec<&'f Value> {
    let mut tests = Vec::new();
    let mut pending = vec![condition];
    for _ in 0..MAX_TRAIL {
        let Some(value) = pending.pop() else { break };
        match value.as_inst().map(|inst| &function[inst]) {
            Some(inst)
                if inst.ty == Type::BOOL
                    && matches!(inst.op, Op::Binary(_) | Op::Select | Op::Phi) =>
            {
                pending.extend(&inst.operands);
                // The left side of `&&` or `||` is the branch that brings a constant to the phi.
                let edges = inst.operands.iter().zip(&inst.blocks);
                let short_cuts = edges.filter(|(value, _)| value.as_const().is_some());
                let branches = short_cuts.map(|(_, &from)| &function[function.terminator(from)]);
                pending.extend(
                    branches
                        .filter(|branch| branch.op == Op::CondBr)
                        .map(|branch| &branch.operands[0]),
                );
            }
            _ => tests.push(value),
        }
    }
    tests
}

/// The integer comparisons of the branches that close the function's other loops, or that start them.
fn other_exit_tests<'f>(
    Subject {
        function, shape, ..
    }: Subject<'f>,
) -> Vec<&'f Value> {
    let positions: FxHashMap<_, _> = function
        .layout
        .iter()
        .enumerate()
        .map(|(at, &block)| (block, at))
        .collect();
    let backedges = function
        .layout
        .iter()
        .flat_map(|&from| function.successors(from).iter().map(move |&to| (from, to)));
    let has_phis = |block| function.phis(block).next().is_some();
    let backedges = backedges.filter(|&(from, to)| {
        to != shape.header && positions[&to] <= positions[&from] && has_phis(to)
    });
    let is_exiting = |block: &BlockId| shape.exits.iter().any(|exit| exit.from == *block);
    let ends = backedges.map(|(latch, header)| {
        if function.successors(latch).len() > 1 {
            latch
        } else {
            header
        }
    });
    let conditions = ends.filter(|block| !is_exiting(block));
    let conditions =
        conditions.filter_map(|block| function[function.terminator(block)].operands.first());
    let compares_counter = |test: &&Value| {
        let is_compare = test
            .as_inst()
            .is_some_and(|test| matches!(function[test].op, Op::ICmp(_)));
        let is_data =
            |operand: &Value| is_source(function, operand) || operand.as_const().is_some();
        is_compare
            && test
                .as_inst()
                .is_some_and(|test| !function[test].operands.iter().all(is_data))
    };
    conditions
        .flat_map(|condition| tests_in(function, condition))
        .filter(compares_counter)
        .collect()
}

fn threshold(value: &Value) -> Option<Threshold> {
    match (&value.as_const()?.ty, &value.as_const()?.kind) {
        (Type::Float(kind), ConstantKind::Float(bits)) => {
            Some(Threshold::Float(to_f64(*kind, *bits)))
        }
        (Type::Ptr(_), ConstantKind::Zero) => Some(Threshold::Int(0)),
        _ => value.as_signed().map(Threshold::Int),
    }
}
