use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{DataLayout, Function, Name, Op, Type, Value};

/// `items` is what gets printed. The tables beside it say what the items mean.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub items: Vec<Item>,
    pub functions: Vec<Function>,
    /// The text of each function whose body has been given up for it, by the function's index.
    pub printed_bodies: FxHashMap<usize, Box<str>>,
    pub triple: Option<Rc<str>>,
    /// The text of `target datalayout`.
    pub layout_text: Option<Rc<str>>,
    pub layout: DataLayout,
    /// The bodies of named types. Opaque types have none.
    pub types: FxHashMap<Name, Type>,
    pub globals: FxHashMap<Name, Global>,
    /// Every function, with a body or without.
    pub declarations: FxHashMap<Name, Declaration>,
    pub attribute_groups: BTreeMap<u32, Attributes>,
    pub metadata: BTreeMap<u32, MetadataNode>,
}

/// One top-level entity.
#[derive(Clone, Debug)]
pub enum Item {
    /// An index into [`Module::functions`].
    Function(usize),
    Text(Rc<str>),
}

/// A global variable.
#[derive(Clone, Debug)]
pub struct Global {
    pub ty: Type,
    pub is_constant: bool,
    /// `extern_weak`, so its address may be null.
    pub may_be_absent: bool,
    pub align: Option<u64>,
    pub initializer: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub result_attributes: Attributes,
    pub result: Type,
    pub parameters: Vec<Type>,
    pub attributes: Attributes,
}

pub type Attributes = Vec<Attribute>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// `noalias`, `align 4` or `memory(argmem: read)`: a keyword, and its argument without parentheses.
    Keyword(Rc<str>, Option<Rc<str>>),
    /// `"key"` or `"key"="value"`, without the quotes.
    Text(Rc<str>, Option<Rc<str>>),
    /// `#7`
    Group(u32),
}

/// A metadata operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    /// `!7`
    Numbered(u32),
    Inline(Rc<MetadataNode>),
    /// `!"text"`, as written between the quotes.
    String(Rc<str>),
    Value(Value),
    Null,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MetadataNode {
    Tuple {
        distinct: bool,
        operands: Vec<Metadata>,
    },
    /// `!DILocation(...)` and its kin, as written.
    Specialized(Rc<str>),
}

impl Module {
    /// The body of a named type; any other type itself.
    pub fn resolve<'a>(&'a self, ty: &'a Type) -> &'a Type {
        match ty {
            Type::Named(name) => self.types.get(name).unwrap_or(ty),
            _ => ty,
        }
    }

    /// Looks for an attribute, also in groups. Gives its argument, which is empty if it has none.
    pub fn attribute<'a>(&'a self, attributes: &'a [Attribute], key: &str) -> Option<&'a str> {
        attributes.iter().find_map(|attribute| match attribute {
            Attribute::Keyword(name, argument) | Attribute::Text(name, argument) => {
                (&**name == key).then(|| argument.as_deref().unwrap_or(""))
            }
            Attribute::Group(group) => self.attribute(self.attribute_groups.get(group)?, key),
        })
    }

    /// The attributes, with the members of each group in its place.
    pub fn spelled_out<'a>(
        &'a self,
        attributes: &'a [Attribute],
    ) -> impl Iterator<Item = &'a Attribute> {
        attributes.iter().flat_map(|attribute| match attribute {
            Attribute::Group(group) => self
                .attribute_groups
                .get(group)
                .map_or(&[][..], Vec::as_slice),
            _ => std::slice::from_ref(attribute),
        })
    }

    /// Looks for an attribute at a call, and then at the function that it calls.
    pub fn call_attribute<'a>(&'a self, op: &'a Op, key: &str) -> Option<&'a str> {
        let Op::Call(call) = op else { return None };
        self.attribute(&call.attributes, key).or_else(|| {
            self.attribute(
                &self.declarations.get(call.callee.as_ref()?)?.attributes,
                key,
            )
        })
    }

    /// The operands of a metadata tuple. Anything else has none.
    pub fn tuple<'a>(&'a self, metadata: &'a Metadata) -> &'a [Metadata] {
        let node = match metadata {
            Metadata::Numbered(number) => self.metadata.get(number),
            Metadata::Inline(node) => Some(&**node),
            _ => None,
        };
        match node {
            Some(MetadataNode::Tuple { operands, .. }) => operands,
            _ => &[],
        }
    }
}
