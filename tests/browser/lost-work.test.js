// Nothing that the user has written is lost: not to Back, a reload, a paste, a preset or a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, choose, click, example, goToLine, holdClang, paste, pickFromMenu } from "./harness.js";
import { press, ready, startPaste, unpack, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const IR = readFileSync("static/examples/guarded-store.ll", "utf8");
const irOf = (name) => IR.replaceAll("keep_positive", name);
const cOf = (name) => `void ${name}(int *restrict a, int n) {\n  for (int i = 0; i < n; i++)\n    if (a[i] > 3) a[i] *= FACTOR;\n}\n`;
const compilableC = (name) => cOf(name).replace("FACTOR", "7");

const editorHas = (page, text) => page.getByTestId("source").filter({ hasText: text }).waitFor();
const editorLacks = (page, text) => page.getByTestId("source").filter({ hasNotText: text }).waitFor();
const output = (page) => page.getByTestId("vector-ir").textContent();
const drafts = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("vplan.drafts.v1")) ?? []);
const draftTitles = async (page) => (await drafts(page)).map((draft) => draft.title);
const draftTexts = async (page) => (await drafts(page)).map((draft) => unpack(`#${draft.link}`).source.c.text);

/** The page stays busy, as it is for anyone who types C on a slow line, and so has yet to write its address. */
async function typeWhileBusy(page) {
  await holdClang(page);
  await goToLine(page, "int total = 0;");
  await page.keyboard.type(" // my last words");
}

pageTest("what was typed just before Back is there after Forward, and is the only draft", { link: example("sum") }, async (page) => {
  await typeWhileBusy(page);
  await page.evaluate(() => history.back());
  await editorLacks(page, "//");
  await ready(page);
  const [text, ...others] = await draftTexts(page);
  assert.match(text, /my last words/);
  assert.deepEqual(others, []);
  await page.evaluate(() => history.forward());
  await editorHas(page, "my last words");
});

pageTest("what was typed just before a reload is there after it", { link: example("sum") }, async (page) => {
  await typeWhileBusy(page);
  await page.reload();
  await editorHas(page, "my last words");
  assert.match((await draftTexts(page))[0], /my last words/);
});

pageTest("what was typed just before leaving opens on the next visit", { link: example("sum") }, async (page) => {
  await typeWhileBusy(page);
  await page.goto("about:blank");
  await page.goto(shared.site.url);
  await editorHas(page, "my last words");
});

pageTest("each loop that is pasted has a draft and a stop for Back, on a later visit too", {}, async (page) => {
  await paste(page, irOf("first"));
  await paste(page, irOf("second"));
  assert.deepEqual(await draftTitles(page), ["@second", "@first"]);
  await page.goBack();
  await ready(page);
  assert.match(await output(page), /@first\(/);

  await page.goto("about:blank");
  await visit(page, shared.site.url);
  await paste(page, irOf("third"));
  assert.deepEqual(await draftTitles(page), ["@third", "@second", "@first"]);
  await page.goBack();
  await ready(page);
  assert.match(await output(page), /@second\(/);
});

pageTest("typing continues a draft, and pasting a loop again makes no second one", {}, async (page) => {
  await paste(page, irOf("first"));
  await paste(page, irOf("second"));
  await paste(page, irOf("first"));
  await page.getByTestId("source").click();
  await press(page, "ControlOrMeta+End", ";", "x", "Escape");
  assert.deepEqual(await draftTitles(page), ["@first", "@second"]);
});

pageTest("C that is pasted over C before clang has loaded keeps its draft", {}, async (page) => {
  await holdClang(page);
  await startPaste(page, cOf("first"));
  await startPaste(page, cOf("second"));
  await page.evaluate(() => history.back());
  await editorHas(page, "void first(");
  assert.deepEqual(await draftTitles(page), ["@second", "@first"]);
});

pageTest("C with a comment that quotes LLVM's log stays C", {}, async (page) => {
  await holdClang(page);
  await startPaste(page, `/*\nLV: Found a loop: for.body\n*/\n${cOf("quoting")}`);
  await page.getByRole("progressbar", { name: "Loading clang" }).waitFor();
  assert.equal(await page.getByTestId("language").inputValue(), "c");
  await page.getByTestId("language").selectOption("llvm");
  await editorLacks(page, "void quoting(");
  await page.getByTestId("language").selectOption("c");
  await editorHas(page, "void quoting(");
});

// One page for both, since loading clang is what takes the time.
pageTest("Share waits for clang's IR, and the presets keep the user's flags", {}, async (page) => {
  const notices = page.getByRole("region", { name: "Notices" });
  const releaseClang = await holdClang(page);
  await startPaste(page, compilableC("shared"));
  await button(page, "Share").click();
  await notices.getByText("will be copied").waitFor();
  assert.doesNotMatch(await notices.textContent(), /is copied/);
  releaseClang();
  await notices.getByText("The link is copied.", { exact: true }).waitFor();
  const link = unpack(await page.evaluate(() => navigator.clipboard.readText()));
  assert.match(link.source.c.ir, /@shared\(/);
  assert.ok(!link.page?.["ir-is-stale"]);

  await button(page, "Flags").click();
  const flags = page.getByRole("textbox", { name: "Flags" });
  await flags.fill(`${await flags.inputValue()} -DFACTOR=37`);
  await paste(page, cOf("flagged"));
  for (const preset of ["As optimized", "As written"]) {
    await click(button(page, preset));
    assert.equal(await button(page, preset).getAttribute("aria-pressed"), "true");
    assert.match(await flags.inputValue(), /-DFACTOR=37/);
    assert.match(await output(page), /@flagged.*splat \(i32 37\)/s);
  }
});

pageTest("the graph is of the C once that is on show again, and edited IR is kept", { link: example("guarded-store") }, async (page) => {
  const language = page.getByTestId("language");
  await choose(language, "llvm");
  await paste(page, IR.replace("icmp sgt i32 %0, 0", "icmp sgt i32 %0, 41"));
  assert.match(await output(page), /i32 41/);
  await choose(language, "c");
  assert.doesNotMatch(await output(page), /i32 41/);
  await choose(language, "llvm");
  assert.match(await output(page), /i32 41/);
  await pickFromMenu(page, "Examples", "Sum");
  await pickFromMenu(page, "Examples", "@keep_positive, with edited IR");
  assert.match(await output(page), /i32 41/);
});

pageTest("a draft does not bring its presentation to the next visit", {}, async (page) => {
  await paste(page, irOf("mine"));
  await press(page, "p");
  await button(page, "End presentation").waitFor();
  await page.goto("about:blank");
  await visit(page, shared.site.url);
  assert.match(await output(page), /@mine\(/);
  assert.equal(await button(page, "End presentation").count(), 0);
  assert.ok(await page.getByTestId("source").isVisible());
});
