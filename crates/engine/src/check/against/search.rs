//! Looks for an input on which the candidate differs from the reference, and makes it small.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::candidate::Candidate;
use super::mistakes::Inquiry;
use super::recording::{Recording, Wanted};
use crate::check::compare::{Finding, FindingKind, compare, unfit};
use crate::check::worlds::{Case, Worlds};
use crate::data::Difference;
use crate::interp::{Actor, DataPreset, Inputs, Overlap, Purpose, parameter_name};
use crate::ir::{Function, InstId, Op, Value};
use crate::order::Order;

/// No more inputs are made once the reference has burned this much on them.
const FUEL_FOR_TESTS: u64 = 1_500_000;
/// How many values are tried in the place of others, to make an input simpler.
const MAX_SIMPLIFICATIONS: usize = 160;
const MAX_OVERLAPS: usize = 36;

pub struct Bench<'a> {
    pub worlds: Worlds<'a>,
    pub candidate: Candidate<'a>,
    pub arrays_are_apart: bool,
}

/// The inputs on which the reference is defined, from the shortest, each with what the candidate does wrong.
#[derive(Default)]
pub struct Tests {
    pub results: Vec<(Case, Option<Finding>)>,
    /// Why the reference was no use on some other input.
    pub excuse: Option<Finding>,
}

impl Tests {
    pub fn first_failure(&self) -> Option<(&Case, &Finding)> {
        let mut results = self.results.iter();
        results.find_map(|(case, finding)| Some((case, finding.as_ref()?)))
    }

    pub fn passed(&self) -> usize {
        self.results.iter().filter(|it| it.1.is_none()).count()
    }
}

