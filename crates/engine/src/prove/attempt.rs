//! The proof of one case, in which the counts are fixed and all other inputs are free.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::agreement::Expected;
use super::run::{
    Access, Arrays, Bounds, Contents, Data, Lane, Notes, Outcome, Run, Shared, Stop, unknown,
};
use super::solver::{Answer, Assumptions, Solver};
use super::terms::{Model, Node, TRUE, Terms};
use super::{Claim, Other};
use crate::interp::{Inputs, Machine, Subject, Val, World, parameter_name, show};
use crate::ir::{BinaryOp, Flags, Op, Type};

/// One setting of the counts.
pub struct Case {
    pub inputs: Inputs,
    pub world: World,
    /// The arguments that are numbers and keep the world's values, by position.
    pub pinned_arguments: Vec<usize>,
    /// The addresses of the bytes that do.
    pub pinned_bytes: FxHashSet<u64>,
    pub bounds: Bounds,
}

/// What lasts from one case to the next.
pub struct Prover<'a> {
    pub claim: &'a Claim<'a>,
    pub terms: Terms<'a>,
    pub notes: Notes,
    /// For each array that the other code needs to be more aligned than the scalar code does, by name: how much.
    pub alignments: BTreeMap<String, u64>,
    /// The input for the last [`Stop::Suspect`].
    pub suspect: Option<Inputs>,
    /// Some case has been seen to have data on which the scalar loop runs, is defined and keeps to the bounds.
    pub has_witness: bool,
    solver: Solver,
    cell_sizes: FxHashMap<u64, u64>,
}

impl<'a> Prover<'a> {
    pub fn new(claim: &'a Claim<'a>, world: &World, budget: u64) -> Self {
        let machine = Machine::new(claim.worlds.subject.module, world, u64::MAX);
        Self {
            claim,
            terms: Terms::new(machine, budget),
            notes: Notes::default(),
            alignments: BTreeMap::new(),
            suspect: None,
            has_witness: false,
            solver: Solver::default(),
            cell_sizes: FxHashMap::default(),
        }
    }

    /// Gives the most iterations that the scalar loop does in this case.
    pub fn prove(&mut self, case: &Case) -> Outcome<u32> {
        loop {
            match self.attempt(case) {
                Err(Stop::NeedsSmallerCells(slot)) => {
                    self.cell_sizes.entry(slot).and_modify(|size| *size /= 2);
                }
                result => return result,
            }
        }
    }

    fn attempt(&mut self, case: &Case) -> Outcome<u32> {
        let claim = self.claim;
        let subject = claim.worlds.subject;
        let (float_flags, common_float_flags) = float_flags(subject);
        let mut shared = Shared {
            terms: &mut self.terms,
            solver: &mut self.solver,
            notes: &mut self.notes,
            arrays: Arrays::new(&mut self.cell_sizes, case.pinned_bytes.clone()),
            assumptions: Assumptions::default(),
            bounds: case.bounds,
            float_flags,
            common_float_flags,
            trips: 0,
        };

        let mut reference = Run::new(
            &mut shared,
            Machine::new(subject.module, &case.world, u64::MAX),
            true,
        );
        let arguments = arguments(&mut reference, claim, case)?;
        let result = reference.run(subject.function, &arguments)?;
        if !self.has_witness && reference.shared.trips > 0 {
            self.has_witness = !matches!(reference.ask(TRUE), Answer::Never);
        }
        let memory = reference.machine.memory.clone();
        let contents = std::mem::take(&mut reference.contents);
        let [stores, loads] = [&mut reference.stores, &mut reference.loads].map(std::mem::take);
        drop(reference);
        let by_attribute = subject
            .module
            .attribute(&subject.function.attributes, "no-signed-zeros-fp-math");
        let expected = Expected {
            contents,
            stores,
            result,
            zeros_agree: by_attribute == Some("true") || float_flags.contains(Flags::NSZ),
        };

        let (module, function) = match claim.other {
            Other::Function(module, function) => (module, function),
            Other::Emitted(generated) => (subject.module, &generated.function),
            Other::Plan(_) => (subject.module, subject.function),
        };
        let mut other = Run::new(
            &mut shared,
            Machine::new(module, &case.world, u64::MAX),
            false,
        );
        other.machine.memory = memory;
        other.variants = subject.variants();
        match claim.other {
            Other::Function(..) => other.machine.memory.forget_constants(),
            Other::Emitted(generated) => other.vector_header = Some(generated.vector_header),
            Other::Plan(plan) => other.plan = Some((plan, subject.shape.preheader)),
        }
        let outcome = other
            .run(function, &arguments)
            .and_then(|result| expected.require(&mut other, result, &subject.function.result));
        if let Err(Stop::Suspect(model)) = &outcome {
            let loads = [loads, std::mem::take(&mut other.loads)].concat();
            let edits = edits(&mut other, subject, &arguments, &loads, &mut model.clone());
            let mut inputs = case.inputs.clone();
            inputs.edits.extend(edits);
            self.suspect = Some(inputs);
        }
        outcome?;

        for (&slot, &[needed, given]) in &other.shared.arrays.alignments {
            let memory = &other.machine.memory;
            let array = memory
                .locate(other.origin(slot))
                .map(|(index, _)| &memory.objects[index]);
            if let Some(array) =
                array.filter(|it| !it.is_constant && needed > given.max(it.element_size).max(1))
            {
                let known = self.alignments.entry(array.name.to_string()).or_default();
                *known = needed.max(*known);
            }
        }
        Ok(other.shared.trips)
    }
}

