//! How often a loop runs: the least of what its exit conditions allow.

mod equality;
mod ordering;
mod stepping;
mod wrapping;

use super::body::Body;
use super::conditions::{Comparison, stay_conditions};
use super::scev::{Affine, Claim, Extremum, Poly, Premise, Scev, Sign};
use super::{Blocker, CanonicalLoop, Exit, Expr, TripCount};
use crate::ir::{BinaryOp, CastOp, Function, InstId, IntPredicate, Op, Type, Value, mask_to_width};

/// How many comparisons are counted in one loop. Exits beyond them are uncountable.
const MAX_LIMITS: usize = 32;

pub(super) struct Count {
    pub backedge_taken: Poly,
    pub most: u128,
    pub countable: Vec<Exit>,
}

impl Count {
    /// A limit of our own, for a loop that has none: a quarter of the address space. If the vector loop ever got there,
    /// the scalar loop would go on.
    pub fn out_of_reach(address_bits: u32) -> Self {
        let bits = address_bits.clamp(8, 64);
        let most = 1 << (bits - 2);
        Self {
            backedge_taken: Poly::constant(bits, most as i128),
            most,
            countable: Vec::new(),
        }
    }
}

/// When a comparison first fails.
enum Limit {
    Never,
    At(Poly),
}

/// Counts one comparison that keeps a loop going.
struct Solver<'s, 'a> {
    scev: &'s mut Scev<'a>,
    member: &'a CanonicalLoop,
    /// Nothing else ends the loop, so a counter that must not wrap cannot run past its end.
    is_only_exit: bool,
    /// Moreover, the loop is promised to end.
    must_fail: bool,
    claims: Vec<Claim>,
}

/// `None` if no exit is countable.
pub(super) fn count<'a>(
    scev: &mut Scev<'a>,
    member: &'a CanonicalLoop,
    premises: &mut Vec<Premise>,
) -> Option<Count> {
    let body = scev.body;
    let must_end = must_end(body, member);
    let mut limits = Vec::new();
    let mut countable = Vec::new();
    for (position, &exit) in member.exits.iter().enumerate() {
        let Some(comparisons) = stay_conditions(body, exit) else {
            continue;
        };
        let is_tested_once = body.dominators.dominates(exit.from, member.latch)
            && body
                .loop_of(exit.from)
                .is_some_and(|home| home.header == member.header);
        let is_only_exit = is_tested_once && member.exits.len() == 1 && comparisons.len() == 1;
        let mut solver = Solver {
            scev,
            member,
            is_only_exit,
            must_fail: is_only_exit && must_end,
            claims: Vec::new(),
        };
        let Some(found) = comparisons
            .iter()
            .map(|stay| solver.solve(stay))
            .collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let claims = solver.claims;
        let ending = found
            .iter()
            .filter(|limit| matches!(limit, Limit::At(_)))
            .count();
        if ending > 0 && (!is_tested_once || limits.len() + ending > MAX_LIMITS) {
            continue;
        }
        for (place, (limit, stay)) in found.into_iter().zip(&comparisons).enumerate() {
            let Limit::At(limit) = limit else { continue };
            // Only the very first test is sure to run. A later limit may be poison in a loop that never gets there.
            if position == 0 && place == 0 {
                [&stay.left, &stay.right]
                    .into_iter()
                    .for_each(|side| scev.offer(side, member.header));
            }
            scev.distrust(&limit);
            limits.push(limit);
        }
        premises.extend(claims.into_iter().map(|claim| Premise {
            claim,
            inst: body.function.terminator(exit.from),
        }));
        countable.push(exit);
    }
    let bits = limits.iter().map(Poly::bits).max()?;
    let most = limits
        .iter()
        .map(|limit| greatest_value(scev, limit))
        .min()?;
    let limits: Vec<Poly> = limits
        .iter()
        .map(|limit| scev.resize(limit, Sign::Unsigned, bits))
        .collect();
    let backedge_taken = limits
        .into_iter()
        .reduce(|a, b| scev.extremum(Extremum::UMin, &a, &b))?;
    Some(Count {
        backedge_taken,
        most,
        countable,
    })
}

