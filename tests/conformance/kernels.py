#!/usr/bin/env python3
"""Compares `vplan` with plain `clang -O2` on the C kernels, in both presets, with and without debug information."""

import argparse
import itertools
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check import FAULTS, SETTINGS, calibrate, has_vector_loop, judge
from clang import PRESETS, compile_c
from execute import build_driver

TESTS = Path(__file__).resolve().parents[1]
SOURCES = [*sorted(TESTS.glob("kernels/*.c")), TESTS / "cases/many-loops.c"]
SETTING = SETTINGS["generic"]
PEER = "-O2 -fno-discard-value-names -mllvm -force-vector-width=4"
VARIANTS = [(preset, debug) for preset in PRESETS for debug in ("-g0", "-g")]


def functions(module: str) -> dict[str, str]:
    """The body of each function, by its name."""
    return dict(re.findall(r"^define [^@]*@(\w+)\((.*?)^}", module, re.MULTILINE | re.DOTALL))


def outcomes(flags: str, vplan: str, only: str, scratch: Path, driver: Path) -> dict[str, tuple[str, str]]:
    """For each kernel, the checker's outcome and its detail."""
    files: dict[str, str] = {}
    for source in SOURCES:
        module = compile_c(source, flags)
        (scratch / f"{source.stem}.ll").write_text(module)
        files |= {name: f"{source.stem}.ll" for name in functions(module) if re.search(only, name)}

    def outcome(name: str) -> tuple[str, str]:
        case = calibrate(scratch, files[name], name, SETTING, driver)
        return judge(scratch, case, SETTING, vplan, driver) if case else ("declined", "clang left no loop")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(files, pool.map(outcome, files), strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the kernels with matching names")
    args = parser.parse_args()
    bodies = itertools.chain.from_iterable(functions(compile_c(source, PEER)).items() for source in SOURCES)
    by_clang = {name for name, body in bodies if has_vector_loop(body) and re.search(args.only, name)}
    failed = not by_clang
    with tempfile.TemporaryDirectory() as scratch:
        driver = build_driver(SETTING.machine, Path(scratch))
        for preset, debug in VARIANTS:
            found = outcomes(f"{PRESETS[preset]} {debug}", args.vplan, args.only, Path(scratch), driver)
            for name, (outcome, detail) in found.items():
                if outcome in FAULTS or (name in by_clang and outcome not in ("executed", "verified")):
                    print(f"{outcome:11}{name}  {detail}")
            tally = [outcome for outcome, _ in found.values()]
            ours, faults = tally.count("executed") + tally.count("verified"), sum(map(tally.count, FAULTS))
            print(
                f"{preset} {debug}: {ours} of {len(found)} vectorized ({tally.count('executed')} executed),"
                f" clang -O2 {len(by_clang)}, {faults} faults",
                flush=True,
            )
            failed |= faults > 0 or ours < len(by_clang)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
