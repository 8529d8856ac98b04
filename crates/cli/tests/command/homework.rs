//! `vplan grade`, `check` and `link` on lessons, and the site's course.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};
use vplan_lesson::{Answer, Lesson, Submission};
use vplan_permalink::{CourseLink, CourseSource, State};

use crate::compilers::Project;
use crate::expect;

const COURSE: &str = include_str!("../../../../static/courses/masks.1.txt");
const SECOND_COURSE: &str = include_str!("../../../../static/courses/across-lanes.1.txt");
const MISTAKES: &str = include_str!("../../../../tests/lessons/mistakes.txt");
const HOMEWORK: &str = include_str!("../../../../tests/lessons/homework.txt");
const SUBMISSION: &str = include_str!("../../../../tests/lessons/submission-1.json");

fn solution(lesson: &Lesson, title: &str) -> String {
    let page = lesson
        .pages
        .iter()
        .find(|page| page.title == title)
        .expect(title);
    page.exercise().unwrap().solution.clone().unwrap()
}

fn with_code(lesson: &Lesson, title: &str, code: String) -> String {
    let mut submission = Submission::new(lesson);
    submission.answers.insert(title.into(), Answer::Code(code));
    submission.to_text()
}

/// The rows for the folder `in`, by the name of their file.
fn grade(project: &Project, flags: &str, code: i32) -> BTreeMap<String, Value> {
    let run = project.run(&format!(
        "grade lesson.txt in --json marks.json --csv marks.csv {flags}"
    ));
    assert_eq!(run.code, code, "{}", run.stderr);
    let marks: Value = serde_json::from_str(&read(project, "marks.json")).unwrap();
    let rows = marks["submissions"].as_array().unwrap().iter();
    rows.map(|row| (row["file"].as_str().unwrap()[3..].to_owned(), row.clone()))
        .collect()
}

fn read(project: &Project, name: &str) -> String {
    std::fs::read_to_string(project.0.path().join(name)).unwrap()
}

fn answer<'a>(row: &'a Value, title: &str) -> &'a Value {
    row["answers"]
        .as_array()
        .expect(title)
        .iter()
        .find(|cell| cell["page"] == title)
        .unwrap()
}

#[test]
fn in_the_course_each_solution_is_proved_and_so_is_the_engines() {
    let run = Project::new(&[("lesson.txt", COURSE)]).run("check lesson.txt");
    assert_eq!(run.code, 0, "{}", run.stderr);
    let is_proved = |line: &&str| {
        line.contains("the solution is proved") && line.contains("The engine's is proved")
    };
    assert_eq!(
        run.stdout.lines().filter(is_proved).count(),
        13,
        "{}",
        run.stdout
    );
}

#[test]
fn in_the_second_course_each_solution_is_proved_and_each_starter_is_wrong() {
    let lesson = Lesson::parse(SECOND_COURSE).unwrap();
    let project = Project::new(&[("lesson.txt", SECOND_COURSE)]);
    let mut submissions = [(); 2].map(|()| Submission::new(&lesson));
    let exercises = lesson
        .pages
        .iter()
        .filter_map(|page| Some((&page.title, page.exercise()?)))
        .collect_vec();
    for (title, exercise) in &exercises {
        let codes = [exercise.solution.clone().unwrap(), exercise.starter.clone()];
        for (submission, code) in submissions.iter_mut().zip(codes) {
            submission
                .answers
                .insert((*title).clone(), Answer::Code(code));
        }
    }
    project.write("in/proved", &submissions[0].to_text());
    project.write("in/wrong", &submissions[1].to_text());
    assert_eq!(exercises.len(), 4);
    for (outcome, row) in grade(&project, "--timeout 60", 0) {
        for (title, _) in &exercises {
            assert_eq!(answer(&row, title)["outcome"], *outcome, "{row}");
        }
    }
}

#[test]
fn an_answer_gets_the_same_mark_whether_or_not_another_compiles() {
    let lesson = Lesson::parse(COURSE).unwrap();
    let mut submission = Submission::new(&lesson);
    let wrong = solution(&lesson, "The tail").replace("vload(in,", "vload(VALL,");
    submission
        .answers
        .insert("The tail".into(), Answer::Code(wrong));
    let project = Project::new(&[("lesson.txt", COURSE)]);
    for (file, code) in [
        ("together", solution(&lesson, "One if")),
        ("alone", "int".into()),
    ] {
        submission
            .answers
            .insert("One if".into(), Answer::Code(code));
        project.write(&format!("in/{file}"), &submission.to_text());
    }
    let rows = grade(&project, "--timeout 60", 0);
    let mark = answer(&rows["together"], "The tail");
    assert_eq!(mark["mistake"], "tail-not-masked");
    assert_eq!(mark, answer(&rows["alone"], "The tail"));
    assert_eq!(answer(&rows["together"], "One if")["outcome"], "proved");
}

