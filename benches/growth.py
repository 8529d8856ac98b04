#!/usr/bin/env python3
"""How the command's time grows with the size of its input. See docs/performance.md."""

import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VPLAN = os.environ.get("VPLAN", f"{ROOT}/target/release/vplan")
FLAGS = ["--target", "avx512", "--vf", "8", "--uf", "1"]
GROWTH = 10
MOST_GROWTH = 15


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


class Shape(NamedTuple):
    title: str
    module: Callable[[int], str]
    command: str
    size: int


SHAPES = [
    Shape("Guarded stores in one loop", guarded_stores, "steps", 30),
    Shape("Loops in one function", loops, "check", 5),
    Shape("Loops in one function", loops, "vectorize", 100),
    Shape("Fields of a struct, each updated", fields, "vectorize", 200),
]


def processor_seconds(shape: Shape, size: int) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.NamedTemporaryFile("w", suffix=".ll") as module:
        module.write(shape.module(size))
        module.flush()
        start = so_far()
        subprocess.run([VPLAN, shape.command, module.name, *FLAGS], capture_output=True, check=True)
        return so_far() - start


if __name__ == "__main__":
    for shape in SHAPES:
        small, large = (processor_seconds(shape, size) for size in (shape.size, GROWTH * shape.size))
        sizes = f"{shape.command} on {shape.size} and {GROWTH * shape.size}"
        print(f"{small:7.2f} s {large:7.2f} s {large / small:6.1f} times (goal: {MOST_GROWTH})  {shape.title}: {sizes}")
