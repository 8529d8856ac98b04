//! Opens a course from a link or a file, and keeps the reader's progress.

use vplan_lesson::{Submission, is_lesson};
use vplan_permalink::{CourseLink, CourseSource};

use super::state::{Change, Course, Progress, State};
use crate::browser::fetch;
use crate::browser::storage::{self, Refused};
use crate::same::Same;

/// The name, the latest revision and the title of each of the site's courses. The first opens without a link.
pub const OWN_COURSES: [(&str, u32, &str); 2] = [
    ("masks", 1, "Write the masks yourself"),
    ("across-lanes", 1, "Lanes that work together"),
];

pub fn link_to((name, revision, _): (&str, u32, &str)) -> CourseLink {
    CourseLink::new(CourseSource::Site {
        name: name.into(),
        revision,
    })
}

pub async fn from_link(fragment: &str) -> Result<State, String> {
    let link = match fragment.trim_start_matches('#') {
        "" => link_to(OWN_COURSES[0]),
        fragment => CourseLink::decode(fragment).map_err(|error| error.to_string())?,
    };
    let unopened = |cause| format!("This link's lesson could not be opened: {cause}.");
    let text = text_of(&link.course).await.map_err(unopened)?;
    let course = Same::new(Course::new(&text, link.course).map_err(unopened)?);
    let mut state = match link.submission {
        Some(submission) => visit(course, &submission.to_string()).map_err(unopened)?,
        None => resume(course),
    };
    state.progress.page = link.page.unwrap_or(state.progress.page);
    Ok(state)
}

/// A lesson, or a submission for the one that is open.
pub fn from_file(text: &str, open: Option<Same<Course>>) -> Result<State, String> {
    match open {
        Some(course) if !is_lesson(text) => visit(course, text),
        _ => Ok(resume(Same::new(Course::new(
            text,
            CourseSource::Text(String::new()),
        )?))),
    }
}

async fn text_of(source: &CourseSource) -> Result<String, String> {
    match source {
        CourseSource::Text(text) => Ok(text.clone()),
        CourseSource::Site { name, revision }
            if name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '-') =>
        {
            Ok(fetch(&format!("courses/{name}.{revision}.txt"))
                .await?
                .to_string())
        }
        CourseSource::Site { .. } => Err("this site does not have it".into()),
    }
}

pub fn resume(course: Same<Course>) -> State {
    let progress =
        stored(&course).unwrap_or_else(|| Progress::new(Submission::new(&course.lesson)));
    State::new(course, progress, false)
}

fn visit(course: Same<Course>, text: &str) -> Result<State, String> {
    let submission = Submission::parse(text)?;
    if submission.lesson != course.lesson.title {
        return Err(format!(
            "its answers are for “{}”, so open that lesson first",
            submission.lesson
        ));
    }
    let page = course.lesson.pages.len();
    Ok(State::new(
        course,
        Progress {
            page,
            ..Progress::new(submission)
        },
        true,
    ))
}

/// By title, so that the answers outlive a correction of the lesson.
fn key(course: &Course) -> String {
    format!("vplan.progress.v1.{}", course.lesson.title)
}

fn stored(course: &Course) -> Option<Progress> {
    storage::load(&key(course))
}

/// `state` is from before the change.
pub fn keep(state: &State, change: Change) -> Result<(), Refused> {
    let mut progress = stored(&state.course).unwrap_or_else(|| state.progress.clone());
    progress.apply(change);
    storage::save(&key(&state.course), &progress)
}
