//! A canonical loop in its surroundings: what all parts of scalar evolution look at.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{CanonicalLoop, ScalarLoop};
use crate::ir::{
    BlockId, Cfg, ConstantKind, DomTree, Flags, Function, InstId, Metadata, Module, Op, Type,
    Value, side_table,
};

pub(super) struct Body<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub shape: &'a CanonicalLoop,
    pub cfg: &'a Cfg,
    pub dominators: DomTree,
    /// The loop and those in it, each after the one around it.
    pub nest: Vec<&'a CanonicalLoop>,
    innermost: SecondaryMap<BlockId, Option<&'a CanonicalLoop>>,
    /// Whether an instruction is a load of the loop, or is computed from one within an iteration.
    is_loaded: SecondaryMap<InstId, bool>,
}

impl<'a> Body<'a> {
    pub fn new(
        &ScalarLoop {
            module,
            function,
            shape,
            ref cfg,
            ..
        }: &'a ScalarLoop,
    ) -> Self {
        let dominators = DomTree::new(function, cfg);
        let mut innermost = side_table(function.blocks.len());
        let mut nest = Vec::new();
        let mut pending = vec![shape];
        while let Some(member) = pending.pop() {
            member
                .blocks
                .iter()
                .for_each(|&block| innermost[block] = Some(member));
            pending.extend(&member.inner);
            nest.push(member);
        }
        let mut is_loaded = side_table(function.insts.len());
        for &id in shape
            .blocks
            .iter()
            .flat_map(|&block| &function[block].insts)
        {
            let inst = &function[id];
            let mut used = inst.operands.iter().filter_map(Value::as_inst);
            is_loaded[id] = matches!(inst.op, Op::Load(_)) || used.any(|used| is_loaded[used]);
        }
        Self {
            module,
            function,
            shape,
            cfg,
            dominators,
            nest,
            innermost,
            is_loaded,
        }
    }

    /// Whether the next value of one of the loop's own header phis comes from memory, and so has no formula.
    pub fn is_data(&self, phi: InstId) -> bool {
        let next = self.function[phi].incoming(self.shape.latch);
        next.and_then(Value::as_inst)
            .is_some_and(|next| self.is_loaded[next])
    }

    /// The innermost loop of the nest that holds `block`.
    pub fn loop_of(&self, block: BlockId) -> Option<&'a CanonicalLoop> {
        self.innermost[block]
    }

    pub fn contains(&self, inst: InstId) -> bool {
        self.loop_of(self.cfg.block_of(inst)).is_some()
    }

    /// The instruction that defines `value`, if that is in the loop.
    pub fn inst_inside(&self, value: &Value) -> Option<InstId> {
        value.as_inst().filter(|&inst| self.contains(inst))
    }

    pub fn insts(&self) -> impl Iterator<Item = InstId> + '_ {
        self.shape
            .blocks
            .iter()
            .flat_map(|&block| &self.function[block].insts)
            .copied()
    }

    /// Whether every iteration that reaches the latch runs `block`.
    pub fn is_unconditional(&self, block: BlockId) -> bool {
        self.dominators.dominates(block, self.shape.latch)
    }

    pub fn unconditional_blocks(&self) -> FxHashSet<BlockId> {
        self.shape
            .blocks
            .iter()
            .copied()
            .filter(|&block| self.is_unconditional(block))
            .collect()
    }

    /// Whether every iteration runs `inst`, the last one too.
    pub fn always_runs(&self, inst: InstId) -> bool {
        self.is_unconditional(self.cfg.block_of(inst))
            && self
                .shape
                .exits
                .iter()
                .all(|exit| exit.from == self.shape.latch)
    }

    /// How an instruction or a constant expression computes `value`.
    pub fn definition<'v>(&self, value: &'v Value) -> Option<(&'v Op, Flags, &'v [Value])>
    where
        'a: 'v,
    {
        match value {
            Value::Inst(inst) => {
                let inst = &self.function[*inst];
                Some((&inst.op, inst.flags, &inst.operands))
            }
            Value::Const(constant) => match &constant.kind {
                ConstantKind::Expr(op, flags, operands) => Some((op, *flags, operands)),
                _ => None,
            },
            Value::Arg(_) => None,
        }
    }

    /// The start and the next value of a phi in the header of `member`.
    pub fn phi_inputs(&self, member: &CanonicalLoop, phi: InstId) -> [&'a Value; 2] {
        [member.preheader, member.latch].map(|from| {
            self.function[phi]
                .incoming(from)
                .expect("a phi lists every predecessor")
        })
    }

    /// Whether a value of this type is an integer, or a pointer that is no more than an integer address.
    pub fn is_plain_number(&self, ty: &Type) -> bool {
        let layout = &self.module.layout;
        match *ty {
            Type::Ptr(space) => {
                layout.is_integral(space) && layout.pointer_bits(space) == layout.index_bits(space)
            }
            _ => ty.is_int(),
        }
    }

    /// The arguments of the property with this name in the `!llvm.loop` of `member`.
    pub fn loop_property(
        &self,
        member: &CanonicalLoop,
        name: &str,
    ) -> impl Iterator<Item = &'a [Metadata]> {
        let module = self.module;
        let properties = self.loop_id(member).map_or(&[][..], |id| module.tuple(id));
        properties
            .iter()
            .filter_map(move |property| match module.tuple(property) {
                [Metadata::String(key), arguments @ ..] if &**key == name => Some(arguments),
                _ => None,
            })
    }

    pub fn loop_id(&self, member: &CanonicalLoop) -> Option<&'a Metadata> {
        self.function[self.function.terminator(member.latch)].attachment("llvm.loop")
    }
}
