//! What the processor at hand can run.

use vplan_engine::TargetName;

/// The targets whose code runs here, the best first.
pub fn targets() -> Vec<TargetName> {
    let offered = vector_extensions()
        .into_iter()
        .filter(|&(_, is_there)| is_there);
    offered
        .map(|(target, _)| target)
        .chain([TargetName::Generic])
        .collect()
}

#[cfg(target_arch = "x86_64")]
fn vector_extensions() -> [(TargetName, bool); 3] {
    use std::arch::is_x86_feature_detected as has;
    let has_avx512 = has!("avx512f") && has!("avx512vl") && has!("avx512bw") && has!("avx512dq");
    [
        (TargetName::Avx512, has_avx512),
        (TargetName::Avx2, has!("avx2")),
        (TargetName::Sse4, has!("sse4.2")),
    ]
}

#[cfg(target_arch = "aarch64")]
fn vector_extensions() -> [(TargetName, bool); 2] {
    use std::arch::is_aarch64_feature_detected as has;
    [
        (TargetName::Sve, has!("sve")),
        (TargetName::Neon, has!("neon")),
    ]
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn vector_extensions() -> [(TargetName, bool); 1] {
    [(TargetName::Rvv, cfg!(target_feature = "v"))]
}

/// Whether code for this triple is for this kind of machine.
pub fn is_own(triple: &str) -> bool {
    let architecture = triple.split('-').next().unwrap_or_default();
    architecture
        .replace("arm64", "aarch64")
        .starts_with(std::env::consts::ARCH)
}

/// As the system names it.
pub fn processor() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = facts
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim())
        .to_owned()
}
