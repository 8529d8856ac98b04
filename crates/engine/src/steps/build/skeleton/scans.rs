//! A scan gives each lane the value that a variable has in its iteration.
//!
//! ```text
//! sum  = phi [s], [next]            last = phi [s], [next]             last:  . . . 5
//! use sum                    =>     next = scan (add) last, x          x:     1 2 0 4
//! next = add sum, x                 sum  = sub next, x                 next:  6 8 8 12
//!                                   use sum                            sum:   5 6 8 8
//! ```
//!
//! What an iteration does to the variable is found by running its cycle from the identity. All lanes need that before
//! any uses the variable, so it is computed there, without branches. As with a recurrence, the phi keeps the vector
//! before, of which only the last lane counts.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::speculation::{Raised, Speculator, is_unconditional};
use super::{Copies, Scaffold};
use crate::analysis::{Blocker, Flaw, ReductionOp, Scan};
use crate::ir::{BinaryOp, CastOp, Flags, Op, Type};
use crate::order::Ordered;
use crate::vplan::{
    BlockId, Context, Form, Kind, Log, PhiRole, Place, Plan, Recipe, Role, ValueId,
};

const SUM: ReductionOp = ReductionOp::Binary(BinaryOp::Add);

/// What stands for the phi, and for each member of its cycle.
type Run = FxHashMap<ValueId, ValueId>;

struct Scanner<'a> {
    cx: &'a Context<'a>,
    scan: &'a Scan,
    phi: ValueId,
    next: ValueId,
    cycle: &'a [ValueId],
    speculator: Speculator<'a>,
}

pub fn widen_all(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    log: &mut Log,
) -> Result<(), Vec<Blocker>> {
    let scans = &cx.facts.carried.idioms.scans;
    // One that is an input of another has fewer inputs, and has to be there first.
    for scan in scans.iter().ordered_by_key(|scan| scan.inputs.len()) {
        widen(plan, cx, scaffold, copies, scan, log).map_err(|obstacle| {
            vec![Blocker::NoReduction {
                phi: scan.phi,
                inst: plan[obstacle].source.unwrap_or(scan.first_use),
                flaw: Flaw::ComesTooLate,
            }]
        })?;
    }
    Ok(())
}

fn widen(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    scan: &Scan,
    log: &mut Log,
) -> Raised<()> {
    let phi = copies[&scan.phi];
    let next = plan.backedge_value(phi);
    let cycle = scan.cycle.iter().map(|it| copies[it]).collect_vec();
    let members: FxHashSet<_> = cycle.iter().copied().chain([phi]).collect();
    let users = members.iter().flat_map(|&member| plan.users(member));
    let users: FxHashSet<_> = users.copied().filter(|it| !members.contains(it)).collect();
    let scanner_at = |plan: &mut Plan, place| Scanner {
        cx,
        scan,
        phi,
        next,
        cycle: &cycle,
        speculator: Speculator::new(plan, cx, place, members.clone()),
    };

    // More can be moved to a block that all lanes run, but less has to be if the scan stands late.
    let (block, mut place) = first_use(plan, next, &members, &users);
    let fails_there = |mut trial: Plan| scanner_at(&mut trial, place).lanes(&mut trial).is_err();
    if !is_unconditional(plan, cx, block) && fails_there(plan.clone()) {
        let mut earlier = plan.blocks_between(plan.header, block).into_iter();
        place = Place::End(
            earlier
                .rfind(|&it| is_unconditional(plan, cx, it))
                .unwrap_or(plan.header),
        );
    }
    let mut scanner = scanner_at(plan, place);
    let [before, after] = scanner.lanes(plan)?;
    let mut values = scanner.run(plan, before)?;
    values.insert(next, after);
    for &member in cycle.iter().chain([&phi]) {
        plan.replace_uses_if(member, values[&member], |_, user| users.contains(&user));
    }
    plan.edit(before, |before| before.source = Some(scan.phi));
    let original = plan[next].clone();
    plan.edit(after, |after| {
        (after.source, after.name) = (original.source, original.name)
    });
    plan.edit(next, |next| next.name = None);
    plan.set_incoming(phi, after, plan.latch);
    plan.edit(phi, |phi| phi.set_role(PhiRole::Recurrence, Form::Widen));
    scaffold.resume_from_last_lane(plan, cx, scan.phi, phi);

    for &load in &scanner.speculator.moved_loads {
        log.note(
            &[load.into(), phi.into()],
            "{0} rises above the first use of {1}, whose next value needs it.",
        );
    }
    let text = match scan.op {
        None => {
            "In {0} each lane has what was last assigned, there or to its left; {1} keeps the vector before."
        }
        Some(op) if op.rounds() && !scan.flags.contains(Flags::REASSOC) => {
            "In {0} each lane has the total so far, formed lane by lane so that it rounds alike; {1} keeps the vector before."
        }
        Some(_) => {
            "In {0} each lane has the total of itself and the lanes to its left; {1} keeps the vector before."
        }
    };
    log.note(&[after.into(), phi.into()], text);
    Ok(())
}

