#!/usr/bin/env python3
"""Checks that `llc`, given no flags, compiles what `vplan` makes of the examples and the traps for every target."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from execute import Rejected, llvm

ROOT = Path(__file__).resolve().parents[2]
SOURCES = sorted([*ROOT.glob("static/examples/*.ll"), *ROOT.glob("tests/traps/*.ll")])
TARGETS = ("generic", "sse4", "avx2", "avx512", "neon", "sve", "rvv", "wasm")


def compiles(vplan: str, target: str, path: Path) -> bool | None:
    """None where the loop is declined."""
    done = subprocess.run(
        [vplan, "vectorize", str(path), "--target", target], check=False, capture_output=True, text=True
    )
    if done.returncode == 1:
        return None
    try:
        if done.returncode:
            raise Rejected(done.stderr.strip().partition("\n")[0])
        llvm("llc", "-o", "-", text=done.stdout)
    except Rejected as error:
        print(f"{target} {path.name}  {error}")
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    args = parser.parse_args()
    failed = False
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for target in TARGETS:
            runs = [pool.submit(compiles, args.vplan, target, path) for path in SOURCES]
            results = [run.result() for run in runs]
            good, faults = results.count(True), results.count(False)
            print(f"{target}: {good} of {len(SOURCES)} vectorized and compiled, {faults} faults", flush=True)
            failed |= faults > 0 or 2 * good < len(SOURCES)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
