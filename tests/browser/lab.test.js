// The masking lab: other ways to write masks, and to treat branches.

import assert from "node:assert/strict";
import { button, choose, click, example, goToStep, visit } from "./harness.js";
import { pageTest } from "./suite.js";

const lab = (page) => page.getByTestId("lab");
const row = async (page, name) => {
  const cells = lab(page).locator("tr", { has: page.getByText(name, { exact: true }) }).locator("td");
  return (await cells.allTextContents()).map(Number);
};

pageTest("the table compares the representations, and each rewrite is done or refused", { link: example("common-sum", { step: "cse" }) }, async (page) => {
  assert.match(await page.locator(".step-card .is-refused").textContent(), /^Refused .*masks are not known to be equal/);
  await click(button(page, "Try the other ways in the lab"));
  assert.deepEqual([await row(page, "Rewrites done"), await row(page, "Rewrites refused")], [[1, 0, 0], [0, 1, 1]]);
  const [minimal, perOperation, applymask] = await row(page, "Operations");
  assert.ok(minimal + 1 === perOperation && applymask === perOperation + (await row(page, "Mask operations"))[2]);
  await click(button(page, "minimal"));
  assert.match(await lab(page).locator(".is-done").textContent(), /^Done .* is the same as/);
  await click(button(page, "applymask"));
  assert.match(await page.getByTestId("graph").textContent(), /= applymask/);
});

pageTest("a forced combination is a loss, and its link keeps it", { link: example("negations", { page: { pane: "lab-masks" } }) }, async (page) => {
  const [before] = await row(page, "Operations");
  assert.match(await lab(page).locator(".is-refused").textContent(), /different lanes/);
  await click(page.getByLabel("Combine under different masks too"));
  await choose(page.getByLabel("Mask equality"), "bdd");
  const other = await page.context().newPage();
  await visit(other, page.url());
  assert.ok((await row(other, "Operations"))[0] > before);
  assert.match(await lab(other).locator(".is-done").textContent(), /As asked/);
  assert.equal(await other.getByLabel("Mask equality").inputValue(), "bdd");
});

pageTest("each side of a comparison has its own way to mask", { link: example("if-else", { step: "represent-masks" }) }, async (page) => {
  await click(button(page, "Compare"));
  await page.locator(".figure.is-other").getByRole("button", { name: "More" }).click();
  await choose(page.getByLabel("Masks", { exact: true }), "applymask");
  const [first, second] = await page.getByTestId("graph").allTextContents();
  assert.deepEqual([first, second].map((text) => text.includes("applymask")), [false, true]);
  assert.match(await page.locator(".comparison").textContent(), /Masksminimalapplymask/);
});

pageTest("uniformity is drawn, and the uniform branch stays", { link: example("uniform-branch", { step: "uniformity" }) }, async (page) => {
  assert.deepEqual(await page.getByTestId("uniformity").allTextContents(), ["uniform: stays", "divergent"]);
  await goToStep(page, "simplify-masks");
  assert.deepEqual(await page.getByTestId("uniformity").allTextContents(), ["uniform: stays"]);
});

pageTest("skips are counted, and the plots show where they pay", { link: example("skip-empty", { step: "skip-empty" }) }, async (page) => {
  await choose(page.getByLabel("Data", { exact: true }), "all false");
  assert.equal(await page.getByTestId("skips").textContent(), "skipped 2× in this run");
  await click(button(page, "Try the other ways in the lab"));
  for (const plot of await lab(page).locator(".lab-plot").all()) {
    const heights = (name) => plot.locator(`.${name} circle`).evaluateAll((dots) => dots.map((dot) => -dot.cy.baseVal.value));
    const [flat, skipping] = [await heights("linearize"), await heights("skip-empty")];
    assert.ok(flat.length > 10 && skipping[0] < flat[0] && skipping.at(-1) > flat.at(-1));
  }
  assert.ok((await row(page, "Operations, sorted"))[2] < (await row(page, "Operations, random"))[2]);
});
