"""Times the probes on the x86 processor at hand."""

import re
import tempfile
from pathlib import Path

from machine_code import Target, consume, llc, mask, register, run, type_and_name
from probes import SPELLING, Probe

COPIES = 8
DRIVER = Path(__file__).with_name("measure.c")


def sample(probe: Probe, ty: str, name: str) -> str:
    """Operands that are typical, and safe to divide by, to shift by and to index with."""
    if ty == "ptr":
        return "%memory"
    element = re.findall(r"\w+", ty)[-1]
    if name == "%i":
        return f"<{', '.join(f'{element} {lane * 5}' for lane in range(probe.shape.lanes))}>"
    value = "1.5" if element in SPELLING.values() else "100" if name == "%a" else "3"
    return f"splat ({element} {value})" if ty.startswith("<") else value


def counted_loop(target: Target, index: int, probe: Probe) -> str:
    """Each copy takes its inputs from the one before, through inline assembly that hides them from the optimizer."""
    used = [it for it in map(type_and_name, probe.inputs) if re.search(rf"{it[1]}\b", " ".join(probe.lines))]
    body = [f"{name}.0 = phi {ty} [{sample(probe, ty, name)}, %entry], [{name}.{COPIES}, %loop]" for ty, name in used]
    for copy in range(1, COPIES + 1):
        for ty, name in used:
            hide = f'asm sideeffect "", "={register(target, ty)},0"({ty} {name}.{copy - 1})'
            body.append(f"{name}.{copy} = call {ty} {hide}")
        body += [re.sub(r"%(?!m\b)\w+", rf"\g<0>.{copy}", line) for line in [*probe.lines, consume(target, probe, "")]]
    head = [f"define void @p{index}(ptr %seed, ptr %memory, i64 %trips) {{\nentry:", *mask(probe), "br label %loop"]
    count = "loop:\n%left = phi i64 [%trips, %entry], [%next, %loop]"
    tail = "%next = sub i64 %left, 1\n%done = icmp eq i64 %next, 0\nbr i1 %done, label %exit, label %loop"
    return "\n".join([*head, count, *body, tail, "exit:\nret void\n}"])


def measure(target: Target, probes: list[Probe]) -> list[float]:
    """The cycles between two of each that are independent."""
    functions = [counted_loop(target, index, probe) for index, probe in enumerate(probes)]
    table = ", ".join([*(f"ptr @p{index}" for index in range(len(probes))), "ptr null"])
    module = "\n".join([*functions, f"@probes = global [{len(probes) + 1} x ptr] [{table}]"])
    with tempfile.TemporaryDirectory() as folder:
        llc(target, module, "-relocation-model=pic", "-align-loops=64", "-filetype=obj", "-o", f"{folder}/probes.o")
        run(["clang-22", "-O1", str(DRIVER), f"{folder}/probes.o", "-o", f"{folder}/measure"])
        return [float(cycles) / COPIES for cycles in run([f"{folder}/measure"]).split()]
