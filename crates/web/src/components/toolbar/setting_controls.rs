//! Controls that are made from the engine's table of settings, so that a new option has one without an edit here.

use vplan_engine::{Options, Setting, Takes};
use yew::prelude::*;

use crate::components::menu::checkbox;
use crate::components::select::Select;
use crate::state::{Action, SideName};
use crate::store::Store;

/// These have controls of their own: in the toolbar, and under "Break it".
const ELSEWHERE: [&str; 6] = ["target", "vf", "scalable", "uf", "tail", "without"];
const LAB: [&str; 4] = ["masks", "branches", "mask-equality", "force-combine"];
const REWRITES: [&str; 2] = ["mask-equality", "force-combine"];

const NONE: &str = "none";
const USUAL_NUMBERS: [u32; 4] = [2, 4, 8, 16];

/// All that the More menu has but for the lab's.
pub fn vectorizer_controls(store: &Store, side: SideName) -> Html {
    let settings = in_menu().filter(|setting| !LAB.contains(&setting.name().as_str()));
    settings
        .map(|setting| control(store, side, setting))
        .collect()
}

pub fn lab_controls(store: &Store, side: SideName) -> Html {
    named_controls(store, side, &LAB)
}

pub fn rewrite_controls(store: &Store, side: SideName) -> Html {
    named_controls(store, side, &REWRITES)
}

/// How many settings of the More menu are in force.
pub fn count_set(options: &Options) -> usize {
    in_menu().filter(|setting| setting.is_set(options)).count()
}

fn in_menu() -> impl Iterator<Item = &'static Setting> {
    let all = Options::SETTINGS.iter();
    all.filter(|setting| !ELSEWHERE.contains(&setting.name().as_str()))
}

fn named_controls(store: &Store, side: SideName, names: &[&str]) -> Html {
    let settings = names.iter().filter_map(|name| Setting::named(name));
    settings
        .map(|setting| control(store, side, setting))
        .collect()
}

fn control(store: &Store, side: SideName, setting: &'static Setting) -> Html {
    let options = store.options(side).clone();
    let values = setting.values(&options);
    let is_set = setting.is_set(&options);
    let give = store.on(move |values: Vec<String>| {
        Action::SetOptions(side, with_values(&options, setting, &values))
    });
    let names: Vec<String> = match setting.takes() {
        Takes::Switch => {
            let opposite = Vec::from_iter((!is_set).then(|| "yes".to_owned()));
            return checkbox(
                setting.title,
                is_set,
                give.reform(move |_| opposite.clone()),
            );
        }
        Takes::SomeOf(names) => {
            let switch = |name| one_of_several(setting, name, &values, &give);
            return names.into_iter().map(switch).collect();
        }
        Takes::OneOf(_) if setting.name() == "cpu" => {
            let own = store.options(side).target.processors();
            own.iter().map(|&name| name.to_owned()).collect()
        }
        Takes::OneOf(names) => names.into_iter().map(str::to_owned).collect(),
        Takes::Number => {
            let current = values.first().and_then(|value| value.parse().ok());
            numbers(&USUAL_NUMBERS, current)
                .map(|number| number.to_string())
                .collect()
        }
    };
    if names.is_empty() {
        return Html::default();
    }
    let can_be_left_out = setting.values(&Options::default()).is_empty();
    let names = can_be_left_out
        .then(|| NONE.to_owned())
        .into_iter()
        .chain(names);
    let choices: Vec<_> = names.map(|name| (name.clone(), name)).collect();
    let value = values.first().map_or(NONE, String::as_str).to_owned();
    let onchange = give.reform(|name: String| Vec::from_iter((name != NONE).then_some(name)));
    html! { <Select label={setting.title} {choices} {value} {onchange} /> }
}

fn one_of_several(
    setting: &Setting,
    name: &str,
    values: &[String],
    give: &Callback<Vec<String>>,
) -> Html {
    let is_on = values.iter().any(|value| value == name);
    let mut toggled = values.to_vec();
    toggled.retain(|value| value != name);
    toggled.extend((!is_on).then(|| name.to_owned()));
    checkbox(
        &format!("{} {name}", setting.title),
        is_on,
        give.reform(move |_| toggled.clone()),
    )
}

fn with_values(options: &Options, setting: &Setting, values: &[String]) -> Options {
    let mut options = options.clone();
    setting.clear(&mut options);
    for value in values {
        setting
            .set(&mut options, value)
            .expect("a control offers only what its setting takes");
    }
    options
}

/// The usual choices, and the current one, which a link may have set to anything.
pub fn numbers(usual: &[u32], current: Option<u32>) -> impl Iterator<Item = u32> + use<> {
    std::collections::BTreeSet::from_iter(usual.iter().copied().chain(current)).into_iter()
}

#[test]
fn the_settings_that_are_named_here_exist() {
    for name in ELSEWHERE.iter().chain(&LAB).chain(&REWRITES) {
        assert!(Setting::named(name).is_some(), "{name}");
    }
}
