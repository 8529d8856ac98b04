//! Circuits, as clauses for the SAT solver. Words have their lowest bit first.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use crate::ir::BinaryOp;

pub type Word = Vec<Lit>;

/// What a gate costs of the budget.
const STEPS_PER_GATE: u64 = 6;

/// Stops the solver after a number of conflicts, so that the same question always gets the same answer.
struct Patience(u64);

impl Callbacks for Patience {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.0 = self.0.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

pub struct Gates {
    solver: Solver<Patience>,
    pub one: Lit,
    /// By condition and arms.
    known: FxHashMap<[Lit; 3], Lit>,
    /// Steps of the budget that have not been paid yet.
    pub debt: u64,
}

impl Gates {
    pub fn new() -> Self {
        let mut solver = Solver::new(SolverOpts::default(), Patience(0));
        let one = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![one]);
        Self {
            solver,
            one,
            known: FxHashMap::default(),
            debt: 50,
        }
    }

    /// Whether the clauses can all hold. `None` if that takes more than `steps` to find out.
    pub fn solve(&mut self, steps: u64) -> Option<bool> {
        let per_conflict = 30 + u64::from(self.solver.num_vars()) / 20;
        self.solver.cb_mut().0 = steps / per_conflict;
        let work = |it: &Solver<_>| it.num_propagations() + 30 * it.num_conflicts();
        let before = work(&self.solver);
        let answer = self.solver.solve_limited(&[]);
        self.debt += 20 + work(&self.solver) - before;
        (answer != lbool::UNDEF).then(|| answer == lbool::TRUE)
    }

    /// In the last solution.
    pub fn value(&self, word: &[Lit]) -> u64 {
        let bit = |&bit: &Lit| u64::from(self.solver.value_lit(bit) == lbool::TRUE);
        word.iter().rev().fold(0, |value, it| value << 1 | bit(it))
    }

    pub fn require(&mut self, any: &[Lit]) {
        self.solver.add_clause_reuse(&mut any.to_vec());
    }

    pub fn require_equal_if(&mut self, condition: Lit, a: &[Lit], b: &[Lit]) {
        for (&a, &b) in a.iter().zip(b) {
            self.debt += 2;
            self.require(&[!condition, !a, b]);
            self.require(&[!condition, a, !b]);
        }
    }

    pub fn fresh(&mut self, width: u32) -> Word {
        self.debt += u64::from(width);
        let bit = |_| Lit::new(self.solver.new_var_default(), true);
        (0..width).map(bit).collect()
    }

    pub fn constant(&self, value: u64, width: usize) -> Word {
        let bit = |at| {
            if value >> at & 1 == 1 {
                self.one
            } else {
                !self.one
            }
        };
        (0..width).map(bit).collect()
    }

    /// Every gate is one of these.
    pub fn choose(&mut self, condition: Lit, on: Lit, off: Lit) -> Lit {
        let one = self.one;
        if !condition.sign() {
            return self.choose(!condition, off, on);
        }
        let given = |arm: Lit, value: Lit| match arm {
            _ if arm == condition => value,
            _ if arm == !condition => !value,
            _ => arm,
        };
        let [on, off] = [given(on, one), given(off, !one)];
        if condition == one || on == off {
            return on;
        }
        if !on.sign() {
            return !self.choose(condition, !on, !off);
        }
        if on == one && off == !one {
            return condition;
        }
        if let Some(&known) = self.known.get(&[condition, on, off]) {
            return known;
        }
        let result = Lit::new(self.solver.new_var_default(), true);
        self.debt += STEPS_PER_GATE;
        for (on, off, result) in [(on, off, result), (!on, !off, !result)] {
            // If one arm is sure to hold, the other is enough whatever the condition is.
            for (side, arm, other) in [(condition, on, off), (!condition, off, on)] {
                match other == one {
                    true => self.require(&[!arm, result]),
                    false => self.require(&[!side, !arm, result]),
                }
            }
        }
        self.known.insert([condition, on, off], result);
        result
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        self.choose(a.min(b), a.max(b), !self.one)
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.choose(a.min(b), !a.max(b), a.max(b))
    }

    pub fn any(&mut self, bits: &[Lit]) -> Lit {
        bits.iter().fold(!self.one, |any, &bit| self.or(any, bit))
    }

