//! Truths, as binary decision diagrams whose variables are atoms such as `x < 3`.
//!
//! So two masks that are made in different ways from the same conditions are the same term. The newest atom is at the
//! root, which makes it cheap to add one more condition to a long list.

use super::{FALSE, Node, TRUE, Term, Terms};

/// For one operation. One that takes more becomes an atom of its own.
const MAX_STEPS: u32 = 4000;
/// For a question whose answer only helps to simplify.
const MAX_STEPS_TO_ASK: u32 = 300;
const MAX_DEPTH: u32 = 400;

impl Terms<'_> {
    pub fn not(&mut self, truth: Term) -> Term {
        self.choose(truth, FALSE, TRUE)
    }

    pub fn and(&mut self, first: Term, second: Term) -> Term {
        self.choose(first.max(second), first.min(second), FALSE)
    }

    pub fn or(&mut self, first: Term, second: Term) -> Term {
        self.choose(first.max(second), TRUE, first.min(second))
    }

    /// `first` and not `second`.
    pub fn unless(&mut self, first: Term, second: Term) -> Term {
        self.choose(second, FALSE, first)
    }

    pub fn any(&mut self, truths: impl IntoIterator<Item = Term>) -> Term {
        truths.into_iter().fold(FALSE, |any, it| self.or(any, it))
    }

    pub fn choose(&mut self, condition: Term, on: Term, off: Term) -> Term {
        let mut steps = MAX_STEPS;
        self.combine([condition, on, off], &mut steps, 0)
            .unwrap_or_else(|| {
                let atom = self.intern(Node::Choice(condition, on, off), 1);
                self.branch(atom, TRUE, FALSE)
            })
    }

    /// Whether `truth` is sure to hold, or sure not to, wherever `known` does.
    pub fn decided(&mut self, known: Term, truth: Term) -> Option<bool> {
        let mut steps = MAX_STEPS_TO_ASK;
        match self.combine([known.max(truth), known.min(truth), FALSE], &mut steps, 0)? {
            FALSE => Some(false),
            both => (both == known).then_some(true),
        }
    }

    /// The first of its atoms, from the root.
    pub fn atoms(&self, truth: Term, most: usize) -> Vec<Term> {
        let mut atoms = Vec::new();
        let mut nodes = vec![truth];
        for next in 0..most {
            let Some(&node) = nodes.get(next) else { break };
            if let Node::Branch(atom, on, off) = *self.node(node) {
                atoms.extend((!atoms.contains(&atom)).then_some(atom));
                for child in [on, off] {
                    nodes.extend((child > TRUE && !nodes.contains(&child)).then_some(child));
                }
            }
        }
        atoms
    }

    /// What a truth is if an atom near its root has this value.
    pub(super) fn given(
        &mut self,
        truth: Term,
        atom: Term,
        holds: bool,
        depth: u32,
    ) -> Option<Term> {
        match *self.node(truth) {
            Node::Branch(own, on, off) if own == atom => Some(if holds { on } else { off }),
            Node::Branch(own, on, off) if own > atom => {
                let on = self.given(on, atom, holds, depth.checked_sub(1)?)?;
                let off = self.given(off, atom, holds, depth - 1)?;
                Some(self.branch(own, on, off))
            }
            _ => Some(truth),
        }
    }

    pub(super) fn branch(&mut self, atom: Term, on: Term, off: Term) -> Term {
        if on == off {
            on
        } else {
            self.intern(Node::Branch(atom, on, off), 1)
        }
    }

    fn combine(&mut self, key: [Term; 3], steps: &mut u32, depth: u32) -> Option<Term> {
        match key {
            [TRUE, on, _] => return Some(on),
            [FALSE, _, off] => return Some(off),
            [_, on, off] if on == off => return Some(on),
            [condition, on, FALSE] if on == TRUE || on == condition => return Some(condition),
            [condition, TRUE, off] if off == condition => return Some(condition),
            _ => self.spend(1),
        }
        if let Some(&known) = self.branches.get(&key) {
            return Some(known);
        }
        *steps = steps.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let root = |truth: Term| match *self.node(truth) {
            Node::Branch(atom, on, off) => (atom, on, off),
            _ => (FALSE, truth, truth),
        };
        let roots = key.map(root);
        let atom = roots.iter().map(|root| root.0).max()?;
        let side = |holds: bool| {
            [0, 1, 2].map(|at| match roots[at] {
                (own, on, off) if own == atom => [off, on][usize::from(holds)],
                _ => key[at],
            })
        };
        let on = self.combine(side(true), steps, depth + 1)?;
        let off = self.combine(side(false), steps, depth + 1)?;
        let result = self.branch(atom, on, off);
        self.branches.insert(key, result);
        Some(result)
    }
}
