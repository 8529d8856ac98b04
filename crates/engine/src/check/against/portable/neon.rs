//! AArch64's NEON.

use super::builder::Builder;
use crate::ir::BinaryOp::{AShr, Add, FAdd, FSub, LShr, Shl, Sub};
use crate::ir::CastOp::{SExt, ZExt};
use crate::ir::{Type, Value};

pub fn expand(b: &mut Builder, name: &str, ty: &Type, arguments: &[Value]) -> Option<Value> {
    let is_signed = name.starts_with('s');
    let extend = if is_signed { SExt } else { ZExt };
    Some(match (name, arguments) {
        (_, [first, second]) if let Some(plain) = plain_name(name) => {
            b.apply(plain, [first, second])
        }
        ("abs", [a]) => b.apply("abs", [a, &Value::bool(false)]),
        ("fcvtzs", [a]) => b.call("fptosi.sat", ty, [a]),
        ("fcvtzu", [a]) => b.call("fptoui.sat", ty, [a]),
        ("sabd" | "uabd", [first, second]) => {
            let names = if is_signed {
                ["smax", "smin"]
            } else {
                ["umax", "umin"]
            };
            let [most, least] = names.map(|name| b.apply(name, [first, second]));
            b.binary(Sub, &most, &least)
        }
        ("fabd", [first, second]) => {
            let difference = b.binary(FSub, first, second);
            b.apply("fabs", [&difference])
        }
        ("urhadd", [first, second]) => b.average(first, second),
        ("addp" | "faddp", [first, second]) => {
            let [even, odd] = b.pairs(first, second, b.lanes(first));
            b.binary(if name == "addp" { Add } else { FAdd }, &even, &odd)
        }
        ("sshl" | "ushl", [a, by]) => {
            // The low byte is the distance, to the right if it is negative.
            let left = b.resize(SExt, by, 8);
            let right = b.binary(Sub, &b.like(&left, 0), &left);
            let goes_right = b.signs(&left);
            let to_left = b.shift(Shl, a, &left);
            let to_right = b.shift(if is_signed { AShr } else { LShr }, a, &right);
            b.select(&goes_right, &to_right, &to_left)
        }
        ("tbl1", [table, indices]) => b.look_up(table, indices),
        ("saddlv" | "uaddlv", [a]) => {
            let wide = b.resize(extend, a, ty.int_bits()?);
            b.call("vector.reduce.add", ty, [&wide])
        }
        ("faddv", [a]) => {
            let mut sums = a.clone();
            for _ in 0..b.lanes(a).ilog2() {
                let [even, odd] = b.pairs(&sums, &sums, b.lanes(a));
                sums = b.binary(FAdd, &even, &odd);
            }
            b.lane(&sums, &Value::int(&Type::I32, 0))
        }
        (_, [a]) => {
            let operation = match name.strip_suffix('v')? {
                "sadd" | "uadd" => "add",
                "fmax" => "fmaximum",
                "fmin" => "fminimum",
                extreme @ ("smax" | "smin" | "umax" | "umin") => extreme,
                _ => return None,
            };
            let total = b.call(&format!("vector.reduce.{operation}"), b.ty(a).scalar(), [a]);
            match ty.int_bits() {
                Some(width) => b.resize(extend, &total, width),
                None => total,
            }
        }
        _ => return None,
    })
}

/// The intrinsic of two arguments that means the same on every target.
fn plain_name(name: &str) -> Option<&str> {
    Some(match name {
        "smax" | "smin" | "umax" | "umin" => name,
        "fmax" => "maximum",
        "fmin" => "minimum",
        "fmaxnm" => "maxnum",
        "fminnm" => "minnum",
        "sqadd" => "sadd.sat",
        "uqadd" => "uadd.sat",
        "sqsub" => "ssub.sat",
        "uqsub" => "usub.sat",
        _ => return None,
    })
}
