import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { choose, onPath, press, serve, visit } from "./harness.js";

test("in Firefox, the first example steps to its vector IR", async (context) => {
  const site = await serve();
  context.after(site.close);
  // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright 1.66 sends a command that Firefox ESR
  // 153 lacks, which is why package.json holds it back.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: onPath(process.env.FIREFOX ?? "firefox-esr") });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  await visit(page, site.url);
  assert.ok((await page.getByTestId("mask").count()) > 5);
  await press(page, "End");
  assert.match(await page.getByTestId("vector-ir").innerText(), /@llvm\.masked\.store/);
  await choose(page.getByTestId("target"), "neon");
  assert.match(await page.getByTestId("vector-ir").textContent(), /pred\.store\.if/);
});
