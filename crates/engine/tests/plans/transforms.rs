//! Each transform by itself. `tests/cases/transforms/STEP/CASE.vplan` is the plan before it, and `CASE.after` is what
//! it makes of that. `BLESS=1` rewrites the latter.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use vplan_engine::data::Phase;
use vplan_engine::{CheckOptions, Exploration, Request, check};

use crate::{assert_same_text, examples, files, plan_in, root};

/// The timeline of a loop that is vectorized has every row of the step table.
fn transforms() -> Vec<String> {
    let exploration = Exploration::new(&examples()[0].1);
    let phases = [Phase::Build, Phase::Mask, Phase::Widen, Phase::Lower];
    let timeline = exploration.overview().timeline.iter();
    let steps = timeline.filter(|step| phases.contains(&step.phase));
    steps.map(|step| step.name.clone()).dedup().collect()
}

fn apply(step: &str, before: &str) -> String {
    let mut request = Request::new(before);
    // The first transform starts from no plan, and so is reached by going on.
    request.apply = (!plan_in(before).is_empty()).then(|| step.to_owned());
    let exploration = Exploration::new(&request);
    assert_eq!(exploration.overview().diagnostics, [], "{step}");
    exploration.plan_file(Some(step)).unwrap()
}

fn try_case(step: &str, path: &Path) {
    let name = path.display().to_string();
    let before = fs::read_to_string(path).unwrap();
    let after = apply(step, &before);
    assert_ne!(plan_in(&before), plan_in(&after), "{name}: nothing changes");

    // So that blessing cannot hide a wrong plan.
    let mut effort = CheckOptions::default();
    effort.max_inputs = Some(4);
    let checked = check(&Request::new(&after), &effort).unwrap().remove(0);
    assert_eq!(checked.failure, None, "{name}");
    assert!(checked.vector_ran > 0, "{name}");

    let expected = path.with_extension("after");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&expected, plan_in(&after)).unwrap();
    }
    let expected = fs::read_to_string(expected).unwrap_or_default();
    assert_same_text(&name, &expected, plan_in(&after));
}

#[test]
fn each_transform_does_what_its_cases_say() {
    let folder = root().join("tests/cases/transforms");
    let transforms = transforms();
    for step in &transforms {
        let own = folder.join(step);
        let cases = if own.is_dir() {
            files(&own, "vplan")
        } else {
            Vec::new()
        };
        assert!(!cases.is_empty(), "{} has no case", own.display());
        cases.iter().for_each(|path| try_case(step, path));
    }
    let folders = fs::read_dir(folder).unwrap().count();
    assert_eq!(
        folders,
        transforms.len(),
        "a folder is named after no transform"
    );
}
