//! Judges each pair of families of accesses.

use itertools::{Itertools, iproduct};

use super::access::Access;
use super::alias::Aliases;
use super::family::{Family, Stream, Walk};
use super::{Request, counted, overlap, recurrence};
use crate::analysis::scev::{Claim, Poly, Premise, Scev};
use crate::analysis::{Blocker, Dependence, MemoryFacts, Pairs, Pattern, Uncheckable};
use crate::ir::sign_extend;
use crate::order::Order;

/// How many pairs of a store's address and another address a loop may have.
const MAX_PAIRS: usize = 1 << 24;
/// How many tests may stand before a loop.
const MAX_CHECKS: usize = 256;
/// How many blockers are reported, and how many dependences that are none.
pub const MAX_REPORTED: usize = 32;
const MAX_LANES: i128 = crate::limits::RUNTIME_LANES as i128;

struct Judge<'j, 'a> {
    scev: &'j mut Scev<'a>,
    accesses: &'j [Access<'a>],
    request: &'j Request<'j>,
    premises: &'j mut Vec<Premise>,
    facts: MemoryFacts,
    /// The source and the sink of each backward dependence between one iteration and the next.
    adjacent: Vec<[usize; 2]>,
}

pub fn judge<'a>(
    scev: &mut Scev<'a>,
    aliases: &mut Aliases<'a>,
    accesses: &[Access<'a>],
    families: &[Family<'a>],
    request: &Request,
    premises: &mut Vec<Premise>,
) -> MemoryFacts {
    let streams = || families.iter().flat_map(|family| &family.streams);
    if streams()
        .filter(|stream| stream.is_store)
        .count()
        .saturating_mul(streams().count())
        > MAX_PAIRS
    {
        let blocker = too_many(Pairs::Addresses, MAX_PAIRS, accesses);
        return MemoryFacts {
            blockers: vec![blocker],
            ..MemoryFacts::default()
        };
    }
    let mut judge = Judge {
        scev,
        accesses,
        request,
        premises,
        facts: MemoryFacts::default(),
        adjacent: Vec::new(),
    };
    let stores = families.iter().map(Family::stores).collect_vec();
    for (a, b) in iproduct!(stores.iter().positions(|&stores| stores), 0..families.len()) {
        if stores[b] && b < a {
            continue;
        }
        let (a, b) = (&families[a.min(b)], &families[a.max(b)]);
        let has_same_base = a.base == b.base && a.pointer_type == b.pointer_type;
        let walks = [a.walk, b.walk];
        let is_parallel = a.origin.tags.is_parallel && b.origin.tags.is_parallel;
        match a.step {
            _ if walks != [Walk::Usual; 2] && has_same_base => judge.by_ranges(a, b, true),
            // A distance that can be seen counts for more than metadata that denies it.
            Some(step) if has_same_base => judge.by_distance(a, b, step),
            _ if !aliases.may_alias(&a.origin, &b.origin) => {}
            // The metadata says nothing of two accesses in one iteration, which an early load may turn around.
            _ if is_parallel && !walks.contains(&Walk::Early) => judge.on_trust(a, b),
            _ if walks != [Walk::Usual; 2] => judge.by_ranges(a, b, false),
            _ => judge.by_check(a, b),
        }
        if judge.facts.checks.len() > MAX_CHECKS {
            let blocker = too_many(Pairs::OverlapTests, MAX_CHECKS, accesses);
            judge.facts.blockers.push(blocker);
            break;
        }
        if judge.facts.blockers.len() + judge.adjacent.len() >= MAX_REPORTED {
            break;
        }
    }
    // How their two ends are linked depends on the other dependences, so they come last.
    let Judge {
        scev,
        mut facts,
        adjacent,
        ..
    } = judge;
    let blockers = adjacent.into_iter().map(|places| {
        let [source, sink] = places.map(|place| &accesses[place]);
        let link = recurrence::link(scev.body, accesses, &facts.dependences, source, sink);
        Blocker::NextIteration {
            source: source.inst,
            sink: sink.inst,
            link,
        }
    });
    // What is sure or likely to be a dependence comes before what merely may be one.
    facts
        .blockers
        .order_by_key(|it| !matches!(it, Blocker::Histogram { .. }));
    facts.blockers.splice(..0, blockers.collect_vec());
    facts.blockers.truncate(MAX_REPORTED);
    facts
}

pub fn too_many(what: Pairs, limit: usize, accesses: &[Access]) -> Blocker {
    let store = accesses.iter().find(|access| access.is_store);
    Blocker::TooManyPairs {
        what,
        limit,
        store: store.map(|store| store.inst),
    }
}

/// The blocker for two accesses that may meet, where no test before the loop can tell.
fn unknown_distance(
    source: &Access,
    sink: &Access,
    why: Uncheckable,
    is_one_array: bool,
) -> Blocker {
    let is_update = source.is_store && !sink.is_store && source.address == sink.address;
    if is_update && source.pattern == Pattern::Irregular {
        return Blocker::Histogram {
            load: sink.inst,
            store: source.inst,
        };
    }
    Blocker::UnknownDistance {
        source: source.inst,
        sink: sink.inst,
        why,
        is_one_array,
    }
}

impl<'a> Judge<'_, 'a> {
    /// The pairs of streams whose order can matter.
    fn rivals<'f>(
        &self,
        a: &'f Family,
        b: &'f Family,
    ) -> impl Iterator<Item = (&'f Stream, &'f Stream)> + use<'f> {
        let body = self.scev.body;
        let accesses = self.accesses;
        // Whatever the earlier stores to an address do, one that always runs has the last word.
        let has_last_word: Vec<bool> = (a.streams.iter())
            .map(|x| {
                !x.is_forked && body.is_unconditional(body.cfg.block_of(accesses[x.last()].inst))
            })
            .collect();
        let is_one_family = std::ptr::eq(a, b);
        iproduct!(a.streams.iter().enumerate(), b.streams.iter().enumerate()).filter_map(
            move |((i, x), (j, y))| {
                let is_repeat = is_one_family && (j < i || (j == i && has_last_word[i]));
                let is_one_access = x.first() == y.last() && y.first() == x.last();
                let matters = (x.is_store || y.is_store) && !(x.is_sunk && y.is_sunk);
                (matters && !is_repeat && !is_one_access).then_some((x, y))
            },
        )
    }

    fn by_distance(&mut self, a: &Family, b: &Family, step: i128) {
        if stay_in_own_record(a, b, step) {
            return;
        }
        let most = self.request.count.map_or(u128::MAX, |count| count.most);
        for (x, y) in self.rivals(a, b) {
            // A store that leaves the loop passes the other accesses of its own iteration too.
            let most = most.max((x.is_sunk || y.is_sunk).into());
            for (source, sink) in
                [(x, y), (y, x)]
                    .into_iter()
                    .take(if std::ptr::eq(x, y) { 1 } else { 2 })
            {
                let gap = sink.offset.wrapping_sub(source.offset);
                let distance = first_meeting(a.base.bits(), gap, step, source.size, sink.size);
                if let Some(distance) = distance.filter(|&distance| u128::from(distance) <= most) {
                    self.record(source, sink, distance);
                }
            }
        }
    }

    fn record(&mut self, source: &Stream, sink: &Stream, distance: u64) {
        let is_backward = sink.first() < source.last();
        let places = if is_backward {
            [source.last(), sink.first()]
        } else {
            [source.first(), sink.last()]
        };
        let [source, sink] = places.map(|place| &self.accesses[place]);
        let facts = &mut self.facts;
        let lanes = u32::try_from(distance).unwrap_or(u32::MAX);
        let mut is_telling = facts.dependences.len() < MAX_REPORTED;
        if is_backward && facts.max_safe_lanes.is_none_or(|most| lanes < most) {
            facts.max_safe_lanes = Some(lanes);
            is_telling = true;
        }
        if is_backward && distance == 1 && self.adjacent.len() < MAX_REPORTED {
            self.adjacent.push(places);
            is_telling = true;
        }
        if is_telling {
            facts.dependences.push(Dependence {
                source: source.inst,
                sink: sink.inst,
                distance: Some(distance),
                is_backward,
            });
        }
    }

    /// Those of the rivals that are not different fields of records.
    fn rivals_in_one_field<'f>(
        &self,
        a: &'f Family,
        b: &'f Family,
    ) -> Vec<(&'f Stream, &'f Stream)> {
        let period = self.common_period(a, b);
        let in_other_fields = |x: &Stream, y: &Stream| {
            let gap = y.offset.wrapping_sub(x.offset).rem_euclid(period);
            gap >= x.size && period - gap >= y.size
        };
        self.rivals(a, b)
            .filter(|(x, y)| !in_other_fields(x, y))
            .collect()
    }

    /// The metadata says that the two are apart. Unless that can be proved, the user is told that we rely on it.
    fn on_trust(&mut self, a: &Family<'a>, b: &Family<'a>) {
        let rivals = self.rivals_in_one_field(a, b);
        if rivals.is_empty() {
            return;
        }
        let checks = overlap::checks(
            self.scev,
            self.accesses,
            [a, b],
            &rivals,
            self.request.count,
        );
        if !checks.is_ok_and(|checks| checks.is_empty()) {
            let streams = rivals.iter().flat_map(|&(x, y)| [x, y]);
            let places = streams
                .unique_by(|stream| std::ptr::from_ref(*stream))
                .flat_map(|stream| &stream.members);
            self.facts
                .taken_on_trust
                .extend(places.map(|&place| self.accesses[place].inst));
        }
    }

    fn by_check(&mut self, a: &Family<'a>, b: &Family<'a>) {
        let rivals = self.rivals_in_one_field(a, b);
        let may_assume = self.request.wide_strides && !rivals.is_empty();
        if !(may_assume && self.assume_wide_stride(a, b, &rivals).is_some()) {
            self.keep_apart(a, b, &rivals);
        }
    }

    /// For a family that is counted or loaded early. It has no step, so the test is one of ranges.
    fn by_ranges(&mut self, a: &Family<'a>, b: &Family<'a>, has_same_base: bool) {
        let stay_in_order =
            |x, y| has_same_base && counted::stay_in_order(self.accesses, [(a, x), (b, y)]);
        let rivals = self.rivals(a, b).filter(|&(x, y)| !stay_in_order(x, y));
        self.keep_apart(a, b, &rivals.collect_vec());
    }

    fn keep_apart(&mut self, a: &Family<'a>, b: &Family<'a>, rivals: &[(&Stream, &Stream)]) {
        let Some(&(x, y)) = rivals.first() else {
            return;
        };
        match overlap::checks(self.scev, self.accesses, [a, b], rivals, self.request.count) {
            Ok(checks) => self.facts.checks.extend(checks),
            // The missing trip count is blocker enough.
            Err(Uncheckable::NoTripCount) => {}
            Err(reason) => {
                let places = if y.first() < x.last() {
                    [x.last(), y.first()]
                } else {
                    [y.last(), x.first()]
                };
                let [source, sink] = places.map(|place| &self.accesses[place]);
                let share_object = a
                    .origin
                    .objects
                    .iter()
                    .any(|object| b.origin.objects.contains(object));
                let blocker = unknown_distance(source, sink, reason, share_object);
                self.facts.block_unknown(blocker, source, sink);
            }
        }
    }

    /// For `a[i * stride] += x`: iterations are apart if one step clears all that an iteration touches.
    fn assume_wide_stride(
        &mut self,
        a: &Family,
        b: &Family,
        rivals: &[(&Stream, &Stream)],
    ) -> Option<()> {
        let scev = &mut *self.scev;
        let bits = a.base.bits();
        let is_one_array =
            a.base == b.base && a.pointer_type == b.pointer_type && (32..=64).contains(&bits);
        let step = scev
            .affine(&a.base, scev.body.shape.header)
            .filter(|_| is_one_array)?
            .step;
        let reach = |x: &Stream, y: &Stream| y.offset + y.size - x.offset;
        let least = rivals
            .iter()
            .map(|(x, y)| reach(x, y).max(reach(y, x)))
            .max()?;
        // Any further, and one vector could come round the address space.
        let most = Some((1 << (bits - 1)) / MAX_LANES)
            .filter(|&most| least <= most && scev.is_computable(&step))?;
        let inst = self.accesses[rivals[0].0.first()].inst;
        self.premises.push(Premise {
            claim: Claim::WideStep { step, least, most },
            inst,
        });
        Some(())
    }

    /// A power of two that divides the difference of the two bases, in any two iterations.
    fn common_period(&self, a: &Family, b: &Family) -> i128 {
        if a.pointer_type != b.pointer_type {
            return 1;
        }
        let varying = |base: &Poly| {
            base.filter(|product| {
                product
                    .atoms()
                    .any(|atom| !self.scev.atom_varies(atom).is_empty())
            })
        };
        let parts = [a.base.sub(&b.base), varying(&a.base), varying(&b.base)];
        1 << parts.iter().map(Poly::fixed_low_bits).fold(64, u32::min)
    }
}

