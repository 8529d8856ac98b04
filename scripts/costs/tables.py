#!/usr/bin/env python3
"""Writes the cost tables in crates/engine/costs. See docs/costs.md."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from machine_code import ACCESS, TARGETS, Timing, compile_probes, name, simulate
from measure import measure
from probes import Probe, Shape, probes

TABLES = Path(__file__).resolve().parents[2] / "crates/engine/costs"
MEASURED = Path(__file__).with_name("measured")
# A measurement replaces llvm-mca's figure if they are this far apart, and one of them is at least a cycle.
TOLERANCE = 1.4
# LLVM's model of Zen 4 is a copy of Zen 3's, with the same gaps.
BORROWS_FROM = {"znver4": "znver3"}

VSCALE = {"neoverse-v1": 2, "sifive-p670": 2, "spacemit-x60": 4}

Key = tuple[str, Shape]
Table = dict[Key, tuple[str, list[Timing]]]


def key(probe: Probe) -> Key:
    return probe.operation, probe.shape


def measurements(target: str, processor: str) -> dict[Key, float]:
    path = MEASURED / f"{target}-{processor}.tsv"
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]] if path.exists() else []
    return {(operation, Shape(element, width)): float(cycles) for operation, element, width, cycles in rows}


def borrowed(target: str, processor: str) -> dict[Key, float]:
    """Only for masked and indexed accesses. AVX-512's gathers and scatters get the time for a lane of AVX2's gather."""
    lent = measurements("avx2" if target == "avx512" else target, BORROWS_FROM.get(processor, ""))
    if target != "avx512":
        return {(operation, shape): cycles for (operation, shape), cycles in lent.items() if operation in ACCESS}
    lanes = {
        shape.element: cycles / shape.lanes for (operation, shape), cycles in lent.items() if operation == "gather"
    }
    shapes = [Shape(element, width) for element in lanes for width in TARGETS[target].widths]
    return {(operation, it): lanes[it.element] * it.lanes for operation in ("gather", "scatter") for it in shapes}


def corrected(probe: Probe, timing: Timing, cycles: float | None) -> Timing:
    # A divider's time is easy to measure, and it alone decides between the VFs of its loop.
    tolerance = 1 if probe.operation in ("divide", "root") else TOLERANCE
    if cycles is None or max(cycles, timing.cycles) < 1 or 1 / tolerance < cycles / timing.cycles < tolerance:
        return timing
    # An instruction that llvm-mca knows nothing of is microcode, which holds up the others for as long as it takes.
    if cycles > 4 * timing.cycles and cycles > 2:
        return Timing(max(timing.slots, 4 * cycles), cycles, timing.latency + cycles)
    return replace(timing, cycles=cycles)


def as_on_other_intel(probe: Probe, timing: Timing) -> Timing:
    """The model of Sapphire Rapids counts both halves of a store and the load after it, and doubles the time of logic."""
    if probe.operation in ("store", "masked-store") and timing.slots == 2:
        return replace(timing, slots=1, latency=1)
    if probe.operation in ("and", "or", "logic") and timing.slots == 1:
        return replace(timing, latency=1)
    return timing


def plausible(probe: Probe, timing: Timing, processor: str) -> Timing:
    """Some of LLVM's models have no divider, take a gather for one load, or a masked move for a free one."""
    if processor == "sapphirerapids":
        timing = as_on_other_intel(probe, timing)
    least = 0.0
    if probe.operation in ("divide", "root"):
        least = timing.latency / 4
    elif probe.operation == "load" and probe.shape.width == "512":
        # No processor has three ports for loads of a whole cache line.
        least = 0.5
    elif probe.operation in ("gather", "scatter"):
        least = probe.shape.lanes * (VSCALE.get(processor, 1) if probe.shape.width == "scalable" else 1) / 2
    return Timing(timing.slots, max(timing.cycles, least), max(timing.latency, min(timing.slots, 1)))


