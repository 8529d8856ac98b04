//! Finds out which processor of the cost tables is nearest to the one that the command runs on.

use vplan_engine::CpuName;

/// Another model of the same maker stands in for one that has no table.
#[cfg(target_arch = "x86_64")]
pub fn host() -> Option<CpuName> {
    let maker = std::arch::x86_64::__cpuid(0).ebx.to_le_bytes();
    // "AuthenticAMD" and "HygonGenuine" start so.
    let is_amd = matches!(&maker, b"Auth" | b"Hygo");
    Some(match (is_amd, is_x86_feature_detected!("avx512bw")) {
        (true, true) => CpuName::Znver4,
        (true, false) => CpuName::Znver3,
        (false, true) => CpuName::SapphireRapids,
        (false, false) => CpuName::Skylake,
    })
}

#[cfg(target_arch = "aarch64")]
pub fn host() -> Option<CpuName> {
    use std::arch::is_aarch64_feature_detected as has;
    Some(match (has!("sve2"), has!("sve")) {
        (true, _) => CpuName::NeoverseV2,
        (false, true) => CpuName::NeoverseV1,
        (false, false) => CpuName::NeoverseN1,
    })
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn host() -> Option<CpuName> {
    None
}
