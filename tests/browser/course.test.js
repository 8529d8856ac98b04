// The page that plays courses: an exercise from its starter to its proof, questions, progress, and graded work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { audit } from "./audit.js";
import { button, click, drop, paste, press, ready, unpack, visit } from "./harness.js";
import { pageTest, shared } from "./suite.js";

const HOMEWORK = readFileSync("tests/lessons/homework.txt", "utf8");

const text = (page, id) => page.getByTestId(id).textContent();
const turnTo = (page, title) => click(page.getByRole("navigation").getByRole("button", { name: title }));
const write = (page, code) => paste(page, code, page.locator(".work"));
const keep = (store) => `#include <lanes.h>
void keep(int *restrict a, const int *restrict b) {
  for (int i = 0; i < 16; i += LANES) {
    vint x = vload(VALL, b + i);
    vmask m = ${store};
    vstore(m, a + i, x);
  }
}`;

async function answer(page, field, value) {
  await page.getByRole("textbox", { name: field }).fill(value);
  await press(page, "Enter");
}

pageTest("an exercise shows its mistake, its lanes and its proof, and is kept", { link: "course.html" }, async (page) => {
  await turnTo(page, "One if");
  assert.match(await text(page, "outcome"), /^Your turn/);
  await click(button(page, "Show hint 1 of 2"));
  assert.equal(await page.getByTestId("hint").count(), 1);

  await write(page, keep("vgt(x, 0"));
  assert.match(await text(page, "outcome"), /Clang finds an error/);
  await write(page, keep("vge(x, 0)"));
  assert.match(await text(page, "outcome"), /single value|one value/);
  assert.equal(await page.locator(".is-faulty-line").count(), 1);
  assert.match(await text(page, "verdict"), /lane \d/);
  await audit(page);

  await write(page, keep("vgt(x, 0)"));
  assert.match(await text(page, "outcome"), /^Proved, and every goal is met/);
  await answer(page, "b[0]", "1, -1, ...");
  const lanes = page.locator('[data-testid=line-lanes][data-line="5"] i');
  assert.equal((await lanes.evaluateAll((all) => all.map((it) => Number(it.dataset.state === "on")))).join(""), "10101010");
  assert.match(await text(page, "operations"), /Scalar loop\d+Engine's plan\d+Your code\d+/);

  await turnTo(page, "The tail");
  await click(button(page, "Show the engine's solution"));
  await click(button(page, "Put it in the editor"));
  assert.match(await text(page, "outcome"), /^Proved/);

  const score = await text(page, "score");
  await page.reload();
  await ready(page);
  assert.match(score, /^[34] \//);
  assert.equal(await text(page, "score"), score);

  await turnTo(page, "How the compiler does it");
  await page.frameLocator("iframe").getByTestId("mask").first().waitFor();
});

pageTest("a formula is marked by its meaning, and an empty one shows nothing", { link: "course.html" }, async (page) => {
  await turnTo(page, "The mask of an else");
  assert.ok(await button(page, "Check").isDisabled());
  await answer(page, "Your formula", "b[i] <= 1");
  assert.match(await text(page, "question"), /Not quite\. Where b\[i\] = .*your mask is on/);
  await answer(page, "Your formula", "!(b[i] >= 2 || c[i] < 1)");
  assert.match(await text(page, "question"), /Correct\./);
  await audit(page);
  await click(button(page, "Hand in"));
  assert.match(await text(page, "headline"), /^1 of \d+ points/);
});

pageTest("graded work shows no answer, has each student's data, and is handed in", {}, async (page) => {
  await drop(page, "homework.txt", HOMEWORK).catch(() => undefined);
  await page.waitForURL(/course\.html/);
  await answer(page, "Your name", "<b>s001</b>");
  assert.doesNotMatch(unpack(page.url()).course.text, /expect|vstore|positive element/);
  const data = () => page.locator(".lane-table tr.code").last().textContent();
  const own = await data();
  await click(button(page, "Lane 2"));
  await turnTo(page, "The last vector");
  await answer(page, "Your number", "4");
  assert.equal(await text(page, "question"), "Your answer is noted. It is marked after you hand in.");
  await turnTo(page, "Mask it");
  assert.equal(await page.getByTestId("solution").count(), 0);

  await click(button(page, "Hand in"));
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save the answers as a file").click()]);
  const submission = JSON.parse(readFileSync(await file.path(), "utf8"));
  assert.deepEqual(submission.answers, { "Which lanes store?": { lanes: [2] }, "The last vector": { number: "4" } });
  await button(page, "Copy a link with the answers").click();
  await page.getByRole("alert").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(unpack(link).submission, submission);

  await click(button(page, "Change the name"));
  await answer(page, "Your name", "s002");
  await turnTo(page, "Which lanes store?");
  assert.notEqual(await data(), own);

  await visit(page, shared.site.url);
  await visit(page, link);
  assert.match(await text(page, "visit"), /^These are the answers of <b>s001<\/b>/);
  await click(button(page, "Back to my own"));
  await click(button(page, "Hand in"));
  await page.getByText("You hand in as s002").waitFor();
});

pageTest("the menu leads to the second course, whose first exercise can be solved", { link: "course.html" }, async (page) => {
  await button(page, "Courses").click();
  await page.getByRole("link", { name: "Lanes that work together" }).click();
  await page.getByRole("heading", { name: "Lanes that work together" }).waitFor();
  await turnTo(page, "Compress");
  const course = readFileSync("static/courses/across-lanes.1.txt", "utf8");
  await write(page, course.match(/### Solution\n```c\n(.*?)```/s)[1]);
  await page.locator(".outcome.is-proved").waitFor();
});
