// The first visit: paste a loop, step through its masking, change the target, and share the view.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { button, choose, click, currentStep, goToStep, newPage, paste, press, ready, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const LOOP = `
void clip(int *restrict out, const int *restrict in, const int *restrict keep, long n) {
  for (long i = 0; i < n; i++)
    if (keep[i]) {
      int x = in[i];
      if (x > 100) out[i] = x - keep[i + 1];
      else if (x < 0) out[i] = 0;
    }
}`;
const PRESETS = {
  "as written": "-O1 -mllvm -opt-disable=simplifycfg -Xclang -disable-lifetime-markers",
  "as optimized": "-O2",
};
const COMMON = "-fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names -S -emit-llvm -xc - -o -";

for (const [preset, flags] of Object.entries(PRESETS)) {
  pageTest(`clang's IR, ${preset}, goes from scalar loop to vector IR, and into a link`, {}, async (page) => {
    const graph = page.getByTestId("graph");
    await paste(page, execFileSync("clang-22", `${flags} ${COMMON}`.split(" "), { input: LOOP, encoding: "utf8" }));
    await choose(page.getByTestId("target"), "avx2");

    await press(page, "Home");
    assert.match(await graph.textContent(), /%keep/);
    assert.equal(await page.getByTestId("mask").count(), 0);
    const steps = await page.getByTestId("step").evaluateAll((entries) => entries.map((entry) => entry.dataset.step));
    const most = { mask: 0, region: 0, "def-use": 0 };
    for (const step of steps.slice(1)) {
      await press(page, "ArrowRight");
      assert.equal(await currentStep(page), step);
      for (const id in most) most[id] = Math.max(most[id], await page.getByTestId(id).count());
    }
    assert.ok(most.mask >= 5 && most.region >= 1 && most["def-use"] >= 3, JSON.stringify(most));
    assert.match(await page.getByTestId("vector-ir").innerText(), /vector\.body:[^]*@llvm\.masked\.store/);

    await choose(page.getByTestId("target"), "neon");
    await choose(page.getByLabel("VF", { exact: true }), "4");
    assert.doesNotMatch(await page.getByTestId("vector-ir").textContent(), /llvm\.masked/);
    await goToStep(page, "replicate-regions");
    assert.match(await graph.textContent(), /<xVFxUF> pred\.store/);

    await page.getByLabel("Search the graph").fill("BRANCH-ON-MASK");
    await press(page, "Enter", "Escape");
    await click(button(page, "Share"));
    await page.getByText("The link is copied.").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.length < 4000, `${link.length} characters`);

    const friend = await newPage(shared.browser);
    await visit(friend, link);
    assert.equal(await friend.getByTestId("target").inputValue(), "neon");
    assert.equal(await currentStep(friend), "replicate-regions");
    assert.equal(await friend.getByTestId("graph").textContent(), await graph.textContent());
    assert.match(await friend.locator(".entry.is-selected").textContent(), /BRANCH-ON-MASK/);
    await friend.context().close();
  });
}

pageTest("an error has its place, in the list and in the editor", {}, async (page) => {
  await paste(page, "define void @f() {\nentry:\n  ret i32 %nothing\n}\n");
  assert.match(await page.getByTestId("diagnostic").textContent(), /line 3, column \d+/);
  assert.equal(await page.locator(".cm-lintRange-error").count(), 1);
  assert.equal(await page.getByTestId("block").count(), 0);
});

pageTest("an error's tooltip is legible, in front of the other panes", { colorScheme: "dark" }, async (page) => {
  // Far enough to the right that its tooltip reaches past the editor.
  await paste(page, `define void @f() {\nentry:\n${" ".repeat(24)}ret i32 %nothing\n}\n`);
  await page.locator(".cm-lintRange-error").hover();
  const tooltip = page.locator(".cm-tooltip-hover");
  await tooltip.getByText("%nothing").waitFor();
  const splitter = await page.locator(".splitter.is-source").boundingBox();
  const { isInFront, background } = await tooltip.evaluate((element, x) => {
    const front = document.elementFromPoint(x, element.getBoundingClientRect().top + 8);
    return { isInFront: element.contains(front), background: getComputedStyle(element).backgroundColor };
  }, splitter.x);
  assert.ok(isInFront);
  assert.ok(background.match(/\d+/g).every((channel) => channel < 80), background);
});

pageTest("unoptimized IR gets the clang command to copy", {}, async (page) => {
  await paste(page, execFileSync("clang-22", "-O0 -S -emit-llvm -xc - -o -".split(" "), { input: LOOP, encoding: "utf8" }));
  await button(page, "Copy the command").click();
  await page.getByText("is copied").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^clang .*-O1/);
});

pageTest("a file is opened or dropped, and its functions can be picked", {}, async (page) => {
  await page.locator("input[type=file]").first().setInputFiles("static/examples/switch.ll");
  await page.getByTestId("graph").getByText("sw.default").first().waitFor();

  const loop = readFileSync("tests/browser/markup.ll", "utf8");
  const two = loop + loop.slice(loop.indexOf("define"), loop.indexOf("\n}") + 2).replace(/@"[^"]*"\(/, "@second(");
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([`\ufeff${text.replaceAll("\n", "\r\n")}`], "two.ll"));
    return data;
  }, two);
  await page.dispatchEvent("[data-testid=graph]", "drop", { dataTransfer });
  await choose(page.getByLabel("Function"), "second");
  assert.match(await page.getByTestId("vector-ir").textContent(), /@second\(/);
});

pageTest("when the engine's worker dies, the page says so, keeps the source and starts another", {}, async (page) => {
  const engine = page.workers().find((worker) => worker.url().endsWith("engine-worker.js"));
  await engine.evaluate(() => {
    const answer = onmessage;
    onmessage = (event) => (new TextDecoder().decode(event.data).includes("keep_positive") ? reportError(new Error("out of memory")) : answer(event));
  });
  await paste(page, readFileSync("static/examples/guarded-store.ll", "utf8"));
  assert.match(await page.getByTestId("diagnostic").textContent(), /The engine stopped: .*out of memory/);
  await button(page, "Try again").click();
  await ready(page);
  assert.match(await page.getByTestId("vector-ir").textContent(), /@keep_positive/);
  page.problems.splice(0, Infinity, ...page.problems.filter((problem) => !problem.includes("out of memory")));
});
