//! What metadata promises about accesses: type-based and scoped aliasing, and parallel loops.

use std::iter::successors;

use crate::analysis::body::Body;
use crate::ir::{ConstantKind, InstId, Metadata, MetadataNode, Module, Op, Value};

/// How far a chain of type nodes is followed. Malformed metadata may have cycles.
const MAX_TYPE_DEPTH: usize = 64;

/// Our own attachment, on the accesses of a loop that runs only after a test: those with different tags are apart. It
/// holds for one run of the loop, and is taken off before the IR is printed.
pub const ARRAY_TAG: &str = "vplan.array";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tags<'a> {
    tbaa: Option<&'a Metadata>,
    array: Option<&'a Metadata>,
    scopes: &'a [Metadata],
    noalias: &'a [Metadata],
    /// It loads what never changes.
    is_invariant_load: bool,
    /// It depends on no other such access in another iteration.
    pub is_parallel: bool,
}

pub struct Promises<'a> {
    body: &'a Body<'a>,
    /// The scopes that begin anew in each iteration, and so say nothing across iterations. `None` is all of them.
    local_scopes: Option<Vec<&'a Metadata>>,
    parallel_groups: Vec<&'a Metadata>,
}

impl<'a> Promises<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        let declarations = body
            .insts()
            .map(|inst| &body.function[inst])
            .filter(|inst| {
                inst.op
                    .intrinsic()
                    .is_some_and(|intrinsic| intrinsic.name == "experimental.noalias.scope.decl")
            });
        let lists = declarations.map(|inst| declared_scopes(body.module, inst.operands.first()?));
        let local_scopes = lists
            .collect::<Option<Vec<_>>>()
            .map(|lists| lists.into_iter().flatten().collect());
        let parallel_groups = body
            .loop_property(body.shape, "llvm.loop.parallel_accesses")
            .flatten()
            .collect();
        Self {
            body,
            local_scopes,
            parallel_groups,
        }
    }

    pub fn tags(&self, inst: InstId) -> Tags<'a> {
        let module = self.body.module;
        let inst = &self.body.function[inst];
        let list = |kind| {
            inst.attachment(kind)
                .map_or(&[][..], |list| module.tuple(list))
        };
        // These two name either one node, or a list of them.
        let one_or_more = |kind| inst.attachment(kind).into_iter().chain(list(kind));
        let loop_id = self.body.loop_id(self.body.shape);
        Tags {
            tbaa: inst.attachment("tbaa"),
            array: inst.attachment(ARRAY_TAG),
            scopes: list("alias.scope"),
            noalias: list("noalias"),
            is_invariant_load: inst.attachment("invariant.load").is_some()
                && matches!(inst.op, Op::Load(_)),
            is_parallel: one_or_more("llvm.access.group")
                .any(|group| self.parallel_groups.contains(&group))
                || one_or_more("llvm.mem.parallel_loop_access").any(|id| Some(id) == loop_id),
        }
    }

    pub fn may_alias(&self, a: &Tags<'a>, b: &Tags<'a>) -> bool {
        let differ_in_type = a
            .tbaa
            .zip(b.tbaa)
            .is_some_and(|(a, b)| types_exclude(self.body.module, a, b) == Some(true));
        let are_tested = a.array.zip(b.array).is_some_and(|(a, b)| a != b);
        !(differ_in_type
            || are_tested
            || a.is_invariant_load
            || b.is_invariant_load
            || self.scopes_exclude(a, b)
            || self.scopes_exclude(b, a))
    }

    /// Whether, in some domain, `b` is declared not to alias all the scopes that `a` is in.
    fn scopes_exclude(&self, a: &Tags<'a>, b: &Tags<'a>) -> bool {
        let Some(local) = &self.local_scopes else {
            return false;
        };
        let domain = |scope| self.body.module.tuple(scope).get(1);
        a.scopes.iter().filter_map(domain).any(|wanted| {
            let mut scopes = a
                .scopes
                .iter()
                .filter(|scope| domain(scope) == Some(wanted));
            scopes.all(|scope| b.noalias.contains(scope) && !local.contains(&scope))
        })
    }
}

fn declared_scopes<'a>(module: &'a Module, operand: &Value) -> Option<&'a [Metadata]> {
    let ConstantKind::Other(text) = &operand.as_const()?.kind else {
        return None;
    };
    match module
        .metadata
        .get(&text.strip_prefix('!')?.parse().ok()?)?
    {
        MetadataNode::Tuple { operands, .. } => Some(operands),
        MetadataNode::Specialized(_) => None,
    }
}

/// An access of a scalar type, at an offset in a base type.
struct TypeTag<'a> {
    base: &'a Metadata,
    scalar: &'a Metadata,
    offset: u128,
}

fn number(metadata: &Metadata) -> Option<u128> {
    if let Metadata::Value(value) = metadata {
        value.as_unsigned()
    } else {
        None
    }
}

/// By the rules of the Language Reference's "'tbaa' Metadata". `None` for tags in another format.
fn types_exclude(module: &Module, a: &Metadata, b: &Metadata) -> Option<bool> {
    let is_named = |node| matches!(module.tuple(node).first(), Some(Metadata::String(_)));
    let [a, b] = [a, b].map(|tag| match module.tuple(tag) {
        [base, scalar, offset, ..] if is_named(base) => Some(TypeTag {
            base,
            scalar,
            offset: number(offset)?,
        }),
        _ => None,
    });
    let a = a?;
    let b = b?;
    let ancestors =
        |scalar| successors(Some(scalar), |&node| module.tuple(node).get(1)).take(MAX_TYPE_DEPTH);
    // Types under different roots come from different languages, and may be the same.
    let common =
        ancestors(a.scalar).find(|&node| ancestors(b.scalar).any(|other| other == node))?;
    let may_contain = |outer: &TypeTag, inner: &TypeTag| {
        if outer.base == outer.scalar && outer.scalar == common {
            return Some(true);
        }
        let mut path = successors(Some((outer.base, outer.offset)), |&(node, offset)| {
            field_at(module, node, offset)
        })
        .take(MAX_TYPE_DEPTH);
        let (node, offset) = path.find(|&(node, _)| node == inner.base)?;
        Some(offset == inner.offset || node == outer.scalar || inner.base == inner.scalar)
    };
    Some(
        !may_contain(&a, &b)
            .or_else(|| may_contain(&b, &a))
            .unwrap_or(false),
    )
}

/// The field of a struct that holds `offset`, and the offset within it. A scalar's one field is its parent.
fn field_at<'a>(
    module: &'a Module,
    node: &'a Metadata,
    offset: u128,
) -> Option<(&'a Metadata, u128)> {
    let fields = module
        .tuple(node)
        .get(1..)?
        .chunks(2)
        .map(|field| (&field[0], field.get(1).and_then(number).unwrap_or(0)));
    fields
        .take_while(|&(_, start)| start <= offset)
        .last()
        .map(|(field, start)| (field, offset - start))
}