    pub fn each(&mut self, a: &[Lit], b: &[Lit], gate: fn(&mut Self, Lit, Lit) -> Lit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    pub fn select(&mut self, condition: Lit, on: &[Lit], off: &[Lit]) -> Word {
        let bit = |(&on, &off)| self.choose(condition, on, off);
        on.iter().zip(off).map(bit).collect()
    }

    pub fn equal(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let differences = self.each(a, b, Self::xor);
        !self.any(&differences)
    }

    pub fn less(&mut self, is_signed: bool, a: &[Lit], b: &[Lit]) -> Lit {
        (0..a.len()).fold(!self.one, |is_less, at| {
            let differs = self.xor(a[at], b[at]);
            let is_sign = is_signed && at == a.len() - 1;
            self.choose(differs, if is_sign { a[at] } else { b[at] }, is_less)
        })
    }

    pub fn extend(&self, word: &[Lit], width: usize, keeps_sign: bool) -> Word {
        let fill = if keeps_sign {
            word[word.len() - 1]
        } else {
            !self.one
        };
        (0..width)
            .map(|at| word.get(at).copied().unwrap_or(fill))
            .collect()
    }

    fn add_with(&mut self, a: &[Lit], b: &[Lit], mut carry: Lit) -> Word {
        let bit = |(&a, &b): (&Lit, &Lit)| {
            let differs = self.xor(a, b);
            let sum = self.xor(differs, carry);
            carry = self.choose(differs, carry, a);
            sum
        };
        a.iter().zip(b).map(bit).collect()
    }

    pub fn add(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        self.add_with(a, b, !self.one)
    }

    pub fn subtract(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let inverted: Word = b.iter().map(|&bit| !bit).collect();
        self.add_with(a, &inverted, self.one)
    }

    pub fn multiply(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let zero = vec![!self.one; a.len()];
        b.iter().enumerate().fold(zero.clone(), |sum, (at, &bit)| {
            if bit == zero[0] {
                return sum;
            }
            let shifted = [&zero[..at], &a[..a.len() - at]].concat();
            let row = self.select(bit, &shifted, &zero);
            self.add(&sum, &row)
        })
    }

    fn negate_if(&mut self, condition: Lit, word: &[Lit]) -> Word {
        let negated = self.subtract(&vec![!self.one; word.len()], word);
        self.select(condition, &negated, word)
    }

    /// The quotient and the remainder, without sign.
    fn divide(&mut self, a: &[Lit], b: &[Lit]) -> (Word, Word) {
        let width = a.len();
        let divisor = self.extend(b, width + 1, false);
        let mut quotient = vec![self.one; width];
        let mut rest = vec![!self.one; width];
        for at in (0..width).rev() {
            rest.insert(0, a[at]);
            quotient[at] = !self.less(false, &rest, &divisor);
            let reduced = self.subtract(&rest, &divisor);
            rest = self.select(quotient[at], &reduced[..width], &rest[..width]);
        }
        (quotient, rest)
    }

    fn shift(&mut self, op: BinaryOp, word: &[Lit], by: &[Lit]) -> Word {
        let width = word.len();
        let fill = if op == BinaryOp::AShr {
            word[width - 1]
        } else {
            !self.one
        };
        by.iter()
            .enumerate()
            .fold(word.to_vec(), |word, (at, &bit)| {
                let distance = 1 << at.min(7);
                let source = |to: usize| match op {
                    BinaryOp::Shl => to.checked_sub(distance),
                    _ => Some(to + distance).filter(|&from| from < width),
                };
                let moved: Word = (0..width)
                    .map(|to| source(to).map_or(fill, |from| word[from]))
                    .collect();
                self.select(bit, &moved, &word)
            })
    }

    /// A shift or a division.
    pub fn binary(&mut self, op: BinaryOp, a: &[Lit], b: &[Lit]) -> Word {
        let [sign_a, sign_b] = [a, b].map(|word| word[word.len() - 1]);
        match op {
            BinaryOp::UDiv => self.divide(a, b).0,
            BinaryOp::URem => self.divide(a, b).1,
            BinaryOp::SDiv | BinaryOp::SRem => {
                let [a, b] = [(sign_a, a), (sign_b, b)].map(|(sign, it)| self.negate_if(sign, it));
                let (quotient, rest) = self.divide(&a, &b);
                if op == BinaryOp::SRem {
                    return self.negate_if(sign_a, &rest);
                }
                let is_negative = self.xor(sign_a, sign_b);
                self.negate_if(is_negative, &quotient)
            }
            _ => self.shift(op, a, b),
        }
    }

    pub fn overflows(&mut self, op: BinaryOp, is_signed: bool, a: &[Lit], b: &[Lit]) -> Lit {
        let width = a.len();
        let wide = if op == BinaryOp::Mul {
            2 * width
        } else {
            width + 1
        };
        let [a, b] = [a, b].map(|word| self.extend(word, wide, is_signed));
        let exact = match op {
            BinaryOp::Add => self.add(&a, &b),
            BinaryOp::Sub => self.subtract(&a, &b),
            _ => self.multiply(&a, &b),
        };
        let wrapped = self.extend(&exact[..width], wide, is_signed);
        !self.equal(&exact, &wrapped)
    }

    /// Whether one `float` or `double` is less than another, and whether they are equal.
    pub fn compare_floats(&mut self, a: &[Lit], b: &[Lit]) -> (Lit, Lit) {
        let top = a.len() - 1;
        let infinity = if top == 31 {
            f32::INFINITY.to_bits().into()
        } else {
            f64::INFINITY.to_bits()
        };
        let infinity = self.constant(infinity, top);
        let [size_a, size_b] = [&a[..top], &b[..top]];
        let nans = [size_a, size_b].map(|size| self.less(false, &infinity, size));
        let is_ordered = !self.any(&nans);
        let are_zeros = !self.any(&[size_a, size_b].concat());

        let are_same = self.equal(a, b);
        let is_equal = self.or(are_same, are_zeros);
        let is_smaller = self.less(false, size_a, size_b);
        let signs_differ = self.xor(a[top], b[top]);
        let if_same_sign = self.xor(is_smaller, a[top]);
        let is_below = self.choose(signs_differ, a[top], if_same_sign);
        let is_less = self.and(is_below, !is_equal);
        (
            self.and(is_ordered, is_less),
            self.and(is_ordered, is_equal),
        )
    }
}
