//! Links to Compiler Explorer, which has LLVM for the targets that the page's own clang lacks.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;
use vplan_engine::data::OptRun;

/// Many servers refuse a URL that is longer.
const MAX_CHARACTERS: usize = 8000;
/// 23.1.0, which reads all the IR that we do. Trunk renames flags and removes intrinsics.
const RELEASE: &str = "2310";

/// There `opt` vectorizes the loop. `None` if the module is too large for a link.
pub fn link_to_opt(run: &OptRun) -> Option<String> {
    link(&run.module, "opt", &run.flags.join(" "))
}

/// There `llc` compiles our output, which names its own target. `None` if it is too large for a link.
pub fn link_to_assembly(module: &str) -> Option<String> {
    link(module, "llc", "-O2")
}

/// Compiler Explorer reads its "client state" as JSON in base64, compressed with zlib or not.
fn link(source: &str, tool: &str, flags: &str) -> Option<String> {
    let compilers = [json!({ "id": format!("{tool}{RELEASE}"), "options": flags })];
    let state = json!({ "sessions": [{ "id": 1, "language": "llvm", "source": source, "compilers": compilers }] });
    let bytes = state.to_string().into_bytes();
    address(&bytes).or_else(|| address(&compress_to_vec_zlib(&bytes, 9)))
}

fn address(state: &[u8]) -> Option<String> {
    let address = format!(
        "https://godbolt.org/clientstate/{}",
        URL_SAFE_NO_PAD.encode(state)
    );
    (address.len() <= MAX_CHARACTERS).then_some(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_compressed_to_fit_or_is_not_made() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise: String = std::iter::repeat_with(|| random.alphanumeric())
            .take(12_000)
            .collect();
        let lengths = (0..noise.len())
            .step_by(97)
            .map(|end| link_to_assembly(&noise[..end]).map(|link| link.len()));
        let longest = lengths.flatten().max().unwrap();
        assert!(
            (MAX_CHARACTERS - 200..=MAX_CHARACTERS).contains(&longest),
            "{longest}"
        );
        assert_eq!(link_to_assembly(&noise), None);
        assert!(link_to_assembly(&"ret void\n".repeat(10_000)).is_some());
    }
}
