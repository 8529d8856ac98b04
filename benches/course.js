#!/usr/bin/env node
// How long a verdict takes in the page, and how long `vplan grade` takes for a class. See docs/performance.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { launch, newPage, paste, ready, serve, visit } from "../tests/browser/harness.js";

const VPLAN = process.env.VPLAN ?? "target/release/vplan";
const STUDENTS = Number(process.env.STUDENTS ?? 200);
const COURSE = "static/courses/masks.1.txt";
const HOMEWORK = "tests/lessons/homework.txt";

const report = (what, value, unit) => console.log(`${value.toFixed(1).padStart(8)} ${unit}  ${what}`);

/** The title and the solution of each exercise. */
function exercises(lesson) {
  const pages = readFileSync(lesson, "utf8").split(/^## /m);
  const solved = pages.map((page) => [page.split("\n")[0], page.match(/### Solution\n```c\n(.*?)```/s)?.[1]]);
  return solved.filter(([, code]) => code);
}

/** In the page: milliseconds from clang's last answer until the verdict is in the document. */
function addStopwatch() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    if (typeof question === "string") this.addEventListener("message", () => (window.compiledAt = performance.now()), { once: true });
    post.call(this, question);
  };
  new MutationObserver(() => {
    const isProved = document.querySelector(".outcome.is-proved");
    window.verdictMs = isProved ? (window.verdictMs ?? performance.now() - window.compiledAt) : undefined;
  }).observe(document, { subtree: true, attributes: true });
}

async function verdicts() {
  const [site, browser] = await Promise.all([serve(), launch()]);
  const page = await newPage(browser);
  await page.addInitScript(addStopwatch);
  await visit(page, `${site.url}course.html`);
  for (const [title, code] of exercises(COURSE)) {
    await page.getByRole("navigation").getByRole("button", { name: title }).click();
    await ready(page);
    await paste(page, code, page.locator(".work"));
    await page.locator(".outcome.is-proved").waitFor();
    report(`from compiled to proved: ${title}`, await page.evaluate(() => window.verdictMs), "ms");
  }
  await browser.close();
  site.close();
}

/** Each student has answered every exercise, with a text of their own. Every fourth has left the tail unmasked. */
function grading(lesson, questions) {
  const folder = mkdtempSync(`${tmpdir()}/vplan-`);
  const title = readFileSync(lesson, "utf8").match(/^title: (.*)/m)[1];
  const solved = exercises(lesson);
  for (let student = 0; student < STUDENTS; student++) {
    const own = (code) => code.replaceAll(/\bx\b/g, `x${student}`).replace(/vfirst\(.*?\)/, (tail) => (student % 4 ? tail : "VALL"));
    const answers = { ...questions, ...Object.fromEntries(solved.map(([page, code]) => [page, { code: own(code) }])) };
    writeFileSync(`${folder}/${student}.json`, JSON.stringify({ "vplan-submission": 1, lesson: title, student: `s${student}`, answers }));
  }
  const start = performance.now();
  execFileSync(VPLAN, ["grade", lesson, folder, "--json", `${folder}/marks`], { stdio: "ignore" });
  const seconds = (performance.now() - start) / 1000;
  const cells = JSON.parse(readFileSync(`${folder}/marks`, "utf8")).submissions.flatMap((row) => row.answers);
  const proved = cells.filter((cell) => cell.outcome === "proved").length;
  assert.ok(proved >= Math.floor(0.75 * STUDENTS) * solved.length, `only ${proved} were proved`);
  report(`${STUDENTS} submissions of ${solved.length} exercises each, on ${availableParallelism()} cores: ${title}`, seconds, "s ");
  rmSync(folder, { recursive: true });
}

await verdicts();
grading(HOMEWORK, JSON.parse(readFileSync("tests/lessons/submission-1.json", "utf8")).answers);
grading(COURSE, {});
