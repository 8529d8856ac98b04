//! What a phi is for, and the definition of each such phi.

use super::Form;
use super::definition::{
    CostClass, Definition, Effect, Hazard, LaneUse, Limits, Nature, Position, Role, Typing,
    Unrolling,
};
use crate::vplan::Milestone;

/// All phis mean the same, whatever their role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum PhiRole {
    Ordinary,
    CanonicalIv,
    Reduction,
    Recurrence,
    ActiveLaneMask,
    /// Counts iterations where the vector length is explicit.
    ExplicitLengthIv,
    /// Ends a replicate region: the value where the lane was on, else poison.
    Predicated,
    /// Ends blocks that may be jumped over: one value where its block ran, else false or poison.
    Skipped,
    /// The phi `source` of an exit block or of the scalar header. The operands are those that the plan adds to it.
    Ir,
}

const PHI: Definition = Definition {
    word: "phi",
    notation: "{class} {result}{word}{edges}",
    operands: &[(Role::Incoming, Typing::AsResult)],
    result: Typing::Any,
    forms: &[Form::Plain, Form::Widen, Form::Single],
    position: Position::Top,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::ByEdge,
    unrolling: Unrolling::ByForm,
    cost: CostClass::Free,
    lives: Milestone::Copied..Milestone::Ir,
    stem: None,
    nature: Nature::Phi,
    source_word: "",
};

const CARRIED: Definition = Definition {
    forms: &[Form::Widen],
    position: Position::HeaderTop,
    lives: Milestone::Vector..Milestone::Ir,
    ..PHI
};

const COUNTER: Definition = Definition {
    result: Typing::Index,
    forms: &[Form::Single],
    ..CARRIED
};

#[inline]
pub fn define_phi(role: PhiRole) -> &'static Definition {
    match role {
        PhiRole::Ordinary => &PHI,
        PhiRole::CanonicalIv => &Definition {
            notation: "EMIT {result}CANONICAL-INDUCTION {carried}",
            ..COUNTER
        },
        PhiRole::Reduction => &Definition {
            notation: "WIDEN-REDUCTION-PHI {result}{word} {carried}",
            forms: &[Form::Widen, Form::Single],
            ..CARRIED
        },
        PhiRole::Recurrence => &Definition {
            notation: "FIRST-ORDER-RECURRENCE-PHI {result}{word} {carried}",
            unrolling: Unrolling::OfLastPart,
            ..CARRIED
        },
        PhiRole::ActiveLaneMask => &Definition {
            notation: "ACTIVE-LANE-MASK-PHI {result}{word} {carried}",
            result: Typing::Bool,
            ..CARRIED
        },
        PhiRole::ExplicitLengthIv => &Definition {
            notation: "EXPLICIT-VECTOR-LENGTH-BASED-IV-PHI {result}{word} {carried}",
            ..COUNTER
        },
        PhiRole::Predicated => &Definition {
            notation: "PHI-PREDICATED-INSTRUCTION {result}{guarded}",
            forms: &[Form::Replicate],
            lives: Milestone::Guarded..Milestone::LanesUnrolled,
            ..PHI
        },
        PhiRole::Skipped => &Definition {
            forms: &[Form::Widen, Form::Single],
            lives: Milestone::Linear..Milestone::Ir,
            ..PHI
        },
        PhiRole::Ir => &Definition {
            notation: "IR   {result}{word} {type}{scalar-edges}{extra-edges}",
            forms: &[Form::Plain, Form::Single],
            effect: Effect::Controls,
            ..PHI
        },
    }
}
