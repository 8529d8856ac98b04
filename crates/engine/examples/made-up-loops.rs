//! Writes the property test's loops to a folder, for LLVM to judge: `made-up-loops FOLDER COUNT`.

#[path = "../tests/lanes/generator/mod.rs"]
mod generator;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: made-up-loops FOLDER COUNT".into());
    };
    for seed in 0..count.parse()? {
        std::fs::write(
            Path::new(folder).join(format!("loop-{seed}.ll")),
            generator::request(seed).source,
        )?;
    }
    Ok(())
}
