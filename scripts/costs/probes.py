"""The operations that have a price, each as a few lines of IR. Their names are those of `target/operation.rs`."""

from collections.abc import Iterator
from dataclasses import dataclass

INTS = ["i8", "i16", "i32", "i64"]
FLOATS = ["f32", "f64"]
ALL = INTS + FLOATS
SPELLING = {"f32": "float", "f64": "double"}
HALF = {"i16": "i8", "i32": "i16", "i64": "i32", "f64": "f32"}


@dataclass(frozen=True)
class Shape:
    """An element type, in a register that is `scalar`, has so many bits, or is `scalable` and has vscale × 128."""

    element: str
    width: str

    @property
    def bits(self) -> int:
        return int(self.element[1:])

    @property
    def lanes(self) -> int:
        return 1 if self.width == "scalar" else (128 if self.width == "scalable" else int(self.width)) // self.bits

    def of(self, element: str, times: int = 1) -> str:
        """The type with as many lanes, or a multiple."""
        element = SPELLING.get(element, element)
        scale = "vscale x " if self.width == "scalable" else ""
        return element if self.width == "scalar" else f"<{scale}{self.lanes * times} x {element}>"

    def constant(self, value: str) -> str:
        return value if self.width == "scalar" else f"splat ({SPELLING.get(self.element, self.element)} {value})"


@dataclass(frozen=True)
class Probe:
    """`lines` compute `outputs` from `inputs`, which are types and names. They may use the constant mask `%m`."""

    operation: str
    shape: Shape
    inputs: list[str]
    lines: list[str]
    outputs: list[str]


def call(result: str, intrinsic: str, *arguments: str) -> str:
    return f"{'' if result == 'void' else '%r = '}call {result} @llvm.{intrinsic}({', '.join(arguments)})"


def arithmetic(shape: Shape) -> Iterator[Probe]:
    t = shape.of(shape.element)
    a, b, c = (f"{t} %{name}" for name in "abc")
    k = shape.constant
    if shape.element in INTS:
        lines = {
            "add": f"%r = add {a}, %b",
            "subtract": f"%r = sub {a}, %b",
            "and": f"%r = and {a}, %b",
            "or": f"%r = or {a}, %b",
            "shift-left": f"%r = shl {a}, %b",
            "shift-left-by-constant": f"%r = shl {a}, {k('5')}",
            "minimum": call(t, "smin", a, b),
            "unsigned-minimum": call(t, "umin", a, b),
            "unsigned-maximum": call(t, "umax", a, b),
            "logic": f"%r = xor {a}, %b",
            "multiply": f"%r = mul {a}, %b",
            "shift": f"%r = lshr {a}, %b",
            "shift-by-constant": f"%r = lshr {a}, {k('3')}",
            "signed-shift-by-constant": f"%r = ashr {a}, {k('3')}",
            "divide": f"%r = sdiv {a}, %b",
            "divide-by-constant": f"%r = udiv {a}, {k('9')}",
            "signed-divide-by-constant": f"%r = sdiv {a}, {k('9')}",
            "signed-divide-by-power": f"%r = sdiv {a}, {k('8')}",
            "extreme": call(t, "smax", a, b),
            "absolute": call(t, "abs", a, "i1 false"),
            "saturate": call(t, "sadd.sat", a, b),
            "count-ones": call(t, "ctpop", a),
            "count-zeros": call(t, "ctlz", a, "i1 false"),
            "reverse-bits": call(t, "bitreverse", a),
            "rotate": call(t, "fshl", a, a, f"{t} {k('3')}"),
        } | ({"swap-bytes": call(t, "bswap", a)} if shape.bits > 8 else {})
    else:
        lines = {
            "add": f"%r = fadd {a}, %b",
            "subtract": f"%r = fsub {a}, %b",
            "minimum": call(t, "minnum", a, b),
            "multiply": f"%r = fmul {a}, %b",
            "multiply-add": call(t, "fmuladd", a, b, c),
            "fused-multiply-add": call(t, "fma", a, b, c),
            "divide": f"%r = fdiv {a}, %b",
            "root": call(t, "sqrt", a),
            "extreme": call(t, "maxnum", a, b),
            "strict-extreme": call(t, "maximum", a, b),
            "absolute": call(t, "fabs", a),
            "floor": call(t, "floor", a),
            "round": call(t, "round", a),
        }
    for operation, line in lines.items():
        yield Probe(operation, shape, [a, b, c], [line], [f"{t} %r"])
    # A mask has no register of its own on most machines, so the two are compiled together and told apart later.
    compare = f"%on = {'icmp sgt' if shape.element in INTS else 'fcmp ogt'} {a}, %b"
    select = f"%r = select {shape.of('i1')} %on, {c}, {t} %d"
    for operation in ("compare", "select"):
        yield Probe(operation, shape, [a, b, c, f"{t} %d"], [compare, select], [f"{t} %r"])
    equal = f"%on = {'icmp eq' if shape.element in INTS else 'fcmp oeq'} {a}, %b"
    yield Probe("equal", shape, [a, b, c, f"{t} %d"], [equal, select], [f"{t} %r"])


