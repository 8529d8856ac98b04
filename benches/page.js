#!/usr/bin/env node
// How fast the release build answers in Chromium, beside clang in the same browser. See docs/performance.md.

import { execFileSync } from "node:child_process";
import sirv from "sirv";
import { firstVisit, fragment, launch, newPage, serve, visit } from "../tests/browser/harness.js";

const OPTIONS = { target: "avx512", vf: 8, uf: 1 };
/** Long enough for the page to come to rest. */
const PAUSE_MS = 450;
const CLANG = "-O2 -msimd128 -S -emit-llvm -mllvm -force-vector-width=4 -mllvm -debug-only=loop-vectorize loop.ll";

const workload = (diamonds) => execFileSync("python3", ["benches/workload.py", "1", `${diamonds}`], { encoding: "utf8" });
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const report = (what, value, unit = "ms") => console.log(`${value.toFixed(1).padStart(8)} ${unit}  ${what}`);

/**
 * In the page: milliseconds from `act` until `isDone` holds and the browser has laid the page out.
 * `isDone` takes time too, and so is asked only when something in `watched` has changed.
 */
function addStopwatch() {
  window.time = async (act, isDone, watched = ".workspace > :is(.centre, .side)") => {
    const roots = document.querySelectorAll(watched);
    const start = performance.now();
    const changes = new Promise((resolve) => {
      const observer = new MutationObserver(() => isDone() && resolve(observer.disconnect()));
      for (const root of roots) observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    act();
    await changes;
    document.querySelector(".scene").getBoundingClientRect();
    return performance.now() - start;
  };
  window.shows = (id, text) => document.querySelector(`[data-testid=${id}]`).textContent.includes(text);
}

async function repeat(runs, pause, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    times.push(await measure(run));
  }
  return times;
}

const step = (page) =>
  page.evaluate(() => {
    const current = () => document.querySelector("[aria-current=step]");
    const [before, event] = [current(), new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })];
    return window.time(() => document.body.dispatchEvent(event), () => current() !== before && document.body.dataset.state === "ready", "body");
  });

/** Types a constant of the last `else` anew. Each run has another, and so nothing is cached. */
async function edit(page, run) {
  const line = page.locator(".cm-line", { hasText: "%e2 = " });
  await line.click();
  await page.keyboard.press("End");
  await page.keyboard.press("ControlOrMeta+Backspace");
  await page.keyboard.type(`${1000 + run}`);
  await page.waitForTimeout(PAUSE_MS);
  return page.evaluate((constant) => {
    const isDrawn = () => window.shows("graph", constant) && window.shows("vector-ir", constant);
    return window.time(() => document.execCommand("insertText", false, "7"), isDrawn);
  }, `${1000 + run}7`);
}

/** The source has just changed, so this VF is not cached either. */
const changeVf = (page, vf) =>
  page.evaluate((vf) => {
    const select = document.querySelector("select[aria-label=VF]");
    select.value = vf;
    const isDrawn = () => document.querySelector("[data-testid=graph]").ariaLabel.includes(`VF={${vf}}`);
    return window.time(() => select.dispatchEvent(new Event("change", { bubbles: true })), () => isDrawn() && window.shows("vector-ir", `<${vf} x`));
  }, vf);

/** Clang in a page of its own, loaded. `run` gives the time in which it prints its plan. */
async function loadClang(browser, source) {
  const files = sirv("node_modules/@yowasp/clang/gen", { dev: true });
  const blank = (response) => response.writeHead(200, { "content-type": "text/html" }).end();
  const site = await serve((request, response) => (files(request, response, () => blank(response)), true));
  const page = await newPage(browser);
  await page.goto(site.url);
  const compile = async ([source, flags]) => {
    const { commands } = await import("/bundle.js");
    const [start, log] = [performance.now(), []];
    const stderr = (bytes) => bytes && log.push(...bytes);
    await commands.clang(flags, { "loop.ll": source }, { stderr, fetchProgress() {} });
    const time = performance.now() - start;
    if (!new TextDecoder().decode(new Uint8Array(log)).includes("VPlan")) throw new Error("clang printed no plan");
    return time;
  };
  const run = () => page.evaluate(compile, [source, CLANG.split(" ")]);
  await run();
  return { run, close: () => page.context().close().then(site.close) };
}

async function longestTask(page, act) {
  await page.evaluate(() => {
    const durations = (window.durations = [0]);
    const note = (list) => durations.push(...list.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await act();
  return page.evaluate(() => Math.max(...window.durations));
}

const [site, browser] = await Promise.all([serve(), launch()]);
const page = await newPage(browser, { reducedMotion: "no-preference" });
await page.addInitScript(addStopwatch);
const open = (source) => visit(page, site.url + fragment({ source: { llvm: source }, options: OPTIONS }));

const { shown, all } = await firstVisit(browser);
report("the first view, gzipped", shown / 1000, "kB");
report("the same with all that is kept for use offline", all / 1000, "kB");

await visit(page, site.url);
await page.keyboard.press("Home");
report("one step forward on the first example, median", median(await repeat(30, PAUSE_MS, () => step(page))));

const small = workload(3);
await open(small);
const clang = await loadClang(browser, small);
// In turns, so that the machine's other work falls on both alike.
const runs = await repeat(61, PAUSE_MS, async (run) => {
  const source = await edit(page, run);
  await page.waitForTimeout(PAUSE_MS);
  const option = await changeVf(page, run % 2 ? "8" : "4");
  await page.waitForTimeout(PAUSE_MS);
  return { source, option, clang: await clang.run() };
});
await clang.close();
const theirs = median(runs.map((run) => run.clang));
report("workload 1 3: clang printing its plan, once loaded, median", theirs);
for (const change of ["source", "option"]) {
  const ours = median(runs.map((run) => run[change]));
  report(`workload 1 3: from a changed ${change} to the graph and the IR, median: ${(theirs / ours).toFixed(1)}× as fast`, ours);
}

await open(workload(100));
await page.getByTestId("graph").hover();
const panning = await longestTask(page, () => repeat(60, 30, () => page.mouse.wheel(0, -150)));
const isAtEnd = () => page.getByTestId("step").last().getAttribute("aria-current");
const stepping = await longestTask(page, async () => {
  while (!(await isAtEnd())) await repeat(1, 1000, () => step(page));
});
report("workload 1 100: longest task while panning (0: none over 50 ms)", panning);
report("workload 1 100: longest task while stepping from the masks to the end", stepping);

await browser.close();
site.close();
