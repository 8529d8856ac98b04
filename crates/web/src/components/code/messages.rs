use vplan_engine::{Diagnostic, Severity};
use yew::prelude::*;

use crate::components::diagnostics::command;
use crate::components::editor::Problem;
use crate::components::tokens::prose;
use crate::state::code::{CodeAction, Message};
use crate::state::{Action, State};
use crate::store::{Store, use_store};

/// Clang's errors and warnings.
#[component]
pub fn ClangMessages() -> Html {
    let store = use_store();
    if store.needs_rustc() {
        return ask_for_rustc(&store);
    }
    let messages = store.clang_messages();
    let is_outdated =
        store.view.page.ir_is_stale && store.wanted_job().is_none() && store.frame().is_some();
    let note = html! {
        if is_outdated {
            <p class="stale-note">{"The graph is of the last version that compiled."}</p>
        }
    };
    let Some(first) = messages.first() else {
        return note;
    };
    let title = if first.is_error {
        "Does not compile"
    } else {
        "Clang warns"
    };
    let item = |message: &Message| {
        html! {
            <li class={classes!("diagnostic", if message.is_error { "is-error" } else { "is-blocker" })} data-testid="diagnostic">
                <p>{&message.text}</p>
                <p class="place">{message.place.map(|it| format!("line {}, column {}", it.line, it.column))}</p>
            </li>
        }
    };
    html! {
        <>
            <section class="diagnostics" aria-label={title} tabindex="0">
                <h2 class="caption">{title}</h2>
                <ul>{for messages.iter().map(item)}</ul>
            </section>
            {note}
        </>
    }
}

fn ask_for_rustc(store: &Store) -> Html {
    html! {
        <section class="diagnostics" aria-label="Needs rustc" data-testid="needs-rustc" tabindex="0">
            <h2 class="caption">{"Needs rustc"}</h2>
            <div class="diagnostic">
                <p>{prose("The page has no Rust compiler. Save this code as `loop.rs`, run this command, and drop `loop.ll` here.")}</p>
                {command(store, &vplan_engine::rustc_command())}
                if store.frame().is_some() {
                    <p class="place">{"Until then, the graph is of the version before your edit."}</p>
                }
            </div>
        </section>
    }
}

/// What to underline in the C: clang's messages, and the expressions or else the lines of the engine's.
pub fn problems(state: &State) -> Vec<Problem> {
    let of_clang = state.clang_messages().into_iter().filter_map(
        |Message {
             is_error,
             text,
             place,
         }| {
            let severity = if is_error {
                Severity::Error
            } else {
                Severity::Blocker
            };
            place.map(|place| Problem::at(place.line, place.column, place.length, severity, &text))
        },
    );
    let code = state.code.as_ref().map_or("", |code| &code.text);
    let diagnostics = state
        .report()
        .filter(|_| !state.view.page.ir_is_stale)
        .into_iter()
        .flat_map(|it| &it.diagnostics);
    let of_engine = diagnostics.flat_map(|it| match it.code_ranges.as_slice() {
        [] => Vec::from_iter(whole_line(code, it)),
        ranges => {
            let underline = |&range| Problem::new(range, it.severity, &it.message);
            ranges.iter().map(underline).collect()
        }
    });
    of_clang.chain(of_engine).collect()
}

fn whole_line(code: &str, diagnostic: &Diagnostic) -> Option<Problem> {
    let line = diagnostic.c_line?;
    let text = code.lines().nth(line.checked_sub(1)? as usize)?;
    let indent = text.chars().take_while(|it| it.is_whitespace()).count() as u32;
    Some(Problem::at(
        line,
        indent + 1,
        u32::MAX,
        diagnostic.severity,
        &diagnostic.message,
    ))
}

/// While the editor shows C: the line of a diagnostic, as a button that selects it.
pub fn c_line_link(store: &Store, diagnostic: &Diagnostic) -> Option<Html> {
    let line = diagnostic.c_line.filter(|_| store.shown_code().is_some())?;
    let is_selected = store.view.page.c_line == Some(line);
    let onclick = store.send(Action::Code(CodeAction::SelectLine(line)));
    Some(
        html! { <button class="link c-line" type="button" aria-pressed={is_selected.to_string()} {onclick}>{format!("line {line}")}</button> },
    )
}
