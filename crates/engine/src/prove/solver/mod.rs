//! Decides whether a truth can hold, under the assumptions.
//!
//! The solver is told as little as will do. At first each comparison is a free bit, and a product, a division, a call
//! or a cell of memory is a free word. If even so there is no solution, there is none. A solution is computed through,
//! and if it does not stand up, the solver is told what it got wrong and asked again.

mod gates;

use rustc_hash::{FxHashMap, FxHashSet};

use self::gates::{Gates, Word};
use super::terms::{FALSE, Fold, Model, Node, TRUE, Term, Terms, Test, signed};
use crate::ir::BinaryOp;

/// For this many rounds, only one more layer of what is free is filled in.
const LAYERED_ROUNDS: u32 = 3;
/// How often the solver is told what a floating-point operation gives for the values that it has picked.
const MAX_SAMPLES: u32 = 24;
/// How many atoms of a truth are looked at, to find the assumptions that speak of them.
const MAX_ATOMS: usize = 64;

pub enum Answer {
    Never,
    /// With these inputs.
    Holds(Box<Model>),
    /// The budget is spent, or it hangs on a function that the solver does not know.
    Unknown,
}

/// What the scalar code needs of its inputs, to be defined and within the bounds.
#[derive(Default)]
pub struct Assumptions {
    all: Vec<Term>,
    known: FxHashSet<Term>,
    /// By the newest of their atoms.
    by_atom: FxHashMap<Term, Vec<Term>>,
}

impl Assumptions {
    pub fn add(&mut self, terms: &Terms, truth: Term) {
        if truth != TRUE && self.known.insert(truth) {
            self.all.push(truth);
            for atom in terms.atoms(truth, 1) {
                self.by_atom.entry(atom).or_default().push(truth);
            }
        }
    }

    fn about(&self, terms: &Terms, truth: Term) -> Vec<Term> {
        let atoms = terms.atoms(truth, MAX_ATOMS).into_iter();
        atoms
            .filter_map(|atom| self.by_atom.get(&atom))
            .flatten()
            .copied()
            .collect()
    }
}

/// Remembers what it has shown, since most of it is asked again at the next trip count.
#[derive(Default)]
pub struct Solver {
    /// Truths that never hold, each with the assumptions that this rests on.
    refuted: FxHashMap<Term, Vec<Term>>,
}

impl Solver {
    pub fn ask(&mut self, terms: &mut Terms, assumptions: &Assumptions, truth: Term) -> Answer {
        let is_still_so = |used: &Vec<Term>| used.iter().all(|it| assumptions.known.contains(it));
        if truth == FALSE || self.refuted.get(&truth).is_some_and(is_still_so) {
            return Answer::Never;
        }
        let mut used = assumptions.about(terms, truth);
        let narrowed = used.iter().fold(truth, |all, &it| terms.and(all, it));
        let answer = match narrowed {
            FALSE => Answer::Never,
            _ => Query::new(terms).run(truth, assumptions, &mut used),
        };
        if let Answer::Never = answer {
            self.refuted.insert(truth, used);
        }
        answer
    }
}

struct Query<'q, 'a> {
    terms: &'q mut Terms<'a>,
    gates: Gates,
    words: FxHashMap<Term, Word>,
    /// Free, and their operands have no circuits yet.
    unopened: Vec<Term>,
    /// Free, but for giving equal results on equal operands.
    opaque: Vec<Term>,
    inputs: Vec<Term>,
}

