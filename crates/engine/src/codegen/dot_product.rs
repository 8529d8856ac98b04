//! The IR for a partial reduction, which adds products to the first lanes of an accumulator.

use super::Generator;
use crate::ir::{BinaryOp, CastOp, Flags, Lanes, Op, Type, Value};
use crate::vplan::{Recipe, Role};

impl Generator<'_> {
    /// The other lanes never change, so the back end keeps them out of the loop.
    pub(super) fn dot_product(&mut self, recipe: &Recipe, extension: CastOp) -> Value {
        let lanes = self.plan.vf;
        let group = self.plan.products_per_lane(recipe);
        let wide = recipe.ty.widened(lanes);
        let short = recipe.ty.widened(Lanes {
            min: lanes.min / group,
            ..lanes
        });
        let [left, right] = [Role::Left, Role::Right].map(|role| {
            let factor = self.vector(recipe.operand(role));
            self.builder
                .op(Op::Cast(extension), Flags::empty(), wide.clone(), [factor])
        });
        let products = self.builder.binary(BinaryOp::Mul, &left, &right);

        let accumulator = self.vector(recipe.operand(Role::Accumulator));
        let front = Value::zero(&Type::I64);
        let arguments = [accumulator.clone(), front.clone()];
        let mut sums =
            self.builder
                .intrinsic("vector.extract", &[&short, &wide], &short, arguments);
        if lanes.scalable {
            let name = "vector.partial.reduce.add";
            sums = self
                .builder
                .intrinsic(name, &[&short, &wide], &short, [sums, products]);
        } else {
            let neighbours = self.add_neighbours(&products, group);
            sums = self.builder.binary(BinaryOp::Add, &sums, &neighbours);
        }
        self.builder.intrinsic(
            "vector.insert",
            &[&wide, &short],
            &wide,
            [accumulator, sums, front],
        )
    }

    /// The back ends for x86 and WebAssembly look for this form.
    fn add_neighbours(&mut self, vector: &Value, group: u32) -> Value {
        let lanes = self.plan.vf.min;
        let every = |first: u32| (first..lanes).step_by(group as usize);
        let mut sums = self.builder.shuffle(vector, None, every(0));
        for first in 1..group {
            let next = self.builder.shuffle(vector, None, every(first));
            sums = self.builder.binary(BinaryOp::Add, &sums, &next);
        }
        sums
    }
}
