use itertools::Itertools;
use vplan_engine::Report;
use vplan_engine::data::Step;
use yew::prelude::*;

use super::icon::{self, IconButton};
use crate::browser::dom;
use crate::same::Same;
use crate::state::{Action, Move};
use crate::store::use_store;

/// Of a step with more sub-steps than this, only the ends and those around the current one have entries.
const MAX_SUB_STEPS: usize = 48;

#[component]
pub fn Timeline() -> Html {
    let store = use_store();
    let steps = store.steps();
    let current = store.step_index();
    let unfolded = store.unfolded_steps();
    let onpick = (*use_memo((), |()| store.on(|index| Action::Step(Move::To(index))))).clone();
    let button = |path, label: &'static str, movement| {
        let is_idle = store.destination(movement).is_none();
        html! { <IconButton {path} {label} {is_idle} onclick={store.send(Action::Step(movement))} /> }
    };
    let place = current.and_then(|current| unfolded.iter().position(|&index| index == current));
    let folded = steps.len() - unfolded.len();
    let shows_idle = store.view.page.idle_steps;
    html! {
        <nav class="timeline" aria-label="Steps">
            <div class="transport">
                {button(icon::FIRST, "First step", Move::First)}
                {button(icon::PREVIOUS, "Previous step", Move::Previous)}
                {button(icon::NEXT, "Next step", Move::Next)}
                {button(icon::LAST, "Last step", Move::Last)}
            </div>
            <Track report={store.report().cloned()} unfolded={unfolded.clone()} {current} {onpick} />
            <div class="progress">
                if let Some(place) = place {
                    <span>{format!("{} of {}", place + 1, unfolded.len())}</span>
                }
                if folded > 0 || shows_idle {
                    <button class="link" type="button" title="Steps that change nothing in this loop"
                        onclick={store.send(Action::ShowIdleSteps(!shows_idle))}>
                        {if shows_idle { "fold idle steps".to_owned() } else { format!("show {folded} idle") }}
                    </button>
                }
            </div>
            <p class="visually-hidden" aria-live="polite">{current.and_then(|index| steps.get(index)).map(title)}</p>
        </nav>
    }
}

/// Two are equal if they have the same steps, as they do after most edits.
#[derive(Properties)]
struct Stops {
    report: Option<Same<Report>>,
    unfolded: Vec<usize>,
    current: Option<usize>,
    onpick: Callback<usize>,
}

impl Stops {
    fn steps(&self) -> &[Step] {
        self.report.as_ref().map_or(&[], |report| &report.timeline)
    }
}

impl PartialEq for Stops {
    fn eq(&self, other: &Self) -> bool {
        (self.current, &self.unfolded, self.steps())
            == (other.current, &other.unfolded, other.steps())
    }
}

#[component]
fn Track(stops: &Stops) -> Html {
    let track = use_node_ref();
    let steps = stops.steps();
    let scroller = track.clone();
    use_effect_with(stops.current, move |_| {
        scroller
            .cast()
            .inspect(|track| dom::reveal(track, "[aria-current]"));
        // Only the current entry is a tab stop, so the focus goes along with it.
        if dom::find(".step:focus").is_some() {
            dom::focus(dom::find(".step[aria-current]"));
        }
    });
    let phases = stops
        .unfolded
        .chunk_by(|&a, &b| steps[a].phase == steps[b].phase)
        .map(|indices| phase(stops, indices));
    html! { <ol ref={track} class="track">{for phases}</ol> }
}

fn phase(stops: &Stops, indices: &[usize]) -> Html {
    let steps = stops.steps();
    let current = stops.current.unwrap_or(0);
    let groups = indices.chunk_by(|&a, &b| steps[a].name == steps[b].name);
    let entries = groups.flat_map(|group| {
        let is_near = move |index: usize| index.abs_diff(current) <= MAX_SUB_STEPS / 4;
        let is_end = move |index: usize| index == group[0] || Some(&index) == group.last();
        group
            .iter()
            .filter(move |&&index| group.len() <= MAX_SUB_STEPS || is_end(index) || is_near(index))
    });
    let entries = entries
        .map(|&index| entry(stops, index, current))
        .collect_vec();
    let title = steps[indices[0]].phase.title();
    html! {
        <li key={title} class={classes!("phase", indices.contains(&current).then_some("is-current"))}>
            <span class="caption">{title}</span>
            <div class="entries">{for entries}</div>
        </li>
    }
}

fn entry(stops: &Stops, index: usize, current: usize) -> Html {
    let step = &stops.steps()[index];
    let class = classes!(
        "step",
        step.sub_step.is_some().then_some("is-sub-step"),
        (index < current).then_some("is-past"),
        (!step.changed).then_some("is-idle"),
    );
    html! {
        <button key={index} {class} type="button" data-testid="step" data-step={step.key()} title={title(step)}
            aria-current={(index == current).then_some("step")} tabindex={if index == current { "0" } else { "-1" }}
            onclick={stops.onpick.reform(move |_| index)}>
            <span class="visually-hidden">{title(step)}</span>
        </button>
    }
}

pub fn title(step: &Step) -> String {
    step.sub_step.as_ref().map_or_else(
        || step.title.clone(),
        |sub_step| format!("{}: {}", step.title, sub_step.title),
    )
}
