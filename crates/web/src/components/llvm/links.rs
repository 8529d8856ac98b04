use serde::de::DeserializeOwned;
use vplan_engine::Request;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::ask_engine;
use crate::question::Question;
use crate::state::SideName;
use crate::state::compiler_explorer::{link_to_assembly, link_to_opt};
use crate::store::use_store;

/// Compiler Explorer, for the target that the user chose. Nothing is sent there until a link is followed.
#[component]
pub fn Links() -> Html {
    let store = use_store();
    let mut request = store.query(SideName::Main, None).request();
    request.options = store.view.page.llvm.clone().unwrap_or(request.options);
    request.function = store.report().and_then(|report| report.function.clone());
    request.header = store.report().and_then(|report| report.header.clone());
    request.selection = None;
    request.step = None;

    let answers = use_state(|| None);
    let answer = answers.setter();
    use_effect_with(store.is_ready().then(|| request.clone()), |request| {
        if let Some(request) = request.clone() {
            spawn_local(async move {
                let opt = ask(Question::Opt, &request)
                    .await
                    .map(|run| link_to_opt(&run));
                let assembly = ask(Question::Module, &request)
                    .await
                    .map(|module: String| link_to_assembly(&module));
                answer.set(Some((request, [opt, assembly])));
            });
        }
    });
    let answers = answers.as_ref().filter(|(asked, _)| *asked == request);
    let [opt, assembly] = answers.map(|(_, links)| links.clone()).unwrap_or_default();

    html! {
        <>
            <h3>{format!("For {}, on Compiler Explorer", request.options.target.name())}</h3>
            <ul>
                {opt.map(|href| link(href, "LLVM's vectorizer on this loop", "Scalar IR and the opt command"))}
                {assembly.map(|href| link(href, "Our output as assembly", "Vector IR"))}
            </ul>
            <p class="aside">{"Following a link sends the IR to godbolt.org."}</p>
        </>
    }
}

async fn ask<Answer: DeserializeOwned>(
    question: fn(Request) -> Question,
    request: &Request,
) -> Option<Answer> {
    ask_engine::<Result<Answer, String>>(&question(request.clone()))
        .await
        .flatten()
        .ok()
}

/// Without an address, it names the exports to use instead.
fn link(href: Option<String>, text: &str, exports: &str) -> Html {
    match href {
        Some(href) => {
            html! { <li><a class="link" {href} target="_blank" rel="noopener noreferrer">{text}</a></li> }
        }
        None => {
            html! { <li>{format!("{text}: the IR is too large for a link. Export has the {exports}.")}</li> }
        }
    }
}
