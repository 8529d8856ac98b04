// What the page says is about the loop that the user means, and is true of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, choose, click, example, goToLine, holdClang, newPage, paste, pickFromMenu, press, ready, startPaste, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const THREE_LOOPS = `void f(int *restrict a, int *restrict b, int *restrict c, int n) {
  for (int i = 0; i < n; i++)
    b[i] = b[i] * 5;
  for (int i = 1; i < n; i++)
    if (b[i]) a[i] = a[i - 1] / 2;
  for (int i = 0; i < n; i++)
    c[i] = c[i] ^ 9;
}`;
const CLEAR_THEN_SCALE = `void f(int *restrict a, int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = 0;
  for (int i = 0; i < n; i++)
    b[i] = b[i] * 5;
}`;
const FALSE_PROMISE = `#include <stdint.h>
void hist(uint32_t *restrict h, const uint8_t *restrict p, long n) {
#pragma clang loop vectorize(assume_safety)
  for (long i = 0; i < n; i++) h[p[i]]++;
}`;

const select = (page, label) => page.getByLabel(label, { exact: true }).first();
const chosenText = (locator) => locator.evaluate((it) => it.selectedOptions[0].text);
const loopLines = async (page) => (await page.locator(".cm-line.is-in-loop").allTextContents()).join("\n");

// One page for all, since loading clang is what takes the time.
test("with clang", async (context) => {
  const page = await newPage(shared.browser);
  context.after(() => page.context().close());
  const step = (name, body) => context.test(name, () => body().then(() => assert.deepEqual(page.problems, [])));
  const llvm = page.getByTestId("llvm");
  await visit(page, shared.site.url);

  await step("C that is pasted over IR is compiled", async () => {
    await paste(page, readFileSync("static/examples/sum.ll", "utf8"));
    assert.equal(await page.getByTestId("language").inputValue(), "llvm");
    await paste(page, THREE_LOOPS);
    assert.equal(await page.getByTestId("language").inputValue(), "c");
    assert.match(await page.getByTestId("vector-ir").textContent(), /@f\(.*splat \(i32 5\)/s);
  });

  await step("the picked loop stays on show, with its reasons, when lines and loops are added above it", async () => {
    await choose(select(page, "Loop"), { index: 1 });
    for (const added of ["if (n > 9) c[0] = 1;", "for (int i = 0; i < n; i++) c[i] += a[i];"]) {
      const header = await select(page, "Loop").inputValue();
      await goToLine(page, "void f(");
      await page.keyboard.insertText(`\n${added}`);
      await press(page, "Escape");
      assert.notEqual(await select(page, "Loop").inputValue(), header);
      assert.match(await loopLines(page), /a\[i - 1\] \/ 2/);
      assert.ok(await page.getByRole("region", { name: "Why not?" }).isVisible());
    }
    assert.equal(await chosenText(select(page, "Loop")), "line 6: not vectorized");
    const others = select(page, "Loop").locator("option", { hasText: /^line \d+: vectorized, VF \d+, about [\d.]+× as fast$/ });
    await others.first().waitFor({ state: "attached" });
    assert.equal(await others.count(), 3);
  });

  await step("and when it is cured, it is that loop which is vectorized", async () => {
    await paste(page, THREE_LOOPS.replace("a[i - 1] / 2", "b[i - 1] + 77"));
    assert.match(await page.getByTestId("vector-ir").textContent(), /splat \(i32 77\)/);
  });

  await step("a promise that the data can break is not called the same as the scalar loop", async () => {
    await paste(page, FALSE_PROMISE);
    assert.match(await page.locator(".status").textContent(), /^Your assumption: /);
    assert.match(await page.getByTestId("verdict").textContent(), /^Your assumption (can be|is) false/);
    assert.doesNotMatch(await page.getByRole("main").textContent(), /same as the scalar loop/i);
    await press(page, "End");
    await click(button(page, "Run those"));
    assert.match(await page.getByTestId("verdict").textContent(), /^Your assumption is false on these inputs/);
  });

  await step("LLVM draws no other loop's plan for one that it made a memset", async () => {
    await pickFromMenu(page, "Examples", "Sum");
    await paste(page, CLEAR_THEN_SCALE);
    await click(button(page, "What does LLVM do?"));
    assert.match(await llvm.textContent(), /did not reach LLVM's vectorizer/);
    assert.equal(await llvm.getByTestId("block").count(), 0);
    await click(button(llvm, "Output"));
    assert.match(await page.getByTestId("llvm-output").textContent(), /@llvm\.memset/);
    await click(button(llvm, "Graph"));
    await click(button(page, "Show the source"));
    await choose(select(page, "Loop"), { index: 1 });
    assert.match(await llvm.getByTestId("graph").textContent(), /WIDEN.*mul.*ir<5>/s);
  });

  await step("with VF auto, LLVM opens on the plan that it chose", async () => {
    await choose(select(page, "VF"), "auto");
    assert.match(await page.getByTestId("llvm-remarks").textContent(), /vectorization width: 4/);
    assert.match(await chosenText(select(llvm, "Plan")), /VF=\{[\d,]*4/);
    assert.match(await llvm.getByTestId("graph").textContent(), /WIDEN.*mul/s);
  });

  await step("LLVM does not vectorize a strict sum of floats, unless a pragma lets it", async () => {
    await pickFromMenu(page, "Examples", "Ordered floating-point sum");
    await click(button(page, "What does LLVM do?"));
    assert.match(await page.getByTestId("llvm-remarks").textContent(), /cannot prove it is safe to reorder/);
    assert.doesNotMatch(await page.getByTestId("llvm-remarks").textContent(), /vectorized loop/);
    await click(button(page, "Show the source"));
    await goToLine(page, "float total");
    await page.keyboard.insertText("\n#pragma clang loop vectorize(enable)");
    await press(page, "Escape");
    assert.match(await page.getByTestId("llvm-remarks").textContent(), /vectorized loop/);
  });
});

pageTest("code is not said to lack a loop while clang loads, or after that fails", {}, async (page) => {
  const releaseClang = await holdClang(page);
  await paste(page, "declare void @nothing()");
  assert.match(await page.getByTestId("diagnostic").textContent(), /There is no loop in the module/);
  await startPaste(page, THREE_LOOPS);
  await page.getByRole("progressbar", { name: "Loading clang" }).waitFor();
  await page.getByText("Compiling…").waitFor();
  await page.getByTestId("diagnostic").waitFor({ state: "detached" });
  assert.doesNotMatch(await page.getByRole("main").textContent(), /no loop/);
  releaseClang(503);
  await ready(page);
  assert.match(await page.getByRole("alert").textContent(), /could not be downloaded/);
  assert.doesNotMatch(await page.getByRole("main").textContent(), /no loop/);
});

pageTest("a plan that does not pay says so, whoever chose its VF", { link: example("switch") }, async (page) => {
  const graph = page.getByRole("region", { name: "Graph", exact: true });
  await choose(page.getByTestId("target"), "neon");
  for (const vf of ["auto", "4"]) {
    await choose(select(page, "VF"), vf);
    assert.match(await graph.textContent(), /Not profitable/);
  }
  await pickFromMenu(page, "Examples", "Sum");
  await choose(select(page, "VF"), "4");
  assert.doesNotMatch(await graph.textContent(), /Not profitable/);
});

pageTest("a VF that the new target does not offer goes back to auto", { link: example("explicit-vector-length") }, async (page) => {
  for (const [scalable, fixed] of [["vscale1", "auto"], ["vscale4", "4"]]) {
    await choose(page.getByTestId("target"), "rvv");
    await choose(select(page, "VF"), scalable);
    await choose(page.getByTestId("target"), "avx2");
    assert.equal(await select(page, "VF").inputValue(), fixed);
  }
});

pageTest("an error covers nothing, and goes with the next attempt", { link: "#v1.damaged" }, async (page) => {
  const notice = await page.getByRole("alert").boundingBox();
  const panes = await page.getByRole("main").boundingBox();
  assert.ok(notice.y >= panes.y + panes.height - 1, JSON.stringify({ notice, panes }));
  await pickFromMenu(page, "Examples", "Sum");
  assert.equal(await page.getByRole("alert").count(), 0);
});

pageTest("the editor's tooltip sets code as code", {}, async (page) => {
  await paste(page, "define void @f() {\n  frobnicate i32 1\n}");
  await page.locator(".cm-lintRange-error").hover();
  const tooltip = page.locator(".cm-tooltip-lint");
  assert.doesNotMatch(await tooltip.textContent(), /`/);
  assert.equal(await tooltip.locator("code").first().textContent(), "frobnicate");
});

pageTest("on a phone, what auto stands for is not cut", { link: example("explicit-vector-length"), viewport: { width: 360, height: 740 } }, async (page) => {
  const cut = (selects) => selects.filter((select) => {
    const width = select.offsetWidth;
    select.style.minWidth = "max-content";
    return select.offsetWidth > width + 1;
  });
  await choose(select(page, "UF"), "auto");
  assert.match(await chosenText(select(page, "VF")), /^auto \(vscale/);
  assert.equal((await page.locator(".option-controls select").evaluateAll(cut)).length, 0);
  await page.reload();
  await click(button(page, "Compare"));
  assert.equal((await page.locator(".option-controls select").evaluateAll(cut)).length, 0);
});
