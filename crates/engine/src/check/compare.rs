//! Finds the first difference between a run of the scalar loop and a run of what is to replace it.
//!
//! The replacement must refine the scalar code: where that gives poison, anything will do. It must not write a byte
//! that the scalar code leaves alone, even with the value that is there, because another thread may own it.

use std::cell::LazyCell;
use std::ptr;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use crate::interp::{
    Execution, ExternalCall, Halt, Site, Stop, Subject, Val, Write, epsilon, show, to_f64,
};
use crate::ir::{Module, Type};

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    /// Whether `site` is one of the scalar run.
    pub is_in_scalar: bool,
    pub site: Site,
    /// What the site's instruction does, without a subject.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    Difference,
    /// The inputs show nothing, because the scalar loop has no one result on them.
    NoReference,
    OutOfFuel,
    Unsupported,
}

/// Why a scalar run is nothing to compare with, if it is not.
pub fn unfit(scalar: &Execution) -> Option<Finding> {
    let open = |message: &str| Finding {
        kind: FindingKind::NoReference,
        is_in_scalar: true,
        site: Site::default(),
        message: message.into(),
    };
    match &scalar.result {
        Err(stop) => Some(stopped(stop, FindingKind::NoReference, true)),
        Ok(_) if scalar.trace.breaks_promise => Some(open(
            "promises that these arrays do not overlap, but they do",
        )),
        Ok(_) if scalar.trace.has_frozen_poison => {
            Some(open("freezes poison, so it has more than one right result"))
        }
        Ok(_) if scalar.trace.latitude.has_overflowed => {
            Some(open("overflows in a way that depends on the order"))
        }
        Ok(_) => None,
    }
}

pub fn compare(subject: Subject, scalar: &Execution, other: &Execution) -> Option<Finding> {
    if let Some(finding) = unfit(scalar) {
        return Some(finding);
    }
    let comparison = Comparison {
        module: subject.module,
        scalar,
        other,
        zeros_agree: zeros_agree(subject, scalar),
        last_writes: last_writes(scalar),
    };
    // A stray store comes first: it may be what led to a fault.
    let finding = comparison.stray_store().or_else(|| match &other.result {
        Err(stop) => Some(stopped(stop, FindingKind::Difference, false)),
        Ok(_) => comparison
            .memory()
            .or_else(|| comparison.calls())
            .or_else(|| comparison.result(&subject.function.result)),
    })?;
    if finding.kind == FindingKind::Difference && other.trace.latitude.has_overflowed {
        let message = "overflows in a way that depends on the order".into();
        return Some(Finding {
            kind: FindingKind::NoReference,
            site: Site::default(),
            message,
            ..finding
        });
    }
    Some(finding)
}

fn stopped(stop: &Stop, if_undefined: FindingKind, is_in_scalar: bool) -> Finding {
    let kind = match stop.halt {
        Halt::Undefined => if_undefined,
        Halt::OutOfFuel => FindingKind::OutOfFuel,
        Halt::Unsupported => FindingKind::Unsupported,
    };
    Finding {
        kind,
        is_in_scalar,
        site: stop.site,
        message: stop.message.clone(),
    }
}

/// The calls of a run: first those whose order matters, then the others by their arguments.
fn in_fixed_order(run: &Execution) -> impl Iterator<Item = &ExternalCall> {
    run.trace.calls.iter().sorted_by_cached_key(|call| {
        call.is_unordered.then(|| {
            (
                &call.callee,
                call.arguments
                    .iter()
                    .map(|(_, value)| value.bits())
                    .collect_vec(),
            )
        })
    })
}

fn zeros_agree(
    Subject {
        module, function, ..
    }: Subject,
    scalar: &Execution,
) -> bool {
    let by_attribute =
        module.attribute(&function.attributes, "no-signed-zeros-fp-math") == Some("true");
    by_attribute || scalar.trace.latitude.ignores_zero_signs
}

struct Comparison<'a> {
    module: &'a Module,
    scalar: &'a Execution,
    other: &'a Execution,
    zeros_agree: bool,
    last_writes: FxHashMap<u64, &'a Write>,
}

/// For each byte that a run writes, the write that it is left from.
fn last_writes(run: &Execution) -> FxHashMap<u64, &Write> {
    let own_bytes = |write| bytes_of(write).map(move |byte| (byte, write));
    run.trace.writes.iter().flat_map(own_bytes).collect()
}

fn difference(site: Site, is_in_scalar: bool, message: String) -> Finding {
    Finding {
        kind: FindingKind::Difference,
        is_in_scalar,
        site,
        message,
    }
}

fn bytes_of(write: &Write) -> std::ops::Range<u64> {
    write.address..write.address + write.size
}

