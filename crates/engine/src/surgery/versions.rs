//! Two versions of a loop, and the test that chooses between them.
//!
//! ```text
//! preheader: if the test fails ──▶ a copy of the loop as it was ──┐
//!     └──▶ the loop, which may now count on the test ──▶ exit ◀───┘
//! ```

use std::rc::Rc;

use super::Surgeon;
use crate::analysis::{ARRAY_TAG, CanonicalLoop, Expr, Separation};
use crate::ir::{Attachment, BinaryOp, BlockId, Metadata, MetadataNode, Type, Value};

impl Surgeon {
    /// Gives the block that the loop is entered from now. The preheader gets the tests, and has none yet.
    pub fn add_version(&mut self, shape: &CanonicalLoop) -> BlockId {
        let CanonicalLoop {
            preheader, header, ..
        } = *shape;
        let copy = self.copy_loop(shape, "as.written", header);
        self.join_exits(shape, &copy);
        let fallback = copy.block(header);
        let entry = self.add_block("checked", header, header);
        self.arrive_from(header, preheader, entry);
        self.branch(preheader, Value::bool(false), [fallback, entry]);
        entry
    }

    /// Each test is frozen by itself. One that is poison is about accesses that never happen.
    pub fn add_tests(&mut self, preheader: BlockId, fails_if: &[Expr]) {
        if self.skips_tests {
            return;
        }
        let branch = self.function.terminator(preheader);
        for test in fails_if {
            let fails = self.expand(preheader, test);
            let fails = self.freeze(preheader, &fails);
            let so_far = self.function[branch].operands[0].clone();
            self.function[branch].operands[0] =
                self.binary(preheader, BinaryOp::Or, &so_far, &fails);
        }
    }

    /// Tests that the arrays are apart, and tells the analyses so.
    pub fn separate(&mut self, preheader: BlockId, separation: &Separation) {
        self.add_tests(preheader, &separation.fails_if);
        for (&access, &array) in &separation.arrays {
            let number = Metadata::Value(Value::int(&Type::I32, array as i128));
            let attachments = &mut self.function[access].attachments;
            attachments.retain(|it| &*it.kind != ARRAY_TAG);
            attachments.push(Attachment {
                kind: ARRAY_TAG.into(),
                node: Metadata::Inline(Rc::new(MetadataNode::Tuple {
                    distinct: false,
                    operands: vec![number],
                })),
            });
        }
    }
}
