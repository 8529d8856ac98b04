//! Binary decision diagrams: Boolean functions that are equal exactly if their ids are.
//!
//! The newest variable is tested first, so adding one condition to a mask takes one node, however deep the nesting.
//! Every operation gives `None` once the budget is spent.

use crate::order::Order;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The most results that are worked out. There are no more nodes than that.
const BUDGET: usize = 400_000;
/// The most variables that one operation descends through.
const MAX_DEPTH: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bdd(u32);

/// A variable, and the value that it has.
pub type Literal = (usize, bool);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    variable: usize,
    /// If the variable is false, and if it is true.
    branches: [Bdd; 2],
}

#[derive(Default)]
pub struct Bdds {
    nodes: IndexSet<Node, FxBuildHasher>,
    results: FxHashMap<[Bdd; 3], Bdd>,
}

impl Bdd {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

impl Bdds {
    pub fn literal(&mut self, (variable, value): Literal) -> Bdd {
        self.make(
            variable,
            if value {
                [Bdd::FALSE, Bdd::TRUE]
            } else {
                [Bdd::TRUE, Bdd::FALSE]
            },
        )
    }

    pub fn not(&mut self, a: Bdd) -> Option<Bdd> {
        self.select(a, Bdd::FALSE, Bdd::TRUE)
    }

    pub fn and(&mut self, a: Bdd, b: Bdd) -> Option<Bdd> {
        self.select(a, b, Bdd::FALSE)
    }

    /// `a ∧ ¬b`
    pub fn without(&mut self, a: Bdd, b: Bdd) -> Option<Bdd> {
        self.select(b, Bdd::FALSE, a)
    }

    pub fn or(&mut self, a: Bdd, b: Bdd) -> Option<Bdd> {
        self.select(a, Bdd::TRUE, b)
    }

    pub fn xor(&mut self, a: Bdd, b: Bdd) -> Option<Bdd> {
        if a == b {
            return Some(Bdd::FALSE);
        }
        let not_b = self.not(b)?;
        self.select(a, not_b, b)
    }

    pub fn select(&mut self, condition: Bdd, if_true: Bdd, if_false: Bdd) -> Option<Bdd> {
        self.select_within([condition, if_true, if_false], MAX_DEPTH)
    }

    fn select_within(
        &mut self,
        [condition, if_true, if_false]: [Bdd; 3],
        depth: u32,
    ) -> Option<Bdd> {
        let if_true = if if_true == condition {
            Bdd::TRUE
        } else {
            if_true
        };
        let if_false = if if_false == condition {
            Bdd::FALSE
        } else {
            if_false
        };
        let operands = [condition, if_true, if_false];
        match operands {
            [Bdd::TRUE, result, _] | [Bdd::FALSE, _, result] | [result, Bdd::TRUE, Bdd::FALSE] => {
                return Some(result);
            }
            _ if if_true == if_false => return Some(if_true),
            _ if let Some(&known) = self.results.get(&operands) => return Some(known),
            _ if self.results.len() >= BUDGET => return None,
            _ => {}
        }
        let variable = operands
            .iter()
            .filter_map(|&operand| Some(self.node(operand)?.variable))
            .max()?;
        let [low, high] =
            [0, 1].map(|value| operands.map(|operand| self.split(operand, variable)[value]));
        let depth = depth.checked_sub(1)?;
        let branches = [
            self.select_within(low, depth)?,
            self.select_within(high, depth)?,
        ];
        let result = self.make(variable, branches);
        self.results.insert(operands, result);
        Some(result)
    }

    /// Values of some variables that make it true, whatever the others are. `None` if there are none.
    pub fn witness(&self, mut function: Bdd) -> Option<Vec<Literal>> {
        let mut literals = Vec::new();
        while let Some(Node { variable, branches }) = self.node(function) {
            let value = branches[0] == Bdd::FALSE;
            literals.insert(0, (variable, value));
            function = branches[usize::from(value)];
        }
        (function == Bdd::TRUE).then_some(literals)
    }

