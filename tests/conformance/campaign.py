#!/usr/bin/env python3
"""Runs the loops that `made-up-loops` has written through `llc`, each under its own options.

Starting LLVM's tools takes longer than compiling one loop, so many loops share a module.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from check import FAULTS
from execute import HOST, RVV, SVE, Machine, Rejected, Verdicts, build_driver, compile_object, llvm, run_trials
from module import TRIALS, Kernel, NotRunnable

BATCH = 50
TRIALS_OF_A_LOOP = 6
SLOT_BYTES = 32 << 10
NATIVE = Machine(HOST.triple, ("-O0", "-mcpu=native"))
MACHINES = {"native": NATIVE, "aarch64": SVE, "riscv64": RVV}

# What the loops call.
CALLED = """
define i32 @pure(i32 %x) { ret i32 %x }
define i32 @map(i32 %x) { ret i32 %x }
define <2 x i32> @map.2(<2 x i32> %x) { ret <2 x i32> %x }
define <8 x i32> @map.8(<8 x i32> %x, <8 x i1> %mask) { ret <8 x i32> %x }
define void @note(i32 %x) { ret void }
define void @note.2(i32 %x) { ret void }
define void @note.x(i32 %x) { ret void }
define void @note.4(<4 x i32> %x, <4 x i1> %mask) { ret void }
"""


@dataclass(frozen=True)
class Loop:
    path: Path
    flags: list[str]
    kernel: Kernel
    vector: str
    machine: str
    trials: list[int]


@dataclass(frozen=True)
class Outcome:
    path: Path
    kind: str
    detail: str = ""


def machine_of(flags: list[str]) -> str:
    if "neon" in flags or "sve" in flags:
        return "aarch64"
    # The scalable vectors of `generic` may have a single lane, which LLVM cannot always compile for Arm.
    return "riscv64" if "rvv" in flags or "--scalable" in flags else "native"


def vectorize(vplan: str, path: Path) -> Loop | Outcome:
    number = int(path.stem.removeprefix("loop-"))
    command, _, source = path.read_text().partition("\n")
    scalar = re.sub(r"@kernel\b", f"@kernel{number}", source)
    flags = shlex.split(command.partition(path.name)[2])
    done = subprocess.run([vplan, "vectorize", "-", *flags], input=scalar, check=False, capture_output=True, text=True)
    if done.returncode:
        is_declined = done.returncode == 1 and "Internal error" not in done.stderr
        return Outcome(path, "declined" if is_declined else "crashed", done.stderr.partition("\n")[0])
    try:
        kernel = Kernel(scalar, f"check_{number}")
    except NotRunnable:
        return Outcome(path, "not runnable")
    # A step that shares no factor with the number of trials mixes long and short loops, and overlapping arrays.
    trials = [(number + 7 * turn) % TRIALS for turn in range(TRIALS_OF_A_LOOP)]
    return Loop(path, flags, kernel, done.stdout, machine_of(flags), trials)


def build(modules: list[str], machine: Machine, stem: Path) -> str:
    files = []
    for number, text in enumerate([*modules, CALLED]):
        files.append(f"{stem}-{number}.ll")
        Path(files[-1]).write_text(text)
    return compile_object(llvm("llvm-link", "-S", *files), machine, stem)


def judge(loop: Loop, verdicts: Verdicts, vplan: str) -> Outcome:
    for number, (verdict, _) in verdicts.items():
        if verdict not in ("same", "undefined"):
            kind = "falsely vouched for" if is_falsely_vouched_for(loop, vplan) else "wrong"
            return Outcome(loop.path, kind, f"{verdict} in trial {number}")
    has_run = any(verdict == "same" and iterations for verdict, iterations in verdicts.values())
    return Outcome(loop.path, f"executed on {loop.machine}" if has_run else "compiled only")


def is_falsely_vouched_for(loop: Loop, vplan: str) -> bool:
    """To name an outer loop is to say that its iterations are independent, which those of a made-up loop need not be."""
    command = [vplan, "check", str(loop.path), "--no-proof", *loop.flags]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    return "Your assumption can be false" in done.stdout + done.stderr


def run_batch(loops: list[Loop], vplan: str, driver: Path) -> list[Outcome]:
    """If LLVM rejects the batch, its halves are tried."""
    machine = MACHINES[loops[0].machine]
    try:
        with tempfile.TemporaryDirectory() as folder:
            before = build([it.kernel.reference() for it in loops], machine, Path(folder, "scalar"))
            after = build([it.kernel.harness(it.vector) for it in loops], machine, Path(folder, "vector"))
            verdicts = run_trials({it.kernel: it.trials for it in loops}, before, after, machine, driver)
        return [judge(it, verdicts[it.kernel], vplan) for it in loops]
    except (Rejected, NotRunnable) as error:
        if len(loops) == 1:
            return [Outcome(loops[0].path, "invalid", str(error))]
    half = len(loops) // 2
    return run_batch(loops[:half], vplan, driver) + run_batch(loops[half:], vplan, driver)


def run_files(paths: list[Path], vplan: str, drivers: dict[str, Path]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    batches = defaultdict(list)
    for found in (vectorize(vplan, path) for path in paths):
        if isinstance(found, Loop):
            batches[found.machine].append(found)
        else:
            outcomes.append(found)
    for machine, loops in batches.items():
        outcomes += run_batch(loops, vplan, drivers[machine])
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    args = parser.parse_args()
    paths = sorted(args.folder.glob("loop-*.ll"))
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        drivers = {
            name: build_driver(machine, Path(tempfile.mkdtemp(dir=scratch)), SLOT_BYTES)
            for name, machine in MACHINES.items()
        }
        shares = [paths[start : start + BATCH * len(MACHINES)] for start in range(0, len(paths), BATCH * len(MACHINES))]
        for outcomes in pool.map(lambda share: run_files(share, args.vplan, drivers), shares):
            for outcome in outcomes:
                tally[outcome.kind] += 1
                if outcome.kind in FAULTS:
                    print(f"{outcome.kind:9}{outcome.path}  {outcome.detail}", flush=True)
    faults = sum(tally[fault] for fault in FAULTS)
    print(f"Of {len(paths)} loops: {', '.join(f'{count} {kind}' for kind, count in sorted(tally.items()))}")
    executed = sum(tally[f"executed on {machine}"] for machine in MACHINES)
    return int(faults > 0 or 3 * executed <= len(paths))


if __name__ == "__main__":
    sys.exit(main())
