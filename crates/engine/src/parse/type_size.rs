//! Refuses named types that contain themselves or that unfold past the limits, since layout walks them recursively.

use rustc_hash::FxHashMap;

use crate::ir::{Name, Type};
use crate::limits::{NESTING_DEPTH, TYPE_FIELDS};
use crate::order::Ordered;

pub struct Oversized<'a> {
    pub name: &'a Name,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("contains itself")]
    Recursive,
    #[error("is nested deeper than the limit of {NESTING_DEPTH} levels")]
    TooDeep,
    #[error("unfolds to more than the limit of {TYPE_FIELDS} fields")]
    TooLarge,
}

pub fn check(types: &FxHashMap<Name, Type>) -> Result<(), Oversized<'_>> {
    let mut measure = Measure {
        types,
        sizes: FxHashMap::default(),
    };
    types
        .keys()
        .ordered()
        .try_for_each(|name| measure.named(name, 0).map(drop))
}

/// Checks a type without looking into the named types that it holds.
pub fn check_unnamed(ty: &Type) -> Result<(), Fault> {
    let mut measure = Measure {
        types: &FxHashMap::default(),
        sizes: FxHashMap::default(),
    };
    measure
        .size(ty, &Name::new(""), 0)
        .map(drop)
        .map_err(|oversized| oversized.fault)
}

#[derive(Clone, Copy)]
struct Size {
    depth: u32,
    fields: u32,
}

const SCALAR: Size = Size {
    depth: 0,
    fields: 1,
};

struct Measure<'a> {
    types: &'a FxHashMap<Name, Type>,
    /// `None` while the type is being measured.
    sizes: FxHashMap<&'a Name, Option<Size>>,
}

impl<'a> Measure<'a> {
    fn named(&mut self, name: &'a Name, depth: u32) -> Result<Size, Oversized<'a>> {
        let Some(body) = self.types.get(name) else {
            return Ok(SCALAR);
        };
        if let Some(known) = self.sizes.get(name) {
            return known.ok_or(Oversized {
                name,
                fault: Fault::Recursive,
            });
        }
        self.sizes.insert(name, None);
        let size = self.size(body, name, depth)?;
        self.sizes.insert(name, Some(size));
        Ok(size)
    }

    /// `ty` is part of the type `name`, and `depth` levels below the type at which the walk began.
    fn size(&mut self, ty: &'a Type, name: &'a Name, depth: u32) -> Result<Size, Oversized<'a>> {
        let parts = match ty {
            _ if depth > NESTING_DEPTH => {
                return Err(Oversized {
                    name,
                    fault: Fault::TooDeep,
                });
            }
            Type::Named(inner) => return self.named(inner, depth + 1),
            Type::Array(_, element) => std::slice::from_ref(&**element),
            Type::Struct(body) => &body.fields,
            _ => return Ok(SCALAR),
        };
        parts.iter().try_fold(SCALAR, |whole, part| {
            let part = self.size(part, name, depth + 1)?;
            match (whole.depth.max(part.depth + 1), whole.fields + part.fields) {
                (depth, _) if depth > NESTING_DEPTH => Err(Oversized {
                    name,
                    fault: Fault::TooDeep,
                }),
                (_, fields) if fields > TYPE_FIELDS => Err(Oversized {
                    name,
                    fault: Fault::TooLarge,
                }),
                (depth, fields) => Ok(Size { depth, fields }),
            }
        })
    }
}
