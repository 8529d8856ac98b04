use std::ops::{Index, IndexMut};
use std::rc::Rc;

use cranelift_entity::{PrimaryMap, entity_impl};

use super::{Attributes, Inst, InstId, Name, Span, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "block");

/// A function with a body. Ids are never reused, so they mean the same in every copy that is made of it.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    /// Linkage, visibility, calling convention and the attributes of the result.
    pub result_attributes: Attributes,
    pub result: Type,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// `unnamed_addr`, the address space and the function's attributes.
    pub attributes: Attributes,
    /// Section, personality, metadata and whatever else stands between the attributes and the body.
    pub trailer: Rc<str>,
    pub insts: PrimaryMap<InstId, Inst>,
    pub blocks: PrimaryMap<BlockId, Block>,
    /// The blocks in the order in which they are printed, the entry first.
    pub layout: Vec<BlockId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub ty: Type,
    pub attributes: Attributes,
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub name: Name,
    /// Phis first, the terminator last.
    pub insts: Vec<InstId>,
    pub span: Span,
}

impl Function {
    /// A clone that takes so many more instructions without moving them all.
    pub fn copy_with_room(&self, room: usize) -> Self {
        let mut insts = Vec::with_capacity(self.insts.len() + room);
        insts.extend_from_slice(self.insts.values().as_slice());
        Self {
            name: self.name.clone(),
            result_attributes: self.result_attributes.clone(),
            result: self.result.clone(),
            parameters: self.parameters.clone(),
            attributes: self.attributes.clone(),
            trailer: self.trailer.clone(),
            insts: insts.into(),
            blocks: self.blocks.clone(),
            layout: self.layout.clone(),
            ..*self
        }
    }

    pub fn entry(&self) -> BlockId {
        self.layout[0]
    }

    pub fn terminator(&self, block: BlockId) -> InstId {
        *self[block]
            .insts
            .last()
            .expect("every block ends in a terminator")
    }

    /// One entry for each edge, so a block may be listed more than once.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self[self.terminator(block)].blocks
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self[block]
            .insts
            .iter()
            .copied()
            .take_while(|&inst| self[inst].is_phi())
    }

    pub fn type_of<'a>(&'a self, value: &'a Value) -> &'a Type {
        match value {
            Value::Inst(inst) => &self[*inst].ty,
            Value::Arg(index) => &self.parameters[*index as usize].ty,
            Value::Const(constant) => &constant.ty,
        }
    }

    /// The name of an instruction's result or of a parameter.
    pub fn name_of(&self, value: &Value) -> Option<&Name> {
        match value {
            Value::Inst(inst) => self[*inst].name.as_ref(),
            Value::Arg(index) => Some(&self.parameters[*index as usize].name),
            Value::Const(_) => None,
        }
    }
}

impl Index<InstId> for Function {
    type Output = Inst;

    fn index(&self, inst: InstId) -> &Inst {
        &self.insts[inst]
    }
}

impl IndexMut<InstId> for Function {
    fn index_mut(&mut self, inst: InstId) -> &mut Inst {
        &mut self.insts[inst]
    }
}

impl Index<BlockId> for Function {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block]
    }
}

impl IndexMut<BlockId> for Function {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block]
    }
}
