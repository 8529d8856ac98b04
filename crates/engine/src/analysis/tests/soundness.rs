//! Holds every fact against what random loops really do. `SEEDS=n` tries more of them.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::cases::summary;
use super::generator::random_loop;
use super::machine::{Run, TABLE, run};
use super::{Analysed, Random, analyse};
use crate::analysis::{OverlapTest, Pattern, TripCount, find_loops};
use crate::ir::{InstId, Module, Op, Type, mask_to_width};
use crate::parse::parse_module;

const MAX_ITERATIONS: usize = 300;
const LANES: usize = 8;

/// How often each kind of fact was put to the test.
type Tally = BTreeMap<&'static str, usize>;

struct Trial<'a> {
    module: &'a Module,
    analysed: &'a Analysed,
    count: &'a TripCount,
    run: Run<'a>,
    tally: &'a mut Tally,
}

#[test]
fn trip_counts_and_inductions_are_true() {
    let tally = try_loops(0);
    assert!(
        tally["counts"] > 300
            && tally["counts under assumptions"] > 30
            && tally["inductions"] > 1000,
        "{tally:?}"
    );
}

#[test]
fn memory_facts_are_true() {
    let tally = try_loops(2);
    let kinds = [
        "strides",
        "dereferenceable",
        "legal",
        "legal under checks",
        "legal with groups",
    ];
    assert!(kinds.iter().all(|kind| tally[kind] > 10), "{tally:?}");
}

fn try_loops(accesses: usize) -> Tally {
    let mut tally = Tally::new();
    for seed in 0..std::env::var("SEEDS").map_or(600, |seeds| seeds.parse().unwrap()) {
        let mut random = Random(seed);
        let source = random_loop(&mut random, accesses);
        let module = parse_module(&source).unwrap_or_else(|error| panic!("{error:?}\n{source}"));
        let function = &module.functions[0];
        let analysed = analyse(&module, function, find_loops(function)[0].header).unwrap();
        let Ok(count) = &analysed.evolution.trip_count else {
            continue;
        };
        for _ in 0..12 {
            let mut byte =
                || (random.pick(&[0, 0, 0, 20, 125, 250]) + random.below(8) as u128) & 255;
            let x = byte();
            let y = byte();
            let z = byte();
            let b = (1 << 20) + (random.below(64) * random.pick(&[1, 4, 4, 400])) as u128 - 64;
            let arguments = [
                Some(1 << 20),
                Some(b),
                Some(x),
                Some(y),
                (!random.one_in(6)).then_some(z),
            ];
            let Some(run) = run(
                &module,
                &analysed.function,
                &analysed.shape,
                &arguments,
                MAX_ITERATIONS,
            ) else {
                continue;
            };
            if let Err(what) = (Trial {
                module: &module,
                analysed: &analysed,
                count,
                run,
                tally: &mut tally,
            })
            .check()
            {
                panic!(
                    "seed {seed}, arguments {arguments:?}: {what}\n{}\n{source}",
                    summary(&analysed).join("\n")
                );
            }
        }
    }
    tally
}

fn ensure(holds: bool, what: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(what()) }
}

