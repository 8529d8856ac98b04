// Playing lessons. crates/lesson/tests runs every page of every lesson through the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { audit } from "./audit.js";
import { button, click, currentStep, drop, fragment, newPage, press, ready, unpack, visit } from "./harness.js";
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
  assert.match(await page.locator(".entry.is-selected").textContent(), /icmp sgt/);

  await turnTo(page, "Predict it");
  assert.equal(await page.getByTestId("lane").count(), 4, "the run would give the answer away");
  assert.match(await predict(page, 1, 3), /Not quite: 2 of 4/);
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
  await predict(page);
  await isText(7);
  await isText(1, page.getByTestId("source"));
  await turnTo(page, "Data");
  await isText(2);
  await turnTo(page, "Names");
  await isText(3);
  await turnTo(page, "Loop");
  await isText(1);
  await drop(page, "field.txt", FILE.replace("vf: 4", `vf: ${MARKUP}`));
  await isText(1, page.getByRole("alert"));
});
