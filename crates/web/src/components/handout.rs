use yew::prelude::*;

use super::dialog::Dialog;
use super::tokens::Ink;
use crate::question::Chapter;
use crate::state::code::Code;
use crate::state::{Action, Highlights};
use crate::store::use_store;

/// Every step of the loop, to print.
#[component]
pub fn Handout() -> Html {
    let store = use_store();
    let (Some(chapters), Some(report)) = (&store.handout, store.report()) else {
        return Html::default();
    };
    let title = format!(
        "Vectorizing @{} for {}",
        report.function.as_deref().unwrap_or_default(),
        store.options(store.inspected_side()).target.name()
    );
    let highlights = Highlights::default();
    let ink = Ink {
        frame: None,
        highlights: &highlights,
    };
    html! {
        <Dialog {title} class="handout" onclose={store.send(Action::ShowHandout(None))}>
            <button class="button is-primary" type="button" onclick={|_| drop(gloo::utils::window().print())}>{"Print"}</button>
            {store.code.as_ref().filter(|_| !store.view.page.ir_is_stale).map(source)}
            {for chapters.iter().map(|it| chapter(it, ink))}
        </Dialog>
    }
}

fn source(code: &Code) -> Html {
    html! { <section><h3>{"The source"}</h3><pre class="code">{code.text.trim_end()}</pre></section> }
}

fn chapter(chapter: &Chapter, ink: Ink) -> Html {
    let events = chapter
        .events
        .iter()
        .map(|event| html! { <li>{ink.tokens(&event.tokens)}</li> });
    html! {
        <section>
            <h3><span class="caption">{chapter.step.phase.title()}</span>{&chapter.step.title}</h3>
            <p>{&chapter.explanation}</p>
            <ul class="events">{for events}</ul>
            <div class="code">{for chapter.lines.iter().map(|line| ink.line(line))}</div>
        </section>
    }
}