#[test]
fn in_the_course_the_usual_mistakes_are_caught_and_named() {
    let lesson = Lesson::parse(COURSE).unwrap();
    let project = Project::new(&[("lesson.txt", COURSE)]);
    let mut cases = Vec::new();
    for section in MISTAKES.split("\n## ").skip(1) {
        let (title, lines) = section.split_once('\n').unwrap();
        for line in lines
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let (name, from, to) = line.splitn(3, " | ").collect_tuple().unwrap();
            let right = solution(&lesson, title);
            assert!(right.contains(from), "{title}: {line}");
            project.write(
                &format!("in/{}", cases.len()),
                &with_code(&lesson, title, right.replacen(from, to, 1)),
            );
            cases.push((title, name, line));
        }
    }
    for page in lesson.pages.iter().filter(|page| page.exercise().is_some()) {
        assert!(
            cases.iter().filter(|case| case.0 == page.title).count() >= 3,
            "{}",
            page.title
        );
    }
    let rows = grade(&project, "--timeout 60", 0);
    let fault = |(index, (title, name, line)): (usize, (&str, &str, &str))| {
        let cell = answer(&rows[&index.to_string()], title);
        let is_caught =
            cell["outcome"] == "wrong" && cell["mistake"] == name && cell["points"] == 0.0;
        (!is_caught).then(|| format!("{title}: {line}\n  {cell}"))
    };
    let faults = cases.into_iter().enumerate().filter_map(fault).join("\n");
    assert!(faults.is_empty(), "{faults}");
}

#[test]
#[ignore = "it compiles and checks every example, which takes minutes"]
fn what_the_engine_writes_as_c_does_what_the_example_does() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static/examples");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut written = 0;
    let mut faults = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "c")) {
        let c = std::fs::read_to_string(&path).unwrap();
        let text = format!(
            "vplan-lesson 2\ntitle: T\nvf: 4\n## P\nask: code\n### Loop\n```c\n{c}```\n### Starter\n```c\n```"
        );
        let run = Project::new(&[("lesson.txt", &text)]).run("check lesson.txt");
        let is_right = run.stdout.contains("engine's is proved")
            || run.stdout.contains("engine's is only tested");
        written += usize::from(is_right);
        if !is_right && !run.stdout.contains("The engine has none") {
            faults.push(format!("{}: {}{}", path.display(), run.stdout, run.stderr));
        }
    }
    assert!(
        faults.is_empty() && written >= 20,
        "{written} were written\n{}",
        faults.join("\n")
    );
}

