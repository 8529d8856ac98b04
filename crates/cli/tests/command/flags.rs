//! The compiler gets the flags of the user's build.

use serde_json::json;
use vplan_permalink::Source;

use crate::compilers::Project;
use crate::{expect, linked, run};

const SUM: &str = "#include <size.h>
float sum(const float *a) {
  float total = START;
  for (int i = 0; i < SIZE; i++)
    total += a[i];
  return total;
}
";

fn project() -> Project {
    Project::new(&[
        ("src/sum.c", SUM),
        ("my include/size.h", "#define SIZE 1000\n"),
        ("inc/size.h", "#define SIZE 500\n"),
    ])
}

#[test]
fn flags_after_two_dashes_go_to_the_compiler() {
    let project = project();
    expect(&project.run("vectorize src/sum.c"), 2, "cannot compile");
    for flag in ["-ffast-math", "-Ofast", "-ffast-math -O3 -c -o sum.o -MD"] {
        let done = project.run(&format!("print src/sum.c -- -I inc -DSTART=0 {flag}"));
        expect(&done, 0, "");
        assert!(done.stdout.contains("fadd fast") && done.stdout.contains("500"));
        assert!(!done.stdout.contains("x float>"), "clang has vectorized it");
    }
}

#[test]
fn flags_that_no_compiler_gets_are_pointed_out() {
    expect(
        &run("vectorize sum.ll -- -ffast-math"),
        0,
        "sum.ll is not compiled",
    );
}

#[test]
fn a_link_has_the_flags_but_no_folders() {
    let link = project().run("link src/sum.c -- -I inc -D START=0 -ffast-math");
    let Source::C(compiled) = linked(&link).source else {
        panic!("not C")
    };
    assert!(
        compiled.flags.starts_with("-D START=0 -ffast-math -O1 "),
        "{}",
        compiled.flags
    );
}

#[test]
fn a_target_passes_its_flags_to_a_compiler_for_its_machine() {
    let text = "#ifdef __AVX2__\nint has_avx2;\n#endif\n#ifdef __ARM_FEATURE_SVE\nint has_sve;\n#endif\n\
        #ifdef __riscv_v\nint has_rvv;\n#endif\n#ifdef __wasm_simd128__\nint has_wasm;\n#endif\n";
    let project = Project::new(&[("t.c", text)]);
    for (target, triple, has_it) in [
        ("avx2", "x86_64-linux-gnu", true),
        ("avx2", "aarch64-linux-gnu", false),
        ("sve", "aarch64-linux-gnu", true),
        ("sve", "x86_64-linux-gnu", false),
        ("rvv", "riscv64-linux-gnu", true),
        ("wasm", "wasm32", true),
    ] {
        let done = project.run(&format!("print t.c --target {target} -- --target={triple}"));
        expect(&done, 0, "");
        assert_eq!(
            done.stdout.contains(&format!("@has_{target}")),
            has_it,
            "{target} on {triple}"
        );
    }
    let here = project.run("print t.c --target avx2").stdout;
    assert_eq!(here.contains("@has_avx2"), cfg!(target_arch = "x86_64"));
}

#[test]
fn flags_come_from_a_compilation_database() {
    let project = project();
    let build = project.0.path().join("build");
    let command = "ccache /usr/bin/gcc '-I../my include' -D START=7 -O3 -Werror -Wlogical-op -fconserve-stack -flto \
        -MD -MT sum.o -MF sum.d -o sum.o -c ../src/sum.c";
    let other = json!({ "directory": build, "file": "sum.c", "command": "cc -DSTART=9 sum.c" });
    for entry in [
        json!({ "directory": build, "file": "../src/sum.c", "command": command }),
        json!({ "directory": ".", "file": build.join("../src/sum.c"), "arguments": shlex::split(command) }),
    ] {
        project.write(
            "build/compile_commands.json",
            &format!("\u{feff}{}\r\n", json!([other, entry])),
        );
        let done = project.run("print src/sum.c -p build -- -ffast-math");
        expect(
            &done,
            0,
            "without -fconserve-stack, which clang does not know",
        );
        for sign in ["7.0", "1000", "fadd fast"] {
            assert!(done.stdout.contains(sign), "{sign}\n{}", done.stdout);
        }
        assert_eq!(
            std::fs::read_dir(&build).unwrap().count(),
            1,
            "clang left a file"
        );
    }
}

#[test]
fn a_database_that_does_not_help_is_named() {
    let project = project();
    let print = || project.run("print src/sum.c -p .");
    expect(&print(), 2, "cannot read ./compile_commands.json");
    for (text, cause) in [
        ("[\n{", "line 2 column 1"),
        ("[]", "has no command for src/sum.c"),
        (
            r#"[{"directory": ".", "file": "src/sum.c"}]"#,
            "has no `arguments`",
        ),
    ] {
        project.write("compile_commands.json", text);
        expect(&print(), 2, cause);
    }
}
