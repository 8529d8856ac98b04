//! The simplifications and the solver, against plain arithmetic.

use fastrand::Rng;

use super::solver::{Answer, Assumptions, Solver};
use super::terms::{FALSE, Fold, Model, Node, TRUE, Term, Terms, Test, all_ones};
use crate::interp::{Machine, Memory, World};
use crate::ir::{BinaryOp, Module};

const WIDTH: u32 = 4;
/// Two inputs of four bits have this many values together.
const ALL: u64 = 1 << (2 * WIDTH);

const FOLDS: [Fold; 9] = [
    Fold::Add,
    Fold::Mul,
    Fold::And,
    Fold::Or,
    Fold::Xor,
    Fold::Min { is_signed: true },
    Fold::Min { is_signed: false },
    Fold::Max { is_signed: true },
    Fold::Max { is_signed: false },
];

/// A term, and what it must be for each value of the inputs.
#[derive(Clone)]
struct Known {
    term: Term,
    values: Vec<u64>,
}

fn terms(module: &Module) -> Terms<'_> {
    let world = World {
        arguments: Vec::new(),
        memory: Memory::new(64, false),
        vscale: 1,
        signalling_nan_wins: false,
        max_entries: 0,
        cells: Default::default(),
        rejected_edits: Default::default(),
        breaks_promise: false,
    };
    Terms::new(Machine::new(module, &world, u64::MAX), u64::MAX / 2)
}

fn tests() -> Vec<Test> {
    let overflows = |op| [true, false].map(|is_signed| Test::Overflows { op, is_signed });
    let orders = [true, false].map(|is_signed| Test::Less { is_signed });
    let others = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul].map(overflows);
    [&[Test::Equal; 2][..], &orders, &orders, &others.concat()].concat()
}

struct Maker<'t, 'a> {
    terms: &'t mut Terms<'a>,
    rng: Rng,
    words: Vec<Known>,
    truths: Vec<Known>,
}

impl Maker<'_, '_> {
    /// The newest are the likeliest, so that terms grow deep.
    fn pick(&mut self, wants_truth: bool) -> Known {
        let all = if wants_truth {
            &self.truths
        } else {
            &self.words
        };
        let first = if self.rng.bool() {
            all.len().saturating_sub(3)
        } else {
            0
        };
        all[self.rng.usize(first..all.len())].clone()
    }

    /// What a node gives on these operands, without any simplification.
    fn plain(&mut self, node: &Node, width: u32, operands: &[&Known]) -> Vec<u64> {
        let value = |at: usize| {
            let values: Vec<_> = operands.iter().map(|it| it.values[at]).collect();
            self.terms.compute(node, width, &values)
        };
        (0..ALL as usize).map(value).collect()
    }

    fn grow(&mut self) {
        let [a, b] = [false; 2].map(|it| self.pick(it));
        let [p, q] = [true; 2].map(|it| self.pick(it));
        let fold = |op, a: &Known, b: &Known, width| {
            Node::Fold(op, op.identity(width), [(a.term, 1), (b.term, 1)].into())
        };
        let (term, values) = match self.rng.u32(..12) {
            0..=2 => {
                let op = FOLDS[self.rng.usize(..FOLDS.len() + 4) % FOLDS.len()];
                (
                    self.terms.fold(op, a.term, b.term),
                    self.plain(&fold(op, &a, &b, WIDTH), WIDTH, &[&a, &b]),
                )
            }
            3 => {
                let op = FOLDS[self.rng.usize(..FOLDS.len())];
                (
                    self.terms.fold(op, p.term, q.term),
                    self.plain(&fold(op, &p, &q, 1), 1, &[&p, &q]),
                )
            }
            4 | 5 => {
                let test = self.rng.choice(tests()).unwrap();
                let node = Node::Test(test, a.term, b.term);
                (
                    self.terms.test(test, a.term, b.term),
                    self.plain(&node, 1, &[&a, &b]),
                )
            }
            6..=8 => {
                let node = Node::Choice(p.term, a.term, b.term);
                (
                    self.terms.select(p.term, a.term, b.term),
                    self.plain(&node, WIDTH, &[&p, &a, &b]),
                )
            }
            9 => {
                let op = BinaryOp::ALL[self.rng.usize(3..10)];
                let node = Node::Binary(op, a.term, b.term);
                (
                    self.terms.binary(op, a.term, b.term),
                    self.plain(&node, WIDTH, &[&a, &b]),
                )
            }
            10 => {
                let keeps_sign = self.rng.bool();
                let ones = if keeps_sign { all_ones(WIDTH) } else { 1 };
                (
                    self.terms.resize(p.term, WIDTH, keeps_sign),
                    p.values.iter().map(|it| it * ones).collect(),
                )
            }
            _ => {
                let width = if self.rng.bool() { WIDTH } else { 1 };
                let low = self.rng.u32(..=2 * WIDTH - width);
                let both = self.terms.concat(a.term, b.term);
                let value = |(a, b): (&u64, &u64)| (a << WIDTH | b) >> low & all_ones(width);
                (
                    self.terms.slice(both, low, width),
                    a.values.iter().zip(&b.values).map(value).collect(),
                )
            }
        };
        let all = if self.terms.width(term) == 1 {
            &mut self.truths
        } else {
            &mut self.words
        };
        all.push(Known { term, values });
    }
}

