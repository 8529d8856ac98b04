//! `vplan check --against`, on the functions of tests/against.

use std::fs;

use crate::compilers::Project;
use crate::{expect, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/against");

/// Each line `// check: REFERENCE CANDIDATE [FLAG] => CODE TEXT` says what the command must answer.
#[test]
fn each_pair_gets_its_verdict() {
    let mut count = 0;
    for name in ["lanes.c", "sse.c", "poison.ll", "overwritten.ll"] {
        let text = fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
        let project = Project::new(&[(name, &text)]);
        for (_, line) in text.lines().filter_map(|line| line.split_once(" check: ")) {
            let (pair, answer) = line.split_once(" => ").unwrap();
            let (reference, rest) = pair.split_once(' ').unwrap();
            let (code, phrase) = answer.split_once(' ').unwrap();
            let done = project.run(&format!(
                "check {name} --function {reference} --against {rest}"
            ));
            let output = done.stdout + &done.stderr;
            assert_eq!(done.code.to_string(), code, "{line}\n{output}");
            assert!(output.contains(phrase), "{line}\n{output}");
            count += 1;
        }
    }
    assert!(count >= 20);
}

#[test]
fn our_own_output_is_proved_or_run_on_given_data() {
    let proved = run("check guarded-store.ll --vf 4 --uf 1");
    assert!(
        proved
            .stdout
            .contains("Proved for all data, with `n` from -1 to 11"),
        "{}",
        proved.stdout
    );
    let given = run("check guarded-store.ll --vf 4 --uf 1 --data b=[1*8]");
    assert!(
        given
            .stdout
            .contains("Utilization is 100.0% over 8 iterations"),
        "{}",
        given.stdout
    );
    expect(
        &run("check guarded-store.ll --vf 4 --data z=[1]"),
        2,
        "there is no `z[0]`",
    );
}
