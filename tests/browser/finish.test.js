// Themes, access, sizes of screen, and the user's text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { instance } from "@viz-js/viz";
import { audit } from "./audit.js";
import { SITE, button, click, currentStep, firstVisit, fragment, pickFromMenu, press, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

pageTest("axe finds nothing serious, in either theme", {}, async (page) => {
  await audit(page);
  await click(page.locator(".pill.mask").last());
  await click(button(page, "Cost"));
  await click(button(page, "Examples"));
  await audit(page, ".side", ".examples-menu");
  await press(page, "Escape");
  for (const tab of ["Lanes", "Masks", "Utilization", "Lab"]) {
    await click(button(page, tab));
    await audit(page, tab === "Lab" ? ".panes" : ".lanes-pane");
  }
  await click(button(page, "Keeping branches"));
  await click(button(page, "More"));
  await audit(page, ".panes", ".more-menu");
  await click(button(page, "Compare"));
  await press(page, "End", "ArrowLeft");
  await audit(page);
  await press(page, "?");
  await audit(page, "dialog");
});

pageTest("a chosen theme and the panes' sizes are kept", { colorScheme: "light" }, async (page) => {
  const width = async () => Math.round((await page.getByTestId("source").boundingBox()).width);
  const light = await background(page);
  await button(page, "View").click();
  await click(button(page, "Dark"));
  await press(page, "Escape");
  await page.mouse.move((await width()) + 1, 500);
  await page.mouse.down();
  await page.mouse.move(504, 500);
  await page.mouse.up();
  assert.equal(await width(), 504);
  await page.getByRole("separator", { name: "Width of the source" }).press("ArrowLeft");
  const resized = await width();
  assert.ok(resized < 504);
  await visit(page, shared.site.url);
  assert.notEqual(await background(page), light);
  assert.equal(await width(), resized);
});

pageTest("blocks glide, unless motion is to be reduced", { reducedMotion: "no-preference" }, async (page) => {
  const duration = () => page.getByTestId("block").first().evaluate((block) => getComputedStyle(block).transitionDuration);
  await press(page, "ArrowRight");
  assert.notEqual(await duration(), "0s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await duration(), "0s");
});

for (const [width, height, leastType] of [[1440, 900, 10], [1024, 768, 10], [390, 844, 8.5]]) {
  pageTest(`at ${width}×${height} the controls fit and the graph can be read`, { viewport: { width, height } }, async (page) => {
    assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY]), [width, 0]);
    const controls = await page.locator(":is(.toolbar, .graph-pane, .transport) :is(button, select, input):visible").all();
    const boxes = await Promise.all(controls.map((control) => control.boundingBox()));
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.x >= 0 && a.x + a.width <= width && a.y + a.height <= height, JSON.stringify(a));
      const overlaps = (b) => a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
      assert.deepEqual(boxes.slice(index + 1).filter(overlaps), []);
    }
    assert.ok((await page.locator(".scene").evaluate((scene) => scene.getCTM().a * 12)) >= leastType);
    const canvas = await page.locator(".canvas").boundingBox();
    for (const { x, y, width, height } of await Promise.all((await page.locator(".block:not(.is-outside)").all()).map((it) => it.boundingBox()))) {
      assert.ok(x >= canvas.x && y >= canvas.y && x + width <= canvas.x + canvas.width && y + height <= canvas.y + canvas.height);
    }
    const spills = (blocks) => blocks.filter((block) => block.getBBox().width > block.querySelector(".frame").getBBox().width + 1);
    assert.deepEqual(await page.getByTestId("block").evaluateAll(spills), []);
  });
}

pageTest("the keyboard alone opens an example, steps and selects", {}, async (page) => {
  const tabTo = async (selector) => {
    for (let stops = 0; !(await page.locator(selector).and(page.locator(":focus")).count()); stops++) {
      assert.ok(stops < 80, `${selector} cannot be reached`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".examples-menu > button");
  await press(page, "Enter");
  await tabTo(".menu-item:has-text('If and else')");
  await press(page, "Enter");
  await tabTo(".canvas");
  await press(page, "ArrowDown", "ArrowDown");
  assert.equal(await page.locator(".entry.is-selected").count(), 1);
  await tabTo("[data-testid=step]");
  await press(page, "End");
  assert.equal(await page.locator(":focus").getAttribute("data-step"), await currentStep(page));
  assert.match(await page.getByTestId("vector-ir").innerText(), /@collatz_step/);
});

const MARKUP = fragment({ source: { llvm: readFileSync("tests/browser/markup.ll", "utf8") }, options: { target: "neon", vf: 2, uf: 1 } });

pageTest("markup in names, comments and strings stays text", { link: MARKUP }, async (page) => {
  const INJECTED = "#app :is(script, iframe, marquee, style, u, img[src=x], [onload], [onerror])";
  await press(page, "Home", "j");
  for (let step; step !== (step = await currentStep(page)); await press(page, "ArrowRight", "j")) {
    assert.equal(await page.locator(INJECTED).count(), 0, step);
  }
  await visit(page, shared.site.url + MARKUP);
  assert.match(await page.getByTestId("graph").textContent(), /<marquee>.*<svg onload=alert\(3\)>/s);

  const saved = async (item) => {
    const [file] = await Promise.all([page.waitForEvent("download"), pickFromMenu(page, "Export", item)]);
    return readFileSync(await file.path(), "utf8");
  };
  const fromDot = (await instance()).renderString(await saved("Graph as DOT"), { format: "svg" });
  for (const svg of [await saved("Graph as SVG"), fromDot]) {
    assert.doesNotMatch(svg, /<(script|marquee|b|i)>|<svg onload/);
    assert.match(svg, /&lt;marquee&gt;/);
  }
  await pickFromMenu(page, "Export", "Handout of all steps");
  await button(page, "Print").waitFor();
  assert.equal(await page.locator(INJECTED).count(), 0);
});

test("the first view fetches at most 2.15 MB gzipped, all from the site", { skip: SITE !== "dist" }, async (context) => {
  const { shown, all, files, otherOrigins } = await firstVisit(shared.browser);
  context.diagnostic(`${shown} bytes, and ${all} with what is kept for use offline`);
  assert.ok(files.has("engine_bg.wasm.xz") && all <= 2_150_000, `${all} bytes`);
  assert.deepEqual(otherOrigins, []);
});
