//! A small scalar evolution.
//!
//! Each integer or pointer is a polynomial, modulo its width, over *atoms*: values that are not looked into, the
//! number of the iteration, and the few operations that are not polynomial. The address of `a[2*i + 1]` is
//! `%a + 8 × iteration + 4`, which LLVM writes `{%a + 4,+,8}`.
//!
//! An atom stands for a plain integer. So truncation only narrows the coefficients, and extension is the one hard
//! question: which integer do these bits stand for? `exact.rs` answers it from flags, `bounds.rs` from ranges and
//! guards, and `premise.rs` leaves it to a test before the loop.

mod algebra;
mod bounds;
mod evaluate;
mod exact;
mod expand;
mod guards;
mod interval;
mod poly;
mod premise;
mod trust;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(super) use self::algebra::Extremum;
pub(super) use self::expand::{either, is_constant};
pub(super) use self::interval::Interval;
pub(super) use self::poly::{AtomId, Poly};
pub(super) use self::premise::{Claim, Premise};
pub(super) use self::trust::Trust;
use super::body::Body;
use crate::ir::{BlockId, InstId, IntPredicate, Type, Value};

/// How far a chain of operands is followed. It keeps the stack small.
const MAX_DEPTH: u32 = 64;
/// How many atoms, nested ones too, the polynomial of one value may have.
const MAX_WEIGHT: u32 = 48;

/// How bits are read as an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    pub fn of(predicate: IntPredicate) -> Self {
        if predicate.is_signed() {
            Self::Signed
        } else {
            Self::Unsigned
        }
    }

    pub fn least(self, bits: u32) -> i128 {
        if self == Self::Signed {
            -1 << (bits - 1)
        } else {
            0
        }
    }

    /// For 128 unsigned bits, only the bits of the result are right.
    pub fn greatest(self, bits: u32) -> i128 {
        if self == Self::Signed {
            !self.least(bits)
        } else {
            (u128::MAX >> (128 - bits)) as i128
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Atom {
    /// Read as signed, like the last two.
    Value(Value),
    /// How often the backedge to this header has been taken.
    Iteration(BlockId),
    /// The integer that a polynomial's bits stand for.
    Extended(Sign, Poly),
    /// Unsigned division. A divisor of zero counts as one.
    Quotient(Poly, Poly),
    Extremum(Extremum, Poly, Poly),
}

bitflags::bitflags! {
    /// What something changes with.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Varies: u8 {
        const ITERATION = 1;
        const INNER_ITERATION = 2;
        /// Something that the loop computes in a way that is not modelled, such as a load.
        const UNKNOWN = 4;
    }
}

struct AtomData {
    atom: Atom,
    varies: Varies,
    weight: u32,
    bounds: Interval,
}

/// `start + iteration × step`, where both are invariant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Affine {
    pub start: Poly,
    pub step: Poly,
}

pub(super) struct Scev<'a> {
    pub body: &'a Body<'a>,
    trust: &'a Trust,
    atoms: Vec<AtomData>,
    atom_ids: FxHashMap<Atom, AtomId>,
    values: FxHashMap<Value, Poly>,
    by_flags: FxHashMap<(InstId, Sign), Option<Poly>>,
    depth: u32,
    /// The step of each header phi that is known to be an induction.
    steps: FxHashMap<InstId, Poly>,
    /// The value of each header phi that is one iteration behind something that is no induction.
    trailing: FxHashMap<InstId, Poly>,
    /// Values that are taken to be 1.
    units: &'a [Value],
    /// Exact polynomials that the loop's guards show not to be negative.
    facts: Vec<Poly>,
    /// The exact last value of each iteration atom whose loop has been counted.
    last_iterations: Vec<(AtomId, Poly)>,
    /// Values from before the loop that need not be computed again.
    available: FxHashMap<Poly, Value>,
    /// Whether an atom's value may be poison, where that has been looked at.
    may_be_poison: FxHashMap<AtomId, bool>,
}

impl<'a> Scev<'a> {
    pub fn new(body: &'a Body<'a>, trust: &'a Trust, units: &'a [Value]) -> Self {
        let size = body.insts().count();
        let mut scev = Self {
            body,
            trust,
            atoms: Vec::with_capacity(size / 2),
            atom_ids: FxHashMap::with_capacity_and_hasher(size / 2, FxBuildHasher),
            values: FxHashMap::with_capacity_and_hasher(size, FxBuildHasher),
            by_flags: FxHashMap::default(),
            depth: 0,
            steps: FxHashMap::default(),
            trailing: FxHashMap::default(),
            units,
            facts: Vec::new(),
            last_iterations: Vec::new(),
            available: FxHashMap::default(),
            may_be_poison: FxHashMap::default(),
        };
        scev.learn_guards(body.shape.preheader);
        scev
    }

