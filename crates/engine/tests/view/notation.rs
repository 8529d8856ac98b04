//! The source notation: it has no name of the IR's, and the same graph as LLVM's notation.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use vplan_engine::data::{Change, Code, Graph, Language, Line, TokenKind, to_text};
use vplan_engine::lanes::{Run, RunRequest};
use vplan_engine::{
    ClangPreset, Exploration, Frame, Id, Notation, Request, Safeguard, definition_of, explore,
};

use crate::{examples, frame_at, read, request};

fn in_source(name: &str) -> Request {
    let mut request = request(name);
    request.code = Some(Code::new(Language::C, read(&format!("{name}.c"))));
    request.notation = Notation::Source;
    request
}

/// A request for each function of each kernel.
fn kernels() -> Vec<Request> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/kernels");
    let of_file = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        let flags = ClangPreset::AsWritten.flags().split_whitespace();
        let mut clang = Command::new("clang-22");
        let output = clang
            .args(flags)
            .args(["-gline-tables-only", "-o", "-"])
            .arg(&path)
            .output()
            .unwrap();
        let mut request = Request::new(String::from_utf8(output.stdout).unwrap());
        request.code = Some(Code::new(
            Language::C,
            std::fs::read_to_string(path).unwrap(),
        ));
        request.notation = Notation::Source;
        request.options.uf = Some(1);
        let functions = Exploration::new(&request).overview().functions.clone();
        functions.into_iter().map(move |function| {
            let mut request = request.clone();
            request.function = Some(function.name);
            request
        })
    };
    std::fs::read_dir(folder)
        .unwrap()
        .filter(|entry| entry.as_ref().is_ok_and(|it| it.path().is_file()))
        .flat_map(of_file)
        .collect()
}

/// The frames of the steps that do something. Generating the first block stands for the others.
fn frames(exploration: &Exploration) -> impl Iterator<Item = Frame> {
    let timeline = &exploration.overview().timeline;
    let is_new = |index: usize| {
        let is_repeat =
            timeline[index].name == "generate" && timeline[index - 1].name == "generate";
        timeline[index].changed && !is_repeat
    };
    (0..timeline.len())
        .filter(move |&index| is_new(index))
        .filter_map(|index| exploration.frame(index, None))
}

fn lines(graph: &Graph) -> impl Iterator<Item = &Line> {
    graph
        .blocks
        .iter()
        .flat_map(|block| &block.lines)
        .filter(|line| line.change != Some(Change::Removed))
}

/// All that the page shows of a frame, but for the output.
fn texts(frame: &Frame) -> Vec<String> {
    let mut texts = vec![to_text(&frame.diff)];
    for graph in frame.plan.iter().chain([&frame.scalar]) {
        texts.push(graph.title.clone());
        texts.extend(lines(graph).chain(&graph.live_ins).map(Line::to_string));
        texts.extend(graph.regions.iter().map(|region| region.title.clone()));
        let masks = graph
            .blocks
            .iter()
            .map(|it| &it.mask)
            .chain(graph.edges.iter().map(|it| &it.mask));
        texts.extend(masks.flatten().map(|mask| mask.text.clone()));
    }
    texts.extend(frame.folded.values().map(|folded| folded.line.to_string()));
    texts.extend(frame.events.iter().map(ToString::to_string));
    let of_plan = frame.entities.iter().filter(|(id, it)| {
        it.origin.is_none() && it.range.is_some() || matches!(id, Id::Value(_) | Id::Block(_))
    });
    texts.extend(of_plan.map(|(_, entity)| entity.name.clone()));
    texts
}

/// `%x` and `@f`, and the names that clang and the plan make up, with or without those signs.
fn ir_name_in(text: &str) -> Option<&str> {
    const NAMES: [&str; 20] = [
        "ir<",
        "vp<",
        "ir-bb",
        "arrayidx",
        "indvars",
        "idxprom",
        "tobool",
        "exitcond",
        "lcssa",
        "incdec",
        "for.body",
        "for.end",
        "for.cond",
        "if.then",
        "if.end",
        "while.",
        "vector.body",
        "pred.",
        "llvm.",
        "getelementptr",
    ];
    let has_sigil = text
        .match_indices(['%', '@'])
        .any(|(at, _)| !text[at + 1..].starts_with(' '));
    NAMES
        .into_iter()
        .find(|name| text.contains(name))
        .or(has_sigil.then_some("a sigil"))
}

#[test]
fn no_step_of_an_example_or_a_kernel_has_an_ir_name() {
    let of_examples = examples()
        .into_iter()
        .map(|example| in_source(&example.name));
    let mut count = 0;
    for request in of_examples.chain(kernels()) {
        let exploration = Exploration::new(&request);
        let overview = exploration.overview();
        let titles = overview
            .timeline
            .iter()
            .filter_map(|step| Some(step.sub_step.clone()?.title));
        let costs = overview
            .decision
            .iter()
            .flat_map(|it| &it.rows)
            .map(|row| row.line.to_string());
        let shown = frames(&exploration)
            .inspect(|_| count += 1)
            .flat_map(|frame| texts(&frame));
        for text in shown.chain(titles).chain(costs) {
            assert_eq!(
                ir_name_in(&text),
                None,
                "in {:?}: {text}",
                overview.function
            );
        }
    }
    assert!(count > 1000, "only {count} frames");
}

