//! How a plan file names the values, the instructions and the blocks of its scalar function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scanner::{Result, Scanner, Word};
use crate::analysis::CanonicalLoop;
use crate::ir::{BlockId, Cfg, DomTree, Function, InstId, Module, Op, Value};
use crate::vplan::Rule;

pub struct ScalarNames<'a> {
    pub module: &'a Module,
    /// In canonical form.
    pub function: &'a Function,
    pub shape: &'a CanonicalLoop,
    values: FxHashMap<&'a str, Value>,
    blocks: FxHashMap<&'a str, BlockId>,
    /// Each instruction's block, and its number in it.
    places: FxHashMap<InstId, (BlockId, usize)>,
    loop_blocks: FxHashSet<BlockId>,
    /// The loop's stores, by their address.
    stores: FxHashMap<&'a Value, Vec<InstId>>,
    dominators: DomTree,
}

impl<'a> ScalarNames<'a> {
    pub fn new(module: &'a Module, function: &'a Function, shape: &'a CanonicalLoop) -> Self {
        let parameters = function.parameters.iter().zip(0..);
        let mut names = Self {
            module,
            function,
            shape,
            values: parameters
                .map(|(parameter, index)| (parameter.name.as_str(), Value::Arg(index)))
                .collect(),
            blocks: function
                .layout
                .iter()
                .map(|&block| (function[block].name.as_str(), block))
                .collect(),
            places: FxHashMap::default(),
            loop_blocks: shape.blocks.iter().copied().collect(),
            stores: FxHashMap::default(),
            dominators: DomTree::new(function, &Cfg::new(function)),
        };
        for &block in &function.layout {
            for (number, &id) in function[block].insts.iter().enumerate() {
                let inst = &function[id];
                names.places.insert(id, (block, number));
                names.values.extend(
                    inst.name
                        .as_ref()
                        .map(|name| (name.as_str(), Value::Inst(id))),
                );
                let is_store_of_loop = matches!(inst.op, Op::Store(_)) && names.is_in_loop(block);
                if let Some(address) = inst.address().filter(|_| is_store_of_loop) {
                    names.stores.entry(address).or_default().push(id);
                }
            }
        }
        names
    }

    pub fn is_in_loop(&self, block: BlockId) -> bool {
        self.loop_blocks.contains(&block)
    }

    pub fn block(&self, name: &str) -> Option<BlockId> {
        self.blocks.get(name).copied()
    }

    pub fn inst(&self, name: &str) -> Option<InstId> {
        self.values.get(name)?.as_inst()
    }

    pub fn only_store_to(&self, address: &Value) -> Option<InstId> {
        match self.stores.get(address)?[..] {
            [store] => Some(store),
            _ => None,
        }
    }

    /// A value that is there when the plan starts.
    pub fn live_in(&self, name: Word) -> Result<Value> {
        let is_ready = |value: &&Value| {
            value.as_inst().is_none_or(|inst| {
                self.dominators
                    .dominates(self.places[&inst].0, self.shape.preheader)
            })
        };
        match self.values.get(name.text).filter(is_ready) {
            Some(value) => Ok(value.clone()),
            None => name.breaks(
                Rule::Dominance,
                "is defined neither in the plan nor before the loop",
            ),
        }
    }

    pub fn read_block(&self, text: &mut Scanner) -> Result<BlockId> {
        let name = text.name_after("%")?;
        self.block(name.text).map_or_else(
            || name.breaks(Rule::ScalarLoop, "is no block of the scalar function"),
            Ok,
        )
    }

    /// `%name`, or for an instruction that has none, `%block#number`.
    pub fn spell(&self, inst: InstId) -> String {
        let (block, number) = self.places[&inst];
        match &self.function[inst].name {
            Some(name) => format!("%{name}"),
            None => format!("%{}#{number}", self.function[block].name),
        }
    }

    pub fn read_inst(&self, text: &mut Scanner) -> Result<InstId> {
        let start = *text;
        let name = text.name_after("%")?;
        let inst = if text.eat("#") {
            let number = text.number()? as usize;
            self.block(name.text)
                .and_then(|block| self.function[block].insts.get(number).copied())
        } else {
            self.inst(name.text)
        };
        inst.map_or_else(
            || {
                text.since(start)
                    .breaks(Rule::ScalarLoop, "is no instruction of the scalar function")
            },
            Ok,
        )
    }
}