    /// Makes the next questions profit from what has been learnt. The old answers stay true.
    pub fn forget_answers(&mut self) {
        self.values.clear();
        self.by_flags.clear();
    }

    pub fn set_step(&mut self, phi: InstId, step: Poly) {
        self.steps.insert(phi, step);
    }

    pub fn set_trailing(&mut self, phi: InstId, value: Poly) {
        self.trailing.insert(phi, value);
    }

    pub fn step_of(&self, phi: InstId) -> Option<&Poly> {
        self.steps.get(&phi)
    }

    /// The width in which values of a type are modelled. A pointer is its address.
    pub fn width(&self, ty: &Type) -> Option<u32> {
        match *ty {
            Type::Int(bits) => Some(bits),
            Type::Ptr(space) => Some(self.body.module.layout.index_bits(space)),
            _ => None,
        }
        .filter(|bits| (1..=Poly::EXACT).contains(bits))
    }

    pub fn atom(&self, id: AtomId) -> &Atom {
        &self.data(id).atom
    }

    fn data(&self, id: AtomId) -> &AtomData {
        &self.atoms[id.0 as usize - 1]
    }

    fn intern(&mut self, atom: Atom) -> AtomId {
        if let Some(&id) = self.atom_ids.get(&atom) {
            return id;
        }
        let (varies, weight) = match &atom {
            Atom::Value(value) if self.trust.is_invariant(self.body, value) => (Varies::empty(), 1),
            Atom::Value(_) => (Varies::UNKNOWN, 1),
            Atom::Iteration(header) if *header == self.body.shape.header => (Varies::ITERATION, 1),
            Atom::Iteration(_) => (Varies::INNER_ITERATION, 1),
            Atom::Extended(_, inner) => (self.varies(inner), 1 + self.weight(inner)),
            Atom::Quotient(a, b) | Atom::Extremum(_, a, b) => (
                self.varies(a) | self.varies(b),
                1 + self.weight(a) + self.weight(b),
            ),
        };
        let bounds = self.first_bounds(&atom);
        self.atoms.push(AtomData {
            atom: atom.clone(),
            varies,
            weight,
            bounds,
        });
        let id = AtomId(self.atoms.len() as u32);
        self.atom_ids.insert(atom, id);
        id
    }

    pub fn iteration(&mut self, header: BlockId) -> AtomId {
        self.intern(Atom::Iteration(header))
    }

    pub fn atom_varies(&self, atom: AtomId) -> Varies {
        self.data(atom).varies
    }

    pub fn varies(&self, poly: &Poly) -> Varies {
        poly.atoms().map(|atom| self.atom_varies(atom)).collect()
    }

    pub fn is_invariant(&self, poly: &Poly) -> bool {
        self.varies(poly).is_empty()
    }

    fn weight(&self, poly: &Poly) -> u32 {
        poly.atoms().map(|atom| self.data(atom).weight).sum()
    }

    /// `poly` as a recurrence of the loop with this header. An invariant has step zero.
    pub fn affine(&mut self, poly: &Poly, header: BlockId) -> Option<Affine> {
        let (start, step) = poly.split(self.iteration(header));
        (self.is_invariant(&start) && self.is_invariant(&step)).then_some(Affine { start, step })
    }

    /// The values that `poly` is made of, however deep.
    pub fn leaves(&self, poly: &Poly) -> Vec<(AtomId, Value)> {
        let mut leaves = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending: Vec<AtomId> = poly.atoms().collect();
        while let Some(id) = pending.pop() {
            match self.atom(id) {
                _ if !seen.insert(id) => {}
                Atom::Value(value) => leaves.push((id, value.clone())),
                Atom::Iteration(_) => {}
                Atom::Extended(_, inner) => pending.extend(inner.atoms()),
                Atom::Quotient(a, b) | Atom::Extremum(_, a, b) => {
                    pending.extend(a.atoms().chain(b.atoms()))
                }
            }
        }
        leaves
    }

    /// Whether `poly` can be computed as an integer: some pointers have no stable address.
    pub fn is_computable(&self, poly: &Poly) -> bool {
        self.leaves(poly)
            .iter()
            .all(|(_, leaf)| self.body.is_plain_number(self.body.function.type_of(leaf)))
    }
}
