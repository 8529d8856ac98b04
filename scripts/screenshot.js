// Takes a screenshot of the built page: see docs/page.md.

import { parseArgs } from "node:util";
import { example, launch, newPage, press, serve, visit } from "../tests/browser/harness.js";

const text = (initial) => ({ type: "string", default: initial });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: text("1440x900"), theme: text("light"), example: text("nested-ifs"), link: text("{}"), keys: text("") },
});
const [width, height] = values.size.split("x").map(Number);
const [site, browser] = await Promise.all([serve(), launch()]);
const page = await newPage(browser, { viewport: { width, height }, colorScheme: values.theme });
try {
  await visit(page, site.url + example(values.example, { notation: "source", ...JSON.parse(values.link) }));
  await press(page, ...values.keys.split(" ").filter(Boolean));
  await page.screenshot({ path: positionals[0] ?? "target/screenshot.png" });
} finally {
  page.problems.forEach((problem) => console.error(problem));
  await browser.close();
  site.close();
}
