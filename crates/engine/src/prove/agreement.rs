//! What must hold once both functions have run, by the rules of [`compare`](crate::check::compare).

use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Access, Contents, Data, Lane, Outcome, Run, unknown};
use super::solver::Answer;
use super::terms::{FALSE, Fold, Model, Node, TRUE, Term, Terms, Test, all_ones};
use crate::ir::{FloatKind, Type};

/// How many selects, one within the other, are taken apart before the solver is asked.
const MAX_SPLITS: u32 = 5;

/// What the scalar function has done.
pub struct Expected {
    pub contents: FxHashMap<u64, Contents>,
    pub stores: Vec<Access>,
    pub result: Option<Data>,
    /// The sign of a zero may differ.
    pub zeros_agree: bool,
}

impl Expected {
    /// Shows that `run`, which has ended and given `result`, has done the same.
    pub fn require(&self, run: &mut Run, result: Option<Data>, ty: &Type) -> Outcome<()> {
        self.require_no_stray_store(run)?;
        let mut seen = FxHashSet::default();
        for store in self
            .stores
            .iter()
            .filter(|it| seen.insert((it.guard, it.spot, it.ty.clone())))
        {
            let size = run.width(&store.ty)?.div_ceil(8).into();
            let Some(contents) = self.contents.get(&store.spot.slot) else {
                continue;
            };
            let expected = run.read_from(contents, store.spot, size)?;
            let found = run.read(store.spot, size)?;
            self.require_equal(run, store.guard, &store.ty, expected, found)?;
        }
        match (&self.result, result) {
            (Some(expected), Some(found)) => self.require_same(run, ty, expected, &found),
            (None, None) => Ok(()),
            _ => unknown("a function that never returns"),
        }
    }

    /// Each byte that is written is one that the scalar code writes.
    fn require_no_stray_store(&self, run: &mut Run) -> Outcome<()> {
        let mut fixed = FxHashMap::<_, Term>::default();
        let mut all = Vec::new();
        for store in &self.stores {
            for spot in run.cells_of(store)? {
                let known = fixed.entry(spot).or_insert(FALSE);
                *known = run.terms().or(*known, store.guard);
                all.push((store.guard, spot));
            }
        }
        for store in std::mem::take(&mut run.stores) {
            for spot in run.cells_of(&store)? {
                let terms = run.terms();
                let mut is_stray =
                    terms.unless(store.guard, fixed.get(&spot).copied().unwrap_or(FALSE));
                for &(guard, other) in all.iter().filter(|it| it.1.slot == spot.slot) {
                    if is_stray == FALSE {
                        break;
                    }
                    let is_there = terms.equal(spot.offset, other.offset);
                    let covers = terms.and(guard, is_there);
                    is_stray = terms.unless(is_stray, covers);
                }
                run.spend(1)?;
                run.show_not(is_stray)?;
            }
        }
        Ok(())
    }

    fn require_same(&self, run: &mut Run, ty: &Type, expected: &Data, found: &Data) -> Outcome<()> {
        let ty = run.machine.module.resolve(ty);
        let Data::List(items) = expected else {
            return self.require_equal(run, run.guard, ty, expected.lane(), found.lane());
        };
        items.iter().enumerate().try_for_each(|(at, item)| {
            self.require_same(
                run,
                ty.member(at as u64).unwrap_or(ty.scalar()),
                item,
                &found.at(at),
            )
        })
    }

