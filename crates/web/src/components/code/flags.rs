use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::state::Action;
use crate::state::code::{CodeAction, Language, flags};
use crate::store::use_store;

/// The presets, and clang's flags to edit.
#[component]
pub fn Flags() -> Html {
    let store = use_store();
    let is_open = use_state_eq(|| false);
    let Some(code) = store
        .code
        .as_ref()
        .filter(|it| it.language != Language::Rust && !store.is_plan_file())
    else {
        return Html::default();
    };
    let set = |flags| Action::Code(CodeAction::SetFlags(flags));
    let preset = |(preset, title): (_, &str)| {
        let flags = flags::with_preset(&code.flags, preset);
        let is_current = flags::preset_of(&code.flags) == Some(preset);
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={store.send(set(flags))}>{title}</button> }
    };
    let oninput = store.on(move |event: InputEvent| {
        set(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let was_open = *is_open;
    html! {
        <section class={classes!("flags", store.clang.is_running.then_some("is-compiling"))} aria-label="Clang's flags">
            <div class="flags-bar">
                <div class="segmented" role="group" aria-label="Preset">{for flags::PRESETS.map(preset)}</div>
                <button class="button" type="button" aria-expanded={was_open.to_string()}
                    onclick={move |_| is_open.set(!was_open)}>{"Flags"}</button>
            </div>
            if was_open {
                <textarea class="code" aria-label="Flags" rows="11" wrap="off" spellcheck="false" autocapitalize="off" value={code.flags.clone()} {oninput} />
                <details>
                    <summary>{"The flags that come first"}</summary>
                    <pre class="code">{flags::one_to_a_line(&flags::fixed(code.language))}</pre>
                </details>
            }
        </section>
    }
}
