//! LLVM has a class of recipe for each form of an operation, and prints its name first.

use crate::ir::Op;
use crate::vplan::{Form, Kind};

/// `is_copy` says whether it is the plan's version of a scalar instruction. What the plan adds is an `EMIT`.
pub fn class_of(kind: &Kind, form: Form, is_copy: bool) -> &'static str {
    let Kind::Op(op) = kind else {
        return match form {
            Form::Single => "EMIT-SCALAR",
            Form::Plain => "EMIT",
            _ if matches!(kind, Kind::Phi { .. }) => "WIDEN-PHI",
            Form::Widen => "WIDEN",
            Form::Replicate => "REPLICATE",
        };
    };
    match (form, op) {
        (_, Op::CondBr | Op::Switch) | (Form::Plain, _) => "EMIT",
        (Form::Widen, Op::Call(_)) => "WIDEN-INTRINSIC",
        (Form::Replicate, _) => "REPLICATE",
        (Form::Single, Op::Cast(_)) if !is_copy => "EMIT-SCALAR",
        _ if !is_copy => "EMIT",
        (Form::Single, _) => "CLONE",
        (Form::Widen, Op::Cast(_)) => "WIDEN-CAST",
        (Form::Widen, Op::Gep(_)) => "WIDEN-GEP",
        (Form::Widen, Op::Select) => "WIDEN-SELECT",
        (Form::Widen, _) => "WIDEN",
    }
}