    /// Where the scalar code gives poison, anything will do.
    fn require_equal(
        &self,
        run: &mut Run,
        guard: Term,
        ty: &Type,
        expected: Lane,
        found: Lane,
    ) -> Outcome<()> {
        let terms = run.terms();
        let matters = terms.unless(guard, expected.poison);
        let is_poison = terms.both(matters, found.poison);
        run.show_not(is_poison)?;
        if expected.bits == found.bits {
            return Ok(());
        }
        let sides = [expected.bits, found.bits].map(|it| run.terms().assuming(matters, it));
        if are_same_by_cases(run.terms(), guard, sides, MAX_SPLITS)
            || are_equal_by_parts(run, guard, sides)
        {
            return Ok(());
        }
        let terms = run.terms();
        let mut agree = terms.equal(sides[0], sides[1]);
        if matches!(ty, Type::Float(FloatKind::Float | FloatKind::Double)) {
            let numbers = sides.map(|it| terms.test(Test::FloatEqual, it, it));
            let has_number = terms.any(numbers);
            agree = terms.choose(has_number, agree, TRUE);
            if self.zeros_agree {
                let is_equal = terms.test(Test::FloatEqual, sides[0], sides[1]);
                agree = terms.or(agree, is_equal);
            }
        }
        let differs = terms.unless(matters, agree);
        run.show_not(differs)
    }
}

/// Whether two terms become the same once it is known which way their outermost selects go.
fn are_same_by_cases(terms: &mut Terms, known: Term, sides: [Term; 2], splits: u32) -> bool {
    let sides = sides.map(|it| terms.assuming(known, it));
    if known == FALSE || sides[0] == sides[1] {
        return true;
    }
    let truth = sides.iter().find_map(|&side| match *terms.node(side) {
        Node::Choice(truth, ..) if splits > 0 => Some(truth),
        _ => None,
    });
    truth.is_some_and(|truth| {
        let cases = [terms.and(known, truth), terms.unless(known, truth)];
        cases
            .into_iter()
            .all(|case| are_same_by_cases(terms, case, sides, splits - 1))
    })
}

/// Compares two reductions piece by piece, with the parts that are about the same elements in one piece. That is
/// enough for them to be equal, and far easier for the solver than the whole.
fn are_equal_by_parts(run: &mut Run, guard: Term, sides: [Term; 2]) -> bool {
    let terms = run.terms();
    let width = terms.width(sides[0]);
    let Some((op, [(constant, these), (other_constant, those)])) = terms.without_common(sides)
    else {
        return false;
    };
    // Each piece has the cells that it is about, and its parts on each side.
    let mut pieces = Vec::<(FxHashSet<Term>, [Vec<(Term, u64)>; 2])>::new();
    let parts = these
        .into_iter()
        .map(|it| (0, it))
        .chain(those.into_iter().map(|it| (1, it)));
    for (side, part) in parts {
        let cone = terms.cone(&[part.0], |_| false).into_iter();
        let cells: FxHashSet<_> = cone
            .filter(|&it| matches!(terms.node(it), Node::Cell(..)))
            .collect();
        let mut piece = (cells.clone(), [Vec::new(), Vec::new()]);
        piece.1[side].push(part);
        let is_related = |it: &mut (FxHashSet<Term>, _)| it.0 == cells || !it.0.is_disjoint(&cells);
        for (cells, [these, those]) in pieces.extract_if(.., is_related) {
            piece.0.extend(cells);
            piece.1[0].extend(these);
            piece.1[1].extend(those);
        }
        pieces.push(piece);
        terms.spend(pieces.len() as u64);
        if terms.budget() == 0 {
            return false;
        }
    }
    // The pieces of a sum may differ by constants, as long as those add up to nothing.
    let mut surplus = constant.wrapping_sub(other_constant);
    let mut zeros = Model::default();
    let are_all_equal = pieces.len() > 1
        && pieces.into_iter().all(|(_, sides)| {
            let terms = run.terms();
            let [this, mut that] =
                sides.map(|parts| terms.fold_parts(op, width, (op.identity(width), parts)));
            if op == Fold::Add {
                let gap = terms
                    .evaluate(&mut zeros, this)
                    .wrapping_sub(terms.evaluate(&mut zeros, that));
                surplus = surplus.wrapping_add(gap);
                that = terms.add_constant(that, gap);
            }
            let is_equal = terms.equal(this, that);
            let differs = terms.unless(guard, is_equal);
            matches!(run.ask(differs), Answer::Never)
        });
    are_all_equal && surplus & all_ones(width) == 0
}
