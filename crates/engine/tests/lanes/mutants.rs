//! The prover never proves a plan that the interpreter shows to be wrong.
//!
//! Each mutant is the plan file of an example at some step, with one small change. For the long campaign, see
//! docs/proofs.md.

use fastrand::Rng;
use itertools::Itertools;
use vplan_engine::data::{Phase, Proof};
use vplan_engine::lanes::{DataPreset, Inputs, RunRequest, VerdictKind};
use vplan_engine::{Exploration, Request, Safeguard, TailStyle, prove_step};

use crate::{example, root};

/// Each of a group may take the place of another.
const SIBLINGS: &[&[&str]] = &[
    &[" add ", " sub ", " mul ", " add nuw ", " add nsw ", " xor "],
    &[" or ", " and ", " logical-and ", " xor "],
    &[
        " eq ", " ne ", " sgt ", " sge ", " slt ", " sle ", " ult ", " ule ", " ugt ",
    ],
    &[" ogt ", " oge ", " olt ", " ugt "],
    &[" fadd ", " fsub ", " fmul "],
    &[" sdiv ", " udiv ", " srem "],
    &[" sext ", " zext "],
    &[
        "getelementptr ",
        "getelementptr inbounds ",
        "getelementptr inbounds nuw ",
    ],
    &["ir<0>", "ir<1>", "ir<-1>", "ir<2>"],
];

