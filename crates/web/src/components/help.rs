use vplan_engine::glossary;
use yew::prelude::*;

use super::dialog::Dialog;
use super::tokens::prose;
use crate::browser::keys::LEGEND;
use crate::state::Action;
use crate::store::use_store;

#[component]
pub fn Help() -> Html {
    let store = use_store();
    if !store.shows_help {
        return Html::default();
    }
    let key = |key: &&str| html! { <kbd>{*key}</kbd> };
    let keys = LEGEND
        .iter()
        .map(|(keys, effect)| html! { <><dt>{for keys.iter().map(key)}</dt><dd>{*effect}</dd></> });
    let terms = glossary()
        .iter()
        .map(|(term, definition)| html! { <><dt>{*term}</dt><dd>{prose(definition)}</dd></> });
    html! {
        <Dialog title="Keys and terms" class="help" onclose={store.send(Action::ShowHelp(false))}>
            <h3 class="caption">{"Keys"}</h3>
            <dl>{for keys}</dl>
            <h3 class="caption">{"Terms"}</h3>
            <dl class="terms">{for terms}</dl>
        </Dialog>
    }
}
