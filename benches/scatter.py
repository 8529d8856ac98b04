"""Draws predicted against measured speed-ups, as SVG."""

from html import escape
from math import ceil, floor, log2
from typing import NamedTuple

SIDE = 400
MARGIN = 56


class Point(NamedTuple):
    name: str
    predicted: float
    measured: float


def scatter_plot(points: list[Point], most_error: float) -> str:
    """Both axes are logarithmic, so the predictions that are within `most_error` lie in a band."""
    powers = [log2(figure) for point in points for figure in (point.predicted, point.measured)]
    low, high = floor(min([-1, *powers])), ceil(max([3, *powers]))

    def across(speedup: float) -> float:
        return round(MARGIN + SIDE * (log2(speedup) - low) / (high - low), 1)

    def up(speedup: float) -> float:
        return round(SIDE + MARGIN * 1.5 - across(speedup), 1)

    least, most = 2.0**low, 2.0**high
    corners = [(least, least), (least * most_error, least), (most, most / most_error)]
    corners += [(most, most), *((y, x) for x, y in reversed(corners[1:]))]
    band = " ".join(f"{across(x)},{up(y)}" for x, y in corners)
    parts = ['<rect width="100%" height="100%" fill="#fff"/>', f'<polygon points="{band}" fill="#e3ecf8"/>']
    for tick in (2.0**power for power in range(low, high + 1)):
        colour = "#555" if tick == 1 else "#ddd"
        lines = f"M{across(tick)} {up(least)}V{up(most)}M{across(least)} {up(tick)}H{across(most)}"
        parts += [
            f'<path d="{lines}" stroke="{colour}"/>',
            f'<text x="{across(tick)}" y="{up(least) + 17}" text-anchor="middle">{tick:g}×</text>',
            f'<text x="{MARGIN - 6}" y="{up(tick) + 4}" text-anchor="end">{tick:g}×</text>',
        ]
    middle = (least * most) ** 0.5
    parts += [
        f'<text x="{across(middle)}" y="{up(least) + 40}" text-anchor="middle">predicted speed-up</text>',
        f'<text transform="translate(16 {up(middle)}) rotate(-90)" text-anchor="middle">measured speed-up</text>',
        f'<text x="{MARGIN}" y="18">{len(points)} functions. Those in the band are within {most_error}×.</text>',
    ]
    for name, predicted, measured in points:
        colour = "#1f5fb0" if 1 / most_error <= predicted / measured <= most_error else "#c8500a"
        place = f'cx="{across(predicted)}" cy="{up(measured)}"'
        parts.append(f'<circle {place} r="3.5" fill="{colour}" opacity=".7"><title>{escape(name)}</title></circle>')
    size = f'width="{SIDE + MARGIN * 1.5:g}" height="{SIDE + MARGIN * 1.5:g}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="#222">'
    return "\n".join([head, *parts, "</svg>\n"])
