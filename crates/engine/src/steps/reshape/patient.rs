//! What the reshaping steps have in common: which loops they may touch, and how they hand the result on.

use std::borrow::Cow;

use crate::analysis::{
    CallKind, CanonicalLoop, ScalarLoop, canonicalize, classify_call, is_sanitized,
};
use crate::ir::{BlockId, InstId, Op};
use crate::steps::stage::Nest;
use crate::surgery::Surgeon;

/// How many instructions a loop may have before it is reshaped, and after.
pub const MAX_INSTRUCTIONS: usize = 1024;

impl<'a> Nest<'a> {
    pub fn shape(&self) -> &CanonicalLoop {
        self.shape.as_ref().expect("the loop is canonical")
    }

    pub fn scalar(&self) -> ScalarLoop<'_> {
        ScalarLoop::new(self.module, &self.function, self.shape())
    }

    /// Whether all that the loop does is to compute, load, store and branch.
    pub fn may_be_reshaped(&self) -> bool {
        let function = &*self.function;
        let blocks = self.shape().blocks.iter();
        let mut insts = blocks.flat_map(|&block| &function[block].insts);
        insts.clone().count() <= MAX_INSTRUCTIONS
            && insts.all(|&inst| self.is_plain(inst))
            && !is_sanitized(self.module, function)
    }

    fn is_plain(&self, inst: InstId) -> bool {
        match &self.function[inst].op {
            Op::Load(access) | Op::Store(access) => access.is_simple(),
            call @ Op::Call(_) => matches!(
                classify_call(self.module, &self.function, call),
                Some(CallKind::Intrinsic(_))
            ),
            Op::Opaque(_) | Op::Alloca { .. } => false,
            _ => true,
        }
    }

    pub(super) fn operate(&self) -> Option<Surgeon> {
        let mut surgeon = self
            .may_be_reshaped()
            .then(|| Surgeon::new(&self.function))?;
        surgeon.skips_tests = self.skips_tests;
        Some(surgeon)
    }

    /// The nest that an operation leaves, whose loop has this header.
    pub(super) fn after(&self, surgeon: Surgeon, header: BlockId) -> Option<Nest<'a>> {
        let mut function = Cow::Owned(surgeon.finish());
        let shape = canonicalize(&mut function, header, &mut drop).ok()?;
        Some(Nest {
            module: self.module,
            function,
            header,
            shape: Some(shape),
            reshapes: self.reshapes.clone(),
            has_other_iterations: self.has_other_iterations,
            parts: self.parts.clone(),
            skips_tests: self.skips_tests,
        })
    }

    /// The same after an operation that shares the work out among the iterations anew.
    pub(super) fn regrouped(&self, surgeon: Surgeon, header: BlockId) -> Option<Nest<'a>> {
        Some(Nest {
            has_other_iterations: true,
            ..self.after(surgeon, header)?
        })
    }
}

/// The block that the loop leaves to, if it leaves only at its latch.
pub fn only_exit(shape: &CanonicalLoop) -> Option<BlockId> {
    match shape.exits[..] {
        [exit] if exit.from == shape.latch => Some(exit.to),
        _ => None,
    }
}