/// Whether running for ever would be undefined. Legality turns down loops with other side effects than these.
fn must_end(body: &Body, member: &CanonicalLoop) -> bool {
    let has = |key| {
        body.module
            .attribute(&body.function.attributes, key)
            .is_some()
    };
    let is_side_effect = |inst: InstId| {
        body.function[inst]
            .op
            .intrinsic()
            .is_some_and(|intrinsic| intrinsic.name == "sideeffect")
    };
    let must_progress = has("mustprogress")
        || body
            .loop_property(member, "llvm.loop.mustprogress")
            .next()
            .is_some();
    has("willreturn") || (must_progress && !body.insts().any(is_side_effect))
}

fn greatest_value(scev: &mut Scev, poly: &Poly) -> u128 {
    let range = scev.range(poly, Sign::Unsigned);
    let by_range = if range.is_finite() {
        range.high.max(0) as u128
    } else {
        mask_to_width(u128::MAX, poly.bits())
    };
    poly.as_unsigned().unwrap_or(by_range)
}

impl Solver<'_, '_> {
    fn solve(&mut self, stay: &Comparison) -> Option<Limit> {
        let left = self.scev.of(&stay.left)?;
        let right = self.scev.of(&stay.right)?;
        if self.scev.is_invariant(&left) && self.scev.is_invariant(&right) {
            let is_plain = self.scev.is_computable(&left) && self.scev.is_computable(&right);
            return if is_plain && self.scev.proves(stay.predicate, &left, &right) {
                Some(Limit::Never)
            } else {
                (is_plain && self.scev.proves(stay.predicate.negated(), &left, &right))
                    .then(|| Limit::At(Poly::constant(left.bits().max(8), 0)))
            };
        }
        let earlier_claims = self.claims.len();
        let solved = match as_equality(stay.predicate, &left, &right) {
            Some((true, difference)) => self.while_equal(&difference),
            Some((false, difference)) => self.until_equal(stay, &difference),
            None => self.while_ordered(stay),
        };
        let is_outright = solved.is_some() && self.claims.len() == earlier_claims;
        let stepped = if is_outright {
            None
        } else {
            self.by_stepping(stay)
        };
        if stepped.is_some() {
            self.claims.truncate(earlier_claims);
        }
        let limit = stepped.or(solved)?;
        self.scev.is_computable(&limit).then_some(Limit::At(limit))
    }

    fn affine(&mut self, poly: &Poly) -> Option<Affine> {
        if self.member.header == self.scev.body.shape.header {
            self.scev.affine_assuming(poly, &mut self.claims)
        } else {
            self.scev.affine(poly, self.member.header)
        }
    }

    /// `value` as a recurrence of plain integers, if it is known not to wrap.
    fn exact_affine(&mut self, value: &Value, sign: Sign) -> Option<Affine> {
        let exact = self.scev.exact(value, sign)?;
        self.scev.affine(&exact, self.member.header)
    }

    /// Proves the comparison or assumes it. `None` if it is false.
    fn require(&mut self, predicate: IntPredicate, a: &Poly, b: &Poly) -> Option<()> {
        if self.scev.proves(predicate.negated(), a, b) || !self.scev.is_computable(a) {
            return None;
        }
        if !self.scev.proves(predicate, a, b) {
            self.claims
                .push(Claim::Holds(predicate, a.clone(), b.clone()));
        }
        Some(())
    }
}

/// For a comparison that tests whether a difference is zero, as `x >u 0` does: whether it must be, and the difference.
fn as_equality(predicate: IntPredicate, left: &Poly, right: &Poly) -> Option<(bool, Poly)> {
    use IntPredicate::*;
    let sign = Sign::of(predicate);
    let bits = left.bits();
    let [least, greatest] =
        [sign.least(bits), sign.greatest(bits)].map(|end| Poly::constant(bits, end));
    let (low, high) = match predicate {
        Eq | Ne => return Some((predicate == Eq, left.sub(right))),
        Ult | Slt | Ule | Sle => (left, right),
        Ugt | Sgt | Uge | Sge => (right, left),
    };
    let slack = i128::from(matches!(predicate, Ule | Sle | Uge | Sge));
    if low.plus(-slack) == least {
        Some((false, high.sub(&least)))
    } else {
        (high.plus(slack) == greatest).then(|| (false, low.sub(&greatest)))
    }
}

