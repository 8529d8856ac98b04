// Clang's download, on a connection that drops.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SITE, button, newPage, ready, serve, startPaste, visit } from "./harness.js";
import { shared } from "./suite.js";

const MB = 1 << 20;
const LOOP = "void triple(int *a, int n) { for (int i = 0; i < n; i++) a[i] *= 3; }";

test("clang's download goes on where it was dropped or cancelled, and is not repeated", async (context) => {
  const starts = [];
  let stall;
  const hasStalled = new Promise((resolve) => (stall = resolve));
  // The first connection drops, the second stalls, and the third knows nothing of ranges.
  const site = await serve((request, response) => {
    if (!request.url.endsWith("llvm.core.wasm.gzip")) return false;
    const file = readFileSync(`${SITE}/${request.url.slice(request.url.indexOf("on-demand/"))}`);
    const start = Number(/\d+/.exec(request.headers.range ?? "0")[0]);
    const attempt = starts.push(start);
    if (attempt === 1) {
      response.writeHead(200, { "content-length": file.length }).write(file.subarray(0, 16 * MB), () => response.destroy());
    } else if (attempt === 2) {
      const range = `bytes ${start}-${file.length - 1}/${file.length}`;
      response.writeHead(206, { "content-range": range }).write(file.subarray(start, 20 * MB), stall);
    } else {
      response.end(file);
    }
    return true;
  });
  const page = await newPage(shared.browser);
  context.after(() => page.context().close().then(site.close));
  const compiled = async () => {
    await page.getByTestId("vector-ir").getByText("@triple").waitFor({ state: "attached" });
    await ready(page);
  };

  await visit(page, site.url);
  await startPaste(page, LOOP);
  await hasStalled;
  await page.waitForFunction(() => document.querySelector(".clang-notice progress")?.value > 50);
  await button(page, "Cancel").click();
  await button(page, "Download it").click();
  await compiled();
  assert.ok(starts.length === 3 && starts[0] === 0 && starts[1] > 0 && starts[2] > 4 * MB, String(starts));

  await page.goto("about:blank");
  await visit(page, site.url);
  await startPaste(page, LOOP.replace("3", "5"));
  await compiled();
  assert.equal(starts.length, 3);
});
