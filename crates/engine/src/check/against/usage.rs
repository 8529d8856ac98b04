//! Which lanes of a run did useful work.
//!
//! Arithmetic has no mask in hand-written code: it is done in all lanes, and a later select or store picks some. So
//! the run is read backwards from its stores, its branches and its result, and a lane is useful if it reaches one.
//!
//! ```text
//! y = x * 3             ■□■□
//! vstore(m, a, y)       ■□■□    m is 1 0 1 0
//! ```

use smallvec::{SmallVec, smallvec};

use super::candidate::{Candidate, intrinsic_of, mask_position};
use super::recording::Event;
use crate::data::Usage;
use crate::interp::Val;
use crate::ir::{BinaryOp, CastOp, Inst, Op, Type};

/// For each lane, the bits that are of use. SSE keeps masks for four lanes in vectors of two.
type Bits = SmallVec<[u128; 1]>;

const ALL: u128 = u128::MAX;

/// One operation as it was written.
pub struct Operation<'e> {
    /// The last event that is part of it.
    pub event: &'e Event,
    /// Which lanes are of use.
    pub lanes: Vec<bool>,
}

pub struct Work<'e> {
    /// Those on vectors, in order.
    pub operations: Vec<Operation<'e>>,
    pub scalar_operations: u64,
}

struct Demand<'a> {
    candidate: &'a Candidate<'a>,
    events: &'a [Event],
    vscale: u32,
    /// By event.
    used: Vec<Bits>,
    /// By event: it comes from comparisons alone.
    is_mask: Vec<bool>,
}

impl<'e> Work<'e> {
    pub fn of(candidate: &Candidate, events: &'e [Event], vscale: u32) -> Self {
        let demand = Demand::new(candidate, events, vscale);
        let range = |at: usize| candidate.places[events[at].inst].range;
        let positions: Vec<_> = (0..events.len()).collect();
        let is_one = |&a: &usize, &b: &usize| {
            range(a).is_some() && range(a) == range(b) && events[a].trip == events[b].trip
        };
        let mut work = Self {
            operations: Vec::new(),
            scalar_operations: 0,
        };
        for group in positions.chunk_by(is_one) {
            let costly = || group.iter().copied().filter(|&at| !demand.is_free(at));
            match costly().rfind(|&at| demand.vector_of(at).is_some()) {
                Some(at) => work.operations.push(Operation {
                    event: &events[at],
                    lanes: demand.useful_lanes(at),
                }),
                None => work.scalar_operations += costly().count() as u64,
            }
        }
        work
    }

    pub fn usage(&self, reference_operations: u64) -> Usage {
        let lanes = || self.operations.iter().flat_map(|it| &it.lanes);
        Usage {
            vector_operations: self.operations.len() as u64,
            scalar_operations: self.scalar_operations,
            reference_operations,
            useful_lanes: lanes().filter(|&&on| on).count() as u64,
            all_lanes: lanes().count() as u64,
        }
    }
}

impl<'a> Demand<'a> {
    fn new(candidate: &'a Candidate<'a>, events: &'a [Event], vscale: u32) -> Self {
        let mut demand = Self {
            candidate,
            events,
            vscale,
            used: Vec::new(),
            is_mask: Vec::new(),
        };
        for (at, event) in events.iter().enumerate() {
            let inst = demand.inst(at);
            let moves_bits = matches!(
                inst.op,
                Op::Cast(CastOp::SExt | CastOp::Bitcast)
                    | Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
            );
            let mut sources = event.operands.iter().filter_map(|it| it.event);
            let is_mask = *inst.ty.scalar() == Type::BOOL
                || (moves_bits && sources.all(|source| demand.is_mask[source]));
            demand.is_mask.push(is_mask);
            demand.used.push(smallvec![0; demand.count(&inst.ty)]);
        }
        (0..events.len()).rev().for_each(|at| demand.pass_on(at));
        demand
    }

