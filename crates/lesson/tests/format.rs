//! What the reader of lessons accepts, and what it says about the rest.

use vplan_engine::{MaskStyle, TargetName};
use vplan_lesson::{Block, Lesson, Name, Span};

const LESSON: &str = "vplan-lesson 1
title: A title
vf: 4
data: b = [3, -1]

```c
void f(void) {}
```

## First
target: neon
select: mask of a -> b

Note: `x` is *on*,
and 2*n * m is <b>not</b>.

## Second
predict: if.then
data: n = 8
compare: masks = applymask

Which?

### Answer
These.
";

#[test]
fn pages_start_from_the_lessons_fields() {
    let lesson = Lesson::parse(LESSON).unwrap();
    let [first, second] = &lesson.pages[..] else {
        panic!("two pages")
    };
    assert_eq!(lesson.c.as_deref(), Some("void f(void) {}\n"));
    assert_eq!(
        (first.scene.options.target, first.scene.options.vf),
        (TargetName::Neon, Some(4))
    );
    assert_eq!(
        (second.scene.options.target, second.scene.options.vf),
        (TargetName::Generic, Some(4))
    );
    assert_eq!(
        first.scene.selection,
        Some(Name::EdgeMask("a".into(), "b".into()))
    );
    let compared = second.scene.comparison().unwrap();
    assert_eq!(
        (compared.masks, compared.vf, first.scene.comparison()),
        (MaskStyle::ApplyMask, Some(4), None)
    );
    let edits = second.scene.run().inputs.edits;
    let edits: Vec<_> = edits
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    assert_eq!(edits, ["b[0]=3", "b[1]=-1", "n=8"]);
    assert_eq!(
        second.answer,
        [Block::Paragraph(vec![Span::Text("These.".into())])]
    );
}

#[test]
fn prose_has_code_and_emphasis_and_no_other_markup() {
    let text = |text: &str| Span::Text(text.into());
    let spans = [
        text("Note: "),
        Span::Code("x".into()),
        text(" is "),
        Span::Emphasis("on".into()),
        text(", and 2*n * m is <b>not</b>."),
    ];
    assert_eq!(
        Lesson::parse(LESSON).unwrap().pages[0].prose,
        [Block::Paragraph(spans.into())]
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let loose = LESSON
        .replace("vf: 4", "  VF\t:4")
        .replace("## First\n", " ##First\n\n")
        .replace(" -> ", "->");
    let loose = loose
        .replace("*on*", "**on**")
        .replace(" -1]", "\u{a0}−1 ]");
    let saved = format!("\u{feff}\n{}", loose.trim_end().replace('\n', " \r\n"));
    let without_lines = |text| {
        let mut lesson = Lesson::parse(text).unwrap();
        for page in &mut lesson.pages {
            page.line = 0;
            page.field_lines.clear();
            page.secret_lines.clear();
        }
        lesson
    };
    assert_eq!(without_lines(&saved), without_lines(LESSON));
}

#[test]
fn a_fault_has_its_line_and_its_cause() {
    for (from, to, expected) in [
        (
            "vplan-lesson 1",
            "lesson",
            "line 1: a lesson starts with the line `vplan-lesson 1`",
        ),
        (
            "lesson 1",
            "lesson 3",
            "line 1: format 3 needs a newer release",
        ),
        ("title: A title", "", "line 1: the lesson has no `title:`"),
        ("vf: 4", "vf: four", "line 3: `vf` takes a whole number"),
        ("vf: 4", "vf: 3", "line 3: The VF must be a power of two"),
        ("target: neon", "uf: 0", "line 11: The UF must be"),
        (
            "target: neon",
            "scalable: yes\ntarget: neon\nuf: 2",
            "line 12: The target neon has no scalable vectors",
        ),
        ("vf: 4", "Some prose.", "line 3: this is not a field"),
        ("[3, -1]", "3 -1", "line 4: `data` takes a number"),
        ("{}\n```", "{}", "line 6: this code is not closed"),
        ("```c", "```rust", "line 6: code starts with"),
        (
            "neon",
            "z80",
            "line 11: `target` takes one of generic, sse4",
        ),
        (
            "select:",
            "selct:",
            "line 12: there is no field `selct` here",
        ),
        (
            "predict: if.then",
            "predict:",
            "line 18: `predict` has no value",
        ),
        (
            "masks = apply",
            "step = apply",
            "line 20: `step` is not an option",
        ),
        (
            "masks = applymask",
            "vf = 3",
            "line 20: The VF must be a power of two",
        ),
        (
            "[3, -1]",
            &"1 ".repeat(600),
            "line 4: a field can have 1000 characters",
        ),
        (
            "predict: if.then",
            "",
            "line 24: only a page with a `predict:` field has an answer",
        ),
    ] {
        let message = Lesson::parse(&LESSON.replacen(from, to, 1))
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_lesson_sets_any_option_of_the_engine() {
    let fields = "epilogue-vf: 2\nin-loop-reductions: Yes\nwithout: load-mask\nwithout: load-mask";
    let lesson = Lesson::parse(&LESSON.replace("vf: 4", fields)).unwrap();
    assert_eq!(
        lesson.pages[1].scene.options.flags().join(" "),
        "--epilogue-vf 2 --in-loop-reductions --like-llvm --without load-mask"
    );
}

#[test]
fn the_first_format_keeps_its_loops_and_its_plain_prose() {
    let prose = "Goal: see\n- [a](https://example.org/a), b[i](x)\n- [b](javascript:alert(1))\n\n1. One\n\n```c\n  x;\n\n```\n### Hint";
    let first = LESSON.replace("Note: `x` is *on*,", prose);
    let [first, second] = [first.clone(), first.replace("lesson 1", "lesson 2")]
        .map(|it| Lesson::parse(&it).unwrap().pages.remove(0));
    assert!(first.scene.options.like_llvm && !second.scene.options.like_llvm);
    assert!(
        first
            .prose
            .iter()
            .all(|block| matches!(block, Block::Paragraph(_)))
    );
    assert!(
        !first
            .prose
            .iter()
            .flat_map(Block::spans)
            .any(|span| matches!(span, Span::Link { .. }))
    );

    let text = |text: &str| Span::Text(text.into());
    let link = Span::Link {
        text: "a".into(),
        address: "https://example.org/a".into(),
    };
    let expected = [
        Block::Paragraph(vec![text("Goal: see")]),
        Block::List {
            is_numbered: false,
            items: vec![
                vec![link, text(", b[i](x)")],
                vec![text("[b](javascript:alert(1))")],
            ],
        },
        Block::List {
            is_numbered: true,
            items: vec![vec![text("One")]],
        },
        Block::Code("  x;\n\n".into()),
    ];
    assert_eq!(second.prose[..4], expected);
}

#[test]
fn a_row_of_data_fills_the_longest_run() {
    let ir = include_str!("../../../static/examples/guarded-store.ll");
    let text = format!(
        "vplan-lesson 2\ntitle: T\nvf: 8\n```llvm\n{ir}```\n## P\ntrip-count: 100000\niteration: 99999\ndata: b = 1.."
    );
    let page = &Lesson::parse(&text).unwrap().pages[0];
    let run = vplan_engine::explore(&page.request(ir)).run.unwrap();
    assert_eq!(run.verdict.kind, vplan_engine::lanes::VerdictKind::Same);
    let b = run.memory.iter().find(|array| array.name == "b").unwrap();
    let last = b.cells.last().unwrap();
    assert_eq!(
        (last.index, last.initial.as_deref()),
        (99_999, Some("100000"))
    );
}
