//! The state that scalar code, vector code and plans all run on.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fault::{Eval, out_of_fuel, unsupported};
use super::inputs::Inventor;
use super::{Memory, Site, Trace, Trip, World};
use crate::ir::{Lanes, Module, Op, Type};

/// The most elements in one vector or aggregate.
const MAX_ELEMENTS: u64 = 1 << 16;
/// How deep calls, and constants within constants, may nest.
const MAX_DEPTH: u32 = 32;

/// A vector function.
#[derive(Clone)]
pub struct Variant {
    /// The scalar call that it stands for.
    pub scalar: Op,
    /// How many arguments that has. One after those is the mask.
    pub arguments: usize,
    /// As its mangled name says. `None` if it is scalable.
    pub lanes: Option<u32>,
}

impl Variant {
    /// How many scalar calls it makes. Of a scalable function only the types tell.
    pub fn calls<'t>(
        &self,
        machine: &Machine,
        result: &'t Type,
        arguments: impl Iterator<Item = &'t Type>,
    ) -> Eval<usize> {
        let field = match result {
            Type::Struct(body) => body.fields.first(),
            _ => None,
        };
        let mut types = arguments.chain([result]).chain(field);
        match (types.find(|it| it.lanes().is_some()), self.lanes) {
            (Some(vector), _) => machine.length(vector),
            (None, Some(lanes)) if u64::from(lanes) <= MAX_ELEMENTS => Ok(lanes as usize),
            _ => unsupported("a vector function whose lanes cannot be counted"),
        }
    }
}

pub type Variants = FxHashMap<String, Variant>;

pub struct Machine<'a> {
    pub module: &'a Module,
    pub memory: Memory,
    pub vscale: u32,
    pub signalling_nan_wins: bool,
    /// The first bit that is off in the first-fault register of SVE.
    pub first_fault: Option<usize>,
    pub site: Site,
    pub trace: Trace,
    /// Each instruction burns one unit for each of its lanes.
    pub fuel: u64,
    /// How often the loop has been entered.
    pub entries: u32,
    pub depth: u32,
    pub variants: Rc<Variants>,
    /// While inputs are being found: supplies the memory that the code turns out to need.
    pub inventor: Option<Inventor<'a>>,
}

impl<'a> Machine<'a> {
    pub fn new(module: &'a Module, world: &World, fuel: u64) -> Self {
        Self {
            first_fault: None,
            module,
            memory: world.memory.clone(),
            vscale: world.vscale,
            signalling_nan_wins: world.signalling_nan_wins,
            site: Site::default(),
            trace: Trace {
                breaks_promise: world.breaks_promise,
                ..Trace::default()
            },
            fuel,
            entries: 0,
            depth: 0,
            variants: Rc::default(),
            inventor: None,
        }
    }

    pub fn burn(&mut self, amount: u64) -> Eval<()> {
        let Some(left) = self.fuel.checked_sub(amount) else {
            return out_of_fuel("is still running when the interpreter's fuel runs out");
        };
        self.fuel = left;
        Ok(())
    }

    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        if self.depth == MAX_DEPTH {
            return out_of_fuel(format!("nests more than {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub fn count(&self, lanes: Lanes) -> u64 {
        u64::from(lanes.min) * u64::from(if lanes.scalable { self.vscale } else { 1 })
    }

    /// The number of lanes, elements or fields.
    pub fn length(&self, ty: &Type) -> Eval<usize> {
        let length = match self.module.resolve(ty) {
            Type::Vector(lanes, _) => self.count(*lanes),
            Type::Array(length, _) => *length,
            Type::Struct(body) => body.fields.len() as u64,
            _ => 1,
        };
        if length > MAX_ELEMENTS {
            return out_of_fuel(format!(
                "makes a value of more than {MAX_ELEMENTS} elements"
            ));
        }
        Ok(length as usize)
    }

    /// The width of a number or a pointer.
    pub fn width(&self, ty: &Type) -> Eval<u32> {
        match ty {
            Type::Int(bits @ 1..=128) | Type::Byte(bits @ 1..=128) => Ok(*bits),
            Type::Float(kind) if *kind != crate::ir::FloatKind::PpcFp128 => Ok(kind.bits()),
            Type::Ptr(space) => Ok(self.module.layout.pointer_bits(*space).min(64)),
            _ => unsupported(format_args!("the type {ty}")),
        }
    }

    /// How far apart values of this type are in an array.
    pub fn stride(&self, ty: &Type) -> Eval<u64> {
        let size = match ty {
            Type::Vector(lanes, element) if lanes.scalable => {
                let fixed = Type::Vector(Lanes::fixed(lanes.min), element.clone());
                self.module
                    .alloc_size(&fixed)
                    .map(|size| size * u64::from(self.vscale))
            }
            _ => self.module.alloc_size(ty),
        };
        size.map_or_else(|| unsupported(format_args!("the size of {ty}")), Ok)
    }

    pub fn begin_trip(&mut self, trip: Trip) {
        self.stop_watching();
        let position = self.trace.trips.len();
        self.trace.trips.push(Trip {
            entry: self.entries.saturating_sub(1),
            ..trip
        });
        self.trace.is_watching = self
            .trace
            .watched
            .is_some_and(|watch| watch.trip == position);
        self.site.trip = Some(position);
    }

    pub fn stop_watching(&mut self) {
        if std::mem::take(&mut self.trace.is_watching) {
            self.trace.snapshot.memory = Some(self.memory.clone());
        }
    }

    /// Runs `work` for each of `count` lanes, so that a fault names the lane.
    pub fn each_lane<T, All: FromIterator<T>>(
        &mut self,
        count: usize,
        mut work: impl FnMut(&mut Self, usize) -> Eval<T>,
    ) -> Eval<All> {
        self.burn(count as u64)?;
        let outer = self.site.lane;
        let in_lane = |lane| {
            self.site.lane = outer.or(Some(lane as u32));
            work(self, lane)
        };
        let all = (0..count).map(in_lane).collect::<Eval<All>>()?;
        self.site.lane = outer;
        Ok(all)
    }
}
