//! Links to Compiler Explorer, which has LLVM for the targets that the page's own clang lacks.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;
use vplan_engine::{Decision, Options, TargetName};

use super::commands;
use super::llvm::without_target;

/// Many servers refuse a path that is longer.
const MAX_PLAIN_CHARACTERS: usize = 8000;

/// There `opt` vectorizes the loop with these options and prints its plans.
pub fn link_to_opt(ir: &str, options: &Options, decision: Option<&Decision>) -> String {
    let command = commands::opt(options, decision);
    let flags = command.split(' ').skip(1).filter(|word| !["-S", commands::SOURCE_FILE].contains(word)).join(" ");
    let ir = if options.target == TargetName::Generic { ir.to_owned() } else { without_target(ir) };
    link(&ir, "opt-assertions-trunk", &format!("{flags} -debug-only=loop-vectorize"))
}

/// There `llc` compiles our output. That names its own target.
pub fn link_to_assembly(module: &str) -> String {
    link(module, "llctrunk", "-O2")
}

/// Compiler Explorer reads its "client state" as JSON in base64, compressed with zlib or not.
fn link(source: &str, compiler: &str, flags: &str) -> String {
    let compilers = [json!({ "id": compiler, "options": flags })];
    let state = json!({ "sessions": [{ "id": 1, "language": "llvm", "source": source, "compilers": compilers }] });
    let mut bytes = state.to_string().into_bytes();
    if bytes.len() * 4 / 3 > MAX_PLAIN_CHARACTERS {
        bytes = compress_to_vec_zlib(&bytes, 9);
    }
    format!("https://godbolt.org/clientstate/{}", URL_SAFE_NO_PAD.encode(bytes))
}
