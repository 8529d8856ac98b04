//! Prepares the functions of a module for being timed.

use itertools::Itertools;

use crate::bench::{Entry, Globals, attach_weights, workloads};
use crate::data::{Bench, Kernel, LoopResult, Workload};
use crate::input::{Input, read};
use crate::interp::Inputs;
use crate::order::Order;
use crate::target::{Target, fit_platform, retarget};
use crate::{Diagnostic, Request};

/// Vectorizes the module, and makes a workload from each of `inputs` for each function that has loops.
///
/// # Errors
/// As for [`vectorize`](crate::vectorize).
pub fn prepare_bench(request: &Request, inputs: &[Inputs]) -> Result<Bench, Box<Diagnostic>> {
    let vectorized = crate::vectorize(request)?;
    let Input {
        mut module,
        options,
        ..
    } = read(request)?;
    let is_wanted = |tried: &LoopResult| {
        let is_included = tried.origin.as_ref().is_some_and(|it| it.is_included);
        request.function.is_some() || !(is_included || tried.function == "main")
    };
    let mut loops_of = vectorized
        .loops
        .into_iter()
        .filter(is_wanted)
        .into_group_map_by(|tried| tried.function.clone());

    let mut globals = Globals::default();
    let mut functions = Vec::new();
    let mut kernels = Vec::new();
    for function in &module.functions {
        let Some(mut loops) = loops_of.remove(function.name.as_str()) else {
            continue;
        };
        loops.order_by_key(|tried| tried.decision.is_none());
        let workloads = workloads(&module, function, &loops, inputs, &mut globals);
        functions.push(function);
        kernels.push(Kernel { loops, workloads });
    }
    let entry = Entry {
        module: &module,
        functions: &functions,
        globals: &globals,
    };
    let appended = entry.definitions();
    let separate_entry = entry.separate_module();
    let storage = entry.storage();

    let target = Target::named(options.target);
    if let Ok(platform @ Some(_)) = fit_platform(&module, target) {
        let all = (0..module.functions.len()).collect_vec();
        retarget(&mut module, target, platform, &all);
    }
    let scalar = module.to_string();
    let is_vectorized = |kernel: &Kernel| kernel.loops[0].decision.is_some();
    let with_target = |text: String| target_lines(&scalar) + &text;
    Ok(Bench {
        // A module in which nothing was vectorized has not been moved to the target.
        vector: if kernels.iter().any(is_vectorized) {
            vectorized.module
        } else {
            scalar.clone()
        },
        entry: appended,
        separate_entry: separate_entry.map(with_target),
        storage: storage.map(with_target),
        scalar,
        kernels,
    })
}

/// The request's module, in which the branches of `function` have the weights that they have in the workload.
///
/// # Errors
/// As for [`vectorize`](crate::vectorize).
pub fn with_branch_weights(
    request: &Request,
    function: &str,
    workload: &Workload,
) -> Result<String, Box<Diagnostic>> {
    let mut module = read(request)?.module;
    for function in module
        .functions
        .iter_mut()
        .filter(|it| it.name.as_str() == function)
    {
        attach_weights(function, &workload.branches);
    }
    Ok(module.to_string())
}

fn target_lines(module: &str) -> String {
    let lines = module.lines().filter(|line| line.starts_with("target "));
    lines.map(|line| format!("{line}\n")).collect()
}
