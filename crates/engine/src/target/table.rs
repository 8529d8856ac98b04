//! The targets. A new one is a row of this table, and the command, the page and lessons then offer it.

use super::platform::{AARCH64, RISCV, WASM, X86};
use super::{DotProduct, FirstFaulting, LaneMask, Target, Vscale, costs};
use crate::ir::FloatKind::{BFloat, Half, PpcFp128, X86Fp80};
use crate::options::{TailStyle, choice};

/// 128-bit vectors with no masked memory access of any kind.
const BARE: Target = Target {
    name: TargetName::Generic,
    register_bits: 128,
    fixed_vf: None,
    max_uf: 2,
    vscale: None,
    masked_access: None,
    gather: None,
    scatter: None,
    masks_whole_registers_only: false,
    packed_access: None,
    permutes: false,
    dot_product: None,
    first_faulting: None,
    lacks: &[X86Fp80, PpcFp128],
    signalling_nan_wins: false,
    default_tail: TailStyle::Epilogue,
    lane_mask: LaneMask::Compare,
    registers: 32,
    has_mask_registers: false,
    costs: &costs::GENERIC,
    tuning: None,
    features: "",
    platforms: &[],
};

const MASKED: Target = Target {
    has_mask_registers: true,
    masked_access: Some(8),
    gather: Some(8),
    scatter: Some(8),
    ..BARE
};

macro_rules! targets {
    ($($(#[$meta:meta])* $variant:ident = $name:literal: $target:expr,)*) => {
        choice!(
            /// A machine to vectorize for.
            #[derive(Default)]
            TargetName { $($(#[$meta])* $variant = $name),* }
        );

        /// In the order of [`TargetName`].
        pub static TARGETS: &[Target] = &[$(Target { name: TargetName::$variant, ..$target }),*];
    };
}

targets! {
    #[default]
    Generic = "generic": Target {
        fixed_vf: Some(4),
        packed_access: Some(8),
        max_uf: 1,
        lacks: &[],
        signalling_nan_wins: true,
        vscale: Some(Vscale { min: 1, max: 1024, least_vf: 1, is_default: false }),
        ..MASKED
    },
    Sse4 = "sse4": Target {
        registers: 16,
        dot_product: Some(DotProduct::Pairs),
        costs: &costs::SSE4,
        features: "+sse4.2",
        lacks: &[PpcFp128],
        platforms: X86,
        ..BARE
    },
    Avx2 = "avx2": Target {
        register_bits: 256,
        max_uf: 4,
        masked_access: Some(32),
        gather: Some(32),
        registers: 16,
        tuning: Some("+fast-gather"),
        permutes: true,
        dot_product: Some(DotProduct::Pairs),
        costs: &costs::AVX2,
        features: "+avx2",
        lacks: &[PpcFp128],
        platforms: X86,
        ..BARE
    },
    Avx512 = "avx512": Target {
        register_bits: 512,
        max_uf: 4,
        gather: Some(32),
        scatter: Some(32),
        packed_access: Some(32),
        dot_product: Some(DotProduct::Pairs),
        costs: &costs::AVX512,
        features: "+avx512f,+avx512vl,+avx512bw,+avx512dq",
        lacks: &[PpcFp128],
        platforms: X86,
        ..MASKED
    },
    Neon = "neon": Target {
        signalling_nan_wins: true,
        costs: &costs::NEON,
        features: "+neon",
        platforms: AARCH64,
        ..BARE
    },
    Sve = "sve": Target {
        max_uf: 1,
        vscale: Some(Vscale { min: 1, max: 16, least_vf: 2, is_default: true }),
        signalling_nan_wins: true,
        first_faulting: Some(FirstFaulting::Register),
        default_tail: TailStyle::Fold,
        lane_mask: LaneMask::Control,
        masks_whole_registers_only: true,
        dot_product: Some(DotProduct::Quads),
        costs: &costs::SVE,
        features: "+sve",
        platforms: AARCH64,
        ..MASKED
    },
    Rvv = "rvv": Target {
        // A `vscale` of one is 64 bits here; LLVM groups two registers.
        register_bits: 128,
        max_uf: 1,
        vscale: Some(Vscale { min: 2, max: 1024, least_vf: 1, is_default: true }),
        lacks: &[Half, BFloat, X86Fp80, PpcFp128],
        packed_access: Some(8),
        first_faulting: Some(FirstFaulting::Length),
        default_tail: TailStyle::Evl,
        lane_mask: LaneMask::Data,
        registers: 16,
        costs: &costs::RVV,
        features: "+m,+a,+f,+d,+c,+v",
        platforms: RISCV,
        ..MASKED
    },
    Wasm = "wasm": Target {
        max_uf: 1,
        registers: 16,
        dot_product: Some(DotProduct::Pairs),
        costs: &costs::WASM,
        features: "+simd128",
        platforms: WASM,
        ..BARE
    },
}
