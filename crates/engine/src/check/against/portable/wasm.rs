//! WebAssembly's SIMD.

use super::builder::Builder;
use crate::ir::BinaryOp::{And, Or, Xor};
use crate::ir::{CastOp, FloatPredicate, IntPredicate, Type, Value};

pub fn expand(b: &mut Builder, words: &[&str], arguments: &[Value]) -> Option<Value> {
    Some(match (words, arguments) {
        (["bitselect"], [on, off, mask]) => {
            let inverted = b.with(Xor, mask, -1);
            let on = b.binary(And, mask, on);
            let off = b.binary(And, &inverted, off);
            b.binary(Or, &on, &off)
        }
        (["bitmask"], [a]) => b.sign_bits(a),
        ([name @ ("anytrue" | "alltrue")], [a]) => {
            let is_set = b.compare(IntPredicate::Ne, a, 0);
            let name = if *name == "anytrue" {
                "vector.reduce.or"
            } else {
                "vector.reduce.and"
            };
            let holds = b.call(name, &Type::BOOL, [&is_set]);
            b.resize(CastOp::ZExt, &holds, 32)
        }
        (["pmin"], [first, second]) => {
            let takes_second = b.compare_floats(FloatPredicate::Olt, second, first);
            b.select(&takes_second, second, first)
        }
        (["pmax"], [first, second]) => {
            let takes_second = b.compare_floats(FloatPredicate::Olt, first, second);
            b.select(&takes_second, second, first)
        }
        (["avgr", "unsigned"], [first, second]) => b.average(first, second),
        (["dot"], [first, second]) => b.dot(first, second),
        (["narrow", sign], [first, second]) => {
            let count = b.lanes(first);
            let [first, second] = [first, second].map(|it| b.saturate(it, *sign == "signed"));
            b.shuffle(&first, &second, 0..2 * count)
        }
        (["swizzle"], [table, indices]) => b.look_up(table, indices),
        (["shuffle"], [first, second, lanes @ ..]) => {
            let lanes = lanes.iter().map(|lane| Some(lane.as_unsigned()? as u32));
            b.shuffle(first, second, lanes.collect::<Option<Vec<_>>>()?)
        }
        _ => return None,
    })
}
