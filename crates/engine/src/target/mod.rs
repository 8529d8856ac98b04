//! Targets are data: one row of capabilities and costs each.

mod costs;
mod operation;
mod platform;
mod processors;
mod table;

pub use costs::{CostTable, Row};
pub use operation::{Element, Operation, Width};
pub use platform::{Fit, Platform, adopt_layout, fit_platform, retarget};
pub use processors::{CpuName, Machine};
pub use table::TargetName;

use crate::ir::{FloatKind, Lanes, Module, Type};
use crate::options::TailStyle;

#[derive(Debug)]
pub struct Target {
    /// The table fills it in.
    pub name: TargetName,
    /// The width of a register; with scalable vectors, for a `vscale` of one.
    pub register_bits: u32,
    /// The VF to use unless told, where the cost model has no say.
    pub fixed_vf: Option<u32>,
    pub max_uf: u32,
    /// `None` if there are no scalable vectors.
    pub vscale: Option<Vscale>,
    /// The narrowest element, in bits, that each kind of access exists for.
    pub masked_access: Option<u32>,
    pub gather: Option<u32>,
    pub scatter: Option<u32>,
    /// `llc` takes a fixed-width masked access apart unless it is exactly one register.
    pub masks_whole_registers_only: bool,
    /// The same for a store that leaves out the lanes that are off, and for the load that undoes it.
    pub packed_access: Option<u32>,
    /// One instruction puts the lanes of a register into an order that another register gives.
    pub permutes: bool,
    pub dot_product: Option<DotProduct>,
    pub first_faulting: Option<FirstFaulting>,
    /// The floating-point types that the machine does not have. A loop that uses one is declined.
    pub lacks: &'static [FloatKind],
    /// `minnum` and `maxnum` of a number and a signalling NaN may be a NaN, where other machines give the number.
    pub signalling_nan_wins: bool,
    pub default_tail: TailStyle,
    pub lane_mask: LaneMask,
    /// How many vectors of `register_bits` it holds.
    pub registers: u32,
    /// Masks have registers of their own, with one bit for a lane. Otherwise a mask is a vector like any other.
    pub has_mask_registers: bool,
    pub costs: &'static CostTable,
    pub features: &'static str,
    /// More features for the output, without which `llc` would avoid instructions that the target has.
    pub tuning: Option<&'static str>,
    /// The triples that have these vectors, the usual one first.
    pub platforms: &'static [Platform],
}

#[derive(Clone, Copy, Debug)]
pub struct Vscale {
    pub min: u32,
    pub max: u32,
    /// The smallest VF that LLVM's back end can compile.
    pub least_vf: u32,
    /// Whether the cost model tries scalable vectors unasked.
    pub is_default: bool,
}

/// How a load that faults only for its first lane says how far it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstFaulting {
    /// By a number of lanes: `llvm.vp.load.ff`.
    Length,
    /// In SVE's first-fault register.
    Register,
}

/// An instruction that multiplies narrow integers, and adds neighbouring products in a wider lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DotProduct {
    /// Two products of signed 16-bit numbers in 32 bits.
    Pairs,
    /// Four products in 32 or 64 bits, of numbers that are all signed or all unsigned. The vectors are scalable.
    Quads,
}

/// How a compressing store or an expanding load is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Instruction,
    /// The lanes are moved together, and a masked store writes them.
    InRegister,
    /// The same or its reverse, by a shuffle whose order is computed from the mask.
    Permutation,
    Gather,
    /// LLVM's back end makes a branch for each lane.
    LaneByLane,
}

/// How a folded tail gets its header mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneMask {
    /// By comparing each lane's index with the backedge-taken count.
    Compare,
    /// From `llvm.get.active.lane.mask`.
    Data,
    /// Likewise, and that mask also ends the loop.
    Control,
}

impl TargetName {
    /// What LLVM's `-mattr` calls this target's vectors. It is empty for `generic`.
    pub fn llvm_features(self) -> &'static str {
        Target::named(self).features
    }

    /// The triple of its usual machine. `generic` has none.
    pub fn triple(self) -> Option<&'static str> {
        Some(Target::named(self).platforms.first()?.triple)
    }

    /// Whether the architecture that `triple` starts with can have this target's vectors.
    pub fn runs_on(self, triple: &str) -> bool {
        let mut platforms = Target::named(self).platforms.iter();
        platforms.any(|own| platform::architecture(own.triple) == platform::architecture(triple))
    }

    /// Whether it allows [`Options::scalable`](crate::Options::scalable).
    pub fn is_scalable(self) -> bool {
        Target::named(self).vscale.is_some()
    }

    /// Whether it uses scalable vectors without being asked to.
    pub fn prefers_scalable(self) -> bool {
        Target::named(self)
            .vscale
            .is_some_and(|vscale| vscale.is_default)
    }

    /// The names of the processors that it can be priced for. `generic` has none.
    pub fn processors(self) -> &'static [&'static str] {
        if self == Self::Generic {
            &[]
        } else {
            Target::named(self).costs.processors
        }
    }

    /// Whether it has masked loads and stores.
    pub fn masks_memory(self) -> bool {
        Target::named(self).masked_access.is_some()
    }
}

impl Target {
    pub fn named(name: TargetName) -> &'static Self {
        &table::TARGETS[name as usize]
    }

    /// Whether a capability such as [`Target::gather`] covers elements of this type.
    pub fn covers(&self, narrowest: Option<u32>, module: &Module, element: &Type) -> bool {
        let bits = module.size_in_bits(element).unwrap_or(0);
        bits.is_power_of_two()
            && self.can_mask(element)
            && narrowest.is_some_and(|narrowest| bits >= narrowest.into())
    }

    /// Whether it has a masked load and store for a vector of these elements.
    pub fn masks_vector(&self, module: &Module, element: &Type, vf: Lanes) -> bool {
        let bits = module.size_in_bits(element).unwrap_or(0) * u64::from(vf.min);
        let fits = vf.scalable
            || !self.masks_whole_registers_only
            || bits == u64::from(self.register_bits);
        fits && self.covers(self.masked_access, module, element)
    }

    /// Whether an operation on this type can take a mask at all.
    pub fn can_mask(&self, element: &Type) -> bool {
        self.platforms.is_empty() || self.holds(element)
    }

    /// Whether vector registers can hold this type. LLVM's back ends split other vectors into lanes, which they cannot
    /// do with scalable vectors or with RISC-V's `llvm.vp` operations.
    pub fn holds(&self, element: &Type) -> bool {
        match element {
            Type::Int(bits) => *bits <= 64,
            Type::Float(kind) => {
                matches!(kind, FloatKind::Half | FloatKind::Float | FloatKind::Double)
            }
            Type::Struct(body) => body.fields.iter().all(|field| self.holds(field)),
            _ => true,
        }
    }
}
