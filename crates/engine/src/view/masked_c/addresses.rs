//! Loads and stores. An address is a parameter and a sum of indices, and is written where it is used.

use super::expression::{Expression, type_name};
use super::operations::cast;
use super::values::Lanes;
use super::{Item, Writer, Written};
use crate::ir::{CastOp, Flags, Op, Type, Value};
use crate::vplan::{Form, Kind, LiveIn, Role, ValueId};

/// An array, and a position in it unless that is 0.
struct Address {
    array: Expression,
    index: Option<Expression>,
}

impl Writer<'_> {
    /// `a[i]`, from the first lane of the address.
    pub(super) fn element(&self, pointer: Item, ty: &Type) -> Written<Expression> {
        let Address { array, index } = self.address(pointer, ty, Lanes::First)?;
        let array = if array.text.starts_with('(') {
            format!("({array})")
        } else {
            array.text
        };
        Ok(Expression::scalar(
            format!("{array}[{}]", index.map_or("0".into(), |it| it.text)),
            ty,
        ))
    }

    pub(super) fn load(&self, load: ValueId) -> Written<Expression> {
        let recipe = &self.plan[load];
        if recipe.form == Form::Single && recipe.mask.is_none() {
            return self.element(Item::Plan(recipe.operand(Role::Address)), &recipe.ty);
        }
        let (is_consecutive, arguments) = self.access(load)?;
        let name = if is_consecutive { "vload" } else { "vgather" };
        Ok(Expression::vector(
            format!("{name}({arguments})"),
            &recipe.ty,
        ))
    }

    pub(super) fn store(&self, store: ValueId) -> Written<String> {
        let recipe = &self.plan[store];
        let (Kind::Op(Op::Store(_))
        | Kind::WideStore {
            reversed: false, ..
        }) = recipe.kind
        else {
            return Err(format!("the recipe `{}`", recipe.kind.word()));
        };
        let value = self.value(recipe.operand(Role::Value))?;
        if recipe.form == Form::Single {
            let element = self.element(Item::Plan(recipe.operand(Role::Address)), &value.ty)?;
            let is_plain = recipe.mask.is_none() && !value.is_vector;
            return is_plain
                .then(|| format!("{element} = {value};"))
                .ok_or("a store of all lanes to one place".into());
        }
        let (is_consecutive, arguments) = self.access(store)?;
        let name = if is_consecutive { "vstore" } else { "vscatter" };
        Ok(format!("{name}({arguments}, {});", value.spread()?))
    }

    /// Whether its lanes are neighbours in memory, and the arguments that say its mask and its place.
    fn access(&self, access: ValueId) -> Written<(bool, String)> {
        let recipe = &self.plan[access];
        let mask = match recipe.mask {
            Some(mask) => self.value(mask)?.spread()?.text,
            None => "VALL".into(),
        };
        let is_consecutive =
            !matches!(recipe.kind, Kind::Op(_)) && !self.may_start_outside(access)?;
        let lanes = if is_consecutive {
            Lanes::First
        } else {
            Lanes::All
        };
        let pointer = Item::Plan(recipe.operand(Role::Address));
        let Address { array, index } =
            self.address(pointer, self.plan.element_type(access), lanes)?;
        let place = match index {
            Some(index) if is_consecutive => array.binary("+", &index).text,
            None if is_consecutive => array.text,
            Some(index) => format!(
                "{array}, {}",
                cast(CastOp::Trunc, Flags::empty(), &index, &Type::Int(32))?.spread()?
            ),
            None => format!("{array}, (vint)0"),
        };
        Ok((is_consecutive, format!("{mask}, {place}")))
    }

    /// A first lane that is off may have an index before the array, and C must not even compute that address.
    fn may_start_outside(&self, access: ValueId) -> Written<bool> {
        let recipe = &self.plan[access];
        if recipe.mask.is_none() || recipe.mask == self.plan.header_mask() {
            return Ok(false);
        }
        let pointer = Item::Plan(recipe.operand(Role::Address));
        let index = self
            .address(pointer, self.plan.element_type(access), Lanes::First)?
            .index;
        let counter = self.value(self.plan.canonical_iv())?;
        Ok(index.is_some_and(|index| index.text != counter.text))
    }

    fn address(&self, pointer: Item, element: &Type, lanes: Lanes) -> Written<Address> {
        let (stride, base, offset) = match pointer {
            Item::Ir(Value::Arg(index)) => return self.array(index as usize, element),
            Item::Ir(Value::Inst(inst)) => {
                match (&self.function[inst].op, &self.function[inst].operands[..]) {
                    (Op::Gep(stride), [base, offset]) => {
                        (stride, Item::Ir(base.clone()), self.ir_value(offset)?)
                    }
                    _ => return Err("a pointer that is not an element of a parameter".into()),
                }
            }
            Item::Ir(Value::Const(_)) => return Err("a global".into()),
            Item::Plan(value) => match (&self.plan[value].kind, &self.plan[value].operands[..]) {
                (Kind::LiveIn(LiveIn::Ir(value)), _) => {
                    return self.address(Item::Ir(value.clone()), element, lanes);
                }
                (Kind::VectorPointer { stride: 1, .. }, &[first]) => {
                    return self.address(Item::Plan(first), element, lanes);
                }
                (Kind::Op(Op::Gep(stride)), &[base, offset]) => {
                    (stride, Item::Plan(base), self.lanes_of(offset, lanes)?)
                }
                _ => return Err("a pointer that is not an element of a parameter".into()),
            },
        };
        let offset =
            in_elements(offset, stride, element).ok_or("an element of a struct or of a matrix")?;
        let Address { array, index } = self.address(base, element, lanes)?;
        let index = Some(index.map_or(offset.clone(), |index| index.binary("+", &offset)));
        Ok(Address { array, index })
    }

    fn array(&self, parameter: usize, element: &Type) -> Written<Address> {
        let name = type_name(element, false)?;
        let mut array =
            Expression::scalar(self.function.parameters[parameter].name.as_str(), element);
        if self.declared_type(parameter) != name {
            array = array.prefixed(&format!("({name} *)"));
        }
        Ok(Address { array, index: None })
    }
}

/// `offset` counts in units of `stride`.
fn in_elements(offset: Expression, stride: &Type, element: &Type) -> Option<Expression> {
    let (stride, element) = (size(stride)?, size(element)?);
    if stride == element {
        return Some(offset);
    }
    let bytes = offset.text.parse::<i64>().ok()?.checked_mul(stride)?;
    let elements = Expression {
        text: (bytes / element).to_string(),
        ..offset
    };
    (bytes % element == 0).then_some(elements)
}

fn size(ty: &Type) -> Option<i64> {
    match ty {
        Type::Int(bits @ (8 | 16 | 32 | 64)) => Some(i64::from(bits / 8)),
        Type::Float(kind) => Some(i64::from(kind.bits() / 8)),
        Type::Array(count, element) => size(element)?.checked_mul(i64::try_from(*count).ok()?),
        _ => None,
    }
}
