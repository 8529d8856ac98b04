// C and C++ through the clang in the page, and LLVM's own plans.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { audit } from "./audit.js";
import { SITE, button, choose, click, drop, example, goToStep, newPage, paste, press, ready, serve, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const LOOP = `void triple(int *restrict a, int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    if (b[i] > 3)
      a[i] = b[i] * 3;
}`;
const IR = readFileSync("static/examples/sum.ll", "utf8");

const text = (page, id) => page.getByTestId(id).textContent();
const line = (page, holding) => page.locator(".cm-line", { hasText: holding });
const litLines = async (page) => (await page.locator(".cm-line.is-related").allTextContents()).map((it) => it.trim());

/** A page that can reach nothing but a site of its own. `downloads` lists what it has fetched of clang. */
async function isolatedPage(context, intercept = () => false) {
  const downloads = [];
  const site = await serve((request, response) => {
    if (!request.url.endsWith(".gzip")) return false;
    downloads.push(request.url);
    return intercept(request, response);
  });
  const page = await newPage(shared.browser);
  context.after(() => page.context().close().then(site.close));
  const isOutside = (url) => url.origin !== new URL(site.url).origin;
  await page.context().route(isOutside, (route) => {
    page.problems.push(`it asked for ${route.request().url()}`);
    return route.abort();
  });
  await visit(page, site.url);
  return { page, downloads };
}

/** What a link to Compiler Explorer carries. */
async function clientState(link) {
  const href = await link.getAttribute("href");
  assert.ok(href.length <= 8000);
  const bytes = Buffer.from(href.replace("https://godbolt.org/clientstate/", ""), "base64url");
  const [{ source, compilers }] = JSON.parse(bytes.toString("latin1", 0, 1) === "{" ? bytes : inflateSync(bytes)).sessions;
  assert.match(compilers[0].id, /^(opt|llc)2310$/);
  return { source, flags: compilers[0].options.split(" ") };
}

// One page for all, since loading clang is what takes the time.
test("with the outside network blocked", async (context) => {
  const { page, downloads } = await isolatedPage(context);
  const step = (name, body) => context.test(name, () => body().then(() => assert.deepEqual(page.problems, [])));

  await step("an example shows its C and its IR without clang", async () => {
    assert.match(await text(page, "source"), /void nested_ifs\(/);
    await choose(page.getByTestId("language"), "llvm");
    assert.match(await text(page, "source"), /%for\.body/);
    await choose(page.getByTestId("language"), "c");
    assert.deepEqual(downloads, []);
  });

  await step("a typed loop with an if reaches masks and vector IR", async () => {
    await page.getByTestId("source").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("//\n");
    await page.keyboard.insertText(LOOP);
    await page.getByRole("progressbar", { name: "Loading clang" }).waitFor();
    await press(page, "Escape");
    assert.ok((await page.getByTestId("mask").count()) >= 3);
    assert.match(await text(page, "vector-ir"), /@triple.*vector\.body:.*@llvm\.masked\.store/s);
  });

  await step("a line of C leads to its block and its mask, and they lead back", async () => {
    await click(line(page, "b[i] * 3"));
    assert.deepEqual(await page.locator(".block.is-related .name").allTextContents(), ["if.then"]);
    assert.match(await page.locator(".pill.mask.is-related").first().textContent(), /%cmp1/);
    await click(page.getByTestId("mask").filter({ hasText: "vp<" }).first());
    assert.deepEqual(await litLines(page), ["if (b[i] > 3)"]);
    await click(page.locator(".block .name", { hasText: "if.then" }));
    assert.deepEqual(await litLines(page), ["a[i] = b[i] * 3;"]);
  });

  await step("its link opens for a class without clang", async () => {
    const [student, before] = [await newPage(shared.browser), downloads.length];
    await visit(student, page.url());
    assert.match(await text(student, "source"), /void triple\(/);
    assert.equal(await text(student, "vector-ir"), await text(page, "vector-ir"));
    assert.ok(downloads.length === before && page.url().length < 4000, `${page.url().length} characters`);
    await student.context().close();
  });

  await step("LLVM's plan opens beside ours, both for wasm", async () => {
    await click(button(page, "What does LLVM do?"));
    const llvm = page.getByTestId("llvm");
    assert.match(await llvm.textContent(), /^LLVM 22, for wasm.*Initial VPlan.*pred\.store\.entry.*BRANCH-ON-MASK/s);
    assert.ok((await llvm.getByTestId("mask").count()) > 0 && (await llvm.getByTestId("def-use").count()) > 0);
    assert.equal(await page.getByTestId("target").inputValue(), "wasm");
    assert.match(await text(page, "llvm-remarks"), /vectorized loop \(vectorization width: 4/);
    await audit(page, ".llvm-figure", ".llvm-pane");
    await click(button(llvm, "Output"));
    assert.match(await text(page, "llvm-output"), /@triple.*<4 x i32>/s);
  });

  await step("the links to Compiler Explorer carry what opt and llc need for the chosen target", async () => {
    const run = (program, { source, flags }) => execFileSync(program, flags, { input: source, encoding: "utf8" });
    const { source, flags } = await clientState(page.getByRole("link", { name: "LLVM's vectorizer on this loop" }));
    assert.match(run("opt-22", { source, flags: [...flags, "-S"] }), /@llvm\.masked\.store\.v8i32/);
    assert.match(run("llc-22", await clientState(page.getByRole("link", { name: "Our output as assembly" }))), /vpmaskmovd/);
  });

  await step("wasm's plan never stands beside another target's", async () => {
    await choose(page.getByTestId("target"), "avx2");
    assert.equal(await page.getByTestId("llvm").count(), 0);
  });

  await step("clang's error is at its word, and the last graph stays", async () => {
    await paste(page, LOOP.replace("* 3", "* three"));
    assert.match(await text(page, "diagnostic"), /undeclared identifier 'three'.*line 4, column 21/);
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "three");
    assert.match(await text(page, "vector-ir"), /@triple/);
    await button(page, "Flags").click();
    await audit(page, ".source-pane");
  });

  await step("the flags can be edited, and the presets differ", async () => {
    const flags = page.getByRole("textbox", { name: "Flags" });
    await flags.fill(`${await flags.inputValue()} -Dthree=37`);
    await ready(page);
    assert.match(await text(page, "vector-ir"), /splat \(i32 37\)/);
    await paste(page, LOOP.replace("* 3;", "* 3; else a[i] = b[i] + 9;"));
    await goToStep(page, "plain-cfg");
    assert.match(await text(page, "graph"), /if\.else/);
    await click(button(page, "As optimized"));
    assert.doesNotMatch(await text(page, "graph"), /if\.else/);
  });

  await step("pragmas are honoured, and a remark leads to its line", async () => {
    await choose(page.getByLabel("VF", { exact: true }), { index: 0 });
    const gather = (pragma) => `void f(int *a, int *b, int n) {\n${pragma}\n  for (int i = 0; i < n; i++)\n    a[i] = a[b[i]] + 1;\n}`;
    await paste(page, gather(""));
    await click(button(page, "line 4").first());
    assert.deepEqual(await litLines(page), ["a[i] = a[b[i]] + 1;"]);
    await paste(page, gather("#pragma omp simd simdlen(2)"));
    assert.match(await text(page, "vector-ir"), /load <2 x i32>/);
    await paste(page, gather("#pragma clang loop vectorize(assume_safety) vectorize_width(16)"));
    assert.match(await text(page, "vector-ir"), /load <16 x i32>/);
  });

  await step("after a reload clang is not fetched again, and compiles a dropped C++ file", async () => {
    const before = downloads.length;
    await page.reload();
    await ready(page);
    await drop(page, "abs.cpp", "#include <stdint.h>\r\nvoid f(int64_t (&a)[64]) { for (auto &x : a) if (x < 0) x = -x; }");
    assert.equal(await page.getByTestId("language").inputValue(), "cpp");
    assert.match(await text(page, "vector-ir"), /@_Z1fRA64_.*x i64>/s);
    assert.equal(downloads.length, before);
  });
});

test("a download that is cancelled or fails says so, leaves IR working, and can be tried again", async (context) => {
  let answer = (response) => response.writeHead(200).write("\x1f");
  const { page } = await isolatedPage(context, (request, response) => request.url.includes("core.wasm") && answer?.(response) !== undefined);
  await page.getByTestId("source").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(LOOP);
  await button(page, "Cancel").waitFor();
  await audit(page, ".notices");
  await click(button(page, "Cancel"));
  assert.match(await page.getByRole("region", { name: "Notices" }).textContent(), /download was cancelled/);

  answer = (response) => response.writeHead(503).end();
  await click(button(page, "Download it"));
  assert.match(await page.getByRole("alert").textContent(), /could not be downloaded.*503/);
  assert.match(await text(page, "source"), /void triple/);
  await paste(page, IR);
  assert.match(await text(page, "vector-ir"), /llvm\.vector\.reduce\.add/);
  assert.equal(await page.getByRole("alert").count(), 0);

  await choose(page.getByTestId("language"), "c");
  await paste(page, LOOP);
  answer = undefined;
  await click(button(page, "Try again"));
  assert.match(await text(page, "vector-ir"), /@triple/);
});

pageTest("LLVM's log is a graph with a timeline, pasted or dropped", { link: example("sum") }, async (page) => {
  await paste(page, readFileSync("tests/cases/logs/every-transform.log", "utf8"));
  assert.equal(await page.getByTestId("step").count(), 2);
  await press(page, "End");
  await click(button(page, "Changes"));
  assert.match(await page.getByTestId("changes").locator(".is-removed").textContent(), /broadcast/);
  await drop(page, "plans.log", readFileSync("tests/cases/logs/patterns.log", "utf8"));
  assert.match(await text(page, "graph"), /<xVFxUF>/);
  assert.ok((await page.getByTestId("mask").count()) >= 2 && (await page.getByTestId("def-use").count()) >= 2);
});

test("no file of the site is too large for a static host", () => {
  const sizes = readdirSync(SITE, { recursive: true }).map((file) => statSync(`${SITE}/${file}`).size);
  assert.ok(Math.max(...sizes) > 10e6 && Math.max(...sizes) < 100e6);
});
