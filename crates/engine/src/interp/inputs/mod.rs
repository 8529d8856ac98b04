//! Finds inputs for a function that nobody has described.
//!
//! The scalar function is run once on empty memory. Whatever it reads is made up on the spot, and each array grows
//! to hold what is accessed. So the arrays end up exactly as large as the scalar code needs, and vector code that
//! reads further is caught.

mod arrays;
mod condition;
mod data;
mod inventor;
mod request;
mod roles;
mod row;
mod steering;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use condition::{branch_outcome, first_condition};
pub use inventor::Inventor;
pub use request::{DataPreset, Inputs, Overlap, SignallingNan};
pub use row::Row;

pub use roles::Purpose;

use self::arrays::Arrays;
use self::roles::Roles;
use self::steering::{Steering, Wishes};
use super::run::Runner;
use super::value::scramble;
use super::{Code, Execution, Memory, Subject, Val};
use crate::ir::InstId;
use crate::ir::Type;

/// The most iterations that [`Inputs::trip_count`] can ask for.
pub const MAX_TRIP_COUNT: u32 = 100_000;
/// How many sets of arguments are tried.
const ATTEMPTS: u64 = 8;
/// Values of the loop's limit that most steps divide, so that a loop on `i != n` ends.
const PROBES: [i64; 2] = [24, 48];

/// The arguments and the memory that a run starts with.
#[derive(Clone, Debug)]
pub struct World {
    pub arguments: Vec<Val>,
    pub memory: Memory,
    pub vscale: u32,
    pub signalling_nan_wins: bool,
    /// A run ends where it would enter the loop more often than this.
    pub max_entries: u32,
    /// The type of each value that was made up, by address.
    pub cells: BTreeMap<u64, Type>,
    /// Why an edit was not used, by its name.
    pub rejected_edits: BTreeMap<String, String>,
    /// The overlap that was asked for is one that the function rules out.
    pub breaks_promise: bool,
}

pub struct InputsMaker<'a> {
    subject: Subject<'a>,
    roles: Rc<Roles>,
    arrays: Rc<Arrays>,
    fuel: u64,
    /// A value of the limit, the iterations that it gives, and how many more each unit of it gives.
    calibration: Option<(i64, f64, f64)>,
    /// See [`Self::for_timing`].
    is_for_timing: bool,
}

/// One run that makes up inputs.
struct Trial<'a> {
    inventor: Inventor<'a>,
    world: World,
    execution: Execution,
    steering: Steering,
}

impl<'a> InputsMaker<'a> {
    /// `fuel` bounds each run of the function.
    pub fn new(subject: Subject<'a>, fuel: u64) -> Self {
        let arrays = Rc::new(Arrays::new(subject));
        let roles = Rc::new(Roles::new(subject, &arrays));
        let mut maker = Self {
            subject,
            roles,
            arrays,
            fuel,
            calibration: None,
            is_for_timing: false,
        };
        maker.calibration = maker.calibrate();
        maker
    }

    /// For inputs that a processor is to run: the function runs to its end, however often it enters the loop, any trip
    /// count can be asked for, and the arguments that are starts, strides and other counts have their usual values.
    pub fn for_timing(self, fuel: u64) -> Self {
        Self {
            is_for_timing: true,
            fuel,
            ..self
        }
    }

    /// The loop's loads and stores, each with the name of its array.
    pub fn accesses(&self) -> Vec<(InstId, &str)> {
        self.arrays.accesses()
    }

    /// Whether the loop has a counter that ends it, whatever the data are.
    pub fn has_counted_exit(&self) -> bool {
        self.roles.has_counted_exit
    }

    /// What an argument or a load seems to be for.
    pub fn purpose(&self, source: &crate::ir::Value) -> Purpose {
        let role = self.roles.of(source);
        role.map(|it| it.purpose.clone()).unwrap_or_default()
    }

    /// The ways in which the function lets its arrays overlap, for vectors of `lanes` elements.
    pub fn overlaps(&self, lanes: u32) -> Vec<Overlap> {
        if self.arrays.is_parallel {
            Vec::new()
        } else {
            self.arrays.overlaps(lanes)
        }
    }

    /// The overlaps that nothing rules out but the promise that the loop's iterations are independent.
    pub fn overlaps_against_promise(&self, lanes: u32) -> Vec<Overlap> {
        if self.arrays.is_parallel {
            self.arrays.overlaps(lanes)
        } else {
            Vec::new()
        }
    }

    /// The best inputs that were found. The scalar function may still be undefined on them.
    pub fn make(&self, inputs: &Inputs) -> World {
        let most = if self.is_for_timing {
            u32::MAX
        } else {
            MAX_TRIP_COUNT
        };
        let trip_count = inputs.trip_count.unwrap_or(16).min(most);
        let mut best = self.attempt(inputs, trip_count, 0);
        let mut spent = best.execution.fuel_used;
        for attempt in 1..ATTEMPTS {
            // Odd seeds take the first arguments that work, so that those which turn a branch off are tried too.
            let is_good = best.steering.is_content()
                || (inputs.seed % 2 == 1 && inputs.preset == DataPreset::Random);
            if (best.is_usable() && is_good) || spent > self.fuel / 4 {
                break;
            }
            let trial = self.attempt(inputs, trip_count, attempt);
            spent += trial.execution.fuel_used;
            if trial.score() > best.score() {
                best = trial;
            }
        }
        best.inventor.fill_gaps(&mut best.world.memory);
        if inputs.preset == DataPreset::Sorted {
            best.steering.sort(&mut best.world.memory, &best.inventor);
        }
        if inputs.preset == DataPreset::Sorted || !inputs.edits.is_empty() {
            best = self.edit(best, inputs);
        }
        let rejected_edits = best.inventor.rejected_edits();
        World {
            cells: best.inventor.into_cells(),
            rejected_edits,
            ..best.world
        }
    }

