//! Prepares the loop on show for being timed in a browser.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::bench::{for_webassembly, needs_wide_pointers};
use crate::data::{BrowserBench, Frame, TracedLine, Workload};
use crate::interp::{DataPreset, Inputs};
use crate::parse::parse_module;
use crate::{Diagnostic, Id, Request, explore, prepare_bench};

/// In percent. Near the ends, a little makes much of a difference.
const SHARES: [u32; 9] = [0, 3, 10, 25, 50, 75, 90, 97, 100];
/// A plot is of no use if data cannot move the share by this much.
const LEAST_RANGE: f64 = 0.2;

/// The plan that [`explore`] shows is taken, even if the cost model would leave the loop scalar.
///
/// # Errors
/// A sentence that says why the loop cannot be timed.
pub fn prepare_browser_bench(request: &Request) -> Result<BrowserBench, String> {
    let mut request = Request {
        step: Some(Request::LAST.to_owned()),
        ..request.clone()
    };
    let report = explore(&request);
    let (Some(decision), Some(frame)) = (&report.decision, &report.frame) else {
        return Err("The loop is not vectorized, so there is nothing to compare.".to_owned());
    };
    request.function = report.function.clone();
    request.header = report.header.clone();
    request.options.vf = Some(decision.vf);
    request.options.uf = Some(decision.uf);

    let sentence = |fault: Box<Diagnostic>| fault.message;
    let mut bench = prepare_bench(&request, &inputs(&request)).map_err(sentence)?;
    let kernel = bench.kernels.pop().ok_or("There is no loop to time.")?;
    let (random, sorted) = kernel
        .workloads
        .split_at(kernel.workloads.len().div_ceil(2));
    if let (Err(reason), false) = (&random[0], random.iter().any(Result::is_ok)) {
        return Err(format!("The function cannot be timed: {reason}."));
    }
    let [random, sorted] = [random, sorted].map(|all| all.iter().flatten().cloned().collect_vec());

    let function = kernel.loops[0].function.clone();
    let parse = |text: &str| parse_module(text).map_err(|fault| Diagnostic::from(fault).message);
    let scalar = parse(&bench.scalar)?;
    let vector = parse(&bench.vector)?;
    let without_target = |text: String| {
        text.lines()
            .filter(|line| !line.starts_with("target "))
            .join("\n")
    };
    Ok(BrowserBench {
        pointer_bytes: scalar.layout.pointer_bits(0) / 8,
        is_wasm64: needs_wide_pointers(&scalar) || needs_wide_pointers(&vector),
        scalar: for_webassembly(scalar, "") + &bench.entry,
        vector: for_webassembly(vector, &function) + &bench.entry,
        lines: traced_lines(frame),
        storage: bench.storage.map(without_target),
        function,
        vf: decision.vf,
        uf: decision.uf,
        random,
        sorted,
    })
}

/// Random data for each share and then sorted data for each, or only the usual data.
fn inputs(request: &Request) -> Vec<Inputs> {
    let with_share = |preset, share| Inputs {
        preset,
        true_percent: Some(share),
        ..Inputs::default()
    };
    let short = |share| Inputs {
        trip_count: Some(24),
        ..with_share(DataPreset::Sorted, share)
    };
    let trial = prepare_bench(request, &[short(0), short(100)])
        .into_iter()
        .flat_map(|bench| bench.kernels);
    let shares = trial
        .flat_map(|kernel| kernel.workloads)
        .flatten()
        .filter_map(|it: Workload| it.share);
    match shares.collect_vec()[..] {
        [least, most] if most - least >= LEAST_RANGE => {
            let presets = [DataPreset::Random, DataPreset::Sorted].into_iter();
            presets
                .cartesian_product(SHARES)
                .map(|(preset, share)| with_share(preset, share))
                .collect()
        }
        _ => vec![Inputs::default()],
    }
}

fn traced_lines(frame: &Frame) -> Vec<TracedLine> {
    let lines = frame.output.iter().flat_map(|output| &output.lines);
    let insts = lines
        .filter_map(|line| line.id)
        .filter(|id| matches!(id, Id::Inst(_)))
        .dedup();
    let recipe_lines = frame
        .text
        .iter()
        .filter(|line| matches!(line.id, Some(Id::Value(_))));
    let recipes: BTreeMap<_, _> = recipe_lines.map(|line| (line.id, line)).collect();
    let traced = |id| {
        // In the source's notation, a recipe may be written as part of another's line.
        let mut origins = frame
            .ancestry(id)
            .flat_map(|origin| frame.with_hosts([origin].into()));
        let line = origins.find_map(|origin| recipes.get(&Some(origin)));
        TracedLine {
            id,
            recipe: line.map(|line| line.to_string().trim().to_owned()),
        }
    };
    insts.map(traced).collect()
}
