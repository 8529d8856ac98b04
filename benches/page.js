#!/usr/bin/env node
// How fast the release build answers in Chromium, beside clang in the same browser. See docs/performance.md.

import { execFileSync } from "node:child_process";
import sirv from "sirv";
import { fragment, launch, newPage, serve, visit } from "../tests/browser/harness.js";

const OPTIONS = { target: "avx512", vf: 8, uf: 1 };
const CLANG = "-O2 -msimd128 -S -emit-llvm -mllvm -force-vector-width=4 -mllvm -debug-only=loop-vectorize loop.ll";

const workload = (diamonds) => execFileSync("python3", ["benches/workload.py", "1", `${diamonds}`], { encoding: "utf8" });
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const report = (what, value, unit = "ms") => console.log(`${value.toFixed(1).padStart(8)} ${unit}  ${what}`);

/** In the page: from an event until the page is ready and has its new layout, in milliseconds. */
function addStopwatch() {
  window.time = async (target, event) => {
    const start = performance.now();
    const isReady = () => document.body.dataset.state === "ready";
    target.dispatchEvent(event);
    // The editor reports in a microtask, which has run when the next task starts.
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    while (!isReady()) {
      await new Promise((resolve) => new MutationObserver(resolve).observe(document.body, { attributes: true }));
    }
    document.querySelector(".scene").getBoundingClientRect();
    return performance.now() - start;
  };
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
  page.evaluate(() => window.time(document.body, new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })));

/** Each run has a name of another length, so that neither the report nor the layout is cached. */
async function edit(page, source, run) {
  await page.getByTestId("source").click();
  await page.keyboard.press("ControlOrMeta+a");
  const paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return window.time(document.activeElement, new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  await page.waitForTimeout(300);
  return page.evaluate(paste, source.replace(/\belse0\b/g, `else0${"x".repeat(20 + run)}`));
}

async function clang(browser, source) {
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
  const times = await repeat(8, 300, () => page.evaluate(compile, [source, CLANG.split(" ")]));
  await page.context().close();
  site.close();
  // The first run loads it.
  return times.slice(1);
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

await visit(page, site.url);
await page.keyboard.press("Home");
report("one step forward on the first example, median", median(await repeat(30, 500, () => step(page))));

const small = workload(3);
await open(small);
const ours = median(await repeat(15, 0, (run) => edit(page, small, run)));
const theirs = median(await clang(browser, small));
report("workload 1 3: from a changed source to the graph and the IR, median", ours);
report("workload 1 3: clang printing its plan, once loaded, median", theirs);
report("as fast as clang", theirs / ours, "× ");

await open(workload(100));
await page.getByTestId("graph").hover();
const panning = await longestTask(page, () => repeat(60, 30, () => page.mouse.wheel(0, -150)));
const stepping = await longestTask(page, () => repeat(14, 1000, () => step(page)));
report("workload 1 100: longest task while panning (0: none over 50 ms)", panning);
report("workload 1 100: longest task while stepping", stepping);

await browser.close();
site.close();
