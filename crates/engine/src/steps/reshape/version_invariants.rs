//! Loads a size or a pointer once, before the loop, and tests that no store of the loop can change it.
//!
//! ```text
//! for i < v->size: v->data[i] = 0       size = v->size; data = v->data
//!                                       if data[0..size] misses *v: for i < size: data[i] = 0
//! ```
//!
//! A store of a byte may change anything, so the compiler loads both again in every iteration. If the stores miss them
//! for the values that they have at the start, then they keep those values.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::analysis::{Expr, ScalarLoop, evolve, survey};
use crate::ir::{Access, DomTree, Flags, InstId, IntPredicate, Op, Type, Value};
use crate::order::Ordered;
use crate::steps::stage::Nest;
use crate::surgery::{Substitution, Surgeon};
use crate::vplan::Log;

pub fn version_on_invariants<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let scalar = nest.scalar();
    let shape = nest.shape();
    let steady = evolve(&scalar, &FxHashSet::default()).memory.steady_loads;
    if steady.is_empty() {
        return None;
    }
    let mut surgeon = nest.operate()?;
    let entry = surgeon.add_version(shape);
    let hoister = Hoister {
        scalar: &scalar,
        dominators: DomTree::new(scalar.function, &scalar.cfg),
    };
    let mut hoisted = Substitution::default();
    // The values that the first iteration is sure to see, from which more addresses may be computed.
    let mut known = Substitution::default();
    for load in steady.iter().map(|it| it.load) {
        if let Some(value) = hoister.hoist(&mut surgeon, load, &mut known) {
            hoisted.insert(load, value);
        }
    }
    let loads = hoisted.keys().copied().ordered().collect_vec();
    let mut tests = Vec::new();
    // LLVM loads some of them at the end of an iteration, for the next one.
    for phi in surgeon.phis(shape.header) {
        let start = surgeon.incoming(phi, entry);
        let is_loaded = start
            .as_inst()
            .is_some_and(|it| scalar.function[it].address().is_some());
        let next = scalar.next(phi).as_inst().and_then(|it| hoisted.get(&it));
        if let Some(next) = next.filter(|it| is_loaded && !surgeon.type_of(it).is_float()) {
            let operands = [&start, next].map(|it| Expr::Value(it.clone()));
            tests.push(Expr::apply(
                Op::ICmp(IntPredicate::Ne),
                Type::BOOL,
                operands.into(),
            ));
            hoisted.insert(phi, start);
        }
    }
    surgeon.replace_within(shape, &hoisted);

    // The loads are still in the loop, though nothing uses them, so they get their tests like any other.
    let trial = nest.after(surgeon, nest.header)?;
    let separation = survey(&trial.scalar(), &loads)?.separation?;
    let mut surgeon = trial.operate().filter(|_| !loads.is_empty())?;
    surgeon.add_tests(shape.preheader, &tests);
    surgeon.separate(shape.preheader, &separation);
    surgeon.remove_unused(&shape.blocks);
    for &load in &loads {
        log.note(&[load.into()], "{0} is loaded once, before the loop.");
    }
    log.note(
        &[shape.preheader.into()],
        "{0} tests that no store can change that, and that no arrays overlap. Otherwise the loop runs as it was \
         written.",
    );
    nest.after(surgeon, nest.header)
}

struct Hoister<'a> {
    scalar: &'a ScalarLoop<'a>,
    dominators: DomTree,
}

impl Hoister<'_> {
    /// `None` if the load might trap before the loop.
    fn hoist(
        &self,
        surgeon: &mut Surgeon,
        load: InstId,
        known: &mut Substitution,
    ) -> Option<Value> {
        let scalar = self.scalar;
        let preheader = scalar.shape.preheader;
        let mut inst = scalar.function[load].clone();
        let is_sure = self.runs_in_first_iteration(load);
        if !is_sure && !self.is_within_read_object(load) {
            return None;
        }
        let is_inside = |inst| scalar.contains(inst);
        let is_harmless = |inst| scalar.may_speculate(inst);
        inst.operands[0] = surgeon.recompute(
            preheader,
            &inst.operands[0],
            known,
            &is_inside,
            &is_harmless,
        )?;
        // What the metadata says of the value, it says only of a load that runs, and where it runs.
        inst.attachments
            .retain(|it| ["dbg", "tbaa"].contains(&&*it.kind));
        inst.debug_records.clear();
        if !is_sure {
            inst.op = Op::Load(Access::aligned(1));
        }
        let value = surgeon.emit(preheader, inst, "steady");
        let mut earlier = scalar.insts().take_while(|&it| it != load);
        if is_sure && !earlier.any(|it| matches!(scalar.function[it].op, Op::Store(_))) {
            known.insert(load, value.clone());
            return Some(value);
        }
        // It may not have been written yet.
        Some(surgeon.freeze(preheader, &value))
    }

    fn runs_in_first_iteration(&self, inst: InstId) -> bool {
        let shape = self.scalar.shape;
        let block = self.scalar.cfg.block_of(inst);
        let mut ends = shape.exits.iter().map(|it| it.from).chain([shape.latch]);
        ends.all(|end| self.dominators.dominates(block, end))
    }

    /// Whether it reads a field of an object, of which a field that lies no lower is sure to be read in the loop.
    fn is_within_read_object(&self, load: InstId) -> bool {
        let Some((base, end)) = self.field(load) else {
            return false;
        };
        let mut sure = self
            .scalar
            .insts()
            .filter(|&it| self.runs_in_first_iteration(it));
        self.scalar.is_invariant(base)
            && sure.any(|other| {
                self.field(other)
                    .is_some_and(|it| it.0 == base && it.1 >= end)
            })
    }

    /// The pointer that an access is a constant way above, in the same object, and how far above it the access ends.
    fn field(&self, access: InstId) -> Option<(&Value, u64)> {
        let ScalarLoop {
            module, function, ..
        } = *self.scalar;
        let inst = &function[access];
        let size = module
            .store_size(&inst.ty)
            .filter(|_| matches!(inst.op, Op::Load(_)))?;
        let address = inst.address()?;
        let step = address.as_inst().map(|it| &function[it]);
        match step.map(|it| (&it.op, it.flags, &it.operands[..])) {
            Some((Op::Gep(Type::Int(8)), flags, [base, offset]))
                if flags.contains(Flags::INBOUNDS) =>
            {
                let offset = u32::try_from(offset.as_signed()?).ok()?;
                Some((base, u64::from(offset) + size))
            }
            _ => Some((address, size)),
        }
    }
}
