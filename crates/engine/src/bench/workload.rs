//! Finds inputs of a size that is worth timing, and packs them.

use itertools::Itertools;

use super::Globals;
use super::image::{Layout, Tolerance};
use super::shuffle::{Deck, decks};
use super::weights::branch_counts;
use crate::analysis::{CanonicalLoop, find_loops, is_math_function};
use crate::check::compare::unfit;
use crate::data::{LoopResult, Workload};
use crate::interp::{
    Actor, Code, DataPreset, Execution, Halt, Inputs, InputsMaker, Subject, World, branch_outcome,
    first_condition, parameter_name, show,
};
use crate::ir::{Flags, Function, Module, Op, Parameter};
use crate::pipeline::canonical_loop;

/// The first of these is taken at which a call is within [`USUAL_FUEL`]. Three arrays of 1,920 `int`s fit in a first-level
/// cache, and it is a multiple of 128 lanes. It is no power of two, at which the rows of a matrix evict each other.
const TRIP_COUNTS: [u32; 8] = [1920, 960, 480, 240, 112, 48, 24, 12];
/// A single loop runs less often if its arrays would be larger, since it would then wait for memory.
const CACHED_BYTES: u64 = 24 << 10;
const USUAL_FUEL: u64 = 2_000_000;
/// For a trip count that the user has asked for.
const MOST_FUEL: u64 = 12_000_000;
/// How many iterations go by before the data comes again in the same order, as far as [`MOST_BYTES`] allows.
const ITERATIONS_IN_ALL_ORDERS: usize = 200_000;
const MOST_BYTES: usize = 8 << 20;
/// How many roundings apart a result may be if multiplications and additions may be fused, as one code does and another not.
const ROUNDINGS_OF_FUSING: u64 = 1024;

/// See [`Kernel::workloads`](crate::data::Kernel::workloads).
pub fn workloads(
    module: &Module,
    function: &Function,
    loops: &[LoopResult],
    all_inputs: &[Inputs],
    globals: &mut Globals,
) -> Vec<Result<Workload, String>> {
    let is_wanted =
        |&(position, tried): &(usize, &LoopResult)| position == 0 || tried.decision.is_some();
    let shaped = loops
        .iter()
        .enumerate()
        .filter(is_wanted)
        .map(|(_, tried)| Shaped::new(function, &tried.header));
    let shaped = shaped.collect::<Option<Vec<_>>>();
    let refusal = match &shaped {
        None => "its loop has a form that the interpreter makes no inputs for",
        Some(_) if module.layout.big_endian => "it is for a big-endian machine",
        Some(_) if function.is_variadic => "it takes a variable number of arguments",
        Some(shaped) => {
            let maker = Maker { module, shaped };
            return all_inputs
                .iter()
                .map(|inputs| maker.workload(inputs, globals))
                .collect();
        }
    };
    vec![Err(refusal.to_owned()); all_inputs.len()]
}

/// A loop in canonical form.
struct Shaped<'a> {
    header: &'a str,
    function: Function,
    shape: CanonicalLoop,
}

impl<'a> Shaped<'a> {
    fn new(function: &Function, header: &'a str) -> Option<Self> {
        let block = function
            .layout
            .iter()
            .find(|&&block| function[block].name.as_str() == header)?;
        let (function, shape) = canonical_loop(function, *block).ok()?;
        Some(Self {
            header,
            function,
            shape,
        })
    }
}

struct Maker<'a> {
    module: &'a Module,
    /// The inputs are made for the first.
    shaped: &'a [Shaped<'a>],
}

