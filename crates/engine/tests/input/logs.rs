use vplan_engine::data::{Change, Graph};
use vplan_engine::{Exploration, Frame, Id, Request, Severity, explore};

use crate::case;

fn open(name: &str) -> Exploration {
    Exploration::new(&Request::new(case(&format!("logs/{name}.log"))))
}

fn names(frame: &Frame, ids: impl IntoIterator<Item = Id>) -> Vec<&str> {
    ids.into_iter()
        .map(|id| frame.entities[&id].name.as_str())
        .collect()
}

fn id(frame: &Frame, name: &str) -> Id {
    *frame
        .entities
        .iter()
        .find(|(_, entity)| entity.name == name)
        .unwrap()
        .0
}

/// Each edge as the positions of its blocks.
fn edges(graph: &Graph) -> Vec<(usize, usize)> {
    let position = |id| {
        graph
            .blocks
            .iter()
            .position(|block| block.id == id)
            .unwrap()
    };
    graph
        .edges
        .iter()
        .map(|edge| (position(edge.from), position(edge.to)))
        .collect()
}

#[test]
fn each_dump_is_a_step() {
    let log = open("every-transform");
    let titles: Vec<_> = log
        .overview()
        .timeline
        .iter()
        .map(|step| &step.title)
        .collect();
    assert_eq!(
        titles,
        [
            "Plan after introduceMasksAndLinearize",
            "Plan after removeDeadRecipes"
        ]
    );
    assert_eq!(log.overview().diagnostics, []);
    let frame = log.frame(1, None).unwrap();
    assert_eq!(frame.events[0].to_string(), "LV: Removing what is dead.");
    assert_eq!(edges(frame.graph()), [(0, 1), (1, 2), (1, 1)]);
    assert_eq!(
        frame
            .graph()
            .blocks
            .iter()
            .map(|block| block.in_loop)
            .collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn an_unknown_recipe_has_its_operands_linked() {
    let frame = open("every-transform").frame(0, None).unwrap();
    let operands = frame
        .graph()
        .uses
        .iter()
        .filter(|edge| edge.user == id(&frame, "ir<%x>"))
        .map(|edge| edge.def);
    assert_eq!(names(&frame, operands), ["ir<%\"a > b\">", "vp<%2>"]);
}

#[test]
fn masks_are_told_by_their_users() {
    let frame = open("every-transform").frame(0, None).unwrap();
    assert_eq!(
        names(&frame, frame.masks.iter().map(|mask| mask.value)),
        ["ir<%c>", "vp<%4>", "vp<%5>"]
    );
    assert_eq!(names(&frame, frame.masks[0].guards.clone()), ["ir<%y>"]);
    assert_eq!(names(&frame, frame.masks[2].guards.clone()), ["ir<%old>"]);
    assert_eq!(
        names(&frame, frame.masks[2].inputs.clone()),
        ["vp<%4>", "ir<%on>"]
    );
}

#[test]
fn renumbering_is_no_change() {
    let log = open("every-transform");
    let first = log.frame(0, None).unwrap();
    let second = log.frame(1, None).unwrap();
    let marked: Vec<_> = second
        .diff
        .iter()
        .filter_map(|line| Some((line.change?, line.to_string())))
        .collect();
    assert_eq!(
        marked,
        [(
            Change::Removed,
            "    EMIT vp<%3> = broadcast ir<%k>".to_owned()
        )]
    );
    assert_eq!(
        (first.masks[2].value, first.masks[2].colour),
        (second.masks[2].value, second.masks[2].colour)
    );
    let history = log.frame(0, Some(id(&first, "vp<%3>"))).unwrap().history;
    assert_eq!(
        history
            .iter()
            .map(|it| (it.index, it.change))
            .collect::<Vec<_>>(),
        [(0, Change::Added), (1, Change::Removed)]
    );
}

#[test]
fn a_loop_without_a_plan_gives_llvms_reason() {
    let mut request = Request::new(case("logs/every-transform.log"));
    request.function = Some("chase".into());
    let report = explore(&request);
    assert_eq!(
        (report.header.as_deref(), report.frame),
        (Some("while.body"), None)
    );
    assert_eq!(report.diagnostics[0].severity, Severity::Blocker);
    assert!(
        report.diagnostics[0]
            .message
            .contains("Cannot prove legality")
    );
}

#[test]
fn patterns_with_repeated_names_are_read() {
    let log = open("patterns");
    assert_eq!(log.overview().diagnostics, []);
    let frame = log.frame(0, None).unwrap();
    assert_eq!(
        edges(frame.graph()),
        [
            (0, 1),
            (1, 2),
            (1, 3),
            (2, 3),
            (3, 4),
            (4, 5),
            (4, 6),
            (5, 6),
            (6, 7)
        ]
    );
    let masks: Vec<_> = frame
        .graph()
        .blocks
        .iter()
        .filter_map(|block| Some(&block.mask.as_ref()?.text))
        .collect();
    assert_eq!(masks, ["ir<%c>", "vp<%NOT>"]);
}

#[test]
fn ir_that_quotes_a_plan_is_ir() {
    let source = case("logs/patterns.log") + "define void @twice() {\n  ret i32 0\n}";
    assert!(
        explore(&Request::new(source)).diagnostics[0]
            .message
            .contains("returns `void`")
    );
}

#[test]
fn a_log_that_is_cut_short_says_what_it_lacks() {
    let log = case("logs/every-transform.log");
    let report = explore(&Request::new(log.split("    WIDEN store").next().unwrap()));
    assert!(report.diagnostics[0].message.contains("`vp<%index.next>`"));
    assert_eq!(report.frame.unwrap().graph().blocks.len(), 2);
}

#[test]
fn windows_line_endings_change_nothing() {
    let log = case("logs/every-transform.log");
    assert_eq!(
        explore(&Request::new(format!(
            "\u{feff}{}",
            log.replace('\n', "\r\n")
        ))),
        explore(&Request::new(log))
    );
}

#[test]
fn the_values_of_a_region_head_its_first_block() {
    let log = open("region-value");
    assert_eq!(log.overview().diagnostics, []);
    let frame = log.frame(0, None).unwrap();
    assert_eq!(
        frame.graph().blocks[0].lines[0].to_string(),
        "vp<%CAN_IV> = CANONICAL-IV"
    );
    let users = frame
        .graph()
        .uses
        .iter()
        .filter(|edge| edge.def == id(&frame, "vp<%CAN_IV>"))
        .map(|edge| edge.user);
    assert_eq!(names(&frame, users), ["vp<%N>"]);
}

#[test]
fn the_header_mask_of_a_region_is_a_mask() {
    let log = open("two-loops");
    assert_eq!(log.overview().diagnostics, []);
    let frame = log.frame(1, None).unwrap();
    assert_eq!(
        frame.masks[0].definition.to_string(),
        "vp<%5> = HEADER-MASK"
    );
    assert!(frame.masks[0].guards.contains(&id(&frame, "ir<%0>")));
    assert_eq!(
        names(&frame, frame.masks.last().unwrap().inputs.clone()),
        ["vp<%5>", "vp<%6>"]
    );
}

/// The header of each loop in the log, and the number of its steps.
fn loops(log: &str) -> Vec<(String, usize)> {
    let steps = |header: &String| {
        let mut request = Request::new(log);
        request.header = Some(header.clone());
        explore(&request).timeline.len()
    };
    let functions = explore(&Request::new(log)).functions;
    functions
        .iter()
        .flat_map(|function| &function.loops)
        .map(|it| (it.header.clone(), steps(&it.header)))
        .collect()
}

#[test]
fn two_loops_of_one_function_stay_apart() {
    let log = case("logs/two-loops.log");
    let named = [("for.body".to_owned(), 2), ("for.body9".to_owned(), 2)];
    assert_eq!(loops(&log), named);
    // Either sign is enough: another scalar loop, or the first transform again.
    assert_eq!(
        loops(&log.replace(
            "printAfterInitialConstruction",
            "introduceMasksAndLinearize"
        )),
        named
    );
    let nameless = log
        .replace("ir-bb<for.body>", "ir-bb<>")
        .replace("ir-bb<for.body9>", "ir-bb<>");
    assert_eq!(
        loops(&nameless),
        [("loop".to_owned(), 2), ("loop (2)".to_owned(), 2)]
    );
}

#[test]
fn a_region_is_left_by_its_block_without_successors_wherever_that_is_printed() {
    let log = "<x1> vector loop: {\n head:\n Successor(s): latch, then\n\n latch:\n No successors\n\n\
        then:\n Successor(s): latch\n}\nSuccessor(s): middle\n\nmiddle:\nNo successors";
    let frame = explore(&Request::new(log)).frame.unwrap();
    assert_eq!(
        edges(frame.graph()),
        [(0, 1), (0, 2), (1, 3), (1, 0), (2, 1)]
    );
    let backedges: Vec<_> = frame
        .graph()
        .edges
        .iter()
        .map(|edge| edge.is_backedge)
        .collect();
    assert_eq!(backedges, [false, false, false, true, false]);
}

#[test]
fn blocks_without_names_are_pointed_out() {
    let log = case("logs/two-loops.log")
        .replace("if.then", "")
        .replace("for.inc", "");
    let remarks = explore(&Request::new(log)).diagnostics;
    assert!(
        remarks
            .iter()
            .any(|it| it.remedy.as_deref() == Some("Give clang -fno-discard-value-names.")),
        "{remarks:?}"
    );
}
