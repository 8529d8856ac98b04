// A test file's server and browser, and tests that each get a fresh page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, newPage, serve, visit } from "./harness.js";

export const shared = {};

before(async () => {
  shared.site = await serve();
  shared.browser = await launch();
});

after(async () => {
  await shared.browser.close();
  shared.site.close();
});

/**
 * Opens the page at `link`, a fragment, and runs `body(page)`. The other options are those of Playwright's context.
 * An error in the page fails the test, and so does a breach of the Content-Security-Policy, which is logged as one.
 */
export function pageTest(name, { link = "", ...options }, body) {
  test(name, async (context) => {
    const page = await newPage(shared.browser, options);
    context.after(() => page.context().close());
    await visit(page, shared.site.url + link);
    await body(page);
    assert.deepEqual(page.problems, []);
  });
}
