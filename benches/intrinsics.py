#!/usr/bin/env python3
"""Checks what `vplan check` takes each intrinsic to mean. See docs/your-own-code.md.

Each pair of tests/against/intrinsics.c must be the same for vplan, and for a processor, qemu or node.
The variable VPLAN names another command than the release's.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VPLAN = os.environ.get("VPLAN", f"{ROOT}/target/release/vplan")
SOURCE = f"{ROOT}/tests/against/intrinsics.c"
CLANG = ["clang", "-O1", "-w", "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-fno-strict-aliasing"]
NODE = "process.exit(new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1]))).exports.main())"
WASM = "-nostdlib -fuse-ld=lld -Wl,--no-entry -Wl,--export=main"

# The flags to compile and to link with, and what runs the program.
MACHINES = {
    "avx2": ("-mavx2", "-lm", []),
    "avx512f": ("-march=x86-64-v4", "-lm", []),
    "neon": ("--target=aarch64-linux-gnu", "-static -fuse-ld=lld -lm", ["qemu-aarch64"]),
    "wasm": ("--target=wasm32 -msimd128 -ffreestanding", WASM, ["node", "-e", NODE]),
}


def check(machine: str, folder: str) -> bool:
    flags, linking, runner = MACHINES[machine]
    module, program = f"{folder}/{machine}.ll", f"{folder}/{machine}"
    # These passes would take the reference's loop away.
    keep = ["-mllvm", "-opt-disable=loop-idiom,loop-unroll-full,loop-deletion,licm,simplifycfg"]
    subprocess.run([*CLANG, *flags.split(), *keep, "-S", "-emit-llvm", SOURCE, "-o", module], check=True)
    names = re.findall(r"@scalar_(\w+)\(", Path(module).read_text())
    same = proved = 0
    for name in names:
        command = [VPLAN, "check", module, "--function", f"scalar_{name}", "--against", f"vector_{name}", *sys.argv[1:]]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        same += done.returncode == 0
        proved += "Proved" in done.stdout
        print(done.stderr and f"{name}: {done.stderr}", end="", flush=True)
    native = "not run, for lack of such a processor"
    status = 0
    if runner or machine in Path("/proc/cpuinfo").read_text().split():
        pairs = "-DPAIRS=" + "".join(f"BOTH({name})" for name in names)
        subprocess.run([*CLANG, *flags.split(), pairs, SOURCE, *linking.split(), "-o", program], check=True)
        status = subprocess.run([*runner, program], check=False).returncode
        native = f"exit code {status}, the number of a pair that differs" if status else "all the same"
    print(f"{machine}: {same} of {len(names)} the same for vplan, {proved} proved; natively {native}", flush=True)
    return same == len(names) and status == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [check(machine, scratch) for machine in MACHINES]
    sys.exit(not all(results))
