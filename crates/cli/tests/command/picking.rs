//! Functions go by their plain names and loops by their lines, in flags and in what `vectorize` says.

use crate::compilers::Project;
use crate::{expect, linked, run};

const KERNELS: &str = "namespace blas {
template <class T> void axpy(T *restrict y, const T *restrict x, T a, int n) {
  for (int i = 0; i < n; i++)
    y[i] += a * x[i];
}
template void axpy(float *, const float *, float, int);
template void axpy(int *, const int *, int, int);
}
static void bump(int *a, int n) {
  for (int i = 0; i < n; i++) a[i]++;
}
void rows(int *a, int n) {
  for (int y = 0; y < n; y++)
    bump(a + y * 1000, n);
}
void square(int *restrict a, long n) {
  for (long y = 0; y < n; y++) for (long x = 0; x < n; x++) a[y * n + x] += 2;
}
";

/// The lines that `vectorize` says, each up to its verdict.
fn taken(project: &Project, arguments: &str) -> Vec<String> {
    let done = project.run(&format!("vectorize {arguments}"));
    assert!(done.code < 2, "{}", done.stderr);
    let summaries = done.stderr.lines().filter(|line| line.starts_with("k."));
    summaries
        .map(|line| line.split(',').next().unwrap().to_owned())
        .collect()
}

#[test]
fn a_function_goes_by_its_plain_name() {
    let project = Project::new(&[("k.cpp", KERNELS)]);
    let float = "k.cpp:3: in axpy<float>: vectorized";
    let int = "k.cpp:3: in axpy<int>: vectorized";
    assert_eq!(taken(&project, "k.cpp --function axpy"), [float, int]);
    assert_eq!(taken(&project, "k.cpp --function blas::axpy<int>"), [int]);
    assert_eq!(
        taken(&project, "k.cpp --function _Z6squarePil"),
        ["k.cpp:17: in square: vectorized"]
    );
    for wrong in ["axp", "lapack::axpy", "axpy<long>"] {
        let refused = project.run(&format!("vectorize k.cpp --function {wrong}"));
        expect(&refused, 2, &format!("no function `{wrong}`"));
        assert!(
            refused
                .stderr
                .contains("are `axpy<float>`, `axpy<int>`, `rows`, `square`."),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn a_loop_goes_by_its_line() {
    let project = Project::new(&[("k.cpp", KERNELS)]);
    assert_eq!(taken(&project, "k.cpp --loop 3").len(), 2);
    for inlined in [10, 14] {
        assert_eq!(
            taken(&project, &format!("k.cpp --loop {inlined}")),
            ["k.cpp:10: in rows: vectorized"]
        );
    }
    assert!(taken(&project, "k.cpp --loop 13")[0].starts_with("k.cpp:13: in rows: "));
    let inner = project.run("vectorize k.cpp --function square").stdout;
    assert_eq!(project.run("vectorize k.cpp --loop 17").stdout, inner);

    let refused = project.run("steps k.cpp --loop 4");
    expect(&refused, 2, "starts on line 4");
    assert!(
        refused.stderr.contains("are 3, 10, 13, 17."),
        "{}",
        refused.stderr
    );
    expect(
        &project.run("check k.cpp --function square --loop 3"),
        2,
        "No loop of `square`",
    );

    let state = linked(&project.run("link k.cpp --loop 17"));
    assert_eq!(state.function.as_deref(), Some("_Z6squarePil"));
    assert!(state.header.unwrap().starts_with("for.body"));
}

#[test]
fn rust_has_plain_names_and_lines_too() {
    let text = "pub fn bump(a: &mut [i32]) {\n    for x in a {\n        *x += 1;\n    }\n}\n\
        pub fn twice(a: &mut [i32]) {\n    for i in 0..a.len() {\n        a[i] *= 2;\n    }\n}\n";
    let project = Project::new(&[("k.rs", text), ("private.rs", &text.replace("pub ", ""))]);
    assert_eq!(
        taken(&project, "k.rs --function bump"),
        ["k.rs:2: in bump: vectorized"]
    );
    assert_eq!(
        taken(&project, "k.rs --loop 7"),
        ["k.rs:7: in twice: vectorized"]
    );
    let dropped = project.run("vectorize private.rs");
    assert!(dropped.code == 1 && dropped.stderr.contains("neither `pub` nor called"));
}

#[test]
fn vectorize_says_in_one_line_what_it_did() {
    for (arguments, summary) in [
        ("sum.ll --vf 8 --uf 2", "in @sum: vectorized, VF 8, UF 2"),
        (
            "sum.ll --target sve --vf 4 --scalable",
            "in @sum: vectorized, VF vscale x 4, UF 1, folded tail",
        ),
        (
            "symbolic-stride.ll",
            "; checks at run time that %stride is 1",
        ),
        ("loop-carried.ll", ": left scalar"),
    ] {
        let said = run(&format!("vectorize {arguments}")).stderr;
        let last = said.lines().last().unwrap();
        let file = arguments.split(' ').next().unwrap();
        assert!(
            last.starts_with(&format!("{file}:")) && last.ends_with(summary),
            "{last}"
        );
    }
}
