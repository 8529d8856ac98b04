#!/usr/bin/env bash
# Installs the command as its users do, from packages and from git, and uses it where there is no checkout.
# It takes what is committed. Its arguments go to `cargo install`.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Both installations share what is built of the dependencies, and so does the next run.
build=${INSTALL_BUILD-$checkout/target/install}
# It is plain `clang` in its own folder.
PATH=$(dirname "$(realpath "$(command -v "clang${LLVM_SUFFIX--22}")")"):$PATH

install_packages() {
    local libraries=(vplan-engine vplan-permalink vplan-lesson) patches=() crate
    (cd "$scratch/clone" && cargo package --quiet --no-verify --workspace --exclude vplan-web)
    mkdir "$scratch/packages"
    for crate in vplan "${libraries[@]}"; do
        mkdir "$scratch/packages/$crate"
        tar --extract --strip-components=1 --directory "$scratch/packages/$crate" \
            --file "$scratch/clone/target/package/$crate"-[0-9]*.crate
    done
    # The unpacked libraries stand in for a registry's.
    for crate in "${libraries[@]}"; do
        patches+=(--config "patch.crates-io.$crate.path='$scratch/packages/$crate'")
    done
    cargo install --quiet --path "$scratch/packages/vplan" "${patches[@]}" "$@"
}

# expect TEXT COMMAND...
expect() {
    local text=$1 output
    shift
    output=$("$@") && grep --quiet --fixed-strings -- "$text" <<<"$output" && return
    printf 'FAILED: %s\nshould print %s, and printed:\n%s\n' "$*" "$text" "$output" >&2
    exit 1
}

use() {
    local vplan=$scratch/$1/bin/vplan
    mkdir "$scratch/$1/work"
    cd "$scratch/$1/work"
    cp "$checkout"/tests/install/{keep.c,answer.json} "$checkout/tests/lessons/homework.txt" .
    "$vplan" header >lanes.h
    expect '<8 x i32>' "$vplan" vectorize keep.c --function keep --target avx2 --vf 8
    expect 'in keep: vectorized' "$vplan" report keep.c --function keep
    expect 'clang -O3' "$vplan" bench keep.c --function keep --vf 4 --rounds 2
    expect keep_by_hand "$vplan" check keep.c --function keep --against keep_by_hand
    expect '"s001",5,' "$vplan" grade homework.txt answer.json
    echo "The command that was installed from $1 works."
}

git clone --quiet . "$scratch/clone"
cd "$scratch"
install_packages --root "$scratch/a-package" --target-dir "$build" "$@"
cargo install --quiet --git "file://$scratch/clone" vplan --root "$scratch/git" --target-dir "$build" "$@"
rm -rf "$scratch/clone" "$scratch/packages"
use a-package
use git
