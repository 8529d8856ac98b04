#!/usr/bin/env python3
"""How fast `vplan vectorize` is, beside `opt` and beside itself on a smaller loop. See docs/performance.md."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VPLAN = f"{ROOT}/target/release/vplan vectorize --target avx512 --vf 8 --uf 1"
ON_ONE_THREAD = f"{VPLAN} --jobs 1"
OPT = (
    "opt-22 -passes=loop-vectorize -S -mtriple=x86_64 -mattr=+avx512f,+avx512vl,+avx512bw,+avx512dq"
    " -force-vector-width=8 -force-vector-interleave=1"
)
RUNS = 15


class Work(NamedTuple):
    command: str
    functions: int
    diamonds: int


class Usage(NamedTuple):
    milliseconds: float
    megabytes: float


def write_module(work: Work, folder: Path) -> Path:
    size = [str(work.functions), str(work.diamonds)]
    module = folder / f"{'-'.join(size)}.ll"
    module.write_bytes(subprocess.check_output([sys.executable, ROOT / "benches/workload.py", *size]))
    return module


def run_once(work: Work, module: Path) -> Usage:
    """GNU time measures the memory, because a child of Python starts with Python's."""
    output = module.with_suffix(".out")
    with output.open("w") as stdout:
        start = time.perf_counter()
        arguments = ["time", "--format=%M", *work.command.split(), os.fspath(module)]
        done = subprocess.run(arguments, stdout=stdout, stderr=subprocess.PIPE, text=True, check=True)
        seconds = time.perf_counter() - start
    if output.read_text().count("\nvector.body:") != work.functions:
        sys.exit(f"{work.command} did not vectorize all {work.functions} loops")
    return Usage(1000 * seconds, int(done.stderr.split()[-1]) / 1024)


def compare(what: str, larger: Work, smaller: Work) -> None:
    """They run in turns, so that the machine's other work falls on both alike."""
    with tempfile.TemporaryDirectory() as folder:
        modules = {work: write_module(work, Path(folder)) for work in (larger, smaller)}
        rounds = [[run_once(work, module) for work, module in modules.items()] for _ in range(RUNS)]
    usages = [Usage(*map(median, zip(*runs))) for runs in zip(*rounds)]
    for work, usage in zip(modules, usages):
        program = Path(work.command.split()[0]).name
        size = f"workload {work.functions} {work.diamonds}"
        print(f"{usage.milliseconds:8.1f} ms {usage.megabytes:7.1f} MB  {program}, {size}")
    times, memory = (a / b for a, b in zip(*usages))
    print(f"{what} takes {times:.1f} times the time and {memory:.1f} times the memory\n")


if __name__ == "__main__":
    compare("opt", Work(OPT, 2000, 3), Work(ON_ONE_THREAD, 2000, 3))
    compare(f"One of {os.cpu_count()} threads", Work(ON_ONE_THREAD, 2000, 3), Work(VPLAN, 2000, 3))
    compare("The larger loop", Work(VPLAN, 1, 1000), Work(VPLAN, 1, 100))
