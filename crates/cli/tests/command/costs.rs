//! The cost model's verdicts, one cause at a time, and the instructions that its recipes become.

use serde_json::Value;

use crate::compilers::Project;

const PARAMETERS: &str = "int *restrict a, int *restrict b, const int *restrict c, float *restrict x, \
                          long *restrict l, long d, long n";
const GATHER: &str = "for (long i = 0; i < n; i++) a[i] = b[c[i]];";
const GUARDED_STORE: &str = "for (long i = 0; i < n; i++) if (c[i] > 0) a[i] = 1;";

fn run(command: &str, body: &str) -> String {
    let project = Project::new(&[("f.c", &format!("void f({PARAMETERS}) {{\n{body}\n}}\n"))]);
    let output = project.run(command);
    assert!(output.code < 2, "{}", output.stderr);
    output.stdout
}

fn decision(body: &str, flags: &str) -> Value {
    let report = run(
        &format!("steps f.c --format json --step choose {flags}"),
        body,
    );
    serde_json::from_str::<Value>(&report).unwrap()["decision"].take()
}

fn pays(body: &str, flags: &str) -> bool {
    decision(body, flags)["is_worthwhile"].as_bool().unwrap()
}

fn vectorized(body: &str, flags: &str) -> String {
    let module = run(&format!("vectorize f.c {flags}"), body);
    assert!(module.contains("vector.body"), "{module}");
    module
}

#[test]
fn each_cause_of_a_loss_is_seen() {
    for (cause, losing, gaining) in [
        (
            "division lane by lane",
            "for (long i = 0; i < n; i++) l[i] /= d;",
            "for (long i = 0; i < n; i++) a[i] /= 7;",
        ),
        (
            "a load across two stores",
            "for (long i = 9; i < n; i++) a[i] = a[i - 9] + 7;",
            "for (long i = 8; i < n; i++) a[i] = a[i - 8] + 7;",
        ),
        (
            "the chain of an ordered sum",
            "float s = 0; for (long i = 0; i < n; i++) s += x[i] * x[i]; x[0] = s;",
            "int s = 0; for (long i = 0; i < n; i++) s += a[i] * a[i]; a[0] = s;",
        ),
        (
            "few trips",
            "int s = 0; for (long i = 0; i < 3; i++) s += a[i]; b[0] = s;",
            "int s = 0; for (long i = 0; i < 300; i++) s += a[i]; b[0] = s;",
        ),
    ] {
        let flags = "--target avx2 --like-llvm";
        assert!(!pays(losing, flags) && pays(gaining, flags), "{cause}");
    }
}

