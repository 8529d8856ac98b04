#!/usr/bin/env bash
# The project's one script. Each command installs what it needs, under .tools/ where it can.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/install.sh
source scripts/install.sh

usage() {
    cat <<'USAGE'
usage: ./x COMMAND

  serve [--dev] [PORT]  build the page and serve it on 127.0.0.1 (port 8080)
  build                 build the page into dist/, and the command into target/release/vplan
  test [SUITE...]       run the test suites: rust, conformance, browser (these three by default), install
  lint                  run the formatter's check, the linters and the type checkers
  bench                 run the benchmarks
  dev                   build the page quickly, without optimization, into target/site/
  assets                refresh only the styles, scripts and static files of target/site/
USAGE
}

build_site() {
    need_wasm_tools
    need_node_modules
    trunk build --offline "$@"
}

build_release_site() { build_site --release --cargo-profile page --dist dist; }

build_dev_site() { build_site --dist target/site; }

build_command() {
    need_rust
    cargo build --release --package vplan
}

serve() {
    local site=dist
    if [[ ${1-} == --dev ]]; then
        shift
        site=target/site
        build_dev_site
    else
        build_release_site
    fi
    exec node_modules/.bin/sirv "$site" --dev --host 127.0.0.1 --port "${1-8080}"
}

needs_of_rust() { need_rust; need_llvm; need_node_modules; }
test_rust() { cargo test --workspace; }

needs_of_conformance() { need_rust; need_llvm; need_clang_23; need_emulators; }
test_conformance() {
    # The command that the Rust tests use is built in a fraction of a release's time, and checks its arithmetic.
    cargo test --workspace --no-run --quiet
    VPLAN=target/debug/vplan tests/conformance/run.sh
}

needs_of_browser() { need_rust; need_llvm; need_node_modules; need_browsers; }
test_browser() {
    build_release_site
    node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.js
}

needs_of_install() { need_rust; need_llvm; }
test_install() { tests/install/run.sh; }

run_tests() {
    (($#)) || {
        run_all_tests
        return
    }
    for suite; do
        [[ $suite =~ ^(rust|conformance|browser|install)$ ]] ||
            fail "there is no test suite '$suite'; choose rust, conformance, browser or install"
        "needs_of_$suite"
        "test_$suite"
    done
}

# Linking the page and waiting for browsers leave a core idle, so the other suites run meanwhile.
run_all_tests() {
    local log=target/tests.log status=0 others
    # apt installs one thing at a time.
    needs_of_conformance
    needs_of_browser
    mkdir -p target
    nice ./x test rust conformance >$log 2>&1 &
    others=$!
    ./x test browser || status=$?
    wait $others || status=$?
    cat $log
    ((status == 0)) || fail "a test suite failed: its report is above"
}

lint() {
    need_rust
    need_node_modules
    need_linters
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings
    cargo clippy --package vplan-web --target wasm32-unknown-unknown -- -D warnings
    node_modules/.bin/eslint --max-warnings 0
    node_modules/.bin/tsc -p glue
    node_modules/.bin/tsc -p glue/workers
    ruff check
    mypy
    find x .ci scripts tests benches -type f \( -name '*.sh' -o -name x -o -name run \) \
        -exec shellcheck --external-sources {} +
}

bench() {
    need_llvm
    need_browsers
    need_gcc_16
    [[ -x /usr/bin/time ]] || apt_install time
    build_command
    build_release_site
    # The command runs plain `clang`, which is its name in its own folder.
    PATH=$(dirname "$(realpath "$(command -v clang-22)")"):$PATH
    find benches -maxdepth 1 -type f -perm -u+x | sort | while read -r benchmark; do
        echo "== $benchmark"
        "$benchmark" </dev/null
    done
}

command=${1-help}
shift || true
case $command in
serve) serve "$@" ;;
build)
    build_command
    build_release_site
    ;;
test) run_tests "$@" ;;
lint) lint ;;
bench) bench ;;
dev) build_dev_site ;;
assets) scripts/assets.sh target/site ;;
help | --help | -h) usage ;;
*) usage >&2 && exit 2 ;;
esac