    fn inst(&self, at: usize) -> &'a Inst {
        &self.candidate.function[self.events[at].inst]
    }

    fn operand_type(&self, at: usize, position: usize) -> &'a Type {
        let operand = &self.inst(at).operands[position];
        self.candidate.function.type_of(operand)
    }

    fn count(&self, ty: &Type) -> usize {
        let count = |it: crate::ir::Lanes| it.min * if it.scalable { self.vscale } else { 1 };
        ty.lanes().map_or(1, count) as usize
    }

    /// The type of its result, or else of its first operand, that is a vector.
    fn vector_of(&self, at: usize) -> Option<&'a Type> {
        let inst = self.inst(at);
        let operands = (0..inst.operands.len()).map(|position| self.operand_type(at, position));
        let mut types = std::iter::once(&inst.ty).chain(operands);
        types.find(|ty| ty.lanes().is_some())
    }

    /// What a compiler leaves no instruction for, or takes out of the loop.
    fn is_free(&self, at: usize) -> bool {
        let inst = self.inst(at);
        let is_local = |address: &crate::ir::Value| {
            let source = address.as_inst().map(|it| &self.candidate.function[it].op);
            matches!(source, Some(Op::Alloca { .. }))
        };
        match inst.op {
            Op::Br | Op::Freeze | Op::Alloca { .. } | Op::Cast(CastOp::Bitcast) => true,
            Op::InsertElement => inst.operands[0].is_poison(),
            Op::ShuffleVector => inst.operands[2].is_zero() || *inst.ty.scalar() == Type::BOOL,
            Op::Load(_) | Op::Store(_) => {
                self.vector_of(at).is_some() && inst.address().is_some_and(is_local)
            }
            _ => intrinsic_of(inst).is_some_and(|name| name.starts_with("lifetime")),
        }
    }

    fn is_on(&self, at: usize, lane: usize) -> bool {
        let mask = mask_position(self.inst(at)).map(|position| &self.events[at].operands[position]);
        mask.is_none_or(|mask| mask.value.at(lane) == Val::bool(true))
    }

    fn useful_lanes(&self, at: usize) -> Vec<bool> {
        let inst = self.inst(at);
        let count = self.vector_of(at).map_or(1, |ty| self.count(ty));
        let used = &self.used[at];
        let is_useful = |lane: usize| {
            let is_used = inst.ty == Type::Void || used[lane.min(used.len() - 1)] != 0;
            is_used && self.is_on(at, lane)
        };
        (0..count).map(is_useful).collect()
    }

    fn need(&mut self, at: usize, position: usize, lane: usize, bits: u128) {
        if let Some(source) = self.events[at].operands[position].event {
            let used = &mut self.used[source];
            let lane = lane.min(used.len() - 1);
            used[lane] |= bits;
        }
    }

    fn need_whole(&mut self, at: usize, position: usize) {
        if let Some(source) = self.events[at].operands[position].event {
            self.used[source].fill(ALL);
        }
    }

    /// Marks what the useful lanes of an event were made from.
    fn pass_on(&mut self, at: usize) {
        let inst = self.inst(at);
        let positions = 0..inst.operands.len();
        if inst.ty == Type::Void {
            let Some(mask) = mask_position(inst) else {
                return positions.for_each(|position| self.need_whole(at, position));
            };
            self.need_whole(at, mask);
            for lane in 0..self.count(self.operand_type(at, mask)) {
                let bits = if self.is_on(at, lane) { ALL } else { 0 };
                (0..mask).for_each(|position| self.need(at, position, lane, bits));
            }
            return;
        }
        let used = self.used[at].clone();
        for (lane, bits) in used.into_iter().enumerate().filter(|it| it.1 != 0) {
            self.pass_on_lane(at, lane, bits);
        }
    }

    fn pass_on_lane(&mut self, at: usize, lane: usize, bits: u128) {
        let inst = self.inst(at);
        let operands = &self.events[at].operands;
        let number = |position: usize| operands[position].value.at(lane).bits();
        match inst.op {
            Op::Select => {
                self.need(at, 0, lane, ALL);
                self.need(at, if number(0) == Some(1) { 1 } else { 2 }, lane, bits);
            }
            Op::Binary(op @ (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)) => {
                let gate = self.gate(at, op);
                let open = gate.and_then(number).map_or(ALL, |it| match op {
                    BinaryOp::And => it,
                    _ => !it,
                });
                let width = inst.ty.scalar().int_bits().unwrap_or(128);
                for position in 0..2 {
                    let open = if gate == Some(position) { ALL } else { open };
                    self.need(
                        at,
                        position,
                        lane,
                        crate::ir::mask_to_width(bits & open, width),
                    );
                }
            }
            Op::Cast(CastOp::Bitcast) => {
                let width = |ty: &Type| self.candidate.module.size_in_bits(ty.scalar());
                let from = width(self.operand_type(at, 0)).unwrap_or(128) as usize;
                let to = width(&inst.ty).unwrap_or(128) as usize;
                for bit in (0..to.min(128)).filter(|bit| bits >> bit & 1 == 1) {
                    let place = lane * to + bit;
                    self.need(at, 0, place / from, 1 << (place % from).min(127));
                }
            }
            Op::ShuffleVector => {
                let count = self.count(self.operand_type(at, 0));
                if let Some(pick) = number(2).map(|pick| pick as usize) {
                    self.need(at, usize::from(pick >= count), pick % count, bits);
                }
            }
            Op::ExtractElement => {
                self.need(at, 1, 0, ALL);
                self.need(at, 0, number(1).unwrap_or(0) as usize, bits);
            }
            Op::InsertElement => {
                self.need(at, 2, 0, ALL);
                self.need(at, usize::from(number(2) == Some(lane as u128)), lane, bits);
            }
            _ if let Some(mask) = mask_position(inst) => {
                self.need(at, mask, lane, ALL);
                self.need(at, if self.is_on(at, lane) { 0 } else { 2 }, lane, ALL);
            }
            _ => {
                let is_call = matches!(inst.op, Op::Call(_)) && intrinsic_of(inst).is_none();
                for position in 0..operands.len() {
                    if !is_call && self.operand_type(at, position).lanes() == inst.ty.lanes() {
                        self.need(at, position, lane, ALL);
                    } else {
                        self.need_whole(at, position);
                    }
                }
            }
        }
    }

    /// The operand of a bitwise operation that decides whether the other one matters. Of two masks it is the older.
    fn gate(&self, at: usize, op: BinaryOp) -> Option<usize> {
        let operands = &self.events[at].operands;
        let mask = |position: usize| operands[position].event.filter(|&it| self.is_mask[it]);
        match (op, mask(0), mask(1)) {
            (BinaryOp::Xor, ..) => None,
            (_, Some(first), Some(second)) => Some(usize::from(second < first)),
            (BinaryOp::And, Some(_), None) => Some(0),
            (BinaryOp::And, None, Some(_)) => Some(1),
            _ => None,
        }
    }
}
