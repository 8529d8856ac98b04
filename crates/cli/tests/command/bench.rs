//! `vplan bench` and `--emit asm`. Nothing here depends on how long anything takes.

use std::process::Command;

use serde_json::Value;

use crate::Run;
use crate::compilers::Project;

const QUICKLY: &str = "--vf 4 --rounds 2 --trip-count 40";
const KEEP_POSITIVE: &str = "void keep(int *restrict a, const int *restrict b, long n) {
    for (long i = 0; i < n; i++) if (b[i] > 0) a[i] = b[i];
}";

/// Notes on how short a call is may come first.
#[track_caller]
fn expect(run: &Run, code: i32, message: &str) {
    assert!(
        run.code == code && run.stderr.contains(message),
        "{}: {}",
        run.code,
        run.stderr
    );
}

#[track_caller]
fn rows(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 0, "{}", run.stderr);
    let results: Value = serde_json::from_str(&run.stdout).unwrap();
    results["rows"].as_array().unwrap().clone()
}

#[test]
fn functions_of_any_signature_are_called_and_agree() {
    let source = "#include <stdio.h>
        float own[64];
        extern float elsewhere[64];
        struct row { short *cells; unsigned char by; int count; };
        void variables(void) { for (int i = 0; i < 64; i++) own[i] += elsewhere[i]; }
        void members(struct row *r) { for (int i = 0; i < r->count; i++) r->cells[i] += r->by; }
        char *ends(char *first, char *last, char by) { for (; first != last; first++) *first += by; return first; }
        double sum(const double *x, int n) {
            #pragma clang fp reassociate(on)
            double total = 0;
            for (int i = 0; i < n; i++) total += x[i] / 3;
            return total;
        }
        void nest(int *restrict m, int rows, int columns) {
            for (int y = 0; y < rows; y++) for (int x = 0; x < columns; x++) m[y * columns + x] *= 3;
        }
        void chatty(int n) { for (int i = 0; i < n; i++) putchar(i); }
        int main(void) { return 7; }";
    let run =
        Project::new(&[("all.c", source)]).run(&format!("bench all.c {QUICKLY} --format json"));
    let rows = rows(&run);
    let (chatty, timed) = rows.split_last().unwrap();
    assert_eq!(timed.len(), 5);
    for row in timed {
        assert!(
            row["measured"].as_f64() > Some(0.0) && row["predicted"].as_f64() > Some(0.0),
            "{row}"
        );
        assert!(
            row["rivals"][0]["nanoseconds"].as_f64() > Some(0.0),
            "{row}"
        );
        assert!(row["inputs"]["trip_count"].as_u64() >= Some(16), "{row}");
    }
    assert!(chatty["scalar"].is_null());
    assert!(
        run.stderr
            .contains("in chatty: it cannot be timed: it calls `put")
    );
}

#[test]
fn a_sweep_of_the_share_has_that_share_and_random_data_comes_in_many_orders() {
    let project = Project::new(&[("keep.c", KEEP_POSITIVE)]);
    let rows = rows(
        &project.run("bench keep.c --vf 4 --rounds 2 --trip-count 200 --sweep share --format json"),
    );
    let inputs = |sorted: bool| {
        rows.iter()
            .map(|row| &row["inputs"])
            .filter(move |it| it["sorted"] == sorted)
    };
    let shares: Vec<_> = inputs(true)
        .map(|it| it["share"].as_f64().unwrap())
        .collect();
    assert_eq!(shares, [0.0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98, 1.0]);
    let predicted = |sorted: bool| {
        let is_even = |row: &&Value| (0.3..0.7).contains(&row["inputs"]["share"].as_f64().unwrap());
        let row = rows
            .iter()
            .filter(is_even)
            .find(|row| row["inputs"]["sorted"] == sorted);
        row.unwrap()["predicted"].as_f64().unwrap()
    };
    assert!(predicted(false) > 2.0 * predicted(true));
    assert!(inputs(true).all(|it| it["orders"] == 1));
    assert!(inputs(false).count() > 6 && inputs(false).all(|it| it["orders"] == 1000));
    expect(
        &project.run("bench keep.c --sweep share --sorted"),
        2,
        "--sorted fixes what --sweep is to vary",
    );
}

#[test]
fn a_sweep_of_the_vf_stops_at_what_is_safe() {
    let source = "void echo(int *a, long n) { for (long i = 0; i < n; i++) a[i + 4] = a[i] / 2; }";
    let run = Project::new(&[("echo.c", source)])
        .run("bench echo.c --rounds 2 --trip-count 40 --sweep vf");
    let plans: Vec<_> = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("  VF ")?.split(',').next())
        .collect();
    assert_eq!(plans, ["2", "4"], "{}{}", run.stdout, run.stderr);
}

