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

    // The decision on show is for wasm while LLVM's plan is beside it.
    let decision = store.report().filter(|_| store.view.page.llvm.is_none()).and_then(|report| report.decision.clone());
    let opt =
        use_memo((request.clone(), decision), |(it, decision)| link_to_opt(&it.source, &it.options, decision.as_ref()));
    let assembly = use_state(|| None);
    let answer = assembly.setter();
    use_effect_with(store.is_ready().then(|| request.clone()), |request| {
        if let Some(request) = request.clone() {
            spawn_local(async move {
                let module = ask_engine::<Result<String, String>>(&Question::Module(request.clone())).await;
                answer.set(module.flatten().ok().map(|module| (request, link_to_assembly(&module))));
            });
        }
    });
    let assembly = assembly.as_ref().filter(|(asked, _)| *asked == request).map(|(_, link)| link);

    let link = |href: &String, text: &str| {
        html! { <li><a class="link" href={href.clone()} target="_blank" rel="noopener noreferrer">{text}</a></li> }
    };
    html! {
        <>
            <h3>{format!("For {}, on Compiler Explorer", request.options.target.name())}</h3>
            <ul>
                {link(&opt, "LLVM's vectorizer on this loop")}
                {assembly.map(|href| link(href, "Our output as assembly"))}
            </ul>
            <p class="aside">{"Following a link sends the IR to godbolt.org."}</p>
        </>
    }
}
