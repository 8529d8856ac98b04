//! The lanes of each statement of the source.

use std::fs;

use itertools::Itertools;
use vplan_engine::data::{Code, Language};
use vplan_engine::lanes::{Divergence, Lanes, RunRequest};
use vplan_engine::{Exploration, Request};

use crate::{example, root};

/// An example with four lanes, and its C.
fn four_lanes(name: &str) -> Request {
    let mut request = example(name);
    let code = fs::read_to_string(root().join(format!("static/examples/{name}.c"))).unwrap();
    request.code = Some(Code::new(Language::C, code));
    request.options.vf = Some(4);
    request.options.uf = Some(1);
    request
}

fn with_arrays(arrays: &[(&str, [i32; 4])]) -> RunRequest {
    let mut request = RunRequest::default();
    for (name, values) in arrays {
        for (index, value) in values.iter().enumerate() {
            request
                .inputs
                .edits
                .insert(format!("{name}[{index}]"), value.to_string());
        }
    }
    request
}

fn divergence(request: &Request, run: &RunRequest) -> Divergence {
    let run = Exploration::new(request).run(None, run).unwrap();
    assert!(run.rejected_edits.is_empty(), "{:?}", run.rejected_edits);
    run.divergence.unwrap()
}

fn bits(lanes: &Lanes) -> String {
    lanes
        .on
        .iter()
        .map(|&is_on| if is_on { '1' } else { '0' })
        .collect()
}

/// Each as `LINE: LANES`, with its rounds after it.
fn rows(divergence: &Divergence) -> Vec<String> {
    let row = |row: &vplan_engine::lanes::Row| {
        let rounds = row.rounds.map(|it| format!(" {}+{}", it.first, it.count));
        format!(
            "{}: {}{}",
            row.place.unwrap().line,
            bits(&row.lanes),
            rounds.unwrap_or_default()
        )
    };
    divergence.rows.iter().map(row).collect()
}

fn variables(divergence: &Divergence) -> Vec<String> {
    let mut texts = Vec::new();
    for line in &divergence.lines {
        for variable in &line.variables {
            let values = variable.lanes.iter().map(|it| it.as_deref().unwrap_or("-"));
            texts.push(format!(
                "{}: {} = {}",
                line.line,
                variable.name,
                values.format(" ")
            ));
        }
    }
    texts
}

#[test]
fn each_statement_has_the_lanes_that_take_its_branches_and_their_values() {
    let mut run = with_arrays(&[("c", [1, 0, 5, 2]), ("b", [2, 9, -1, 4])]);
    assert!(variables(&divergence(&four_lanes("nested-ifs"), &run)).is_empty());
    run.variables = true;
    let found = divergence(&four_lanes("nested-ifs"), &run);
    assert_eq!(
        rows(&found),
        [
            "3: 1111", "4: 1111", "5: 1011", "6: 1011", "7: 1001", "9: 0010", "10: 1011"
        ]
    );
    assert_eq!((found.working, found.slots), (20, 28));
    assert_eq!(
        variables(&found),
        [
            "3: i = 0 1 2 3",
            "4: c[i] = 1 0 5 2",
            "5: x = 2 - -1 4",
            "6: x = 2 - -1 4",
            "7: x = 6 - - 12",
            "9: x = - - 6 -",
            "10: a[i] = 6 - 6 12"
        ]
    );
}

#[test]
fn an_inner_loop_has_a_row_for_each_round_and_its_lines_show_one() {
    let mut run = with_arrays(&[("exponent", [2, 0, 3, 1]), ("base", [5, 7, 2, 9])]);
    run.round = Some(1);
    run.variables = true;
    let found = divergence(&four_lanes("power"), &run);
    assert_eq!(
        rows(&found),
        [
            "3: 1111",
            "5: 1111",
            "6: 1011 0+1",
            "6: 1010 1+1",
            "6: 0010 2+1",
            "7: 1111"
        ]
    );
    let body = found.lines.iter().find(|it| it.line == 6).unwrap();
    assert_eq!(bits(&body.parts[0]), "1010");
    let variables = variables(&found);
    for wanted in ["6: product = 25 - 4 -", "7: result[i] = 25 1 8 9"] {
        assert!(variables.contains(&wanted.to_owned()), "{variables:?}");
    }
}

#[test]
fn many_rounds_with_the_same_lanes_share_a_row_and_all_count() {
    let found = divergence(
        &four_lanes("power"),
        &with_arrays(&[("exponent", [500, 0, 30, 30])]),
    );
    assert_eq!(rows(&found)[2..4], ["6: 1011 0+30", "6: 1000 30+470"]);
    assert_eq!((found.working, found.slots), (12 + 560, 12 + 2000));
}

#[test]
fn the_lanes_and_the_colour_of_a_row_are_those_of_the_plans_mask() {
    let mut compared = 0;
    for name in [
        "nested-ifs",
        "switch",
        "either-condition",
        "folded-tail",
        "uniform-branch",
        "mandelbrot",
    ] {
        let exploration = Exploration::new(&example(name));
        let frame = exploration.report(None, None).frame.unwrap();
        let mut request = RunRequest::default();
        request.iteration = Some(if name == "folded-tail" { u32::MAX } else { 0 });
        request.round = Some(0);
        let run = exploration.run(None, &request).unwrap();
        let rows = run.divergence.unwrap().rows;
        for row in rows
            .iter()
            .filter(|row| row.rounds.is_none_or(|it| it.first == 0))
        {
            let mut copies = frame.graph().blocks.iter().filter(|block| block.in_loop);
            let block = copies
                .rfind(|block| frame.entities[&block.id].origin == Some(row.block))
                .unwrap();
            let mask = block.mask.as_ref().and_then(|mask| mask.value);
            assert_eq!(
                row.lanes.on, run.blocks[&block.id],
                "{name}, {}",
                block.name
            );
            assert_eq!(
                row.lanes.colour,
                mask.and_then(|mask| frame.entities[&mask].colour),
                "{name}, {}",
                block.name
            );
            compared += 1;
        }
    }
    assert!(compared > 25, "{compared}");
}

#[test]
fn without_line_tables_the_rows_are_blocks() {
    let mut request = four_lanes("nested-ifs");
    request.source = request
        .source
        .replace("!DILocation(line: ", "!DILocation(line: 0, was: ");
    let found = divergence(&request, &RunRequest::default());
    assert!(found.lines.is_empty() && found.rows.iter().all(|row| row.place.is_none()));
    assert_eq!(found.rows.len(), 6);
}
