//! Adds up operations of the cost tables: what they ask of each part of the processor, and how long the result takes.

use crate::ir::{FloatKind, Lanes, Type};
use crate::target::{Element, Machine, Operation, Row, Width};

/// What a call of a library function is taken to cost, in cycles.
const CALL: f32 = 20.0;
/// For each operation on scalar integers, a back end adds this many copies and extensions.
const MOVES: f32 = 0.4;
/// The least cycles for one trip of a loop, since fetching starts anew after each branch that is taken.
const BRANCH_BACK: f32 = 1.5;
/// An instruction with this many parts is microcode.
const MICROCODE: f32 = 10.0;
/// The part of its time for which it holds up the others.
const MICROCODE_STALL: f32 = 0.8;

/// The parts of a processor work at the same time, so a loop is as slow as the busiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Unit {
    /// Starts instructions.
    Issue,
    Integer,
    /// All work on vectors and on floating point. The next three are parts of it.
    Vector,
    Adder,
    Multiplier,
    Shuffle,
    Divider,
    Load,
    Store,
    Branch,
}

/// Cycles, by [`Unit`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage([f32; Unit::Branch as usize + 1]);

impl Usage {
    pub fn add(&mut self, other: &Self, times: f32) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own += other * times;
        }
    }

    pub fn of(&self, unit: Unit) -> f32 {
        self.0[unit as usize]
    }

    pub fn busiest(&self) -> (Unit, f32) {
        let mut busiest = Unit::Issue;
        for &unit in <Unit as strum::VariantArray>::VARIANTS {
            if self.of(unit) > self.of(busiest) {
                busiest = unit;
            }
        }
        (busiest, self.of(busiest))
    }
}

/// The price of a sequence of operations, each of which needs the result of the one before.
#[derive(Clone, Copy)]
pub struct Bill {
    pub machine: Machine,
    /// One, for scalar code.
    pub vf: Lanes,
    pub usage: Usage,
    pub latency: f32,
    /// The row of the first operation, which is the one to name.
    pub chief: Option<Row>,
}

impl Bill {
    pub fn new(machine: Machine, vf: Lanes) -> Self {
        Self {
            machine,
            vf,
            usage: Usage::default(),
            latency: 0.0,
            chief: None,
        }
    }

    /// An empty bill for one lane.
    pub fn for_one_lane(&self) -> Self {
        Self::new(self.machine, Lanes::fixed(1))
    }

    pub fn is_scalar(&self) -> bool {
        self.vf == Lanes::fixed(1)
    }

    /// How many lanes there are on this processor.
    pub fn lanes(&self) -> f32 {
        let vscale = if self.vf.scalable {
            self.machine.processor.vscale
        } else {
            1
        };
        (self.vf.min * vscale) as f32
    }

    /// The cycles that it takes if nothing else runs.
    pub fn cycles(&self) -> f32 {
        self.usage.busiest().1
    }

    /// The operation on all lanes: by vector instructions if there are any, else lane by lane.
    pub fn add(&mut self, operation: Operation, element: Element) {
        if self.add_instruction(operation, element) {
            return;
        }
        if !self.is_scalar() {
            let mut lane = self.for_one_lane();
            lane.add(operation, element);
            self.lane_by_lane(&lane, element);
        } else if matches!(
            operation,
            Operation::FusedMultiplyAdd | Operation::Floor | Operation::Round
        ) {
            self.call(1.0);
        } else {
            // The others that have no row take a short branch.
            self.add_instruction(Operation::Add, element);
            self.branch(1.0);
        }
    }

    /// The same, but only if the target has instructions for it.
    pub fn add_instruction(&mut self, operation: Operation, element: Element) -> bool {
        let (width, registers) = self.registers(element);
        let row = self.machine.target.costs.row(operation, element, width);
        let Some(row) = row else {
            return false;
        };
        let unit = unit(operation, element, width);
        self.charge(row, unit, registers);
        let is_real = self.machine.processor.is_real();
        match unit {
            Unit::Vector if operation == Operation::Select => {
                self.leave_other_pipes_free(row, unit, element, registers);
            }
            Unit::Integer if is_real => {
                let latency = self.latency;
                self.charge(row, unit, MOVES);
                self.latency = latency;
                self.leave_other_pipes_free(row, unit, element, 1.0 + MOVES);
            }
            _ => {}
        }
        true
    }

    /// Few pipes can select or shift, but meanwhile the others go on. So of all together, those take no more than
    /// additions do.
    fn leave_other_pipes_free(&mut self, row: Row, unit: Unit, element: Element, count: f32) {
        let Machine { target, column, .. } = self.machine;
        let width = self.registers(element).0;
        if let Some(addition) = target.costs.row(Operation::Add, element.as_int(), width) {
            let [own, addition] = [row, addition].map(|row| target.costs.timing(row, column));
            self.usage.0[unit as usize] -=
                count * (own.cycles - own.slots * addition.cycles).max(0.0);
        }
    }

    /// So many scalar operations, which do not wait for each other.
    pub fn add_scalars(&mut self, operation: Operation, element: Element, count: f32) {
        let mut lane = self.for_one_lane();
        lane.add(operation, element);
        self.include(&lane, count);
    }

