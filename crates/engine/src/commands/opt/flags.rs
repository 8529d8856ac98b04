use rustc_hash::FxHashSet;

use super::Wish;
use crate::analysis::Loop;
use crate::ir::Value;
use crate::target::{LaneMask, Target};
use crate::{TailStyle, TargetName};

pub fn flags(wish: &Wish) -> Vec<String> {
    let options = &wish.subject.options;
    let function = wish.function();
    // LLVM takes a forced VF as leave to reorder floating point. We never do.
    let carries_floats = function
        .phis(wish.natural.header)
        .any(|phi| function[phi].ty.is_float());
    // LLVM knows a maximum or a search only as a `select`, which its earlier passes make.
    let passes = if branches_choose_a_carried_value(wish) {
        "simplifycfg,loop-vectorize"
    } else {
        "loop-vectorize"
    };
    let valued = [
        ("-passes", Some(passes.to_owned())),
        ("-mtriple", Some(wish.platform.triple.to_owned())),
        ("-mattr", Some(wish.machine.name.llvm_features().to_owned())),
        ("-force-vector-width", wish.vf.map(|vf| vf.to_string())),
        ("-force-vector-interleave", wish.uf.map(|uf| uf.to_string())),
        (
            "-force-tail-folding-style",
            folding_style(wish).map(str::to_owned),
        ),
        (
            "-epilogue-vectorization-force-VF",
            options.epilogue_vf.map(|vf| vf.to_string()),
        ),
    ];
    let switches = [
        (
            "-enable-epilogue-vectorization=false",
            options.epilogue_vf.is_none(),
        ),
        ("-scalable-vectorization=on", wish.scalable),
        (
            "-scalable-vectorization=off",
            !wish.scalable && wish.vf.is_some() && wish.machine.vscale.is_some(),
        ),
        (
            "-force-target-supports-scalable-vectors",
            wish.scalable && options.target == TargetName::Generic,
        ),
        ("-enable-vplan-native-path", !wish.natural.is_innermost),
        ("-hints-allow-reordering=false", carries_floats),
        ("-force-ordered-reductions", carries_floats),
        ("-prefer-inloop-reductions", options.in_loop_reductions),
        // Where LLVM declines the loop, it then says why.
        ("-pass-remarks-analysis=loop-vectorize", true),
    ];
    let valued = valued
        .into_iter()
        .filter_map(|(flag, value)| Some(format!("{flag}={}", value?)));
    valued
        .chain(
            switches
                .into_iter()
                .filter(|&(_, is_on)| is_on)
                .map(|(flag, _)| flag.to_owned()),
        )
        .collect()
}

fn branches_choose_a_carried_value(wish: &Wish) -> bool {
    let function = wish.function();
    let Loop {
        header,
        blocks,
        is_innermost,
        ..
    } = &wish.natural;
    let joins = blocks.iter().filter(|&block| block != header);
    let chosen: FxHashSet<_> = joins
        .flat_map(|&block| function.phis(block))
        .map(Value::Inst)
        .collect();
    *is_innermost
        && function
            .phis(*header)
            .flat_map(|phi| &function[phi].operands)
            .any(|it| chosen.contains(it))
}

fn folding_style(wish: &Wish) -> Option<&'static str> {
    let lane_mask = Target::named(wish.subject.options.target).lane_mask;
    Some(match (wish.tail?, lane_mask) {
        (TailStyle::Epilogue, _) => return None,
        // LLVM has an explicit length only for scalable vectors. A mask does the same for others.
        (TailStyle::Evl, _) if wish.scalable => "data-with-evl",
        (TailStyle::Evl, _) => "data",
        (TailStyle::Fold, LaneMask::Compare) if !wish.scalable => "data-without-lane-mask",
        (TailStyle::Fold, LaneMask::Compare | LaneMask::Data) => "data",
        (TailStyle::Fold, LaneMask::Control) => "data-and-control",
    })
}
