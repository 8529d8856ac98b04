//! Chooses the loops of a nest: those whose vectors make the whole nest fastest.

use itertools::Itertools;

use super::driver::Job;
use super::reporter::Reporter;
use crate::analysis::{Hints, Loop};
use crate::excerpt::Excerpts;
use crate::ir::{Function, Module};
use crate::options::Options;
use crate::order::Ordered;
use crate::steps::stage::Brief;
use crate::target::{Target, fit_platform};

/// How much faster an outer loop has to be than the loops in it. Costs know nothing of caches, which it uses worse.
const OUTER_MARGIN: f64 = 1.25;
/// How many levels of loops an outer loop may have in it, and how many loops in all, to be tried unasked.
const MAX_LEVELS: u32 = 3;
const MAX_INNER_LOOPS: usize = 8;

/// Whether each of a function's loops is one to vectorize. Of a nest in which none can be, that is the innermost.
pub fn choose_loops(
    module: &Module,
    function: usize,
    loops: &[Loop],
    options: &Options,
) -> Vec<bool> {
    let asks =
        |it: &Loop| Hints::of_loop(module, &module.functions[function], it).asks_for_vectors();
    let mut chosen = loops
        .iter()
        .map(|it| it.is_innermost || asks(it))
        .collect_vec();
    if options.like_llvm || loops.iter().all(|it| it.is_innermost) {
        return chosen;
    }
    let mut children = vec![Vec::new(); loops.len()];
    for (index, natural) in loops.iter().enumerate() {
        natural
            .parent
            .inspect(|&parent| children[parent].push(index));
    }
    let outer_loops = (0..loops.len()).filter(|&index| !loops[index].is_innermost);
    let inside_out = outer_loops.ordered_by_key(|&index| std::cmp::Reverse(loops[index].depth));
    let mut nests = inside_out
        .filter_map(|index| Some((index, small_nest(index, loops, &children)?)))
        .collect_vec();
    // A pragma has decided already.
    nests.retain(|(index, inside)| !inside.iter().chain([index]).any(|&it| asks(&loops[it])));
    let headers = nests.iter().map(|&(it, _)| loops[it].header).collect_vec();
    let function = &module.functions[function];
    let misfit = fit_platform(module, Target::named(options.target)).err();
    let chooser = Chooser {
        module,
        function,
        excerpts: Excerpts::new(module, function, &headers),
        brief: Brief::new(options, false, misfit.as_ref()),
    };
    // For each loop that has been looked at: its time with the best choice in it, over its scalar time.
    let mut times = vec![None; loops.len()];
    for (index, inside) in nests {
        let Some(own) = chooser.time(&loops[index]) else {
            continue;
        };
        let inner = time_within(index, &children, &mut times, &|it| chooser.time(&loops[it]));
        // A forced VF overrules profit, so any vectors are better than none.
        let is_only_way = options.vf.is_some() && inner.is_none();
        if own * OUTER_MARGIN < inner.unwrap_or(1.0) || is_only_way {
            times[index] = Some(Some(own));
            chosen[index] = true;
            inside.into_iter().for_each(|it| chosen[it] = false);
        }
    }
    chosen
}

/// The loops in this one, if they are few.
fn small_nest(index: usize, loops: &[Loop], children: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut inside = Vec::new();
    let mut pending = vec![index];
    while let Some(member) = pending.pop() {
        let is_too_deep = loops[member].depth > loops[index].depth + MAX_LEVELS;
        if is_too_deep || inside.len() + children[member].len() > MAX_INNER_LOOPS {
            return None;
        }
        inside.extend(&children[member]);
        pending.extend(&children[member]);
    }
    Some(inside)
}

/// The time of a loop that stays scalar itself. The loops in it take nearly all of that, and equal shares for all that
/// is known. `None` if none of them can be vectorized.
fn time_within(
    index: usize,
    children: &[Vec<usize>],
    times: &mut [Option<Option<f64>>],
    of_innermost: &dyn Fn(usize) -> Option<f64>,
) -> Option<f64> {
    let mut shares = Vec::new();
    for &child in &children[index] {
        let time = match times[child] {
            Some(known) => known,
            None if children[child].is_empty() => of_innermost(child),
            None => time_within(child, children, times, of_innermost),
        };
        times[child] = Some(time);
        shares.push(time);
    }
    let total: f64 = shares.iter().map(|it| it.unwrap_or(1.0).min(1.0)).sum();
    shares
        .iter()
        .any(Option::is_some)
        .then(|| total / shares.len() as f64)
}

struct Chooser<'a> {
    module: &'a Module,
    function: &'a Function,
    excerpts: Option<Excerpts>,
    brief: Brief<'a>,
}

impl Chooser<'_> {
    /// Vector time over scalar time, which is 1 where vectors are not worthwhile. `None` if the loop is declined.
    fn time(&self, natural: &Loop) -> Option<f64> {
        let excerpt = self.excerpts.as_ref().map(|it| it.around(natural.header));
        let excerpt = excerpt.transpose().ok()?;
        let job = Job {
            module: self.module,
            function: excerpt.as_ref().map_or(self.function, |it| &it.function),
            header: (excerpt.as_ref()).map_or(natural.header, |it| it.block(natural.header)),
            brief: self.brief,
            resume: None,
        };
        let decision = job.run(Reporter::default()).result.ok()?.decision;
        let speedup = decision.speedup().filter(|_| decision.is_worthwhile);
        Some(1.0 / speedup.unwrap_or(1.0))
    }
}
