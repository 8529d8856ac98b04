use serde::{Deserialize, Serialize};

use super::{Id, LoopResult};

/// All that is needed to time the functions of a module, but for a compiler and a clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bench {
    /// The module with its loops scalar, for the same processor as the vector code.
    pub scalar: String,
    /// The module as [`vectorize`](crate::vectorize) leaves it.
    pub vector: String,
    /// IR to append to either module. `void vplan_call(i32 kernel, ptr image)` calls a kernel with the arguments in a
    /// [`Workload`]'s image, or nothing if there is no such kernel. `ptr vplan_global(i32 index)` finds a variable.
    pub entry: String,
    /// The same as a module of its own, for what another compiler makes of the source. `None` if a kernel or one of its
    /// variables cannot be reached from outside.
    pub separate_entry: Option<String>,
    /// A module that defines the variables which the kernels use and the source only declares, if there are any.
    pub storage: Option<String>,
    /// In the order of the module. A kernel's position is its number.
    pub kernels: Vec<Kernel>,
}

/// All that the page needs to time one loop as WebAssembly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrowserBench {
    /// A module without a triple, with [`Bench::entry`]. The function is kernel 0.
    pub scalar: String,
    /// Likewise. In its line table, the function's first instruction is on line 1, its second on line 2, and so on.
    pub vector: String,
    /// What each of those lines is.
    pub lines: Vec<TracedLine>,
    /// See [`Bench::storage`].
    pub storage: Option<String>,
    /// Without `@`.
    pub function: String,
    /// The size of a pointer in a workload's images.
    pub pointer_bytes: u32,
    /// The code depends on pointers of 64 bits. Other code runs as `wasm32`, whatever it was made for.
    pub is_wasm64: bool,
    /// Lanes in a vector.
    pub vf: u32,
    /// Vectors in an iteration.
    pub uf: u32,
    /// On random data, for a range of shares. There is just one if data does not decide a branch of the loop.
    pub random: Vec<Workload>,
    /// On sorted data, for a range of shares, if data decides a branch.
    pub sorted: Vec<Workload>,
}

/// An instruction of the vector IR.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TracedLine {
    /// As [`Output`](super::Output) has it.
    pub id: Id,
    /// The text of the recipe that it was generated from.
    pub recipe: Option<String>,
}

/// A function that has loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Kernel {
    /// Its loops that were tried. The inputs are made for the first.
    pub loops: Vec<LoopResult>,
    /// One for each of the inputs that were asked for, or a clause that says why there is none.
    pub workloads: Vec<Result<Workload, String>>,
}

/// Arguments and memory for one call, in as many orders as it takes to defeat a branch predictor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Workload {
    /// The most iterations that the loop runs once it is entered.
    pub trip_count: usize,
    /// How many it runs in a call, as far as the interpreter has followed that.
    pub iterations: usize,
    /// The share of the iterations in which the loop's first branch is taken, if it has one.
    pub share: Option<f64>,
    /// By the names of their blocks: how often the loop's branches go to each successor.
    pub branches: Vec<(String, Vec<u32>)>,
    /// The arguments that are numbers, by name.
    pub arguments: Vec<(String, String)>,
    /// How many orders of the data there are.
    pub orders: usize,
    /// The data is random and the loop branches, but too few orders could be made.
    pub may_be_learnt: bool,
    /// By the names of their headers: the share of the function's work that loops do.
    pub work: Vec<(String, f64)>,
    /// Where the arrays are in an image, in rising order. The result is one of them.
    pub arrays: Vec<BenchArray>,
    /// The images, as `crates/engine/src/bench/image.rs` describes them.
    pub data: Vec<u8>,
}

/// A part of an image.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BenchArray {
    /// As the IR has it.
    pub name: String,
    /// Its first byte.
    pub start: usize,
    /// Where its element 0 is.
    pub origin: usize,
    /// In bytes. It is 0 for what has no elements.
    pub element_size: usize,
}

impl Workload {
    /// The speed-up of the whole function that the cost model's verdicts on its loops come to, by Amdahl's law.
    pub fn predicted(&self, loops: &[LoopResult]) -> Option<f64> {
        let mut time = 1.0;
        for tried in loops {
            let Some(decision) = &tried.decision else {
                continue;
            };
            let (_, share) = self
                .work
                .iter()
                .find(|(header, _)| *header == tried.header)?;
            time -= share - share / decision.speedup?;
        }
        (time > 0.0).then(|| 1.0 / time)
    }

    /// The name of the element at this offset of an image, such as `a[3]`.
    pub fn name_at(&self, offset: usize) -> String {
        let Some(array) = self.arrays.iter().rfind(|array| array.start <= offset) else {
            return "an argument".to_owned();
        };
        let from_origin = offset as i64 - array.origin as i64;
        match from_origin.checked_div_euclid(array.element_size as i64) {
            Some(index) => format!("{}[{index}]", array.name),
            None => array.name.clone(),
        }
    }
}
