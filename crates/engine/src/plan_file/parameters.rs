//! Reads what a kind of recipe holds besides its operands.

use super::scanner::{Result, Scanner};
use crate::analysis::{ReductionOp, Stepping};
use crate::ir::{BinaryOp, Module};
use crate::vplan::Parameter;

/// No interleave group is wider, and no stride is longer.
pub const MAX_FIELDS: u32 = 1 << 10;

/// The reverse of how a [`Parameter`] is displayed.
pub fn read_parameter(parameter: Parameter, text: &mut Scanner, module: &Module) -> Result<()> {
    let start = *text;
    match parameter {
        Parameter::Number(number) => *number = text.number()?,
        Parameter::Stride(stride) => {
            *stride = text.parse("a number")?;
            if *stride != -1 && !(1..=i64::from(MAX_FIELDS)).contains(stride) {
                return start.expected(format_args!("a stride of -1, or of 1 to {MAX_FIELDS}"));
            }
        }
        Parameter::Switch(is_on) => *is_on = text.yes_or_no()?,
        Parameter::Element(ty) => *ty = text.ty(module)?,
        Parameter::Alignment(access) => {
            access.align = (!text.eat("natural"))
                .then(|| text.parse("a number of bytes"))
                .transpose()?;
            if access
                .align
                .is_some_and(|bytes| !bytes.is_power_of_two() || bytes > 1 << 32)
            {
                return start.expected("a power of two");
            }
        }
        Parameter::Stepping(stepping) => {
            let by_float = |op: BinaryOp| (Stepping::Float(op, Default::default()), op.keyword());
            let choices = [
                (Stepping::Int, "integer"),
                (Stepping::Pointer, "pointer"),
                by_float(BinaryOp::FAdd),
                by_float(BinaryOp::FSub),
            ];
            *stepping = text.one_of(&choices)?;
            if let Stepping::Float(_, flags) = stepping {
                *flags = text.flags();
            }
        }
        Parameter::Reduction(op) => {
            let all = ReductionOp::OF_INTEGERS
                .iter()
                .chain(ReductionOp::OF_FLOATS);
            *op = text.one_of(&all.map(|&op| (op, op.name())).collect::<Vec<_>>())?;
        }
        Parameter::Fields(fields) => {
            let mut present = vec![false; fields.len()];
            while !text.is_done() {
                let before = *text;
                let Some(field) = present.get_mut(text.number()? as usize) else {
                    return before
                        .expected(format_args!("a field below the factor, {}", fields.len()));
                };
                *field = true;
            }
            *fields = present.into();
        }
        Parameter::Path(path) => {
            let mut indices = Vec::new();
            while indices.is_empty() || text.is_at(",") {
                text.expect(", ir<")?;
                indices.push(text.number()?);
                text.expect(">")?;
            }
            *path = indices.into();
        }
    }
    Ok(())
}
