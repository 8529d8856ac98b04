//! The IR for a load that faults only for its first lane.

use super::{Generator, Slot};
use crate::ir::{Access, CastOp, Flags, Lanes, Op, Type, Value};
use crate::target::FirstFaulting;
use crate::vplan::{Form, Kind, Role, ValueId};

impl Generator<'_> {
    /// The lanes that it has read come with it, so their recipes get their value here too.
    pub(super) fn first_faulting_load(&mut self, id: ValueId, access: &Access) -> Value {
        let plan = self.plan;
        let address = self.lane(plan[id].operand(Role::Address), 0);
        let ty = plan[id].ty.widened(plan.vf);
        let [values, loaded] = match self.cx.target.first_faulting {
            Some(FirstFaulting::Register) => self.load_with_register(address, &ty),
            _ => self.load_with_length(address, &ty, access),
        };
        for &user in plan
            .users(id)
            .iter()
            .filter(|&&it| plan[it].kind == Kind::LoadedLanes)
        {
            self.slots[user] = Slot::of(Form::Widen, loaded.clone());
        }
        values
    }

    fn load_with_length(&mut self, address: Value, ty: &Type, access: &Access) -> [Value; 2] {
        let pointer = self.builder.type_of(&address);
        let arguments = [
            address,
            self.all_on(1),
            self.builder.lane_count(self.plan.vf, &Type::I32),
        ];
        let fields = [ty.clone(), Type::I32];
        let both = self.builder.intrinsic(
            "vp.load.ff",
            &[ty, &pointer],
            &Type::structure(fields.to_vec()),
            arguments,
        );
        self.builder.align_argument(&both, 0, access.align);
        let [values, count] = [0, 1].map(|field: u32| {
            let ty = fields[field as usize].clone();
            self.builder.op(
                Op::ExtractValue([field].into()),
                Flags::empty(),
                ty,
                [both.clone()],
            )
        });
        [values, self.first_lanes_on(count)]
    }

    /// The instruction loads integers. Its register has a bit for each byte of a vector.
    fn load_with_register(&mut self, address: Value, ty: &Type) -> [Value; 2] {
        let bits = self.cx.module.size_in_bits(ty.scalar()).unwrap_or(8);
        let integers = ty.with_scalar(&Type::Int(bits as u32));
        let arguments = [self.all_on(1), address];
        self.builder
            .intrinsic("aarch64.sve.setffr", &[], &Type::Void, []);
        let mut values =
            self.builder
                .intrinsic("aarch64.sve.ldff1", &[&integers], &integers, arguments);
        let register = Type::BOOL.widened(Lanes {
            min: 16,
            scalable: true,
        });
        let mut loaded = self
            .builder
            .intrinsic("aarch64.sve.rdffr", &[], &register, []);
        let mask = ty.with_scalar(&Type::BOOL);
        if mask != register {
            loaded = self.builder.intrinsic(
                "aarch64.sve.convert.from.svbool",
                &[&mask],
                &mask,
                [loaded],
            );
        }
        if integers != *ty {
            values = self.builder.op(
                Op::Cast(CastOp::Bitcast),
                Flags::empty(),
                ty.clone(),
                [values],
            );
        }
        [values, loaded]
    }
}
