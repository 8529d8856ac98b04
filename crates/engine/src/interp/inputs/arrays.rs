//! Which arrays a function works on, and which of them may overlap.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Overlap;
use crate::interp::{Subject, parameter_name};
use crate::ir::{CastOp, ConstantKind, Function, Inst, InstId, Metadata, Op, Value};

const MAX_OVERLAPPING_PAIRS: usize = 12;

pub struct Arrays {
    /// Each access of the loop, with the pointer to its array.
    roots: Vec<(InstId, Value)>,
    /// By the argument, global or load that gives the pointer.
    names: FxHashMap<Value, String>,
    /// Those that the loop accesses.
    accessed: IndexMap<Value, Usage, FxBuildHasher>,
    /// The loop's metadata, or the choice of an outer loop, promises that its iterations are independent.
    pub is_parallel: bool,
}

#[derive(Default)]
struct Usage {
    is_written: bool,
    element_size: u64,
    /// It is `noalias`, or its accesses are in alias scopes.
    is_exclusive: bool,
    type_tags: FxHashSet<Metadata>,
}

type Accessed<'a> = (&'a Value, &'a Usage);

impl Arrays {
    pub fn new(
        Subject {
            module,
            function,
            shape,
        }: Subject,
    ) -> Self {
        let mut arrays = Self {
            names: FxHashMap::default(),
            accessed: IndexMap::default(),
            roots: Vec::new(),
            is_parallel: false,
        };
        let mut roots = FxHashMap::default();
        for &id in shape
            .blocks
            .iter()
            .flat_map(|&block| &function[block].insts)
        {
            let inst = &function[id];
            let Some(address) = inst.address() else {
                continue;
            };
            let root = root_of(function, address, &mut roots);
            arrays.roots.push((id, root.clone()));
            let has = |kinds: [&str; 2]| kinds.iter().any(|kind| inst.attachment(kind).is_some());
            let is_noalias = |index: u32| {
                module.attribute(&function.parameters[index as usize].attributes, "noalias")
            };
            let is_exclusive = matches!(root, Value::Arg(index) if is_noalias(index).is_some());
            let is_store = matches!(inst.op, Op::Store(_));
            let usage = arrays.accessed.entry(root).or_default();
            usage.is_written |= is_store;
            usage.is_exclusive |= is_exclusive || has(["alias.scope", "noalias"]);
            usage.type_tags.extend(inst.attachment("tbaa").cloned());
            let ty = if is_store {
                function.type_of(&inst.operands[0])
            } else {
                &inst.ty
            };
            usage.element_size = usage.element_size.max(module.alloc_size(ty).unwrap_or(1));
            arrays.is_parallel |= has(["llvm.access.group", "llvm.mem.parallel_loop_access"]);
        }
        arrays.is_parallel |= !shape.inner.is_empty();
        arrays.name_all(function);
        arrays
    }

    fn name_all(&mut self, function: &Function) {
        let arguments = (0..function.parameters.len())
            .map(|at| (Value::Arg(at as u32), parameter_name(function, at)));
        let loads = function
            .insts
            .iter()
            .filter(|(_, inst)| matches!(inst.op, Op::Load(_)) && inst.ty.is_ptr());
        let loads = loads.filter_map(|(id, load)| {
            let name = load.name.as_ref()?;
            Some((
                Value::Inst(id),
                if name.is_number() {
                    format!("ptr{name}")
                } else {
                    name.to_string()
                },
            ))
        });
        let globals = self
            .accessed
            .keys()
            .filter_map(|root| Some((root.clone(), format!("@{}", root.as_global()?))));
        self.names = arguments.chain(loads).chain(globals).collect();
    }

    pub fn name(&self, root: &Value) -> &str {
        self.names.get(root).map_or("data", String::as_str)
    }

    pub fn accesses(&self) -> Vec<(InstId, &str)> {
        self.roots
            .iter()
            .map(|(access, root)| (*access, self.name(root)))
            .collect()
    }

