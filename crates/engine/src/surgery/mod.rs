//! Edits to a copy of the scalar function, for the steps that reshape its loop.
//!
//! The function need not be valid between edits. [`Surgeon::finish`] gives it back.

mod copy;
mod fold;
mod names;
mod spine;
mod tidy;
mod versions;

use rustc_hash::FxHashMap;

pub use self::copy::Copy;
pub use self::names::{names_in_record, reworded};
pub use self::spine::{Spine, Unit, stable_order};
use crate::analysis::{CanonicalLoop, Expr};
use crate::ir::{
    BinaryOp, Block, BlockId, CastOp, Function, Inst, InstId, IntPredicate, Name, Namer, Op, Span,
    Type, Value,
};

/// Values that take the place of instructions.
pub type Substitution = FxHashMap<InstId, Value>;

pub struct Surgeon {
    pub function: Function,
    /// On purpose, nothing is tested before a version of the loop that counts on a test.
    pub skips_tests: bool,
    namer: Namer,
    /// What has taken the place of each value that is gone, for the debug records that name it.
    replaced: Substitution,
    /// So that the parts that tests have in common are computed once.
    expanded: FxHashMap<(BlockId, Expr), Value>,
}

impl Surgeon {
    pub fn new(function: &Function) -> Self {
        Self {
            function: function.clone(),
            skips_tests: false,
            namer: Namer::new(function),
            replaced: Substitution::default(),
            expanded: FxHashMap::default(),
        }
    }

    pub fn finish(mut self) -> Function {
        self.mend_names();
        self.function
    }

    pub fn type_of(&self, value: &Value) -> Type {
        self.function.type_of(value).clone()
    }

    /// A block that is printed before `next`, and that jumps to `target`.
    pub fn add_block(&mut self, stem: &str, next: BlockId, target: BlockId) -> BlockId {
        let jump = self.function.insts.push(Inst::branch(target));
        let name = self.namer.fresh(stem);
        self.place_block(name, vec![jump], Span::default(), next)
    }

    fn place_block(
        &mut self,
        name: Name,
        insts: Vec<InstId>,
        span: Span,
        next: BlockId,
    ) -> BlockId {
        let block = self.function.blocks.push(Block { name, insts, span });
        let layout = &mut self.function.layout;
        let place = layout.iter().position(|&other| other == next);
        layout.insert(place.expect("the block is laid out"), block);
        block
    }

    /// Makes `block` end in a jump. The phis of its old and new successors are left as they are.
    pub fn jump(&mut self, block: BlockId, target: BlockId) {
        let branch = self.terminator_mut(block);
        branch.op = Op::Br;
        branch.operands.clear();
        branch.blocks = [target][..].into();
        branch.attachments.retain(|it| &*it.kind == "dbg");
    }

    /// The same for a branch on a condition.
    pub fn branch(&mut self, block: BlockId, condition: Value, targets: [BlockId; 2]) {
        let branch = self.terminator_mut(block);
        branch.op = Op::CondBr;
        branch.operands = [condition].into_iter().collect();
        branch.blocks = targets[..].into();
        branch.attachments.retain(|it| &*it.kind != "prof");
    }

    /// Sends the edges from `block` to `old` to `new`.
    pub fn redirect(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        let targets = self.terminator_mut(block).blocks.iter_mut();
        targets.filter(|to| **to == old).for_each(|to| *to = new);
    }

    /// Tells the phis of `block` that what came from `old` now comes from `new`.
    pub fn arrive_from(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        for phi in self.phis(block) {
            let sources = self.function[phi].blocks.iter_mut();
            sources.filter(|it| **it == old).for_each(|it| *it = new);
        }
    }

    /// Changes the value that a phi takes from `block`, or gives it one.
    pub fn set_incoming(&mut self, phi: InstId, block: BlockId, value: Value) {
        let phi = &mut self.function[phi];
        match phi.blocks.iter().position(|&from| from == block) {
            Some(place) => phi.operands[place] = value,
            None => {
                phi.blocks.push(block);
                phi.operands.push(value);
            }
        }
    }

    pub fn incoming(&self, phi: InstId, block: BlockId) -> Value {
        let value = self.function[phi].incoming(block);
        value.expect("a phi lists every predecessor").clone()
    }

    pub fn phis(&self, block: BlockId) -> Vec<InstId> {
        self.function.phis(block).collect()
    }

    pub fn insts(&self, blocks: &[BlockId]) -> Vec<InstId> {
        let lists = blocks.iter().map(|&block| &self.function[block].insts);
        lists.flatten().copied().collect()
    }

    fn terminator_mut(&mut self, block: BlockId) -> &mut Inst {
        let terminator = self.function.terminator(block);
        &mut self.function[terminator]
    }

    /// A phi without values yet.
    pub fn add_phi(&mut self, block: BlockId, ty: &Type, stem: &str) -> InstId {
        let phi = self.function.insts.push(Inst {
            name: Some(self.namer.fresh(stem)),
            ..Inst::new(Op::Phi, ty.clone(), [])
        });
        self.function[block].insts.insert(0, phi);
        phi
    }

    /// Makes a loop whose only exit is at its latch run `last + 1` times, by a new counter from zero.
    pub fn count_to(&mut self, [entry, header, latch]: [BlockId; 3], last: &Value) -> Value {
        let ty = self.type_of(last);
        let phi = self.add_phi(header, &ty, "round");
        let counter = Value::Inst(phi);
        let next = self.binary(latch, BinaryOp::Add, &counter, &Value::int(&ty, 1));
        self.set_incoming(phi, entry, Value::zero(&ty));
        self.set_incoming(phi, latch, next);
        let is_done = self.compare(latch, IntPredicate::Eq, &counter, last);
        let mut successors = self.function.successors(latch).iter().copied();
        let exit = successors.find(|&to| to != header);
        self.branch(latch, is_done, [exit.expect("it has an exit"), header]);
        counter
    }

