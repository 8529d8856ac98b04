"""Compiles C to IR as the page and the `vplan` command do."""

import subprocess
from pathlib import Path

from execute import SUFFIX

SCALAR = "-fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names"
# Keep in step with crates/engine/src/preset.rs.
PRESETS = {
    "as-written": f"-O1 {SCALAR} -mllvm -opt-disable=simplifycfg,loop-idiom,loop-vectorize,transform-warning"
    " -Xclang -disable-lifetime-markers",
    "as-optimized": f"-O2 {SCALAR}",
}


def compile_c(path: Path, flags: str, clang: str = "clang" + SUFFIX) -> str:
    """The IR for x86-64, with nothing in it that depends on where the file is or on who built clang."""
    portable = ["--target=x86_64-linux-gnu", "-fno-ident", "-fdebug-compilation-dir=."]
    # Clang 23 lists every pass when some are disabled.
    quiet = ["-mllvm", "-opt-bisect-verbose=false"]
    command = [clang, *portable, *quiet, *flags.split(), "-S", "-emit-llvm", "-o", "-", path.name]
    return subprocess.run(command, cwd=path.parent, stdout=subprocess.PIPE, text=True, check=True).stdout


def compile_as_page(path: Path) -> str:
    return compile_c(path, PRESETS["as-written"] + " -gline-tables-only")