    pub fn named(&self, name: &str) -> Option<&Value> {
        self.accessed.keys().find(|root| self.name(root) == name)
    }

    /// The size of the widest element that the loop accesses through this pointer.
    pub fn element_size(&self, root: &Value) -> Option<u64> {
        Some(self.accessed.get(root)?.element_size)
    }

    /// Whether the function promises that what it accesses through these two pointers does not overlap. A run does
    /// not notice when that is broken, so inputs that are made up never put them in one array.
    fn are_kept_apart(&self, a: &Value, b: &Value) -> bool {
        let (Some(a), Some(b)) = (self.accessed.get(a), self.accessed.get(b)) else {
            return false;
        };
        let types_agree = a.type_tags.is_empty()
            || b.type_tags.is_empty()
            || a.type_tags.union(&b.type_tags).count() == 1;
        (a.is_written || b.is_written) && (a.is_exclusive || b.is_exclusive || !types_agree)
    }

    /// Whether these two cannot be the start and the end of one array.
    pub fn are_two_arrays(&self, a: &Value, b: &Value) -> bool {
        let usages = self.accessed.get(a).zip(self.accessed.get(b));
        let could_collide = usages.is_some_and(|(a, b)| a.is_written || b.is_written);
        self.are_kept_apart(a, b) || (self.is_parallel && could_collide)
    }

    pub fn rules_out(&self, overlap: &Overlap) -> bool {
        self.named(&overlap.array)
            .zip(self.named(&overlap.onto))
            .is_some_and(|(a, b)| self.are_kept_apart(a, b))
    }

    /// For each pair, distances that are within a vector, at its edge, and beyond it.
    pub fn overlaps(&self, lanes: u32) -> Vec<Overlap> {
        let is_movable = |root: &Value| root.as_const().is_none() && self.names.contains_key(root);
        let free = self
            .accessed
            .iter()
            .filter(|(root, usage)| !usage.is_exclusive && is_movable(root));
        let pairs = free
            .tuple_combinations()
            .filter(|((a, first), (b, second))| {
                (first.is_written || second.is_written) && !self.are_kept_apart(a, b)
            });
        let lanes = i64::from(lanes);
        let distances = [1, 0, 2, lanes - 1, lanes, lanes + 1]
            .into_iter()
            .flat_map(|it| [-it, it])
            .unique();
        let overlap = |(distance, ((onto, a), (array, b))): (i64, (Accessed, Accessed))| Overlap {
            array: self.name(array).into(),
            onto: self.name(onto).into(),
            offset: distance * a.element_size.max(b.element_size) as i64,
        };
        distances
            .cartesian_product(pairs.take(MAX_OVERLAPPING_PAIRS).collect_vec())
            .map(overlap)
            .collect()
    }
}

/// The pointer from which an address is computed. Of several, it is the first.
fn root_of(function: &Function, address: &Value, known: &mut FxHashMap<Value, Value>) -> Value {
    let mut seen = FxHashSet::from_iter([address.clone()]);
    let mut pending = vec![address];
    let mut root = address.clone();
    while let Some(value) = pending.pop() {
        let bases = match value {
            _ if known.contains_key(value) => &[][..],
            Value::Inst(inst) => bases_of(&function[*inst]),
            Value::Const(constant)
                if let ConstantKind::Expr(Op::Gep(_), _, operands) = &constant.kind =>
            {
                &operands[..1]
            }
            _ => &[],
        };
        if bases.is_empty() {
            root = known.get(value).unwrap_or(value).clone();
            break;
        }
        pending.extend(bases.iter().rev().filter(|&base| seen.insert(base.clone())));
    }
    known.insert(address.clone(), root.clone());
    root
}

fn bases_of(inst: &Inst) -> &[Value] {
    match inst.op {
        Op::Gep(_) | Op::Freeze | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {
            &inst.operands[..1]
        }
        Op::Select => &inst.operands[1..],
        Op::Phi => &inst.operands,
        _ => &[],
    }
}