    /// Puts an instruction at the end of a block, unless its value is plain to see.
    pub fn emit(&mut self, block: BlockId, inst: Inst, stem: &str) -> Value {
        if let Some(value) = fold::fold(&inst) {
            return value;
        }
        let name = (inst.ty != Type::Void).then(|| self.namer.fresh(stem));
        let id = self.function.insts.push(Inst { name, ..inst });
        let insts = &mut self.function[block].insts;
        insts.insert(insts.len() - 1, id);
        Value::Inst(id)
    }

    pub fn insert_after(
        &mut self,
        block: BlockId,
        anchor: InstId,
        inst: Inst,
        stem: &str,
    ) -> InstId {
        let name = Some(self.namer.fresh(stem));
        let id = self.function.insts.push(Inst { name, ..inst });
        let insts = &mut self.function[block].insts;
        let place = insts.iter().position(|&other| other == anchor);
        insts.insert(place.expect("the anchor is in the block") + 1, id);
        id
    }

    pub fn binary(&mut self, block: BlockId, op: BinaryOp, a: &Value, b: &Value) -> Value {
        let inst = Inst::new(Op::Binary(op), self.type_of(a), [a.clone(), b.clone()]);
        self.emit(block, inst, op.keyword())
    }

    pub fn compare(&mut self, block: BlockId, test: IntPredicate, a: &Value, b: &Value) -> Value {
        let inst = Inst::new(Op::ICmp(test), Type::BOOL, [a.clone(), b.clone()]);
        self.emit(block, inst, "cmp")
    }

    pub fn select(&mut self, block: BlockId, operands: [Value; 3]) -> Value {
        let inst = Inst::new(Op::Select, self.type_of(&operands[1]), operands);
        self.emit(block, inst, "pick")
    }

    /// `a` if it passes the test against `b`, and else `b`.
    pub fn extremum(&mut self, block: BlockId, test: IntPredicate, a: &Value, b: &Value) -> Value {
        let is_first = self.compare(block, test, a, b);
        self.select(block, [is_first, a.clone(), b.clone()])
    }

    pub fn freeze(&mut self, block: BlockId, value: &Value) -> Value {
        let inst = Inst::new(Op::Freeze, self.type_of(value), [value.clone()]);
        self.emit(block, inst, "frozen")
    }

    /// An unsigned number, in another width.
    pub fn resize(&mut self, block: BlockId, value: &Value, ty: &Type) -> Value {
        let cast = match self.type_of(value).int_bits().cmp(&ty.int_bits()) {
            std::cmp::Ordering::Equal => return value.clone(),
            std::cmp::Ordering::Less => CastOp::ZExt,
            std::cmp::Ordering::Greater => CastOp::Trunc,
        };
        let inst = Inst::new(Op::Cast(cast), ty.clone(), [value.clone()]);
        self.emit(block, inst, "resized")
    }

    /// `start + count × step`, for an integer or for a pointer, whose step is in bytes.
    pub fn advance(&mut self, block: BlockId, start: &Value, count: &Value, step: &Value) -> Value {
        let count = self.resize(block, count, &self.type_of(step));
        let distance = self.binary(block, BinaryOp::Mul, &count, step);
        let ty = self.type_of(start);
        if !ty.is_ptr() {
            return self.binary(block, BinaryOp::Add, &distance, start);
        }
        let inst = Inst::new(Op::Gep(Type::I8), ty, [start.clone(), distance]);
        self.emit(block, inst, "at")
    }

    pub fn expand(&mut self, block: BlockId, expr: &Expr) -> Value {
        let applied = match expr {
            Expr::Value(value) => return value.clone(),
            Expr::Apply(applied) => applied,
        };
        let key = (block, expr.clone());
        if let Some(value) = self.expanded.get(&key) {
            return value.clone();
        }
        let operands = applied.operands.iter();
        let operands: Vec<_> = operands.map(|it| self.expand(block, it)).collect();
        // The module may not declare these intrinsics.
        let test = match applied.op.intrinsic().map(|intrinsic| intrinsic.name) {
            Some("smax") => Some(IntPredicate::Sgt),
            Some("smin") => Some(IntPredicate::Slt),
            Some("umax") => Some(IntPredicate::Ugt),
            Some("umin") => Some(IntPredicate::Ult),
            _ => None,
        };
        let value = match test {
            Some(test) => self.extremum(block, test, &operands[0], &operands[1]),
            None => {
                let inst = Inst::new(applied.op.clone(), applied.ty.clone(), operands);
                self.emit(block, inst, "pre")
            }
        };
        self.expanded.insert(key, value.clone());
        value
    }

    /// Changes the operands of the instructions of these blocks. A value that is put in is not looked up again.
    pub fn substitute(&mut self, blocks: &[BlockId], substitution: &Substitution) {
        for inst in self.insts(blocks) {
            for operand in &mut self.function[inst].operands {
                if let Some(value) = operand.as_inst().and_then(|it| substitution.get(&it)) {
                    *operand = value.clone();
                }
            }
        }
    }

    /// The same in a loop, and for the values that leave it.
    pub fn replace_within(&mut self, shape: &CanonicalLoop, substitution: &Substitution) {
        let exits = shape.exits.iter().map(|exit| exit.to);
        let blocks: Vec<_> = shape.blocks.iter().copied().chain(exits).collect();
        self.substitute(&blocks, substitution);
    }

    /// The same in the whole function, for instructions that are to go.
    pub fn replace(&mut self, substitution: Substitution) {
        self.substitute(&self.function.layout.clone(), &substitution);
        self.replaced.extend(substitution);
    }
}
