"""What llc makes of each probe, and what llvm-mca makes of that."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace

from probes import Probe


@dataclass(frozen=True)
class Target:
    """The triple and the features are those that the engine writes into its output."""

    triple: str
    features: str
    widths: list[str]
    processors: list[str]
    # Inline assembly's letters for a floating-point and a vector register.
    float_register: str
    vector_register: str


INTEL, AMD, ARM = ["skylake", "sapphirerapids"], ["znver3", "znver4"], ["neoverse-v1", "neoverse-v2"]
AVX512 = "+avx512f,+avx512vl,+avx512bw,+avx512dq"
RISCV = ["sifive-p670", "spacemit-x60"]
TARGETS = {
    "sse4": Target("x86_64-linux-gnu", "+sse4.2", ["128"], INTEL + AMD, "x", "x"),
    "avx2": Target("x86_64-linux-gnu", "+avx2,+fast-gather", ["128", "256"], INTEL + AMD, "x", "x"),
    "avx512": Target("x86_64-linux-gnu", AVX512, ["128", "256", "512"], ["sapphirerapids", "znver4"], "v", "v"),
    "neon": Target("aarch64-linux-gnu", "+neon", ["128"], ["neoverse-n1", *ARM], "w", "w"),
    "sve": Target("aarch64-linux-gnu", "+sve", ["128", "scalable"], ARM, "w", "w"),
    "rvv": Target("riscv64-linux-gnu", "+m,+a,+f,+d,+c,+v", ["128", "scalable"], RISCV, "f", "^vr"),
    "wasm": Target("wasm32", "+simd128", ["128"], INTEL + AMD, "r", "r"),
}

# Copies between registers of one kind cost nothing in a real loop, and nor do WebAssembly's locals and constants.
FREE = re.compile(
    r"v?mov(aps|apd|dqa\d*)\s+%\w+, %\w+$|mov[lq]\s+%[er]\w+, %[er]\w+$|mov\s+(v\d+\.16b|[wx]\d+), [vwx]\d+(\.16b)?$"
    r"|mov\s+z\d+\.d, z\d+\.d$|movprfx|vmv\d?r?\.v(\.v)?\s|mv\s|local\.|\w+\.const"
)
LEAVES_BLOCK = re.compile(r"\.?LBB|(j\w+|callq?|bl?|b\.\w+|[ct]bn?z|b(eq|ne|lt|ge)\w*|br_if)\s")
# What the instruction of a masked or indexed access looks like. Without one, llc has taken the access apart.
ACCESS = {
    "masked-load": r"maskmov|\{%k|ld1\w\s+\{ z|vle\d+",
    "masked-store": r"maskmov|\{%k|st1\w\s+\{ z|vse\d+",
    "gather": r"gather|ld1\w\s+\{ z|vl[uo]xei",
    "scatter": r"scatter|st1\w\s+\{ z|vs[uo]xei",
}


@dataclass(frozen=True)
class Timing:
    """Issue slots, cycles between two that are independent, and cycles until the result is there."""

    slots: float
    cycles: float
    latency: float


def run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr[:2000]}")
    return done.stdout


def type_and_name(value: str) -> tuple[str, str]:
    ty, _, name = value.rpartition(" ")
    return ty, name


def register(target: Target, value: str) -> str:
    if value.startswith("<"):
        return target.vector_register
    return target.float_register if value.startswith(("float", "double")) else "r"


def mask(probe: Probe) -> list[str]:
    """Made before the loop, from the memory at `%seed`, so that its conversion for the machine is not counted."""
    whole = probe.shape.of(f"i{probe.shape.bits}")
    return [f"%bits = load volatile {whole}, ptr %seed", f"%m = icmp slt {whole} %bits, zeroinitializer"]


def consume(target: Target, probe: Probe, comment: str) -> str:
    registers = "".join(f"{register(target, value)}," for value in probe.outputs)
    return f'call void asm sideeffect "{comment}", "{registers}~{{memory}}"({", ".join(probe.outputs)})'


def in_integers(probe: Probe) -> Probe:
    """RISC-V's back end stops at inline assembly that has a fixed-width vector of floats."""
    if probe.shape.width != "128":
        return probe
    inputs, outputs, before, after = [], [], [], []
    for value in probe.inputs + probe.outputs:
        ty, name = type_and_name(value)
        whole = ty.replace("float>", "i32>").replace("double>", "i64>")
        if value in probe.inputs:
            inputs.append(f"{whole} {name}.bits")
            before.append(f"{name} = bitcast {whole} {name}.bits to {ty}")
        else:
            outputs.append(f"{whole} {name}.bits")
            after.append(f"{name}.bits = bitcast {value} to {whole}")
    return replace(probe, inputs=inputs, lines=before + probe.lines + after, outputs=outputs)


