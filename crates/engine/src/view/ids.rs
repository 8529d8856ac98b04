//! The engine's ids as the public [`Id`].

use crate::Id;
use crate::ir::{self, InstId, Value};
use crate::vplan::print::Subject;
use crate::vplan::{BlockId, Entity, RegionId, ValueId};

macro_rules! id_from {
    ($($variant:ident($id:ty)),*) => {
        $(impl From<$id> for Id {
            fn from(id: $id) -> Self {
                Self::$variant(id.as_u32())
            }
        })*
    };
}

id_from!(
    Inst(InstId),
    IrBlock(ir::BlockId),
    Value(ValueId),
    Block(BlockId),
    Region(RegionId)
);

impl From<Entity> for Id {
    fn from(entity: Entity) -> Self {
        match entity {
            Entity::Inst(inst) => inst.into(),
            Entity::IrBlock(block) => block.into(),
            Entity::Value(value) => value.into(),
            Entity::Block(block) => block.into(),
        }
    }
}

impl From<Subject> for Id {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Value(value) => value.into(),
            Subject::Block(block) => block.into(),
            Subject::Region(region) => region.into(),
        }
    }
}

/// A constant has no id.
pub fn of_value(value: &Value) -> Option<Id> {
    match value {
        Value::Inst(inst) => Some((*inst).into()),
        Value::Arg(index) => Some(Id::Argument(*index)),
        Value::Const(_) => None,
    }
}
