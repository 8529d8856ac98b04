//! SSE, AVX and AVX-512. Clang makes plain IR of most of their intrinsics by itself.

use super::builder::Builder;
use crate::ir::BinaryOp::{AShr, Add, And, FAdd, LShr, Mul, Or, Shl, Sub, Xor};
use crate::ir::CastOp::{FpToSi, SExt, ZExt};
use crate::ir::{FloatPredicate, IntPredicate, Op, Type, Value};

/// The argument that asks for the usual rounding.
const CURRENT_ROUNDING: u128 = 4;

/// `words` are those of the name after its family: `["max", "ps", "256"]`.
pub fn expand(b: &mut Builder, words: &[&str], ty: &Type, arguments: &[Value]) -> Option<Value> {
    Some(match (words, arguments) {
        (["movmsk" | "pmovmskb", ..], [a]) => b.sign_bits(a),
        (["blendvps" | "blendvpd" | "pblendvb", ..] | ["blendv", ..], [off, on, mask]) => {
            let mask = b.signs(mask);
            b.select(&mask, on, off)
        }
        ([name @ ("min" | "max"), "ps" | "pd", ..], [first, second, ..]) => {
            let test = if *name == "min" {
                FloatPredicate::Olt
            } else {
                FloatPredicate::Ogt
            };
            let takes_first = b.compare_floats(test, first, second);
            b.select(&takes_first, first, second)
        }
        ([name, ..], [first, second]) if name[1..].starts_with("test") => {
            test(b, name, first, second)?
        }
        (["round", "ps" | "pd", ..], [a, mode]) => {
            let mode = mode.as_unsigned()?;
            let way = if mode & CURRENT_ROUNDING == 0 {
                mode & 3
            } else {
                0
            };
            b.apply(["roundeven", "floor", "ceil", "trunc"][way as usize], [a])
        }
        (["cvttps2dq"] | ["cvtt", "ps2dq", _], [a]) => to_int(b, a, ty),
        (["cvtps2dq"] | ["cvt", "ps2dq", _], [a]) => {
            let whole = b.apply("roundeven", [a]);
            to_int(b, &whole, ty)
        }
        (["cvttps2dq", "512"], [a, off, mask, _]) => {
            let converted = to_int(b, a, ty);
            let mask = b.bitcast(mask, &ty.with_scalar(&Type::BOOL));
            b.select(&mask, &converted, off)
        }
        (["hadd", ..] | ["phadd", "w" | "d", ..], [first, second]) => {
            let [even, odd] = b.pairs(first, second, 128 / b.width(first));
            b.binary(if words[0] == "hadd" { FAdd } else { Add }, &even, &odd)
        }
        _ => return memory(b, words, ty, arguments).or_else(|| integers(b, words, arguments)),
    })
}

fn memory(b: &mut Builder, words: &[&str], ty: &Type, arguments: &[Value]) -> Option<Value> {
    Some(match (words, arguments) {
        (["maskload", ..], [start, mask]) => {
            let mask = b.signs(mask);
            b.call("masked.load", ty, [start, &mask, &Value::zero(ty)])
        }
        (["maskstore", ..], [start, mask, value]) | (["maskmov", "dqu"], [value, mask, start]) => {
            let mask = b.signs(mask);
            b.call("masked.store", &Type::Void, [value, start, &mask])
        }
        ([name, ..], [off, start, indices, mask, scale]) if name.starts_with("gather") => {
            let addresses = scaled(b, start, indices, scale, b.lanes(off))?;
            let mask = b.signs(mask);
            b.call("masked.gather", ty, [&addresses, &mask, off])
        }
        ([name, ..], [start, mask, indices, value, scale]) if name.starts_with("scatter") => {
            let addresses = scaled(b, start, indices, scale, b.lanes(value))?;
            b.call("masked.scatter", &Type::Void, [value, &addresses, mask])
        }
        _ => return None,
    })
}

