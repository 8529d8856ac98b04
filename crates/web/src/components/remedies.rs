use similar::{ChangeTag, TextDiff};
use yew::prelude::*;

use super::tokens::prose;
use crate::state::Action;
use crate::state::code::Code;
use crate::state::remedies::{Offer, Progress, RemedyAction, with_remedy};
use crate::store::{Store, use_store};

/// The remedies that were seen to work for the declined loop on show.
#[component]
pub fn Remedies() -> Html {
    let store = use_store();
    let (Some(progress), Some(code)) = (store.remedy_progress(), store.shown_code()) else {
        return Html::default();
    };
    let offers = store.offers();
    let note = match progress {
        Progress::NeedsClang(count) => html! {
            <p>
                {if count == 1 { "One change".to_owned() } else { format!("{count} changes") }}
                {" to the code may help. To find out takes clang, a download of 27 MB. "}
                {button(&store, "Try remedies", RemedyAction::LoadClang)}
            </p>
        },
        Progress::Trying => html! { <p>{"Trying remedies…"}</p> },
        Progress::Done if offers.is_empty() => {
            html! { <p>{"No change to the code was found that helps."}</p> }
        }
        Progress::Done => Html::default(),
    };
    html! {
        <div class="remedies" data-testid="remedies" aria-busy={(progress == Progress::Trying).to_string()}>
            if !offers.is_empty() {
                <h2 class="caption">{"Remedies that work"}</h2>
                <ul>{for offers.iter().map(|it| offer(&store, code, it))}</ul>
            }
            <div class="place" role="status">{note}</div>
        </div>
    }
}

/// What the user has promised with the last remedy, and the way back.
#[component]
pub fn TakenRemedy() -> Html {
    let store = use_store();
    let Some(remedy) = store.taken_remedy() else {
        return Html::default();
    };
    let before = store.version_before_remedy().cloned();
    html! {
        <div class="taken-remedy" data-testid="taken-remedy" role="status">
            <p><b>{"You have promised: "}</b>{prose(&remedy.promise)}</p>
            <div>
                {button(&store, "Undo", RemedyAction::Undo)}
                if !store.compares_versions() {
                    <button class="button" type="button" onclick={store.send(Action::CompareWith(before))}>{"Before and after"}</button>
                }
            </div>
        </div>
    }
}

fn offer(store: &Store, code: &Code, Offer { remedy, effect }: &Offer) -> Html {
    html! {
        <li class="diagnostic is-remedy" data-testid="remedy">
            <header>
                <b>{prose(&remedy.title)}</b>
                {button(store, "Apply", RemedyAction::Take(remedy.clone()))}
            </header>
            <p>{prose(&effect.to_string())}</p>
            <p class="promise">{prose(&remedy.promise)}</p>
            {diff(code, &with_remedy(code, remedy))}
        </li>
    }
}

fn diff(before: &Code, after: &Code) -> Html {
    let text = TextDiff::from_lines(&*before.text, &*after.text);
    let changes = text.iter_all_changes().filter_map(|change| {
        let line = change.value().trim().to_owned();
        match change.tag() {
            ChangeTag::Delete => Some(html! { <del>{line}</del> }),
            ChangeTag::Insert => Some(html! { <ins>{line}</ins> }),
            ChangeTag::Equal => None,
        }
    });
    html! {
        if before.text != after.text {
            <div class="remedy-diff">{for changes}</div>
        }
    }
}

fn button(store: &Store, label: &'static str, action: RemedyAction) -> Html {
    let is_main = !matches!(action, RemedyAction::Undo);
    html! { <button class={classes!("button", is_main.then_some("is-primary"))} type="button" onclick={store.send(Action::Remedy(action))}>{label}</button> }
}
