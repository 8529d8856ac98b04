//! Decides whether two formulas for a mask say the same.
//!
//! A formula is logic over comparisons, whose sides are constants or *terms* such as `b[i]` and `x + y`. Only the order
//! of those matters, so it is enough to try each term at each constant and at as many values on either side of it as
//! there are terms to compare it with.

mod read;

use read::Tree;

/// The most combinations of values that are tried.
const BUDGET: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Formula(Tree);

enum Logic {
    Not(Box<Logic>),
    Join(fn(bool, bool) -> bool, Box<Logic>, Box<Logic>),
    Compare(&'static str, Side, Side),
}

#[derive(Clone, Copy)]
enum Side {
    Constant(f64),
    /// A position in [`Terms::names`].
    Term(usize),
}

#[derive(Default)]
struct Terms {
    names: Vec<String>,
    /// For each term, a number that it shares with those that it is compared with, directly or not.
    groups: Vec<usize>,
    /// A term, and a constant that it is compared with.
    constants: Vec<(usize, f64)>,
    /// Terms are whole numbers, unless a constant is written with a point.
    are_fractions: bool,
}

impl Formula {
    /// # Errors
    /// What is wrong with the text.
    pub fn parse(text: &str) -> Result<Self, String> {
        read::read(text).map(Self)
    }

    /// Values of the terms at which the two differ, as in `b[i] = 0, x = 2`, and whether this one holds there.
    ///
    /// # Errors
    /// If there are too many combinations to try.
    pub fn difference(&self, other: &Self) -> Result<Option<(String, bool)>, String> {
        let mut terms = Terms::default();
        let own = terms.logic(&self.0);
        let other = terms.logic(&other.0);
        let domains: Vec<_> = (0..terms.names.len())
            .map(|term| terms.domain(term))
            .collect();
        let count = domains
            .iter()
            .try_fold(1_usize, |count, domain| count.checked_mul(domain.len()));
        let count = count
            .filter(|&count| count <= BUDGET)
            .ok_or("it compares too many things to be decided")?;

        let mut values = vec![0.0; domains.len()];
        for mut combination in 0..count {
            for (value, domain) in values.iter_mut().zip(&domains) {
                *value = domain[combination % domain.len()];
                combination /= domain.len();
            }
            if own.holds(&values) != other.holds(&values) {
                let pairs: Vec<_> = terms
                    .names
                    .iter()
                    .zip(&values)
                    .map(|(name, value)| format!("{name} = {value}"))
                    .collect();
                return Ok(Some((pairs.join(", "), own.holds(&values))));
            }
        }
        Ok(None)
    }
}

impl Terms {
    fn logic(&mut self, tree: &Tree) -> Logic {
        match tree {
            Tree::Unary("!", operand) => Logic::Not(self.logic(operand).into()),
            Tree::Unary("~", operand) if is_mask(operand) => Logic::Not(self.logic(operand).into()),
            Tree::Binary(sign, left, right)
                if let Some(join) = connective(tree, sign, left, right) =>
            {
                Logic::Join(join, self.logic(left).into(), self.logic(right).into())
            }
            Tree::Binary(sign @ ("<" | "<=" | ">" | ">=" | "==" | "!="), left, right) => {
                self.compare(sign, left, right)
            }
            _ => self.compare("!=", tree, &Tree::Number(0.0, false)),
        }
    }

    fn compare(&mut self, sign: &'static str, left: &Tree, right: &Tree) -> Logic {
        let sides = (self.side(left), self.side(right));
        match sides {
            (Side::Term(one), Side::Term(other)) => {
                let (kept, merged) = (self.groups[one], self.groups[other]);
                self.groups
                    .iter_mut()
                    .filter(|group| **group == merged)
                    .for_each(|group| *group = kept);
            }
            (Side::Term(term), Side::Constant(constant))
            | (Side::Constant(constant), Side::Term(term)) => {
                self.constants.push((term, constant));
            }
            _ => {}
        }
        Logic::Compare(sign, sides.0, sides.1)
    }

    fn side(&mut self, tree: &Tree) -> Side {
        if let Tree::Number(number, has_point) = *tree {
            self.are_fractions |= has_point;
            return Side::Constant(number);
        }
        let name = tree.text();
        Side::Term(
            self.names
                .iter()
                .position(|known| *known == name)
                .unwrap_or_else(|| {
                    self.groups.push(self.names.len());
                    self.names.push(name);
                    self.names.len() - 1
                }),
        )
    }

    fn domain(&self, term: usize) -> Vec<f64> {
        let group = self.groups[term];
        let reach = self.groups.iter().filter(|&&other| other == group).count() as i32;
        let constants = self
            .constants
            .iter()
            .filter(|(term, _)| self.groups[*term] == group);
        let constants = sorted(constants.map(|&(_, constant)| constant).collect());
        if constants.is_empty() {
            return (0..reach).map(f64::from).collect();
        }
        let mut step = 1.0;
        if self.are_fractions {
            let gap = constants
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .fold(1.0, f64::min);
            step = gap / f64::from(reach + 1);
        }
        let around = |&constant: &f64| {
            (-reach..=reach).map(move |distance| constant + step * f64::from(distance))
        };
        sorted(constants.iter().flat_map(around).collect())
    }
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

fn connective(
    tree: &Tree,
    sign: &str,
    left: &Tree,
    right: &Tree,
) -> Option<fn(bool, bool) -> bool> {
    let joins_conditions = is_condition(left) && is_condition(right);
    match sign {
        "&&" | "&" if is_mask(tree) => Some(|left, right| left && right),
        "||" | "|" if is_mask(tree) => Some(|left, right| left || right),
        "^" if is_mask(tree) => Some(|left, right| left != right),
        "!=" if joins_conditions => Some(|left, right| left != right),
        "==" if joins_conditions => Some(|left, right| left == right),
        _ => None,
    }
}

fn is_condition(tree: &Tree) -> bool {
    matches!(
        tree,
        Tree::Unary("!", _) | Tree::Binary("&&" | "||" | "<" | "<=" | ">" | ">=" | "==" | "!=", ..)
    )
}

/// `m1 & ~m2` is logic, and `x & 1` is a term.
fn is_mask(tree: &Tree) -> bool {
    match tree {
        Tree::Name(_) => true,
        Tree::Unary("~", operand) => is_mask(operand),
        Tree::Binary("&" | "|" | "^", left, right) => is_mask(left) && is_mask(right),
        _ => is_condition(tree),
    }
}

impl Logic {
    fn holds(&self, values: &[f64]) -> bool {
        match self {
            Self::Not(operand) => !operand.holds(values),
            Self::Join(join, left, right) => join(left.holds(values), right.holds(values)),
            Self::Compare(sign, left, right) => {
                let [left, right] = [left, right].map(|side| match *side {
                    Side::Constant(constant) => constant,
                    Side::Term(term) => values[term],
                });
                match *sign {
                    "<" => left < right,
                    "<=" => left <= right,
                    ">" => left > right,
                    ">=" => left >= right,
                    "==" => left == right,
                    _ => left != right,
                }
            }
        }
    }
}
