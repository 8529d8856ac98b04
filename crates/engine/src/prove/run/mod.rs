//! Runs IR and plans on all data at once.
//!
//! Both sides of a branch are run, each under the truth that leads there, which is called the guard, and the values
//! are merged where the sides meet. So a loop with an `if` takes one run and not one for each path. It follows the
//! interpreter rule for rule, and what it has no rule for stops the proof.

mod access;
mod calls;
mod flow;
mod memory;
mod numbers;
mod plan;
mod value;
mod vectors;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::memory::{Access, Arrays, Contents, Spot};
pub use self::value::{Data, Lane};
use super::solver::{Answer, Assumptions, Solver};
use super::terms::{FALSE, Model, TRUE, Term, Terms};
use crate::interp::{Machine, Variants};
use crate::ir::{BlockId, Flags, Function};
use crate::vplan::Plan;

/// Why a run ends early.
pub enum Stop {
    /// The prover has no rule for this.
    Unknown(String),
    OutOfBudget,
    /// The scalar code is undefined on all data.
    Undefined,
    /// The scalar loop goes past the bound on its trip count.
    TooLong,
    /// The object in this slot is accessed in smaller pieces than it is kept in.
    NeedsSmallerCells(u64),
    /// These inputs seem to show a difference.
    Suspect(Box<Model>),
}

pub type Outcome<T> = Result<T, Stop>;

pub fn unknown<T>(what: impl std::fmt::Display) -> Outcome<T> {
    Err(Stop::Unknown(what.to_string()))
}

/// How far loops are followed.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The header of the scalar loop that is studied.
    pub header: BlockId,
    /// A run in which that loop does more iterations is left out.
    pub trips: u32,
    /// The most iterations of it after which the data decide whether it goes on.
    pub undecided_trips: u32,
    /// The same for every other loop.
    pub rounds: u32,
}

/// What the runs took for granted, or had to cut short.
#[derive(Default)]
pub struct Notes {
    pub has_cut_trips: bool,
    pub has_cut_rounds: bool,
    pub uses_floats: bool,
    pub reorders_floats: bool,
    pub looks_at_addresses: bool,
    pub has_computed_addresses: bool,
    pub freezes: bool,
    pub has_run_vector_loop: bool,
    /// Functions without a body.
    pub callees: BTreeSet<String>,
}

/// What the two runs of one case share.
pub struct Shared<'s, 'a> {
    pub terms: &'s mut Terms<'a>,
    pub solver: &'s mut Solver,
    pub notes: &'s mut Notes,
    pub arrays: Arrays<'s>,
    pub assumptions: Assumptions,
    pub bounds: Bounds,
    /// The fast-math flags of all the scalar function's operations together.
    pub float_flags: Flags,
    /// Those that all its additions and multiplications have.
    pub common_float_flags: Flags,
    /// The most iterations that the scalar loop did.
    pub trips: u32,
}

pub struct Run<'r, 's, 'a> {
    pub shared: &'r mut Shared<'s, 'a>,
    /// Knows the constants, the sizes of types and the objects.
    pub machine: Machine<'r>,
    /// Its undefined behaviour is assumed away. That of the other code must be shown not to happen.
    pub is_reference: bool,
    /// Where what is being run is reached.
    pub guard: Term,
    /// By slot.
    pub contents: FxHashMap<u64, Contents>,
    /// All but those to the stack.
    pub stores: Vec<Access>,
    pub loads: Vec<Access>,
    /// What runs after the preheader, in the place of the scalar loop.
    pub plan: Option<(&'r Plan, BlockId)>,
    pub vector_header: Option<BlockId>,
    /// By their names.
    pub variants: Variants,
    /// What has been shown not to happen.
    shown: FxHashSet<Term>,
    frozen: u32,
    depth: u32,
}

impl<'r, 's, 'a> Run<'r, 's, 'a> {
    pub fn new(shared: &'r mut Shared<'s, 'a>, machine: Machine<'r>, is_reference: bool) -> Self {
        Self {
            shared,
            machine,
            is_reference,
            guard: TRUE,
            contents: FxHashMap::default(),
            stores: Vec::new(),
            loads: Vec::new(),
            plan: None,
            vector_header: None,
            variants: FxHashMap::default(),
            shown: FxHashSet::default(),
            frozen: 0,
            depth: 0,
        }
    }

    /// Gives what it returns.
    pub fn run(&mut self, function: &Function, arguments: &[Data]) -> Outcome<Option<Data>> {
        self.call_function(function, arguments.to_vec())
    }

    pub fn terms(&mut self) -> &mut Terms<'a> {
        self.shared.terms
    }

    pub fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.terms().spend(steps);
        if self.terms().budget() == 0 {
            Err(Stop::OutOfBudget)
        } else {
            Ok(())
        }
    }

    /// Runs `work` where `truth` holds. It gives `None` if that is nowhere.
    pub fn only_if<T>(
        &mut self,
        truth: Term,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let outer = self.guard;
        self.guard = self.terms().both(outer, truth);
        let result = (self.guard != FALSE).then(|| work(self)).transpose();
        self.guard = outer;
        result
    }

    /// The code is undefined where `truth` holds.
    pub fn undefined_if(&mut self, truth: Term) -> Outcome<()> {
        let guard = self.guard;
        let happens = self.terms().both(guard, truth);
        if self.is_reference {
            self.assume_not(happens)
        } else {
            self.show_not(happens)
        }
    }

    pub fn assume_not(&mut self, truth: Term) -> Outcome<()> {
        let Shared {
            terms, assumptions, ..
        } = self.shared;
        let opposite = terms.not(truth);
        assumptions.add(terms, opposite);
        if opposite == FALSE {
            Err(Stop::Undefined)
        } else {
            Ok(())
        }
    }

    pub fn show_not(&mut self, truth: Term) -> Outcome<()> {
        if truth == FALSE || !self.shown.insert(truth) {
            return Ok(());
        }
        match self.ask(truth) {
            Answer::Never => Ok(()),
            Answer::Holds(model) => Err(Stop::Suspect(model)),
            Answer::Unknown => {
                self.spend(0)?;
                unknown("what floating-point arithmetic or a call gives")
            }
        }
    }

    pub fn ask(&mut self, truth: Term) -> Answer {
        let Shared {
            terms,
            solver,
            assumptions,
            ..
        } = self.shared;
        solver.ask(terms, assumptions, truth)
    }
}