impl<'a> Maker<'a> {
    fn subject(&self, position: usize) -> Subject<'a> {
        let Shaped {
            function, shape, ..
        } = &self.shaped[position];
        Subject {
            module: self.module,
            function,
            shape,
        }
    }

    fn workload(&self, inputs: &Inputs, globals: &mut Globals) -> Result<Workload, String> {
        let subject = self.subject(0);
        let (world, run) = self.find_inputs(inputs);
        self.admit(&world, &run)?;
        let layout = Layout::new(subject, &world, &run, globals)?;
        let mut image = layout.image();
        if run.result.is_err() {
            layout.repeat_in_variables(&mut image);
        }

        let gives_cells = inputs.edits.keys().any(|name| name.contains('['));
        let needs_orders = inputs.preset == DataPreset::Random && has_branches(subject);
        let decks = if needs_orders && !gives_cells {
            self.harmless_decks(&world, &run)
        } else {
            Vec::new()
        };
        let iterations = run.trace.trips.len();
        let wanted = ITERATIONS_IN_ALL_ORDERS.div_ceil(iterations);
        let orders = if decks.is_empty() {
            1
        } else {
            wanted.min(MOST_BYTES / image.len()).max(1)
        };

        let mut data = layout.head(&run, orders, &tolerance(subject, &run));
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..orders {
            data.extend_from_slice(&image);
            for deck in &decks {
                deck.shuffle(&mut random, |one, other, size| {
                    let [one, other] =
                        [one, other].map(|it| layout.offset(it).expect("inputs are in the image"));
                    (0..size as usize).for_each(|byte| image.swap(one + byte, other + byte));
                });
            }
        }
        Ok(Workload {
            trip_count: run.trace.longest_entry(),
            iterations,
            share: share_taken(subject, &run),
            branches: branch_counts(subject, &run),
            arguments: numbers(subject, &world),
            orders,
            may_be_learnt: needs_orders && 4 * orders < wanted && depends_on_data(&run),
            work: self.work(&world, &run),
            arrays: layout.arrays(),
            data,
        })
    }

    fn find_inputs(&self, inputs: &Inputs) -> (World, Execution) {
        let subject = self.subject(0);
        let attempt = |trip_count: u32, fuel: u64| {
            let maker = InputsMaker::new(subject, USUAL_FUEL / 8).for_timing(fuel);
            let world = maker.make(&Inputs {
                trip_count: Some(trip_count),
                ..inputs.clone()
            });
            let run = subject.run(Code::Scalar, &world, fuel, None);
            (world, run)
        };
        if let Some(trip_count) = inputs.trip_count {
            return attempt(trip_count, MOST_FUEL);
        }
        // The work of a nest grows with a power of its size, which two small runs give away.
        let [.., small, smallest] = TRIP_COUNTS;
        let (world, run) = attempt(small, USUAL_FUEL);
        if is_out_of_fuel(&run) {
            return if has_growing_arrays(&world) {
                attempt(smallest, 2 * USUAL_FUEL)
            } else {
                (world, run)
            };
        }
        let fuel = run.fuel_used as f64;
        let power = (fuel / attempt(smallest, USUAL_FUEL).1.fuel_used as f64).log2();
        let fits = |&count: &u32| {
            fuel * (f64::from(count) / f64::from(small)).powf(power) <= USUAL_FUEL as f64
        };
        let larger = TRIP_COUNTS
            .into_iter()
            .filter(|&count| count > small)
            .filter(fits);
        // An array of a fixed size makes the function undefined from some trip count on.
        let mut attempts = larger.map(|count| attempt(count, 2 * USUAL_FUEL));
        let is_nest = find_loops(subject.function).len() > 1;
        let suits = |(world, run): &(World, Execution)| {
            let bytes = world
                .memory
                .objects
                .iter()
                .filter(|it| it.can_grow)
                .map(|it| it.end.abs_diff(it.start));
            unfit(run).is_none() && (is_nest || bytes.sum::<u64>() <= CACHED_BYTES)
        };
        attempts.find(suits).unwrap_or((world, run))
    }

    /// Whether it is safe and of use to call the function on these inputs.
    fn admit(&self, world: &World, run: &Execution) -> Result<(), String> {
        let function = self.subject(0).function;
        if let Some((name, reason)) = world.rejected_edits.first_key_value() {
            return Err(format!("the value for `{name}` cannot be used: {reason}"));
        }
        let is_math =
            |actor| matches!(actor, Some(Actor::Inst(call)) if is_math_function(&function[call]));
        if let Some(call) = run
            .trace
            .calls
            .iter()
            .find(|call| !is_math(call.site.actor))
        {
            let callee = &call.callee;
            return Err(format!(
                "it calls `{callee}`, which the file does not define, and which may do anything with made-up arguments"
            ));
        }
        if is_out_of_fuel(run) {
            // Variables have their sizes, so a run that was cut short has shown enough of them.
            if has_growing_arrays(world) {
                return Err(format!(
                    "it is still running after {} million instructions in the interpreter, so either it never ends or its inputs are too large",
                    run.fuel_used.div_ceil(1_000_000)
                ));
            }
        } else if let Some(finding) = unfit(run) {
            return Err(format!(
                "on the best inputs that were found, it {}",
                finding.message
            ));
        }
        if run.trace.trips.is_empty() {
            return Err("its loop does not run on the inputs that were found".to_owned());
        }
        Ok(())
    }

    /// There are none if the first order that they give is undefined, or ends the loop at another time.
    fn harmless_decks(&self, world: &World, run: &Execution) -> Vec<Deck> {
        if run.result.is_err() {
            return Vec::new();
        }
        let decks = decks(world, run);
        let mut shuffled = world.clone();
        let memory = &mut shuffled.memory;
        let mut random = fastrand::Rng::with_seed(0);
        for deck in &decks {
            deck.shuffle(&mut random, |one, other, size| {
                let bytes = [one, other].map(|address| memory.bytes(address, size));
                memory.set_bytes(one, &bytes[1]);
                memory.set_bytes(other, &bytes[0]);
            });
        }
        let again = self
            .subject(0)
            .run(Code::Scalar, &shuffled, 2 * run.fuel_used, None);
        let is_alike = again.result.is_ok() && again.trace.trips.len() == run.trace.trips.len();
        if is_alike { decks } else { Vec::new() }
    }

    /// See [`Workload::work`]. It is counted in instructions.
    fn work(&self, world: &World, run: &Execution) -> Vec<(String, f64)> {
        let share = |position: usize| {
            let subject = self.subject(position);
            let Subject {
                function, shape, ..
            } = subject;
            if find_loops(function)
                .iter()
                .all(|it| shape.blocks.contains(&it.header))
            {
                return 1.0;
            }
            let own =
                (position > 0).then(|| subject.run(Code::Scalar, world, run.fuel_used + 1, None));
            let run = own.as_ref().unwrap_or(run);
            let blocks = run.trace.trips.iter().flat_map(|trip| &trip.path);
            let insts =
                blocks.map(|&block| function[block].insts.len() - function.phis(block).count());
            (insts.sum::<usize>() as f64 / run.fuel_used as f64).min(1.0)
        };
        let headers = self.shaped.iter().map(|it| it.header.to_owned());
        headers
            .enumerate()
            .map(|(position, header)| (header, share(position)))
            .collect()
    }
}

