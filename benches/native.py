#!/usr/bin/env python3
"""How fast our code for the examples runs on AVX2, beside LLVM's. See docs/performance.md."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "static/examples"
VPLAN = [str(ROOT / "target/release/vplan"), "vectorize", "-", "--target", "avx2"]
LLVM = ["opt-22", "-passes=loop-vectorize", "-S"]
CLEAN_UP = ["opt-22", "-O2", "-vectorize-loops=false", "-vectorize-slp=false", "-interleave-loops=false", "-S"]
# Other numbers are 3, and other pointers get an array each.
ARGUMENTS = {
    "n": "N", "m": "N - 9", "length": "N / 2", "rows": "8", "columns": "N / 8", "stride": "1", "key": "7",
    "im": "0.3f", "last": "ints[1] + N",
}  # fmt: skip


def pipe(command: list[str], text: str) -> str:
    """Exit 1 of `vplan` is a declined loop, which stays scalar."""
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode > (command[0] == VPLAN[0]):
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def scalar_ir(name: str) -> str:
    text = (EXAMPLES / f"{name}.ll").read_text()
    text = re.sub(r'"target-features"="', '"target-features"="+avx2,', text)
    # Clang's mark for -fno-unroll-loops would keep LLVM from interleaving, and us from nothing.
    return text.replace("llvm.loop.unroll.disable", "ignored")


def driver_flags(name: str) -> list[str]:
    source = (EXAMPLES / f"{name}.c").read_text()
    result, function, parameters = re.findall(r"^(\w+) (\w+)\(([^)]*)\) \{", source, re.MULTILINE)[-1]
    arguments = []
    for position, parameter in enumerate(parameters.split(",")):
        array = f"(void *){'floats' if 'float' in parameter else 'ints'}[{position}]"
        named = ARGUMENTS.get(re.findall(r"\w+", parameter)[-1])
        arguments.append(array if "*" in parameter and "last" not in parameter else named or "3")
    call = f"{function}({', '.join(arguments)})"
    prototype = " ".join(f"{result} {function}({parameters})".split())
    return [f"-DPROTOTYPE={prototype}", f"-DCALL=({call}, 0)" if result == "void" else f"-DCALL=(long){call}"]


def race(name: str, modules: list[str]) -> list[float]:
    """The nanoseconds that a call takes in each module. They have to agree on the result."""
    with tempfile.TemporaryDirectory() as folder:
        programs = [f"{folder}/{index}" for index in range(len(modules))]
        for module, program in zip(modules, programs):
            llc = ["llc-22", "-O2", "-relocation-model=pic", "-align-loops=64", "-filetype=obj", "-o", f"{program}.o"]
            pipe(llc, pipe(CLEAN_UP, module))
            driver = [*driver_flags(name), str(ROOT / "benches/native.c")]
            pipe(["clang-22", "-O1", *driver, f"{program}.o", "-lm", "-o", program], "")
        runs = [[pipe([program], "").split() for program in programs] for _ in range(3)]
    if len({digest for _, digest in runs[0]}) > 1:
        sys.exit(f"{name}: the results differ")
    return [min(float(time) for time, _ in times) for times in zip(*runs)]


def main() -> None:
    ratios = []
    print(f"{'ns for a call':26}{'vplan':>9}{'LLVM':>9}{'ratio':>7}")
    for example in json.loads((EXAMPLES / "index.json").read_text()):
        if example["group"] != "Why not?":
            name, scalar = example["name"], scalar_ir(example["name"])
            ours, theirs = race(name, [pipe(VPLAN, scalar), by_llvm := pipe(LLVM, scalar)])
            ratios.append((ours / theirs, "vector.body" in by_llvm))
            print(f"{name:26}{ours:9.0f}{theirs:9.0f}{ours / theirs:7.2f}", "" if ratios[-1][1] else "LLVM declines")
    shared = [ratio for ratio, is_shared in ratios if is_shared]
    print(f"geometric mean of all {len(ratios)}: {geometric_mean(ratio for ratio, _ in ratios):.2f}")
    print(f"geometric mean of the {len(shared)} that LLVM vectorizes: {geometric_mean(shared):.2f}")

    scalar = scalar_ir("mandelbrot")
    ours, plain = race("mandelbrot", [pipe([*VPLAN, "--loop", "for.body"], scalar), scalar])
    print(f"mandelbrot's outer loop: {ours:.0f} ns against {plain:.0f} ns scalar, {plain / ours:.2f} times as fast")


if __name__ == "__main__":
    main()
