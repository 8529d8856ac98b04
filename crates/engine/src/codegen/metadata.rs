//! The metadata of the output: what carries over from scalar instructions, alias scopes, and the marks on loops.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Generator;
use crate::analysis::{Hints, OverlapTest, ScalarLoop};
use crate::ir::{
    Attachment, ConstantKind, Function, InstId, Metadata, MetadataNode, Module, Type, Value,
};
use crate::options::Safeguard;
use crate::vplan::{Generated, ValueId};

/// What stays true of an instruction when it runs on other lanes too.
const CARRIED_OVER: [&str; 3] = ["tbaa", "fpmath", "nontemporal"];

/// Past this many checks, the scopes would be longer than the code.
const MAX_SCOPES: usize = 8;

/// For each access, the scopes that it is in and those that it does not alias.
#[derive(Default)]
pub struct Scopes(FxHashMap<InstId, [Vec<Metadata>; 2]>);

fn tuple(operands: Vec<Metadata>) -> Metadata {
    Metadata::Inline(Rc::new(MetadataNode::Tuple {
        distinct: false,
        operands,
    }))
}

/// A node whose first operand is itself, which is how loops, scopes and domains get an identity.
fn add_identity(output: &mut Generated, number: u32, rest: Vec<Metadata>) -> Metadata {
    let operands = [Metadata::Numbered(number)]
        .into_iter()
        .chain(rest)
        .collect();
    output.metadata.push((
        number,
        MetadataNode::Tuple {
            distinct: true,
            operands,
        },
    ));
    Metadata::Numbered(number)
}

impl Generator<'_> {
    fn identity(&mut self, rest: Vec<Metadata>) -> Metadata {
        self.builder.next_metadata += 1;
        add_identity(
            &mut self.builder.output,
            self.builder.next_metadata - 1,
            rest,
        )
    }

    /// Passes on what the overlap checks have proved. The scopes are declared before the loop, because they hold for
    /// one run of it only.
    pub(super) fn declare_scopes(&mut self) {
        let checks = self.cx.facts.evolution.memory.checks.iter();
        let disjoint = checks
            .filter(|check| matches!(check.test, OverlapTest::Ranges { .. }))
            .collect_vec();
        if disjoint.len() > MAX_SCOPES || !self.cx.options.keeps(Safeguard::AliasCheck) {
            return;
        }
        self.builder.block = self.ir_block(self.plan.preheader());
        for check in disjoint {
            let domain = self.identity(Vec::new());
            let scope = self.identity(vec![domain]);
            for (side, accesses) in check.accesses.iter().enumerate() {
                accesses.iter().for_each(|&access| {
                    self.scopes.0.entry(access).or_default()[side].push(scope.clone())
                });
            }
            let list = Value::constant(
                Type::Other("metadata".into()),
                ConstantKind::Other(tuple(vec![scope]).to_string().into()),
            );
            self.builder
                .intrinsic("experimental.noalias.scope.decl", &[], &Type::Void, [list]);
        }
    }

    /// Gives the instruction that was just made for a recipe its metadata.
    pub(super) fn annotate(&mut self, id: ValueId, made: &Value) {
        let recipe = &self.plan[id];
        let Some(source) = recipe.source else { return };
        let inst = &self.cx.function[source];
        if !recipe.accesses_memory() && recipe.op() != Some(&inst.op) {
            return;
        }
        let carried = inst
            .attachments
            .iter()
            .filter(|it| CARRIED_OVER.contains(&&*it.kind))
            .cloned();
        let scopes = ["alias.scope", "noalias"]
            .into_iter()
            .zip(self.scopes.0.get(&source).into_iter().flatten());
        let scopes = scopes
            .filter(|(_, it)| !it.is_empty())
            .map(|(kind, it)| Attachment {
                kind: kind.into(),
                node: tuple(it.clone()),
            });
        self.builder
            .amend(made, |made| made.attachments.extend(carried.chain(scopes)));
    }

    pub(super) fn mark_vector_loop(&mut self) {
        let properties = done_properties(
            self.cx.module,
            self.cx.function,
            self.cx.function.terminator(self.cx.scalar.shape.latch),
            "vectorized",
        );
        let node = self.identity(properties);
        let latch = self.ir_block(self.plan.latch);
        set_loop_metadata(&mut self.builder.output.function, latch, node);
    }
}

/// Marks the loop that is left as the scalar epilogue, so that nobody vectorizes it again.
pub fn mark_scalar_loop(output: &mut Generated, scalar: &ScalarLoop) {
    let latch = scalar.shape.latch;
    let properties = done_properties(
        scalar.module,
        scalar.function,
        scalar.function.terminator(latch),
        "epilogue",
    );
    let node = add_identity(
        output,
        output.next_metadata_number(scalar.module),
        properties,
    );
    set_loop_metadata(&mut output.function, latch, node);
}

/// The scalar loop's properties without those about vectorizing, or what it names as the follow-up for `role`.
fn done_properties(
    module: &Module,
    function: &Function,
    backedge: InstId,
    role: &str,
) -> Vec<Metadata> {
    let old = function[backedge]
        .attachment("llvm.loop")
        .and_then(|node| module.tuple(node).get(1..))
        .unwrap_or_default();
    let name = |property: &Metadata| {
        Hints::property(module, property).map_or(String::new(), |(name, _)| name.to_owned())
    };
    let is_follow_up = |property: &&Metadata| {
        name(property)
            .strip_prefix("vectorize.followup_")
            .is_some_and(|it| it == "all" || it == role)
    };
    let follow_ups = old
        .iter()
        .filter(is_follow_up)
        .flat_map(|property| &module.tuple(property)[1..])
        .collect_vec();
    let kept = if follow_ups.is_empty() {
        old.iter().collect()
    } else {
        follow_ups
    };
    let is_spent = |property: &Metadata| {
        ["vectorize.", "interleave.", "isvectorized"]
            .iter()
            .any(|it| name(property).starts_with(it))
    };
    let done = tuple(vec![
        Metadata::String("llvm.loop.isvectorized".into()),
        Metadata::Value(Value::int(&Type::I32, 1)),
    ]);
    let no_unrolling = tuple(vec![Metadata::String(
        "llvm.loop.unroll.runtime.disable".into(),
    )]);
    kept.into_iter()
        .filter(|it| !is_spent(it))
        .cloned()
        .chain([done, no_unrolling])
        .collect()
}

fn set_loop_metadata(function: &mut Function, latch: crate::ir::BlockId, node: Metadata) {
    let backedge = function.terminator(latch);
    function[backedge]
        .attachments
        .retain(|attachment| &*attachment.kind != "llvm.loop");
    function[backedge].attachments.push(Attachment {
        kind: "llvm.loop".into(),
        node,
    });
}
