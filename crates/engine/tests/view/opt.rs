//! Runs the exported `opt` commands in a shell.

use std::fs;
use std::path::Path;
use std::process::Command;

use vplan_engine::{Request, TailStyle, TargetName, explore, opt_run, vectorize};

use crate::{examples, request};

/// What the request's command prints, and LLVM's remarks. Its flags and its module must give the same.
fn run(request: &Request) -> (String, String) {
    let run = opt_run(request, "loop.ll").unwrap();
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("loop.ll"), &request.source).unwrap();
    fs::write(folder.join("edited.ll"), &run.module).unwrap();
    let shell = |command: &str| {
        let script = format!("opt() {{ opt-22 -pass-remarks=loop-vectorize \"$@\"; }}; {command}");
        let done = Command::new("sh")
            .args(["-c", &script])
            .current_dir(&folder)
            .output()
            .unwrap();
        let remarks = String::from_utf8(done.stderr).unwrap();
        assert!(
            done.status.success() && !remarks.contains("not a recognized"),
            "{command}\n{remarks}"
        );
        let module = String::from_utf8(done.stdout).unwrap();
        (
            module[module.find("\ndefine ").unwrap()..].to_owned(),
            remarks,
        )
    };
    let output = shell(&run.command);
    assert_eq!(
        output.0,
        shell(&format!("opt {} -S edited.ll", run.flags.join(" "))).0
    );
    output
}

fn on(name: &str, target: TargetName) -> Request {
    let mut request = request(name);
    request.options.target = target;
    request
}

/// LLVM must take the loop with the VF, the UF and the tail that the engine chose. Gives LLVM's output.
fn agreed(request: &Request) -> String {
    let (module, remarks) = run(request);
    let report = explore(request);
    let decision = report.decision.unwrap();
    let vscale = if decision.scalable { "vscale x " } else { "" };
    let factors = format!(
        "(vectorization width: {vscale}{}, interleaved count: {})",
        decision.vf, decision.uf
    );
    assert!(
        remarks.contains(&factors),
        "{:?}: {factors}\n{remarks}",
        report.function
    );
    assert_eq!(tail_of(&module), decision.tail, "{module}");
    module
}

fn tail_of(module: &str) -> TailStyle {
    if module.contains("@llvm.experimental.get.vector.length") {
        TailStyle::Evl
    } else if module.contains("@llvm.get.active.lane.mask") || module.contains("icmp ule <") {
        TailStyle::Fold
    } else {
        TailStyle::Epilogue
    }
}

#[test]
fn opt_does_with_each_example_what_the_page_shows() {
    for example in examples() {
        let request = example.request();
        match example.name.as_str() {
            // LLVM has no inner loops that diverge, and calls no function lane by lane.
            "power" | "mandelbrot" | "pure-call" => {
                assert!(run(&request).1.contains("loop not vectorized"))
            }
            "loop-carried" | "several-blockers" => {
                assert!(!run(&request).0.contains("vector.body"))
            }
            _ if example.group == "Beyond LLVM" => {
                let mut request = request;
                request.options.like_llvm = true;
                assert!(
                    vectorize(&request).unwrap().loops[0].decision.is_none(),
                    "{}",
                    example.name
                );
            }
            // LLVM is given the loop as it was written, and may or may not take that.
            _ if example.group == "Reshaping" => {
                let loops = vectorize(&request).unwrap().loops;
                assert!(!loops[0].reshaped.is_empty(), "{}", example.name);
            }
            _ => drop(agreed(&request)),
        }
    }
}

#[test]
fn ir_for_x86_goes_to_each_target_with_each_tail() {
    for &target in TargetName::ALL {
        for tail in [TailStyle::Epilogue, TailStyle::Fold] {
            let mut request = on("guarded-store", target);
            request.options.vf = Some(4);
            request.options.tail = Some(tail);
            let is_masked = agreed(&request).contains("@llvm.masked.store");
            assert_eq!(
                is_masked,
                vectorize(&request)
                    .unwrap()
                    .module
                    .contains("@llvm.masked.store"),
                "{target:?}"
            );
        }
    }
}

#[test]
fn scalable_vectors_stay_scalable() {
    for target in [TargetName::Generic, TargetName::Sve, TargetName::Rvv] {
        let mut request = on("guarded-store", target);
        request.options.scalable = true;
        assert!(agreed(&request).contains("store.nxv"), "{target:?}");
    }
}

#[test]
fn an_ordered_sum_stays_in_order() {
    let module = agreed(&on("ordered-sum", TargetName::Avx2));
    assert!(
        module.contains("call float @llvm.vector.reduce.fadd") && !module.contains("phi <"),
        "{module}"
    );
}

#[test]
fn options_overrule_the_hints_of_the_loop() {
    let mut request = request("hints");
    request.options.vf = Some(4);
    request.options.uf = Some(1);
    request.source = request.source.trim_end().replace('\n', " ; a comment\r\n");
    assert!(agreed(&request).contains("mul <4 x i16>"));
}

#[test]
fn an_outer_loop_that_was_picked_needs_no_hint() {
    let mut request = request("outer-loop");
    request.source = request
        .source
        .replace("llvm.loop.vectorize.enable", "it's no hint");
    assert!(run(&request).1.contains("vectorized outer loop"));
}
