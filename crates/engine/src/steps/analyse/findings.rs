//! Lists what the analyses found, without going on for ever.

use itertools::Itertools;

use crate::analysis::Blocker;
use crate::vplan::{Entity, Log};

/// Longer lists of findings tell a reader nothing more.
pub const MAX_FINDINGS: usize = 40;

pub fn describe_blockers(blockers: &[Blocker], log: &mut Log) {
    for blocker in blockers.iter().take(MAX_FINDINGS) {
        log.note(
            &blocker
                .insts
                .iter()
                .copied()
                .map(Entity::from)
                .collect_vec(),
            &blocker.message,
        );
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
