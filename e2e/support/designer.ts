import { expect, type Locator, type Page } from "@playwright/test";

export const nodes = (page: Page) => page.getByRole("button", { name: /^Stage \d/ });
export const node = (page: Page, title: string) => nodes(page).filter({ hasText: title });
export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

export async function save(page: Page, note: string) {
  await field(page, "Note").fill(note);
  await button(page, "Save version").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}
