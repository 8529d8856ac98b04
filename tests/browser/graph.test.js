// The graph: the way from a block to its IR, comparisons, and what is in view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { button, choose, click, currentStep, example, pickFromMenu, press, unpack, visit } from "./harness.js";
import { pageTest } from "./suite.js";

const AVX2 = { target: "avx2", vf: 8, uf: 1 };
const SVE = { target: "sve", vf: 4, scalable: true, uf: 1, tail: "fold" };
const COMPARISON = example("nested-ifs", { options: AVX2, comparison: SVE, page: { "hide-source": true } });
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

const block = (within, name) => within.locator(`[data-testid=block]:has(> .name:text-is("${name}"))`);
const litBlocks = (page) => page.locator(".block.is-related > .name").allTextContents();
const inspector = (page) => page.getByTestId("inspector");
const output = (page) => page.getByTestId("vector-ir");
const sides = (page) => page.getByTestId("graph").all();
/** The names that the lit lines of the vector IR start with. */
const litOutput = async (page) => (await output(page).locator(".line.is-related").allTextContents()).map((line) => line.trim().split(/[ :]/)[0]);

/** Clicks what may be out of view. */
async function pick(locator) {
  await locator.dispatchEvent("click");
  await press(locator.page(), "Shift");
}

async function assertInView(locator, within, what) {
  const inner = await locator.boundingBox();
  const outer = await within.boundingBox();
  assert.ok(inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1, `${what}: ${JSON.stringify([inner, outer])}`);
}

pageTest("a merged block leads to its IR, and not to the scalar remainder, and back", {}, async (page) => {
  await pick(block(page, "if.then4"));
  await press(page, "End");
  assert.deepEqual(await litBlocks(page), ["vector.body"]);
  assert.match(await page.locator(".entry.is-related").textContent(), /ir<%mul> = mul/);
  assert.deepEqual(await litOutput(page), ["vector.body", "%mul.vec"]);
  assert.match(await inspector(page).textContent(), /Becomes, in the vector IR \(1\).*vector\.body.*Its instructions \(1\)\s*%mul\.vec/s);
  await press(page, "3");
  assert.deepEqual(await litBlocks(page), ["vector.body"]);

  await press(page, "2");
  await click(output(page).locator(".line", { hasText: "%mul.vec = " }).locator(".tok-opcode"));
  assert.deepEqual(await litOutput(page), ["%mul.vec"]);
  await inspector(page).getByRole("button", { name: "if.then4", exact: true }).waitFor();
  await pick(output(page).locator(".line", { hasText: /^vector\.body:/ }));
  await click(page.locator("[data-step^='masks/']").last());
  assert.deepEqual((await litBlocks(page)).sort(), ["if.else", "if.end", "if.end6", "if.then", "if.then4", "vector.body"]);
});

pageTest("without masked memory, it leads to the pred blocks too", { link: example("nested-ifs", { options: { target: "neon", vf: 2, uf: 1 } }) }, async (page) => {
  await pick(block(page, "if.then4"));
  await press(page, "End");
  for (const lit of [await litBlocks(page), await litOutput(page)]) {
    assert.ok(["vector.body", "pred.load.if", "pred.store.if"].every((name) => lit.includes(name)), lit.join());
    assert.ok(!lit.includes("if.then4") && !lit.includes("%mul"), lit.join());
  }
  assert.ok((await litOutput(page)).includes("%mul.vec"));
});

pageTest("a comparison frames the logical-and that the lane mask adds, and none that both have", { link: COMPARISON }, async (page) => {
  const [first, second] = await sides(page);
  const framed = (side) => side.locator(".entry.is-different", { hasText: "logical-and" }).allTextContents();
  assert.deepEqual(await framed(first), []);
  const listed = await page.getByTestId("differences").locator(".is-added, .is-removed").filter({ hasText: "logical-and" }).allTextContents();
  for (const lines of [await framed(second), listed]) {
    // One for each edge of the outer `if`.
    assert.deepEqual(lines.map((line) => line.includes("logical-and vp<%header.mask>")), [true, true]);
    assert.match(lines[0], /mask>, ir<%cmp1>/);
  }
});

