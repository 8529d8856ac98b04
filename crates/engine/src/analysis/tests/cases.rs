//! Runs `tests/cases/analysis/*.ll`. The `;;` lines above a function are what is known of its first loop.
//! `BLESS=1` rewrites them.

use std::{env, fs, path::Path};

use itertools::Itertools;

use super::{Analysed, analyse};
use crate::analysis::{Blocker, OverlapTest, find_loops};
use crate::ir::{Function, InstId, Module, Op, Value};
use crate::parse::parse_module;
use crate::wording::Terms;

#[test]
fn facts_are_as_the_case_files_state() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases/analysis");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect_vec();
    assert!(!paths.is_empty());
    for path in paths {
        let stated = fs::read_to_string(&path).unwrap();
        let module =
            parse_module(&stated).unwrap_or_else(|error| panic!("{}: {error:?}", path.display()));
        let mut functions = module.functions.iter();
        let mut found = String::new();
        for line in stated.lines().filter(|line| !line.starts_with(";;")) {
            if line.starts_with("define") {
                found.extend(
                    facts(&module, functions.next().unwrap())
                        .iter()
                        .map(|fact| format!(";; {fact}\n")),
                );
            }
            found += line;
            found += "\n";
        }
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &found).unwrap();
        } else {
            let difference = similar::TextDiff::from_lines(&stated, &found)
                .unified_diff()
                .to_string();
            assert!(stated == found, "{}\n{difference}", path.display());
        }
    }
}

fn facts(module: &Module, function: &Function) -> Vec<String> {
    analyse(module, function, find_loops(function)[0].header).map_or_else(
        |blocker| vec![blocked(function, &blocker)],
        |found| summary(&found),
    )
}

fn blocked(function: &Function, blocker: &Blocker) -> String {
    format!("blocker: {}", Terms::of_ir(function).blocker(blocker))
}

pub fn summary(
    Analysed {
        function,
        shape,
        notes,
        evolution,
    }: &Analysed,
) -> Vec<String> {
    let name = |inst: InstId| match function[inst].address() {
        Some(address) => format!(
            "{} {}",
            function[inst].op.opcode(),
            function.operand(address)
        ),
        None => function.operand(&Value::Inst(inst)).to_string(),
    };
    let mut lines = notes.clone();
    for induction in &evolution.inductions {
        let start = function.operand(&induction.start);
        let step = induction.step.display(function);
        lines.push(format!("{} = {{{start},+,{step}}}", name(induction.phi)));
    }
    lines.push(evolution.trip_count.as_ref().map_or_else(
        |it| blocked(function, it),
        |count| {
            let iterations = count.iterations(function, count.backedge_taken.ty(function));
            let uncountable = shape
                .exits
                .iter()
                .filter(|exit| !count.countable.contains(exit));
            let uncountable = uncountable
                .map(|exit| format!(", unless %{} leaves", function[exit.from].name))
                .join("");
            format!("iterations: {}{uncountable}", iterations.display(function))
        },
    ));
    for assumption in &evolution.assumptions {
        lines.push(format!(
            "assumes {}: fails if {}",
            assumption.description,
            assumption.fails_if.display(function)
        ));
    }
    let memory = &evolution.memory;
    for (&inst, access) in memory.accesses.iter().sorted_by_key(|(inst, _)| **inst) {
        let is_guarded_load = matches!(function[inst].op, Op::Load(_))
            && !evolution
                .unconditional
                .iter()
                .any(|&block| function[block].insts.contains(&inst));
        let safety = if is_guarded_load && access.always_dereferenceable {
            ", dereferenceable"
        } else {
            ""
        };
        lines.push(format!("{}: {:?}{safety}", name(inst), access.pattern));
    }
    for dependence in &memory.dependences {
        let direction = if dependence.is_backward {
            "backward"
        } else {
            "forward"
        };
        let distance = dependence
            .distance
            .map_or("?".into(), |distance| distance.to_string());
        lines.push(format!(
            "{direction} {distance}: {} -> {}",
            name(dependence.source),
            name(dependence.sink)
        ));
    }
    lines.extend(
        memory
            .max_safe_lanes
            .map(|lanes| format!("safe lanes: {lanes}")),
    );
    for check in &memory.checks {
        let fails_if = match &check.test {
            OverlapTest::Ranges { fails_if } => fails_if.display(function).to_string(),
            OverlapTest::Distance {
                bytes,
                bytes_per_lane,
            } => {
                format!(
                    "({} ult VF * UF * {bytes_per_lane})",
                    bytes.display(function)
                )
            }
        };
        lines.push(format!("checks {}: fails if {fails_if}", check.description));
    }
    for group in &memory.groups {
        lines.push(format!(
            "group: {}",
            group
                .members
                .iter()
                .map(|member| member.map_or("gap".into(), name))
                .join(", ")
        ));
    }
    lines.extend(memory.blockers.iter().map(|it| blocked(function, it)));
    lines
}
