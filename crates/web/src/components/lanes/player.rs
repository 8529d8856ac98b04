//! Steps and plays through the iterations of the run.

use gloo::timers::callback::Timeout;
use vplan_engine::lanes::{Iteration, IterationKind, Run, VerdictKind};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{roving, send};
use crate::browser::dom;
use crate::components::icon::{self, IconButton};
use crate::state::lanes::{Activity, LaneAction};
use crate::state::{Action, Move};
use crate::store::{Store, use_store};

const PLAY: &str = "M5 3.2v9.6L12.5 8z";
const PAUSE: &str = "M5.5 3.5v9M10.5 3.5v9";
const BEAT_MS: u32 = 1100;
/// Of a longer run, the track has the two ends and this many on each side of the current iteration.
const REACH: usize = 20;

#[component]
pub fn Player() -> Html {
    let store = use_store();
    let track = use_node_ref();
    let current = store.iteration_index();
    let is_playing = store.activity == Activity::Playing;

    let advance = send(&store, LaneAction::Iterate(Move::Next));
    use_effect_with(
        (is_playing && store.is_ready(), current),
        move |&(goes_on, _)| {
            let beat = goes_on.then(|| Timeout::new(BEAT_MS, move || advance.emit(())));
            || drop(beat)
        },
    );
    let scroller = track.clone();
    use_effect_with(current, move |_| {
        scroller
            .cast()
            .inspect(|scroller| dom::reveal(scroller, "[aria-current]"));
    });

    let Some((run, current)) = store
        .run()
        .zip(current)
        .filter(|(run, _)| !run.iterations.is_empty())
    else {
        return html! { <p class="iteration-title">{"On these inputs, the loop does not run."}</p> };
    };
    let button = |path, label: &'static str, movement| {
        let onclick = send(&store, LaneAction::Iterate(movement));
        html! { <IconButton {path} {label} {onclick} is_idle={store.iteration_after(movement).is_none()} /> }
    };
    let last = run.iterations.len() - 1;
    let segments = (0..=last).filter_map(|index| match index.abs_diff(current) {
        distance if distance <= REACH || index == 0 || index == last => {
            Some(segment(&store, run, index, current))
        }
        distance if distance == REACH + 1 => {
            Some(html! { <span key={index} class="gap">{"…"}</span> })
        }
        _ => None,
    });
    html! {
        <>
            <div class="transport">
                {button(icon::PREVIOUS, "Previous iteration", Move::Previous)}
                <IconButton path={if is_playing { PAUSE } else { PLAY }} label={if is_playing { "Pause" } else { "Play the iterations" }}
                    onclick={send(&store, LaneAction::PlayOrPause)} />
                {button(icon::NEXT, "Next iteration", Move::Next)}
            </div>
            <p class="iteration-title" data-testid="iteration" aria-live="polite">{title(&run.iterations, current)}</p>
            <div ref={track} class="iterations" role="group" aria-label="Iterations" onkeydown={roving::on_key}>{for segments}</div>
        </>
    }
}

/// Picks the round of an inner loop whose lanes are on show.
pub fn rounds(store: &Store, run: &Run) -> Option<Html> {
    let last = run.rounds.checked_sub(1).filter(|&last| last > 0)?;
    let current = store
        .view
        .page
        .lanes
        .round
        .map_or(last, |round| round.min(last));
    let oninput = store.on(|event: InputEvent| {
        Action::Lanes(LaneAction::Round(
            event
                .target_unchecked_into::<HtmlInputElement>()
                .value_as_number() as u32,
        ))
    });
    Some(html! {
        <div class="rounds">
            <p data-testid="round"><b>{"Inner round"}</b>{format!(" {current} (0–{last})")}</p>
            <input key={last} type="range" aria-label="Round of the inner loop" min="0" max={last.to_string()} value={current.to_string()} {oninput} />
        </div>
    })
}

fn segment(store: &Store, run: &Run, index: usize, current: usize) -> Html {
    let iteration = &run.iterations[index];
    let goes_wrong = run.verdict.kind != VerdictKind::Same && run.verdict.iteration == Some(index);
    let kind = match iteration.kind {
        IterationKind::Vector => "is-vector",
        IterationKind::Tail => "is-vector is-tail",
        IterationKind::VectorEpilogue => "is-vector is-narrow",
        _ => "is-scalar",
    };
    let range = match iteration.count {
        0 => "none".to_owned(),
        1 => iteration.first.to_string(),
        count => format!("{}–{}", iteration.first, iteration.first + count - 1),
    };
    let exit = iteration
        .leaving_lane
        .map(|lane| format!(", where lane {lane} leaves the loop"))
        .unwrap_or_default();
    let fault = if goes_wrong { ", which goes wrong" } else { "" };
    let label = format!("{}: {range}{exit}{fault}", kind_name(iteration.kind));
    html! {
        <button key={index} type="button" class={classes!(kind, goes_wrong.then_some("is-faulty"))} data-column={index.to_string()}
            aria-current={(index == current).then_some("true")} tabindex={if index == current { "0" } else { "-1" }}
            title={label.clone()} aria-label={label} onclick={send(store, LaneAction::Iterate(Move::To(index)))}>
            {goes_wrong.then_some("× ")}{range}{iteration.leaving_lane.map(|_| " exit")}
        </button>
    }
}

fn kind_name(kind: IterationKind) -> &'static str {
    match kind {
        IterationKind::Vector => "Vector iteration",
        IterationKind::Tail => "Tail",
        IterationKind::VectorEpilogue => "Vector epilogue",
        IterationKind::Epilogue => "Scalar epilogue",
        _ => "Scalar iteration",
    }
}

fn title(iterations: &[Iteration], current: usize) -> Html {
    let (kind, place) = iteration_name(iterations, current);
    html! { <><b>{kind}</b>{" "}{place}</> }
}

/// Its kind, and which of that kind it is. Iterations count from 0, as lanes do, and as in the verdict.
pub fn iteration_name(iterations: &[Iteration], current: usize) -> (&'static str, String) {
    let Iteration {
        kind,
        first,
        count,
        lanes,
        ..
    } = iterations[current];
    let is_vector =
        |it: &&Iteration| matches!(it.kind, IterationKind::Vector | IterationKind::Tail);
    let place = match kind {
        IterationKind::Vector => iterations[..current]
            .iter()
            .filter(is_vector)
            .count()
            .to_string(),
        IterationKind::Tail => format!("with {count} of {lanes} lanes"),
        IterationKind::Epilogue | IterationKind::VectorEpilogue => iterations[..current]
            .iter()
            .filter(|it| it.kind == kind)
            .count()
            .to_string(),
        _ => first.to_string(),
    };
    (kind_name(kind), place)
}
