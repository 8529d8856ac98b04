//! Tests before the loop, for accesses whose distance is not known until then.

use itertools::Itertools;

use super::access::Access;
use super::family::{Family, Stream};

use crate::analysis::scev::{Extremum, Poly, Scev, Sign, either, is_constant};
use crate::analysis::trip_count::Count;
use crate::analysis::{Expr, OverlapCheck, OverlapTest, Uncheckable};
use crate::ir::{InstId, IntPredicate, Value};
use crate::order::Ordered;

/// With more pairs than this, one test of two ranges is cheaper than a test of each distance.
const MAX_DISTANCE_TESTS: usize = 2;
/// An irregular index that may range over more bytes than this would fail nearly every test.
const MAX_IRREGULAR_SPAN: i128 = 1 << 24;

/// The bytes `start..start + length`, which may wrap around the address space.
struct Extent {
    start: Poly,
    length: Poly,
    /// The length does not fit its type.
    overflows: Expr,
}

/// No check at all, if the two can be proved to be apart.
pub fn checks<'a>(
    scev: &mut Scev,
    accesses: &[Access<'a>],
    [a, b]: [&Family<'a>; 2],
    rivals: &[(&Stream, &Stream)],
    count: Option<&Count>,
) -> Result<Vec<OverlapCheck>, Uncheckable> {
    if a.pointer_type != b.pointer_type {
        return Err(Uncheckable::AddressSpaces);
    }
    let (ours, theirs): (Vec<_>, Vec<_>) = rivals.iter().copied().unzip();
    let insts = |streams: &[&Stream]| -> Vec<InstId> {
        // An access that chooses its address is only known to be apart when it chooses this one.
        let streams = streams
            .iter()
            .filter(|stream| !stream.is_forked)
            .unique_by(|stream| std::ptr::from_ref(**stream));
        streams
            .flat_map(|stream| &stream.members)
            .ordered()
            .map(|&place| accesses[place].inst)
            .collect()
    };
    let function = scev.body.function;
    let address = |stream: &Stream| accesses[stream.first()].pointer;
    let array = |family: &Family<'a>, stream| match family.origin.objects[..] {
        [object] => object,
        _ => address(stream),
    };
    let mut named = [array(a, ours[0]), array(b, theirs[0])];
    if named[0] == named[1] {
        named = [address(ours[0]), address(theirs[0])];
    }
    let names = named.map(|value| function.operand(value).to_string());

    let by_distance = distance_tests(scev, [a, b], rivals);
    let is_same_object = a.origin.objects == b.origin.objects;
    if by_distance.is_none() || is_same_object {
        let fails_if = ranges_overlap(scev, [(a, &ours), (b, &theirs)], count);
        match fails_if {
            Ok(fails_if) if is_constant(&fails_if, false) => return Ok(Vec::new()),
            _ if by_distance.is_some() => {}
            Ok(fails_if) if is_constant(&fails_if, true) => return Err(Uncheckable::AlwaysOverlap),
            _ => {
                let description = format!("{} and {} do not overlap", names[0], names[1]);
                let test = OverlapTest::Ranges {
                    fails_if: fails_if?,
                };
                return Ok(vec![OverlapCheck {
                    description,
                    test,
                    accesses: [insts(&ours), insts(&theirs)],
                }]);
            }
        }
    }
    let checks = by_distance
        .into_iter()
        .flatten()
        .zip(rivals)
        .map(|(test, &(x, y))| {
            let [leader, follower] =
                if x.last() < y.first() { [1, 0] } else { [0, 1] }.map(|side| &names[side]);
            let description =
                format!("{leader} is behind {follower}, or a whole vector iteration ahead of it");
            OverlapCheck {
                description,
                test,
                accesses: [insts(&[x]), insts(&[y])],
            }
        });
    Ok(checks.collect())
}

