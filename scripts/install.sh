# shellcheck shell=bash
# What ./x needs. Each `need_` function returns at once if its tools are there.

TOOLS=$PWD/.tools
# conda-forge has no WebAssembly library for earlier releases.
CONDA_RUST=1.96.0
WASM=wasm32-unknown-unknown

fail() {
    echo "x: $*" >&2
    exit 1
}

have() { command -v "$1" >/dev/null; }

has_wasm_library() { have rustc && [[ -d $(rustc --print sysroot 2>/dev/null)/lib/rustlib/$WASM ]]; }

# Installs Debian packages, or says which ones are missing.
apt_install() {
    local as_root=()
    have apt-get || fail "install your system's equivalent of these Debian packages: $*"
    if ((EUID != 0)); then
        have sudo || fail "install these packages as root: apt-get install $*"
        as_root=(sudo)
    fi
    echo "x: installing $*" >&2
    { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; } ||
        fail "apt could not install $*. LLVM is at https://apt.llvm.org where the distribution lacks it."
}

# Makes a folder of .tools/ from conda-forge's packages. Without a conda it does nothing.
conda_install() {
    local folder=$1 conda
    shift
    for conda in micromamba mamba conda; do
        have $conda || continue
        $conda create -y -q -p "$TOOLS/$folder" --override-channels -c conda-forge "$@"
        return
    done
}

need_rust() {
    has_wasm_library && return
    [[ -x $TOOLS/rust/bin/cargo ]] || conda_install rust "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" trunk binaryen
    if [[ -x $TOOLS/rust/bin/cargo ]]; then
        export PATH=$TOOLS/rust/bin:$PATH
    elif have rustup; then
        rustup target add $WASM
    else
        fail "Rust is missing: install it from https://rustup.rs"
    fi
}

need_wasm_tools() {
    need_rust
    # The command has to be of the same release as the library.
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    export PATH=$TOOLS/wasm-bindgen-$version/bin:$PATH:$TOOLS/cargo/bin
    if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
        # Optimizing it takes minutes, and saves seconds.
        CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install wasm-bindgen-cli --version "$version" \
            --bin wasm-bindgen --no-default-features --root "$TOOLS/wasm-bindgen-$version"
    fi
    have xz || apt_install xz-utils
    have trunk || cargo install trunk --locked --root "$TOOLS/cargo"
    have wasm-opt || cargo install wasm-opt --locked --root "$TOOLS/cargo"
}

need_node_modules() {
    have npm || fail "Node.js 20.19 or later is missing: install it from https://nodejs.org"
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts
}

need_llvm() {
    { have opt-22 && have clang-22 && have ld.lld-22; } || apt_install llvm-22 clang-22 lld-22
}

# Its folder stays off PATH, because it has a linker and a `clang` of its own.
need_clang_23() {
    local own=$TOOLS/clang-23/bin/clang-23
    have "${CLANG_23-clang-23}" && return
    [[ -x $own ]] || conda_install clang-23 clang=23
    if [[ -x $own ]]; then export CLANG_23=$own; else apt_install clang-23; fi
}

# Only the benchmarks use it, and they go without if there is no conda.
need_gcc_16() {
    local own=$TOOLS/gcc-16/bin/x86_64-conda-linux-gnu-gcc
    have "${GCC_16-gcc-16}" && return
    [[ -x $own ]] || conda_install gcc-16 gcc_impl_linux-64=16
    [[ ! -x $own ]] || export GCC_16=$own
}

need_emulators() {
    have python3 || apt_install python3
    { have qemu-aarch64 && [[ -d /usr/aarch64-linux-gnu/include && -d /usr/riscv64-linux-gnu/include ]]; } ||
        apt_install qemu-user libc6-dev-{arm64,riscv64}-cross libgcc-12-dev-{arm64,riscv64}-cross
}

need_browsers() {
    have "${CHROMIUM-chromium-headless-shell}" || apt_install chromium-headless-shell
    have "${FIREFOX-firefox-esr}" || apt_install firefox-esr
    { have "${WEBKIT_DRIVER-WebKitWebDriver}" && have Xvfb; } || apt_install webkit2gtk-driver xvfb
}

need_linters() {
    have shellcheck || apt_install shellcheck
    export PATH=$TOOLS/python/bin:$PATH
    [[ -x $TOOLS/python/bin/mypy ]] && return
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --requirement scripts/linters.txt
}
