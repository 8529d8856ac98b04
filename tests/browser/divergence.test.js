// Divergence on the source: the lanes beside each line, the picture, and a presentation of both.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { audit } from "./audit.js";
import { button, click, example, goToLine, holdClang, paste, press, visit } from "./harness.js";
import { pageTest } from "./suite.js";

const options = { target: "avx2", vf: 4, uf: 1 };
const edits = (arrays) => Object.fromEntries(Object.entries(arrays).flatMap(([name, values]) => values.map((value, at) => [`${name}[${at}]`, `${value}`])));
const withData = (name, arrays, page = {}) => example(name, { options, page: { lanes: { inputs: { edits: edits(arrays) } }, ...page } });
const NESTED = { c: [1, 0, 5, 2], b: [2, 9, -1, 4] };

const bitsIn = (groups) => groups.map((it) => [...it.querySelectorAll("[data-testid=lane]")].map((lane) => Number(lane.dataset.state === "on")).join(""));
const beside = (page, line) => page.locator(`[data-testid=line-lanes][data-line="${line}"]`);
const strips = (page) => page.getByTestId("line-lanes").evaluateAll(bitsIn);
const rows = (page) => page.getByTestId("statement").evaluateAll(bitsIn);
const statements = (page) => page.locator(".picture .statement").allTextContents();

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFileSync(await download.path());
}

pageTest("each line has its lanes beside it, in its mask's colour, and on request its values", { link: withData("nested-ifs", NESTED) }, async (page) => {
  assert.deepEqual(await strips(page), ["1111", "1111", "1011", "1011", "1001", "0010", "1011"]);
  const [line, strip] = [await page.locator(".cm-line", { hasText: "x * 3" }).boundingBox(), await beside(page, 7).boundingBox()];
  assert.ok(Math.abs(line.y - strip.y) < 2, "it is level with its line");
  const ofMasks = await page.locator(".scene .strip").evaluateAll((all) => all.map((it) => [getComputedStyle(it).color, [...it.children].map((lane) => Number(lane.dataset.state === "on")).join("")]));
  assert.equal(await beside(page, 7).locator("> div").evaluate((it) => getComputedStyle(it).color), ofMasks.find(([, bits]) => bits === "1001")[0]);

  await click(beside(page, 7));
  const values = (page) => page.locator('[data-testid=line-values][data-line="7"] :is(b, span)').allTextContents();
  assert.deepEqual(await values(page), ["x", "6", "·", "·", "12"]);
  await press(page, "4");
  await audit(page, ".source-pane", ".graph-pane");
  const other = await page.context().newPage();
  await visit(other, page.url());
  assert.deepEqual(await values(other), await values(page));
  await press(other, "v");
  assert.equal(await other.getByTestId("line-values").count(), 0);
});

pageTest("lanes are not shown beside code that they are not of", {}, async (page) => {
  await holdClang(page);
  await goToLine(page, "int x =");
  await page.keyboard.insertText("\nx++;");
  await page.getByRole("progressbar", { name: "Loading clang" }).waitFor();
  assert.equal(await page.getByTestId("line-lanes").filter({ visible: true }).count(), 0);
});

pageTest("the picture has a row for each round, follows the data, plays, and is saved", { link: withData("power", { exponent: [2, 0, 3, 1] }) }, async (page) => {
  await click(button(page, "Divergence"));
  assert.deepEqual(await rows(page), ["1111", "1111", "1011", "1010", "0010", "1111"]);
  assert.equal((await statements(page))[3], "product *= base[i];");
  assert.match(await page.getByTestId("divergence-total").textContent(), /75%18 of 24 cells/);
  await click(page.getByText("round 1", { exact: true }));
  assert.deepEqual(await beside(page, 6).evaluateAll(bitsIn), ["1010"]);

  await page.getByLabel(/^exponent\[1\]/).fill("4");
  await press(page, "Enter");
  assert.deepEqual((await rows(page)).slice(2, -1), ["1111", "1110", "0110", "0100"]);

  const svg = (await saved(page, "Save SVG")).toString();
  assert.match(svg, /^<svg .*product \*= base\[i\];.*Utilization/s);
  assert.equal(svg.match(/data-state="on"/g).length, 22);
  assert.equal((await saved(page, "Save PNG")).subarray(1, 4).toString(), "PNG");

  await button(page, "Play the iterations").click();
  await page.getByTestId("divergence").getByText("Vector iteration 1").waitFor();
});

pageTest("a line that branches has a row for each of its parts, and IR has one for each block", { link: example("nested-ifs", { options, page: { divergence: true } }) }, async (page) => {
  await paste(page, "void f(int *restrict a, int *restrict b, int n) {\n  for (int i = 0; i < n; i++)\n    if (b[i] > 0) a[i] = b[i] * 3;\n}");
  assert.deepEqual(await statements(page), ["for (int i = 0; i < n; i++)", "if (b[i] > 0)", "a[i] = b[i] * 3;"]);
  assert.equal(await beside(page, 3).locator("> div").count(), 2);
  await paste(page, readFileSync("static/examples/guarded-store.ll", "utf8"));
  assert.ok((await statements(page)).includes("if.then"));
});

pageTest("a presentation keeps the C on screen, and fits the loop at 1280×720", { viewport: { width: 1280, height: 720 }, isNewUser: true }, async (page) => {
  await press(page, "p");
  await page.waitForFunction(() => {
    const holds = (outer, inner) => {
      const [around, within] = [document.querySelector(outer), inner].map((it) => it.getBoundingClientRect());
      return within.left >= around.left && within.right <= around.right && within.top >= around.top && within.bottom <= around.bottom;
    };
    const lines = [...document.querySelectorAll(".cm-line.is-in-loop, [data-testid=line-lanes]")];
    return lines.length > 10 && lines.every((line) => holds(".editor", line)) && holds(".canvas", document.querySelector("[data-testid=region]"));
  });
  await press(page, "4");
  assert.ok(await page.locator(".divergence").evaluate((it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth));
});