impl Trial<'_> {
    fn tested(&mut self, kind: &'static str) {
        *self.tally.entry(kind).or_default() += 1;
    }

    fn size(&self, access: InstId) -> u128 {
        let function = &self.analysed.function;
        let inst = &self.analysed.function[access];
        let ty = if self.is_store(access) {
            function.type_of(&inst.operands[0])
        } else {
            &inst.ty
        };
        self.module.store_size(ty).unwrap().into()
    }

    fn is_store(&self, access: InstId) -> bool {
        matches!(self.analysed.function[access].op, Op::Store(_))
    }

    fn check(&mut self) -> Result<(), String> {
        let evolution = &self.analysed.evolution;
        let machine = &self.run.at_preheader;
        let count = machine.evaluate(&self.count.backedge_taken);
        // A test that is poison is frozen, and may pass.
        if evolution
            .assumptions
            .iter()
            .any(|assumption| machine.evaluate(&assumption.fails_if) == Some(1))
        {
            return Ok(());
        }
        // A loop that was stopped may be one that never ends, or breaks a promise later. Then nothing is claimed.
        let is_promised = self.analysed.function.to_string().contains("mustprogress")
            || self
                .analysed
                .function
                .insts
                .values()
                .any(|inst| !inst.flags.is_empty());
        if self.run.exit.is_none() && is_promised {
            return Ok(());
        }
        self.check_count(count.ok_or("the count is poison")?)?;
        self.check_inductions()?;
        self.check_addresses()?;
        self.check_order()
    }

    fn check_count(&mut self, count: u128) -> Result<(), String> {
        let taken = self.run.iterations.len() as u128 - 1;
        let is_counted = self
            .run
            .exit
            .is_some_and(|exit| self.count.countable.contains(&exit));
        ensure(
            if is_counted {
                count == taken
            } else {
                count >= taken
            },
            || format!("{taken} backedges, not {count}"),
        )?;
        ensure(taken <= self.count.max_backedge_taken, || {
            format!("{taken} backedges are past the bound")
        })?;
        let iterations = self
            .run
            .at_preheader
            .evaluate(&self.count.iterations(&self.analysed.function, &Type::I64));
        ensure(!is_counted || iterations == Some(taken + 1), || {
            format!("{iterations:?} iterations")
        })?;
        self.tested(if self.analysed.evolution.assumptions.is_empty() {
            "counts"
        } else {
            "counts under assumptions"
        });
        Ok(())
    }

    fn check_inductions(&mut self) -> Result<(), String> {
        for induction in &self.analysed.evolution.inductions {
            let machine = &self.run.at_preheader;
            let Some((start, step)) = machine
                .value(&induction.start)
                .zip(machine.evaluate(&induction.step))
            else {
                continue;
            };
            let bits = self.analysed.function[induction.phi].ty.int_bits().unwrap();
            for (number, iteration) in (0..).zip(&self.run.iterations) {
                let expected = mask_to_width(start + number * step, bits);
                let is_right = iteration.phis[&induction.phi].is_none_or(|value| value == expected);
                ensure(is_right, || {
                    format!("{:?} in iteration {number}", induction.phi)
                })?;
            }
            self.tested("inductions");
        }
        Ok(())
    }

    fn check_addresses(&mut self) -> Result<(), String> {
        for (&access, facts) in &self.analysed.evolution.memory.accesses {
            let iterations = &self.run.iterations;
            let size = self.size(access);
            // The last iteration may leave before its promises are put to use.
            let whole = &iterations[..iterations.len() - 1];
            let is_used = |number: usize| {
                iterations[number]
                    .touched
                    .iter()
                    .any(|touch| touch.0 == access)
            };
            for (number, iteration) in whole
                .iter()
                .enumerate()
                .filter(|_| facts.always_dereferenceable)
            {
                let Some(address) = iteration.addresses[&access] else {
                    continue;
                };
                let is_touched = iteration
                    .touched
                    .iter()
                    .any(|&(other, at)| at == address && self.size(other) >= size);
                let is_in_table =
                    address >= TABLE && address + size <= TABLE + 400 && address % size == 0;
                ensure(is_touched || is_in_table, || {
                    format!("{access:?} reads {address} in iteration {number}")
                })?;
                *self.tally.entry("dereferenceable").or_default() += usize::from(!is_used(number));
            }
            let stride = match facts.pattern {
                Pattern::Invariant => 0,
                Pattern::Strided(stride) => i128::from(stride) * size as i128,
                Pattern::Irregular => continue,
            };
            let Some(last) = (0..iterations.len()).rfind(|&number| is_used(number)) else {
                continue;
            };
            let address = |number: usize| iterations[number].addresses[&access];
            for number in 0..last {
                let expected = address(number)
                    .map(|address| mask_to_width(address.wrapping_add_signed(stride), 64));
                ensure(expected == address(number + 1), || {
                    format!("{access:?} leaves its stride after iteration {number}")
                })?;
            }
            self.tested("strides");
        }
        Ok(())
    }

    /// Accesses that share a byte, one of them a store, must keep their order in the vector loop.
    fn check_order(&mut self) -> Result<(), String> {
        let Analysed {
            function,
            shape,
            evolution,
            ..
        } = self.analysed;
        let memory = &evolution.memory;
        let machine = &self.run.at_preheader;
        let lanes = memory
            .max_safe_lanes
            .map_or(LANES, |lanes| LANES.min(lanes as usize));
        let fails = memory.checks.iter().any(|check| match &check.test {
            OverlapTest::Ranges { fails_if } => machine.evaluate(fails_if) == Some(1),
            OverlapTest::Distance {
                bytes,
                bytes_per_lane,
            } => machine
                .evaluate(bytes)
                .is_some_and(|bytes| bytes < lanes as u128 * u128::from(*bytes_per_lane)),
        });
        // Pointers that stray from their object's neighbourhood are undefined, which the machine does not notice.
        let strays = self
            .run
            .iterations
            .iter()
            .flat_map(|iteration| &iteration.touched)
            .any(|&(_, at)| {
                [1 << 20, TABLE]
                    .iter()
                    .all(|object| at.abs_diff(*object) > 1 << 19)
            });
        if fails || strays || !memory.blockers.is_empty() {
            return Ok(());
        }
        let mut places: FxHashMap<InstId, usize> = shape
            .blocks
            .iter()
            .flat_map(|&block| &function[block].insts)
            .copied()
            .zip(0..)
            .collect();
        for group in &memory.groups {
            let members = group
                .members
                .iter()
                .flatten()
                .sorted_by_key(|member| places[member])
                .collect_vec();
            let place = places[if self.is_store(*members[0]) {
                members[members.len() - 1]
            } else {
                members[0]
            }];
            places.extend(members.into_iter().map(|&member| (member, place)));
        }
        let touches = self
            .run
            .iterations
            .iter()
            .enumerate()
            .flat_map(|(number, iteration)| {
                iteration
                    .touched
                    .iter()
                    .map(move |&(access, at)| (number, access, at))
            })
            .collect_vec();
        for (index, &(first, a, at)) in touches.iter().enumerate() {
            for &(second, b, other) in touches[index + 1..]
                .iter()
                .take_while(|touch| touch.0 < first + lanes)
            {
                let meet = at < other + self.size(b)
                    && other < at + self.size(a)
                    && (self.is_store(a) || self.is_store(b));
                ensure(!meet || places[&a] <= places[&b], || {
                    format!("{a:?} of iteration {first} and {b:?} of {second} swap")
                })?;
            }
        }
        for check in memory
            .checks
            .iter()
            .filter(|check| matches!(check.test, OverlapTest::Ranges { .. }))
        {
            let [ours, theirs] = check.accesses.each_ref().map(|side| {
                touches
                    .iter()
                    .filter(|touch| side.contains(&touch.1))
                    .take(40)
                    .collect_vec()
            });

            for (&(_, a, at), &(_, b, other)) in iproduct!(ours, theirs.iter().copied()) {
                ensure(
                    at >= other + self.size(b) || other >= at + self.size(a),
                    || format!("{a:?} and {b:?} overlap"),
                )?;
            }
        }
        self.tested(match (memory.checks.is_empty(), memory.groups.is_empty()) {
            (_, false) => "legal with groups",
            (false, _) => "legal under checks",
            _ => "legal",
        });
        Ok(())
    }
}
