//! The one cost model. It predicts the cycles of a finished plan and of the scalar loop, on real processors.
//!
//! ```text
//! recipe ─▶ operations of the target's table ─▶ a Bill ─▶ the loop's Work ─▶ its Time ─▶ a PlanCost
//! ```

mod accesses;
mod bill;
mod choices;
mod forwarding;
mod idioms;
mod operations;
mod plan;
mod profile;
mod recipes;
mod registers;
mod scalar;
mod work;

use itertools::Itertools;

use self::bill::Bill;
pub use self::bill::Unit;
pub use self::choices::{Advisor, has_instruction};
use self::plan::PlanWork;
use self::profile::Profile;
use self::work::{Time, Work};
use crate::analysis::{Evolution, ScalarLoop};
use crate::ir::InstId;
use crate::options::Conditions;
use crate::target::{Machine, Row};
use crate::vplan::{Context, Plan, Tail, ValueId};

/// A larger UF is taken unless it is slower by this much, since it leaves fewer chances for a stall.
const UNROLLING_SLACK: f64 = 1.04;

/// The cycles that any loop takes before its first iteration is done, and that overlap with nothing.
const START: f32 = 3.0;

/// What a plan costs on one processor, in cycles.
#[derive(Clone, Debug)]
pub struct PlanCost {
    pub machine: Machine,
    /// In one vector.
    pub lanes: f32,
    pub uf: u32,
    /// For one iteration of the scalar loop, with everything counted.
    pub per_iteration: f64,
    /// The same for the scalar loop itself.
    pub scalar: f64,
    /// The speed-up if no branch were ever mispredicted.
    pub calm_speedup: f64,
    /// For one vector.
    pub time: Time,
    /// The part of `per_iteration` that is spent outside the vector loop, or in lanes past the end.
    pub overhead: f64,
    /// What each recipe of the loop would cost for one vector, if nothing else ran.
    pub recipes: Vec<RecipeCost>,
}

#[derive(Clone, Copy, Debug)]
pub struct RecipeCost {
    /// Valid in this candidate's plan only. Across candidates, `source` says which recipes belong together.
    pub recipe: ValueId,
    pub source: Option<InstId>,
    pub cost: f64,
    /// The row of the target's table that names its instruction.
    pub instruction: Option<Row>,
}

impl PlanCost {
    pub fn speedup(&self) -> f64 {
        self.scalar / self.per_iteration
    }
}

/// The place of the processor on which a plan gains least.
pub fn weakest(costs: &[PlanCost]) -> usize {
    let least = costs
        .iter()
        .position_min_by(|a, b| a.speedup().total_cmp(&b.speedup()));
    least.expect("each target has a processor")
}

/// A scalar loop to price. It need not be one that can be vectorized.
pub struct Subject<'a> {
    pub scalar: &'a ScalarLoop<'a>,
    pub evolution: &'a Evolution,
    pub conditions: Option<Conditions>,
}

impl<'a> Subject<'a> {
    fn of(cx: &Context<'a>) -> Self {
        Self {
            scalar: cx.scalar,
            evolution: &cx.facts.evolution,
            conditions: cx.options.conditions,
        }
    }
}

/// For one iteration.
pub fn scalar_cycles(subject: &Subject, machine: Machine) -> f64 {
    let times = scalar::scalar_times(subject, &Profile::new(subject), &[machine]);
    times[0].total.into()
}

/// Prices the plans of one loop.
pub struct Model<'a> {
    cx: &'a Context<'a>,
    profile: Profile,
    machines: Vec<Machine>,
    scalar: Vec<Time>,
}

impl<'a> Model<'a> {
    pub fn new(cx: &'a Context) -> Self {
        let subject = Subject::of(cx);
        let profile = Profile::new(&subject);
        let machines = cx.target.machines(cx.options.cpu);
        let scalar = scalar::scalar_times(&subject, &profile, &machines);
        Self {
            cx,
            profile,
            machines,
            scalar,
        }
    }

    /// The cycles of one scalar iteration, on the first processor.
    pub fn scalar_cost(&self) -> f64 {
        self.scalar[0].total.into()
    }

    /// On each processor, with the best of these UFs, which are in rising order.
    pub fn price(&self, plan: &Plan, ufs: &[u32]) -> Vec<PlanCost> {
        let shape = PlanWork::new(plan, self.cx, &self.profile);
        let (works, recipes): (Vec<_>, Vec<_>) =
            self.machines.iter().map(|&it| shape.on(it)).unzip();
        let once = self.machines.iter().map(|&it| shape.once(it)).collect_vec();
        let mut best = 0.0;
        let mut costs = Vec::new();
        let fits = |&uf: &u32| uf == ufs[0] || shape.pressure.allows(self.machines[0], uf);
        for uf in ufs.iter().copied().filter(fits) {
            let cost = |(index, work): (usize, &Work)| {
                let spills = shape.pressure.spills(self.machines[index], uf);
                self.whole_run(plan, uf, index, work.time(uf, &spills.usage), once[index])
            };
            let unrolled = works.iter().enumerate().map(cost).collect_vec();
            let speedup = unrolled[weakest(&unrolled)].speedup();
            if costs.is_empty() || speedup * UNROLLING_SLACK >= best {
                costs = unrolled;
            }
            best = speedup.max(best);
        }
        for (cost, recipes) in costs.iter_mut().zip(recipes) {
            cost.recipes = recipes;
        }
        costs
    }

    /// Shares the iterations out between the vector loop and the scalar one.
    fn whole_run(&self, plan: &Plan, uf: u32, index: usize, time: Time, once: f32) -> PlanCost {
        let machine = self.machines[index];
        let scalar = self.scalar[index].total;
        let lanes = Bill::new(machine, plan.vf).lanes();
        let step = lanes * uf as f32;
        let own = self.profile.loops[0];
        let held_back = f32::from(plan.tail == Tail::RequiredEpilogue);
        // Of an unknown count, any remainder is as likely as another.
        let remainder = match own.is_steady || own.trips < step {
            true => (own.trips.round() - held_back) % step,
            false => (step - 1.0) / 2.0,
        };
        let (in_vectors, left) = match plan.tail {
            Tail::Folded if remainder == 0.0 => (own.trips, 0.0),
            Tail::Folded => (own.trips - remainder + step, 0.0),
            _ => (own.trips - remainder - held_back, remainder + held_back),
        };
        let total = |vector: f32, scalar: f32| once + in_vectors / lanes * vector + left * scalar;
        // The vector loop and the tail each have an exit to mispredict, where the scalar loop has one.
        let exit = own.exit_misses * machine.processor.misprediction;
        let start = START * f32::from(machine.processor.is_real());
        let cycles = start + total(time.total, scalar) + exit * (1.0 + f32::from(left > 0.0));
        let calm_scalar = scalar - self.scalar[index].mispredictions;
        let calm_cycles = total(time.total - time.mispredictions, calm_scalar);
        let per_iteration = f64::from(cycles / own.trips);
        PlanCost {
            machine,
            lanes,
            uf,
            per_iteration,
            scalar: f64::from(scalar + (start + exit) / own.trips),
            calm_speedup: f64::from(calm_scalar * own.trips / calm_cycles),
            time,
            overhead: (per_iteration - f64::from(time.total / lanes)).max(0.0),
            recipes: Vec::new(),
        }
    }
}
