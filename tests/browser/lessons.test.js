// Playing lessons. crates/lesson/tests runs every page of every lesson through the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { audit } from "./audit.js";
import { button, click, currentStep, drop, fragment, newPage, pickFromMenu, press, ready, unpack, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const INDEX = JSON.parse(readFileSync("static/lessons/index.json", "utf8"));
const card = (page) => page.getByTestId("lesson-card");
const text = (page, id) => page.getByTestId(id).textContent();
const events = (page) => card(page).locator(".events").textContent();

function lesson(name, page = 0) {
  const { revision } = INDEX.find((entry) => entry.name === name);
  return fragment({ source: { lesson: { name, revision } }, page: { lesson: { page } } });
}

async function turnTo(page, title) {
  await click(button(page, "Next page"));
  assert.equal(await card(page).getByRole("heading", { level: 2 }).textContent(), title);
}

/** Clicks these lanes, and gives the mark. */
async function predict(page, ...lanes) {
  for (const lane of lanes) await click(button(card(page), `Lane ${lane}`));
  await click(button(page, "Check"));
  return card(page).getByRole("status").textContent();
}

pageTest("a lesson is picked, answered, left for a while and shared", {}, async (page) => {
  await button(page, "Lessons").click();
  assert.equal(await page.getByTestId("lesson").count(), INDEX.length);
  await audit(page, ".lessons-menu");
  await click(page.getByTestId("lesson").first());
  assert.match(await text(page, "source"), /void keep_positive/);
  await turnTo(page, "Four at a time");
  assert.match(await page.locator(".entry.is-selected").textContent(), /if \(b\[i\] > 0\)/);

  await turnTo(page, "Predict it");
  assert.equal(await page.getByTestId("lane").count(), 4, "the run would give the answer away");
  assert.match(await predict(page, 1, 3), /Not quite: 2 of 4/);
  assert.deepEqual(await card(page).locator(".guess td").allTextContents(), ["off✓", "on✓", "off✗", "on✗"]);
  assert.deepEqual(await card(page).locator(".solution td").allTextContents(), ["off", "on", "on", "off"]);
  await audit(page, ".lesson-card");
  await click(button(page, "Try again"));
  assert.equal(await predict(page, 1, 2), "Correct.");
  assert.match(await card(page).textContent(), /You have just computed a mask/);

  await press(page, "ArrowRight");
  const friend = await newPage(shared.browser);
  await visit(friend, page.url());
  assert.ok(page.url().length < 300, page.url());
  assert.deepEqual([await currentStep(friend), await card(friend).textContent()], [await currentStep(page), await card(page).textContent()]);
  await friend.context().close();
  await click(button(page, "Return to this page's view"));
  assert.equal(await currentStep(page), "skeleton");

  await press(page, "p", "PageDown");
  assert.match(await card(page).textContent(), /Write the paths down/);
  await page.goBack();
  await ready(page);
  assert.match(await card(page).textContent(), /Predict it.*Correct/s);
});

pageTest("the lesson on CSE refuses, goes wrong in a lane, and merges by BDD", { link: lesson("cse") }, async (page) => {
  assert.match(await events(page), /%add6> is the same as ir<%add>/);
  await turnTo(page, "With masks it is refused");
  assert.match(await events(page), /masks are not known to be equal/);
  await turnTo(page, "Predict it");
  assert.equal(await predict(page, 0, 1), "Correct.");
  await turnTo(page, "Leave the check out");
  assert.match(await text(page, "verdict"), /In lane 0 .*poison in y\[0\]/);
  await turnTo(page, "With applymask");
  assert.match(await text(page, "graph"), /applymask/);
  assert.match(await text(page, "verdict"), /Same as the scalar loop/);
  await turnTo(page, "When are masks equal?");
  assert.match(await events(page), /masks are not known to be equal/);
  await turnTo(page, "A better test");
  assert.match(await events(page), /%add11> is the same as ir<%add>/);
  await click(button(page, "Next lesson"));
  assert.match(await card(page).textContent(), /Combining negations/);
});

pageTest("the lesson on combining saves under one mask, and loses when forced", { link: lesson("combine") }, async (page) => {
  await turnTo(page, "Equal masks save");
  assert.match(await events(page), /adds first and negates once/);
  await turnTo(page, "Different masks");
  assert.match(await events(page), /is not combined.*different lanes/);
  await turnTo(page, "Predict it");
  assert.equal(await predict(page, 0, 3), "Correct.");
  await turnTo(page, "Forced, it is a loss");
  const [, plain, forced] = (await page.getByTestId("operations").locator("b").allTextContents()).map(Number);
  assert.ok(forced > plain, `${forced} against ${plain}`);
  await audit(page, ".lesson-card");
});

const FILE = readFileSync("tests/lessons/format-1.txt", "utf8");

pageTest("a teacher's file opens, and its link carries it", {}, async (page) => {
  await drop(page, "mine.txt", FILE.replace("vf: 4", "vf: four"));
  assert.match(await page.getByRole("alert").textContent(), /lesson was not opened: line 4: `vf` takes a whole number/);
  await click(button(page, "Dismiss"));

  await button(page, "Lessons").click();
  const buffer = Buffer.from(`\ufeff${FILE.replaceAll("\n", "\r\n")}`);
  await page.getByLabel("Open a lesson from a file").setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer });
  await ready(page);
  await turnTo(page, "Your turn");
  const link = page.url();
  await page.goto("about:blank");
  await visit(page, link);
  assert.match(unpack(link).page.lesson.of.text, /Odd ones out/);
  assert.equal(await predict(page, 0, 2), "Correct.");
});

