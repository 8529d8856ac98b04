//! What the engine finds wrong with a lesson, and what a question shows.

use vplan_engine::explore;
use vplan_lesson::{Lesson, Puzzle};

/// `for (i = 1; i != n; i++) { if (c[i] > *limit && b[i + 1] > last) a[i] = 1; last = c[i]; }`
const LOOP: &str =
    "define void @f(ptr noalias %a, ptr noalias %b, ptr noalias %c, ptr noalias %limit, i64 %n) {
entry:
  %least = load i32, ptr %limit
  br label %for.body
for.body:
  %i = phi i64 [ 1, %entry ], [ %next, %if.end ]
  %last = phi i32 [ 0, %entry ], [ %x, %if.end ]
  %next = add nuw nsw i64 %i, 1
  %pc = getelementptr inbounds i32, ptr %c, i64 %i
  %x = load i32, ptr %pc
  %large = icmp sgt i32 %x, %least
  br i1 %large, label %if.also, label %if.end
if.also:
  %pb = getelementptr inbounds i32, ptr %b, i64 %next
  %y = load i32, ptr %pb
  %rises = icmp sgt i32 %y, %last
  br i1 %rises, label %if.then, label %if.end
if.then:
  %pa = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 1, ptr %pa
  br label %if.end
if.end:
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %for.body
exit:
  ret void
}";

/// The fields start on line 3.
fn lesson(fields: &str) -> Lesson {
    let text = format!(
        "vplan-lesson 1\ntitle: T\n{fields}\nvf: 4\nuf: 1\n```llvm\n{LOOP}\n```\n## Page\npredict: if.then"
    );
    Lesson::parse(&text).unwrap()
}

#[test]
fn a_name_that_the_loop_lacks_is_reported_at_its_line() {
    for (fields, expected) in [
        (
            "step: linearise",
            "line 3: this loop has no step `linearise`; the nearest is `linearize`",
        ),
        (
            "step: masks/if.emd",
            "line 3: this loop has no step `masks/if.emd`; the nearest is `masks/if.end`",
        ),
        (
            "step: linearize\nselect: mask of if.than",
            "line 4: this step has no `mask of if.than` to select; the nearest is `mask of if.then`",
        ),
        (
            "select: mask of vector.body",
            "line 3: `mask of vector.body` is all true",
        ),
        (
            "pane: costs",
            "line 3: `pane` cannot be `costs`; it is one of comparison, plan",
        ),
        ("function: g", "line 3: there is no function `g`"),
        (
            "loop: for.bdy",
            "line 3: there is no loop with the header `for.bdy`; the nearest is `for.body`",
        ),
        (
            "data: n = 9\ndata: d = [1, 2]",
            "line 4: the value for `d[0]` is not used",
        ),
        (
            "step: legality",
            "line 36: the question cannot be marked. `if.then` is not a block or a mask that runs",
        ),
    ] {
        let page = &lesson(fields).pages[0];
        let mistakes = page.mistakes(&explore(&page.request(LOOP)));
        assert!(
            matches!(&mistakes[..], [only] if only.to_string().starts_with(expected)),
            "{fields}: {mistakes:?}"
        );
    }
}

#[test]
fn a_question_can_be_answered_from_what_it_shows() {
    let mut answers = Vec::new();
    for step in ["skeleton", "linearize", "recipes"] {
        for more in [
            "",
            "iteration: 4",
            "data: c = [0, 9, 1]\niteration: 4\npattern: alternating",
        ] {
            let page = &lesson(&format!("step: {step}\ntrip-count: 16\n{more}")).pages[0];
            let puzzle = Puzzle::new(
                &page.scene,
                page.predict.as_ref().unwrap(),
                &explore(&page.request(LOOP)),
            )
            .unwrap();
            let labels: Vec<_> = puzzle
                .clues
                .iter()
                .map(|clue| clue.label.as_str())
                .collect();
            assert_eq!(labels, ["iteration", "i", "last", "c[i]", "b[i + 1]"]);
            let limit: i64 = puzzle
                .givens
                .iter()
                .find_map(|it| it.strip_prefix("*limit = "))
                .unwrap()
                .parse()
                .unwrap();
            let number =
                |row: usize, lane: usize| puzzle.clues[row].lanes[lane].parse::<i64>().unwrap();
            let is_on = |lane| number(3, lane) > limit && number(4, lane) > number(2, lane);
            assert_eq!(puzzle.solution, [0, 1, 2, 3].map(is_on), "{step}, {more}");
            answers.extend(puzzle.solution);
        }
    }
    assert!(answers.contains(&true) && answers.contains(&false));
}

#[test]
fn a_lane_that_does_not_reach_a_load_shows_its_cell_all_the_same() {
    let fields = "step: linearize\ndata: limit = [0]\ndata: n = 9\ndata: c = [0, 1, -1, -1, 1]\ndata: b = [0, 0, 5, 6, 7, 8]";
    let page = &lesson(fields).pages[0];
    let puzzle = Puzzle::new(
        &page.scene,
        page.predict.as_ref().unwrap(),
        &explore(&page.request(LOOP)),
    )
    .unwrap();
    assert_eq!(puzzle.clues[4].lanes, ["5", "6", "7", "8"]);
    assert_eq!(puzzle.solution, [true, false, false, true]);
}
