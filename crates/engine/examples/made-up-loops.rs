//! Writes loops like the property test's to a folder, for LLVM to judge: `made-up-loops FOLDER COUNT [idioms]`.

#[path = "../tests/lanes/generator/mod.rs"]
mod generator;

use std::error::Error;
use std::path::Path;

use generator::{Idiom, corners, requests, requests_with, reshapable};
use proptest::prop_oneof;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let (folder, count, kinds) = match &arguments[..] {
        [_, folder, count] => {
            let mixed =
                prop_oneof![4 => requests(), 1 => reshapable::requests(), 1 => corners::requests()];
            (folder, count, vec![mixed.boxed()])
        }
        [_, folder, count, word] if word == "idioms" => {
            let kinds = Idiom::ALL.map(|idiom| requests_with(idiom).boxed());
            (folder, count, kinds.to_vec())
        }
        _ => return Err("usage: made-up-loops FOLDER COUNT [idioms]".into()),
    };
    let mut runner = TestRunner::deterministic();
    for (number, requests) in (0..count.parse::<u32>()?).zip(kinds.iter().cycle()) {
        let made = requests
            .new_tree(&mut runner)
            .map_err(|reason| reason.to_string())?;
        let path = Path::new(folder).join(format!("loop-{number}.ll"));
        std::fs::write(path, made.current().source)?;
    }
    Ok(())
}