    /// The variables that it depends on, in order. `None` if it has more than `most` nodes.
    pub fn support(&self, function: Bdd, most: usize) -> Option<Vec<usize>> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![function];
        let mut variables = Vec::new();
        while let Some(next) = pending.pop() {
            if let Some(node) = self.node(next).filter(|_| seen.insert(next)) {
                variables.push(node.variable);
                pending.extend(node.branches);
            }
            if seen.len() > most {
                return None;
            }
        }
        variables.order();
        variables.dedup();
        Some(variables)
    }

    /// A sum of products with nothing to spare that holds wherever `least` does, and only where `most` does, and the
    /// function that it is (Minato and Morreale). It recurses once for each variable, so these must be few.
    pub fn cover(&mut self, least: Bdd, most: Bdd) -> Option<(Vec<Vec<Literal>>, Bdd)> {
        match (least, most) {
            (Bdd::FALSE, _) => return Some((Vec::new(), Bdd::FALSE)),
            (_, Bdd::TRUE) => return Some((vec![Vec::new()], Bdd::TRUE)),
            _ => {}
        }
        let variable = [least, most]
            .iter()
            .filter_map(|&bound| Some(self.node(bound)?.variable))
            .max()?;
        let least = self.split(least, variable);
        let most = self.split(most, variable);
        let mut products = Vec::new();
        let mut covered = [Bdd::FALSE; 2];
        let mut left = Bdd::FALSE;
        for value in [1, 0] {
            let only_here = self.without(least[value], most[1 - value])?;
            let (found, function) = self.cover(only_here, most[value])?;
            products.extend(
                found
                    .into_iter()
                    .map(|product| [product, vec![(variable, value == 1)]].concat()),
            );
            let uncovered = self.without(least[value], function)?;
            covered[value] = function;
            left = self.or(left, uncovered)?;
        }
        let either_way = self.and(most[0], most[1])?;
        let (found, function) = self.cover(left, either_way)?;
        let covered = self.make(variable, covered);
        Some(([found, products].concat(), self.or(covered, function)?))
    }

    fn node(&self, function: Bdd) -> Option<Node> {
        Some(self.nodes[function.0.checked_sub(2)? as usize])
    }

    fn split(&self, function: Bdd, variable: usize) -> [Bdd; 2] {
        self.node(function)
            .filter(|node| node.variable == variable)
            .map_or([function; 2], |node| node.branches)
    }

    fn make(&mut self, variable: usize, branches: [Bdd; 2]) -> Bdd {
        if branches[0] == branches[1] {
            return branches[0];
        }
        Bdd(self.nodes.insert_full(Node { variable, branches }).0 as u32 + 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The function of three variables whose truth table is the bits of `table`.
    fn from_table(bdds: &mut Bdds, table: u8) -> Bdd {
        let rows = (0..8).filter(|row| table >> row & 1 == 1);
        from_products(
            bdds,
            rows.map(|row| {
                (0..3)
                    .map(|variable| (variable, row >> variable & 1 == 1))
                    .collect()
            }),
        )
    }

    fn from_products(bdds: &mut Bdds, products: impl IntoIterator<Item = Vec<Literal>>) -> Bdd {
        products.into_iter().fold(Bdd::FALSE, |sum, product| {
            let product = product.into_iter().fold(Bdd::TRUE, |product, literal| {
                let literal = bdds.literal(literal);
                bdds.and(product, literal).unwrap()
            });
            bdds.or(sum, product).unwrap()
        })
    }

    #[test]
    fn operations_agree_with_truth_tables() {
        let mut bdds = Bdds::default();
        let all: Vec<_> = (0..=255)
            .map(|table| from_table(&mut bdds, table))
            .collect();
        assert_eq!(all.iter().collect::<FxHashSet<_>>().len(), 256);
        for (a, b) in (0..256).flat_map(|a| (0..256).step_by(7).map(move |b| (a, b))) {
            assert_eq!(bdds.and(all[a], all[b]), Some(all[a & b]));
            assert_eq!(bdds.xor(all[a], all[b]), Some(all[a ^ b]));
            let (products, function) = bdds.cover(all[a & b], all[a | b]).unwrap();
            let table = all.iter().position(|&other| other == function).unwrap();
            assert_eq!(from_products(&mut bdds, products), function);
            assert!(table & a & b == a & b && table | a | b == a | b);
        }
    }
}
