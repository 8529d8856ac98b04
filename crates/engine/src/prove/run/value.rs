//! Values that depend on the inputs.

use std::rc::Rc;

use super::{Outcome, Run, unknown};
use crate::interp::{Eval, Val};
use crate::ir::{Constant, Type};
use crate::prove::terms::{FALSE, TRUE, Term, Terms};

/// A number or an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// They mean nothing where it is poison.
    pub bits: Term,
    pub poison: Term,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Data {
    One(Lane),
    /// The lanes of a vector, or the fields of an aggregate.
    List(Rc<[Data]>),
}

/// An operand.
#[derive(Clone)]
pub struct Operand<'t> {
    pub ty: &'t Type,
    pub data: Data,
}

impl Lane {
    pub fn sound(bits: Term) -> Self {
        Self {
            bits,
            poison: FALSE,
        }
    }

    pub fn poisoned_if(self, terms: &mut Terms, truth: Term) -> Self {
        Self {
            poison: terms.or(self.poison, truth),
            ..self
        }
    }

    /// `on` where `truth` holds. Poison in the other one does no harm.
    pub fn select(terms: &mut Terms, truth: Term, on: Self, off: Self) -> Self {
        let bits = match (on.poison, off.poison) {
            (TRUE, _) if truth != TRUE => off.bits,
            (_, TRUE) if truth != FALSE => on.bits,
            _ => terms.select(truth, on.bits, off.bits),
        };
        Self {
            bits,
            poison: terms.select(truth, on.poison, off.poison),
        }
    }
}

impl Data {
    /// The result of what has none.
    pub const NOTHING: Self = Self::One(Lane {
        bits: FALSE,
        poison: TRUE,
    });

    /// A lane or a field. A scalar is the same in every lane.
    pub fn at(&self, index: usize) -> Self {
        match self {
            Self::One(_) => self.clone(),
            Self::List(items) => items[index].clone(),
        }
    }

    /// The first, if there are several.
    pub fn lane(&self) -> Lane {
        match self {
            Self::One(lane) => *lane,
            Self::List(items) => items.first().unwrap_or(&Self::NOTHING).lane(),
        }
    }

    pub fn lanes(&self) -> Vec<Lane> {
        match self {
            Self::One(lane) => vec![*lane],
            Self::List(items) => items.iter().flat_map(Self::lanes).collect(),
        }
    }

    pub fn map(&self, change: &mut impl FnMut(Lane) -> Lane) -> Self {
        match self {
            Self::One(lane) => Self::One(change(*lane)),
            Self::List(items) => items.iter().map(|item| item.map(change)).collect(),
        }
    }

    pub fn select(terms: &mut Terms, truth: Term, on: &Self, off: &Self) -> Self {
        match on {
            _ if truth == TRUE || on == off => on.clone(),
            _ if truth == FALSE => off.clone(),
            Self::One(lane) => Lane::select(terms, truth, *lane, off.lane()).into(),
            Self::List(items) => {
                let item = |(at, item)| Self::select(terms, truth, item, &off.at(at));
                items.iter().enumerate().map(item).collect()
            }
        }
    }

    /// One of several values, whose truths exclude each other. Where none holds, it may be any of them.
    pub fn merge(terms: &mut Terms, all: impl IntoIterator<Item = (Term, Self)>) -> Option<Self> {
        let mut distinct = Vec::<(Term, Self)>::new();
        for (truth, data) in all {
            match distinct.iter_mut().find(|known| known.1 == data) {
                Some(known) => known.0 = terms.or(known.0, truth),
                None => distinct.push((truth, data)),
            }
        }
        let (_, last) = distinct.pop()?;
        let others = distinct.iter().rev();
        Some(others.fold(last, |rest, (truth, data)| {
            Self::select(terms, *truth, data, &rest)
        }))
    }
}

impl From<Lane> for Data {
    fn from(lane: Lane) -> Self {
        Self::One(lane)
    }
}

impl<T: Into<Data>> FromIterator<T> for Data {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<'t> Operand<'t> {
    pub fn new(ty: &'t Type, data: impl Into<Data>) -> Self {
        Self {
            ty,
            data: data.into(),
        }
    }

