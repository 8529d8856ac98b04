//! Lists what the analyses found, without going on for ever.

use itertools::Itertools;

use crate::analysis::Blocker;
use crate::ir::Function;
use crate::vplan::{Entity, Log};
use crate::wording::Terms;

/// Longer lists of findings tell a reader nothing more.
pub const MAX_FINDINGS: usize = 40;

pub fn describe_blockers(blockers: &[Blocker], function: &Function, log: &mut Log) {
    if !log.is_on() {
        return;
    }
    for blocker in blockers.iter().take(MAX_FINDINGS) {
        let entities = blocker.insts().into_iter().map(Entity::from).collect_vec();
        log.note(&entities, Terms::of_ir(function).blocker(blocker));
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