/// The fast-math flags that any operation of the function has, and those that all its sums and products have.
fn float_flags(subject: Subject) -> (Flags, Flags) {
    let function = subject.function;
    let insts = || {
        function
            .layout
            .iter()
            .flat_map(|&it| &function[it].insts)
            .map(|&id| &function[id])
    };
    let is_arithmetic = |op: &Op| match op {
        Op::Binary(op) => matches!(op, BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul),
        // A function that is called may have sums of its own.
        Op::Call(call) => call.intrinsic().is_none_or(|it| it.name == "fmuladd"),
        _ => false,
    };
    let any = insts().fold(Flags::empty(), |any, inst| any | inst.flags);
    let arithmetic = insts()
        .filter(|inst| is_arithmetic(&inst.op))
        .map(|inst| inst.flags);
    let all = arithmetic.reduce(Flags::intersection).unwrap_or_default();
    (any & Flags::FAST, all & Flags::FAST)
}

/// Also notes what is promised of them, and of the arrays that they point to.
fn arguments(run: &mut Run, claim: &Claim, case: &Case) -> Outcome<Vec<Data>> {
    let Subject {
        module, function, ..
    } = claim.worlds.subject;
    if module.layout.big_endian {
        return unknown("a machine that is big-endian");
    }
    let mut arguments = Vec::new();
    let mut reached = Vec::new();
    for (at, (parameter, value)) in function
        .parameters
        .iter()
        .zip(&case.world.arguments)
        .enumerate()
    {
        let attribute = |key| module.attribute(&parameter.attributes, key);
        let width = run.width(&parameter.ty)?;
        if let (Type::Ptr(_), Some(address)) = (&parameter.ty, value.bits()) {
            let promise = attribute("dereferenceable").or(attribute("dereferenceable_or_null"));
            let size = promise.and_then(|size| size.parse().ok()).unwrap_or(0);
            let object = case.world.memory.object(address as u64);
            let element = object
                .filter(|_| claim.worlds.arrays_are_full)
                .map_or(0, |it| it.0.element_size);
            let full = element * claim.worlds.full_length(&case.world, &case.inputs);
            reached.extend([0, size, full].map(|size| (address as u64 + size, width)));
        }
        if parameter.ty.is_ptr() || case.pinned_arguments.contains(&at) {
            arguments.push(run.of_interpreter(value, &parameter.ty)?);
        } else {
            arguments.push(Lane::sound(run.terms().make(Node::Argument(at as u32), width)).into());
        }
        if let Some((start, end)) = attribute("range").and_then(range) {
            run.assume_within(arguments[at].lane().bits, start as u64, end as u64)?;
        }
    }
    for (address, width) in reached {
        let spot = run.spot_at(address, width);
        run.shared.arrays.reach(run.shared.terms, TRUE, spot);
    }
    Ok(arguments)
}

/// From `i32 0, 10`.
fn range(text: &str) -> Option<(i128, i128)> {
    let (start, end) = text.split_once(' ')?.1.split_once(',')?;
    start.trim().parse().ok().zip(end.trim().parse().ok())
}

/// A solution as the interpreter takes it: each argument, and each cell that is read.
fn edits(
    run: &mut Run,
    subject: Subject,
    arguments: &[Data],
    loads: &[Access],
    model: &mut Model,
) -> BTreeMap<String, String> {
    let mut edits = BTreeMap::new();
    let function = subject.function;
    for (at, parameter) in function
        .parameters
        .iter()
        .enumerate()
        .filter(|it| !it.1.ty.is_ptr())
    {
        let bits = run.terms().evaluate(model, arguments[at].lane().bits);
        let text = show(&parameter.ty, &Val::Bits(bits.into()), &run.machine.memory);
        edits.insert(parameter_name(function, at), text);
    }
    // Vector code may load the same bytes as another type, so the first type that an array is loaded as counts.
    let mut types = FxHashMap::default();
    for load in loads.iter().filter(|it| !it.ty.is_ptr()) {
        let first = *types.entry(load.spot.slot).or_insert(&load.ty);
        let [size, own] = [first, &load.ty].map(|ty| subject.module.store_size(ty).unwrap_or(1));
        let (ty, size, count) = match own.is_multiple_of(size) && load.ty.is_int() && own != size {
            true => (first, size, own / size),
            false => (&load.ty, own, 1),
        };
        for at in 0..count {
            let offset = run.terms().add_constant(load.spot.offset, at * size);
            let spot = super::run::Spot {
                offset,
                ..load.spot
            };
            let Ok(cell) = run.read_from(&Contents::default(), spot, size) else {
                continue;
            };
            let terms = run.terms();
            let [offset_bits, bits] = [offset, cell.bits].map(|it| terms.evaluate(model, it));
            let offset = super::terms::signed(offset_bits, terms.width(offset));
            let memory = &run.machine.memory;
            let address = run.origin(spot.slot).wrapping_add_signed(offset);
            if let Some(name) = memory
                .name(address)
                .filter(|_| memory.split(address).0 == spot.slot)
            {
                edits
                    .entry(name)
                    .or_insert_with(|| show(ty, &Val::Bits(bits.into()), memory));
            }
        }
    }
    edits
}
