//! The inputs on which a function is run from its start to its end.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::interp::{
    Code, Execution, Inputs, InputsMaker, MAX_TRIP_COUNT, Purpose, Subject, World, parameter_name,
    parse, scramble, show,
};
use crate::ir::{Op, Type, Value, sign_extend};

/// For one run of the scalar function.
const FUEL: u64 = 2_000_000;
/// How many elements of an array are put into words.
const MAX_SHOWN: usize = 40;
/// This many equal elements in a row are written once, with their count.
const MIN_RUN: usize = 4;

pub struct Worlds<'a> {
    pub subject: Subject<'a>,
    pub maker: InputsMaker<'a>,
    /// See [`Pair::arrays_are_full`](crate::data::Pair::arrays_are_full).
    pub arrays_are_full: bool,
}

/// Inputs, and what the scalar function does on them.
pub struct Case {
    pub inputs: Inputs,
    pub world: World,
    pub scalar: Execution,
}

impl Case {
    pub fn trip_count(&self) -> u32 {
        self.scalar.trace.longest_entry() as u32
    }
}

/// What a function keeps on its stack is its own affair.
pub fn forget_stack(run: &mut Execution) {
    let memory = &run.memory;
    let writes = &mut run.trace.writes;
    writes.retain(|write| memory.locate(write.address).is_some());
}

impl<'a> Worlds<'a> {
    pub fn new(subject: Subject<'a>, arrays_are_full: bool) -> Self {
        Self {
            subject,
            maker: InputsMaker::new(subject, FUEL),
            arrays_are_full,
        }
    }

    pub fn case(&self, inputs: Inputs) -> Case {
        let world = self.make(&inputs);
        let mut scalar = self.subject.run(Code::Scalar, &world, FUEL, None);
        forget_stack(&mut scalar);
        Case {
            inputs,
            world,
            scalar,
        }
    }

    pub fn make(&self, inputs: &Inputs) -> World {
        let mut world = self.maker.make(inputs);
        if world.max_entries != u32::MAX {
            // The search gave up on a long nest. After an edit, even of nothing, it is run to its end.
            let edits = BTreeMap::from([(String::new(), String::new())]);
            world = self.maker.make(&Inputs {
                edits,
                ..inputs.clone()
            });
            world.rejected_edits.clear();
        }
        if self.arrays_are_full {
            self.fill_arrays(&mut world, inputs);
        }
        world
    }

    /// The arguments that have this purpose, by their positions.
    pub fn arguments_for(&self, purpose: &Purpose) -> Vec<usize> {
        let count = self.subject.function.parameters.len();
        let has_it = |&at: &usize| self.maker.purpose(&Value::Arg(at as u32)) == *purpose;
        (0..count).filter(has_it).collect()
    }

    /// The value of an integer argument.
    pub fn number(&self, world: &World, argument: usize) -> Option<i128> {
        let bits = self.subject.function.parameters[argument].ty.int_bits()?;
        Some(sign_extend(world.arguments[argument].bits()?, bits))
    }

    /// How many elements a full array has.
    pub fn full_length(&self, world: &World, inputs: &Inputs) -> u64 {
        let limits = self.arguments_for(&Purpose::Limit).into_iter();
        let least = limits.filter_map(|at| self.number(world, at)).min();
        let length = least.or(inputs.trip_count.map(i128::from)).unwrap_or(0);
        length.clamp(0, MAX_TRIP_COUNT.into()) as u64
    }

    fn fill_arrays(&self, world: &mut World, inputs: &Inputs) {
        let Subject {
            module, function, ..
        } = self.subject;
        let length = self.full_length(world, inputs);
        for (access, array) in self.maker.accesses() {
            let ty = match function[access].op {
                Op::Store(_) => function.type_of(&function[access].operands[0]),
                _ => &function[access].ty,
            };
            let mut arguments = 0..function.parameters.len();
            let argument = arguments.find(|&at| parameter_name(function, at) == array);
            let start = argument.and_then(|at| world.arguments[at].bits());
            let (Some(start @ 1..), Some(size @ ..=16)) = (start, module.alloc_size(ty)) else {
                continue;
            };
            for address in (0..length).map(|at| start as u64 + at * size) {
                let memory = &mut world.memory;
                memory.grow(address, size);
                let name = memory.name(address).unwrap_or_default();
                let made_up = (scramble([inputs.seed.into(), address]) % 10).to_string();
                let value = parse(ty, inputs.edits.get(&name).unwrap_or(&made_up));
                if let (true, Ok(value)) = (memory.is_unset(address, size), value) {
                    memory.write(address, size, &value).ok();
                    world.cells.insert(address, ty.clone());
                    world.rejected_edits.remove(&name);
                }
            }
        }
    }

    /// Each number in memory, by its name.
    pub fn cells(&self, world: &World) -> Vec<(String, String)> {
        let memory = &world.memory;
        let cell = |(&address, ty): (&u64, &Type)| {
            let size = self.subject.module.store_size(ty)?;
            let value = show(ty, &memory.read(address, size), memory);
            Some((memory.name(address)?, value))
        };
        let numbers = world.cells.iter().filter(|(_, ty)| !ty.is_ptr());
        numbers.filter_map(cell).collect()
    }

    /// Each argument that is a number, with its position.
    pub fn numbers(&self, world: &World) -> Vec<(usize, String, String)> {
        let function = self.subject.function;
        let parameters = function.parameters.iter().enumerate();
        let numbers = parameters.filter(|(_, it)| it.ty.is_int() || it.ty.is_float());
        let entry = |(at, parameter): (usize, &crate::ir::Parameter)| {
            let value = show(&parameter.ty, &world.arguments[at], &world.memory);
            (at, parameter_name(function, at), value)
        };
        numbers.map(entry).collect()
    }

    /// As `--data` takes it: `n = 2, b = [7, 0]`.
    pub fn describe(&self, case: &Case) -> String {
        let numbers = self.numbers(&case.world).into_iter();
        let mut parts = numbers
            .map(|(_, name, value)| format!("{name} = {value}"))
            .collect_vec();
        let cells = self.cells(&case.world);
        let array_of = |name: &str| name.split(['[', '+']).next().unwrap_or("").to_owned();
        for cells in cells.chunk_by(|a, b| array_of(&a.0) == array_of(&b.0)) {
            let array = array_of(&cells[0].0);
            let shown = cells.iter().take(MAX_SHOWN);
            let rest = if cells.len() > MAX_SHOWN { ", …" } else { "" };
            let is_list = (0..)
                .zip(cells)
                .all(|(at, (name, _))| *name == format!("{array}[{at}]"));
            parts.push(if is_list {
                let runs = shown.map(|it| &it.1).dedup_with_count();
                let mut runs = runs.map(|(count, value)| match count {
                    ..MIN_RUN => std::iter::repeat_n(value, count).join(", "),
                    _ => format!("{value}×{count}"),
                });
                format!("{array} = [{}{rest}]", runs.join(", "))
            } else {
                let each = shown.map(|(name, value)| format!("{name} = {value}"));
                format!("{}{rest}", each.format(", "))
            });
        }
        let inputs = &case.inputs;
        let overlap = inputs.overlap.iter();
        parts.extend(overlap.map(|it| format!("{} = {} {:+} bytes", it.array, it.onto, it.offset)));
        parts.extend(inputs.vscale.map(|vscale| format!("vscale {vscale}")));
        parts.join(", ")
    }
}
