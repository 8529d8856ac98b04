#!/bin/sh
# Builds and times the programs in this folder, which `vplan bench --harness` wrote. It needs only a C compiler.
# CC names another compiler, and RUNNER a command to run the programs through.
# shellcheck disable=SC2317 # The calls of its functions are filled in below.
set -eu
cd "$(dirname "$0")"
status=0

# build PROGRAM FILE-OR-FLAG...
build() {
    program=$1
    shift
    ${CC:-cc} -O1 -fPIE harness.c "$@" -o "$program"
}

# race TITLE KERNEL DATA ROUNDS PROGRAM...
race() {
    printf '%s\n' "$1"
    kernel=$2 data=$3 rounds=$4
    shift 4
    ${RUNNER-} ./scalar "$kernel" "$data" results save
    for _ in $(seq "$rounds"); do
        for program; do
            echo "$program $(${RUNNER-} "./$program" "$kernel" "$data" results time || echo fails)"
        done
    done | awk '
        $1 == "fails" { next }
        !($1 in seen) { seen[$1]; order[++count] = $1 }
        $2 + 0 <= 0 { fault[$1] = $2 == "differs" ? "differs from the scalar code" : "crashes"; next }
        !($1 in best) || $2 < best[$1] { best[$1] = $2 }
        END {
            for (at = 1; at <= count; at++) {
                name = order[at]
                if (name in fault) { printf "  %-10s %s\n", name, fault[name]; failed = 1 }
                else printf "  %-10s %12.1f ns %7.2fx\n", name, best[name], best["scalar"] / best[name]
            }
            exit failed
        }' || status=1
}

# SCHEDULE
exit $status