#[test]
fn without_a_processor_a_plan_has_to_pay_on_each() {
    let body = "for (long i = 0; i < n; i++) { if (c[i] > 0) a[i] = 1; else b[i] = 2; }";
    assert!(pays(body, "--cpu skylake"));
    assert!(!pays(body, "--target avx2"));
    assert_eq!(
        decision(body, "--target avx2")["speedups"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    // Mispredictions cost the scalar loop more than Zen 3's slow masked stores cost the vector loop.
    assert!(pays(body, "--target avx2 --conditions random"));
}

#[test]
fn a_processor_goes_with_its_targets_only() {
    let project = Project::new(&[("f.c", "void f(void) {}")]);
    let output = project.run("vectorize f.c --target neon --cpu znver3");
    assert_eq!(output.code, 2);
    assert!(
        output.stderr.contains("sse4, avx2, wasm"),
        "{}",
        output.stderr
    );
    assert!(decision(GUARDED_STORE, "--cpu native")["cpu"].is_string());
}

#[test]
fn costs_choose_recipes() {
    let strided = "for (long i = 0; i < n; i++) x[i] = x[i] * ((float *)b)[i * d];";
    assert!(vectorized(GATHER, "--cpu skylake --vf 8").contains("masked.gather"));
    assert!(!vectorized(strided, "--cpu znver3 --vf 8").contains("masked.gather"));

    assert!(vectorized(GUARDED_STORE, "--cpu znver3 --vf 8").contains("reduce.or"));
    assert!(!vectorized(GUARDED_STORE, "--cpu skylake --vf 8").contains("reduce.or"));

    let rare = |condition| {
        format!(
            "for (long i = 0; i < n; i++) if ({condition}) x[i] = 1 / (2 / (3 / x[i] + 1) + 1);"
        )
    };
    let unlikely = rare("__builtin_expect(c[i] > 0, 0)");
    assert!(vectorized(&unlikely, "--cpu skylake --vf 8").contains("reduce.or"));
    assert!(!vectorized(&rare("c[i] > 0"), "--cpu skylake --vf 8").contains("reduce.or"));
}

#[test]
fn what_is_called_a_gather_or_a_masked_store_compiles_to_one() {
    for (body, flags, instruction) in [
        (GATHER, "--target avx2 --vf 8", "vpgatherdd"),
        (GATHER, "--target avx512 --vf 16", "vpgatherdd"),
        (GATHER, "--target sve --vf 4 --scalable", ".s, sxtw #2]"),
        (GATHER, "--target rvv --vf 4", "vluxei"),
        (GUARDED_STORE, "--target avx2 --vf 8", "vpmaskmovd"),
        (GUARDED_STORE, "--target sve --vf 4", "st1w"),
    ] {
        let assembly = run(&format!("vectorize f.c --emit asm {flags}"), body);
        assert!(assembly.contains(instruction), "{flags}\n{assembly}");
    }
    // `llc` would take these apart, so the plan says so.
    for (body, flags) in [
        (GATHER, "--target sve --vf 4"),
        (GATHER, "--target avx512 --vf 2"),
        (GUARDED_STORE, "--target sve --vf 8"),
    ] {
        let module = vectorized(body, &format!("{flags} --tail epilogue"));
        assert!(!module.contains("llvm.masked"), "{flags}\n{module}");
    }
}

const DOT_PRODUCT: &str =
    "int s = 0; for (long i = 0; i < n; i++) s += ((short *)b)[i] * ((short *)c)[i]; a[0] = s;";
const DOT_OF_BYTES: &str = "unsigned s = 0; unsigned char *p = (unsigned char *)b; \
                            for (long i = 0; i < n; i++) if (p[i] > 3) s += p[i] * p[i]; a[0] = s;";
const COMPRESS: &str = "for (long i = 0, k = 0; i < n; i++) if (c[i] > 0) a[k++] = c[i];";
const DIVISION: &str = "for (long i = 0; i < n; i++) a[i] = c[i] ? b[i] % c[i] : 0;";
const SUMS_OF_BYTES: &str =
    "unsigned char s = 0, *p = (unsigned char *)a; for (long i = 0; i < n; i++) p[i] = s += p[i];";

#[test]
fn idioms_become_the_instructions_that_they_are_priced_as() {
    for (body, flags, instruction, absent) in [
        (DOT_PRODUCT, "--target avx2", "vpmaddwd", "vpmulld"),
        (DOT_OF_BYTES, "--target sve", "udot", "uunpk"),
        (COMPRESS, "--target avx2", "vpermd", "vpextrd"),
        (DIVISION, "--target avx2", "vdivpd", "vpextrd"),
        (SUMS_OF_BYTES, "--target avx2", "vpaddb", "vpaddd"),
    ] {
        let assembly = run(&format!("vectorize f.c --emit asm {flags}"), body);
        assert!(
            assembly.contains(instruction) && !assembly.contains(absent),
            "{body}\n{assembly}"
        );
        let checked = run(&format!("check f.c --every-step --no-proof {flags}"), body);
        assert!(
            checked.contains("same as the scalar loop"),
            "{body}\n{checked}"
        );
    }
}

#[test]
fn a_division_as_floats_is_exact_at_the_ends_of_its_type() {
    let unsigned = "for (long i = 0; i < n; i++) a[i] = (unsigned)b[i] / (unsigned)c[i];";
    let dividends = "b=[2147483647,-2147483648,-1,-2,2147483646,16777217,-16777217,2147395599]";
    let divisors = "c=[2147483646,2147483647,1,-1,2147483647,1,16777218,46340]";
    for body in [unsigned, DIVISION] {
        let flags = "--cpu znver3 --vf 8 --uf 1";
        assert!(vectorized(body, flags).contains("fdiv <8 x double>"));
        let checked = run(
            &format!("check f.c {flags} --data {dividends} --data {divisors}"),
            body,
        );
        assert!(
            checked.contains("same as the scalar loop") && checked.contains("agreed on 1"),
            "{checked}"
        );
    }
}

#[test]
fn a_compressing_shuffle_is_right_for_every_mask() {
    for vf in [4, 8] {
        let lanes = (0..1 << vf)
            .flat_map(|mask| (0..vf).map(move |lane| (mask >> lane & 1) * (mask * vf + lane + 1)));
        let data = lanes
            .map(|number| number.to_string())
            .collect::<Vec<_>>()
            .join(",");
        let checked = run(
            &format!("check f.c --target avx2 --vf {vf} --uf 1 --data c=[{data}]"),
            COMPRESS,
        );
        assert!(
            checked.contains("same as the scalar loop") && checked.contains("agreed on 1"),
            "{checked}"
        );
    }
}
