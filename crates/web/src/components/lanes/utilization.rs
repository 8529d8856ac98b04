//! How many lanes do useful work: in each block, in the loop, and at other VFs.

use vplan_engine::lanes::{BlockUtilization, Run};
use yew::prelude::*;

use super::counted;
use super::utilization_plot::{percent, plot};
use crate::components::tokens::Ink;
use crate::state::Side;

pub fn utilization(side: &Side, run: &Run) -> Html {
    let ink = Ink::of(side);
    let utilization = &run.utilization;
    let unrolled = (utilization.uf > 1).then(|| format!(" and with UF {}", utilization.uf));
    let block = |block: &BlockUtilization| {
        let count = format!("{} of {}", block.active, block.total);
        row(
            ink.chip(block.id),
            block.active as f64 / block.total.max(1) as f64,
            &count,
        )
    };
    html! {
        <div class="lanes-body utilization" role="region" aria-label="Utilization" tabindex="0" data-testid="utilization">
            <div>
                <h3 class="caption">{"Lanes that do useful work"}</h3>
                if let Some(overall) = utilization.overall {
                    <table>
                        {row(html! { <b>{"The loop"}</b> }, overall, "")}
                        {for utilization.blocks.iter().map(block)}
                    </table>
                    <p>{format!("This run takes {} operations, and the scalar loop {}.", run.operations.plan, run.operations.scalar)}{skips(run)}</p>
                } else {
                    <p>{"No vector iteration runs at this step, on these inputs."}</p>
                }
            </div>
            if !utilization.by_vf.is_empty() {
                <div>
                    <h3 class="caption">{"Against VF, on these inputs"}{unrolled}</h3>
                    {plot(&utilization.by_vf, utilization.vf)}
                </div>
            }
        </div>
    }
}

fn skips(run: &Run) -> Option<String> {
    let skips = run.operations.skipped_blocks as usize;
    (skips > 0).then(|| format!(" It jumps over a block {}.", counted(skips, "time")))
}

fn row(name: Html, share: f64, count: &str) -> Html {
    html! {
        <tr>
            <th scope="row">{name}</th>
            <td class="bar"><svg aria-hidden="true"><rect width="100%" height="100%" /><rect width={percent(share)} height="100%" /></svg></td>
            <td><b>{percent(share)}</b></td>
            <td>{count}</td>
        </tr>
    }
}
