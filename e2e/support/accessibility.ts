import fs from "node:fs";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

const AXE = fs.readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/** In the page. `_audit` is the only place where axe tells a rule's impact before running it. */
declare const axe: typeof Axe & { _audit: { rules: Axe.Rule[] } };

/** Runs in the page. Lesser rules and the selectors of the results would take time, and nobody reads them. */
async function seriousViolations(onlyRules?: string[]) {
  const lesser = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
  const { violations } = await axe.run({
    ...(onlyRules && { runOnly: onlyRules }),
    rules: Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }])),
    resultTypes: ["violations"],
    selectors: false,
  });
  return violations.flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html}\n${at.failureSummary}`));
}

/** Fails if axe finds anything serious or critical on the page as it is now. */
export async function expectAccessible(page: Page, onlyRules?: string[]): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};undefined`);
  expect(await page.evaluate(seriousViolations, onlyRules), `accessibility of ${page.url()}`).toEqual([]);
}

/** Fails unless the page is accessible in both themes and fits a phone. */
export async function expectSound(page: Page) {
  await expect(page.getByRole("heading", { level: 1 }).first()).toBeVisible();
  await expect(page.locator("main .animate-pulse[aria-hidden]")).toHaveCount(0);
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveClass(/dark/);
  await expectAccessible(page, ["color-contrast", "link-in-text-block"]);

  await page.setViewportSize({ width: 390, height: 844 });
  const overflow = () =>
    page
      .locator("html, main")
      .evaluateAll((boxes) => Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth)));
  await expect.poll(overflow, { message: "pixels that stick out sideways" }).toBe(0);

  await page.setViewportSize({ width: 1440, height: 900 });
  await page.emulateMedia({ colorScheme: "light" });
}
