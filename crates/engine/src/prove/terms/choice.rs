//! Selects, and what a value is in the lanes in which a mask is on.
//!
//! ```text
//! x = m ? b[i] : 0         a masked load
//! y = x / 3
//! m ? y : old        =>    m ? b[i] / 3 : old
//! ```

use std::collections::BTreeMap;

use super::{Cases, FALSE, Fold, Node, TRUE, Term, Terms, Test};

/// The most values of a term that are listed.
const MAX_CASES: usize = 80;
/// How far from the root of a truth a comparison of the two arms is looked for.
const MAX_ATOMS: usize = 6;

impl Terms<'_> {
    pub fn select(&mut self, truth: Term, on: Term, off: Term) -> Term {
        if truth == TRUE || on == off {
            return on;
        }
        if truth == FALSE {
            return off;
        }
        if let Some(&known) = self.selects.get(&[truth, on, off]) {
            return known;
        }
        let opposite = self.not(truth);
        let width = self.width(on);
        let result = if width == 1 {
            let on = self.assuming(truth, on);
            let off = self.assuming(opposite, off);
            self.choose(truth, on, off)
        } else {
            let is_swapped = self.traits(truth).holds_by_default;
            let mut sides = [(truth, on), (opposite, off)];
            sides.rotate_left(is_swapped.into());
            let [(truth, on), (_, off)] = sides;
            self.deeper(|it| it.simplify_select(sides))
                .unwrap_or_else(|| self.intern(Node::Choice(truth, on, off), width))
        };
        self.selects.insert([truth, on, off], result);
        result
    }

    /// `and` of two masks, each of which matters only where the other is on.
    pub fn both(&mut self, first: Term, second: Term) -> Term {
        let second = self.assuming(first, second);
        let first = self.assuming(second, first);
        self.and(first, second)
    }

    pub fn either(&mut self, first: Term, second: Term) -> Term {
        let [first, second] = [first, second].map(|it| self.not(it));
        let neither = self.both(first, second);
        self.not(neither)
    }

    fn simplify_select(&mut self, sides: [(Term, Term); 2]) -> Option<Term> {
        let [(truth, on), (opposite, off)] = sides;
        let whole = self
            .extreme(truth, on, off)
            .or_else(|| self.extreme(opposite, off, on));
        if let Some(simpler) = whole.or_else(|| self.factor(truth, on, off)) {
            return Some(simpler);
        }
        let arms = sides.map(|(known, arm)| self.assuming(known, arm));
        // One arm may do for both. So it does not matter to a lane after which round the others leave an inner loop.
        for (known, arm, other) in [(truth, arms[0], off), (opposite, arms[1], on)] {
            if self.assuming(known, other) == arm {
                return Some(other);
            }
        }
        if arms != [on, off] {
            return Some(self.select(truth, arms[0], arms[1]));
        }
        self.merge(truth, on, off)
            .or_else(|| self.merge(opposite, off, on))
    }

    /// `a ? (b ? x : y) : y` is `a && b ? x : y`.
    fn merge(&mut self, outer: Term, nested: Term, other: Term) -> Option<Term> {
        let Node::Choice(inner, on, off) = *self.node(nested) else {
            return None;
        };
        let (truth, value) = match other {
            _ if other == off => (self.and(outer, inner), on),
            _ if other == on => (self.unless(outer, inner), off),
            _ => return None,
        };
        Some(self.select(truth, value, other))
    }

    /// `m && x > s ? x : s` is `m ? max(x, s) : s`.
    fn extreme(&mut self, truth: Term, on: Term, off: Term) -> Option<Term> {
        self.atoms(truth, MAX_ATOMS).into_iter().find_map(|atom| {
            let Node::Test(Test::Less { is_signed }, less, more) = *self.node(atom) else {
                return None;
            };
            // `x <= 5` is kept as `x < 6`, and a comparison with the least number is never an atom.
            let bounds = |arm: Term| {
                let next = self.value(arm).and_then(|value| value.checked_add(1));
                let most = Fold::Min { is_signed }.identity(self.width(arm));
                arm == more
                    || (next.is_some() && next == self.value(more) && self.value(arm) != Some(most))
            };
            let on_is_less = less == on && bounds(off);
            (on_is_less || (less == off && bounds(on))).then_some(())?;
            let if_less = self.given(truth, atom, true, MAX_ATOMS as u32)?;
            let if_not = self.given(truth, atom, false, MAX_ATOMS as u32)?;
            let (rest, takes_least) = match (if_less, if_not) {
                (rest, FALSE) => (rest, on_is_less),
                (FALSE, rest) => (rest, !on_is_less),
                _ => return None,
            };
            let op = if takes_least {
                Fold::Min { is_signed }
            } else {
                Fold::Max { is_signed }
            };
            let extreme = self.fold(op, on, off);
            Some(self.select(rest, extreme, off))
        })
    }

    /// A term that is equal to this one wherever `known` holds.
    pub fn assuming(&mut self, known: Term, term: Term) -> Term {
        if known <= TRUE || self.value(term).is_some() {
            return term;
        }
        let is_truth = matches!(self.node(term), Node::Branch(..));
        let decide = |terms: &mut Self, term| {
            let holds = is_truth.then(|| terms.decided(known, term)).flatten()?;
            Some(if holds { TRUE } else { FALSE })
        };
        if let Some(constant) = decide(self, term) {
            return constant;
        }
        if !self.traits(term).has_choice {
            return term;
        }
        self.spend(1);
        if let Some(&result) = self.assumed.get(&[known, term]) {
            return result;
        }
        let result = self.deeper(|it| it.rebuild(known, term));
        let result = result.map_or(term, |simpler| decide(self, simpler).unwrap_or(simpler));
        self.assumed.insert([known, term], result);
        result
    }

    /// The term with each of its operands simplified. `None` if none of them changes.
    fn rebuild(&mut self, known: Term, term: Term) -> Option<Term> {
        let node = self.node(term).clone();
        let width = self.width(term);
        if let Node::Choice(truth, on, off) = node {
            match self.assuming(known, truth) {
                TRUE => return Some(self.assuming(known, on)),
                FALSE => return Some(self.assuming(known, off)),
                _ => {}
            }
        }
        let old = node.operands();
        let new: Vec<_> = old.iter().map(|&it| self.assuming(known, it)).collect();
        (new[..] != old[..]).then(|| match node {
            Node::Branch(atom, ..) => {
                let truth = if new[0] == atom {
                    self.branch(atom, TRUE, FALSE)
                } else {
                    new[0]
                };
                self.choose(truth, new[1], new[2])
            }
            Node::Choice(..) => self.select(new[0], new[1], new[2]),
            Node::Fold(op, constant, parts) => {
                let parts = new.iter().zip(&*parts).map(|(&new, old)| (new, old.1));
                self.fold_parts(op, width, (constant, parts.collect()))
            }
            Node::Cell(slot, _) => self.make(Node::Cell(slot, new[0]), width),
            Node::Slice(_, low) => self.slice(new[0], low, width),
            Node::Concat(..) => self.concat(new[0], new[1]),
            Node::SignExtend(_) => self.resize(new[0], width, true),
            Node::Binary(op, ..) => self.binary(op, new[0], new[1]),
            Node::Test(test, ..) => self.test(test, new[0], new[1]),
            Node::Apply(function, _) => self.apply_function(function, new),
            Node::Constant(_) | Node::Argument(_) | Node::Frozen(_) => term,
        })
    }

    /// Does `work` on each arm of a choice that has a constant arm, as that of a masked load has.
    pub(super) fn lift(
        &mut self,
        term: Term,
        work: impl Fn(&mut Self, Term) -> Term,
    ) -> Option<Term> {
        let Node::Choice(truth, on, off) = *self.node(term) else {
            return None;
        };
        self.value(on).or(self.value(off))?;
        self.deeper(|it| {
            let [on, off] = [on, off].map(|arm| work(it, arm));
            Some(it.select(truth, on, off))
        })
    }

    /// The same for a comparison. It also sees that `(x > 3 ? y : x) > 3` is `x > 3 && y > 3`, which is how a lane
    /// stays off once it has left an inner loop.
    pub(super) fn lift_test(
        &mut self,
        term: Term,
        compare: &dyn Fn(&mut Self, Term) -> Term,
    ) -> Option<Term> {
        if let Some(lifted) = self.lift(term, compare) {
            return Some(lifted);
        }
        let Node::Choice(truth, on, off) = *self.node(term) else {
            return None;
        };
        self.deeper(|it| {
            let [on, off] = [on, off].map(|arm| compare(it, arm));
            let is_repeated = [truth, it.not(truth)]
                .iter()
                .any(|test| [on, off].contains(test));
            is_repeated.then(|| it.select(truth, on, off))
        })
    }

    /// `None` unless it is one of a few constants, as the index of the first lane that is on is.
    pub fn cases(&mut self, term: Term) -> Option<Cases> {
        if let Some(value) = self.value(term) {
            return Some([(value, TRUE)].into());
        }
        if !self.traits(term).has_few_values
            || self.depth > 4 * super::MAX_DEPTH
            || self.budget == 0
        {
            return None;
        }
        if let Some(known) = self.cases.get(&term) {
            return known.clone();
        }
        self.depth += 1;
        let cases = self.list_cases(term);
        self.depth -= 1;
        self.cases.insert(term, cases.clone());
        cases
    }

    fn list_cases(&mut self, term: Term) -> Option<Cases> {
        let width = self.width(term);
        match self.node(term).clone() {
            Node::Branch(..) => Some([(0, self.not(term)), (1, term)].into()),
            Node::Choice(truth, on, off) => {
                let mut all = Vec::new();
                for (side, arm) in [(truth, on), (self.not(truth), off)] {
                    for &(value, when) in self.cases(arm)?.iter() {
                        all.push((value, self.and(side, when)));
                    }
                }
                self.gather(all)
            }
            Node::Fold(op, constant, parts) => {
                parts
                    .iter()
                    .try_fold(Cases::from([(constant, TRUE)]), |all, &(part, factor)| {
                        let own = self.cases(part)?;
                        self.pair(&all, &own, |_, a, b| {
                            op.compute(width, a, b.wrapping_mul(factor))
                        })
                    })
            }
            node => {
                let operands = node.operands();
                let first = self.cases(operands[0])?;
                let second = self.cases(operands.get(1).copied().unwrap_or(FALSE))?;
                self.pair(&first, &second, |terms, a, b| {
                    terms.compute(&node, width, &[a, b])
                })
            }
        }
    }

    fn pair(
        &mut self,
        first: &Cases,
        second: &Cases,
        compute: impl Fn(&mut Self, u64, u64) -> u64,
    ) -> Option<Cases> {
        (first.len() * second.len() <= 8 * MAX_CASES).then_some(())?;
        let mut all = Vec::new();
        for &(a, when_a) in first.iter() {
            for &(b, when_b) in second.iter() {
                all.push((compute(self, a, b), self.and(when_a, when_b)));
            }
        }
        self.gather(all)
    }

    fn gather(&mut self, all: Vec<(u64, Term)>) -> Option<Cases> {
        let mut cases = BTreeMap::new();
        for (value, when) in all.into_iter().filter(|case| case.1 != FALSE) {
            let known = cases.entry(value).or_insert(FALSE);
            *known = self.or(*known, when);
        }
        (cases.len() <= MAX_CASES).then(|| cases.into_iter().collect())
    }

    /// A test of two terms that have few values, as a truth without a new atom.
    pub(super) fn by_cases(&mut self, test: Test, first: Term, second: Term) -> Option<Term> {
        self.traits(second).has_few_values.then_some(())?;
        let node = Node::Test(test, first, second);
        let [first, second] = [self.cases(first)?, self.cases(second)?];
        let cases = self.pair(&first, &second, |terms, a, b| {
            terms.compute(&node, 1, &[a, b])
        })?;
        Some(
            cases
                .iter()
                .find(|case| case.0 == 1)
                .map_or(FALSE, |case| case.1),
        )
    }
}
