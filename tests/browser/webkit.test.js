import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./harness.js";
import { launchWebKit } from "./webdriver.js";

/** WebDriver's name for the key. */
const END = "\uE010";

test("in WebKit, the first example steps to its vector IR, and what is typed outlives a reload", async (context) => {
  const site = await serve();
  context.after(site.close);
  const page = await launchWebKit(context);
  const ready = () => page.waitFor(() => document.body.dataset.state === "ready");
  const text = (id) => page.evaluate((id) => document.querySelector(`[data-testid=${id}]`).textContent, id);

  await page.visit(site.url);
  await ready();
  assert.ok((await page.evaluate(() => document.querySelectorAll("[data-testid=mask]").length)) > 5);
  await page.type(END);
  await ready();
  assert.match(await text("vector-ir"), /@llvm\.masked\.store/);
  await page.click("[data-testid=target] option[value=neon]");
  await ready();
  assert.match(await text("vector-ir"), /pred\.store\.if/);

  await page.click(".cm-line.is-in-loop");
  await page.type(`${END}${END} // kept`);
  await page.reload();
  await page.waitFor(() => document.querySelector("[data-testid=source]")?.textContent.includes("// kept"));
});
