//! What the user and the loop's metadata ask for, the user first.

use super::lane_limits::fillable_lanes;
use crate::analysis::{LoopFacts, ScalarLoop};
use crate::ir::Type;
use crate::options::TailStyle;
use crate::vplan::Context;

pub struct Wishes {
    pub vf: Option<u32>,
    /// Nobody asked for the VF: it is the one that the target always takes.
    pub is_default_vf: bool,
    pub scalable: Option<bool>,
    pub uf: Option<u32>,
    pub overrules_profit: bool,
}

impl Wishes {
    pub fn new(cx: &Context) -> Self {
        let hints = &cx.scalar.hints;
        let options = cx.options;
        let vscale = cx.target.vscale;
        let vf = options.vf.or(hints.width);
        let scalable = match vscale {
            None => Some(false),
            Some(_) if options.scalable || options.vf.is_some() => Some(options.scalable),
            Some(vscale) => hints
                .scalable
                .or((vf.is_some() || !vscale.is_default).then_some(false)),
        };
        let is_default_vf = vf.is_none();
        let vf = vf.or(cx.target.fixed_vf);
        Self {
            vf,
            is_default_vf,
            scalable,
            uf: options.uf.or(hints.interleave),
            overrules_profit: vf.is_some() || hints.asks_for_vectors(),
        }
    }
}

/// A loop with fewer iterations than the VF folds its tail, unless somebody asked for an epilogue. The tail style
/// that `cx` has is not read.
pub fn tail_style(cx: &Context) -> TailStyle {
    let with_epilogue = Context {
        tail: TailStyle::Epilogue,
        ..*cx
    };
    let is_short = || {
        Wishes::new(cx)
            .vf
            .is_some_and(|vf| fillable_lanes(&with_epilogue) < vf)
    };
    cx.options.tail.unwrap_or_else(
        || match (cx.scalar.hints.fold_tail, cx.target.default_tail) {
            (Some(false), _) => TailStyle::Epilogue,
            (Some(true), TailStyle::Epilogue) => TailStyle::Fold,
            (None, TailStyle::Epilogue) if is_short() => TailStyle::Fold,
            (_, default) => default,
        },
    )
}

/// As wide as an address, so that a narrow counter's trip count does not wrap.
pub fn index_type(scalar: &ScalarLoop, facts: &LoopFacts) -> Type {
    let counter = facts
        .trip_count
        .backedge_taken
        .ty(scalar.function)
        .int_bits()
        .unwrap_or(0);
    Type::Int(
        counter
            .max(scalar.module.layout.index_bits(0))
            .max(32)
            .next_power_of_two(),
    )
}
