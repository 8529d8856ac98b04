//! Whether two accesses may touch the same object, in any two iterations.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Access;
use super::escapes::escaped_values;
use super::metadata::{Promises, Tags};
use crate::analysis::body::Body;
use crate::ir::{CastOp, Op, Value};

/// How many phis and selects are followed from one pointer.
const MAX_CHOICES: usize = 32;
/// How many offsets and casts in a row are followed.
const MAX_OFFSETS: usize = 256;

/// All that decides what an access may alias.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Origin<'a> {
    /// The pointer is based on one of these.
    pub objects: Rc<[&'a Value]>,
    pub tags: Tags<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// An alloca, the result of a `noalias` call, or a `noalias` or `byval` parameter.
    Local,
    Global {
        is_constant: bool,
    },
    /// There before the function has run, so not based on anything local.
    Given,
    /// Loaded, returned by a call or made from an integer: based on something local only if that has escaped.
    Fetched,
    Unknown,
}

pub struct Aliases<'a> {
    body: &'a Body<'a>,
    promises: Promises<'a>,
    objects: FxHashMap<&'a Value, Rc<[&'a Value]>>,
    escaped: Option<FxHashSet<&'a Value>>,
}

impl<'a> Aliases<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        Self {
            body,
            promises: Promises::new(body),
            objects: FxHashMap::default(),
            escaped: None,
        }
    }

    pub fn origin(&mut self, access: &Access<'a>, pointer: &'a Value) -> Origin<'a> {
        let body = self.body;
        let base = strip_offsets(body, pointer);
        let objects = self
            .objects
            .entry(base)
            .or_insert_with(|| underlying_objects(body, base))
            .clone();
        Origin {
            objects,
            tags: self.promises.tags(access.inst),
        }
    }

    /// For two accesses of which one is a store.
    pub fn may_alias(&mut self, a: &Origin<'a>, b: &Origin<'a>) -> bool {
        a.objects
            .iter()
            .any(|x| b.objects.iter().any(|y| self.may_be_same(x, y)))
            && self.promises.may_alias(&a.tags, &b.tags)
    }

    fn may_be_same(&mut self, a: &'a Value, b: &'a Value) -> bool {
        use Kind::*;
        match (self.kind(a), self.kind(b)) {
            _ if a == b => true,
            (Global { is_constant: true }, _) | (_, Global { is_constant: true }) => false,
            (Local | Global { .. }, Local | Global { .. }) | (Local, Given) | (Given, Local) => {
                false
            }
            (Local, Fetched) => self.has_escaped(a),
            (Fetched, Local) => self.has_escaped(b),
            _ => true,
        }
    }

    fn kind(&self, object: &Value) -> Kind {
        let module = self.body.module;
        let function = self.body.function;
        match object {
            Value::Arg(index) => {
                let has = |key| {
                    module
                        .attribute(&function.parameters[*index as usize].attributes, key)
                        .is_some()
                };
                if has("noalias") || has("byval") {
                    Kind::Local
                } else {
                    Kind::Given
                }
            }
            Value::Const(_) => match object.as_global().and_then(|name| module.globals.get(name)) {
                Some(global) => Kind::Global {
                    is_constant: global.is_constant,
                },
                None if object.as_global().is_some() => Kind::Given,
                None => Kind::Fetched,
            },
            Value::Inst(inst) => match &function[*inst].op {
                Op::Alloca { .. } => Kind::Local,
                Op::Call(call) => {
                    let declared = call
                        .callee
                        .as_ref()
                        .and_then(|callee| module.declarations.get(callee));
                    let mut lists = declared
                        .map(|callee| &callee.result_attributes)
                        .into_iter()
                        .chain([&call.result_attributes]);
                    if lists.any(|list| module.attribute(list, "noalias").is_some()) {
                        Kind::Local
                    } else {
                        Kind::Fetched
                    }
                }
                Op::Load(_) | Op::Cast(CastOp::IntToPtr) => Kind::Fetched,
                _ => Kind::Unknown,
            },
        }
    }

    fn has_escaped(&mut self, object: &Value) -> bool {
        let find = || escaped_values(self.body.function);
        self.escaped.get_or_insert_with(find).contains(object)
    }
}

pub fn strip_offsets<'a>(body: &Body<'a>, mut pointer: &'a Value) -> &'a Value {
    for _ in 0..MAX_OFFSETS {
        match body.definition(pointer) {
            Some((
                Op::Gep(_) | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast),
                _,
                [base, ..],
            )) => pointer = base,
            _ => break,
        }
    }
    pointer
}

fn underlying_objects<'a>(body: &Body<'a>, base: &'a Value) -> Rc<[&'a Value]> {
    let mut objects = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![base];
    while let Some(pointer) = pending.pop() {
        let pointer = strip_offsets(body, pointer);
        match body.definition(pointer) {
            _ if !seen.insert(pointer) => {}
            _ if seen.len() > MAX_CHOICES => return [base].into(),
            Some((Op::Phi, _, inputs) | (Op::Select, _, [_, inputs @ ..])) => {
                pending.extend(inputs)
            }
            _ => objects.push(pointer),
        }
    }
    if objects.is_empty() {
        [base].into()
    } else {
        objects.into()
    }
}
