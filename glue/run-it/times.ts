// The measured times: two plots with one scale, a table, and what they are of.

import { html, percent, rounded, svg } from "./dom";
import type { Measurement, Point } from "./measure";

const [LEFT, TOP, WIDTH, HEIGHT] = [26, 22, 130, 104];
const CODES = ["scalar", "vector"] as const;
/** Past this, two times that look different may not be. */
const MUCH_NOISE = 0.25;

export function times(measurement: Measurement): Node[] {
  const { random, sorted } = measurement;
  if (sorted.length === 0) return [...random.map(single), ...conditions(measurement)];
  const most = roundUp(Math.max(...[...random, ...sorted].flatMap((point) => [point.scalar, point.vector])));
  const key = (code: string): Node =>
    html("span", {}, svg("svg", { class: `series ${code}`, viewBox: "0 0 22 6" }, svg("polyline", { points: "0,3 22,3" })), code);
  return [
    html("p", { class: "plot-title" }, "Nanoseconds for an iteration, by the share of lanes that take the first branch:"),
    html("div", { class: "lab-plots" }, plot("Random data", random, most), plot("Sorted data", sorted, most)),
    html("p", { class: "lab-legend", "aria-hidden": "true" }, ...CODES.map(key)),
    html("p", { "data-testid": "run-it-verdict" }, `${verdict("random", random)} ${verdict("sorted", sorted)}`),
    html("details", {}, html("summary", {}, "The figures"), table("Random data", random), table("Sorted data", sorted)),
    ...conditions(measurement),
  ];
}

const speedup = ({ scalar, vector }: Point): number => scalar / vector;

function single(point: Point): Node {
  const text =
    `The vector loop is ${rounded(speedup(point))} times as fast as the scalar one: ${rounded(point.vector)} ns for an ` +
    `iteration, against ${rounded(point.scalar)} ns. There is no plot, as the data that is made up turns no branch of this loop.`;
  return html("p", { "data-testid": "run-it-verdict" }, text);
}

function verdict(order: string, points: Point[]): string {
  const ranked = points.toSorted((one, other) => speedup(one) - speedup(other));
  const at = (point: Point | undefined): string => (point ? `${rounded(speedup(point))}× (${percent(point.share)} on)` : "");
  return `On ${order} data, the speed-up goes from ${at(ranked[0])} to ${at(ranked.at(-1))}.`;
}

function plot(title: string, points: Point[], most: number): Node {
  const x = (share: number): number => Math.round(10 * (LEFT + WIDTH * share)) / 10;
  const y = (time: number): number => Math.round(10 * (TOP + HEIGHT * (1 - time / most))) / 10;
  const grid = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "grid", d: `M${LEFT},${y(share * most)}h${WIDTH}` }),
    svg("text", { class: "ordinate", x: LEFT - 5, y: y(share * most) + 3.5 }, String(share * most)),
    svg("text", { class: "abscissa", x: x(share), y: y(0) + 14 }, percent(share)),
  ]);
  const series = (code: (typeof CODES)[number]): Node => {
    const tip = (point: Point): Node => svg("title", {}, `${code}: ${rounded(point[code])} ns at ${percent(point.share)}`);
    const dots = points.map((point) => svg("circle", { cx: x(point.share), cy: y(point[code]), r: 1.8 }, tip(point)));
    const line = svg("polyline", { points: points.map((point) => `${x(point.share)},${y(point[code])}`).join(" ") });
    return svg("g", { class: `series ${code}` }, line, ...dots);
  };
  const box = `0 0 ${LEFT + WIDTH + 16} ${TOP + HEIGHT + 18}`;
  const attributes = { class: "lab-plot", viewBox: box, role: "img", "aria-label": `${title}. The figures are in a table below.` };
  return svg("svg", attributes, svg("text", { class: "title", x: LEFT, y: 12 }, title), ...grid, ...CODES.map(series));
}

function table(title: string, points: Point[]): Node {
  const headings = [title, "scalar, ns", "vector, ns", "speed-up", "noise"].map((text) => html("th", { scope: "col" }, text));
  const row = (point: Point): Node => {
    const cells = [rounded(point.scalar), rounded(point.vector), `${rounded(speedup(point))}×`, percent(point.noise)];
    return html("tr", {}, html("th", { scope: "row" }, `${percent(point.share)} on`), ...cells.map((text) => html("td", {}, text)));
  };
  return html("table", { class: "table" }, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...points.map(row)));
}

function conditions({ bench, random, sorted }: Measurement): Node[] {
  const [workload] = bench.random;
  const given = workload?.arguments.map(([name, value]) => `, ${name} = ${value}`).join("") ?? "";
  const noises = [...random, ...sorted].map((point) => point.noise).sort((one, other) => one - other);
  const noise = noises[noises.length >> 1] ?? 0;
  const notes = [
    `Measured just now on this computer, as ${bench.is_wasm64 ? "wasm64" : "wasm32"} with vectors of 128 bits, VF ${bench.vf} and ` +
      `UF ${bench.uf}. Clang compiled both loops at -O2, without its own vectorizer or unrolling, and your browser made machine ` +
      "code of that. WebAssembly has no masked loads or stores, so native code for another target can differ widely.",
    `Each time is the best of several rounds, and the median round was typically ${percent(noise)} slower. The data is made ` +
      `up, for ${workload?.trip_count} iterations${given}. Both loops gave the same results.`,
    noise > MUCH_NOISE && "That is much noise: the computer is busy, so measure again.",
    bench.random.some((it) => it.may_be_learnt) &&
      "The random data could not be shuffled enough, so the processor may have learnt it by heart, in favour of code that branches.",
  ];
  return notes.flatMap((note) => (note ? [html("p", { class: "aside" }, note)] : []));
}

/** To a number whose half is round too. */
function roundUp(figure: number): number {
  const unit = 10 ** Math.floor(Math.log10(figure));
  const digit = [1, 2, 3, 4, 6, 8].find((digit) => digit * unit >= figure) ?? 10;
  return Number((digit * unit).toPrecision(1));
}
