//! What the engine says of the view, below a page's prose. So a lesson's figures are computed, and never written down.

use vplan_lesson::{Evidence, Page};
use yew::prelude::*;

use crate::components::step_card::events;
use crate::state::{Side, State};

pub fn evidence(state: &State, page: &Page) -> Html {
    let Some(main) = &state.main else {
        return Html::default();
    };
    let piece = |evidence: &Evidence| match evidence {
        Evidence::Events => {
            html! { <div class="evidence"><h3 class="caption">{"What this step did"}</h3>{events(main)}</div> }
        }
        Evidence::Operations => operations(main, state.other.as_ref()).unwrap_or_default(),
    };
    page.scene.evidence.iter().map(piece).collect()
}

fn operations(main: &Side, other: Option<&Side>) -> Option<Html> {
    let counts = |side: &Side| Some(side.run.as_ref()?.as_ref().ok()?.operations);
    let first = counts(main)?;
    let mut rows = vec![("Scalar loop", first.scalar, 0)];
    match other.and_then(counts) {
        Some(second) => rows.extend([
            ("First plan", first.plan, first.skipped_blocks),
            ("Second plan", second.plan, second.skipped_blocks),
        ]),
        None => rows.push(("This plan", first.plan, first.skipped_blocks)),
    }
    let most = rows.iter().map(|row| row.1).max()?.max(1);
    let skips = rows.iter().any(|row| row.2 > 0);
    let row = |(name, count, skipped): (&str, u64, u64)| {
        html! {
            <tr>
                <th scope="row">{name}</th>
                <td class="bar"><svg aria-hidden="true"><rect width={format!("{}%", 100 * count / most)} height="100%" /></svg></td>
                <td><b>{count}</b></td>
                if skips {
                    <td>{(skipped > 0).then(|| format!("{skipped} skipped"))}</td>
                }
            </tr>
        }
    };
    Some(html! {
        <div class="evidence" data-testid="operations">
            <h3 class="caption">{"Operations in this run"}</h3>
            <table>{for rows.into_iter().map(row)}</table>
        </div>
    })
}