#[test]
fn the_users_data_is_taken_in_its_order() {
    let project = Project::new(&[("keep.c", KEEP_POSITIVE)]);
    let rows =
        rows(&project.run("bench keep.c --vf 4 --rounds 2 --data b=[-29..11] --format json"));
    let inputs = &rows[0]["inputs"];
    assert!(
        inputs["trip_count"] == 40 && inputs["share"] == 0.25 && inputs["orders"] == 1,
        "{inputs}"
    );
    expect(
        &project.run("bench keep.c --data size=3"),
        2,
        "there is no `size`",
    );
}

#[test]
fn wrong_vector_code_is_not_timed() {
    let project = Project::new(&[("keep.c", KEEP_POSITIVE)]);
    let run = project.run(&format!(
        "bench keep.c {QUICKLY} --without store-mask --format json"
    ));
    expect(
        &run,
        1,
        "in keep: the vector code differs from the scalar code in a[",
    );
    assert!(run.stdout.contains("\"measured\": null"));
}

#[test]
fn a_crash_and_an_endless_loop_are_errors() {
    let source = "void divide(int *restrict a, const int *restrict b, int n) {
            for (int i = 0; i < n; i++) if (b[i]) a[i] /= b[i];
        }
        volatile int stop[1];
        void spin(void) { for (;;) stop[0]++; }";
    let project = Project::new(&[("bad.c", source)]);
    if cfg!(target_arch = "x86_64") {
        let crash = project.run(&format!(
            "bench bad.c {QUICKLY} --function divide --without division-guard"
        ));
        expect(&crash, 1, "in divide: the vector code crashes (signal: 8");
    }
    let endless = project.run("bench bad.c --function spin --timeout 1");
    expect(
        &endless,
        1,
        "in spin: the scalar code is still running after 1 s",
    );
}

#[test]
fn the_harness_builds_and_runs_without_vplan() {
    let project = Project::new(&[("it's.c", KEEP_POSITIVE)]);
    expect(
        &project.run("bench it's.c --target rvv"),
        2,
        "cannot run code for rvv. `--harness DIR`",
    );
    let script = |folder: &str| {
        let mut sh = Command::new("sh");
        let output = sh
            .arg(project.0.path().join(folder).join("run.sh"))
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    expect(
        &project.run(&format!("bench it's.c {QUICKLY} --harness good")),
        0,
        "sh run.sh",
    );
    let (has_passed, table) = script("good");
    assert!(
        has_passed && table.starts_with("it's.c:2: in keep: VF 4"),
        "{table}"
    );
    assert_eq!(table.matches(" ns ").count(), 3, "{table}");
    expect(
        &project.run("bench it's.c --harness good"),
        2,
        "needs a new or an empty folder",
    );

    project.run(&format!(
        "bench it's.c {QUICKLY} --harness bad --without store-mask"
    ));
    let (has_passed, table) = script("bad");
    assert!(
        !has_passed && table.contains("vector     differs"),
        "{table}"
    );
}

#[test]
fn assembly_is_for_the_target_and_only_of_our_vectors() {
    let source = format!(
        "{KEEP_POSITIVE}
        void asked(float *x, long n) {{
            #pragma clang loop vectorize(enable)
            for (long i = 0; i < n; i++) x[i] *= 3;
        }}"
    );
    let project = Project::new(&[("keep.c", &source)]);
    for (target, triple, masked_store, unasked) in [
        ("avx2", "x86_64-linux-gnu", "vpmaskmovd", "mulps"),
        ("sve --scalable", "aarch64-linux-gnu", "st1w", "fmul\tv"),
        ("rvv", "riscv64-linux-gnu", "vse32.v", "vfmul"),
    ] {
        let run = project.run(&format!(
            "vectorize keep.c --function keep --emit asm --vf 8 --target {target}"
        ));
        assert!(
            run.stdout.contains(masked_store),
            "{target}: {}{}",
            run.stdout,
            run.stderr
        );
        project.write("keep.s", &run.stdout);
        let mut assembler = Command::new(project.0.path().join("bin/clang"));
        assembler
            .current_dir(&project.0)
            .args(["-c", "keep.s", "-target", triple]);
        assert!(assembler.status().unwrap().success(), "{target}");
        assert!(run.stdout.contains("%vector.body"), "{}", run.stdout);
        assert!(
            !run.stdout.contains(unasked) && !run.stdout.contains(".loc"),
            "{}",
            run.stdout
        );
    }
}
