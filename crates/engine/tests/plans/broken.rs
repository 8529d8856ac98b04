//! Each file of `tests/cases/broken-plans/RULE` breaks that rule, at the line that ends in `; error: MESSAGE`.

use std::fs;

use vplan_engine::{CheckOptions, Request, Severity, check, explore, print, vectorize};

use crate::{files, root};

#[test]
fn a_mistake_gets_its_line_and_its_rule() {
    let mut tried = 0;
    for folder in fs::read_dir(root().join("tests/cases/broken-plans"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let rule = folder.file_name().unwrap().to_string_lossy();
        for path in files(&folder, "vplan") {
            let source = fs::read_to_string(&path).unwrap();
            let marked = source
                .lines()
                .zip(1..)
                .find_map(|(line, number)| Some((number, line.split_once("; error: ")?.1)));
            let (line, message) = marked.expect("a line is marked");
            let request = Request::new(&source);
            let fault = vectorize(&request).expect_err(&path.to_string_lossy());
            let found = (
                fault.severity,
                fault.range.unwrap().start.line,
                fault.message.clone(),
            );
            assert_eq!(
                found,
                (Severity::Error, line, format!("{message} (rule: {rule})")),
                "{}",
                path.display()
            );

            assert_eq!(
                check(&request, &CheckOptions::default()).unwrap_err(),
                fault
            );
            assert_eq!(explore(&request).diagnostics[0], *fault);
            assert_eq!(
                print(&source).is_ok(),
                message.starts_with("after the step"),
                "{}",
                path.display()
            );
            tried += 1;
        }
    }
    assert!(tried > 0);
}
