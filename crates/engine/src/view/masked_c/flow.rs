//! The code around the vector loop. Each path is written out to its `return`, so a branch is an `if` without an `else`,
//! and a phi is the value of the edge that the path took.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::expression::Expression;
use super::{Item, Writer, Written};
use crate::ir::{self, Op, Value};
use crate::vplan::{BlockId, BlockRole, ValueId};

/// Where the scalar loop starts, if the plan leaves iterations to it.
const REST: &str = "rest";
/// A path that is longer goes round a loop other than ours.
const MAX_BLOCKS: usize = 100;

/// The edge that a path takes next.
#[derive(Clone, Copy)]
enum Edge {
    Ir(ir::BlockId, ir::BlockId),
    Plan(BlockId, BlockId),
}

/// What follows a block.
enum Next {
    End,
    Jump(Edge),
    Branch(Expression, Edge, Edge),
}

impl Writer<'_> {
    pub(super) fn body(&mut self) -> Written<()> {
        let header = self.scalar_header;
        for phi in self.function.phis(header).collect_vec() {
            let ty = &self.function[phi].ty;
            let stem = format!("next_{}", self.stem(Some(phi), ty));
            self.declare(
                Item::Ir(Value::Inst(phi)),
                &stem,
                Expression::scalar("0", ty),
            )?;
        }
        let declarations = self.lines.len();
        let first = self.ir_block(self.function.entry())?;
        self.follow(first, 0, false)?;
        let jump = format!("goto {REST};");
        if self.lines.last().is_some_and(|line| line.trim() == jump) {
            self.lines.pop();
        } else if !self.lines.iter().any(|line| line.contains(&jump)) {
            self.lines.drain(..declarations);
            self.lines.pop_if(|line| line.trim() == "return;");
            return Ok(());
        }
        if self.lines.iter().any(|line| line.contains(&jump)) {
            self.lines.push(format!("{REST}:"));
        }
        self.line("// The scalar loop does what is left.")?;
        self.braced("for (;;)", |writer| {
            let first = writer.ir_block(header)?;
            writer.follow(first, 0, true)?;
            writer.lines.pop_if(|line| line.trim() == "continue;");
            Ok(())
        })
    }

    /// `length` is that of the path so far.
    fn follow(&mut self, next: Next, length: usize, is_in_rest: bool) -> Written<()> {
        if length > MAX_BLOCKS {
            return Err("a function with another loop".into());
        }
        let take = |writer: &mut Self, edge| {
            let next = writer.enter(edge, is_in_rest)?;
            writer.follow(next, length + 1, is_in_rest)
        };
        match next {
            Next::End => Ok(()),
            Next::Jump(edge) => take(self, edge),
            Next::Branch(condition, yes, no) if condition.is_literal() => {
                take(self, if condition.text == "0" { no } else { yes })
            }
            Next::Branch(condition, yes, no) => {
                // The vector loop stays outside all braces, so that the scalar loop sees the variables before it.
                let (condition, aside, onward) = match yes {
                    Edge::Ir(_, to) if !is_in_rest && self.leads_to_loop(to) => {
                        (condition.negated(), no, yes)
                    }
                    _ => (condition, yes, no),
                };
                let known = self.known.clone();
                self.braced(&format!("if ({condition})"), |writer| take(writer, aside))?;
                self.shorten_if();
                self.known = known;
                take(self, onward)
            }
        }
    }

    /// Puts an `if` with one statement on one line.
    fn shorten_if(&mut self) {
        if let [.., head, statement, _] = &self.lines[..]
            && let Some(head) = head
                .strip_suffix('{')
                .filter(|head| head.trim().starts_with("if "))
        {
            let line = format!("{head}{}", statement.trim());
            self.lines.truncate(self.lines.len() - 3);
            self.lines.push(line);
        }
    }

    fn leads_to_loop(&self, start: ir::BlockId) -> bool {
        let mut seen = FxHashSet::default();
        let mut blocks = vec![start];
        while let Some(block) = blocks.pop() {
            if seen.insert(block) {
                blocks.extend(self.function.successors(block));
            }
        }
        seen.contains(&self.scalar_header)
    }

    fn enter(&mut self, edge: Edge, is_in_rest: bool) -> Written<Next> {
        match edge {
            Edge::Ir(_, to) if to == self.scalar_header && !is_in_rest => {
                self.plan_block(self.plan.entry())
            }
            Edge::Ir(from, to) => {
                let incoming = |phi: ir::InstId| {
                    let inst = &self.function[phi];
                    let position = inst
                        .blocks
                        .iter()
                        .position(|&it| it == from)
                        .expect("a phi has each predecessor");
                    Ok((
                        Item::Ir(Value::Inst(phi)),
                        self.ir_value(&inst.operands[position])?,
                    ))
                };
                let values: Written<_> = self.function.phis(to).map(incoming).collect();
                self.arrive(to, values?, "continue;")
            }
            Edge::Plan(from, to) if to == self.plan.header => {
                self.vector_loop(from)?;
                let latch = self.plan.latch;
                let after = self.plan[latch].successors.iter().find(|&&it| it != to);
                Ok(Next::Jump(Edge::Plan(
                    latch,
                    *after.expect("the loop has an exit"),
                )))
            }
            Edge::Plan(from, to) => {
                let block = &self.plan[to];
                let incoming = |phi: ValueId| {
                    let recipe = &self.plan[phi];
                    let source = recipe.source.filter(|_| block.role.ends_plan());
                    let item = source.map_or(Item::Plan(phi), |inst| Item::Ir(Value::Inst(inst)));
                    Ok((
                        item,
                        self.value(recipe.incoming(from).expect("a phi has each predecessor"))?,
                    ))
                };
                let values: Written<Vec<_>> =
                    self.plan.phis(to).into_iter().map(incoming).collect();
                match (block.role, block.source) {
                    (BlockRole::Exit | BlockRole::ScalarHeader, Some(source)) => {
                        self.arrive(source, values?, &format!("goto {REST};"))
                    }
                    _ => {
                        self.known.extend(values?);
                        self.plan_block(to)
                    }
                }
            }
        }
    }

    /// `values` are those of the block's phis, and `jump` leads to the scalar loop's header.
    fn arrive(
        &mut self,
        block: ir::BlockId,
        values: Vec<(Item, Expression)>,
        jump: &str,
    ) -> Written<Next> {
        if block != self.scalar_header {
            self.known.extend(values);
            return self.ir_block(block);
        }
        self.assign_together(values)?;
        self.line(jump)?;
        Ok(Next::End)
    }

    fn ir_block(&mut self, block: ir::BlockId) -> Written<Next> {
        for &id in &self.function[block].insts {
            let inst = &self.function[id];
            let edge = |position: usize| Edge::Ir(block, inst.blocks[position]);
            let operand = |position: usize| self.ir_value(&inst.operands[position]);
            match inst.op {
                Op::Br => return Ok(Next::Jump(edge(0))),
                Op::CondBr => return Ok(Next::Branch(operand(0)?, edge(0), edge(1))),
                Op::Ret if inst.operands.is_empty() => self.line("return;")?,
                Op::Ret => self.line(format!("return {};", operand(0)?))?,
                Op::Store(_) => {
                    let value = operand(0)?;
                    let element = self.element(Item::Ir(inst.operands[1].clone()), &value.ty)?;
                    self.line(format!("{element} = {value};"))?;
                }
                Op::Phi | Op::Gep(_) => {}
                // A cast or a comparison reads better where it is used.
                Op::Cast(_) | Op::ICmp(_) => {}
                _ => {
                    let value = self.instruction(id)?;
                    self.declare(
                        Item::Ir(Value::Inst(id)),
                        &self.stem(Some(id), &inst.ty),
                        value,
                    )?;
                }
            }
        }
        Ok(Next::End)
    }

    fn plan_block(&mut self, block: BlockId) -> Written<Next> {
        self.statements(block)?;
        let edge = |position: usize| Edge::Plan(block, self.plan[block].successors[position]);
        Ok(match self.plan.terminator(block) {
            Some(branch) => Next::Branch(self.condition(branch)?, edge(0), edge(1)),
            None => Next::Jump(edge(0)),
        })
    }
}
