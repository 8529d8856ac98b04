#!/usr/bin/env python3
"""Checks that the programs of tests/reported get what their first comments say, natively and in qemu."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from execute import SUFFIX

TESTS = Path(__file__).resolve().parent.parent
REPORTED = TESTS / "reported"
CORNERS = TESTS / "cases" / "corners"
HUNDRED_AND_UP = " ".join(map(str, range(100, 116)))
# The A64FX has SVE and no SVE2.
SVE_MACHINES = ("max,sve-default-vector-length=16", "max,sve-default-vector-length=32", "a64fx")


@dataclass(frozen=True)
class Program:
    """It prints `expected` when `source` is vectorized with `flags`, and linked with `main` if there is one."""

    source: Path
    flags: str
    expected: str
    main: str | None = None
    is_arm: bool = False


@dataclass(frozen=True)
class Verdict:
    """`vplan COMMAND` on a file exits with `code`, and says all of `says`."""

    command: str
    file: str
    code: int
    says: tuple[str, ...] = ()


FIXED_WIDTHS = ("--target sve --vf 4 --uf 2", "--target sve --vf 2 --tail epilogue", "--target neon --vf 4 --uf 2")
PROGRAMS = [
    Program(CORNERS / "no-data-layout.ll", "", "16", "sum-keys.c"),
    Program(REPORTED / "counter-exits-by-wrapping.c", "", "0", "count-until-wrap.c"),
    Program(CORNERS / "maxnum-signalling-nan.ll", "--target neon --vf 4", "1 9", "find-maximum.c", is_arm=True),
    Program(CORNERS / "maxnum-signalling-nan.ll", "--target sve --vf 4 --scalable", "1 9", "find-maximum.c", True),
    *(
        Program(REPORTED / "last-match-sve.c", f"--function last {flags}", HUNDRED_AND_UP, is_arm=True)
        for flags in (*FIXED_WIDTHS, "--target sve --vf 4 --scalable --uf 2 --tail epilogue --epilogue-vf 2")
    ),
    *(
        Program(REPORTED / "last-lane-on.c", f"--function copy {flags} --tail fold", HUNDRED_AND_UP, is_arm=True)
        for flags in ("--target sve --vf 2", "--target sve --vf 4 --uf 2", "--target neon --vf 4")
    ),
]
BROKEN = ("Your assumption can be false", "Inputs:")
VERDICTS = [
    Verdict("check", "bool-as-stride.c", 0, ("mark, line", "mark_wide, line")),
    Verdict("check --vf 8", "stride-is-never-one.c", 0, ("after_test, ", "one_of_two, ", "near, ")),
    Verdict("vectorize", "ranges-meet-at-once.c", 1, ("no input was found",)),
    Verdict("vectorize --like-llvm", "else-arm-feeds-next-then-arm.c", 1, ("would load first",)),
    Verdict("vectorize", "else-arm-feeds-next-then-arm.c", 0, ("reshaped first (reorder)",)),
    Verdict("check", "else-arm-feeds-next-then-arm.c", 0, ("same as the scalar loop.",)),
    Verdict("check", "arms-swapped.c", 0),
    Verdict("vectorize", "histogram-with-false-promise.c", 0, ("Your assumption:",)),
    Verdict("check", "histogram-with-false-promise.c", 1, (*BROKEN, "colliding indices")),
    Verdict("check --function may_overlap", "false-promises.c", 1, BROKEN),
    Verdict("check --function any_distance", "false-promises.c", 1, BROKEN),
    Verdict("check --function rows_by_index", "false-promises.c", 1, BROKEN),
    Verdict("check --function kept", "false-promises.c", 0, ("same as the scalar loop.",)),
]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, check=False, capture_output=True, text=True, timeout=120)


def faults_of_program(program: Program, vplan: str) -> Iterator[str]:
    name = f"{program.source.name} {program.flags}"
    with tempfile.TemporaryDirectory() as folder:
        vector, binary = Path(folder, "vector.ll"), Path(folder, "program")
        machine = ["--target=aarch64-linux-gnu", "-march=armv8.2-a+sve"] if program.is_arm else []
        main = [REPORTED / program.main] if program.main else []
        steps: list[list[str | Path]] = [
            [vplan, "vectorize", program.source, *program.flags.split(), "-o", vector],
            ["clang", "-O2", *machine, f"-fuse-ld=lld{SUFFIX}", "-static", vector, *main, "-o", binary],
        ]
        for step in steps:
            if (done := run(*step)).returncode:
                yield f"{name}: {done.stderr}"
                return
        for emulator in [["qemu-aarch64", "-cpu", cpu] for cpu in SVE_MACHINES] if program.is_arm else [[]]:
            printed = run(*emulator, binary).stdout.strip()
            if printed != program.expected:
                yield f"{name} {' '.join(emulator)}: prints '{printed}', and not '{program.expected}'"


def faults_of_verdict(verdict: Verdict, vplan: str) -> Iterator[str]:
    done = run(vplan, *verdict.command.split(), REPORTED / verdict.file)
    said = done.stdout + done.stderr
    if done.returncode != verdict.code or not all(text in said for text in verdict.says):
        yield f"{verdict} exits with {done.returncode}:\n{said[-2000:]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    vplan = parser.parse_args().vplan
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(folder, "clang").symlink_to(shutil.which(f"clang{SUFFIX}") or sys.exit(f"clang{SUFFIX} is missing"))
        os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]
        checks = [faults_of_program(it, vplan) for it in PROGRAMS] + [faults_of_verdict(it, vplan) for it in VERDICTS]
        results: Iterator[list[str]] = pool.map(list, checks)
        failed = [faults for faults in results if faults]
    for faults in failed:
        print(*faults, sep="\n")
    print(f"reported: {len(checks) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
