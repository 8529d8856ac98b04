#!/bin/sh
# Makes the IR of these files. To rewrite what is expected of it: BLESS=1 cargo test -p vplan-engine --lib source::
set -eu
cd "$(dirname "$0")"

compile() {
    clang-22 -O1 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names -fno-ident \
        -mllvm -opt-disable=simplifycfg,loop-idiom,loop-vectorize -fdebug-compilation-dir=. -S -emit-llvm "$@"
}

compile -gline-tables-only words.c -o words.ll
compile -g words.c -o words-with-variables.ll
compile -gline-tables-only members.cpp -o members.ll
rustc --crate-type lib -C opt-level=1 -C debuginfo=line-tables-only --remap-path-prefix "$PWD=." \
    --emit llvm-ir slices.rs -o slices.ll
