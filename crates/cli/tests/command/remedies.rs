//! Messages about source code are in its terms, and each remedy that is offered works.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use vplan_engine::data::{Code, Effect, Language};
use vplan_engine::{Request, TargetName, judge_remedy, propose_remedies, vectorize};

use crate::compilers::Project;
use crate::expect;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn sources() -> Vec<(PathBuf, Language)> {
    let folders = [
        "static/examples",
        "tests/kernels",
        "tests/reported",
        "tests/remedies",
        "tests/compilers",
    ];
    let entries = folders.map(|folder| fs::read_dir(Path::new(ROOT).join(folder)).unwrap());
    let paths = entries.into_iter().flatten().map(|it| it.unwrap().path());
    let with_language = |path: PathBuf| match path.extension()?.to_str()? {
        "c" => Some((path, Language::C)),
        "cpp" => Some((path, Language::Cpp)),
        "rs" => Some((path, Language::Rust)),
        _ => None,
    };
    paths.sorted().filter_map(with_language).collect()
}

fn compile(project: &Project, name: &str, code: Code, flags: &[String]) -> Request {
    project.write(name, &code.text);
    let printed = project.run(&format!(
        "print {name} --target avx2 -- {}",
        flags.join(" ")
    ));
    assert_eq!(printed.code, 0, "{}\n{}", printed.stderr, code.text);
    let mut request = Request::new(printed.stdout);
    request.options.target = TargetName::Avx2;
    // Many of the other loops are idioms, which need a remedy only then.
    request.options.like_llvm = name != "incurable.c";
    request.code = Some(code);
    request
}

/// What the program prints, without any optimization.
fn output_of(project: &Project, name: &str, flags: &[String]) -> String {
    let folder = project.0.path();
    let mut clang = Command::new(folder.join("bin/clang"));
    clang.args([name, "-lm", "-o", "program"]).args(flags);
    assert!(clang.current_dir(folder).status().unwrap().success());
    let output = Command::new(folder.join("program")).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn has_ir_name(sentence: &str) -> bool {
    let is_sigil = |(a, b): (char, char)| "%@".contains(a) && b.is_ascii_alphanumeric();
    let made_up = [
        "_Z", "arrayidx", "indvars", "`t1`", "`t2`", "phi ", "metadata",
    ];
    sentence.chars().tuple_windows().any(is_sigil) || made_up.iter().any(|it| sentence.contains(it))
}

#[test]
fn every_offer_works_and_no_message_has_a_name_of_the_ir() {
    let project = Project::new(&[]);
    let mut offers = 0;
    let mut messages = 0;
    for (path, language) in sources() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let request = compile(&project, name, Code::new(language, &text), &[]);
        let expected = (name == "shapes.c").then(|| output_of(&project, name, &[]));
        let before = vectorize(&request).unwrap().loops;
        for diagnostic in before.iter().flat_map(|it| &it.diagnostics) {
            let sentences = [&diagnostic.message]
                .into_iter()
                .chain(&diagnostic.consequences);
            for sentence in sentences.chain(&diagnostic.remedy) {
                assert!(!has_ir_name(sentence), "{name}: {sentence}");
                messages += 1;
            }
        }
        for remedy in propose_remedies(&request).unwrap() {
            let context = format!("{name}, {}: {}", remedy.site.function, remedy.title);
            assert!(
                !has_ir_name(&remedy.title) && !has_ir_name(&remedy.promise),
                "{context}"
            );
            let code = Code::new(language, remedy.apply(&text));
            let mut after = compile(&project, name, code, &remedy.flags);
            if let Some(expected) = &expected {
                assert_eq!(
                    output_of(&project, name, &remedy.flags),
                    *expected,
                    "{context}"
                );
            }
            let Some(effect) = judge_remedy(&remedy, &after) else {
                continue;
            };
            offers += 1;
            assert!(
                name != "incurable.c" || effect != Effect::Vectorized,
                "{context}"
            );

            after.function = Some(remedy.site.function.clone());
            let was = || {
                before
                    .iter()
                    .filter(|it| it.function == remedy.site.function)
            };
            let now = vectorize(&after).unwrap().loops;
            if effect == Effect::Vectorized {
                let vectorized = now.iter().filter(|it| it.decision.is_some());
                assert!(
                    vectorized.count() > was().filter(|it| it.decision.is_some()).count(),
                    "{context}"
                );
            }
            let is_cause =
                |it: &&vplan_engine::Diagnostic| remedy.causes.contains(it.kind.as_ref().unwrap());
            let old_causes = was().flat_map(|it| &it.diagnostics).filter(is_cause);
            let new_causes = now.iter().flat_map(|it| &it.diagnostics).filter(is_cause);
            assert!(new_causes.count() < old_causes.count(), "{context}");
        }
    }
    assert!(
        offers >= 30 && messages >= 50,
        "{offers} offers, {messages} messages"
    );
}

