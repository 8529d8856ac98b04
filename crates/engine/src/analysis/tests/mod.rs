mod cases;
mod control_flow;
mod generator;
mod machine;
mod outer_loops;
mod soundness;

use rustc_hash::FxHashSet;

use super::{Blocker, CanonicalLoop, Evolution, canonicalize, evolve};
use crate::ir::{BlockId, Function, Module};
use crate::verify::verify_function;

struct Analysed {
    function: Function,
    shape: CanonicalLoop,
    notes: Vec<String>,
    evolution: Evolution,
}

fn analyse(module: &Module, source: &Function, header: BlockId) -> Result<Analysed, Blocker> {
    let mut function = std::borrow::Cow::Borrowed(source);
    let mut notes = Vec::new();
    let shape = canonicalize(&mut function, header, &mut |note| notes.push(note))?;
    if let Err(invalid) = verify_function(module, &function) {
        panic!("{invalid:?}\n{source}\nbecame\n{function}");
    }
    let evolution = evolve(
        &super::ScalarLoop::new(module, &function, &shape),
        &FxHashSet::default(),
    );
    Ok(Analysed {
        function: function.into_owned(),
        shape,
        notes,
        evolution,
    })
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
