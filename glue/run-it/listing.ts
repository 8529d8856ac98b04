// The vector function as WebAssembly's text. Each line has the id of the IR instruction that it was made from.

import { html } from "./dom";
import type { Measurement } from "./measure";

/** These only move a value, so naming a recipe beside them would bury the work. */
const MOVES = /^(local\.|[a-z0-9]+\.const|end_|block|loop)/;

export function listing({ bench, assembly }: Measurement): HTMLElement {
  const all = assembly.split("\n");
  const start = all.findIndex((line) => line.startsWith(`${bench.function}:`));
  const end = all.findIndex((line, at) => at > start && line.trim() === "end_function");
  const lines: Node[] = [];
  let traced: Measurement["bench"]["lines"][number] | undefined;
  for (const line of all.slice(start + 1, end)) {
    const place = /^\s*\.loc\s+\d+ (\d+)/.exec(line)?.[1];
    const block = /^(?:\.LBB|# %bb\.).*# %(\S+)/.exec(line)?.[1];
    const [opcode, ...operands] = line.replace(/#.*/, "").trim().split(/\s+/);
    if (place) traced = bench.lines[Number(place) - 1];
    else if (block) lines.push(html("div", { class: "line", "data-block": block }, html("span", { class: "tok-label" }, `;; ${block}`)));
    else if (opcode && !opcode.startsWith(".")) {
      const isWork = !MOVES.test(opcode);
      const code = [isWork ? html("span", { class: "tok-opcode" }, opcode) : opcode, ` ${operands.join(" ")}`];
      const recipe = isWork && traced?.recipe ? [html("span", { class: "tok-comment" }, ` ;; ${traced.recipe}`)] : [];
      lines.push(html("div", { class: "line", ...(traced && { "data-id": traced.id }) }, "  ", ...code, ...recipe));
    }
  }
  const attributes = { class: "listing code", role: "region", tabindex: 0, "aria-label": "WebAssembly", "data-testid": "wasm-text" };
  return html("div", attributes, ...lines);
}