def endless_loop(target: Target, index: int, probe: Probe) -> str:
    """In a loop, constants are loaded beforehand, as they are in real code."""
    comment = "//" if target.triple.startswith("aarch64") else "#"
    probe = in_integers(probe) if target.triple.startswith("riscv") else probe
    produce = [
        f'{name} = call {ty} asm sideeffect "{comment} begin {index}", "={register(target, ty)}"()'
        for ty, name in map(type_and_name, probe.inputs)
    ]
    body = [*produce, *probe.lines, consume(target, probe, f"{comment} end {index}")]
    return "\n".join([f"define void @p{index}(ptr %seed) {{", *mask(probe), "br label %l\nl:", *body, "br label %l\n}"])


def llc(target: Target, module: str, *flags: str) -> str:
    # The test for a short 64-bit division, and selects that turn into branches, would look like a lack of instructions.
    is_x86 = target.triple.startswith("x86")
    features = target.features + (",-idivq-to-divl" if is_x86 else "")
    flags += ("-x86-cmov-converter=false",) if is_x86 else ()
    return run(["llc-22", "-O2", f"-mtriple={target.triple}", f"-mattr={features}", *flags], module)


def instructions(probe: Probe, listing: str) -> list[str] | None:
    """`None` if the machine has none for it: there is a branch or a call, or it is done lane by lane."""
    lines = [re.sub(r"\s+(#|//) .*", "", line).strip() for line in listing.splitlines()]
    lines = [line for line in lines if line and not line.startswith(("#", "//")) and not FREE.match(line)]
    text = "\n".join(lines)
    if any(LEAVES_BLOCK.match(line) for line in lines) or not re.search(ACCESS.get(probe.operation, ""), text):
        return None
    is_vector = probe.shape.width != "scalar"
    if is_vector and probe.operation == "divide" and re.search(r"\bidiv|sdiv\s+[wx]|div_s", text):
        return None
    if probe.operation in ("compare", "equal", "select"):
        ends = [
            n for n, line in enumerate(lines) if re.match(r"\S*(cm[pge]|pcmp|comi|vm[sf](lt|eq)|\.gt|\.eq|f?lt)", line)
        ]
        cut = ends[-1] + 1 if ends else len(lines) - 1
        return (
            lines[:cut]
            if probe.operation != "select"
            else [line for line in lines[:cut] if "vset" in line] + lines[cut:]
        )
    return lines


def compile_probes(target: Target, probes: list[Probe]) -> list[list[str] | None]:
    assembly = llc(target, "\n".join(endless_loop(target, index, probe) for index, probe in enumerate(probes)))
    found: list[list[str] | None] = []
    for probe, function in zip(probes, re.split(r"^p\d+:", assembly, flags=re.MULTILINE)[1:], strict=True):
        between = re.search(r"(?:#|//) begin \d+\n(.*)(?:#|//) end \d+\n", function, re.DOTALL)
        found.append(instructions(probe, between[1]) if between else None)
    return found


def simulate(target: Target, processor: str, sequences: list[list[str]]) -> list[tuple[Timing, list[float]]]:
    """Gives the cycles that each instruction takes too."""
    regions = [f"# LLVM-MCA-BEGIN\n{chr(10).join(lines)}\n# LLVM-MCA-END\n" for lines in sequences]
    command = ["llvm-mca-22", f"-mtriple={target.triple}", f"-mcpu={processor}", "-iterations=1", "-json"]
    report = json.loads(run([*command, "-resource-pressure=false"], "".join(regions)))
    results = []
    for lines, region in zip(sequences, report["CodeRegions"], strict=True):
        summary, each = region["SummaryView"], region["InstructionInfoView"]["InstructionList"]
        # RISC-V's vector length is set once for many operations.
        own = [it for it, line in zip(each, lines) if not line.startswith("vset")] or each
        # A simulated run spends three cycles on dispatch, issue and retirement.
        latency = min(max(summary["TotalCycles"] - 3, 1), sum(it["Latency"] for it in own))
        cycles = own[0]["RThroughput"] if len(own) == 1 else summary["BlockRThroughput"]
        timing = Timing(sum(it["NumMicroOpcodes"] for it in own), cycles, latency)
        results.append((timing, [it["Latency"] + it["RThroughput"] for it in each]))
    return results


def name(probe: Probe, lines: list[str], weights: list[float]) -> str:
    """The instruction that does the work, or else the dearest. Dots say that there are others."""
    own = [(line, weight) for line, weight in zip(lines, weights) if not line.startswith("vset")]
    if not own:
        return "-"
    telling = ACCESS.get(probe.operation, r"^(ld|st)[234]|seg|shuf|perm|unpck" if "fields" in probe.operation else "^$")
    line, _ = max(own, key=lambda it: (bool(re.search(telling, it[0])), it[1]))
    return line.split()[0] + ("…" if len(own) > 1 else "")