pageTest("what a file names and its loop lacks is listed by line, for all pages", {}, async (page) => {
  await drop(page, "mine.txt", FILE.replace("vf: 4", "vf: 3"));
  assert.match(await page.getByRole("alert").textContent(), /line 4: The VF must be a power of two/);
  const file = FILE.replace("select: mask of if.then", "select: mask of if.than").replace("linearize", "linearise");
  await drop(page, "mine.txt", file.replace("pane: changes", "pane: costs"));
  const [select, step, pane, ...more] = await page.getByTestId("mistakes").locator("li").allTextContents();
  assert.match(select, /^Line 40: .*mask of if\.than.*the nearest is mask of if\.then/);
  assert.match(step, /^Line 45: .*linearise; the nearest is linearize/);
  assert.match(pane, /^Line 65: pane cannot be costs/);
  assert.deepEqual(more, []);
  await audit(page, ".lesson-card");
});

for (const [width, height, vf] of [[1280, 800, 8], [1280, 800, 16], [800, 800, 8], [360, 740, 8]]) {
  pageTest(`a question with ${vf} lanes shows all its data at ${width}×${height}`, { viewport: { width, height } }, async (page) => {
    await drop(page, "wide.txt", FILE.replace("vf: 4", `vf: ${vf}`));
    await turnTo(page, "Your turn");
    // The file gives only the first four.
    const data = await card(page).locator("tr", { hasText: "a[i]" }).locator("td").allTextContents();
    assert.equal(data.length, vf);
    assert.equal(await predict(page, ...data.flatMap((value, lane) => (value % 2 ? [lane] : []))), "Correct.");
    const box = await card(page).boundingBox();
    for (const lane of await card(page).getByTestId("lane").all()) {
      const { x, width } = await lane.boundingBox();
      assert.ok(x >= box.x && x + width <= box.x + box.width);
    }
    assert.ok(await card(page).locator(".lane-table").evaluate((it) => it.scrollWidth <= it.clientWidth));
  });
}

pageTest("the focus goes to a lesson that is started, and back to the menu after it", {}, async (page) => {
  await button(page, "Lessons").focus();
  await press(page, "Enter", "Tab", "Tab", "Enter");
  const focused = () => page.locator(":focus").textContent();
  assert.equal(await focused(), await card(page).getByRole("heading", { level: 2 }).textContent());
  for (let tabs = 0; (await focused()) !== "Next page"; tabs++) {
    assert.ok(tabs < 6);
    await page.keyboard.press("Tab");
  }
  await button(page, "Leave the lesson").press("Enter");
  assert.equal(await focused(), "Lessons");
});

pageTest("an iframe and a handout of a lesson have its C", { link: lesson("branches") }, async (page) => {
  await pickFromMenu(page, "Export", "Iframe for course notes");
  await page.getByText("copied").waitFor();
  const [, address] = /src="(.*?)"/.exec(await page.evaluate(() => navigator.clipboard.readText()));
  await pickFromMenu(page, "Export", "Handout of all steps");
  assert.match(await page.getByRole("dialog").locator("pre").textContent(), /^void keep_positive.*b\[i\] > 0/s);
  await page.goto("about:blank");
  await visit(page, address);
  for (const width of [700, 900, 1300]) {
    await page.setViewportSize({ width, height: 640 });
    assert.ok(await page.getByTestId("source").getByText("keep_positive").isVisible());
  }
});

pageTest("markup in any field of a lesson stays text", {}, async (page) => {
  const MARKUP = "<marquee><img/src=x/onerror=alert(1)></marquee>";
  const [head] = FILE.split("## ");
  const pages = [
    `## @\npredict: if.then\n\n@ \`@\` *@*\n\n### Answer\n@ \`@\``,
    `## Data\npredict: if.then\ndata: @ = 1\ndata: a = [@]`,
    `## Names\nstep: @\nselect: @\npane: @\npredict: mask of @ -> @`,
    `## Loop\nfunction: @\nloop: @`,
  ];
  const code = `\`\`\`c\n// ${MARKUP}\n\`\`\`\n`;
  const file = head.replace(/^(title|summary):.*/gm, `$1: ${MARKUP}`).replace("```llvm\n", `${code}$&; ${MARKUP}\n`);
  // `=` would end the name of a datum.
  await drop(page, "markup.txt", file + pages.join("\n\n").replace("data: @", "data: <marquee>").replaceAll("@", MARKUP));
  const link = page.url();
  await page.goto("about:blank");
  await visit(page, link);
  const isText = async (times, where = card(page)) => {
    assert.equal(await page.locator("marquee, img[src^=x], [onerror]").count(), 0);
    assert.ok((await where.textContent()).split("<marquee>").length > times, await where.textContent());
  };
  await predict(page, 0);
  await isText(7);
  await isText(1, page.getByTestId("source"));
  await turnTo(page, "Data");
  await isText(2);
  await turnTo(page, "Names");
  await isText(3);
  await turnTo(page, "Loop");
  await isText(1);
  await drop(page, "field.txt", FILE.replace("vf: 4", `vf: ${MARKUP}`));
  await isText(1, page.locator(".notices").getByRole("alert"));
});
