//! Lists what the analyses found, without going on for ever.

use crate::analysis::Blocker;
use crate::ir::Function;
use crate::vplan::Log;

/// Longer lists of findings tell a reader nothing more.
pub const MAX_FINDINGS: usize = 40;

pub fn describe_blockers(blockers: &[Blocker], function: &Function, log: &mut Log) {
    for blocker in blockers.iter().take(MAX_FINDINGS) {
        log.blocker(blocker, function);
    }
    note_rest(blockers.len(), "reasons", log);
}

pub fn note_rest(count: usize, things: &str, log: &mut Log) {
    if count > MAX_FINDINGS {
        log.note(
            &[],
            format_args!("These are the first {MAX_FINDINGS} of {count} {things}."),
        );
    }
}
