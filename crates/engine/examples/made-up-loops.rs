//! Writes loops like the property test's to a folder, for LLVM to judge: `made-up-loops FOLDER COUNT [SEED]`.
//!
//! The first line of each file is a comment with the command that vectorizes it under made-up options.

#[path = "../tests/lanes/generator/mod.rs"]
mod generator;

use std::error::Error;
use std::path::Path;

use generator::{Idiom, corners, requests, requests_with, reshapable};
use proptest::prop_oneof;
use proptest::sample::select;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let (folder, count, seed) = match &arguments[..] {
        [_, folder, count] => (folder, count.parse::<u32>()?, 0),
        [_, folder, count, seed] => (folder, count.parse()?, seed.parse()?),
        _ => return Err("usage: made-up-loops FOLDER COUNT [SEED]".into()),
    };
    let mixed = prop_oneof![
        3 => requests(),
        1 => select(&Idiom::ALL).prop_flat_map(requests_with),
        1 => reshapable::requests(),
        1 => corners::requests(),
    ];
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    });
    for number in 0..count {
        let made = mixed.new_tree(&mut runner);
        let request = made.map_err(|reason| reason.to_string())?.current();
        let name = format!("loop-{number}.ll");
        let text = format!("; {}\n{}", request.command(&name), request.source);
        std::fs::write(Path::new(folder).join(name), text)?;
    }
    Ok(())
}
