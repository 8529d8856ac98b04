//! An example or a made-up loop with a few edits, under any options, is declined or becomes valid IR that does what the scalar
//! loop does, and each step can be shown.
//!
//! Edits of bytes seldom leave IR valid, so the fuzzer's bytes choose edits of words and lines.
#![no_main]

#[path = "../../crates/engine/tests/lanes/generator/mod.rs"]
mod generator;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use vplan_engine::lanes::VerdictKind;
use vplan_engine::{
    BranchStyle, CheckOptions, Checker, Exploration, MaskEquality, MaskStyle, Request, TailStyle,
    TargetName,
};
use vplan_engine::{print, vectorize};

const RUNS_FOR_EACH_VIEW: usize = 8;

/// A word may be replaced by another of its family.
const FAMILIES: &[&str] = &[
    "add sub mul sdiv udiv srem urem shl lshr ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "eq ne slt sle sgt sge ult ule ugt uge",
    "zext sext",
    "nsw nuw",
    "true false poison undef",
    "0 1 -1 2 3 4 7 31 64 255 2147483647 -2147483648 9223372036854775807 -9223372036854775808",
];
const TYPES: &[&str] = &[
    "i1", "i8", "i16", "i24", "i32", "i64", "i128", "i256", "half", "float", "double", "fp128",
];

static SEEDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folders = env::var("LOOPS").unwrap_or("static/examples:tests/traps".into());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entries =
        env::split_paths(&folders).flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    paths
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Unstructured::new(bytes);
    let Ok(request) = request(&mut choices) else {
        return;
    };
    if env::var_os("SHOW_REQUEST").is_some() {
        eprintln!("; {}\n{}", request.command("loop.ll"), request.source);
    }
    let Ok(vectorized) = vectorize(&request) else {
        return;
    };
    print(&vectorized.module).unwrap_or_else(|fault| panic!("{fault} in\n{}", vectorized.module));
    let mut effort = CheckOptions::default();
    effort.max_inputs = Some(3);
    // Metadata may say that a loop is parallel when, on made-up data, it is not.
    let may_differ = request.source.contains("parallel_");
    let mut checker = Checker::new(&request).unwrap();
    for tried in vectorized.loops {
        let checked = checker.check(tried, &effort);
        let Some(failure) = checked.failure else {
            continue;
        };
        // The utilization is that of an input on which the scalar loop has run to its end.
        let hangs = failure.kind == VerdictKind::OutOfFuel && checked.utilization.is_some();
        let differs = failure.kind == VerdictKind::Different && !may_differ;
        assert!(!hangs && !differs, "{}", failure.message);
    }
    // Showing a step takes half as long as all the above, so only some runs do it.
    let lot = hash(bytes) as usize;
    if lot.is_multiple_of(RUNS_FOR_EACH_VIEW) {
        let exploration = Exploration::new(&request);
        let steps = exploration.overview().timeline.len();
        if let Some(step) = (lot / RUNS_FOR_EACH_VIEW).checked_rem(steps) {
            assert!(exploration.frame(step, None).is_some());
        }
    }
});

fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
}

fn request(choices: &mut Unstructured) -> Result<Request> {
    let (mut request, most_edits) = if choices.ratio(1, 3)? {
        (example(choices)?, 8)
    } else {
        (made_up(choices)?, 2)
    };
    // An edit could make the result depend on what an inexact operation gives.
    if request.source.contains("!fpmath") {
        return Ok(request);
    }
    for _ in 0..choices.int_in_range(0..=most_edits)? {
        let edited = edit(&request.source, choices)?;
        if print(&edited).is_ok() {
            request.source = edited;
        }
    }
    Ok(request)
}

fn made_up(choices: &mut Unstructured) -> Result<Request> {
    let requests = match choices.int_in_range(0..=7)? {
        0 => generator::requests().boxed(),
        1 => generator::requests_with(*choices.choose(&generator::Idiom::ALL)?).boxed(),
        2 => generator::reshapable::requests().boxed(),
        _ => generator::corners::requests().boxed(),
    };
    // All the bytes make the seed, so that nearly each change of them gives another loop.
    let seed = hash(choices.peek_bytes(choices.len()).unwrap_or_default());
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    });
    Ok(requests.new_tree(&mut runner).unwrap().current())
}

fn example(choices: &mut Unstructured) -> Result<Request> {
    let mut request = Request::new(choices.choose(&SEEDS)?);
    request.options.target = *choices.choose(TargetName::ALL)?;
    request.options.vf = *choices.choose(&[None, Some(1), Some(2), Some(4), Some(8)])?;
    request.options.uf = *choices.choose(&[None, Some(1), Some(2), Some(3)])?;
    request.options.tail = if choices.arbitrary()? {
        Some(*choices.choose(TailStyle::ALL)?)
    } else {
        None
    };
    request.options.scalable = matches!(request.options.target, TargetName::Sve | TargetName::Rvv)
        && choices.arbitrary()?;
    request.options.epilogue_vf = choices.ratio(1, 8)?.then_some(2);
    request.options.in_loop_reductions = choices.ratio(1, 8)?;
    if choices.ratio(1, 3)? {
        request.options.masks = *choices.choose(MaskStyle::ALL)?;
        request.options.mask_equality = *choices.choose(MaskEquality::ALL)?;
        request.options.branches = *choices.choose(BranchStyle::ALL)?;
        request.options.force_combine = choices.arbitrary()?;
    }
    Ok(request)
}

fn edit(source: &str, choices: &mut Unstructured) -> Result<String> {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    let body: Vec<usize> = (0..lines.len())
        .filter(|&line| lines[line].starts_with("  "))
        .collect();
    let line = *choices.choose(&body)?;
    let other = *choices.choose(&body)?;
    match choices.int_in_range(0..=8)? {
        0 => lines.swap(line, other),
        1 => lines[line].clear(),
        2 => return Ok(source.replace(choices.choose(TYPES)?, choices.choose(TYPES)?)),
        3 => lines.insert(other, lines[line].clone()),
        _ => {
            let mut own: Vec<&str> = words(&lines[line]).collect();
            let position = choices.choose_index(own.len())?;
            let is_family = |family: &&&str| family.split(' ').any(|word| word == own[position]);
            let mut substitutes: Vec<&str> = FAMILIES
                .iter()
                .filter(is_family)
                .flat_map(|it| it.split(' '))
                .collect();
            if substitutes.is_empty() || choices.ratio(1, 4)? {
                substitutes = words(&lines[other])
                    .filter(|word| word.starts_with('%'))
                    .chain(["1"])
                    .collect();
            }
            own[position] = choices.choose(&substitutes)?;
            lines[line] = format!("  {}", own.join(" "));
        }
    }
    Ok(lines.join("\n"))
}

/// Words, and the punctuation between them.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let pieces = line
        .split_whitespace()
        .flat_map(|word| word.split_inclusive([',', ')']));
    pieces
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches([',', ')']).len())))
        .filter(|it| !it.is_empty())
}