/// Where both walk element by element, only one thing can go wrong: that the later access of the two is so little
/// ahead that the earlier one reaches its bytes within the same vector.
fn distance_tests(
    scev: &mut Scev,
    [a, b]: [&Family; 2],
    rivals: &[(&Stream, &Stream)],
) -> Option<Vec<OverlapTest>> {
    let step = a
        .step
        .filter(|&step| b.step == Some(step) && step != 0 && rivals.len() <= MAX_DISTANCE_TESTS)?;
    let gap = Some(b.base.sub(&a.base)).filter(|gap| scev.is_computable(gap))?;
    let tests = rivals.iter().map(|(x, y)| {
        let order = if x.last() < y.first() {
            1
        } else if y.last() < x.first() {
            -1
        } else {
            return None;
        };
        let lead = gap
            .plus(y.offset.wrapping_sub(x.offset))
            .times(order * step.signum());
        let bytes_per_lane = u64::try_from(x.size)
            .ok()
            .filter(|_| x.size == step.abs() && y.size == x.size)?;
        Some(OverlapTest::Distance {
            bytes: scev.expand(&lead),
            bytes_per_lane,
        })
    });
    tests.collect()
}

/// Two ranges overlap if either starts within the other.
pub fn ranges_overlap(
    scev: &mut Scev,
    sides: [(&Family, &[&Stream]); 2],
    count: Option<&Count>,
) -> Result<Expr, Uncheckable> {
    let [a, b] = sides.map(|(family, streams)| extent(scev, family, streams, count));
    let a = a?;
    let b = b?;
    let gap = b.start.sub(&a.start);
    if ![&gap, &a.length, &b.length]
        .iter()
        .all(|part| scev.is_computable(part))
    {
        return Err(Uncheckable::NoAddress);
    }
    let b_starts_in_a = scev.compare(IntPredicate::Ult, &gap, &a.length);
    let a_starts_in_b = scev.compare(IntPredicate::Ult, &gap.times(-1), &b.length);
    // Two ranges that start together overlap, as neither is empty.
    let start_together = Expr::Value(Value::bool(gap.as_signed() == Some(0)));
    let too_long = if a.overflows == b.overflows {
        a.overflows
    } else {
        either(a.overflows, b.overflows)
    };
    Ok([b_starts_in_a, a_starts_in_b, too_long]
        .into_iter()
        .fold(start_together, either))
}

fn extent(
    scev: &mut Scev,
    family: &Family,
    streams: &[&Stream],
    count: Option<&Count>,
) -> Result<Extent, Uncheckable> {
    let bits = family.base.bits();
    let header = scev.body.shape.header;
    let iteration = scev.iteration(header);
    let regular = family.base.filter(|product| {
        product
            .atoms()
            .all(|atom| atom == iteration || scev.atom_varies(atom).is_empty())
    });
    let wobble = scev.bounds(&family.base.sub(&regular));
    let is_bounded = bits <= 64
        && wobble.high.saturating_sub(wobble.low) <= MAX_IRREGULAR_SPAN
        && wobble.is_finite();
    let affine = scev
        .affine(&regular, header)
        .filter(|_| is_bounded)
        .ok_or(Uncheckable::Unbounded)?;

    let first = streams
        .iter()
        .map(|stream| stream.offset)
        .min()
        .unwrap_or(0);
    let end = streams
        .iter()
        .map(|stream| stream.offset + stream.size)
        .max()
        .unwrap_or(0);
    let width = end - first + (wobble.high - wobble.low);
    if width >= Sign::Signed.greatest(bits) {
        return Err(Uncheckable::Unbounded);
    }
    let start = affine.start.plus(first).plus(wobble.low);
    let no = Expr::Value(Value::bool(false));
    if affine.step.as_signed() == Some(0) {
        return Ok(Extent {
            start,
            length: Poly::constant(bits, width),
            overflows: no,
        });
    }

    let count = count.ok_or(Uncheckable::NoTripCount)?;
    let falling = scev.extremum(Extremum::SMin, &affine.step, &Poly::constant(bits, 0));
    let pace = affine.step.add_scaled(&falling, -2);
    let steps = scev.resize(&count.backedge_taken, Sign::Unsigned, bits);
    // What is accessed in every iteration lies in one object, which takes less than half of the address space.
    let is_sure_to_fit =
        family.always_runs && regular == family.base && count.countable == scev.body.shape.exits;
    let room = Poly::constant(bits, -1 - width);
    let overflows = if is_sure_to_fit {
        no
    } else {
        scev.runs_out_of(&room, &pace, &count.backedge_taken)
    };
    Ok(Extent {
        start: start.add(&scev.mul(&falling, &steps)),
        length: scev.mul(&pace, &steps).plus(width),
        overflows,
    })
}
