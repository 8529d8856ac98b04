// Links that are out in the world. Every release opens them to the same view: add to the file, and change nothing in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { currentStep } from "./harness.js";
import { pageTest } from "./suite.js";

for (const { name, link, step, shows } of JSON.parse(readFileSync("tests/browser/permalinks.json", "utf8"))) {
  pageTest(`a stored link opens: ${name}`, { link }, async (page) => {
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await currentStep(page), step);
    for (const [selector, text] of Object.entries(shows)) {
      const shown = (await page.locator(selector).allTextContents()).join("\n");
      assert.ok(shown.includes(text), `${selector} shows ${shown}`);
    }
  });
}
