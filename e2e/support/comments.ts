import type { Locator, Page } from "@playwright/test";

async function commentBox(page: Page, passage: Locator) {
  await passage.selectText();
  await page.getByRole("button", { name: "Comment on selection" }).click();
  return page.getByLabel("Comment on this passage");
}

export const beginComment = async (page: Page, passage: Locator, text: string) =>
  (await commentBox(page, passage)).fill(text);

/** Key by key, which a mention needs. */
export const typeComment = async (page: Page, passage: Locator, text: string) =>
  (await commentBox(page, passage)).pressSequentially(text);

export const highlighted = (page: Page) =>
  page.evaluate(() => [...(CSS.highlights.get("commented") ?? [])].map(String));