/// The last place that comes before all uses of the members. A phi uses a value at the end of the block that it is from.
fn first_use(
    plan: &Plan,
    next: ValueId,
    members: &FxHashSet<ValueId>,
    users: &FxHashSet<ValueId>,
) -> (BlockId, Place) {
    let is_needed_from = |block: BlockId| {
        let phis = plan[block]
            .successors
            .iter()
            .filter(|&&to| to != plan.header);
        let mut phis = phis
            .flat_map(|&to| plan.phis(to))
            .filter(|it| users.contains(it));
        phis.any(|phi| {
            plan[phi]
                .incoming(block)
                .is_some_and(|it| members.contains(&it))
        })
    };
    for block in plan.loop_blocks() {
        for id in plan.recipes(block) {
            match (plan[id].is_phi(), id == next) {
                (true, true) => return (block, Place::AfterPhis(block)),
                (false, true) => return (block, Place::After(id)),
                (false, _) if users.contains(&id) => return (block, Place::Before(id)),
                _ => {}
            }
        }
        if is_needed_from(block) {
            return (block, Place::End(block));
        }
    }
    (plan.header, Place::AfterPhis(plan.header))
}

impl Scanner<'_> {
    /// The variable at the start of each lane's iteration, and at its end.
    fn lanes(&mut self, plan: &mut Plan) -> Raised<[ValueId; 2]> {
        let phi = self.phi;
        let ty = plan[phi].ty.clone();
        let place = self.speculator.place();
        let carry_forward = |this: &mut Self, plan: &mut Plan, value| -> Raised {
            let assigns = this.assigning_lanes(plan)?;
            let assigns = plan.freeze(place, Form::Widen, assigns);
            Ok(plan.emit(
                place,
                Kind::CarryForward,
                Form::Widen,
                &ty,
                &[phi, value, assigns],
            ))
        };
        let after = match self.scan.op {
            None => {
                let nothing = plan.poison(&ty);
                let assigned = self.run(plan, nothing)?[&self.next];
                carry_forward(self, plan, assigned)?
            }
            Some(_) if ty.is_ptr() => {
                let bytes = self.bytes(plan)?;
                let zero = plan.int(&plan[bytes].ty.clone(), 0);
                let offsets = self.total(plan, SUM, zero, bytes);
                let base = plan.emit_like(place, Kind::ExtractLast, Form::Single, &[phi]);
                plan.emit(
                    place,
                    Kind::Op(Op::Gep(Type::I8)),
                    Form::Widen,
                    &ty,
                    &[base, offsets],
                )
            }
            // A lane that assigns takes back the total up to it, and those after it go on from there.
            Some(op) if self.scan.restarts => {
                let amount = self.amount(plan, op)?;
                let zero = plan.int(&ty, 0);
                let total = self.total(plan, op, zero, amount);
                let correction = plan.binary(place, Form::Widen, BinaryOp::Sub, amount, total);
                let correction = carry_forward(self, plan, correction)?;
                plan.binary(place, Form::Widen, BinaryOp::Add, correction, total)
            }
            Some(op) => {
                let amount = self.amount(plan, op)?;
                let after = self.total(plan, op, phi, amount);
                if op == SUM {
                    return Ok([
                        plan.binary(place, Form::Widen, BinaryOp::Sub, after, amount),
                        after,
                    ]);
                }
                after
            }
        };
        Ok([
            plan.emit_like(place, Kind::Splice, Form::Widen, &[phi, after]),
            after,
        ])
    }

    fn total(
        &self,
        plan: &mut Plan,
        op: ReductionOp,
        previous: ValueId,
        value: ValueId,
    ) -> ValueId {
        let scan = Recipe::new(
            Kind::Scan(op),
            Form::Widen,
            plan[value].ty.clone(),
            &[previous, value],
        );
        let scan = scan
            .with_flags(self.scan.flags)
            .with_source(Some(self.scan.phi));
        plan.insert(self.speculator.place(), scan)
    }

    /// What each iteration folds in. A minimum or a maximum is not changed by meeting its start value again.
    fn amount(&mut self, plan: &mut Plan, op: ReductionOp) -> Raised {
        let start = plan.import(self.cx.function, self.cx.scalar.start(self.scan.phi));
        let identity = plan
            .identity(op, &plan[self.phi].ty.clone())
            .unwrap_or(start);
        let amount = self.run(plan, identity)?[&self.next];
        // A sum is taken back again, which poison would not survive.
        Ok(if op == SUM {
            plan.freeze(self.speculator.place(), Form::Widen, amount)
        } else {
            amount
        })
    }

    /// Copies the cycle, with `seed` in the place of the phi.
    fn run(&mut self, plan: &mut Plan, seed: ValueId) -> Raised<Run> {
        self.follow(plan, seed, None, &|this, plan, member, run| {
            let mut copy = Recipe {
                form: Form::Widen,
                name: None,
                ..plan[member].clone()
            };
            copy.flags &= Flags::FAST;
            for operand in &mut copy.operands {
                *operand = this.operand(plan, *operand, run)?;
            }
            if let (Some(&Op::Binary(op)), &[left, right]) = (copy.op(), &copy.operands[..])
                && this.scan.op == Some(ReductionOp::Binary(op))
                && let Some(identity) = plan.identity(ReductionOp::Binary(op), &copy.ty)
                && [left, right].contains(&identity)
            {
                return Ok(if left == identity { right } else { left });
            }
            let copy = plan.insert(this.speculator.place(), copy);
            this.speculator.stand_in(member, copy);
            Ok(copy)
        })
    }

    fn assigning_lanes(&mut self, plan: &mut Plan) -> Raised {
        let [no, yes] = [false, true].map(|truth| plan.bool(truth));
        let run = self.follow(plan, no, Some(yes), &|_, plan, member, run| {
            let mut operands = plan[member].operands.iter();
            operands.find_map(|it| run.get(it).copied()).ok_or(member)
        })?;
        Ok(run[&self.next])
    }

    /// How far each iteration moves a pointer.
    fn bytes(&mut self, plan: &mut Plan) -> Raised {
        let ty = self.cx.module.index_type(&plan[self.phi].ty);
        let zero = plan.int(&ty, 0);
        let run = self.follow(plan, zero, None, &|this, plan, member, run| {
            let place = this.speculator.place();
            let (Some(Op::Gep(element)), &[base, index]) =
                (plan[member].op(), &plan[member].operands[..])
            else {
                return Err(member);
            };
            let size = this.cx.module.alloc_size(element).ok_or(member)?;
            let mut bytes = this.speculator.raise(plan, index)?;
            if plan[bytes].ty != ty {
                let cast = if plan[bytes].ty.int_bits() < ty.int_bits() {
                    CastOp::SExt
                } else {
                    CastOp::Trunc
                };
                bytes = plan.emit(place, Kind::Op(Op::Cast(cast)), Form::Widen, &ty, &[bytes]);
            }
            if size != 1 {
                let size = plan.int(&ty, size.into());
                bytes = plan.binary(place, Form::Widen, BinaryOp::Mul, bytes, size);
            }
            Ok(match *run.get(&base).ok_or(member)? {
                so_far if so_far == zero => bytes,
                so_far => plan.binary(place, Form::Widen, BinaryOp::Add, so_far, bytes),
            })
        })?;
        Ok(run[&self.next])
    }

    /// Goes through the cycle from `seed`. Choices are made as the originals make them, with `assigned` in the place of
    /// a value from outside if it is given. `operate` gives what stands for any other member.
    fn follow(
        &mut self,
        plan: &mut Plan,
        seed: ValueId,
        assigned: Option<ValueId>,
        operate: &dyn Fn(&mut Self, &mut Plan, ValueId, &Run) -> Raised,
    ) -> Raised<Run> {
        let mut run = Run::from_iter([(self.phi, seed)]);
        for &member in self.cycle {
            let arms = match plan[member].op() {
                None => plan[member].operands.to_vec(),
                Some(Op::Select) => [Role::IfTrue, Role::IfFalse]
                    .map(|it| plan[member].operand(it))
                    .into(),
                Some(_) => {
                    let value = operate(self, plan, member, &run)?;
                    run.insert(member, value);
                    continue;
                }
            };
            let arms = arms.into_iter().map(|arm| match assigned {
                Some(assigned) if !run.contains_key(&arm) => Ok(assigned),
                _ => self.operand(plan, arm, &run),
            });
            let arms: Vec<_> = arms.try_collect()?;
            run.insert(member, self.speculator.choose(plan, member, &arms)?);
        }
        run.contains_key(&self.next).then_some(run).ok_or(self.next)
    }

    fn operand(&mut self, plan: &mut Plan, value: ValueId, run: &Run) -> Raised {
        match run.get(&value) {
            Some(&own) => Ok(own),
            None => self.speculator.raise(plan, value),
        }
    }
}
