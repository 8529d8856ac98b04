#!/usr/bin/env python3
"""Takes the kernels through clang 22, clang 23 and rustc. Each one's LLVM must read and run what `vplan` writes."""

import argparse
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from clang import PRESETS, compile_c
from execute import HOST, Machine, Rejected, build_driver, compare
from module import TRIALS, NotRunnable

TESTS = Path(__file__).resolve().parents[1]
KERNELS = sorted(TESTS.glob("kernels/*.c"))
# Each of their loops must be vectorized.
NOTATIONS = sorted([*TESTS.glob("compilers/*.c"), *TESTS.glob("compilers/*.cpp")])
CLANGS = {22: "clang-22", 23: os.environ.get("CLANG_23", "clang-23")}
RUSTC = (
    "rustc -O --edition=2024 --crate-type=lib --emit=llvm-ir -C no-vectorize-loops -C no-vectorize-slp"
    " -C llvm-args=-unroll-runtime=false -C panic=abort -o -"
)
VARIANTS = [
    PRESETS["as-written"],
    PRESETS["as-written"] + " -g -ffast-math",
    PRESETS["as-optimized"] + " -ffast-math",
    PRESETS["as-optimized"] + " -g",
]
SETTINGS = [
    "--target generic --uf 2",
    "--target rvv --scalable --tail evl",
    "--target avx2 --epilogue-vf 2",
    "--target sve --scalable --tail fold",
    "--target avx512 --tail fold",
    "--target neon",
    "--target rvv --scalable --masks per-operation",
    "--target sse4",
    "--target wasm",
]
REPORT_EVERY_ACCESS = (
    "-fsanitize=address -mllvm -asan-instrumentation-with-call-threshold=0 -mllvm -asan-stack=0"
    " -mllvm -asan-globals=0 -mllvm -asan-opt=0"
)
DEFINITION = re.compile(r"^define [^@]*@(\w+)\(.*?^}\n", re.MULTILINE | re.DOTALL)


def run(*command: str, text: str = "", path: str | None = None) -> str:
    environment = {**os.environ, "PATH": path} if path else None
    done = subprocess.run(command, input=text, env=environment, check=False, capture_output=True, text=True)
    if done.returncode:
        raise Rejected(f"{Path(command[0]).name}: {done.stderr.strip()[:300]}")
    return done.stdout


@dataclass(frozen=True)
class Llvm:
    """One release of LLVM, reached through its clang, as conda-forge's 23 has no `opt` or `llc`."""

    clang: str

    def translate(self, text: str, *flags: str) -> str:
        triple = re.search(r'^target triple = "(.*)"', text, re.MULTILINE)
        target = f"--target={triple[1] if triple else HOST.triple}"
        return run(self.clang, target, "-w", "-fverify-intermediate-code", "-x", "ir", "-", *flags, text=text)

    def reprint(self, text: str) -> list[str]:
        """The words of the module as LLVM prints it, without comments."""
        printed = self.translate(text, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "-")
        return re.sub(r'("[^"\n]*")|;.*', r"\1", printed).split()

    def shared_object(self, text: str, _machine: Machine, stem: Path) -> str:
        sanitized = re.sub(r"^(attributes #\d+ = \{)", r"\1 sanitize_address", text, flags=re.MULTILINE)
        self.translate(sanitized, *REPORT_EVERY_ACCESS.split(), "-fPIC", "-c", "-o", f"{stem}.o")
        run("ld.lld-22", "-shared", "-Bsymbolic", f"{stem}.o", "-o", f"{stem}.so")
        return f"{stem}.so"


@dataclass(frozen=True)
class Judge:
    vplan: str
    driver: Path

    def vectorize(self, module: str, setting: str) -> str:
        return run(self.vplan, "vectorize", "-", "--vf", "4", *setting.split(), text=module)

    def compiles(self, llvm: Llvm, module: str, setting: str) -> set[str]:
        """The functions that have a vector loop, once LLVM has compiled them."""
        if llvm.reprint(run(self.vplan, "print", "-", text=module)) != llvm.reprint(module):
            raise Rejected("printing changed the module")
        vector = self.vectorize(module, setting)
        llvm.translate(vector, "-O1", "-Xclang", "-disable-llvm-passes", "-S", "-o", "-")
        return {found[1] for found in DEFINITION.finditer(vector) if "\nvector.body" in found[0]}

    def runs(self, llvm: Llvm, module: str, function: str) -> bool:
        """Whether the vector loop was entered. It must do what the scalar loop does."""
        scalar = DEFINITION.sub(lambda found: found[0] if found[1] == function else "", module)
        vector = self.vectorize(scalar, SETTINGS[0])
        try:
            verdicts = compare(scalar, vector, range(0, TRIALS, 2), HOST, self.driver, llvm.shared_object)
        except NotRunnable:
            return False
        for trial, (verdict, _) in verdicts.items():
            if verdict not in ("same", "undefined"):
                raise Rejected(f"@{function}: {verdict} in trial {trial}")
        return any(iterations for _, iterations in verdicts.values())


