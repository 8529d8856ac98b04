//! Plan files that people have saved open for ever. Add to `tests/cases/stored-plans`, and change nothing in it.

use std::fs;

use vplan_engine::{CheckOptions, Exploration, Request, check, print, vectorize};

use crate::{assert_same_text, files, root};

#[test]
fn stored_files_open_whole_and_still_run() {
    let paths = files(&root().join("tests/cases/stored-plans"), "vplan");
    assert!(!paths.is_empty());
    for path in paths {
        let name = path.display().to_string();
        let file = fs::read_to_string(&path).unwrap();
        assert_same_text(&name, &file, &print(&file).expect(&name));

        let request = Request::new(file);
        assert_eq!(
            Exploration::new(&request).overview().diagnostics,
            [],
            "{name}"
        );
        assert!(
            vectorize(&request)
                .unwrap()
                .module
                .contains("\nvector.body:"),
            "{name}"
        );
        let mut effort = CheckOptions::default();
        effort.max_inputs = Some(4);
        let checked = check(&request, &effort).unwrap().remove(0);
        assert_eq!(checked.failure, None, "{name}");
        assert!(checked.vector_ran > 0, "{name}");
    }
}
