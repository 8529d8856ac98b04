#!/usr/bin/env python3
"""How fast `vplan vectorize` is, beside `opt` and beside itself on a smaller loop. See docs/performance.md."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VPLAN = f"{ROOT}/target/release/vplan vectorize --target avx512 --vf 8 --uf 1"
OPT = (
    "opt-22 -passes=loop-vectorize -S -mtriple=x86_64 -mattr=+avx512f,+avx512vl,+avx512bw,+avx512dq"
    " -force-vector-width=8 -force-vector-interleave=1"
)
RUNS = 5


class Usage(NamedTuple):
    milliseconds: float
    megabytes: float


def run_once(command: str, module: Path, loops: int) -> Usage:
    """GNU time measures the memory, because a child of Python starts with Python's."""
    output = module.with_suffix(".out")
    with output.open("w") as stdout:
        start = time.perf_counter()
        arguments = ["time", "--format=%M", *command.split(), os.fspath(module)]
        done = subprocess.run(arguments, stdout=stdout, stderr=subprocess.PIPE, text=True, check=True)
        seconds = time.perf_counter() - start
    if output.read_text().count("\nvector.body:") != loops:
        sys.exit(f"{command} did not vectorize all {loops} loops")
    return Usage(1000 * seconds, int(done.stderr.split()[-1]) / 1024)


def measure(command: str, functions: int, diamonds: int) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "workload.ll")
        workload = [sys.executable, str(ROOT / "benches/workload.py"), str(functions), str(diamonds)]
        module.write_bytes(subprocess.check_output(workload))
        best = min(run_once(command, module, functions) for _ in range(RUNS))
    program = Path(command.split()[0]).name
    print(f"{best.milliseconds:8.1f} ms {best.megabytes:7.1f} MB  {program}, workload {functions} {diamonds}")
    return best


def compare(what: str, larger: Usage, smaller: Usage) -> None:
    times, memory = (a / b for a, b in zip(larger, smaller))
    print(f"{what} takes {times:.1f} times the time and {memory:.1f} times the memory\n")


if __name__ == "__main__":
    compare("opt", measure(OPT, 2000, 3), measure(VPLAN, 2000, 3))
    compare("The larger loop", measure(VPLAN, 1, 1000), measure(VPLAN, 1, 100))
