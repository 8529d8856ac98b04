//! Sorts accesses by address, so that a loop with thousands of them has few pairs to judge.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::access::Access;
use super::alias::{Aliases, Origin};
use crate::analysis::scev::{Atom, AtomId, Poly, Scev, Sign};
use crate::ir::{InstId, Op, Type, Value};

/// How many addresses an access may choose from.
const MAX_FORKS: usize = 8;

/// Accesses whose addresses differ by constants.
pub struct Family<'a> {
    /// The address without its constant.
    pub base: Poly,
    pub pointer_type: &'a Type,
    pub origin: Origin<'a>,
    /// As in [`Access::step`].
    pub step: Option<i128>,
    pub streams: Vec<Stream>,
    /// Every iteration runs one of them.
    pub always_runs: bool,
    pub walk: Walk,
}

/// Unless it is usual, a family's distance from another says nothing about their order, and it has no `step`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Walk {
    Usual,
    /// Its loads may be moved above stores.
    Early,
    /// Its base is only a [bound](super::counted). Each access is a stream of its own.
    Counted,
}

/// The loads, or the stores, of one size at one address.
pub struct Stream {
    pub offset: i128,
    pub size: i128,
    pub is_store: bool,
    pub is_sunk: bool,
    /// The address is only one of those that its accesses choose from.
    pub is_forked: bool,
    /// Places in the list of accesses, rising.
    pub members: Vec<usize>,
}

impl Stream {
    pub fn first(&self) -> usize {
        self.members[0]
    }

    pub fn last(&self) -> usize {
        self.members[self.members.len() - 1]
    }
}

impl Family<'_> {
    pub fn stores(&self) -> bool {
        self.streams.iter().any(|stream| stream.is_store)
    }
}

type Table<K, V> = IndexMap<K, V, FxBuildHasher>;

pub fn group<'a>(
    scev: &mut Scev<'a>,
    aliases: &mut Aliases<'a>,
    accesses: &[Access<'a>],
    sunk: &FxHashSet<InstId>,
) -> Vec<Family<'a>> {
    let body = scev.body;
    let mut table = Table::<_, Table<_, Vec<usize>>>::default();
    for (place, access) in accesses.iter().enumerate() {
        let (walk, choices) = match &access.counted {
            Some(counted) => (
                Walk::Counted,
                Some(vec![(counted.bound.clone(), access.pointer)]),
            ),
            None if access.is_early => (Walk::Early, choices(scev, access)),
            None => (Walk::Usual, choices(scev, access)),
        };
        let choices = choices.unwrap_or_else(|| vec![(access.address.clone(), access.pointer)]);
        let is_forked = choices.len() > 1;
        for (address, pointer) in choices {
            let family = (
                address.without_offset(),
                body.function.type_of(access.pointer),
                aliases.origin(access, pointer),
                walk,
            );
            let stream = (
                address.offset(),
                access.size + access.counted.as_ref().map_or(0, |it| it.slack),
                access.is_store,
                sunk.contains(&access.inst),
                is_forked,
                (walk == Walk::Counted).then_some(place),
            );
            table
                .entry(family)
                .or_default()
                .entry(stream)
                .or_default()
                .push(place);
        }
    }
    let families = table
        .into_iter()
        .map(|((base, pointer_type, origin, walk), streams)| {
            let streams: Vec<_> = (streams.into_iter())
                .map(
                    |((offset, size, is_store, is_sunk, is_forked, _), members)| Stream {
                        offset,
                        size,
                        is_store,
                        is_sunk,
                        is_forked,
                        members,
                    },
                )
                .collect();
            let mut sure = streams
                .iter()
                .filter(|stream| !stream.is_forked)
                .flat_map(|stream| &stream.members);
            let always_runs =
                walk != Walk::Counted && sure.any(|&place| body.always_runs(accesses[place].inst));
            let step = scev
                .affine(&base, body.shape.header)
                .and_then(|affine| affine.step.as_signed())
                .filter(|_| walk == Walk::Usual);
            Family {
                base,
                pointer_type,
                origin,
                step,
                streams,
                always_runs,
                walk,
            }
        });
    families.collect()
}

/// For an address like `(c ? a : b) + i`: the recurrences that it may be, each with the pointer that it is based on.
fn choices<'a>(scev: &mut Scev<'a>, access: &Access<'a>) -> Option<Vec<(Poly, &'a Value)>> {
    let body = scev.body;
    fork(scev, &access.address)?;
    let mut found = Vec::new();
    let mut pending = vec![(access.address.clone(), access.pointer)];
    for _ in 0..2 * MAX_FORKS {
        let Some((address, pointer)) = pending.pop() else {
            return Some(found);
        };
        let Some((atom, chooser, arms)) = fork(scev, &address) else {
            scev.affine(&address, body.shape.header)?;
            found.push((address, pointer));
            continue;
        };
        let chooses_object = super::alias::strip_offsets(body, pointer).as_inst() == Some(chooser);
        for arm in arms.iter().rev() {
            let chosen = scev.of(arm)?;
            let chosen = scev.resize(&chosen, Sign::Signed, address.bits());
            let address =
                scev.substitute(&address, |_, other| (other == atom).then(|| chosen.clone()));
            pending.push((address, if chooses_object { arm } else { pointer }));
        }
    }
    None
}

/// A select or a phi of the loop that is part of `address`, and its inputs.
fn fork<'a>(scev: &Scev<'a>, address: &Poly) -> Option<(AtomId, InstId, &'a [Value])> {
    let body = scev.body;
    address
        .atoms()
        .filter(|&atom| !scev.atom_varies(atom).is_empty())
        .find_map(|atom| {
            let Atom::Value(Value::Inst(id)) = *scev.atom(atom) else {
                return None;
            };
            let inst = &body.function[id];
            match inst.op {
                Op::Select => Some((atom, id, &inst.operands[1..])),
                Op::Phi if body.cfg.block_of(id) != body.shape.header => {
                    Some((atom, id, &inst.operands[..]))
                }
                _ => None,
            }
        })
}
