//! The contract of the `vplan` command: its output, its messages and its exit codes.

#[cfg(unix)]
mod against;
#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod compilers;
#[cfg(unix)]
mod costs;
mod docs;
#[cfg(unix)]
mod flags;
#[cfg(unix)]
mod homework;
#[cfg(unix)]
mod picking;
mod plan_files;
#[cfg(unix)]
mod remedies;
#[cfg(unix)]
mod report;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use vplan_engine::{Report, Request, Safeguard, TailStyle, TargetName};
use vplan_permalink::{Source, State};

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn vplan(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vplan"));
    command
        .args(arguments.split_whitespace())
        .current_dir(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../static/examples"
        ));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output.status.code().unwrap(),
        stdout,
        stderr,
    }
}

fn run(arguments: &str) -> Run {
    feed(&mut vplan(arguments), "")
}

#[track_caller]
fn expect(run: &Run, code: i32, first_line: &str) {
    assert_eq!(run.code, code, "{}", run.stderr);
    assert!(
        run.stderr.lines().next().unwrap_or("").contains(first_line),
        "{}",
        run.stderr
    );
}

fn example(file: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../static/examples")
            .join(file),
    )
    .unwrap()
}

fn linked(run: &Run) -> State {
    State::decode(run.stdout.split_once('#').unwrap().1).unwrap()
}

#[test]
fn check_runs_a_loop_with_the_sizes_of_its_target() {
    // Eight bytes are two of wasm's pointers, and one of the default's, which would make this a recurrence.
    let source = "define void @f(ptr %a, i32 %n) {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %p = getelementptr inbounds ptr, ptr %a, i32 %i
          %x = load ptr, ptr %p, align 4
          %q = getelementptr inbounds i8, ptr %p, i32 8
          store ptr %x, ptr %q, align 4
          %next = add nuw nsw i32 %i, 1
          %done = icmp eq i32 %next, %n
          br i1 %done, label %exit, label %loop
        exit:
          ret void
        }";
    let checked = feed(&mut vplan("check - --target wasm --vf 2"), source);
    assert_eq!(checked.code, 0, "{}", checked.stderr);
    assert!(
        !checked.stdout.contains("Of 0 inputs"),
        "{}",
        checked.stdout
    );
}

#[test]
fn check_says_when_it_leaves_inputs_out() {
    let source = "define i32 @f(i32 %k) {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %sum = phi i32 [ %k, %entry ], [ %more, %loop ]
          %more = xor i32 %sum, %i
          %next = add i32 %i, 1
          %done = icmp eq i32 %next, 30000
          br i1 %done, label %exit, label %loop
        exit:
          ret i32 %more
        }";
    for (iterations, is_cut) in [("30", false), ("30000", true)] {
        let checked = feed(
            &mut vplan("check - --vf 4"),
            source.replace("30000", iterations),
        );
        assert_eq!(
            (checked.code, checked.stdout.contains("were left out")),
            (0, is_cut),
            "{}",
            checked.stdout
        );
    }
}

#[test]
fn the_choice_of_a_vf_has_its_true_reason() {
    for (arguments, reason) in [
        ("switch.ll", "VF 4 is this target's default."),
        ("switch.ll --vf 4", "VF 4 was asked for."),
        (
            "dependence-distance.ll --vf 8",
            "VF 4 is the largest that the loop allows.",
        ),
        (
            "dependence-distance.ll --vf 2 --uf 8",
            "It can be unrolled only 2 times.",
        ),
    ] {
        let text = run(&format!("steps {arguments} --step choose")).stdout;
        assert!(text.contains(reason), "{text}");
    }
}

#[test]
fn print_refuses_a_function_that_is_not_there() {
    expect(&run("print switch.ll --function nope"), 2, "nope");
}

#[test]
fn vectorizes_a_file_or_standard_input() {
    let from_file = run("vectorize nested-ifs.ll --target avx2 --vf 8");
    expect(&from_file, 0, "");
    assert!(
        from_file.stdout.contains("\nvector.body:")
            && from_file.stdout.contains("llvm.masked.store.v8i32")
    );
    let as_saved_on_windows = format!("\u{feff}{}", example("nested-ifs.ll").replace('\n', "\r\n"));
    assert_eq!(
        feed(
            &mut vplan("vectorize - --target avx2 --vf 8"),
            as_saved_on_windows
        )
        .stdout,
        from_file.stdout
    );
}

