// Lays out boxes of given sizes with Graphviz. The types mirror crates/web/src/diagram/layout.rs.

import { type Graph, instance } from "@viz-js/viz";
import { serve } from "./serve";

type Point = [number, number];

interface Size {
  width: number;
  height: number;
}

interface Rect extends Size {
  x: number;
  y: number;
}

interface Sketch {
  nodes: { size: Size; cluster: number | null }[];
  clusters: { label: Size; parent: number | null }[];
  edges: Edge[];
}

interface Edge {
  from: number;
  to: number;
  label: Size | null;
  is_backedge: boolean;
}

interface Route {
  spline: Point[];
  tip: Point;
  label: Point | null;
}

interface Geometry {
  size: Size;
  nodes: Rect[];
  clusters: Rect[];
  edges: Route[];
}

/** What is read here of Graphviz's `json0` output. */
interface LaidOut {
  bb: string;
  objects?: { name: string; pos?: string; bb?: string }[];
  edges?: { id: string; pos?: string; lp?: string }[];
}

type Subgraph = NonNullable<Graph["subgraphs"]>[number];

const POINTS_PER_INCH = 72;
const CLUSTER_MARGIN = 14;
const graphviz = instance();

/** A label that takes room and shows nothing: the page draws it. */
function spacer({ width, height }: Size): { html: string } {
  const size = `width="${Math.ceil(width)}" height="${Math.ceil(height)}"`;
  return { html: `<table border="0" cellpadding="0" cellspacing="0"><tr><td ${size}></td></tr></table>` };
}

/** The region whose backedge this is. Graphviz would give such an edge a wide bow; it runs along the frame instead. */
function loopOf(sketch: Sketch, { from, to, is_backedge }: Edge): number | null {
  const cluster = sketch.nodes[to]?.cluster ?? null;
  return is_backedge && cluster === sketch.nodes[from]?.cluster ? cluster : null;
}

/** Out of the latch's right side, up the frame, and into the header's. */
function alongFrame(latch: Rect, header: Rect, frame: Rect): Route {
  const [x, corner, arrow] = [frame.x + frame.width - 4, 3, 7];
  const start: Point = [latch.x + latch.width, latch.y + latch.height - 8];
  const tip: Point = [header.x + header.width, header.y + 10];
  const straightTo = (point: Point): Point[] => [point, point, point];
  const roundTo = (bend: Point, point: Point): Point[] => [bend, bend, point];
  const spline = [
    start,
    ...straightTo([x - corner, start[1]]),
    ...roundTo([x, start[1]], [x, start[1] - corner]),
    ...straightTo([x, tip[1] + corner]),
    ...roundTo([x, tip[1]], [x - corner, tip[1]]),
    ...straightTo([tip[0] + arrow, tip[1]]),
  ];
  return { spline, tip, label: null };
}

function toGraph(sketch: Sketch): Graph {
  const root: Subgraph = { subgraphs: [] };
  const clusters: Subgraph[] = sketch.clusters.map(({ label }, index) => ({
    name: `cluster${index}`,
    graphAttributes: { label: spacer(label), labeljust: "l", margin: CLUSTER_MARGIN },
    nodes: [],
    subgraphs: [],
  }));
  sketch.clusters.forEach(({ parent }, index) => {
    (parent === null ? root : clusters[parent])?.subgraphs?.push(clusters[index] ?? {});
  });
  sketch.nodes.forEach(({ cluster }, index) => {
    if (cluster !== null) clusters[cluster]?.nodes?.push({ name: `node${index}` });
  });
  const edges = [...sketch.edges.entries()].filter(([, edge]) => loopOf(sketch, edge) === null);
  return {
    // With `ordering`, the arms of a branch keep their sides from step to step.
    graphAttributes: { ordering: "out", nodesep: 0.3, ranksep: 0.28, nslimit: 4, mclimit: 0.5 },
    nodeAttributes: { shape: "box", fixedsize: true, label: "" },
    edgeAttributes: { arrowsize: 0.7 },
    nodes: sketch.nodes.map(({ size }, index) => ({
      name: `node${index}`,
      attributes: { width: size.width / POINTS_PER_INCH, height: size.height / POINTS_PER_INCH },
    })),
    edges: edges.map(([index, { from, to, label, is_backedge }]) => ({
      // Turned round, so that a loop's header stays above its latch.
      tail: `node${is_backedge ? to : from}`,
      head: `node${is_backedge ? from : to}`,
      attributes: { id: index, ...(label && { label: spacer(label) }), ...(is_backedge && { dir: "back", weight: 0 }) },
    })),
    subgraphs: root.subgraphs,
  };
}

function toGeometry(sketch: Sketch, laidOut: LaidOut): Geometry {
  const numbers = (text = ""): number[] => text.split(",").map(Number);
  const [, , width = 0, height = 0] = numbers(laidOut.bb);
  // Graphviz's y axis points up.
  const point = (text?: string): Point => {
    const [x = 0, y = 0] = numbers(text);
    return [x, height - y];
  };
  const objects = new Map(laidOut.objects?.map((object) => [object.name, object]));
  const edges = new Map(laidOut.edges?.map((edge) => [Number(edge.id), edge]));
  const nodes = sketch.nodes.map(({ size }, index) => {
    const [x, y] = point(objects.get(`node${index}`)?.pos);
    return { x: x - size.width / 2, y: y - size.height / 2, ...size };
  });
  const clusters = sketch.clusters.map((_, index) => {
    const [left = 0, bottom = 0, right = 0, top = 0] = numbers(objects.get(`cluster${index}`)?.bb);
    return { x: left, y: height - top, width: right - left, height: top - bottom };
  });
  const route = (edge: Edge, index: number): Route => {
    const [latch, header, frame] = [nodes[edge.from], nodes[edge.to], clusters[loopOf(sketch, edge) ?? -1]];
    if (latch && header && frame) return alongFrame(latch, header, frame);
    const { pos = "", lp } = edges.get(index) ?? {};
    // The arrow's tip comes first, as "e,x,y" or "s,x,y".
    const [tip = "", ...controls] = pos.split(" ");
    const spline = controls.map(point);
    if (edge.is_backedge) spline.reverse();
    return { spline, tip: point(tip.slice(2)), label: lp ? point(lp) : null };
  };
  return { size: { width, height }, nodes, clusters, edges: sketch.edges.map(route) };
}

serve(async (question) => {
  const sketch = JSON.parse(question) as Sketch;
  const laidOut = (await graphviz).renderString(toGraph(sketch), { format: "json0" });
  return JSON.stringify(toGeometry(sketch, JSON.parse(laidOut) as LaidOut));
});