#[test]
fn idioms_are_named_and_get_no_false_promise() {
    let text = read("tests/remedies/incurable.c");
    let project = Project::new(&[("loops.c", &text)]);
    let done = project.run("vectorize loops.c --target avx2");
    assert_eq!(done.code, 1);
    let expected = text.lines().filter_map(|it| it.strip_prefix("// says: "));
    for sentence in expected {
        assert!(
            done.stderr.contains(sentence),
            "{sentence}\n{}",
            done.stderr
        );
    }
    assert!(!done.stderr.contains("assume_safety"), "{}", done.stderr);

    let fixed = project.run("fix loops.c --target avx2");
    expect(&fixed, 1, "no remedy gets 15 loops vectorized");
    assert_eq!(fixed.stdout, "");
}

#[test]
fn one_cause_stands_for_its_consequences_and_is_underlined_exactly() {
    let project = Project::new(&[("particles.c", &read("tests/reported/particles.c"))]);
    let done = project.run("vectorize particles.c --target avx2 --like-llvm");
    assert_eq!(
        done.stderr.matches("not vectorized:").count(),
        1,
        "{}",
        done.stderr
    );
    for part in [
        "particles.c:9:24: The store to `p->alive[i]` may overwrite `p->alive`",
        "because a byte may be part of any object",
        "|                        ^^^^^^^^^^^ ",
        "so: The number of iterations is not known",
        "remedy: Copy `p->n`, `p->alive`, `p->x`, `p->vx`, `p->y` and `p->vy` to local variables.",
        "+   for (int i = 0; i < n; i++) {",
    ] {
        assert!(done.stderr.contains(part), "{part}\n{}", done.stderr);
    }
    assert!(!done.stderr.contains("restrict"));
}

#[test]
fn fix_gets_every_loop_vectorized_by_edits_alone() {
    for path in [
        "tests/remedies/shapes.c",
        "tests/reported/particles.c",
        "tests/reported/member-size-reloaded.cpp",
        "tests/reported/all-below-limit.c",
        "tests/reported/all-below-limit-remedies-followed.c",
        "tests/reported/root-of-each-sample.c",
        "tests/remedies/slices.rs",
    ] {
        let extension = path.rsplit('.').next().unwrap();
        let [old, new] = ["old", "new"].map(|stem| format!("{stem}.{extension}"));
        let project = Project::new(&[(&old, &read(path))]);
        // Gathers, several masked stores and an ordered sum are legal, and still do not pay on AVX2.
        let unprofitable = ["shapes.c", "particles.c", "slices.rs"];
        let target = if unprofitable.iter().any(|name| path.ends_with(name)) {
            "generic"
        } else {
            "avx2"
        };
        let fixed = project.run(&format!("fix {old} --target {target} --like-llvm -o {new}"));
        assert_eq!(fixed.code, 0, "{}", fixed.stderr);
        assert!(
            fixed.stderr.contains("you promise") && !fixed.stderr.contains("Compile with"),
            "{}",
            fixed.stderr
        );
        let again = project
            .run(&format!("vectorize {new} --target {target} --like-llvm"))
            .stderr;
        let declined = again.matches("not vectorized:").count();
        let is_turned_off = again.matches("A pragma turns").count();
        let has_main = path.ends_with("shapes.c");
        assert!(
            declined == 0 || (has_main && is_turned_off > 0 && !again.contains("remedy:")),
            "{path}\n{again}"
        );
        if has_main {
            assert_eq!(
                output_of(&project, &new, &[]),
                output_of(&project, &old, &[])
            );
        }
    }
}