/// Why `count` found nothing.
pub(super) fn uncountable(scev: &mut Scev) -> Blocker {
    let &Body {
        function, shape, ..
    } = scev.body;
    if shape.exits.is_empty() {
        return Blocker::NoExit(function.terminator(shape.latch));
    }
    let mut tests = Vec::new();
    for exit in &shape.exits {
        let branch = function.terminator(exit.from);
        tests.extend(function[branch].operands.first().and_then(Value::as_inst));
        tests.push(branch);
    }
    if shape.exits.iter().any(|&it| compares_counters(scev, it)) {
        Blocker::CounterMayWrap(tests)
    } else {
        Blocker::NoCounter(tests)
    }
}

/// Whether every iteration tests this exit, and it looks at nothing but counters and limits.
fn compares_counters(scev: &mut Scev, exit: Exit) -> bool {
    let body = scev.body;
    let comparisons = stay_conditions(body, exit)
        .filter(|_| body.is_unconditional(exit.from))
        .unwrap_or_default();
    let sides = comparisons
        .iter()
        .flat_map(|stay| [&stay.left, &stay.right]);
    let step_of = |side| {
        let poly = scev.of(side)?;
        Some(scev.affine_assuming(&poly, &mut Vec::new())?.step)
    };
    let steps: Option<Vec<Poly>> = sides.map(step_of).collect();
    steps.is_some_and(|steps| steps.iter().any(|step| step.as_signed() != Some(0)))
}

impl TripCount {
    /// One more than the backedge-taken count, in a type that is at least as wide. In the same type it may wrap to 0.
    pub fn iterations(&self, function: &Function, ty: &Type) -> Expr {
        let own = self.backedge_taken.ty(function);
        let extend = |count: Expr| match count.as_value().and_then(Value::as_unsigned) {
            _ if own == ty => count,
            Some(number) => Expr::Value(Value::int(ty, number as i128)),
            None => Expr::apply(Op::Cast(CastOp::ZExt), ty.clone(), vec![count]),
        };
        let may_wrap = own
            .int_bits()
            .is_some_and(|bits| self.max_backedge_taken >= mask_to_width(u128::MAX, bits));
        if may_wrap && own != ty {
            plus_one(&extend(self.backedge_taken.clone()), ty)
        } else {
            extend(plus_one(&self.backedge_taken, own))
        }
    }
}

fn plus_one(expr: &Expr, ty: &Type) -> Expr {
    let number = |expr: &Expr| expr.as_value().and_then(Value::as_signed);
    let constant = |value: i128| Expr::Value(Value::int(ty, value));
    let apply = |op, a: &Expr, b: &Expr| {
        Expr::apply(Op::Binary(op), ty.clone(), vec![a.clone(), b.clone()])
    };
    let offset = |base: &Expr, by: i128| match by {
        0 => base.clone(),
        ..0 => apply(BinaryOp::Sub, base, &constant(by.wrapping_neg())),
        _ => apply(BinaryOp::Add, base, &constant(by)),
    };
    let Expr::Apply(applied) = expr else {
        return number(expr)
            .map_or_else(|| offset(expr, 1), |value| constant(value.wrapping_add(1)));
    };
    match (&applied.op, &applied.operands[..]) {
        (Op::Binary(BinaryOp::Add), [a, b]) if let Some(b) = number(b) => {
            offset(a, b.wrapping_add(1))
        }
        (Op::Binary(BinaryOp::Sub), [a, b]) if let Some(b) = number(b) => {
            offset(a, 1i128.wrapping_sub(b))
        }
        (Op::Binary(BinaryOp::Sub), [a, b]) if let Some(a) = number(a) => {
            apply(BinaryOp::Sub, &constant(a.wrapping_add(1)), b)
        }
        _ => offset(expr, 1),
    }
}