#[test]
fn llvms_notation_would_fail_that_test() {
    let frame = frame_at(request("nested-ifs"), None);
    assert!(texts(&frame).iter().any(|text| ir_name_in(text).is_some()));
}

#[test]
fn both_notations_have_the_same_graph() {
    let shape = |graph: &Graph| {
        let blocks = graph
            .blocks
            .iter()
            .map(|it| (it.id, it.region, it.mask.as_ref().map(|mask| mask.value)));
        let edges = graph
            .edges
            .iter()
            .map(|it| (it.from, it.to, it.mask.as_ref().map(|mask| mask.value)));
        (Vec::from_iter(blocks), Vec::from_iter(edges))
    };
    let ids = |graph: &Graph| BTreeSet::from_iter(lines(graph).filter_map(|line| line.id));
    for example in examples() {
        let [llvm, source] =
            [example.request(), in_source(&example.name)].map(|it| Exploration::new(&it));
        let both = Vec::from_iter(frames(&llvm).zip(frames(&source)));
        for (llvm, source) in &both {
            let place = format!("{}, step {}", example.name, llvm.index);
            assert_eq!(shape(llvm.graph()), shape(source.graph()), "{place}");
            let keys = |frame: &Frame| {
                Vec::from_iter(frame.entities.iter().map(|(id, it)| (*id, it.key.clone())))
            };
            assert_eq!(keys(llvm), keys(source), "{place}");
            let Some((all, own)) = llvm
                .plan
                .as_ref()
                .map(ids)
                .zip(source.plan.as_ref().map(ids))
            else {
                continue;
            };
            for id in all.difference(&own) {
                let hosts = &source.folded[id].hosts;
                assert!(
                    !hosts.is_empty() && hosts.iter().all(|host| own.contains(host)),
                    "{place}"
                );
                assert!(
                    hosts.iter().all(|host| source.related(*id).contains(host)),
                    "{place}"
                );
            }
            for token in lines(source.graph()).flat_map(|line| &line.tokens) {
                let is_explained =
                    token.kind != TokenKind::Recipe || definition_of(&token.text).is_some();
                assert!(is_explained, "{place}: {}", token.text);
            }
        }
    }
}

#[test]
fn plans_read_as_the_source_does() {
    let cases: [(&str, &str, &[&str]); 8] = [
        (
            "nested-ifs",
            "first",
            &[
                "then, line 5:",
                "if (c[i] > 0)",
                "x = x₁ (from then, line 7) or x₂ (from else, line 9)",
            ],
        ),
        (
            "nested-ifs",
            "linearize",
            &["x₁ = x * 3 where m3", "x₂ = x + 7 where m4"],
        ),
        (
            "nested-ifs",
            "choose",
            &[
                "x = b[i] where m1",
                "x = m3 ? x * 3 : x + 7",
                "a[i] = x where m1",
            ],
        ),
        // The optimizer has swapped the arms, and the operands.
        (
            "if-else",
            "first",
            &[
                "if ((x & 1) != 0)",
                "true: go to then, line 6",
                "x₂ = 3 * x + 1",
            ],
        ),
        (
            "safe-divisor",
            "choose",
            &[
                "mean[i] = total[i] / (m3 ? count[i] : 1) where m3",
                "repeat while (m1)",
            ],
        ),
        (
            "explicit-vector-length",
            "choose",
            &["a[i] = b[i] + 1 where lane < length"],
        ),
        (
            "sum",
            "unroll",
            &[
                "total₁ = a[i + 4] + total₁",
                "total = add_lanes(total, total₁)",
            ],
        ),
        (
            "pointer-induction",
            "skeleton",
            &["out₀ = out before the loop", "out = &out₀[index + lane]"],
        ),
    ];
    for (name, step, expected) in cases {
        let text = to_text(&frame_at(in_source(name), Some(step)).text);
        for line in expected {
            assert!(
                text.lines().any(|it| it.trim() == *line),
                "no `{line}` in\n{text}"
            );
        }
    }
}

#[test]
fn a_mask_is_labelled_with_its_formula() {
    let frame = frame_at(in_source("nested-ifs"), None);
    let block = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == "else, line 9")
        .unwrap();
    assert_eq!(
        block.mask.as_ref().unwrap().text,
        "m4: c[i] > 0 && !(x > 1)"
    );
}