def defined(module: str) -> set[str]:
    return {found[1] for found in DEFINITION.finditer(module)}


def require_all(expected: set[str], found: set[str], what: str) -> None:
    if missing := expected - found:
        raise Rejected(f"not {what}: {', '.join(sorted(missing))}")


def check_c(judge: Judge, source: Path, flags: str, setting: str) -> int:
    """Clang 23's IR must fare as well as clang 22's."""
    vectorized = {}
    for release, clang in CLANGS.items():
        module = compile_c(source, f"{flags} -fopenmp-simd -w", clang)
        vectorized[release] = judge.compiles(Llvm(clang), module, setting)
        if source in NOTATIONS and setting == SETTINGS[0]:
            require_all(defined(module), vectorized[release], f"vectorized from clang {release}")
    require_all(vectorized[22], vectorized[23], "vectorized from clang 23")
    return len(vectorized[23])


def run_c(judge: Judge, source: Path) -> int:
    """`kernels.py` runs what comes from clang 22."""
    llvm = Llvm(CLANGS[23])
    module = compile_c(source, f"{VARIANTS[0]} -fopenmp-simd", llvm.clang)
    vectorized = judge.compiles(llvm, module, SETTINGS[0])
    executed = {function for function in vectorized if judge.runs(llvm, module, function)}
    if source in NOTATIONS:
        require_all(defined(module), executed, "executed")
    return len(executed)


def rust_module(*flags: str) -> tuple[Llvm, str]:
    release = int(re.findall(r"^LLVM version: (\d+)", run("rustc", "-vV"), re.MULTILINE)[0])
    module = run(*RUSTC.split(), *flags, str(TESTS / "compilers/slices.rs"))
    return Llvm(CLANGS[22 if release <= 22 else 23]), module


def check_rust(judge: Judge) -> int:
    llvm, module = rust_module("-g")
    for setting in SETTINGS:
        require_all(defined(module), judge.compiles(llvm, module, setting), f"vectorized with {setting}")
    llvm, module = rust_module()
    executed = {function for function in defined(module) if judge.runs(llvm, module, function)}
    require_all(defined(module), executed, "executed")
    return len(executed)


def check_written_ir(judge: Judge) -> int:
    """What LLVM 23 may write, though its clang does not for the kernels."""
    llvm = Llvm(CLANGS[23])
    llvm.reprint(run(judge.vplan, "print", str(TESTS / "cases/parse-23/notation.ll")))
    module = (TESTS / "cases/parse-23/bytes.ll").read_text()
    for setting in SETTINGS:
        require_all(defined(module), judge.compiles(llvm, module, setting), f"vectorized with {setting}")
    return len(defined(module))


def check_clang_on_path(judge: Judge, clang: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "clang").symlink_to(shutil.which(clang) or clang)
        vector = run(judge.vplan, "vectorize", str(TESTS / "compilers/float-constants.c"), path=folder)
    Llvm(clang).reprint(vector)
    return vector.count("\nvector.body")


def checks(judge: Judge, is_exhaustive: bool) -> Iterator[tuple[str, partial[int]]]:
    """Each check with its name. It gives the number of functions that passed."""
    yield "rustc", partial(check_rust, judge)
    yield "written IR", partial(check_written_ir, judge)
    for release, clang in CLANGS.items():
        yield f"clang {release} on PATH", partial(check_clang_on_path, judge, clang)
    in_turn = itertools.cycle(SETTINGS)
    for source in KERNELS + NOTATIONS:
        yield f"{source.name}, executed", partial(run_c, judge, source)
        for flags in VARIANTS:
            for setting in SETTINGS if is_exhaustive else [next(in_turn)]:
                yield f"{source.name} {flags} {setting}", partial(check_c, judge, source, flags, setting)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vplan", default="target/release/vplan", help="the command to judge")
    parser.add_argument("--exhaustive", action="store_true", help="each target for each file, not the targets in turn")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the checks with matching names")
    args = parser.parse_args()
    passed = faults = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        judge = Judge(os.path.abspath(args.vplan), build_driver(HOST, Path(scratch)))
        chosen = [(name, check) for name, check in checks(judge, args.exhaustive) if re.search(args.only, name)]
        for name, future in [(name, pool.submit(check)) for name, check in chosen]:
            try:
                if not future.result():
                    raise Rejected("no function was vectorized")
                passed += future.result()
            except Rejected as error:
                print(f"{name}  {error}", flush=True)
                faults += 1
    print(f"{len(chosen)} checks, {passed} vectorized functions, {faults} faults")
    return int(faults > 0 or not chosen)


if __name__ == "__main__":
    sys.exit(main())
