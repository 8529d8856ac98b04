// The running loop: lanes on masks, edits to the data, iterations, and safeguards that are switched off.

import assert from "node:assert/strict";
import { button, choose, click, example, goToStep, press, ready, unpack, visit } from "./harness.js";
import { pageTest } from "./suite.js";

const SIGNS = { on: "1", off: "0", inactive: ".", poison: "x" };

const attributes = (locator, name) => locator.evaluateAll((all, name) => all.map((it) => it.getAttribute(name)), name);
const bits = async (locator) => (await attributes(locator.getByTestId("lane"), "data-state")).map((it) => SIGNS[it]).join("");
const block = (page, name) => page.getByTestId("block").filter({ has: page.locator(".name").getByText(name, { exact: true }) });
const maskOf = (page, name) => bits(block(page, name).getByTestId("mask"));
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const pane = (page) => page.getByTestId("lanes-pane");
const text = (page, id) => page.getByTestId(id).textContent();
const cells = (page, array, indexes) => Promise.all(indexes.map(async (i) => Number(await field(page, `${array}[${i}]`).inputValue())));
const iterations = (page) => page.locator(".iterations button").allTextContents();
const range = (from, count) => Array.from({ length: count }, (_, lane) => from + lane);

async function edit(page, name, value) {
  await field(page, name).fill(String(value));
  await press(page, "Enter");
}

/** What the source of nested-ifs says that its blocks' masks are, on the data that the page shows. */
async function assertMasks(page, first) {
  const [b, c] = [await cells(page, "b", range(first, 8)), await cells(page, "c", range(first, 8))];
  const where = (test) => range(0, 8).map((lane) => Number(test(lane))).join("");
  assert.equal(await maskOf(page, "if.then"), where((lane) => c[lane] > 0));
  assert.equal(await maskOf(page, "if.then4"), where((lane) => c[lane] > 0 && b[lane] > 1));
  assert.equal(await maskOf(page, "if.else"), where((lane) => c[lane] > 0 && b[lane] <= 1));
}

pageTest("the first view has the right lanes on every mask", {}, async (page) => {
  const masks = await page.getByTestId("mask").all();
  assert.ok(masks.length > 5);
  for (const mask of masks) assert.match(await bits(mask), /^[01]{8}$/);
  await assertMasks(page, 0);
  assert.equal(await text(page, "verdict"), "Same as the scalar loop on these inputs.");
});

pageTest("editing one cell flips its lane, and no other", {}, async (page) => {
  const before = await maskOf(page, "if.then");
  const wasOn = before[5] === "1";
  await edit(page, "c[5]", wasOn ? -4 : 4);
  assert.equal(await maskOf(page, "if.then"), before.slice(0, 5) + Number(!wasOn) + before.slice(6));
  assert.equal(await page.locator('[data-cell="a[5]"]').getAttribute("data-access"), wasOn ? "skipped" : "written");
  await edit(page, "c[5]", "");
  assert.equal(await maskOf(page, "if.then"), before);
});

pageTest("a value that is no number is refused by name, and stays text", {}, async (page) => {
  const before = await maskOf(page, "if.then");
  await edit(page, "c[1]", "<b>x</b>");
  assert.match(await pane(page).getByRole("alert").textContent(), /^c\[1\] keeps its value/);
  assert.equal(await field(page, "c[1]").inputValue(), "<b>x</b>");
  assert.equal(await maskOf(page, "if.then"), before);
});

pageTest("text that is no number leaves what was typed before it", {}, async (page) => {
  await edit(page, "c[0]", 1);
  await edit(page, "b[0]", 2);
  await edit(page, "b[0]", "2x");
  assert.match(await pane(page).getByRole("alert").textContent(), /^b\[0\] keeps its value/);
  assert.equal(await page.locator('[data-cell="a[0]"] b').textContent(), "6");
  assert.equal(unpack(page.url()).page.lanes.inputs.edits["b[0]"], "2");
  await click(button(page, "Take the edit back"));
  assert.equal(await field(page, "b[0]").inputValue(), "2");

  await button(page, "Inputs").click();
  await edit(page, "n", 9);
  await edit(page, "n", "9.5");
  assert.deepEqual(await iterations(page), ["0–7", "8"]);
});

