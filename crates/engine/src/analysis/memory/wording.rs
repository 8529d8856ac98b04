//! Says in plain words what is wrong with a pair of accesses.

use super::access::Access;
use super::family::Family;
use super::overlap::Uncheckable;
use super::recurrence::Link;
use crate::analysis::{Blocker, OverlapCheck};
use crate::ir::Function;

const RESTRICT: &str =
    "If the arrays never overlap, declare their pointers `restrict` (`noalias` in IR).";
const SEPARATE: &str = "Write the results to another array, or give each store a loop of its own, if that means the same.";
const PARALLEL: &str = "If no two iterations touch the same element, say so with \
                        `#pragma clang loop vectorize(assume_safety)` (`llvm.loop.parallel_accesses` in IR).";

pub fn address(function: &Function, access: &Access) -> String {
    function.operand(access.pointer).to_string()
}

/// The object that a family lies in, if that is one.
pub fn array(function: &Function, family: &Family, member: &Access) -> String {
    match family.origin.objects[..] {
        [object] => function.operand(object).to_string(),
        _ => address(function, member),
    }
}

fn subject(function: &Function, access: &Access) -> String {
    format!(
        "{} {}",
        if access.is_store {
            "store to"
        } else {
            "load from"
        },
        address(function, access)
    )
}

pub fn next_iteration(function: &Function, source: &Access, sink: &Access, link: Link) -> Blocker {
    let [earlier, later] = [source, sink].map(|access| subject(function, access));
    let (message, remedy) = match (source.is_store, sink.is_store) {
        (true, false) if matches!(link, Link::Cycle | Link::OneAddress) => (
            format!("The {later} reads what the {earlier} wrote one iteration before."),
            "Each iteration needs the result of the one before it. Write the results to another array, if that means the same.",
        ),
        (true, false) => (
            format!(
                "The {later} reads what the {earlier} wrote one iteration before, and a vector loop would load first."
            ),
            "The store does not depend on the load, so move its statement above the one that loads.",
        ),
        (false, _) => (
            format!(
                "The {later} overwrites what the {earlier} reads one iteration before, and a vector loop would store first."
            ),
            "Load the value before the store.",
        ),
        (true, true) => (
            format!(
                "The {later} overwrites what the {earlier} wrote one iteration before, and a vector loop would swap the two."
            ),
            "Swap the two stores, or make one store of them.",
        ),
    };
    let remedy = match link {
        Link::OneAddress => {
            "Keep the value in a local variable while the loop runs, and store it afterwards."
        }
        Link::OtherArm => {
            "The two are in different arms of a branch, which a vector loop runs from top to bottom. \
             Negate the condition and swap the arms."
        }
        Link::Cycle | Link::InOrder => remedy,
    };
    Blocker::new(message)
        .at(sink.inst)
        .at(source.inst)
        .remedy(remedy)
}

pub fn unknown_distance(
    function: &Function,
    source: &Access,
    sink: &Access,
    reason: Uncheckable,
    share_object: bool,
) -> Blocker {
    let why = match reason {
        Uncheckable::NoTripCount | Uncheckable::Unbounded => {
            "an address depends on what the loop computes, so no test before the loop can rule that out"
        }
        Uncheckable::AddressSpaces => {
            "pointers into different address spaces cannot be compared before the loop"
        }
        Uncheckable::NoAddress => {
            "pointers into their address space cannot be compared as numbers before the loop"
        }
        Uncheckable::AlwaysOverlap => {
            "they cover the same part of one array, at a distance that is not a known constant"
        }
    };
    let [earlier, later] = [source, sink].map(|access| subject(function, access));
    Blocker::new(format!(
        "The {earlier} and the {later} may touch the same memory in different iterations: {why}."
    ))
    .at(source.inst)
    .at(sink.inst)
    .remedy(if share_object { PARALLEL } else { RESTRICT })
}

pub fn hopeless_check(check: OverlapCheck) -> Blocker {
    let message = format!(
        "The vector loop would be right only if {}, and no input was found that makes it so and fills a vector.",
        check.description
    );
    Blocker {
        insts: check.accesses.concat(),
        ..Blocker::new(message).remedy(SEPARATE)
    }
}

pub fn outer_iterations(
    function: &Function,
    a: &Access,
    b: &Access,
    share_object: bool,
) -> Blocker {
    let [first, second] = [a, b].map(|access| subject(function, access));
    let who = if a.inst == b.inst {
        first
    } else {
        format!("{first} and the {second}")
    };
    let mut blocker = Blocker::new(format!(
        "The {who} may touch the same memory in different iterations of the outer loop."
    ));
    blocker.insts = vec![a.inst, b.inst];
    blocker.insts.dedup();
    blocker.remedy(if share_object { PARALLEL } else { RESTRICT })
}

pub fn outer_dependence(
    function: &Function,
    source: &Access,
    sink: &Access,
    distance: u64,
) -> Blocker {
    let [first, second] = [source, sink].map(|access| subject(function, access));
    let when = if distance == 1 {
        "one iteration".to_owned()
    } else {
        format!("{distance} iterations")
    };
    Blocker::new(format!(
        "The {second} has the address that the {first} had {when} of the outer loop earlier."
    ))
    .remedy("Pick the inner loop instead.")
    .at(sink.inst)
    .at(source.inst)
}

/// For a loop that is past one of the analysis' limits.
pub fn too_many(what: &str, accesses: &[Access]) -> Blocker {
    let mut blocker = Blocker::new(format!("The loop has more than {what}."));
    blocker.insts.extend(
        accesses
            .iter()
            .find(|access| access.is_store)
            .map(|store| store.inst),
    );
    blocker.remedy("Split the loop, or declare its pointers `restrict`.")
}