#[test]
fn a_load_does_not_go_by_a_cell_that_has_been_overwritten() {
    let mut request = Request::new(
        "define void @swap(ptr %a, ptr %b, i64 %n) {
         entry:
           br label %loop
         loop:
           %i = phi i64 [ 0, %entry ], [ %next, %loop ]
           %p = getelementptr i32, ptr %a, i64 %i
           %q = getelementptr i32, ptr %b, i64 %i
           %x = load i32, ptr %p
           %y = load i32, ptr %q
           store i32 %y, ptr %p
           store i32 %x, ptr %q
           %next = add i64 %i, 1
           %done = icmp eq i64 %next, %n
           br i1 %done, label %exit, label %loop
         exit:
           ret void
         }",
    );
    request.notation = Notation::Source;
    let text = to_text(&frame_at(request, Some("first")).text);
    assert!(
        text.contains("t1 = a[i]\n  a[i] = b[i]\n  b[i] = t1\n"),
        "{text}"
    );
}

fn run_at(mut request: Request, step: &str) -> Run {
    request.step = Some(step.to_owned());
    request.run = Some(RunRequest::default());
    explore(&request).run.unwrap()
}

#[test]
fn the_lanes_follow_the_notation() {
    let run = run_at(in_source("nested-ifs"), "masks");
    let formulas = Vec::from_iter(run.formulas.values().map(|it| it.simplified.as_str()));
    assert!(
        formulas.contains(&"c[i] > 0 && !(x > 1)") && formulas.contains(&"true"),
        "{formulas:?}"
    );
    assert!(
        run.utilization
            .blocks
            .iter()
            .any(|block| block.name == "else, line 9")
    );

    let mut unsound = in_source("guarded-store");
    unsound.options.without = vec![Safeguard::StoreMask];
    let message = run_at(unsound, "choose").verdict.message;
    assert!(message.contains("`a[i] = b[i]`"), "{message}");
}

#[test]
fn arrays_have_their_names_and_their_signs() {
    let case = |file: &str| read(&format!("../../tests/cases/source/{file}"));
    let mut request = Request::new(case("words.ll"));
    request.code = Some(Code::new(Language::C, case("words.c")));
    request.notation = Notation::Source;
    request.function = Some("fields".to_owned());
    let run = run_at(request, "first");
    let alive = run
        .memory
        .iter()
        .find(|array| array.label == "p->alive")
        .unwrap();
    assert_eq!(alive.ty, "unsigned char");
    let cells = Vec::from_iter(
        alive
            .cells
            .iter()
            .filter_map(|cell| cell.initial.as_ref()?.parse::<i32>().ok()),
    );
    assert!(
        cells.iter().all(|&it| it >= 0) && cells.iter().any(|&it| it > 127),
        "{cells:?}"
    );
}

#[test]
fn as_c_is_structured() {
    let mut all = String::new();
    let cases = [
        ("nested-ifs", "skeleton"),
        ("nested-ifs", "linearize"),
        ("either-condition", "plain-cfg"),
        ("switch", "skeleton"),
        ("guarded-division", "choose"),
        ("second-order-recurrence", "plain-cfg"),
        ("sum", "unroll"),
        ("early-exit", "plain-cfg"),
        ("mandelbrot", "plain-cfg"),
        ("mandelbrot", "choose"),
        ("power", "choose"),
        ("skip-empty", "choose"),
        ("explicit-vector-length", "choose"),
    ];
    for (name, step) in cases {
        all += &format!(
            "## {name}, {step}\n{}\n",
            to_text(&run_at(in_source(name), step).pseudocode)
        );
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases/source/as-c.txt");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &all).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap();
    assert!(
        all == expected,
        "{}",
        similar::TextDiff::from_lines(&expected, &all).unified_diff()
    );
}

/// Whatever the shape of a loop, nesting it loses no assignment and repeats none.
#[test]
fn as_c_has_each_statement_of_odd_loops_once() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let files = ["cases/corners", "traps", "../static/examples"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(tests.join(folder)).unwrap());
    let paths = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "ll"));
    let mut count = 0;
    for path in paths {
        let mut request = Request::new(std::fs::read_to_string(&path).unwrap());
        request.notation = Notation::Source;
        request.options.vf = Some(2);
        let exploration = Exploration::new(&request);
        for step in ["plain-cfg", "skeleton", "dissolve-regions"] {
            let Some(frame) = exploration
                .find_step(step)
                .and_then(|it| exploration.frame(it, None))
            else {
                continue;
            };
            let written = exploration
                .run(Some(step), &RunRequest::default())
                .unwrap()
                .pseudocode;
            let in_loop = frame.graph().blocks.iter().filter(|block| block.in_loop);
            let is_store = |id: &Id| frame.entities[id].name.starts_with("store to");
            let present = in_loop
                .flat_map(|block| &block.lines)
                .filter(|line| line.change != Some(Change::Removed));
            for store in present.filter_map(|line| line.id).filter(is_store) {
                let times = written.iter().filter(|line| line.id == Some(store)).count();
                assert_eq!(
                    times,
                    1,
                    "{}, {step}:\n{}",
                    path.display(),
                    to_text(&written)
                );
                count += 1;
            }
        }
    }
    assert!(count > 100, "only {count} stores");
}
