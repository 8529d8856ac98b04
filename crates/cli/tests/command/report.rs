//! `vplan report`.

use serde_json::{Value, json};

use crate::compilers::{CLANG, Project};
use crate::{Run, expect, run};

const KERNELS: &str = "void log_it(int);
void add(float *y, const float *x, int n) {
  for (int i = 0; i < n; i++)
    y[i] += x[i];
}
void calls(int n) {
  for (int i = 0; i < n; i++)
    log_it(i);
}
void clear(int *a, int n) {
  for (int i = 0; i < n; i++) a[i] = 0;
}
void divide(long *a, long d, int n) {
  for (int i = 0; i < n; i++) a[i * 9] /= d;
}
";

const X86: &str = "--target avx2 -- --target=x86_64-linux-gnu";

fn parsed(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

fn column(report: &Value, pointer: &str) -> Value {
    let loops = report["loops"].as_array().unwrap().iter();
    loops.map(|each| each.pointer(pointer).cloned()).collect()
}

#[test]
fn each_loop_has_our_verdict_and_clangs() {
    let project = Project::new(&[("k.c", KERNELS)]);
    let done = project.run(&format!("report k.c --format json {X86}"));
    expect(&done, 0, "");
    let report = parsed(&done);
    for (pointer, expected) in [
        ("/line", json!([3, 7, 11, 14])),
        ("/function", json!(["add", "calls", "clear", "divide"])),
        (
            "/verdict",
            json!(["vectorized", "declined", "vectorized", "not-profitable"]),
        ),
        ("/vf", json!([8, null, 8, null])),
        ("/causes/0/line", json!([null, 8, null, 14])),
        (
            "/clang/verdict",
            json!(["vectorized", "not-vectorized", "removed", "not-vectorized"]),
        ),
        ("/clang/vf", json!([8, null, null, null])),
    ] {
        assert_eq!(column(&report, pointer), expected, "{pointer}");
    }
    let check = report["loops"][0]["checks"][0].as_str().unwrap();
    assert!(check.contains("`x`") && check.contains("`y`"), "{check}");
    assert_eq!(
        report["loops"][1]["clang"]["reason"],
        "call instruction cannot be vectorized"
    );

    let text = project.run(&format!("report k.c {X86}")).stdout;
    assert!(
        text.starts_with("k.c:3: in add: vectorized, VF 8, "),
        "{text}"
    );
    assert!(
        text.contains("\nk.c:7: in calls: left scalar\n    cause, line 8: "),
        "{text}"
    );
    assert!(
        text.ends_with("Loops vectorized for avx2: 2 of 4. By clang: 1 of 4.\n"),
        "{text}"
    );
}

#[test]
fn clang_gets_the_same_flags_and_the_same_target() {
    let sum = "float sum(float *a, int n) { float s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }";
    let project = Project::new(&[("sum.c", sum)]);
    let clang = |flags: &str| {
        parsed(&project.run(&format!("report sum.c --format json {flags}")))["loops"][0]["clang"]
            .take()
    };
    assert_eq!(clang(X86)["verdict"], "not-vectorized");
    assert_eq!(
        clang(&format!("{X86} -ffast-math"))["verdict"],
        "vectorized"
    );
    assert_eq!(
        clang(&format!("{X86} -ffast-math -O0"))["verdict"],
        "unknown"
    );
    assert_eq!(clang("--target rvv -- -ffast-math")["scalable"], true);
}

#[test]
fn a_reason_of_clangs_stays_with_its_loop() {
    // The first loop gets a reason, and no verdict after it.
    let text = "void log_it(int);\nint f(int *a, int n) {\n  int i = 0;\n  for (; i < n; i++) if (a[i]) break;\n  \
        for (int k = 0; k < n; k++) log_it(k);\n  return i;\n}\n";
    let report = parsed(&Project::new(&[("f.c", text)]).run("report f.c --format json"));
    let reasons = column(&report, "/clang/reason");
    assert!(
        reasons[0].as_str().unwrap().contains("faulting load"),
        "{reasons}"
    );
    assert_eq!(reasons[1], "call instruction cannot be vectorized");
}

#[test]
fn a_clang_that_fails_by_itself_leaves_our_verdict() {
    let script =
        format!("case \"$*\" in *-record*) echo 'error: no luck' >&2; exit 1;; esac\n{CLANG}");
    let done = Project::with_clang(&script, &[("k.c", KERNELS)]).run("report k.c");
    expect(&done, 0, "");
    assert!(
        done.stdout
            .contains("clang: no verdict: it cannot compile the file: no luck")
    );
    assert!(done.stdout.contains("in add: vectorized") && !done.stdout.contains("By clang"));
}

#[test]
fn loops_in_headers_have_their_own_places() {
    let header = "\n__attribute__((noinline)) inline void bump(int *a, int n) {\n  for (int i = 0; i < n; i++) a[i]++;\n}\n";
    let source = "#include <algorithm>\n#include \"bump.h\"\nvoid f(int *a, int n) {\n  bump(a, n);\n  \
        std::transform(a, a + n, a, [](int x) { return x * 3; });\n}\nvoid g(int *a, int n) { std::sort(a, a + n); }\n";
    let project = Project::new(&[("src/f.cpp", source), ("inc/bump.h", header)]);
    let report = parsed(&project.run("report src/f.cpp --format json -- -Iinc"));
    let loops = report["loops"].as_array().unwrap();
    for (each, file, line) in [
        (&loops[0], "src/f.cpp", 5),
        (loops.last().unwrap(), "inc/bump.h", 3),
    ] {
        assert_eq!((&each["file"], &each["line"]), (&json!(file), &json!(line)));
        assert_eq!(each["clang"]["verdict"], "vectorized");
    }
    assert!(report["library_loops"].as_u64().unwrap() > 0);
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let done = run("report sum.ll missing.ll loop-carried.ll --format json");
    expect(&done, 2, "cannot read missing.ll");
    let report = parsed(&done);
    assert_eq!(
        column(&report, "/file"),
        json!(["sum.ll", "loop-carried.ll"])
    );
    assert_eq!(column(&report, "/clang"), json!([null, null]));
    assert_eq!(report["errors"][0]["file"], "missing.ll");
    expect(&run("report loop-carried.ll"), 0, "");
}

#[test]
fn sarif_has_a_result_for_each_loop() {
    let project = Project::new(&[("a#b%.c", KERNELS)]);
    let log = parsed(&project.run(&format!("report a#b%.c missing.c --format sarif {X86}")));
    assert_eq!(log["version"], "2.1.0");
    let run = &log["runs"][0];
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    let results = run["results"].as_array().unwrap();
    let expected = [(3, "none"), (7, "warning"), (11, "none"), (14, "note")];
    assert_eq!(results.len(), expected.len());
    for (result, (line, level)) in results.iter().zip(expected) {
        let place =
            json!({ "artifactLocation": { "uri": "a%23b%25.c" }, "region": { "startLine": line } });
        assert_eq!(result["locations"][0]["physicalLocation"], place);
        assert_eq!(result["level"], level);
        assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"]));
        assert!(
            result["message"]["text"]
                .as_str()
                .unwrap()
                .contains("\nclang: ")
        );
    }
    assert_eq!(
        results[1]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"],
        8
    );
}
