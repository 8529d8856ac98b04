#!/usr/bin/env node
// How fast the release build answers in Chromium, beside clang in the same browser. See docs/performance.md.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import sirv from "sirv";
import { EXAMPLES, SITE, example, fileOf, firstVisit, fragment, launch, newPage, press, serve, visit } from "../tests/browser/harness.js";

const OPTIONS = { target: "avx512", vf: 8, uf: 1 };
/** Long enough for the page to come to rest. */
const PAUSE_MS = 450;
/** A user who steps briskly. */
const STEP_PAUSE_MS = 100;
const LINK = { bitsPerSecond: 10e6, roundTripMs: 20 };
const TYPES = { css: "text/css", html: "text/html", js: "text/javascript", svg: "image/svg+xml", wasm: "application/wasm" };
const CLANG = "-O2 -msimd128 -S -emit-llvm -mllvm -force-vector-width=4 -mllvm -debug-only=loop-vectorize loop.ll";

const workload = (diamonds) => execFileSync("python3", ["benches/workload.py", "1", `${diamonds}`], { encoding: "utf8" });
const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)];
const median = (numbers) => quantile(numbers, 0.5);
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
    await setTimeout(pause);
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

const isAtEnd = (page) => page.getByTestId("step").last().getAttribute("aria-current");

/** The time of each step of each example, as a new user sees them. */
async function stepThroughExamples(browser, url) {
  const page = await newPage(browser, { reducedMotion: "no-preference", isNewUser: true });
  await page.addInitScript(addStopwatch);
  const times = [];
  for (const { name } of EXAMPLES) {
    await page.goto("about:blank");
    await visit(page, url + example(name));
    await press(page, "Home");
    while (!(await isAtEnd(page))) times.push(...(await repeat(1, STEP_PAUSE_MS, () => step(page))));
  }
  await page.context().close();
  return times;
}

/** Milliseconds from the request for the page until it has a graph, on a slow link and a slow processor. */
async function slowFirstVisit(browser, url) {
  const page = await newPage(browser, { isNewUser: true });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(url, { waitUntil: "commit" });
  const time = await page.waitForFunction(() => document.querySelector("[data-testid=graph] .scene *") && performance.now());
  const milliseconds = await time.jsonValue();
  await page.context().close();
  return milliseconds;
}

/** Serves gzipped files through one slow link. Chromium's own throttle would leave out what the workers fetch. */
function serveSlowly(files) {
  const packed = new Map([...files].map((file) => [file, gzipSync(readFileSync(`${SITE}/${file}`))]));
  const packet = 16_000;
  let linkIsFreeAt = 0;
  const send = async (file, response) => {
    await setTimeout(LINK.roundTripMs);
    response.writeHead(200, { "content-encoding": "gzip", "content-type": TYPES[file.split(".").pop()] ?? "text/plain" });
    for (let at = 0; at < packed.get(file).length; at += packet) {
      const bytes = packed.get(file).subarray(at, at + packet);
      linkIsFreeAt = Math.max(linkIsFreeAt, performance.now()) + (8000 * bytes.length) / LINK.bitsPerSecond;
      await setTimeout(linkIsFreeAt - performance.now());
      response.write(bytes);
    }
    response.end();
  };
  return serve((request, response) => packed.has(fileOf(request)) && (send(fileOf(request), response), true));
}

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

const { shown, all, files } = await firstVisit(browser);
report("the first view, gzipped", shown / 1000, "kB");
report("the same with all that is kept for use offline", all / 1000, "kB");

const slowSite = await serveSlowly(files);
const firstGraph = await repeat(5, PAUSE_MS, () => slowFirstVisit(browser, slowSite.url));
report("the first graph, at 10 Mbit/s and with the page's thread slowed four times, median", median(firstGraph));
slowSite.close();

const steps = await stepThroughExamples(browser, site.url);
report(`${steps.length} steps of ${EXAMPLES.length} examples, median`, median(steps));
report("the same, 95th percentile", quantile(steps, 0.95));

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
const stepping = await longestTask(page, async () => {
  while (!(await isAtEnd(page))) await repeat(1, 1000, () => step(page));
});
report("workload 1 100: longest task while panning (0: none over 50 ms)", panning);
report("workload 1 100: longest task while stepping from the masks to the end", stepping);

await browser.close();
site.close();