impl Comparison<'_> {
    fn stray_store(&self) -> Option<Finding> {
        let stray = self
            .other
            .trace
            .writes
            .iter()
            .find(|write| !bytes_of(write).all(|byte| self.last_writes.contains_key(&byte)))?;
        let message = format!(
            "writes {}, which the scalar loop leaves alone",
            self.cell(stray)
        );
        Some(difference(stray.site, false, message))
    }

    fn memory(&self) -> Option<Finding> {
        let write = self.first_wrong_write()?;
        let left = self.left_in(write.address, write.size);
        let [expected, found] = left.map(|value| show(&write.ty, &value, &self.scalar.memory));
        let cell = self.cell(write);
        let overlaps = |other: &&Write| {
            other.address < bytes_of(write).end && write.address < bytes_of(other).end
        };
        Some(match self.other.trace.writes.iter().rfind(overlaps) {
            Some(last) => difference(
                last.site,
                false,
                format!("leaves {found} in {cell}, where the scalar loop leaves {expected}"),
            ),
            None => difference(
                write.site,
                true,
                format!("writes {expected} to {cell}, which the vector code never writes"),
            ),
        })
    }

    /// The first of the scalar run's writes whose cell the other run leaves with a wrong value.
    fn first_wrong_write(&self) -> Option<&Write> {
        let writes = &self.scalar.trace.writes;
        let is_right = |write: &Write| {
            let [expected, found] = self.left_in(write.address, write.size);
            // What is left of a float that has been overwritten in part is no number to round.
            let is_whole = || bytes_of(write).all(|byte| ptr::eq(self.last_writes[&byte], write));
            expected == found
                || (self.allows(&write.ty, &expected, &found)
                    && (expected == Val::Poison || is_whole()))
        };
        let others_last = LazyCell::new(|| last_writes(self.other));
        // A float may be rounded another way, also where it overwrites something or is itself overwritten in part.
        let is_right_in_the_end = |byte| {
            let [expected, found] = self.left_in(byte, 1);
            let last = self.last_writes[&byte];
            let writes_alike = |other: &&Write| {
                bytes_of(other) == bytes_of(last)
                    && self.allows(&last.ty, &last.value, &other.value)
            };
            expected == found
                || (last.ty.is_float()
                    && (is_right(last) || others_last.get(&byte).is_some_and(writes_alike)))
        };
        (writes.iter()).find(|write| !is_right(write) && !bytes_of(write).all(is_right_in_the_end))
    }

    /// By the scalar run, and by the other.
    fn left_in(&self, address: u64, size: u64) -> [Val; 2] {
        [self.scalar, self.other].map(|run| run.memory.read(address, size))
    }

    fn calls(&self) -> Option<Finding> {
        in_fixed_order(self.scalar)
            .zip_longest(in_fixed_order(self.other))
            .find_map(|calls| match calls {
                EitherOrBoth::Both(expected, found) if expected.callee == found.callee => {
                    let mut arguments = expected.arguments.iter().zip(&found.arguments);
                    let ((ty, expected), (_, value)) =
                        arguments.find(|((ty, a), (_, b))| !self.allows(ty, a, b))?;
                    let [expected, value] =
                        [expected, value].map(|value| show(ty, value, &self.scalar.memory));
                    Some(difference(
                        found.site,
                        false,
                        format!("passes {value}, where the scalar code passes {expected}"),
                    ))
                }
                EitherOrBoth::Left(call) => Some(difference(
                    call.site,
                    true,
                    "makes a call that the vector code lacks".into(),
                )),
                EitherOrBoth::Both(_, call) | EitherOrBoth::Right(call) => Some(difference(
                    call.site,
                    false,
                    "makes a call that the scalar code does not make".into(),
                )),
            })
    }

    fn result(&self, ty: &Type) -> Option<Finding> {
        let message = match (&self.scalar.result, &self.other.result) {
            (Ok(Some(expected)), Ok(Some(found))) if !self.allows(ty, expected, found) => {
                let [expected, found] =
                    [expected, found].map(|value| show(ty, value, &self.scalar.memory));
                format!("returns {found}, where the scalar code returns {expected}")
            }
            (Ok(expected), Ok(found))
                if expected.is_some() != found.is_some()
                    || self.scalar.is_cut_short != self.other.is_cut_short =>
            {
                "takes another way after the loop than the scalar code does".into()
            }
            _ => return None,
        };
        Some(difference(Site::default(), false, message))
    }

    fn allows(&self, ty: &Type, expected: &Val, found: &Val) -> bool {
        match (self.module.resolve(ty), expected, found) {
            _ if expected == found || *expected == Val::Poison => true,
            (&Type::Float(kind), &Val::Bits(expected), &Val::Bits(found)) => {
                let expected = to_f64(kind, expected);
                let found = to_f64(kind, found);
                let latitude = self.scalar.trace.latitude;
                // Each operation that was moved may have been rounded the other way.
                let slack = latitude.reorderable as f64
                    * epsilon(kind)
                    * latitude.magnitude.max(expected.abs());
                (expected.is_nan() && found.is_nan())
                    || (self.zeros_agree && expected == 0.0 && found == 0.0)
                    || (latitude.reorderable > 0
                        && expected.is_finite()
                        && (expected - found).abs() <= slack)
            }
            (ty, Val::List(items), _) | (ty, _, Val::List(items)) => {
                (0..items.len()).all(|index| {
                    let item = ty.member(index as u64).unwrap_or(ty.scalar());
                    self.allows(item, &expected.at(index), &found.at(index))
                })
            }
            _ => false,
        }
    }

    fn cell(&self, write: &Write) -> String {
        self.other
            .memory
            .name(write.address)
            .unwrap_or_else(|| "the stack".into())
    }
}