#[test]
fn fix_keeps_a_file_as_it_was_saved() {
    let project = Project::new(&[]);
    let file = |name: &str| project.0.path().join(name);
    let saved = |declaration: &[u8]| {
        let head =
            b"\xEF\xBB\xBF// gr\xF6\xDFe\r\n#include <math.h>\r\nvoid f(float *v, int n) {\r\n";
        let tail = b"\tfor (int k = 0; k < n; k++) v[k] = sqrtf(v[k]); // \xE9\r\n}";
        [head, declaration, tail].concat()
    };
    fs::write(file("loop.c"), saved(b"")).unwrap();
    expect(
        &project.run("fix loop.c -o fixed.c"),
        0,
        "loop.c:4: Declare `sqrtf`",
    );
    let declaration = b"\tfloat sqrtf(float) __attribute__((const));\r\n";
    assert_eq!(fs::read(file("fixed.c")).unwrap(), saved(declaration));

    std::os::unix::fs::symlink("loop.c", file("link.c")).unwrap();
    for output in ["loop.c", "./link.c"] {
        expect(
            &project.run(&format!("fix loop.c -o {output}")),
            2,
            "would replace the input",
        );
    }
    assert_eq!(fs::read(file("loop.c")).unwrap(), saved(b""));
}

#[test]
fn fix_prints_a_patch_and_names_a_flag_that_it_cannot_write() {
    let source = "#include <cmath>\nvoid f(float *v, const int *at, float *out, int n) {\n  \
                  for (int k = 0; k < n; k++) out[k] = std::sqrt(v[at[k]]);\n}\n";
    let project = Project::new(&[("loop.cpp", source), ("loop.ll", &crate::example("sum.ll"))]);
    let fixed = project.run("fix loop.cpp");
    assert_eq!(fixed.code, 0, "{}", fixed.stderr);
    assert!(
        fixed.stderr.contains("Compile with `-fno-math-errno`"),
        "{}",
        fixed.stderr
    );
    let changes = fixed.stdout.lines().filter(|it| it.starts_with(['-', '+']));
    assert_eq!(
        changes.collect_vec(),
        [
            "--- loop.cpp\t",
            "+++ loop.cpp\t",
            "-void f(float *v, const int *at, float *out, int n) {",
            "+void f(float *v, const int *at, float *__restrict out, int n) {"
        ]
    );
    expect(&project.run("fix loop.ll"), 2, "has no source to fix");
}

#[test]
fn no_command_prints_a_name_of_the_ir_about_source_code() {
    let project = Project::new(&[
        (
            "members.cpp",
            &read("tests/reported/member-size-reloaded.cpp"),
        ),
        (
            "promise.c",
            &read("tests/reported/histogram-with-false-promise.c"),
        ),
        ("store.c", &read("static/examples/guarded-store.c")),
    ]);
    for (arguments, expected) in [
        ("vectorize members.cpp --like-llvm", "in brighten"),
        (
            "check members.cpp --like-llvm",
            "remedy: Copy `px.size()` and `px.data()`",
        ),
        (
            "steps members.cpp --notation source --like-llvm",
            "remedy: Copy `count` and `data`",
        ),
        ("check promise.c", "the store to `h[p[i]]` leaves"),
        (
            "check store.c --without store-mask",
            "the store to `a[i]` writes a[",
        ),
    ] {
        let done = project.run(arguments);
        assert!(
            done.stderr.contains(expected),
            "{arguments}\n{}",
            done.stderr
        );
        let printed = if arguments.starts_with("vectorize") {
            ""
        } else {
            &done.stdout
        };
        assert!(
            !has_ir_name(&done.stderr) && !has_ir_name(printed),
            "{printed}\n{}",
            done.stderr
        );
    }
}
