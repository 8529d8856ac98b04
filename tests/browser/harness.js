// Serves the built site from a sub-path, and drives it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { deflateSync, gzipSync, inflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";

/** The release build, unless SITE names another, such as target/site. */
export const SITE = process.env.SITE ?? "dist";
const PATH = "/course/notes/vplan/";
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

export const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export const fileOf = (request) => request.url.slice(PATH.length) || "index.html";

/** `intercept(request, response)` may answer a request itself, and then returns true. */
export async function serve(intercept = () => false) {
  const files = sirv(SITE, { dev: true });
  const server = createServer((request, response) => {
    if (intercept(request, response)) return;
    if (!request.url.startsWith(PATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(PATH.length - 1);
    files(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${PATH}`, close };
}

/** The shell opens a profile in half the time that the whole browser takes. */
export const launch = () => chromium.launch({ executablePath: onPath(process.env.CHROMIUM ?? "chromium-headless-shell") });

function preferLlvm() {
  const key = "vplan.preferences.v1";
  try {
    if (localStorage.getItem(key) === null) localStorage.setItem(key, '{"notation":"llvm"}');
  } catch {
    // A blank page has no storage, and some tests take it away.
  }
}

/**
 * A page in a profile of its own. `problems` collects its uncaught errors and what it logs as errors. Its user prefers
 * LLVM's notation, which most tests read, unless `isNewUser`.
 */
export async function newPage(browser, { isNewUser = false, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  if (!isNewUser) await context.addInitScript(preferLlvm);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  return Object.assign(page, { problems });
}

export const ready = (page) => page.locator("body[data-state=ready]").waitFor();

export async function visit(page, url) {
  await page.goto(url);
  await ready(page);
}

/** The gzipped bytes that a first visit fetches until the page is `shown`, and in `all`; and where they come from. */
export async function firstVisit(browser) {
  const [files, origins] = [new Set(), new Set()];
  const site = await serve((request) => void files.add(fileOf(request)));
  const size = () => [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`${SITE}/${file}`)).length, 0);
  const sizes = [];
  for (const serviceWorkers of ["block", "allow"]) {
    const page = await newPage(browser, { serviceWorkers, isNewUser: true });
    page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
    await visit(page, site.url);
    if (serviceWorkers === "allow") await page.waitForFunction(() => navigator.serviceWorker.controller);
    sizes.push(size());
    await page.context().close();
  }
  site.close();
  origins.delete(new URL(site.url).origin);
  return { shown: sizes[0], all: sizes[1], files, otherOrigins: [...origins] };
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await ready(page);
  }
}

export async function click(locator) {
  await locator.click();
  await ready(locator.page());
}

export async function choose(locator, value) {
  await locator.selectOption(value);
  await ready(locator.page());
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

export async function pickFromMenu(page, menu, item) {
  await button(page, menu).click();
  await click(page.locator(".menu-item", { has: page.getByText(item, { exact: true }) }));
}

/** Replaces the source, and does not wait for the page. Where there are several editors, it is the one `within`. */
export async function startPaste(page, text, within = page) {
  await within.getByTestId("source").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Replaces the source, and leaves the editor. */
export async function paste(page, text, within = page) {
  await startPaste(page, text, within);
  await ready(page);
  await press(page, "Escape");
}

/** Puts the cursor at the end of the first line of the source that has this text. */
export async function goToLine(page, text) {
  await page.locator(".cm-line", { hasText: text }).first().click();
  // The first stops where the line is wrapped.
  await page.keyboard.press("End");
  await page.keyboard.press("End");
}

/** Keeps clang's download waiting. The result lets it go on, or fail if it is given a status. */
export async function holdClang(page) {
  let release;
  const status = new Promise((resolve) => (release = resolve));
  await page.context().route("**/*.gzip", async (route) => ((await status) ? route.fulfill({ status: await status }) : route.continue()));
  return release;
}

/** Drops a file on the page. */
export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await ready(page);
}

export const currentStep = (page) => page.locator("[data-testid=step][aria-current=step]").getAttribute("data-step");

/** Goes to the last entry of the step with this name. */
export async function goToStep(page, name) {
  await click(page.locator(`[data-step="${name}"], [data-step^="${name}/"]`).last());
  assert.equal((await currentStep(page)).split("/")[0], name);
}

/** A permalink's fragment, from what it holds, and back: see docs/formats.md. */
export const fragment = (state) => `#v1.${deflateSync(JSON.stringify({ release: 2, ...state })).toString("base64url")}`;
export const unpack = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1.")[1], "base64url")));

export const EXAMPLES = JSON.parse(readFileSync("static/examples/index.json", "utf8"));

/** The fragment that opens an example, with more of a link's fields if they are given. */
export function example(name, more = {}) {
  const { revision, options, header } = EXAMPLES.find((entry) => entry.name === name);
  return fragment({ source: { example: { name, revision } }, options, header, ...more });
}
