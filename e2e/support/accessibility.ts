import fs from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const AXE = fs.readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/** Left alone, AxeBuilder sends the page 1.3 MB of source twice for every check. This sends half of that, once. */
async function axeIn(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};undefined`);
  // No page has frames, and outside legacy mode looking for them costs a second page for every check.
  return new AxeBuilder({ page, axeSource: "/* already in the page */" }).setLegacyMode();
}

/** Fails if axe finds anything serious or critical on the page as it is now. */
export async function expectAccessible(page: Page, onlyRules?: string[]): Promise<void> {
  const axe = (await axeIn(page)).options({ resultTypes: ["violations"] });
  const { violations } = await (onlyRules ? axe.withRules(onlyRules) : axe).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(serious, `accessibility of ${page.url()}`).toEqual([]);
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
