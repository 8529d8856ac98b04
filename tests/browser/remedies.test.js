// Reasons in the user's terms, and remedies that the page has tried.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { audit } from "./audit.js";
import { button, choose, click, example, newPage, paste, ready, visit } from "./harness.js";
import { shared } from "./suite.js";

const PARTICLES = readFileSync("tests/reported/particles.c", "utf8");
const ROOTS = readFileSync("tests/reported/root-of-each-sample.c", "utf8");
const HISTOGRAM = `void count(int *restrict h, const int *p, int n) {
  for (int i = 0; i < n; i++) h[p[i]] = h[p[i]] / 2 + 9;
}`;

const source = (page) => page.getByTestId("source").textContent();
const tried = (page) => page.locator("[data-testid=remedies][aria-busy=false]").waitFor();

// One page for all, since loading clang is what takes the time.
test("a declined loop in C", async (context) => {
  const page = await newPage(shared.browser);
  context.after(() => page.context().close());
  // Otherwise the engine mends the first of these loops by itself.
  await visit(page, shared.site.url + example("nested-ifs", { options: { target: "avx2", vf: 8, uf: 1, like_llvm: true } }));
  const step = (name, body) => context.test(name, () => body().then(() => assert.deepEqual(page.problems, [])));

  await step("gets one cause, in its own words and underlined", async () => {
    await paste(page, PARTICLES);
    const reason = await page.getByTestId("diagnostic").textContent();
    assert.match(reason, /^The store to p->alive\[i\] may overwrite .*p->n.*number of iterations is not known/s);
    assert.doesNotMatch(reason, /%/);
    const underlined = await page.locator(".cm-lintRange").allTextContents();
    assert.ok(underlined.includes("p->n") && !underlined.join("").includes("if"), underlined.join("|"));
  });

  await step("gets a remedy with a diff and a promise", async () => {
    await tried(page);
    const remedy = page.getByTestId("remedy");
    assert.match(await remedy.textContent(), /^Copy p->n.*The loop is then vectorized.*does not change them/s);
    assert.ok((await remedy.locator("ins").allTextContents()).includes("for (int i = 0; i < n; i++) {"));
    await audit(page);
  });

  await step("its link loads clang only when asked", async () => {
    const student = await newPage(shared.browser);
    const downloads = [];
    student.context().on("request", (request) => request.url().endsWith(".gzip") && downloads.push(request.url()));
    await visit(student, page.url());
    await button(student, "Try remedies").waitFor();
    assert.deepEqual(downloads, []);
    await click(button(student, "Try remedies"));
    await student.getByTestId("remedy").waitFor();
    await student.context().close();
  });

  await step("the remedy gets it vectorized, and can be undone", async () => {
    await click(button(page, "Apply"));
    assert.match(await source(page), /alive = p->alive;/);
    assert.match(await page.getByTestId("vector-ir").textContent(), /vector\.body/);
    assert.match(await page.getByTestId("taken-remedy").textContent(), /You have promised: The loop does not change them/);
    await click(button(page, "Undo"));
    assert.doesNotMatch(await source(page), /alive = p->alive;/);
    assert.equal(await page.getByTestId("taken-remedy").count(), 0);

    await click(button(page, "Apply"));
    await page.goBack();
    await ready(page);
    assert.doesNotMatch(await source(page), /alive = p->alive;/);
  });

  await step("before and after a remedy are drawn side by side", async () => {
    await click(button(page, "Apply"));
    await click(button(page, "Before and after"));
    const [after, before] = [page.locator(".figure:not(.is-other)"), page.locator(".figure.is-other")];
    assert.match(await before.textContent(), /Before.*Not vectorized/s);
    assert.doesNotMatch(await after.textContent(), /Not vectorized/);
    assert.ok((await before.boundingBox()).x < (await after.boundingBox()).x);
    await audit(page);
    await click(button(page, "Compare"));
  });

  await step("so are two loops of one file", async () => {
    await paste(page, `${HISTOGRAM}\nvoid clear(int *a, int n) {\n  for (int i = 0; i < n; i++) a[i] &= 1;\n}`);
    await click(button(page, "Compare"));
    await choose(page.getByTestId("rival"), { label: "the loop of clear at line 5" });
    assert.match(await page.locator(".figure:not(.is-other)").textContent(), /Not vectorized/);
    assert.doesNotMatch(await page.locator(".figure.is-other").textContent(), /Not vectorized/);
    await click(button(page, "Compare"));
  });

  await step("a flag is a remedy too", async () => {
    await paste(page, ROOTS);
    await tried(page);
    const remedies = page.getByTestId("remedy");
    assert.equal(await remedies.count(), 2);
    const before = await source(page);
    await click(button(remedies.filter({ hasText: "-fno-math-errno" }), "Apply"));
    assert.equal(await source(page), before);
    assert.match(await page.getByTestId("vector-ir").textContent(), /llvm\.sqrt\.v/);
  });

  await step("a histogram is named, and gets none", async () => {
    await paste(page, HISTOGRAM);
    await tried(page);
    assert.match(await page.getByTestId("diagnostic").textContent(), /h\[p\[i\]\] as a histogram/);
    assert.match(await page.getByTestId("remedies").textContent(), /^No change to the code was found/);
  });
});
