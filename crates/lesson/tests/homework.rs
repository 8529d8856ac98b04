//! Lessons with tasks: their format, their students' copy, and formulas. The command's tests mark code.

use vplan_lesson::{Answer, Formula, Lesson, LoopIr, Outcome, Submission};

const HOMEWORK: &str = include_str!("../../../tests/lessons/homework.txt");
const SUBMISSION: &str = include_str!("../../../tests/lessons/submission-1.json");

#[test]
fn the_students_copy_has_the_same_questions_and_no_answer() {
    for text in [
        HOMEWORK.to_owned(),
        format!("\u{feff}{}", HOMEWORK.replace('\n', "\r\n")),
    ] {
        let lesson = Lesson::parse(&text).unwrap();
        let copy = lesson.for_students(&text);
        for secret in ["expect", "b[i] <= 0", "vstore", "vany", "positive element"] {
            assert!(text.contains(secret) && !copy.contains(secret), "{secret}");
        }
        let theirs = Lesson::parse(&copy).unwrap();
        assert_eq!((theirs.points(), theirs.tasks().count()), (12, 6));
        assert_eq!(
            theirs.pages[4].exercise().unwrap().starter,
            lesson.pages[4].exercise().unwrap().starter
        );
        assert_eq!(theirs.pages[4].task.as_ref().unwrap().hints.len(), 1);
        assert_eq!(theirs.for_students(&copy), copy);
    }
}

#[test]
fn a_fault_in_a_task_has_its_line() {
    for (from, to, expected) in [
        (
            "lesson 2",
            "lesson 1",
            "line 4: a lesson with `graded` starts with",
        ),
        ("ask: formula", "ask: essay", "line 27: this page needs"),
        (
            "expect: 5",
            "expect: five",
            "line 34: `expect` takes a number",
        ),
        (
            "expect: 2",
            "expect: 3",
            "line 42: `expect` takes the number of a choice",
        ),
        (
            "expect: 5",
            "goal: proved",
            "line 34: a question of this kind has no `goal`",
        ),
        ("50% of scalar", "few", "line 50: a goal is like"),
        ("### Solution", "### Solutions", "line 66: the sections are"),
        (
            "### Starter",
            "### Hint",
            "line 47: the exercise has no `### Starter`",
        ),
        (
            "## Idle lanes",
            "## The last vector",
            "line 38: another question has this title",
        ),
    ] {
        let message = Lesson::parse(&HOMEWORK.replacen(from, to, 1))
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_submission_of_the_first_format_keeps_its_answers_and_its_seed() {
    let lesson = Lesson::parse(HOMEWORK).unwrap();
    let mut submission = Submission::parse(SUBMISSION).unwrap();
    for page in &lesson.pages[1..4] {
        let mark = page.mark(&submission.answers[&page.title], "", &LoopIr::default(), 0);
        assert_eq!(mark.unwrap().outcome, Outcome::Right, "{}", page.title);
    }
    assert_eq!(
        submission.answers["Which lanes store?"],
        Answer::Lanes([0, 3].into())
    );
    assert_eq!(
        Submission::parse(&submission.to_text()).as_ref(),
        Ok(&submission)
    );
    assert_eq!(submission.seed(&lesson), 1957366552);
    submission.student = " S 001".into();
    assert_eq!(submission.seed(&lesson), 1957366552);
    assert!(
        Submission::parse(&SUBMISSION.replacen(": 1", ": 2", 1))
            .unwrap_err()
            .contains("newer release")
    );
}

fn difference(one: &str, other: &str) -> Option<String> {
    let [one, other] = [one, other].map(|text| Formula::parse(text).unwrap());
    one.difference(&other).unwrap().map(|(values, _)| values)
}

#[test]
fn formulas_that_mean_the_same_are_equal() {
    for (one, other) in [
        ("c[i] > 0 && !(b[i] > 1)", "1 >= b[ i ] and not (c[i] <= 0)"),
        ("¬(p ∨ q)", "~p & !q"),
        ("x > 0", "x >= 1"),
        ("x > 5 && x > 0", "(x > 5)"),
        ("a < b && b < c && a < c", "b > a && c > b"),
        ("a[i + 1] + k == -2", "k + a[1 + i] == −2"),
        ("x & 1", "(x & 1) != 0"),
        ("(p > 0) != (q > 0)", "p > 0 ^ q > 0"),
        ("s->a[i].on || !s->a[i].on", "true"),
    ] {
        assert_eq!(difference(one, other), None, "{one}");
    }
}

#[test]
fn formulas_that_differ_are_told_apart_by_values() {
    assert_eq!(
        difference("x >= 1000000", "x > 1000000").unwrap(),
        "x = 1000000"
    );
    assert_eq!(difference("x > 0.0", "x >= 1").unwrap(), "x = 0.5");
    for (one, other) in [
        ("!(p && q)", "!p && !q"),
        ("x & 1", "x"),
        ("a - b > 0", "b - a > 0"),
        ("0 < a && a < b && b < c", "false"),
    ] {
        assert!(difference(one, other).is_some(), "{one}");
    }
    for unreadable in ["", "x = 1", "(x > 0", "x >", "x y", "1x", &"(".repeat(5000)] {
        assert!(Formula::parse(unreadable).is_err(), "{unreadable}");
    }
    let chain = Formula::parse("0<a && a<b && b<c && c<d && d<e && e<f && f<g && g<h").unwrap();
    assert!(chain.difference(&chain).is_err());
}

#[test]
fn the_spaces_in_a_title_do_not_count() {
    let respaced = |text: &str| {
        let text = text.replace("Homework 1", "Homework\u{a0}1");
        text.replace("The last vector", "The  last\u{a0}vector")
    };
    assert!(respaced(HOMEWORK) != HOMEWORK && respaced(SUBMISSION) != SUBMISSION);
    assert_eq!(Lesson::parse(&respaced(HOMEWORK)), Lesson::parse(HOMEWORK));
    assert_eq!(
        Submission::parse(&respaced(SUBMISSION)),
        Submission::parse(SUBMISSION)
    );
}