def conversions(shape: Shape) -> Iterator[Probe]:
    """Each is listed under the wider of its two types, or else under the floating-point one."""
    t = shape.of(shape.element)
    if shape.element in HALF:
        extend, truncate = ("sext", "trunc") if shape.element in INTS else ("fpext", "fptrunc")
        half, whole = shape.of(HALF[shape.element]), shape.of(HALF[shape.element], 2)
        if shape.width == "scalar":
            up, down = [f"%r = {extend} {half} %a to {t}"], [f"%r = {truncate} {t} %a to {half}"]
        else:
            up = [f"%h = call {half} @llvm.vector.extract({whole} %a, i64 0)", f"%r = {extend} {half} %h to {t}"]
            insert = call(whole, "vector.insert", f"{whole} poison", f"{half} %h", "i64 0")
            down = [f"%h = {truncate} {t} %a to {half}", insert]
        yield Probe("extend", shape, [f"{whole} %a"], up, [f"{t} %r"])
        if shape.element in INTS:
            with_zeros = [line.replace("sext", "zext") for line in up]
            yield Probe("zero-extend", shape, [f"{whole} %a"], with_zeros, [f"{t} %r"])
        yield Probe("truncate", shape, [f"{t} %a"], down, [f"{whole} %r"])
    if shape.element in FLOATS:
        whole = shape.of(f"i{shape.bits}")
        for operation, cast in (("from-signed", "sitofp"), ("from-unsigned", "uitofp")):
            yield Probe(operation, shape, [f"{whole} %a"], [f"%r = {cast} {whole} %a to {t}"], [f"{t} %r"])
        for operation, cast in (("to-signed", "fptosi"), ("to-unsigned", "fptoui")):
            yield Probe(operation, shape, [f"{t} %a"], [f"%r = {cast} {t} %a to {whole}"], [f"{whole} %r"])


def memory(shape: Shape) -> Iterator[Probe]:
    t = shape.of(shape.element)
    a, r, p = f"{t} %a", f"{t} %r", "ptr %p"
    yield Probe("load", shape, [p], [f"%r = load {t}, {p}, align 8"], [r])
    yield Probe("store", shape, [p, a], [f"store {a}, {p}, align 8"], [])
    if shape.width == "scalar":
        return
    mask, aligned, rest = f"{shape.of('i1')} %m", "ptr align 8 %p", f"{t} poison"
    yield Probe("masked-load", shape, [p], [call(t, "masked.load", aligned, mask, rest)], [r])
    yield Probe("masked-store", shape, [p, a], [call("void", "masked.store", a, aligned, mask)], [])
    index, each = f"{shape.of(f'i{shape.bits}')} %i", f"{shape.of('ptr')} align {shape.bits // 8} %each"
    addresses = f"%each = getelementptr i{shape.bits}, {p}, {index}"
    yield Probe("gather", shape, [p, index], [addresses, call(t, "masked.gather", each, mask, rest)], [r])
    yield Probe("scatter", shape, [p, index, a], [addresses, call("void", "masked.scatter", a, each, mask)], [])