impl<'q, 'a> Query<'q, 'a> {
    fn new(terms: &'q mut Terms<'a>) -> Self {
        Self {
            terms,
            gates: Gates::new(),
            words: FxHashMap::default(),
            unopened: Vec::new(),
            opaque: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// `used` has the assumptions to start with, and gets those that turn out to be needed.
    fn run(mut self, truth: Term, assumptions: &Assumptions, used: &mut Vec<Term>) -> Answer {
        self.require(truth);
        used.iter().for_each(|&it| self.require(it));
        let mut samples = 0;
        for round in 0.. {
            self.pay();
            let answer = (self.terms.budget() > 0).then(|| self.gates.solve(self.terms.budget()));
            self.pay();
            match answer.flatten() {
                Some(false) => return Answer::Never,
                Some(true) => {}
                None => {
                    self.terms.spend(u64::MAX);
                    break;
                }
            }
            if !self.unopened.is_empty() {
                self.open(round >= LAYERED_ROUNDS);
                continue;
            }
            let mut model = self.model();
            let is_broken = |it: &Term| self.terms.evaluate(&mut model, *it) == 0;
            let mut broken: Vec<_> = assumptions.all.iter().copied().filter(is_broken).collect();
            if broken.is_empty() && self.terms.evaluate(&mut model, truth) == 1 {
                return Answer::Holds(Box::new(model));
            }
            let operands: Vec<_> = self
                .opaque
                .iter()
                .map(|&it| self.operand_values(it))
                .collect();
            let results: Vec<_> = self
                .opaque
                .iter()
                .map(|it| self.gates.value(&self.words[it]))
                .collect();
            broken.retain(|it| !used.contains(it));
            if self.require_congruence(&operands, &results) {
                continue;
            }
            if !broken.is_empty() {
                broken.iter().for_each(|&it| self.require(it));
                used.extend(broken);
            } else if !self.correct(&operands, &results, &mut samples) {
                break;
            }
        }
        Answer::Unknown
    }

    fn pay(&mut self) {
        self.terms.spend(std::mem::take(&mut self.gates.debt));
    }

    fn require(&mut self, truth: Term) {
        let word = self.word(truth);
        self.gates.require(&word);
    }

    /// Whether a node is left free at first.
    fn is_lazy(node: &Node) -> bool {
        match *node {
            Node::Cell(..) | Node::Test(..) | Node::Apply(..) => true,
            Node::Fold(op, ..) => matches!(op, Fold::Mul | Fold::FloatAdd | Fold::FloatMul),
            Node::Binary(op, ..) => op.is_int_division(),
            _ => false,
        }
    }

    fn word(&mut self, root: Term) -> Word {
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            let node = self.terms.node(term).clone();
            let width = self.terms.width(term);
            if self.words.contains_key(&term) {
                pending.pop();
                continue;
            }
            self.pay();
            let word = if matches!(node, Node::Argument(_) | Node::Frozen(_)) {
                self.inputs.push(term);
                self.gates.fresh(width)
            } else if Self::is_lazy(&node) || self.terms.budget() == 0 {
                self.unopened.push(term);
                self.gates.fresh(width)
            } else {
                let before = pending.len();
                pending.extend(
                    node.operands()
                        .into_iter()
                        .filter(|it| !self.words.contains_key(it)),
                );
                if pending.len() > before {
                    continue;
                }
                self.circuit(&node, width as usize)
            };
            self.words.insert(term, word);
        }
        self.words[&root].clone()
    }

    /// Makes circuits for the operands of what is free, and ties each comparison to them.
    fn open(&mut self, to_the_end: bool) {
        while !self.unopened.is_empty() && self.terms.budget() > 0 {
            for term in std::mem::take(&mut self.unopened) {
                let node = self.terms.node(term).clone();
                for operand in node.operands() {
                    self.word(operand);
                }
                match node {
                    Node::Test(
                        Test::Overflows {
                            op: BinaryOp::Mul, ..
                        },
                        ..,
                    ) => self.opaque.push(term),
                    Node::Test(..) => self.define(term),
                    _ => self.opaque.push(term),
                }
            }
            if !to_the_end {
                break;
            }
        }
    }

    fn define(&mut self, term: Term) {
        self.pay();
        if self.terms.budget() > 0 {
            let node = self.terms.node(term).clone();
            let word = self.circuit(&node, self.terms.width(term) as usize);
            self.gates
                .require_equal_if(self.gates.one, &word, &self.words[&term]);
        }
    }

    /// Its operands have theirs.
    fn circuit(&mut self, node: &Node, width: usize) -> Word {
        let gates = &mut self.gates;
        let operands = node.operands();
        let word = |at: usize| &self.words[&operands[at]][..];
        match *node {
            Node::Constant(value) => gates.constant(value, width),
            Node::Branch(..) | Node::Choice(..) => gates.select(word(0)[0], word(1), word(2)),
            Node::Slice(_, low) => word(0)[low as usize..][..width].to_vec(),
            Node::Concat(..) => [word(1), word(0)].concat(),
            Node::SignExtend(_) => gates.extend(word(0), width, true),
            Node::Binary(op, ..) => gates.binary(op, word(0), word(1)),
            Node::Test(test, ..) => vec![match test {
                Test::Equal => gates.equal(word(0), word(1)),
                Test::Less { is_signed } => gates.less(is_signed, word(0), word(1)),
                Test::FloatLess => gates.compare_floats(word(0), word(1)).0,
                Test::FloatEqual => gates.compare_floats(word(0), word(1)).1,
                Test::Overflows { op, is_signed } => {
                    gates.overflows(op, is_signed, word(0), word(1))
                }
            }],
            Node::Fold(op, constant, ref parts) => {
                let start = gates.constant(constant, width);
                let parts = parts.iter().enumerate();
                parts.fold(start, |total, (at, part)| {
                    fold(gates, op, &total, word(at), part.1)
                })
            }
            Node::Argument(_) | Node::Frozen(_) | Node::Cell(..) | Node::Apply(..) => {
                gates.fresh(width as u32)
            }
        }
    }

    fn model(&self) -> Model {
        let value = |term: &Term| self.gates.value(&self.words[term]);
        let mut model = Model::default();
        model
            .inputs
            .extend(self.inputs.iter().map(|it| (*it, value(it))));
        for term in &self.opaque {
            if let Node::Cell(slot, offset) = self.terms.node(*term) {
                model.cells.insert((*slot, value(offset)), value(term));
            }
        }
        model
    }

    /// In the last solution. If their order does not matter, they are sorted by value.
    fn operand_values(&self, term: Term) -> Vec<(u64, Term)> {
        let node = self.terms.node(term);
        let value = |operand: Term| (self.gates.value(&self.words[&operand]), operand);
        let mut values: Vec<_> = node.operands().into_iter().map(value).collect();
        let is_commutative = match *node {
            Node::Apply(function, _) => self.terms.function(function).is_commutative(),
            Node::Fold(..) | Node::Test(..) => true,
            _ => false,
        };
        if is_commutative {
            values.sort();
        }
        values
    }

    /// A node without its operands, and their widths.
    fn shape(&self, term: Term) -> (Node, u32, Vec<u32>) {
        let node = self.terms.node(term);
        let bare = match *node {
            Node::Cell(slot, _) => Node::Cell(slot, FALSE),
            Node::Apply(function, _) => Node::Apply(function, [].into()),
            Node::Fold(op, constant, _) => Node::Fold(op, constant, [].into()),
            Node::Binary(op, ..) => Node::Binary(op, FALSE, FALSE),
            Node::Test(test, ..) => Node::Test(test, FALSE, FALSE),
            _ => node.clone(),
        };
        let widths = node.operands().into_iter().map(|it| self.terms.width(it));
        (bare, self.terms.width(term), widths.collect())
    }

    /// Whether the solution gave some function two results for the same operands, which is now ruled out.
    fn require_congruence(&mut self, operands: &[Vec<(u64, Term)>], results: &[u64]) -> bool {
        let mut firsts = FxHashMap::default();
        let mut has_added = false;
        self.terms.spend(4 * operands.len() as u64);
        for (at, own) in operands.iter().enumerate() {
            let values: Vec<_> = own.iter().map(|it| it.0).collect();
            let first = *firsts
                .entry((self.shape(self.opaque[at]), values))
                .or_insert(at);
            if results[first] != results[at] {
                let pairs = own.iter().zip(&operands[first]);
                let are_equal = pairs.fold(self.gates.one, |all, (a, b)| {
                    let is_equal = self.gates.equal(&self.words[&a.1], &self.words[&b.1]);
                    self.gates.and(all, is_equal)
                });
                let [a, b] = [first, at].map(|it| &self.words[&self.opaque[it]]);
                self.gates.require_equal_if(are_equal, a, b);
                has_added = true;
            }
        }
        has_added
    }

    /// Whether the solution had a wrong result that the solver can be told of: for integers by a circuit, and for what
    /// the interpreter computes by the right result for these operands.
    fn correct(
        &mut self,
        operands: &[Vec<(u64, Term)>],
        results: &[u64],
        samples: &mut u32,
    ) -> bool {
        let mut has_added = false;
        *samples += 1;
        for (at, term) in self.opaque.clone().into_iter().enumerate() {
            let node = self.terms.node(term).clone();
            let width = self.terms.width(term);
            let values: Vec<_> = operands[at].iter().map(|it| it.0).collect();
            let right = self.terms.compute(&node, width, &values);
            match node {
                _ if right == results[at] => continue,
                Node::Fold(Fold::Mul, ..) | Node::Binary(..) | Node::Test(..) => self.define(term),
                Node::Apply(function, _)
                    if self.terms.function(function).is_known && *samples <= MAX_SAMPLES =>
                {
                    let is_sample =
                        operands[at]
                            .iter()
                            .fold(self.gates.one, |all, (value, operand)| {
                                let word = &self.words[operand];
                                let is_equal = self
                                    .gates
                                    .equal(word, &self.gates.constant(*value, word.len()));
                                self.gates.and(all, is_equal)
                            });
                    let right = self.gates.constant(right, width as usize);
                    self.gates
                        .require_equal_if(is_sample, &self.words[&term], &right);
                }
                _ => continue,
            }
            has_added = true;
        }
        has_added
    }
}

fn fold(gates: &mut Gates, op: Fold, total: &Word, part: &[batsat::Lit], factor: u64) -> Word {
    match op {
        Fold::Add => {
            let factor = signed(factor, part.len() as u32);
            let scaled = gates.multiply(part, &gates.constant(factor.unsigned_abs(), part.len()));
            if factor < 0 {
                gates.subtract(total, &scaled)
            } else {
                gates.add(total, &scaled)
            }
        }
        Fold::Mul => gates.multiply(part, total),
        Fold::And => gates.each(total, part, Gates::and),
        Fold::Or => gates.each(total, part, Gates::or),
        Fold::Xor => gates.each(total, part, Gates::xor),
        Fold::Min { is_signed } => {
            let is_less = gates.less(is_signed, part, total);
            gates.select(is_less, part, total)
        }
        Fold::Max { is_signed } => {
            let is_less = gates.less(is_signed, part, total);
            gates.select(is_less, total, part)
        }
        Fold::FloatAdd | Fold::FloatMul => gates.fresh(part.len() as u32),
    }
}