    pub fn at(&self, lane: usize) -> Self {
        match self.ty {
            Type::Vector(_, element) => Self::new(element, self.data.at(lane)),
            _ => self.clone(),
        }
    }

    pub fn lane(&self) -> Lane {
        self.data.lane()
    }
}

/// What the interpreter cannot do, the prover cannot either.
pub fn known<T>(result: Eval<T>) -> Outcome<T> {
    result.or_else(|fault| unknown(format_args!("code that {}", fault.message)))
}

impl Run<'_, '_, '_> {
    pub fn width(&self, ty: &Type) -> Outcome<u32> {
        match self.machine.width(ty) {
            Ok(width @ ..=64) => Ok(width),
            _ => unknown(format_args!("the type `{ty}`")),
        }
    }

    /// The number of lanes, elements or fields.
    pub fn length(&self, ty: &Type) -> Outcome<usize> {
        known(self.machine.length(ty))
    }

    pub fn number(&mut self, value: u64, ty: &Type) -> Outcome<Lane> {
        let width = self.width(ty)?;
        Ok(Lane::sound(self.terms().constant(value, width)))
    }

    pub fn poison(&mut self, ty: &Type) -> Outcome<Data> {
        self.of_interpreter(&Val::Poison, ty)
    }

    pub fn constant(&mut self, constant: &Constant) -> Outcome<Data> {
        let value = known(self.machine.constant(constant))?;
        self.of_interpreter(&value, &constant.ty)
    }

    pub fn of_interpreter(&mut self, value: &Val, ty: &Type) -> Outcome<Data> {
        self.shaped(value, ty, &mut |run, bits, ty| run.number(bits as u64, ty))
    }

    /// A value with the shape of its type. `lane` makes each lane that is not poison.
    pub fn shaped(
        &mut self,
        value: &Val,
        ty: &Type,
        lane: &mut dyn FnMut(&mut Self, u128, &Type) -> Outcome<Lane>,
    ) -> Outcome<Data> {
        let ty = self.machine.module.resolve(ty);
        match (ty, value) {
            (Type::Void | Type::Other(_), _) => Ok(Data::NOTHING),
            (Type::Vector(..) | Type::Array(..) | Type::Struct(_), _) => {
                let count = self.length(ty)?;
                self.spend(count as u64)?;
                let item = |at: usize| {
                    self.shaped(
                        &value.at(at),
                        ty.member(at as u64).unwrap_or(ty.scalar()),
                        lane,
                    )
                };
                (0..count).map(item).collect()
            }
            (_, Val::Bits(bits)) => Ok(lane(self, *bits, ty)?.into()),
            _ => Ok(Lane {
                poison: TRUE,
                ..self.number(0, ty)?
            }
            .into()),
        }
    }

    /// `None` unless it is the same for all inputs.
    pub fn for_interpreter(&mut self, data: &Data) -> Option<Val> {
        match data {
            Data::One(Lane { poison: TRUE, .. }) => Some(Val::Poison),
            Data::One(Lane {
                bits,
                poison: FALSE,
            }) => Some(Val::Bits(self.terms().value(*bits)?.into())),
            Data::One(_) => None,
            Data::List(items) => items
                .iter()
                .map(|item| self.for_interpreter(item))
                .collect(),
        }
    }

    /// The value of a count that must be the same for all inputs.
    pub fn fixed(&mut self, data: &Data, what: &str) -> Outcome<usize> {
        match self.for_interpreter(data) {
            Some(Val::Bits(value)) => Ok(value.min(u32::MAX.into()) as usize),
            _ => unknown(format_args!("{what} that depends on the data")),
        }
    }

    /// The same value, as simple as it is where the guard holds.
    pub fn here(&mut self, data: &Data) -> Data {
        let guard = self.guard;
        if guard == TRUE {
            return data.clone();
        }
        let terms = self.terms();
        data.map(&mut |lane| Lane {
            bits: terms.assuming(guard, lane.bits),
            poison: terms.assuming(guard, lane.poison),
        })
    }

    /// The bits of a value that must not be poison.
    pub fn defined(&mut self, lane: Lane) -> Outcome<Term> {
        self.undefined_if(lane.poison)?;
        Ok(lane.bits)
    }
}
