//! The controls for the data that the loop runs on. Its cells are edited in the memory strip.

use vplan_engine::lanes::{Argument, DataPreset, Inputs, MAX_TRIP_COUNT, Overlap, Run};
use yew::prelude::*;

use super::field::{self, Field};
use super::send;
use crate::components::menu::{Menu, checkbox, menu_heading, menu_item};
use crate::components::select::Select;
use crate::state::lanes::LaneAction;
use crate::state::{Action, Notice};
use crate::store::{Store, use_store};

const VSCALES: [u32; 5] = [1, 2, 4, 8, 16];
const APART: &str = "no overlap";

pub fn controls(store: &Store, run: &Run) -> Html {
    let inputs = store.inputs();
    let presets = choices(
        DataPreset::ALL
            .iter()
            .map(|preset| preset.title().to_owned()),
    );
    let set_preset = setter(store, |inputs, title: String| {
        inputs.preset = DataPreset::ALL
            .iter()
            .copied()
            .find(|preset| preset.title() == title)
            .unwrap_or_default();
        // The preset would otherwise not hold in the cells that were edited.
        inputs.edits.retain(|name, _| !name.contains('['));
    });
    html! {
        <>
            if run.is_scalable {
                <Select label="vscale" choices={choices(VSCALES.iter().map(u32::to_string))} value={inputs.scale().to_string()}
                    onchange={setter(store, |inputs, vscale: String| inputs.vscale = vscale.parse().ok())} />
            }
            <Select label="Data" choices={presets} value={inputs.preset.title()} onchange={set_preset} />
            <Menu label="Inputs" class="opens-left opens-up inputs-menu"><Settings /></Menu>
        </>
    }
}

#[component]
fn Settings() -> Html {
    let store = &use_store();
    let Some(run) = store.run() else {
        return Html::default();
    };
    let inputs = store.inputs();
    let is_untouched = store.view.page.lanes.inputs == Inputs::default();
    html! {
        <>
            {menu_heading("Arguments")}
            {for run.arguments.iter().map(|it| argument(store, run, it))}
            {menu_heading("Made-up data")}
            {trip_count(store, run)}
            {overlap(store, run)}
            {checkbox("Extreme values", inputs.extremes, setter(store, |inputs, _| inputs.extremes ^= true))}
            {menu_item("Other random data", "Keeps the values that you have typed", setter(store, |inputs, _| inputs.seed = inputs.seed.wrapping_add(1)), true)}
            {menu_item("Reset the inputs", "", send(store, LaneAction::SetInputs(Inputs::default())), !is_untouched)}
        </>
    }
}

fn setter<E>(store: &Store, change: impl Fn(&mut Inputs, E) + 'static) -> Callback<E> {
    let inputs = store.inputs().clone();
    store.on(move |event| {
        let mut inputs = inputs.clone();
        change(&mut inputs, event);
        Action::Lanes(LaneAction::SetInputs(inputs))
    })
}

fn choices(texts: impl Iterator<Item = String>) -> Vec<(String, String)> {
    texts.map(|text| (text.clone(), text)).collect()
}

fn argument(store: &Store, run: &Run, argument: &Argument) -> Html {
    let refusal = store
        .view
        .page
        .lanes
        .refusal
        .as_ref()
        .filter(|refusal| refusal.name == argument.name);
    let typed = refusal
        .map(|refusal| &refusal.text)
        .or(store.inputs().edits.get(&argument.name));
    let value = typed.unwrap_or(&argument.value).clone();
    let is_rejected = refusal.is_some() || run.rejected_edits.contains_key(&argument.name);
    html! {
        <label class="setting">
            <code>{&argument.name}{" "}<span class="tok-type">{&argument.ty}</span></code>
            if argument.is_editable {
                <Field name={argument.name.clone()} {value} onedit={field::edits(store)} {is_rejected} />
            } else {
                <code class="tok-quiet">{value}</code>
            }
        </label>
    }
}

fn trip_count(store: &Store, run: &Run) -> Html {
    let onedit = store.on(|(_, text): (String, String)| {
        let count = text
            .trim()
            .parse()
            .ok()
            .filter(|&count| count <= MAX_TRIP_COUNT);
        if count.is_none() && !text.trim().is_empty() {
            let problem = format!(
                "The trip count must be a whole number up to {MAX_TRIP_COUNT}, and “{text}” is not."
            );
            return Action::Notify(Notice::Problem(problem));
        }
        Action::Lanes(LaneAction::AimFor(count))
    });
    let is_overruled = !run.counting_edits.is_empty();
    let count = if is_overruled {
        Some(run.trip_count)
    } else {
        run.inputs.trip_count
    };
    let value = count.map(|count| count.to_string()).unwrap_or_default();
    html! {
        <label class="setting">
            <span>
                {"Trip count to aim for"}
                if is_overruled {
                    <small>{"Replaces your "}<code>{run.counting_edits.join(", ")}</code></small>
                }
            </span>
            <Field name="Trip count to aim for" {value} {onedit} />
        </label>
    }
}

fn overlap(store: &Store, run: &Run) -> Html {
    let text = |it: &Overlap| format!("{} = {} {:+} bytes", it.array, it.onto, it.offset);
    let current = store.inputs().overlap.as_ref();
    let mut overlaps = run.overlaps.clone();
    overlaps.extend(current.filter(|it| !run.overlaps.contains(it)).cloned());
    if overlaps.is_empty() {
        return Html::default();
    }
    let choices = choices(
        [APART.to_owned()]
            .into_iter()
            .chain(overlaps.iter().map(text)),
    );
    let onchange = setter(store, move |inputs, chosen: String| {
        inputs.overlap = overlaps.iter().find(|it| text(it) == chosen).cloned()
    });
    html! { <Select label="Arrays" {choices} value={current.map_or(APART.to_owned(), text)} {onchange} /> }
}
