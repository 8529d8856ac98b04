//! A load, an operation and a store become one update, within which lanes that share an element can take turns.
//!
//! ```text
//! old = load p
//! new = add old, w           =>     update (add) p, w
//! store new, p
//! ```
//!
//! As three vector operations, two lanes with one address would both load the old value, and one update would be lost.

use smallvec::smallvec;

use super::Copies;
use crate::analysis::{ReductionOp, Update};
use crate::ir::{Flags, Op};
use crate::options::Safeguard;
use crate::vplan::{Context, Kind, Log, Plan, Role};

pub fn fuse(plan: &mut Plan, cx: &Context, copies: &Copies, update: &Update, log: &mut Log) {
    let [load, change, store] = [update.load, update.change, update.store].map(|it| copies[&it]);
    if !cx.options.keeps(Safeguard::ConflictCheck) {
        return log.note(
            &[store.into()],
            "On purpose, {0} takes no care of lanes that share an element.",
        );
    }
    let is_plain_fold =
        matches!(update.op, ReductionOp::Binary(op) if plan[change].op() == Some(&Op::Binary(op)));
    let identity = plan.identity(update.op, &plan[load].ty.clone());
    let value = match identity.filter(|_| !is_plain_fold) {
        // Done to the identity, a subtraction or a multiply-add gives what is to be added.
        Some(identity) => {
            plan.replace(load, identity);
            plan.edit(change, |change| change.flags = Flags::empty());
            change
        }
        None => plan[change]
            .operands
            .iter()
            .copied()
            .find(|&it| it != load)
            .unwrap_or(load),
    };
    let access = cx.element_access(plan, store, &plan[value].ty);
    plan.edit(store, |store| {
        store.operands = smallvec![value, store.operand(Role::Address)];
        store.kind = Kind::Update {
            access,
            op: update.op,
        };
    });
    log.note(
        &[store.into()],
        "{0} now loads, changes and stores in one go, so that no lane's update is lost to another's.",
    );
}
