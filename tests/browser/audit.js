import assert from "node:assert/strict";
import { AxeBuilder } from "@axe-core/playwright";

/** Fails on what axe-core calls serious or critical, in either theme. `parts` are the selectors to look at. */
export async function audit(page, ...parts) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const axe = parts.reduce((builder, part) => builder.include(part), new AxeBuilder({ page }).setLegacyMode());
    const serious = (await axe.analyze()).violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id}: ${node.html}`)), []);
  }
}