#[test]
fn terms_mean_what_they_were_made_from_and_the_solver_agrees() {
    let module = Module::default();
    let mut answers = [0, 0];
    let rounds = std::env::var("VPLAN_LOOPS").map_or(60, |it| it.parse().unwrap());
    for seed in 0..rounds {
        let terms = &mut terms(&module);
        let mut rng = Rng::with_seed(seed);
        let inputs = [0, 1].map(|at| Known {
            term: terms.make(Node::Argument(at), WIDTH),
            values: (0..ALL)
                .map(|both| both >> (at * WIDTH) & all_ones(WIDTH))
                .collect(),
        });
        let constants = [0, 15, rng.u64(..16), rng.u64(..16)].map(|value| Known {
            term: terms.constant(value, WIDTH),
            values: vec![value; ALL as usize],
        });
        let mut maker = Maker {
            truths: vec![Known {
                term: TRUE,
                values: vec![1; ALL as usize],
            }],
            words: [&constants[..], &inputs].concat(),
            terms,
            rng,
        };
        (0..40).for_each(|_| maker.grow());
        let Maker { words, truths, .. } = maker;

        let known = truths.last().unwrap();
        let assumed: Vec<_> = words
            .iter()
            .map(|it| terms.assuming(known.term, it.term))
            .collect();
        for at in 0..ALL as usize {
            let mut model = Model::default();
            model
                .inputs
                .extend(inputs.iter().map(|it| (it.term, it.values[at])));
            for it in words.iter().chain(&truths) {
                assert_eq!(
                    terms.evaluate(&mut model, it.term),
                    it.values[at],
                    "seed {seed}"
                );
            }
            for (word, &simpler) in words.iter().zip(&assumed).filter(|_| known.values[at] == 1) {
                assert_eq!(
                    terms.evaluate(&mut model, simpler),
                    word.values[at],
                    "seed {seed}"
                );
            }
        }
        for (word, value) in words
            .iter()
            .rev()
            .take(4)
            .flat_map(|it| (0..16).map(move |value| (it, value)))
        {
            let truth = terms.equals(word.term, value);
            let answer = Solver::default().ask(terms, &Assumptions::default(), truth);
            assert!(!matches!(answer, Answer::Unknown), "seed {seed}");
            let holds = matches!(answer, Answer::Holds(_));
            assert_eq!(holds, word.values.contains(&value), "seed {seed}");
            answers[usize::from(holds)] += usize::from(truth != FALSE && truth != TRUE);
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

/// Two lanes go through `while (x > 3) x >>= 1`, for as long as either is on.
#[test]
fn a_lane_of_an_inner_loop_does_not_depend_on_its_neighbour() {
    let module = Module::default();
    let terms = &mut terms(&module);
    let three = terms.constant(3, 32);
    let one = terms.constant(1, 32);
    let mut lanes = [0, 1].map(|at| terms.make(Node::Argument(at), 32));
    let mut exits = Vec::new();
    for _ in 0..3 {
        let live = lanes.map(|x| terms.test(Test::Less { is_signed: true }, three, x));
        exits.push((terms.any(live), lanes[0]));
        for (x, live) in lanes.iter_mut().zip(live) {
            let half = terms.binary(BinaryOp::AShr, *x, one);
            *x = terms.select(live, half, *x);
        }
    }
    let mut result = lanes[0];
    for &(goes_on, at_exit) in exits.iter().rev() {
        result = terms.select(goes_on, result, at_exit);
    }
    let neighbour = terms.make(Node::Argument(1), 32);
    assert!(!terms.cone(&[result], |_| false).contains(&neighbour));
}

#[test]
fn the_circuits_compare_floats_as_the_machine_does() {
    let module = Module::default();
    let terms = &mut terms(&module);
    let numbers = [
        0.0,
        -0.0,
        1e-40,
        -1.5,
        -2.0,
        1.5,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::NAN,
        -f64::NAN,
    ];
    for (width, &a, &b) in itertools::iproduct!([32, 64], &numbers, &numbers) {
        let bits = |it: f64| {
            if width == 32 {
                (it as f32).to_bits().into()
            } else {
                it.to_bits()
            }
        };
        let [x, y] = [0, 1].map(|at| terms.make(Node::Argument(at), width));
        let [is_a, is_b] = [terms.equals(x, bits(a)), terms.equals(y, bits(b))];
        let are_these = terms.and(is_a, is_b);
        for (test, expected) in [(Test::FloatLess, a < b), (Test::FloatEqual, a == b)] {
            let holds = terms.test(test, x, y);
            let fails = terms.not(holds);
            let wrong = terms.and(are_these, if expected { fails } else { holds });
            let answer = Solver::default().ask(terms, &Assumptions::default(), wrong);
            assert!(matches!(answer, Answer::Never), "{test:?} of {a} and {b}");
        }
    }
}
