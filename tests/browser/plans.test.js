// Editing a plan: "delete this mask, and see".

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, click, currentStep, example, goToLine, pickFromMenu, press, ready, visit } from "./harness.js";
import { pageTest } from "./suite.js";

const STORE = "WIDEN store";
const link = example("guarded-store", { step: "recipes" });
const verdict = (page) => page.getByTestId("verdict").textContent();
const storeLine = (page) => page.locator(".cm-line", { hasText: STORE });

/** Takes the last operand off the store, and leaves the editor. */
async function deleteMask(page) {
  const text = await storeLine(page).textContent();
  await goToLine(page, STORE);
  for (let left = text.length - text.lastIndexOf(","); left > 0; left--) await page.keyboard.press("Shift+ArrowLeft");
  await press(page, "Backspace", "Escape");
}

pageTest("the verdict, the later steps and a link follow a plan whose mask is deleted", { link }, async (page) => {
  assert.match(await page.getByTestId("in-llvm").textContent(), /^In LLVM: \w+::/);
  await click(button(page, "Edit this plan"));
  assert.equal(await currentStep(page), "recipes");
  assert.match(await verdict(page), /same as the scalar loop/i);
  assert.match(await page.getByTestId("vector-ir").textContent(), /masked\.store/);
  const [editor, line] = [await page.getByTestId("source").boundingBox(), await storeLine(page).boundingBox()];
  assert.ok(line.y >= editor.y && line.y + line.height <= editor.y + editor.height, "the loop is in view");
  assert.equal(await page.getByTestId("target").count(), 0);
  assert.ok(await button(page, "Compare").isDisabled());

  await deleteMask(page);
  assert.ok(await button(page, "Show where").isVisible());
  await press(page, "End");
  assert.doesNotMatch(await page.getByTestId("vector-ir").textContent(), /masked\.store/);
  const wrong = await verdict(page);
  assert.doesNotMatch(wrong, /same as the scalar loop/i);

  const other = await page.context().newPage();
  await visit(other, page.url());
  assert.equal(await verdict(other), wrong);
});

pageTest("a mistake in a plan is shown at its line, with its rule", { link }, async (page) => {
  await click(button(page, "Edit this plan"));
  const [, address] = (await storeLine(page).textContent()).match(/store (\S+),/);
  await deleteMask(page);
  await goToLine(page, STORE);
  await page.keyboard.insertText(`, ${address}`);
  await ready(page);
  assert.match(await page.getByTestId("diagnostic").textContent(), /\(rule: .*line \d+/s);
  assert.ok((await storeLine(page).locator(".cm-lintRange-error").count()) > 0);
});

pageTest("Back returns to the C, and the edited plan is a draft", { link }, async (page) => {
  await click(button(page, "Edit this plan"));
  await deleteMask(page);
  await page.goBack();
  await page.locator(".cm-line", { hasText: "for (" }).waitFor();
  await ready(page);
  assert.match(await verdict(page), /same as the scalar loop/i);

  await pickFromMenu(page, "Examples", "@keep_positive, as a plan");
  assert.ok(await button(page, "Show where").isVisible());
  const [download] = await Promise.all([page.waitForEvent("download"), pickFromMenu(page, "Export", "Plan file, to edit")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^vplan-plan 1\n.*WIDEN store [^,\n]+, [^,\n]+\n/s);
});
