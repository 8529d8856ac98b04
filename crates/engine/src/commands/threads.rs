//! Vectorizes a large module on several threads.
//!
//! The IR counts its references without locks, so each thread reads the module for itself. It vectorizes its share of
//! the functions, and hands them back as text.

use std::thread;

use super::vectorize::Pass;
use crate::data::{LoopResult, Vectorization};
use crate::ir::Additions;
use crate::{Diagnostic, Request, is_plan_file};

/// A smaller share of the source is done before a thread would be ready.
const LEAST_SHARE_BYTES: usize = 64 << 10;
/// Reading is a sixth of the work and is not shared, so more threads would only take more memory.
const MOST_THREADS: usize = 8;
/// That of a main thread.
const STACK_BYTES: usize = 8 << 20;

struct Share {
    loops: Vec<LoopResult>,
    changed: Vec<usize>,
    additions: Additions,
}

/// Gives exactly what [`vectorize`](crate::vectorize) gives, with the help of up to this many threads in all.
///
/// # Errors
/// As for [`vectorize`](crate::vectorize).
pub fn vectorize_on_threads(
    request: &Request,
    threads: usize,
) -> Result<Vectorization, Box<Diagnostic>> {
    let is_whole = request.function.is_none() && !is_plan_file(&request.source);
    let functions = memchr::memmem::find_iter(request.source.as_bytes(), "\ndefine ").count();
    let useful = (request.source.len() / LEAST_SHARE_BYTES)
        .min(functions)
        .min(MOST_THREADS);
    let count = if is_whole {
        threads.min(useful).max(1)
    } else {
        1
    };
    thread::scope(|scope| {
        let start = |index| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || share(request, index, count))
        };
        let helpers: Vec<_> = (1..count).map(start).collect();
        let mut pass = Pass::over_share(request, 0, count)?;
        for (index, helper) in (1..).zip(helpers) {
            let share = match helper {
                Ok(helper) => helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                Err(_) => share(request, index, count)?,
            };
            pass.module.take_in(share.additions, pass.start);
            pass.loops.extend(share.loops);
            pass.changed.extend(share.changed);
        }
        Ok(pass.finish(request))
    })
}

fn share(request: &Request, index: usize, count: usize) -> Result<Share, Box<Diagnostic>> {
    let mut pass = Pass::over_share(request, index, count)?;
    Ok(Share {
        additions: pass.module.additions(pass.start, &pass.changed),
        loops: pass.loops,
        changed: pass.changed,
    })
}
