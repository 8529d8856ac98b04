//! Formulas over the inputs: words of up to 64 bits, and truths.
//!
//! Equal formulas are one [`Term`], and each constructor simplifies. The aim is that a masked lane and the scalar
//! iteration that it stands for come out as the same term, so that the solver has little left to do.
//!
//! [`truth`] keeps truths as decision diagrams. [`fold`] sorts the parts of sums and their kin, [`choice`] simplifies a
//! value under its mask, and [`words`] has the other operations. [`meaning`] says what each node computes.

mod choice;
mod fold;
mod meaning;
mod truth;
mod words;

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub use self::meaning::{Model, Part, Signature};
use crate::interp::Machine;
use crate::ir::BinaryOp;

/// How deep simplifications may nest. Past it, terms are made as they are asked for.
const MAX_DEPTH: u32 = 40;

/// Its operands are older than it is, and so have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

pub const FALSE: Term = Term(0);
pub const TRUE: Term = Term(1);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(u64),
    Argument(u32),
    /// What a `freeze` makes of poison.
    Frozen(u32),
    /// What the object in this slot holds at an offset when the function starts.
    Cell(u64, Term),
    /// An atom, and the truths if it holds and if it does not. Every truth that is no constant is one of these.
    Branch(Term, Term, Term),
    /// A truth, and the values if it holds and if it does not.
    Choice(Term, Term, Term),
    /// A constant and parts, in no order. The parts of a sum have factors, and the others have 1.
    Fold(Fold, u64, Rc<[(Term, u64)]>),
    /// The bits from this one up.
    Slice(Term, u32),
    /// The high bits and the low bits.
    Concat(Term, Term),
    SignExtend(Term),
    /// A shift or a division.
    Binary(BinaryOp, Term, Term),
    Test(Test, Term, Term),
    /// A function of which only the interpreter knows more than that it is one.
    Apply(u32, Rc<[Term]>),
}

/// An operation whose order does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Add,
    Mul,
    And,
    Or,
    Xor,
    Min {
        is_signed: bool,
    },
    Max {
        is_signed: bool,
    },
    /// Only where the flags allow any order.
    FloatAdd,
    FloatMul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equal,
    Less {
        is_signed: bool,
    },
    /// Of `float` or `double`. Both are false for a NaN.
    FloatEqual,
    FloatLess,
    Overflows {
        op: BinaryOp,
        is_signed: bool,
    },
}

/// What is known of a term without a look at its operands.
#[derive(Clone, Copy)]
struct Traits {
    /// No value of it is greater, without sign.
    most: u64,
    /// Knowing a truth might simplify it.
    has_choice: bool,
    /// It is made of constants and of choices between them.
    has_few_values: bool,
    /// Of a truth: whether it holds where no atom does.
    holds_by_default: bool,
}

/// Each value that a term can have, with the truth under which it has it.
pub type Cases = Rc<[(u64, Term)]>;

pub struct Terms<'a> {
    nodes: IndexSet<(Node, u32), FxBuildHasher>,
    traits: Vec<Traits>,
    functions: IndexSet<Signature, FxBuildHasher>,
    /// Computes the functions on constants.
    machine: Machine<'a>,
    branches: FxHashMap<[Term; 3], Term>,
    selects: FxHashMap<[Term; 3], Term>,
    tests: FxHashMap<(Test, Term, Term), Term>,
    assumed: FxHashMap<[Term; 2], Term>,
    slices: FxHashMap<(Term, u32, u32), Term>,
    cases: FxHashMap<Term, Option<Cases>>,
    depth: u32,
    /// What is left for the whole proof, in steps that each take about as long as a look-up in a table.
    budget: u64,
}