def simulated_table(target_name: str) -> Table:
    target = TARGETS[target_name]
    candidates = probes(target.widths)
    compiled = [(it, lines) for it, lines in zip(candidates, compile_probes(target, candidates)) if lines is not None]
    sequences = [lines for _, lines in compiled if lines]
    table: Table = {}
    for processor in target.processors:
        measured = borrowed(target_name, processor) | measurements(target_name, processor)
        results = iter(simulate(target, processor, sequences))
        for probe, lines in compiled:
            timing, weights = next(results) if lines else (Timing(0, 0, 0), [])
            timing = plausible(probe, timing, processor)
            _, timings = table.setdefault(key(probe), (name(probe, lines, weights), []))
            timings.append(corrected(probe, timing, measured.get(key(probe))) if timing.cycles else timing)
    return table


def wasm_table() -> Table:
    """WebAssembly's own instructions, with the times of the SSE code that an engine on x86 makes of them."""
    native, candidates = simulated_table("sse4"), probes(TARGETS["wasm"].widths)
    table: Table = {}
    for probe, lines in zip(candidates, compile_probes(TARGETS["wasm"], candidates)):
        is_by_lane = probe.operation not in ("extract", "reduce", "reduce-in-order") and "extract_lane" in str(lines)
        if lines is not None and not is_by_lane and key(probe) in native:
            weights = [float(position) for position in range(len(lines))]
            table[key(probe)] = name(probe, lines, weights), native[key(probe)][1]
    return table


def generic_table() -> Table:
    """A machine for teaching, which has every instruction, and does one at a time."""
    table: Table = {}
    for probe in probes(["128", "scalable"]):
        operation, lanes = probe.operation, probe.shape.lanes
        cycles = {"divide": 6, "root": 4, "gather": lanes, "scatter": lanes, "reduce-in-order": lanes}.get(operation, 1)
        if fields := re.search(r"(\d)-fields", operation):
            cycles = 2 * int(fields[1])
        table[key(probe)] = "-", [Timing(cycles, cycles, cycles)]
    return table


def number(value: float) -> str:
    """Few enough different ones that a byte tells them apart."""
    steps = 0.01 if value < 0.35 else 0.1 if value < 1 else 0.25 if value < 4 else 1 if value < 64 else 16
    return f"{round(min(value, 960) / steps) * steps:.4g}"


def write_table(target: str) -> None:
    table = generic_table() if target == "generic" else wasm_table() if target == "wasm" else simulated_table(target)
    processors = TARGETS[target].processors if target in TARGETS else ["ideal"]
    rows = [["operation", "element", "width", "instruction", *processors]]
    for (operation, shape), (instruction, timings) in table.items():
        cells = [" ".join(map(number, (it.slots, it.cycles, it.latency))) for it in timings]
        rows.append([operation, shape.element, shape.width, instruction, *cells])
    (TABLES / f"{target}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


def write_measurements(target_name: str, processor: str) -> None:
    target = TARGETS[target_name]
    # A comparison and a select cannot be run apart.
    candidates = [probe for probe in probes(target.widths) if probe.operation not in ("compare", "equal", "select")]
    timed = [probe for probe, lines in zip(candidates, compile_probes(target, candidates)) if lines]
    rows = ["operation\telement\twidth\tcycles"]
    for probe, cycles in zip(timed, measure(target, timed), strict=True):
        rows.append(f"{probe.operation}\t{probe.shape.element}\t{probe.shape.width}\t{cycles:.2f}")
    MEASURED.mkdir(exist_ok=True)
    (MEASURED / f"{target_name}-{processor}.tsv").write_text("\n".join(rows) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="left out, it is all of them")
    parser.add_argument(
        "--measure", metavar="CPU", help="first time the targets' operations here, on this x86 processor"
    )
    arguments = parser.parse_args()
    known = ["generic", *TARGETS]
    runs_here = [it for it in ("sse4", "avx2", "avx512") if arguments.measure in TARGETS[it].processors]
    if unknown := set(arguments.targets) - set(known):
        parser.error(f"there is no target {min(unknown)}; these are: {', '.join(known)}")
    if arguments.measure and not runs_here:
        parser.error(f"{arguments.measure} is no x86 processor of the tables")
    targets = arguments.targets or known
    for target in targets:
        if target in runs_here:
            write_measurements(target, arguments.measure)
    for target in targets:
        write_table(target)


if __name__ == "__main__":
    main()
