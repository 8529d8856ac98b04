import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, choose, click, currentStep, drop, example, goToStep, press } from "./harness.js";
import { pageTest } from "./suite.js";

const entry = (page, text) => page.locator(".entry", { hasText: text }).first();
const block = (page, name) => page.getByTestId("block").filter({ has: page.getByText(name, { exact: true }) }).first();
const selected = (page) => page.locator(".entry.is-selected").textContent();
const inspector = (page) => page.getByTestId("inspector");
const related = async (locator) => (await locator.locator(".line.is-related").allTextContents()).join("\n");

/** Selects the first line or block of the graph that has the text. */
async function select(page, text) {
  await page.getByLabel("Search the graph").fill(text);
  await press(page, "Enter", "Escape");
}

pageTest("one selection lights every pane, and is kept while stepping", {}, async (page) => {
  await click(entry(page, "= mul"));
  assert.match(await page.locator(".cm-line.is-related").first().textContent(), /\* 3|= mul/);
  assert.match(await related(page.getByTestId("plan-text")), /= mul/);
  await press(page, "Home");
  assert.match(await page.locator(".entry.is-related").textContent(), /%mul = mul/);
  await press(page, "End");
  assert.match(await related(page.getByTestId("vector-ir")), /mul .*<8 x i32>/);
  assert.match(await inspector(page).textContent(), /Made in.*Becomes, in the vector IR/s);

  await press(page, "Escape");
  await click(page.getByTestId("vector-ir").locator(".line", { hasText: "@llvm.masked.store" }).locator(".tok-opcode"));
  assert.match(await page.locator(".entry.is-related").textContent(), /WIDEN store/);
});

pageTest("a plan block lights the IR blocks of all its lanes, and each leads back", { link: example("replicate-region") }, async (page) => {
  await goToStep(page, "replicate-regions");
  await select(page, "pred.store.if");
  assert.deepEqual(await inspector(page).locator(".generated td:last-child").allTextContents(), ["0", "1", "2", "3"]);
  await press(page, "3");
  assert.equal(await page.locator(".block.is-related").count(), 4);
  await click(inspector(page).locator(".generated .chip").last());
  await press(page, "2");
  assert.equal(await page.locator(".block.is-related .name").textContent(), "pred.store.if");
});

pageTest("a mask shows its derivation and what it guards", {}, async (page) => {
  await click(block(page, "if.else").getByTestId("mask"));
  assert.match(await inspector(page).textContent(), /logical-and.*Derived from.*%cmp1.*not.*Edge mask of.*From the branch.*br i1 %cmp3/s);
  await click(block(page, "if.then").getByTestId("mask"));
  await goToStep(page, "recipes");
  assert.match((await page.locator(".entry.is-guarded").allTextContents()).join(), /load.*store/s);
});

pageTest("a step marks its changes, and one without any is folded", {}, async (page) => {
  await goToStep(page, "blends");
  assert.match((await page.locator(".entry:is(.is-added, .is-changed)").allTextContents()).join(), /BLEND/);
  await click(button(page, "Changes"));
  assert.match(await page.getByTestId("changes").locator(".is-removed").first().textContent(), /phi/i);
  assert.equal(await page.locator("[data-step=header-mask]").count(), 0);
  await click(button(page, /show \d+ idle/));
  await goToStep(page, "header-mask");
  await page.getByText("This step finds nothing to do").waitFor();
});

pageTest("arms keep their sides, and the selected block stays put", {}, async (page) => {
  await select(page, "if.end6");
  const place = () => block(page, "if.end6").locator(".name").boundingBox();
  const before = await place();
  assert.match(await currentStep(page), /^masks/);
  for (;;) {
    const [left, right] = [await block(page, "if.then4").boundingBox(), await block(page, "if.else").boundingBox()];
    assert.ok(left.x < right.x);
    await press(page, "ArrowLeft");
    const after = await place();
    // The step before the masks makes the block taller, and it moves as far as keeps it in view.
    if (!(await currentStep(page)).startsWith("masks")) break;
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 1.5, JSON.stringify([before, after]));
  }
});

pageTest("a region collapses and expands", { link: example("replicate-region", { step: "replicate-regions" }) }, async (page) => {
  const count = await page.getByTestId("block").count();
  await select(page, "BRANCH-ON-MASK");
  await press(page, "c");
  assert.equal(await page.getByTestId("block").count(), count - 3);
  await click(page.locator(".block.is-collapsed"));
  assert.equal(await page.getByTestId("block").count(), count);
});

pageTest("the graph pans, zooms and fits", {}, async (page) => {
  const box = () => block(page, "if.else").boundingBox();
  const start = await box();
  await page.mouse.move(start.x + 20, start.y + 10);
  await page.mouse.down();
  await page.mouse.move(start.x + 80, start.y + 50, { steps: 3 });
  await page.mouse.up();
  const dragged = await box();
  assert.deepEqual([dragged.x - start.x, dragged.y - start.y].map(Math.round), [60, 40]);
  assert.equal(await inspector(page).count(), 0);
  await click(button(page, "Zoom in"));
  assert.ok((await box()).width > start.width * 1.2);
  await press(page, "0");
  const [scene, canvas] = [await page.locator(".scene").boundingBox(), await page.locator(".canvas").boundingBox()];
  assert.ok(scene.y >= canvas.y && scene.y + scene.height <= canvas.y + canvas.height);
});

