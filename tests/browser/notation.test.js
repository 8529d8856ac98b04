import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, click, example, goToStep, paste, pickFromMenu, ready, unpack } from "./harness.js";
import { pageTest } from "./suite.js";

const graph = (page) => page.getByTestId("graph");
const entry = (page, text) => graph(page).locator(".entry", { hasText: text }).first();

async function assertNotation(page, name) {
  assert.equal(await page.getByTestId("notation").locator("[aria-pressed=true]").textContent(), `In ${name}`);
  assert.equal((await graph(page).textContent()).includes("ir<"), name === "LLVM");
}

pageTest("a new user reads the plan in C, and the switch keeps the selection", { isNewUser: true }, async (page) => {
  await assertNotation(page, "C");
  assert.ok((await page.getByTestId("mask").allTextContents()).some((text) => text.includes("c[i] > 0 && !(x > 1)")));
  await click(entry(page, "x * 3"));
  const { selection, notation } = unpack(page.url());
  assert.equal(notation, "source");
  assert.notEqual(await page.getByTestId("def-use").count(), 0);

  await click(button(page, "In LLVM"));
  await assertNotation(page, "LLVM");
  assert.match(await graph(page).locator(".entry.is-selected").textContent(), /ir<%mul> = mul/);
  assert.deepEqual([unpack(page.url()).selection, unpack(page.url()).notation], [selection, undefined]);

  await pickFromMenu(page, "Examples", "Switch");
  await assertNotation(page, "LLVM");
});

pageTest("a link without a notation keeps LLVM's", { isNewUser: true, link: example("nested-ifs") }, async (page) => {
  await assertNotation(page, "LLVM");
});

pageTest("a link's notation outweighs the reader's own", { link: example("nested-ifs", { notation: "source" }) }, async (page) => {
  await assertNotation(page, "C");
  await page.reload();
  await ready(page);
  await assertNotation(page, "C");
});

pageTest("a selected value that is folded lights the line that it is part of", { isNewUser: true }, async (page) => {
  await click(entry(page, "x * 3"));
  await goToStep(page, "choose");
  assert.match(await graph(page).locator(".entry.is-related").first().textContent(), /x = m3 \? x \* 3 : x \+ 7/);
  assert.match(await page.getByTestId("inspector").textContent(), /x \* 3.*Part of.*ir<%mul>/s);
});

pageTest("pasted IR is shown in LLVM's notation", { isNewUser: true }, async (page) => {
  await paste(page, readFileSync("static/examples/guarded-store.ll", "utf8"));
  await assertNotation(page, "LLVM");
  await click(button(page, "In C"));
  assert.match(await graph(page).textContent(), /m1 = b\[i\] > 0/);
});