#[test]
fn a_declined_loop_lists_every_blocker_with_its_place() {
    let declined = run("vectorize several-blockers.ll");
    expect(&declined, 1, "not vectorized: several-blockers.ll:");
    for culprit in ["store volatile", "@report(", "%state.09 carries"] {
        assert!(
            declined.stderr.contains(culprit),
            "{culprit} is missing from {}",
            declined.stderr
        );
    }
    assert_eq!(declined.stdout, run("print several-blockers.ll").stdout);
}

#[test]
fn a_module_without_loops_is_declined() {
    for command in ["vectorize -", "steps -", "check -"] {
        let declined = feed(&mut vplan(command), NO_LOOP);
        expect(&declined, 1, "There is no loop in the module.");
        assert!(
            declined.stderr.contains("the compiler removed it"),
            "{}",
            declined.stderr
        );
    }
}

const NO_LOOP: &str = "define void @f() {\n  ret void\n}\n";

#[test]
fn a_function_without_loops_is_not_swapped_for_another() {
    let module = example("sum.ll") + NO_LOOP;
    for (command, code) in [
        ("steps", 1),
        ("vectorize", 1),
        ("check", 1),
        ("link", 0),
        ("print", 0),
    ] {
        let answer = feed(&mut vplan(&format!("{command} - --function f")), &module);
        expect(&answer, code, "There is no loop in @f.");
        assert!(
            answer.stderr.contains("The functions with loops are @sum."),
            "{}",
            answer.stderr
        );
        assert!(!answer.stdout.contains("vector.body") && !answer.stdout.contains("***"));
    }
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    for (flags, offered) in [
        ("--function g", "are @sum."),
        ("--loop entry", "are %for.body."),
        ("--step nothing", "are canonical-form, "),
        ("--step masks/nothing", "it has masks/"),
    ] {
        let refused = run(&format!("steps sum.ll {flags}"));
        assert!(
            refused.code == 2 && refused.stderr.contains(offered),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn leaving_out_a_safeguard_is_warned_of() {
    expect(
        &run("vectorize if-else.ll --without store-mask"),
        0,
        "--without store-mask makes the output unsound",
    );
}

#[test]
fn unreadable_input_exits_2_with_its_place() {
    for command in ["vectorize -", "print -", "steps -", "link -"] {
        expect(
            &feed(&mut vplan(command), "define void @f() {\n  frobnicate\n}\n"),
            2,
            "<stdin>:2:3",
        );
    }
    expect(
        &feed(&mut vplan("print -"), b"BC\xc0\xde\x35\x14"),
        2,
        "bitcode",
    );
    expect(&run("print missing.ll"), 2, "cannot read missing.ll");
}

#[test]
fn bad_flags_exit_2() {
    for (flags, cause) in [
        ("--vf 3", "power of two"),
        ("--vf 0", "power of two"),
        ("--epilogue-vf 6", "power of two"),
        ("--uf 0", "UF must be"),
        ("--vf 512 --uf 4", "limit of 1024"),
        ("--target neon --scalable", "no scalable vectors"),
        ("--target z80", "invalid value"),
        ("--without luck", "invalid value"),
        ("--function g", "no function @g"),
        ("--loop entry", "header %entry"),
    ] {
        for command in ["vectorize", "steps", "link"] {
            expect(&run(&format!("{command} sum.ll {flags}")), 2, cause);
        }
    }
    expect(&run("steps sum.ll --step nothing"), 2, "no step `nothing`");
}

#[test]
fn names_are_taken_with_or_without_their_sigils() {
    expect(
        &run("vectorize sum.ll --function @sum --loop %for.body"),
        0,
        "",
    );
    expect(
        &run("vectorize sum.ll --function sum --loop for.body"),
        0,
        "",
    );
}

#[test]
fn the_output_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.ll");
    fs::write(&out, "precious").unwrap();
    expect(
        &feed(vplan("vectorize - -o").arg(&out), "nonsense"),
        2,
        "1:1",
    );
    assert_eq!(fs::read_to_string(&out).unwrap(), "precious");

    expect(&feed(vplan("vectorize sum.ll -o").arg(&out), ""), 0, "");
    assert_eq!(
        fs::read_to_string(&out).unwrap(),
        run("vectorize sum.ll").stdout
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    expect(
        &feed(
            vplan("vectorize sum.ll -o").arg(folder.path().join("no/out.ll")),
            "",
        ),
        2,
        "cannot write",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_is_killed_while_it_writes_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.ll"), example("sum.ll")).unwrap();
    fs::write(folder.path().join("old.ll"), "precious").unwrap();
    for out in ["old.ll", "new.ll"] {
        // The system kills it when a file grows past one block.
        let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" vectorize in.ll -o {out}");
        let mut shell = Command::new("sh");
        let status = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_vplan")])
            .current_dir(&folder)
            .status()
            .unwrap();
        assert_eq!(status.code(), None, "it was not killed");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        assert_eq!(
            fs::read_to_string(folder.path().join("old.ll")).unwrap(),
            "precious"
        );
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    for command in ["vectorize -", "print -", "steps -"] {
        let mut child = vplan(command).spawn().unwrap();
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(example("sum.ll").as_bytes())
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn steps_prints_text_dot_and_json() {
    let report: Report =
        serde_json::from_str(&run("steps nested-ifs.ll --format json").stdout).unwrap();
    let all = run("steps nested-ifs.ll").stdout;
    let headings: Vec<_> = all
        .lines()
        .filter(|line| line.starts_with("; ***"))
        .collect();
    assert_eq!(headings.len(), report.timeline.len());
    assert!(
        headings
            .iter()
            .zip(&report.timeline)
            .all(|(heading, step)| heading.contains(&step.key()))
    );

    let key = report.timeline[report.frame.unwrap().index].key();
    assert!(
        feed(vplan("steps nested-ifs.ll --step").arg(&key), "")
            .stdout
            .contains("<x1> vector loop: {")
    );
    let dot = run("steps nested-ifs.ll --format dot").stdout;
    assert!(
        dot.starts_with("digraph")
            && dot.contains("subgraph cluster_")
            && dot.contains("mask: ir<%cmp1>")
    );
}

fn workload(functions: u32, diamonds: u32) -> Vec<u8> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../benches/workload.py");
    let size = [functions, diamonds].map(|number| number.to_string());
    Command::new("python3")
        .arg(script)
        .args(size)
        .output()
        .unwrap()
        .stdout
}

#[test]
fn a_sub_step_prints_what_it_changes_and_a_long_row_of_them_is_cut() {
    let text = feed(&mut vplan("steps -"), workload(1, 10)).stdout;
    let masks: Vec<_> = text
        .split("; *** ")
        .filter(|it| it.contains("(masks/"))
        .collect();
    let (last, others) = masks.split_last().unwrap();
    assert_eq!(masks.len(), 16);
    assert!(
        last.contains("vector loop: {") && others.iter().all(|it| !it.contains("vector loop: {"))
    );
    assert!(others.iter().any(|it| it.contains("\n+ ")));
    let (_, advice) = masks[14].split_once("left out here. `").unwrap();
    let flags = advice.split('`').next().unwrap();
    assert_eq!(
        feed(&mut vplan(&format!("steps - {flags}")), workload(1, 10)).code,
        0
    );
}

#[test]
fn any_number_of_threads_gives_the_same_output() {
    let mut large = String::from_utf8(workload(200, 3)).unwrap();
    // Only some functions get tests of overlap, with their metadata, and only the last needs a declaration of its own.
    large = large.replace(
        "7(ptr noalias %a, ptr noalias %b, ptr noalias",
        "7(ptr %a, ptr %b, ptr",
    );
    large = fs::read_to_string("../../static/examples/intrinsic.ll").unwrap() + &large;
    large += &String::from_utf8(workload(1, 1))
        .unwrap()
        .replace("@loop0", "@last")
        .replace("add i32 %sum", "xor i32 %sum");
    let small = workload(3, 1);
    for (command, source) in [
        ("vectorize - --vf 4", large.as_bytes()),
        ("report - --format json", large.as_bytes()),
        ("check - --no-proof", &small),
    ] {
        let [one, three] =
            [1, 3].map(|jobs| feed(&mut vplan(&format!("{command} --jobs {jobs}")), source));
        assert_eq!(one.code, 0, "{}", one.stderr);
        assert!(
            one.stdout == three.stdout && one.stderr == three.stderr,
            "{command}"
        );
    }
}

#[test]
fn a_link_carries_every_flag_of_the_command_that_a_request_gives() {
    let mut request = Request::default();
    request.function = Some("sum".into());
    request.header = Some("for.body".into());
    let options = &mut request.options;
    options.target = TargetName::Sve;
    options.tail = Some(TailStyle::Fold);
    options.without = Safeguard::ALL.to_vec();
    options.vf = Some(8);
    options.uf = Some(2);
    options.epilogue_vf = Some(4);
    options.scalable = true;
    options.in_loop_reductions = true;

    let link = run(&request
        .command("sum.ll")
        .replace("vplan vectorize", "link --base /course/#old"));
    assert!(link.stdout.starts_with("/course/#v1."), "{}", link.stderr);
    let state = linked(&link);
    assert_eq!(state.source, Source::Llvm(example("sum.ll")));
    assert_eq!(
        (state.function, state.header, state.options),
        (request.function, request.header, request.options)
    );
}
