//! Loops in which two features meet. Each file of `tests/cases/corners` says what must hold under which options:
//!
//! ```text
//! ;; loop HEADER                  the lines below name this loop
//! ;; agrees OPTIONS               the vector loop runs, and does what the scalar loop does
//! ;; proved OPTIONS               the prover shows that too
//! ;; declines `TEXT` OPTIONS      a blocker says this
//! ;; has `TEXT` OPTIONS           the output has this text; `lacks` is the opposite
//! ```

use std::fs;

use vplan_engine::{CheckOptions, Request, Severity, check, explore, print, vectorize};

use crate::root;

fn judge(request: &Request, verb: &str, text: &str) -> Result<(), String> {
    let result = vectorize(request).unwrap();
    let tried = &result.loops[0];
    let output = &result.module;
    print(output).map_err(|fault| format!("{fault} in\n{output}"))?;
    let says = tried.diagnostics.iter().any(|it| it.message.contains(text));
    let holds = match verb {
        "declines" => tried.decision.is_none() && says,
        _ if tried.decision.is_none() => false,
        "agrees" | "proved" => {
            let mut effort = CheckOptions::default();
            effort.proves = verb == "proved";
            let checked = check(request, &effort).unwrap().remove(0);
            return match (checked.failure, checked.proof) {
                (Some(failure), _) => Err(failure.message),
                (_, Some(proof)) if !proof.is_proved() => Err(proof.to_string()),
                (_, None) if effort.proves => Err("no proof was tried".into()),
                _ => Ok(()),
            };
        }
        "has" => output.contains(text),
        "lacks" => !output.contains(text),
        _ => panic!("no such expectation: {verb}"),
    };
    holds
        .then_some(())
        .ok_or_else(|| format!("{:?}\n{output}", tried.diagnostics))
}

#[test]
fn each_corner_is_right_or_declined() {
    let mut faults = Vec::new();
    for path in fs::read_dir(root().join("tests/cases/corners"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let source = fs::read_to_string(&path).unwrap();
        let code: String = source
            .split_inclusive('\n')
            .filter(|line| !line.starts_with(';'))
            .collect();
        let mut request = Request::new(code);
        let mut expectations = 0;
        for line in source.lines().filter_map(|line| line.strip_prefix(";; ")) {
            let (verb, rest) = line.split_once(' ').unwrap();
            if verb == "loop" {
                request.header = Some(rest.into());
                continue;
            }
            let (text, options) = rest
                .rsplit_once("` ")
                .map_or(("", rest), |(text, options)| (&text[1..], options));
            request.options = serde_json::from_str(options).unwrap();
            faults.extend(
                judge(&request, verb, text)
                    .err()
                    .map(|fault| format!("{}: {line}\n{fault}", path.display())),
            );
            expectations += 1;
        }
        assert!(expectations > 0, "{} expects nothing", path.display());
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn an_outer_loop_is_taken_on_trust_only_if_it_is_named() {
    let source =
        fs::read_to_string(root().join("tests/cases/corners/outer-loop-hands-on.ll")).unwrap();

    let mut request = Request::new(source.replace("ptr %p, i64 1", "ptr %p, i64 %n"));
    assert!(
        explore(&request)
            .diagnostics
            .iter()
            .any(|it| it.severity == Severity::Blocker)
    );
    request.header = Some("outer".into());
    let report = explore(&request);
    assert!(report.decision.is_some() && report.diagnostics[0].is_assumption);
}

#[test]
fn an_endless_run_does_not_end_the_search_for_inputs() {
    let source =
        fs::read_to_string(root().join("tests/cases/corners/one-scalable-lane.ll")).unwrap();
    // Without its guard, the loop does not end where `n` is 0.
    let mut request =
        Request::new(source.replace("br i1 %g, label %ph, label %exit", "br label %ph"));
    request.options.vf = Some(2);
    let mut effort = CheckOptions::default();
    effort.max_inputs = Some(14);
    let checked = check(&request, &effort).unwrap().remove(0);
    assert!(checked.tried == 14 && checked.defined < 14, "{checked:?}");
}
