#!/usr/bin/env bash
# Has LLVM judge the `vplan` command. See docs/conformance.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
vplan=${VPLAN:-target/release/vplan}
llvm_tests=${LLVM_TESTS-}

check() { tests/conformance/check.py "$@" --vplan "$vplan"; }

tests/conformance/examples.py check
check parse tests/traps --at-least 100
for setting in generic avx512 sve rvv; do
    echo "== traps and examples, $setting"
    check run tests/traps --setting "$setting" --at-least 80
    check run static/examples --cases tests/examples --setting "$setting" --at-least 90
    if [[ -n $llvm_tests ]]; then
        echo "== a sample of LLVM's tests, $setting"
        check run "$llvm_tests" --setting "$setting" --sample 30 --at-least 75
    fi
done
echo "== examples, each among many loops"
check run static/examples --cases tests/examples --setting crowded --at-least 90
echo "== made-up loops and traps, on SVE with fixed VFs"
made_up=$(mktemp -d)
trap 'rm -r "$made_up"' EXIT
cargo run --quiet --package vplan-engine --example made-up-loops "$made_up" "${MADE_UP_LOOPS-20}"
check calibrate "$made_up" --setting sve
for setting in sve-fixed-256 sve-fixed-128; do
    check run "$made_up" --setting "$setting"
    check run tests/traps --setting "$setting" --at-least 80
done
echo "== made-up loops, each under its own options"
cargo run --quiet --package vplan-engine --example made-up-loops "$made_up" 150
tests/conformance/campaign.py "$made_up" --vplan "$vplan"
echo "== reported programs"
tests/conformance/reported.py --vplan "$vplan"
echo "== vplan check, the targets in turn"
targets=(generic sse4 avx2 avx512 neon "sve --scalable" "rvv --scalable" wasm)
turn=0
for trap in tests/traps/*.ll; do
    read -ra options <<<"--vf 4 --target ${targets[turn++ % ${#targets[@]}]}"
    if "$vplan" vectorize "$trap" "${options[@]}" >/dev/null 2>&1; then echo "$trap ${options[*]}"; fi
done | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" "$vplan" check --every-step --no-proof
echo "== llc"
tests/conformance/targets.py --vplan "$vplan"
echo "== kernels"
tests/conformance/kernels.py --vplan "$vplan"
echo "== kernels that LLVM declines"
tests/conformance/idioms.py --vplan "$vplan"
echo "== clang 22, clang 23 and rustc"
tests/conformance/compilers.py --vplan "$vplan"
