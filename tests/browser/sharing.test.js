import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { instance } from "@viz-js/viz";
import { SITE, button, choose, click, currentStep, example, newPage, paste, pickFromMenu } from "./harness.js";
import { press, ready, serve, unpack, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const MINE = readFileSync("static/examples/guarded-store.ll", "utf8").replaceAll("keep_positive", "mine");
const shownFunction = async (page) => (await page.getByTestId("vector-ir").textContent()).match(/@(\w+)\(/)[1];

async function download(page, item) {
  const [file] = await Promise.all([page.waitForEvent("download"), pickFromMenu(page, "Export", item)]);
  return readFileSync(await file.path());
}

async function copy(page, item) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await pickFromMenu(page, "Export", item);
  for (let text = ""; ; text = await page.evaluate(() => navigator.clipboard.readText())) if (text) return text;
}

pageTest("the link of an unedited example is short", {}, async (page) => {
  await pickFromMenu(page, "Examples", "Switch");
  await press(page, "ArrowLeft", "j", "j");
  assert.equal(unpack(page.url()).source.example.name, "switch");
  assert.ok(page.url().length < 300, page.url());
});

pageTest("Back and Forward undo and redo", {}, async (page) => {
  const go = async (move, check) => {
    await page[move]();
    await ready(page);
    assert.deepEqual([await shownFunction(page), await page.getByTestId("target").inputValue()], check);
  };
  await choose(page.getByTestId("target"), "neon");
  await paste(page, MINE);
  await go("goBack", ["nested_ifs", "neon"]);
  await go("goBack", ["nested_ifs", "avx2"]);
  await go("goForward", ["nested_ifs", "neon"]);
  await go("goForward", ["mine", "neon"]);
});

pageTest("a draft survives a reload, a link, and edits to what the link opened", {}, async (page) => {
  await paste(page, MINE);
  await page.reload();
  await ready(page);
  assert.equal(await shownFunction(page), "mine");
  await visit(page, shared.site.url + example("sum"));
  await visit(page, shared.site.url);
  assert.equal(await shownFunction(page), "mine");
  await visit(page, shared.site.url + example("sum"));
  await paste(page, MINE.replaceAll("@mine", "@theirs"));
  await pickFromMenu(page, "Examples", "@mine");
  assert.equal(await shownFunction(page), "mine");
});

pageTest("a damaged link says so, and leaves the user's work", {}, async (page) => {
  await paste(page, MINE);
  const damaged = shared.site.url + example("sum").slice(0, -9);
  for (const before of [() => {}, () => page.goto("about:blank")]) {
    await before();
    await visit(page, damaged);
    assert.match(await page.getByRole("alert").textContent(), /link is damaged/);
    assert.equal(await shownFunction(page), "mine");
  }
});

const STORAGE_FAULTS = {
  "turned off": () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
};

for (const [fault, cause] of Object.entries(STORAGE_FAULTS)) {
  test(`with storage ${fault}, nothing on screen is lost`, async () => {
    const page = await newPage(shared.browser);
    await page.addInitScript(cause);
    await visit(page, shared.site.url);
    await paste(page, MINE);
    assert.match(await page.getByRole("alert").textContent(), /storage is full or turned off/);
    assert.deepEqual([await shownFunction(page), unpack(page.url()).source.llvm, page.problems], ["mine", MINE, []]);
    await page.context().close();
  });
}

pageTest("every export is a file that its own tools read", {}, async (page) => {
  const svg = String(await download(page, "Graph as SVG"));
  const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.textContent;
  assert.equal(await page.evaluate(parse, svg), await page.getByTestId("graph").textContent());
  const png = await download(page, "Graph as PNG");
  assert.ok(png.subarray(1, 4).equals(Buffer.from("PNG")) && png.readUInt32BE(20) > 1000 && png.length > 50_000);
  assert.match((await instance()).renderString(String(await download(page, "Graph as DOT")), { format: "svg" }), /if\.else/);
  assert.match(String(await download(page, "Plan as text")), /<x1> vector loop: \{/);
  assert.equal(JSON.parse(await download(page, "Plan as JSON")).blocks.length, await page.getByTestId("block").count());
  const verified = execFileSync("opt-22", ["-passes=verify", "-S"], { input: await download(page, "Vector IR") });
  assert.match(String(verified), /declare void @llvm\.masked\.store/);
  await click(button(page, "Vector IR"));
  const copied = await page.getByTestId("vector-ir").innerText();
  assert.match(copied, /\nvector\.body:\n {2}%index = phi /);

  await pickFromMenu(page, "Export", "Handout of all steps");
  await button(page, "Print").waitFor();
  assert.match(await page.getByRole("dialog").textContent(), /Analyse.*logical-and.*BLEND.*@llvm\.masked\.store/s);
  assert.ok(String(await page.pdf()).match(/\/Type \/Page\b/g).length > 5);
});

pageTest("the commands that are copied do what the page shows", {}, async (page) => {
  assert.equal(await copy(page, "vplan command"), "vplan vectorize loop.ll --target avx2 --vf 8 --uf 1");
  const cwd = mkdtempSync(`${tmpdir()}/vplan-`);
  writeFileSync(`${cwd}/loop.ll`, await download(page, "Scalar IR"));
  const runOpt = async () => {
    const script = `opt() { opt-22 "$@"; }; ${await copy(page, "opt command")}`;
    return execFileSync("sh", ["-c", script], { cwd, encoding: "utf8", stdio: "pipe" });
  };
  assert.match(await runOpt(), /@llvm\.masked\.store\.v8i32/);
  await choose(page.getByTestId("target"), "rvv");
  assert.match(await runOpt(), /triple = "riscv64.*vector\.body/s);
  rmSync(cwd, { recursive: true });
});

pageTest("a link to Compiler Explorer is offered only where it fits in a URL", {}, async (page) => {
  await click(button(page, "LLVM"));
  const links = page.locator("a[href^='https://godbolt.org/']");
  await links.nth(1).waitFor();
  await choose(page.getByTestId("language"), "llvm");
  await paste(page, `${MINE}@noise = constant [16000 x i8] c"${randomBytes(12_000).toString("base64")}"\n`);
  await page.getByText("too large for a link").nth(1).waitFor();
  assert.equal(await links.count(), 0);
});

pageTest("an iframe shows the view without the chrome", {}, async (page) => {
  await press(page, "ArrowLeft");
  const [step, iframe] = [await currentStep(page), await copy(page, "Iframe for course notes")];
  const notes = await serve((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(iframe));
  await page.goto(notes.url);
  const embedded = page.frameLocator("iframe");
  await ready(embedded);
  assert.equal(await currentStep(embedded), step);
  assert.ok(await embedded.getByRole("link", { name: "Open in full" }).isVisible());
  assert.ok(!(await embedded.getByTestId("source").isVisible()));
  notes.close();
});

pageTest("a presentation has large type", {}, async (page) => {
  const heights = () => Promise.all([".step-card h2", ".cm-line.is-in-loop"].map((it) => page.locator(it).first().evaluate((it) => parseFloat(getComputedStyle(it).fontSize))));
  const before = await heights();
  await press(page, "p");
  assert.ok((await heights()).every((height, index) => height > 1.2 * before[index]));
  await click(button(page, "End presentation"));
  assert.ok(await page.getByTestId("source").isVisible());
});

test("after one visit the site works offline, and a new release replaces it", { skip: SITE !== "dist" }, async (context) => {
  let [isDown, isNew] = [false, false];
  const site = await serve((request, response) => {
    const file = request.url.split("/").pop();
    if (isDown) return request.socket.destroy();
    if (!isNew || !["offline.js", "index.html"].includes(file)) return false;
    const text = readFileSync(`${SITE}/${file}`, "utf8").replace(/\d{4,}-\d{6,}/, "next").replace("<title>", "<title>New ");
    return response.writeHead(200, { "content-type": file === "index.html" ? "text/html" : "text/javascript" }).end(text);
  });
  const page = await newPage(shared.browser, { serviceWorkers: "allow" });
  context.after(() => page.context().close().then(site.close));
  await visit(page, site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  isDown = true;
  await page.goto("about:blank");
  await visit(page, site.url + example("switch"));
  assert.match(await page.getByTestId("graph").textContent(), /sw\.default/);

  [isDown, isNew] = [false, true];
  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await ready(page);
  assert.equal(await page.title(), "New VPlan Explorer");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});
