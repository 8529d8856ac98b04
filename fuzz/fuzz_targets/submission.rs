//! Any submission is refused, or else it survives being saved again, and earns no more than there is to earn.
#![no_main]

use vplan_lesson::{Lesson, LoopIr, Submission};

thread_local! {
    static HOMEWORK: Lesson =
        Lesson::parse(include_str!("../../tests/lessons/homework.txt")).unwrap();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(submission) = Submission::parse(text) else {
        return;
    };
    assert_eq!(
        Submission::parse(&submission.to_text()).as_ref(),
        Ok(&submission)
    );
    HOMEWORK.with(|homework| mark(homework, &submission));
});

/// There is no compiler here, so only the questions that need no code get a mark.
fn mark(homework: &Lesson, submission: &Submission) {
    let seed = submission.seed(homework);
    for answer in submission.answers.values() {
        for (page, task) in homework.tasks() {
            if let Ok(mark) = page.mark(answer, "", &LoopIr::default(), seed) {
                assert!((0.0..=task.points.into()).contains(&mark.points));
            }
        }
    }
}
