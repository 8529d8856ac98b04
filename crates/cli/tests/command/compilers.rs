//! Sources go through the compiler on `PATH`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;
use vplan_permalink::Source;

use crate::{Run, example, expect, feed, linked, vplan};

pub const CLANG: &str = r#"exec "clang${LLVM_SUFFIX--22}" "$@""#;

/// A folder of sources, with a `clang` that is a shell script.
pub struct Project(pub TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with_clang(CLANG, files)
    }

    pub fn with_clang(script: &str, files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| project.write(name, text));
        project.write("bin/script", &format!("#!/bin/sh\n{script}\n"));
        let bin = project.0.path().join("bin");
        // Another test's child could inherit a file that this process writes, and keep it from being run.
        let mut copy = Command::new("cp");
        assert!(
            copy.args(["script", "clang"])
                .current_dir(&bin)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(bin.join("clang"), fs::Permissions::from_mode(0o755)).unwrap();
        project
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let path = format!(
            "{}/bin:{}",
            self.0.path().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = vplan(arguments);
        command.env("PATH", path);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        feed(self.command(arguments).current_dir(&self.0), "")
    }
}

/// Runs among the examples.
fn with_clang(script: &str, arguments: &str) -> Run {
    let project = Project::with_clang(script, &[]);
    feed(&mut project.command(arguments), "")
}

#[test]
fn is_compiled_with_its_branches_and_linked_with_its_ir() {
    assert!(
        with_clang(CLANG, "print if-else.c")
            .stdout
            .contains("\nif.else:")
    );
    let Source::C(compiled) = linked(&with_clang(CLANG, "link if-else.c")).source else {
        panic!("not C")
    };
    assert_eq!(compiled.text, example("if-else.c"));
    assert!(compiled.ir.contains("@collatz_step") && !compiled.ir.contains("static/examples"));
}

/// Runs on a file of this name and text, which stands for `FILE`. It gives the file's text afterwards too.
fn on_file(name: &str, text: &str, arguments: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    fs::write(&file, text).unwrap();
    (
        with_clang(CLANG, &arguments.replace("FILE", file.to_str().unwrap())),
        fs::read_to_string(file).unwrap(),
    )
}

const FILL: &str = "void fill(int *restrict a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }";

#[test]
fn a_fill_stays_a_loop_in_c_and_cpp() {
    for name in ["fill.c", "fill.cpp", "fill.C", "FILL.CPP", "fill.c++"] {
        expect(&on_file(name, FILL, "vectorize FILE").0, 0, "");
    }
}

#[test]
fn is_not_replaced_by_its_output() {
    let (refused, text) = on_file("fill.c", FILL, "vectorize FILE -o FILE");
    expect(&refused, 2, "would replace the source");
    assert_eq!(text, FILL);
}

#[test]
fn omp_simd_is_honoured() {
    let text = "void f(int *a, int n) {\n#pragma omp simd simdlen(16)\nfor (int i = 0; i < n; i++) a[i]++; }";
    assert!(
        on_file("simd.c", text, "vectorize FILE")
            .0
            .stdout
            .contains("<16 x i32>")
    );
}

#[test]
fn a_pragma_is_left_for_us_to_honour() {
    assert!(
        !with_clang(CLANG, "print hints.c")
            .stdout
            .contains("vector.body")
    );
}

#[test]
fn blockers_point_at_its_lines() {
    let declined = with_clang(CLANG, "vectorize several-blockers.c");
    assert!(
        declined.stderr.contains("several-blockers.c:8:5")
            && declined.stderr.contains("report(a[i]);")
    );
}

#[test]
fn an_old_clang_optimizes() {
    let old =
        r#"case "$*" in *-opt-disable*) echo "Unknown argument '-opt-disable'" >&2; exit 1;; esac"#;
    expect(
        &with_clang(&format!("{old}\n{CLANG}"), "vectorize sum.c"),
        0,
        "-O2",
    );
}

#[test]
fn a_missing_or_failing_clang_is_named() {
    let empty = tempfile::tempdir().unwrap();
    expect(
        &feed(vplan("vectorize sum.c").env("PATH", empty.path()), ""),
        2,
        "no `clang` on PATH",
    );
    let failed = with_clang("echo 'sum.c:1:1: error: no' >&2; exit 1", "vectorize sum.c");
    expect(&failed, 2, "clang cannot compile sum.c");
    assert!(failed.stderr.contains("sum.c:1:1"));
}

#[test]
fn a_clang_that_hangs_crashes_or_makes_no_ir_is_named() {
    for (script, cause) in [
        ("exec sleep 600", "did not finish compiling sum.c in 1 s"),
        (
            "exec sleep 600 >&- 2>&-",
            "did not finish compiling sum.c in 1 s",
        ),
        ("kill -KILL $$", "ended with signal: 9"),
        ("exit 3", "ended with exit status: 3"),
        ("echo hello", "made no LLVM IR from sum.c"),
    ] {
        let patience = if script.contains("sleep") { 1 } else { 600 };
        let failed = with_clang(
            script,
            &format!("vectorize sum.c --compile-timeout {patience}"),
        );
        expect(&failed, 2, cause);
    }
}

#[test]
fn cpp_is_cpp_20_unless_a_flag_says_otherwise() {
    let project = Project::new(&[(
        "span.cpp",
        include_str!("../../../../tests/reported/span.cpp"),
    )]);
    expect(&project.run("vectorize span.cpp"), 0, "");
    expect(
        &project.run("vectorize span.cpp -- -std=c++17"),
        2,
        "cannot compile",
    );
}

const RUST: &str = "pub fn bump(a: &mut [i32]) {
    for x in a {
        *x += 1;
    }
}

pub fn running_sum(a: &mut [i32]) {
    let mut sum = 0;
    for x in a {
        sum += *x;
        *x = sum;
    }
}
";

#[test]
fn rust_goes_through_rustc_and_messages_have_its_lines() {
    let project = Project::new(&[("k.v2.rs", RUST), ("bad.rs", "fn")]);
    let done = project.run("vectorize k.v2.rs --like-llvm -- --edition 2024");
    expect(&done, 0, "not vectorized: k.v2.rs:11:");
    assert_eq!(done.stdout.matches("\nvector.body:").count(), 1);
    assert!(done.stderr.contains("*x = sum;"), "{}", done.stderr);
    let folder = project.0.path().to_str().unwrap();
    assert!(!done.stdout.contains(folder));
    assert_eq!(
        fs::read_dir(folder).unwrap().count(),
        3,
        "rustc left a file"
    );

    expect(
        &project.run("vectorize bad.rs"),
        2,
        "rustc cannot compile bad.rs",
    );
    let mut without_rustc = vplan("vectorize k.v2.rs");
    without_rustc.current_dir(folder).env("PATH", folder);
    expect(&feed(&mut without_rustc, ""), 2, "no `rustc` on PATH");
}