def shuffle(name: str, first: str, second: str, lanes: list[int]) -> str:
    return f"%{name} = shufflevector {first}, {second}, <{len(lanes)} x i32> <{', '.join(f'i32 {n}' for n in lanes)}>"


def groups(shape: Shape) -> Iterator[Probe]:
    """Records of two to four fields, in the form that the code generator gives them."""
    t, lanes = shape.of(shape.element), shape.lanes
    for count in (2, 3, 4):
        wide = shape.of(shape.element, count)
        fields = [f"{t} %f{field}" for field in range(count)]
        if shape.width == "scalable":
            record = f"{{{', '.join([t] * count)}}}"
            apart = [call(record, f"vector.deinterleave{count}", f"{wide} %w")]
            apart += [f"%f{field} = extractvalue {record} %r, {field}" for field in range(count)]
            together = [call(wide, f"vector.interleave{count}", *fields)]
        else:
            picks = [list(range(field, count * lanes, count)) for field in range(count)]
            apart = [shuffle(f"f{field}", f"{wide} %w", f"{wide} poison", pick) for field, pick in enumerate(picks)]
            four, pair = fields + [f"{t} poison"] * (4 - count), shape.of(shape.element, 2)
            order = [field * lanes + lane for lane in range(lanes) for field in range(count)]
            together = [
                shuffle("low", four[0], four[1], list(range(2 * lanes))),
                shuffle("high", four[2], four[3], list(range(2 * lanes))),
                shuffle("r", f"{pair} %low", f"{pair} %high", order),
            ]
        yield Probe(f"load-{count}-fields", shape, ["ptr %p"], [f"%w = load {wide}, ptr %p, align 8", *apart], fields)
        store = f"store {wide} %r, ptr %p, align 8"
        yield Probe(f"store-{count}-fields", shape, ["ptr %p", *fields], [*together, store], [])


def across_lanes(shape: Shape) -> Iterator[Probe]:
    t, lane, mask = shape.of(shape.element), SPELLING.get(shape.element, shape.element), shape.of("i1")
    a, b, x, r = f"{t} %a", f"{t} %b", f"{lane} %x", f"{t} %r"
    first = f"%v = insertelement {t} poison, {x}, i64 0"
    splat = f"%r = shufflevector {t} %v, {t} poison, {shape.of('i32')} zeroinitializer"
    yield Probe("broadcast", shape, [x], [first, splat], [r])
    # Wider vectors are built and taken apart 128 bits at a time.
    if shape.width in ("128", "scalable"):
        yield Probe("extract", shape, [a], [f"%r = extractelement {a}, i64 1"], [f"{lane} %r"])
        yield Probe("insert", shape, [a, x], [f"%r = insertelement {a}, {x}, i64 1"], [r])
    yield Probe("reverse", shape, [a], [call(t, "vector.reverse", a)], [r])
    if shape.width == "scalable":
        splice = call(t, "vector.splice.right", a, b, "i32 1")
    else:
        splice = shuffle("r", a, b, list(range(shape.lanes - 1, 2 * shape.lanes - 1)))
    yield Probe("splice", shape, [a, b], [splice], [r])
    if shape.element in INTS:
        yield Probe("reduce", shape, [a], [call(lane, "vector.reduce.add", a)], [f"{lane} %r"])
        lines = [f"%on = icmp slt {a}, zeroinitializer", call("i1", "vector.reduce.or", f"{mask} %on")]
        yield Probe("any-of", shape, [a], [*lines, "%z = zext i1 %r to i8"], ["i8 %z"])
    else:
        in_order = call(lane, "vector.reduce.fadd", x, a)
        yield Probe("reduce", shape, [a, x], [in_order.replace("call", "call reassoc")], [f"{lane} %r"])
        yield Probe("reduce-in-order", shape, [a, x], [in_order], [f"{lane} %r"])


def probes(widths: list[str]) -> list[Probe]:
    found: list[Probe] = []
    for shape in (Shape(element, width) for element in ALL for width in ["scalar", *widths]):
        found += [*arithmetic(shape), *conversions(shape), *memory(shape)]
        if shape.width != "scalar":
            found += [*groups(shape), *across_lanes(shape)]
    return sorted(found, key=lambda probe: probe.operation)
