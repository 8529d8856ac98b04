use serde::{Deserialize, Serialize};

/// How to have LLVM's `opt` vectorize a loop as the engine does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptRun {
    /// For a POSIX shell. It prints the vectorized module.
    pub command: String,
    /// The flags that the command gives to `opt`, but for `-S`.
    pub flags: Vec<String>,
    /// The IR that the command gives to `opt`: the source, with what no flag can say.
    pub module: String,
}
