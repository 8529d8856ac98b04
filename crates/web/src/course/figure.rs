//! A page that asks nothing. If it names a step, the explorer shows that beside it.

use vplan_lesson::Page;
use yew::prelude::*;

use super::app::Props;
use super::bench;
use super::guidance::{Introduction, waiting, way_on};
use super::state::Course;
use super::task::use_result;
use crate::state::Mode;
use crate::state::code::{Code, Language};
use crate::state::lessons::{Bookmark, Origin};

#[component]
pub fn FigurePage(Props { desk }: &Props) -> Html {
    let course = desk.course.clone();
    let wanted = desk.page().has_figure().then_some(desk.index());
    let link = use_result(
        wanted,
        move |index| async move { link(&course, index).await },
    );
    let figure = wanted.map(|_| match link.as_deref() {
        Some((_, Ok(link))) => {
            html! { <iframe title="The loop in the explorer" src={format!("./#{link}")} /> }
        }
        Some((_, Err(cause))) => html! { <p class="empty" role="alert">{cause}</p> },
        None => html! { <p class="empty">{waiting(desk)}</p> },
    });
    html! {
        <main class={if figure.is_some() { "with-figure" } else { "sheet" }}>
            <section class="brief">
                <div class="lesson-body" tabindex="0"><Introduction desk={desk.clone()} /></div>
                {way_on(desk, true)}
            </section>
            {figure}
        </main>
    }
}

async fn link(course: &Course, index: usize) -> Result<String, String> {
    let page: &Page = &course.lesson.pages[index];
    let ir = bench::to_vectorize(page).await?;
    let mut view = Code::new(Language::C, page.c().unwrap_or_default()).view(Some(&ir));
    view.page.mode = Mode::Embed;
    view.page.lesson = Some(Bookmark {
        of: Some(Origin::Text(course.text.clone())),
        page: index,
        figure: true,
        ..Bookmark::default()
    });
    view.to_link().map_err(|error| error.to_string())
}