    /// Takes the lanes of a vector out, does this to each, and puts the results into a vector.
    pub fn lane_by_lane(&mut self, lane: &Self, element: Element) {
        self.include(lane, self.lanes());
        self.move_lanes(Operation::Extract, element);
        self.move_lanes(Operation::Insert, element);
    }

    /// An `Extract` or an `Insert` for each lane.
    pub fn move_lanes(&mut self, operation: Operation, element: Element) {
        let costs = self.machine.target.costs;
        if let Some(row) = costs
            .row(operation, element, Width::Bits128)
            .filter(|_| !self.is_scalar())
        {
            self.charge(row, Unit::Shuffle, self.lanes());
        }
    }

    /// So many copies of another bill, which do not wait for each other.
    pub fn include(&mut self, other: &Self, times: f32) {
        self.usage.add(&other.usage, times);
        self.latency += other.latency;
        self.chief = self.chief.or(other.chief);
    }

    /// So many branches that are predicted right.
    pub fn branch(&mut self, count: f32) {
        self.usage.0[Unit::Issue as usize] += count / self.machine.processor.issue_width;
        self.usage.0[Unit::Branch as usize] += count;
    }

    /// One branch that is predicted right, and holds up the next for this long.
    pub fn branch_for(&mut self, cycles: f32) {
        self.branch(1.0);
        self.usage.0[Unit::Branch as usize] += cycles - 1.0;
    }

    /// The branch that closes a loop as it stands, which nothing unrolls any further.
    pub fn branch_back(&mut self) {
        if self.machine.processor.is_real() {
            self.branch_for(BRANCH_BACK);
        } else {
            self.branch(1.0);
        }
    }

    /// For a scalar store that goes to the cache together with its neighbour.
    pub fn pair_store(&mut self) {
        let processor = self.machine.processor;
        self.usage.0[Unit::Store as usize] -= processor.store - processor.paired_store;
    }

    /// However they are issued, stores reach the cache one after the other.
    pub fn take_at_least_stores(&mut self, count: f32) {
        let cycles = &mut self.usage.0[Unit::Store as usize];
        *cycles = cycles.max(count * self.machine.processor.store);
    }

    pub fn call(&mut self, count: f32) {
        self.usage.0[Unit::Issue as usize] += count * CALL;
        self.latency += CALL;
    }

    /// Which registers hold the lanes, and how many. A short vector takes a whole one.
    pub fn registers(&self, element: Element) -> (Width, f32) {
        if self.is_scalar() {
            return (Width::Scalar, 1.0);
        }
        let bits = self.vf.min * element.bits();
        let register = bits.clamp(128, self.machine.target.register_bits);
        let width = match register {
            _ if self.vf.scalable => Width::Scalable,
            128 => Width::Bits128,
            256 => Width::Bits256,
            _ => Width::Bits512,
        };
        (width, bits.div_ceil(register) as f32)
    }

    fn charge(&mut self, row: Row, unit: Unit, count: f32) {
        let Machine {
            target,
            processor,
            column,
        } = self.machine;
        let timing = target.costs.timing(row, column);
        let issue = match unit {
            Unit::Load | Unit::Store if timing.slots >= MICROCODE => {
                (timing.cycles * MICROCODE_STALL).max(timing.slots / processor.issue_width)
            }
            _ => timing.slots / processor.issue_width,
        };
        self.usage.0[Unit::Issue as usize] += count * issue;
        let least = if unit == Unit::Store {
            processor.store
        } else {
            0.0
        };
        self.usage.0[unit as usize] += count * timing.cycles.max(least);
        if matches!(unit, Unit::Adder | Unit::Multiplier | Unit::Shuffle) {
            // About half of the vector pipes can do each of these.
            self.usage.0[Unit::Vector as usize] += count * timing.cycles / 2.0;
        }
        self.latency += timing.latency;
        self.chief = self.chief.or(Some(row));
    }
}

fn unit(operation: Operation, element: Element, width: Width) -> Unit {
    use Operation::*;
    match operation {
        Load | MaskedLoad | Gather => Unit::Load,
        Store | MaskedStore | Scatter => Unit::Store,
        Divide | Root => Unit::Divider,
        Multiply => Unit::Multiplier,
        DivideByConstant | SignedDivideByConstant if width == Width::Scalar => Unit::Multiplier,
        _ if width == Width::Scalar && !element.is_float() => Unit::Integer,
        Add | Subtract | FromSigned | ToSigned | Floor if element.is_float() => Unit::Adder,
        ShiftLeft
        | ShiftLeftByConstant
        | ZeroExtend
        | Shift
        | ShiftByConstant
        | SignedShiftByConstant
        | Extend
        | Truncate
        | Broadcast
        | Reverse
        | Splice
        | Load2Fields
        | Load3Fields
        | Load4Fields
        | Store2Fields
        | Store3Fields
        | Store4Fields => Unit::Shuffle,
        _ => Unit::Vector,
    }
}

/// The element of the tables that comes nearest to a type.
pub fn element_of(ty: &Type) -> Element {
    match ty {
        Type::Int(bits) | Type::Byte(bits) => Element::int(*bits),
        Type::Float(FloatKind::Half | FloatKind::BFloat | FloatKind::Float) => Element::F32,
        Type::Float(_) => Element::F64,
        Type::Struct(body) => body.fields.first().map_or(Element::I64, element_of),
        _ => Element::I64,
    }
}