#[derive(Debug, Default)]
struct Tally {
    mutants: u32,
    proved: u32,
    refuted: u32,
    only_tested: u32,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// The names of the values on a line.
fn values(line: &str) -> Vec<&str> {
    let starts = line.match_indices("ir<").chain(line.match_indices("vp<"));
    let name = |(start, _)| Some(&line[start..=start + line[start..].find('>')?]);
    starts.sorted().filter_map(name).collect()
}

fn mutate(file: &str, rng: &mut Rng) -> Option<String> {
    let mut lines = file.lines().map(str::to_owned).collect_vec();
    let recipes = lines
        .iter()
        .positions(|line| line.starts_with(' ') && !values(line).is_empty());
    let recipes = recipes.collect_vec();
    let at = *rng.choice(&recipes)?;
    let line = lines[at].clone();
    let (head, tail) = line.split_at(line.find(" = ").unwrap_or(0));
    let used = values(tail);
    let tail = match rng.u32(..6) {
        0 => {
            let [a, b] = [*rng.choice(&used)?, *rng.choice(&used)?];
            tail.replace(a, "\0").replace(b, a).replace('\0', b)
        }
        1 | 2 => {
            let other = *rng.choice(recipes.iter().take_while(|&&it| it < at).collect_vec())?;
            tail.replacen(*rng.choice(&used)?, rng.choice(values(&lines[other]))?, 1)
        }
        3 => tail[..tail.rfind(" (mask ").or(tail.rfind(", "))?].to_owned(),
        _ => {
            let present = SIBLINGS
                .iter()
                .flat_map(|group| group.iter().map(move |word| (group, word)));
            let (group, word) =
                rng.choice(present.filter(|it| tail.contains(it.1)).collect_vec())?;
            tail.replacen(word, rng.choice(*group)?, 1)
        }
    };
    lines[at] = format!("{head}{tail}");
    (lines[at] != line).then(|| lines.join("\n") + "\n")
}

fn is_wrong(mutant: &Exploration, step: &str, inputs: Inputs) -> bool {
    let mut request = RunRequest::default();
    request.inputs = inputs;
    mutant.run(Some(step), &request).unwrap().verdict.kind == VerdictKind::Different
}

/// Each trip count up to the bound, on three kinds of data.
fn fails_a_test(mutant: &Exploration, step: &str, bound: u32) -> bool {
    (0..=bound)
        .rev()
        .cartesian_product(0..3)
        .any(|(trip_count, round)| {
            let mut inputs = Inputs::default();
            inputs.seed = 3 * trip_count + round;
            inputs.trip_count = Some(trip_count);
            inputs.extremes = round == 1;
            if round == 2 {
                inputs.preset = DataPreset::ALL[trip_count as usize % DataPreset::ALL.len()];
            }
            is_wrong(mutant, step, inputs)
        })
}

#[test]
fn no_wrong_plan_is_proved() {
    let index = std::fs::read_to_string(root().join("static/examples/index.json")).unwrap();
    let index: Vec<serde_json::Value> = serde_json::from_str(&index).unwrap();
    let wanted = setting("VPLAN_MUTANTS", 40) as u32;
    let mut rng = Rng::with_seed(setting("VPLAN_SEED", 1));
    let mut tally = Tally::default();
    while tally.mutants < wanted {
        let name = rng.choice(&index).unwrap()["name"].as_str().unwrap();
        let mut request = example(name);
        let vf = if rng.bool() { 2 } else { 4 };
        request.options.vf = Some(vf);
        request.options.uf = Some(rng.u32(1..=4 / vf));
        if request.options.tail.is_none() && rng.bool() {
            request.options.tail = Some(TailStyle::Fold);
        }
        let original = Exploration::new(&request);
        let steps = original.overview().timeline.iter();
        let steps =
            steps.filter(|it| it.changed && (Phase::Build..=Phase::Lower).contains(&it.phase));
        let Some(file) = rng
            .choice(steps.collect_vec())
            .and_then(|it| original.plan_file(Some(&it.key())))
        else {
            continue;
        };
        let sources = (0..40)
            .filter_map(|_| mutate(&file, &mut rng))
            .unique()
            .collect_vec();
        let valid = sources
            .into_iter()
            .filter(|it| vplan_engine::validate(&Request::new(it)).is_ok());
        for source in valid.take(4) {
            let mutant = Exploration::new(&Request::new(&source));
            let is_generated = mutant
                .overview()
                .timeline
                .last()
                .is_some_and(|it| it.phase == Phase::Generate);
            let step = if is_generated && rng.u32(..3) == 0 {
                Request::LAST
            } else {
                Request::FIRST
            };
            let Some(proof) = mutant.prove(Some(step)) else {
                continue;
            };
            tally.mutants += 1;
            match proof {
                Proof::Proved { trip_count, .. } => {
                    tally.proved += 1;
                    assert!(
                        !fails_a_test(&mutant, step, trip_count.min(19)),
                        "at step {step}:\n{source}"
                    );
                }
                Proof::Refuted { inputs } => {
                    tally.refuted += 1;
                    assert!(is_wrong(&mutant, step, inputs), "at step {step}:\n{source}");
                }
                Proof::OnlyTested { reason } => {
                    tally.only_tested += 1;
                    println!("{name}, {step} step: {reason}");
                }
            }
        }
    }
    println!("{tally:?}");
    assert!(
        tally.proved > wanted / 20 && tally.refuted > wanted / 3,
        "{tally:?}"
    );
    // The prover declines the plans of reshaped loops and of most idioms, which make a fifth of the mutants.
    assert!(tally.only_tested < 2 * wanted / 5, "{tally:?}");
}

#[test]
fn a_fault_in_the_second_vector_of_a_split_range_is_found() {
    let mut request = example("split-range");
    request.options.vf = Some(4);
    request.options.uf = Some(1);
    let file = Exploration::new(&request).plan_file(Some("masks")).unwrap();
    let stuck = file.replace("ir<%inc.once>, ir<1>,", "ir<%inc.once>, ir<0>,");
    assert_ne!(stuck, file);
    let prove = |file: &str| Exploration::new(&Request::new(file)).prove(Some(Request::LAST));
    assert!(matches!(prove(&file), Some(Proof::Proved { .. })));
    assert!(matches!(prove(&stuck), Some(Proof::Refuted { .. })));
}

#[test]
fn each_step_is_proved() {
    for name in [
        "nested-ifs",
        "conditional-sum",
        "early-exit",
        "replicate-region",
    ] {
        let mut request = example(name);
        request.options.vf = Some(2);
        let exploration = Exploration::new(&request);
        let steps = exploration.overview().timeline.iter();
        for step in
            steps.filter(|it| it.changed && it.phase >= Phase::Build && it.sub_step.is_none())
        {
            let proof = exploration.prove(Some(&step.key())).unwrap();
            assert!(proof.is_proved(), "{name}, {}: {proof}", step.key());
        }
    }
}

#[test]
fn a_missing_safeguard_is_found_with_its_input() {
    for (safeguard, name) in [
        (Safeguard::StoreMask, "guarded-store"),
        (Safeguard::LoadMask, "guarded-load"),
        (Safeguard::DivisionGuard, "guarded-division"),
    ] {
        let mut request = example(name);
        request.options.without = [safeguard].into_iter().collect();
        request.step = Some(Request::LAST.into());
        let Some(Proof::Refuted { inputs }) = prove_step(&request) else {
            panic!("{name} is not refuted");
        };
        assert!(
            is_wrong(&Exploration::new(&request), Request::LAST, inputs),
            "{name}"
        );
    }
}
