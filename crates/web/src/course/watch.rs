//! The reader's code at work: its iterations, the picture of its lanes, and its memory.

use vplan_engine::lanes::{Argument, Inputs, Run, RunRequest, VerdictKind};
use yew::prelude::*;

use crate::browser::dom;
use crate::components::divergence::Sheet;
use crate::components::lanes::{Field, Memory, iteration_name, legend};
use crate::components::tokens::prose;
use crate::same::Same;
use crate::state::Highlights;
use crate::state::lanes::{LanesTab, Lit, edit};

/// The track has this many iterations on each side of the current one.
const REACH: usize = 8;

/// What the reader has picked to look at.
#[derive(Clone, Default, PartialEq)]
pub struct Wish {
    /// Left out, they are the counterexample, or else the exercise's.
    pub inputs: Option<Inputs>,
    /// A position among the run's.
    pub iteration: Option<u32>,
    pub round: Option<u32>,
    pub lane: Option<u32>,
    pub shows_values: bool,
}

impl Wish {
    pub fn request(&self, otherwise: &Inputs) -> RunRequest {
        let mut request = RunRequest::default();
        request.inputs = self.inputs.as_ref().unwrap_or(otherwise).clone();
        request.iteration = self.iteration;
        request.round = self.round;
        request.variables = self.shows_values;
        request
    }
}

/// A click on a lane follows it, one on a round shows that, and one on the lanes of a line shows or hides the values.
pub fn on_click(wish: &Wish, pick: &Callback<Wish>) -> Callback<MouseEvent> {
    let (wish, pick) = (wish.clone(), pick.clone());
    Callback::from(move |event: MouseEvent| {
        let number = |name| {
            dom::closest(&event, &format!("[{name}]"))?
                .get_attribute(name)?
                .parse()
                .ok()
        };
        let mut picked = wish.clone();
        if let Some(lane) = number("data-lane") {
            picked.lane = (wish.lane != Some(lane)).then_some(lane);
        }
        picked.round = number("data-round").or(wish.round);
        picked.shows_values ^= dom::closest(&event, ".line-lanes").is_some();
        if picked != wish {
            pick.emit(picked);
        }
    })
}

pub struct Scene<'a> {
    /// What was run.
    code: &'a str,
    run: Same<Run>,
    pub lit: Lit,
    wish: &'a Wish,
    pick: &'a Callback<Wish>,
}

impl<'a> Scene<'a> {
    pub fn new(code: &'a str, run: Same<Run>, wish: &'a Wish, pick: &'a Callback<Wish>) -> Self {
        Self {
            code,
            lit: Lit::without_graph(run.clone(), wish.lane),
            run,
            wish,
            pick,
        }
    }

    pub fn picture(&self) -> Html {
        let highlights = Highlights {
            lanes: self.lit.clone(),
            ..Highlights::default()
        };
        let Some(sheet) = Sheet::of_run(&highlights, None, Some(self.code)) else {
            return html! { <p class="empty">{"On this data, your code runs no vector iteration."}</p> };
        };
        let size = sheet.size();
        html! {
            <div class="divergence" role="region" aria-label="Divergence" tabindex="0">
                <svg data-testid="divergence" role="img" aria-label={sheet.description()} viewBox={format!("0 0 {} {}", size.width, size.height)}
                    width={size.width.floor().to_string()}>
                    <g class="picture">{sheet.draw(self.wish.round.or(Some(0)))}</g>
                </svg>
            </div>
        }
    }

    /// `usual` is the exercise's data.
    pub fn data(&self, usual: &Inputs, counterexample: Option<&Inputs>) -> Html {
        let run = &*self.run;
        let shown = self.wish.request(counterexample.unwrap_or(usual)).inputs;
        let source = |title: &str, inputs: &Inputs| {
            let wish = Wish {
                inputs: Some(inputs.clone()),
                shows_values: self.wish.shows_values,
                ..Wish::default()
            };
            html! { <button type="button" aria-pressed={(shown == *inputs).to_string()} onclick={self.pick.reform(move |_| wish.clone())}>{title}</button> }
        };
        let (wish, inputs) = (self.wish.clone(), run.inputs.clone());
        let onedit = self.pick.reform(move |(name, text): (String, String)| {
            let mut inputs = inputs.clone();
            // The run says what is wrong with the text.
            if edit(&mut inputs, &name, text.trim()).is_err() {
                inputs.edits.insert(name, text);
            }
            Wish {
                inputs: Some(inputs),
                ..wish.clone()
            }
        });
        let argument = |argument: &Argument| {
            html! {
                <label class="setting">
                    <code>{&argument.name}</code>
                    <Field name={argument.name.clone()} value={argument.value.clone()} onedit={&onedit} is_rejected={run.rejected_edits.contains_key(&argument.name)} />
                </label>
            }
        };
        let rejected = |(name, cause): (&String, &String)| html! { <p class="verdict is-unknown" role="alert"><span>{prose(&format!("`{name}` cannot be set: {cause}."))}</span></p> };
        let class = match run.verdict.kind {
            VerdictKind::Same => "is-same",
            VerdictKind::Different => "is-different",
            _ => "is-unknown",
        };
        html! {
            <section class="data" aria-label="The running loop">
                <header class="lanes-bar">
                    {self.track()}
                    <>{for run.arguments.iter().filter(|it| it.is_editable).map(argument)}</>
                    <div class="segmented">
                        {counterexample.map(|inputs| source("Where it goes wrong", inputs))}
                        {source("The exercise's data", usual)}
                    </div>
                </header>
                <Memory lit={self.lit.clone()} edits={run.inputs.edits.clone()} refusal={None} onedit={&onedit} />
                <footer class="lanes-foot">
                    <>{for run.rejected_edits.iter().map(rejected)}</>
                    <div class={classes!("verdict", class)}>
                        <p data-testid="verdict">{prose(&run.verdict.message)}</p>
                        {legend(LanesTab::Memory)}
                    </div>
                </footer>
            </section>
        }
    }

    fn track(&self) -> Option<Html> {
        let run = &*self.run;
        run.iterations.get(run.current)?;
        let near =
            run.current.saturating_sub(REACH)..(run.current + REACH + 1).min(run.iterations.len());
        let segment = |index: usize| {
            let iteration = run.iterations[index];
            let goes_wrong =
                run.verdict.kind != VerdictKind::Same && run.verdict.iteration == Some(index);
            let wish = Wish {
                iteration: Some(index as u32),
                round: None,
                ..self.wish.clone()
            };
            let last = iteration.first + iteration.count.saturating_sub(1);
            html! {
                <button type="button" class={classes!(if iteration.kind.is_vector() { "is-vector" } else { "is-scalar" }, goes_wrong.then_some("is-faulty"))}
                    aria-current={(index == run.current).then_some("true")} onclick={self.pick.reform(move |_| wish.clone())}>
                    {goes_wrong.then_some("× ")}{iteration.first}{(last > iteration.first).then(|| format!("–{last}"))}
                </button>
            }
        };
        let (kind, place) = iteration_name(&run.iterations, run.current);
        Some(html! {
            <>
                <p class="iteration-title" data-testid="iteration"><b>{kind}</b>{" "}{place}</p>
                <div class="iterations" role="group" aria-label="Iterations">{for near.map(segment)}</div>
            </>
        })
    }
}