#[test]
fn a_broken_or_endless_submission_costs_only_its_own_row() {
    let lesson = Lesson::parse(HOMEWORK).unwrap();
    let right = solution(&lesson, "Mask it");
    let code = |text: String| with_code(&lesson, "Mask it", text);
    let mut link = CourseLink::new(CourseSource::Text(String::new()));
    link.submission = serde_json::from_str(SUBMISSION).ok();
    let project = Project::new(&[
        ("lesson.txt", HOMEWORK),
        (
            "in/saved",
            &format!("\u{feff}{}", SUBMISSION.replace('\n', "\r\n")),
        ),
        (
            "in/link",
            &format!(
                "https://example.org/course.html#{}\n",
                link.encode().unwrap()
            ),
        ),
        ("in/cut", &SUBMISSION[..80]),
        ("in/other", &SUBMISSION.replace("Homework 1", "Homework 2")),
        (
            "in/boast",
            r#"{"vplan-submission": 1, "lesson": "Homework 1", "student": " =1+1;\"x\"\n@y", "points": 12}"#,
        ),
        ("in/endless", &code(right.replace("i += LANES", "i += 0"))),
        ("in/typo", &code(right.replace("vstore", "vstor"))),
        ("in/scalar", &code(lesson.c.clone().unwrap())),
        (
            "in/wide",
            &code(format!("#undef LANES\n#define LANES 16\n{right}")),
        ),
    ]);
    let rows = grade(&project, "--timeout 60", 1);
    assert_eq!(rows["saved"]["answers"], rows["link"]["answers"]);
    assert_eq!(answer(&rows["saved"], "Mask it")["points"], 4.0);
    assert_eq!(
        rows["saved"]["notes"],
        json!(["Another submission has this name."])
    );
    for name in ["cut", "other"] {
        assert!(
            rows[name]["points"].is_null() && rows[name]["error"].is_string(),
            "{name}"
        );
    }
    for name in ["boast", "endless", "typo", "scalar", "wide"] {
        assert_eq!(rows[name]["points"], 0.0, "{}", rows[name]);
    }
    assert!(
        answer(&rows["typo"], "Mask it")["remark"]
            .as_str()
            .unwrap()
            .contains("in line 6")
    );
    let csv = read(&project, "marks.csv");
    assert_eq!(csv.lines().count(), 10);
    assert!(
        csv.contains(r#""in/boast","'=1+1;""x"" @y",0,12,0,"#),
        "{csv}"
    );
    expect(
        &project.run("grade lesson.txt in/saved --csv in/saved"),
        2,
        "would be overwritten",
    );
}

#[test]
fn a_submission_that_cannot_be_read_in_time_is_given_up() {
    let lesson = "vplan-lesson 2\ntitle: Homework 1\n## Idle lanes\nask: choice\nchoice: a\nchoice: b\nexpect: 2";
    let project = Project::new(&[("lesson.txt", lesson), ("in/saved", SUBMISSION)]);
    let pipe = std::process::Command::new("mkfifo")
        .arg(project.0.path().join("in/pipe"))
        .status();
    assert!(pipe.unwrap().success());
    let rows = grade(&project, "--timeout 2", 1);
    assert_eq!(rows["pipe"]["error"], "it was not marked in 4 s");
    assert_eq!(rows["saved"]["points"], 1.0);
}

#[test]
fn the_data_of_a_graded_question_follows_the_name() {
    let lesson = Lesson::parse(HOMEWORK).unwrap();
    let project = Project::new(&[
        ("lesson.txt", HOMEWORK),
        ("loop.c", lesson.c.as_ref().unwrap()),
    ]);
    let ir = project.run("print loop.c").stdout;
    let mut submission = Submission::new(&lesson);
    submission.student = "s001".into();
    let page = &lesson.pages[0];
    let lanes = page
        .puzzle(&ir, submission.seed(&lesson))
        .unwrap()
        .lanes_on()
        .collect();
    submission
        .answers
        .insert(page.title.clone(), Answer::Lanes(lanes));
    project.write("in/own", &submission.to_text());
    submission.student = "s002".into();
    project.write("in/copied", &submission.to_text());
    let rows = grade(&project, "", 0);
    assert_eq!(
        (&rows["own"]["points"], &rows["copied"]["points"]),
        (&json!(1.0), &json!(0.0))
    );
}

#[test]
fn a_link_holds_a_lesson_but_not_the_answers_of_one_that_is_graded() {
    let plain = include_str!("../../../../tests/lessons/format-1.txt");
    let project = Project::new(&[("graded.txt", HOMEWORK), ("plain.txt", plain)]);
    let link = project
        .run("link graded.txt --base https://example.org/v/index.html")
        .stdout;
    let fragment = link
        .strip_prefix("https://example.org/v/course.html#")
        .unwrap();
    let CourseSource::Text(text) = CourseLink::decode(fragment).unwrap().course else {
        panic!("it names a lesson of the site")
    };
    assert!(text.contains("## Mask it") && !text.contains("expect") && !text.contains("vstore"));
    project.write("copy.txt", &text);
    expect(
        &project.run("grade copy.txt plain.txt"),
        2,
        "students' copy",
    );

    let link = project.run("link plain.txt").stdout;
    let state = State::decode(link.split_once('#').unwrap().1).unwrap();
    assert_eq!(
        state.page::<Value>().unwrap()["lesson"]["of"]["text"],
        plain
    );
}

#[test]
fn a_lessons_mistakes_are_listed_with_their_lines() {
    let wrong = HOMEWORK
        .replace("line 4", "line 9")
        .replace("b[i] <= 0", "b[i] =< 0")
        .replace("50% of scalar", "1% of scalar");
    let project = Project::new(&[("right.txt", HOMEWORK), ("wrong.txt", &wrong)]);
    expect(&project.run("check right.txt"), 0, "");
    let run = project.run("check wrong.txt");
    let places = run
        .stderr
        .lines()
        .map(|line| line.split(": ").next().unwrap())
        .collect_vec();
    assert_eq!(
        (run.code, places),
        (1, vec!["wrong.txt:19", "wrong.txt:26", "wrong.txt:46"]),
        "{}",
        run.stderr
    );
}
