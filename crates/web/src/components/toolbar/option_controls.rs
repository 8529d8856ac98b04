use vplan_engine::{Options, TailStyle, TargetName};
use yew::prelude::*;

use super::setting_controls::{self, lab_controls, vectorizer_controls};
use crate::components::menu::{Menu, menu_heading, menu_item};
use crate::components::select::Select;
use crate::state::{Action, SideName, lab};
use crate::store::{Store, use_store};

const AUTO: &str = "auto";
const VFS: [u32; 6] = [2, 4, 8, 16, 32, 64];
const SCALABLE_VFS: [u32; 5] = [1, 2, 4, 8, 16];
const UFS: [u32; 4] = [1, 2, 4, 8];
const SCALABLE: &str = "vscale";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: SideName,
}

/// The options of one configuration.
#[component]
pub fn OptionControls(&Props { side }: &Props) -> Html {
    let store = use_store();
    let options = store.options(side);
    let decision = store
        .side(side)
        .and_then(|side| side.report.decision.as_ref());
    let chosen = decision.map(|it| {
        [
            vf_text(it.vf, it.scalable),
            it.uf.to_string(),
            it.tail.name().to_owned(),
        ]
    });
    let onchange = (*use_memo(side, |&side| {
        store.on(move |options| Action::SetOptions(side, options))
    }))
    .clone();
    let set = setting_controls::count_set(options);
    if store.is_plan_file() {
        return html! {
            <p class="toolbar-group option-controls plan-options" data-testid="plan-options">
                <span><b>{options.target.name()}</b>{" · a plan file has its own "}<code>{"options:"}</code></span>
            </p>
        };
    }
    html! {
        <div class="toolbar-group option-controls" role="group" aria-label={if side == SideName::Main { "Options" } else { "Options to compare with" }}>
            <Selects {side} options={options.clone()} {chosen} {onchange} />
            <Menu label="More" class="opens-left more-menu" badge={set}><More {side} /></Menu>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Settings {
    side: SideName,
    options: Options,
    /// The VF, the UF and the tail that the loop has got.
    chosen: Option<[String; 3]>,
    onchange: Callback<Options>,
}

/// What is left at "auto" shows what the cost model chose.
#[component]
fn Selects(
    Settings {
        side,
        options,
        chosen,
        onchange,
    }: &Settings,
) -> Html {
    let setter = |set: fn(&mut Options, &str)| editor(options, onchange, set);
    let auto = |is_left: bool, which: usize| {
        let text = chosen
            .as_ref()
            .filter(|_| is_left)
            .map_or(AUTO.to_owned(), |it| format!("{AUTO} ({})", it[which]));
        vec![(AUTO.to_owned(), text)]
    };
    let targets: Vec<_> = TargetName::ALL
        .iter()
        .map(|target| plain(target.name()))
        .collect();
    let mut vfs = auto(options.vf.is_none(), 0);
    vfs.extend(vf_choices(options));
    let mut ufs = auto(options.uf.is_none(), 1);
    ufs.extend(numbers(&UFS, options.uf));
    let mut tails = auto(options.tail.is_none(), 2);
    tails.extend(TailStyle::ALL.iter().map(|tail| plain(tail.name())));
    let or_auto = |number: Option<u32>| number.map_or(AUTO.to_owned(), |number| number.to_string());
    html! {
        <>
            <Select label="Target" test_id={if *side == SideName::Main { "target" } else { "other-target" }}
                choices={targets} value={options.target.name()} onchange={setter(set_target)} />
            <Select label="VF" choices={vfs} value={vf_value(options.vf, options.scalable)} onchange={setter(set_vf)} />
            <Select label="UF" choices={ufs} value={or_auto(options.uf)} onchange={setter(|it, uf| it.uf = uf.parse().ok())} />
            <Select label="Tail" choices={tails} value={options.tail.map_or(AUTO, TailStyle::name)}
                onchange={setter(|it, tail| it.tail = TailStyle::from_name(tail))} />
        </>
    }
}

#[component]
fn More(&Props { side }: &Props) -> Html {
    let store = use_store();
    html! {
        <>
            {menu_heading("Vectorizer")}
            {vectorizer_controls(&store, side)}
            {menu_heading("Masking lab")}
            {lab_controls(&store, side)}
            {menu_item("Compare the ways to write masks", "", store.send(Action::ShowPane(lab::MASKS)), true)}
            {menu_item("Plot the ways to treat branches", "", store.send(Action::ShowPane(lab::BRANCHES)), true)}
        </>
    }
}

/// A listener that changes one side's options by the value that was chosen.
pub fn setter(store: &Store, side: SideName, set: fn(&mut Options, &str)) -> Callback<String> {
    editor(
        store.options(side),
        &store.on(move |options| Action::SetOptions(side, options)),
        set,
    )
}

fn editor(
    options: &Options,
    onchange: &Callback<Options>,
    set: fn(&mut Options, &str),
) -> Callback<String> {
    let options = options.clone();
    onchange.reform(move |value: String| {
        let mut options = options.clone();
        set(&mut options, &value);
        options
    })
}

pub fn vf_text(vf: u32, scalable: bool) -> String {
    if scalable {
        format!("{SCALABLE} × {vf}")
    } else {
        vf.to_string()
    }
}

/// `8`, `vscale8`, `auto`, or `vscale` for any scalable VF.
fn vf_value(vf: Option<u32>, scalable: bool) -> String {
    let value = format!(
        "{}{}",
        if scalable { SCALABLE } else { "" },
        vf.map(|vf| vf.to_string()).unwrap_or_default()
    );
    if value.is_empty() {
        AUTO.to_owned()
    } else {
        value
    }
}

fn set_vf(options: &mut Options, value: &str) {
    options.scalable = value.starts_with(SCALABLE);
    options.vf = value.trim_start_matches(SCALABLE).parse().ok();
}

fn vf_choices(options: &Options) -> Vec<(String, String)> {
    let mut choices = numbers(&VFS, options.vf.filter(|_| !options.scalable));
    if options.scalable || options.target.is_scalable() {
        let scalable = numbers(&SCALABLE_VFS, options.vf.filter(|_| options.scalable));
        choices.push((SCALABLE.to_owned(), format!("{SCALABLE} × {AUTO}")));
        choices.extend(
            scalable
                .into_iter()
                .map(|(vf, _)| (format!("{SCALABLE}{vf}"), format!("{SCALABLE} × {vf}"))),
        );
    }
    choices
}

fn plain(text: &str) -> (String, String) {
    (text.to_owned(), text.to_owned())
}

fn numbers(usual: &[u32], current: Option<u32>) -> Vec<(String, String)> {
    let numbers = setting_controls::numbers(usual, current);
    numbers.map(|number| plain(&number.to_string())).collect()
}

/// Drops what suited only the old target.
pub fn set_target(options: &mut Options, name: &str) {
    options.target = TargetName::from_name(name).unwrap_or_default();
    let processors = options.target.processors();
    options.cpu.take_if(|cpu| !processors.contains(&cpu.name()));
    let is_scalable = options.target.prefers_scalable();
    if is_scalable != options.scalable {
        let offered = if is_scalable { &SCALABLE_VFS[..] } else { &VFS };
        options.vf.take_if(|vf| !offered.contains(vf));
    }
    options.scalable = is_scalable && options.vf.is_some();
    options.tail.take_if(|tail| *tail == TailStyle::Evl);
}
