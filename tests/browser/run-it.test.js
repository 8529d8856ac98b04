// Run it. No test depends on how long anything takes.

import assert from "node:assert/strict";
import { button, choose, click, example, holdClang, paste, pickFromMenu } from "./harness.js";
import { pageTest } from "./suite.js";

const pane = (page) => page.getByTestId("run-it");

async function run(page, name = "Run") {
  await button(page, name).click();
  await button(page, "Stop").waitFor();
  await pane(page).and(page.locator("[aria-busy=false]")).waitFor();
}

const MEMBERS = `struct row { short *cells; int count; };
short by[2048];
long add(struct row *r) {
  long sum = 0;
  for (int i = 0; i < r->count; i++) sum += r->cells[i] += by[i];
  return sum;
}`;

pageTest("a loop is timed, and its code leads to its recipes and back", {}, async (page) => {
  await pickFromMenu(page, "Lessons", "When masking beats branching");
  await click(button(page, "Run it"));
  await run(page);
  assert.equal(await pane(page).locator(".lab-plot .series circle").count(), 2 * 2 * 9);
  assert.match(await pane(page).textContent(), /as wasm32 with vectors of 128 bits, VF 4 and UF 1.*1920 iterations/);
  const shares = await pane(page).locator("table").last().locator("tbody th").allTextContents();
  assert.deepEqual(shares.map(parseFloat), [0, 3, 10, 25, 50, 75, 90, 97, 100]);

  await click(button(page, "Cost"));
  await click(button(page, "Run it"));
  await button(page, "WebAssembly").click();
  const lines = page.getByTestId("wasm-text").locator(".line");
  const products = lines.filter({ hasText: "i32x4.mul" });
  assert.deepEqual((await products.allTextContents()).map((text) => parseFloat(text.split("* ").at(-1))), [73, 41, 97, 59, 83, 67]);
  await click(products.nth(1));
  assert.match(await page.getByTestId("graph").locator(".is-related").allTextContents().then(String), /\* 41/);
  await click(page.getByTestId("graph").locator("[data-id]", { hasText: "* 83" }).last());
  assert.deepEqual(await products.evaluateAll((all) => all.map((line) => line.matches(".is-related"))), [false, false, false, false, true, false]);
  await button(page, "Times").click();

  await paste(page, MEMBERS);
  await click(button(page, "Run it"));
  await run(page);
  assert.match(await pane(page).textContent(), /times as fast as the scalar one.*as wasm64/);
});

const UNSOUND = example("guarded-store", { options: { vf: 4, without: ["store-mask"] }, page: { pane: "run-it" } });

pageTest("a run can be stopped, and wrong code is not timed", { link: UNSOUND }, async (page) => {
  const release = await holdClang(page);
  await button(page, "Switch to wasm and run").click();
  await pane(page).getByText(/Compiling|Loading clang/).waitFor();
  assert.equal(await page.getByTestId("target").inputValue(), "wasm");
  await button(page, "Stop").click();
  await pane(page).getByText("Stopped.").waitFor();
  release();
  await run(page);
  assert.match(await pane(page).getByRole("alert").textContent(), /^The vector loop differs from the scalar one in a\[\d+\]/);
  await choose(page.getByLabel("VF", { exact: true }), "8");
  await pane(page).getByText("Is it faster?").waitFor();
});
