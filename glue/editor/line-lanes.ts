// Beside each line of the loop, the lanes that run it. The page describes them in components/code/line_lanes.rs.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, WidgetType, gutter } from "@codemirror/view";

export interface Beside {
  line: number;
  strips: { class: string; on: boolean[] }[];
  lane: number | null;
  title: string;
  variables: { name: string; lanes: (string | null)[] }[];
}

interface Shown {
  markers: RangeSet<GutterMarker>;
  tables: DecorationSet;
  /** They are of an earlier text, and only keep their room. */
  isOutdated: boolean;
}

/** A longer name has a row of its own: see static/styles/line_lanes.css. */
const SHORT_NAME = 5;

/** With null, those that are on show become outdated. */
export const setLanes = StateEffect.define<Beside[] | null>();

function element(tag: string, className: string, children: (Node | string)[] = []): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

class Strips extends GutterMarker {
  readonly #beside: Beside;

  constructor(beside: Beside) {
    super();
    this.#beside = beside;
  }

  override eq(other: Strips): boolean {
    return JSON.stringify(other.#beside) === JSON.stringify(this.#beside);
  }

  override toDOM(): HTMLElement {
    const { line, strips, lane, title } = this.#beside;
    const cell = (isOn: boolean, index: number): HTMLElement => {
      const made = element("i", index === lane ? "in-lane" : "");
      Object.assign(made.dataset, { testid: "lane", state: isOn ? "on" : "off" });
      return made;
    };
    const all = element("div", "line-lanes", strips.map((strip) => element("div", strip.class, strip.on.map(cell))));
    Object.assign(all.dataset, { testid: "line-lanes", line });
    return Object.assign(all, { title });
  }
}

/** A fraction with so few digits that eight fit in a row. */
function shortened(value: string): string {
  const isFraction = /^-?\d+(\.\d+(e-?\d+)?|e-?\d+)$/.test(value);
  if (!isFraction) return value;
  const number = Number(value);
  const isPlain = number === 0 || (Math.abs(number) >= 0.01 && Math.abs(number) < 10_000);
  const digits = Math.abs(number) < 1 ? 2 : Math.abs(number) < 1000 ? 3 : 4;
  return isPlain ? String(Number(number.toPrecision(digits))) : number.toExponential(0).replace("+", "");
}

/** The values of a line's variables, under it. */
class Values extends WidgetType {
  readonly #beside: Beside;

  constructor(beside: Beside) {
    super();
    this.#beside = beside;
  }

  override eq(other: Values): boolean {
    return JSON.stringify(other.#beside) === JSON.stringify(this.#beside);
  }

  override toDOM(): HTMLElement {
    const { line, strips, lane, variables } = this.#beside;
    const cell = (value: string | null, index: number): HTMLElement => {
      const made = element("span", index === lane ? "in-lane" : "", [value === null ? "·" : shortened(value)]);
      Object.assign(made.dataset, { lane: index, state: value === null ? "inactive" : "value" });
      return Object.assign(made, { title: `Lane ${index}: ${value ?? "does not run this line"}` });
    };
    const rows = variables.flatMap(({ name, lanes }) => [
      element("b", name.length > SHORT_NAME ? "is-long" : "", [name]),
      element("div", "", lanes.map(cell)),
    ]);
    const table = element("div", `line-values ${strips.length === 1 ? strips[0]?.class : ""}`, rows);
    Object.assign(table.dataset, { testid: "line-values", line });
    return table;
  }
}

function draw(lines: Beside[], doc: Text): Shown {
  const present = lines.filter(({ line }) => line <= doc.lines);
  const markers = present.map((beside) => new Strips(beside).range(doc.line(beside.line).from));
  const table = (beside: Beside) => Decoration.widget({ widget: new Values(beside), block: true, side: 1 }).range(doc.line(beside.line).to);
  const tables = present.filter(({ variables }) => variables.length > 0).map(table);
  return { markers: RangeSet.of(markers), tables: Decoration.set(tables), isOutdated: false };
}

const shown = StateField.define<Shown>({
  create: (state) => draw([], state.doc),
  update(value, change) {
    const lines = change.effects.find((effect) => effect.is(setLanes))?.value;
    if (lines) return draw(lines, change.newDoc);
    if (lines === undefined && !change.docChanged) return value;
    return { markers: value.markers.map(change.changes), tables: value.tables.map(change.changes), isOutdated: true };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ tables }) => tables),
    EditorView.editorAttributes.from(field, ({ isOutdated }) => ({ class: isOutdated ? "has-outdated-lanes" : "" })),
  ],
});

export const lineLanes: Extension = [
  shown,
  gutter({ class: "lanes-gutter", side: "after", markers: (view) => view.state.field(shown).markers }),
];