pageTest("the keyboard searches, and moves along def-use edges", {}, async (page) => {
  await press(page, "/");
  await page.keyboard.type("%1> = load");
  await press(page, "Enter", "Escape", "u");
  assert.match(await selected(page), /icmp/);
  await press(page, "n");
  assert.match(await selected(page), /= mul/);
  await press(page, "d");
  assert.match(await selected(page), /= load/);
  assert.equal(await page.getByTestId("def-use").count(), 4);
  await button(page, "View").click();
  await click(page.getByLabel("All def-use"));
  assert.ok((await page.getByTestId("def-use").count()) > 15);
});

pageTest("? lists the keys, and terms are defined on hover and on focus", {}, async (page) => {
  await press(page, "?");
  assert.match(await page.getByRole("dialog").textContent(), /Next or previous step/);
  await press(page, "Escape");
  await page.locator(".entry [data-term=logical-and]").first().hover();
  await page.getByRole("tooltip").getByText(/poison/).waitFor();
  await page.locator(".term[data-term=lane]").focus();
  await page.getByRole("tooltip").getByText(/One element of a vector/).waitFor();
});

pageTest("two targets step side by side, with their differences marked", {}, async (page) => {
  await click(button(page, "Compare"));
  await choose(page.getByTestId("other-target"), "sse4");
  await goToStep(page, "replicate-regions");
  const [main, other] = await page.getByTestId("graph").all();
  assert.match((await main.locator(".entry.is-different").allTextContents()).join(), /WIDEN store/);
  assert.match((await other.locator(".entry.is-different").allTextContents()).join(), /BRANCH-ON-MASK/);
  assert.match((await page.getByTestId("differences").locator(".is-added").allTextContents()).join(), /pred\.store/);
  await select(page, "WIDEN store");
  assert.match((await other.locator(".entry.is-related").allTextContents()).join(), /REPLICATE store/);
});

pageTest("the cost pane shows each VF, and the one that won", { link: example("sum", { options: { target: "avx2" } }) }, async (page) => {
  await click(button(page, "Cost"));
  const winner = await page.locator(".cost thead .is-winner").textContent();
  assert.match(await page.locator(".cost-plot").getAttribute("aria-label"), new RegExp(`^scalar: [\\d.]+, .*VF ${winner}: [\\d.]+ · chosen`));
  assert.ok((await page.locator(".cost thead th").count()) > 2);
});

pageTest("a declined loop says why, at its instructions, and draws the dependence", { link: example("loop-carried") }, async (page) => {
  assert.match(await page.locator(".status").textContent(), /Not vectorized/);
  assert.match(await page.getByTestId("dependence").first().textContent(), /distance 1/);
  // Beside C, a reason underlines the source and names no instructions.
  await choose(page.getByTestId("language"), "llvm");
  await click(page.getByTestId("diagnostic").locator(".chip").first());
  assert.match(await selected(page), /load|store/);
});

pageTest("a replicated recipe says why it is", { link: example("replicate-region", { step: "sink-and-merge" }) }, async (page) => {
  await select(page, "REPLICATE store");
  assert.match((await inspector(page).locator(".reason").allTextContents()).join(), /masked store/);
});

pageTest("every option is in reach, and changes the output", { link: example("sum") }, async (page) => {
  const output = () => page.getByTestId("vector-ir").textContent();
  const set = (label, value) => choose(page.getByLabel(label, { exact: true }), value);
  await set("VF", "8");
  await button(page, "More").click();
  await set("Vector epilogue's VF", "2");
  assert.match(await output(), /<8 x i32>.*vec\.epilog.*<2 x i32>/s);
  await set("Vector epilogue's VF", "none");
  await click(page.getByLabel("Reduce inside the loop"));
  assert.doesNotMatch(await output(), /phi <8 x i32>/);
  await set("Tail", "fold");
  assert.match(await output(), /@llvm\.masked\.load/);
  await set("Target", "rvv");
  await set("Tail", "evl");
  await set("VF", "vscale2");
  assert.match(await output(), /@llvm\.vp\.load\.nxv2i32/);
});

// It stores into the array that it reads, where no test can keep the two apart.
const NEST = readFileSync("static/examples/outer-loop.ll", "utf8").replace("ptr %sum, i64", "ptr %m, i64");

pageTest("an outer loop can be picked, and what is not proved is the user's assumption", {}, async (page) => {
  await drop(page, "nest.ll", NEST);
  await choose(page.getByLabel("Loop", { exact: true }), "for.body");
  assert.match(await page.locator(".status").textContent(), /^Your assumption: the outer loop's iterations/);
  assert.equal(await page.locator(".region.is-loop").count(), 2);
});
