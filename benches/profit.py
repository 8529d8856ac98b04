#!/usr/bin/env python3
"""Whether what we call profitable is so, on this processor, by `vplan bench`. See docs/performance.md."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

from scatter import Point, scatter_plot

ROOT = Path(__file__).resolve().parents[1]
# The other files there are programs that print, or break a promise on purpose.
REPORTED = [
    "all-below-limit.c", "all-below-limit-remedies-followed.c", "bool-as-stride.c", "box-blur.c",
    "counter-exits-by-wrapping.c", "echo-at-short-distance.c", "else-arm-feeds-next-then-arm.c", "last-match-sve.c",
    "matrix-product.c", "member-size-reloaded.cpp", "particles.c", "power-with-cap.c", "root-of-each-sample.c",
    "series-per-point-outer-simd.c", "span.cpp", "swap-one-byte-in-place.c",
]  # fmt: skip
NESTS = ["box-blur.c:blur3", "matrix-product.c:matmul", "power-with-cap.c:power"]
GAINS = ROOT / "benches/gains.txt"
LEAST_SPEEDUP = 0.9
LEAST_GAIN = 1.1
MOST_ERROR = 1.5
# On a shared host, other work can halve a core's speed for longer than one function is timed.
PASSES = 4
ROUNDS = 3


@dataclass(frozen=True)
class Result:
    name: str
    plan: str
    trip_count: int
    # By whose code it is: "scalar", and as far as there is any, "ours", "clang" and "gcc".
    nanoseconds: dict[str, float]
    predicted: float | None
    noise: float
    is_idiom: bool
    is_near_miss: bool

    def speedup(self, code: str) -> float | None:
        return self.nanoseconds["scalar"] / self.nanoseconds[code] if code in self.nanoseconds else None

    def best_with(self, other: "Result") -> "Result":
        """Whatever else runs on the core can only add to a time."""
        best = {code: min(time, other.nanoseconds.get(code, time)) for code, time in self.nanoseconds.items()}
        return replace(self, nanoseconds=best, noise=min(self.noise, other.noise))

    @property
    def ours(self) -> float:
        return self.speedup("ours") or 1.0

    @property
    def clang(self) -> float:
        return self.nanoseconds["scalar"] / self.nanoseconds["clang"]

    @property
    def gcc(self) -> float | None:
        return self.speedup("gcc")

    @property
    def is_vectorized(self) -> bool:
        return self.plan != "scalar"

    @property
    def is_well_predicted(self) -> bool:
        return self.predicted is not None and 1 / MOST_ERROR <= self.predicted / self.ours <= MOST_ERROR


def sources() -> Iterator[Path]:
    """Examples that differ only in their options are timed once."""
    examples = {without_comments(path): path for path in sorted(ROOT.glob("static/examples/*.c"), reverse=True)}
    yield from sorted(examples.values())
    yield from sorted(ROOT.glob("tests/kernels/**/*.c"))
    yield from (ROOT / "tests/reported" / name for name in REPORTED)
    yield ROOT / "tests/compilers/float-constants.c"


def without_comments(path: Path) -> str:
    return re.sub(r"//.*\n", "", path.read_text())


def is_idiom(path: Path) -> bool:
    """These take more than widening, and meet GCC too."""
    return path.is_relative_to(ROOT / "tests/kernels/idioms")


def near_misses(path: Path) -> list[str]:
    """The functions whose comments give a reason why they are declined or guarded."""
    return re.findall(r"^// [\w -]+: .*\n.*?(\w+)\(", path.read_text(), re.MULTILINE) if is_idiom(path) else []


def selections(pattern: str) -> Iterator[tuple[Path, list[str]]]:
    """Whole files by their paths, and otherwise functions by their names."""
    for path in sources():
        if re.search(pattern, str(path.relative_to(ROOT))):
            yield path, []
        else:
            names = re.findall(r"^\w[^(=;\n]*\b(\w+)\(.*[,{}]$", path.read_text(), re.MULTILINE)
            yield from ((path, ["--function", name]) for name in names if re.search(pattern, name))


def measure(command: list[str], path: Path, faults: list[str], left_out: dict[str, str]) -> Iterator[Result]:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        faults.extend([f"{path.name}: {done.stderr.strip()}"] if done.returncode != 1 else [])
        return
    for row in json.loads(done.stdout)["rows"]:
        name = f"{path.name}:{row['function'].replace(' ', '')}"
        if row["error"] and not row["error"].startswith("it cannot be timed"):
            faults.append(f"{name}: {row['error']}")
        elif row["error"] or not row["rivals"][0]:
            left_out[name] = row["error"] or row["notes"][0]
        else:
            times = zip(["scalar", "ours", "clang", "gcc"], [row["scalar"], row["vector"], *row["rivals"]])
            yield Result(
                name=name,
                plan=f"{row['vf']}x{row['uf']}" if row["vf"] else "scalar",
                trip_count=row["inputs"]["trip_count"],
                nanoseconds={code: time["nanoseconds"] for code, time in times if time},
                predicted=row["predicted"],
                noise=max(time["noise"] for time in [row["scalar"], row["vector"]] if time),
                is_idiom=is_idiom(path),
                is_near_miss=row["function"] in near_misses(path),
            )


def show(result: Result) -> None:
    figures = [result.predicted, result.ours, result.clang, result.gcc]
    columns = "".join(f"{figure:10.2f}" if figure else f"{'-':>10}" for figure in figures)
    mark = "slow" if result.ours < LEAST_SPEEDUP else "" if result.is_well_predicted else "off"
    times = f"{result.plan:>7}{result.trip_count:7}{result.nanoseconds['scalar']:10.0f}{columns}{result.noise:7.0%}"
    print(f"{result.name[-58:]:58}{times}  {mark if result.is_vectorized else ''}".rstrip())


def listed(results: list[Result]) -> str:
    return ", ".join(f"{result.name} {result.ours:.2f}" for result in results) or "none"


def lead(results: list[Result]) -> float:
    return geometric_mean(result.ours / max(result.clang, result.gcc or 0) for result in results)


def summarize(results: list[Result]) -> None:
    vectorized = [result for result in results if result.is_vectorized]
    print(f"\nOf {len(results)} functions, {len(vectorized)} are vectorized.")
    slow = [result for result in vectorized if result.ours < LEAST_SPEEDUP]
    print(f"Under {LEAST_SPEEDUP} of scalar speed (goal: none):", listed(slow))
    gains = GAINS.read_text().split()
    print("Gained once, and no longer (goal: none):", listed([r for r in results if r.name in gains and r.ours <= 1]))
    close = sum(result.is_well_predicted for result in vectorized)
    print(f"Predicted within {MOST_ERROR} times: {close}, or {close / max(len(vectorized), 1):.0%} (goal: 80%)")
    print("The nests (goal: 3 each):", listed([result for result in results if result.name in NESTS]))
    ours, clang = geometric_mean(r.ours for r in results), geometric_mean(r.clang for r in results)
    print(f"Geometric mean: ours {ours:.2f}, clang -O3 {clang:.2f}, ratio {ours / clang:.2f} (goal: over 1)")
    if idioms := [result for result in results if result.is_idiom]:
        rivals = "the better of clang and GCC" if any(result.gcc for result in idioms) else "clang, for lack of GCC 16"
        kernels = [result for result in idioms if not result.is_near_miss]
        print(f"The {len(kernels)} idioms, over {rivals}: {lead(kernels):.2f} (goal: 1.5)")
        print(f"With their {len(idioms) - len(kernels)} near misses: {lead(idioms):.2f}")
        print("Idioms that are slower than scalar (goal: none):", listed([r for r in idioms if r.ours < 1]))


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the files or functions that match this")
    parser.add_argument("--quick", action="store_true", help=f"one pass, and not {PASSES}")
    parser.add_argument("--vplan", default=str(ROOT / "target/release/vplan"), help="the command to measure")
    parser.add_argument("--flags", default="--cpu native", help="for `vplan bench`, as in --flags='--target sse4'")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw predicted against measured speed-ups")
    parser.add_argument("--note-gains", action="store_true", help=f"add what gains now to {GAINS.name}")
    return parser.parse_args()


def measure_all(arguments: argparse.Namespace, faults: list[str]) -> list[Result]:
    gcc = shutil.which(os.environ.get("GCC_16", "gcc-16"))
    shared = ["--format", "json", "--rounds", str(ROUNDS), *arguments.flags.split()]
    results: dict[str, Result] = {}
    left_out: dict[str, str] = {}
    for _ in range(1 if arguments.quick else PASSES):
        for path, flags in selections(arguments.pattern):
            rival = ["--rival", gcc] if gcc and is_idiom(path) else []
            command = [arguments.vplan, "bench", str(path), *flags, *rival, *shared]
            for result in measure(command, path, faults, left_out):
                results[result.name] = results.get(result.name, result).best_with(result)
    for name, reason in left_out.items():
        print(f"{name:58} left out: {reason}")
    return list(results.values())


def main() -> None:
    arguments = read_arguments()
    if clang := shutil.which("clang" + os.environ.get("LLVM_SUFFIX", "-22")):
        # It is plain `clang` in its own folder.
        os.environ["PATH"] = f"{Path(clang).resolve().parent}{os.pathsep}{os.environ['PATH']}"

    faults: list[str] = []
    results = measure_all(arguments, faults)
    titles = "".join(f"{title:>10}" for title in ["scalar ns", "predicted", "measured", "clang", "GCC"])
    print(f"{'':58}{'VFxUF':>7}{'trips':>7}{titles}{'noise':>7}")
    for result in results:
        show(result)
    if results:
        summarize(results)
    if arguments.plot:
        points = [Point(result.name, result.predicted, result.ours) for result in results if result.predicted]
        arguments.plot.write_text(scatter_plot(points, MOST_ERROR))
    if arguments.note_gains:
        gains = {*GAINS.read_text().split(), *(result.name for result in results if result.ours >= LEAST_GAIN)}
        GAINS.write_text("".join(f"{name}\n" for name in sorted(gains)))
    if faults or not results:
        sys.exit("\n".join(dict.fromkeys(faults)) or "nothing was timed")


if __name__ == "__main__":
    main()