fn is_out_of_fuel(run: &Execution) -> bool {
    run.result
        .as_ref()
        .is_err_and(|stop| stop.halt == Halt::OutOfFuel)
}

fn has_growing_arrays(world: &World) -> bool {
    world.memory.objects.iter().any(|object| object.can_grow)
}

/// A `select` counts, since a back end may make a branch of it.
fn has_branches(subject: Subject) -> bool {
    first_condition(subject).is_some() || !subject.shape.inner.is_empty()
}

/// Whether the iterations take different ways.
fn depends_on_data(run: &Execution) -> bool {
    let changes = run
        .trace
        .trips
        .iter()
        .tuple_windows()
        .filter(|(one, next)| one.path != next.path);
    100 * changes.count() > run.trace.trips.len()
}

fn share_taken(subject: Subject, run: &Execution) -> Option<f64> {
    let (block, inst) = first_condition(subject)?;
    if subject.function[inst].op == Op::Select {
        return None;
    }
    let outcomes = run
        .trace
        .trips
        .iter()
        .map(|trip| branch_outcome(subject.function, block, &trip.path));
    let taken = outcomes.filter(|&outcome| outcome == Some(true)).count();
    Some(taken as f64 / run.trace.trips.len() as f64)
}

fn numbers(Subject { function, .. }: Subject, world: &World) -> Vec<(String, String)> {
    let arguments = function.parameters.iter().zip(&world.arguments).enumerate();
    let numbers = arguments.filter(|(_, (parameter, _))| !parameter.ty.is_ptr());
    let named = |(index, (parameter, value)): (usize, (&Parameter, _))| {
        (
            parameter_name(function, index),
            show(&parameter.ty, value, &world.memory),
        )
    };
    numbers.map(named).collect()
}

fn tolerance(Subject { function, .. }: Subject, run: &Execution) -> Tolerance {
    let latitude = run.trace.latitude;
    let may_fuse = function.insts.values().any(|inst| {
        let callee = if let Op::Call(call) = &inst.op {
            call.callee.as_ref()
        } else {
            None
        };
        let is_loose = inst
            .flags
            .intersects(Flags::CONTRACT | Flags::ARCP | Flags::AFN);
        is_loose || callee.is_some_and(|name| name.as_str().starts_with("llvm.fmuladd"))
    });
    let fusing = if may_fuse { ROUNDINGS_OF_FUSING } else { 0 };
    Tolerance {
        roundings: (latitude.reorderable + fusing + u64::from(latitude.ignores_zero_signs)) as f64,
        magnitude: latitude.magnitude.max(1.0),
    }
}
