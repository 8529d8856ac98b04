// Rust, beside the IR that rustc has made of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drop, paste, pickFromMenu, ready } from "./harness.js";
import { pageTest } from "./suite.js";

const [SOURCE, IR] = ["rs", "ll"].map((extension) => readFileSync(`static/rust/bounds-check.${extension}`, "utf8"));
const text = (page, id) => page.getByTestId(id).textContent();

pageTest("an example in Rust shows its source, and its link opens", {}, async (page) => {
  await pickFromMenu(page, "Examples", /A guarded store.*two slices/);
  await page.reload();
  await ready(page);
  assert.equal(await page.getByTestId("language").inputValue(), "rust");
  assert.match(await text(page, "source"), /pub fn threshold/);
  assert.match(await text(page, "vector-ir"), /llvm\.masked\.store/);
  assert.ok((await page.locator(".cm-line.is-in-loop").count()) >= 2);
});

pageTest("pasted Rust asks for rustc, and takes the IR that it makes", {}, async (page) => {
  await paste(page, SOURCE);
  assert.match(await text(page, "needs-rustc"), /rustc .*--emit=llvm-ir loop\.rs/);
  for (const bring of [() => drop(page, "loop.ll", IR), () => paste(page, IR)]) {
    await bring();
    assert.equal(await page.getByTestId("needs-rustc").count(), 0);
    assert.match(await text(page, "source"), /pub fn saxpy/);
    assert.match(await text(page, "vector-ir"), /vector\.body/);
    await paste(page, `${SOURCE}// edited\n`);
    await page.getByTestId("needs-rustc").waitFor();
    await paste(page, SOURCE);
  }
});
