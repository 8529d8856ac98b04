#!/usr/bin/env python3
"""Judges `vplan` on the C kernels that LLVM declines.

The comment above each function says what must become of it. Each kernel is followed by a near miss, whose comment also
gives the reason.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from check import FAULTS, SETTINGS, Case, Setting, extract, judge
from clang import PRESETS, compile_c
from execute import HOST, SVE, Machine, Rejected, build_driver, llvm

SOURCES = sorted((Path(__file__).resolve().parents[1] / "kernels" / "idioms").glob("*.c"))
EXPECTATION = re.compile(r"^// (vectorized|guarded|first-faulting|declined|not by [\w-]+)(:?).*\n.*?(\w+)\(", re.MULTILINE)
GUARDS = ("vector.memcheck", "as.written")
TRIALS = (0, 2, 4, 5, 7, 8, 11, 14, 17, 20)

AVX2 = Machine(HOST.triple, ("-O2", "-mattr=+avx2"))

# Unlike the other scripts, these run the target's own instructions, but for AVX-512, which few hosts have.
TARGETS = {
    "avx2": Setting("--target avx2 --vf 8 --uf 2", "", AVX2),
    "znver3": Setting("--target avx2 --cpu znver3 --vf 8 --uf 1", "", AVX2),
    "avx512": SETTINGS["avx512"],
    "neon": Setting("--target neon --vf 4 --uf 2", "", Machine(SVE.triple, ("-O2",), SVE.emulator)),
    "sve": SETTINGS["sve"],
    "rvv": SETTINGS["rvv"],
}
FIRST_FAULTING = ("sve", "rvv")


@dataclass(frozen=True)
class Job:
    file: str
    function: str
    expected: str
    target: str


def expectations(source: Path) -> list[tuple[str, str]]:
    """What must become of each function, and its name."""
    found = EXPECTATION.findall(source.read_text())
    if [colon for _, colon, _ in found] != ["", ":"] * (len(found) // 2):
        sys.exit(f"{source.name}: kernels and near misses must take turns")
    return [(expected, name) for expected, _, name in found]


def outcome(job: Job, scratch: Path, vplan: str, drivers: dict[str, Path]) -> tuple[str, str]:
    """`executed`, `declined` or a fault, with its detail."""
    setting = TARGETS[job.target]
    command = [vplan, "vectorize", "-", *setting.vplan.split()]
    scalar = extract(scratch / job.file, job.function)
    done = subprocess.run(command, input=scalar, check=False, capture_output=True, text=True)
    if job.expected == "declined" or (job.expected == "first-faulting" and job.target not in FIRST_FAULTING):
        return ("declined", "") if done.returncode == 1 else ("wrong", "it must be declined")
    if job.expected.startswith("not by "):
        if done.returncode == 1:
            return "declined", ""
        if job.expected.removeprefix("not by ") in done.stderr:
            return "wrong", f"it may be vectorized, but {job.expected}"
    if done.returncode:
        return "wrong", done.stderr.strip().partition("\n")[0]
    if job.expected == "guarded" and not any(block in done.stdout for block in GUARDS):
        return "wrong", "it needs a test before the loop"
    try:
        llvm("llc", "-o", "-", text=done.stdout)
    except Rejected as error:
        return "invalid", str(error)
    # A scan falls back to a fixed VF, and must run all the same.
    if "vscale" not in done.stdout.replace("vscale_range", ""):
        setting = Setting(setting.vplan.replace(" --scalable", ""), "", setting.machine)
    case = Case(job.file, job.function, False, TRIALS)
    found, detail = judge(scratch, case, setting, vplan, drivers[job.target])
    return (found, detail) if found == "executed" or found in FAULTS else ("wrong", f"it is only {found}. {detail}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the kernels with matching names")
    parser.add_argument("--preset", choices=PRESETS, help="only this preset")
    parser.add_argument("--every-target", action="store_true", help="instead of one for each kernel, in turn")
    args = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        scratch = Path(folder)
        drivers = {}
        for target, setting in TARGETS.items():
            (scratch / target).mkdir()
            drivers[target] = build_driver(setting.machine, scratch / target)
        for turn, preset in enumerate([args.preset] if args.preset else PRESETS):
            jobs = []
            for source in SOURCES:
                file = f"{source.stem}.ll"
                (scratch / file).write_text(compile_c(source, PRESETS[preset]))
                for number, (expected, name) in enumerate(expectations(source)):
                    targets = (
                        list(TARGETS) if args.every_target else [list(TARGETS)[(number // 2 + 3 * turn) % len(TARGETS)]]
                    )
                    if expected == "first-faulting" and not args.every_target:
                        targets = [FIRST_FAULTING[(number // 2 + turn) % 2]]
                    jobs += [Job(file, name, expected, target) for target in targets if re.search(args.only, name)]
            tally: Counter[str] = Counter()
            results = pool.map(lambda job: outcome(job, scratch, args.vplan, drivers), jobs)
            for job, (found, detail) in zip(jobs, results, strict=True):
                tally[found] += 1
                if found in FAULTS:
                    print(f"{found:9}{job.function} on {job.target}  {detail}", flush=True)
            faults = sum(tally[fault] for fault in FAULTS)
            print(f"{preset}: {tally['executed']} executed, {tally['declined']} declined, {faults} faults", flush=True)
            failed |= faults > 0 or not jobs
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