impl Bench<'_> {
    /// What `function`, which is the candidate or a repair of it, does wrong.
    pub fn judge(&self, function: &Function, case: &Case) -> Option<Finding> {
        let run = self.candidate.run_as(function, case, Wanted::default());
        self.finding(case, &run)
    }

    pub fn finding(&self, case: &Case, run: &Recording) -> Option<Finding> {
        unfit(&case.scalar).is_none().then_some(())?;
        compare(self.worlds.subject, &case.scalar, &run.execution)
            .filter(|finding| finding.kind != FindingKind::NoReference)
    }

    /// Runs inputs whose arrays lie apart.
    pub fn test(&self) -> Tests {
        let lanes = self.candidate.lanes;
        let dense = (0..=2 * lanes + 3).filter(|count| {
            lanes <= 16 || *count < 4 || matches!((count + 1) % (lanes / 2), 0..=2)
        });
        let counts = dense.chain([
            3 * lanes,
            4 * lanes,
            4 * lanes + lanes / 2 + 1,
            9 * lanes - 1,
        ]);
        let inputs = counts.cartesian_product(0..3).zip(0..);
        let inputs = inputs.map(|((count, round), seed)| Inputs {
            seed,
            trip_count: Some(count),
            preset: match round {
                1 => DataPreset::ALL[seed as usize / 3 % DataPreset::ALL.len()],
                _ => DataPreset::Random,
            },
            extremes: round == 2,
            vscale: self.candidate.is_scalable.then_some(1 << round),
            ..Inputs::default()
        });
        self.run_all(inputs)
    }

    /// Runs inputs in which one array lies on another.
    pub fn test_overlaps(&self) -> Tests {
        let overlaps = self.overlaps().into_iter().take(MAX_OVERLAPS).zip(0..);
        self.run_all(overlaps.map(|(overlap, seed)| Inputs {
            seed,
            trip_count: Some(2 * self.candidate.lanes + 3),
            overlap: Some(overlap),
            ..Inputs::default()
        }))
    }

    /// Those that neither function rules out.
    pub fn overlaps(&self) -> Vec<Overlap> {
        let Candidate {
            module,
            function,
            lanes,
            ..
        } = self.candidate;
        let is_restricted = |array: &str| {
            let reference = self.worlds.subject.function;
            let mut parameters = function.parameters.iter().enumerate();
            parameters.any(|(at, parameter)| {
                parameter_name(reference, at) == array
                    && module.attribute(&parameter.attributes, "noalias").is_some()
            })
        };
        let maker = &self.worlds.maker;
        let mut all = maker.overlaps(lanes);
        all.extend(maker.overlaps_against_promise(lanes));
        all.retain(|it| {
            !self.arrays_are_apart && !is_restricted(&it.array) && !is_restricted(&it.onto)
        });
        all
    }

    fn run_all(&self, inputs: impl Iterator<Item = Inputs>) -> Tests {
        let mut tests = Tests::default();
        let mut fuel = 0;
        for inputs in inputs {
            let case = self.worlds.case(inputs);
            fuel += case.scalar.fuel_used.min(FUEL_FOR_TESTS / 4);
            if let Some(excuse) = unfit(&case.scalar) {
                tests.excuse.get_or_insert(excuse);
            } else {
                let finding = self.judge(self.candidate.function, &case);
                let is_final = finding
                    .as_ref()
                    .is_some_and(|it| it.kind != FindingKind::Difference);
                tests.results.push((case, finding));
                if is_final {
                    break;
                }
            }
            if fuel > FUEL_FOR_TESTS {
                break;
            }
        }
        tests.results.order_by_key(|(case, _)| case.trip_count());
        tests
    }

    /// The numbers of an input that do not set how long it runs, by name.
    pub fn data_of(&self, case: &Case) -> BTreeMap<String, String> {
        let is_data = |at: usize| {
            let purpose = self.worlds.maker.purpose(&Value::Arg(at as u32));
            matches!(purpose, Purpose::Data | Purpose::Index)
        };
        let numbers = self.worlds.numbers(&case.world).into_iter();
        let numbers = numbers.filter(|it| is_data(it.0)).map(|it| (it.1, it.2));
        numbers.chain(self.worlds.cells(&case.world)).collect()
    }

    /// The same input, with these edits too.
    pub fn edited(&self, case: &Case, edits: impl IntoIterator<Item = (String, String)>) -> Case {
        let mut inputs = case.inputs.clone();
        inputs.edits.extend(edits);
        self.worlds.case(inputs)
    }

    /// Puts 0 or 1 in the place of each number, as long as the same instruction goes wrong.
    pub fn shrink(&self, inputs: &Inputs) -> Case {
        let mut case = self.worlds.case(inputs.clone());
        let function = self.candidate.function;
        let culprit = |case: &Case| {
            let finding = self.judge(function, case)?;
            (finding.kind == FindingKind::Difference).then_some(finding.site.actor)
        };
        let Some(first) = culprit(&case) else {
            return case;
        };
        let data = self.data_of(&case);
        if 2 * data.len() > MAX_SIMPLIFICATIONS {
            return case;
        }
        for (name, value) in data {
            for simple in ["0", "1"] {
                if value.trim_end_matches(".0") == simple {
                    break;
                }
                let simpler = self.edited(&case, [(name.clone(), simple.to_owned())]);
                if culprit(&simpler) == Some(first) {
                    case = simpler;
                    break;
                }
            }
        }
        case
    }

    /// Places a finding in the candidate, and looks for its cause. `run` has the events.
    pub fn explain(&self, case: &Case, run: &Recording, tests: &Tests) -> Option<Difference> {
        let finding = self.finding(case, run)?;
        let inquiry = Inquiry {
            bench: self,
            case,
            run,
            finding: &finding,
            tests,
        };
        let cause = inquiry.cause();
        let (inst, trip, lane) = self.locate(&finding, run);
        let trip = trip.or(cause.as_ref().and_then(|it| it.trip));
        let lane = lane.or(cause.as_ref().and_then(|it| it.lane));
        let subject = match (trip, lane) {
            (Some(trip), Some(lane)) => format!("In lane {lane} of iteration {trip}, it"),
            (Some(trip), None) => format!("In iteration {trip}, it"),
            (None, Some(lane)) => format!("In lane {lane}, it"),
            (None, None) => "It".to_owned(),
        };
        let message = match (&finding, finding.site.actor) {
            (
                Finding {
                    is_in_scalar: true, ..
                },
                _,
            ) => format!("The reference {}.", finding.message),
            (_, Some(_)) => format!("{subject} {}.", finding.message),
            (_, None) if trip.is_none() => format!("It {}.", finding.message),
            (_, None) => format!(
                "{subject} goes wrong, and in the end it {}.",
                finding.message
            ),
        };
        let place = inst.map(|it| self.candidate.places[it]).unwrap_or_default();
        Some(Difference {
            message: self.reworded(&message, case),
            line: place.line,
            range: place.range,
            iteration: trip.map(|it| it as u32),
            lane,
            inputs: case.inputs.clone(),
            input_text: self.worlds.describe(case),
            mistake: cause.map(|it| it.mistake),
        })
    }

    /// Speaks of the reference, and says why an array that nobody gave a size has an end.
    fn reworded(&self, message: &str, case: &Case) -> String {
        let message = message
            .replace("the scalar loop", "the reference")
            .replace("the scalar code", "the reference");
        let mut arrays = case.world.memory.objects.iter().filter(|it| it.can_grow);
        let is_past = |name: &str| message.ends_with(&format!("which is past the end of {name}."));
        match arrays.find(|it| is_past(&it.name)) {
            Some(array) => format!(
                "{message} The reference does not go that far, so {} may end before it.",
                array.name
            ),
            None => message,
        }
    }

    /// The candidate's instruction, trip and lane.
    fn locate(
        &self,
        finding: &Finding,
        run: &Recording,
    ) -> (Option<InstId>, Option<usize>, Option<u32>) {
        let function = self.candidate.function;
        let site = finding.site;
        match site.actor {
            Some(Actor::Inst(inst)) if !finding.is_in_scalar => (Some(inst), site.trip, site.lane),
            Some(_) => {
                // It lacks a store of the reference. The place for that is the store that it has.
                let is_store = |inst: &InstId| {
                    let stores = matches!(function[*inst].op, Op::Store(_) | Op::Call(_));
                    let value = function[*inst].operands.first();
                    let is_vector = value.is_some_and(|it| function.type_of(it).lanes().is_some());
                    stores && is_vector && function[*inst].ty == crate::ir::Type::Void
                };
                let insts = function.layout.iter().flat_map(|&it| &function[it].insts);
                let last = insts.copied().rfind(is_store);
                let lanes = self.candidate.lanes as usize;
                let trip = site.trip.map(|it| it / lanes);
                let lane = site.trip.map(|it| (it % lanes) as u32);
                (last.or(run.events.last().map(|it| it.inst)), trip, lane)
            }
            None => {
                // The `ret` of several `return`s stands at the closing brace, so what it returns says more.
                let last = run.events.last();
                let returned = last.and_then(|it| it.operands.first()?.event);
                let source = returned.map(|at| run.events[at].inst);
                let source = source.filter(|&it| self.candidate.places[it].line.is_some());
                (source.or(last.map(|it| it.inst)), None, None)
            }
        }
    }
}