impl MemoryFacts {
    pub(super) fn block_unknown(&mut self, blocker: Blocker, source: &Access, sink: &Access) {
        self.blockers.push(blocker);
        self.dependences.push(Dependence {
            source: source.inst,
            sink: sink.inst,
            distance: None,
            is_backward: true,
        });
    }
}

/// Whether all that an iteration touches lies within one step, and no vector can come round the address space. Then no
/// pair meets in different iterations, however many fields there are.
fn stay_in_own_record(a: &Family, b: &Family, step: i128) -> bool {
    let bits = a.base.bits();
    let streams = || a.streams.iter().chain(&b.streams);
    let start = streams().map(|it| it.offset).min().unwrap_or(0);
    let end = streams()
        .map(|it| it.offset.saturating_add(it.size))
        .max()
        .unwrap_or(0);
    let step = step.saturating_abs();
    bits <= 64 && end.saturating_sub(start) <= step && step < (1 << (bits - 1)) / MAX_LANES
}

/// After how many iterations, at the earliest, the sink touches a byte that the source has touched. Both move by
/// `step`, and the sink starts `gap` bytes above the source.
pub fn first_meeting(
    bits: u32,
    gap: i128,
    step: i128,
    source_size: i128,
    sink_size: i128,
) -> Option<u64> {
    if bits > 64 {
        return Some(1);
    }
    let gap = sign_extend(gap as u128, bits);
    if step < 0 {
        return first_meeting_rising(bits, -gap, -step, sink_size, source_size);
    }
    first_meeting_rising(bits, gap, step, source_size, sink_size)
}

/// The least `k >= 1` with `-below < gap + k × step < above`.
fn first_meeting_rising(bits: u32, gap: i128, step: i128, above: i128, below: i128) -> Option<u64> {
    if step == 0 {
        return (-below < gap && gap < above).then_some(1);
    }
    let first_past = |limit: i128| ((limit - gap).div_euclid(step) + 1).max(1);
    let direct = Some(first_past(-below)).filter(|k| gap + k * step < above);
    // Huge steps may come round the address space within one vector.
    let lapped = Some(first_past((1 << bits) - below)).filter(|&k| k < MAX_LANES);
    direct.or(lapped).map(|k| k.try_into().unwrap_or(u64::MAX))
}