pub fn all_ones(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

pub fn signed(value: u64, width: u32) -> i64 {
    ((value << (64 - width)) as i64) >> (64 - width)
}

impl Node {
    pub fn operands(&self) -> SmallVec<[Term; 3]> {
        match *self {
            Self::Constant(_) | Self::Argument(_) | Self::Frozen(_) => SmallVec::new(),
            Self::Cell(_, a) | Self::Slice(a, _) | Self::SignExtend(a) => [a].into_iter().collect(),
            Self::Concat(a, b) | Self::Binary(_, a, b) | Self::Test(_, a, b) => {
                [a, b].into_iter().collect()
            }
            Self::Branch(a, b, c) | Self::Choice(a, b, c) => [a, b, c].into(),
            Self::Fold(_, _, ref parts) => parts.iter().map(|part| part.0).collect(),
            Self::Apply(_, ref arguments) => arguments.iter().copied().collect(),
        }
    }
}

impl<'a> Terms<'a> {
    pub fn new(machine: Machine<'a>, budget: u64) -> Self {
        let mut terms = Self {
            nodes: IndexSet::default(),
            traits: Vec::new(),
            functions: IndexSet::default(),
            machine,
            branches: FxHashMap::default(),
            selects: FxHashMap::default(),
            tests: FxHashMap::default(),
            assumed: FxHashMap::default(),
            slices: FxHashMap::default(),
            cases: FxHashMap::default(),
            depth: 0,
            budget,
        };
        terms.constant(0, 1);
        terms.constant(1, 1);
        terms
    }

    pub fn spend(&mut self, steps: u64) {
        self.budget = self.budget.saturating_sub(steps);
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    pub fn node(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize].0
    }

    pub fn width(&self, term: Term) -> u32 {
        self.nodes[term.0 as usize].1
    }

    fn traits(&self, term: Term) -> Traits {
        self.traits[term.0 as usize]
    }

    pub fn value(&self, term: Term) -> Option<u64> {
        match self.node(term) {
            Node::Constant(value) => Some(*value),
            _ => None,
        }
    }

    pub fn constant(&mut self, value: u64, width: u32) -> Term {
        self.intern(Node::Constant(value & all_ones(width)), width)
    }

    /// A constant as wide as another term.
    pub fn like(&mut self, term: Term, value: u64) -> Term {
        self.constant(value, self.width(term))
    }

    /// The node as it is, unless its operands are constants.
    pub fn make(&mut self, node: Node, width: u32) -> Term {
        let is_input = matches!(node, Node::Argument(_) | Node::Frozen(_) | Node::Cell(..));
        let is_unknown =
            matches!(node, Node::Apply(function, _) if !self.function(function).is_known);
        if !is_input
            && !is_unknown
            && let Some(values) = self.values(&node.operands())
        {
            let value = self.compute(&node, width, &values);
            return self.constant(value, width);
        }
        let term = self.intern(node, width);
        if width == 1 {
            self.branch(term, TRUE, FALSE)
        } else {
            term
        }
    }

    fn values(&self, terms: &[Term]) -> Option<SmallVec<[u64; 3]>> {
        terms.iter().map(|&term| self.value(term)).collect()
    }

    fn intern(&mut self, node: Node, width: u32) -> Term {
        self.spend(1);
        let (index, is_new) = self.nodes.insert_full((node, width));
        if is_new {
            let traits = self.traits_of(&self.nodes[index].0, width);
            self.traits.push(traits);
            self.spend(3);
        }
        Term(index as u32)
    }

    fn traits_of(&self, node: &Node, width: u32) -> Traits {
        let operands = node.operands();
        let most = |term: Term| self.traits(term).most;
        let is_bit = |term: &Term| self.width(*term) == 1 && self.value(*term).is_none();
        let has_choice = operands.iter().any(|&it| self.traits(it).has_choice)
            || (!matches!(node, Node::Branch(..)) && operands.iter().any(is_bit));
        let has_few_values = match node {
            Node::Constant(_) | Node::Branch(..) => true,
            Node::Argument(_) | Node::Frozen(_) | Node::Cell(..) | Node::Apply(..) => false,
            _ => operands.iter().all(|&it| self.traits(it).has_few_values),
        };
        let most = match *node {
            Node::Constant(value) => value,
            Node::Choice(_, on, off) => most(on).max(most(off)),
            Node::Concat(high, low) => most(high) << self.width(low) | most(low),
            Node::Slice(whole, low) => most(whole) >> low,
            Node::Fold(Fold::Add, constant, ref parts) => self.greatest_sum(constant, parts),
            Node::Fold(Fold::And, constant, _) => constant,
            _ => u64::MAX,
        };
        let holds_by_default = match *node {
            Node::Constant(value) => value != 0,
            Node::Branch(_, _, off) => self.traits(off).holds_by_default,
            _ => false,
        };
        Traits {
            most: most.min(all_ones(width)),
            has_choice,
            has_few_values,
            holds_by_default,
        }
    }

    /// As if it could not wrap.
    fn greatest_sum(&self, constant: u64, parts: &[(Term, u64)]) -> u64 {
        parts.iter().fold(constant, |sum, &(part, factor)| {
            sum.saturating_add(self.traits(part).most.saturating_mul(factor))
        })
    }

    /// Runs a simplification, unless too many are under way.
    fn deeper(&mut self, simplify: impl FnOnce(&mut Self) -> Option<Term>) -> Option<Term> {
        if self.depth >= MAX_DEPTH || self.budget == 0 {
            return None;
        }
        self.depth += 1;
        let result = simplify(self);
        self.depth -= 1;
        result
    }

    /// The terms that these are made of, and they themselves, each after its operands.
    pub fn cone(&mut self, roots: &[Term], is_known: impl Fn(Term) -> bool) -> Vec<Term> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = roots.to_vec();
        while let Some(term) = pending.pop() {
            if !is_known(term) && seen.insert(term) {
                pending.extend(self.node(term).operands());
            }
        }
        let mut cone = Vec::from_iter(seen);
        cone.sort_unstable();
        self.spend(2 * cone.len() as u64);
        cone
    }
}