pageTest("the trip count to aim for and a typed n each replace the other", {}, async (page) => {
  await edit(page, "b[0]", 77);
  await button(page, "Inputs").click();
  await edit(page, "n", 9);
  assert.equal(await field(page, "Trip count to aim for").inputValue(), "9");
  await edit(page, "Trip count to aim for", 17);
  assert.deepEqual(await iterations(page), ["0–7", "8–15", "16"]);
  assert.deepEqual([await field(page, "n").inputValue(), await field(page, "b[0]").inputValue()], ["17", "77"]);
});

pageTest("a vector epilogue has iterations of its own, and the result is on show", { link: example("vector-epilogue") }, async (page) => {
  await button(page, "Inputs").click();
  await edit(page, "n", 27);
  await button(page, "Inputs").click();
  assert.deepEqual(await iterations(page), ["0–15", "16–19", "20–23", "24", "25", "26"]);
  const sum = (await cells(page, "a", range(0, 27))).reduce((sum, byte) => sum + (byte & 255), 0);
  assert.equal(await text(page, "result"), `The function returns ${sum}.`);
  await press(page, "]", "]");
  assert.equal(await text(page, "iteration"), "Vector epilogue 1");
  assert.deepEqual(await attributes(page.locator("[data-cell][data-access=read]"), "data-cell"), range(20, 4).map((i) => `a[${i}]`));
});

const exitInLane0 = { options: { vf: 8, uf: 1 }, page: { lanes: { inputs: { edits: { key: "12345", "@table[8]": "12345" } } } } };

pageTest("the vector that finds an exit in lane 0 can be stepped to", { link: example("early-exit", exitInLane0) }, async (page) => {
  assert.deepEqual(await iterations(page), ["0–7", "8 exit", "8"]);
  for (const [key, title] of [["]", "Vector iteration 1"], ["]", "Scalar epilogue 0"], ["[", "Vector iteration 1"]]) {
    await press(page, key);
    assert.equal(await text(page, "iteration"), title);
  }
});

const replicated = {
  options: { target: "neon", vf: 4, uf: 2 },
  step: "last",
  page: { lanes: { inputs: { edits: { length: "7", ...Object.fromEntries(range(0, 7).map((i) => [`b[${i}]`, `${100 + i}`])) } } } },
};

pageTest("each copy of a replicated load shows its own lane", { link: example("guarded-load", replicated) }, async (page) => {
  const expected = [...range(0, 7).map((lane) => `Lane ${lane}: ${100 + lane}`), "Lane 7: inactive"];
  const inspected = async (lines) => {
    const labels = [];
    for (const line of lines) {
      await line.dispatchEvent("click");
      await ready(page);
      labels.push(...(await attributes(page.getByTestId("inspector").getByTestId("lane"), "aria-label")));
    }
    return labels;
  };
  const loads = await page.getByTestId("vector-ir").locator(".line", { hasText: "= load i32" }).all();
  assert.deepEqual(await inspected(loads.slice(0, 8)), expected);
  await click(button(page, "Lanes"));
  const table = page.getByTestId("lanes-table");
  assert.deepEqual(await inspected(await table.locator("tr", { hasText: "= load" }).all()), expected);
  assert.equal(await table.locator(".block-row").first().locator(".works").count(), 8);
});

pageTest("the plot of utilization meets the table", { link: example("folded-tail") }, async (page) => {
  await click(button(page, "Utilization"));
  const figures = async () => [await page.locator(".utilization tr b").nth(1).textContent(), /VF 8: (\d+%)/.exec(await page.locator(".utilization-plot").getAttribute("aria-label"))[1]];
  assert.deepEqual(await figures(), ["79%", "79%"]);
  await button(page, "Inputs").click();
  await edit(page, "n", 9);
  assert.deepEqual(await figures(), ["56%", "56%"]);
});

