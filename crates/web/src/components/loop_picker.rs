use std::rc::Rc;

use gloo::timers::callback::Timeout;
use vplan_engine::Report;
use vplan_engine::data::{Decision, FunctionEntry, LoopEntry, LoopResult};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::select::Select;
use super::toolbar::vf_text;
use crate::browser::ask_engine;
use crate::question::Question;
use crate::state::{Action, Query};
use crate::store::use_store;

/// The other loops are tried only once the user has stopped typing.
const PAUSE_MS: u32 = 400;

/// Lists the loops by function, line and verdict. Shown only where there is a choice.
#[component]
pub fn LoopPicker() -> Html {
    let store = use_store();
    let report = store
        .report()
        .filter(|report| has_choice(report) && !store.is_plan_file());
    let query = report
        .filter(|report| !report.is_of_log())
        .map(|_| store.module_query());
    let results = use_results(query);
    let Some(report) = report else {
        return Html::default();
    };
    let [results, others] = &*results.unwrap_or_default();

    let function = report.function.clone().unwrap_or_default();
    let functions: Vec<_> = report
        .functions
        .iter()
        .map(|it| (it.name.clone(), describe_function(it, results)))
        .collect();
    let describe = |entry: &LoopEntry| {
        let is_shown = report.header.as_ref() == Some(&entry.header) && !report.is_of_log();
        let result = results
            .iter()
            .chain(others)
            .find(|it| it.function == function && it.header == entry.header);
        let decision = if is_shown {
            Some(&report.decision)
        } else {
            result.map(|it| &it.decision)
        };
        (
            entry.header.clone(),
            describe_loop(entry, decision.map(|it| verdict(it.as_ref()))),
        )
    };
    let shown = report.functions.iter().filter(|it| it.name == function);
    let loops: Vec<_> = shown.flat_map(|it| &it.loops).map(describe).collect();
    let chosen = function.clone();
    html! {
        <div class="loop-picker">
            if functions.len() > 1 {
                <Select label="Function" choices={functions} value={function}
                    onchange={store.on(|function| Action::PickLoop { function, header: None })} />
            }
            <Select label="Loop" choices={loops} value={report.header.clone().unwrap_or_default()}
                onchange={store.on(move |header| Action::PickLoop { function: chosen.clone(), header: Some(header) })} />
        </div>
    }
}

/// What becomes of each loop, from a worker of its own. `None` until that is known for this very query.
#[hook]
fn use_results(query: Option<Query>) -> Option<Rc<[Vec<LoopResult>; 2]>> {
    let answer = use_state(|| None::<(Query, Rc<[Vec<LoopResult>; 2]>)>);
    let wanted = use_mut_ref(|| None);
    wanted.replace(query.clone());
    let setter = answer.setter();
    use_effect_with(query.clone(), move |query| {
        let ask = |query: Query| async move {
            let results =
                ask_engine::<[Vec<LoopResult>; 2]>(&Question::Loops(query.request())).await;
            if wanted.borrow().as_ref() == Some(&query) {
                setter.set(Some((query, results.unwrap_or_default().into())));
            }
        };
        let pause = query
            .clone()
            .map(|query| Timeout::new(PAUSE_MS, || spawn_local(ask(query))));
        || drop(pause)
    });
    let (asked, results) = answer.as_ref()?;
    (Some(asked) == query.as_ref()).then(|| results.clone())
}

fn has_choice(report: &Report) -> bool {
    let count: usize = report
        .functions
        .iter()
        .map(|function| function.loops.len())
        .sum();
    count > usize::from(report.header.is_some())
}

fn describe_function(function: &FunctionEntry, results: &[LoopResult]) -> String {
    let own: Vec<_> = results
        .iter()
        .filter(|it| it.function == function.name)
        .collect();
    let vectorized = own.iter().filter(|it| it.decision.is_some()).count();
    let name = &function.plain_name;
    match own.len() {
        0 => name.clone(),
        1 if vectorized == 1 => format!("{name}: vectorized"),
        1 => format!("{name}: not vectorized"),
        tried => format!("{name}: {vectorized} of {tried} vectorized"),
    }
}

fn describe_loop(entry: &LoopEntry, verdict: Option<String>) -> String {
    let indent = "\u{2003}".repeat(entry.depth.min(8) as usize);
    let place = match entry.c_line {
        Some(line) => format!("line {line}"),
        None => format!("%{}", entry.header),
    };
    let nesting = if entry.is_innermost { "" } else { " (outer)" };
    let verdict = verdict
        .map(|verdict| format!(": {verdict}"))
        .unwrap_or_default();
    format!("{indent}{place}{nesting}{verdict}")
}

fn verdict(decision: Option<&Decision>) -> String {
    match decision {
        Some(decision) if decision.is_worthwhile => {
            let vf = vf_text(decision.vf, decision.scalable);
            let gain = decision
                .speedup
                .map(|it| format!(", about {it:.1}× as fast"));
            format!("vectorized, VF {vf}{}", gain.unwrap_or_default())
        }
        Some(_) => "not profitable".to_owned(),
        None => "not vectorized".to_owned(),
    }
}