    fn attempt(&self, inputs: &Inputs, trip_count: u32, attempt: u64) -> Trial<'a> {
        let seed = scramble([inputs.seed.into(), attempt]);
        let wishes = Wishes::new(inputs, &self.roles, trip_count, seed);
        let counted = f64::from(wishes.counted_trips);
        let Some((probe, trips, slope)) = self.calibration else {
            return self.trial(inputs, seed, wishes.counted_trips.into(), wishes);
        };
        let limit = probe + ((counted - trips) / slope).round() as i64;
        let trial = self.trial(inputs, seed, limit, wishes);
        // The other arguments, such as the start, are not those that the calibration had.
        let correction =
            ((counted - trial.execution.trace.longest_entry() as f64) / slope).round() as i64;
        if correction == 0 || wishes.leave_at.is_some() || trial.execution.result.is_err() {
            return trial;
        }
        let corrected = self.trial(inputs, seed, limit + correction, wishes);
        if corrected.execution.result.is_ok() {
            corrected
        } else {
            trial
        }
    }

    fn calibrate(&self) -> Option<(i64, f64, f64)> {
        let trips = |seed, limit| {
            let trial = self.trial(&Inputs::default(), seed, limit, Wishes::default());
            trial
                .is_usable()
                .then(|| trial.execution.trace.longest_entry() as f64)
        };
        let [low, high] = PROBES;
        let mut seeds = (0..3).filter(|_| self.roles.has_limit);
        let (few, many) = seeds.find_map(|seed| Some((trips(seed, low)?, trips(seed, high)?)))?;
        (few != many).then(|| (low, few, (many - few) / (high - low) as f64))
    }

    fn trial(&self, inputs: &Inputs, seed: u64, limit: i64, wishes: Wishes) -> Trial<'a> {
        let Subject {
            module, function, ..
        } = self.subject;
        let spaces = function
            .parameters
            .iter()
            .map(|it| &it.ty)
            .chain(function.insts.values().map(|it| &it.ty));
        let bits = spaces
            .filter_map(|ty| {
                if let Type::Ptr(space) = ty {
                    Some(*space)
                } else {
                    None
                }
            })
            .chain([0]);
        let bits = bits
            .map(|space| module.layout.pointer_bits(space))
            .min()
            .unwrap_or(64);
        let mut memory = Memory::new(bits, module.layout.big_endian);
        let mut inventor =
            Inventor::new(self.subject, &self.roles, &self.arrays, inputs, seed, limit);
        inventor.is_for_timing = self.is_for_timing;
        let world = World {
            arguments: inventor.arguments(&mut memory),
            memory,
            vscale: inputs.scale(),
            signalling_nan_wins: inputs.signalling_nans == Some(SignallingNan::Wins),
            max_entries: u32::MAX,
            cells: BTreeMap::new(),
            rejected_edits: BTreeMap::new(),
            breaks_promise: inputs
                .overlap
                .as_ref()
                .is_some_and(|overlap| self.arrays.rules_out(overlap)),
        };
        self.discover(
            inventor,
            world,
            Steering::new(self.subject, &self.roles, wishes),
        )
    }

    /// Edits come after the search, so that changing one cell leaves all the others as they are. Data that
    /// was changed may need larger arrays, so the function is run again.
    fn edit(&self, mut trial: Trial<'a>, inputs: &Inputs) -> Trial<'a> {
        trial.inventor.apply_edits(&inputs.edits, &mut trial.world);
        trial.world.max_entries = u32::MAX;
        let mut edited = self.discover(trial.inventor, trial.world, Steering::default());
        edited.inventor.fill_gaps(&mut edited.world.memory);
        edited
    }

    fn discover(
        &self,
        inventor: Inventor<'a>,
        mut world: World,
        mut steering: Steering,
    ) -> Trial<'a> {
        let mut runner = Runner::new(self.subject, Code::Scalar, &world, self.fuel);
        runner.machine.inventor = Some(inventor);
        steering.runs_to_the_end = self.is_for_timing;
        let ending = steering.run(&mut runner);
        let mut inventor = runner
            .machine
            .inventor
            .take()
            .expect("it was put there above");
        world.max_entries = runner.max_entries;
        let execution = runner.finish(ending, self.fuel);
        world.memory = execution.memory.clone();
        world.memory.pop_to(0);
        inventor.undo_writes(&mut world.memory);
        Trial {
            inventor,
            world,
            execution,
            steering,
        }
    }
}

impl Trial<'_> {
    fn is_usable(&self) -> bool {
        self.execution.result.is_ok() && !self.execution.trace.trips.is_empty()
    }

    fn score(&self) -> impl Ord {
        (
            self.is_usable(),
            self.execution.result.is_ok(),
            self.steering.score(),
        )
    }
}