pageTest("the second side is inspected, in its graph, in the diff and in its own IR", { link: COMPARISON }, async (page) => {
  const [first, second] = await sides(page);
  await click(page.getByTestId("differences").locator(".is-added", { hasText: "logical-and" }).first().locator(".tok-opcode"));
  assert.match(await second.locator(".entry.is-selected").textContent(), /logical-and/);
  assert.match(await inspector(page).textContent(), /^Second side.*Block-in mask of.*Made in.*vscale x 4 x i1/s);

  await pick(second.locator(".entry", { hasText: "= mul" }));
  assert.match(await first.locator(".entry.is-related").textContent(), /= mul/);
  await press(page, "End");
  assert.match(await output(page).locator(".line.is-related").textContent(), /mul .*<vscale x 4 x i32>/);
  await click(output(page).locator(".line", { hasText: "%mul.vec = " }).locator(".tok-opcode"));
  assert.match(await second.locator(".entry.is-related").textContent(), /= mul/);

  const reopened = await page.context().newPage();
  await visit(reopened, page.url());
  assert.equal(await inspector(reopened).textContent(), await inspector(page).textContent());

  await click(button(page, "First: avx2"));
  assert.match(await output(page).locator(".line.is-selected").textContent(), /mul .*<8 x i32>/);
});

pageTest("exports keep the second side", { link: COMPARISON }, async (page) => {
  const saved = async (item) => {
    const [file] = await Promise.all([page.waitForEvent("download"), pickFromMenu(page, "Export", item)]);
    return readFileSync(await file.path());
  };
  const svg = String(await saved("Graph as SVG"));
  const fromDot = (await instance()).renderString(String(await saved("Graph as DOT")), { format: "svg" });
  for (const text of [svg, fromDot, String(await saved("Plan as text"))]) {
    assert.match(text, /First: avx2, VF 8.*Second: sve, VF vscale × 4.*header\.mask/s);
    assert.equal(text.match(/ir(<|&lt;)%mul(>|&gt;)(<\/tspan>)? = /g).length, 2);
  }
  assert.equal((await saved("Graph as PNG")).readUInt32BE(16), 2 * Number(svg.match(/ width="(\d+)"/)[1]));
  const plans = JSON.parse(await saved("Plan as JSON"));
  assert.ok(plans.comparison.blocks.length > plans.blocks.length);
  await pick(block((await sides(page))[1], "if.else"));
  assert.match(String(await saved("Vector IR")), /<vscale x 4 x i32>/);
});

pageTest("a selected mask stays selected on another target, and its link names it", {}, async (page) => {
  await click(block(page, "if.else").getByTestId("mask"));
  for (const target of ["sve", "neon"]) {
    await choose(page.getByTestId("target"), target);
    assert.equal(await block(page, "if.else").locator("[data-testid=mask].is-selected").count(), 1, target);
    assert.match(unpack(page.url()).selection, /^logical-and for %cmp3 in %if\.then/);
  }
});

pageTest("the selection stays in view in every step", { link: example("nested-ifs", { options: { target: "neon", vf: 2, uf: 2 }, page: { pane: "plan" } }), viewport: { width: 1280, height: 720 } }, async (page) => {
  await pick(page.locator(".entry", { hasText: "= add nsw" }).first());
  for (let step; step !== (await currentStep(page)); await press(page, "ArrowRight")) {
    step = await currentStep(page);
    await assertInView(page.locator(".entry.is-selected").last(), page.locator(".canvas"), step);
    await assertInView(page.getByTestId("plan-text").locator(".line.is-selected"), page.getByTestId("plan-text"), step);
  }
});

pageTest("the last step shows the vector loop", { viewport: { width: 1280, height: 720 } }, async (page) => {
  await press(page, "End");
  await assertInView(output(page).locator(".line", { hasText: /^vector\.body:/ }), output(page), "in the IR");
  for (const key of ["2", "3"]) {
    await press(page, key);
    await assertInView(block(page, "vector.body").locator(".name"), page.locator(".canvas"), `after ${key}`);
  }
});

pageTest("on a phone, one finger scrolls the page and two move the graph", PHONE, async (page) => {
  const session = await page.context().newCDPSession(page);
  const swipe = async (fingers, [dx, dy]) => {
    const canvas = await page.locator(".canvas").boundingBox();
    const at = (share) => fingers.map((x, id) => ({ id, x: x + dx * share, y: canvas.y + canvas.height * 0.7 + dy * share }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let move = 1; move <= 10; move++) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(move / 10) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const camera = async () => (await page.locator(".scene").getAttribute("transform")).match(/[-\d.]+/g).map(Number);

  const start = await camera();
  await swipe([120, 260], [0, -100]);
  const moved = await camera();
  assert.ok(Math.abs(moved[1] - start[1] + 100) < 5 && Math.abs(moved[2] - start[2]) < 0.01, JSON.stringify([start, moved]));
  assert.equal(await page.evaluate(() => scrollY), 0);

  await swipe([200], [-80, 0]);
  const panned = await camera();
  assert.ok(Math.abs(panned[0] - moved[0] + 80) < 2, JSON.stringify([moved, panned]));

  await swipe([200], [0, -120]);
  await page.waitForFunction(() => scrollY > 50);
  assert.deepEqual(await camera(), panned);
});
