mod format;
mod stored;

use std::fs;
use std::path::Path;

fn read(file: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../static/examples")
            .join(file),
    )
    .unwrap()
}
