// What a class may paste or drop: large loops, deep nesting, and files as people save them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { currentStep, drop, pickFromMenu, press, ready, unpack } from "./harness.js";
import { pageTest } from "./suite.js";

const LOOP = readFileSync("static/examples/guarded-store.ll", "utf8");
/** The engine's limit of nesting, less the levels around what is nested here. */
const DEPTH = 124;

const workload = (diamonds) => execFileSync("python3", ["benches/workload.py", "1", `${diamonds}`], { encoding: "utf8" });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const output = (page) => page.getByTestId("vector-ir").textContent();

async function open(page, bytes) {
  await page.locator(".source-pane input[type=file]").setInputFiles({ name: "loop.ll", mimeType: "text/plain", buffer: Buffer.from(bytes) });
  await ready(page);
}

/** A loop that stores `%y`, which `body` makes from `%x` and `%i`. */
const loop = (body, { type = "i64", after = "" } = {}) => `@g = global i8 0
define void @f(ptr noalias %a, ptr noalias %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %p = getelementptr ${type}, ptr %a, i64 %i
  %x = load i64, ptr %p
${body}
  br label %latch
latch:
  store i64 %y, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
${after}`;

const nest = (depth, open, core, close) => open.repeat(depth) + core + close.repeat(depth);

const DEEP = {
  types: (depth) => loop("%y = add i64 %x, 1", { type: nest(depth, "[1 x ", "i64", "]") }),
  constants: (depth) => loop(`%y = add i64 %x, ${nest(depth - 2, "add (i64 ", "ptrtoint (ptr @g to i64)", ", i64 1)")}`),
  metadata: (depth) => loop("%y = add i64 %x, 1, !note !0", { after: `!0 = ${nest(depth, "!{", "", "}")}` }),
};

const LONG = {
  "50,000 lines of comments": "; a remark\n".repeat(50_000) + LOOP,
  "a comment of 50,000 Cyrillic letters": `; ${"ж".repeat(50_000)}\n${LOOP}`,
  "a string of 5 MB": `@text = constant [5000000 x i8] c"${"a".repeat(5_000_000)}"\n${LOOP.replace(/^(source_filename|target) .*/gm, "")}`,
  "an address after 3,000 additions": loop(`%v0 = add i64 %i, 1
${times(3000, (k) => `%v${k + 1} = add i64 %v${k}, 1`)}
%q = getelementptr i64, ptr %b, i64 %v3000
%y = load i64, ptr %q`),
  "300 ifs in each other": loop(`br label %if0
${times(300, (k) => `if${k}:\n%c${k} = icmp sgt i64 %x, ${k}\nbr i1 %c${k}, label %if${k + 1}, label %end${k}`)}
if300:
store i64 %x, ptr %b
br label %end299
${times(299, (k) => `end${299 - k}:\nbr label %end${298 - k}`)}
end0:
%y = add i64 %x, 1`),
};

pageTest("nesting up to the limit works, and past it is refused by name", {}, async (page) => {
  for (const [kind, make] of Object.entries(DEEP)) {
    await drop(page, "deep.ll", make(DEPTH));
    assert.match(await output(page), /vector\.body/, kind);
    await drop(page, "deeper.ll", make(20_000));
    assert.match(await page.getByTestId("diagnostic").textContent(), /limit of 128/, kind);
  }
});

for (const [what, source] of Object.entries(LONG)) {
  pageTest(`the stack holds ${what}`, {}, async (page) => {
    await drop(page, "long.ll", source);
    assert.match(await output(page), /vector\.body/);
    await press(page, ".", "Home", "End");
    assert.equal(await page.locator("[role=alert], .lanes-excuse:has-text('stopped')").count(), 0);
  });
}

pageTest("a thousand diamonds are drawn, stepped through and run", {}, async (page) => {
  await drop(page, "large.ll", workload(1000));
  assert.ok((await page.getByTestId("block").count()) > 3000);
  await press(page, "ArrowRight");
  assert.equal(await currentStep(page), "blends");
  await page.getByRole("button", { name: "Run the lanes" }).click();
  assert.equal(await page.getByTestId("verdict").textContent(), "Same as the scalar loop on these inputs.");
});

pageTest("a large graph is exported with all its text", {}, async (page) => {
  await drop(page, "large.ll", workload(30));
  assert.doesNotMatch(await page.getByTestId("graph").textContent(), /then0/);
  const [file] = await Promise.all([page.waitForEvent("download"), pickFromMenu(page, "Export", "Graph as SVG")]);
  assert.match(readFileSync(await file.path(), "utf8"), /then0.*then15.*then29/s);
});

pageTest("a newer edit ends the work on an older one", {}, async (page) => {
  const engine = page.workers().find((worker) => worker.url().endsWith("engine-worker.js"));
  await engine.evaluate(() => {
    const answer = onmessage;
    onmessage = (event) => new TextDecoder().decode(event.data).includes("@endless") || answer(event);
  });
  const ended = new Promise((resolve) => engine.on("close", resolve));
  const stuck = drop(page, "older.ll", LOOP.replaceAll("@keep_positive", "@endless"));
  await page.getByTestId("source").getByText("@endless").waitFor();
  await Promise.all([drop(page, "newer.ll", LOOP), stuck, ended]);
  assert.match(await output(page), /@keep_positive/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

pageTest("a change reaches the address though the engine does not answer", {}, async (page) => {
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.getByTestId("target").selectOption("neon");
  await page.waitForURL((url) => url.hash !== "" && unpack(url.href).options?.target === "neon");
  assert.equal(await page.locator("body").getAttribute("data-state"), "busy");
});

pageTest("a file as people save it gives what a clean one does", {}, async (page) => {
  await open(page, LOOP);
  const clean = await output(page);
  for (const saved of [`\ufeff${LOOP}`, LOOP.replaceAll("\n", "\r\n"), LOOP.replaceAll("\n  ", "\n\t").trimEnd()]) {
    await open(page, workload(1));
    await open(page, saved);
    assert.equal(await output(page), clean);
  }
  const unreadable = [
    [Buffer.from(`\ufeff${LOOP}`, "utf16le"), /UTF-16/],
    [Buffer.from(LOOP, "utf16le"), /UTF-16/],
    [execFileSync("opt-22", ["-o", "-", "-f"], { input: LOOP }), /bitcode.*llvm-dis/],
  ];
  for (const [bytes, cause] of unreadable) {
    await open(page, bytes);
    assert.match(await page.getByRole("alert").textContent(), cause);
    assert.equal(await output(page), clean);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
});