pageTest("presets set the first condition", {}, async (page) => {
  for (const [preset, lanes] of [["all true", "11111111"], ["all false", "00000000"], ["alternating", "10101010"]]) {
    await choose(page.getByLabel("Data", { exact: true }), preset);
    assert.equal(await maskOf(page, "if.then"), lanes);
  }
});

pageTest("a link keeps the inputs, the iteration and the lane", {}, async (page) => {
  await choose(page.getByLabel("Data", { exact: true }), "all false");
  await edit(page, "c[10]", 9);
  await button(page, "Inputs").click();
  await edit(page, "n", 24);
  await click(button(page, "Next iteration"));
  await press(page, ".", ".", ".");
  const other = await page.context().newPage();
  await visit(other, page.url());
  assert.equal(await maskOf(other, "if.then"), "00100000");
  assert.equal(await text(other, "iteration"), "Vector iteration 1");
  assert.match(await text(other, "lane-path"), /^Lane 2is iteration 10/);
});

pageTest("the iterations step, and play to the end of the scalar epilogue", {}, async (page) => {
  await press(page, "]");
  await assertMasks(page, 8);
  await press(page, "]");
  assert.equal(await text(page, "iteration"), "Scalar epilogue 0");
  assert.equal(await maskOf(page, "if.then"), "........");
  await press(page, "r");
  await page.getByText("Scalar epilogue 2").waitFor();
  await button(page, "Play the iterations").waitFor();
});

pageTest("a folded tail turns off the lanes past the end", { link: example("folded-tail") }, async (page) => {
  await press(page, "]", "]");
  assert.equal(await text(page, "iteration"), "Tail with 3 of 8 lanes");
  assert.equal(await maskOf(page, "for.body"), "11100000");
});

pageTest("lanes leave an inner loop one by one, round by round", { link: example("mandelbrot") }, async (page) => {
  const counts = (await page.locator('[data-cell^="count["][data-access=written] b').allTextContents()).map(Number);
  assert.equal(counts.length, 8);
  for (const round of [0, 1, 2]) {
    await page.getByLabel("Round of the inner loop").fill(String(round));
    await ready(page);
    assert.equal(await maskOf(page, "while.body"), counts.map((count) => Number(count > round)).join(""));
  }
});

pageTest("vscale multiplies the lanes", { link: example("active-lane-mask") }, async (page) => {
  const lanes = (await maskOf(page, "vector.body")).length;
  await choose(page.getByLabel("vscale", { exact: true }), "16");
  assert.equal(await maskOf(page, "vector.body"), "1".repeat(16 * lanes));
});

pageTest("a lane lights its path through the scalar CFG", {}, async (page) => {
  await edit(page, "c[2]", 1);
  await edit(page, "b[2]", 0);
  const cells = block(page, "if.then").getByTestId("mask").getByTestId("lane");
  await click(cells.nth(2));
  const isDimmed = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).opacity < 1));
  assert.deepEqual(isDimmed.slice(0, 4), [true, true, false, true]);
  await click(button(page, "Scalar CFG"));
  assert.deepEqual(await page.locator(".block.is-on-path .name").allTextContents(), ["for.body", "if.then", "if.else", "if.end", "if.end6"]);
  assert.equal(await page.locator(".edge.is-on-path").count(), 4);
});

pageTest("the tabs show values, formulas, utilization and pseudocode", {}, async (page) => {
  await choose(page.getByLabel("Data", { exact: true }), "alternating");
  await edit(page, "b[0]", 41);
  await click(button(page, "Lanes"));
  const product = page.getByTestId("lanes-table").locator("tr", { hasText: "ir<%mul> =" });
  assert.deepEqual((await product.getByTestId("lane").allTextContents()).slice(0, 2), ["123", "·"]);
  await click(product.locator("th"));
  assert.equal(await page.getByTestId("inspector").getByTestId("lane").nth(1).getAttribute("aria-label"), "Lane 1: inactive");
  await click(button(page, "Masks"));
  assert.match(await text(page, "formulas"), /c\[i\] > 0 ∧ ¬\(b\[i\] > 1\)/);
  assert.match(await text(page, "mask-check"), /^Proved for all data/);
  await click(button(page, "Utilization"));
  assert.match(await page.getByTestId("utilization").locator("tr", { hasText: /^if\.then\d\d%/ }).first().textContent(), /50%8 of 16/);
  await click(button(page, "As C"));
  await goToStep(page, "linearize");
  assert.match(await text(page, "pseudocode"), /where \(.*\) a\[i\] = /);
});

