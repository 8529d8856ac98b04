#!/usr/bin/env python3
"""How the command's time grows with the size of its input. See docs/performance.md."""

import json
import os
import re
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VPLAN = os.environ.get("VPLAN", f"{ROOT}/target/release/vplan")
FLAGS = ["--target", "avx512", "--vf", "8", "--uf", "1"]
GROWTH = 10
MOST_GROWTH = 15
RUNS = 5


def loop(label: str, before: str, body: str, latch: str, after: str) -> str:
    return f"""{label}:
  %{label}.i = phi i64 [ 0, %{before} ], [ %{label}.next, %{latch} ]
{body}  %{label}.next = add nuw nsw i64 %{label}.i, 1
  %{label}.done = icmp sge i64 %{label}.next, %n
  br i1 %{label}.done, label %{after}, label %{label}
"""


def function(blocks: str) -> str:
    head = "define void @f(ptr noalias %a, ptr noalias %b, i64 %n) {\nentry:\n  br label %l0\n"
    return f"{head}{blocks}exit:\n  ret void\n}}\n"


def increment(name: str, element: str, indices: str) -> str:
    return f"""  %{name}.p = getelementptr inbounds {element}, ptr %a, {indices}
  %{name}.old = load i32, ptr %{name}.p, align 4
  %{name}.new = add i32 %{name}.old, 3
  store i32 %{name}.new, ptr %{name}.p, align 4
"""


def guarded_stores(count: int) -> str:
    body = """  %from = getelementptr inbounds i32, ptr %b, i64 %l0.i
  %to = getelementptr inbounds i32, ptr %a, i64 %l0.i
  %x = load i32, ptr %from, align 4
"""
    for k in range(count):
        body += f"""  %c{k} = icmp sgt i32 %x, {k}
  br i1 %c{k}, label %then{k}, label %join{k}
then{k}:
  store i32 {k}, ptr %to, align 4
  br label %join{k}
join{k}:
"""
    return function(loop("l0", "entry", body, f"join{count - 1}", "exit"))


def loops(count: int) -> str:
    def one(k: int) -> str:
        body = increment(f"l{k}", "i32", f"i64 %l{k}.i")
        after = f"l{k + 1}" if k + 1 < count else "exit"
        return loop(f"l{k}", f"l{k - 1}" if k else "entry", body, f"l{k}", after)

    return function("".join(map(one, range(count))))


def fields(count: int) -> str:
    body = "".join(increment(f"f{k}", f"[{count} x i32]", f"i64 %l0.i, i64 {k}") for k in range(count))
    return function(loop("l0", "entry", body, "l0", "exit"))


def chained_statements(count: int) -> str:
    """Each statement reads what the next one wrote an iteration earlier, so all have to change places."""
    body = "".join(f"    a[{k}][i] = a[{k + 1}][i - 1] + {k};\n" for k in range(count))
    return f"int a[{count + 1}][1024];\nvoid f(void) {{\n  for (int i = 1; i < 1024; i++) {{\n{body}  }}\n}}\n"


def float_products(count: int) -> str:
    """Each is declined for its order, and gets a remedy that is compiled and tried."""
    body = "  float p = 1;\n  for (int i = 0; i < n; i++)\n    p *= a[i];\n  return p;\n"
    return "".join(f"float f{k}(const float *a, int n) {{\n{body}}}\n" for k in range(count))


# Writes an input of a size into a folder, and gives the arguments that name it.
Input = Callable[[int, Path], list[str]]


def source(name: str, text: Callable[[int], str]) -> Input:
    def write(size: int, folder: Path) -> list[str]:
        (folder / name).write_text(text(size))
        return [f"{folder}/{name}", *FLAGS]

    return write


def plan_file(size: int, folder: Path) -> list[str]:
    module = source("stores.ll", guarded_stores)(size, folder)
    plan = folder / "stores.vplan"
    plan.write_bytes(subprocess.check_output([VPLAN, "steps", *module, "--step", "masks", "--format", "plan"]))
    return [os.fspath(plan)]


def submissions(size: int, folder: Path) -> list[str]:
    """No two have the same code, so none is marked from another's result."""
    submission = json.loads((ROOT / "tests/install/answer.json").read_text())
    for student in range(size):
        own = json.dumps({**submission, "student": f"s{student}"})
        (folder / f"{student}.json").write_text(re.sub(r"\bx\b", f"x{student}", own))
    return [f"{ROOT}/tests/lessons/homework.txt", os.fspath(folder)]


class Shape(NamedTuple):
    title: str
    write: Input
    command: str
    size: int


SHAPES = [
    Shape("Guarded stores in one loop", source("stores.ll", guarded_stores), "steps", 30),
    Shape("Loops in one function", source("loops.ll", loops), "check", 5),
    Shape("Loops in one function", source("loops.ll", loops), "vectorize", 100),
    Shape("Loops in one function", source("loops.ll", loops), "vectorize", 1000),
    Shape("Fields of a struct, each updated", source("fields.ll", fields), "vectorize", 200),
    Shape("Guarded stores in a plan file", plan_file, "vectorize", 100),
    Shape("Guarded stores that are proved", source("stores.ll", guarded_stores), "check", 10),
    Shape("Statements that are reordered", source("chain.c", chained_statements), "vectorize", 4),
    Shape("Loops that need a remedy", source("products.c", float_products), "fix", 10),
    Shape("Submissions", submissions, "grade", 5),
]


def processor_seconds(shape: Shape, size: int) -> float:
    """With the time of the compiler that the command runs. One run may pay for memory that a virtual machine is lent."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run_once(arguments: list[str]) -> float:
        start = so_far()
        subprocess.run([VPLAN, shape.command, *arguments], capture_output=True, check=True)
        return so_far() - start

    with tempfile.TemporaryDirectory() as folder:
        arguments = shape.write(size, Path(folder))
        return median(run_once(arguments) for _ in range(RUNS))


if __name__ == "__main__":
    for shape in SHAPES:
        small, large = (processor_seconds(shape, size) for size in (shape.size, GROWTH * shape.size))
        sizes = f"{shape.command} on {shape.size} and {GROWTH * shape.size}"
        print(f"{small:7.2f} s {large:7.2f} s {large / small:6.1f} times (goal: {MOST_GROWTH})  {shape.title}: {sizes}")