fn integers(b: &mut Builder, words: &[&str], arguments: &[Value]) -> Option<Value> {
    let shift = |name: &str| match name.get(..4)? {
        "psll" => Some(Shl),
        "psrl" => Some(LShr),
        "psra" => Some(AShr),
        _ => None,
    };
    Some(match (words, arguments) {
        ([name, "w" | "d" | "q", ..], [a, by]) if let Some(op) = shift(name) => {
            let by = match &name[4..] {
                "v" => by.clone(),
                "i" => b.splat(by, b.lanes(a)),
                _ => {
                    let halves =
                        b.bitcast(by, &Type::vector(crate::ir::Lanes::fixed(2), Type::I64));
                    b.shuffle(&halves, &halves, (0..b.lanes(a)).map(|_| 0))
                }
            };
            b.shift(op, a, &by)
        }
        (["pavg", ..], [first, second]) => b.average(first, second),
        (["pmadd", "wd", ..] | ["pmaddw", "d", _], [first, second]) => b.dot(first, second),
        ([name @ ("pmulh" | "pmulhu"), "w", ..], [first, second]) => {
            let extend = if *name == "pmulh" { SExt } else { ZExt };
            let [first, second] = [first, second].map(|it| b.resize(extend, it, 32));
            let product = b.binary(Mul, &first, &second);
            let high = b.with(LShr, &product, 16);
            b.resize(ZExt, &high, 16)
        }
        (["psign", ..], [a, sign]) => {
            let zero = b.like(a, 0);
            let negated = b.binary(Sub, &zero, a);
            let is_negative = b.signs(sign);
            let is_zero = b.compare(IntPredicate::Eq, sign, 0);
            let signed = b.select(&is_negative, &negated, a);
            b.select(&is_zero, &zero, &signed)
        }
        ([name, ..], [first, second]) if name.starts_with("pack") => {
            let count = b.lanes(first);
            let span = 128 / b.width(first);
            let [first, second] =
                [first, second].map(|it| b.saturate(it, name.starts_with("packss")));
            let source =
                |lane: u32| lane / (2 * span) * span + lane % span + lane / span % 2 * count;
            b.shuffle(&first, &second, (0..2 * count).map(source))
        }
        (["permd" | "permps" | "permvar", ..], [table, indices]) => {
            let indices = b.with(And, indices, i128::from(b.lanes(table)) - 1);
            b.permute(table, &indices)
        }
        (["pshuf", "b", ..], [table, indices]) => {
            // Each 16 bytes are a table of their own.
            let starts = super::picks((0..b.lanes(table)).map(|lane| lane & !15));
            let starts = b.resize(ZExt, &starts, 8);
            let within = b.with(And, indices, 0x8f);
            let indices = b.binary(Or, &within, &starts);
            b.look_up(table, &indices)
        }
        (["pternlog", ..], [first, second, third, table]) => {
            let table = table.as_unsigned()?;
            let rows = (0..8).filter(|row| table >> row & 1 == 1);
            rows.fold(b.like(first, 0), |result, row| {
                let [x, y, z] = [(first, 4), (second, 2), (third, 1)]
                    .map(|(input, bit)| b.with(Xor, input, if row & bit == 0 { -1 } else { 0 }));
                let both = b.binary(And, &x, &y);
                let all = b.binary(And, &both, &z);
                b.binary(Or, &result, &all)
            })
        }
        _ => return None,
    })
}

/// `ptestz` and its kin look at all bits, and `vtestz` and its kin at the signs.
fn test(b: &mut Builder, name: &str, first: &Value, second: &Value) -> Option<Value> {
    let [first, second] = [first, second].map(|it| match name.starts_with('v') {
        true => b.signs(it),
        false => it.clone(),
    });
    let inverted = b.with(Xor, &first, -1);
    let [is_zero, is_covered] = [&first, &inverted].map(|left| {
        let both = b.binary(And, left, &second);
        let zeros = b.compare(IntPredicate::Eq, &both, 0);
        b.call("vector.reduce.and", &Type::BOOL, [&zeros])
    });
    let holds = match &name[5..] {
        "z" => is_zero,
        "c" => is_covered,
        "nzc" => {
            let either = b.binary(Or, &is_zero, &is_covered);
            b.with(Xor, &either, 1)
        }
        _ => return None,
    };
    Some(b.resize(ZExt, &holds, 32))
}

/// What does not fit becomes the least integer.
fn to_int(b: &mut Builder, a: &Value, ty: &Type) -> Value {
    let converted = b.add(Op::Cast(FpToSi), ty, [a]);
    let size = b.apply("fabs", [a]);
    let fits = b.compare_floats(FloatPredicate::Olt, &size, &b.like(a, 1 << 31));
    b.select(&fits, &converted, &b.like(&converted, i32::MIN.into()))
}

fn scaled(
    b: &mut Builder,
    start: &Value,
    indices: &Value,
    scale: &Value,
    count: u32,
) -> Option<Value> {
    (b.lanes(indices) >= count).then_some(())?;
    let indices = b.shuffle(indices, indices, 0..count);
    let element = Type::Array(scale.as_unsigned()? as u64, Type::I8.into());
    Some(b.addresses(&element, start, &indices))
}
