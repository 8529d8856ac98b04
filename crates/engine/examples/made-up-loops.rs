//! Writes loops like the property test's to a folder, for LLVM to judge: `made-up-loops FOLDER COUNT`.

#[path = "../tests/lanes/generator/mod.rs"]
mod generator;

use std::error::Error;
use std::path::Path;

use proptest::prop_oneof;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: made-up-loops FOLDER COUNT".into());
    };
    let requests = prop_oneof![4 => generator::requests(), 1 => generator::reshapable::requests()];
    let mut runner = TestRunner::deterministic();
    for number in 0..count.parse::<u32>()? {
        let made = requests
            .new_tree(&mut runner)
            .map_err(|reason| reason.to_string())?;
        let path = Path::new(folder).join(format!("loop-{number}.ll"));
        std::fs::write(path, made.current().source)?;
    }
    Ok(())
}
