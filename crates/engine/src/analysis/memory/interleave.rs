//! Finds accesses that together walk the fields of an array of records: `a[2*i]` and `a[2*i + 1]`.

use super::access::Access;
use super::alias::{Aliases, Origin};
use super::dependence::first_meeting;
use crate::analysis::body::Body;
use crate::analysis::{InterleaveGroup, Pattern};

/// How many fields a record may have.
const MAX_FACTOR: i64 = 8;
/// How many accesses apart the members of a group may stand.
const MAX_REACH: usize = 64;

struct Finder<'f, 'a> {
    body: &'f Body<'a>,
    accesses: &'f [Access<'a>],
    aliases: &'f mut Aliases<'a>,
    /// The place at which each access runs, once the groups found so far are formed.
    places: Vec<usize>,
    is_grouped: Vec<bool>,
}

/// The loop must be legal without the groups.
pub fn find_groups<'a>(
    body: &Body<'a>,
    aliases: &mut Aliases<'a>,
    accesses: &[Access<'a>],
) -> Vec<InterleaveGroup> {
    let places = (0..accesses.len()).collect();
    let mut finder = Finder {
        body,
        accesses,
        aliases,
        places,
        is_grouped: vec![false; accesses.len()],
    };
    (0..accesses.len())
        .filter_map(|first| finder.group_from(first))
        .collect()
}

impl Finder<'_, '_> {
    fn group_from(&mut self, first: usize) -> Option<InterleaveGroup> {
        let body = self.body;
        let accesses = self.accesses;
        let leader = &accesses[first];
        let Pattern::Strided(factor @ 2..=MAX_FACTOR) = leader.pattern else {
            return None;
        };
        if self.is_grouped[first] {
            return None;
        }
        // Each member with its field, counted from the leader's.
        let mut members = vec![(first, 0)];
        for (next, access) in accesses.iter().enumerate().skip(first + 1).take(MAX_REACH) {
            if body.cfg.block_of(access.inst) != body.cfg.block_of(leader.inst) {
                break;
            }
            let is_alike = access.is_store == leader.is_store
                && access.ty == leader.ty
                && !self.is_grouped[next];
            let gap = is_alike
                .then(|| access.address.sub(&leader.address).as_signed())
                .flatten();
            let Some(field) = gap
                .filter(|gap| gap % leader.size == 0)
                .map(|gap| gap / leader.size)
            else {
                continue;
            };
            let fits = members.iter().all(|&(_, other)| {
                (1..factor.into()).contains(&field.saturating_sub(other).saturating_abs())
            });
            if fits && self.join(&members, next) {
                members.push((next, field));
            }
        }
        if leader.is_store && members.len() == 1 {
            return None;
        }
        let lowest = members.iter().map(|&(_, field)| field).min()?;
        let mut fields = vec![None; factor as usize];
        for (member, field) in members {
            fields[(field - lowest) as usize] = Some(accesses[member].inst);
            self.is_grouped[member] = true;
        }
        Some(InterleaveGroup { members: fields })
    }

    /// Moves the load `next` up to the group, or the group's stores down to `next`, if they pass nothing they meet.
    fn join(&mut self, members: &[(usize, i128)], next: usize) -> bool {
        let from = self.places[members[0].0];
        let (movers, to) = if self.accesses[next].is_store {
            (members.iter().map(|member| member.0).collect(), next)
        } else {
            (vec![next], from)
        };
        for other in from.saturating_sub(MAX_REACH)..self.accesses.len().min(next + MAX_REACH + 1) {
            let is_passed = (from + 1..next).contains(&self.places[other]);
            if is_passed && movers.iter().any(|&mover| self.may_meet(mover, other)) {
                return false;
            }
        }
        movers.into_iter().for_each(|mover| self.places[mover] = to);
        true
    }

    /// Whether the order of two accesses may matter, in the same iteration or across iterations.
    fn may_meet(&mut self, a: usize, b: usize) -> bool {
        let a = &self.accesses[a];
        let b = &self.accesses[b];
        if !a.is_store && !b.is_store {
            return false;
        }
        let is_same_space =
            self.body.function.type_of(a.pointer) == self.body.function.type_of(b.pointer);
        if let Some((gap, step)) = b
            .address
            .sub(&a.address)
            .as_signed()
            .zip(a.step)
            .filter(|_| is_same_space)
        {
            let bits = a.address.bits();
            return (-b.size < gap && gap < a.size)
                || first_meeting(bits, gap, step, a.size, b.size).is_some()
                || first_meeting(bits, gap.wrapping_neg(), step, b.size, a.size).is_some();
        }
        // Others are kept apart by a test of their ranges, unless they may be forks of one array, or the loop is
        // only known to be parallel.
        let [x, y]: [Origin; 2] = [a, b].map(|access| self.aliases.origin(access, access.pointer));
        let is_tested =
            a.step.is_some() && b.step.is_some() && !(x.tags.is_parallel && y.tags.is_parallel);
        !is_tested && self.aliases.may_alias(&x, &y)
    }
}
