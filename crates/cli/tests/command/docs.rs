//! What the docs quote of the command's output is what it prints.
//!
//! In a `console` block, the lines after `$ vplan …` are lines of its output, in their order.

use std::fs;

use itertools::Itertools;

use crate::{feed, vplan};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn squeezed(line: &str) -> String {
    line.split_whitespace().join(" ")
}

#[test]
fn quoted_output_is_true() {
    for page in ["walk-through", "plan-files"] {
        let text = fs::read_to_string(format!("{ROOT}/docs/{page}.md")).unwrap();
        let transcripts = text.split("```console\n$ vplan ").skip(1).collect_vec();
        assert!(!transcripts.is_empty(), "{page}");
        for transcript in transcripts {
            let mut lines = transcript.lines().take_while(|&line| line != "```");
            let arguments = lines.next().unwrap();
            let done = feed(vplan(arguments).current_dir(ROOT), "");
            let output = done.stdout + &done.stderr;
            let mut printed = output.lines().map(squeezed);
            for quoted in lines.map(squeezed).filter(|line| line != "...") {
                assert!(
                    printed.contains(&quoted),
                    "{page}: vplan {arguments}\nlacks `{quoted}`:\n{output}"
                );
            }
        }
    }
}

#[test]
fn the_walk_through_has_the_file_and_the_counterpart_of_each_step() {
    let text = fs::read_to_string(format!("{ROOT}/docs/walk-through.md")).unwrap();
    let steps = crate::run("steps vector-epilogue.ll --vf 8 --epilogue-vf 2").stdout;
    let mut rows = 0;
    for (heading, next) in steps.lines().tuple_windows() {
        let Some((_, key)) = heading
            .strip_suffix(") ***")
            .and_then(|it| it.rsplit_once('('))
        else {
            continue;
        };
        let name = key.split('/').next().unwrap();
        let row = text
            .lines()
            .find(|row| row.starts_with(&format!("| `{name}` |")))
            .expect(name);
        let file = row.split('`').nth(3).unwrap();
        assert!(
            fs::exists(format!("{ROOT}/crates/engine/src/steps/{file}")).unwrap(),
            "{row}"
        );
        if let Some(counterpart) = next.strip_prefix("; In LLVM: ") {
            assert!(row.contains(&format!("`{counterpart}`")), "{row}");
        }
        rows += 1;
    }
    assert!(rows > 30);
}