for (const [safeguard, name] of Object.entries({
  "store-mask": "guarded-store",
  "load-mask": "guarded-load",
  "division-guard": "guarded-division",
  "logical-and": "poison-condition",
  "poison-flags": "poison-address",
  "header-mask": "folded-tail",
  "alias-check": "runtime-checks",
  "cse-mask-check": "common-sum",
  "conflict-check": "histogram",
  "exit-mask": "exit-with-stores",
})) {
  pageTest(`without ${safeguard}, the page shows what goes wrong`, { link: example(name) }, async (page) => {
    await button(page, "Break it").click();
    await click(page.locator(`input[value=${safeguard}]`));
    assert.equal(await page.locator(".verdict.is-different").count(), 1, await text(page, "verdict"));
    assert.match(await page.locator(".status").textContent(), /^Unsound on purpose/);
    assert.equal(await page.locator(".iterations .is-faulty[aria-current]").count(), 1);
    await click(page.locator(`input[value=${safeguard}]`));
    assert.equal(await text(page, "verdict"), "Same as the scalar loop on these inputs.");
  });
}

pageTest("without its test, a reshaped loop differs from the source", { link: example("version-invariants") }, async (page) => {
  await button(page, "Break it").click();
  await click(page.locator("input[value=version-test]"));
  assert.match(await text(page, "verdict"), /differs from the source/);
  await click(page.locator("input[value=version-test]"));
  assert.equal(await text(page, "verdict"), "Same as the scalar loop on these inputs.");
});

pageTest("an unmasked store goes wrong in the one lane that is off", {}, async (page) => {
  await choose(page.getByLabel("Data", { exact: true }), "all true");
  await edit(page, "c[11]", 0);
  await button(page, "Break it").click();
  await click(page.getByLabel("Without the mask of a store"));
  await page.keyboard.press("Escape");
  assert.match(await text(page, "lane-path"), /^Lane 3is iteration 11/);
  assert.equal(await page.locator('.in-faulty-lane [data-cell="a[11]"]').getAttribute("data-access"), "written");
  assert.match(await page.locator(".entry.is-faulty").textContent(), /store/);
  await click(button(page, "Vector IR"));
  await page.getByText("Deliberately unsound.").waitFor();
});

pageTest("the arrow keys move between cells, and not between steps", {}, async (page) => {
  const address = page.url();
  await field(page, "b[0]").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await ready(page);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "c[1]");
  assert.equal(page.url(), address);
});

pageTest("a cell takes a list, a range or a distribution for its row", {}, async (page) => {
  await edit(page, "b[0]", "0..7 by 2");
  await edit(page, "b[3]", "9\t-1");
  await edit(page, "c[0]", "uniform(1, 3)");
  assert.deepEqual(await cells(page, "b", range(0, 5)), [0, 2, 4, 9, -1]);
  assert.equal(await maskOf(page, "if.then"), "11111111");
  await edit(page, "c[0]", "1, two");
  assert.match(await pane(page).getByRole("alert").textContent(), /^c\[0\] keeps its value: a row takes/);
});

pageTest("a step is proved when that is asked for, and from then on each", {}, async (page) => {
  await button(page, "Prove this step").click();
  await page.locator(".step-proof.is-proved").waitFor();
  await page.getByRole("button", { name: "Break it" }).click();
  await click(page.getByRole("checkbox", { name: "the mask of a store" }));
  await button(page, "Run the counterexample").waitFor();
  assert.doesNotMatch(await text(page, "verdict"), /^Same/);
});
