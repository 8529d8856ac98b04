use vplan_engine::{Diagnostic, Severity};
use yew::prelude::*;

use super::code::c_line_link;
use super::icon::{self, IconButton};
use super::remedies::Remedies;
use super::tokens::{Ink, prose};
use crate::browser::export::Export;
use crate::store::{Store, use_store};

/// Errors, the reasons why the loop is not vectorized, and remarks.
#[component]
pub fn Diagnostics() -> Html {
    let store = use_store();
    let Some(side) = store
        .main
        .as_ref()
        .filter(|side| !side.report.diagnostics.is_empty())
    else {
        return Html::default();
    };
    let diagnostics = &side.report.diagnostics;
    let title = match diagnostics[0].severity {
        Severity::Error => "Cannot be read",
        Severity::Blocker => "Why not?",
        _ => "Remarks",
    };
    html! {
        <section class="diagnostics" aria-label={title} tabindex="0">
            <h2 class="caption">{title}</h2>
            <ul>{for diagnostics.iter().map(|it| diagnostic(&store, it, Ink::of(side)))}</ul>
            <Remedies />
        </section>
    }
}

fn diagnostic(store: &Store, diagnostic: &Diagnostic, ink: Ink) -> Html {
    let class = match diagnostic.severity {
        Severity::Error => "is-error",
        Severity::Blocker => "is-blocker",
        _ => "is-remark",
    };
    let place = diagnostic
        .range
        .map(|range| format!("line {}, column {}", range.start.line, range.start.column));
    let place = c_line_link(store, diagnostic).or(place.map(Html::from));
    html! {
        <li class={classes!("diagnostic", class)} data-testid="diagnostic">
            <p>{prose(&diagnostic.message)}</p>
            if !diagnostic.consequences.is_empty() {
                <ul class="consequences">
                    {for diagnostic.consequences.iter().map(|it| html!(<li>{prose(it)}</li>))}
                </ul>
            }
            <p class="chips">
                if diagnostic.code_ranges.is_empty() || store.shown_code().is_none() {
                    {for diagnostic.ids.iter().map(|&id| ink.chip(id))}
                }
                <span class="place">{place}</span>
            </p>
            if let Some(remedy) = &diagnostic.remedy {
                <p class="remedy">{prose(remedy)}</p>
            }
            {diagnostic.command.as_deref().map(|text| command(store, text))}
        </li>
    }
}

pub fn command(store: &Store, text: &str) -> Html {
    let store = store.clone();
    let export = Export::Text(text.to_owned());
    html! {
        <div class="command">
            <code>{text}</code>
            <IconButton path={icon::COPY} label="Copy the command" onclick={move |_| export.clone().start(&store)} />
        </div>
    }
}
