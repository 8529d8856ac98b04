//! The fields of a lesson, such as `vf: 4`, and what each sets in a scene.

use vplan_engine::lanes::{DataPreset, RowEdit};
use vplan_engine::{Notation, Options, Setting};

use crate::scene::{Datum, Drawn, Evidence, LanesTab};
use crate::{Name, Scene};

/// Each page has a copy of the lesson's fields, so these two bound the memory that a lesson takes.
const MAX_CHARACTERS: usize = 1000;
const MAX_VALUES: usize = 256;

const VIEW: &[&str] = &[
    "function", "loop", "compare", "step", "select", "graph", "pane", "def-use", "lanes", "show",
    "notation",
];
const RUN: &[&str] = &["data", "pattern", "trip-count", "iteration", "round"];

pub(crate) fn names() -> impl Iterator<Item = String> {
    let own = [VIEW, RUN].into_iter().flatten();
    option_names().chain(own.map(|&name| name.to_owned()))
}

fn option_names() -> impl Iterator<Item = String> {
    Options::SETTINGS.iter().map(Setting::name)
}

/// `field` is one of `names()`.
pub(crate) fn set(scene: &mut Scene, field: &str, value: &str) -> Result<(), String> {
    if value.chars().count() > MAX_CHARACTERS {
        return Err(format!(
            "a field can have {MAX_CHARACTERS} characters at most"
        ));
    }
    let text = Some(value.trim_start_matches(['@', '%']).to_owned());
    match field {
        "function" => scene.function = text,
        "loop" => scene.header = text,
        "compare" => add_contrast(scene, value)?,
        "step" => scene.step = text,
        "notation" => {
            scene.notation = one_of(
                field,
                value,
                [("source", Notation::Source), ("llvm", Notation::Llvm)],
            )?
        }
        "select" => scene.selection = Some(Name::parse(value)),
        "graph" => {
            let kinds = [
                ("scalar", Drawn::Scalar),
                ("plan", Drawn::Plan),
                ("emitted", Drawn::Emitted),
                ("divergence", Drawn::Divergence),
            ];
            scene.drawn = one_of(field, value, kinds)?;
        }
        "pane" => scene.pane = Some(value.to_lowercase()),
        "def-use" => scene.all_uses = one_of(field, value, [("all", true), ("selected", false)])?,
        "lanes" => {
            use LanesTab::{Masks, Memory, Utilization, Values};
            let tabs = [
                ("memory", Memory),
                ("values", Values),
                ("masks", Masks),
                ("utilization", Utilization),
            ];
            scene.lanes = Some(one_of(field, value, tabs)?);
        }
        "show" => {
            let kinds = [
                ("events", Evidence::Events),
                ("operations", Evidence::Operations),
            ];
            scene.evidence.insert(one_of(field, value, kinds)?);
        }
        "data" => set_data(scene, value)?,
        "pattern" => {
            scene.pattern = one_of(
                field,
                value,
                DataPreset::ALL.iter().map(|&it| (it.title(), it)),
            )?
        }
        "trip-count" => scene.trip_count = Some(number(field, value)?),
        "round" => scene.round = Some(number(field, value)?),
        "iteration" => scene.iteration = Some(number(field, value)?),
        _ => set_option(&mut scene.options, field, value)?,
    }
    Ok(())
}

pub(crate) fn set_option(options: &mut Options, field: &str, value: &str) -> Result<(), String> {
    let Some(setting) = Setting::named(field) else {
        let names = option_names().collect::<Vec<_>>().join(", ");
        return Err(format!("`{field}` is not an option; those are {names}"));
    };
    setting.set(options, &value.to_ascii_lowercase())
}

fn add_contrast(scene: &mut Scene, text: &str) -> Result<(), String> {
    let (field, value) = text
        .split_once('=')
        .ok_or("`compare` takes an option and a value, as in `target = neon`")?;
    let field = field.trim().to_lowercase();
    let value = value.trim();
    set_option(&mut Options::default(), &field, value)?;
    scene.contrast.insert(field, value.to_owned());
    Ok(())
}

fn set_data(scene: &mut Scene, text: &str) -> Result<(), String> {
    let misread = || {
        "`data` takes a number, as in `n = 8`, or an array, as in `b = [3, -1, 0, 7]`, `b = 0..15` or `b = uniform(-5, 5)`".to_owned()
    };
    let (name, value) = text.split_once('=').ok_or_else(misread)?;
    let words = value
        .split(|it: char| it.is_whitespace() || ",[]".contains(it))
        .filter(|word| !word.is_empty());
    // Word processors make a minus sign of a hyphen.
    let values: Vec<_> = words.map(|word| word.replace(['−', '–'], "-")).collect();
    let is_rule = value.contains(['(', '%', '…']) || value.contains("..");
    let datum = match &values[..] {
        _ if is_rule && RowEdit::parse(value).is_ok() => Datum::Row(value.trim().to_owned()),
        [_, ..] if value.trim().starts_with('[') => Datum::Array(values),
        [number] => Datum::Number(number.clone()),
        _ => return Err(misread()),
    };
    scene.data.insert(name.trim().to_owned(), datum);
    let size = |datum: &Datum| {
        if let Datum::Array(values) = datum {
            values.len()
        } else {
            1
        }
    };
    if scene.data.values().map(size).sum::<usize>() > MAX_VALUES {
        return Err(format!(
            "a page can have {MAX_VALUES} values of data at most"
        ));
    }
    Ok(())
}

fn number(field: &str, value: &str) -> Result<u32, String> {
    value
        .parse()
        .map_err(|_| format!("`{field}` takes a whole number, and `{value}` is not one"))
}

pub(crate) fn one_of<T>(
    field: &str,
    value: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name.eq_ignore_ascii_case(value) {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(format!(
        "`{field}` cannot be `{value}`; it is one of {}",
        names.join(", ")
    ))
}
